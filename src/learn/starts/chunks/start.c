#include "learn/starts/start.h"

#include "learn/starts/chunks/phrases.h"

static void analyse(region *scratch, model *draft, const start_task *task)
{
    layout_write(phrases_learn(scratch, draft), scratch, task->notes);
}

static bool extend(region *scratch, revision *next, const start_task *task)
{
    layout *plan = layout_read(scratch, task->notes);
    if (!plan)
        return false;
    phrases_extend(scratch, plan, next);
    layout_write(plan, scratch, task->notes);
    return true;
}

const start CHUNKS_START = {"word classes and phrases", NULL, analyse, .extend = extend};

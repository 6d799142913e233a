/* The plainest start: a rule for each sentence, and the search does the rest. */
#include "learn/search/search.h"
#include "learn/starts/start.h"

static void analyse(region *scratch, model *draft, const start_task *task)
{
    if (task->on_trial)
        search_briefly(scratch, draft, task->options->seed);
    else
        search_improve(scratch, draft, task->options);
}

static bool extend(region *scratch, revision *next, const start_task *task)
{
    return search_extend(scratch, next, task->restart, task->options);
}

const start SENTENCES_START = {"a formal grammar", NULL, analyse, extend, .searches = true};

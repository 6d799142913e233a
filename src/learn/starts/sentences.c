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
    search_learn(scratch, next, task->options);
    return true;
}

const start SENTENCES_START = {"rules", NULL, analyse, extend};

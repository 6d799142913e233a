#include "cli/output.h"
#include "cli/verb.h"

static gs_eval_options wanted;

static int run(const invocation *call)
{
    wanted.version = call->at;
    require(gs_eval(call->store, &wanted, report_sink(call, print_json_line), call->error));
    return 0;
}

const verb eval_verb = {
    .name = "eval",
    .arguments = "STORE",
    .summary = "score a version against a gold standard or new sentences",
    .examples = "  gramstore eval toy.db --grammar gold.cfg\n"
                "  gramstore eval news.db --trees gold.mrg --sentences held-out.txt",
    .shared = TAKES_AT | TAKES_JSON,
    .options =
        (const option[]){
            {"grammar", "FILE", "The true grammar, in NLTK's notation", .text = &wanted.grammar},
            {"trees", "FILE", "Bracketed trees, one a line", .text = &wanted.trees},
            {"tags", "FILE", "Lines of word/TAG, or bracketed trees", .text = &wanted.tags},
            {"sentences", "FILE", "New sentences, one a line", .text = &wanted.sentences},
            {"seed", "K", "Seed for the sentences that are drawn", .zero_allowed = true,
             .number = &wanted.seed},
            {0}},
    .run = run,
};

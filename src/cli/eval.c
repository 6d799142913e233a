#include "cli/output.h"
#include "cli/phrases.h"
#include "cli/verb.h"

static gs_eval_options wanted;

typedef struct {
    const char *key, *title;
} measure;

/* `measures` ends with {0}. */
static void print_measures(const json_t *scores, const measure *measures)
{
    table *rows = TABLE(2, "<", ">");
    for (; measures->key; measures++) {
        const json_t *value = json_object_get(scores, measures->key);
        table_cell(rows, "%s", measures->title);
        table_cell(rows, "%s",
                   json_is_integer(value) ? formatted("%lld", integer_of(scores, measures->key))
                                          : decimal_of(scores, measures->key, 3));
    }
    table_print(rows);
}

static void print_grammar(const json_t *scores)
{
    const char *longer = formatted("recall on %s of over %s",
                                   counted(integer_of(scores, "longer_drawn"), "sentence"),
                                   counted(integer_of(scores, "longest_seen"), "token"));
    print_heading("Against %s, on %lld sentences each way", wanted.grammar,
                  integer_of(scores, "drawn"));
    print_measures(scores, (measure[]){{"omission", "errors of omission"},
                                       {"commission", "errors of commission"},
                                       {"f1", "F1"},
                                       {"longer_recall", longer},
                                       {"near_misses_rejected", "near misses rejected"},
                                       {"rules", "rules"},
                                       {"gold_rules", "rules of the true grammar"},
                                       {0}});
    for_items (text, scores, "omitted")
        print_line("  wrongly rejected: %s", json_string_value(text));
    for_items (text, scores, "committed")
        print_line("  wrongly generated: %s", json_string_value(text));
}

static void print_trees(const json_t *scores)
{
    print_heading("Brackets against %s", wanted.trees);
    print_measures(scores, (measure[]){{"sentences", "sentences scored"},
                                       {"too_long", "left out as too long"},
                                       {"full", "parsed in full"},
                                       {"precision", "precision"},
                                       {"recall", "recall"},
                                       {"f1", "F1"},
                                       {"sentence_f1", "mean F1 of a sentence"},
                                       {0}});
}

static void print_tags(const json_t *scores)
{
    print_heading("Word classes against %s", wanted.tags);
    print_measures(scores, (measure[]){{"tokens", "tokens"},
                                       {"classes", "classes"},
                                       {"classless", "tokens without a class"},
                                       {"many_to_one", "many-to-one accuracy"},
                                       {"v_measure", "V-measure"},
                                       {0}});
}

static void print_sentences(const json_t *scores)
{
    print_heading("Sentences of %s", wanted.sentences);
    print_measures(scores,
                   (measure[]){{"sentences", "sentences"},
                               {"full", "parsed in full"},
                               {"unknown_share", "unknown tokens"},
                               {"bits_per_token", "bits per token"},
                               {"bits_per_token_without_types", "  with the types switched off"},
                               {"unseen", "new sentences of known words"},
                               {"unseen_full", "  parsed in full"},
                               {"scrambled_full", "  parsed in full when scrambled"},
                               {"real_cheaper", "  cheaper than when scrambled"},
                               {0}});
}

static void lay_out(const json_t *report)
{
    if (wanted.grammar)
        print_grammar(json_object_get(report, "grammar"));
    if (wanted.trees)
        print_trees(json_object_get(report, "trees"));
    if (wanted.tags)
        print_tags(json_object_get(report, "tags"));
    if (wanted.sentences)
        print_sentences(json_object_get(report, "sentences"));
}

static int run(const invocation *call)
{
    wanted.version = call->at;
    require(gs_eval(call->store, &wanted, report_sink(call, lay_out), call->error));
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
            {"trees", "FILE", "Bracketed trees, or CoNLL-U", .text = &wanted.trees},
            {"tags", "FILE", "Lines of word/TAG, bracketed trees or CoNLL-U", .text = &wanted.tags},
            {"sentences", "FILE", "New sentences, in any format that learn tells by its extension",
             .text = &wanted.sentences},
            {"seed", "K", "Seed for the sentences that are drawn", .zero_allowed = true,
             .number = &wanted.seed},
            {0}},
    .run = run,
};

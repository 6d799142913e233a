#include "compare/eval/agreement.h"

#include <math.h>

#include "base/table.h"
#include "compare/statistics.h"

/* The customary limit in unsupervised parsing, in words other than punctuation. */
enum { LONGEST_SCORED = 40 };

static bool is_punctuation(const treebank *gold, leaf word)
{
    static const char *const TAGS[] = {",", ".", ":",    "``",  "''", "-LRB-", "-RRB-",
                                       "#", "$", "HYPH", "NFP", "PU", "PUNCT"};
    for (size_t i = 0; i < COUNT_OF(TAGS); i++)
        if (strcmp(interner_bytes(gold->tags, word.tag), TAGS[i]) == 0)
            return true;
    return false;
}

bool brackets_apply(const treebank *gold, const gold_sentence *s)
{
    size_t words = 0;
    for_each (word, &s->leaves)
        words += !is_punctuation(gold, *word);
    return words <= LONGEST_SCORED;
}

/* The distinct stretches, less punctuation, that are neither one word nor the whole sentence. */
static table *scored_spans(region *memory, const bracket_list *brackets, const id_list *position)
{
    table *spans = table_new(memory);
    for_each (b, brackets) {
        uint32_t start = position->at[b->start], end = position->at[b->end];
        if (end - start > 1 && end - start < vec_last(position))
            *table_at(spans, pair_key(start, end)) = 1;
    }
    return spans;
}

void brackets_add(region *memory, bracket_tally *tally, const treebank *gold,
                  const gold_sentence *s, const bracket_list *proposed)
{
    region *scratch = region_child(memory);
    id_list position = {0};
    vec_push(scratch, &position, 0);
    for_each (word, &s->leaves)
        vec_push(scratch, &position, vec_last(&position) + !is_punctuation(gold, *word));
    const table *wanted = scored_spans(scratch, &s->brackets, &position);
    const table *offered = scored_spans(scratch, proposed, &position);
    int64_t hits = 0;
    size_t cursor = 0;
    for (const table_entry *span; (span = table_next(wanted, &cursor));)
        hits += table_get(offered, span->key, 0);
    tally->sentences++;
    tally->hits += hits;
    tally->wanted += (int64_t)table_count(wanted);
    tally->proposed += (int64_t)table_count(offered);
    tally->bracketed += table_count(wanted) > 0;
    tally->sum_of_f1 += share(2 * hits, (int64_t)(table_count(wanted) + table_count(offered)));
    region_close(scratch);
}

static double entropy(const table *counts, int64_t total)
{
    double bits = 0;
    size_t cursor = 0;
    for (const table_entry *count; (count = table_next(counts, &cursor));)
        bits -= share(count->value, total) * log2(share(count->value, total));
    return bits;
}

class_scores classes_score(region *memory, const treebank *gold, const uint32_t *class_of)
{
    region *scratch = region_child(memory);
    table *joint = table_new(scratch), *by_class = table_new(scratch), *by_tag = table_new(scratch);
    table *commonest = table_new(scratch); /* by class: the count of its commonest tag */
    int64_t tokens = 0, right = 0;
    for_each (s, &gold->sentences)
        for_each (word, &s->leaves) {
            uint32_t class = class_of[word->word];
            int64_t together = ++*table_at(joint, pair_key(class, word->tag));
            int64_t *most = table_at(commonest, class);
            right += together > *most;
            *most = MAX(*most, together);
            ++*table_at(by_class, class);
            ++*table_at(by_tag, word->tag);
            tokens++;
        }
    double apart = entropy(by_class, tokens) + entropy(by_tag, tokens);
    class_scores scores = {
        .many_to_one = share(right, tokens),
        /* Rosenberg and Hirschberg's V-measure is the mutual information over the mean entropy. */
        .v_measure = apart > 0 ? 2 * (apart - entropy(joint, tokens)) / apart : 1,
        .classless = share(table_get(by_class, ID_NONE, 0), tokens),
        .tokens = tokens,
        .classes = (int64_t)table_count(by_class)};
    region_close(scratch);
    return scores;
}

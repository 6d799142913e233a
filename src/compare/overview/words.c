/* "words": the commonest, each as [word, uses, batch, quote, uses there], where it first came;
 * "word_count". */
#include "compare/overview/overview.h"

enum { LISTED_WORDS = 20000 };

typedef struct {
    symbol_id word;
    int64_t uses, first_uses; /* in all, and in its first batch */
    uint32_t batch, position; /* of its first use */
    const group_member *first;
} word_use;

static int commonest_first(const void *left, const void *right)
{
    const word_use *a = left, *b = right;
    return a->uses != b->uses ? ORDER(b->uses, a->uses) : ORDER(a->word, b->word);
}

static word_use *count_words(const overview *o, size_t symbols)
{
    word_use *words = NEW(o->memory, word_use, symbols);
    for (uint32_t in_batch = 0; in_batch < o->batches->groups.count; in_batch++)
        for_each (member, &o->batches->groups.at[in_batch].members) {
            const group_row *row = &o->batches->rows.at[member->row];
            for (uint32_t i = 0; i < row->length; i++) {
                word_use *word = &words[row->words[i]];
                if (!word->uses)
                    *word = (word_use){row->words[i], 0, 0, in_batch, i, member};
                word->uses += member->count;
                word->first_uses += word->batch == in_batch ? member->count : 0;
            }
        }
    return words;
}

void overview_words(overview *o)
{
    size_t symbols = o->view->g->symbols.count, used = 0;
    word_use *words = count_words(o, symbols);
    qsort(words, symbols, sizeof *words, commonest_first);
    size_t *new_words = NEW(o->memory, size_t, o->batches->groups.count);
    for (; used < symbols && words[used].uses; used++)
        new_words[words[used].batch]++;
    for (size_t i = 0; i < o->batches->groups.count; i++)
        json_put(o->memory, json_array_get(json_object_get(o->data, "batches"), i), "new_words",
                 json_integer((json_int_t)new_words[i]));
    json_put(o->memory, o->data, "word_count", json_integer((json_int_t)used));
    json_t *list = json_put(o->memory, o->data, "words", json_array());
    for (const word_use *word = words; word < words + MIN(used, LISTED_WORDS); word++) {
        region_poll(o->memory);
        json_t *quote = quote_tokens(o, o->batches->rows.at[word->first->row].sentence,
                                     word->first->first_arrival,
                                     (token_range){word->position, word->position + 1});
        json_add(o->memory, list,
                 json_pack("[sIioI]", o->view->g->symbols.at[word->word].text,
                           (json_int_t)word->uses, word->batch, quote,
                           (json_int_t)word->first_uses));
    }
}

/* Counts what each node of the changed derivations spans. */
#include <stdio.h>

#include "store/codec.h"
#include "store/tallies/tally.h"

/* Hashing all of each nested phrase would take quadratic time. Phrases that only begin alike are
 * told apart by their text, and at worst get an entry each time, which the views add up. */
enum { HASHED_BYTES = 256 };

/* The most that an entry takes: every byte escaped as \u001f, a count, and punctuation. */
enum { LONGEST_ENTRY = 6 * LONGEST_SPELLED_PHRASE + 32 };

typedef struct {
    int64_t frequency;
    size_t text;               /* its place among the counter's texts */
    uint32_t sentence, offset; /* where it first stood */
} phrase;

typedef struct {
    region *memory;
    const grammar *grammar;
    table *words;        /* by type and word, a frequency */
    table *seen;         /* by hash, 1 + an index among `phrases` */
    VEC(phrase) phrases; /* in order of arrival */
    entry_list keys;     /* for each phrase, its type and size, and its index */
    text_buffer texts;   /* of all the sentences so far */

    /* The sentence in hand. */
    text_buffer text;
    id_list starts;
    node_list nodes;
} member_counter;

static void count_phrase(member_counter *c, uint64_t key, phrase found)
{
    const char *text = c->texts.at + found.text;
    uint32_t size = key_second(key);
    int64_t *seen = table_at(c->seen, hash_bytes(text, MIN(size, HASHED_BYTES), 0) ^ key);
    if (*seen && c->keys.at[*seen - 1].key == key) {
        phrase *earlier = &c->phrases.at[*seen - 1];
        if (earlier->text == found.text || memcmp(c->texts.at + earlier->text, text, size) == 0) {
            earlier->frequency += found.frequency;
            return;
        }
    }
    vec_push(c->memory, &c->keys, (table_entry){key, (int64_t)c->phrases.count});
    vec_push(c->memory, &c->phrases, found);
    *seen = (int64_t)c->phrases.count;
}

static void count_nodes(member_counter *c, const sentence *s, derivation tree, int64_t change)
{
    if (!change)
        return;
    const grammar *g = c->grammar;
    size_t text = c->texts.count - c->text.count;
    derivation_nodes(g, tree, c->memory, &c->nodes);
    for_each (node, &c->nodes) {
        uint32_t type = g->symbols.at[g->rules.at[node->rule].head].origin;
        if (node->end - node->start == 1) {
            uint32_t word = g->symbols.at[s->words[node->start]].origin;
            *table_at(c->words, pair_key(type, word)) += change;
        } else {
            uint32_t offset = c->starts.at[node->start];
            count_phrase(c, pair_key(type, c->starts.at[node->end] - offset - 1),
                         (phrase){change, text + offset, s->origin, offset});
        }
    }
}

static void count_sentence(member_counter *c, const sentence *s)
{
    spell_words(c->memory, c->grammar, s->words, s->length, &c->text);
    find_word_starts(c->memory, c->text.at, c->text.count, &c->starts);
    vec_append(c->memory, &c->texts, c->text.at, c->text.count);
    if (derivations_equal(s->tree, s->stored_tree)) {
        count_nodes(c, s, s->tree, s->count - s->stored_count);
    } else {
        count_nodes(c, s, s->tree, s->count);
        count_nodes(c, s, s->stored_tree, -s->stored_count);
    }
}

/* ---- Packing phrases as JSON. Each function returns the end of what it wrote. ---- */

static char *put_integer(char *place, int64_t number)
{
    if (number < 0)
        *place++ = '-';
    uint64_t rest = (uint64_t)llabs(number);
    char *end = place + 1;
    for (uint64_t bound = 10; bound <= rest; bound *= 10)
        end++;
    for (char *digit = end; digit > place; rest /= 10)
        *--digit = (char)('0' + rest % 10);
    return end;
}

static char *put_escaped(char *place, const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte < ' ' || byte == '"' || byte == '\\')
            place += snprintf(place, sizeof "\\u0000", "\\u%04x", byte);
        else
            *place++ = text[i];
    }
    return place;
}

static char *put_entry(char *place, const member_counter *c, const phrase *p, uint32_t size)
{
    *place++ = '"';
    if (size <= LONGEST_SPELLED_PHRASE) {
        place = put_escaped(place, c->texts.at + p->text, size);
    } else {
        place = put_integer(place, p->sentence);
        *place++ = ' ';
        place = put_integer(place, p->offset);
    }
    *place++ = '"';
    *place++ = ':';
    return put_integer(place, p->frequency);
}

static void pack_phrases(region *memory, const member_counter *c, tally *out)
{
    for_each (entry, &c->keys) {
        const phrase *p = &c->phrases.at[entry->value];
        if (!p->frequency)
            continue;
        vec_reserve(memory, &out->packed, out->packed.count + LONGEST_ENTRY);
        char *place = out->packed.at + out->packed.count;
        if (out->rows.count && vec_last(&out->rows).key == entry->key) {
            place[-1] = ',';
        } else {
            vec_push(memory, &out->rows, (table_entry){entry->key, 0});
            *place++ = '{';
        }
        place = put_entry(place, c, p, key_second(entry->key));
        *place++ = '}';
        out->packed.count = (size_t)(place - out->packed.at);
        vec_last(&out->rows).value = (int64_t)out->packed.count;
    }
}

void count_members(region *memory, const change_list *changes, run_rows *rows)
{
    region *scratch = region_child(memory);
    member_counter c = {.memory = scratch,
                        .grammar = changes->grammar,
                        .words = table_new(scratch),
                        .seen = table_new(scratch)};
    for_each (s, changes) {
        count_sentence(&c, s);
        region_poll(scratch);
    }
    rows->word_members.rows = sorted_counts(memory, c.words);
    sort_entries(scratch, &c.keys);
    pack_phrases(memory, &c, &rows->phrase_members);
    region_close(scratch);
}

#include "support/prose.h"

#include <math.h>

typedef struct {
    region *memory;
    random_source *random;
    VEC(const char *) clause;
    text_buffer text;
} writer;

static bool one_in(writer *w, uint32_t n)
{
    return random_below(w->random, n) == 0;
}

/* Word k is about k times as rare as the first. */
static void add_word(writer *w, char part, double words)
{
    int rank = (int)pow(words + 1, random_fraction(w->random));
    vec_push(w->memory, &w->clause, region_format(w->memory, "%c%d", part, rank));
}

static void add_noun_phrase(writer *w)
{
    add_word(w, 'd', 3);
    while (one_in(w, 4))
        add_word(w, 'a', 300);
    add_word(w, 'n', 2000);
}

static void write_text(writer *w, const char *text)
{
    vec_append(w->memory, &w->text, text, strlen(text));
}

static void write_clause(writer *w, bool later, bool mirrored)
{
    w->clause.count = 0;
    if (later)
        add_word(w, 'c', 3);
    add_noun_phrase(w);
    if (one_in(w, 2))
        add_word(w, 'm', 3);
    add_word(w, 'v', 500);
    add_noun_phrase(w);
    while (one_in(w, 2)) {
        add_word(w, 'p', 5);
        add_noun_phrase(w);
    }
    for (size_t i = 0; i < w->clause.count; i++) {
        write_text(w, w->clause.at[mirrored ? w->clause.count - 1 - i : i]);
        write_text(w, " ");
    }
}

const char *random_prose(region *memory, random_source *random, unsigned count, bool mirrored)
{
    writer w = {.memory = memory, .random = random};
    while (count--) {
        write_clause(&w, false, mirrored);
        while (one_in(&w, 3)) {
            write_text(&w, ", ");
            write_clause(&w, true, mirrored);
        }
        write_text(&w, ".\n");
    }
    vec_push(memory, &w.text, '\0');
    return w.text.at;
}

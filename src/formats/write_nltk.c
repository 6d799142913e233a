/* NLTK's notation, a rule on each line. The first head is the start. Comments at the end give
 * the types' traits. */
#include "formats/writer.h"

static void put_word(writer *w, const char *word)
{
    char quote = strchr(word, '\'') ? '"' : '\'';
    if (strchr(word, quote))
        region_fail(w->memory, GS_USAGE,
                    "NLTK's notation cannot express the word %s, which holds both kinds of quote; "
                    "export --to json or lark, or leave out rare words with --min-frequency",
                    excerpt(w->memory, slice_of(word)));
    put_format(w, "%c%s%c", quote, word, quote);
}

static void write_nltk(writer *w, bool weighted)
{
    w->names = names_for_nltk(w->memory, &w->outline);
    for_each (type, &w->outline.types) {
        const char *const *probabilities = weighted ? written_probabilities(w, type) : NULL;
        for (size_t i = 0; i < type->rules.count; i++) {
            put_format(w, "%s -> ", w->names[type->symbol]);
            put_body(w, type->rules.at[i], put_word, " ");
            if (weighted)
                put_format(w, " [%s]", probabilities[i]);
            put(w, "\n");
        }
    }
    if (put_traits(w, "#: ", "\n#: "))
        put(w, "\n");
}

void write_pcfg(writer *w)
{
    write_nltk(w, true);
}

void write_cfg(writer *w)
{
    write_nltk(w, false);
}

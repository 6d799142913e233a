#include "learn/starts/format/hint.h"

/* Prose has about one such character in a hundred, and logs a few. */
static const double SYNTAX_SHARE = 0.1;
enum { FEWEST_MARKS = 20, SENTENCES_READ = 1000 };

static bool is_mask(const char *word)
{
    size_t name = strspn(word + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_*");
    return *word == '<' && name && word[1 + name] == '>';
}

bool looks_like_format(const model *m)
{
    double characters = 0, marks = 0;
    for (size_t id = 0; id < MIN(m->sentences.count, SENTENCES_READ); id++) {
        const sentence *s = &m->sentences.at[id];
        for (uint32_t i = 0; i < s->length; i++) {
            const char *word = m->grammar->symbols.at[s->words[i]].text;
            characters += (double)strlen(word);
            for (const char *c = is_mask(word) ? "" : word; *c; c++)
                marks += strchr("()[]{}<>=;/\\&|*+$\"", *c) != NULL;
        }
    }
    return marks >= FEWEST_MARKS && marks >= SYNTAX_SHARE * characters;
}

#include "formats/classes.h"

#include "formats/writer.h"

/* For each symbol, the heaviest unit rule that derives it. */
static void note_parent(const rule **parents, const rule *r)
{
    const rule **best = &parents[r->body[0]];
    if (r->head != START_SYMBOL && (!*best || rule_weight(r) > rule_weight(*best)))
        *best = r;
}

static bool is_broad(const outline *o, const outline_type *type, const bool *has_words)
{
    for_each (id, &type->rules) {
        const rule *r = outline_rule(o, *id);
        if (r->length > 1 || (r->arity && !has_words[r->body[0]]))
            return false;
    }
    return true;
}

const symbol_id *word_classes(region *memory, const outline *o)
{
    size_t count = o->grammar->symbols.count;
    const rule **parents = NEW(memory, const rule *, count);
    bool *has_words = NEW(memory, bool, count);
    for_each (type, &o->types)
        for_each (id, &type->rules)
            if (rule_is_lexical(outline_rule(o, *id))) {
                note_parent(parents, outline_rule(o, *id));
                has_words[type->symbol] = true;
            }
    for_each (type, &o->types)
        if (is_broad(o, type, has_words))
            for_each (id, &type->rules)
                note_parent(parents, outline_rule(o, *id));
    symbol_id *classes = NEW(memory, symbol_id, count);
    for (symbol_id id = 0; id < count; id++) {
        const rule *tight = is_word(o->grammar, id) ? parents[id] : NULL;
        classes[id] =
            !tight ? ID_NONE : (parents[tight->head] ? parents[tight->head] : tight)->head;
    }
    return classes;
}

static int compare_words(const void *a, const void *b, void *context)
{
    return strcmp(outline_text(context, *(const symbol_id *)a),
                  outline_text(context, *(const symbol_id *)b));
}

static id_list sorted_words(region *memory, outline *o)
{
    id_list words = {0};
    bool *seen = NEW(memory, bool, o->grammar->symbols.count);
    for_each (type, &o->types)
        for_each (id, &type->rules)
            for (uint32_t i = 0; i < outline_rule(o, *id)->length; i++) {
                symbol_id part = outline_rule(o, *id)->body[i];
                if (is_word(o->grammar, part) && !seen[part])
                    vec_push(memory, &words, part);
                seen[part] = true;
            }
    if (words.count)
        qsort_r(words.at, words.count, sizeof *words.at, compare_words, o);
    return words;
}

/* A spreadsheet would run such a word. Those that already have apostrophes before get one more. */
static bool reads_as_formula(const char *word)
{
    word += strspn(word, "'");
    return *word && strchr("=+-@\"", *word) && word[1];
}

void write_classes(writer *w)
{
    const symbol_id *classes = word_classes(w->memory, &w->outline);
    id_list words = sorted_words(w->memory, &w->outline);
    for_each (word, &words)
        put_format(w, "%s%s\t%s\n", reads_as_formula(outline_text(&w->outline, *word)) ? "'" : "",
                   outline_text(&w->outline, *word),
                   classes[*word] == ID_NONE ? "-" : outline_text(&w->outline, classes[*word]));
}

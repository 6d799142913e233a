/* Graphviz: an oval for each type, with an arrow to a box for each of its rules, and from the box
 * to the types in its body. */
#include "formats/writer.h"

/* In bytes. Keeps boxes narrow, and strings far below the 16 KiB that Graphviz reads. */
enum { LABEL_WIDTH = 100 };

/* Replaces what was put since `start` with a label that shows it as it is. */
static void make_label(writer *w, size_t start)
{
    slice text = {region_copy(w->memory, w->text.at + start, w->text.count - start),
                  w->text.count - start};
    w->text.count = start;
    put(w, "\"");
    for (size_t from = 0, to = 0, line = 0; from < text.size; from = to) {
        UChar32 character = next_character(text, &to);
        if (from - line >= LABEL_WIDTH) {
            put(w, "\\l\" + \"");
            line = from;
        }
        if (u_isISOControl(character))
            put_format(w, "\\\\x%02x", (unsigned)character);
        else if (character == '&')
            put(w, "&amp;");
        else
            put_format(w, "%s%.*s", is_one_of(character, "\"\\") ? "\\" : "", (int)(to - from),
                       text.at + from);
    }
    put(w, "\"");
}

static void put_rule(writer *w, rule_id id, size_t box, double total)
{
    const rule *r = outline_rule(&w->outline, id);
    put_format(w, "  %zu [label=", box);
    size_t start = w->text.count;
    put_body(w, id, put_sql_word, " ");
    make_label(w, start);
    put_format(w, "];\n  \"type %s\" -> %zu [label=\"%.3g\"];\n", w->names[r->head], box,
               rule_weight(r) / total);
    for (uint32_t i = 0; i < r->length; i++)
        if (!is_word(w->outline.grammar, r->body[i]))
            put_format(w, "  %zu -> \"type %s\";\n", box, w->names[r->body[i]]);
}

void write_dot(writer *w)
{
    w->names = names_for_nltk(w->memory, &w->outline);
    put(w, "strict digraph gramstore {\n  rankdir=LR;\n");
    for_each (type, &w->outline.types)
        put_format(w, "  \"type %s\" [label=\"%s\"];\n", w->names[type->symbol],
                   w->names[type->symbol]);
    put(w, "  node [shape=box];\n");
    size_t boxes = 0;
    for_each (type, &w->outline.types) {
        double total = outline_type_weight(&w->outline, type);
        for_each (id, &type->rules)
            put_rule(w, *id, ++boxes, total);
    }
    put(w, "}\n");
}

#include "support/written.h"

#include "support/models.h"

grammar *written_grammar(region *memory, const char *lines)
{
    grammar *g = grammar_new(memory);
    symbol_id types['Z' + 1] = {0};
    for (; *(lines += strspn(lines, "\n")); lines += strcspn(lines, "\n")) {
        id_list line = words_of(memory, g, lines);
        for_each (id, &line) {
            const char *text = g->symbols.at[*id].text;
            unsigned char letter = text[0];
            if (text[1] || letter < 'A' || letter > 'Z')
                continue;
            if (letter != 'S' && !types[letter]) {
                types[letter] = grammar_new_type(g);
                g->symbols.at[types[letter]].text = text;
            }
            *id = types[letter];
        }
        if (line.count > 1)
            grammar_count(g, grammar_rule(g, line.at[0], line.at + 1, line.count - 1), 1, 0);
    }
    return g;
}

grammar *random_grammar(region *memory, random_source *random)
{
    grammar *g = grammar_new(memory);
    uint32_t type_count = 1 + random_below(random, 5);
    while (g->symbols.count < type_count)
        grammar_new_type(g);
    words_of(memory, g, random_below(random, 2) ? "a b" : "a b c");
    for (uint32_t left = 3 + random_below(random, 6 * type_count); left; left--) {
        symbol_id body[4];
        uint32_t length = 1 + random_below(random, 1 + random_below(random, COUNT_OF(body)));
        for (uint32_t i = 0; i < length; i++)
            body[i] = random_below(random, (uint32_t)g->symbols.count);
        rule_id id = grammar_rule(g, random_below(random, type_count), body, length);
        grammar_count(g, id, random_below(random, 6), random_below(random, 4) ? 0 : 0.3);
    }
    return g;
}

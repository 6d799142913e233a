#include "grammar/parser/cues.h"

enum { FEW_TYPES = 32 }; /* are quicker to try than to sift */

/* For each open type and word, in how many of the type's first bodies the word is too. */
static void count_company(const parser *p, const phrase_rule *r, uint32_t *bodies,
                          uint32_t *last_body, table *company)
{
    const node_id *body = p->bodies.at + r->first, *end = body + r->length;
    uint32_t number = (uint32_t)(r - p->phrases.at) + 1;
    for (const node_id *type = body; type < end; type++) {
        if (!p->symbols.at[*type].open || last_body[*type] == number)
            continue;
        last_body[*type] = number;
        uint32_t before = bodies[*type]++;
        for (const node_id *word = body; word < end; word++)
            if (*word >= p->type_count && table_get(company, pair_key(*type, *word), 0) == before)
                *table_at(company, pair_key(*type, *word)) = before + 1;
    }
}

void cues_build(parser *p)
{
    if (p->open_types.count <= FEW_TYPES)
        return;
    region *scratch = region_child(p->memory);
    uint32_t *bodies = NEW(scratch, uint32_t, p->symbols.count);
    uint32_t *last_body = NEW(scratch, uint32_t, p->type_count);
    table *company = table_new(scratch);
    for_each (r, &p->phrases)
        count_company(p, r, bodies, last_body, company);
    for_each (node, &p->bodies)
        bodies[*node] += *node >= p->type_count;
    size_t cursor = 0;
    for (const table_entry *entry; (entry = table_next(company, &cursor));) {
        node_id type = key_first(entry->key), word = key_second(entry->key),
                *cue = &p->symbols.at[type].cue;
        if (entry->value == bodies[type] && (!*cue || bodies[word] < bodies[*cue]))
            *cue = word;
        p->has_cues |= *cue;
    }
    region_close(scratch);
}

static const chart_token *earlier_twin(const chart *c, const chart_token *token)
{
    for (const chart_token *other = token; other-- > c->tokens.at;)
        if (other->symbol == token->symbol)
            return other;
    return NULL;
}

static bool has_many_readings(const chart *c, const chart_token *token)
{
    return token->reading_count > FEW_TYPES && c->parser->has_cues;
}

void cues_sift(chart *c)
{
    c->sentences++;
    size_t room = 0;
    for_each (token, &c->tokens) {
        if (token->node != ID_NONE)
            c->sentence_with[token->node] = c->sentences;
        if (has_many_readings(c, token) && !earlier_twin(c, token))
            room += token->reading_count;
    }
    vec_reserve(c->memory, &c->sifted, room);
    reduction *kept = c->sifted.at;
    for_each (token, &c->tokens) {
        if (!has_many_readings(c, token))
            continue;
        const chart_token *twin = earlier_twin(c, token);
        if (twin) {
            *token = *twin;
            continue;
        }
        reduction *first = kept;
        for (uint32_t i = 0; i < token->reading_count; i++)
            if (cue_is_present(c, token->readings[i].head))
                *kept++ = token->readings[i];
        if (kept == first)
            *kept++ = token->readings[0];
        token->readings = first;
        token->reading_count = (uint32_t)(kept - first);
    }
}

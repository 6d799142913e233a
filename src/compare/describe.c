/* The JSON that all reports share for a type, a rule and an example. */
#include "base/json.h"
#include "compare/portrait.h"
#include "store/codec.h"

/* In one rule. Types nested n deep could otherwise spell 2^n words. */
enum { MOST_WRITE_OUTS = 30 };

static void put_text(const portrait *p, json_t *object, const char *key, const char *text)
{
    json_put(p->memory, object, key, text ? json_string(text) : json_null());
}

static void put_names(portrait *p, symbol_id type, const char *id_key, json_t *object)
{
    put_text(p, object, id_key, p->source->entries.at[type].id);
    put_text(p, object, "name", p->source->entries.at[type].name);
    put_text(p, object, "label", portrait_label(p, type));
}

json_t *describe_type(portrait *p, symbol_id type, json_t *object)
{
    put_names(p, type, "type", object);
    json_put(p->memory, object, "frequency", json_integer(p->g->symbols.at[type].stored.uses));
    return object;
}

void describe_counted(portrait *p, const counted_texts *items, const char *key,
                      const char *text_key, json_t *object)
{
    json_t *list = json_put(p->memory, object, key, json_array());
    for_each (item, items)
        json_add(
            p->memory, list,
            json_pack("{ss sI}", text_key, item->text, "frequency", (json_int_t)item->frequency));
}

json_t *describe_members(portrait *p, symbol_id type, size_t limit, int64_t effort, json_t *object)
{
    tally members = portrait_members(p, type, limit, effort);
    bool phrases = !members.commonest.count;
    for_each (member, &members.commonest)
        phrases |= strchr(member->text, ' ') != NULL;
    describe_type(p, type, object);
    put_text(p, object, "kind", phrases ? "phrases" : "words");
    json_put(p->memory, object, "first_version",
             json_integer(p->source->entries.at[type].first_version));
    json_put(p->memory, object, "rule_count", json_integer(p->g->symbols.at[type].stored.rules));
    json_put(p->memory, object, "estimated", json_boolean(members.estimated));
    describe_counted(p, &members.commonest, "members", "expression", object);
    return object;
}

static const char *readable_type(portrait *p, symbol_id type)
{
    const char *label = portrait_label(p, type);
    type_entry entry = p->source->entries.at[type];
    return region_format(p->memory, "%s<%s>", entry.name || label == entry.id ? "" : entry.id,
                         label);
}

static nesting alone(rule_id id)
{
    return (nesting){id, ID_NONE, ID_NONE};
}

/* A type with one rule offers no choice, so it is written out, unless the user has named it. */
static rule_id only_rule(portrait *p, symbol_id id, int *write_outs)
{
    if (p->g->symbols.at[id].stored.rules != 1 || p->source->entries.at[id].name ||
        --*write_outs < 0)
        return ID_NONE;
    id_list rules = excerpt_rules_of(p->source, id, 1);
    return rules.count ? rules.at[0] : ID_NONE;
}

static void append_body(portrait *p, nesting rules, int *write_outs, text_buffer *text)
{
    const rule r = p->g->rules.at[rules.outer]; /* a label may read more rules, and move them all */
    for (uint32_t i = 0; i < r.length; i++) {
        symbol_id part = r.body[i];
        rule_id inner = i == rules.place ? rules.inner : only_rule(p, part, write_outs);
        if (inner != ID_NONE) {
            append_body(p, alone(inner), write_outs, text);
            continue;
        }
        const char *shown =
            is_word(p->g, part) ? p->g->symbols.at[part].text : readable_type(p, part);
        vec_append(p->memory, text, shown, strlen(shown));
        vec_push(p->memory, text, ' ');
    }
}

const char *readable_nesting(portrait *p, nesting rules)
{
    int write_outs = MOST_WRITE_OUTS;
    text_buffer text = {0};
    append_body(p, rules, &write_outs, &text);
    return region_copy(p->memory, text.at, text.count - 1);
}

const char *readable_body(portrait *p, rule_id id)
{
    return readable_nesting(p, alone(id));
}

json_t *describe_rule(portrait *p, rule_id id, json_t *object)
{
    const rule r = p->g->rules.at[id];
    symbol_counts head = p->g->symbols.at[r.head].stored;
    double weight = (double)r.frequency + r.prior;
    text_buffer body = {0};
    spell_body(p->memory, p->g, &r, &body);
    put_names(p, r.head, "head", object);
    json_put(p->memory, object, "body", json_stringn(body.at, body.count));
    put_text(p, object, "text", readable_body(p, id));
    json_put(p->memory, object, "frequency", json_integer(r.frequency));
    json_put(p->memory, object, "probability",
             json_real(weight / MAX(weight, (double)head.uses + head.prior)));
    vec_free(&body);
    return object;
}

void describe_use(portrait *p, const use *place, json_t *object)
{
    const sentence *s = portrait_sentence(p, place->sentence);
    put_text(p, object, "example", portrait_text(p, s->words, s->length));
    json_put(p->memory, object, "first", json_integer(place->start));
    json_put(p->memory, object, "last", json_integer(place->end));
}

void describe_example(portrait *p, rule_id used, json_t *object)
{
    sentence_id id = portrait_example(p, used);
    if (id == ID_NONE) {
        put_text(p, object, "example", NULL);
        return;
    }
    node_list nodes = {0};
    derivation_nodes(p->g, portrait_sentence(p, id)->tree, p->memory, &nodes);
    const tree_node *node = nodes.at;
    while (node->rule != used)
        node++;
    describe_use(p, &(use){id, used, node->start, node->end, 1}, object);
    vec_free(&nodes);
}

json_t *describe_list(region *memory, const char *key, size_t count, json_t *object)
{
    json_put(memory, object, region_format(memory, "%s_count", key),
             json_integer((json_int_t)count));
    return json_put(memory, object, key, json_array());
}

/* The JSON that all reports share for a type, a rule and an example. */
#include "base/json.h"
#include "compare/view.h"
#include "grammar/category.h"
#include "store/codec.h"

/* In one rule. Types nested n deep could otherwise spell 2^n words. */
enum { MOST_WRITE_OUTS = 30 };

static void put_text(const version_view *view, json_t *object, const char *key, const char *text)
{
    json_put(view->memory, object, key, text ? json_string(text) : json_null());
}

/* NULL for one that has only a number. */
static const char *category_name(uint32_t number)
{
    static const char *const NAMES[NAMED_CATEGORIES] = {[NOUN_PHRASE] = "noun phrase",
                                                        [ADPOSITIONAL_PHRASE] =
                                                            "adpositional phrase",
                                                        [VERB_PHRASE] = "verb phrase",
                                                        [CLAUSE] = "clause",
                                                        [SUBORDINATE_CLAUSE] = "subordinate clause",
                                                        [ASIDE] = "aside",
                                                        [NOUN] = "noun",
                                                        [MODIFIER] = "modifier",
                                                        [DETERMINER] = "determiner",
                                                        [POSSESSIVE] = "possessive",
                                                        [PRONOUN] = "pronoun or name",
                                                        [LINKER] = "linker",
                                                        [ADPOSITION] = "adposition",
                                                        [AUXILIARY] = "auxiliary",
                                                        [FINITE_VERB] = "finite verb",
                                                        [VERB] = "verb",
                                                        [INFINITIVE_MARKER] = "infinitive marker",
                                                        [ADVERB] = "adverb",
                                                        [SUBORDINATOR] = "subordinator",
                                                        [CONJUNCTION] = "conjunction",
                                                        [PUNCTUATION] = "punctuation"};
    return number < NAMED_CATEGORIES ? NAMES[number] : NULL;
}

void describe_names(version_view *view, symbol_id type, const char *id_key, json_t *object)
{
    put_text(view, object, id_key, view->source->entries.at[type].id);
    put_text(view, object, "name", view->source->entries.at[type].name);
    put_text(view, object, "label", view_label(view, type));
}

json_t *describe_type(version_view *view, symbol_id type, json_t *object)
{
    describe_names(view, type, "type", object);
    json_put(view->memory, object, "frequency",
             json_integer(view->g->symbols.at[type].stored.uses));
    type_traits traits = view->g->symbols.at[type].traits;
    json_put(view->memory, object, "open", json_boolean(traits.open != CLOSED));
    json_put(view->memory, object, "category",
             traits.category ? json_integer(traits.category) : json_null());
    put_text(view, object, "category_name", category_name(traits.category));
    return object;
}

void describe_counted(version_view *view, const counted_texts *items, const char *key,
                      const char *text_key, json_t *object)
{
    json_t *list = json_put(view->memory, object, key, json_array());
    for_each (item, items)
        json_add(
            view->memory, list,
            json_pack("{ss sI}", text_key, item->text, "frequency", (json_int_t)item->frequency));
}

json_t *describe_members(version_view *view, symbol_id type, size_t limit, int64_t effort,
                         json_t *object)
{
    tally members = view_members(view, type, limit, effort);
    bool phrases = !members.commonest.count;
    for_each (member, &members.commonest)
        phrases |= strchr(member->text, ' ') != NULL;
    describe_type(view, type, object);
    put_text(view, object, "kind", phrases ? "phrases" : "words");
    json_put(view->memory, object, "first_version",
             json_integer(view->source->entries.at[type].first_version));
    json_put(view->memory, object, "rule_count",
             json_integer(view->g->symbols.at[type].stored.rules));
    json_put(view->memory, object, "estimated", json_boolean(members.estimated));
    describe_counted(view, &members.commonest, "members", "expression", object);
    return object;
}

const char *readable_type(version_view *view, symbol_id type)
{
    const char *label = view_label(view, type);
    type_entry entry = view->source->entries.at[type];
    return region_format(view->memory, "%s<%s>", entry.name || label == entry.id ? "" : entry.id,
                         label);
}

static nesting alone(rule_id id)
{
    return (nesting){id, ID_NONE, ID_NONE};
}

/* A type with one rule offers no choice, so it is written out, unless the user has named it. */
static rule_id only_rule(version_view *view, symbol_id id, int *write_outs)
{
    if (view->g->symbols.at[id].stored.rules != 1 || view->source->entries.at[id].name ||
        --*write_outs < 0)
        return ID_NONE;
    id_list rules = excerpt_rules_of(view->source, id, 1);
    return rules.count ? rules.at[0] : ID_NONE;
}

static void append_body(version_view *view, nesting rules, int *write_outs, text_buffer *text)
{
    const rule r =
        view->g->rules.at[rules.outer]; /* a label may read more rules, and move them all */
    for (uint32_t i = 0; i < r.length; i++) {
        symbol_id part = r.body[i];
        rule_id inner = i == rules.place ? rules.inner : only_rule(view, part, write_outs);
        if (inner != ID_NONE) {
            append_body(view, alone(inner), write_outs, text);
            continue;
        }
        const char *shown =
            is_word(view->g, part) ? view->g->symbols.at[part].text : readable_type(view, part);
        vec_append(view->memory, text, shown, strlen(shown));
        vec_push(view->memory, text, ' ');
    }
}

const char *readable_nesting(version_view *view, nesting rules)
{
    int write_outs = MOST_WRITE_OUTS;
    text_buffer text = {0};
    append_body(view, rules, &write_outs, &text);
    return region_copy(view->memory, text.at, text.count - 1);
}

const char *readable_body(version_view *view, rule_id id)
{
    return readable_nesting(view, alone(id));
}

json_t *describe_rule(version_view *view, rule_id id, json_t *object)
{
    const rule r = view->g->rules.at[id];
    symbol_counts head = view->g->symbols.at[r.head].stored;
    double weight = (double)r.frequency + r.prior;
    text_buffer body = {0};
    spell_body(view->memory, view->g, &r, &body);
    describe_names(view, r.head, "head", object);
    json_put(view->memory, object, "body", json_stringn(body.at, body.count));
    put_text(view, object, "text", readable_body(view, id));
    json_put(view->memory, object, "frequency", json_integer(r.frequency));
    json_put(view->memory, object, "probability",
             json_real(weight / MAX(weight, (double)head.uses + head.prior)));
    vec_free(&body);
    return object;
}

int64_t describe_use(version_view *view, const use *place, const char *key, json_t *object)
{
    const sentence *s = view_sentence(view, place->sentence);
    const char *tokens = view_text(view, s->words, s->length);
    arrival_reader *in = quoter_arrivals(view->quotes);
    stored_arrival first = arrivals_get(in, arrivals_first_held(in, s->origin));
    quoter_put(view->quotes, &first, tokens, (token_range){place->start, place->end}, key, object);
    put_text(view, object, "tokens", tokens);
    json_put(view->memory, object, "first", json_integer(place->start));
    json_put(view->memory, object, "last", json_integer(place->end));
    return first.batch;
}

void describe_example(version_view *view, rule_id used, json_t *object)
{
    sentence_id id = view_example(view, used);
    if (id == ID_NONE) {
        put_text(view, object, "example", NULL);
        return;
    }
    token_range place = view_rule_place(view, id, used);
    describe_use(view, &(use){id, used, place.first, place.last, 1}, "example", object);
}

json_t *describe_list(region *memory, const char *key, size_t count, json_t *object)
{
    json_put(memory, object, region_format(memory, "%s_count", key),
             json_integer((json_int_t)count));
    return json_put(memory, object, key, json_array());
}

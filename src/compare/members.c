/* A type's members and contexts, and the label made from them. */
#include <math.h>

#include "compare/statistics.h"
#include "compare/view.h"
#include "grammar/blank.h"

enum {
    /* Uses from which a type's commonest members or contexts can be told. */
    USES_FOR_MEMBERS = 20,
    USES_FOR_CONTEXTS = 200,
    /* Effort is in uses looked up in the index of members. A rule is this much quicker to scan,
     * and a class of words has this many uses for each of its rows there. */
    RULES_PER_USE = 4,
    USES_PER_WORD = 10,
    EFFORT_PER_VALUE = 10, /* a log's value is cut from its line */
    SEEN_BY_CHANCE = 3,    /* a value that a sample has no more often is not scaled up */
    /* A report has a hundred labels, so each gets little. */
    LABEL_EFFORT = 1000,
    LABEL_MEMBERS = 3,
    LABEL_CANDIDATES = 6, /* a member that does not fit gives way to the next */
    LABEL_BYTES = 24,
    LABEL_STEPS = 30,
    /* Longer members are all but unique, and those of nested types add up to a square. */
    LONGEST_SAMPLED = 60
};

static int commonest_first(const void *left, const void *right)
{
    const counted_text *a = left, *b = right;
    return a->frequency != b->frequency ? ORDER(b->frequency, a->frequency)
                                        : strcmp(a->text, b->text);
}

counted_texts commonest_texts(counted_texts all, size_t limit)
{
    vec_sort(&all, commonest_first);
    all.count = MIN(all.count, limit);
    return all;
}

/* NULL leaves a use out. */
typedef const char *use_speller(version_view *view, const sentence *s, const use *place);

static const char *spell_member(version_view *view, const sentence *s, const use *place)
{
    uint32_t length = place->end - place->start;
    return length <= LONGEST_SAMPLED ? view_text(view, s->words + place->start, length) : NULL;
}

static const char *spell_context(version_view *view, const sentence *s, const use *place)
{
    bool left = place->start > 0, right = place->end < s->length;
    return region_format(view->memory, "%s%s(.)%s%s",
                         left ? view->g->symbols.at[s->words[place->start - 1]].text : "",
                         left ? " " : "", right ? " " : "",
                         right ? view->g->symbols.at[s->words[place->end]].text : "");
}

static tally tally_uses(version_view *view, symbol_id type, size_t wanted, use_speller *spell,
                        size_t limit)
{
    use_list uses = view_uses(view, type, wanted);
    interner *texts = interner_new(view->memory);
    counted_texts all = {0};
    bool partial = false;
    int64_t seen = 0, frequency = view->g->symbols.at[type].stored.uses;
    for_each (place, &uses) {
        seen += place->weight;
        const char *text = spell(view, view_sentence(view, place->sentence), place);
        partial |= !text;
        if (!text)
            continue;
        uint32_t id = interner_add(texts, text, strlen(text));
        vec_resize(view->memory, &all, interner_count(texts));
        all.at[id].text = text;
        all.at[id].frequency += place->weight;
    }
    /* What was seen once may well be unique, so it is not scaled up. */
    for_each (item, &all)
        if (item->frequency > 1)
            item->frequency = llround((double)item->frequency * share(frequency, seen));
    return (tally){commonest_texts(all, limit), partial || seen != frequency};
}

tally view_contexts(version_view *view, symbol_id type, size_t limit)
{
    return tally_uses(view, type, USES_FOR_CONTEXTS, spell_context, limit);
}

/* The bodies of those of the type's commonest rules that have only words. */
static counted_texts written_members(version_view *view, symbol_id type, size_t limit)
{
    id_list rules = excerpt_rules_of(view->source, type, limit);
    counted_texts found = {0};
    for_each (id, &rules) {
        const rule *r = &view->g->rules.at[*id];
        if (!r->arity)
            vec_push(view->memory, &found,
                     (counted_text){view_text(view, r->body, r->length), r->frequency});
    }
    /* Ties go by text, as in the index of members; a written grammar keeps its priors' order. */
    return view->g->symbols.at[type].stored.uses ? commonest_texts(found, limit) : found;
}

/* The type's words, if its phrases are too few to be among the commonest members. */
static bool words_suffice(version_view *view, symbol_id type, size_t limit, counted_texts *words)
{
    *words = store_members(view->source->store, view->memory, view->source->entries.at[type].id,
                           true, SIZE_MAX);
    int64_t phrases = view->g->symbols.at[type].stored.uses;
    for_each (word, words)
        phrases -= word->frequency;
    words->count = MIN(words->count, limit);
    return !phrases || (words->count == limit && phrases < vec_last(words).frequency);
}

static bool count_exactly(version_view *view, symbol_id type, size_t limit, int64_t effort,
                          counted_texts *found)
{
    symbol_counts counts = view->g->symbols.at[type].stored;
    if (counts.rules / RULES_PER_USE > effort)
        return false;
    const head_summary *rules = excerpt_head(view->source, type);
    bool indexed = view->source->newest && counts.uses;
    if (!rules->has_types)
        *found = written_members(view, type, limit);
    else if (indexed && counts.uses <= effort)
        *found = store_members(view->source->store, view->memory, view->source->entries.at[type].id,
                               false, limit);
    else
        return indexed && !rules->has_phrases && counts.uses / USES_PER_WORD <= effort &&
               words_suffice(view, type, limit, found);
    return true;
}

/* Appends the raw text of one use in up to `wanted` of its arrivals. */
static void add_values(version_view *view, const use *place, const arrival_set *held, size_t wanted,
                       interner *texts, id_list *values)
{
    const sentence *s = view_sentence(view, place->sentence);
    const char *tokens = view_text(view, s->words, s->length);
    arrival_reader *in = quoter_arrivals(view->quotes);
    int64_t id;
    uint32_t stored;
    for (arrivals_of_sentence(in, s->origin); wanted && arrivals_next(in, &id, &stored);) {
        if (!set_has(held, id))
            continue;
        const char *raw = arrivals_get(in, id).raw;
        quoter_aim(view->quotes, raw, tokens);
        byte_range bytes = quoter_bytes(view->quotes, (token_range){place->start, place->end});
        vec_push(view->memory, values,
                 interner_add(texts, raw + bytes.start, bytes.end - bytes.start));
        wanted--;
    }
}

/* Up to about `wanted` values that stood where the type has this member. */
static id_list sample_values(version_view *view, symbol_id type, const char *member, size_t wanted,
                             interner *texts)
{
    use_list uses = view_uses(view, type, USES_FOR_CONTEXTS), chosen = {0};
    int64_t weight = 0;
    for_each (place, &uses) {
        const char *text = spell_member(view, view_sentence(view, place->sentence), place);
        if (text && strcmp(text, member) == 0) {
            vec_push(view->memory, &chosen, *place);
            weight += place->weight;
        }
    }
    arrival_set held = set_pick(view->source->store, view->memory, view->source->version, NULL);
    id_list values = {0};
    for_each (place, &chosen)
        add_values(view, place, &held, (size_t)ceil((double)wanted * share(place->weight, weight)),
                   texts, &values);
    return values;
}

/* A log's sentences have blanks for their values, so those come from the raw text. */
static void fill_blanks(version_view *view, symbol_id type, size_t wanted, tally *found)
{
    interner *texts = interner_new(view->memory);
    counted_texts filled = {0};
    for_each (member, &found->commonest) {
        id_list values = {0};
        if (strstr(member->text, BLANK))
            values = sample_values(view, type, member->text, wanted, texts);
        vec_sort(&values, ids_ascending);
        found->estimated |= values.count && (int64_t)values.count != member->frequency;
        for (size_t i = 0, seen = 1; i < values.count; i++, seen++) {
            if (i + 1 < values.count && values.at[i + 1] == values.at[i])
                continue;
            int64_t scaled =
                llround((double)seen * share(member->frequency, (int64_t)values.count));
            vec_push(view->memory, &filled,
                     (counted_text){interner_bytes(texts, values.at[i]),
                                    seen > SEEN_BY_CHANCE ? scaled : (int64_t)seen});
            seen = 0;
        }
        if (!values.count)
            vec_push(view->memory, &filled, *member);
    }
    found->commonest = commonest_texts(filled, SIZE_MAX);
}

static bool has_blanks(const counted_texts *members)
{
    for_each (member, members)
        if (strstr(member->text, BLANK))
            return true;
    return false;
}

static tally count_members(version_view *view, symbol_id type, size_t limit, int64_t effort)
{
    tally found = {0};
    if (count_exactly(view, type, limit, effort, &found.commonest))
        return found;
    found = tally_uses(view, type, MAX(limit, USES_FOR_MEMBERS), spell_member, limit);
    if (!found.commonest.count)
        found.commonest = written_members(view, type, limit);
    return found;
}

/* The first member is cut short if it must be, between words or else between characters. */
static size_t fitting_size(const char *text)
{
    size_t size = strnlen(text, LABEL_BYTES + 1);
    if (size <= LABEL_BYTES)
        return size;
    const char *space = memrchr(text, ' ', size);
    if (space)
        return (size_t)(space - text);
    for (size = LABEL_BYTES; (text[size] & 0xc0) == 0x80;)
        size--;
    return size;
}

static const char *label_of(version_view *view, const counted_texts *members)
{
    size_t size = fitting_size(members->at[0].text), shown = 1;
    const char *label = region_copy(view->memory, members->at[0].text, size);
    if (members->at[0].text[size])
        return region_format(view->memory, "%s…", label);
    for (size_t i = 1; i < members->count && shown < LABEL_MEMBERS; i++)
        if (strlen(label) + strlen(members->at[i].text) < LABEL_BYTES) {
            label = region_format(view->memory, "%s|%s", label, members->at[i].text);
            shown++;
        }
    return shown < members->count ? region_format(view->memory, "%s|…", label) : label;
}

/* For a type with no typical use at hand: the first words that its commonest rules derive. */
static const char *likeliest_start(version_view *view, symbol_id type)
{
    id_list unexpanded = {0}, words = {0};
    vec_push(view->memory, &unexpanded, type);
    for (int step = 0; unexpanded.count && step < LABEL_STEPS; step++) {
        symbol_id next = unexpanded.at[--unexpanded.count];
        if (is_word(view->g, next)) {
            vec_push(view->memory, &words, next);
            continue;
        }
        id_list rules = excerpt_rules_of(view->source, next, 1);
        for (uint32_t i = rules.count ? view->g->rules.at[rules.at[0]].length : 0; i-- > 0;)
            vec_push(view->memory, &unexpanded, view->g->rules.at[rules.at[0]].body[i]);
    }
    return view_text(view, words.at, (uint32_t)words.count);
}

static const char *make_label(version_view *view, symbol_id type, counted_texts members)
{
    members.count = MIN(members.count, LABEL_CANDIDATES);
    counted_text guess;
    /* Of sentences, or of phrases that never recur, no member is typical. */
    bool none_typical = members.count > 1 && strchr(members.at[0].text, ' ') &&
                        (members.at[0].frequency == 1 || view->g->symbols.at[type].traits.kind);
    if (!members.count || (none_typical && !is_open(view->g, type))) {
        guess = (counted_text){likeliest_start(view, type), 0};
        members = (counted_texts){&guess, 1, 1};
    }
    if (!*members.at[0].text && members.count > 1) { /* a log's value may be empty */
        members.at++;
        members.count--;
    }
    return *members.at[0].text ? label_of(view, &members) : view->source->entries.at[type].id;
}

tally view_members(version_view *view, symbol_id type, size_t limit, int64_t effort)
{
    tally found = count_members(view, type, MAX(limit, LABEL_CANDIDATES), effort);
    if (type != START_SYMBOL && !view->g->symbols.at[type].traits.kind &&
        has_blanks(&found.commonest))
        fill_blanks(view, type, (size_t)(effort / EFFORT_PER_VALUE), &found);
    vec_resize(view->memory, &view->labels, view->source->entries.count);
    if (!view->labels.at[type])
        view->labels.at[type] = make_label(view, type, found.commonest);
    found.commonest.count = MIN(found.commonest.count, limit);
    return found;
}

void view_label_by(version_view *view, symbol_id type, counted_texts members)
{
    vec_resize(view->memory, &view->labels, view->source->entries.count);
    const char *label = make_label(view, type, commonest_texts(members, LABEL_CANDIDATES));
    bool has_more = view->g->symbols.at[type].stored.rules > members.count && !strstr(label, "…");
    view->labels.at[type] =
        has_more && members.count ? region_format(view->memory, "%s|…", label) : label;
}

const char *view_label(version_view *view, symbol_id type)
{
    type_entry entry = view->source->entries.at[type];
    if (entry.name || type == START_SYMBOL)
        return entry.name ? entry.name : entry.id;
    if (type >= view->labels.count || !view->labels.at[type])
        view_members(view, type, 0, LABEL_EFFORT);
    return view->labels.at[type];
}

/* A type's members and contexts, and the label made from them. */
#include <math.h>

#include "compare/portrait.h"
#include "compare/statistics.h"

enum {
    /* Uses from which a type's commonest members or contexts can be told. */
    USES_FOR_MEMBERS = 20,
    USES_FOR_CONTEXTS = 200,
    /* Effort is in uses looked up in the index of members. A rule is this much quicker to scan,
     * and a class of words has this many uses for each of its rows there. */
    RULES_PER_USE = 4,
    USES_PER_WORD = 10,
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

static counted_texts commonest(counted_texts all, size_t limit)
{
    vec_sort(&all, commonest_first);
    all.count = MIN(all.count, limit);
    return all;
}

/* NULL leaves a use out. */
typedef const char *use_speller(portrait *p, const sentence *s, const use *place);

static const char *spell_member(portrait *p, const sentence *s, const use *place)
{
    uint32_t length = place->end - place->start;
    return length <= LONGEST_SAMPLED ? portrait_text(p, s->words + place->start, length) : NULL;
}

static const char *spell_context(portrait *p, const sentence *s, const use *place)
{
    bool left = place->start > 0, right = place->end < s->length;
    return region_format(p->memory, "%s%s(.)%s%s",
                         left ? p->g->symbols.at[s->words[place->start - 1]].text : "",
                         left ? " " : "", right ? " " : "",
                         right ? p->g->symbols.at[s->words[place->end]].text : "");
}

static tally tally_uses(portrait *p, symbol_id type, size_t wanted, use_speller *spell,
                        size_t limit)
{
    use_list uses = portrait_uses(p, type, wanted);
    interner *texts = interner_new(p->memory);
    counted_texts all = {0};
    bool partial = false;
    int64_t seen = 0, frequency = p->g->symbols.at[type].stored.uses;
    for_each (place, &uses) {
        seen += place->weight;
        const char *text = spell(p, portrait_sentence(p, place->sentence), place);
        partial |= !text;
        if (!text)
            continue;
        uint32_t id = interner_add(texts, text, strlen(text));
        vec_resize(p->memory, &all, interner_count(texts));
        all.at[id].text = text;
        all.at[id].frequency += place->weight;
    }
    /* What was seen once may well be unique, so it is not scaled up. */
    for_each (item, &all)
        if (item->frequency > 1)
            item->frequency = llround((double)item->frequency * share(frequency, seen));
    return (tally){commonest(all, limit), partial || seen != frequency};
}

tally portrait_contexts(portrait *p, symbol_id type, size_t limit)
{
    return tally_uses(p, type, USES_FOR_CONTEXTS, spell_context, limit);
}

/* The bodies of those of the type's commonest rules that have only words. */
static counted_texts written_members(portrait *p, symbol_id type, size_t limit)
{
    id_list rules = excerpt_rules_of(p->source, type, limit);
    counted_texts found = {0};
    for_each (id, &rules) {
        const rule *r = &p->g->rules.at[*id];
        if (!r->arity)
            vec_push(p->memory, &found,
                     (counted_text){portrait_text(p, r->body, r->length), r->frequency});
    }
    /* Ties go by text, as in the index of members; a written grammar keeps its priors' order. */
    return p->g->symbols.at[type].stored.uses ? commonest(found, limit) : found;
}

/* The type's words, if its phrases are too few to be among the commonest members. */
static bool words_suffice(portrait *p, symbol_id type, size_t limit, counted_texts *words)
{
    *words =
        store_members(p->source->store, p->memory, p->source->entries.at[type].id, true, SIZE_MAX);
    int64_t phrases = p->g->symbols.at[type].stored.uses;
    for_each (word, words)
        phrases -= word->frequency;
    words->count = MIN(words->count, limit);
    return !phrases || (words->count == limit && phrases < vec_last(words).frequency);
}

static bool count_exactly(portrait *p, symbol_id type, size_t limit, int64_t effort,
                          counted_texts *found)
{
    symbol_counts counts = p->g->symbols.at[type].stored;
    if (counts.rules / RULES_PER_USE > effort)
        return false;
    const head_summary *rules = excerpt_head(p->source, type);
    bool indexed = p->source->newest && counts.uses;
    if (!rules->has_types)
        *found = written_members(p, type, limit);
    else if (indexed && counts.uses <= effort)
        *found = store_members(p->source->store, p->memory, p->source->entries.at[type].id, false,
                               limit);
    else
        return indexed && !rules->has_phrases && counts.uses / USES_PER_WORD <= effort &&
               words_suffice(p, type, limit, found);
    return true;
}

static tally count_members(portrait *p, symbol_id type, size_t limit, int64_t effort)
{
    tally found = {0};
    if (count_exactly(p, type, limit, effort, &found.commonest))
        return found;
    found = tally_uses(p, type, MAX(limit, USES_FOR_MEMBERS), spell_member, limit);
    if (!found.commonest.count)
        found.commonest = written_members(p, type, limit);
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

static const char *label_of(portrait *p, const counted_texts *members)
{
    size_t size = fitting_size(members->at[0].text), shown = 1;
    const char *label = region_copy(p->memory, members->at[0].text, size);
    if (members->at[0].text[size])
        return region_format(p->memory, "%s…", label);
    for (size_t i = 1; i < members->count && shown < LABEL_MEMBERS; i++)
        if (strlen(label) + strlen(members->at[i].text) < LABEL_BYTES) {
            label = region_format(p->memory, "%s|%s", label, members->at[i].text);
            shown++;
        }
    return shown < members->count ? region_format(p->memory, "%s|…", label) : label;
}

/* For a type with no use at hand: the first words that its commonest rules derive. */
static const char *likeliest_start(portrait *p, symbol_id type)
{
    id_list unexpanded = {0}, words = {0};
    vec_push(p->memory, &unexpanded, type);
    for (int step = 0; unexpanded.count && step < LABEL_STEPS; step++) {
        symbol_id next = unexpanded.at[--unexpanded.count];
        if (is_word(p->g, next)) {
            vec_push(p->memory, &words, next);
            continue;
        }
        id_list rules = excerpt_rules_of(p->source, next, 1);
        for (uint32_t i = rules.count ? p->g->rules.at[rules.at[0]].length : 0; i-- > 0;)
            vec_push(p->memory, &unexpanded, p->g->rules.at[rules.at[0]].body[i]);
    }
    return portrait_text(p, words.at, (uint32_t)words.count);
}

static const char *make_label(portrait *p, symbol_id type, counted_texts members)
{
    members.count = MIN(members.count, LABEL_CANDIDATES);
    counted_text guess;
    if (!members.count) {
        guess = (counted_text){likeliest_start(p, type), 0};
        members = (counted_texts){&guess, 1, 1};
    }
    return *members.at[0].text ? label_of(p, &members) : p->source->entries.at[type].id;
}

tally portrait_members(portrait *p, symbol_id type, size_t limit, int64_t effort)
{
    tally found = count_members(p, type, MAX(limit, LABEL_CANDIDATES), effort);
    vec_resize(p->memory, &p->labels, p->source->entries.count);
    if (!p->labels.at[type])
        p->labels.at[type] = make_label(p, type, found.commonest);
    found.commonest.count = MIN(found.commonest.count, limit);
    return found;
}

const char *portrait_label(portrait *p, symbol_id type)
{
    type_entry entry = p->source->entries.at[type];
    if (entry.name || type == START_SYMBOL)
        return entry.name ? entry.name : entry.id;
    if (type >= p->labels.count || !p->labels.at[type])
        portrait_members(p, type, 0, LABEL_EFFORT);
    return p->labels.at[type];
}

#include "store/proposals.h"

#include <inttypes.h>

#include "base/json.h"
#include "store/codec.h"
#include "store/corrections.h"
#include "store/labels.h"
#include "store/names.h"
#include "store/transaction.h"
#include "text/source.h"

struct proposals {
    region *memory;
    working_set *set;
    grammar *grammar;
    constraints *taught;
    token_settings tokens;
    tokeniser *splitter;
    size_t first; /* the index of the first new correction */
    interner *names;
    id_list types;       /* by name */
    const char *place;   /* of the line in hand, to begin a message with; empty outside a file */
    VEC(uint64_t) lines; /* by new correction */
    int64_t repeated;
    VEC(const char *) left_out;
};

proposals *proposals_begin(working_set *set, region *memory)
{
    if (set->before.sentences && strcmp(set->before.method, "mdl") != 0)
        region_fail(memory, GS_USAGE,
                    "the store learns by %s, which follows its paper and takes no corrections; "
                    "change to the default with `gramstore learn --rebuild --method mdl`",
                    set->before.method);
    set->next->stored.load_all(set);
    corrections_load(set);
    proposals *p = NEW(memory, proposals, 1);
    *p = (proposals){memory,
                     set,
                     set->next->model->grammar,
                     &set->next->constraints,
                     store_token_settings(set->in.store, memory),
                     .first = set->next->constraints.corrections.count,
                     .names = interner_new(memory),
                     .place = ""};
    p->splitter = tokeniser_new(memory, &p->tokens);
    set->next->tokens = p->tokens.tokens;
    return p;
}

/* ---- Types ---- */

/* NULL for a type that has no id. */
static const char *label_of(const proposals *p, symbol_id type)
{
    for (uint32_t i = 0; i < p->types.count; i++)
        if (p->types.at[i] == type && !p->grammar->symbols.at[type].text)
            return interner_bytes(p->names, i);
    const symbol *s = type == ID_NONE ? NULL : &p->grammar->symbols.at[type];
    if (!s || s->text || s->origin == ID_NONE)
        return s ? s->text : NULL;
    return region_format(p->memory, "T%" PRIu32, s->origin);
}

static symbol_id stored_type(proposals *p, uint32_t stored)
{
    return constraints_heir(p->taught, working_set_type(p->set, stored));
}

static symbol_id live_type(proposals *p, const char *label)
{
    symbol_id type = stored_type(p, store_type(p->set->in.store, p->memory, label));
    if (!p->grammar->symbols.at[type].counts.rules)
        region_fail(p->memory, GS_NOT_FOUND,
                    "%sthe newest version has no type %s; `gramstore types` lists those it has",
                    p->place, label);
    return type;
}

/* A name that no type has makes one. */
static symbol_id named_type(proposals *p, const char *name)
{
    if (type_id_of(name, strlen(name)) != ID_NONE)
        return live_type(p, name);
    uint32_t index = interner_add(p->names, name, strlen(name));
    if (index < p->types.count)
        return p->types.at[index];
    if (*p->place && !label_can_name_type(name))
        region_fail(p->memory, GS_INPUT,
                    "%s'%s' cannot name a type; use letters, digits, underscores and inner hyphens",
                    p->place, excerpt(p->memory, slice_of(name)));
    label_require_type_name(p->memory, name);
    uint32_t stored = name_holder(p->set->in.store, p->memory, name);
    vec_push(p->memory, &p->types,
             stored == ID_NONE ? grammar_new_type(p->grammar) : stored_type(p, stored));
    return vec_last(&p->types);
}

static symbol_id with_members(const proposals *p, symbol_id type)
{
    if (type == START_SYMBOL || p->grammar->symbols.at[type].traits.kind)
        region_fail(p->memory, GS_USAGE,
                    "%s%s is a type of whole sentences; to add one use `learn`, and to take one "
                    "out `teach reject` or `forget`",
                    p->place, label_of(p, type));
    return type;
}

/* ---- Checks ---- */

static const char *described(const proposals *p, const correction *c)
{
    const char *kind = CORRECTION_NAMES[c->kind];
    if (c->kind == CORRECTION_MERGE)
        return region_format(p->memory, "merge %s %s", label_of(p, c->type), label_of(p, c->other));
    const char *text = excerpt(p->memory, slice_of(c->text));
    if (c->kind == CORRECTION_REJECT || c->kind == CORRECTION_EXAMPLE)
        return region_format(p->memory, "%s '%s'", kind, text);
    return region_format(p->memory, "%s %s '%s'", kind, label_of(p, c->type), text);
}

/* Two examples of one file that disagree are common in real data, and no reason to lose the rest.
 */
static void refuse(proposals *p, const correction *proposed, const correction *earlier)
{
    if (earlier->number)
        region_fail(p->memory, GS_USAGE,
                    "%s%s contradicts correction %" PRId64 " (%s); take that back first with "
                    "`gramstore teach STORE undo %" PRId64 "`",
                    p->place, described(p, proposed), earlier->number, described(p, earlier),
                    earlier->number);
    const char *message = region_format(
        p->memory, "%s%s contradicts line %" PRIu64 " (%s)", p->place, described(p, proposed),
        p->lines.at[(size_t)(earlier - p->taught->corrections.at) - p->first],
        described(p, earlier));
    if (proposed->kind != CORRECTION_EXAMPLE || earlier->kind != CORRECTION_EXAMPLE)
        region_fail(p->memory, GS_INPUT, "%s; leave one of them out", message);
    vec_push(p->memory, &p->left_out, message);
}

static void add(proposals *p, correction c, uint64_t line)
{
    const correction *earlier = constraints_contradicting(p->taught, &c);
    c.pending = true;
    if (earlier) {
        refuse(p, &c, earlier);
    } else if (constraints_repeating(p->taught, &c)) {
        p->repeated++;
    } else {
        constraints_add(p->taught, p->grammar->memory, c);
        vec_push(p->memory, &p->lines, line);
    }
}

static correction cut(proposals *p, correction c)
{
    if (correction_cut(&c, p->memory, p->grammar, p->splitter))
        return c;
    if (!c.length)
        region_fail(p->memory, GS_INPUT, "%sthe text to %s has no words; give some", p->place,
                    c.kind == CORRECTION_EXAMPLE ? "mark" : CORRECTION_NAMES[c.kind]);
    region_fail(p->memory, GS_INPUT,
                "%sa slot of '%s' is empty, or shares a token with another; mark whole words",
                p->place, excerpt(p->memory, slice_of(c.text)));
}

static bool has_member(const proposals *p, const correction *c)
{
    bracketing b = {p->memory, .model = p->set->next->model};
    for_each (s, &b.model->sentences) {
        if (!s->count ||
            !memmem(s->words, s->length * sizeof *s->words, c->words, c->length * sizeof *c->words))
            continue;
        bracketing_read(&b, s->tree);
        for_each (span, &b.spans)
            if (span->type == c->type && span->end - span->start == c->length &&
                memcmp(s->words + span->start, c->words, c->length * sizeof *c->words) == 0)
                return true;
    }
    return grammar_find_rule(p->grammar, c->type, c->words, c->length) != ID_NONE;
}

static bool is_stored(const proposals *p, const correction *c)
{
    const model *m = p->set->next->model;
    sentence_id id = model_find_sentence(m, c->words, c->length);
    return id != ID_NONE && m->sentences.at[id].count;
}

/* ---- The kinds ---- */

static symbol_id new_part(proposals *p, const char *into)
{
    symbol_id part = into ? named_type(p, into) : grammar_new_type(p->grammar);
    if (p->grammar->symbols.at[part].counts.rules)
        region_fail(p->memory, GS_USAGE,
                    "there is a type %s already; choose another name, or use `teach put`", into);
    return part;
}

void propose_members(proposals *p, correction_kind kind, const char *type, const char *into,
                     const char *const *expressions, size_t count)
{
    symbol_id named = with_members(p, (kind == CORRECTION_PUT ? named_type : live_type)(p, type));
    symbol_id part = kind == CORRECTION_SPLIT ? new_part(p, into) : ID_NONE;
    for (size_t i = 0; i < count; i++) {
        correction c = cut(p, (correction){0, kind, named, part, .text = expressions[i]});
        if (kind == CORRECTION_SPLIT && !constraints_repeating(p->taught, &c) && !has_member(p, &c))
            region_fail(p->memory, GS_NOT_FOUND,
                        "'%s' is not a member of %s; `gramstore show` lists those that are",
                        excerpt(p->memory, slice_of(c.text)), type);
        add(p, c, 0);
    }
}

void propose_merge(proposals *p, const char *kept, const char *gone)
{
    correction c = {0, CORRECTION_MERGE, live_type(p, kept), .other = live_type(p, gone)};
    const symbol *symbols = p->grammar->symbols.at;
    if (c.type == c.other)
        region_fail(p->memory, GS_USAGE, "%s and %s are one type; name two", kept, gone);
    if (c.type == START_SYMBOL || c.other == START_SYMBOL ||
        symbols[c.type].traits.kind != symbols[c.other].traits.kind)
        region_fail(p->memory, GS_USAGE,
                    "%s and %s cannot be one type: S merges with none, and a kind of sentence only "
                    "with another",
                    kept, gone);
    add(p, c, 0);
}

void propose_reject(proposals *p, const char *text)
{
    correction c = cut(p, (correction){0, CORRECTION_REJECT, START_SYMBOL, ID_NONE, .text = text});
    if (is_stored(p, &c) && !constraints_contradicting(p->taught, &c))
        region_fail(p->memory, GS_USAGE,
                    "'%s' is a stored sentence, and each of those is in the language; take it out "
                    "first with `gramstore forget STORE --matching TEXT`",
                    excerpt(p->memory, slice_of(text)));
    add(p, c, 0);
}

static correction propose_line(proposals *p, const marked_text *marked)
{
    correction c = {0, CORRECTION_EXAMPLE, ID_NONE, ID_NONE, .text = marked->text};
    if (marked->kind == MARKED_SENTENCE) {
        for_each (m, &marked->marks)
            vec_push(p->grammar->memory, &c.marks,
                     (typed_span){with_members(p, named_type(p, m->name)), m->start, m->end});
    } else {
        c.kind = marked->kind == MARKED_MEMBER ? CORRECTION_PUT : CORRECTION_REMOVE;
        c.type = with_members(p, named_type(p, marked->marks.at[0].name));
        if (c.kind == CORRECTION_REMOVE)
            live_type(p, marked->marks.at[0].name);
    }
    c = cut(p, c);
    add(p, c, marked->line);
    return c;
}

static bool is_stored_with(proposals *p, sql_query *has_intent, const correction *c,
                           const char *intent)
{
    if (!intent || !is_stored(p, c))
        return is_stored(p, c);
    text_buffer *text = &p->set->text;
    spell_words(p->set->in.memory, p->grammar, c->words, c->length, text);
    return sql_scalar(sql_bind(has_intent, sql_int(sentence_hash(text)),
                               sql_chars(text->at, text->count), sql_text(intent)),
                      0);
}

static intake intake_of_all(proposals *p, const backlog *waiting)
{
    const waiting_source *from = waiting->sources.at;
    intake taken = intake_begin(p->memory, waiting);
    for (uint64_t offset = from->next; offset < from->end;)
        intake_count(&taken, &offset);
    vec_push(p->memory, &taken.runs,
             (source_run){from->name, from->next,
                          readings_last_arrival(p->set->in.store, p->memory) + 1, taken.count});
    return taken;
}

intake propose_marked(proposals *p, const marked_list *marked, const gs_input *input)
{
    sql_query *has_intent = corrections_query(p->set->in.store, p->memory, "has_intent");
    marked_list arriving = {0};
    for_each (line, marked) {
        if (line->kind == MARKED_QUESTION)
            continue;
        region_poll(p->memory);
        p->place =
            region_format(p->memory, "%s, line %" PRIu64 ": ", source_label(input, 0), line->line);
        correction c = propose_line(p, line);
        if (c.kind == CORRECTION_EXAMPLE && !is_stored_with(p, has_intent, &c, line->intent))
            vec_push(p->memory, &arriving, *line);
    }
    backlog *waiting = backlog_new(p->memory, store_path(p->set->in.store));
    marked_add_to_backlog(waiting, &arriving, input, p->splitter);
    return intake_of_all(p, waiting);
}

/* ---- Afterwards ---- */

bool proposals_are_new(const proposals *p)
{
    return p->taught->corrections.count > p->first;
}

static int most_used_first(const void *left, const void *right)
{
    const moved_member *a = left, *b = right;
    if (a->followed != b->followed || a->uses != b->uses)
        return a->followed != b->followed ? ORDER(a->followed, b->followed)
                                          : ORDER(b->uses, a->uses);
    return ORDER(pair_key(a->words[0], a->from), pair_key(b->words[0], b->from));
}

static void report_moves(const proposals *p, region *memory, json_t *report)
{
    json_t *list = json_put(memory, report, "moved", json_array());
    text_buffer text = {0};
    vec_sort(&p->taught->moved, most_used_first);
    for_each (move, &p->taught->moved) {
        spell_words(p->memory, p->grammar, move->words, move->length, &text);
        json_add(memory, list,
                 json_pack("{ss% ss? ss? sI sb}", "expression", text.at, text.count, "from",
                           label_of(p, move->from), "to", label_of(p, move->to), "uses",
                           (json_int_t)move->uses, "followed", move->followed));
    }
}

static void report_narrowing(const proposals *p, region *memory, json_t *report)
{
    json_t *types = json_put(memory, report, "narrowed", json_array());
    vec_sort(&p->taught->narrowed, ids_ascending);
    for_each (type, &p->taught->narrowed)
        if ((type == p->taught->narrowed.at || *type != type[-1]) && label_of(p, *type))
            json_add(memory, types, json_string(label_of(p, *type)));
}

void proposals_finish(proposals *p, region *memory, json_t *report)
{
    for (uint32_t i = 0; i < p->types.count; i++) {
        const symbol *s = &p->grammar->symbols.at[p->types.at[i]];
        if (!s->text && s->origin != ID_NONE)
            name_give(p->set->in.store, p->memory, s->origin, interner_bytes(p->names, i));
    }
    json_put(memory, report, "already_taught", json_integer(p->repeated));
    json_t *left_out = json_put(memory, report, "left_out", json_array());
    for_each (message, &p->left_out)
        json_add(memory, left_out, json_stringn(*message, utf8_prefix(*message)));
    report_moves(p, memory, report);
    report_narrowing(p, memory, report);
}

#include "api/tree.h"

#include "grammar/language.h"

#define NO_SPAN SIZE_MAX

typedef struct {
    tree_writer *writer;
    const spelled_sentence *input;
    uint32_t position;
    const symbol_id *next_guess;
    size_t tree_start;
} cursor;

static void put(tree_writer *writer, const char *text)
{
    vec_append(writer->memory, &writer->trees, text, strlen(text));
}

static void put_word(cursor *at)
{
    const char *rest = at->input->spellings[at->position++];
    put(at->writer, " ");
    while (*rest) {
        size_t plain = strcspn(rest, "()");
        vec_append(at->writer->memory, &at->writer->trees, rest, plain);
        rest += plain;
        if (*rest)
            put(at->writer, *rest++ == '(' ? "-LRB-" : "-RRB-");
    }
    /* NLTK takes a backslash before a bracket for an escape. */
    if (vec_last(&at->writer->trees) == '\\')
        put(at->writer, " ");
}

static void open_span(cursor *at, symbol_id head)
{
    tree_writer *writer = at->writer;
    const symbol *type = &writer->grammar->symbols.at[head];
    put(writer, writer->trees.count == at->tree_start ? "(" : " (");
    put(writer, type->text);
    vec_push(writer->memory, &writer->spans,
             (gs_span){.type = writer->type_ids[head],
                       .label = type->text,
                       .first = at->position,
                       .category = type->traits.category});
    vec_push(writer->memory, &writer->span_types, head);
}

/* A helper gets no bracket and no span: its children stand in its place. */
static void open_bracket(cursor *at, rule_id id)
{
    tree_writer *writer = at->writer;
    const rule *r = id == GUESSED_RULE ? NULL : &writer->grammar->rules.at[id];
    symbol_id head = r ? r->head : *at->next_guess++;
    const symbol *type = &writer->grammar->symbols.at[head];
    bool hidden = writer->open.count && vec_last(&writer->open).hides;
    open_node node = {.span = hidden || type->traits.helper ? NO_SPAN : writer->spans.count,
                      .hides = hidden || lends_members(type)};
    if (node.span != NO_SPAN)
        open_span(at, head);
    if (r)
        node = (open_node){r->body, r->body + r->length, node.span, node.hides};
    else
        put_word(at);
    vec_push(writer->memory, &writer->open, node);
}

static void close_bracket(cursor *at)
{
    tree_writer *writer = at->writer;
    size_t index = writer->open.at[--writer->open.count].span;
    if (index == NO_SPAN)
        return;
    writer->spans.at[index].last = at->position;
    put(writer, ")");
}

static void put_derivation(cursor *at, const rule_id *next_rule)
{
    tree_writer *writer = at->writer;
    open_bracket(at, *next_rule++);
    while (writer->open.count) {
        open_node *node = &vec_last(&writer->open);
        if (node->next == node->end)
            close_bracket(at);
        else if (is_word(writer->grammar, *node->next++))
            put_word(at);
        else
            open_bracket(at, *next_rule++);
    }
}

static void put_pieces(cursor *at, const parse_piece *pieces, uint32_t count)
{
    put(at->writer, "(PARTIAL");
    for (const parse_piece *piece = pieces; count--; piece++) {
        if (piece->tree.length)
            put_derivation(at, piece->tree.rules);
        else
            put_word(at);
    }
    put(at->writer, ")");
}

static void put_spans(cursor *at, const bracket_list *spans, bool full)
{
    tree_writer *writer = at->writer;
    const typed_span *next = spans->at + !full, *end = spans->at + spans->count;
    put(writer, full ? "" : "(PARTIAL");
    while (next < end || writer->open.count) {
        if (writer->open.count &&
            writer->spans.at[vec_last(&writer->open).span].last == at->position) {
            close_bracket(at);
        } else if (next < end && next->start == at->position) {
            vec_push(writer->memory, &writer->open, (open_node){.span = writer->spans.count});
            open_span(at, next->type);
            vec_last(&writer->spans).last = next++->end;
        } else {
            put_word(at);
        }
    }
    put(writer, full ? "" : ")");
}

written_tree tree_write(tree_writer *writer, const spelled_sentence *input, parse_result analysis,
                        const bracket_list *slots)
{
    written_tree written = {
        .writer = writer,
        .result = {.full = analysis.full, .exact = analysis.exact, .bits = analysis.bits},
        .tree = writer->trees.count,
        .first_span = writer->spans.count,
        .first_unknown = writer->unknown.count};
    cursor at = {writer, input, 0, analysis.guesses, written.tree};
    if (slots && slots->count)
        put_spans(&at, slots, analysis.full);
    else if (analysis.full)
        put_derivation(&at, analysis.pieces->tree.rules);
    else
        put_pieces(&at, analysis.pieces, analysis.piece_count);
    vec_push(writer->memory, &writer->trees, '\0');
    for (uint32_t i = 0; (!analysis.full || analysis.guess_count) && i < input->length; i++)
        if (!parser_knows(writer->parser, input->words[i]))
            vec_push(writer->memory, &writer->unknown, input->spellings[i]);
    written.result.span_count = writer->spans.count - written.first_span;
    written.result.unknown_count = writer->unknown.count - written.first_unknown;
    return written;
}

rule_id tree_find_template(written_tree *written, grammar *g, const symbol_id *words)
{
    tree_writer *writer = written->writer;
    written->first_field = writer->fields.count;
    if (!written->result.full || written->result.span_count < 2)
        return ID_NONE;
    const gs_span *spans = writer->spans.at + written->first_span;
    const symbol_id *types = writer->span_types.at + written->first_span;
    if (!g->symbols.at[types[1]].traits.kind || spans[1].first || spans[1].last != spans[0].last)
        return ID_NONE;
    writer->body.count = 0;
    for (size_t token = 0, next = 2; token < spans[0].last;) {
        while (next < written->result.span_count && spans[next].first < token)
            next++;
        bool is_field = next < written->result.span_count && spans[next].first == token;
        vec_push(writer->memory, &writer->body, is_field ? types[next] : words[token]);
        if (is_field)
            vec_push(writer->memory, &writer->fields, spans[next]);
        token = is_field ? spans[next].last : token + 1;
    }
    written->result.field_count = writer->fields.count - written->first_field;
    return grammar_find_rule(g, types[1], writer->body.at, (uint32_t)writer->body.count);
}

static const gs_span *placed(gs_span *all, size_t first, size_t count, const token_place *places)
{
    for (size_t i = first; i < first + count; i++) {
        all[i].start = places[all[i].first].start;
        all[i].end = places[all[i].last - 1].end;
    }
    return count ? all + first : NULL;
}

gs_parse tree_result(const written_tree *written, const token_place *places)
{
    const tree_writer *writer = written->writer;
    gs_parse result = written->result;
    result.tree = writer->trees.at + written->tree;
    result.spans = placed(writer->spans.at, written->first_span, result.span_count, places);
    result.fields = placed(writer->fields.at, written->first_field, result.field_count, places);
    result.unknown = result.unknown_count ? writer->unknown.at + written->first_unknown : NULL;
    return result;
}

void tree_writer_clear(tree_writer *writer)
{
    writer->trees.count = writer->spans.count = writer->unknown.count = 0;
    writer->span_types.count = writer->fields.count = 0;
}

#include "formats/template_forms.h"

#include "base/table.h"
#include "store/arrivals.h"
#include "store/store.h"
#include "store/templates.h"
#include "text/unicode.h"

enum {
    SAMPLED_ARRIVALS = 20000
}; /* enough for values that vary, and read in a tenth of a second */

typedef struct {
    region *memory;
    const model *corpus;
    tokeniser *splitter;
    node_list nodes;
} form_reader;

/* The byte at which a code point starts. Places only go forward, and `*cursor` with them. */
static size_t byte_of(slice line, uint32_t place, token_place *cursor)
{
    size_t byte = cursor->end;
    for (; cursor->start < place; cursor->start++)
        next_character(line, &byte);
    return cursor->end = (uint32_t)byte;
}

static void observe(form_reader *in, const sentence *s, const char *raw, template_form *form)
{
    region *scratch = region_child(in->memory);
    slice line = {raw, strcspn(raw, "\n")};
    const batch *cut = batch_of_text(scratch, line.at, line.size, in->splitter);
    const token_place *places = cut->places.at;
    derivation_nodes(in->corpus->grammar, s->tree, in->memory, &in->nodes);
    const tree_node *node = in->nodes.at + 1;
    token_place cursor = {0};
    for (uint32_t i = 0, token = 0; cut->places.count == s->length && i < form->length;
         i++, token++) {
        template_part *part = &form->parts[i];
        if (token)
            *(places[token - 1].end < places[token].start ? &part->spaced : &part->touching) = true;
        if (part->symbol->is_word)
            continue;
        while ((++node)->parent != 1)
            ;
        size_t start = byte_of(line, places[token].start, &cursor);
        token = node->end - 1;
        vec_push(in->memory, &part->values,
                 region_copy(in->memory, line.at + start,
                             byte_of(line, places[token].end, &cursor) - start));
    }
    region_close(scratch);
}

template_forms template_forms_load(gs_store *store, region *memory, int64_t version)
{
    token_settings settings = store_token_settings_at(store, memory, version);
    form_reader in = {memory, store_load_model(store, memory, version),
                      .splitter = tokeniser_new(memory, &settings)};
    const grammar *g = in.corpus->grammar;
    template_list all = templates_of_version(store, memory, version);
    template_forms forms = {0};
    table *form_of_rule = table_new(memory), *sentences = table_new(memory);
    for_each (r, &g->rules) {
        const stored_template *found = template_of_rule(&all, r->origin);
        if (!found)
            continue;
        *table_at(form_of_rule, (uint64_t)(r - g->rules.at)) = (int64_t)forms.count;
        vec_push(memory, &forms,
                 (template_form){found->id, found->rule, r->frequency,
                                 NEW(memory, template_part, r->length), r->length});
        for (uint32_t i = 0; i < r->length; i++)
            vec_last(&forms).parts[i].symbol = &g->symbols.at[r->body[i]];
    }
    for_each (s, &in.corpus->sentences)
        if (s->tree.length > 1 && table_get(form_of_rule, s->tree.rules[1], -1) >= 0)
            *table_at(sentences, s->origin) = s - in.corpus->sentences.at;

    arrival_reader *arrivals = arrivals_open(store, memory, version);
    arrival_ids examples = forms.count
                               ? templates_examples(store, memory, version, SAMPLED_ARRIVALS)
                               : (arrival_ids){0};
    for_each (id, &examples) {
        region_poll(memory);
        stored_arrival example = arrivals_get(arrivals, *id);
        int64_t index = table_get(sentences, example.sentence, -1);
        if (index < 0)
            continue;
        const sentence *s = &in.corpus->sentences.at[index];
        observe(&in, s, example.raw, &forms.at[table_get(form_of_rule, s->tree.rules[1], 0)]);
    }
    return forms;
}

static void append_part(const template_part *part, random_source *random, region *memory,
                        text_buffer *text)
{
    const char *piece = part->symbol->is_word ? part->symbol->text : "";
    if (part->values.count)
        piece = part->values.at[random_below(random, (uint32_t)part->values.count)];
    vec_append(memory, text, piece, strlen(piece));
}

static int by_rule(const void *left, const void *right)
{
    return ORDER(((const template_form *)left)->rule, ((const template_form *)right)->rule);
}

static const template_part *field_of_type(const template_forms *forms, uint32_t stored,
                                          random_source *random)
{
    const template_part *chosen = NULL;
    uint32_t values = 0;
    for_each (form, forms)
        for (const template_part *part = form->parts; part < form->parts + form->length; part++)
            if (part->values.count && part->symbol->origin == stored &&
                random_below(random, values += (uint32_t)part->values.count) < part->values.count)
                chosen = part;
    return chosen;
}

bool template_forms_render(const template_forms *forms, const grammar *g, derivation tree,
                           random_source *random, region *memory, text_buffer *text)
{
    if (!forms->count)
        return false;
    text->count = 0;
    const rule *root = &g->rules.at[tree.rules[0]];
    template_form key = {.rule = root->head == START_SYMBOL && tree.length > 1
                                     ? g->rules.at[tree.rules[1]].origin
                                     : root->origin};
    const template_form *form = bsearch(&key, forms->at, forms->count, sizeof key, by_rule);
    for (uint32_t i = 0; form && i < form->length; i++) {
        vec_append(memory, text, " ", form->parts[i].spaced);
        append_part(&form->parts[i], random, memory, text);
    }
    const template_part *field =
        form ? NULL : field_of_type(forms, g->symbols.at[root->head].origin, random);
    if (field)
        append_part(field, random, memory, text);
    return form || field;
}

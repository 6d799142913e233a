#include "formats/suggestions.h"

#include "base/json.h"
#include "formats/marked_corpus.h"
#include "learn/constraints/suggest.h"
#include "store/arrivals.h"
#include "store/codec.h"
#include "store/corrections.h"

enum { DEFAULT_SENTENCES = 20, MOST_MEMBERS = 20 };

static const char SENTENCES_HEADING[] =
    "# Mend the marks, as in: play [blue train](album). Delete any line that you have not read,\n"
    "# and give this file to `gramstore teach STORE --examples`.\n";
static const char MEMBERS_HEADING[] =
    "\n# Doubtful members. Change ? to + to keep one in its type, or to - to keep it out.\n";

typedef struct {
    region *memory;
    text_buffer text;
    json_t *report;
} page;

static const char *add_line(page *p, const marked_text *marked)
{
    size_t start = p->text.count;
    marked_write(p->memory, marked, &p->text);
    const char *line = region_copy(p->memory, p->text.at + start, p->text.count - start);
    vec_push(p->memory, &p->text, '\n');
    return line;
}

static void add_sentences(page *p, marker *m, arrival_reader *in, const id_list *ids)
{
    json_t *list = json_put(p->memory, p->report, "sentences", json_array());
    vec_append(p->memory, &p->text, SENTENCES_HEADING, strlen(SENTENCES_HEADING));
    for_each (id, ids) {
        uint32_t stored = m->brackets.model->sentences.at[*id].origin;
        marked_text marked =
            marker_mark(m, p->memory, *id, arrivals_get(in, arrivals_first_held(in, stored)).raw);
        json_add(p->memory, list,
                 json_pack("{ss ss}", "text", marked.text, "marked", add_line(p, &marked)));
    }
}

static void add_members(page *p, const grammar *g, const doubtful_list *members)
{
    json_t *list = json_put(p->memory, p->report, "members", json_array());
    vec_append(p->memory, &p->text, MEMBERS_HEADING, members->count ? strlen(MEMBERS_HEADING) : 0);
    text_buffer words = {0};
    for_each (member, members) {
        const char *label = g->symbols.at[member->type].text;
        spell_words(p->memory, g, member->words, member->length, &words);
        marked_text marked = {MARKED_QUESTION,
                              .text = region_copy(p->memory, words.at, words.count)};
        vec_push(p->memory, &marked.marks,
                 (mark){0, (uint32_t)count_characters(buffer_slice(&words)), label});
        json_add(p->memory, list,
                 json_pack("{ss ss sI ss}", "label", label, "expression", marked.text, "uses",
                           (json_int_t)member->uses, "marked", add_line(p, &marked)));
    }
}

void suggestions_write(gs_store *store, region *memory, const gs_suggest_options *options,
                       const gs_sink *text)
{
    int64_t version = store_version(store, memory, NULL);
    model *m = store_load_model(store, memory, version);
    if (!m->sentences.count)
        region_fail(memory, GS_NOT_FOUND,
                    "the store has no sentences to suggest; learn some first");
    constraints taught = corrections_at(store, memory, m->grammar, version);
    size_t count = options->count ? options->count : DEFAULT_SENTENCES;
    id_list sentences = suggest_sentences(memory, m, &taught, count);
    doubtful_list members = suggest_members(memory, m, &taught, MIN(count, MOST_MEMBERS));
    token_settings tokens = store_token_settings(store, memory);
    page p = {memory, .report = json_owned(memory, json_object())};
    add_sentences(&p, &(marker){{memory, .model = m}, .splitter = tokeniser_new(memory, &tokens)},
                  arrivals_open(store, memory, version), &sentences);
    add_members(&p, m->grammar, &members);
    if (options->json)
        sink_write_json(memory, text, p.report);
    else
        sink_write(memory, text, p.text.at, p.text.count);
}

#include "learn/examples/examples.h"

#include "grammar/exact.h"
#include "grammar/segmenter.h"
#include "grammar/transfer.h"
#include "learn/examples/features.h"
#include "learn/examples/tuning.h"
#include "learn/starts/frames/frames.h"

typedef struct {
    region *memory;
    const revision *next;
    /* The draft's sentences under their ids, then the examples that the corpus lacks; each once. */
    model *corpus;
    VEC(const correction *) examples; /* by sentence; NULL for one that is unmarked */
    id_list slots;                    /* by label: the revision's type */
    table *labels;                    /* the way back */
    symbol_id first_slot;             /* of the corpus's types for the labels, which are in order */
    bracketing brackets;
} marking;

bool examples_apply(const revision *next)
{
    for_each (c, &next->constraints.corrections)
        if (c->slots.count)
            return !tokens_are_exact(next->tokens) && strcmp(next->tokens, "log") != 0;
    return false;
}

static void number_slots(marking *m, const correction *example)
{
    for_each (slot, &example->slots)
        if (table_get(m->labels, slot->type, -1) < 0) {
            *table_at(m->labels, slot->type) = (int64_t)m->slots.count;
            vec_push(m->memory, &m->slots, slot->type);
        }
    if (m->slots.count > MOST_SLOT_NAMES)
        region_fail(m->memory, GS_INPUT,
                    "the examples name more than the limit of %d slots; give some the same name",
                    MOST_SLOT_NAMES);
}

static void gather_examples(marking *m)
{
    transfer t = transfer_begin(m->memory, m->next->model->grammar, m->corpus->grammar);
    id_list words = {0};
    for_each (c, &m->next->constraints.corrections) {
        if (c->kind != CORRECTION_EXAMPLE)
            continue;
        words.count = 0;
        for (uint32_t i = 0; i < c->length; i++)
            vec_push(m->memory, &words, transfer_symbol(&t, c->words[i]));
        sentence_id id = model_add_sentence(m->corpus, words.at, c->length, 0);
        vec_resize(m->memory, &m->examples, m->corpus->sentences.count);
        m->examples.at[id] = c;
        number_slots(m, c);
    }
    for_each (s, &m->corpus->sentences)
        s->count = 1;
}

static void tags_of_example(const marking *m, const correction *example, id_list *tags)
{
    tags->count = 0;
    vec_resize(m->memory, tags, example->length);
    for_each (slot, &example->slots) {
        uint32_t label = (uint32_t)table_get(m->labels, slot->type, 0);
        for (uint32_t i = slot->start; i < slot->end; i++)
            tags->at[i] = i == slot->start ? tag_beginning(label) : tag_continuing(label);
    }
}

/* The sentence keeps its kind. */
static void derive_by_tags(marking *m, sentence_id id, const id_list *tags)
{
    bracketing *b = &m->brackets;
    bracketing_read(b, m->corpus->sentences.at[id].tree);
    b->spans.count = 2;
    for (uint32_t i = 0; i < tags->count; i++)
        if (tag_continues(tags->at[i]))
            vec_last(&b->spans).end++;
        else if (tags->at[i] != OUTSIDE)
            vec_push(b->memory, &b->spans,
                     (typed_span){m->first_slot + tag_label(tags->at[i]), i, i + 1});
    bracketing_write(b, id);
}

static void tag_corpus(marking *m, uint64_t seed)
{
    region *scratch = region_child(m->memory);
    const corpus_reading *reading = corpus_reading_of(scratch, m->corpus);
    crf *tagger = crf_new(scratch, (uint32_t)m->slots.count);
    feature_buffer features = {0};
    id_list tags = {0};
    for (sentence_id id = 0; id < m->examples.count; id++)
        if (m->examples.at[id]) {
            tags_of_example(m, m->examples.at[id], &tags);
            crf_add_example(tagger, features_of(reading, id, scratch, &features), tags.at);
        }
    random_source random = random_seeded(seed, 0);
    crf_train(tagger, &random);
    crf_lattice *lattice = crf_lattice_new(scratch, tagger);
    for (sentence_id id = 0; id < m->examples.count; id++) {
        region_progress(scratch, "marking the corpus", id, m->examples.count);
        vec_resize(m->memory, &tags, m->corpus->sentences.at[id].length);
        if (m->examples.at[id])
            tags_of_example(m, m->examples.at[id], &tags);
        else
            crf_tag(lattice, features_of(reading, id, scratch, &features), tags.at);
        derive_by_tags(m, id, &tags);
    }
    region_close(scratch);
}

static void count_tree(segmenter *counts, derivation tree, int64_t change)
{
    for (uint32_t i = 0; i < tree.length; i++)
        segmenter_count(counts, tree.rules[i], change);
}

static void cut_anew(marking *m, segmenter *counts, segment_beam *beam, sentence_id id)
{
    const sentence *s = &m->corpus->sentences.at[id];
    symbol_id kind = m->corpus->grammar->rules.at[s->tree.rules[1]].head;
    count_tree(counts, s->tree, -1);
    segment(beam, s->words, NULL, s->length, kind, &m->brackets.spans);
    bracketing_write(&m->brackets, id);
    count_tree(counts, s->tree, 1);
}

static void refine(marking *m)
{
    segmenter *counts = segmenter_new(m->memory, m->corpus->grammar);
    segment_beam *beam = segment_beam_new(m->memory, counts);
    size_t sentences = m->examples.count;
    for (size_t pass = 0; pass < REFINING_PASSES; pass++)
        for (sentence_id id = 0; id < sentences; id++) {
            region_progress(m->memory, "refining the slots", pass * sentences + id,
                            REFINING_PASSES * sentences);
            if (!m->examples.at[id])
                cut_anew(m, counts, beam, id);
        }
}

static labelled_sentence labelled(marking *m, sentence_id id)
{
    bracketing *b = &m->brackets;
    bracketing_read(b, m->corpus->sentences.at[id].tree);
    uint32_t count = (uint32_t)b->spans.count - 2;
    labelled_span *spans = NEW(m->memory, labelled_span, count);
    for (uint32_t i = 0; i < count; i++) {
        typed_span slot = b->spans.at[2 + i];
        spans[i] = (labelled_span){slot.start, slot.end, slot.type - m->first_slot};
    }
    return (labelled_sentence){spans, count, true};
}

static void derive_draft(marking *m, model *draft, const start_task *task)
{
    labelled_sentence *given = NEW(m->memory, labelled_sentence, draft->sentences.count);
    for (sentence_id id = 0; id < draft->sentences.count; id++)
        given[id] = labelled(m, id);
    const symbol_id *types =
        frames_analyse_labelled(m->memory, draft, given, (uint32_t)m->slots.count, task);
    for (size_t label = 0; label < m->slots.count; label++)
        if (types[label] != ID_NONE) {
            draft->grammar->symbols.at[types[label]].origin = m->slots.at[label];
            draft->grammar->symbols.at[types[label]].text = "slot";
        }
}

void examples_analyse(region *scratch, const revision *next, model *draft, const start_task *task)
{
    region *memory = region_child(scratch);
    marking m = {memory, next, model_copy(memory, draft), .labels = table_new(memory)};
    m.brackets = (bracketing){memory, .model = m.corpus};
    gather_examples(&m);
    FRAMES_START.analyse(memory, m.corpus, task);
    grammar *g = m.corpus->grammar;
    m.first_slot = (symbol_id)g->symbols.count;
    for (size_t label = 0; label < m.slots.count; label++)
        grammar_set_traits(g, grammar_new_type(g), (type_traits){.open = OPEN_TO_ANY});
    tag_corpus(&m, task->options->seed);
    refine(&m);
    derive_draft(&m, draft, task);
    region_close(memory);
}

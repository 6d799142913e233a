/* A libFuzzer target for one reader, named by the variable READER. Whatever is accepted must keep
 * the reader's promises. */
#include <assert.h>

#include "formats/export.h"
#include "formats/import.h"
#include "text/backlog.h"
#include "text/limits.h"
#include "text/marked.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct {
    gs_input input;
    bool accepted; /* after which no step may fail */
} trial;

/* The input's size chooses the options, so that a seed is a plain file. */
static bool takes_option(size_t size, unsigned bit)
{
    return hash_bytes(&size, sizeof size, 0) >> bit & 1;
}

static void choose_options(gs_input *input)
{
    static const char *const masks[] = {"NUM=[0-9]+", "PAIR=\\w+ ?= ?\\w*"}, *const keep[] = {"id"};
    size_t size = input->text_size;
    bool is_log = strcmp(input->format, "log") == 0;
    bool has_fields =
        !is_log && strcmp(input->format, "lines") != 0 && strcmp(input->format, "prose") != 0;
    input->skip_bad = takes_option(size, 0);
    input->lowercase = takes_option(size, 1);
    input->tokens = takes_option(size, 2) ? "words" : takes_option(size, 3) ? "spaces" : "chars";
    input->tokens = is_log ? "log" : input->tokens;
    input->masks = masks;
    input->mask_count = takes_option(size, 4) ? COUNT_OF(masks) : 0;
    input->keep = keep;
    input->keep_count = has_fields && takes_option(size, 5);
    input->column = has_fields && takes_option(size, 6) && takes_option(size, 7) ? "2" : NULL;
    if (takes_option(size, 8) && takes_option(size, 9) && takes_option(size, 10))
        input->encoding = takes_option(size, 11) ? "UTF-16" : "Shift_JIS";
    if (strcmp(input->format, "lines") == 0)
        input->format = NULL; /* so that it also looks for wrapped prose */
}

static void check_word(slice word)
{
    assert(word.size && strlen(word.at) == word.size && is_valid_utf8(word));
    for (size_t next = 0; next < word.size;) {
        UChar32 character = next_character(word, &next);
        assert(!is_separator(character));
    }
}

static void check_batch(const batch *read)
{
    for (uint32_t id = 0; id < interner_count(read->words); id++)
        check_word((slice){interner_bytes(read->words, id), interner_size(read->words, id)});
    size_t tokens = 0;
    for_each (came, &read->arrivals) {
        assert(came->first_token == tokens && came->line > 0);
        assert((came->length > 0) != came->continues && came->length <= MAX_SENTENCE_TOKENS);
        for (uint32_t end = 0; tokens < came->first_token + came->length; tokens++) {
            token_place place = read->places.at[tokens];
            assert(end <= place.start && place.start <= place.end);
            end = place.end;
        }
    }
    assert(tokens == read->tokens.count && tokens == read->places.count);
}

static void check_backlog(region *memory, const backlog *read)
{
    int64_t position = 0;
    for (uint64_t offset = 0; offset < read->sources.at->end;) {
        waiting_arrival came = backlog_next(read, &offset);
        assert(came.position > position && came.sentence < interner_count(read->sentences));
        assert(is_valid_utf8(slice_of(backlog_raw(read, memory, &came))));
        position = came.position;
    }
}

static void read_sentences(region *memory, void *context)
{
    gs_input *input = &((trial *)context)->input;
    choose_options(input);
    token_settings settings = token_settings_agreed(memory, input, NULL);
    check_batch(batch_read(memory, input, tokeniser_new(memory, &settings), true));
    backlog *waiting = backlog_new(memory, "fuzz");
    backlog_read(waiting, input, tokeniser_new(memory, &settings), NULL);
    check_backlog(memory, waiting);
}

static text_buffer exported(region *memory, const grammar *g, const char *format)
{
    return grammar_export(memory, g, &(export_request){format, .tokens = {.tokens = "words"}});
}

static void read_grammar(region *memory, void *context)
{
    static const char *const always[] = {"lark", "antlr", "gbnf", "dot", "csv", "classes"};
    trial *t = context;
    const char *format = strcmp(t->input.format, "json") == 0 ? "json" : "cfg";
    const grammar *g = grammar_import(memory, &t->input, format).grammar;
    t->accepted = true;
    for (size_t i = 0; i < COUNT_OF(always); i++)
        exported(memory, g, always[i]);
    text_buffer text = exported(memory, g, format);
    gs_input again = {.text = text.at, .text_size = text.count};
    const grammar *twin = grammar_import(memory, &again, format).grammar;
    assert(twin->totals.rules == g->totals.rules && twin->totals.mentions == g->totals.mentions);
    t->accepted = false;
    grammar_retokenised(memory, g, (token_settings){"words", .lowercase = true});
    exported(memory, g, "pcfg");
    exported(memory, g, "jsgf");
}

static void read_examples(region *memory, void *context)
{
    trial *t = context;
    t->input.format = strcmp(t->input.format, "rasa") == 0 ? "rasa" : "lines";
    marked_list examples = marked_read_input(memory, &t->input);
    for_each (example, &examples) {
        uint32_t end = 0;
        for_each (slot, &example->marks) {
            assert(end <= slot->start && slot->start <= slot->end);
            end = slot->end;
        }
        assert(is_valid_utf8(slice_of(example->text)));
        assert(end <= count_characters(slice_of(example->text)));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *reader = getenv("READER");
    assert(reader);
    trial t = {
        .input = {.text = size ? (const char *)data : "", .text_size = size, .format = reader}};
    bool is_grammar = strcmp(reader, "nltk") == 0 || strcmp(reader, "json") == 0;
    bool is_marked = strcmp(reader, "marked") == 0 || strcmp(reader, "rasa") == 0;
    region *memory = region_root();
    gs_status status = region_try(memory,
                                  is_grammar  ? read_grammar
                                  : is_marked ? read_examples
                                              : read_sentences,
                                  &t, NULL);
    assert(status == GS_OK || (!t.accepted && (status == GS_INPUT || status == GS_USAGE)));
    region_close(memory);
    return 0;
}

#include "formats/import.h"

#include <strings.h>

#include "formats/draft.h"
#include "text/source.h"

static bool is_json(region *memory, const gs_input *input, const char *format)
{
    if (!format)
        return strcasecmp(source_extension(memory, input, 0), "json") == 0;
    if (strcasecmp(format, "json") == 0)
        return true;
    if (strcasecmp(format, "pcfg") != 0 && strcasecmp(format, "cfg") != 0)
        region_fail(memory, GS_USAGE, "unknown format '%s'; use --from pcfg, cfg or json", format);
    return false;
}

imported_grammar grammar_import(region *memory, const gs_input *input, const char *format)
{
    bool json = is_json(memory, input, format);
    region *scratch = region_child(memory);
    text_buffer text = input_read_all(scratch, input);
    draft written = draft_begin(scratch, source_label(input, 0));
    imported_grammar read = {0};
    if (json)
        read.tokens = read_grammar_json(&written, buffer_slice(&text), memory);
    else
        read_nltk(&written, buffer_slice(&text));
    read.grammar = draft_finish(&written, memory);
    region_close(scratch);
    return read;
}

grammar *grammar_of_file(region *memory, const char *path)
{
    return grammar_import(memory, &(gs_input){.paths = &path, .path_count = 1}, "pcfg").grammar;
}

grammar *grammar_of_text(region *memory, const char *text)
{
    gs_input input = {.text = text, .text_size = strlen(text)};
    return grammar_import(memory, &input, "pcfg").grammar;
}

#include "text/treebank.h"

#include "text/annotated.h"

static void add_sentence(reader *r, const annotated_sentence *found, void *context)
{
    treebank *read = context;
    gold_sentence s = {0};
    slice words = buffer_slice(&found->words), tags = buffer_slice(&found->tags);
    for (size_t word = 0, tag = 0; s.leaves.count < found->length; word++, tag++) {
        size_t word_start = word, tag_start = tag;
        while (word < words.size && words.at[word] != ' ')
            word++;
        while (tag < tags.size && tags.at[tag] != ' ')
            tag++;
        vec_push(r->memory, &s.leaves,
                 (leaf){interner_add(read->words, words.at + word_start, word - word_start),
                        interner_add(read->tags, tags.at + tag_start, tag - tag_start)});
    }
    vec_append(r->memory, &s.brackets, found->brackets.at, found->brackets.count);
    vec_push(r->memory, &read->sentences, s);
}

/* ---- CoNLL-U ---- */

static const batch *column_of(region *memory, gs_input input, const char *column)
{
    input.format = "conllu";
    input.column = column;
    return batch_read(memory, &input, tokeniser_new(memory, &(token_settings){.tokens = "spaces"}),
                      false);
}

/* A word and all that depend on it make a bracket, if nothing else stands among them. */
static bracket_list brackets_of_heads(region *memory, const id_list *heads)
{
    uint32_t length = (uint32_t)heads->count, *sizes = NEW(memory, uint32_t, length);
    bracket *yields = NEW(memory, bracket, length);
    for (uint32_t word = 0; word < length; word++)
        for (uint32_t above = word, steps = 0; above < length && steps < length;
             above = heads->at[above], steps++)
            yields[above] = (bracket){sizes[above]++ ? yields[above].start : word, word + 1};
    bracket_list brackets = {0};
    for (uint32_t word = 0; word < length; word++)
        if (yields[word].end - yields[word].start == sizes[word])
            vec_push(memory, &brackets, yields[word]);
    region_free(sizes);
    region_free(yields);
    return brackets;
}

static void add_brackets(region *memory, const gs_input *input, treebank *read)
{
    const batch *column = column_of(memory, *input, "head");
    id_list heads = {0};
    for (size_t i = 0; i < MIN(column->arrivals.count, read->sentences.count); i++) {
        const arrival *came = &column->arrivals.at[i];
        heads.count = 0;
        for (uint32_t j = 0; j < MIN(came->length, read->sentences.at[i].leaves.count); j++) {
            char *end;
            unsigned long head = strtoul(
                interner_bytes(column->words, column->tokens.at[came->first_token + j]), &end, 10);
            if (*end || head > came->length)
                region_fail(memory, GS_INPUT,
                            "%s, line %llu: a word of this sentence has no valid HEAD; give a file "
                            "with dependencies",
                            input->paths[0], (unsigned long long)came->line);
            vec_push(memory, &heads, (uint32_t)head - 1);
        }
        read->sentences.at[i].brackets = brackets_of_heads(memory, &heads);
    }
}

static treebank treebank_of_conllu(region *memory, const gs_input *input, bool with_brackets)
{
    const batch *words = column_of(memory, *input, "form"),
                *tags = column_of(memory, *input, "upos");
    if (words->tokens.count != tags->tokens.count)
        region_fail(memory, GS_INPUT, "%s could not be read a second time; give a file, not a pipe",
                    input->paths[0]);
    treebank read = {words->words, tags->words, {0}};
    for_each (came, &words->arrivals) {
        gold_sentence s = {0};
        for (size_t i = came->first_token; i < came->first_token + came->length; i++)
            vec_push(memory, &s.leaves, (leaf){words->tokens.at[i], tags->tokens.at[i]});
        vec_push(memory, &read.sentences, s);
    }
    if (with_brackets)
        add_brackets(memory, input, &read);
    return read;
}

/* ---- Telling the format ---- */

static bool starts_as_conllu(const char *text)
{
    while (*text == '\n' || (*text == '#' && text[1] != '/'))
        text += strcspn(text, "\n") + 1;
    return text[0] == '1' && (text[1] == '\t' || text[1] == '-') &&
           memchr(text, '\t', strcspn(text, "\n"));
}

/* A tree starts with a bracket; so may a tagged line, but then its first token has a slash. */
static bool starts_with_tree(const char *text)
{
    text += strspn(text, " \t\n");
    return text[0] == '(' && !memchr(text, '/', strcspn(text, " \t\n"));
}

treebank treebank_read(region *memory, const char *path, bool with_brackets)
{
    gs_input file = {.paths = &path, .path_count = 1};
    text_buffer text = input_read_all(memory, &file);
    treebank read = {interner_new(memory), interner_new(memory), {0}};
    if (starts_as_conllu(text.at)) {
        read = treebank_of_conllu(memory, &file, with_brackets);
    } else if (text.count) {
        gs_input held = {.text = text.at, .text_size = text.count};
        reader r = {memory, &held, path, .lines = source_open(memory, &held, 0, (wait_hook){0})};
        (with_brackets || starts_with_tree(text.at) ? scan_trees : scan_tagged)(&r, add_sentence,
                                                                                &read);
    }
    if (!read.sentences.count)
        region_fail(memory, GS_INPUT, "%s holds no sentences; give a file of gold ones", path);
    return read;
}

#include "compare/eval/treebank.h"

#define BLANKS " \t\v\f\r"

typedef struct {
    region *memory;
    const char *at, *path;
    size_t line;
    treebank read;
    gold_sentence current;
} reader;

typedef struct {
    const char *text;
    size_t size;
} field;

typedef struct {
    field label;
    uint32_t start;
} open_node;

static reader reader_begin(region *memory, const char *text, const char *path)
{
    return (reader){.memory = memory,
                    .at = text,
                    .path = path,
                    .line = 1,
                    .read = {.words = interner_new(memory), .tags = interner_new(memory)}};
}

static _Noreturn void malformed(const reader *in, size_t line, const char *problem)
{
    region_fail(in->memory, GS_INPUT, "%s, line %zu: %s", in->path, line, problem);
}

static void skip_space(reader *in)
{
    for (; *in->at && strchr(BLANKS "\n", *in->at); in->at++)
        in->line += *in->at == '\n';
}

static field take_until(reader *in, const char *stops)
{
    field taken = {in->at, strcspn(in->at, stops)};
    in->at += taken.size;
    return taken;
}

static void add_leaf(reader *in, field word, field tag)
{
    static const char TRACE[] = "-NONE-"; /* the Penn Treebank's tag for what is not spoken */
    if (tag.size == strlen(TRACE) && memcmp(tag.text, TRACE, tag.size) == 0)
        return;
    vec_push(in->memory, &in->current.leaves,
             (leaf){interner_add(in->read.words, word.text, word.size),
                    interner_add(in->read.tags, tag.text, tag.size)});
}

static void end_sentence(reader *in)
{
    if (in->current.leaves.count)
        vec_push(in->memory, &in->read.sentences, in->current);
    in->current = (gold_sentence){0};
    region_poll(in->memory);
}

static treebank reader_end(const reader *in)
{
    if (!in->read.sentences.count)
        region_fail(in->memory, GS_INPUT, "%s holds no sentences; give a file of gold ones",
                    in->path);
    return in->read;
}

treebank treebank_of_trees(region *memory, const char *text, const char *path)
{
    reader in = reader_begin(memory, text, path);
    VEC(open_node) open = {0};
    size_t first_line = 0;
    for (skip_space(&in); *in.at; skip_space(&in)) {
        uint32_t position = (uint32_t)in.current.leaves.count;
        if (*in.at == '(') {
            first_line = open.count ? first_line : in.line;
            in.at++;
            skip_space(&in);
            vec_push(memory, &open, (open_node){take_until(&in, BLANKS "\n()"), position});
        } else if (!open.count) {
            malformed(&in, in.line, "text outside a tree; write each as (S (TAG word) ...)");
        } else if (*in.at == ')') {
            in.at++;
            vec_push(memory, &in.current.brackets,
                     (bracket){open.at[--open.count].start, position});
            if (!open.count)
                end_sentence(&in);
        } else {
            add_leaf(&in, take_until(&in, BLANKS "\n()"), vec_last(&open).label);
        }
    }
    if (open.count)
        malformed(&in, first_line, "this tree never ends; add the missing ')'");
    return reader_end(&in);
}

/* A tree starts with a bracket; so may a tagged line, but then its first token has a slash. */
static bool starts_with_tree(reader in)
{
    skip_space(&in);
    field first = take_until(&in, BLANKS "\n");
    return first.text[0] == '(' && !memchr(first.text, '/', first.size);
}

treebank treebank_of_tags(region *memory, const char *text, const char *path)
{
    reader in = reader_begin(memory, text, path);
    if (starts_with_tree(in))
        return treebank_of_trees(memory, text, path);
    for (skip_space(&in); *in.at;) {
        size_t line = in.line;
        field token = take_until(&in, BLANKS "\n");
        const char *slash = memrchr(token.text, '/', token.size);
        if (!slash || slash == token.text)
            malformed(&in, line, "a word has no tag; write each as word/TAG");
        size_t size = (size_t)(slash - token.text);
        add_leaf(&in, (field){token.text, size}, (field){slash + 1, token.size - size - 1});
        skip_space(&in);
        if (in.line != line || !*in.at)
            end_sentence(&in);
    }
    return reader_end(&in);
}

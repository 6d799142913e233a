#include "base/random.h"
#include "formats/export.h"
#include "formats/import.h"
#include "formats/recursion.h"
#include "support/reading.h"

typedef struct {
    region *memory;
    const char *text, *from;
    export_request request;
} conversion;

static void convert(region *scratch, void *context)
{
    conversion *c = context;
    gs_input input = {.text = c->text, .text_size = strlen(c->text)};
    const grammar *g = grammar_import(scratch, &input, c->from).grammar;
    c->text = region_format(c->memory, "%s", grammar_export(scratch, g, &c->request).at);
}

/* The export, or "refused: " and why. */
static const char *converted(region *memory, const char *text, const char *from, const char *to)
{
    conversion c = {memory, text, from, {to, .tokens = {.tokens = "words"}}};
    gs_error error;
    if (region_try(memory, convert, &c, &error) == GS_OK)
        return c.text;
    return region_format(memory, "refused: %s", error.message);
}

#define PCFG(text) converted(memory, text, "pcfg", "pcfg")
#define FROM_JSON(text) converted(memory, text, "json", "pcfg")

TEST(nltk_notation_is_read_in_all_its_forms)
{
    assert_string_equal(PCFG("# sums\r\n%start E\n"
                             "NP-SBJ -> '#' | \"it's\" | \\\n  '\\' # the rest\n"
                             "E->E '+' NP-SBJ [0.25]\n  | NP-SBJ [7.5e-1]"),
                        "E -> NP-SBJ [0.75]\n"
                        "E -> E '+' NP-SBJ [0.25]\n"
                        "NP-SBJ -> '#' [0.333333333334]\n"
                        "NP-SBJ -> '\\' [0.333333333333]\n"
                        "NP-SBJ -> \"it's\" [0.333333333333]\n");
    assert_string_equal(PCFG("S -> 'a' [1] | 'b' [0]"),
                        "S -> 'a' [0.999999999999]\nS -> 'b' [0.000000000001]\n");
}

TEST(errors_give_the_line)
{
    assert_holds(PCFG("S -> 'a'\nS 'b'"), "line 2: expected '->'");
    assert_holds(PCFG("S -> \\\n'a'\nS -> 'b"), "line 3: the quote");
    assert_holds(PCFG("S -> 'a'\n\nS -> the"), "line 3: the type the has no rules");
    assert_holds(PCFG("S -> 'a' |"), "line 1: a rule has an empty body");
    assert_holds(PCFG("S -> ''"), "a word is empty");
    assert_holds(PCFG("S -> 'a' [0.5]\nS -> 'b'"), "line 2: only some rules");
    assert_holds(PCFG("S -> 'a' [0.5] | 'b' [0.7]"), "add up to 1.2");
    assert_holds(PCFG("S -> 'a' [1e999]"), "out of range");
    assert_holds(PCFG("S -> 'a' [nan]"), "expected a probability");
    assert_holds(PCFG("S -> A | 'a'\nA -> A 'b'"), "line 2: the type A derives no sentence");
    assert_holds(PCFG("# nothing"), "no rules");
    assert_holds(PCFG("{\"rules\": []}"), "--from json");
    assert_holds(FROM_JSON("{\"rules\": [\n{\"head\": \"S\", \"body\": [{\"word\": \"a\"}]},\n"
                           "{\"head\": \"S\", \"body\": [\"a\"]}]}"),
                 "line 3: a symbol's \"word\"");
    assert_holds(FROM_JSON("{\"rules\": [\n{\"head\":\n}]}"), "line 3: invalid JSON");
    assert_holds(FROM_JSON(region_format(memory, "{\"x\": %s", repeated(memory, "[", 100000))),
                 "depth");
}

TEST(what_a_format_cannot_express_is_refused)
{
    assert_holds(FROM_JSON("{\"rules\": [{\"head\": \"S\", \"body\": [{\"word\": \"'\\\"\"}]}]}"),
                 "both kinds of quote");
    assert_holds(converted(memory, "S -> P\nP -> '(' P ')' | 'x'", "cfg", "jsgf"),
                 "cannot express P");
    assert_holds(converted(memory, "S -> S 'x' | 'y'", "cfg", "jsgf"), "public <start>");
}

TEST(gbnf_writes_a_shared_start_once)
{
    assert_string_equal(
        converted(memory, "S -> 'a' | 'a' 'b' 'c' | 'a' 'b' S | 'd'", "cfg", "gbnf"),
        "root ::= S\n\n"
        "S ::= \"a\" (\" \" (\"b\" \" \" (S | \"c\")))? |\n    \"d\"\n");
}

TEST(a_word_has_its_commonest_broad_class)
{
    assert_string_equal(
        converted(memory,
                  "S -> 'to' NOUN VERB [0.5] | PHRASE [0.25] | 'run' [0.25]\n"
                  "PHRASE -> CITY [0.9] | CITY CITY [0.1]\nNOUN -> CITY [0.1] | ACT [0.9]\n"
                  "CITY -> 'rome'\nACT -> 'run' [0.2] | 'jump' [0.8]\nVERB -> 'run'",
                  "pcfg", "classes"),
        "jump\tNOUN\nrome\tNOUN\nrun\tVERB\nto\t-\n");
}

TEST(long_chains_of_types_need_no_stack)
{
    enum { TYPES = 50000 };
    text_buffer text = {0};
    for (int i = 0; i < TYPES; i++) {
        const char *line = region_format(memory, "A%d -> A%d 'x' | 'y'\n", i, (i + 1) % TYPES);
        vec_append(memory, &text, line, strlen(line));
    }
    vec_push(memory, &text, '\0');
    assert_holds(converted(memory, text.at, "cfg", "gbnf"), "root ::= A0");
}

/* ---- Random grammars over the words a and b, rich in left recursion and cycles of unit rules ----
 */

enum { LONGEST = 6, SENTENCES = 2 << LONGEST, TRIALS = 300 };

static const char *random_text(region *memory, random_source *random)
{
    uint32_t types = 1 + random_below(random, 5);
    const char *text = "";
    for (uint32_t head = 0; head < types; head++) {
        const char *ending = head && random_below(random, 2) ? "A0" : "";
        text = region_format(memory, "%sA%u -> %s '%c'", text, head, ending, 'a' + head % 2);
        for (uint32_t rules = random_below(random, 4); rules > 0; rules--) {
            text = region_format(memory, "%s | A%u", text, random_below(random, types));
            for (uint32_t more = random_below(random, 3); more > 0; more--) {
                uint32_t pick = random_below(random, 3 * types);
                text = pick < types ? region_format(memory, "%s A%u", text, pick)
                                    : region_format(memory, "%s '%c'", text, 'a' + pick % 2);
            }
        }
        text = region_format(memory, "%s\n", text);
    }
    return text;
}

/* A sentence is the bits after a leading 1. */
typedef struct {
    bool has[SENTENCES];
} language;

static language concatenated(const language *first, const language *second)
{
    language both = {0};
    for (unsigned a = 1; a < SENTENCES; a++)
        for (unsigned size = 1; first->has[a] && a * size < SENTENCES; size *= 2)
            for (unsigned b = 0; b < size; b++)
                both.has[a * size + b] |= second->has[size + b];
    return both;
}

static bool apply_rule(const outline *o, const rule *r, language *languages)
{
    language yield = {.has[1] = true};
    for (uint32_t i = 0; i < r->length; i++) {
        if (is_word(o->grammar, r->body[i]))
            languages[r->body[i]].has[2 + *outline_text(o, r->body[i]) - 'a'] = true;
        yield = concatenated(&yield, &languages[r->body[i]]);
    }
    bool grew = false;
    for (unsigned s = 0; s < SENTENCES; s++)
        if (yield.has[s] && !languages[r->head].has[s])
            grew = languages[r->head].has[s] = true;
    return grew;
}

static language language_of(region *memory, const outline *o)
{
    language *languages = NEW(memory, language, o->grammar->symbols.count);
    for (bool grew = true; grew;) {
        grew = false;
        for_each (type, &o->types)
            for_each (id, &type->rules)
                grew |= apply_rule(o, outline_rule(o, *id), languages);
    }
    return languages[o->types.at[0].symbol];
}

/* Unless first places run in a circle, every type is in time settled by those that it begins with.
 */
static bool is_left_recursive(region *memory, const outline *o)
{
    bool *settled = NEW(memory, bool, o->grammar->symbols.count), all = false;
    for (size_t round = 0; round < o->types.count && !all; round++) {
        all = true;
        for_each (type, &o->types) {
            bool ready = true;
            for_each (id, &type->rules) {
                symbol_id first = outline_rule(o, *id)->body[0];
                ready &= is_word(o->grammar, first) || settled[first];
            }
            all &= settled[type->symbol] = ready;
        }
    }
    return !all;
}

TEST(removing_left_recursion_keeps_the_language)
{
    size_t recursive = 0;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        random_source random = random_seeded(seed, 0);
        const grammar *g = grammar_of_text(memory, random_text(memory, &random));
        outline before = outline_of(memory, g, (outline_choice){0});
        outline after = without_left_recursion(memory, &before);
        language expected = language_of(memory, &before), found = language_of(memory, &after);
        assert_memory_equal(&expected, &found, sizeof found);
        assert_false(is_left_recursive(memory, &after));
        recursive += is_left_recursive(memory, &before);
    }
    assert_true(recursive > TRIALS / 2);
}

TEST(an_export_reads_back_the_same)
{
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        random_source random = random_seeded(seed, 1);
        grammar *g = grammar_of_text(memory, random_text(memory, &random));
        for (rule_id id = 0; id < g->rules.count; id++)
            grammar_count(g, id, random_below(&random, 1U << random_below(&random, 30)), 0);
        const char *text = grammar_export(memory, g, &(export_request){0}).at;
        assert_string_equal(PCFG(text), text);
        assert_string_equal(FROM_JSON(converted(memory, text, "pcfg", "json")), text);
        text = converted(memory, text, "pcfg", "cfg");
        assert_string_equal(converted(memory, text, "cfg", "cfg"), text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nltk_notation_is_read_in_all_its_forms),
        cmocka_unit_test(errors_give_the_line),
        cmocka_unit_test(what_a_format_cannot_express_is_refused),
        cmocka_unit_test(gbnf_writes_a_shared_start_once),
        cmocka_unit_test(a_word_has_its_commonest_broad_class),
        cmocka_unit_test(long_chains_of_types_need_no_stack),
        cmocka_unit_test(removing_left_recursion_keeps_the_language),
        cmocka_unit_test(an_export_reads_back_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "base/random.h"
#include "support/reading.h"
#include "text/limits.h"

#define TOKENS(text, ...) spelled_input(memory, (gs_input){.format = "lines", __VA_ARGS__}, text)

static const char *const log_masks[] = {"NUM=\\d+", "IP=\\d+(\\.\\d+){3}",
                                        "DAY=[A-Z][a-z]{2} \\d+"};

TEST(what_people_read_as_one_token_stays_whole)
{
    const char *whole =
        "MS-Mail 3.5 1,000.25 -3 .05 don't l’eau R&B 2027-01-02 12:30 1/2 U.S. e.g. "
        "ann1.o'neil+x@mail-host.example.org https://example.org/a_(b)?c=1&d=2#e "
        "www.example.org/x snake_case <= -> && ... -- `` '' 's 'll 're -LRB- <unk> "
        "👩‍🔧 \033[1;32m \033[?25l \033[38:5:1m \033(B 1.5e+10 −3 80's ’s "
        "בית־ספר "
        "https://example.org/wiki/東京";
    assert_string_equal(TOKENS(whole), whole);
}

TEST(punctuation_is_split_off)
{
    assert_string_equal(TOKENS("“Stop,” he said (see http://a.org/b.); mail a@b.org."),
                        "“ Stop , ” he said ( see http://a.org/b . ) ; mail a@b.org .");
    assert_string_equal(TOKENS("@ann, a:b c：d"), "@ann , a : b c ： d"); /* in any ICU */
    assert_string_equal(TOKENS("((a+b))*c well--no 'to be' wait... p<.05 \033[32mok"),
                        "( ( a + b ) ) * c well -- no ' to be ' wait ... p < .05 \033[32m ok");
}

TEST(a_number_keeps_its_sign_and_point_after_a_quote_or_a_currency)
{
    assert_string_equal(TOKENS("“-3” $.50 5-3 a.5"), "“ -3 ” $ .50 5-3 a . 5");
}

TEST(a_title_keeps_its_dot_inside_a_sentence)
{
    const char *cut = "“ Mr. J. Lee of st. louis went . To x / g . at 5 pm .";
    assert_string_equal(TOKENS("“Mr. J. Lee of st. louis went. To x/g. at 5 pm. "), cut);
    assert_string_equal(TOKENS(cut), cut);
    assert_string_equal(TOKENS("come--Mr. Darcy—Dr. Lee,\"St. Ives ex-g. x"),
                        "come -- Mr. Darcy — Dr. Lee , \" St. Ives ex-g . x");
}

TEST(marks_of_writing_direction_are_no_part_of_a_word)
{
    assert_string_equal(TOKENS("\u200e[9:30] \u2068Ann\u2069: \u200fשלום\u200f!\n\u200e"),
                        "[ 9:30 ] Ann : שלום !");
}

TEST(scripts_without_spaces_are_cut_by_dictionary)
{
    assert_string_equal(TOKENS("我喜欢北京。"), "我 喜欢 北京 。");
    assert_string_equal(TOKENS("私は学生です"), "私 は 学生 です");
    assert_string_equal(TOKENS("请写信到ann@example.org谢谢"), "请 写信 到 ann@example.org 谢谢");
    assert_string_equal(TOKENS("www.example.org查看 https://a.org/xครับ ann@a.org로"),
                        "www.example.org 查看 https://a.org/x ครับ ann@a.org 로");
}

TEST(other_kinds_of_token)
{
    assert_string_equal(TOKENS("Stop, (he)\u00a0said.", .tokens = "spaces"), "Stop, (he) said.");
    assert_string_equal(TOKENS("ne\u0301e q\u0307", .tokens = "chars"), "n é e q\u0307");
    assert_string_equal(TOKENS("ÉCOLE ΟΔΟΣ J\u030c", .lowercase = true), "école οδος \u01f0");
    assert_holds(TOKENS("a", .tokens = "letters"), "--tokens words, spaces, chars");
}

TEST(places_count_code_points_of_the_original)
{
    const batch *read = read_text(memory, (gs_input){0}, " cafe\u0301, 😀x\né b");
    const token_place expected[] = {{1, 6}, {6, 7}, {8, 9}, {9, 10}, {0, 1}, {2, 3}};
    assert_string_equal(spelled_batch(memory, read), "café , 😀 x / é b");
    assert_int_equal(read->places.count, COUNT_OF(expected));
    assert_memory_equal(read->places.at, expected, sizeof expected);
}

TEST(the_longest_mask_wins_and_its_token_reads_back)
{
    const char *masked = "<DAY> from <IP> : <NUM> blk_ <NUM>";
    assert_string_equal(TOKENS("Jun 14 FROM 10.0.0.1:22 blk_7", .masks = log_masks, .mask_count = 3,
                               .lowercase = true),
                        masked);
    assert_string_equal(TOKENS(masked, .masks = log_masks, .mask_count = 3, .lowercase = true),
                        masked);
}

static const char *masked_by(region *memory, const char *mask, const char *text)
{
    return TOKENS(text, .masks = &mask, .mask_count = 1);
}

TEST(a_mask_takes_a_terminal_escape_whole_or_not_at_all)
{
    const char *coloured = "\033[1;31merror 7\033[0m";
    assert_string_equal(masked_by(memory, "N=[0-9]+", coloured), "\033[1;31m error <N> \033[0m");
    assert_string_equal(masked_by(memory, "C=\\e\\[[0-9;]*m", coloured), "<C> error 7 <C>");
}

TEST(bad_masks_are_refused)
{
    assert_holds(masked_by(memory, "[0-9]+", "a"), "is not NAME=REGEX");
    assert_holds(masked_by(memory, "N=(", "a"), "malformed regular expression");
    assert_holds(masked_by(memory, "N=(a+)+b", repeated(memory, "a", 60)),
                 "line 1: the mask <N> backtracks too much");
    const char *token = repeated(memory, "a", 5000);
    assert_string_equal(masked_by(memory, "M=\\b\\S*@\\S+", token), token);
    const char *tokens = repeated(memory, region_format(memory, "%s ", token), 400);
    assert_holds(masked_by(memory, "M=\\S+@\\S+", region_format(memory, "%s x@y z", tokens)),
                 "a <M> z");
    assert_holds(masked_by(memory, "M=[a-z]+?-", region_format(memory, "x-y-z %s", token)),
                 "<M> <M> z a");
    assert_string_equal(masked_by(memory, "N=[0-9]*", "a 1 b"), "a <N> b");
}

TEST(limits_hold_exactly)
{
    const char *token = repeated(memory, "a", MAX_TOKEN_BYTES);
    assert_string_equal(TOKENS(token), token);
    assert_holds(TOKENS(repeated(memory, "a", MAX_TOKEN_BYTES + 1)), "line 1: a token is longer");
    assert_holds(TOKENS(repeated(memory, "\u0301\u0323", 100000)), "a token is longer");
    const char *sentence = repeated(memory, "a,", MAX_SENTENCE_TOKENS / 2);
    assert_int_equal(read_text(memory, (gs_input){0}, sentence)->tokens.count, MAX_SENTENCE_TOKENS);
    const char *more = region_format(memory, "ok\n%s a\nok ,", sentence);
    assert_holds(TOKENS(more), "line 2: the sentence is longer");
    assert_string_equal(TOKENS(more, .skip_bad = true), "ok / ok ,");
    assert_holds(TOKENS(repeated(memory, " ", MAX_LINE_BYTES + 1)), "the line is longer");
}

static const char *random_line(region *memory, random_source *random)
{
    static const char *const pieces[] = {"a",       "The",  " ", " ",   " ",      ".",
                                         ",",       "-",    "'", "1",   "(",      "é",
                                         "e\u0301", "北京", "@", "://", "\u00a0", "<NUM>"};
    const char *line = "x";
    for (uint32_t i = random_below(random, 12); i > 0; i--)
        line = region_format(memory, "%s%s", line, pieces[random_below(random, COUNT_OF(pieces))]);
    return line;
}

/* A sentence read alone meets an empty cache. */
TEST(the_cache_changes_nothing)
{
    enum { LINES = 2000 };
    random_source random = random_seeded(1, 0);
    const char **lines = NEW(memory, const char *, LINES);
    text_buffer all = {0};
    for (size_t i = 0; i < LINES; i++) {
        lines[i] = random_line(memory, &random);
        vec_append(memory, &all, lines[i], strlen(lines[i]));
        vec_push(memory, &all, '\n');
    }
    gs_input input = {.text = all.at, .text_size = all.count, .format = "lines"};
    tokeniser *splitter =
        tokeniser_new(memory, &(token_settings){"words", true, log_masks, .mask_count = 1});
    const batch *together = batch_read(memory, &input, splitter, true);
    assert_int_equal(together->arrivals.count, LINES);
    for (size_t i = 0; i < LINES; i++) {
        const batch *alone = batch_of_text(memory, lines[i], strlen(lines[i]), splitter);
        batch one = *together;
        one.arrivals.at += i;
        one.arrivals.count = 1;
        assert_string_equal(spelled_batch(memory, &one), spelled_batch(memory, alone));
        assert_memory_equal(together->places.at + one.arrivals.at->first_token, alone->places.at,
                            alone->places.count * sizeof(token_place));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_people_read_as_one_token_stays_whole),
        cmocka_unit_test(punctuation_is_split_off),
        cmocka_unit_test(a_number_keeps_its_sign_and_point_after_a_quote_or_a_currency),
        cmocka_unit_test(a_title_keeps_its_dot_inside_a_sentence),
        cmocka_unit_test(marks_of_writing_direction_are_no_part_of_a_word),
        cmocka_unit_test(scripts_without_spaces_are_cut_by_dictionary),
        cmocka_unit_test(other_kinds_of_token),
        cmocka_unit_test(places_count_code_points_of_the_original),
        cmocka_unit_test(the_longest_mask_wins_and_its_token_reads_back),
        cmocka_unit_test(a_mask_takes_a_terminal_escape_whole_or_not_at_all),
        cmocka_unit_test(bad_masks_are_refused),
        cmocka_unit_test(limits_hold_exactly),
        cmocka_unit_test(the_cache_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

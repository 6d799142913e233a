#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

#include "support/reading.h"
#include "text/limits.h"

#define READ(text, ...) spelled_input(memory, (gs_input){__VA_ARGS__}, text)
#define CSV(text, ...) READ(text, .format = "csv", __VA_ARGS__)
#define JSONL(text, ...) READ(text, .format = "jsonl", __VA_ARGS__)
#define WORD(id, form, tag) id "\t" form "\t_\t" tag "\t_\t_\t0\tdep\t_\t_\n"

static const char *const kept[] = {"id"};

static const char wrapped[] = "The miller had a dog, and the dog had never once been\n"
                              "known to bark. Dr. Lee, who lived by the bridge, said\n"
                              "that it was the wisest animal in the whole of the well-\n"
                              "kept valley. “Why?” asked the miller, who did not much\n"
                              "care for doctors.\n"
                              "\n"
                              "Chapter 2\n";

TEST(marks_line_ends_and_blank_lines_change_nothing)
{
    const batch *read =
        read_text(memory, (gs_input){0}, "\ufeffa b\r\n\r\n \u00a0\rc\u00a0d \n\ufeffe");
    assert_string_equal(spelled_batch(memory, read), "a b / c d / e");
    assert_int_equal(read->arrivals.at[1].line, 4);
    assert_int_equal(read->arrivals.at[2].line, 5);
}

TEST(characters_and_line_ends_may_straddle_blocks)
{
    enum { LINES = 20000 };
    for (size_t shift = 0; shift < 8; shift++) {
        const char *text = region_format(memory, "%s%s", repeated(memory, " ", shift),
                                         repeated(memory, "😀é\r\n", LINES));
        const batch *read = read_text(memory, (gs_input){.tokens = "spaces"}, text);
        assert_int_equal(interner_count(read->words), 1);
        assert_int_equal(vec_last(&read->arrivals).line, LINES);
    }
}

TEST(encodings_are_never_guessed)
{
    assert_holds(READ("ok\ncaf\xe9\n", 0), "line 2: invalid UTF-8; name the file's encoding");
    assert_holds(READ("ok \xe2\x82", 0), "line 1: invalid UTF-8");
    assert_holds(READ("\xed\xa0\x80", 0), "invalid UTF-8");
    assert_string_equal(READ("a\ncaf\xe9\nb", .skip_bad = true), "a / b");
    assert_string_equal(READ("caf\xe9 \x80", .encoding = "windows-1252"), "café €");
    const char *wide = "\xff\xfe\xe9\0\n\0b\0";
    assert_string_equal(READ(wide, .text_size = 8, .encoding = "UTF-16"), "é / b");
    assert_string_equal(READ(wide, .text_size = 8), "é / b");
    assert_holds(READ(wide + 2, .text_size = 6, .encoding = "UTF-16"), "is little-endian");
    assert_string_equal(READ("\0a\0\n\0b", .text_size = 6, .encoding = "UTF-16"), "a / b");
    assert_string_equal(READ("\x82\xa0\r\n\x83\x5c", .encoding = "Shift_JIS"), "あ / ソ");
    assert_string_equal(READ("\x81\x25\x82", .encoding = "ibm-37"), "a / b");
    assert_holds(READ(wide, .text_size = 8, .encoding = "UTF-16BE"), "use --encoding UTF-16LE");
    assert_holds(READ("\ufeffcafé", .encoding = "windows-1252"), "use --encoding UTF-8");
    assert_holds(READ("a\nb\0c", .text_size = 5, .skip_bad = true), "line 2: a zero byte");
    assert_holds(READ("a", .encoding = "klingon"), "unknown encoding");
}

TEST(prose_is_unwrapped_and_split)
{
    const batch *read = read_text(memory, (gs_input){.format = "prose"}, wrapped);
    assert_string_equal(spelled_batch(memory, read),
                        "The miller had a dog , and the dog had never once been known to bark . / "
                        "Dr. Lee , who lived by the bridge , said that it was the wisest animal "
                        "in the whole of the well-kept valley . / “ Why ? ” asked the miller , who "
                        "did not much care for doctors . / Chapter 2");
    assert_int_equal(read->arrivals.at[2].line, 4);
    assert_int_equal(read->arrivals.at[3].line, 7);
    assert_string_equal(READ("我喜\n欢北京。你好。", .format = "prose"),
                        "我 喜欢 北京 。 / 你好 。");
    assert_string_equal(READ("See http://a.org/?Q=1 now. Why? Take 5 mg. Go.", .format = "prose"),
                        "See http://a.org/?Q=1 now . / Why ? / Take 5 mg . / Go .");
    assert_string_equal(
        READ("Then ask John F. Lee and then wait. Try Plan B. Then stop.", .format = "prose"),
        "Then ask John F. Lee and then wait . / Try Plan B . / Then stop .");
    assert_string_equal(
        READ("Then Gen. Grant met Sen. Ames. We saw Gen. Lee go.", .format = "prose"),
        "Then Gen . Grant met Sen . Ames . / We saw Gen . Lee go .");
    assert_string_equal(
        READ("I met Tom. He left. Tom is out. Ask Tom. Yes. Stop.", .format = "prose"),
        "I met Tom . / He left . / Tom is out . / Ask Tom . / Yes . / Stop .");
    assert_string_equal(READ("News is news. Read U.S. News.", .format = "prose"),
                        "News is news . / Read U.S. News .");
}

TEST(a_paragraph_may_be_a_whole_file)
{
    enum { LINES = 20000 };
    const char *text = repeated(memory, "The dog ran. The\ncat sat. ", LINES);
    const batch *read = read_text(memory, (gs_input){.format = "prose"}, text);
    assert_int_equal(read->arrivals.count, 2 * LINES);
    for (size_t i = 0; i < read->arrivals.count; i++) {
        assert_int_equal(read->arrivals.at[i].length, 4);
        assert_int_equal(read->arrivals.at[i].line, 1 + i / 2);
    }
}

TEST(only_wrapped_prose_needs_a_format)
{
    assert_holds(READ(wrapped, 0), "hard-wrapped prose; use --format prose");
    assert_int_equal(read_text(memory, (gs_input){.format = "lines"}, wrapped)->arrivals.count, 6);
    const char *chinese = "我们今天早上一起去了河边的那座老磨坊。磨坊的主人养了一条从来不\n"
                          "叫的狗。住在桥边的李医生说它是整个山谷里最聪明的动物可是主人并\n"
                          "不相信。他一向不太喜欢医生也不喜欢别人随便谈论他家里的那条老黄\n"
                          "狗。我们在那里坐了很久才沿着河慢慢走回家去吃已经凉了的那顿午饭\n"
                          "然后睡觉。\n";
    assert_holds(READ(chinese, 0), "hard-wrapped prose");
}

TEST(utterances_logs_and_verse_are_never_wrapped_prose)
{
    const char *const pairs[] = {
        "show me the flights from boston to denver\nand the fares from dallas to baltimore\n",
        "cron: the host is gone. Retrying in five seconds\n"
        "sshd: the link is down. Retrying in nine seconds\n",
        "sshd: the link is down. Retrying in nine seconds\n"
        "sshd: the link is down. Retrying in five seconds\n",
        "It rained all day in the valley. We stayed at home.\nWe read by the fire all night.\n",
        "A heron waits. The mill has lost its wheel,\nbut still the water hurries to the race,\n"};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const char *text = region_format(memory, "Monday\n%s", repeated(memory, pairs[i], 25));
        assert_int_equal(read_text(memory, (gs_input){0}, text)->arrivals.count, 51);
    }
}

TEST(a_table_is_read_by_column)
{
    const char *table =
        "\ufeff\"ID\", Text ,note\r\n1,\"a \"\"b\"\",\r\nc\",x\r\n,,\r\n\r\n2,,y\r\n"
        "id,TEXT,note\r\n3,d,,";
    const batch *read =
        read_text(memory, (gs_input){.format = "csv", .keep = kept, .keep_count = 1}, table);
    assert_string_equal(spelled_batch(memory, read), "a \" b \" , c / d");
    assert_int_equal(read->arrivals.at[0].line, 2);
    assert_int_equal(read->arrivals.at[1].line, 8);
    assert_string_equal(read->arrivals.at[1].metadata, "{\"id\":\"3\"}");
    assert_string_equal(CSV(table, .column = "3"), "x / y");
    assert_string_equal(CSV("1;a, b\n2;c", .column = "2", .delimiter = ";", .no_header = true),
                        "a , b / c");
    assert_string_equal(CSV("utterance\na b\n"), "a b");
    assert_string_equal(
        READ("text\tn\n\"Hi,\" I said\t1\n5\" disk\t2\n\"a\tb\"\t3", .format = "tsv"),
        "\" Hi , \" I said / 5 \" disk / a b");
}

TEST(a_table_is_read_as_its_tool_wrote_it)
{
    assert_string_equal(CSV("\"id\";\"Text\"\n1;a, b"), "a , b");
    assert_string_equal(CSV("sep=|\nid|body\n1|a", .column = "2"), "a");
    assert_string_equal(
        READ("id\ttext\n7\t\"Wait, he said.\n8\tgo\n9\t\"No\" now\n10\t\"End\n11\tx",
             .format = "tsv"),
        "\" Wait , he said . / go / \" No \" now / \" End / x");
    const char *picture = repeated(memory, "A", 2 * (size_t)MAX_LINE_BYTES);
    const char *table = region_format(memory, "picture,text\n%s,a\n", picture);
    assert_string_equal(CSV(table), "a");
    assert_holds(CSV(table, .column = "picture"), "line 2: the sentence, or what is kept");
    assert_string_equal(JSONL(region_format(memory, "{\"p\":\"%s\",\"text\":\"a\"}", picture)),
                        "a");
}

TEST(json_is_read_as_its_tool_wrote_it)
{
    assert_string_equal(
        JSONL("{\"a\": NaN, \"b\": \"\\u0000\\ud83d\", \"b\": -Infinity, \"text\": \"x\"}"), "x");
    assert_holds(JSONL("{\"text\": \"\\ud83d\"}"), "'text' holds \\u0000 or half a surrogate");
    const batch *read = read_text(
        memory, (gs_input){.format = "jsonl", .keep = kept, .keep_count = 1},
        "{\"text\": \"x\", \"id\": [19.99, 1234567890123456789012, NaN, {\"a b\": \"\\u00e9\"}]}");
    assert_string_equal(read->arrivals.at[0].metadata,
                        "{\"id\":[19.99,1234567890123456789012,null,{\"a b\":\"é\"}]}");
    assert_string_equal(JSONL("[{\"text\": \"a]\\\\\"}, \"b, c\",\n {\"text\":\n [\"d\"]}\n]\n"),
                        "a ] \\ / b , c / d");
    assert_string_equal(JSONL("{\n \"text\": \"a\"\n}\n{\n \"text\": \"b\"\n}"), "a / b");
    assert_holds(JSONL("[{\"text\": \"a\"},\n{\"text\": \"b\"}"),
                 "line 2: the list of records is cut off");
    assert_holds(JSONL("[\"a\"]\n[\"b\"]"), "line 2: something follows the list");
    assert_holds(JSONL("{\"text\": \"a\", \"n\": 01}"), "invalid JSON at character 21");
}

TEST(an_ambiguous_table_is_refused)
{
    assert_holds(CSV("id;body\n1;a"), "--delimiter ';'");
    assert_holds(CSV("id\ttext\n1\ta", .column = "1"), "--delimiter 'tab'");
    assert_holds(CSV("Report,\nid,text\n1,a", .column = "text"), "title above the header");
    assert_holds(CSV("Report,\ntext,id\na,1", .column = "1"), "title above the header");
    assert_holds(CSV("id,body\n1,a", .column = "text"), "no column 'text' among 'id', 'body'");
    assert_holds(CSV("id,body\n1,a"), "give --column");
    assert_holds(CSV("a first sentence\na second one"), "--no-header");
    const char *quoted = "id\ttext\n1\t\"Go\n2\tnow\"";
    assert_string_equal(READ(quoted, .format = "tsv"), "\" Go / now \"");
    assert_string_equal(READ(quoted, .format = "tsv", .delimiter = "tab"), "Go 2 now");
    assert_string_equal(READ("id\ttext\n1\t\"Go\nnow\"", .format = "tsv"), "Go now");
    assert_holds(CSV("text,text\na,b"), "both named");
    assert_holds(CSV("id,text\n1,a", .delimiter = "::"), "one ASCII character");
    assert_holds(READ("id,text\n1,a", .column = "text"), "--format csv");
}

TEST(bad_rows_are_refused_or_skipped)
{
    const char *table = "id,text\n1,a\n2,b, c\n3\n4,5\" disk\n5,d\n";
    assert_holds(CSV(table), "line 3: the row has 3 fields where the first has 2");
    const batch *read = read_text(memory, (gs_input){.format = "csv", .skip_bad = true}, table);
    assert_string_equal(spelled_batch(memory, read), "a / d");
    assert_int_equal(read->sources.at[0].skipped, 3);
    assert_string_equal(CSV("id,text\n5\" disk,\"a\n1,inside\nb\"\"\"\n\xff,\"c\n2,inside\n\"\n3,d",
                            .skip_bad = true),
                        "d");
    assert_holds(CSV("i\"d,text\n1,text\n2,b", .skip_bad = true), "the header cannot be read");
}

TEST(an_unclosed_quote_is_always_refused)
{
    assert_holds(CSV("id,text\n1,\"a\n2,b\n", .skip_bad = true), "line 2: a quote opened");
    assert_holds(CSV("id,text\n1,\"a\n2,\"b\"\n", .skip_bad = true), "stray quote on line 3");
    const char *rows = repeated(memory, "2,a longer row\n", MAX_ROW_BYTES / 14);
    assert_holds(CSV(region_format(memory, "id,text\n1,\"a\n%s", rows)), "the limit for a row");
}

TEST(json_lines_are_read_by_field)
{
    const char *records = "{\"id\": 7, \"Text\": \"a\\nb \\u00e9\"}\n\n{\"text\": null}\n"
                          "{\"text\": [\"New York\", \"won't.\"]}\n";
    const batch *read =
        read_text(memory, (gs_input){.format = "jsonl", .keep = kept, .keep_count = 1}, records);
    assert_string_equal(spelled_batch(memory, read), "a b é / New_York won't.");
    assert_string_equal(read->arrivals.at[0].metadata, "{\"id\":7}");
    assert_string_equal(read->arrivals.at[1].metadata, "{\"id\":null}");
    assert_string_equal(
        JSONL("{\"m\": {\"b\": \"x\"}, \"n\": 18446744073709551615}", .column = "m.b"), "x");
    assert_holds(JSONL("\"a\"\n{\"body\": \"a\"}"), "line 2: {\"body\": \"a\"} is not an object");
    assert_holds(JSONL("{\"text\": {}}"), "neither text nor a list");
    assert_holds(JSONL("{\"text\": \"a\", \"text\": \"b\"}"), "duplicate");
    assert_holds(JSONL(repeated(memory, "{\"a\":", 100000)), "depth");
    assert_holds(JSONL("{\"text\": \"a\"}", .keep = kept, .keep_count = 1), "check --keep");
    assert_string_equal(JSONL("{\"text\": \"a\n{\"text\": \"b\"}", .skip_bad = true), "b");
}

TEST(conllu_is_read_by_form_or_tag)
{
    const char *trees = "# id = s1\n" WORD("1-2", "zum", "_") WORD("1", "zu", "ADP")
        WORD("2", "dem", "DET") WORD("2.1", "x", "X") "\n" WORD("1", "St. Ives", "PROPN");
    const batch *read =
        read_text(memory, (gs_input){.format = "conllu", .keep = kept, .keep_count = 1}, trees);
    assert_string_equal(spelled_batch(memory, read), "zu dem / St._Ives");
    assert_string_equal(read->arrivals.at[0].metadata, "{\"id\":\"s1\"}");
    assert_string_equal(READ(trees, .format = "conllu", .column = "UPOS"), "ADP DET / PROPN");
    const char *gap = WORD("1", "a", "X") WORD("3", "c", "X") "\n" WORD("1", "d", "X");
    assert_holds(READ(gap, .format = "conllu"), "line 2: the word's number is out of sequence");
    assert_string_equal(READ(gap, .format = "conllu", .skip_bad = true), "d");
    assert_holds(READ("1 a _ X _ _ 0 dep _ _", .format = "conllu"), "ten fields");
}

typedef struct {
    uint64_t pieces, sentences;
} stream_tally;

static void tally_piece(const batch *piece, void *context)
{
    stream_tally *tally = context;
    tally->pieces++;
    for_each (came, &piece->arrivals)
        assert_int_equal(came->line, ++tally->sentences);
    assert_int_equal(piece->places.count, 3 * piece->arrivals.count);
}

TEST(a_stream_comes_in_pieces)
{
    enum { LINES = 50000 };
    gs_input input = {.text = repeated(memory, "a b c\n", LINES), .text_size = 6 * LINES};
    stream_tally tally = {0};
    batch_stream(memory, &input, tokeniser_new(memory, &(token_settings){0}), tally_piece, &tally);
    assert_int_equal(tally.sentences, LINES);
    assert_true(tally.pieces > 1);
}

static volatile sig_atomic_t signalled;

static void note_signal(int number)
{
    signalled = number;
}

static bool was_signalled(void *context)
{
    (void)context;
    return signalled;
}

static void read_path(region *scratch, void *context)
{
    const char *path = context;
    region_watch(scratch, &(gs_monitor){.cancelled = was_signalled});
    batch_read(scratch, &(gs_input){.paths = &path, .path_count = 1},
               tokeniser_new(scratch, &(token_settings){0}), false);
}

/* The handler runs once, so a reader that goes back to waiting is ended by the next alarm. */
TEST(a_signal_ends_the_wait_on_a_silent_pipe)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = note_signal, .sa_flags = SA_RESETHAND},
              NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{.tv_sec = 60}, {.tv_usec = 50000}}, NULL);
    gs_status status =
        region_try(memory, read_path, region_format(memory, "/dev/fd/%d", ends[0]), NULL);
    alarm(0);
    close(ends[0]);
    close(ends[1]);
    assert_int_equal(status, GS_CANCELLED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marks_line_ends_and_blank_lines_change_nothing),
        cmocka_unit_test(characters_and_line_ends_may_straddle_blocks),
        cmocka_unit_test(encodings_are_never_guessed),
        cmocka_unit_test(prose_is_unwrapped_and_split),
        cmocka_unit_test(a_paragraph_may_be_a_whole_file),
        cmocka_unit_test(only_wrapped_prose_needs_a_format),
        cmocka_unit_test(utterances_logs_and_verse_are_never_wrapped_prose),
        cmocka_unit_test(a_table_is_read_by_column),
        cmocka_unit_test(a_table_is_read_as_its_tool_wrote_it),
        cmocka_unit_test(json_is_read_as_its_tool_wrote_it),
        cmocka_unit_test(an_ambiguous_table_is_refused),
        cmocka_unit_test(bad_rows_are_refused_or_skipped),
        cmocka_unit_test(an_unclosed_quote_is_always_refused),
        cmocka_unit_test(json_lines_are_read_by_field),
        cmocka_unit_test(conllu_is_read_by_form_or_tag),
        cmocka_unit_test(a_stream_comes_in_pieces),
        cmocka_unit_test(a_signal_ends_the_wait_on_a_silent_pipe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

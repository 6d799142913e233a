/* Times, headers, tokens and dirt of log lines. */
#include <stdio.h>
#include <time.h>

#include "base/calendar.h"
#include "base/random.h"
#include "support/check.h"
#include "text/log/log.h"
#include "text/log/message.h"

static const int64_t NOW = 1799168490; /* 2027-01-05T17:01:30Z */

static const char *iso(region *memory, int64_t milliseconds)
{
    time_t seconds = milliseconds / 1000;
    struct tm parts;
    char text[32];
    strftime(text, sizeof text, "%F %T", gmtime_r(&seconds, &parts));
    return region_format(memory, "%s.%03d", text, (int)(milliseconds % 1000));
}

TEST(times_are_read_in_each_form)
{
    static const char *const CASES[][2] = {
        {"2026-03-04T05:06:07Z", "2026-03-04 05:06:07.000"},
        {"2026-03-04T05:06:07.891234+01:30", "2026-03-04 03:36:07.891"},
        {"2026-03-04 05:06:07,089", "2026-03-04 05:06:07.089"},
        {"2026-03-04 05:06:07 -0800", "2026-03-04 13:06:07.000"},
        {"2026-03-04", "2026-03-04 00:00:00.000"},
        {"2026/03/04 05:06:07", "2026-03-04 05:06:07.000"},
        {"26/03/04 05:06:07", "2026-03-04 05:06:07.000"},
        {"03/04/2026 5:06:07 PM", "2026-03-04 17:06:07.000"},
        {"04.03.2026 05:06", "2026-03-04 05:06:00.000"},
        {"04/Mar/2026:05:06:07 +0100", "2026-03-04 04:06:07.000"},
        {"Wed Mar 04 05:06:07.250000 2026", "2026-03-04 05:06:07.250"},
        {"Wed, 04 Mar 2026 05:06:07 GMT", "2026-03-04 05:06:07.000"},
        {"Mar 4, 2026 5:06:07 AM", "2026-03-04 05:06:07.000"},
        {"260304 050607", "2026-03-04 05:06:07.000"},
        {"20260304T050607Z", "2026-03-04 05:06:07.000"},
        {"1772600767", "2026-03-04 05:06:07.000"},
        {"1772600767.5", "2026-03-04 05:06:07.500"},
        {"1772600767123", "2026-03-04 05:06:07.123"},
        {"1772600767123456789", "2026-03-04 05:06:07.123"},
        {"Jan  6 01:00:00", "2027-01-06 01:00:00.000"},
        {"Jan  7 01:00:00", "2026-01-07 01:00:00.000"},
        {"Feb 29 01:00:00", "2024-02-29 01:00:00.000"},
        {"12-31 23:59:59.999", "2026-12-31 23:59:59.999"},
        {"07:04:24", "2027-01-05 07:04:24.000"},
    };
    int64_t time;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        if (!log_time_of(slice_of(CASES[i][0]), NOW, &time))
            fail_msg("no time in %s", CASES[i][0]);
        assert_string_equal(iso(memory, time), CASES[i][1]);
    }
    static const char *const NO_TIMES[] = {
        "2026-02-30", "2026-03-04 25:00:00", "99-99 01:00:00", "10.0.0.1", "May", "12:30", ""};
    for (size_t i = 0; i < COUNT_OF(NO_TIMES); i++)
        assert_false(log_time_of(slice_of(NO_TIMES[i]), NOW, &time));
}

TEST(days_are_counted_as_timegm_does)
{
    for (int year = 1890; year < 2110; year++)
        for (int month = 1; month <= 12; month++) {
            struct tm first = {.tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = 1};
            assert_int_equal(days_since_1970(year, month, 1) * 86400, timegm(&first));
        }
}

static const char *const MESSAGES[] = {"started in 5 ms",
                                       "error: disk full",
                                       "Connection from 10.0.0.1 closed",
                                       "[cache] 7 keys evicted",
                                       "42 jobs waiting",
                                       "GET /index.html",
                                       "stopping",
                                       "user ada logged in"};

/* Each list of headers is one log's, and they take turns. */
TEST(headers_are_learned)
{
    static const char *const LOGS[][2] = {
        {"Jan  5 17:01:30 gate sshd[412]: ", "Feb 11 07:00:01 db-2 My Backup[7]: "},
        {"<34>Jan  5 17:01:30 gate cron: ", "<6>Jan  5 17:01:31 web kernel: "},
        {"2027-01-05T17:01:30Z ", "2027-01-05T17:01:31Z "},
        {"2027-01-05 17:01:30.123  INFO 77 --- [  main] a.b.App   : ",
         "2027-01-05 17:01:30.124 ERROR 77 --- [pool 2] a.Db      : "},
        {"2027-01-05 17:01:30,123 - shop.db - INFO - ",
         "2027-01-05 17:01:30,124 - root - ERROR - "},
        {"2027-01-05 17:01:30.1 | INFO  | a:run:12 - ",
         "2027-01-05 17:01:30.2 | DEBUG | b:go:7 - "},
        {"2027/01/05 17:01:30 [error] 31#31: ", "2027/01/05 17:01:31 [warn] 32#32: "},
        {"2027-01-05 17:01:30.123 UTC [88] LOG:  ", "2027-01-05 17:01:30.124 UTC [90] ERROR:  "},
        {"[2027-01-05 17:01:30][INFO][net] ", "[2027-01-05 17:01:31][WARN][disk io] "},
        {"INFO  [main] 2027-01-05 17:01:30,123 App.java:12 - ",
         "WARN  [gc] 2027-01-05 17:01:31,123 Gc.java:7 - "},
        {"I0105 17:01:30.123456    77 main.go:12] ", "E0105 17:01:31.123456     8 db.go:7] "},
        {"1799168490.123\tWARN\t", "1799168491.456\tINFO\t"},
        {"17:01:30|net|77|", "17:01:31|disk|78|"},
        {"2027-01-05T17:01:30Z info web ", "2027-01-05T17:01:31Z warn mail "},
        {"[    1.234567] ", "[12345.000001] "},
    };
    for (size_t log = 0; log < COUNT_OF(LOGS); log++) {
        slice lines[2 * COUNT_OF(MESSAGES)];
        for (size_t i = 0; i < COUNT_OF(lines); i++)
            lines[i] = slice_of(region_format(memory, "%s%s", LOGS[log][i % 2], MESSAGES[i / 2]));
        log_cutter *learner = log_cutter_new(memory, NULL, NOW);
        log_learn_layouts(learner, lines, COUNT_OF(lines));
        log_cutter *cutter = log_cutter_new(memory, log_layouts(learner), NOW);
        for (size_t i = 0; i < COUNT_OF(lines); i++) {
            log_line cut = log_cut(cutter, lines[i]);
            if (!cut.has_header || strcmp(lines[i].at + cut.message, MESSAGES[i / 2]) != 0)
                fail_msg("%s is cut at %u by %s", lines[i].at, cut.message, log_layouts(cutter));
        }
        assert_false(log_cut(cutter, slice_of("\tat a.b.App.main(App.java:3)")).has_header);
        assert_false(log_cut(cutter, slice_of("Caused by: no reply since 2027-01-05")).has_header);
    }
}

TEST(a_messages_first_words_are_no_header)
{
    static const char *const VERBS[] = {"unpack", "install", "remove"}, *const NAMES[] = {
                                                                            "curl", "git",  "less",
                                                                            "make", "perl", "sed",
                                                                            "tar"};
    slice lines[COUNT_OF(VERBS) * COUNT_OF(NAMES)];
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        lines[i] =
            slice_of(region_format(memory, "17:01:30 %s %s 1.%zu", VERBS[i % COUNT_OF(VERBS)],
                                   NAMES[i % COUNT_OF(NAMES)], i));
    log_cutter *cutter = log_cutter_new(memory, NULL, NOW);
    log_learn_layouts(cutter, lines, COUNT_OF(lines));
    assert_int_equal(log_cut(cutter, lines[0]).message, strlen("17:01:30 "));
}

TEST(a_time_within_a_message_makes_no_header)
{
    static const char *const LINES[] = {
        "job started at 2027-01-05 17:01:30 by ada",
        "10.0.0.1 - - [05/Jan/2027:17:01:30 +0000] \"GET / HTTP/1.1\" 200 5",
        "time=2027-01-05T17:01:30Z level=info msg=\"disk is full\"",
        "{\"time\":\"2027-01-05T17:01:30Z\",\"msg\":\"disk is full\"}"};
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        log_cutter *cutter = log_cutter_new(memory, NULL, NOW);
        slice line = slice_of(LINES[i]);
        log_learn_layouts(cutter, &line, 1);
        log_line cut = log_cut(cutter, line);
        assert_false(cut.has_header);
        assert_int_equal(cut.has_time ? cut.time : 0, i ? NOW * 1000 : 0);
    }
}

static const char *sentence_of(region *memory, const char *message)
{
    log_line cut = log_cut(log_cutter_new(memory, NULL, NOW), slice_of(message));
    const char *text = "";
    for (const log_token *token = cut.tokens; token < cut.tokens + cut.count; token++)
        text = region_format(memory, token->is_value ? "%s «%.*s»" : "%s %.*s", text,
                             (int)(token->end - token->start), message + token->start);
    return text + 1;
}

TEST(values_are_told_from_words)
{
    static const char *const CASES[][2] = {
        {"from 10.0.0.1:22: ssh2 can't.", "from «10.0.0.1:22» : ssh2 can't ."},
        {"get https://a.org/x?y=1, /var/run and/or C:\\tmp",
         "get «https://a.org/x?y=1» , «/var/run» and/or «C:\\tmp»"},
        {"mac aa:bb:cc:dd:ee:ff ip fe80::1 std::map",
         "mac «aa:bb:cc:dd:ee:ff» ip «fe80::1» std::map"},
        {"user= host=db.example.org:5432 f() ()",
         "user = «» host = «db.example.org:5432» f ( ) ( «» )"},
        {"since Tue Jan  5 17:01:30 2027 ok", "since «Tue Jan  5 17:01:30 2027» ok"},
        {"retries....3 a->b CPU#0", "retries .... «3» a -> b CPU «#0»"},
        {"用户123登录\u00a0ok", "用户 «123» 登录 ok"},
        {"to <EMAIL> <b>", "to «<EMAIL>» < b >"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_string_equal(sentence_of(memory, CASES[i][0]), CASES[i][1]);
}

/* Which also shows that the tokens do not depend on what the digits are. */
TEST(the_cache_cuts_as_the_plain_cutter_does)
{
    static const char *const PIECES[] = {"0", "1", "7",  "12", "99", "2027", "a", "Jan",
                                         "x", " ", " ",  ":",  ".",  "-",    "/", "=",
                                         "(", ")", "\"", "é",  "語", "<",    ">", "T"};
    random_source random = random_seeded(1, 0);
    log_cutter *cutter = log_cutter_new(memory, NULL, NOW);
    log_token_list plain = {0};
    text_buffer text = {0};
    for (int round = 0; round < 20000; round++) {
        text.count = 0;
        for (uint32_t left = 1 + random_below(&random, 14); left--;) {
            const char *piece = PIECES[random_below(&random, COUNT_OF(PIECES))];
            vec_append(memory, &text, piece, strlen(piece));
        }
        for (int redraw = 0; redraw < 2; redraw++) {
            for_each (c, &text)
                *c = (char)(*c >= '0' && *c <= '9' ? '0' + (int)random_below(&random, 10) : *c);
            log_line cut = log_cut(cutter, buffer_slice(&text));
            cut_message(memory, buffer_slice(&text), &plain);
            assert_int_equal(cut.count, plain.count);
            for (uint32_t i = 0; i < cut.count; i++) {
                assert_true(cut.tokens[i].start == plain.at[i].start &&
                            cut.tokens[i].end == plain.at[i].end &&
                            cut.tokens[i].is_value == plain.at[i].is_value);
                assert_true(is_valid_utf8(
                    slice_between(buffer_slice(&text), plain.at[i].start, plain.at[i].end)));
            }
        }
    }
}

TEST(dirt_is_taken_out_and_counted)
{
    static const char DIRTY[] = "\0\0\033[1;31mred\033(B\033[m \xff\033]0;title\a end";
    text_buffer mended = {0};
    log_dirt dirt = {0};
    slice clean = log_mend(memory, (slice){DIRTY, sizeof DIRTY - 1}, &mended, &dirt);
    assert_true(slices_equal(clean, slice_of("red \ufffd end")));
    assert_true(
        slices_equal(log_mend(memory, slice_of("a\tb é"), &mended, &dirt), slice_of("a\tb é")));
    assert_memory_equal(&dirt, (&(log_dirt){1, 1, 1, 0}), sizeof dirt);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(times_are_read_in_each_form),
                                       cmocka_unit_test(days_are_counted_as_timegm_does),
                                       cmocka_unit_test(headers_are_learned),
                                       cmocka_unit_test(a_messages_first_words_are_no_header),
                                       cmocka_unit_test(a_time_within_a_message_makes_no_header),
                                       cmocka_unit_test(values_are_told_from_words),
                                       cmocka_unit_test(the_cache_cuts_as_the_plain_cutter_does),
                                       cmocka_unit_test(dirt_is_taken_out_and_counted)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "base/random.h"
#include "support/check.h"
#include "text/marked.h"

static const char *const PIECES[] = {"a", "é",  " ", "[", "]", "(", ")",
                                     "{", "\\", "#", "+", "-", ":"};

static marked_text random_marked(region *memory, random_source *random)
{
    marked_text made = {.text = ""};
    uint32_t length = 1 + random_below(random, 10);
    for (uint32_t i = 0; i < length; i++)
        made.text = region_format(memory, "%s%s", made.text,
                                  PIECES[random_below(random, COUNT_OF(PIECES))]);
    for (uint32_t start = random_below(random, 4), end; start < length;
         start = end + random_below(random, 3)) {
        end = start + 1 + random_below(random, length - start);
        vec_push(memory, &made.marks, (mark){start, end, "slot"});
    }
    return made;
}

TEST(any_marked_text_reads_back)
{
    random_source random = random_seeded(1, 0);
    for (int round = 0; round < 20000; round++) {
        region *scratch = region_child(memory);
        marked_text made = random_marked(scratch, &random);
        text_buffer written = {0};
        marked_write(scratch, &made, &written);
        marked_text read = marked_read(scratch, buffer_slice(&written), "test", 1);
        assert_string_equal(read.text, made.text);
        assert_int_equal(read.marks.count, made.marks.count);
        for (size_t i = 0; i < made.marks.count; i++)
            assert_true(read.marks.at[i].start == made.marks.at[i].start &&
                        read.marks.at[i].end == made.marks.at[i].end);
        region_close(scratch);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_marked_text_reads_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A finding as JSON: its figures, a plain sentence, and quotes. */
#include <inttypes.h>
#include <math.h>

#include "compare/contrast/contrast.h"

enum { TOKENS_PER_RATE = 10000 };

static const char *const SIDE_KEYS[SIDES] = {"left", "right"};

static const char *range_name(const grouping *all, size_t first, size_t last)
{
    const group *groups = all->groups.at;
    return first == last
               ? groups[first].name
               : region_format(all->view->memory, "%s..%s", groups[first].name, groups[last].name);
}

static const char *side_name(const contrast *asked, group_range left, side which)
{
    if (which == LEFT)
        return range_name(asked->all, left.first, left.last);
    return left.first ? "the rest" : range_name(asked->all, left.last + 1, asked->compared - 1);
}

/* Puts what the finding is about, and returns that in words. */
static const char *put_subject(version_view *view, const feature *subject, json_t *object)
{
    region *memory = view->memory;
    if (subject->kind == TEMPLATE) {
        json_put(memory, object, "template", json_string(subject->template->id));
        json_put(memory, object, "text", json_string(subject->template->text));
        return region_format(memory, "%s \"%s\"", subject->template->id, subject->template->text);
    }
    if (subject->kind == TYPE || subject->kind == MEMBER)
        describe_names(view, subject->type, "type", object);
    if (subject->kind == TYPE)
        return readable_type(view, subject->type);
    const char *text =
        subject->words ? view_text(view, subject->words, subject->length) : subject->value;
    const char *key = subject->kind == WORD     ? "word"
                      : subject->kind == PHRASE ? "phrase"
                                                : "member";
    json_put(memory, object, key, json_string(text));
    return subject->kind == MEMBER
               ? region_format(memory, "\"%s\" as %s", text, readable_type(view, subject->type))
               : region_format(memory, "\"%s\"", text);
}

/* To two figures at least, and to three where a ratio would else read as 1. */
static const char *figure(region *memory, double value)
{
    return region_format(memory,
                         value >= 1 && value < 1.1 ? "%.3g"
                         : value < 10              ? "%.2g"
                                                   : "%.0f",
                         value);
}

static const char *count_and_rate(region *memory, const finding *found, side which)
{
    const proportions *counts = &found->test.counts;
    double rate = rate_on(*counts, which);
    if (found->set->index.whole_of.at[found->test.feature] != ALL_TOKENS)
        return region_format(memory, "%" PRId64 " of %" PRId64 ", %s%%", counts->hits[which],
                             counts->trials[which], figure(memory, 100 * rate));
    return region_format(memory, "%" PRId64 ", or %s per 10,000 tokens", counts->hits[which],
                         figure(memory, TOKENS_PER_RATE * rate));
}

static const char *summary_of(const contrast *asked, const finding *found, const char *subject)
{
    region *memory = asked->all->view->memory;
    proportions counts = found->test.counts;
    side high = higher_side(counts), low = !high;
    const char *more = side_name(asked, found->test.left, high);
    const char *less = side_name(asked, found->test.left, low);
    if (!counts.hits[low])
        return region_format(memory, "%s is in %s (%s), and never in %s.", subject, more,
                             count_and_rate(memory, found, high), less);
    return region_format(memory, "%s is %s times as frequent in %s (%s) as in %s (%s).", subject,
                         figure(memory, rate_on(counts, high) / rate_on(counts, low)), more,
                         count_and_rate(memory, found, high), less,
                         count_and_rate(memory, found, low));
}

static void add_quote(const grouping *all, const finding *found, side which, json_t *quotes)
{
    version_view *view = all->view;
    group_member quoted = found->quoted[which];
    if (!quoted.count)
        return;
    uint32_t place;
    stored_arrival from = grouping_arrival(all, quoted.first_arrival, &place);
    const group_row *row = &all->rows.at[place];
    quoter_put(view->quotes, &from, view_text(view, row->words, row->length),
               feature_place(all, found->subject, place), "text",
               json_add(view->memory, quotes, json_pack("{ss}", "side", SIDE_KEYS[which])));
}

static void put_trend(const contrast *asked, const finding *found, json_t *object)
{
    region *memory = asked->all->view->memory;
    json_t *counts = json_put(memory, object, "counts", json_array());
    json_t *rates = json_put(memory, object, "rates", json_array());
    for (size_t i = 0; i < asked->all->groups.count - asked->first_trend; i++) {
        json_add(memory, counts, json_integer(found->uses[i]));
        json_add(memory, rates, json_share(found->uses[i], found->wholes[i]));
    }
    json_put(memory, object, "left_name", json_string(side_name(asked, found->test.left, LEFT)));
    json_put(memory, object, "right_name", json_string(side_name(asked, found->test.left, RIGHT)));
}

void describe_finding(const contrast *asked, const finding *found, json_t *object)
{
    region *memory = asked->all->view->memory;
    proportions counts = found->test.counts;
    side high = higher_side(counts);
    const char *subject = put_subject(asked->all->view, found->subject, object);
    json_put(memory, object, "left", json_integer(counts.hits[LEFT]));
    json_put(memory, object, "right", json_integer(counts.hits[RIGHT]));
    json_put(memory, object, "left_rate", json_real(rate_on(counts, LEFT)));
    json_put(memory, object, "right_rate", json_real(rate_on(counts, RIGHT)));
    json_put(memory, object, "more_in", json_string(SIDE_KEYS[high]));
    json_put(memory, object, "log_ratio", json_real(found->log_ratio));
    json_put(memory, object, "effect", json_real(found->effect));
    json_put(memory, object, "p", json_real(exp(found->test.log_p)));
    json_put(memory, object, "summary", json_string(summary_of(asked, found, subject)));
    json_t *quotes = json_put(memory, object, "quotes", json_array());
    add_quote(asked->all, found, high, quotes);
    add_quote(asked->all, found, !high, quotes);
    if (asked->over)
        put_trend(asked, found, object);
    region_poll(memory);
}

#include "learn/starts/chunks/links.h"

/* A link is regular if it recurs, and not far less often than chance would have it: rules for any
 * link ever seen would let in nonsense. This is a share of its uses by chance. */
static const double REGULAR_SHARE = 0.5;

typedef struct {
    outline outline;
    uint32_t *uses;           /* by link */
    id_list seen;             /* the links that have any */
    double *firsts, *seconds; /* by sort, the sums of the uses */
    double total;
} link_counts;

static void count_links(link_counts *counts, const outline_node *phrase)
{
    const outline *o = &counts->outline;
    for (const outline_node *child = outline_at(o, phrase->first_child), *next; child;
         child = next) {
        if (is_phrase(child))
            count_links(counts, child);
        if (!(next = outline_at(o, child->next)))
            break;
        uint32_t link = link_between(o->plan, child, next);
        if (!counts->uses[link]++)
            vec_push(o->memory, &counts->seen, link);
        counts->firsts[sort_of(child)]++;
        counts->seconds[sort_of(next)]++;
        counts->total++;
    }
}

bool *links_learn(region *memory, layout *plan, const model *m, const id_list *sentences,
                  const class_id *class_of)
{
    size_t sorts = sorts_in(plan);
    bool *regular = NEW(memory, bool, sorts *sorts);
    region *scratch = region_child(memory);
    link_counts counts = {.outline = {.memory = scratch, .plan = plan},
                          .uses = NEW(scratch, uint32_t, sorts * sorts),
                          .firsts = NEW(scratch, double, sorts),
                          .seconds = NEW(scratch, double, sorts)};
    for_each (id, sentences)
        count_links(&counts, outline_sentence(&counts.outline, &m->sentences.at[*id], class_of));
    for_each (link, &counts.seen) {
        /* Its number in the notes must outlast the adding of classes. */
        uint32_t lasting = (uint32_t)(*link / sorts * MOST_CLASSES * FORMS + *link % sorts);
        double by_chance =
            counts.firsts[*link / sorts] * counts.seconds[*link % sorts] / counts.total;
        if (!layout_has_link(plan, lasting) && counts.uses[*link] - 1 > REGULAR_SHARE * by_chance)
            layout_add_role(plan, ID_NONE, role_code(ROLE_LINK, lasting));
        regular[*link] = layout_has_link(plan, lasting);
    }
    region_close(scratch);
    return regular;
}

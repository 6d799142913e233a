/* What the parts of a check share. */
#ifndef STORE_CHECK_INSPECTION_H
#define STORE_CHECK_INSPECTION_H

#include "base/json.h"
#include "store/rewind.h"

typedef struct {
    gs_store *store;
    region *memory;      /* lasts for the whole check */
    const char *version; /* the oldest to verify; NULL for all */
    json_t *problems;
    const char *part; /* the name of the one under way */
    size_t found;     /* problems in it */

    /* Every type, rule and sentence that is stored, with the counts of the version in hand. */
    history_walk *walk;
    reader in; /* the walk's */
} inspection;

void add_problem(inspection *check, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The parts. Each adds what it finds, or fails with GS_STORE at damage that it cannot read past. */
void check_file(inspection *check, region *scratch);
void check_schema(inspection *check, region *scratch);
void check_relations(inspection *check, region *scratch);
/* Loads the newest version, which the rest need. */
void check_derivations(inspection *check, region *scratch);
void check_symbols(inspection *check, region *scratch);
void check_bigrams(inspection *check, region *scratch);
void check_word_bigrams(inspection *check, region *scratch);
void check_members(inspection *check, region *scratch);
void check_rule_users(inspection *check, region *scratch);
void check_pairs(inspection *check, region *scratch);
void check_corrections(inspection *check, region *scratch);
/* Winds the model back, so it comes last. */
void check_versions(inspection *check, region *scratch);

#endif

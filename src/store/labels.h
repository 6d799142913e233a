/* What users call things: the tag, message and date of a new version, and the names of types. */
#ifndef STORE_LABELS_H
#define STORE_LABELS_H

#include "base/region.h"

/* Fails unless each part is well formed. NULL is an empty label. */
gs_version_label label_checked(region *memory, const gs_version_label *label);
/* The last day of a well-formed date, which may be a month or a year, in seconds since 1970. */
int64_t label_end_of_date(const char *date);
/* Fails if a version has the tag, which may be NULL. */
void label_require_free(gs_store *store, region *memory, const char *tag);
/* A free tag for `version` from the name of its file, after `prefix` if there is one. Input that
 * has no name gets the prefix alone. */
const char *label_tag_of_file(gs_store *store, region *memory, const char *prefix, const char *path,
                              int64_t version);

/* Whether exported grammars and trees can hold the name, and it cannot be taken for an id. */
bool label_can_name_type(const char *name);
/* Fails unless it can. */
void label_require_type_name(region *memory, const char *name);

#endif

/* What the verbs that commit a version say about it. */
#ifndef CLI_SUMMARY_H
#define CLI_SUMMARY_H

#include "cli/verb.h"

/* One line on a row of the view `versions`. */
void print_version_summary(const json_t *version);
/* The same on the store's newest version. */
void print_newest_version(const invocation *call);

#endif

/* A verb's run from the opening of its store to the end of the process. */
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "cli/verb.h"

int run_verb(const verb *chosen, invocation *call);
/* For atexit: makes a failed write to standard output an error, however the process ends. */
void check_standard_output(void);
/* A line on standard error, after the command's name. */
void print_notice(const char *message);
/* False once there is no point in producing more results. */
bool output_is_wanted(void);

#endif

/* The command line of one verb, read through argp. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/verb.h"

/* Sets the verb's own variables and returns the rest. `argv[0]` is the verb. Ends the process
 * after --help or a mistake. */
invocation *read_command_line(const verb *chosen, int argc, char **argv);

#endif

/* Progress on a terminal, and the signals that ask the command to stop. */
#ifndef CLI_MONITOR_H
#define CLI_MONITOR_H

#include "gramstore.h"

/* Catches the signals, and returns the monitor that tells the library of them. */
gs_monitor monitor_start(void);
/* The signal that was caught, or 0. */
int monitor_signal(void);
/* For a command that runs until it is told to stop: a signal cancels it, but is no failure. */
void monitor_expect_signal(void);
/* Wipes the progress line, before other output. */
void monitor_clear(void);
/* Shows no more progress: results are streaming to the same terminal. */
void monitor_yield_to_results(void);

#endif

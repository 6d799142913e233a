/* An SQLite file system that fails on cue. It never syncs, which keeps the tests quick. */
#ifndef TESTS_SUPPORT_FAULTS_H
#define TESTS_SUPPORT_FAULTS_H

#include <stdbool.h>

typedef enum {
    FAULT_IO_ONCE,   /* one call fails */
    FAULT_IO_STAYS,  /* that call and every later one fail */
    FAULT_DISK_FULL, /* every write from there on fails */
    FAULT_KILL,      /* the process gets SIGKILL, halfway through a write */
    FAULT_READ_ONLY  /* files open for reading only, and none can be made */
} fault_kind;

/* Makes it SQLite's default. The arguments suit cmocka's group set-up. */
int faults_install(void **state);
/* The fault strikes after this many calls of the kinds that it concerns have passed. */
void faults_arm(fault_kind kind, long calls);
/* Whether it struck. */
bool faults_disarm(void);

#endif

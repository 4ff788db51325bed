/* What the scenarios share. `workload NAME [NUMBER]` runs SCENARIO(NAME). */
#ifndef WORKLOAD_H
#define WORKLOAD_H

#include "contend.h"

#include <stdlib.h>

#define SCENARIO(name) void scenario_##name(__attribute__((unused)) long number)

extern char buffer[16 << 20];

/* These are inlined so that each use is a call path of its own. */
#define PUT(file, size) MUST(write(file, buffer, size) == (ssize_t)(size))
#define GET(file, size) MUST(read(file, buffer, size) == (ssize_t)(size))

int create(const char *name);
void await_child(pid_t child);
/* Makes the file "ready", and waits until the test has made the file "go". */
void meet_test(void);
/* Locks it twice, and keeps a thread waiting the second time. */
void fight_over(pthread_mutex_t *mutex);

#endif

/* Checks that calls reach the wrappers through whatever else interposes on them. */
#ifndef BIND_INTERPOSERS_H
#define BIND_INTERPOSERS_H

#include "format/counters.h"

/* Returns NULL, or why they do not. */
const char *interposers_check(needs_t needs) __attribute__((visibility("hidden")));

#endif

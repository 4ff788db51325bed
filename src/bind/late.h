/* What only the binding of dynamic programs can do. */
#ifndef BIND_LATE_H
#define BIND_LATE_H

#include "format/counters.h"

/* As bind_calls, for when other libraries are not initialised, and so must not be called. */
const char *bind_before_start(needs_t needs) __attribute__((visibility("hidden")));

#endif

/* What only the binding of dynamic programs can do. */
#ifndef BIND_LATE_H
#define BIND_LATE_H

#include "format/counters.h"

/* As bind_calls, but quicker, for when none of the program's code has run yet. */
const char *bind_before_start(needs_t needs) __attribute__((visibility("hidden")));

#endif

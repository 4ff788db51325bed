/* Finds the runtime, and tells it which code is PAPI's own. */
#ifndef IOSYNC_LOAD_RUNTIME_H
#define IOSYNC_LOAD_RUNTIME_H

#include "runtime_interface.h"

#pragma GCC visibility push(hidden)

/* On failure returns NULL, with the cause and what to do about it in `reason`. */
const struct iosync_runtime *iosync_load_runtime(char *reason, size_t size);

/* Returns NULL, or why it failed. */
const char *iosync_exclude_papi(const struct iosync_runtime *runtime);

#pragma GCC visibility pop

#endif

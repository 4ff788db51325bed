/* Makes calls reach their wrappers. late.c does it in libiosync.so, and static.c in libiosync.a. */
#ifndef BIND_BIND_H
#define BIND_BIND_H

#include "format/counters.h"

#pragma GCC visibility push(hidden)

/* These two return NULL, or why they failed. Nothing is ever unbound. */
const char *bind_calls(needs_t needs);
const char *bind_exclude_library(const void *address_inside);

void bind_forget_exclusions(void);

/* Repairs what a race with the loader may have undone. It is nearly always free. */
void bind_recheck(void);

#pragma GCC visibility pop

#endif

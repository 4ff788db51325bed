/* Replaces the addresses of libc's functions, wherever they are stored, with their wrappers'. */
#ifndef BIND_REDIRECT_H
#define BIND_REDIRECT_H

#include "bind/objects.h"
#include "wrap/real.h"

#define UNKNOWN_STDIO "this C library's stdio is laid out in a way that iosync does not know"

#pragma GCC visibility push(hidden)

/* Before glibc 2.34 a function can have two addresses, in libc and in libpthread. */
void redirect_learn(enum call_id id, uintptr_t address);
bool redirect_knows(uintptr_t address);

/* These work on the calls that any of `needs` asks for, and return false if they could not. */

/* From then on the loader itself hands out wrappers: to new libraries, lazy slots and dlsym. */
bool redirect_symbols(const struct object *libc, needs_t needs);

/* The GOT, and pointers in static data. */
bool redirect_pointers(const struct object *object, needs_t needs);

/* The entries of stdio's function tables, which lie in this object. */
bool redirect_slots(const struct object *libc, needs_t needs);

#pragma GCC visibility pop

#endif

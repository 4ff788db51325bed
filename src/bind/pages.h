/* Reads and rewrites words of a running program, whatever protection their pages have. */
#ifndef BIND_PAGES_H
#define BIND_PAGES_H

#include "bind/objects.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Keeps one page writable from word to word. */
struct patcher {
    uintptr_t relro;
    uintptr_t relro_size;
    uintptr_t page;
    bool was_read_only;
    bool failed;
};

#pragma GCC visibility push(hidden)

uintptr_t page_size(void);
bool page_is_readable(uintptr_t address);
bool pages_protect(uintptr_t start, uintptr_t end, int protection);

struct patcher patcher_for(const struct object *object);
/* Leaves the word alone if the program has changed it meanwhile. */
void patch_word(struct patcher *patcher, uintptr_t *word, uintptr_t expected, uintptr_t value);
/* Returns whether every word could be written. */
bool patcher_finish(struct patcher *patcher);

#pragma GCC visibility pop

#endif

/* Finds the call path of a call, nearly always without unwinding.
 *
 * Unwinding once shows where on the stack each return address lies. A later call from the same site
 * and depth has the same path if those words are unchanged, which takes a load per frame to check.
 * So most paths get exact totals. Calls that miss are unwound within a budget, and past it sampled,
 * with weights. */
#ifndef CORE_CALL_PATHS_H
#define CORE_CALL_PATHS_H

#include "core/locations.h"
#include "format/machine.h"

enum { PATH_SET_BITS = 5, PATH_WAYS = 8 };

_Static_assert(PATH_WAYS << PATH_SET_BITS == UINT8_MAX + 1, "a byte names a path");

/* Where a call came from. The anchor is an address in its wrapper's frame. */
struct origin {
    uintptr_t site;
    uintptr_t anchor;
};

struct known_path {
    struct origin origin;
    struct path_record *record;
    uint32_t stack;
    uint32_t unloadings;
    uint32_t family;
    uint32_t depth; /* of `frames`, which leaves out the site */
    struct known_frame {
        const uintptr_t *word;
        uintptr_t address;
    } frames[MAX_DEPTH];
};

struct path_cache {
    uint64_t budget_spent_until;
    uint64_t random;
    uint8_t paths_used; /* in order, so that a short process touches few pages */
    struct path_set {
        struct known_path *last_hit;
        uint8_t ways[PATH_WAYS];
        uint8_t ways_used;
        uint8_t next_victim;
    } sets[1 << PATH_SET_BITS];
    struct known_path paths[PATH_WAYS << PATH_SET_BITS];
};

#pragma GCC visibility push(hidden)

/* Looks through the ways of one set. */
struct known_path *path_search(struct path_cache *cache, struct origin origin, enum family family);

/* Unwinds, and remembers the path. What it returns lasts until the next call. */
struct known_path *path_learn(struct path_cache *cache, const struct thread_block *block,
                              struct origin origin, enum family family);

bool path_budget_allows(const struct path_cache *cache, uint64_t now);

/* For a call that missed: how many it should stand for if it is unwound, or 0 to pass it over. */
uint64_t path_sample_weight(struct path_cache *cache, const struct thread_block *block,
                            enum family family, uint64_t ticks, uint64_t bytes);

/* The thread's own totals for a stack. */
struct path_record *path_record_of(const struct thread_block *block, uint32_t stack,
                                   enum family family);

/* A stack of one frame. */
uint32_t stack_of_site(uintptr_t site);

#pragma GCC visibility pop

WRAPPER_INLINE size_t path_set_of(struct origin origin)
{
    return (origin.site + origin.anchor * 2) * 0x9e3779b97f4a7c15 >> (64 - PATH_SET_BITS);
}

/* Each return address that matches shows that the next frame exists, so no read leaves the stack.
 */
__attribute__((no_sanitize_address)) static inline bool
path_matches(const struct known_path *path, struct origin origin, enum family family)
{
    if (path->origin.site != origin.site || path->origin.anchor != origin.anchor ||
        path->family != family || path->unloadings != unloadings)
        return false;
    for (const struct known_frame *frame = path->frames; frame < path->frames + path->depth;
         frame++)
        if (unlikely(*frame->word != frame->address))
            return false;
    return true;
}

WRAPPER_INLINE struct known_path *path_find(struct path_cache *cache, struct origin origin,
                                            enum family family)
{
    struct known_path *path = cache->sets[path_set_of(origin)].last_hit;
    return likely(path && path_matches(path, origin, family)) ? path
                                                              : path_search(cache, origin, family);
}

#endif

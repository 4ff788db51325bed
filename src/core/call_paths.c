/* Unwinds stacks, records them, and decides when that can be afforded. */
#include "core/call_paths.h"

#include "core/hash.h"
#include "core/tables.h"
#include "format/clock.h"

#include <string.h>
#include <unwind.h>

enum {
    /* Unwinding may take this fraction of a thread's time, and save up for this long. */
    BUDGET_SHARE = 200,
    BUDGET_NSEC = 1000000000,
    /* An unwinding that took longer was kept off the CPU, which is no reason to stop. */
    LONGEST_UNWINDING_NSEC = 20000,
    /* Past the budget one small call in this many is unwound, and every one of this size or
     * length. */
    HIGHEST_WEIGHT = 128,
    CERTAIN_BYTES = 256 << 10,
    CERTAIN_NSEC = 500000,
    /* A path with this fraction of its thread's bytes or time is kept in the cache. */
    HEAVY_SHARE = 16,
    LARGEST_SEARCHED_FRAME = 1 << 20,
};

struct known_path *path_search(struct path_cache *cache, struct origin origin, enum family family)
{
    struct path_set *set = &cache->sets[path_set_of(origin)];
    for (int way = 0; way < set->ways_used; way++)
        if (path_matches(&cache->paths[set->ways[way]], origin, family))
            return set->last_hit = &cache->paths[set->ways[way]];
    return NULL;
}

struct unwinding {
    struct known_path *path;
    uintptr_t frame_start; /* 0 until the wrapper's caller is reached */
    bool is_checkable;
};

__attribute__((no_sanitize_address)) static const uintptr_t *
find_word(uintptr_t start, uintptr_t end, uintptr_t address)
{
    if (end <= start || end - start > LARGEST_SEARCHED_FRAME)
        return NULL;
    if (RETURN_ADDRESS_ENDS_FRAME)
        start = end - sizeof address;
    for (const uintptr_t *word = (const uintptr_t *)start; word < (const uintptr_t *)end; word++)
        if (*word == address)
            return word;
    return NULL;
}

/* The CFA of a context is that of the frame below it: where its own frame starts. */
static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *data)
{
    struct unwinding *unwinding = data;
    struct known_path *path = unwinding->path;
    int was_interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &was_interrupted);
    uintptr_t start = _Unwind_GetCFA(context);
    if (!address || path->depth == MAX_DEPTH - 1)
        return _URC_END_OF_STACK;
    if (unwinding->frame_start) {
        const uintptr_t *word = find_word(unwinding->frame_start, start, address);
        unwinding->is_checkable &= word != NULL;
        path->frames[path->depth++] =
            (struct known_frame){ word, address + (was_interrupted != 0) };
    }
    if (unwinding->frame_start || (address == path->origin.site && start > path->origin.anchor))
        unwinding->frame_start = start;
    return _URC_NO_REASON;
}

static uint32_t record_stack(const location_t *locations, uint32_t depth)
{
    uint64_t key = 0;
    for (uint32_t i = 0; i < depth; i++)
        key = hash_word(key, locations[i]);
    uint32_t stack = table_find(TABLE_OF(stacks), key);
    if (stack || records->locations_used >= LOCATION_CAPACITY)
        return stack;
    uint32_t first = __atomic_fetch_add(&records->locations_used, depth, __ATOMIC_RELAXED);
    if (first + depth > LOCATION_CAPACITY || !(stack = table_reserve(TABLE_OF(stacks), true)))
        return 0;
    memcpy(&records->locations[first], locations, depth * sizeof *locations);
    records->stacks[stack] = (struct stack_record){ .first_location = first, .depth = depth };
    return table_publish(TABLE_OF(stacks), stack, key, 0);
}

uint32_t stack_of_site(uintptr_t site)
{
    location_t location = locate(&(struct locator){ 0 }, site);
    return record_stack(&location, 1);
}

static __attribute__((noinline)) uint32_t stack_of_path(const struct known_path *path)
{
    struct locator locator = { 0 };
    location_t locations[MAX_DEPTH];
    locations[0] = locate(&locator, path->origin.site);
    for (uint32_t i = 0; i < path->depth; i++)
        locations[i + 1] = locate(&locator, path->frames[i].address);
    return record_stack(locations, path->depth + 1);
}

static void spend_budget(struct path_cache *cache, uint64_t start)
{
    uint64_t oldest = start - nsec_to_ticks(BUDGET_NSEC, clock_scale);
    if (!cache->budget_spent_until || (int64_t)(cache->budget_spent_until - oldest) < 0)
        cache->budget_spent_until = oldest;
    uint64_t taken = clock_ticks() - start;
    uint64_t longest = nsec_to_ticks(LONGEST_UNWINDING_NSEC, clock_scale);
    /* What must be unwound regardless puts the budget in no debt. */
    if (path_budget_allows(cache, start))
        cache->budget_spent_until += (taken < longest ? taken : longest) * BUDGET_SHARE;
}

bool path_budget_allows(const struct path_cache *cache, uint64_t now)
{
    return records->takes_every_stack || (int64_t)(now - cache->budget_spent_until) > 0;
}

static bool is_heavy(const struct known_path *path, const struct thread_block *block)
{
    const uint64_t *totals = block->counters;
    if (!path->record || path->family >= FAMILY_COUNT || path->unloadings != unloadings)
        return false;
    return path->record->ticks * HEAVY_SHARE >
               totals[COUNTER_IO_TICKS] + totals[COUNTER_SYNC_TICKS] ||
           (path->family <= FAMILY_WRITE &&
            path->record->bytes * HEAVY_SHARE > totals[FAMILY_COUNTER(path->family, FIELD_BYTES)]);
}

/* A new way, or the oldest that is not heavy, since a path is counted exactly for as long as it
 * stays. */
static struct known_path *take_way(struct path_cache *cache, const struct thread_block *block,
                                   size_t index)
{
    struct path_set *set = &cache->sets[index];
    if (set->ways_used < PATH_WAYS) {
        uint8_t place = set->ways[set->ways_used] = cache->paths_used++;
        set->ways_used++;
        return set->last_hit = &cache->paths[place];
    }
    for (int spared = 0;; spared++) {
        struct known_path *path = set->last_hit = &cache->paths[set->ways[set->next_victim]];
        set->next_victim = (set->next_victim + 1) % PATH_WAYS;
        if (spared == PATH_WAYS - 2 || !is_heavy(path, block))
            return path;
    }
}

struct known_path *path_learn(struct path_cache *cache, const struct thread_block *block,
                              struct origin origin, enum family family)
{
    uint64_t start = clock_ticks();
    struct known_path *path = take_way(cache, block, path_set_of(origin));
    /* No family matches this, in case a signal handler leaves by siglongjmp half-way. */
    path->family = UINT32_MAX;
    path->origin = origin;
    path->record = NULL;
    path->unloadings = unloadings;
    path->depth = 0;

    struct unwinding unwinding = { .path = path, .is_checkable = true };
    _Unwind_Backtrace(add_frame, &unwinding);
    path->stack = stack_of_path(path);
    if (unwinding.is_checkable)
        path->family = family;
    spend_budget(cache, start);
    return path;
}

/* Whether a sample would stand for too many bytes, outright or for the sizes that are usual. */
static bool is_too_coarse(const struct thread_block *block, enum family family, uint64_t bytes)
{
    return bytes > CERTAIN_BYTES ||
           (bytes && bytes * block->counters[FAMILY_COUNTER(family, FIELD_CALLS)] >
                         block->counters[FAMILY_COUNTER(family, FIELD_BYTES)] * 2 * HIGHEST_WEIGHT);
}

/* Larger and longer calls are likelier to be taken, which keeps the variance of the sums low. */
uint64_t path_sample_weight(struct path_cache *cache, const struct thread_block *block,
                            enum family family, uint64_t ticks, uint64_t bytes)
{
    uint64_t certain_ticks = nsec_to_ticks(CERTAIN_NSEC, clock_scale);
    if (records->slow_ticks < certain_ticks)
        certain_ticks = records->slow_ticks;
    uint64_t weight = HIGHEST_WEIGHT;
    while (weight > 1 &&
           (ticks * weight >= certain_ticks || is_too_coarse(block, family, bytes * weight)))
        weight /= 2;
    if (weight > 1 && !(records->sampled_families >> family & 1))
        __atomic_or_fetch(&records->sampled_families, 1U << family, __ATOMIC_RELAXED);
    return (hash_word((uintptr_t)cache, ++cache->random) & (weight - 1)) == 0 ? weight : 0;
}

static uint32_t find_path_record(uint64_t place, uint32_t stack, enum family family)
{
    uint64_t key = hash_word(hash_word(place, stack), family);
    uint32_t path = table_find(TABLE_OF(paths), key);
    if (path || !(path = table_reserve(TABLE_OF(paths), !stack)))
        return path;
    records->paths[path].stack = stack;
    records->paths[path].family = family;
    return table_publish(TABLE_OF(paths), path, key, 0);
}

struct path_record *path_record_of(const struct thread_block *block, uint32_t stack,
                                   enum family family)
{
    uint64_t place = (uint64_t)(block - arena->threads);
    uint32_t path = find_path_record(place, stack, family);
    return &records->paths[path ? path : find_path_record(place, 0, family)];
}

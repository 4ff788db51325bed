/* Finds and adds records in the shared tables, without locks: a writer can be killed at any moment.
 */
#ifndef CORE_TABLES_H
#define CORE_TABLES_H

#include "core/arena.h"
#include "format/machine.h"

/* Every record begins with its key. */
struct table {
    uint32_t *index;
    uint32_t mask;
    char *records;
    size_t record_size;
    uint32_t capacity;
    uint32_t *used;
};

#define TABLE_OF(name)                                                                            \
    (&(struct table){ records->name##_index, sizeof records->name##_index / sizeof(uint32_t) - 1, \
                      (char *)records->name, sizeof *records->name,                               \
                      sizeof records->name / sizeof *records->name, &records->name##_used })

WRAPPER_INLINE uint64_t *table_key(const struct table *table, uint32_t record)
{
    return (uint64_t *)(table->records + record * table->record_size);
}

/* The word of the index that holds the key's record, or that would. The index is at most half
 * full, so this returns NULL only if the program has written over it. */
WRAPPER_INLINE uint32_t *table_probe(const struct table *table, uint64_t key, uint32_t *record)
{
    enum { MOST_PROBES = 1024, FRONT_WORDS = 1 << 13 };
    /* The first probe stays at the front, so that a small table touches few pages. Locks that are
     * neighbours take runs of words, which a step of one would pile up. */
    uint64_t place = key % FRONT_WORDS;
    for (uint64_t probe = 0; probe < MOST_PROBES; place = key + probe++ * (key >> 42 | 1)) {
        uint32_t *word = &table->index[place & table->mask];
        *record = __atomic_load_n(word, __ATOMIC_ACQUIRE);
        if (likely(!*record || (*record < table->capacity && *table_key(table, *record) == key)))
            return word;
    }
    *record = 0;
    return NULL;
}

/* Returns 0 if there is none. */
WRAPPER_INLINE uint32_t table_find(const struct table *table, uint64_t key)
{
    uint32_t record;
    table_probe(table, key, &record);
    return record;
}

/* For records that belong to a file. Most files have one, which is then kept in the word `first`:
 * each place in the index would be another cache miss, and often another page. */
WRAPPER_INLINE uint32_t table_find_owned(const struct table *table, uint64_t key,
                                         const uint32_t *first)
{
    uint32_t record = __atomic_load_n(first, __ATOMIC_ACQUIRE);
    if (!record || (record < table->capacity && *table_key(table, record) == key))
        return record;
    return table_find(table, key);
}

#pragma GCC visibility push(hidden)

/* A zeroed record to fill in, or 0 if the table is full. The last tenth is kept for those that are
 * `essential`: each thread's own record for what did not fit, which keeps totals exact. */
uint32_t table_reserve(const struct table *table, bool essential);

/* Whether a stack may have one more record of a crowded table. Each gets a few, so that one busy
 * loop cannot take the room of all that comes after it. */
bool table_admits_late(uint32_t stack);

/* Gives the record its key, in place of the record `replaced` (or 0). Returns it, or the record of
 * whoever was quicker. */
uint32_t table_publish(const struct table *table, uint32_t record, uint64_t key, uint32_t replaced);
uint32_t table_publish_owned(const struct table *table, uint32_t record, uint64_t key,
                             uint32_t *first);

/* Returns 0, the empty string, if there is no room. */
text_t table_add_text(const void *text, size_t size);

#pragma GCC visibility pop

#endif

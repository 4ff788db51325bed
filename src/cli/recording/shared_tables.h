/* Reads the programs' tables without trusting them. */
#ifndef CLI_RECORDING_SHARED_TABLES_H
#define CLI_RECORDING_SHARED_TABLES_H

#include "format/records.h"

#include <glib.h>
#include <limits.h>
#include <string.h>

static inline uint32_t records_in_use(const uint32_t *used, size_t capacity)
{
    uint64_t end = (uint64_t)__atomic_load_n(used, __ATOMIC_ACQUIRE) + 1;
    return (uint32_t)MIN(end, capacity);
}

/* One past the last record in use. */
#define TABLE_END(records, name) \
    records_in_use(&(records)->name##_used, G_N_ELEMENTS((records)->name))

/* An index that a program wrote, or 0 if it is out of bounds. */
#define CHECKED(records, name, index) checked_index(index, G_N_ELEMENTS((records)->name))

static inline uint32_t checked_index(uint64_t index, size_t capacity)
{
    return index < capacity ? (uint32_t)index : 0;
}

/* Free the result. */
static inline char *shared_text(const struct records *records, text_t text)
{
    size_t start = CHECKED(records, text, text);
    const char *first = &records->text[start];
    return g_strndup(first, strnlen(first, MIN(PATH_MAX, TEXT_CAPACITY - start)));
}

#endif

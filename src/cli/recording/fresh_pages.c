/* Making a page of shared memory takes longer than an open. A program maps those that exist
 * sixteen at a time (table_reserve). */
#include "cli/recording/fresh_pages.h"

#include "cli/recording/shared_tables.h"
#include "format/advice.h"

#include <unistd.h>

/* Twice what the table has just grown by. */
static void make_ahead(void *table, size_t record_size, size_t capacity, uint32_t end,
                       uint32_t *previous_end)
{
    enum { MOST_BYTES = 4 << 20 };
    size_t page = (size_t)getpagesize();
    size_t growth = end > *previous_end ? end - *previous_end : 0;
    size_t size = MIN(MIN(2 * growth, capacity - end) * record_size, MOST_BYTES) & -page;
    uintptr_t start = ((uintptr_t)table + end * record_size) & -page;
    *previous_end = end;
    if (size)
        madvise((void *)start, size, MADV_POPULATE_WRITE);
}

void fresh_pages_make(struct fresh_pages *ends, struct records *records)
{
#define TABLE(name, record, capacity, ...)                                               \
    make_ahead(records->name, sizeof(struct record), capacity, TABLE_END(records, name), \
               &ends->name);
    RECORD_TABLES(TABLE)
#undef TABLE
}

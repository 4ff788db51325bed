/* Adds to the shared tables. */
#include "core/tables.h"

#include <string.h>

uint32_t table_reserve(const struct table *table, bool essential)
{
    uint32_t limit = essential ? table->capacity : table->capacity - table->capacity / 10;
    if (__atomic_load_n(table->used, __ATOMIC_RELAXED) >= limit - 1)
        return 0;
    uint32_t record = __atomic_add_fetch(table->used, 1, __ATOMIC_RELAXED);
    if (record >= table->capacity)
        return 0;
    /* A read that faults also maps the pages nearby, which the command has made. A write does not.
     */
    (void)*(volatile uint64_t *)table_key(table, record);
    return record;
}

bool table_admits_late(uint32_t stack)
{
    enum { LATE_RECORDS = 16 };
    uint32_t *taken =
        &records->stacks[stack % (sizeof records->stacks / sizeof *records->stacks)].late_records;
    return __atomic_load_n(taken, __ATOMIC_RELAXED) < LATE_RECORDS &&
           __atomic_add_fetch(taken, 1, __ATOMIC_RELAXED) <= LATE_RECORDS;
}

uint32_t table_publish(const struct table *table, uint32_t record, uint64_t key, uint32_t replaced)
{
    if (!record)
        return 0;
    __atomic_store_n(table_key(table, record), key, __ATOMIC_RELEASE);
    for (;;) {
        uint32_t found;
        uint32_t *word = table_probe(table, key, &found);
        if (!word || (found && found != replaced))
            return found;
        if (__atomic_compare_exchange_n(word, &found, record, false, __ATOMIC_RELEASE,
                                        __ATOMIC_RELAXED))
            return record;
    }
}

uint32_t table_publish_owned(const struct table *table, uint32_t record, uint64_t key,
                             uint32_t *first)
{
    uint32_t none = 0;
    __atomic_store_n(table_key(table, record), key, __ATOMIC_RELEASE);
    if (__atomic_compare_exchange_n(first, &none, record, false, __ATOMIC_RELEASE,
                                    __ATOMIC_RELAXED))
        return record;
    uint32_t found = table_find_owned(table, key, first);
    return found ? found : table_publish(table, record, key, 0);
}

text_t table_add_text(const void *text, size_t size)
{
    if (__atomic_load_n(&records->text_used, __ATOMIC_RELAXED) >= TEXT_CAPACITY)
        return 0;
    size_t start = 1 + (size_t)__atomic_fetch_add(&records->text_used, size + 1, __ATOMIC_RELAXED);
    if (start + size >= TEXT_CAPACITY)
        return 0;
    memcpy(&records->text[start], text, size);
    return (text_t)start;
}

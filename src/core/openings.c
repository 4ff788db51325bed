/* Counts the descriptors made and closed for each file and stack. */
#include "core/openings.h"

#include "core/descriptors.h"
#include "core/file_records.h"
#include "core/hash.h"
#include "core/tables.h"

#include <string.h>
#include <unistd.h>

static uint32_t descriptor_openings[REMEMBERED_DESCRIPTORS];
static unsigned int openings_limit;

void opening_begin(int descriptor, uint32_t file, uint32_t stack)
{
    uint64_t key = hash_word(file, stack);
    uint32_t *first = &records->files[file].first_opening;
    uint32_t opening = table_find_owned(TABLE_OF(openings), key, first);
    if (!opening && (opening = table_reserve(TABLE_OF(openings), true))) {
        records->openings[opening] = (struct opening_record){ .file = file, .stack = stack };
        opening = table_publish_owned(TABLE_OF(openings), opening, key, first);
    }
    __atomic_add_fetch(&records->openings[opening].opened, 1, __ATOMIC_RELAXED);
    /* Standard streams are meant to stay open, and so is what vfork's child gives its program. */
    if (descriptor <= STDERR_FILENO || descriptor >= REMEMBERED_DESCRIPTORS ||
        is_in_vfork_child()) {
        __atomic_add_fetch(&records->openings[opening].closed, 1, __ATOMIC_RELAXED);
        return;
    }
    /* If the number still has an opening, its close was one that we cannot see. */
    openings_end((unsigned int)descriptor, (unsigned int)descriptor);
    RAISE_TO(&openings_limit, (unsigned int)descriptor + 1);
    __atomic_store_n(&descriptor_openings[descriptor], opening + 1, __ATOMIC_RELAXED);
}

void openings_end(unsigned int first, unsigned int last)
{
    unsigned int limit =
        is_in_vfork_child() ? 0 : __atomic_load_n(&openings_limit, __ATOMIC_RELAXED);
    for (unsigned int descriptor = first; descriptor <= last && descriptor < limit; descriptor++) {
        uint32_t opening =
            __atomic_exchange_n(&descriptor_openings[descriptor], 0, __ATOMIC_RELAXED);
        if (opening)
            __atomic_add_fetch(&records->openings[opening - 1].closed, 1, __ATOMIC_RELAXED);
    }
}

void openings_disown(void)
{
    memset(descriptor_openings, 0, openings_limit * sizeof *descriptor_openings);
    openings_limit = 0;
}

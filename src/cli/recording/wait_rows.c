/* Writes locks and call paths. */
#include "cli/recording/wait_rows.h"

#include "cli/recording/file_rows.h"
#include "cli/recording/shared_tables.h"

struct lock_waits {
    uint64_t waits;
    uint64_t ticks;
    uint64_t longest_ticks;
};

static void write_locks(struct writer *writer)
{
    const struct records *records = writer->run.records;
    uint32_t lock_end = TABLE_END(records, locks);
    g_autofree struct lock_waits *sums = g_new0(struct lock_waits, lock_end);
    for (uint32_t i = 0; i < TABLE_END(records, waits); i++) {
        struct wait_record wait = records->waits[i];
        if (!wait.waits || wait.lock >= lock_end)
            continue;
        struct lock_waits *sum = &sums[wait.lock];
        *sum = (struct lock_waits){ sum->waits + wait.waits, sum->ticks + wait.ticks,
                                    MAX(sum->longest_ticks, wait.longest_ticks) };
        store_insert(writer->store, "lock_waits", "innnii", lock_id(wait.lock), I(wait.thread_id),
                     writer_stack(writer, wait.stack), writer_stack(writer, wait.holder_stack),
                     I(wait.waits), nsec_of(wait.ticks));
    }
    for (uint32_t i = 0; i < lock_end; i++) {
        struct lock_record lock = records->locks[i];
        if (!lock.acquisitions && !sums[i].waits)
            continue;
        g_autofree char *name = i ? symbols_lock_name(writer->symbols, &lock) : g_strdup("(other)");
        store_insert(writer->store, "locks", "ittnnniiii", lock_id(i),
                     i ? operation_names[lock.family % FAMILY_COUNT] : "other", name,
                     I(lock.process_id), I(location_address(lock.location)),
                     writer_stack(writer, lock.first_stack), I(lock.acquisitions), I(sums[i].waits),
                     nsec_of(sums[i].ticks), nsec_of(sums[i].longest_ticks));
    }
}

struct path_sum {
    uint32_t stack;
    enum family family;
    int64_t file; /* 0 for none or several */
    bool is_estimated;
    uint64_t calls;
    uint64_t bytes;
    uint64_t ticks;
};

static void write_call_paths(struct writer *writer)
{
    const struct records *records = writer->run.records;
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) sums = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; i < TABLE_END(records, paths); i++) {
        struct path_record path = records->paths[i];
        if (!path.calls || path.family >= FAMILY_COUNT)
            continue;
        int64_t file = path.file > 0 ? file_rows_id(writer->files, (uint32_t)path.file) : 0;
        void *key = GSIZE_TO_POINTER((gsize)path.stack * FAMILY_COUNT + path.family);
        struct path_sum *sum = g_hash_table_lookup(known, key);
        if (!sum) {
            sum = g_memdup2(&(struct path_sum){ .stack = path.stack,
                                                .family = (enum family)path.family,
                                                .file = file },
                            sizeof *sum);
            g_hash_table_insert(known, key, sum);
            g_ptr_array_add(sums, sum);
        }
        sum->file = sum->file == file ? file : 0;
        sum->is_estimated |= path.is_estimated;
        sum->calls += path.calls;
        sum->bytes += path.bytes;
        sum->ticks += path.ticks;
    }
    for (guint i = 0; i < sums->len; i++) {
        const struct path_sum *sum = sums->pdata[i];
        store_insert(writer->store, "call_paths", "ntniiii", writer_stack(writer, sum->stack),
                     operation_names[sum->family], sum->file, I(sum->calls), I(sum->bytes),
                     nsec_of(sum->ticks), I(sum->is_estimated));
    }
}

void wait_rows_write(struct writer *writer)
{
    write_locks(writer);
    write_call_paths(writer);
}

/* Writes locks and call paths. */
#include "cli/recording/wait_rows.h"

#include "cli/recording/file_rows.h"
#include "cli/recording/shared_tables.h"

/* Adds the rows up in `sums`, by lock. */
static void write_waits(struct writer *writer, struct wait_total *sums, uint32_t lock_end)
{
    const struct records *records = writer->run.records;
    for (uint32_t i = 1; i < TABLE_END(records, waits); i++) {
        struct wait_record wait = records->waits[i];
        if (!wait.waits || wait.lock >= lock_end)
            continue;
        sums[wait.lock].waits += wait.waits;
        sums[wait.lock].ticks += wait.ticks;
        store_insert(writer->store, "lock_waits", "innnii", lock_id(wait.lock), I(wait.thread_id),
                     writer_stack(writer, wait.stack), writer_stack(writer, wait.holder_stack),
                     I(wait.waits), nsec_of(wait.ticks));
    }
}

static void write_locks(struct writer *writer)
{
    const struct records *records = writer->run.records;
    uint32_t lock_end = TABLE_END(records, locks);
    struct wait_total *listed = g_new0(struct wait_total, lock_end);
    write_waits(writer, listed, lock_end);
    for (uint32_t i = 0; i < lock_end; i++) {
        struct lock_record lock = records->locks[i];
        if (!lock.acquisitions && !lock.flags)
            continue;
        /* Reading a page of shared memory makes it exist. */
        struct wait_total total = lock.flags ? records->wait_totals[i] : (struct wait_total){ 0 };
        g_autofree char *name = i ? symbols_lock_name(writer->symbols, &lock) : g_strdup("(other)");
        store_insert(writer->store, "locks", "ittnnniiii", lock_id(i),
                     i ? operation_names[lock.family % FAMILY_COUNT] : "other", name,
                     I(lock.process_id), I(location_address(lock.location)),
                     writer_stack(writer, lock.first_stack), I(lock.acquisitions), I(total.waits),
                     nsec_of(total.ticks), nsec_of(total.longest_ticks));
        if (total.waits > listed[i].waits)
            store_insert(writer->store, "lock_waits", "innnii", lock_id(i), I(0), I(0), I(0),
                         I(total.waits - listed[i].waits),
                         nsec_of(total.ticks - MIN(total.ticks, listed[i].ticks)));
    }
    g_free(listed);
}

struct path_sum {
    uint32_t stack;
    enum family family;
    int64_t file; /* 0 for none or several */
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
        int64_t file = path.file > 0 ? file_rows_id(writer, (uint32_t)path.file) : 0;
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
        sum->calls += path.calls;
        sum->bytes += path.bytes;
        sum->ticks += path.ticks;
    }
    for (guint i = 0; i < sums->len; i++) {
        const struct path_sum *sum = sums->pdata[i];
        store_insert(writer->store, "call_paths", "ntniiii", writer_stack(writer, sum->stack),
                     operation_names[sum->family], sum->file, I(sum->calls), I(sum->bytes),
                     nsec_of(sum->ticks), I(records->sampled_families >> sum->family & 1));
    }
}

void wait_rows_write(struct writer *writer)
{
    write_locks(writer);
    write_call_paths(writer);
}

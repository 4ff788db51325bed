/* Drives the structures that the runtime's threads share, for ThreadSanitizer. It links the core
 * directly, since the wrappers lie beneath the sanitizer's own and cannot be instrumented. */
#include "core/descriptors.h"
#include "core/event_set.h"
#include "core/hash.h"
#include "core/phases.h"
#include "core/tables.h"
#include "core/timeline.h"
#include "support/case.h"

#include <sys/mman.h>

enum { WAVES = 20, THREADS = 8, CALLS = 200, KEYS = 50 };
static const int write_calls = FAMILY_COUNTER(FAMILY_WRITE, FIELD_CALLS);
static pthread_barrier_t barrier;
static int ends[2];

static void record_call(struct thread_block *block, int call)
{
    uint64_t key = hash_word(1, (uint64_t)(call % KEYS));
    uint32_t record = table_find(TABLE_OF(samples), key);
    if (!record) {
        record = table_reserve(TABLE_OF(samples), false);
        records->samples[record].location = key;
        record = table_publish(TABLE_OF(samples), record, key, 0);
    }
    REQUIRE(records->samples[record].location == key && table_add_text("text", 4));
    __atomic_add_fetch(&records->samples[record].count, 1, __ATOMIC_RELAXED);
    timeline_add(block, (struct timeline_entry){ .bytes = 1 });
    if (call % KEYS == 0)
        phase_mark(FIRST_MARK + (uint32_t)call / KEYS);
    phase_settle(block);
}

static void *count_calls(void *unused)
{
    const int codes[] = { event_find("WRITE_CALLS"), event_find("WRITE_NS:pipe:process") };
    struct iosync_set *set = calloc(1, sizeof *set);
    long long *values;
    pthread_barrier_wait(&barrier);
    event_set_fill(set, codes, 2);
    for (int call = 0; call < CALLS; call++) {
        REQUIRE(!event_set_start(set));
        struct thread thread = this_thread();
        REQUIRE(thread.needs & NEED(KINDS));
        REQUIRE(descriptor_row(ends[call % 2]) == ROW_PIPE);
        descriptors_forget_between((unsigned int)ends[0], (unsigned int)ends[0]);
        __atomic_add_fetch(&thread.block->counters[write_calls], 1, __ATOMIC_RELAXED);
        if (records)
            record_call(thread.block, call);
        REQUIRE(event_set_read(set, &values) == 0 && values[0] == 1);
        event_set_stop(set);
    }
    free(set);
    /* A block is handed on once the kernel says that its thread has gone, which the sanitizer
     * cannot see. So a wave's threads go together, and are joined before the next wave. */
    pthread_barrier_wait(&barrier);
    return unused;
}

static void run_waves(void)
{
    for (int wave = 0; wave < WAVES; wave++) {
        pthread_t threads[THREADS];
        for (int i = 0; i < THREADS; i++)
            REQUIRE(pthread_create(&threads[i], NULL, count_calls, NULL) == 0);
        for (int i = 0; i < THREADS; i++)
            REQUIRE(pthread_join(threads[i], NULL) == 0);
    }
}

static void *map_zeros(size_t size)
{
    return mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

/* With an argument, it counts as under iosync record. */
int main(int count, char **arguments)
{
    (void)arguments;
    const long long calls = (long long)WAVES * THREADS * CALLS;
    REQUIRE(pipe(ends) == 0 && pthread_barrier_init(&barrier, NULL, THREADS) == 0);
    if (count > 1) {
        arena = map_zeros(sizeof *arena);
        records = map_zeros(sizeof *records);
        arena_enter_child();
        /* As the runtime does when it is preloaded, before there are threads. */
        this_thread();
    }
    run_waves();

    uint64_t total = 0;
    sum_over_threads(&write_calls, 1, &total);
    expect("calls", (long long)total, calls);
    expect("needs that are left", (long long)process_needs(), NEED(ALWAYS));
    if (records) {
        uint64_t recorded = 0;
        for (uint32_t record = 1; record <= records->samples_used; record++)
            recorded += records->samples[record].count;
        expect("recorded calls", (long long)recorded, calls);
        expect("calls on the timeline", (long long)records->timeline_written, calls);
    }
    return failed;
}

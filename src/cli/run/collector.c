/* Gathers the counts of threads, processes and marks from the arena. */
#include "cli/run/collector.h"

#include "format/machine.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>

static void add_counts(struct counts *sum, const uint64_t *values)
{
    for (int i = 0; i < COUNTER_COUNT; i++)
        sum->values[i] += load_counter(&values[i]);
}

struct counts counts_since(const struct counts *now, const struct counts *before)
{
    struct counts change;
    for (int i = 0; i < COUNTER_COUNT; i++)
        change.values[i] = now->values[i] - before->values[i];
    return change;
}

struct counts thread_counts(const struct thread_row *thread)
{
    struct counts counts = { 0 };
    for (int i = 0; i < thread->moved_count; i++)
        counts.values[thread->moved[i].counter] = thread->moved[i].value;
    return counts;
}

struct counts process_counts(const struct process_row *process)
{
    struct counts sum = { 0 };
    for (guint i = 0; i < process->threads->len; i++)
        add_counts(&sum, thread_counts(process->threads->pdata[i]).values);
    return sum;
}

void collector_init(struct collector *collector, struct arena *arena)
{
    struct stat namespace = { 0 };
    stat("/proc/self/ns/pid", &namespace);
    *collector = (struct collector){
        .arena = arena,
        .id_namespace = namespace.st_ino,
        .processes = g_ptr_array_new(),
        .marks = g_ptr_array_new(),
        .unmeasured = g_ptr_array_new(),
        .ended_ids = g_hash_table_new(NULL, NULL),
        .sampled = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
}

static uint32_t thread_end(const struct arena *arena)
{
    uint32_t end = __atomic_load_n(&arena->thread_end, __ATOMIC_SEQ_CST);
    return MIN(end, ARENA_THREADS);
}

static uint32_t process_end(const struct arena *arena)
{
    uint32_t end = __atomic_load_n(&arena->process_end, __ATOMIC_SEQ_CST);
    return MIN(end, ARENA_PROCESSES);
}

/* 0 if the thread's place is free. */
static uint32_t process_place(const struct arena *arena, uint32_t thread)
{
    return (uint32_t)__atomic_load_n(&arena->thread_processes[thread], __ATOMIC_SEQ_CST) %
           ARENA_PROCESSES;
}

void collector_alert_threads(const struct collector *collector, uint64_t now)
{
    for (uint32_t place = 0; place < thread_end(collector->arena); place++)
        if (process_place(collector->arena, place))
            thread_block_alert(&collector->arena->threads[place], now);
}

struct thread_reading {
    struct counts all;
    struct counts in_phase;
    uint32_t mark;
};

/* How often one pass may wait for threads to finish a change. One that was killed never does. */
enum { PATIENCE = 100 };

static struct thread_reading read_thread(struct collector *collector,
                                         const struct thread_block *block)
{
    struct thread_reading reading;
    for (;; collector->patience--) {
        uint32_t changes = __atomic_load_n(&block->phase_changes, __ATOMIC_ACQUIRE);
        reading = (struct thread_reading){ .mark = block->mark % ARENA_MARKS };
        if (!block->is_paused)
            for (int i = 0; i < COUNTER_COUNT; i++)
                reading.in_phase.values[i] =
                    load_counter(&block->counters[i]) - load_counter(&block->at_phase_start[i]);
        reading.all = reading.in_phase;
        add_counts(&reading.all, block->collected);
        __atomic_thread_fence(__ATOMIC_ACQUIRE);
        if (!collector->patience ||
            (changes % 2 == 0 &&
             changes == __atomic_load_n(&block->phase_changes, __ATOMIC_RELAXED)))
            break;
        sched_yield();
    }
    return reading;
}

/* `source` is a thread's block, or a process's sum of its exited threads. */
static void sample_thread(struct collector *collector, void *source, int process_id, int thread_id,
                          const struct counts *now)
{
    if (!collector->on_thread_sample)
        return;
    const struct counts *before = g_hash_table_lookup(collector->sampled, source);
    struct counts change = before ? counts_since(now, before) : *now;
    g_hash_table_insert(collector->sampled, source, g_memdup2(now, sizeof *now));
    collector->on_thread_sample(process_id, thread_id, &change, collector->data);
}

struct counts collector_sample(struct collector *collector, bool by_thread)
{
    struct arena *arena = collector->arena;
    struct counts total = collector->total;
    collector->patience = PATIENCE;
    for (uint32_t place = 0; place < thread_end(arena); place++) {
        uint32_t process = process_place(arena, place);
        if (!process)
            continue;
        struct thread_block *block = &arena->threads[place];
        struct thread_reading reading = read_thread(collector, block);
        add_counts(&total, reading.all.values);
        if (by_thread)
            sample_thread(collector, block, arena->process_ids[process], block->thread_id,
                          &reading.all);
    }
    for (uint32_t place = 1; place < process_end(arena); place++) {
        struct shared_process *process = &arena->processes[place];
        if (!arena->process_ids[place] || !process->exited_threads)
            continue;
        struct counts exited = { 0 };
        add_counts(&exited, process->exited);
        add_counts(&total, exited.values);
        if (by_thread)
            sample_thread(collector, process, arena->process_ids[place], 0, &exited);
    }
    return total;
}

static struct mark_row *mark_row(struct collector *collector, uint32_t place)
{
    struct mark_row **row = &collector->mark_rows[place % ARENA_MARKS];
    if (!*row)
        *row = g_new0(struct mark_row, 1);
    return *row;
}

static void add_thread_row(struct collector *collector, struct process_row *process, void *source,
                           int id, char *name, const struct counts *counts)
{
    int moved = 0;
    for (int i = 0; i < COUNTER_COUNT; i++)
        moved += counts->values[i] != 0;
    struct thread_row *row = g_malloc(sizeof *row + (size_t)moved * sizeof *row->moved);
    row->id = id;
    row->name = name;
    row->moved_count = 0;
    for (int i = 0; i < COUNTER_COUNT; i++)
        if (counts->values[i])
            row->moved[row->moved_count++] = (struct moved_counter){ i, counts->values[i] };
    g_ptr_array_add(process->threads, row);
    add_counts(&collector->total, counts->values);
    sample_thread(collector, source, process->id, id, counts);
    g_hash_table_remove(collector->sampled, source);
}

static struct process_row *take_process(struct collector *collector, uint32_t place, uint64_t now)
{
    struct shared_process *process = &collector->arena->processes[place];
    struct process_row *row = g_new(struct process_row, 1);
    *row = (struct process_row){
        .id = collector->arena->process_ids[place],
        .parent_id = process->parent_id,
        .command = g_strndup(process->command, LABEL_SIZE),
        .started_at = process->started_at,
        .thread_count = process->exited_threads,
        .threads = g_ptr_array_new(),
    };
    row->command = g_realloc(row->command, strlen(row->command) + 1);
    g_ptr_array_add(collector->processes, row);
    g_hash_table_add(collector->ended_ids, GINT_TO_POINTER(row->id));
    if (process->awaits_program)
        g_ptr_array_add(collector->unmeasured, g_strndup(process->next_program, LABEL_SIZE));
    if (row->thread_count) {
        struct counts exited = { 0 };
        add_counts(&exited, process->exited);
        add_thread_row(collector, row, process, 0,
                       g_strdup_printf("%" G_GUINT64_FORMAT " exited threads", row->thread_count),
                       &exited);
    }
    /* Only a process that makes marks times them, or each child would add its parent's time again.
     */
    uint64_t since = process->mark_since;
    if (since && now > since)
        mark_row(collector, process->mark)->ticks += now - since;
    return row;
}

static void take_thread(struct collector *collector, struct process_row *process,
                        struct thread_block *block)
{
    struct thread_reading reading = read_thread(collector, block);
    add_counts(&mark_row(collector, reading.mark)->counts, reading.in_phase.values);
    add_thread_row(collector, process, block, block->thread_id,
                   g_strndup(block->name, THREAD_NAME_SIZE), &reading.all);
    process->thread_count++;
}

/* An id from another namespace means nothing here, so that process is kept to the end. */
static bool is_in_view(const struct collector *collector, uint32_t place)
{
    uint64_t namespace = collector->arena->processes[place].id_namespace;
    return namespace == collector->id_namespace || !namespace;
}

static bool has_ended(const struct collector *collector, uint32_t place)
{
    const struct shared_process *process = &collector->arena->processes[place];
    int id = collector->arena->process_ids[place];
    return __atomic_load_n(&process->is_ready, __ATOMIC_ACQUIRE) && is_in_view(collector, place) &&
           kill(id, 0) != 0 && errno == ESRCH;
}

enum fate { STAYS, IS_TAKEN, IS_FREED };

/* These are found first: then the process of each, if it attached, is sure to be taken in this
 * pass. */
static void find_ended_notes(const struct collector *collector, uint8_t *fates)
{
    const struct arena *arena = collector->arena;
    for (uint32_t place = 1; place < process_end(arena); place++)
        if (arena->processes[place].is_note && has_ended(collector, place))
            fates[place] = IS_FREED;
}

/* A note whose program never attached stands for one that could not be measured. */
static void take_notes(struct collector *collector, const uint8_t *fates, uint32_t end)
{
    for (uint32_t place = 1; place < end; place++) {
        const struct shared_process *process = &collector->arena->processes[place];
        if (fates[place] == IS_FREED && process->is_note &&
            !g_hash_table_contains(collector->ended_ids,
                                   GINT_TO_POINTER(collector->arena->process_ids[place])))
            g_ptr_array_add(collector->unmeasured, g_strndup(process->command, LABEL_SIZE));
    }
}

static void take_processes(struct collector *collector, uint64_t now, bool running_too)
{
    struct arena *arena = collector->arena;
    uint8_t fates[ARENA_PROCESSES] = { STAYS };
    collector->patience = PATIENCE;
    find_ended_notes(collector, fates);
    uint32_t end = process_end(arena);
    struct process_row *rows[ARENA_PROCESSES] = { NULL };
    for (uint32_t place = 1; place < end; place++) {
        if (!__atomic_load_n(&arena->processes[place].is_ready, __ATOMIC_ACQUIRE) ||
            arena->processes[place].is_note)
            continue;
        fates[place] = has_ended(collector, place) ? IS_FREED : running_too ? IS_TAKEN : STAYS;
        if (fates[place] == STAYS)
            continue;
        guint unmeasured = collector->unmeasured->len;
        rows[place] = take_process(collector, place, now);
        if (fates[place] == IS_TAKEN) {
            /* It may only be half-way through its exec. */
            g_ptr_array_set_size(collector->unmeasured, (gint)unmeasured);
            collector->still_running += is_in_view(collector, place);
        }
    }
    take_notes(collector, fates, end);

    for (uint32_t place = 0; place < thread_end(arena); place++) {
        uint32_t process = process_place(arena, place);
        if (!rows[process])
            continue;
        take_thread(collector, rows[process], &arena->threads[place]);
        if (fates[process] == IS_FREED) {
            memset(&arena->threads[place], 0, sizeof arena->threads[place]);
            __atomic_store_n(&arena->thread_processes[place], 0, __ATOMIC_RELEASE);
        }
    }
    for (uint32_t place = 1; place < end; place++) {
        if (fates[place] == IS_FREED) {
            memset(&arena->processes[place], 0, sizeof arena->processes[place]);
            __atomic_store_n(&arena->process_ids[place], 0, __ATOMIC_RELEASE);
        }
    }
}

void collector_reap(struct collector *collector, uint64_t now)
{
    take_processes(collector, now, false);
}

static int compare_numbers(uint64_t left, uint64_t right)
{
    return (left > right) - (left < right);
}

static int by_first_use(const void *left, const void *right)
{
    return compare_numbers((*(struct mark_row *const *)left)->first_at,
                           (*(struct mark_row *const *)right)->first_at);
}

static int by_start(const void *left, const void *right)
{
    return compare_numbers((*(struct process_row *const *)left)->started_at,
                           (*(struct process_row *const *)right)->started_at);
}

static void take_marks(struct collector *collector)
{
    for (uint32_t place = 0; place < ARENA_MARKS; place++) {
        const struct shared_mark *mark = &collector->arena->marks[place];
        if (place != MARK_NONE && !mark->visits)
            continue;
        struct mark_row *row = mark_row(collector, place);
        row->label = mark_label(collector->arena, place);
        row->first_at = place == MARK_OTHER ? UINT64_MAX : mark->label.first_at;
        row->visits = mark->visits;
        row->ticks += mark->ticks;
        add_counts(&row->counts, mark->counters);
        g_ptr_array_add(collector->marks, row);
    }
    g_ptr_array_sort(collector->marks, by_first_use);
}

char *mark_label(const struct arena *arena, uint32_t place)
{
    if (place < FIRST_MARK)
        return g_strdup(place == MARK_NONE ? "(before any mark)" : "(other marks)");
    return g_strndup(arena->marks[place % ARENA_MARKS].label.text, LABEL_SIZE);
}

void collector_finish(struct collector *collector, uint64_t now)
{
    take_processes(collector, now, true);
    g_ptr_array_sort(collector->processes, by_start);
    if (collector->arena->uses_marks)
        take_marks(collector);
}

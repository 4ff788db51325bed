/* Compares a run's counts with the kernel's, and names what could not be measured. */
#include "cli/run/coverage.h"

#include "cli/text.h"

#include <inttypes.h>
#include <string.h>
#include <sys/wait.h>

static struct kernel_io own_io(void)
{
    struct kernel_io io = { 0 };
    g_autofree char *text = NULL;
    if (g_file_get_contents("/proc/self/io", &text, NULL, NULL))
        sscanf(text,
               "rchar: %" SCNu64 " wchar: %" SCNu64 " syscr: %*u syscw: %*u read_bytes: %" SCNu64
               " write_bytes: %" SCNu64,
               &io.transferred[FAMILY_READ], &io.transferred[FAMILY_WRITE], &io.stored[FAMILY_READ],
               &io.stored[FAMILY_WRITE]);
    return io;
}

/* Only root may read an ended process's totals, but waiting for it adds them to ours. */
struct kernel_io coverage_wait(struct run *run)
{
    struct kernel_io before = own_io();
    wait4(run->child.id, &run->wait_status, 0, &run->usage);
    struct kernel_io io = own_io();
    for (int family = FAMILY_READ; family <= FAMILY_WRITE; family++) {
        io.transferred[family] -= before.transferred[family];
        io.stored[family] -= before.stored[family];
    }
    return io;
}

/* What the loader and libc move by themselves in an ordinary program. */
static uint64_t ordinary_transfers(const struct run *run, enum family family)
{
    enum { READ_PER_PROCESS = 48 << 10, READ_PER_OBJECT = 2 << 10, WRITTEN_PER_PROCESS = 4 << 10 };
    uint64_t processes = 1 + run->collector.processes->len;
    if (family == FAMILY_WRITE)
        return WRITTEN_PER_PROCESS * processes;
    return READ_PER_PROCESS * processes + (uint64_t)READ_PER_OBJECT * run->arena->loaded_objects;
}

/* Storage moves whole blocks, and programs and their libraries are read through mappings. */
static uint64_t ordinary_storage(const struct run *run, enum family family)
{
    enum { PER_CALL = 16 << 10, READ = 64 << 20, READ_PER_OBJECT = 2 << 20, WRITTEN = 8 << 20 };
    const uint64_t *totals = run->collector.total.values;
    uint64_t calls = totals[FAMILY_COUNTER(family, FIELD_CALLS)] +
                     totals[FAMILY_COUNTER(FAMILY_OPEN, FIELD_CALLS)] +
                     totals[FAMILY_COUNTER(FAMILY_STAT, FIELD_CALLS)] +
                     totals[FAMILY_COUNTER(FAMILY_META, FIELD_CALLS)];
    return PER_CALL * calls + (family == FAMILY_WRITE
                                   ? WRITTEN
                                   : READ + (uint64_t)READ_PER_OBJECT * run->arena->loaded_objects);
}

static void compare_with_kernel(struct run *run, struct kernel_io kernel, enum family family)
{
    const uint64_t *totals = run->collector.total.values;
    const char *verb = family == FAMILY_READ ? "read" : "written";
    uint64_t counted = totals[FAMILY_COUNTER(family, FIELD_BYTES)];
    uint64_t transferred = kernel.transferred[family];
    if (transferred > counted + counted / 10 + ordinary_transfers(run, family))
        run_note(
            run,
            "The kernel saw %s %s, but only %s went through libc where iosync could count it. "
            "The rest bypassed libc, in inline system calls or in programs that were not measured.",
            text_bytes((double)transferred).text, verb, text_bytes((double)counted).text);
    else if (kernel.stored[family] > 2 * counted + ordinary_storage(run, family))
        run_note(run,
                 "The kernel saw %s %s on storage, but only %s went through libc. "
                 "The rest bypassed libc, through mapped files, io_uring or native AIO.",
                 text_bytes((double)kernel.stored[family]).text, verb,
                 text_bytes((double)counted).text);
}

static void note_unmeasured(struct run *run, const char *name, struct obstacle obstacle)
{
    run_note(run, "%s was not measured: it %s.", *name ? name : "A program",
             obstacle.cause ? obstacle.cause
                            : "ended too soon, ran under another iosync, or could not reach the "
                              "shared memory (another user or namespace, seccomp, or 'ulimit -v')");
}

static void note_unmeasured_children(struct run *run)
{
    enum { MOST_NAMED = 5 };
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < run->collector.unmeasured->len; i++) {
        char *name = run->collector.unmeasured->pdata[i];
        if (g_hash_table_add(seen, name) && g_hash_table_size(seen) <= MOST_NAMED)
            note_unmeasured(run, name, program_obstacle(name));
    }
    if (g_hash_table_size(seen) > MOST_NAMED)
        run_note(run, "Nor were %u other programs.", g_hash_table_size(seen) - MOST_NAMED);
}

static void note_kernel_events(struct run *run)
{
    for (int i = 0; i < run->options->selection.count; i++) {
        const struct chosen_event *chosen = &run->options->selection.events[i];
        if (!chosen->kernel)
            continue;
        struct kernel_reading reading = kernel_event_read(chosen->kernel);
        if (!reading.absence && reading.is_user_only)
            run_note(run,
                     "%s leaves out kernel mode, which kernel.perf_event_paranoid does not let you "
                     "count.",
                     chosen->name);
        if (!reading.absence && reading.share < 1)
            run_note(run, "%s is scaled up from the %.0f%% of the time that it had a counter.",
                     chosen->name, 100 * reading.share);
    }
}

/* A kernel event can be paused only through its descriptor, and only for the whole tree at once. */
static void note_unpaused_events(struct run *run)
{
    for (int i = 0; i < run->options->selection.count; i++) {
        const struct chosen_event *chosen = &run->options->selection.events[i];
        if (!chosen->kernel)
            continue;
        if (!run->collecting_nsec)
            run_note(run,
                     "%s was not counted, since iosync_resume does not start the kernel's events.",
                     chosen->name);
        else if (!kernel_event_read(chosen->kernel).absence)
            run_note(run,
                     "%s does not follow the program's iosync_pause and iosync_resume, so it may "
                     "cover other parts of the run than iosync's events do.",
                     chosen->name);
    }
}

static bool command_was_measured(const struct run *run)
{
    for (guint i = 0; i < run->collector.processes->len; i++)
        if (((const struct process_row *)run->collector.processes->pdata[i])->id == run->child.id)
            return true;
    return false;
}

void coverage_add_notes(struct run *run, struct kernel_io kernel)
{
    const struct arena *arena = run->arena;
    if (!command_was_measured(run))
        note_unmeasured(run, run->options->command[0], run->obstacle);
    note_unmeasured_children(run);
    if (arena->failed_bindings)
        run_note(run,
                 "In %u processes the system did not let the runtime bind its wrappers, so their "
                 "counts are too low.",
                 arena->failed_bindings);
    if (arena->lost_threads)
        run_note(run,
                 "%u threads were not counted: the limit is %d processes and %d threads at once, "
                 "or fewer under 'ulimit -v'.",
                 arena->lost_threads, ARENA_PROCESSES - 1, ARENA_THREADS);
    if (run->collector.still_running)
        run_note(run, "Processes that outlived the command are counted only up to its end: %d.",
                 run->collector.still_running);
    if (!run->collecting_nsec && !arena->was_paused_by_program)
        run_note(run,
                 "Nothing was counted, since the program ended while iosync was still paused.");
    note_kernel_events(run);
    if (arena->was_paused_by_program)
        note_unpaused_events(run);

    /* The kernel counts a core dump among the program's writes. */
    bool is_whole = run->was_measured && !WCOREDUMP(run->wait_status) && !run->was_paused &&
                    !arena->was_paused_by_program && !run->options->leaves_children;
    for (int family = FAMILY_READ; is_whole && family <= FAMILY_WRITE; family++)
        if (run->needs >> family & 1)
            compare_with_kernel(run, kernel, (enum family)family);
}

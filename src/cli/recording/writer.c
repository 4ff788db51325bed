/* Decides when to write a recording. */
#include "cli/recording/writer.h"

#include "cli/messages.h"
#include "cli/output_path.h"
#include "cli/recording/file_rows.h"
#include "cli/recording/run_rows.h"
#include "cli/recording/shared_tables.h"
#include "cli/recording/timeline.h"
#include "cli/recording/wait_rows.h"
#include "format/clock.h"

#include <sys/wait.h>

enum {
    FIRST_CHECKPOINT = 500 * NSEC_PER_MSEC,
    /* Checkpoints take at most this fraction of a core. */
    CHECKPOINT_SHARE = 100,
    /* A program that makes this many records between two visits is visited sooner. */
    MANY_RECORDS = 64,
    SOON = 5 * NSEC_PER_MSEC,
};

static uint64_t on_tick(struct run *run, uint64_t moment, void *writer)
{
    (void)run;
    return writer_tick(writer, moment);
}

static void on_sample(struct run *run, uint64_t moment, void *writer)
{
    (void)moment, (void)writer;
    run_total(run, true);
}

void writer_prepare(struct writer *writer, struct record_options *options, needs_t extra_needs)
{
    struct selection *selection = &options->run.selection;
    int chosen_count = selection->count;
    selection_add_defaults(selection);

    struct run *run = &writer->run;
    run_prepare(run, &options->run, NEED(RECORD) | extra_needs);
    run->records->slow_ticks = nsec_to_ticks(options->threshold_nsec, clock_scale);
    run->records->takes_every_stack = options->takes_every_stack;
    run->on_tick = on_tick;
    run->on_sample = on_sample;
    run->data = writer;

    writer->options = options;
    writer->path = expand_output_path(options->run.output, run->child.id);
    writer->symbols = symbols_new(run->records);
    writer->file_names = file_names_new(run->records, writer->symbols);
    writer->files = file_rows_new(run->records);
    writer->timeline = timeline_new(writer, chosen_count);
    writer->written_stacks = g_malloc0(G_N_ELEMENTS(run->records->stacks));
    writer->store = store_prepare(writer->path);

    /* Each module stays open. The program has its own limit by now. */
    raise_limit(RLIMIT_NOFILE);
}

int64_t writer_moment(const struct writer *writer, uint64_t ticks)
{
    return ticks > writer->run.start_ticks ? nsec_of(ticks - writer->run.start_ticks) : 0;
}

int64_t writer_stack(struct writer *writer, uint32_t stack)
{
    stack = CHECKED(writer->run.records, stacks, stack);
    if (stack == 0 || writer->written_stacks[stack])
        return stack;
    writer->written_stacks[stack] = true;
    g_autoptr(GPtrArray) frames = symbols_stack(writer->symbols, stack);
    for (guint depth = 0; depth < frames->len; depth++) {
        struct frame *frame = frames->pdata[depth];
        if (!frame->id) {
            frame->id = ++writer->frame_count;
            store_insert(writer->store, "frames", "itittnii", frame->id, frame->module,
                         I(frame->address), frame->source.function, frame->source.source,
                         I(frame->source.line), I(frame->source.is_inlined), I(frame->is_system));
        }
        store_insert(writer->store, "stack_frames", "iii", I(stack), I(depth), frame->id);
    }
    const struct frame *site = frame_to_blame(frames);
    store_insert(writer->store, "stacks", "in", I(stack), site ? site->id : 0);
    return stack;
}

/* Returns why the file could not be saved, or NULL. */
static const char *write_all(struct writer *writer, uint64_t moment, bool is_complete)
{
    store_run(writer->store, "BEGIN; DELETE FROM run; DELETE FROM locks; DELETE FROM lock_waits;"
                             "DELETE FROM call_paths");
    timeline_write(writer->timeline, is_complete);
    run_rows_write(writer, moment, is_complete);
    wait_rows_write(writer);
    file_rows_write(writer);
    if (writer->add_rows)
        writer->add_rows(writer, writer->data);
    if (is_complete)
        run_rows_finish(writer);
    store_run(writer->store, "COMMIT");
    const char *failure = store_write(writer->store);
    return failure ? failure : store_install(writer->store);
}

/* Returns the moment of the program's end, which the main thread misses during a checkpoint. */
static void *watch_for_exit(void *data)
{
    const struct run *run = data;
    siginfo_t status;
    waitid(P_PID, (id_t)run->child.id, &status, WEXITED | WNOWAIT);
    return GSIZE_TO_POINTER(run_moment(run));
}

void writer_start(struct writer *writer)
{
    writer->started_unix_nsec = g_get_real_time() * NSEC_PER_USEC;
    run_rows_write(writer, 0, false);
    const char *failure = store_write(writer->store);
    if (failure)
        fail(EXIT_TROUBLE, "cannot write to %s: %s", writer->path, failure);

    writer->started_unix_nsec = g_get_real_time() * NSEC_PER_USEC;
    int status = run_start(&writer->run);
    if (status != 0) {
        store_abandon(writer->store);
        exit(status);
    }
    store_install(writer->store);
    writer->exit_watcher = g_thread_try_new("exit", watch_for_exit, &writer->run, NULL);
    writer->next_checkpoint = FIRST_CHECKPOINT;
}

void writer_checkpoint(struct writer *writer, uint64_t moment)
{
    uint64_t start = monotonic_nsec();
    write_all(writer, moment, false);
    uint64_t rest = CHECKPOINT_SHARE * (monotonic_nsec() - start);
    writer->next_checkpoint = moment + MAX(rest, NSEC_PER_SEC);
}

/* What is done while the program runs need not be once it has ended. Returns how many records
 * were new. */
static uint32_t write_ahead(struct writer *writer)
{
    const struct records *records = writer->run.records;
    uint32_t first = writer->stacks_seen;
    store_run(writer->store, "BEGIN");
    for (uint32_t i = first + 1; i < TABLE_END(records, stacks) &&
                                 __atomic_load_n(&records->stacks[i].key, __ATOMIC_ACQUIRE);
         writer->stacks_seen = i++)
        writer_stack(writer, i);
    uint32_t files = file_rows_write_ahead(writer);
    store_run(writer->store, "COMMIT");
    return writer->stacks_seen - first + files;
}

uint64_t writer_tick(struct writer *writer, uint64_t moment)
{
    fresh_pages_make(&writer->fresh_pages, writer->run.records);
    symbols_open_modules(writer->symbols);
    timeline_drain(writer->timeline, false);
    bool is_busy = write_ahead(writer) >= MANY_RECORDS;
    if (moment >= writer->next_checkpoint)
        writer_checkpoint(writer, moment);
    /* Most libraries and call paths appear as a program starts. */
    return MIN(writer->next_checkpoint, moment + (is_busy ? SOON : MAX(moment, SOON)));
}

bool writer_finish(struct writer *writer)
{
    uint64_t *wall = &writer->run.wall_nsec;
    uint64_t exited_at =
        writer->exit_watcher ? GPOINTER_TO_SIZE(g_thread_join(writer->exit_watcher)) : *wall;
    *wall = MIN(*wall, exited_at);
    const char *failure = write_all(writer, *wall, true);
    writer->path = store_path(writer->store);
    if (failure)
        warn_user("cannot finish %s: %s. It holds the run up to its last checkpoint", writer->path,
                  failure);
    return !failure;
}

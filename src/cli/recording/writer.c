/* Decides when to write a recording, and writes the tables that describe the run as a whole. */
#include "cli/recording/writer.h"

#include "cli/messages.h"
#include "cli/recording/file_rows.h"
#include "cli/recording/shared_tables.h"
#include "cli/recording/timeline.h"
#include "cli/recording/wait_rows.h"
#include "format/clock.h"

#include <sys/wait.h>
#include <unwind.h>

enum {
    DEFAULT_TIMELINE_BYTES = 64 << 20,
    FIRST_CHECKPOINT = 500 * NSEC_PER_MSEC,
    /* Checkpoints take at most this fraction of a core. */
    CHECKPOINT_SHARE = 100,
    OPTION_THRESHOLD = 0x300,
    OPTION_EVERY_CALL,
    OPTION_MAX_SIZE,
    OPTION_DEBUG_DIR,
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct record_options *options = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        options->run.output = "iosync.data";
        options->timeline_bytes = DEFAULT_TIMELINE_BYTES;
        return 0;
    case 'o':
        options->run.output = argument;
        return 0;
    case OPTION_THRESHOLD:
        options->has_threshold = true;
        options->threshold_nsec = parse_time("--threshold", argument, NSEC_PER_USEC);
        return 0;
    case OPTION_EVERY_CALL:
        options->takes_every_stack = true;
        return 0;
    case OPTION_MAX_SIZE:
        options->timeline_bytes = parse_size("--max-size", argument);
        return 0;
    case OPTION_DEBUG_DIR:
        if (!g_file_test(argument, G_FILE_TEST_IS_DIR) || strchr(argument, ':'))
            fail(EXIT_USAGE, "--debug-dir cannot be '%s': name a folder with no ':' in it",
                 argument);
        debug_info_add_folder(argument);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_option recording_options[] = {
    { "output", 'o', "FILE", 0,
      "Record to FILE, not to iosync.data. In it, %r is the MPI rank, %h the host and %p the "
      "program's process id",
      0 },
    { "threshold", OPTION_THRESHOLD, "US", 0, "Put calls that take this long on the timeline", 0 },
    { "every-call", OPTION_EVERY_CALL, NULL, 0, "Make call paths exact, whatever it costs", 0 },
    { "max-size", OPTION_MAX_SIZE, "SIZE", 0, "Cap the timeline (64M). Totals stay exact", 0 },
    { "debug-dir", OPTION_DEBUG_DIR, "DIR", 0, "Also look for separate debug files here", 0 },
    { 0 },
};

const struct argp recording_parser = { .options = recording_options, .parser = parse_option };

static _Unwind_Reason_Code count_frame(struct _Unwind_Context *context, void *frames)
{
    (void)context;
    ++*(uint64_t *)frames;
    return _URC_NO_REASON;
}

/* A call is slow if unwinding a typical stack for it would add at most 2%. */
static uint64_t calibrate_threshold(void)
{
    enum { TYPICAL_FRAMES = 20, FACTOR = 50, ATTEMPTS = 5, LOWEST = 20000, HIGHEST = 500000 };
    uint64_t best = HIGHEST;
    for (int i = 0; i < ATTEMPTS; i++) {
        uint64_t frames = 1;
        uint64_t start = monotonic_nsec();
        _Unwind_Backtrace(count_frame, &frames);
        uint64_t threshold = (monotonic_nsec() - start) * TYPICAL_FRAMES * FACTOR / frames;
        best = MIN(best, threshold);
    }
    return MAX(best, LOWEST);
}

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
    if (!options->has_threshold)
        options->threshold_nsec = calibrate_threshold();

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
    writer->files = file_rows_new(run->records, writer->symbols);
    writer->timeline = timeline_new(writer, chosen_count);
    writer->written_stacks = g_malloc0(G_N_ELEMENTS(run->records->stacks));
    writer->store = store_prepare(writer->path);

    /* Each module stays open. The program has its own limit by now. */
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){ limit.rlim_max, limit.rlim_max });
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

static void write_run(struct writer *writer, uint64_t moment, bool is_complete)
{
    const struct run *run = &writer->run;
    g_autofree char *command = g_strjoinv(" ", run->options->command);
    g_autoptr(GDateTime) start =
        g_date_time_new_from_unix_utc(writer->started_unix_nsec / NSEC_PER_SEC);
    g_autofree char *started = g_date_time_format_iso8601(start);
    bool was_killed = is_complete && WIFSIGNALED(run->wait_status);
    store_insert(writer->store, "run", "tttptiiipppniit", PACKAGE_VERSION, command,
                 g_get_host_name(), I(mpi_rank()), started, writer->started_unix_nsec,
                 I(is_complete), I(moment), is_complete ? nsec_of_timeval(run->usage.ru_utime) : -1,
                 is_complete ? nsec_of_timeval(run->usage.ru_stime) : -1,
                 I(is_complete && !was_killed ? WEXITSTATUS(run->wait_status) : -1),
                 I(was_killed ? WTERMSIG(run->wait_status) : 0), I(writer->options->threshold_nsec),
                 I(timeline_dropped(writer->timeline)), writer->progress);
}

static void write_totals(struct writer *writer, bool is_complete)
{
    struct run *run = &writer->run;
    const struct selection *selection = &run->options->selection;
    struct counts so_far = is_complete ? run->collector.total : run_total(run, false);
    for (int i = 0; i < selection->count; i++) {
        const struct chosen_event *chosen = &selection->events[i];
        int64_t value = value_in(&so_far, &chosen->event);
        bool is_absent = (is_complete || chosen->kernel) && run_event_total(run, chosen, &value);
        store_insert(writer->store, "totals", is_absent ? "tp" : "ti", chosen->name,
                     is_absent ? I(-1) : value);
    }
}

static void write_threads_and_marks(struct writer *writer)
{
    const struct run *run = &writer->run;
    const struct selection *selection = &run->options->selection;
    int64_t thread_id = 0;
    for (guint i = 0; i < run->collector.processes->len; i++) {
        const struct process_row *process = run->collector.processes->pdata[i];
        store_insert(writer->store, "processes", "iiit", I(i + 1), I(process->id),
                     I(process->parent_id), process->command);
        for (guint j = 0; j < process->threads->len; j++) {
            const struct thread_row *thread = process->threads->pdata[j];
            struct counts counts = thread_counts(thread);
            store_insert(writer->store, "threads", "iiit", ++thread_id, I(i + 1), I(thread->id),
                         thread->name);
            for (const struct chosen_event *chosen = selection->events;
                 chosen < selection->events + selection->count; chosen++)
                if (!chosen->kernel && value_in(&counts, &chosen->event))
                    store_insert(writer->store, "thread_totals", "iti", thread_id, chosen->name,
                                 value_in(&counts, &chosen->event));
        }
    }
    for (guint i = 0; i < run->collector.marks->len; i++) {
        const struct mark_row *mark = run->collector.marks->pdata[i];
        for (const struct chosen_event *chosen = selection->events;
             chosen < selection->events + selection->count; chosen++)
            if (!chosen->kernel && value_in(&mark->counts, &chosen->event))
                store_insert(writer->store, "mark_totals", "tti", mark->label, chosen->name,
                             value_in(&mark->counts, &chosen->event));
    }
    for (guint i = 0; i < run->point_rows->len; i++) {
        const struct point_row *point = &g_array_index(run->point_rows, struct point_row, i);
        store_insert(writer->store, "points", "tip", point->name, I(point->visits),
                     point->is_latency ? mean_latency(point) : -1);
    }
}

static void write_notes(struct writer *writer)
{
    const GPtrArray *unreadable = symbols_unreadable(writer->symbols);
    for (guint i = 0; i < unreadable->len; i++)
        run_note(&writer->run, "%s has no names or lines: it was deleted, replaced or unreadable.",
                 (const char *)unreadable->pdata[i]);
    for (guint i = 0; i < writer->run.notes->len; i++) {
        store_insert(writer->store, "notes", "t", writer->run.notes->pdata[i]);
        warn_user("%s", (const char *)writer->run.notes->pdata[i]);
    }
}

/* Totals are written afresh each time. Returns why the file could not be saved, or NULL. */
static const char *write_all(struct writer *writer, uint64_t moment, bool is_complete)
{
    store_run(
        writer->store,
        "BEGIN; DELETE FROM run; DELETE FROM totals; DELETE FROM files; DELETE FROM file_sizes;"
        "DELETE FROM openings; DELETE FROM locks; DELETE FROM lock_waits; DELETE FROM call_paths");
    timeline_write(writer->timeline, is_complete);
    write_run(writer, moment, is_complete);
    write_totals(writer, is_complete);
    wait_rows_write(writer);
    file_rows_write(writer);
    if (writer->add_rows)
        writer->add_rows(writer, writer->data);
    if (is_complete) {
        write_threads_and_marks(writer);
        write_notes(writer);
    }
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
    write_run(writer, 0, false);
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

/* What is looked up while the program runs need not be once it has ended. */
static void name_new_records(struct writer *writer)
{
    const struct records *records = writer->run.records;
    for (uint32_t i = writer->named_stacks + 1;
         i < TABLE_END(records, stacks) &&
         __atomic_load_n(&records->stacks[i].key, __ATOMIC_ACQUIRE);
         writer->named_stacks = i++)
        g_ptr_array_unref(symbols_stack(writer->symbols, i));
    for (uint32_t i = writer->named_files + 1;
         i < TABLE_END(records, files) && __atomic_load_n(&records->files[i].key, __ATOMIC_ACQUIRE);
         writer->named_files = i++)
        file_rows_path(writer->files, i);
}

uint64_t writer_tick(struct writer *writer, uint64_t moment)
{
    symbols_open_modules(writer->symbols);
    timeline_drain(writer->timeline, false);
    name_new_records(writer);
    if (moment >= writer->next_checkpoint)
        writer_checkpoint(writer, moment);
    return writer->next_checkpoint;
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

/* iosync whatif: runs a command under experiments that predict what a speedup would gain. */
#include "cli/report/whatif.h"
#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/recording/shared_tables.h"
#include "cli/whatif/experiments.h"
#include "format/sampling.h"

#include <errno.h>
#include <unistd.h>

enum {
    /* No round number, so that it keeps step with no loop of the program's. */
    SAMPLE_PERIOD_NSEC = 211000,
    OPTION_TARGET = 0x100,
    OPTION_PROGRESS,
    OPTION_MODULE,
    OPTION_SOURCE
};

struct study {
    struct record_options options;
    struct experiments experiments;
    struct writer writer;
    bool has_reported;
};

static void add_glob(GPtrArray **globs, char *glob)
{
    if (!*globs)
        *globs = g_ptr_array_new();
    g_ptr_array_add(*globs, glob);
}

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct study *study = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &study->options;
        state->child_inputs[1] = &study->options.run;
        return 0;
    case OPTION_TARGET:
        targets_add(&study->experiments.targets, argument);
        return 0;
    case OPTION_PROGRESS:
        study->experiments.progress.name = argument;
        return 0;
    case OPTION_MODULE:
        add_glob(&study->experiments.targets.modules, argument);
        return 0;
    case OPTION_SOURCE:
        add_glob(&study->experiments.targets.sources, argument);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_option options[] = {
    { "target", OPTION_TARGET, "TARGET", 0,
      "Study lock:NAME, file:GLOB or line:FILE:LINE. Give it again for more. With none, iosync "
      "chooses",
      0 },
    { "progress", OPTION_PROGRESS, "NAME", 0,
      "Measure progress by this event or progress point, not by the busiest point", 0 },
    { "module", OPTION_MODULE, "GLOB", 0, "Choose lines from these libraries too", 0 },
    { "source", OPTION_SOURCE, "GLOB", 0, "Choose lines only from these source files", 0 },
    { 0 },
};

static int line_target_count(const struct targets *targets)
{
    int count = 0;
    for (int i = 0; i < targets->count; i++)
        count += targets->items[i].kind == TARGET_LINE;
    return count;
}

static char *sampling_trouble(int error)
{
    bool is_forbidden = error == EACCES || error == EPERM;
    return g_strdup_printf("Lines cannot be studied, since perf_event_open failed: %s.%s",
                           g_strerror(error),
                           is_forbidden ? " It needs kernel.perf_event_paranoid at 2 or less, no "
                                          "seccomp filter against it, and room under 'ulimit -l'."
                                        : "");
}

/* Returns why lines cannot be sampled, or NULL. */
static char *try_sampling(void)
{
    long result = sampling_open(SAMPLE_PERIOD_NSEC);
    if (result < 0)
        return sampling_trouble((int)-result);
    close((int)result);
    return NULL;
}

static uint64_t on_tick(struct run *run, uint64_t moment, void *data)
{
    struct study *study = data;
    uint64_t next = experiments_tick(&study->experiments, &study->writer, moment);
    if (experiments_are_over(run, moment) && !study->has_reported) {
        study->has_reported = true;
        writer_checkpoint(&study->writer, moment);
        warn_user("the experiments are over, and are in %s. The program runs on; Ctrl-C ends it",
                  study->writer.path);
    }
    return next;
}

static bool has_both_ends_of_pipe(const struct records *records, int target)
{
    for (uint32_t i = 1; i < TABLE_END(records, files); i++) {
        const struct file_record *file = &records->files[i];
        if ((file->targets >> target & 1) && file->row == ROW_PIPE && file->peers[FAMILY_READ] &&
            file->peers[FAMILY_WRITE])
            return true;
    }
    return false;
}

static void add_notes(struct study *study, bool samples_lines)
{
    struct run *run = &study->writer.run;
    const struct experiments *experiments = &study->experiments;
    for (int i = 0; i < experiments->targets.count; i++) {
        const struct target *target = &experiments->targets.items[i];
        if (!target->was_seen && target->kind != TARGET_LINE)
            run_note(run, "Nothing matched %s. 'iosync report %s' lists the run's locks and files.",
                     target->text, study->writer.path);
        else if (!target->was_seen && samples_lines)
            run_note(run, "No thread was found running at %s. Check the line, and build with -g.",
                     target->text);
        else if (has_both_ends_of_pipe(run->records, i))
            run_note(
                run,
                "The program has both ends of %s, and waiting for its own work is not sped up. "
                "If a child process stands for a device, give --no-follow.",
                target->text);
    }
    crowding_add_note(&experiments->crowding, run);
    if (!progress_find(&study->experiments.progress, run))
        run_note(run,
                 "There was no progress%s%s. Put IOSYNC_PROGRESS from iosync.h where a unit of "
                 "work ends, or name an event, as in --progress WRITE_BYTES.",
                 experiments->progress.name ? " by " : "",
                 experiments->progress.name ? experiments->progress.name : "");
    else if (experiments->targets.count == 0 && experiments->targets.chosen_at)
        run_note(run, "No lock, file or line took enough time to be chosen. Build with -g, or give "
                      "--module or --target.");
    if (run->records->sampling_error > 0)
        g_ptr_array_add(run->notes, sampling_trouble(run->records->sampling_error));
}

int whatif_main(int argc, char **argv)
{
    static struct study study;
    const struct argp_child children[] = { { .argp = &recording_parser },
                                           { .argp = &command_parser },
                                           { 0 } };
    const struct argp parser = {
        .options = options,
        .parser = parse_option,
        .args_doc = "-- COMMAND...",
        .children = children,
        .doc = "Run COMMAND, and predict what making a lock, a file or a line faster would "
               "gain.\vThe program runs slower meanwhile, since the rest of it is delayed."
    };
    argp_parse(&parser, argc, argv, ARGP_IN_ORDER, NULL, &study);
    struct experiments *experiments = &study.experiments;
    experiments->chooses_targets = experiments->targets.count == 0;
    progress_prepare(&experiments->progress, &study.options.run.selection);

    int lines = line_target_count(&experiments->targets);
    bool wants_lines = lines > 0 || experiments->chooses_targets;
    char *trouble = wants_lines ? try_sampling() : NULL;
    if (trouble && lines > 0 && lines == experiments->targets.count)
        fail(EXIT_TROUBLE, "%s", trouble);

    struct writer *writer = &study.writer;
    writer_prepare(writer, &study.options, NEED(WHATIF));
    if (trouble)
        g_ptr_array_add(writer->run.notes, trouble);
    writer->run.records->sample_period_nsec = wants_lines && !trouble ? SAMPLE_PERIOD_NSEC : 0;
    writer->run.on_tick = on_tick;
    writer->run.data = &study;
    writer->add_rows = experiments_write;
    writer->data = experiments;
    writer->progress = experiments->progress.name ? experiments->progress.name : "progress points";

    experiments_prepare(experiments, &writer->run);
    writer_start(writer);
    run_to_end(&writer->run);
    targets_mark_records(&experiments->targets, writer);
    add_notes(&study, wants_lines && !trouble);
    bool is_written = writer_finish(writer);
    if (is_written && experiments->progress.is_known)
        report_print_whatif(stderr, writer->path);
    if (!is_written && writer->run.wait_status == 0)
        return EXIT_TROUBLE;
    exit_like(writer->run.wait_status);
}

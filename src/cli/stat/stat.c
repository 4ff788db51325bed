/* iosync stat: runs a command, and prints its counts. */
#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/output_path.h"
#include "cli/stat/formats.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

struct request {
    struct run_options run;
    const struct stat_format *format;
    struct stat_report report;
    struct counts sampled;
    uint64_t *sampled_kernel_values;
};

enum { OPTION_PER_THREAD = 0x100, OPTION_PER_PROCESS, OPTION_JSON, OPTION_CSV };

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct request *request = state->input;
    const struct stat_format *format = key == OPTION_JSON ? &stat_as_json : &stat_as_csv;
    enum breakdown breakdown = key == OPTION_PER_THREAD ? BY_THREAD : BY_PROCESS;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = state->child_inputs[1] = &request->run;
        return 0;
    case 'o':
        request->run.output = argument;
        return 0;
    case OPTION_PER_THREAD:
    case OPTION_PER_PROCESS:
        if (request->report.breakdown != BY_NOTHING && request->report.breakdown != breakdown)
            fail(EXIT_USAGE, "give --per-thread or --per-process, not both");
        request->report.breakdown = breakdown;
        return 0;
    case OPTION_JSON:
    case OPTION_CSV:
        if (request->format != &stat_as_text && request->format != format)
            fail(EXIT_USAGE, "give --json or --csv, not both");
        request->format = format;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_option options[] = {
    { "output", 'o', "FILE", 0,
      "Print to FILE, not to standard error. In it, %r is the MPI rank, %h the host and %p the "
      "program's process id",
      0 },
    { "per-thread", OPTION_PER_THREAD, NULL, 0, "Break the counts down by thread", 0 },
    { "per-process", OPTION_PER_PROCESS, NULL, 0, "Break the counts down by process", 0 },
    { "json", OPTION_JSON, NULL, 0, "Print JSON", 0 },
    { "csv", OPTION_CSV, NULL, 0, "Print CSV", 0 },
    { 0 },
};

void run_figures(const struct run *run, struct run_figure figures[RUN_FIGURE_COUNT])
{
    const struct run_figure all[RUN_FIGURE_COUNT] = {
        { "wall_ns", "ns", (int64_t)run->wall_nsec },
        { "collecting_ns", "ns", (int64_t)run->collecting_nsec },
        { "user_ns", "ns", nsec_of_timeval(run->usage.ru_utime) },
        { "system_ns", "ns", nsec_of_timeval(run->usage.ru_stime) },
        { "peak_memory_bytes", "bytes", run->usage.ru_maxrss * 1024 },
        { "voluntary_switches", "switches", run->usage.ru_nvcsw },
        { "involuntary_switches", "switches", run->usage.ru_nivcsw },
    };
    memcpy(figures, all, sizeof all);
}

double per_second(const struct run *run, double amount)
{
    return amount * NSEC_PER_SEC /
           (double)(run->collecting_nsec ? run->collecting_nsec : run->wall_nsec);
}

static void take_sample(struct run *run, uint64_t moment, void *data)
{
    struct request *request = data;
    const struct selection *selection = &request->run.selection;
    struct counts total = run_total(run, false);
    struct counts change = counts_since(&total, &request->sampled);
    g_autofree struct sample_value *values = g_new(struct sample_value, selection->count);
    for (int i = 0; i < selection->count; i++) {
        const struct chosen_event *chosen = &selection->events[i];
        if (chosen->kernel) {
            struct kernel_reading reading = kernel_event_read(chosen->kernel);
            values[i] = (struct sample_value){
                !reading.absence, (int64_t)(reading.value - request->sampled_kernel_values[i])
            };
            request->sampled_kernel_values[i] = reading.value;
        } else {
            /* The difference of rounded totals, so that the samples add up to the total. */
            int64_t value =
                unit_is_time(chosen->event.unit)
                    ? value_in(&total, &chosen->event) - value_in(&request->sampled, &chosen->event)
                    : value_in(&change, &chosen->event);
            values[i] = (struct sample_value){ run->arena->process_end > 0, value };
        }
    }
    request->sampled = total;
    request->format->sample(&request->report, moment, values);
    request->report.sample_count++;
    fflush(request->report.stream);
}

/* It is emptied only once the program runs, so that a mistyped command loses no earlier report. */
static FILE *open_output(const char *path, bool *is_new)
{
    int descriptor;
    if (!path || strcmp(path, "-") == 0) {
        descriptor = fcntl(path ? STDOUT_FILENO : STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    } else {
        refuse_to_overwrite_recording(path);
        *is_new = access(path, F_OK) != 0;
        /* Opening a FIFO waits for its reader, and Ctrl-C must end that wait. */
        sigset_t blocked;
        sigset_t none;
        sigemptyset(&none);
        sigprocmask(SIG_SETMASK, &none, &blocked);
        descriptor = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
        sigprocmask(SIG_SETMASK, &blocked, NULL);
    }
    if (descriptor < 0)
        fail(EXIT_TROUBLE, "cannot write to %s: %s", path ? path : "standard error",
             g_strerror(errno));
    return fdopen(descriptor, "w");
}

int stat_main(int argc, char **argv)
{
    static struct request request = { .format = &stat_as_text };
    static struct run run;
    const struct argp_child children[] = { { .argp = &command_parser },
                                           { .argp = &control_parser },
                                           { 0 } };
    const struct argp parser = { .options = options,
                                 .parser = parse_option,
                                 .args_doc = "-- COMMAND...",
                                 .children = children,
                                 .doc = "Run COMMAND, and count its I/O and its waiting.\vTimes "
                                        "also take a unit, as in 250ms or 1.5s." };
    argp_parse(&parser, argc, argv, ARGP_IN_ORDER, NULL, &request);
    struct selection *selection = &request.run.selection;
    request.report.has_chosen_events = selection->count > 0;
    if (!request.report.has_chosen_events)
        selection_add_defaults(selection);
    request.sampled_kernel_values = g_new0(uint64_t, selection->count);

    run_prepare(&run, &request.run, 0);
    g_autofree char *path =
        request.run.output ? expand_output_path(request.run.output, run.child.id) : NULL;
    bool is_new = false;
    FILE *stream = request.report.stream = open_output(path, &is_new);
    request.report.run = &run;
    request.report.selection = selection;
    run.on_sample = request.run.interval || request.run.sample_signal ? take_sample : NULL;
    run.data = &request;

    int status = run_start(&run);
    if (status != 0) {
        if (is_new)
            unlink(path);
        return status;
    }
    if (path && !is_stream_name(path))
        (void)!ftruncate(fileno(stream), 0);
    run_to_end(&run);

    request.format->finish(&request.report);
    /* The report has them too, but a file may not be read until much later. */
    for (guint i = 0; path && i < run.notes->len; i++)
        warn_user("%s", (const char *)run.notes->pdata[i]);
    if (ferror(stream) | fclose(stream)) {
        warn_user("cannot write the report to %s: %s", path ? path : "standard error",
                  g_strerror(errno));
        if (run.wait_status == 0)
            return EXIT_TROUBLE;
    }
    exit_like(run.wait_status);
}

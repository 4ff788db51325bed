/* Sets a run up, and ends it. */
#include "cli/run/run.h"

#include "cli/messages.h"
#include "cli/run/control.h"
#include "cli/run/coverage.h"
#include "cli/run/shared_memory.h"
#include "format/clock.h"
#include "format/following.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/wait.h>
#include <unistd.h>

const char *const operation_names[FAMILY_COUNT] = {
#define OPERATION(family, name, ...) [FAMILY_##family] = name,
#include "cli/operations.def"
#undef OPERATION
};

int64_t value_in(const struct counts *counts, const struct event *event)
{
    uint64_t sum = counts->values[event->counter];
    /* A sample can catch a thread's counts on their way to its process's, and so fall a little. */
    if (unit_is_time(event->unit) && (int64_t)sum < 0)
        return -(int64_t)event_value(event->unit, -sum, 0, clock_scale);
    return (int64_t)event_value(event->unit, sum, counts->values[event->calls], clock_scale);
}

int64_t nsec_of(uint64_t ticks)
{
    return (int64_t)ticks_to_nsec(ticks, clock_scale);
}

int64_t nsec_of_timeval(struct timeval time)
{
    return time.tv_sec * NSEC_PER_SEC + time.tv_usec * NSEC_PER_USEC;
}

uint64_t run_moment(const struct run *run)
{
    return monotonic_nsec() - run->start_nsec;
}

uint64_t run_progress_ticks(const struct run *run)
{
    return clock_ticks() - (run->records ? run->records->delay : 0);
}

void run_note(struct run *run, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(run->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

const char *run_event_total(const struct run *run, const struct chosen_event *chosen,
                            int64_t *value)
{
    if (!chosen->kernel) {
        *value = value_in(&run->collector.total, &chosen->event);
        return run->was_measured ? NULL : "not counted";
    }
    struct kernel_reading reading = kernel_event_read(chosen->kernel);
    *value = (int64_t)reading.value;
    return reading.absence;
}

struct counts run_total(struct run *run, bool by_thread)
{
    struct counts total = collector_sample(&run->collector, by_thread);
    total.values[COUNTER_PROGRESS_VISITS] += points_coz_visits(&run->points);
    return total;
}

struct rlimit raise_limit(int resource)
{
    struct rlimit limit = { RLIM_INFINITY, RLIM_INFINITY };
    getrlimit(resource, &limit);
    if (limit.rlim_cur != limit.rlim_max)
        setrlimit(resource, &(struct rlimit){ limit.rlim_max, limit.rlim_max });
    return limit;
}

/* Returns the program's environment. Without shared memory the program still runs, unmeasured. */
static char *const *make_arena(struct run *run)
{
    g_autofree char *runtime = find_runtime();
    struct shared_memory memory = shared_memory_make(run->needs & NEED(RECORD));
    struct arena *arena = run->arena = memory.arena;
    run->records = memory.records;
    if (memory.failure) {
        run->obstacle.cause = g_strconcat("ran where iosync could not ", memory.failure, NULL);
        run->obstacle.upsets_loader = false;
        return environ;
    }
    arena->cookie = monotonic_nsec() ^ (uint64_t)getpid() << 40;
    arena->needs = run->needs;
    arena->clock_scale = clock_scale;
    g_strlcpy(arena->runtime_path, runtime, sizeof arena->runtime_path);
    if (run->obstacle.upsets_loader)
        return environ;

    g_autofree char *setting =
        g_strdup_printf("%x:%" PRIx64, (unsigned int)memory.segment, arena->cookie);
    g_unsetenv(ARENA_VARIABLE);
    following_prepare(runtime, setting);
    static void *space;
    space = g_realloc(space, following_space(environ));
    return following_environment(environ, space);
}

/* Or a file of ours would take a standard stream's number. The program still finds them closed. */
static void fill_standard_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDWR | O_CLOEXEC);
}

void run_prepare(struct run *run, const struct run_options *options, needs_t extra_needs)
{
    *run = (struct run){
        .options = options,
        .needs = options->selection.needs | extra_needs | NEED(FOLLOW) | NEED(PROGRESS),
        .obstacle = program_obstacle(options->command[0]),
        .notes = g_ptr_array_new(),
    };
    fill_standard_streams();
    clock_prepare();

    const struct rlimit address_limit = raise_limit(RLIMIT_AS);
    char *const *environment = make_arena(run);

    collector_init(&run->collector, run->arena);
    run->points.arena = run->arena;
    control_prepare(run);

    sigset_t signals = control_signals(options);
    run->child = child_make(options->command, environment, &signals, &address_limit);
    run->arena->only_process = options->leaves_children ? run->child.id : 0;
    for (int i = 0; i < options->selection.count; i++)
        if (options->selection.events[i].kernel)
            kernel_event_open(options->selection.events[i].kernel, run->child.id,
                              !options->leaves_children, !run->is_collecting);
}

int run_start(struct run *run)
{
    run->start_nsec = monotonic_nsec();
    run->points.looked_at = run->start_ticks = clock_ticks();
    int error = child_release(&run->child);
    if (!error)
        return 0;
    const char *name = run->options->command[0];
    if (run->obstacle.upsets_loader)
        warn_user("cannot run %s: it %s", name, run->obstacle.cause);
    else
        warn_user("cannot run %s: %s", name,
                  error == ENOENT && !strchr(name, '/') ? "command not found" : g_strerror(error));
    waitpid(run->child.id, NULL, 0);
    witness_dismiss(&run->child.witness);
    return error == ENOENT || error == ENOTDIR ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;
}

void run_to_end(struct run *run)
{
    control_until_exit(run);
    uint64_t now = clock_ticks();
    struct kernel_io kernel_io = coverage_wait(run);
    if (run->on_sample)
        run->on_sample(run, run->wall_nsec, run->data);

    collector_finish(&run->collector, now);
    /* So that a daemon's later children do not fill the memory, or hold on to it. */
    run->arena->only_process = -1;
    /* If only the program ever resumed, its points' visits cannot be placed in time. */
    if (!run->collecting_nsec && run->arena->was_paused_by_program)
        points_forget_pauses(&run->points);
    run->collector.total.values[COUNTER_PROGRESS_VISITS] += points_coz_visits(&run->points);
    run->point_rows = points_read(&run->points, run_progress_ticks(run));
    run->was_measured = run->collector.processes->len > 0;
    coverage_add_notes(run, kernel_io);
    witness_dismiss(&run->child.witness);
}

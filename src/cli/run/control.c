/* The command's main loop. */
#include "cli/run/control.h"

#include "cli/run/forwarding.h"
#include "format/clock.h"

#include <errno.h>
#include <sys/wait.h>

/* Often enough that no tree of processes uses up the arena's places. */
enum { REAP_PERIOD = 50 * NSEC_PER_MSEC };

struct control {
    struct run *run;
    struct forwarding forwarding;
    bool is_paused_by_signal;
    bool awaits_resume;
    bool is_paused;
    uint64_t changed_at;
    uint64_t next_sample;
    uint64_t next_reap;
};

sigset_t control_signals(const struct run_options *options)
{
    const int numbers[] = { SIGCHLD,
                            SIGHUP,
                            SIGINT,
                            SIGQUIT,
                            SIGTERM,
                            SIGUSR1,
                            SIGUSR2,
                            SIGALRM,
                            SIGPIPE,
                            SIGXFSZ,
                            SIGXCPU,
                            SIGVTALRM,
                            SIGPROF,
                            SIGPWR,
                            SIGIO,
                            options->pause_signal,
                            options->sample_signal };
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        if (numbers[i])
            sigaddset(&signals, numbers[i]);
    for (int number = SIGRTMIN; number <= SIGRTMAX; number++)
        sigaddset(&signals, number);
    return signals;
}

void control_prepare(struct run *run)
{
    run->arena->is_paused = run->options->delay > 0;
    run->arena->awaits_resume = run->options->starts_paused;
    run->is_collecting = !run->options->delay && !run->options->starts_paused;
    run->was_paused = run->points.is_paused = !run->is_collecting;
}

static uint64_t window_end(const struct run_options *options)
{
    return options->duration ? options->delay + options->duration : UINT64_MAX;
}

static void add_collecting_time(struct control *control, uint64_t now)
{
    if (control->run->is_collecting)
        control->run->collecting_nsec += now - control->changed_at;
    control->changed_at = now;
}

static void update_pause(struct control *control, uint64_t now, bool must_publish)
{
    struct run *run = control->run;
    bool is_paused = control->is_paused_by_signal || now < run->options->delay ||
                     now >= window_end(run->options);
    if (is_paused == control->is_paused && !must_publish)
        return;
    add_collecting_time(control, now);
    control->is_paused = is_paused;
    run->is_collecting = !is_paused && !control->awaits_resume;
    run->was_paused = true;
    __atomic_store_n(&run->arena->is_paused, is_paused, __ATOMIC_SEQ_CST);
    __atomic_store_n(&run->arena->awaits_resume, control->awaits_resume, __ATOMIC_SEQ_CST);
    collector_alert_threads(&run->collector, clock_ticks());
    points_set_paused(&run->points, !run->is_collecting, run_progress_ticks(run));
    for (int i = 0; i < run->options->selection.count; i++)
        if (run->options->selection.events[i].kernel)
            kernel_event_set_paused(run->options->selection.events[i].kernel, !run->is_collecting);
}

/* Does what is due, and returns the moment at which something next is. */
static uint64_t do_due_work(struct control *control, uint64_t now)
{
    struct run *run = control->run;
    const struct run_options *options = run->options;
    update_pause(control, now, false);
    if (now >= control->next_reap) {
        collector_reap(&run->collector, clock_ticks());
        control->next_reap = now + REAP_PERIOD;
    }
    if (now >= control->next_sample) {
        run->on_sample(run, now, run->data);
        control->next_sample = (now / options->interval + 1) * options->interval;
    }
    uint64_t next = MIN(control->next_reap, control->next_sample);
    if (points_look(&run->points, run_progress_ticks(run)))
        next = MIN(next, now + NSEC_PER_MSEC);
    if (run->on_tick) {
        uint64_t wanted = run->on_tick(run, now, run->data);
        next = MIN(next, wanted);
    }
    if (now < options->delay)
        return MIN(next, options->delay);
    return now < window_end(options) ? MIN(next, window_end(options)) : next;
}

static void handle_signal(struct control *control, const siginfo_t *signal)
{
    struct run *run = control->run;
    if (signal->si_signo == run->options->pause_signal) {
        control->is_paused_by_signal = !control->is_paused_by_signal && !control->awaits_resume;
        control->awaits_resume = false;
        update_pause(control, run_moment(run), true);
    } else if (signal->si_signo == run->options->sample_signal) {
        run->on_sample(run, run_moment(run), run->data);
    } else if (signal->si_signo != SIGCHLD) {
        forwarding_consider(&control->forwarding, signal);
    }
}

static void await_signal(struct control *control, const sigset_t *signals, uint64_t nsec)
{
    const struct timespec timeout = { (time_t)(nsec / NSEC_PER_SEC), (long)(nsec % NSEC_PER_SEC) };
    uint64_t start = monotonic_nsec();
    siginfo_t signal;
    if (sigtimedwait(signals, &signal, &timeout) > 0)
        handle_signal(control, &signal);
    else if (errno == EAGAIN)
        control->forwarding.quiet_at = start + nsec;
}

static bool has_exited(const struct run *run)
{
    siginfo_t status = { 0 };
    return waitid(P_PID, (id_t)run->child.id, &status, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           status.si_pid != 0;
}

void control_until_exit(struct run *run)
{
    const sigset_t signals = control_signals(run->options);
    struct control control = {
        .run = run,
        .forwarding.child = &run->child,
        .awaits_resume = run->options->starts_paused,
        .is_paused = run->options->delay > 0,
        .next_sample = run->options->interval ? run->options->interval : UINT64_MAX,
        .next_reap = REAP_PERIOD,
    };
    while (!has_exited(run)) {
        uint64_t next = do_due_work(&control, run_moment(run));
        uint64_t longest = forwarding_tick(&control.forwarding);
        uint64_t now = run_moment(run);
        await_signal(&control, &signals, MIN(next > now ? next - now : 0, longest));
    }
    g_queue_clear_full(&control.forwarding.held, g_free);
    run->wall_nsec = run_moment(run);
    add_collecting_time(&control, run->wall_nsec);
}

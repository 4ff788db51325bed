/* A program to study, which ends by what it has seen the command do and not by the clock.
 *
 * Usage: subject MODE EXPERIMENTS. MODE is points, latency, coz, silent, stalling for progress that
 * stops half-way, or computing for nothing but the busy line. It runs until that many experiments
 * with a speedup have begun: when computing, on a line. */
#include "whatif/controls.h"

#include <iosync.h>
#if __has_include(<coz.h>)
#include <coz.h>
#endif

enum { QUIET_ROUNDS = 100000000 };

static pthread_mutex_t queue_lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    long padding;
    pthread_mutex_t lock;
} cache = { .lock = PTHREAD_MUTEX_INITIALIZER };
static pthread_mutex_t *heap_lock;
static const char *mode;
static volatile long quiet_rounds;

static bool is(const char *name)
{
    return strcmp(mode, name) == 0;
}

static void hold(pthread_mutex_t *mutex, useconds_t length)
{
    pthread_mutex_lock(mutex);
    usleep(length);
    pthread_mutex_unlock(mutex);
}

static void *contend(void *unused)
{
    while (!is("computing")) {
        hold(&queue_lock, 1000);
        usleep(100);
    }
    return unused;
}

/* It makes no call, and stops by itself so that it takes little of the machine. */
static void *compute_quietly(void *unused)
{
    for (long left = is("silent") ? QUIET_ROUNDS : 0; left--; quiet_rounds++) /* quiet line */
        continue;
    for (;;)
        KERNEL(nanosleep, &(struct timespec){ .tv_nsec = MS }, NULL);
    return unused;
}

static __attribute__((noinline)) void touch_heap(void)
{
    pthread_mutex_lock(heap_lock); /* heap line */
    pthread_mutex_unlock(heap_lock);
}

static void work(int log)
{
    if (!is("computing")) {
        hold(&queue_lock, 1000);
        hold(&cache.lock, 1);
        touch_heap();
    }
    for (volatile int i = 0; i < 1000000; i++) /* busy line */
        continue;
    REQUIRE(write(log, "ten bytes\n", 10) == 10);
}

static void work_once(int log, bool is_late)
{
    if (is("latency"))
        IOSYNC_BEGIN("request");
    work(log);
    if (is("latency"))
        IOSYNC_END("request");
    if (is("points") || (is("stalling") && !is_late)) {
        for (int i = 0; i < 4; i++)
            IOSYNC_PROGRESS("often");
        IOSYNC_PROGRESS("seldom");
    }
#ifdef COZ_PROGRESS_NAMED
    if (is("coz"))
        COZ_PROGRESS_NAMED("from coz.h");
#endif
}

int main(int count, char **arguments)
{
    enum { LEAST_ROUNDS = 50 };
    REQUIRE(count == 3);
    mode = arguments[1];
    long wanted = strtol(arguments[2], NULL, 10);
    attach_to_controls();
    heap_lock = calloc(1, sizeof *heap_lock);
    int log = open("data.log", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pthread_t contender, computer;
    REQUIRE(pthread_create(&contender, NULL, contend, NULL) == 0 &&
            pthread_create(&computer, NULL, compute_quietly, NULL) == 0);
    uint64_t last = 0;
    for (long seen = 0, round = 0; seen < wanted || round < LEAST_ROUNDS; round++) {
        work_once(log, 2 * seen > wanted);
        uint64_t experiment = load_counter(&shared->experiment);
        bool counts = is("computing") ? experiment >> 32 & shared->line_targets : experiment;
        seen += counts && experiment != last;
        last = experiment;
    }
    while (is("silent") && quiet_rounds < QUIET_ROUNDS)
        usleep(1000);
    /* The quiet thread is not joined: its end would be a call. */
    return 0;
}

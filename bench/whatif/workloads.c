/* Small programs in which one thing can really be made faster, to set predictions against.
 *
 * Usage: workloads NAME SECONDS SPEEDUP. It prints the nanoseconds per unit of progress. The
 * comment "NAME's line" marks the line to give a profiler. */
#include <err.h>
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifdef FOR_COZ
#include <coz.h>
#define IOSYNC_PROGRESS COZ_PROGRESS_NAMED
#define IOSYNC_BEGIN COZ_BEGIN
#define IOSYNC_END COZ_END
#else
#include <iosync.h>
#endif

/* A step takes about a nanosecond. It is a macro so that its samples fall on the caller's line. */
#define COMPUTE(steps)                                       \
    for (uint64_t left = (steps), state = 1; left; left--) { \
        state = state * 0x5851f42d4c957f2d + 1;              \
        __asm__ volatile("" : "+r"(state));                  \
    }

enum { MICROSECOND = 1000, WRITES_PER_RECORD = 4, QUEUE_DEPTH = 64, MOST_THREADS = 4 };

static const struct workload {
    const char *name;
    void *(*threads[MOST_THREADS])(void *);
    uint64_t target_steps;
    uint64_t other_steps;
} * workload;

/* The target's work, less the speedup. */
static uint64_t target_steps;

static atomic_ulong units;
static atomic_ulong latency_nsec;
static pthread_mutex_t hot_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_barrier_t round_end;
static sem_t asked, answered, room;

static uint64_t now_nsec(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static void finish_unit(void)
{
    IOSYNC_PROGRESS("unit");
    units++;
}

static void compute_other(void)
{
    COMPUTE(workload->other_steps)
}

static void compute_target(void)
{
    COMPUTE(target_steps) /* computing's line */
}

static void write_blocks(uint64_t count)
{
    static const char block[4096] = "record";
    static int file = -1;
    if (file < 0 && (file = open("journal.dat", O_WRONLY | O_CREAT | O_DSYNC, 0600)) < 0)
        err(1, "cannot open journal.dat");
    for (uint64_t i = 0; i < count; i++)
        if (pwrite(file, block, sizeof block, 0) < 0) /* writing's line */
            err(1, "cannot write journal.dat");
}

/* A record's first write is its slowest, so only leaving whole records out scales the time. */
static void write_record(void)
{
    static uint64_t records;
    if (records++ % WRITES_PER_RECORD < target_steps)
        write_blocks(WRITES_PER_RECORD);
}

#define THREAD(name, ...)           \
    static void *name(void *unused) \
    {                               \
        for (;;) {                  \
            __VA_ARGS__;            \
        }                           \
        return unused;              \
    }

static void take_turn(void)
{
    pthread_mutex_lock(&hot_lock);
    compute_target();
    pthread_mutex_unlock(&hot_lock);
}

static void ask(void)
{
    sem_post(&asked);
    sem_wait(&answered);
}

static void ask_timed(void)
{
    uint64_t start = now_nsec();
    IOSYNC_BEGIN("request");
    ask();
    IOSYNC_END("request");
    latency_nsec += now_nsec() - start;
    units++;
}

THREAD(locker, take_turn(), compute_other(), finish_unit())
THREAD(committer, compute_other(), ask(), finish_unit())
THREAD(journal_writer, sem_wait(&asked), write_record(), sem_post(&answered))
THREAD(lone_worker, compute_other(), finish_unit())
THREAD(background_writer, write_record(), usleep(500))
THREAD(overlapping_writer, sem_post(&asked), write_blocks(target_steps), sem_wait(&answered),
       compute_other(), finish_unit())
THREAD(overlapping_computer, sem_post(&asked), compute_target(), sem_wait(&answered),
       compute_other(), finish_unit())
THREAD(helper, sem_wait(&asked), compute_other(), sem_post(&answered))
THREAD(slow_half, compute_target(), pthread_barrier_wait(&round_end), finish_unit())
THREAD(quick_half, compute_other(), pthread_barrier_wait(&round_end))
THREAD(producer, compute_other(), sem_wait(&room), sem_post(&asked))
THREAD(consumer, sem_wait(&asked), sem_post(&room), compute_target(), finish_unit())
THREAD(client, ask_timed(), compute_other())
THREAD(server, sem_wait(&asked), compute_target(), compute_other(), sem_post(&answered))

static const struct workload workloads[] = {
    { "hot-lock", { locker, locker }, 400 * MICROSECOND, 100 * MICROSECOND },
    { "cooling-lock", { locker, locker }, 600 * MICROSECOND, 500 * MICROSECOND },
    { "crowded-lock", { locker, locker, locker, locker }, 400 * MICROSECOND, 100 * MICROSECOND },
    { "brief-lock", { locker, locker }, MICROSECOND / 2, 2 * MICROSECOND },
    { "critical-io", { committer, journal_writer }, WRITES_PER_RECORD, 500 * MICROSECOND },
    { "background-io", { lone_worker, background_writer }, WRITES_PER_RECORD, 500 * MICROSECOND },
    { "overlapped-io", { overlapping_writer, helper }, 4 * WRITES_PER_RECORD, 1000 * MICROSECOND },
    { "line", { slow_half, quick_half }, 2000 * MICROSECOND, 1400 * MICROSECOND },
    { "overlapped-line", { overlapping_computer, helper }, 2000 * MICROSECOND, 1600 * MICROSECOND },
    { "pipeline", { producer, consumer }, 1000 * MICROSECOND, 700 * MICROSECOND },
    { "latency", { client, server }, 600 * MICROSECOND, 400 * MICROSECOND },
};

static void pause_for(double seconds)
{
    struct timespec left = { (time_t)seconds, (long)(seconds * 1e9) % 1000000000 };
    while (nanosleep(&left, &left) != 0)
        continue;
}

int main(int argc, char **argv)
{
    for (size_t i = 0; argc == 4 && i < sizeof workloads / sizeof *workloads; i++)
        if (strcmp(workloads[i].name, argv[1]) == 0)
            workload = &workloads[i];
    if (!workload)
        errx(2, "usage: %s NAME SECONDS SPEEDUP", argv[0]);
    target_steps = (uint64_t)((double)workload->target_steps * (1 - strtod(argv[3], NULL)));
    pthread_barrier_init(&round_end, NULL, 2);
    sem_init(&asked, 0, 0);
    sem_init(&answered, 0, 0);
    sem_init(&room, 0, QUEUE_DEPTH);

    uint64_t start = now_nsec();
    pthread_t thread;
    for (int i = 0; i < MOST_THREADS && workload->threads[i]; i++)
        if (pthread_create(&thread, NULL, workload->threads[i], NULL) != 0)
            errx(1, "cannot start a thread");
    pause_for(strtod(argv[2], NULL));
    printf("%.1f\n", (double)(latency_nsec ? latency_nsec : now_nsec() - start) / (double)units);
}

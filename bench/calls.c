/* Times a workload bare and wrapped in alternating turns, and reports the median difference. */
#include "counting.h"
#include "probe.h"
#include "probe_threads.h"
#include "workloads.h"

#include <stddef.h>
#include <string.h>

enum {
    /* 131 µs: short enough that both turns of a pair meet the same machine, and no divisor of the
     * kernel's tick, which would then always fall on the same side. */
    TURN_SHIFT = 17,
    BATCH_NS = 8000,
    FEWEST_PAIRS = 9,
    MOST_PAIRS = 4096, /* per thread */
};

enum side { BARE, BOUND, SIDES };

/* Both sides go through the same loop and the same indirect calls; only the targets differ. */
struct loop {
    struct libc libc;
    step_function *step;
    struct fixture *fixture;
    size_t size;
    long long steps;
};

struct pair {
    double bare, added;
};

struct worker {
    pthread_t thread;
    int number;
    const struct request *request;
    const struct workload *workload;
    const struct libc *bare;
    pthread_barrier_t *start;
    struct pair *pairs;
    size_t pair_count;
    long long steps, counted, overflows;
};

static __attribute__((noinline)) void run_batch(struct loop *loop, long batch)
{
    for (long i = 0; i < batch; i++)
        REQUIRE(loop->step(&loop->libc, loop->fixture, loop->size));
    loop->steps += batch;
}

/* Two slow batches in a row are needed, since one may have been preempted. */
static long choose_batch(struct loop *loop)
{
    long batch = 1;
    for (int slow = 0; slow < 2;) {
        long long start = now_ns();
        run_batch(loop, batch);
        slow = now_ns() - start < BATCH_NS ? 0 : slow + 1;
        if (!slow)
            batch *= 2;
    }
    return batch;
}

/* The clock says whose turn it is, so that all running threads are inside the wrappers at the
 * same time, and fight over any line they share, without waiting for one another. */
static double take_turn(struct loop *loops, enum side side, long batch)
{
    struct loop *loop = &loops[side];
    long long steps_before = loop->steps;
    long long start = now_ns();
    long long end;
    do {
        run_batch(loop, batch);
        end = now_ns();
    } while ((end >> TURN_SHIFT) % SIDES == side);
    return (double)(end - start) / (double)(loop->steps - steps_before);
}

static void time_pairs(struct worker *worker, struct loop *loops)
{
    /* First calls bind symbols and fill tables. */
    run_batch(&loops[BOUND], 2L * worker->request->objects);
    long batch = choose_batch(&loops[BOUND]);
    long long deadline = deadline_ns(worker->request);
    size_t count = 0;
    while (count < FEWEST_PAIRS || (count < MOST_PAIRS && now_ns() < deadline)) {
        double bare = take_turn(loops, BARE, batch);
        worker->pairs[count++] = (struct pair){ bare, take_turn(loops, BOUND, batch) - bare };
    }
    worker->pair_count = count;
}

static void *work(void *argument)
{
    struct worker *worker = argument;
    const struct workload *workload = worker->workload;
    pin_thread(worker->number);
    struct fixture *fixture = create_fixture(worker->request->objects);
    if (workload->add_objects)
        workload->add_objects(fixture);
    struct loop loops[SIDES];
    loops[BARE] = loops[BOUND] =
        (struct loop){ *worker->bare, workload->step, fixture, workload->size, 0 };
    if (workload->reference)
        loops[BARE].step = workload->reference;

    int set = start_counting(worker->request);
    find_bound_functions(&loops[BOUND].libc);
    worker->bare->pthread_barrier_wait(worker->start);
    time_pairs(worker, loops);
    worker->counted = first_count(set);
    worker->overflows = overflows_seen();
    worker->steps = loops[BOUND].steps;
    return NULL;
}

static int compare_at(const void *left, const void *right, void *offset)
{
    double a = *(const double *)((const char *)left + *(size_t *)offset);
    double b = *(const double *)((const char *)right + *(size_t *)offset);
    return (a > b) - (a < b);
}

static struct pair median_by(struct pair *pairs, size_t count, size_t offset)
{
    qsort_r(pairs, count, sizeof *pairs, compare_at, &offset);
    return pairs[count / 2];
}

/* Gathers every worker's results in the first, whose array has room for them all. */
static void merge(struct worker *first, const struct worker *other)
{
    memmove(first->pairs + first->pair_count, other->pairs,
            other->pair_count * sizeof *other->pairs);
    first->pair_count += other->pair_count;
    first->steps += other->steps;
    first->counted += other->counted;
    first->overflows += other->overflows;
}

static void report(const struct worker *all)
{
    struct libc bound;
    find_bound_functions(&bound);
    double bare = median_by(all->pairs, all->pair_count, offsetof(struct pair, bare)).bare;
    double added = median_by(all->pairs, all->pair_count, offsetof(struct pair, added)).added;
    printf("{\"value\": %.3f, \"bare\": %.3f, \"steps\": %lld, \"counted\": %lld, "
           "\"overflows\": %lld, \"wrapped\": ",
           added, bare, all->steps, all->counted, all->overflows);
    print_wrapped_functions(all->bare, &bound);
    puts("}");
}

bool measure_calls(const char *name, const struct request *request)
{
    const struct workload *workload = find_workload(name);
    if (!workload)
        return false;
    struct libc bare;
    find_bare_functions(&bare);
    initialize_papi();
    start_idle_threads(request->idle_threads);

    pthread_barrier_t start;
    size_t count = (size_t)request->threads;
    REQUIRE(count > 0);
    struct worker *workers = calloc(count, sizeof *workers);
    struct pair *pairs = calloc(count * MOST_PAIRS, sizeof *pairs);
    REQUIRE(workers && pairs && pthread_barrier_init(&start, NULL, (unsigned)count) == 0);
    for (size_t i = 0; i < count; i++) {
        workers[i] = (struct worker){ .number = (int)i,
                                      .request = request,
                                      .workload = workload,
                                      .bare = &bare,
                                      .start = &start,
                                      .pairs = pairs + (i * MOST_PAIRS) };
        if (i > 0)
            REQUIRE(pthread_create(&workers[i].thread, NULL, work, &workers[i]) == 0);
    }
    /* The main thread is a worker too: glibc's locks are cheaper until a second thread exists. */
    work(workers);
    for (size_t i = 1; i < count; i++) {
        REQUIRE(pthread_join(workers[i].thread, NULL) == 0);
        merge(workers, &workers[i]);
    }
    if (request->contend)
        wait_for_a_mutex();
    report(workers);
    free(pairs);
    free(workers);
    return true;
}

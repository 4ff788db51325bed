/* What one run of the probe is asked to do, and the helpers its parts share. */
#ifndef BENCH_PROBE_H
#define BENCH_PROBE_H

#include <err.h>
#include <stdbool.h>
#include <stdlib.h>
#include <time.h>

struct request {
    char **events; /* full PAPI names; the first is the one whose count is reported */
    int event_count;
    int threads;      /* threads that run the loop */
    int idle_threads; /* threads that make one write, then sleep */
    int objects;      /* descriptors, files or locks that the loop cycles through */
    int overflow;     /* threshold on the first event, or 0 */
    int milliseconds;
    bool contend;    /* end with one long mutex wait */
    bool high_level; /* count through PAPI's high-level API */
};

/* The cost of a failed call is not the cost that was asked for, so any failure ends the run. */
#define REQUIRE(condition) require((condition), #condition)

static inline void require(bool holds, const char *condition)
{
    if (!holds)
        err(EXIT_FAILURE, "%s", condition);
}

static inline long long now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (now.tv_sec * 1000000000LL) + now.tv_nsec;
}

static inline long long deadline_ns(const struct request *request)
{
    return now_ns() + (request->milliseconds * 1000000LL);
}

/* Each returns false if it does not know the name, and otherwise prints one JSON object. */
bool measure_calls(const char *name, const struct request *request);
bool measure_operation(const char *name, const struct request *request);

#endif

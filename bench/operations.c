/* Measures PAPI's own operations on a component, and the memory that a thread costs. */
#include "counting.h"
#include "probe.h"
#include "probe_threads.h"

#include <fcntl.h>
#include <limits.h>
#include <papi.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { BATCH_NS = 20000, PROOF_WRITES = 100 };

/* Each returns its figure, and leaves a running set in *set. */
typedef double operation_function(const struct request *request, int *set);
typedef void batch_function(int set, long batch);

static void read_batch(int set, long batch)
{
    long long values[MOST_EVENTS];
    int status = PAPI_OK;
    for (long i = 0; i < batch && status == PAPI_OK; i++)
        status = PAPI_read(set, values);
    require_papi(status, "PAPI_read");
}

static void restart_batch(int set, long batch)
{
    long long values[MOST_EVENTS];
    for (long i = 0; i < batch; i++) {
        require_papi(PAPI_stop(set, values), "PAPI_stop");
        require_papi(PAPI_start(set), "PAPI_start");
    }
}

/* There is no bare call to pair these with. Disturbance only adds time, so take the best batch. */
static double best_batch(const struct request *request, int *set, batch_function *run)
{
    *set = start_counting(request);
    start_idle_threads(request->idle_threads);
    long batch = 1;
    double best = (double)LLONG_MAX;
    for (long long deadline = deadline_ns(request), end = 0; end < deadline;) {
        long long start = now_ns();
        run(*set, batch);
        end = now_ns();
        double each = (double)(end - start) / (double)batch;
        best = each < best ? each : best;
        if (end - start < BATCH_NS)
            batch *= 2;
    }
    return best;
}

static double time_read(const struct request *request, int *set)
{
    return best_batch(request, set, read_batch);
}

static double time_restart(const struct request *request, int *set)
{
    return best_batch(request, set, restart_batch);
}

static double time_first_add(const struct request *request, int *set)
{
    long long start = now_ns();
    *set = create_event_set(request);
    long long end = now_ns();
    require_papi(PAPI_start(*set), "PAPI_start");
    return (double)(end - start);
}

static double resident_bytes(void)
{
    PAPI_dmem_info_t memory;
    require_papi(PAPI_get_dmem_info(&memory), "PAPI_get_dmem_info");
    return (double)memory.resident * 1024;
}

static double memory_per_thread(const struct request *request, int *set)
{
    REQUIRE(request->idle_threads > 0);
    *set = start_counting(request);
    double before = resident_bytes();
    start_idle_threads(request->idle_threads);
    return (resident_bytes() - before) / request->idle_threads;
}

/* Shows that the set that was measured counts: its first event must be one of write calls. */
static long long count_proof_writes(int set)
{
    int null_device = open("/dev/null", O_WRONLY);
    long long before = first_count(set);
    for (int i = 0; i < PROOF_WRITES; i++)
        REQUIRE(write(null_device, "", 1) == 1);
    return first_count(set) - before;
}

bool measure_operation(const char *name, const struct request *request)
{
    static const struct {
        const char *name;
        operation_function *measure;
    } operations[] = {
        { "papi-read", time_read },
        { "papi-restart", time_restart },
        { "papi-first-add", time_first_add },
        { "thread-memory", memory_per_thread },
    };
    for (size_t i = 0; i < sizeof operations / sizeof *operations; i++) {
        if (strcmp(operations[i].name, name) != 0)
            continue;
        int set;
        pin_thread(0);
        initialize_papi();
        double value = operations[i].measure(request, &set);
        printf("{\"value\": %.3f, \"steps\": %d, \"counted\": %lld}\n", value, PROOF_WRITES,
               count_proof_writes(set));
        return true;
    }
    return false;
}

/* Seeded random calls, descriptors and threads, with every event compared against the model.
 * Usage: random_sequences [FIRST_SEED [ROUNDS]] */
#include "support/case.h"

#include "harness/catalogue.h"
#include "harness/random_calls.h"

enum { DEFAULT_ROUNDS = 12, MOST_THREADS = 8, MOST_CALLS = 1500 };

struct worker {
    pthread_t thread;
    unsigned seed;
    struct model model;
};

static struct catalogue catalogue;

/* Compares either the thread's or the process's events, and disposes of the set. */
static void judge(int set, struct model *model, bool process, unsigned seed)
{
    long long values[CATALOGUE_CAPACITY];
    char context[32];
    stop(set, values);
    snprintf(context, sizeof context, "seed %u", seed / MOST_THREADS);
    for (int i = 0; i < catalogue.size; i++)
        if (is_process_event(catalogue.names[i]) == process)
            REQUIRE(value_agrees(context, catalogue.names[i], values[i],
                                 model_range(model, catalogue.names[i])));
    REQUIRE(totals_agree(context, &catalogue, values));
}

static void *work(void *argument)
{
    struct worker *worker = argument;
    struct workload workload;
    workload_init(&workload, worker->seed);
    current_model = &worker->model;
    int set = random_below(&workload, 2) ? catalogue_event_set(&catalogue) : PAPI_NULL;
    REQUIRE(set == PAPI_NULL || PAPI_start(set) == PAPI_OK);
    for (int calls = random_below(&workload, MOST_CALLS); calls > 0; calls--)
        make_random_call(&workload);
    workload_finish(&workload);
    if (set != PAPI_NULL) {
        judge(set, current_model, false, worker->seed);
        REQUIRE(PAPI_unregister_thread() == PAPI_OK);
    }
    return NULL;
}

static void run_round(unsigned seed)
{
    static struct worker workers[MOST_THREADS];
    struct model total = { 0 };
    int threads = 1 + (int)(seed % MOST_THREADS);
    int set = catalogue_event_set(&catalogue);
    REQUIRE(PAPI_start(set) == PAPI_OK);
    long long began = now_ns();
    for (int i = 0; i < threads; i++) {
        workers[i] = (struct worker){ .seed = seed * MOST_THREADS + i };
        REQUIRE(pthread_create(&workers[i].thread, NULL, work, &workers[i]) == 0);
    }
    for (int i = 0; i < threads; i++) {
        REQUIRE(pthread_join(workers[i].thread, NULL) == 0);
        model_merge(&total, &workers[i].model);
    }
    total.elapsed += now_ns() - began;
    current_model = &total;
    want("THREADS_CREATED=%d JOIN_CALLS=%d JOIN_WAIT_NS?", threads, threads);
    judge(set, &total, true, seed * MOST_THREADS);
}

int main(int argc, char **argv)
{
    unsigned first = argc > 1 ? strtoul(argv[1], NULL, 10) : 1;
    unsigned rounds = argc > 2 ? strtoul(argv[2], NULL, 10) : DEFAULT_ROUNDS;
    init();
    catalogue_list(&catalogue);
    for (unsigned seed = first; seed < first + rounds; seed++)
        run_round(seed);
    return 0;
}

/* Supplies TAU's timers with the PAPI calls that TAU makes, and prints a line as each one ends. */
#include "support/case.h"

#include <stdatomic.h>

enum { COMPONENTS = 16, METRICS = 8, DEPTH = 8 };

static int codes[METRICS], metric_count;

/* TAU makes a set for every component that there could be, and starts those that got events. */
static __thread int sets[COMPONENTS], sizes[COMPONENTS], metric_at[COMPONENTS][METRICS];
static __thread long long totals[METRICS], at_start[DEPTH][METRICS];
static __thread int depth = -1;

/* Kept in memory until the end, as TAU keeps its profiles. */
static char report[1 << 16];
static _Atomic int report_size;

__attribute__((constructor)) static void add_metrics(void)
{
    init();
    char *names = getenv("REPLAY_METRICS");
    REQUIRE(names);
    for (char *name; (name = strsep(&names, ",")); metric_count++) {
        REQUIRE(PAPI_event_name_to_code(name, &codes[metric_count]) == PAPI_OK);
        REQUIRE(PAPI_query_event(codes[metric_count]) == PAPI_OK);
    }
}

__attribute__((destructor)) static void print_report(void)
{
    fputs(report, stdout);
}

static void start_thread(void)
{
    for (int component = 0; component < COMPONENTS; component++) {
        sets[component] = PAPI_NULL;
        REQUIRE(PAPI_create_eventset(&sets[component]) == PAPI_OK);
    }
    for (int metric = 0; metric < metric_count; metric++) {
        int component = PAPI_COMPONENT_INDEX(codes[metric]);
        REQUIRE(PAPI_add_event(sets[component], codes[metric]) == PAPI_OK);
        metric_at[component][sizes[component]++] = metric;
    }
    for (int component = 0; component < COMPONENTS; component++)
        REQUIRE(!sizes[component] || PAPI_start(sets[component]) == PAPI_OK);
    depth = 0;
}

/* TAU reads, resets and sums, so a reset that does nothing inflates every value. */
static void update_totals(void)
{
    /* TAU also locks, to look the timer up. */
    static pthread_mutex_t timers = PTHREAD_MUTEX_INITIALIZER;
    REQUIRE(pthread_mutex_lock(&timers) == 0 && pthread_mutex_unlock(&timers) == 0);
    for (int component = 0; component < COMPONENTS; component++) {
        long long values[METRICS];
        if (!sizes[component])
            continue;
        REQUIRE(PAPI_read(sets[component], values) == PAPI_OK);
        REQUIRE(PAPI_reset(sets[component]) == PAPI_OK);
        for (int i = 0; i < sizes[component]; i++)
            totals[metric_at[component][i]] += values[i];
    }
}

/* TAU.h renames a program's calls to these. */
int tau_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                       void *(*function)(void *), void *argument)
{
    return pthread_create(thread, attributes, function, argument);
}

int tau_pthread_join(pthread_t thread, void **result)
{
    return pthread_join(thread, result);
}

void Tau_start(const char *name)
{
    (void)name;
    if (depth < 0)
        start_thread();
    update_totals();
    memcpy(at_start[depth++], totals, sizeof totals);
}

void Tau_stop(const char *name)
{
    char line[256];
    update_totals();
    depth--;
    int length = sprintf(line, "%s %s", gettid() == getpid() ? "main" : "worker", name);
    for (int metric = 0; metric < metric_count; metric++)
        length += sprintf(line + length, " %lld", totals[metric] - at_start[depth][metric]);
    line[length++] = '\n';
    memcpy(report + atomic_fetch_add(&report_size, length), line, length);
}

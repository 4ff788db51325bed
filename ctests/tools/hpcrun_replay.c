/* Samples with the PAPI calls that hpcrun makes, and prints the call path of each sample. */
#include "support/case.h"

#define UNW_LOCAL_ONLY
#include <dlfcn.h>
#include <libunwind.h>
#include <stdbool.h>

enum { EVENTS = 2, DEPTH = 3, CAPACITY = 1 << 16 };

/* The unwinder writes to a pipe of its own, to test addresses. */
static const char *const names[EVENTS] = { "iosync:::WRITE_BYTES:file", "iosync:::MUTEX_WAIT_NS" };
static const int thresholds[EVENTS] = { 1000, MS };
static int codes[EVENTS];

static __thread int set = PAPI_NULL;
static __thread int sample_count;
static __thread struct sample {
    int event;
    unw_word_t path[DEPTH];
} * samples;

/* The runtime's own frames come first, and then the one that PAPI named. */
static void unwind(void *context, void *address, unw_word_t *path)
{
    unw_cursor_t cursor;
    REQUIRE(unw_init_local(&cursor, context) == 0);
    for (int depth = 0; depth < DEPTH;) {
        REQUIRE(unw_step(&cursor) > 0 && unw_get_reg(&cursor, UNW_REG_IP, &path[depth]) == 0);
        depth += depth > 0 || path[0] == (unw_word_t)address;
    }
}

static void take_sample(int sampled_set, void *address, long long vector, void *context)
{
    long long values[EVENTS];
    int indexes[EVENTS], listed[EVENTS], index_count = EVENTS, listed_count = EVENTS;
    REQUIRE(PAPI_get_eventset_component(sampled_set) == PAPI_get_event_component(codes[0]));
    REQUIRE(PAPI_read(sampled_set, values) == PAPI_OK);
    REQUIRE(PAPI_get_overflow_event_index(sampled_set, vector, indexes, &index_count) == PAPI_OK);
    REQUIRE(PAPI_list_events(sampled_set, listed, &listed_count) == PAPI_OK);
    for (int i = 0; i < index_count; i++) {
        REQUIRE(sample_count < CAPACITY);
        struct sample *sample = &samples[sample_count++];
        sample->event = listed[indexes[i]] == codes[1];
        unwind(context, address, sample->path);
    }
}

__attribute__((constructor)) static void choose_events(void)
{
    REQUIRE(PAPI_library_init(PAPI_VER_CURRENT) == PAPI_VER_CURRENT);
    for (int i = 0; i < EVENTS; i++) {
        PAPI_event_info_t info;
        REQUIRE(PAPI_event_name_to_code(names[i], &codes[i]) == PAPI_OK);
        REQUIRE(PAPI_query_event(codes[i]) == PAPI_OK);
        /* hpcrun sets no threshold on an event that looks derived. */
        REQUIRE(PAPI_get_event_info(codes[i], &info) == PAPI_OK);
        REQUIRE(info.count == 1 || !*info.derived || strcmp(info.derived, "NOT_DERIVED") == 0);
    }
}

__attribute__((destructor)) static void shut_down(void)
{
    PAPI_shutdown();
}

void begin_thread(void)
{
    /* hpcrun tells PAPI of threads only once there is a second one. */
    if (gettid() != getpid())
        REQUIRE(PAPI_register_thread() == PAPI_OK);
    samples = calloc(CAPACITY, sizeof *samples);
    REQUIRE(samples && PAPI_create_eventset(&set) == PAPI_OK);
    for (int i = 0; i < EVENTS; i++)
        REQUIRE(PAPI_add_event(set, codes[i]) == PAPI_OK);
    for (int i = 0; i < EVENTS; i++)
        REQUIRE(PAPI_overflow(set, codes[i], thresholds[i], 0, take_sample) == PAPI_OK);
    REQUIRE(PAPI_start(set) == PAPI_OK);
}

void before_first_thread(void)
{
    REQUIRE(PAPI_thread_init(pthread_self) == PAPI_OK);
}

/* hpcrun takes each sample for exactly one threshold. */
void end_thread(void)
{
    long long values[EVENTS], taken[EVENTS] = { 0 };
    REQUIRE(PAPI_stop(set, values) == PAPI_OK);
    for (int i = 0; i < sample_count; i++) {
        taken[samples[i].event]++;
        fputs(names[samples[i].event], stdout);
        for (int depth = DEPTH - 1; depth >= 0; depth--) {
            Dl_info function;
            bool is_found = dladdr((void *)(samples[i].path[depth] - 1), &function);
            printf(" %s", is_found && function.dli_sname ? function.dli_sname : "?");
        }
        putchar('\n');
    }
    for (int i = 0; i < EVENTS; i++)
        REQUIRE(taken[i] == values[i] / thresholds[i]);
    free(samples);
    if (gettid() != getpid())
        REQUIRE(PAPI_unregister_thread() == PAPI_OK);
}

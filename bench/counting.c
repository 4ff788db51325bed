/* Builds and reads the event sets that a request asks for. */
#include "counting.h"

#include <papi.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

static _Thread_local long long overflows;

void require_papi(int status, const char *what)
{
    if (status != PAPI_OK)
        errx(EXIT_FAILURE, "%s: %s", what, PAPI_strerror(status));
}

void initialize_papi(void)
{
    int version = PAPI_library_init(PAPI_VER_CURRENT);
    require_papi(version == PAPI_VER_CURRENT ? PAPI_OK : version, "PAPI_library_init");
    require_papi(PAPI_thread_init(pthread_self), "PAPI_thread_init");
}

static void count_overflow(int set, void *address, long long vector, void *context)
{
    (void)set, (void)address, (void)vector, (void)context;
    overflows++;
}

long long overflows_seen(void)
{
    return overflows;
}

int create_event_set(const struct request *request)
{
    int set = PAPI_NULL;
    REQUIRE(request->event_count <= MOST_EVENTS);
    require_papi(PAPI_create_eventset(&set), "PAPI_create_eventset");
    for (int i = 0; i < request->event_count; i++) {
        int code;
        require_papi(PAPI_event_name_to_code(request->events[i], &code), request->events[i]);
        require_papi(PAPI_add_event(set, code), request->events[i]);
        if (i == 0 && request->overflow)
            require_papi(PAPI_overflow(set, code, request->overflow, 0, count_overflow),
                         "PAPI_overflow");
    }
    return set;
}

/* Returns the set that PAPI runs for the region, which is the only one. */
static int begin_region(const struct request *request)
{
    char events[PAPI_HUGE_STR_LEN] = "";
    for (int i = 0; i < request->event_count; i++)
        snprintf(events + strlen(events), sizeof events - strlen(events), "%s,",
                 request->events[i]);
    setenv("PAPI_EVENTS", events, true);
    require_papi(PAPI_hl_region_begin("loop"), "PAPI_hl_region_begin");
    return 0;
}

int start_counting(const struct request *request)
{
    /* Set-up is not what is measured, and PAPI's table of event names is not safe to grow from
     * several threads at once. */
    static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;
    if (request->event_count == 0)
        return PAPI_NULL;
    if (request->high_level)
        return begin_region(request);
    pthread_mutex_lock(&one_at_a_time);
    int set = create_event_set(request);
    pthread_mutex_unlock(&one_at_a_time);
    require_papi(PAPI_start(set), "PAPI_start");
    return set;
}

long long first_count(int set)
{
    long long values[MOST_EVENTS] = { 0 };
    if (set != PAPI_NULL)
        require_papi(PAPI_read(set, values), "PAPI_read");
    return values[0];
}

void list_events(const char *component)
{
    initialize_papi();
    int index = PAPI_get_component_index(component);
    require_papi(index < 0 ? index : PAPI_OK, component);
    int code = PAPI_NATIVE_MASK;
    int status = PAPI_enum_cmp_event(&code, PAPI_ENUM_FIRST, index);
    if (status != PAPI_OK)
        errx(EXIT_FAILURE, "%s: %s", component, PAPI_get_component_info(index)->disabled_reason);
    for (; status == PAPI_OK; status = PAPI_enum_cmp_event(&code, PAPI_ENUM_EVENTS, index)) {
        char name[PAPI_MAX_STR_LEN];
        require_papi(PAPI_event_code_to_name(code, name), "PAPI_event_code_to_name");
        puts(name);
    }
}

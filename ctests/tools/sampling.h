/* Builds event sets with overflow thresholds, and records what their handler is told. */
#ifndef SAMPLING_H
#define SAMPLING_H

#include "support/case.h"

#include <limits.h>
#include <signal.h>
#include <stdbool.h>

enum { RECORDED_EVENTS = 80, LARGEST_WRITE = 1 << 16 };

/* This thread's callbacks so far, by the event's index in its set. */
static __thread long long callbacks[RECORDED_EVENTS];
static __thread void *last_address;

static inline void record(int set, void *address, long long vector, void *context)
{
    int indexes[RECORDED_EVENTS], count = RECORDED_EVENTS;
    REQUIRE(context && PAPI_get_overflow_event_index(set, vector, indexes, &count) == PAPI_OK);
    REQUIRE(count == 1);
    callbacks[indexes[0]]++;
    last_address = address;
}

static inline int code_of(const char *event)
{
    char name[PAPI_MAX_STR_LEN];
    int code;
    snprintf(name, sizeof name, "iosync:::%s", event);
    REQUIRE(PAPI_event_name_to_code(name, &code) == PAPI_OK);
    return code;
}

/* A stopped set of the space-separated events. It also forgets earlier callbacks. */
static inline int stopped_set(const char *events)
{
    int set = start(events);
    REQUIRE(PAPI_stop(set, NULL) == PAPI_OK);
    memset(callbacks, 0, sizeof callbacks);
    return set;
}

static inline void arm(int set, const char *event, int threshold, PAPI_overflow_handler_t handler)
{
    REQUIRE(PAPI_overflow(set, code_of(event), threshold, 0, handler) == PAPI_OK);
}

/* Starts a set whose first event overflows. */
static inline int start_sampling(const char *events, int threshold, PAPI_overflow_handler_t handler)
{
    char first[PAPI_MIN_STR_LEN];
    REQUIRE(sscanf(events, "%63s", first) == 1);
    int set = stopped_set(events);
    arm(set, first, threshold, handler);
    REQUIRE(PAPI_start(set) == PAPI_OK);
    return set;
}

static inline __attribute__((always_inline)) void write_bytes(int descriptor, size_t size)
{
    static char zeros[LARGEST_WRITE];
    REQUIRE(size <= sizeof zeros && write(descriptor, zeros, size) == (ssize_t)size);
}

/* Gives a function a section of its own, whose ends the linker marks. */
#define MARKED(name)                                                   \
    extern const char __start_##name##_code[], __stop_##name##_code[]; \
    static __attribute__((noinline, section(#name "_code"))) void name
#define IS_INSIDE(address, name)                         \
    ((const char *)(address) >= __start_##name##_code && \
     (const char *)(address) < __stop_##name##_code)

#endif

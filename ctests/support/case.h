/* Checks and event-set helpers shared by the test programs, which exit 0, 1 or SKIP.
 * Printing is I/O too: call expect() only while the thread is not counting,
 * and use REQUIRE(), which is silent on success, while it is. */
#ifndef CASE_H
#define CASE_H
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <errno.h>
#include <fcntl.h>
#include <papi.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { SKIP = 77, MS = 1000000 };
static int failed __attribute__((unused)); /* what main() returns */

#define REQUIRE(cond)                                                                        \
    do {                                                                                     \
        if (!(cond)) {                                                                       \
            fprintf(stderr, "line %d, %s: got false, want true (errno %d) FAIL\n", __LINE__, \
                    #cond, errno);                                                           \
            _exit(1);                                                                        \
        }                                                                                    \
    } while (0)

/* Count one event over the given statements and compare it with `want`. */
#define EXPECT_COUNT(event, want, ...)                        \
    do {                                                      \
        int set_ = start(event);                              \
        __VA_ARGS__;                                          \
        expect(event " of " #__VA_ARGS__, stop1(set_), want); \
    } while (0)

static inline void expect_between(const char *what, long long got, long long low, long long high)
{
    int bad = got < low || got > high;
    printf("%s: got %lld, want %lld", what, got, low);
    if (high != low)
        printf("..%lld", high);
    puts(bad ? " FAIL" : "");
    fflush(stdout);
    if (bad)
        failed = 1;
}

static inline void expect(const char *what, long long got, long long want)
{
    expect_between(what, got, want, want);
}

static inline void init(void)
{
    REQUIRE(PAPI_library_init(PAPI_VER_CURRENT) == PAPI_VER_CURRENT);
    REQUIRE(PAPI_thread_init(pthread_self) == PAPI_OK);
}

/* Start a new event set on this thread; `events` is a space-separated list. */
static inline int start(const char *events)
{
    int set = PAPI_NULL, code, used;
    char event[256], name[PAPI_HUGE_STR_LEN];
    REQUIRE(PAPI_create_eventset(&set) == PAPI_OK);
    for (; sscanf(events, "%255s%n", event, &used) == 1; events += used) {
        snprintf(name, sizeof name, "iosync:::%s", event);
        if (PAPI_event_name_to_code(name, &code) != PAPI_OK) {
            fprintf(stderr, "no event %s FAIL\n", name);
            _exit(1);
        }
        REQUIRE(PAPI_add_event(set, code) == PAPI_OK);
    }
    REQUIRE(PAPI_start(set) == PAPI_OK);
    return set;
}

static inline void stop(int set, long long *values)
{
    REQUIRE(PAPI_stop(set, values) == PAPI_OK);
    REQUIRE(PAPI_cleanup_eventset(set) == PAPI_OK);
    REQUIRE(PAPI_destroy_eventset(&set) == PAPI_OK);
}

static inline long long stop1(int set)
{
    long long value;
    stop(set, &value);
    return value;
}

static inline int open_null(void)
{
    int fd = open("/dev/null", O_WRONLY);
    REQUIRE(fd >= 0);
    return fd;
}

/* Tests run in an empty directory of their own, so plain file names are safe. */
static inline void make_file(const char *path, const char *text)
{
    FILE *f = fopen(path, "w");
    REQUIRE(f && fputs(text, f) >= 0 && fclose(f) == 0);
}

static inline long long now_ns(void)
{
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * 1000000000LL + t.tv_nsec;
}

/* A thread stores its gettid() in *tid just before it blocks.  Returns once
 * the kernel shows it asleep, so no test depends on how busy the machine is. */
static inline void await_blocked(volatile pid_t *tid)
{
    char path[64], state = 0;
    while (!*tid)
        usleep(200);
    snprintf(path, sizeof path, "/proc/self/task/%d/stat", *tid);
    while (state != 'S') {
        usleep(200);
        FILE *f = fopen(path, "r");
        REQUIRE(f && fscanf(f, "%*d (%*[^)]) %c", &state) == 1);
        fclose(f);
    }
    *tid = 0;
}

#endif

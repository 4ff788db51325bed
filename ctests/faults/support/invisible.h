/* Runs a scenario with and without iosync, and requires the same behaviour and exact counts.
 *
 * Binding is never undone, so each run has a process of its own: one on plain libc, which gives the
 * results wanted; one with only the events that the scenario names, which takes the fast paths; and
 * one with the whole catalogue, which adds timing, descriptor kinds and readiness checks. */
#ifndef INVISIBLE_H
#define INVISIBLE_H
#include "tasks.h"

#include <sys/mman.h>

enum { UNTOUCHED_ERRNO = 4242, MOST_OBSERVATIONS = 8192, MOST_COUNTS = 64, MOST_EVENTS = 512 };

struct observation {
    char subject[64];
    const char *expression;
    long long result;
    int error;
};

struct run {
    char subject[64];
    int observed, counted;
    struct observation observations[MOST_OBSERVATIONS];
    const char *events[MOST_COUNTS];
    long long counts[MOST_COUNTS];
};

static struct run *this_run;

/* The value of the expression, and errno after it, must be as on plain libc. This and the two
 * macros below make no wrapped call, and are for one thread at a time. */
#define OBSERVE(...) \
    (errno = UNTOUCHED_ERRNO, record_observation(#__VA_ARGS__, (long long)(__VA_ARGS__)))

/* As OBSERVE, for a call that must also add one to `event`. */
#define OBSERVE_CALL(event, ...) (should_count(event, 1), OBSERVE(__VA_ARGS__))

/* Names what the next observations are about, for the message when one differs. */
#define SUBJECT(...) snprintf(this_run->subject, sizeof this_run->subject, __VA_ARGS__)

static inline long long record_observation(const char *expression, long long result)
{
    REQUIRE(this_run->observed < MOST_OBSERVATIONS);
    struct observation *observation = &this_run->observations[this_run->observed++];
    observation->error = errno;
    observation->expression = expression;
    observation->result = result;
    memcpy(observation->subject, this_run->subject, sizeof observation->subject);
    return result;
}

static inline int position_of_event(const struct run *run, const char *event)
{
    int position = 0;
    while (position < run->counted && strcmp(run->events[position], event) != 0)
        position++;
    return position;
}

/* Adds to what `event`, a string literal, must have counted by the end of the scenario. */
static inline void should_count(const char *event, long long amount)
{
    int position = position_of_event(this_run, event);
    REQUIRE(position < MOST_COUNTS);
    if (position == this_run->counted)
        this_run->events[this_run->counted++] = event;
    this_run->counts[position] += amount;
}

/* Starts the events that `named` counts, if any, and after them all others if asked. */
static inline int start_events(const struct run *named, int whole_catalogue)
{
    static char list[MOST_EVENTS * 64];
    char name[PAPI_MAX_STR_LEN], *end = list;
    int code = PAPI_NATIVE_MASK, index = PAPI_get_component_index("iosync");
    for (int i = 0; named && i < named->counted; i++)
        end += sprintf(end, "%s ", named->events[i]);
    if (whole_catalogue) {
        REQUIRE(PAPI_enum_cmp_event(&code, PAPI_ENUM_FIRST, index) == PAPI_OK);
        do {
            REQUIRE(PAPI_event_code_to_name(code, name) == PAPI_OK);
            const char *event = strrchr(name, ':') + 1;
            if (!named || position_of_event(named, event) == named->counted)
                end += sprintf(end, "%s ", event);
        } while (PAPI_enum_cmp_event(&code, PAPI_ENUM_EVENTS, index) == PAPI_OK);
    }
    return start(list);
}

/* Binds every wrapper, as a program that once measured everything would have. */
static inline void use_whole_catalogue(void)
{
    long long values[MOST_EVENTS];
    stop(start_events(NULL, 1), values);
}

static inline void compare_observations(const struct run *run, const struct run *plain)
{
    int differences = 0;
    expect("  observations", run->observed, plain->observed);
    for (int i = 0; i < run->observed && i < plain->observed; i++) {
        const struct observation *got = &run->observations[i], *want = &plain->observations[i];
        if (got->result == want->result && got->error == want->error)
            continue;
        differences++;
        printf("  %s %s: got %lld (errno %d), want %lld (errno %d) FAIL\n", want->subject,
               want->expression, got->result, got->error, want->result, want->error);
    }
    expect("  differences from plain libc", differences, 0);
}

static inline void run_counted(void (*scenario)(void), const struct run *plain, int whole_catalogue)
{
    long long values[MOST_EVENTS];
    init();
    int set = start_events(plain, whole_catalogue);
    scenario();
    stop(set, values);
    compare_observations(this_run, plain);
    for (int i = 0; i < plain->counted; i++)
        expect(plain->events[i], values[i],
               this_run->counts[position_of_event(this_run, plain->events[i])]);
}

/* Call it before this process has added any event. */
static inline void check_invisible(void (*scenario)(void))
{
    static const char *const names[] = { "plain libc", "named events", "whole catalogue" };
    struct run *runs = (struct run *)mmap(NULL, 3 * sizeof *runs, PROT_READ | PROT_WRITE,
                                          MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    REQUIRE(runs != MAP_FAILED);
    for (int i = 0; i < 3; i++) {
        REQUIRE(printf("%s\n", names[i]) > 0 && fflush(stdout) == 0);
        pid_t child = fork();
        if (child == 0) {
            char folder[] = "run.XXXXXX";
            REQUIRE(mkdtemp(folder) && chdir(folder) == 0);
            this_run = &runs[i];
            failed = 0;
            if (i == 0)
                scenario();
            else
                run_counted(scenario, runs, i == 2);
            _exit(failed);
        }
        expect("  wait status", status_of(child), 0);
        REQUIRE(runs->counted > 0);
    }
    munmap(runs, 3 * sizeof *runs);
}
#endif

/* Nothing is wrapped until an event is added, and then only the calls that the event needs. */
#include "support/case.h"

#include <dlfcn.h>
#include <stdbool.h>

/* Each event is the first to need its function, and needs none of those below it. */
static const struct {
    const char *event, *function;
} steps[] = {
    { "SLEEP_CALLS", "nanosleep" },
    { "WRITE_BYTES", "write" },
    { "READ_NS", "read" },
    { "SEEK_CALLS", "lseek" },
    { "STAT_CALLS", "stat" },
    { "POLL_NS", "poll" },
    { "CLOSE_CALLS", "close" },
    { "OPEN_CALLS", "open" },
    { "STDIO_WRITE_BYTES", "fwrite" },
    { "STDIO_READ_BYTES", "fread" },
    { "MUTEX_WAIT_NS", "pthread_mutex_lock" },
    { "MUTEX_HOLD_NS", "pthread_mutex_unlock" },
    { "RWLOCK_WAIT_NS", "pthread_rwlock_rdlock" },
    { "SEM_POST_CALLS", "sem_post" },
};
enum { STEPS = sizeof steps / sizeof *steps };

static bool is_wrapped(const char *function)
{
    Dl_info place;
    REQUIRE(dladdr(dlsym(RTLD_DEFAULT, function), &place));
    return !strstr(place.dli_fname, "/libc.so");
}

static void check_wrapped(int count)
{
    for (int i = 0; i < STEPS; i++)
        if (is_wrapped(steps[i].function) != (i < count)) {
            printf("after %s, ", count ? steps[count - 1].event : "no event");
            expect(steps[i].function, i >= count, i < count);
        }
}

int main(void)
{
    init();
    REQUIRE(PAPI_event_name_to_code("iosync:::IO_NS", &(int){ 0 }) == PAPI_OK);
    check_wrapped(0);
    for (int i = 0; i < STEPS; i++) {
        stop1(start(steps[i].event));
        check_wrapped(i + 1);
    }
    return failed;
}

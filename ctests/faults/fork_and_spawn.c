/* Children forked while another thread is busy in the wrappers must not hang,
 * must not add to the parent's counts, and can measure for themselves. */
#include "support/tasks.h"
#include <spawn.h>
#include <stdatomic.h>

static atomic_int done;
static int sink;

static void *keep_writing(void *arg)
{
    while (!done)
        REQUIRE(write(sink, "x", 1) == 1);
    return arg;
}

int main(void)
{
    char *argv[] = { "sh", "-c", "echo child >/dev/null", NULL };
    pthread_t t;
    pid_t child;
    init();
    sink = open_null();

    int set = start("WRITE_BYTES");
    REQUIRE(write(sink, "abc", 3) == 3);
    REQUIRE(pthread_create(&t, NULL, keep_writing, NULL) == 0);
    for (int i = 0; i < 50; i++) {
        if ((child = fork()) == 0) {
            alarm(5);
            _exit(write(sink, "child", 5) != 5 || close(sink) != 0);
        }
        REQUIRE(status_of(child) == 0);
    }
    REQUIRE(posix_spawn(&child, "/bin/sh", NULL, NULL, argv, environ) == 0 &&
            status_of(child) == 0);
    REQUIRE(system(argv[2]) == 0);
    done = 1;
    pthread_join(t, NULL);
    REQUIRE(write(sink, "de", 2) == 2);
    expect("WRITE_BYTES in the parent", stop1(set), 5);

    if ((child = fork()) == 0) { /* PAPI's way to measure in a child */
        PAPI_shutdown();
        init();
        EXPECT_COUNT("WRITE_BYTES", 5, REQUIRE(write(sink, "child", 5) == 5));
        _exit(failed);
    }
    expect("status of the measuring child", status_of(child), 0);
    return failed;
}

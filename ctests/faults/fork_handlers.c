/* A program's fork handlers count in the parent, and can run in the child, whether they were
 * registered before the runtime's or after. A handler's calls in the child stay there. */
#include "support/invisible.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static int sink;

static void lock(void)
{
    REQUIRE(write(sink, "lock", 4) == 4 && pthread_mutex_lock(&mutex) == 0);
}

static void unlock(void)
{
    REQUIRE(pthread_mutex_unlock(&mutex) == 0 && write(sink, "unlock", 6) == 6);
}

static void write_one(void)
{
    REQUIRE(write(sink, "x", 1) == 1);
}

static void *write_in_thread(void *unused)
{
    write_one();
    return unused;
}

static void scenario(void)
{
    REQUIRE(pthread_atfork(write_one, write_one, write_one) == 0);
    pid_t child = fork();
    if (child == 0) {
        result_of(start_thread(write_in_thread, NULL));
        _exit(0);
    }
    REQUIRE(status_of(child) == 0);
    should_count("WRITE_BYTES:process", 4 + 6 + 1 + 1);
    should_count("MUTEX_LOCK_CALLS", 1);
}

int main(void)
{
    sink = open_null();
    REQUIRE(pthread_atfork(lock, unlock, unlock) == 0);
    check_invisible(scenario);
    return failed;
}

/* Wrappers fit on the smallest thread stack and on a small signal stack, first calls included. */
#include "support/invisible.h"

#include <limits.h>
#include <signal.h>

enum { ROOM_FOR_WRAPPERS = 2048 };
static int sink;

static void write_three(int number)
{
    (void)number;
    REQUIRE(write(sink, "abc", 3) == 3);
}

static void *on_signal_stack(void *unused)
{
    size_t page = getpagesize(), size = sysconf(_SC_MINSIGSTKSZ) + ROOM_FOR_WRAPPERS;
    char *guard =
        mmap(NULL, page + size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(guard != MAP_FAILED && mprotect(guard, page, PROT_NONE) == 0);
    stack_t stack = { .ss_sp = guard + page, .ss_size = size };
    struct sigaction action = { .sa_handler = write_three, .sa_flags = SA_ONSTACK };
    REQUIRE(sigaltstack(&stack, NULL) == 0 && sigaction(SIGUSR1, &action, NULL) == 0);
    REQUIRE(raise(SIGUSR1) == 0);
    return unused;
}

static void *on_thread_stack(void *unused)
{
    write_three(0);
    return unused;
}

static void scenario(void)
{
    pthread_attr_t smallest;
    pthread_t thread;
    REQUIRE(pthread_attr_init(&smallest) == 0);
    REQUIRE(pthread_attr_setstacksize(&smallest, PTHREAD_STACK_MIN) == 0);
    result_of(start_thread(on_signal_stack, NULL));
    REQUIRE(OBSERVE(pthread_create(&thread, &smallest, on_thread_stack, NULL)) == 0);
    result_of(thread);
    should_count("WRITE_BYTES:other:process", 6);
}

int main(void)
{
    sink = open_null();
    write_three(0); /* lazy binding needs more stack than any wrapper */
    check_invisible(scenario);
    return failed;
}

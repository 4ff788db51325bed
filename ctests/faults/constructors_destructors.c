/* Wrapped calls arrive before libpapi is constructed and after it is destroyed
 * (support/early.c), after PAPI_shutdown, and from code that runs around main. */
#include "support/case.h"

extern int early_rounds;
static int set, sink;

static void at_exit(void)
{
    REQUIRE(write(sink, "exit", 4) == 4);
}

__attribute__((constructor)) static void before_main(void)
{
    expect("I/O in an earlier library's constructor", early_rounds, 1);
    init();
    sink = open_null();
    set = start("WRITE_BYTES");
    REQUIRE(write(sink, "c", 1) == 1);
}

__attribute__((destructor)) static void after_main(void)
{
    REQUIRE(write(sink, "destruct", 8) == 8);
    expect("WRITE_BYTES of constructor (1), main (2), atexit (4), destructor (8)", stop1(set), 15);
    PAPI_shutdown();
    expect("write after PAPI_shutdown", write(sink, "x", 1), 1);
    if (failed)
        _exit(1);
}

int main(void)
{
    atexit(at_exit);
    REQUIRE(write(sink, "mm", 2) == 2);
    return 0;
}

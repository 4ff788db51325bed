/* Writes 11,111 bytes while its own PAPI sets count, of which it hides 10 from the command. */
#include "support/case.h"

#include <iosync.h>
#include <sys/wait.h>

static void write_bytes(size_t size)
{
    static const char zeros[10000];
    REQUIRE(write(open_null(), zeros, size) == (ssize_t)size);
}

static void count_in_child(int inherited)
{
    long long values[3];
    write_bytes(1000);
    /* Whatever this returns, it must leave the parent's set running. */
    PAPI_stop(inherited, values);
    PAPI_shutdown();
    init();
    int set = start("WRITE_BYTES");
    write_bytes(10000);
    _exit(stop1(set) != 10000);
}

int main(void)
{
    long long values[3];
    int status;
    init();
    int set = start("WRITE_BYTES WRITE_BYTES:process WRITE_BYTES:other");
    write_bytes(1);
    iosync_pause(IOSYNC_PROCESS);
    write_bytes(10);
    iosync_resume(IOSYNC_PROCESS);
    iosync_mark("forking");
    if (fork() == 0)
        count_in_child(set);
    REQUIRE(wait(&status) > 0 && status == 0);
    write_bytes(100);
    stop(set, values);
    REQUIRE(values[0] == 111 && values[1] == 111 && values[2] == 111);
    return 0;
}

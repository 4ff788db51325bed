/* Counts stay exact and cheap in a program that may open no more descriptors, as in a sandbox. */
#include "stress/filter.h"

#include <sys/resource.h>

int main(void)
{
    enum { FAR_DESCRIPTOR = 300, BEYOND_THE_TABLE = 1024 };
    init();
    int sink = open_null();
    REQUIRE(dup2(sink, FAR_DESCRIPTOR) >= 0 && dup2(sink, FAR_DESCRIPTOR + 100) >= 0);
    struct rlimit limit;
    REQUIRE(getrlimit(RLIMIT_NOFILE, &limit) == 0);
    REQUIRE(setrlimit(RLIMIT_NOFILE, &(struct rlimit){ 0, limit.rlim_max }) == 0);

    EXPECT_COUNT("WRITE_WOULD_BLOCK", 0, REQUIRE(write(sink, "x", 1) == 1));
    EXPECT_COUNT("WRITE_BYTES:other", 2, REQUIRE(write(sink, "xy", 2) == 2));
    EXPECT_COUNT("OPEN_ERR", 1, REQUIRE(open("/dev/null", O_RDONLY) < 0 && errno == EMFILE));
#ifdef SYS_close_range
    /* The hard limit can be a billion, so asking about each number up to it would take minutes. */
    if (syscall(SYS_close_range, BEYOND_THE_TABLE, BEYOND_THE_TABLE, 0) == 0) {
        filter_call(SYS_fcntl, BEYOND_THE_TABLE, SECCOMP_RET_TRAP);
        EXPECT_COUNT("FDS_CLOSED", 2, syscall(SYS_close_range, FAR_DESCRIPTOR, ~0U, 0));
    }
#endif
    return failed;
}

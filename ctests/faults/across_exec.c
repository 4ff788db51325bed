/* A failed exec leaves counting as it was. After one that succeeds, the new program inherits
 * nothing of the runtime, and can count for itself. */
#include "support/invisible.h"

#include <dlfcn.h>

static int lowest_free_descriptor(void)
{
    int fd = open_null();
    REQUIRE(close(fd) == 0);
    return fd;
}

static int after_exec(const char *free_before)
{
    expect("lowest free descriptor", lowest_free_descriptor(), strtol(free_before, NULL, 10));
    expect("the runtime is loaded", dlopen("libiosync.so.0", RTLD_NOW | RTLD_NOLOAD) != NULL, 0);
    init();
    int sink = open_null();
    EXPECT_COUNT("WRITE_BYTES:process", 5, REQUIRE(write(sink, "after", 5) == 5));
    expect("the runtime is loaded", dlopen("libiosync.so.0", RTLD_NOW | RTLD_NOLOAD) != NULL, 1);
    return failed;
}

int main(int count, char **arguments)
{
    char free_before[16];
    if (count > 1)
        return after_exec(arguments[1]);

    int sink = open_null();
    snprintf(free_before, sizeof free_before, "%d", lowest_free_descriptor());
    init();
    use_whole_catalogue();
    int set = start("WRITE_BYTES");
    REQUIRE(write(sink, "a", 1) == 1);
    REQUIRE(execl("./missing", "missing", NULL) == -1 && errno == ENOENT);
    REQUIRE(write(sink, "bc", 2) == 2);
    REQUIRE(stop1(set) == 3);

    start("WRITE_BYTES:process");
    REQUIRE(write(sink, "before", 6) == 6);
    execl("/proc/self/exe", arguments[0], free_before, NULL);
    perror("exec");
    return 1;
}

/* Functions that glibc gained after 2.36 are counted, whichever glibc the runtime was built on. */
#include "support/case.h"

#include <dlfcn.h>
#include <stdint.h>
#include <sys/wait.h>

static void open_with_openat2(void)
{
    int (*open_at)(int, const char *, const void *, size_t) = dlsym(RTLD_DEFAULT, "openat2");
    static const uint64_t read_only[3];
    int file = open_at(AT_FDCWD, ".", read_only, sizeof read_only);
    /* Some kernels and containers refuse it, which is a call all the same. */
    REQUIRE(file < 0 || close(file) == 0);
}

static int spawn_with(const char *name)
{
    int (*spawn)(int *, const char *, void *, void *, char **, char **) = dlsym(RTLD_DEFAULT, name);
    static char path[] = "/bin/true";
    int child;
    int status = spawn(&child, path, NULL, NULL, (char *[]){ path, NULL }, environ);
    REQUIRE(status == ENOSYS || (status == 0 && wait(NULL) > 0));
    return status == 0;
}

int main(void)
{
    if (!dlsym(RTLD_DEFAULT, "pidfd_spawn")) {
        puts("this C library has none of them");
        return SKIP;
    }
    init();
    int spawned = 0;
    EXPECT_COUNT("FDS_OPENED", spawned,
                 spawned = spawn_with("pidfd_spawn") + spawn_with("pidfd_spawnp"));
    if (dlsym(RTLD_DEFAULT, "openat2"))
        EXPECT_COUNT("OPEN_CALLS", 1, open_with_openat2());
    return failed;
}

/* Every spelling of open counts, and the optional mode argument gets through. */
#include "support/case.h"
#include <sys/stat.h>

static int mode_of(int fd)
{
    struct stat st;
    REQUIRE(fstat(fd, &st) == 0);
    return st.st_mode & 0777;
}

int main(void)
{
    int fd;
    init();
    umask(0);

    EXPECT_COUNT("OPEN_CALLS", 1, fd = open("a", O_RDWR | O_CREAT, 0640));
    expect("mode", mode_of(fd), 0640);
    EXPECT_COUNT("OPEN_CALLS", 1, fd = open64("b", O_RDWR | O_CREAT, 0604));
    expect("mode", mode_of(fd), 0604);
    EXPECT_COUNT("OPEN_CALLS", 1, fd = openat(AT_FDCWD, "c", O_RDWR | O_CREAT, 0660));
    expect("mode", mode_of(fd), 0660);
    EXPECT_COUNT("OPEN_CALLS", 1, fd = creat("d", 0644));
    expect("mode", mode_of(fd), 0644);
    EXPECT_COUNT("OPEN_CALLS", 1, fd = open(".", O_RDWR | O_TMPFILE, 0620));
    if (fd >= 0 || errno != EOPNOTSUPP) /* not on every file system */
        expect("mode with O_TMPFILE", mode_of(fd), 0620);

    EXPECT_COUNT("OPEN_ERR", 1, REQUIRE(openat64(AT_FDCWD, "missing", O_RDONLY) == -1));
    return failed;
}

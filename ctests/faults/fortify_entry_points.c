/* With _FORTIFY_SOURCE the compiler calls __read_chk, __open_2 and so on in
 * place of the plain names.  They must count, and must still catch overruns. */
#include "support/case.h"
#include <signal.h>
#include <sys/wait.h>

ssize_t __read_chk(int fd, void *buf, size_t count, size_t buf_size);

/* Values the compiler cannot see make gcc use the checking variants. */
static volatile size_t ten = 10, too_many = 64;
static volatile int read_only = O_RDONLY;

int main(void)
{
    char buf[32];
    int fd, status;
    FILE *f;
    init();
    make_file("data", "123456789\n");

    EXPECT_COUNT("OPEN_CALLS", 1, REQUIRE((fd = open("data", read_only)) >= 0));
    EXPECT_COUNT("OPEN_CALLS", 1, REQUIRE(openat(AT_FDCWD, "data", read_only) >= 0));
    EXPECT_COUNT("READ_BYTES", 10, REQUIRE(read(fd, buf, ten) == 10));
    EXPECT_COUNT("READ_BYTES", 10, REQUIRE(pread(fd, buf, ten, 0) == 10));
    REQUIRE(f = fopen("data", "r"));
    EXPECT_COUNT("READ_BYTES", 10, REQUIRE(fread(buf, 1, ten, f) == 10));
    REQUIRE(f = fopen("data", "r"));
    EXPECT_COUNT("READ_BYTES", 10, REQUIRE(fgets(buf, ten + 1, f)));
    REQUIRE(f = fopen("out", "w"));
    EXPECT_COUNT("WRITE_BYTES", 7, fprintf(f, "%6zu\n", ten); fflush(f));
    EXPECT_COUNT("WRITE_BYTES", 5, dprintf(fileno(f), "%4zu\n", ten));

    int set = start("READ_BYTES");
    pid_t child = fork();
    if (child == 0) { /* at end of file, so nothing is overwritten if libc's check is lost */
        dup2(open_null(), STDERR_FILENO);
        _exit(__read_chk(fd, buf, too_many, sizeof buf) < 0);
    }
    REQUIRE(waitpid(child, &status, 0) == child);
    stop1(set);
    expect("signal for an oversized read", WIFSIGNALED(status) ? WTERMSIG(status) : 0, SIGABRT);
    return failed;
}

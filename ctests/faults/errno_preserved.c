/* A wrapper's own calls (fstat, getsockopt, ftell, dlsym...) must not show in
 * errno.  The values wanted are what glibc gives without any wrapper. */
#include "support/case.h"
#include <semaphore.h>

#define EXPECT_ERRNO(want, cond)                                                    \
    do {                                                                            \
        int set = start("READ_BYTES WRITE_BYTES SOCK_READ_BYTES SOCK_WRITE_BYTES"); \
        errno = UNTOUCHED;                                                          \
        REQUIRE(cond);                                                              \
        int got = errno;                                                            \
        stop(set, n);                                                               \
        expect("errno after " #cond, got, want);                                    \
    } while (0)

enum { UNTOUCHED = 4242 };

int main(void)
{
    expect("errno on entry to main", errno, 0);
    pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER;
    long long n[4];
    char buf[8];
    int p[2], fd, number;
    sem_t sem;
    init();
    REQUIRE(pipe2(p, O_NONBLOCK) == 0 && sem_init(&sem, 0, 0) == 0);
    FILE *in = fdopen(p[0], "r"), *out = fdopen(p[1], "w"); /* ftell fails on these */

    EXPECT_ERRNO(UNTOUCHED, write(p[1], "x", 1) == 1);
    EXPECT_ERRNO(UNTOUCHED, read(p[0], buf, 1) == 1);
    EXPECT_ERRNO(UNTOUCHED, fprintf(out, "%d\n", 42) == 3 && fflush(out) == 0);
    EXPECT_ERRNO(UNTOUCHED, fscanf(in, "%d", &number) == 1);
    EXPECT_ERRNO(UNTOUCHED, (fd = open("data", O_RDWR | O_CREAT, 0600)) >= 0);
    EXPECT_ERRNO(UNTOUCHED, read(fd, buf, 1) == 0);
    EXPECT_ERRNO(UNTOUCHED, close(fd) == 0);
    EXPECT_ERRNO(UNTOUCHED, pthread_mutex_lock(&m) == 0);

    EXPECT_ERRNO(EAGAIN, read(p[0], buf, 1) == -1);
    EXPECT_ERRNO(EAGAIN, sem_trywait(&sem) == -1);
    EXPECT_ERRNO(EBADF, write(fd, "x", 1) == -1);
    EXPECT_ERRNO(EBADF, read(-1, buf, 1) == -1);
    EXPECT_ERRNO(ESPIPE, lseek(p[0], 0, SEEK_SET) == -1);
    EXPECT_ERRNO(ENOENT, open("missing", O_RDONLY) == -1);
    return failed;
}

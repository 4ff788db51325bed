/* Calls that move data inside the kernel count on both sides, and their time once. */
#include "harness/check.h"

#include <sys/sendfile.h>
#include <sys/syscall.h>

#define CHECK_COPY(from, to, size, call) CHECK((call) == (size), want_copy(from, to, size))

void run_checks(void)
{
    int source = open_sample();
    int target = open("copy", O_WRONLY | O_CREAT, 0600);
    off_t end = SAMPLE_SIZE;
    CHECK_COPY("file", "file", 1, CALL(copy_file_range, source, NULL, target, NULL, 1, 0));
    CHECK_COPY("file", "file", 2,
               CALL(syscall, SYS_copy_file_range, source, NULL, target, NULL, 2L, 0L));

    open_socket_pair(SOCK_STREAM);
    CHECK_COPY("file", "socket", 3, CALL(sendfile, writing_end, source, NULL, 3));
    CHECK_COPY("file", "socket", 4, CALL(sendfile64, writing_end, source, NULL, 4));
    CHECK_COPY("file", "file", 5, CALL(syscall, SYS_sendfile, target, source, NULL, 5L));
    CHECK(sendfile(writing_end, source, &end, 9) == 0, want_transfer("READ", "file", 9, 0),
          want_write("socket", 9, 0));

    int connection = reading_end;
    open_pipe();
    int second_pipe = writing_end;
    open_pipe();
    CHECK_COPY("socket", "pipe", 6, CALL(splice, connection, NULL, writing_end, NULL, 6, 0));
    CHECK_COPY("pipe", "pipe", 2, CALL(tee, reading_end, second_pipe, 2, 0));
    CHECK_COPY("pipe", "pipe", 3, CALL(syscall, SYS_tee, reading_end, second_pipe, 3L, 0L));
    CHECK_COPY("pipe", "file", 6,
               CALL(syscall, SYS_splice, reading_end, NULL, target, NULL, 6L, 0L));
    CHECK_WAIT(NULL, feed, splice(reading_end, NULL, target, NULL, 5, 0) == 5,
               want_copy("pipe", "file", 5), want("READ_WOULD_BLOCK:pipe"));

    /* vmsplice has one descriptor, and goes in the direction in which that is open. */
    const long size = VECTOR_SIZE;
    CHECK(CALL(vmsplice, writing_end, vector, 2, 0) == size, want_write("pipe", size, size));
    CHECK(CALL(vmsplice, reading_end, vector, 2, 0) == size, want_read("pipe", size, size));
    CHECK(CALL(syscall, SYS_vmsplice, writing_end, vector, 2L, 0L) == size,
          want_write("pipe", size, size));
    CHECK(CALL(syscall, SYS_vmsplice, reading_end, vector, 2L, 0L) == size,
          want_read("pipe", size, size));
}

/* Makes the files, pipes and sockets that checks work on. */
#include "support/case.h"

#include "fixtures.h"

char buffer[4096];
struct iovec vector[2] = { { buffer, 3 }, { buffer + 3, VECTOR_SIZE - 3 } };
struct msghdr message = { .msg_iov = vector, .msg_iovlen = 2 };
struct mmsghdr messages[2] = { { .msg_hdr = { .msg_iov = vector, .msg_iovlen = 2 } },
                               { .msg_hdr = { .msg_iov = vector, .msg_iovlen = 2 } } };
int reading_end, writing_end;

int open_sample(void)
{
    char text[SAMPLE_SIZE];
    for (int i = 0; i < SAMPLE_SIZE; i++)
        text[i] = "line\n"[i % LINE_LENGTH];
    int descriptor = open("sample", O_RDWR | O_CREAT, 0600);
    REQUIRE(descriptor >= 0 && pwrite(descriptor, text, sizeof text, 0) == SAMPLE_SIZE);
    return descriptor;
}

FILE *open_sample_stream(const char *mode)
{
    static char buffers[16][STREAM_BUFFER_SIZE];
    static size_t used;
    REQUIRE(used < sizeof buffers / sizeof *buffers);
    FILE *stream = fdopen(open_sample(), mode);
    REQUIRE(stream && setvbuf(stream, buffers[used++], _IOFBF, STREAM_BUFFER_SIZE) == 0);
    return stream;
}

void open_pipe(void)
{
    int ends[2];
    REQUIRE(pipe(ends) == 0);
    reading_end = ends[0];
    writing_end = ends[1];
}

void open_socket_pair(int type)
{
    int ends[2];
    REQUIRE(socketpair(AF_UNIX, type, 0, ends) == 0);
    reading_end = ends[0];
    writing_end = ends[1];
}

void set_blocking(int descriptor, int blocking)
{
    REQUIRE(fcntl(descriptor, F_SETFL, blocking ? 0 : O_NONBLOCK) == 0);
}

void feed(void)
{
    REQUIRE(write(writing_end, "line\n", LINE_LENGTH) == LINE_LENGTH);
}

void fill(void)
{
    set_blocking(writing_end, 0);
    while (write(writing_end, buffer, sizeof buffer) > 0)
        continue;
    REQUIRE(errno == EAGAIN);
    set_blocking(writing_end, 1);
}

void drain(void)
{
    char discarded[sizeof buffer];
    set_blocking(reading_end, 0);
    while (read(reading_end, discarded, sizeof discarded) > 0)
        continue;
    set_blocking(reading_end, 1);
}

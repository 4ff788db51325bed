/* The system calls that stdio makes count as reads, writes and seeks, one for one. */
#include "harness/check.h"

enum { BUFFER = STREAM_BUFFER_SIZE };

/* Older versions of glibc ask for the offset as dprintf attaches its stream. */
#define CHECK_DPRINTF(size, call)                           \
    CHECK((call) == (size), want_write("pipe", size, size), \
          want("STDIO_WRITE_CALLS STDIO_WRITE_BYTES=%d SEEK_CALLS? SEEK_NS?", size))

#define CHECK_FLUSH(size, call) \
    CHECK((call) == 0, want_write("file", size, size), want("STDIO_FLUSH_CALLS"))

static void refills(void)
{
    FILE *stream = open_sample_stream("r");
    CHECK(getc(stream) == 'l', want_read("file", BUFFER, BUFFER),
          want("STDIO_READ_CALLS STDIO_READ_BYTES"));
    CHECK(fscanf(stream, "%300c", buffer) == 1, want_read("file", BUFFER, SAMPLE_SIZE - BUFFER));
    CHECK(fread(buffer, 1, 200, stream) == 199, want_read("file", BUFFER, 0),
          want("STDIO_READ_CALLS STDIO_READ_BYTES=199"));

    /* What the inlined getc_unlocked calls when the buffer is empty. */
    stream = open_sample_stream("r");
    CHECK(__uflow(stream) == 'l', want_read("file", BUFFER, BUFFER));

    stream = open_sample_stream("r");
    CHECK(fwscanf(stream, L"%4s", buffer) == 1, want_read("file", BUFFER, BUFFER));

    /* stdio's own fstat, for the size of the buffer, is not the program's. */
    struct stat status;
    stream = fopen("sample", "r");
    REQUIRE(stream && stat("sample", &status) == 0);
    if (status.st_blksize == sizeof buffer && BUFSIZ >= sizeof buffer)
        CHECK(fscanf(stream, "%4s", buffer) == 1, want_read("file", sizeof buffer, SAMPLE_SIZE));
    fclose(stream);
}

static FILE *with_pending(FILE *stream, size_t size)
{
    REQUIRE(stream && fwrite(buffer, 1, size, stream) == size);
    return stream;
}

static void flushes(void)
{
    FILE *stream = with_pending(open_sample_stream("w"), 3);
    CHECK_FLUSH(3, CALL(fflush, stream));
    with_pending(stream, 4);
    CHECK_FLUSH(4, CALL(fflush_unlocked, stream));
    /* Newer glibc also seeks in the input streams that have read ahead, once. */
    REQUIRE(fflush(NULL) == 0);
    with_pending(stream, 5);
    CHECK_FLUSH(5, fflush(NULL));
    CHECK(fflush(stream) == 0, want("STDIO_FLUSH_CALLS"));
    with_pending(stream, BUFFER - 1);
    CHECK(fputs("abc", stream) >= 0, want_write("file", BUFFER, BUFFER),
          want("STDIO_WRITE_CALLS STDIO_WRITE_BYTES=3"));
    CHECK(fclose(stream) == 0, want_write("file", 2, 2), want_close(1));

    stream = open_sample_stream("w");
    REQUIRE(fputws(L"wide", stream) >= 0);
    CHECK_FLUSH(4, fflush(stream));

    stream = with_pending(fopen("/dev/full", "w"), 6);
    CHECK(fflush(stream) == EOF, want_write("other", 6, -ENOSPC), want("STDIO_FLUSH_CALLS"));

    stream = with_pending(fmemopen(NULL, 99, "w"), 6);
    CHECK(fflush(stream) == 0, want("STDIO_FLUSH_CALLS"));
}

static void full_pipe(void)
{
    static char more_than_fits[1 << 20];
    open_pipe();
    FILE *stream = fdopen(writing_end, "w");
    const long size = sizeof more_than_fits;
    long moved;
    REQUIRE(stream && setvbuf(stream, NULL, _IONBF, 0) == 0);
    set_blocking(writing_end, false);
    /* stdio tries again after a short write. */
    CHECK((moved = (long)fwrite(more_than_fits, 1, size, stream)) > 0,
          want_write("pipe", size, moved), want_write("pipe", size - moved, -EAGAIN),
          want("STDIO_WRITE_CALLS STDIO_WRITE_BYTES=%ld", moved));

    /* The wait for room is the write's, and not also the close's. */
    fill();
    stream = with_pending(fdopen(dup(writing_end), "w"), 9);
    CHECK_WAIT(NULL, drain, fclose(stream) == 0, want_write("pipe", 9, 9), want_descriptors(0, 1),
               want("WRITE_WOULD_BLOCK:pipe CLOSE_CALLS CLOSE_NS?"));
}

static void descriptor_printing(int out, ...)
{
    va_list none;
    va_start(none, out);
    CHECK_DPRINTF(7, CALL(dprintf, out, "%d %.1f", 123, 4.5));
    CHECK_DPRINTF(7, CALL(__dprintf_chk, out, 1, "%d %.1f", 123, 4.5));
    CHECK_DPRINTF(2, CALL(vdprintf, out, "a%%", none));
    CHECK_DPRINTF(2, CALL(__vdprintf_chk, out, 1, "a%%", none));
    va_end(none);
}

static void commands(void)
{
    static char stream_buffer[BUFFER];
    FILE *stream = NULL;
    CHECK(stream = CALL(popen, "echo line", "r"), want_descriptors(1, 0));
    REQUIRE(setvbuf(stream, stream_buffer, _IOFBF, BUFFER) == 0);
    REQUIRE(poll(&(struct pollfd){ fileno(stream), POLLIN, 0 }, 1, -1) == 1);
    CHECK(fscanf(stream, "%4s", buffer) == 1, want_read("pipe", BUFFER, LINE_LENGTH));
    REQUIRE(getc(stream) == '\n');
    /* pclose spends its time waiting for the command, which is not I/O. */
    CHECK(CALL(pclose, stream) == 0, want("CLOSE_CALLS"), want_descriptors(0, 1));

    stream = with_pending(popen("read -r line; true", "w"), 8);
    CHECK(pclose(stream) == 0, want_write("pipe", 8, 8), want("CLOSE_CALLS"),
          want_descriptors(0, 1));
}

static void seeks(void)
{
    FILE *stream = open_sample_stream("w");
    CHECK(fseek(stream, BUFFER, SEEK_SET) == 0, want_seek(BUFFER));
    stream = open_sample_stream("r");
    CHECK(ftell(stream) == 0, want_seek(0));
}

void run_checks(void)
{
    refills();
    flushes();
    full_pipe();
    open_pipe();
    descriptor_printing(writing_end);
    commands();
    seeks();
}

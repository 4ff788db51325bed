/* The OPEN_* and CLOSE_* events, through every entry point. */
#include "harness/check.h"

#include <dirent.h>
#include <linux/openat2.h>
#include <mntent.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#define CHECK_OPEN(condition) CHECK(condition, want_open(true))
#define CHECK_CLOSE(closed, condition) CHECK(condition, want_close(closed))

/* `call` opens `path`, which is first a file and then missing. */
#define CHECK_PATH(call, failure)                                               \
    (path = "sample", CHECK_OPEN((call) != (failure)), path = "missing/sample", \
     CHECK((call) == (failure), want_open(false)))

static const char *path;

static void by_path(void)
{
    struct open_how how = { .flags = O_RDONLY };
    CHECK_PATH(CALL(open, path, O_RDONLY), -1);
    CHECK_PATH(CALL(open64, path, O_RDONLY), -1);
    CHECK_PATH(CALL(openat, AT_FDCWD, path, O_RDONLY), -1);
    CHECK_PATH(CALL(openat64, AT_FDCWD, path, O_RDONLY), -1);
    CHECK_PATH(CALL(__open_2, path, O_RDONLY), -1);
    CHECK_PATH(CALL(__open64_2, path, O_RDONLY), -1);
    CHECK_PATH(CALL(__openat_2, AT_FDCWD, path, O_RDONLY), -1);
    CHECK_PATH(CALL(__openat64_2, AT_FDCWD, path, O_RDONLY), -1);
    CHECK_PATH(CALL_AS(open, "__open_nocancel", path, O_RDONLY), -1);
    CHECK_PATH(CALL_AS(open, "__open64_nocancel", path, O_RDONLY), -1);
    CHECK_PATH(CALL(creat, path, 0600), -1);
    CHECK_PATH(CALL(creat64, path, 0600), -1);
    CHECK_PATH(CALL(fopen, path, "r"), NULL);
    CHECK_PATH(CALL(fopen64, path, "r"), NULL);
    CHECK_PATH(CALL(setmntent, path, "r"), NULL);
    CHECK_PATH(CALL(syscall, SYS_openat, AT_FDCWD, path, O_RDONLY), -1);
#ifdef SYS_open
    CHECK_PATH(CALL(syscall, SYS_open, path, O_RDONLY), -1);
    CHECK_PATH(CALL(syscall, SYS_creat, path, 0600), -1);
#endif
    CHECK_OPEN(CALL(opendir, "."));
    CHECK(!opendir("sample"), want_open(false));

    /* Some kernels and containers refuse these. */
    long result;
    CHECK((result = CALL(syscall, SYS_openat2, AT_FDCWD, "sample", &how, sizeof how), true),
          want_open(result >= 0));
    CHECK(CALL(open_by_handle_at, -1, &(struct file_handle){ 0 }, O_RDONLY) == -1,
          want_open(false));
    CHECK(CALL(syscall, SYS_open_by_handle_at, -1, NULL, O_RDONLY) == -1, want_open(false));
    char name[32];
    snprintf(name, sizeof name, "/iosync-test-%d", getpid());
    CHECK((result = CALL(shm_open, name, O_RDWR | O_CREAT, 0600), true), want_open(result >= 0));
    shm_unlink(name);
}

static char *template(const char *suffix)
{
    snprintf(buffer, sizeof buffer, "XXXXXX%s", suffix);
    return buffer;
}

static void temporary_files(void)
{
    CHECK_OPEN(CALL(mkstemp, template("")) >= 0);
    CHECK_OPEN(CALL(mkstemp64, template("")) >= 0);
    CHECK_OPEN(CALL(mkostemp, template(""), O_CLOEXEC) >= 0);
    CHECK_OPEN(CALL(mkostemp64, template(""), O_CLOEXEC) >= 0);
    CHECK_OPEN(CALL(mkstemps, template(".c"), 2) >= 0);
    CHECK_OPEN(CALL(mkstemps64, template(".c"), 2) >= 0);
    CHECK_OPEN(CALL(mkostemps, template(".c"), 2, O_CLOEXEC) >= 0);
    CHECK_OPEN(CALL(mkostemps64, template(".c"), 2, O_CLOEXEC) >= 0);
    CHECK_OPEN(CALL(tmpfile, ));
    CHECK_OPEN(CALL(tmpfile64, ));
    CHECK(mkstemp(template(".c")) == -1, want_open(false));
}

static void reopening(void)
{
    FILE *stream = open_sample_stream("r");
    CHECK(CALL(freopen, "sample", "r", stream), want_open(true), want_descriptors(0, 1));
    CHECK(CALL(freopen64, "sample", "r", stream), want_open(true), want_descriptors(0, 1));
    CHECK(!freopen("missing", "r", stream), want_open(false), want_descriptors(0, 1));
}

static void closing(void)
{
    int file = open_sample();
    CHECK_CLOSE(1, CALL(close, file) == 0);
    CHECK_CLOSE(0, FAILS(EBADF, close(file)));
    file = open_sample();
    CHECK_CLOSE(1, CALL_AS(close, "__close_nocancel", file) == 0);
    file = open_sample();
    CHECK_CLOSE(1, CALL(syscall, SYS_close, file) == 0);

    /* A stream takes over a descriptor that is already counted. */
    FILE *stream = NULL;
    DIR *directory = NULL;
    file = open_sample();
    CHECK(stream = fdopen(file, "r"), NOTHING);
    CHECK_CLOSE(1, CALL(fclose, stream) == 0);
    file = open(".", O_RDONLY);
    CHECK(directory = fdopendir(file), NOTHING);
    CHECK_CLOSE(1, CALL(closedir, directory) == 0);
    stream = setmntent("sample", "r");
    CHECK_CLOSE(1, CALL(endmntent, stream) == 1);
    stream = fmemopen(buffer, sizeof buffer, "r");
    CHECK(fclose(stream) == 0, want("CLOSE_CALLS? CLOSE_NS?"));
}

static void open_three_with_gaps(int first)
{
    for (int i = 0; i < 3; i++)
        REQUIRE(dup2(STDERR_FILENO, first + 2 * i) >= 0);
}

static void closing_ranges(void)
{
    const int first = 900;
    open_three_with_gaps(first);
    CHECK_CLOSE(3, (CALL(closefrom, first), true));
    open_three_with_gaps(first);
    if (close_range(first + 1, first + 1, CLOSE_RANGE_CLOEXEC) != 0)
        return;
    CHECK(close_range(first, ~0U, CLOSE_RANGE_CLOEXEC) == 0, want("CLOSE_CALLS? CLOSE_NS?"));
    CHECK_CLOSE(2, CALL(close_range, first, first + 3, 0) == 0);
    CHECK_CLOSE(1, CALL(syscall, SYS_close_range, first, ~0U, 0) == 0);
    CHECK_CLOSE(0, close_range(first, ~0U, 0) == 0);
}

static void open_other_end(void)
{
    REQUIRE(open("fifo", O_WRONLY) >= 0);
}

void run_checks(void)
{
    open_sample();
    by_path();
    temporary_files();
    reopening();
    closing();
    closing_ranges();
    REQUIRE(mkfifo("fifo", 0600) == 0);
    CHECK_WAIT(NULL, open_other_end, open("fifo", O_RDONLY) >= 0, want_open(true));
}

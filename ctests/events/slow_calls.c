/* Times of calls that never block by themselves, such as lseek, against a known delay.
 *
 * A seccomp filter turns each system call on one descriptor number into a signal, whose handler
 * lets the time pass. It does the same for sync, which would flush every disk of the machine. */
#include "harness/check.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

enum { SLOW = 777 };

/* A trapped call's result depends on the architecture. */
#define CHECK_SLOW(call, ...) CHECK((result = (call), true), __VA_ARGS__)

static long result;

/* Sleeping would be a counted call. */
static void pass_time(int signal_number)
{
    (void)signal_number;
    for (long long end = now_ns() + known_timeout()->tv_nsec; now_ns() < end;)
        continue;
}

static bool trap_slow_descriptor(void)
{
    const unsigned low_half = __BYTE_ORDER == __BIG_ENDIAN ? sizeof(int) : 0;
    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_sync, 2, 0),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args) + low_half),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SLOW, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog program = { sizeof filter / sizeof *filter, filter };
    return signal(SIGSYS, pass_time) != SIG_ERR && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

void run_checks(void)
{
    struct stat status;
    const long size = sizeof buffer;
    /* The first transfer lets the runtime learn the descriptor's kind at full speed. */
    REQUIRE(dup2(open_sample(), SLOW) == SLOW);
    CHECK(read(SLOW, buffer, 1) == 1 && write(SLOW, buffer, 1) == 1, want_read("file", 1, 1),
          want_write("file", 1, 1));
    if (!trap_slow_descriptor())
        _exit(SKIP);
    CHECK_SLOW(pread(SLOW, buffer, size, 0), want_read("file", size, result));
    CHECK_SLOW(pwrite(SLOW, buffer, size, 0), want_write("file", size, result));
    CHECK_SLOW(lseek(SLOW, 3, SEEK_SET), want_seek(3));
    CHECK_SLOW(fsync(SLOW), want("FSYNC_CALLS FSYNC_NS"));
    CHECK_SLOW((CALL(sync, ), 0), want("FSYNC_CALLS FSYNC_NS"));
    CHECK_SLOW(CALL(syscall, SYS_sync), want("FSYNC_CALLS FSYNC_NS"));
    CHECK_SLOW(fstatat(SLOW, "sample", &status, 0), want("STAT_CALLS STAT_NS"));
    CHECK_SLOW(ftruncate(SLOW, 0), want("META_CALLS META_NS"));
    CHECK_SLOW(close(SLOW), want("CLOSE_CALLS CLOSE_NS FDS_CLOSED? OPEN_FDS=-1 OPEN_FDS?"));
}

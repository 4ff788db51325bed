/* The STAT_* and META_* events, through every entry point. */
#include "harness/check.h"

#include <sys/mman.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/xattr.h>
#include <utime.h>

#define CHECK_STAT(call) CHECK((call) == 0, want("STAT_CALLS STAT_NS"))
#define CHECK_META(call) CHECK((call) >= 0, want("META_CALLS META_NS"))

/* For a call that not every file system or kernel has. It counts either way. */
#define CHECK_OPTIONAL(call) CHECK(((call), true), want("META_CALLS META_NS"))

enum { HERE = AT_FDCWD };

static int file;
static union {
    struct stat plain;
    struct stat64 large;
    struct statx extended;
    struct statfs system;
    struct statfs64 large_system;
    struct statvfs portable;
    struct statvfs64 large_portable;
} status;

static void status_calls(void)
{
    CHECK_STAT(CALL(stat, "sample", &status.plain));
    CHECK_STAT(CALL(lstat, "sample", &status.plain));
    CHECK_STAT(CALL(fstat, file, &status.plain));
    CHECK_STAT(CALL(fstatat, HERE, "sample", &status.plain, 0));
    CHECK_STAT(CALL(stat64, "sample", &status.large));
    CHECK_STAT(CALL(lstat64, "sample", &status.large));
    CHECK_STAT(CALL(fstat64, file, &status.large));
    CHECK_STAT(CALL(fstatat64, HERE, "sample", &status.large, 0));
    CHECK_STAT(CALL(statx, HERE, "sample", 0, STATX_SIZE, &status.extended));
    CHECK_STAT(CALL(statfs, "sample", &status.system));
    CHECK_STAT(CALL(fstatfs, file, &status.system));
    CHECK_STAT(CALL(statfs64, "sample", &status.large_system));
    CHECK_STAT(CALL(fstatfs64, file, &status.large_system));
    CHECK_STAT(CALL(statvfs, "sample", &status.portable));
    CHECK_STAT(CALL(fstatvfs, file, &status.portable));
    CHECK_STAT(CALL(statvfs64, "sample", &status.large_portable));
    CHECK_STAT(CALL(fstatvfs64, file, &status.large_portable));
    CHECK_STAT(CALL(access, "sample", R_OK));
    CHECK_STAT(CALL(eaccess, "sample", R_OK));
    CHECK_STAT(CALL(euidaccess, "sample", R_OK));
    CHECK_STAT(CALL(faccessat, HERE, "sample", R_OK, 0));
    CHECK(FAILS(ENOENT, stat("missing", &status.plain)), want("STAT_CALLS STAT_NS"));
}

/* What programs built before glibc 2.33 call. Version 0 is the kernel's layout. */
static void versioned_calls(void)
{
    dev_t no_device = 0;
    CHECK_STAT(CALL_AS(__xstat, "__xstat", 0, "sample", &status.plain));
    CHECK_STAT(CALL_AS(__xstat, "__xstat64", 0, "sample", &status.plain));
    CHECK_STAT(CALL_AS(__xstat, "__lxstat", 0, "sample", &status.plain));
    CHECK_STAT(CALL_AS(__xstat, "__lxstat64", 0, "sample", &status.plain));
    CHECK_STAT(CALL_AS(__fxstat, "__fxstat", 0, file, &status.plain));
    CHECK_STAT(CALL_AS(__fxstat, "__fxstat64", 0, file, &status.plain));
    CHECK_STAT(CALL_AS(__fxstatat, "__fxstatat", 0, HERE, "sample", &status.plain, 0));
    CHECK_STAT(CALL_AS(__fxstatat, "__fxstatat64", 0, HERE, "sample", &status.plain, 0));
    CHECK_META(CALL_AS(__xmknod, "__xmknod", 0, "old1", S_IFIFO, &no_device));
    CHECK_META(CALL_AS(__xmknodat, "__xmknodat", 0, HERE, "old2", S_IFIFO, &no_device));
}

static void names(void)
{
    char directory[] = "XXXXXX";
    CHECK_META(CALL(mkdir, "directory", 0700));
    CHECK_META(CALL(rmdir, "directory"));
    CHECK_META(CALL(mkdirat, HERE, "directory", 0700));
    CHECK_META(CALL(remove, "directory"));
    CHECK(CALL(mkdtemp, directory), want("META_CALLS META_NS"));
    CHECK_META(CALL(link, "sample", "a"));
    CHECK_META(CALL(rename, "a", "b"));
    CHECK_META(CALL(renameat, HERE, "b", HERE, "c"));
    CHECK_META(CALL(renameat2, HERE, "c", HERE, "d", 0));
    CHECK_META(CALL(unlink, "d"));
    CHECK_META(CALL(linkat, HERE, "sample", HERE, "a", 0));
    CHECK_META(CALL(unlinkat, HERE, "a", 0));
    CHECK_META(CALL(symlink, "sample", "link"));
    CHECK_META(CALL(symlinkat, "sample", HERE, "link2"));
    CHECK_META(CALL(readlink, "link", buffer, 99));
    CHECK_META(CALL(readlinkat, HERE, "link", buffer, 99));
    CHECK_META(CALL(__readlink_chk, "link", buffer, 99, sizeof buffer));
    CHECK_META(CALL(__readlinkat_chk, HERE, "link", buffer, 99, sizeof buffer));
    CHECK_META(CALL(mkfifo, "fifo1", 0600));
    CHECK_META(CALL(mkfifoat, HERE, "fifo2", 0600));
    CHECK_META(CALL(mknod, "fifo3", S_IFIFO, 0));
    CHECK_META(CALL(mknodat, HERE, "fifo4", S_IFIFO, 0));
    CHECK_OPTIONAL(CALL(shm_unlink, "/iosync-test-missing"));
    CHECK(FAILS(ENOENT, unlink("missing")), want("META_CALLS META_NS"));
}

static void attributes(void)
{
    CHECK_META(CALL(truncate, "sample", 1));
    CHECK_META(CALL(truncate64, "sample", 2));
    CHECK_META(CALL(ftruncate, file, 3));
    CHECK_META(CALL(ftruncate64, file, 4));
    CHECK_OPTIONAL(CALL(fallocate, file, 0, 0, 5));
    CHECK_OPTIONAL(CALL(fallocate64, file, 0, 0, 6));
    CHECK_META(CALL(posix_fallocate, file, 0, 7));
    CHECK_META(CALL(posix_fallocate64, file, 0, 8));
    CHECK_META(CALL(chmod, "sample", 0600));
    CHECK_META(CALL(fchmod, file, 0600));
    CHECK_META(CALL(fchmodat, HERE, "sample", 0600, 0));
    CHECK_OPTIONAL(CALL(lchmod, "sample", 0600));
    CHECK_META(CALL(chown, "sample", -1, -1));
    CHECK_META(CALL(lchown, "sample", -1, -1));
    CHECK_META(CALL(fchown, file, -1, -1));
    CHECK_META(CALL(fchownat, HERE, "sample", -1, -1, 0));
    CHECK_META(CALL(utime, "sample", NULL));
    CHECK_META(CALL(utimes, "sample", NULL));
    CHECK_META(CALL(lutimes, "sample", NULL));
    CHECK_META(CALL(futimes, file, NULL));
    CHECK_META(CALL(futimesat, HERE, "sample", NULL));
    CHECK_META(CALL(futimens, file, NULL));
    CHECK_META(CALL(utimensat, HERE, "sample", NULL, 0));
    CHECK_OPTIONAL(CALL(setxattr, "sample", "user.a", "1", 1, 0));
    CHECK_OPTIONAL(CALL(lsetxattr, "sample", "user.b", "1", 1, 0));
    CHECK_OPTIONAL(CALL(fsetxattr, file, "user.c", "1", 1, 0));
    CHECK_OPTIONAL(CALL(getxattr, "sample", "user.a", buffer, 99));
    CHECK_OPTIONAL(CALL(lgetxattr, "sample", "user.b", buffer, 99));
    CHECK_OPTIONAL(CALL(fgetxattr, file, "user.c", buffer, 99));
    CHECK_OPTIONAL(CALL(listxattr, "sample", buffer, 99));
    CHECK_OPTIONAL(CALL(llistxattr, "sample", buffer, 99));
    CHECK_OPTIONAL(CALL(flistxattr, file, buffer, 99));
    CHECK_OPTIONAL(CALL(removexattr, "sample", "user.a"));
    CHECK_OPTIONAL(CALL(lremovexattr, "sample", "user.b"));
    CHECK_OPTIONAL(CALL(fremovexattr, file, "user.c"));
}

/* Failures count too, so arguments that name no descriptor and no path serve every call. */
static void system_calls(const char *group, const long *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        CHECK(CALL(syscall, numbers[i], -1L, -1L, -1L, -1L, -1L) == -1,
              want("%s_CALLS %s_NS", group, group), label_check(numbers[i]));
}

void run_checks(void)
{
    static const long status_numbers[] = {
        SYS_fstat,   SYS_newfstatat, SYS_statx,      SYS_statfs,
        SYS_fstatfs, SYS_faccessat,  SYS_faccessat2,
#ifdef SYS_stat
        SYS_stat,    SYS_lstat,      SYS_access,
#endif
    };
    static const long change_numbers[] = {
        SYS_mkdirat,      SYS_mknodat,      SYS_unlinkat,   SYS_renameat2,  SYS_linkat,
        SYS_symlinkat,    SYS_readlinkat,   SYS_truncate,   SYS_ftruncate,  SYS_fallocate,
        SYS_fchmod,       SYS_fchmodat,     SYS_fchown,     SYS_fchownat,   SYS_utimensat,
        SYS_setxattr,     SYS_lsetxattr,    SYS_fsetxattr,  SYS_getxattr,   SYS_lgetxattr,
        SYS_fgetxattr,    SYS_listxattr,    SYS_llistxattr, SYS_flistxattr, SYS_removexattr,
        SYS_lremovexattr, SYS_fremovexattr,
#ifdef SYS_mkdir
        SYS_mkdir,        SYS_rmdir,        SYS_mknod,      SYS_unlink,     SYS_rename,
        SYS_renameat,     SYS_link,         SYS_symlink,    SYS_readlink,   SYS_chmod,
        SYS_chown,        SYS_lchown,       SYS_utime,      SYS_utimes,     SYS_futimesat,
#endif
    };
    file = open_sample();
    status_calls();
    versioned_calls();
    names();
    attributes();
    system_calls("STAT", status_numbers, sizeof status_numbers / sizeof *status_numbers);
    system_calls("META", change_numbers, sizeof change_numbers / sizeof *change_numbers);
    CHECK(syscall(SYS_getpid) == getpid(), NOTHING);
}

/* The SEEK_*, FSYNC_*, MMAP_* and FILE_LOCK_* events. */
#include "harness/check.h"

#include <sys/file.h>
#include <sys/mman.h>
#include <sys/syscall.h>

#define CHECK_FSYNC(call) CHECK((call) == 0, want("FSYNC_CALLS FSYNC_NS"))
#define CHECK_MAP(size, call) CHECK((long)(call) != -1, want("MMAP_CALLS MMAP_BYTES=%d", size))
#define CHECK_LOCK(condition) CHECK(condition, want("FILE_LOCK_CALLS FILE_LOCK_NS"))
#define CHECK_LOCK_WAIT(call) \
    (unlock(file),            \
     CHECK_WAIT(lock_rival, unlock_rival, (call) == 0, want("FILE_LOCK_CALLS FILE_LOCK_NS")))

static int file, rival;
static struct flock whole_file = { .l_type = F_WRLCK };

static void seeks(void)
{
    const off_t far = 5LL << 30;
    CHECK(CALL(lseek, file, 30, SEEK_SET) == 30, want_seek(30));
    CHECK(CALL(lseek64, file, -20, SEEK_CUR) == 10, want_seek(-20));
    CHECK(CALL(syscall, SYS_lseek, file, far, SEEK_SET) == far, want_seek(far));
    CHECK(FAILS(EBADF, lseek(-1, 7, SEEK_SET)), want_seek(7));
    CHECK(lseek(file, 100, SEEK_SET) == 100 && lseek(file, -51, SEEK_CUR) == 49, want_seek(100),
          want_seek(-51));
}

static void durability(void)
{
    /* A file in memory, so that the test does not wait for a disk. */
    int memory = memfd_create("memory", 0);
    REQUIRE(ftruncate(memory, 1) == 0);
    void *mapping = mmap(NULL, 1, PROT_READ, MAP_SHARED, memory, 0);
    CHECK_FSYNC(CALL(fsync, memory));
    CHECK_FSYNC(CALL(fdatasync, memory));
    CHECK_FSYNC(CALL(sync_file_range, memory, 0, 1, SYNC_FILE_RANGE_WRITE));
    CHECK_FSYNC(CALL(syncfs, memory));
    CHECK_FSYNC(CALL(msync, mapping, 1, MS_SYNC));
    CHECK_FSYNC(CALL(syscall, SYS_fsync, memory));
    CHECK_FSYNC(CALL(syscall, SYS_fdatasync, memory));
    CHECK_FSYNC(CALL(syscall, SYS_sync_file_range, memory, 0L, 1L, 0L));
    CHECK_FSYNC(CALL(syscall, SYS_syncfs, memory));
    CHECK_FSYNC(CALL(syscall, SYS_msync, mapping, 1L, MS_SYNC));
    CHECK(FAILS(EBADF, fsync(-1)), want("FSYNC_CALLS FSYNC_NS"));
}

static void mappings(void)
{
    CHECK_MAP(100, CALL(mmap, NULL, 100, PROT_READ, MAP_SHARED, file, 0));
    CHECK_MAP(5000, CALL(mmap64, NULL, 5000, PROT_READ, MAP_PRIVATE, file, 0));
    CHECK_MAP(300, CALL(syscall, SYS_mmap, NULL, 300L, PROT_READ, MAP_SHARED, file, 0L));
    CHECK(mmap(NULL, 100, PROT_READ, MAP_SHARED, file, 1) == MAP_FAILED, want("MMAP_CALLS"));
    /* The kernel ignores the descriptor of an anonymous mapping. */
    CHECK(mmap(NULL, 100, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, file, 0) != MAP_FAILED, NOTHING);
}

static void lock_rival(void)
{
    REQUIRE(flock(rival, LOCK_EX) == 0 && fcntl(rival, F_OFD_SETLK, &whole_file) == 0);
}

static void unlock(int descriptor)
{
    struct flock none = { .l_type = F_UNLCK };
    REQUIRE(fcntl(descriptor, F_SETLK, &none) == 0 && fcntl(descriptor, F_OFD_SETLK, &none) == 0 &&
            flock(descriptor, LOCK_UN) == 0);
}

static void unlock_rival(void)
{
    unlock(rival);
}

static void locks(void)
{
    CHECK_LOCK_WAIT(CALL(flock, file, LOCK_EX));
    CHECK_LOCK_WAIT(CALL(lockf, file, F_LOCK, 0));
    CHECK_LOCK_WAIT(CALL(lockf64, file, F_LOCK, 0));
    CHECK_LOCK_WAIT(CALL(fcntl, file, F_SETLKW, &whole_file));
    CHECK_LOCK_WAIT(CALL(fcntl64, file, F_OFD_SETLKW, &whole_file));
    CHECK_LOCK_WAIT(CALL(syscall, SYS_flock, file, LOCK_SH));
    CHECK_LOCK_WAIT(CALL(syscall, SYS_fcntl, file, F_SETLKW, &whole_file));
    CHECK_LOCK(fcntl(file, F_SETLK, &whole_file) == 0);
    CHECK_LOCK(FAILS(EAGAIN, fcntl(rival, F_OFD_SETLK, &whole_file)));
    CHECK(fcntl(file, F_SETFD, FD_CLOEXEC) == 0, NOTHING);
}

void run_checks(void)
{
    file = open_sample();
    rival = open_sample();
    seeks();
    durability();
    mappings();
    locks();
}

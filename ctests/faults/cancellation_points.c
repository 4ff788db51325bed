/* With a cancellation pending, exactly those calls act on it that do so on plain libc.
 * Trying a semaphore first would lose a cancellation point, and a wrapper's own poll would add one.
 */
#include "support/invisible.h"

#include <dirent.h>
#include <poll.h>
#include <semaphore.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <threads.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
static pthread_spinlock_t spinlock;
static pthread_barrier_t barrier;
static mtx_t standard_mutex;
static sem_t semaphore;
static struct timespec past;
static struct stat status;
static FILE *stream, *uncancellable_stream;
static DIR *folder;
static int fd, ends[2];
static char byte;

enum verdict { RETURNS, CANCELS, AS_LIBC }; /* AS_LIBC: POSIX allows either */

/* Each row: the verdict, the event that the call adds one to if it returns, and the call. */
#define CALLS(X)                                                                                \
    X(CANCELS, NULL, sem_wait(&semaphore))                                                      \
    X(CANCELS, NULL, sem_timedwait(&semaphore, &past))                                          \
    X(AS_LIBC, NULL, sem_clockwait(&semaphore, CLOCK_MONOTONIC, &past))                         \
    X(CANCELS, NULL, read(fd, &byte, 1))                                                        \
    X(CANCELS, NULL, write(fd, &byte, 1))                                                       \
    X(CANCELS, NULL, send(ends[0], &byte, 1, 0))                                                \
    X(CANCELS, NULL, open("data", O_RDONLY))                                                    \
    X(CANCELS, NULL, close(fd))                                                                 \
    X(CANCELS, NULL, fsync(fd))                                                                 \
    X(CANCELS, NULL, poll(NULL, 0, 0))                                                          \
    X(CANCELS, NULL, usleep(1))                                                                 \
    X(AS_LIBC, NULL, fgetc(stream))                                                             \
    X(AS_LIBC, NULL, (fputc('x', stream), fflush(stream)))                                      \
    X(AS_LIBC, NULL, dprintf(fd, "%d", 1))                                                      \
    X(AS_LIBC, NULL, fopen("data", "r") != NULL)                                                \
    X(AS_LIBC, NULL, opendir(".") != NULL)                                                      \
    X(AS_LIBC, NULL, closedir(folder))                                                          \
    X(AS_LIBC, NULL, fcntl(fd, F_SETLKW, &(struct flock){ .l_type = F_RDLCK }))                 \
    X(RETURNS, NULL, fclose(stream))                                                            \
    X(RETURNS, NULL, fgetc(uncancellable_stream))                                               \
    X(RETURNS, NULL, (fputc('x', uncancellable_stream), fclose(uncancellable_stream)))          \
    X(RETURNS, NULL, syscall(SYS_read, fd, &byte, 1))                                           \
    X(RETURNS, NULL, syscall(SYS_write, ends[0], &byte, 1))                                     \
    X(RETURNS, NULL, syscall(SYS_close, fd))                                                    \
    X(RETURNS, NULL, close_range(fd, fd, 0))                                                    \
    X(RETURNS, NULL, (closefrom(fd), 0))                                                        \
    X(RETURNS, NULL, dup2(ends[0], fd))                                                         \
    X(RETURNS, NULL, pipe(ends))                                                                \
    X(RETURNS, NULL, lseek(fd, 0, SEEK_END))                                                    \
    X(RETURNS, NULL, fstat(fd, &status))                                                        \
    X(RETURNS, NULL, flock(fd, LOCK_UN))                                                        \
    X(RETURNS, NULL, sem_trywait(&semaphore))                                                   \
    X(RETURNS, "MMAP_CALLS:process", mmap(NULL, 1, PROT_READ, MAP_SHARED, fd, 0) != MAP_FAILED) \
    X(RETURNS, "SEM_POST_CALLS:process", sem_post(&semaphore))                                  \
    X(RETURNS, "MUTEX_LOCK_CALLS:process", pthread_mutex_lock(&mutex))                          \
    X(RETURNS, "MUTEX_LOCK_CALLS:process", pthread_mutex_trylock(&mutex))                       \
    X(RETURNS, "MUTEX_LOCK_CALLS:process", pthread_mutex_timedlock(&mutex, &past))              \
    X(RETURNS, "MUTEX_LOCK_CALLS:process", mtx_lock(&standard_mutex))                           \
    X(RETURNS, "RWLOCK_READ_CALLS:process", pthread_rwlock_rdlock(&rwlock))                     \
    X(RETURNS, "RWLOCK_WRITE_CALLS:process", pthread_rwlock_wrlock(&rwlock))                    \
    X(RETURNS, "SPIN_LOCK_CALLS:process", pthread_spin_lock(&spinlock))                         \
    X(RETURNS, "BARRIER_WAIT_CALLS:process", pthread_barrier_wait(&barrier))                    \
    X(RETURNS, "COND_SIGNAL_CALLS:process", pthread_cond_signal(&condition))

#define AS_ROW(verdict, event, call) { verdict, event, #call },
static const struct {
    enum verdict verdict;
    const char *event, *text;
} rows[] = { CALLS(AS_ROW) };

/* The call is the thread's first, so whatever the runtime sets up for a thread is covered too. */
static void *call_with_cancellation_pending(void *wanted)
{
    long row = 0;
    REQUIRE(pthread_cancel(pthread_self()) == 0);
#define AS_BRANCH(verdict, event, call) \
    if (row++ == *(long *)wanted)       \
        OBSERVE(call);
    CALLS(AS_BRANCH)
    return NULL;
}

static void make_objects(void)
{
    make_file("data", "text");
    REQUIRE((stream = fopen("data", "r+")) && (uncancellable_stream = fopen("data", "r+c")));
    REQUIRE((folder = opendir(".")) && socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    REQUIRE((fd = open("data", O_RDWR)) >= 0);
    REQUIRE(sem_init(&semaphore, 0, 1) == 0 && pthread_barrier_init(&barrier, NULL, 1) == 0);
    REQUIRE(pthread_mutex_init(&mutex, NULL) == 0 && pthread_rwlock_init(&rwlock, NULL) == 0);
    REQUIRE(pthread_spin_init(&spinlock, 0) == 0 && mtx_init(&standard_mutex, mtx_plain) == 0);
}

static void scenario(void)
{
    for (long row = 0; row < (long)(sizeof rows / sizeof *rows); row++) {
        int value;
        SUBJECT("%.60s", rows[row].text);
        make_objects();
        void *result = result_of(start_thread(call_with_cancellation_pending, &row));
        enum verdict verdict = result == PTHREAD_CANCELED ? CANCELS : RETURNS;
        OBSERVE(verdict);
        OBSERVE((sem_getvalue(&semaphore, &value), value));
        if (rows[row].verdict != AS_LIBC && verdict != rows[row].verdict)
            expect(rows[row].text, verdict, rows[row].verdict);
        if (rows[row].event)
            should_count(rows[row].event, 1);
    }
}

int main(void)
{
    check_invisible(scenario);
    return failed;
}

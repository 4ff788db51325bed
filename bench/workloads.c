/* The table of workloads: at least one for every family of events. */
#include "workloads.h"

#include <errno.h>
#include <iosync.h>
#include <linux/futex.h>
#include <string.h>
#include <sys/syscall.h>

/* Every step has the same parameters, and few need them all. */
#define STEP(name)                                                    \
    static bool name(const struct libc *libc __attribute__((unused)), \
                     struct fixture *fixture __attribute__((unused)), \
                     size_t size __attribute__((unused)))

static const struct timespec no_time;

static void *do_nothing(void *argument)
{
    return argument;
}

static int next_object(struct fixture *fixture)
{
    if (++fixture->next_object == fixture->object_count)
        fixture->next_object = 0;
    return fixture->next_object;
}

STEP(write_null)
{
    return libc->write(fixture->null_device, fixture->buffer, size) == (ssize_t)size;
}

STEP(read_zero)
{
    return libc->read(fixture->zero_device, fixture->buffer, size) == (ssize_t)size;
}

STEP(read_file)
{
    return libc->pread(fixture->file, fixture->buffer, size, 0) == (ssize_t)size;
}

STEP(write_file)
{
    return libc->pwrite(fixture->file, fixture->buffer, size, 0) == (ssize_t)size;
}

STEP(write_vector)
{
    struct iovec part = { fixture->buffer, size / 4 };
    struct iovec parts[] = { part, part, part, part };
    return libc->writev(fixture->null_device, parts, 4) == (ssize_t)size;
}

STEP(write_by_number)
{
    return libc->syscall(SYS_write, fixture->null_device, fixture->buffer, size) == (long)size;
}

STEP(through_pipe)
{
    return libc->write(fixture->pipe[1], fixture->buffer, size) == (ssize_t)size &&
           libc->read(fixture->pipe[0], fixture->buffer, size) == (ssize_t)size;
}

STEP(through_socket)
{
    return libc->send(fixture->sockets[1], fixture->buffer, size, 0) == (ssize_t)size &&
           libc->recv(fixture->sockets[0], fixture->buffer, size, MSG_WAITALL) == (ssize_t)size;
}

STEP(copy_file)
{
    off_t offset = 0;
    return libc->sendfile(fixture->null_device, fixture->file, &offset, size) == (ssize_t)size;
}

STEP(connect_and_accept)
{
    int client = libc->socket(AF_UNIX, SOCK_STREAM, 0);
    return libc->connect(client, (struct sockaddr *)&fixture->address, fixture->address_size) ==
               0 &&
           libc->close(libc->accept(fixture->listener, NULL, NULL)) == 0 &&
           libc->close(client) == 0;
}

STEP(write_stream)
{
    return libc->fwrite(fixture->buffer, 1, size, fixture->output) == size;
}

STEP(read_stream)
{
    return libc->fread(fixture->buffer, 1, size, fixture->input) == size;
}

STEP(put_character)
{
    return libc->fputc('x', fixture->output) == 'x';
}

STEP(print_number)
{
    return libc->fprintf(fixture->output, "%d", 42) == 2;
}

STEP(flush_stream)
{
    return putc_unlocked('x', fixture->output) == 'x' && libc->fflush(fixture->output) == 0;
}

STEP(open_and_close)
{
    return libc->close(libc->open("/dev/null", O_RDONLY)) == 0;
}

STEP(open_stream)
{
    FILE *stream = libc->fopen("/dev/null", "r");
    return stream && libc->fclose(stream) == 0;
}

STEP(duplicate)
{
    return libc->close(libc->dup(fixture->null_device)) == 0;
}

STEP(seek)
{
    return libc->lseek(fixture->file, 1, SEEK_SET) == 1;
}

STEP(sync_file)
{
    return libc->fdatasync(fixture->memory_file) == 0;
}

STEP(stat_file)
{
    struct stat status;
    return libc->fstat(fixture->file, &status) == 0;
}

STEP(truncate_file)
{
    return libc->ftruncate(fixture->memory_file, 0) == 0;
}

STEP(map_file)
{
    return munmap(libc->mmap(NULL, size, PROT_READ, MAP_SHARED, fixture->file, 0), size) == 0;
}

STEP(lock_file)
{
    return libc->flock(fixture->file, LOCK_SH) == 0;
}

STEP(poll_ready)
{
    struct pollfd wanted = { .fd = fixture->null_device, .events = POLLOUT };
    return libc->poll(&wanted, 1, 0) == 1;
}

STEP(select_nothing)
{
    struct timeval at_once = { 0 };
    return libc->select(0, NULL, NULL, NULL, &at_once) == 0;
}

STEP(lock_mutex)
{
    return libc->pthread_mutex_lock(&fixture->mutex) == 0 &&
           libc->pthread_mutex_unlock(&fixture->mutex) == 0;
}

STEP(try_mutex)
{
    return libc->pthread_mutex_trylock(&fixture->mutex) == 0 &&
           libc->pthread_mutex_unlock(&fixture->mutex) == 0;
}

STEP(lock_for_reading)
{
    return libc->pthread_rwlock_rdlock(&fixture->rwlock) == 0 &&
           libc->pthread_rwlock_unlock(&fixture->rwlock) == 0;
}

STEP(lock_spin)
{
    return libc->pthread_spin_lock(&fixture->spin) == 0 &&
           libc->pthread_spin_unlock(&fixture->spin) == 0;
}

STEP(signal_condition)
{
    return libc->pthread_cond_signal(&fixture->condition) == 0;
}

STEP(wait_for_condition)
{
    return libc->pthread_mutex_lock(&fixture->mutex) == 0 &&
           libc->pthread_cond_timedwait(&fixture->condition, &fixture->mutex, &no_time) ==
               ETIMEDOUT &&
           libc->pthread_mutex_unlock(&fixture->mutex) == 0;
}

STEP(pass_barrier)
{
    return libc->pthread_barrier_wait(&fixture->barrier) == PTHREAD_BARRIER_SERIAL_THREAD;
}

STEP(post_and_wait)
{
    return libc->sem_post(&fixture->semaphore) == 0 && libc->sem_wait(&fixture->semaphore) == 0;
}

STEP(create_and_join)
{
    pthread_t thread;
    return libc->pthread_create(&thread, NULL, do_nothing, fixture) == 0 &&
           libc->pthread_join(thread, NULL) == 0;
}

STEP(wait_for_futex)
{
    return libc->syscall(SYS_futex, &fixture->futex, FUTEX_WAIT_PRIVATE, 1, NULL) == -1 &&
           errno == EAGAIN;
}

STEP(wait_for_signal)
{
    static const sigset_t no_signals;
    return libc->sigtimedwait(&no_signals, NULL, &no_time) == -1 && errno == EAGAIN;
}

STEP(sleep_until_past)
{
    return libc->clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &no_time, NULL) == 0;
}

STEP(pass_progress_point)
{
    IOSYNC_PROGRESS("step");
    return true;
}

STEP(pass_nothing)
{
    return true;
}

STEP(read_next_descriptor)
{
    int descriptor = fixture->descriptors[next_object(fixture)];
    return libc->pread(descriptor, fixture->buffer, size, 0) == (ssize_t)size;
}

STEP(lock_next_mutex)
{
    pthread_mutex_t *mutex = &fixture->mutexes[next_object(fixture)];
    return libc->pthread_mutex_lock(mutex) == 0 && libc->pthread_mutex_unlock(mutex) == 0;
}

static const struct workload workloads[] = {
    { "write", "`write`, 1 byte", write_null, 1, "WRITE_CALLS WRITE_BYTES", "WRITE_NS", NULL,
      NULL },
    { "read", "`read`, 1 byte", read_zero, 1, "READ_CALLS READ_BYTES", "READ_NS", NULL, NULL },
    { "pread", "`pread`, 4 KiB, cached", read_file, PAGE, "READ_CALLS READ_BYTES", "READ_NS", NULL,
      NULL },
    { "pread-large", "`pread`, 64 KiB, cached", read_file, LARGE, "READ_CALLS READ_BYTES",
      "READ_NS", NULL, NULL },
    { "pwrite-large", "`pwrite`, 64 KiB, cached", write_file, LARGE, "WRITE_CALLS WRITE_BYTES",
      "WRITE_NS", NULL, NULL },
    { "writev", "`writev`, 4 parts", write_vector, 32, "WRITE_CALLS WRITE_BYTES", "WRITE_NS", NULL,
      NULL },
    { "syscall", "`syscall(SYS_write)`, 1 byte", write_by_number, 1, "WRITE_CALLS WRITE_BYTES",
      "WRITE_NS", NULL, NULL },
    { "pipe", "Pipe `write` and `read`, 1 byte", through_pipe, 1,
      "READ_CALLS READ_BYTES WRITE_BYTES", "READ_NS WRITE_NS", NULL, NULL },
    { "socket", "`send` and `recv`, 1 byte", through_socket, 1,
      "RECV_CALLS SOCK_READ_BYTES SOCK_WRITE_BYTES", "RECV_USEC SOCK_WRITE_USEC", NULL, NULL },
    { "socket-large", "`send` and `recv`, 64 KiB", through_socket, LARGE,
      "RECV_CALLS SOCK_READ_BYTES SOCK_WRITE_BYTES", "RECV_USEC SOCK_WRITE_USEC", NULL, NULL },
    { "sendfile", "`sendfile`, 4 KiB", copy_file, PAGE, "READ_CALLS READ_BYTES WRITE_BYTES",
      "READ_NS WRITE_NS", NULL, NULL },
    { "connect", "`connect` and `accept`", connect_and_accept, 0, "CONNECT_CALLS ACCEPT_CALLS",
      "CONNECT_NS ACCEPT_NS", NULL, NULL },
    { "fwrite", "`fwrite`, 8 bytes, buffered", write_stream, 8,
      "STDIO_WRITE_CALLS STDIO_WRITE_BYTES", "", NULL, NULL },
    { "fread", "`fread`, 8 bytes, buffered", read_stream, 8, "STDIO_READ_CALLS STDIO_READ_BYTES",
      "", NULL, NULL },
    { "fputc", "`fputc`, buffered", put_character, 0, "STDIO_WRITE_CALLS STDIO_WRITE_BYTES", "",
      NULL, NULL },
    { "fprintf", "`fprintf`, buffered", print_number, 0, "STDIO_WRITE_CALLS STDIO_WRITE_BYTES", "",
      NULL, NULL },
    { "fflush", "`fflush`, 1 byte", flush_stream, 1, "WRITE_CALLS WRITE_BYTES", "WRITE_NS",
      write_null, NULL },
    { "open", "`open` and `close`", open_and_close, 0, "OPEN_CALLS CLOSE_CALLS", "OPEN_NS CLOSE_NS",
      NULL, NULL },
    { "fopen", "`fopen` and `fclose`", open_stream, 0, "OPEN_CALLS CLOSE_CALLS", "OPEN_NS CLOSE_NS",
      open_and_close, NULL },
    { "dup", "`dup` and `close`", duplicate, 0, "FDS_OPENED OPEN_FDS", "", NULL, NULL },
    { "lseek", "`lseek`", seek, 0, "SEEK_CALLS", "SEEK_NS", NULL, NULL },
    { "fdatasync", "`fdatasync`, in memory", sync_file, 0, "FSYNC_CALLS", "FSYNC_NS", NULL, NULL },
    { "fstat", "`fstat`", stat_file, 0, "STAT_CALLS", "STAT_NS", NULL, NULL },
    { "ftruncate", "`ftruncate`, in memory", truncate_file, 0, "META_CALLS", "META_NS", NULL,
      NULL },
    { "mmap", "`mmap` and `munmap`", map_file, PAGE, "MMAP_CALLS MMAP_BYTES", "", NULL, NULL },
    { "flock", "`flock`, held already", lock_file, 0, "FILE_LOCK_CALLS", "FILE_LOCK_NS", NULL,
      NULL },
    { "poll", "`poll`, ready", poll_ready, 0, "POLL_CALLS", "POLL_NS", NULL, NULL },
    { "select", "`select`, no wait", select_nothing, 0, "POLL_CALLS", "SELECT_USEC", NULL, NULL },
    { "mutex", "Mutex lock and unlock, free", lock_mutex, 0, "MUTEX_LOCK_CALLS", "MUTEX_WAIT_NS",
      NULL, NULL },
    { "trylock", "Mutex try and unlock, free", try_mutex, 0, "MUTEX_LOCK_CALLS", "MUTEX_WAIT_NS",
      NULL, NULL },
    { "rwlock", "Read lock and unlock, free", lock_for_reading, 0, "RWLOCK_READ_CALLS",
      "RWLOCK_WAIT_NS", NULL, NULL },
    { "spin", "Spin lock and unlock, free", lock_spin, 0, "SPIN_LOCK_CALLS", "SPIN_WAIT_NS", NULL,
      NULL },
    { "signal", "Condition signal, no waiter", signal_condition, 0, "COND_SIGNAL_CALLS", "", NULL,
      NULL },
    { "condition", "Condition wait, expired", wait_for_condition, 0, "COND_WAIT_CALLS",
      "COND_WAIT_NS", NULL, NULL },
    { "barrier", "Barrier of one", pass_barrier, 0, "BARRIER_WAIT_CALLS", "BARRIER_WAIT_NS", NULL,
      NULL },
    { "semaphore", "`sem_post` and `sem_wait`", post_and_wait, 0, "SEM_WAIT_CALLS SEM_POST_CALLS",
      "SEM_WAIT_NS", NULL, NULL },
    { "thread", "Thread create and join", create_and_join, 0, "THREADS_CREATED JOIN_CALLS",
      "JOIN_WAIT_NS", NULL, NULL },
    { "futex", "Futex wait, value changed", wait_for_futex, 0, "FUTEX_WAIT_CALLS", "FUTEX_WAIT_NS",
      NULL, NULL },
    { "sigwait", "`sigtimedwait`, no wait", wait_for_signal, 0, "SIGWAIT_CALLS", "SIGWAIT_NS", NULL,
      NULL },
    { "sleep", "`clock_nanosleep`, expired", sleep_until_past, 0, "SLEEP_CALLS", "SLEEP_NS", NULL,
      NULL },
    { "progress", "`IOSYNC_PROGRESS`", pass_progress_point, 0, "PROGRESS_VISITS", "", pass_nothing,
      NULL },
    { "descriptors", "`pread`, 1 byte", read_next_descriptor, 1, "READ_CALLS:file", "READ_NS:file",
      NULL, add_descriptors },
    { "files", "`pread`, 1 byte", read_next_descriptor, 1, "READ_CALLS:file", "READ_NS:file", NULL,
      add_files },
    { "locks", "Mutex lock and unlock, free", lock_next_mutex, 0, "MUTEX_LOCK_CALLS",
      "MUTEX_WAIT_NS", NULL, add_mutexes },
};

enum { WORKLOAD_COUNT = sizeof workloads / sizeof *workloads };

const struct workload *find_workload(const char *name)
{
    for (int i = 0; i < WORKLOAD_COUNT; i++)
        if (strcmp(workloads[i].name, name) == 0)
            return &workloads[i];
    return NULL;
}

void list_workloads(void)
{
    for (const struct workload *row = workloads; row < workloads + WORKLOAD_COUNT; row++)
        printf("{\"name\": \"%s\", \"title\": \"%s\", \"counts\": \"%s\", \"times\": \"%s\", "
               "\"has_reference\": %d, \"has_objects\": %d}\n",
               row->name, row->title, row->count_events, row->time_events, row->reference != NULL,
               row->add_objects != NULL);
}

/* Makes random calls, and tells the model what the kernel answered. */
#include "support/case.h"

#include "model.h"
#include "random_calls.h"

#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>

/* Little enough stays unread that a channel is always ready for writing. */
enum { LARGEST_TRANSFER = 300, MOST_UNREAD = 1000 };

void workload_init(struct workload *workload, unsigned seed)
{
    *workload = (struct workload){ .seed = seed, .mutex = PTHREAD_MUTEX_INITIALIZER };
    REQUIRE(sem_init(&workload->semaphore, 0, 0) == 0);
}

int random_below(struct workload *workload, int limit)
{
    return rand_r(&workload->seed) % limit;
}

static void open_channel(struct workload *workload, struct channel *channel)
{
    int ends[2];
    const char *kind;
    switch (random_below(workload, 4)) {
    case 0:
        kind = "file";
        ends[0] = memfd_create("memory", 0);
        ends[1] = dup(ends[0]);
        want_descriptors(2, 0);
        break;
    case 1:
        kind = "pipe";
        REQUIRE(pipe2(ends, O_NONBLOCK) == 0);
        want_descriptors(2, 0);
        break;
    case 2:
        kind = "socket";
        REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0);
        want_descriptors(2, 0);
        break;
    default:
        kind = "other";
        for (int i = 0; i < 2; i++) {
            ends[i] = open("/dev/zero", O_RDWR);
            want_open(true);
        }
    }
    REQUIRE(ends[0] >= 0 && ends[1] >= 0);
    *channel = (struct channel){ kind, ends[0], ends[1], 0 };
}

static void close_channel(struct channel *channel)
{
    REQUIRE(close(channel->in) == 0 && syscall(SYS_close, channel->out) == 0);
    want_close(1);
    want_close(1);
    channel->kind = NULL;
}

/* Keeps the channel's numbers, but puts a new channel behind them. */
static void replace_channel(struct workload *workload, struct channel *channel)
{
    struct channel fresh;
    open_channel(workload, &fresh);
    REQUIRE(dup2(fresh.in, channel->in) >= 0 && dup3(fresh.out, channel->out, 0) >= 0);
    want_descriptors(2, 2);
    channel->kind = fresh.kind;
    channel->unread = 0;
    close_channel(&fresh);
}

static void read_some(struct channel *channel, int way, struct iovec space)
{
    bool receive = way == 0 && strcmp(channel->kind, "socket") == 0;
    long asked = (long)space.iov_len;
    long moved = receive    ? recv(channel->in, space.iov_base, asked, 0)
                 : way == 1 ? readv(channel->in, &space, 1)
                 : way == 2 ? syscall(SYS_read, channel->in, space.iov_base, asked)
                            : read(channel->in, space.iov_base, asked);
    if (moved < 0)
        moved = -errno;
    else
        channel->unread = moved ? channel->unread - moved : 0;
    if (receive)
        want_receive(asked, moved);
    else
        want_read(channel->kind, asked, moved);
}

static void write_some(const struct channel *channel, int way, struct iovec data)
{
    long size = (long)data.iov_len;
    long moved = way == 1   ? writev(channel->out, &data, 1)
                 : way == 2 ? syscall(SYS_write, channel->out, data.iov_base, size)
                            : write(channel->out, data.iov_base, size);
    REQUIRE(moved == size);
    want_write(channel->kind, size, size);
}

static void write_through_stream(const struct channel *channel, struct iovec data)
{
    long size = (long)data.iov_len;
    FILE *stream = fdopen(dup(channel->out), "w");
    REQUIRE(stream && fwrite(data.iov_base, size, 1, stream) == 1 && fclose(stream) == 0);
    want("STDIO_WRITE_CALLS STDIO_WRITE_BYTES=%ld", size);
    want_descriptors(1, 0);
    want_write(channel->kind, size, size);
    want_close(1);
}

static void transfer(struct workload *workload, struct channel *channel)
{
    char bytes[LARGEST_TRANSFER] = { 0 };
    struct iovec data = { bytes, 1 + random_below(workload, LARGEST_TRANSFER) };
    int way = random_below(workload, 4);
    if (channel->unread > MOST_UNREAD || random_below(workload, 2)) {
        read_some(channel, way, data);
        return;
    }
    if (way == 0)
        write_through_stream(channel, data);
    else
        write_some(channel, way, data);
    channel->unread += (long)data.iov_len;
}

static void use_channel(struct workload *workload, struct channel *channel)
{
    struct stat status;
    int offset = random_below(workload, LARGEST_TRANSFER) - LARGEST_TRANSFER / 2;
    switch (random_below(workload, 12)) {
    case 0:
        close_channel(channel);
        break;
    case 1:
        replace_channel(workload, channel);
        break;
    case 2:
        lseek(channel->in, offset, SEEK_CUR);
        want_seek(offset);
        break;
    case 3:
        fstat(channel->in, &status);
        want("STAT_CALLS STAT_NS");
        break;
    case 4:
        pthread_mutex_lock(&workload->mutex);
        pthread_mutex_unlock(&workload->mutex);
        want("MUTEX_LOCK_CALLS MUTEX_HOLD_NS?");
        break;
    case 5:
        sem_post(&workload->semaphore);
        sem_wait(&workload->semaphore);
        want("SEM_POST_CALLS SEM_WAIT_CALLS");
        break;
    default:
        transfer(workload, channel);
    }
}

void make_random_call(struct workload *workload)
{
    struct channel *channel = &workload->channels[random_below(workload, CHANNEL_COUNT)];
    long long began = now_ns();
    if (channel->kind)
        use_channel(workload, channel);
    else
        open_channel(workload, channel);
    current_model->elapsed += now_ns() - began;
}

void workload_finish(struct workload *workload)
{
    long long began = now_ns();
    for (int i = 0; i < CHANNEL_COUNT; i++)
        if (workload->channels[i].kind)
            close_channel(&workload->channels[i]);
    current_model->elapsed += now_ns() - began;
}

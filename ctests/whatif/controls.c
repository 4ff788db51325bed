/* Finds the command's shared memory, and a thread's delay in it. */
#include "whatif/controls.h"

#include "format/arena.h"

#include <sys/shm.h>

struct records *shared;
static struct arena *arena;

void attach_to_controls(void)
{
    const char *setting = getenv(ARENA_VARIABLE);
    REQUIRE(setting);
    arena = shmat((int)strtol(setting, NULL, 16), NULL, 0);
    REQUIRE(arena != (void *)-1);
    shared = shmat(arena->records_segment, NULL, 0);
    REQUIRE(shared != (void *)-1);
    clock_scale = arena->clock_scale;
}

void play_the_command(char **arguments)
{
    if (!getenv(ARENA_VARIABLE))
        REQUIRE(execlp("iosync", "iosync", "whatif", "--target", "lock:none", "--target",
                       "file:*.target", "--", arguments[0], NULL) == 0);
    attach_to_controls();
    /* However long a busy machine keeps the command from renewing it. */
    RAISE_TO(&shared->experiment_ends, clock_ticks() + an_hour());
}

uint64_t milliseconds(uint64_t count)
{
    return nsec_to_ticks(count * MS, clock_scale);
}

uint64_t an_hour(void)
{
    return milliseconds(3600000);
}

static struct thread_block *block_of(pid_t thread_id)
{
    for (uint32_t place = 0; place < arena->thread_end; place++)
        if (arena->thread_processes[place] && arena->threads[place].thread_id == thread_id)
            return &arena->threads[place];
    REQUIRE(!"the thread has a block");
}

struct thread_block *own_block(void)
{
    return block_of(gettid());
}

uint64_t *delay_of(pid_t thread_id)
{
    return &block_of(thread_id)->delay;
}

uint64_t *own_delay(void)
{
    return delay_of(gettid());
}

void gain(uint64_t ticks)
{
    __atomic_store_n(own_delay(), __atomic_add_fetch(&shared->delay, ticks, __ATOMIC_SEQ_CST),
                     __ATOMIC_SEQ_CST);
}

void owe(uint64_t ticks)
{
    settle();
    __atomic_add_fetch(&shared->delay, ticks, __ATOMIC_SEQ_CST);
}

void settle(void)
{
    gain(0);
}

void await_asleep(volatile pid_t *thread_id)
{
    char path[64], status[256] = "";
    while (!*thread_id)
        usleep(200);
    snprintf(path, sizeof path, "/proc/%d/stat", *thread_id);
    while (!strstr(status, ") S ")) {
        usleep(200);
        int file = open(path, O_RDONLY);
        REQUIRE(read(file, status, sizeof status - 1) > 0 && close(file) == 0);
    }
}

struct timespec *deadline_in(clockid_t clock, long count)
{
    static __thread struct timespec deadline;
    clock_gettime(clock, &deadline);
    long nsec = deadline.tv_nsec + count * MS;
    deadline = (struct timespec){ deadline.tv_sec + nsec / (1000 * MS), nsec % (1000 * MS) };
    return &deadline;
}

/* Does the steps that its arguments name, in order, for the tests of hostile conditions. */
#include "stress/filter.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum { WRITES = 1000, KIB = 1024 };
static int sink;

static void *write_bytes(void *unused)
{
    for (int i = 0; i < WRITES; i++)
        REQUIRE(write(sink, "x", 1) == 1);
    return unused;
}

/* The new thread makes the first call that is counted. */
static void write_in_two_threads(void)
{
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, write_bytes, NULL) == 0);
    REQUIRE(pthread_join(thread, NULL) == 0);
    write_bytes(NULL);
}

/* Only the child goes on to the next step. */
static void go_on_in_child(pid_t child)
{
    int status = 0;
    if (child != 0)
        _exit(child > 0 && waitpid(child, &status, 0) == child && status == 0 ? 0 : 1);
}

static void use_up_descriptors(void)
{
    REQUIRE(setrlimit(RLIMIT_NOFILE, &(struct rlimit){ 64, 64 }) == 0);
    while (dup(sink) >= 0)
        continue;
}

static void use_memory(size_t size)
{
    REQUIRE(mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED);
}

/* Prints how many KiB are locked, once some more are mapped. */
static void lock_memory(int flags)
{
    char line[256];
    if (mlockall(flags) != 0) {
        puts("refused");
        return;
    }
    use_memory((size_t)3 * KIB * KIB);
    FILE *status = fopen("/proc/self/status", "r");
    while (status && fgets(line, sizeof line, status))
        if (strncmp(line, "VmLck:", strlen("VmLck:")) == 0)
            printf("%ld\n", strtol(line + strlen("VmLck:"), NULL, 10));
}

static void refuse(const char *name)
{
    static const struct {
        const char *name;
        unsigned int number;
    } calls[] = {
#define CALL(name) { #name, SYS_##name }
        CALL(fstat),  CALL(getpid),  CALL(gettid),   CALL(madvise),         CALL(mincore),
        CALL(ppoll),  CALL(shmat),   CALL(shmget),   CALL(perf_event_open), CALL(readlinkat),
        CALL(tgkill), CALL(getppid), CALL(mprotect), CALL(timer_create),
    };
    size_t i = 0;
    while (i < sizeof calls / sizeof *calls && strcmp(calls[i].name, name) != 0)
        i++;
    REQUIRE(i < sizeof calls / sizeof *calls);
    filter_call(calls[i].number, 0, SECCOMP_RET_ERRNO | EACCES);
}

int main(int count, char **steps)
{
    (void)count;
    sink = open("/dev/null", O_WRONLY | O_CLOEXEC);
    while (*++steps) {
        if (strcmp(*steps, "write") == 0)
            write_in_two_threads();
        else if (strcmp(*steps, "fork") == 0)
            go_on_in_child(fork());
        else if (strcmp(*steps, "clone") == 0)
            go_on_in_child((pid_t)syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0));
        else if (strcmp(*steps, "use-up-descriptors") == 0)
            use_up_descriptors();
        else if (strcmp(*steps, "use-mib") == 0)
            use_memory(strtoul(*++steps, NULL, 10) * KIB * KIB);
        else if (strcmp(*steps, "lock-memory") == 0)
            lock_memory(MCL_CURRENT | MCL_FUTURE);
        else if (strcmp(*steps, "lock-current") == 0)
            lock_memory(MCL_CURRENT);
        else if (strcmp(*steps, "lock-future") == 0)
            REQUIRE(mlockall(MCL_FUTURE) == 0);
        else if (strcmp(*steps, "refuse") == 0)
            refuse(*++steps);
        else
            REQUIRE(execvp(*steps, steps) == 0);
    }
    return 0;
}

/* Does what its arguments say, so that a test can state its workload and add up what to expect.
 *
 * A step is WORD or WORD=VALUE. "thread", "background", "fork" and "repeat" take the steps after
 * them, up to "end". */
#include "support/case.h"

#include <iosync.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

/* For a system call that does not pass through libc. */
#include "format/machine.h"

static char zeros[1 << 20];
static int null;
static pthread_t background;
static FILE *piped;

static void run_steps(char **step);

static void *run_thread(void *steps)
{
    run_steps(steps);
    return NULL;
}

static bool is(const char *step, const char *word)
{
    return strcspn(step, "=") == strlen(word) && strncmp(step, word, strlen(word)) == 0;
}

static const char *value_of(const char *step)
{
    return strchr(step, '=') ? strchr(step, '=') + 1 : "";
}

static bool takes_steps(const char *step)
{
    return is(step, "thread") || is(step, "background") || is(step, "fork") || is(step, "repeat");
}

static char **matching_end(char **step)
{
    for (step++; *step && !is(*step, "end"); step++)
        if (takes_steps(*step))
            step = matching_end(step);
    REQUIRE(*step);
    return step;
}

static void run_group(char **step)
{
    pthread_t threads[100];
    if (is(*step, "thread")) {
        long count = *value_of(*step) ? strtol(value_of(*step), NULL, 10) : 1;
        REQUIRE(count <= 100);
        for (long i = 0; i < count; i++)
            REQUIRE(pthread_create(&threads[i], NULL, run_thread, step + 1) == 0);
        for (long i = 0; i < count; i++)
            REQUIRE(pthread_join(threads[i], NULL) == 0);
    } else if (is(*step, "background")) {
        REQUIRE(pthread_create(&background, NULL, run_thread, step + 1) == 0);
    } else if (is(*step, "repeat")) {
        for (long left = strtol(value_of(*step), NULL, 10); left > 0; left--)
            run_steps(step + 1);
    } else if (fork() == 0) {
        run_steps(step + 1);
        _exit(0);
    }
}

/* It makes no call that iosync wraps, so a child can wait in it and stay unseen. */
static void await_file(const char *path)
{
    while (KERNEL(faccessat, AT_FDCWD, path, F_OK) != 0)
        KERNEL(nanosleep, &(struct timespec){ .tv_nsec = MS }, NULL);
}

static void dirty_mapping(size_t size)
{
    int file = open("mapped", O_RDWR | O_CREAT, 0600);
    REQUIRE(ftruncate(file, (off_t)size) == 0);
    char *memory = mmap(NULL, size, PROT_WRITE, MAP_SHARED, file, 0);
    REQUIRE(memory != MAP_FAILED);
    memset(memory, 1, size);
}

static bool do_annotation(const char *step, const char *value)
{
    enum iosync_scope scope = strcmp(value, "thread") == 0 ? IOSYNC_THREAD : IOSYNC_PROCESS;
    if (is(step, "pause"))
        iosync_pause(scope);
    else if (is(step, "resume"))
        iosync_resume(scope);
    else if (is(step, "mark"))
        iosync_mark(value);
    else if (is(step, "progress"))
        IOSYNC_PROGRESS(value);
    else if (is(step, "begin"))
        IOSYNC_BEGIN(value);
    else if (is(step, "finish"))
        IOSYNC_END(value);
    else
        return false;
    return true;
}

static bool do_launch(char **step, char *value)
{
    pid_t child;
    int status;
    if (is(*step, "exec"))
        REQUIRE(execvp(step[1], step + 1) == 0);
    else if (is(*step, "spawn"))
        REQUIRE(!posix_spawnp(&child, "sh", NULL, NULL, (char *[]){ "sh", "-c", value, NULL },
                              environ));
    else if (is(*step, "popen"))
        REQUIRE((piped = popen(value, "r")));
    else if (is(*step, "pclose"))
        REQUIRE(pclose(piped) == 0);
    else if (is(*step, "wait"))
        REQUIRE(wait(&status) > 0 && status == 0);
    else if (is(*step, "join"))
        REQUIRE(pthread_join(background, NULL) == 0);
    else
        return false;
    return true;
}

static void do_other(const char *step, const char *value)
{
    long number = strtol(value, NULL, 10);
    if (is(step, "write"))
        REQUIRE(write(null, zeros, (size_t)number) == number);
    else if (is(step, "bypass"))
        REQUIRE(KERNEL(write, null, zeros, number) == number);
    else if (is(step, "map"))
        dirty_mapping((size_t)number);
    else if (is(step, "reserve_mib"))
        REQUIRE(mmap(NULL, (size_t)number << 20, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) !=
                MAP_FAILED);
    else if (is(step, "sleep"))
        usleep((useconds_t)number * 1000);
    else if (is(step, "touch"))
        KERNEL(close, KERNEL(openat, AT_FDCWD, value, O_CREAT | O_WRONLY, 0600));
    else if (is(step, "await"))
        await_file(value);
    else if (is(step, "name"))
        REQUIRE(pthread_setname_np(pthread_self(), value) == 0);
    else if (is(step, "raise"))
        raise((int)number);
    else if (is(step, "_exit"))
        _exit((int)number);
    else
        REQUIRE(!"the step is known");
}

static void run_steps(char **step)
{
    for (; *step && !is(*step, "end"); step++) {
        char *value = (char *)value_of(*step);
        if (takes_steps(*step)) {
            run_group(step);
            step = matching_end(step);
        } else if (!do_annotation(*step, value) && !do_launch(step, value)) {
            do_other(*step, value);
        }
    }
}

int main(int argc, char **argv)
{
    (void)argc;
    null = open_null();
    run_steps(argv + 1);
    return 0;
}

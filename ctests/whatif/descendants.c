/* New threads and processes start with their creator's delay, and pay before they are seen to end.
 */
#include "whatif/controls.h"

#include <dlfcn.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <threads.h>

static const char *program;

/* A credit shows whose delay a descendant took: nothing else could give it one. */
static bool has_credit(void)
{
    return load_counter(own_delay()) == shared->delay + an_hour();
}

static void *report_credit(void *unused)
{
    return has_credit() ? &program : unused;
}

static int report_credit_in_c11(void *unused)
{
    return report_credit(unused) != NULL;
}

static int status_of(pid_t child)
{
    int status;
    REQUIRE(waitpid(child, &status, 0) == child && WIFEXITED(status));
    return WEXITSTATUS(status);
}

static void check_inheritance(void)
{
    *own_delay() = shared->delay + an_hour();
    pthread_t thread;
    void *result;
    REQUIRE(pthread_create(&thread, NULL, report_credit, NULL) == 0 &&
            pthread_join(thread, &result) == 0);
    expect("a thread has its creator's delay", result != NULL, true);
    int answer;
    REQUIRE(thrd_create(&thread, report_credit_in_c11, NULL) == 0 &&
            thrd_join(thread, &answer) == 0);
    expect("and a C11 thread", answer, true);

    pid_t child = fork();
    if (child == 0)
        _exit(has_credit());
    expect("and a forked child, before any call", status_of(child), true);
    if ((child = fork()) == 0)
        _exit(execl(program, program, "credit", NULL));
    expect("and the program that it runs", status_of(child), true);

    gain(an_hour());
    char *arguments[] = { (char *)program, "debt", NULL };
    REQUIRE(posix_spawn(&child, program, NULL, NULL, arguments, environ) == 0);
    expect("a spawned child owes for the past", status_of(child), false);
}

static void *tell_time(void *moment)
{
    *(uint64_t *)moment = clock_ticks();
    return NULL;
}

static void check_creator_pays(void)
{
    pthread_t thread;
    uint64_t started = 0, start = clock_ticks();
    owe(milliseconds(10));
    REQUIRE(pthread_create(&thread, NULL, tell_time, &started) == 0 &&
            pthread_join(thread, NULL) == 0);
    expect("a thread starts once the debt is paid", started - start >= milliseconds(10), true);
    start = clock_ticks();
    owe(milliseconds(10));
    pid_t child = fork();
    if (child == 0)
        _exit(clock_ticks() - start >= milliseconds(10));
    expect("and a child", status_of(child), true);
}

static void run_true(int status)
{
    _exit(execlp("true", "true", NULL) + status);
}

static void wait_by_id(void)
{
    REQUIRE(waitid(P_ALL, 0, &(siginfo_t){ 0 }, WEXITED) == 0);
}

static void wait_for_any(void)
{
    REQUIRE(wait(NULL) > 0);
}

static void wait_with_usage(void)
{
    REQUIRE(wait4(-1, NULL, 0, NULL) > 0);
}

static void check_ending(const char *name, void (*end)(int), void (*await)(void))
{
    volatile pid_t *parent =
        mmap(NULL, sizeof *parent, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    settle();
    uint64_t before = shared->delay;
    uint64_t start = clock_ticks();
    if (fork() == 0) {
        await_asleep(parent);
        owe(milliseconds(50));
        end(0);
    }
    *parent = getpid();
    await();
    long long spared = (long long)(load_counter(own_delay()) - before);
    expect(name, clock_ticks() - start >= milliseconds(50), true);
    expect("  its parent is spared", spared, (long long)milliseconds(50));
}

/* It makes no wrapped call, so only a reminder can make it pay. */
static void *run_until_paid(void *unused)
{
    owe(milliseconds(5));
    while (load_counter(own_delay()) < load_counter(&shared->delay))
        continue;
    return unused;
}

static void check_reminders(void)
{
    void *(*get_counter)(int, const char *) = dlsym(RTLD_DEFAULT, "_coz_get_counter");
    REQUIRE(get_counter(1, "never visited"));
    run_until_paid(NULL);
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, run_until_paid, NULL) == 0 &&
            pthread_join(thread, NULL) == 0);
    pid_t child = fork();
    if (child == 0)
        _exit(run_until_paid(NULL) == NULL);
    expect("with coz.h, a child that makes no call pays", status_of(child), true);
}

int main(int count, char **arguments)
{
    play_the_command(arguments);
    if (count > 1)
        return strcmp(arguments[1], "credit") == 0 ? has_credit() : *own_delay() < shared->delay;
    program = arguments[0];
    check_inheritance();
    check_creator_pays();
    check_ending("a child pays before exit", exit, wait_for_any);
    check_ending("before _exit", _exit, wait_by_id);
    check_ending("before exec", run_true, wait_with_usage);
    check_reminders();
    return failed;
}

/* Mixes threads, signals, cancellation, fork, dlopen and event sets at random, and compares PAPI's
 * totals with its own tally. The tally of the whole process tree is left in the file "tally".
 * SOAK_SEED chooses the actions, and SOAK_ROUNDS how many there are. */
#include "support/case.h"

#include <dlfcn.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>

enum { WORKERS = 6, ACTIONS = 60, LARGEST_WRITE = 256, CATALOGUE_CAPACITY = 2048 };
enum total { BYTES, PIPE_BYTES, WRITES, PIPE_READS, LOCKS, THREADS, TOTAL_COUNT };
static const char *const names[TOTAL_COUNT] = {
    "WRITE_BYTES",     "WRITE_BYTES:pipe", "WRITE_CALLS",
    "READ_CALLS:pipe", "MUTEX_LOCK_CALLS", "THREADS_CREATED",
};

static __thread long long of_thread[TOTAL_COUNT];
static long long of_process[TOTAL_COUNT];
static long long *of_tree;

static int sink;
static int empty_pipe[2];
static char plugin_path[PATH_MAX];
static int total_codes[TOTAL_COUNT];
static int catalogue[CATALOGUE_CAPACITY];
static int catalogue_size;
static __thread unsigned int seed;

static int below(int limit)
{
    return rand_r(&seed) % limit;
}

static void tally(enum total total, long long amount)
{
    __atomic_add_fetch(&of_thread[total], amount, __ATOMIC_RELAXED);
    __atomic_add_fetch(&of_process[total], amount, __ATOMIC_RELAXED);
    __atomic_add_fetch(&of_tree[total], amount, __ATOMIC_RELAXED);
}

static void tally_write(long written)
{
    REQUIRE(written > 0);
    tally(BYTES, written);
    tally(WRITES, 1);
}

static void write_to_sink(int number)
{
    static const char zeros[LARGEST_WRITE];
    tally_write(write(sink, zeros, (size_t)number));
}

static void hold_signals(int how)
{
    sigset_t alarm;
    sigemptyset(&alarm);
    sigaddset(&alarm, SIGALRM);
    pthread_sigmask(how, &alarm, NULL);
}

static pthread_t spawn(void *(*function)(void *))
{
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, function, (void *)(long)below(INT_MAX)) == 0);
    tally(THREADS, 1);
    return thread;
}

static void write_some(void)
{
    for (int left = below(200); left >= 0; left--)
        write_to_sink(1 + below(LARGEST_WRITE));
}

static void write_through_stdio(void)
{
    FILE *stream = fopen("/dev/null", "w");
    REQUIRE(stream);
    tally_write(fprintf(stream, "%d", below(INT_MAX)));
    REQUIRE(fclose(stream) == 0);
}

/* Its numbers were another thread's /dev/null a moment ago. */
static void write_to_new_pipe(void)
{
    int ends[2];
    REQUIRE(pipe(ends) == 0);
    tally_write(write(ends[1], "piped", 5));
    tally(PIPE_BYTES, 5);
    REQUIRE(close(ends[0]) == 0 && close(ends[1]) == 0);
}

static void fight_for_mutex(void)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    for (int left = below(50); left >= 0; left--) {
        REQUIRE(pthread_mutex_lock(&mutex) == 0);
        tally(LOCKS, 1);
        write_to_sink(1);
        REQUIRE(pthread_mutex_unlock(&mutex) == 0);
    }
}

static void load_plugin(void)
{
    void *plugin = dlopen(plugin_path, below(2) ? RTLD_NOW : RTLD_LAZY);
    REQUIRE(plugin);
    long (*plugin_write)(int, size_t) = dlsym(plugin, "plugin_write");
    tally_write(plugin_write(sink, 7));
    REQUIRE(dlclose(plugin) == 0);
}

static void *write_and_exit(void *thread_seed)
{
    seed = (unsigned int)(long)thread_seed;
    write_some();
    return NULL;
}

static void run_short_thread(void)
{
    REQUIRE(pthread_join(spawn(write_and_exit), NULL) == 0);
}

static void write_last_words(void *unused)
{
    (void)unused;
    write_to_sink(9);
}

static void *read_for_ever(void *unused)
{
    char byte;
    pthread_cleanup_push(write_last_words, unused);
    tally(PIPE_READS, 1);
    REQUIRE(read(empty_pipe[0], &byte, 1) > 1);
    pthread_cleanup_pop(false);
    return NULL;
}

/* The victim takes no signal, since a cancellation could split the handler's write from its tally.
 */
static void cancel_thread(void)
{
    void *result;
    hold_signals(SIG_BLOCK);
    pthread_t victim = spawn(read_for_ever);
    hold_signals(SIG_UNBLOCK);
    if (below(2))
        sched_yield();
    REQUIRE(pthread_cancel(victim) == 0 && pthread_join(victim, &result) == 0);
    REQUIRE(result == PTHREAD_CANCELED);
}

static void fork_child(void)
{
    int status;
    pid_t child = fork();
    if (child == 0) {
        /* AddressSanitizer's own locks do not survive a fork. */
#ifndef __SANITIZE_ADDRESS__
        if (below(2))
            run_short_thread();
#endif
        write_some();
        _exit(0);
    }
    REQUIRE(child > 0 && waitpid(child, &status, 0) == child && status == 0);
}

static void act(void)
{
    static void (*const actions[])(void) = {
        write_some,      write_some,  write_through_stdio, write_to_new_pipe, fight_for_mutex,
        fight_for_mutex, load_plugin, run_short_thread,    cancel_thread,     fork_child,
    };
    actions[below(sizeof actions / sizeof *actions)]();
}

/* One of the totals, among events that bind more calls and switch other needs on and off. */
static int start_random_set(enum total total)
{
    int set = PAPI_NULL;
    REQUIRE(PAPI_create_eventset(&set) == PAPI_OK);
    REQUIRE(PAPI_add_event(set, total_codes[total]) == PAPI_OK);
    for (int left = below(4); left > 0; left--) {
        int status = PAPI_add_event(set, catalogue[below(catalogue_size)]);
        REQUIRE(status == PAPI_OK || status == PAPI_ECNFLCT);
    }
    REQUIRE(PAPI_start(set) == PAPI_OK);
    return set;
}

static void act_in_set(void)
{
    enum total total = (enum total)below(TOTAL_COUNT);
    long long sums[4] = { 0 };
    long long rest[4];
    hold_signals(SIG_BLOCK);
    long long before = of_thread[total];
    int set = start_random_set(total);
    hold_signals(SIG_UNBLOCK);
    for (int left = below(4); left >= 0; left--) {
        act();
        REQUIRE((below(2) ? PAPI_accum(set, sums) : PAPI_read(set, rest)) == PAPI_OK);
    }
    hold_signals(SIG_BLOCK);
    stop(set, rest);
    if (sums[0] + rest[0] != of_thread[total] - before)
        expect(names[total], sums[0] + rest[0], of_thread[total] - before);
    hold_signals(SIG_UNBLOCK);
}

static void *work(void *thread_seed)
{
    seed = (unsigned int)(long)thread_seed;
    for (int i = 0; i < ACTIONS; i++)
        (below(4) ? act : act_in_set)();
    /* PAPI then frees a set that is still running. */
    if (below(2))
        start_random_set(BYTES);
    REQUIRE(PAPI_unregister_thread() == PAPI_OK);
    write_some();
    return NULL;
}

static void list_events(void)
{
    char name[PAPI_MAX_STR_LEN];
    for (int i = 0; i < TOTAL_COUNT; i++) {
        snprintf(name, sizeof name, "iosync:::%s", names[i]);
        REQUIRE(PAPI_event_name_to_code(name, &total_codes[i]) == PAPI_OK);
    }
    int component = PAPI_get_component_index("iosync");
    int code = PAPI_NATIVE_MASK;
    REQUIRE(PAPI_enum_cmp_event(&code, PAPI_ENUM_FIRST, component) == PAPI_OK);
    do {
        int qualified = code;
        do
            catalogue[catalogue_size++] = qualified;
        while (PAPI_enum_cmp_event(&qualified, PAPI_NTV_ENUM_UMASKS, component) == PAPI_OK);
    } while (PAPI_enum_cmp_event(&code, PAPI_ENUM_EVENTS, component) == PAPI_OK);
}

static int start_process_set(void)
{
    char list[TOTAL_COUNT * PAPI_MAX_STR_LEN];
    char *end = list;
    for (int i = 0; i < TOTAL_COUNT; i++)
        end = stpcpy(stpcpy(end, names[i]), ":process ");
    return start(list);
}

/* Through a mapping, which adds to no total. */
static void leave_tally(void)
{
    char text[TOTAL_COUNT * PAPI_MAX_STR_LEN];
    int size = 0;
    for (int i = 0; i < TOTAL_COUNT; i++)
        size += snprintf(text + size, sizeof text - size, "%s %lld\n", names[i], of_tree[i]);
    int file = open("tally", O_RDWR | O_CREAT, 0666);
    REQUIRE(file >= 0 && ftruncate(file, size) == 0);
    memcpy(mmap(NULL, size, PROT_WRITE, MAP_SHARED, file, 0), text, size);
}

static int setting(const char *name, int otherwise)
{
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : otherwise;
}

static void set_alarms(int microseconds)
{
    struct timeval period = { 0, microseconds };
    REQUIRE(setitimer(ITIMER_REAL, &(struct itimerval){ period, period }, NULL) == 0);
}

int main(void)
{
    seed = (unsigned int)setting("SOAK_SEED", 1);
    snprintf(plugin_path, sizeof plugin_path, "%s/ctests/stress/.libs/soak_plugin.so",
             getenv("BUILDDIR"));
    of_tree =
        mmap(NULL, sizeof of_process, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    sink = open_null();
    REQUIRE(pipe(empty_pipe) == 0 && signal(SIGALRM, write_to_sink) != SIG_ERR);
    init();
    list_events();

    int set = start_process_set();
    long long counted[TOTAL_COUNT] = { 0 };
    set_alarms(300);
    for (int round = setting("SOAK_ROUNDS", 15); round > 0; round--) {
        pthread_t workers[WORKERS];
        for (int i = 0; i < WORKERS; i++)
            workers[i] = spawn(work);
        /* Or the workers would get none. */
        hold_signals(SIG_BLOCK);
        for (int i = 0; i < WORKERS; i++) {
            REQUIRE(PAPI_accum(set, counted) == PAPI_OK);
            REQUIRE(pthread_join(workers[i], NULL) == 0);
        }
        hold_signals(SIG_UNBLOCK);
    }
    set_alarms(0);
    hold_signals(SIG_BLOCK);
    REQUIRE(PAPI_accum(set, counted) == PAPI_OK);

    for (int i = 0; i < TOTAL_COUNT; i++)
        if (counted[i] != of_process[i])
            expect(names[i], counted[i], of_process[i]);
    leave_tally();
    return failed;
}

/* A handler may read, write, print, stop, restart and jump away, with no recursion or lost count.
 */
#include "tools/sampling.h"

#include <setjmp.h>

static int null;
static void (*action)(int set);
static int depth;

static void act(int set, void *address, long long vector, void *context)
{
    REQUIRE(depth++ == 0);
    record(set, address, vector, context);
    action(set);
    depth--;
}

static int start_acting(const char *events, int threshold, void (*new_action)(int set))
{
    action = new_action;
    return start_sampling(events, threshold, act);
}

static long long value_seen;
static void read_value(int set)
{
    REQUIRE(PAPI_read(set, &value_seen) == PAPI_OK);
    errno = EDOM;
}

static void reads(void)
{
    int set = start_acting("WRITE_CALLS", 2, read_value);
    write_bytes(null, 1);
    REQUIRE(write(-1, "x", 1) == -1);
    int error = errno;
    stop1(set);
    expect("value seen by the handler", value_seen, 2);
    expect("errno of the program's call", error, EBADF);
}

static size_t handler_bytes;
static void write_some(int set)
{
    (void)set;
    write_bytes(null, handler_bytes);
}

static void writes(size_t size, long long want)
{
    handler_bytes = size;
    int set = start_acting("WRITE_BYTES", 100, write_some);
    for (int i = 0; i < 10; i++)
        write_bytes(null, 1000);
    long long bytes = stop1(set);
    printf("a handler that writes %zu bytes\n", size);
    expect("  callbacks", callbacks[0], want);
    expect("  bytes", bytes, 10000 + want * (long long)size);
}

static FILE *shared;
static void print_mark(int set)
{
    (void)set;
    REQUIRE(fputs("#", shared) >= 0);
}

static void prints_to_the_same_stream(int mode)
{
    enum { LINES = 2000, THRESHOLD = 50 };
    static char buffer[256];
    shared = fopen("shared", "w+");
    REQUIRE(shared && setvbuf(shared, buffer, mode, sizeof buffer) == 0);
    int set = start_acting("WRITE_BYTES", THRESHOLD, print_mark);
    for (int i = 0; i < LINES; i++)
        REQUIRE(fprintf(shared, "%d,%d\n", i, -i) > 0);
    for (off_t flushed = -1; flushed != ftello(shared);) {
        flushed = ftello(shared);
        REQUIRE(fflush(shared) == 0);
    }
    long long bytes = stop1(set), marks = 0;

    /* Marks may stand only between the lines, which must all be whole. */
    rewind(shared);
    for (int i = 0, first, second; i <= LINES; i++) {
        int next;
        while ((next = getc(shared)) == '#')
            marks++;
        ungetc(next, shared);
        REQUIRE(i == LINES ? next == EOF
                           : fscanf(shared, "%d,%d\n", &first, &second) == 2 && first == i &&
                                 second == -i);
    }
    expect("bytes in the shared stream", bytes, ftello(shared));
    expect("  callbacks", callbacks[0], bytes / THRESHOLD);
    expect("  marks", marks, callbacks[0]);
    REQUIRE(fclose(shared) == 0);
}

static long long banked;
static void stop_set(int set)
{
    long long value;
    REQUIRE(PAPI_stop(set, &value) == PAPI_OK);
    banked += value;
}

static void restart(int set)
{
    stop_set(set);
    REQUIRE(PAPI_start(set) == PAPI_OK);
}

static void reset(int set)
{
    REQUIRE(PAPI_reset(set) == PAPI_OK);
}

static void restarts(void)
{
    banked = 0;
    int set = start_acting("WRITE_BYTES", 100, restart);
    write_bytes(null, 100);
    write_bytes(null, 1000);
    write_bytes(null, 30);
    long long rest = stop1(set);
    expect("callbacks that restart", callbacks[0], 11);
    expect("  bytes", banked + rest, 1130);
}

static void stops(void)
{
    banked = 0;
    start_acting("WRITE_BYTES", 100, stop_set);
    write_bytes(null, 1000);
    write_bytes(null, 1000);
    expect("callbacks up to a stop", callbacks[0], 1);
    expect("  bytes", banked, 1000);
}

/* The write inside perror is still owed when the program stops the set. */
static void acts_inside_stop(void (*new_action)(int set))
{
    long long bytes;
    int state, set = start_acting("WRITE_CALLS", 1, new_action);
    perror(NULL);
    expect("PAPI_stop around a handler", PAPI_stop(set, &bytes), PAPI_OK);
    expect("  callbacks", callbacks[0], 1);
    expect("  value", bytes, 1);
    REQUIRE(PAPI_state(set, &state) == PAPI_OK);
    expect("  state", state & (PAPI_RUNNING | PAPI_STOPPED), PAPI_STOPPED);
}

static sigjmp_buf escape;
static void jump(int set)
{
    (void)set;
    depth--;
    siglongjmp(escape, 1);
}

static __attribute__((noinline)) void write_from_deep_in_the_stack(void)
{
    char data[1 << 14];
    data[0] = 0;
    REQUIRE(write(null, data, 1) == 1);
}

static void jumps_away(void)
{
    int set = start_acting("WRITE_CALLS", 1, jump), cancel_state;
    if (!sigsetjmp(escape, 1))
        write_bytes(null, 1);
    if (!sigsetjmp(escape, 1))
        write_from_deep_in_the_stack();
    action = read_value;
    long long after_jumps = callbacks[0];
    write_bytes(null, 1);
    expect("calls with jumps", stop1(set), 3);
    expect("  callbacks that jumped", after_jumps, 2);
    expect("  callbacks", callbacks[0], 3);
    REQUIRE(pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, &cancel_state) == 0);
    expect("  cancellation is enabled", cancel_state, PTHREAD_CANCEL_ENABLE);
}

static void write_on_signal(int number)
{
    (void)number;
    write_bytes(null, 100);
}

static void raise_once(int set)
{
    (void)set;
    if (callbacks[0] == 1)
        raise(SIGUSR1);
}

/* The signal's stack lies above the handler's frames. */
static void is_interrupted(void)
{
    char space[1 << 17];
    REQUIRE(sigaltstack(&(stack_t){ .ss_sp = space, .ss_size = sizeof space }, NULL) == 0);
    struct sigaction on_signal = { .sa_handler = write_on_signal, .sa_flags = SA_ONSTACK };
    REQUIRE(sigaction(SIGUSR1, &on_signal, NULL) == 0);
    int set = start_acting("WRITE_BYTES", 100, raise_once);
    write_bytes(null, 300);
    expect("bytes with a signal in the handler", stop1(set), 400);
    expect("  callbacks", callbacks[0], 4);
    REQUIRE(sigaltstack(&(stack_t){ .ss_flags = SS_DISABLE }, NULL) == 0);
}

static void *lock_with_cancellation_pending(void *reached)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    int set = start_acting("MUTEX_LOCK_CALLS", 1, write_some);
    pthread_cancel(pthread_self());
    pthread_mutex_lock(&mutex);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
    *(long long *)reached = callbacks[0];
    stop1(set);
    return NULL;
}

static void is_no_cancellation_point(void)
{
    pthread_t thread;
    long long reached = 0;
    REQUIRE(pthread_create(&thread, NULL, lock_with_cancellation_pending, &reached) == 0);
    REQUIRE(pthread_join(thread, NULL) == 0);
    expect("a lock returns, though its handler wrote", reached, 1);
}

int main(void)
{
    init();
    null = open_null();
    reads();
    /* The least n for which n = (10000 + size * n) / 100, unless each callback earns another. */
    writes(20, 124);
    writes(99, 9901);
    writes(100, 100);
    writes(5000, 100);
    prints_to_the_same_stream(_IOFBF);
    prints_to_the_same_stream(_IOLBF);
    prints_to_the_same_stream(_IONBF);
    restarts();
    stops();
    acts_inside_stop(read_value);
    acts_inside_stop(reset);
    acts_inside_stop(restart);
    acts_inside_stop(stop_set);
    jumps_away();
    is_interrupted();
    is_no_cancellation_point();
    return failed;
}

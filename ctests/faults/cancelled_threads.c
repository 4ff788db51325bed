/* A thread cancelled in a blocking call unwinds through the wrapper. The call has been counted, the
 * cleanup handlers' calls count, and libc's locks are left as they would be without iosync. */
#include "support/blocking_calls.h"

static pthread_mutex_t mutex = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
static pthread_mutex_t taken = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
static pthread_t main_thread;
static volatile pid_t blocked;
static FILE *stream;
static int sink, set;

static long block_in_stream(void)
{
    char line[8];
    return fgets(line, sizeof line, stream) != NULL;
}

static long block_in_condition(void)
{
    REQUIRE(pthread_mutex_lock(&mutex) == 0);
    return pthread_cond_wait(&condition, &mutex);
}

static long block_in_mutex(void)
{
    REQUIRE(pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, NULL) == 0);
    return pthread_mutex_lock(&taken);
}

static long block_in_join(void)
{
    return pthread_join(main_thread, NULL);
}

static void clean_up(void *argument)
{
    const struct blocking_call *call = argument;
    long long values[MOST_EVENTS];
    int unlocked = pthread_mutex_unlock(&mutex) == 0;
    REQUIRE(write(sink, "cleanup", 7) == 7);
    stop(set, values);
    REQUIRE(PAPI_unregister_thread() == PAPI_OK);
    expect(call->event, values[0], 1);
    expect("  WRITE_BYTES in the cleanup handler", values[1], 7);
    expect("  the handler holds the mutex", unlocked, call->block == block_in_condition);
}

static void *block(void *argument)
{
    const struct blocking_call *call = argument;
    char events[64];
    snprintf(events, sizeof events, "%s WRITE_BYTES IO_NS SYNC_WAIT_NS MUTEX_HOLD_NS", call->event);
    set = start(events);
    pthread_cleanup_push(clean_up, argument);
    blocked = gettid();
    call->block();
    pthread_cleanup_pop(0);
    return NULL;
}

static void cancel_in(struct blocking_call call)
{
    pthread_t thread = start_thread(block, &call);
    await_blocked(&blocked);
    REQUIRE(pthread_cancel(thread) == 0);
    expect("  cancelled", result_of(thread) == PTHREAD_CANCELED, 1);
}

int main(void)
{
    init();
    prepare_blocking_calls();
    sink = open_null();
    main_thread = pthread_self();
    REQUIRE(pthread_mutex_lock(&taken) == 0);
    REQUIRE(stream = fdopen(empty_pipe[0], "r"));

    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < BLOCKING_CALLS; i++)
            cancel_in(blocking_calls[i]);
        cancel_in((struct blocking_call){ block_in_condition, "COND_WAIT_CALLS" });
        cancel_in((struct blocking_call){ block_in_mutex, "MUTEX_LOCK_CALLS" });
        cancel_in((struct blocking_call){ block_in_join, "JOIN_CALLS" });
        cancel_in((struct blocking_call){ block_in_stream, "READ_CALLS" });
        expect("locking the stream afterwards", ftrylockfile(stream), 0);
        funlockfile(stream);
        use_whole_catalogue();
    }
    return failed;
}

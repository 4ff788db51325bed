/* Calls count in every round of thread-key destructors, before and after the runtime's own key,
 * even when a thread makes its very first call in the last round. */
#include "support/invisible.h"

#include <limits.h>

enum { THREADS = 300, ROUNDS = PTHREAD_DESTRUCTOR_ITERATIONS };
static pthread_key_t keys[2]; /* one made before the runtime loads, and one after */
static _Thread_local int rounds_done[2], first_busy_round;
static int sink;

static void destroy(void *key)
{
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    int round = rounds_done[(pthread_key_t *)key - keys]++;
    if (round >= first_busy_round) {
        REQUIRE(pthread_mutex_lock(&mutex) == 0 && write(sink, "key", 3) == 3);
        REQUIRE(pthread_mutex_unlock(&mutex) == 0);
    }
    if (round + 1 < ROUNDS)
        REQUIRE(pthread_setspecific(*(pthread_key_t *)key, key) == 0);
}

static void *set_keys(void *first)
{
    first_busy_round = *(int *)first;
    for (int i = 0; i < 2; i++)
        REQUIRE(pthread_setspecific(keys[i], &keys[i]) == 0);
    if (first_busy_round % 2)
        pthread_exit(NULL);
    return NULL;
}

static void scenario(void)
{
    pthread_t threads[ROUNDS];
    int first[ROUNDS];
    REQUIRE(pthread_key_create(&keys[1], destroy) == 0);
    for (int started = 0; started < THREADS; started += ROUNDS) {
        for (int i = 0; i < ROUNDS; i++) {
            first[i] = i;
            threads[i] = start_thread(set_keys, &first[i]);
            should_count("WRITE_BYTES:process", 2LL * 3 * (ROUNDS - i));
            should_count("MUTEX_LOCK_CALLS:process", 2LL * (ROUNDS - i));
        }
        for (int i = 0; i < ROUNDS; i++)
            result_of(threads[i]);
    }
    should_count("WRITE_BYTES", 0);
}

static void *exit_at_once(void *unused)
{
    pthread_exit(unused);
}

int main(void)
{
    sink = open_null();
    REQUIRE(pthread_key_create(&keys[0], destroy) == 0);
    result_of(start_thread(exit_at_once, NULL)); /* loads the unwinder, which takes locks */
    check_invisible(scenario);
    return failed;
}

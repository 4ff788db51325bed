/* A hot lock and a loop of tiny writes, among harmless ones. */
#include "contend.h"

static pthread_mutex_t quiet_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_mutex_t hot_lock = PTHREAD_MUTEX_INITIALIZER;

static void *wait_for_lock(void *unused)
{
    announce_waiter();
    pthread_mutex_lock(&hot_lock); /* @waiter */
    pthread_mutex_unlock(&hot_lock);
    return unused;
}

static inline __attribute__((always_inline)) void log_line(int file)
{
    MUST(write(file, "ok\n", 3) == 3); /* @tiny */
}

static APART void log_all(int file)
{
    for (int i = 0; i < 5000; i++)
        log_line(file); /* @inliner */
}

int main(void)
{
    static char block[1 << 20];
    MUST(write(creat("bulk.dat", 0600), block, sizeof block) == sizeof block);
    log_all(creat("tiny.log", 0600)); /* @caller */
    for (int i = 0; i < 10000; i++) {
        pthread_mutex_lock(&quiet_lock);
        pthread_mutex_unlock(&quiet_lock);
    }
    pthread_mutex_lock(&hot_lock);
    pthread_mutex_unlock(&hot_lock);

    pthread_mutex_lock(&hot_lock); /* @holder */
    pthread_t waiter = start_waiter(wait_for_lock, NULL);
    pthread_mutex_unlock(&hot_lock);
    pthread_join(waiter, NULL);
    return 0;
}

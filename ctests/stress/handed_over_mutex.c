/* A mutex that another thread unlocks is not held for ever by the one that locked it. */
#include "support/case.h"

static pthread_mutex_t baton = PTHREAD_MUTEX_INITIALIZER;

static void *unlock(void *unused)
{
    REQUIRE(pthread_mutex_unlock(&baton) == 0);
    return unused;
}

int main(void)
{
    enum { HANDOVERS = 300 };
    init();
    long long began = now_ns();
    int set = start("MUTEX_HOLD_NS");
    for (int i = 0; i < HANDOVERS; i++) {
        pthread_t other;
        REQUIRE(pthread_mutex_lock(&baton) == 0);
        REQUIRE(pthread_create(&other, NULL, unlock, NULL) == 0 && pthread_join(other, NULL) == 0);
    }
    REQUIRE(pthread_mutex_lock(&baton) == 0 && usleep(2000) == 0);
    unlock(NULL);
    long long held = stop1(set);
    expect_between("time that one mutex was held", held, MS, now_ns() - began);
    return failed;
}

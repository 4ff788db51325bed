/* An experiment gains its share of the time on its target, and nothing else. Each call's time lies
 * between what was measured inside it and what was measured around it. */
#include "whatif/controls.h"

/* As play_the_command names them. */
enum { LOCK_TARGET = 1, FILE_TARGET = 2 };

static pthread_mutex_t marked = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static pthread_mutex_t unmarked = PTHREAD_MUTEX_INITIALIZER;

static void set_experiment(targets_t target, uint32_t speedup)
{
    __atomic_store_n(&shared->experiment, (uint64_t)target << 32 | speedup, __ATOMIC_SEQ_CST);
}

static long long take_gain(void)
{
    static uint64_t taken;
    uint64_t gained = load_counter(own_delay()) - taken;
    settle();
    taken = shared->delay;
    return (long long)gained;
}

static long long nap(void)
{
    uint64_t start = clock_ticks();
    usleep(5000);
    return (long long)(clock_ticks() - start);
}

static long long hold(pthread_mutex_t *mutex)
{
    pthread_mutex_lock(mutex);
    long long inside = nap();
    pthread_mutex_unlock(mutex);
    return inside;
}

static void check_shares(void)
{
    for (uint32_t quarters = 1; quarters <= 4; quarters++) {
        set_experiment(LOCK_TARGET, quarters * FULL_SPEEDUP / 4);
        uint64_t start = clock_ticks();
        long long inside = hold(&marked);
        long long around = (long long)(clock_ticks() - start);
        expect("others owe the gain", shared->delay == load_counter(own_delay()), true);
        /* Each call in the section rounds down. */
        expect_between("a critical section", take_gain(), inside * quarters / 4 - 2,
                       around * quarters / 4);
    }
    hold(&unmarked);
    expect("another mutex", take_gain(), 0);
    set_experiment(FILE_TARGET, FULL_SPEEDUP);
    hold(&marked);
    expect("another experiment", take_gain(), 0);
}

static void check_nesting(void)
{
    pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
    set_experiment(LOCK_TARGET, FULL_SPEEDUP);
    uint64_t start = clock_ticks();
    pthread_mutex_lock(&marked);
    long long inside = nap() + hold(&marked) + nap();
    pthread_mutex_unlock(&marked);
    expect_between("a relocked mutex", take_gain(), inside, (long long)(clock_ticks() - start));

    start = clock_ticks();
    pthread_mutex_lock(&marked);
    inside = nap();
    pthread_cond_timedwait(&condition, &marked, deadline_in(CLOCK_REALTIME, 20));
    inside += nap();
    pthread_mutex_unlock(&marked);
    uint64_t waited = own_block()->counters[FAMILY_COUNTER(FAMILY_COND, FIELD_TICKS)];
    expect_between("both sides of a condition wait", take_gain(), inside,
                   (long long)(clock_ticks() - start - waited));

    /* Delay that a holder pays is no part of its critical section. */
    start = clock_ticks();
    pthread_mutex_lock(&marked);
    owe(milliseconds(20));
    pthread_mutex_unlock(&marked);
    long long around = (long long)(clock_ticks() - start);
    expect_between("a debt and a gain", take_gain(), (long long)milliseconds(20), around);
}

static void *keep_calling(void *unused)
{
    for (;;)
        usleep(1000);
    return unused;
}

/* Other threads pay while the section lasts, and not only once it is over. */
static void check_notice(void)
{
    set_experiment(LOCK_TARGET, FULL_SPEEDUP / 2);
    pthread_t thread;
    pthread_mutex_lock(&marked);
    REQUIRE(pthread_create(&thread, NULL, keep_calling, NULL) == 0);
    uint64_t wanted = load_counter(own_delay()) + milliseconds(5);
    while (load_counter(&shared->delay) < wanted)
        KERNEL(sched_yield, 0);
    set_experiment(0, 0);
    pthread_mutex_unlock(&marked);
    REQUIRE(pthread_cancel(thread) == 0 && pthread_join(thread, NULL) == 0);
    for (int i = 0; i < NOTICE_CAPACITY; i++)
        expect("a notice left behind", shared->notices[i] != 0, false);
}

/* The command has no time to see these files. */
static void check_files(void)
{
    set_experiment(FILE_TARGET, FULL_SPEEDUP / 2);
    uint64_t start = clock_ticks();
    make_file("brief.target", "text");
    expect_between("a new file", take_gain(), 1, (long long)(clock_ticks() - start) / 2);
    make_file("brief.other", "text");
    expect("another file", take_gain(), 0);
}

int main(int count, char **arguments)
{
    (void)count;
    play_the_command(arguments);
    hold(&marked);
    shared->locks[shared->locks_used].targets = LOCK_TARGET;
    check_shares();
    check_nesting();
    check_files();
    check_notice();
    return failed;
}

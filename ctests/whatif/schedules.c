/* On simulated threads, delays.h gives the virtual time that the real speedup would take.
 * Time moves a tick at a time, and each expected figure is worked out from the schedule alone. */
#include "core/delays.h"
#include "support/case.h"

enum action { END, WORK, TARGET, SLEEP, POST, WAIT };
enum { THREADS = 4, STEPS = 24, SEMAPHORES = THREADS, UNIT = 4, TICKS = 64 };

/* The amount is a time, in units of TICKS, or which semaphore. */
struct step {
    enum action action;
    int amount;
};
typedef struct step schedule[THREADS][STEPS];

struct simulated {
    const struct step *step;
    uint64_t delay;
    uint64_t spent; /* in this step */
    uint64_t notice;
    bool has_begun;
};

static uint64_t common, now;
static int semaphores[SEMAPHORES];

/* Does the next thing that takes no time, if there is one. As in the wrappers, a step begins only
 * once the thread owes nothing. */
static bool act(struct simulated *thread, uint32_t speedup)
{
    struct step step = *thread->step;
    if (!thread->has_begun) {
        if (delay_owed(&thread->delay, &common))
            return false;
        thread->notice = step.action == TARGET ? delay_notice(thread->delay, now, speedup) : 0;
        return thread->has_begun = true;
    }
    if (step.action == END || (step.action == WAIT && !semaphores[step.amount]) ||
        (step.action < POST && thread->spent < (uint64_t)step.amount * TICKS))
        return false;
    if (step.action >= POST)
        semaphores[step.amount] += step.action == POST ? 1 : -1;
    if (step.action == WAIT)
        delay_waited(&thread->delay, &common, thread->spent);
    if (step.action == TARGET)
        delay_gain(&thread->delay, &common, thread->spent, speedup);
    *thread = (struct simulated){ .step = thread->step + 1, .delay = thread->delay };
    return true;
}

/* Returns the virtual time at which the last thread ends. */
static long long simulate(schedule steps, uint32_t speedup)
{
    struct simulated threads[THREADS];
    long long end = 0;
    common = 0;
    memset(semaphores, 0, sizeof semaphores);
    for (int i = 0; i < THREADS; i++)
        threads[i] = (struct simulated){ .step = steps[i] };
    /* Far enough from 0 for a notice's product to wrap round. */
    const uint64_t start = now = UINT64_MAX / 3;
    for (int running = THREADS; running; now++) {
        REQUIRE(now - start < 10000000);
        for (int i = 0; i < THREADS; i++)
            if (threads[i].notice)
                delay_heed(&common, threads[i].notice, now);
        for (int quiet = 0, i = 0; quiet < THREADS; i = (i + 1) % THREADS)
            quiet = threads[i].step && act(&threads[i], speedup) ? 0 : quiet + 1;
        for (struct simulated *thread = threads; thread < threads + THREADS; thread++) {
            if (thread->step && thread->has_begun && thread->step->action == END) {
                long long ended = (long long)(now - start - thread->delay);
                end = ended > end ? ended : end;
                thread->step = NULL;
                running--;
            }
            ++*(thread->has_begun ? &thread->spent : &thread->delay);
        }
    }
    return (end + TICKS / 2) / TICKS;
}

static void expect_ends(const char *what, schedule steps, int as_is, int halved, int removed)
{
    expect(what, simulate(steps, 0), as_is);
    expect("  halved", simulate(steps, FULL_SPEEDUP / 2), halved);
    expect("  removed", simulate(steps, FULL_SPEEDUP), removed);
}

static void check_examples(void)
{
    expect_ends("one thread", (schedule){ { { TARGET, 40 }, { WORK, 10 } } }, 50, 30, 10);
    expect_ends("off the critical path", (schedule){ { { TARGET, 40 } }, { { WORK, 60 } } }, 60, 60,
                60);
    expect_ends("until another is the slowest", (schedule){ { { TARGET, 40 } }, { { WORK, 30 } } },
                40, 30, 30);
    expect_ends("side by side", (schedule){ { { TARGET, 40 } }, { { TARGET, 40 } } }, 40, 20, 0);
    expect_ends("beside a sleeper", (schedule){ { { TARGET, 40 } }, { { SLEEP, 50 } } }, 50, 50,
                50);
    expect_ends("a waiter pays once",
                (schedule){ { { TARGET, 40 }, { POST, 0 } }, { { WAIT, 0 }, { WORK, 10 } } }, 50,
                30, 10);
    expect_ends(
        "a late waiter is not spared all",
        (schedule){ { { TARGET, 40 }, { POST, 0 } }, { { WORK, 35 }, { WAIT, 0 }, { WORK, 10 } } },
        50, 45, 45);
    expect_ends("a waker pays first",
                (schedule){ { { TARGET, 40 } },
                            { { WORK, 50 }, { POST, 0 } },
                            { { WAIT, 0 }, { WORK, 10 } } },
                60, 60, 60);
    expect_ends(
        "a result is not found before it is ready",
        (schedule){ { { TARGET, 40 }, { WAIT, 0 }, { WORK, 100 } }, { { WORK, 30 }, { POST, 0 } } },
        140, 130, 130);
    expect_ends("a lock taken in turn",
                (schedule){ { { TARGET, 40 }, { POST, 0 }, { WORK, 10 } },
                            { { WAIT, 0 }, { TARGET, 40 }, { WORK, 10 } } },
                90, 50, 10);
}

/* The longest path through a pipeline, in which thread i waits for i - 1 and posts to i + 1. */
static long long longest_path(schedule steps, uint32_t speedup)
{
    long long posted[THREADS][STEPS] = { { 0 } }, end = 0;
    for (int i = 0; i < THREADS; i++) {
        long long now = 0;
        int waits = 0, posts = 0;
        for (const struct step *step = steps[i]; step->action != END; step++) {
            if (step->action == POST)
                posted[i][posts++] = now;
            else if (step->action != WAIT)
                now += step->amount -
                       (step->action == TARGET) * step->amount * (int)speedup / FULL_SPEEDUP;
            else if (i > 0 && posted[i - 1][waits++] > now)
                now = posted[i - 1][waits - 1];
        }
        end = now > end ? now : end;
    }
    return end;
}

static void check_random_pipelines(void)
{
    enum { ITEMS = 5, PIPELINES = 40 };
    unsigned int seed = 7;
    int wrong = 0;
    for (int trial = 0; trial < PIPELINES; trial++) {
        schedule steps = { 0 };
        for (int i = 0; i < THREADS; i++) {
            struct step *step = steps[i];
            for (int item = 0; item < ITEMS; item++) {
                if (i > 0)
                    *step++ = (struct step){ WAIT, i - 1 };
                for (int part = 0; part < 2; part++)
                    *step++ = (struct step){ WORK + rand_r(&seed) % 3, UNIT * (rand_r(&seed) % 9) };
                *step++ = (struct step){ POST, i };
            }
        }
        for (uint32_t speedup = 0; speedup < FULL_SPEEDUP; speedup += FULL_SPEEDUP / UNIT)
            wrong += simulate(steps, speedup) != longest_path(steps, speedup);
    }
    expect("pipelines that end at another time than their longest path", wrong, 0);
}

int main(void)
{
    check_examples();
    check_random_pipelines();
    return failed;
}

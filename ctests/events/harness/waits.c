/* The partner thread that holds a check's call up for a known time. */
#include "check.h"

#include <semaphore.h>

/* A thread that has used this much processor time since its check began is in the spin loop. */
enum { SURELY_SPINNING = 4 * MS, SECOND = 1000 * MS, POLL_USEC = 100 };

static struct {
    bool present;
    enum partner_role role;
    void (*take)(void);
    void (*release)(void);
    pthread_t thread;
    long long held;
} partner;

static sem_t taken, check_over;
static pthread_t checking_thread;
static volatile pid_t checking_id; /* set as a check with a partner begins */
static long long wait_length;

static struct timespec to_timespec(long long nanoseconds)
{
    return (struct timespec){ nanoseconds / SECOND, nanoseconds % SECOND };
}

static long long read_clock(clockid_t clock)
{
    struct timespec time;
    REQUIRE(clock_gettime(clock, &time) == 0);
    return (long long)time.tv_sec * SECOND + time.tv_nsec;
}

static void await_spinning(void)
{
    clockid_t clock;
    REQUIRE(pthread_getcpuclockid(checking_thread, &clock) == 0);
    while (!checking_id)
        usleep(POLL_USEC);
    for (long long before = read_clock(clock); read_clock(clock) - before < SURELY_SPINNING;)
        usleep(POLL_USEC);
}

static void *run_partner(void *unused)
{
    if (partner.take)
        partner.take();
    sem_post(&taken);
    if (partner.role == OUTLAST_CHECK) {
        sem_wait(&check_over);
    } else {
        struct timespec length = to_timespec(wait_length);
        if (partner.role == AWAIT_SLEEPER)
            await_blocked(&checking_id);
        else
            await_spinning();
        long long seen = now_ns();
        nanosleep(&length, NULL);
        partner.held = now_ns() - seen;
    }
    partner.release();
    return unused;
}

void start_partner(enum partner_role role, void (*take)(void), void (*release)(void))
{
    partner.present = true;
    partner.role = role;
    partner.take = take;
    partner.release = release;
    partner.held = 0;
    checking_id = 0;
    REQUIRE(pthread_create(&partner.thread, NULL, run_partner, NULL) == 0 && sem_wait(&taken) == 0);
}

void partner_begin(void)
{
    checking_id = gettid();
}

bool partner_end(long long *known_wait)
{
    if (!partner.present)
        return false;
    if (partner.role == OUTLAST_CHECK)
        sem_post(&check_over);
    REQUIRE(pthread_join(partner.thread, NULL) == 0);
    *known_wait += partner.held;
    partner.present = false;
    return true;
}

void interrupt(void)
{
    pthread_kill(checking_thread, SIGUSR1);
}

struct timespec *known_timeout(void)
{
    static struct timespec timeout;
    timeout = to_timespec(wait_length);
    current_model->known_wait += wait_length;
    return &timeout;
}

static const struct timespec *deadline(clockid_t clock, long long delay)
{
    static struct timespec time;
    time = to_timespec(read_clock(clock) + delay);
    return &time;
}

const struct timespec *distant(clockid_t clock)
{
    return deadline(clock, 1000LL * SECOND);
}

const struct timespec *imminent(clockid_t clock)
{
    return deadline(clock, MS / 10);
}

static void do_nothing(int signal_number)
{
    (void)signal_number;
}

void prepare_waits(long long length)
{
    wait_length = length;
    checking_thread = pthread_self();
    REQUIRE(sem_init(&taken, 0, 0) == 0 && sem_init(&check_over, 0, 0) == 0);
    REQUIRE(sigaction(SIGUSR1, &(struct sigaction){ .sa_handler = do_nothing }, NULL) == 0);
}

/* Scenarios for what is recorded of each lock. */
#include "workload.h"

#include <iosync.h>
#include <linux/futex.h>
#include <semaphore.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/syscall.h>

static struct {
    long padding;
    pthread_mutex_t lock;
} table = { 0, PTHREAD_MUTEX_INITIALIZER };
static pthread_mutex_t guard = PTHREAD_MUTEX_INITIALIZER;
static pthread_rwlock_t index_lock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_cond_t arrival = PTHREAD_COND_INITIALIZER;
static pthread_spinlock_t spinner;
static pthread_barrier_t gate;
static sem_t tokens;
static int word;

static void *wait_for(void *object)
{
    announce_waiter();
    if (object == &index_lock)
        pthread_rwlock_rdlock(object);
    else if (object == &spinner)
        pthread_spin_lock(object);
    else if (object == &tokens)
        sem_wait(object);
    else if (object == &gate)
        pthread_barrier_wait(object);
    else if (object == &word)
        syscall(SYS_futex, object, FUTEX_WAIT_PRIVATE, 0, NULL);
    else if (pthread_mutex_lock(&guard) == 0)
        pthread_cond_wait(object, &guard);
    return NULL;
}

#define KEEP_WAITING(object, release)                                 \
    do {                                                              \
        pthread_t waiter = start_waiter(wait_for, (void *)&(object)); \
        release;                                                      \
        pthread_join(waiter, NULL);                                   \
    } while (0)

SCENARIO(kinds)
{
    pthread_spin_init(&spinner, PTHREAD_PROCESS_PRIVATE);
    pthread_barrier_init(&gate, NULL, 2);
    sem_init(&tokens, 0, 2);
    fight_over(&table.lock);
    printf("%d\n", waiter_id);
    MUST(pthread_mutex_trylock(&table.lock) == 0);
    MUST(pthread_mutex_trylock(&table.lock) != 0);
    MUST(pthread_mutex_timedlock(&table.lock, &(struct timespec){ 0 }) != 0);

    pthread_rwlock_wrlock(&index_lock);
    KEEP_WAITING(index_lock, pthread_rwlock_unlock(&index_lock));
    pthread_spin_lock(&spinner);
    KEEP_WAITING(spinner, pthread_spin_unlock(&spinner));
    MUST(sem_wait(&tokens) == 0 && sem_trywait(&tokens) == 0);
    KEEP_WAITING(tokens, sem_post(&tokens));
    KEEP_WAITING(gate, pthread_barrier_wait(&gate));
    KEEP_WAITING(word, syscall(SYS_futex, &word, FUTEX_WAKE_PRIVATE, 1));
    KEEP_WAITING(arrival, pthread_cond_signal(&arrival));
}

SCENARIO(reuse)
{
    union {
        pthread_mutex_t mutex;
        pthread_rwlock_t rwlock;
    } place = { PTHREAD_MUTEX_INITIALIZER };
    for (int i = 0; i < 5; i++) {
        pthread_mutex_lock(&place.mutex); /* @earlier */
        pthread_mutex_unlock(&place.mutex);
    }
    pthread_mutex_destroy(&place.mutex);
    place.mutex = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    fight_over(&place.mutex);
    place.rwlock = (pthread_rwlock_t)PTHREAD_RWLOCK_INITIALIZER;
    pthread_rwlock_rdlock(&place.rwlock); /* @later */
}

/* Well past the acquisitions after which the wrapper counts a mutex by itself. */
enum { OFTEN = 100 };

static void *lock_often(void *mutex)
{
    for (int i = 0; i < OFTEN; i++)
        MUST(pthread_mutex_lock(mutex) == 0 && pthread_mutex_unlock(mutex) == 0);
    return NULL;
}

static void have_had_threads(void)
{
    static pthread_mutex_t of_thread = PTHREAD_MUTEX_INITIALIZER;
    pthread_t thread;
    MUST(pthread_create(&thread, NULL, lock_often, &of_thread) == 0);
    MUST(pthread_join(thread, NULL) == 0);
}

/* The number says whether the process has threads, without which libc locks in another way. */
SCENARIO(quiet)
{
    static pthread_mutex_t remade, forked, paused, fought, crowd[200];
    static union {
        pthread_mutex_t mutex;
        pthread_rwlock_t rwlock;
    } overlaid;
    if (number)
        have_had_threads();

    lock_often(&remade);
    MUST(pthread_mutex_destroy(&remade) == 0 && pthread_mutex_init(&remade, NULL) == 0);
    lock_often(&remade);

    lock_often(&overlaid.mutex);
    overlaid.rwlock = (pthread_rwlock_t)PTHREAD_RWLOCK_INITIALIZER;
    MUST(pthread_rwlock_rdlock(&overlaid.rwlock) == 0);
    MUST(pthread_mutex_init(&overlaid.mutex, NULL) == 0);
    lock_often(&overlaid.mutex);

    lock_often(&forked);
    pid_t child = fork();
    lock_often(&forked);
    if (child == 0)
        _exit(0);
    await_child(child);

    lock_often(&paused);
    iosync_pause(IOSYNC_THREAD);
    lock_often(&paused);
    iosync_resume(IOSYNC_THREAD);
    lock_often(&paused);

    for (int round = 0; round < 3; round++)
        for (size_t i = 0; i < sizeof crowd / sizeof *crowd; i++)
            lock_often(&crowd[i]);

    lock_often(&fought);
    fight_over(&fought);
}

#ifdef __x86_64__

static pthread_mutex_t stepped;
static volatile sig_atomic_t steps_left;
static volatile sig_atomic_t wins_in_handler;

static void step(int number, siginfo_t *signal, void *context)
{
    enum { TRAP_FLAG = 0x100 };
    (void)number, (void)signal;
    greg_t *flags = &((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL];
    *flags = steps_left ? *flags | TRAP_FLAG : *flags & ~TRAP_FLAG;
    if (steps_left-- == 0 && pthread_mutex_trylock(&stepped) == 0) {
        wins_in_handler++;
        pthread_mutex_unlock(&stepped);
    }
}

/* A handler tries a mutex after each instruction of locking it in turn, with the mutex in the
 * thread's cache and without. Prints how often it was won. */
SCENARIO(interrupted)
{
    enum { MOST_STEPS = 250 };
    static pthread_mutex_t others[500];
    if (number)
        have_had_threads();
    sigaction(SIGTRAP, &(struct sigaction){ .sa_sigaction = step, .sa_flags = SA_SIGINFO }, NULL);
    lock_often(&stepped);
    for (int round = 0; round < 2 * MOST_STEPS; round++) {
        for (size_t i = 0; round % 2 && i < sizeof others / sizeof *others; i++)
            lock_often(&others[i]);
        steps_left = round / 2;
        raise(SIGTRAP);
        pthread_mutex_lock(&stepped);
        pthread_mutex_unlock(&stepped);
        while (steps_left >= 0) {
        }
    }
    printf("%d\n", OFTEN + 2 * MOST_STEPS + wins_in_handler);
}

/* The same for unlocking it, once whatif has had the time to make it a target. */
SCENARIO(interrupted_unlock)
{
    sigaction(SIGTRAP, &(struct sigaction){ .sa_sigaction = step, .sa_flags = SA_SIGINFO }, NULL);
    lock_often(&stepped);
    usleep(500000);
    int rounds = 0;
    for (bool was_inside = true; was_inside; rounds++) {
        pthread_mutex_lock(&stepped);
        steps_left = rounds;
        raise(SIGTRAP);
        pthread_mutex_unlock(&stepped);
        was_inside = steps_left < 0;
        while (steps_left >= 0) {
        }
    }
    printf("%d\n", OFTEN + rounds + wins_in_handler);
}

#endif

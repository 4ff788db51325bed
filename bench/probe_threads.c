/* Pins measuring threads, and starts the bystanders that some rows need. */
#include "probe_threads.h"
#include "probe.h"

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <unistd.h>

enum { HOLD_MICROSECONDS = 20000 };

static sem_t ready;
static int null_device;

void pin_thread(int number)
{
    cpu_set_t cpus;
    REQUIRE(sched_getaffinity(0, sizeof cpus, &cpus) == 0);
    /* From the top, since the first CPU tends to take the interrupts. */
    int cpu = CPU_SETSIZE;
    for (int left = (number % CPU_COUNT(&cpus)) + 1; left > 0;) {
        cpu--;
        left -= CPU_ISSET(cpu, &cpus) != 0;
    }
    CPU_ZERO(&cpus);
    CPU_SET(cpu, &cpus);
    REQUIRE(sched_setaffinity(0, sizeof cpus, &cpus) == 0);
}

static void start_and_await(void *(*body)(void *), void *argument)
{
    pthread_t thread;
    REQUIRE(sem_init(&ready, 0, 0) == 0);
    REQUIRE(pthread_create(&thread, NULL, body, argument) == 0);
    REQUIRE(sem_wait(&ready) == 0);
}

static void *write_then_idle(void *unused)
{
    REQUIRE(write(null_device, "", 1) == 1);
    sem_post(&ready);
    pause();
    return unused;
}

void start_idle_threads(int count)
{
    null_device = open("/dev/null", O_WRONLY);
    for (int i = 0; i < count; i++)
        start_and_await(write_then_idle, NULL);
    close(null_device);
}

static void *hold(void *mutex)
{
    pthread_mutex_lock(mutex);
    sem_post(&ready);
    usleep(HOLD_MICROSECONDS);
    pthread_mutex_unlock(mutex);
    return NULL;
}

void wait_for_a_mutex(void)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    start_and_await(hold, &mutex);
    pthread_mutex_lock(&mutex);
    pthread_mutex_unlock(&mutex);
}

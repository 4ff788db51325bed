/* Writes and locks inside TAU timers, on two threads. It calls no PAPI, and also runs without TAU.
 *
 *     cc -pthread timers.c */
#include <err.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

/* The functions behind TAU_START and TAU_STOP. They are weak so that tau_exec can supply them. */
void Tau_start(const char *name) __attribute__((weak));
void Tau_stop(const char *name) __attribute__((weak));

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static int output;

static void timed(const char *name, void (*function)(void))
{
    if (Tau_start)
        Tau_start(name);
    function();
    if (Tau_stop)
        Tau_stop(name);
}

static void append(void)
{
    static const char record[1000];
    pthread_mutex_lock(&mutex);
    if (write(output, record, sizeof record) != sizeof record)
        err(1, "write");
    pthread_mutex_unlock(&mutex);
}

static void checkpoint(void)
{
    for (int i = 0; i < 10; i++)
        timed("append", append);
}

static void *worker(void *unused)
{
    for (int i = 0; i < 3; i++)
        timed("checkpoint", checkpoint);
    return unused;
}

static void run(void)
{
    pthread_t thread;
    timed("checkpoint", checkpoint);
    if (pthread_create(&thread, NULL, worker, NULL) != 0)
        errx(1, "cannot start a thread");
    timed("checkpoint", checkpoint);
    pthread_join(thread, NULL);
}

int main(void)
{
    FILE *file = tmpfile();
    if (!file)
        err(1, "tmpfile");
    output = fileno(file);
    timed("run", run);
    return 0;
}

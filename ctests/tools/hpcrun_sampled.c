/* A program without PAPI, which opens the sampler given with RTLD_LOCAL and then writes and waits.
 * Its functions are public so that dladdr can name them. */
#include "support/case.h"

#include <dlfcn.h>

static void *sampler;
static FILE *output;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static volatile pid_t waiter;

#define FUNCTION __attribute__((noinline)) void

static void tell_sampler(const char *name)
{
    void (*function)(void) = (void (*)(void))dlsym(sampler, name);
    REQUIRE(function);
    function();
}

FUNCTION store(size_t size)
{
    static char data[50000];
    REQUIRE(write(fileno(output), data, size) == (ssize_t)size);
}

FUNCTION print_line(void)
{
    REQUIRE(fprintf(output, "%99d\n", 1) == 100);
}

FUNCTION checkpoint(void)
{
    store(50000);
}

FUNCTION journal(void)
{
    for (int i = 0; i < 70; i++)
        store(100);
    for (int i = 0; i < 30; i++)
        print_line();
}

FUNCTION enter(void)
{
    waiter = gettid();
    REQUIRE(pthread_mutex_lock(&mutex) == 0);
}

FUNCTION update(void)
{
    enter();
    store(2000);
    REQUIRE(pthread_mutex_unlock(&mutex) == 0);
}

void *worker(void *unused)
{
    tell_sampler("begin_thread");
    update();
    tell_sampler("end_thread");
    return unused;
}

int main(int argc, char **argv)
{
    pthread_t thread;
    sampler = argc > 1 ? dlopen(argv[1], RTLD_NOW | RTLD_LOCAL) : NULL;
    output = fopen("output", "w");
    REQUIRE(sampler && output && setvbuf(output, NULL, _IOLBF, 0) == 0);
    tell_sampler("begin_thread");
    checkpoint();
    journal();

    REQUIRE(pthread_mutex_lock(&mutex) == 0);
    tell_sampler("before_first_thread");
    REQUIRE(pthread_create(&thread, NULL, worker, NULL) == 0);
    await_blocked(&waiter);
    usleep(20000);
    REQUIRE(pthread_mutex_unlock(&mutex) == 0 && pthread_join(thread, NULL) == 0);
    tell_sampler("end_thread");
    return 0;
}

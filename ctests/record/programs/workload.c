/* Runs the scenario that its first argument names. */
#include "workload.h"

#include <dlfcn.h>
#include <sys/wait.h>

char buffer[16 << 20];

int create(const char *name)
{
    int file = open(name, O_RDWR | O_CREAT | O_TRUNC, 0600);
    MUST(file >= 0);
    return file;
}

void await_child(pid_t child)
{
    int status;
    MUST(child > 0 && waitpid(child, &status, 0) == child && status == 0);
}

void meet_test(void)
{
    close(create("ready"));
    for (int round = 0; access("go", F_OK) != 0; round++)
        MUST(round < 3000 && usleep(20000) == 0);
}

static void *wait_for_mutex(void *mutex)
{
    announce_waiter();
    pthread_mutex_lock(mutex); /* @waiter */
    pthread_mutex_unlock(mutex);
    return NULL;
}

void fight_over(pthread_mutex_t *mutex)
{
    pthread_mutex_lock(mutex); /* @first */
    pthread_mutex_unlock(mutex);
    pthread_mutex_lock(mutex); /* @holder */
    pthread_t waiter = start_waiter(wait_for_mutex, mutex);
    pthread_mutex_unlock(mutex);
    pthread_join(waiter, NULL);
}

int main(int count, char **arguments)
{
    char name[64];
    MUST(count > 1);
    snprintf(name, sizeof name, "scenario_%s", arguments[1]);
    void (*scenario)(long) = (void (*)(long))dlsym(RTLD_DEFAULT, name);
    MUST(scenario);
    scenario(count > 2 ? strtol(arguments[2], NULL, 10) : 0);
    return 0;
}

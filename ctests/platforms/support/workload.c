/* A program without PAPI that writes known sizes to sockets, by each route that depends on glibc.
 */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static int ends[2];
static char bytes[1000];
static volatile int failures;

/* This runs before every library's constructor, unless that library was linked -z initfirst. */
static void write_early(void)
{
    failures += socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0 || write(ends[0], bytes, 1) != 1;
}

__attribute__((section(".preinit_array"), used)) static void (*early)(void) = write_early;

static __attribute__((noinline)) void *write_in_thread(void *unused)
{
    failures += write(ends[0], bytes, 10) != 10;
    return unused;
}

int main(void)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, write_in_thread, NULL) || pthread_join(thread, NULL))
        return 1;
    FILE *stream = fdopen(ends[0], "w");
    if (!stream || fwrite(bytes, 1, 100, stream) != 100 || fflush(stream) != 0)
        return 1;
    if (dprintf(ends[0], "%1000d", 0) != 1000)
        return 1;

    pid_t child = vfork(); /* NOLINT: its wrapper is under test */
    if (child == 0)
        _exit(0);
    char command[64];
    snprintf(command, sizeof command, "printf %%10000d 0 >&%d", ends[0]);
    return waitpid(child, NULL, 0) != child || system(command) != 0 || failures; /* NOLINT: ditto */
}

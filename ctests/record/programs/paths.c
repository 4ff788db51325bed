/* Scenarios for call paths and the timeline. */
#include "workload.h"

#include <dlfcn.h>
#include <iosync.h>
#include <stdbool.h>

static int sink;
static volatile int returns; /* counting them rules out tail calls */

static APART void helper(size_t size)
{
    PUT(sink, size);
}

#define DEFINE_CALLER(name, size) \
    static APART void name(void)  \
    {                             \
        helper(size);             \
        returns++;                \
    }

DEFINE_CALLER(left_twin, 10)
DEFINE_CALLER(right_twin, 1000)

SCENARIO(twins)
{
    sink = open("/dev/null", O_WRONLY);
    for (int i = 0; i < 30000; i++)
        (i % 3 ? left_twin : right_twin)();
}

/* Each value of `turns` is a path of its own, and all have one call site and one depth. */
static APART void descend(unsigned int turns, int depth, size_t size)
{
    if (depth == 0) {
        helper(size);
    } else if (turns & 1) {
        descend(turns >> 1, depth - 1, size);
        returns++;
    } else {
        descend(turns >> 1, depth - 1, size);
        returns--;
    }
}

/* 1,024 paths of 100 bytes a call. One call in `number` is on one more, with a tenth of the bytes.
 */
SCENARIO(thicket)
{
    sink = open("/dev/null", O_WRONLY);
    /* It starts once the budget for unwinding is spent. */
    for (long i = -10000; i < 900000; i++) {
        bool is_heavy = i >= 0 && i % number == 0;
        descend(is_heavy ? 1024 : (unsigned int)random() % 1024, 11,
                is_heavy ? (size_t)(number - 1) * 100 / 9 : 100);
    }
}

SCENARIO(many_stacks)
{
    sink = open("/dev/null", O_WRONLY);
    for (unsigned int turns = 0; turns < number; turns++)
        descend(turns, 18, 1);
}

SCENARIO(phases)
{
    int file = create("out");
    iosync_mark("load");
    for (int i = 0; i < number; i++)
        PUT(file, 10);
    usleep(300000); /* @nap */
    iosync_mark("solve");
    PUT(file, 5);
    iosync_pause(IOSYNC_PROCESS);
    PUT(create("unseen"), 1000);
}

static APART void *run_plugin(const char *path, size_t size)
{
    void *library = dlopen(path, RTLD_NOW);
    MUST(library);
    void *run = dlsym(library, "plugin_run");
    MUST(((int (*)(int, size_t))run)(sink, size) && dlclose(library) == 0);
    return run;
}

/* Prints whether both libraries had the same address. */
SCENARIO(plugins)
{
    static const char *const paths[] = { "./first.so", "./second.so" };
    void *addresses[2] = { 0 };
    sink = open("/dev/null", O_WRONLY);
    close(create("warm")); /* so that the runtime's own memory is mapped by now */
    for (returns = 0; returns < 2; returns++) {
        addresses[returns] = run_plugin(paths[returns], (size_t)returns + 1);
        meet_test();
    }
    printf("%d\n", addresses[0] == addresses[1]);
}

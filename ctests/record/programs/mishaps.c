/* Scenarios in which something goes wrong with the program, or while it runs. */
#include "workload.h"

#include "format/records.h"

#include <signal.h>

SCENARIO(killed)
{
    PUT(create("out"), 777);
    raise(SIGKILL);
}

/* It writes 1 + `number` times, and 777 bytes before the meeting. */
SCENARIO(meeting)
{
    int file = open("/dev/null", O_WRONLY);
    PUT(file, 777);
    meet_test();
    for (long i = 0; i < number; i++)
        PUT(file, 1);
    close(create("done"));
}

static struct records *find_records(void)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    size_t page = (size_t)getpagesize();
    for (char line[4096], *rest; fgets(line, sizeof line, maps);) {
        uintptr_t start = strtoul(line, &rest, 16);
        if (strstr(line, "SYSV") &&
            strtoul(rest + 1, NULL, 16) - start - sizeof(struct records) < page)
            return (struct records *)start;
    }
    errx(1, "the tables are not mapped");
}

/* A wild pointer's work: a mixture of small numbers, which pass for indexes, and of any bits. */
static void scribble(void *start, size_t size)
{
    for (uint32_t *word = start; word < (uint32_t *)start + size / sizeof *word; word++)
        if (random() % 4 == 0)
            *word = (uint32_t)(random() % 2 ? random() % 40 : mrand48());
}

/* `number` is the seed. With 0 it fills whole indexes, and leaves no free word in them. */
SCENARIO(scribbler)
{
    struct records *records = find_records();
    srandom((unsigned int)number);
    for (int round = 0; round < 20; round++) {
        char name[16];
        snprintf(name, sizeof name, "out%d", round);
        PUT(create(name), 100);
        pthread_mutex_t lock;
        MUST(pthread_mutex_init(&lock, NULL) == 0 && pthread_mutex_lock(&lock) == 0);
        MUST(pthread_mutex_timedlock(&lock, &(struct timespec){ 0 }) != 0);
#define TABLE(name, ...)                                                   \
    if (number == 0)                                                       \
        memset(records->name##_index, 0xff, sizeof records->name##_index); \
    scribble(records->name, 32 * sizeof *records->name);
        if (round % 5 == 4) {
            RECORD_TABLES(TABLE)
            scribble(records->text, 1024);
            scribble(records->locations, 1024);
            scribble(records->timeline, 4096);
            scribble(records->wait_totals, 1024);
        }
    }
    if (number == 1)
        scribble(records, offsetof(struct records, modules_index));
}

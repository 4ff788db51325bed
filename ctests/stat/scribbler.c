/* scribbler BYTE|random: a buggy program, which overwrites the command's memory in itself. */
#include "support/case.h"

#include "format/arena.h"
#include "format/machine.h"

static struct arena *find_arena(void)
{
    char line[512];
    FILE *maps = fopen("/proc/self/maps", "r");
    REQUIRE(maps);
    while (fgets(line, sizeof line, maps) && !strstr(line, "/SYSV"))
        continue;
    REQUIRE(!feof(maps) && fclose(maps) == 0);
    return (struct arena *)strtoul(line, NULL, 16);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2);
    struct arena *arena = find_arena();
    /* The other threads' blocks are like these, and touching them all would take 100 MB. */
    size_t size = offsetof(struct arena, threads[256]);
    memset(arena, (int)strtol(argv[1], NULL, 0), size);
    unsigned int seed = 1;
    for (size_t i = 0; strcmp(argv[1], "random") == 0 && i < size / sizeof seed; i++)
        ((unsigned int *)arena)[i] = (unsigned int)rand_r(&seed) * 2654435761U;
    memset(arena->thread_processes + 256, 0, (ARENA_THREADS - 256) * sizeof(int32_t));
    KERNEL(nanosleep, &(struct timespec){ .tv_nsec = 80L * MS }, NULL);
    _exit(3);
}

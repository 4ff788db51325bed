/* Makes the System V segments, or their stand-ins. */
#include "cli/run/shared_memory.h"

#include "cli/messages.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <unistd.h>

/* What the command needs besides, to write a recording. */
enum { WORKING_SPACE = 32 << 20 };

/* Returns NULL, with errno set, if it cannot. */
static void *make_segment(size_t size, int *segment)
{
    *segment = shmget(IPC_PRIVATE, size, S_IRUSR | S_IWUSR | SHM_NORESERVE);
    void *memory = *segment < 0 ? MAP_FAILED : shmat(*segment, NULL, 0);
    int error = errno;
    shmctl(*segment, IPC_RMID, NULL);
    errno = error;
    if (memory == MAP_FAILED)
        return NULL;
    madvise(memory, size, MADV_DONTDUMP);
    /* The child may have a lower limit on address space to go back to. */
    madvise(memory, size, MADV_DONTFORK);
    return memory;
}

/* At `place`, unless that is NULL. Returns NULL if it cannot. */
static void *map_zeros(void *place, size_t size)
{
    void *memory = mmap(place, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
    if (!place || memory == place)
        return memory;
    munmap(memory, size);
    return NULL;
}

static bool has_room_for(size_t size)
{
    void *memory = map_zeros(NULL, size);
    return memory && munmap(memory, size) == 0;
}

/* Of records that stay empty, only the header and the start of each array are ever looked at. */
static bool map_empty_records(char *start)
{
#define FIRST_OF(array) \
    { offsetof(struct records, array), sizeof(((struct records *)NULL)->array[0]) },
#define TABLE(name, ...) FIRST_OF(name)
    static const struct {
        size_t offset, size;
    } parts[] = { { 0, offsetof(struct records, modules_index) },
                  RECORD_TABLES(TABLE) FIRST_OF(wait_totals) FIRST_OF(text) FIRST_OF(locations) };
#undef TABLE
#undef FIRST_OF
    const size_t page = (size_t)getpagesize();
    size_t mapped = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        size_t from = MAX(parts[i].offset / page * page, mapped);
        mapped = (parts[i].offset + parts[i].size + page - 1) / page * page;
        if (from < mapped && !map_zeros(start + from, mapped - from))
            return false;
    }
    return true;
}

/* The limit may be less than their size, so they are laid out in unmapped space below `neighbour`.
 */
static struct records *make_empty_records(char *neighbour)
{
    enum { ATTEMPTS = 16, STEP = 1 << 30 };
    for (size_t i = 1; i <= ATTEMPTS; i++)
        if (map_empty_records(neighbour - i * STEP))
            return (struct records *)(neighbour - i * STEP);
    return NULL;
}

static bool make_segments(struct shared_memory *memory, bool with_records)
{
    memory->arena = make_segment(sizeof *memory->arena, &memory->segment);
    if (!memory->arena || !with_records)
        return memory->arena;
    memory->records = make_segment(sizeof *memory->records, &memory->arena->records_segment);
    return memory->records && has_room_for(WORKING_SPACE);
}

struct shared_memory shared_memory_make(bool with_records)
{
    struct shared_memory memory = { 0 };
    if (make_segments(&memory, with_records))
        return memory;

    size_t size = sizeof *memory.arena + (with_records ? sizeof *memory.records : 0);
    memory.failure =
        g_strdup_printf("reserve %zu MiB of shared memory: %s. See 'ulimit -v' and 'ipcs -l'",
                        size >> 20, g_strerror(errno));
    if (memory.arena)
        shmdt(memory.arena);
    if (memory.records)
        shmdt(memory.records);
    /* An arena that stays empty needs no room for threads. */
    memory.arena = map_zeros(NULL, offsetof(struct arena, threads));
    memory.records = memory.arena && with_records ? make_empty_records((char *)memory.arena) : NULL;
    if (!memory.arena || (with_records && !memory.records))
        fail(EXIT_TROUBLE, "cannot %s", memory.failure);
    return memory;
}

/* Takes places in the arena for processes and threads. */
#include "core/arena.h"

#include "core/hash.h"
#include "core/phases.h"
#include "core/process_needs.h"
#include "core/threads.h"
#include "format/clock.h"

#include <fcntl.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>

uint64_t address_space;

static uint32_t own_process;

/* The child of a fork gets here only at its first call. By then the parent may have moved on, or
 * have ended and lost its place, so the child takes these from its own copy. */
struct inheritance own_inheritance;
static char own_command[LABEL_SIZE];

void copy_label(char *label, const char *text)
{
    size_t length = 0;
    for (; length < LABEL_SIZE - 1 && text[length]; length++)
        label[length] = text[length];
    label[length] = '\0';
}

/* Returns `capacity` if all are taken. The lowest places come first, as their pages exist. */
static uint32_t take_place(int32_t *words, uint32_t first, uint32_t capacity, uint32_t *end,
                           int32_t value)
{
    uint32_t place = first;
    for (; place < capacity; place++) {
        int32_t free = 0;
        if (!__atomic_load_n(&words[place], __ATOMIC_RELAXED) &&
            __atomic_compare_exchange_n(&words[place], &free, value, false, __ATOMIC_SEQ_CST,
                                        __ATOMIC_RELAXED))
            break;
    }
    if (place < capacity)
        RAISE_TO(end, place + 1);
    return place;
}

static uint64_t id_namespace(void)
{
    struct stat status = { 0 };
    KERNEL(newfstatat, AT_FDCWD, "/proc/self/ns/pid", &status, 0);
    return status.st_ino;
}

static uint32_t find_process(int32_t id, uint64_t namespace, bool is_note)
{
    uint32_t end = __atomic_load_n(&arena->process_end, __ATOMIC_ACQUIRE);
    for (uint32_t place = 1; place < end && place < ARENA_PROCESSES; place++) {
        const struct shared_process *process = &arena->processes[place];
        if (arena->process_ids[place] == id && process->is_ready && process->is_note == is_note &&
            (process->id_namespace == namespace || !process->id_namespace || !namespace))
            return place;
    }
    return 0;
}

/* Returns 0 if it cannot. */
static uint32_t add_process(int32_t id, int32_t parent_id, uint64_t namespace, const char *note)
{
    uint32_t place = take_place(arena->process_ids, 1, ARENA_PROCESSES, &arena->process_end, id);
    if (place == ARENA_PROCESSES)
        return 0;
    struct shared_process *process = &arena->processes[place];
    process->id_namespace = namespace;
    process->parent_id = parent_id;
    process->started_at = clock_ticks();
    process->request = own_inheritance.request;
    process->mark = own_inheritance.mark;
    process->at_last_spawn = own_inheritance;
    process->is_note = note != NULL;
    copy_label(process->command, note ? note : own_command);
    __atomic_store_n(&process->is_ready, true, __ATOMIC_RELEASE);
    return place;
}

static void name_thread(struct thread_block *block)
{
    __atomic_store_n(&block->thread_id, (int32_t)KERNEL(gettid, 0), __ATOMIC_SEQ_CST);
    KERNEL(prctl, PR_GET_NAME, block->name);
    phase_settle(block);
}

void arena_rename_thread(int32_t id, const char *name)
{
    for (size_t i = 0; i < block_count(); i++)
        if (block_at(i) && block_at(i)->thread_id == id)
            strncpy(block_at(i)->name, name, THREAD_NAME_SIZE - 1);
}

/* The first thread of a process keeps its block through exec. */
static struct thread_block *block_from_before_exec(uint32_t process)
{
    int32_t id = arena->process_ids[process];
    if (KERNEL(gettid, 0) != id)
        return NULL;
    for (uint32_t place = 0; place < arena->thread_end && place < mapped_threads; place++) {
        struct thread_block *block = &arena->threads[place];
        if (arena->thread_processes[place] == (int32_t)process && block->thread_id == id) {
            __atomic_and_fetch(&block->needs, NEED(ATTENTION), __ATOMIC_RELAXED);
            block->set = NULL;
            block->recorder = NULL;
            block->held_count = 0;
            block->is_delivering = false;
            return block;
        }
    }
    return NULL;
}

static struct thread_block *claim_block_in(uint32_t process)
{
    struct thread_block *block = process ? block_from_before_exec(process) : NULL;
    if (!block) {
        uint32_t place = process ? take_place(arena->thread_processes, 0, mapped_threads,
                                              &arena->thread_end, (int32_t)process)
                                 : mapped_threads;
        if (place == mapped_threads) {
            __atomic_add_fetch(&arena->lost_threads, 1, __ATOMIC_RELAXED);
            return NULL;
        }
        block = &arena->threads[place];
        block->process = process;
        block->delay = records ? __atomic_load_n(&records->delay, __ATOMIC_RELAXED) : 0;
    }
    name_thread(block);
    return block;
}

struct thread_block *arena_claim_block(void)
{
    return claim_block_in(own_process);
}

size_t arena_listed_threads(void)
{
    enum { WHEN_CROWDED = 16 };
    return __atomic_load_n(&arena->thread_end, __ATOMIC_RELAXED) < mapped_threads / 2
               ? LISTED_THREADS
               : WHEN_CROWDED;
}

static uint32_t add_child(void)
{
    return add_process((int32_t)KERNEL(getpid, 0), (int32_t)KERNEL(getppid, 0), id_namespace(),
                       NULL);
}

struct thread_block *arena_claim_for_vfork_child(void)
{
    return arena->only_process ? NULL : claim_block_in(add_child());
}

void arena_hand_on(struct thread_block *block)
{
    phase_retire(block);
    block->delay = records ? __atomic_load_n(&records->delay, __ATOMIC_RELAXED) : 0;
    name_thread(block);
}

static void name_address_space(void)
{
    address_space = hash_word(own_process, clock_ticks());
}

void arena_enter_child(void)
{
    if (arena->only_process) {
        process_needs_remove(arena->needs);
        arena = NULL;
        records = NULL;
        return;
    }
    own_process = add_child();
    name_address_space();
}

void arena_expect_program(const struct thread_block *block, const char *path)
{
    struct shared_process *process = &arena->processes[block->process % ARENA_PROCESSES];
    if (!block->process)
        return;
    if (path)
        copy_label(process->next_program, path);
    process->awaits_program = path != NULL;
}

void arena_expect_spawn(const struct thread_block *block)
{
    if (block->process)
        arena->processes[block->process % ARENA_PROCESSES].at_last_spawn = own_inheritance;
}

void arena_note_spawn(int process_id, const char *path)
{
    add_process(process_id, (int32_t)KERNEL(getpid, 0), id_namespace(), path);
}

static void describe_command(char *command, char *const *arguments)
{
    size_t length = 0;
    for (; *arguments && length < LABEL_SIZE - 1; arguments++) {
        for (const char *letter = *arguments; *letter && length < LABEL_SIZE - 1; letter++)
            command[length++] = *letter;
        if (arguments[1] && length < LABEL_SIZE - 1)
            command[length++] = ' ';
    }
    command[length] = '\0';
}

void arena_name_process(char *const *arguments)
{
    describe_command(own_command, arguments);
    if (own_process)
        copy_label(arena->processes[own_process].command, own_command);
}

/* The parent may spawn again before this program gets here, but it leaves its note first. */
static struct inheritance inheritance_of_spawned(int32_t id, int32_t parent_id, uint64_t namespace)
{
    struct inheritance latest =
        arena->processes[find_process(parent_id, namespace, false)].at_last_spawn;
    uint32_t note = find_process(id, namespace, true);
    return note ? arena->processes[note].at_last_spawn : latest;
}

bool arena_attach(const char *setting, char *const *arguments)
{
    if (!segments_attach(setting))
        return false;
    clock_scale = arena->clock_scale;
    uint64_t namespace = id_namespace();
    int32_t id = (int32_t)KERNEL(getpid, 0);
    int32_t parent_id = (int32_t)KERNEL(getppid, 0);
    own_process = find_process(id, namespace, false);
    arena_name_process(arguments);
    if (own_process) {
        struct shared_process *process = &arena->processes[own_process];
        own_inheritance = (struct inheritance){ process->request, process->mark };
        process->awaits_program = false;
    } else {
        own_inheritance = inheritance_of_spawned(id, parent_id, namespace);
        own_process = add_process(id, parent_id, namespace, NULL);
    }
    name_address_space();
    return true;
}

/* Gives threads their blocks. All of it is lock-free, since a thread's first counted call can come
 * from inside malloc or a signal handler. */
#include "core/threads.h"
#include "core/arena.h"
#include "core/openings.h"
#include "core/phases.h"
#include "core/whatif.h"

#include <errno.h>
#include <pthread.h>
#include <sys/mman.h>

__thread struct thread_block *current_block;
struct thread_block discarded;
bool counts_were_lost;

/* While the thread is lent to a child: its block, and the process that it belongs to. */
static __thread struct {
    struct thread_block *block;
    long process;
    int depth;
    struct thread_block *child_block;
    long child;
} lent __attribute__((tls_model("initial-exec")));

/* An owner is a process id above a thread id. */
enum { NO_OWNER = 0, THREAD_ID_BITS = 32, FIRST_SWEEP = 16 };
static uint64_t owners[BLOCK_CAPACITY];
static struct thread_block *blocks[BLOCK_CAPACITY];
static size_t blocks_made;
static size_t next_sweep;

size_t block_count(void)
{
    return __atomic_load_n(&blocks_made, __ATOMIC_ACQUIRE);
}

struct thread_block *block_at(size_t index)
{
    return __atomic_load_n(&blocks[index], __ATOMIC_ACQUIRE);
}

static bool change_owner(size_t index, uint64_t from, uint64_t to)
{
    return __atomic_load_n(&owners[index], __ATOMIC_RELAXED) == from &&
           __atomic_compare_exchange_n(&owners[index], &from, to, false, __ATOMIC_ACQ_REL,
                                       __ATOMIC_RELAXED);
}

/* Asks the kernel which threads have gone. A thread-key destructor could not tell: later
 * destructors still make calls, and registering one may allocate. Sweeping only when the number of
 * blocks has doubled keeps the cost per thread constant. */
static void sweep(uint64_t process)
{
    size_t count = block_count();
    size_t live = 0;
    for (size_t i = 0; i < count; i++) {
        struct thread_block *block = block_at(i);
        uint64_t owner = __atomic_load_n(&owners[i], __ATOMIC_RELAXED);
        /* Blocks from before a fork stay taken, since the forking thread still has one. */
        bool has_gone = block && owner >> THREAD_ID_BITS == process &&
                        KERNEL(tgkill, process, (uint32_t)owner, 0) == -ESRCH &&
                        !__atomic_load_n(&block->set, __ATOMIC_ACQUIRE);
        if (has_gone)
            change_owner(i, owner, NO_OWNER);
        else if (owner != NO_OWNER)
            live++;
    }
    __atomic_store_n(&next_sweep, 2 * live, __ATOMIC_RELAXED);
}

static struct thread_block *reuse_block(uint64_t owner)
{
    size_t count = block_count();
    for (size_t i = 0; i < count; i++) {
        if (block_at(i) && change_owner(i, NO_OWNER, owner)) {
            blocks[i]->held_count = 0;
            blocks[i]->is_delivering = false;
            if (blocks[i]->process)
                arena_hand_on(blocks[i]);
            return blocks[i];
        }
    }
    return NULL;
}

static struct thread_block *make_block(uint64_t owner)
{
    size_t index = block_count();
    do
        if (index == BLOCK_CAPACITY)
            return NULL;
    while (!__atomic_compare_exchange_n(&blocks_made, &index, index + 1, false, __ATOMIC_ACQ_REL,
                                        __ATOMIC_ACQUIRE));

    struct thread_block *block = arena ? arena_claim_block() : NULL;
    if (!block) {
        long address = KERNEL(mmap, NULL, sizeof *block, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        block = address < 0 ? NULL : (struct thread_block *)address;
    }
    __atomic_store_n(&owners[index], owner, __ATOMIC_RELAXED);
    __atomic_store_n(&blocks[index], block, __ATOMIC_RELEASE);
    /* A pause or mark made meanwhile could not yet alert this block. */
    if (block && block->process)
        phase_settle(block);
    return block;
}

static bool should_sweep(void)
{
    size_t count = block_count();
    /* The command lists each thread that has a block to itself. */
    size_t fewest = arena ? arena_listed_threads() : FIRST_SWEEP;
    return count == BLOCK_CAPACITY ||
           count >= fewest + __atomic_load_n(&next_sweep, __ATOMIC_RELAXED);
}

static struct thread_block *claim_block(uint64_t process)
{
    uint64_t owner = process << THREAD_ID_BITS | (uint64_t)KERNEL(gettid, 0);
    struct thread_block *block = reuse_block(owner);
    if (!block && should_sweep()) {
        sweep(process);
        block = reuse_block(owner);
    }
    if (!block)
        block = make_block(owner);
    if (block)
        return block;
    __atomic_store_n(&counts_were_lost, true, __ATOMIC_RELAXED);
    return &discarded;
}

/* The blocks of a private process are copied by fork, but those in the arena are the parent's. */
static void begin_process(void)
{
    if (lent.depth)
        current_block = lent.block;
    lent.depth = 0;
    if (arena && block_count()) {
        for (size_t i = 0; i < blocks_made; i++)
            blocks[i] = NULL;
        blocks_made = next_sweep = 0;
        current_block = NULL;
        openings_disown();
        arena_enter_child();
    }
    process_needs_restore();
}

static void leave_parent(void)
{
    /* Kernels before 4.14 cannot wipe a page on fork. */
    process_needs_wipe();
    /* A new thread may be the first to notice the fork, and cannot reach this one's block. */
    if (arena) {
        current_block = NULL;
        lent.depth = 0;
    }
}

/* Our other handlers must come after this one. */
__attribute__((constructor(101))) static void watch_for_forks(void)
{
    pthread_atfork(NULL, NULL, leave_parent);
}

static needs_t needs_of(const struct thread_block *block)
{
    return process_needs() | __atomic_load_n(&block->needs, __ATOMIC_RELAXED);
}

/* The tables of descriptors are the parent's, so the child must learn nothing from its own. */
static struct thread vfork_child(long process)
{
    if (lent.child != process) {
        lent.child = process;
        lent.child_block = arena ? arena_claim_for_vfork_child() : NULL;
    }
    if (!lent.child_block)
        return (struct thread){ &discarded, 0 };
    return (struct thread){ lent.child_block,
                            needs_of(lent.child_block) & ~(NEED(WHATIF) | NEED(KINDS)) };
}

struct thread thread_attach(void)
{
    if (!process_needs())
        begin_process();
    long process = KERNEL(getpid, 0);
    if (lent.depth && lent.process != process)
        return vfork_child(process);
    if (!lent.depth && !current_block)
        current_block = claim_block((uint64_t)process);
    struct thread_block *block = lent.depth ? lent.block : current_block;
    return (struct thread){ block, needs_of(block) };
}

void thread_lend_to_child(void)
{
    struct thread_block *block = this_thread().block;
    if (!lent.depth) {
        lent.block = block;
        lent.process = KERNEL(getpid, 0);
        lent.child = 0;
    }
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    lent.depth++;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    current_block = NULL;
}

void thread_take_back(void)
{
    if (lent.depth == 1)
        current_block = lent.block;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    lent.depth -= lent.depth > 0;
}

void thread_before_call(struct thread_block *block, needs_t needs)
{
    if (needs & NEED(ATTENTION))
        phase_settle(block);
    if (needs & NEED(WHATIF))
        whatif_catch_up(block);
}

void sum_over_threads(const int *wanted, int count, uint64_t *totals)
{
    size_t blocks_now = block_count();
    for (size_t index = 0; index < blocks_now; index++) {
        const struct thread_block *block = block_at(index);
        for (int i = 0; block && i < count; i++)
            totals[i] += load_counter(&block->counters[wanted[i]]);
    }
}

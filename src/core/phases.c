/* Ends and begins phases. */
#include "core/phases.h"

#include "core/arena.h"
#include "core/threads.h"
#include "format/clock.h"

static struct shared_process *process_of(const struct thread_block *block)
{
    return &arena->processes[block->process % ARENA_PROCESSES];
}

static bool should_pause(const struct thread_block *block)
{
    uint32_t process = __atomic_load_n(&process_of(block)->request, __ATOMIC_SEQ_CST);
    if (__atomic_load_n(&arena->is_paused, __ATOMIC_SEQ_CST) || process == REQUEST_PAUSE ||
        block->request == REQUEST_PAUSE)
        return true;
    return __atomic_load_n(&arena->awaits_resume, __ATOMIC_SEQ_CST) && process == REQUEST_NONE &&
           block->request == REQUEST_NONE;
}

static void change_phase(struct thread_block *block, bool is_paused, uint32_t mark)
{
    uint64_t *mark_counters = arena->marks[block->mark % ARENA_MARKS].counters;
    __atomic_add_fetch(&block->phase_changes, 1, __ATOMIC_SEQ_CST);
    for (int i = 0; i < COUNTER_COUNT; i++) {
        uint64_t now = load_counter(&block->counters[i]);
        if (now == block->at_phase_start[i])
            continue;
        /* An exchange, so that a signal handler that ends the phase too takes nothing twice. */
        uint64_t moved =
            now - __atomic_exchange_n(&block->at_phase_start[i], now, __ATOMIC_RELAXED);
        if (!block->is_paused) {
            add_to(&block->collected[i], moved);
            __atomic_add_fetch(&mark_counters[i], moved, __ATOMIC_RELAXED);
        }
    }
    block->is_paused = is_paused;
    block->mark = mark;
    __atomic_add_fetch(&block->phase_changes, 1, __ATOMIC_SEQ_CST);
}

void phase_settle(struct thread_block *block)
{
    __atomic_and_fetch(&block->needs, ~NEED(ATTENTION), __ATOMIC_SEQ_CST);
    if (!arena || !block->process)
        return;
    bool is_paused = should_pause(block);
    uint32_t mark = __atomic_load_n(&process_of(block)->mark, __ATOMIC_SEQ_CST);
    if (is_paused != block->is_paused || mark != block->mark)
        change_phase(block, is_paused, mark);
}

uint64_t phase_settle_after(struct thread_block *block, uint64_t ticks, int counter, int total)
{
    uint64_t later = clock_ticks() - block->attention_since;
    later = later < ticks ? later : ticks;
    add_to(&block->counters[counter], ticks - later);
    if (total >= 0)
        add_to(&block->counters[total], ticks - later);
    phase_settle(block);
    return later;
}

void phase_retire(struct thread_block *block)
{
    struct shared_process *process = process_of(block);
    change_phase(block, block->is_paused, block->mark);
    for (int i = 0; i < COUNTER_COUNT; i++)
        if (block->collected[i])
            __atomic_add_fetch(&process->exited[i],
                               __atomic_exchange_n(&block->collected[i], 0, __ATOMIC_RELAXED),
                               __ATOMIC_RELAXED);
    __atomic_add_fetch(&process->exited_threads, 1, __ATOMIC_RELAXED);
    block->request = REQUEST_NONE;
}

static void alert_threads(uint64_t now)
{
    for (size_t i = 0; i < block_count(); i++)
        if (block_at(i))
            thread_block_alert(block_at(i), now);
}

void phase_request(bool for_process, enum pause_request request)
{
    struct thread_block *block = this_thread().block;
    if (!arena || !block->process)
        return;
    if (!arena->was_paused_by_program)
        arena->was_paused_by_program = true;
    if (for_process) {
        __atomic_store_n(&own_inheritance.request, request, __ATOMIC_RELAXED);
        __atomic_store_n(&process_of(block)->request, request, __ATOMIC_SEQ_CST);
        alert_threads(clock_ticks());
    } else {
        block->request = request;
    }
    phase_settle(block);
}

void phase_mark(uint32_t mark)
{
    struct thread_block *block = this_thread().block;
    if (!block->process)
        return;
    struct shared_process *process = process_of(block);
    uint64_t now = clock_ticks();
    uint64_t since = __atomic_exchange_n(&process->mark_since, now, __ATOMIC_RELAXED);
    __atomic_store_n(&own_inheritance.mark, mark, __ATOMIC_RELAXED);
    uint32_t earlier = __atomic_exchange_n(&process->mark, mark, __ATOMIC_SEQ_CST);
    __atomic_add_fetch(&arena->marks[earlier % ARENA_MARKS].ticks,
                       now - (since ? since : process->started_at), __ATOMIC_RELAXED);
    __atomic_add_fetch(&arena->marks[mark].visits, 1, __ATOMIC_RELAXED);
    alert_threads(now);
    phase_settle(block);
}

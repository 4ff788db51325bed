/* The runtime's side of iosync.h, and of coz.h. */
#include "core/program_interface.h"

#include "core/arena.h"
#include "core/hash.h"
#include "core/overflow.h"
#include "core/phases.h"
#include "core/timeline.h"
#include "core/whatif.h"
#include "format/clock.h"

/* Finds or makes the label's place among records of `size` bytes that each begin with a label.
 * Places from `first` on are hashed, and the one before them takes what does not fit. */
static uint32_t place_label(void *array, size_t size, uint32_t first, uint32_t capacity,
                            const char *text, uint64_t kind)
{
    text = text ? text : "";
    uint64_t hash = hash_text(kind, text) | 1;
    for (uint32_t step = 0; step < capacity - first; step++) {
        uint32_t place = first + (uint32_t)((hash / 2 + step) % (capacity - first));
        struct label *label = (void *)((char *)array + place * size);
        uint64_t found = __atomic_load_n(&label->hash, __ATOMIC_RELAXED);
        if (!found && __atomic_compare_exchange_n(&label->hash, &found, hash, false,
                                                  __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
            copy_label(label->text, text);
            __atomic_store_n(&label->first_at, clock_ticks(), __ATOMIC_RELEASE);
            return place;
        }
        if (found == hash)
            return place;
    }
    return first - 1;
}

static uint32_t place_point(const char *name, bool is_latency)
{
    uint32_t place = place_label(arena->points, sizeof *arena->points, FIRST_POINT, ARENA_POINTS,
                                 name, is_latency);
    arena->uses_points = true;
    arena->points[place].is_latency = is_latency && place >= FIRST_POINT;
    return place;
}

/* `known` keeps the point's place plus one, for a line whose name never changes. */
static void count_visit(const struct thread_block *block, int *known, const char *name, int kind)
{
    int place = known ? __atomic_load_n(known, __ATOMIC_RELAXED) - 1 : -1;
    if (unlikely(place < 0)) {
        place = (int)place_point(name, kind != IOSYNC_THROUGHPUT_);
        if (known)
            __atomic_store_n(known, place + 1, __ATOMIC_RELAXED);
    }
    struct point_shard *shard = &arena->points[place % ARENA_POINTS]
                                     .shards[(size_t)(block - arena->threads) % POINT_SHARDS];
    /* A pause cannot leave out a request's begin or end, since the other may lie outside it. */
    if (kind != IOSYNC_THROUGHPUT_) {
        uint64_t now = clock_ticks() - block->delay;
        __atomic_add_fetch(&shard->started, 1, __ATOMIC_SEQ_CST);
        __atomic_add_fetch(&shard->ticks, kind == IOSYNC_END_ ? now : -now, __ATOMIC_SEQ_CST);
    } else if (block->is_paused) {
        return;
    }
    __atomic_add_fetch(kind == IOSYNC_BEGIN_ ? &shard->begins : &shard->ends, 1, __ATOMIC_SEQ_CST);
}

static void visit(int *point, const char *name, int kind)
{
    struct thread thread = this_thread();
    if (unlikely(thread.needs & NEEDS_BEFORE_CALL))
        thread_before_call(thread.block, thread.needs);
    /* A request is one unit of progress, when it ends. */
    add_to(&thread.block->counters[COUNTER_PROGRESS_VISITS], kind != IOSYNC_BEGIN_);
    if (thread.block->process)
        count_visit(thread.block, point, name, kind);
    if ((thread.needs & NEED(OVERFLOW)) && overflow_is_due(thread.block))
        overflow_deliver(thread.block, __builtin_return_address(0));
}

static void set_paused(int scope, int paused)
{
    phase_request(scope != IOSYNC_THREAD, paused ? REQUEST_PAUSE : REQUEST_RESUME);
}

static void mark(const char *label)
{
    struct thread thread = this_thread();
    if (!thread.block->process)
        return;
    uint32_t place =
        place_label(arena->marks, sizeof *arena->marks, FIRST_MARK, ARENA_MARKS, label, 0);
    if (!arena->uses_marks)
        arena->uses_marks = true;
    phase_mark(place);
    if (thread.needs & NEED(RECORD))
        timeline_add(thread.block, (struct timeline_entry){ .start = clock_ticks(),
                                                            .family = FAMILY_NONE,
                                                            .mark = place });
}

struct iosync_interface_ program_interface = { visit, set_paused, mark };

/* coz.h finds this with dlsym, and increments the counter by itself. */
struct coz_counter *_coz_get_counter(int type, const char *name)
{
    enum { COZ_THROUGHPUT = 1, COZ_BEGIN };
    struct thread thread = this_thread();
    if (!thread.block->process)
        return NULL;
    if (thread.needs & NEED(WHATIF))
        whatif_start_reminders();
    struct shared_point *point = &arena->points[place_point(name, type != COZ_THROUGHPUT)];
    return type == COZ_BEGIN ? &point->coz_begins : &point->coz_ends;
}

/* Adds an observed call to the shared tables. */
#include "core/recorder.h"

#include "core/call_paths.h"
#include "core/descriptors.h"
#include "core/file_records.h"
#include "core/lock_records.h"
#include "core/openings.h"
#include "core/timeline.h"
#include "core/whatif.h"
#include "format/clock.h"

#include <errno.h>
#include <sys/mman.h>

static __attribute__((noinline)) struct recorder *make_recorder(struct thread_block *block)
{
    if (is_in_vfork_child())
        return NULL;
    long address = KERNEL(mmap, NULL, sizeof *block->recorder, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (address >= 0)
        block->recorder = (struct recorder *)address;
    return block->recorder;
}

/* Returns NULL in a signal handler that interrupted the recorder, which then does without caches.
 * A flag would stay set for good after a siglongjmp, whereas a call from higher up clears this. */
WRAPPER_INLINE struct recorder *enter(const struct observation *call)
{
    struct recorder *recorder = call->block->recorder;
    if (unlikely(!recorder) && !(recorder = make_recorder(call->block)))
        return NULL;
    if (unlikely((uintptr_t)call < recorder->busy_at))
        return NULL;
    recorder->busy_at = (uintptr_t)call;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    return recorder;
}

WRAPPER_INLINE void leave(struct recorder *recorder)
{
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    if (recorder)
        recorder->busy_at = 0;
}

WRAPPER_INLINE bool is_recording(const struct observation *call)
{
    return likely(call->block->process && !call->block->is_paused);
}

WRAPPER_INLINE struct origin origin_of(const struct observation *call)
{
    return (struct origin){ (uintptr_t)call->site, (uintptr_t)call };
}

/* The whole stack if it is known or can be afforded, and otherwise the site alone. */
static uint32_t stack_of(struct recorder *recorder, const struct observation *call)
{
    struct known_path *path =
        recorder ? path_find(&recorder->paths, origin_of(call), call->family) : NULL;
    if (!path && recorder && path_budget_allows(&recorder->paths, clock_ticks()))
        path = path_learn(&recorder->paths, call->block, origin_of(call), call->family);
    return path ? path->stack : stack_of_site((uintptr_t)call->site);
}

WRAPPER_INLINE void add_to_path(struct path_record *path, uint64_t weight, uint64_t ticks,
                                uint64_t bytes, uint32_t file)
{
    if (unlikely(path->file != (int32_t)file))
        path->file = path->calls ? SEVERAL_FILES : (int32_t)file;
    add_to(&path->calls, weight);
    add_to(&path->ticks, weight * ticks);
    add_to(&path->bytes, weight * bytes);
}

static __attribute__((noinline)) uint32_t add_to_new_path(struct recorder *recorder,
                                                          const struct observation *call,
                                                          struct known_path *known, uint64_t bytes,
                                                          uint32_t file)
{
    uint64_t weight = 1;
    if (recorder && !known) {
        if (!path_budget_allows(&recorder->paths, call->ended_at))
            weight =
                path_sample_weight(&recorder->paths, call->block, call->family, call->ticks, bytes);
        if (!weight)
            return 0;
        known = path_learn(&recorder->paths, call->block, origin_of(call), call->family);
    }
    uint32_t stack = known ? known->stack : stack_of_site((uintptr_t)call->site);
    struct path_record *path = path_record_of(call->block, stack, call->family);
    if (known)
        known->record = path;
    add_to_path(path, weight, call->ticks, bytes, file);
    return stack;
}

static __attribute__((noinline)) void add_slow_call(const struct observation *call,
                                                    struct timeline_entry entry)
{
    entry.start = call->ended_at - call->ticks;
    entry.ticks = call->ticks;
    entry.family = call->family;
    timeline_add(call->block, entry);
}

/* Returns the call's stack, or 0 if it was passed over. A slow call never is. */
WRAPPER_INLINE uint32_t add_to_its_path(struct recorder *recorder, const struct observation *call,
                                        uint64_t bytes, uint32_t file)
{
    struct known_path *known =
        likely(recorder) ? path_find(&recorder->paths, origin_of(call), call->family) : NULL;
    if (unlikely(!known || !known->record))
        return add_to_new_path(recorder, call, known, bytes, file);
    add_to_path(known->record, 1, call->ticks, bytes, file);
    return known->stack;
}

WRAPPER_INLINE bool is_slow(const struct observation *call)
{
    return unlikely(call->ticks >= records->slow_ticks);
}

WRAPPER_INLINE uint32_t attribute(struct recorder *recorder, const struct observation *call,
                                  uint64_t bytes, uint32_t file)
{
    uint32_t stack = add_to_its_path(recorder, call, bytes, file);
    if (is_slow(call))
        add_slow_call(call,
                      (struct timeline_entry){ .bytes = bytes, .stack = stack, .file = file });
    return stack;
}

static __attribute__((noinline)) void note_slowest(struct usage_record *usage,
                                                   const struct observation *call, uint32_t stack)
{
    if (!usage->first_at)
        usage->first_at = call->ended_at - call->ticks;
    usage->slowest_ticks = call->ticks;
    usage->slowest_family = call->family;
    usage->slowest_stack = stack ? stack : stack_of_site((uintptr_t)call->site);
}

WRAPPER_INLINE void use_file(struct recorder *recorder, const struct observation *call,
                             struct usage_record *usage, uint32_t file, uint64_t bytes)
{
    uint32_t stack = attribute(recorder, call, bytes, file);
    if (unlikely(call->ticks > usage->slowest_ticks || !usage->first_at))
        note_slowest(usage, call, stack);
    usage->last_at = call->ended_at;
    if (unlikely(records->experiment_ends))
        whatif_after_io(call, file);
}

static __attribute__((noinline)) void learn_descriptor(struct known_descriptor *known,
                                                       const struct observation *call)
{
    uint32_t file = file_of_descriptor(call->descriptor);
    *known = (struct known_descriptor){ .file = file,
                                        .descriptor = call->descriptor,
                                        .usage = usage_of(call->block, file) };
}

WRAPPER_INLINE struct known_descriptor *find_descriptor(struct recorder *recorder,
                                                        const struct observation *call,
                                                        struct known_descriptor *spare)
{
    struct known_descriptor *known =
        likely(recorder)
            ? &recorder->descriptors[(unsigned int)call->descriptor % KNOWN_DESCRIPTORS]
            : spare;
    if (unlikely(!recorder || !known->file || known->descriptor != call->descriptor ||
                 known->file != descriptor_remembered_file(call->descriptor)))
        learn_descriptor(known, call);
    return known;
}

void record_transfer(const struct observation *call)
{
    if (!is_recording(call))
        return;
    struct recorder *recorder = enter(call);
    struct known_descriptor spare;
    struct known_descriptor *known = find_descriptor(recorder, call, &spare);
    struct transfer_usage *usage = &known->usage->transfers[call->family];
    uint64_t bytes = call->result > 0 ? (uint64_t)call->result : 0;
    if (unlikely(!usage->bytes))
        file_note_peer(call->block, known->file, call->descriptor, call->family);

    int64_t offset = call->offset == AT_POSITION ? known->position : call->offset;
    if (offset != known->next)
        add_to(&usage->out_of_sequence, 1);
    known->next = offset + (int64_t)bytes;
    if (call->offset == AT_POSITION)
        known->position = known->next;

    add_to(&usage->bytes, bytes);
    add_to(&usage->ticks, call->ticks);
    add_to(&usage->sizes[size_class(bytes)], 1);
    use_file(recorder, call, known->usage, known->file, bytes);
    leave(recorder);
}

static uint32_t file_of_call(struct recorder *recorder, const struct observation *call)
{
    if (call->family == FAMILY_CLOSE)
        return call->file ? call->file : file_unknown();
    if (call->family == FAMILY_OPEN && call->descriptor >= 0 && !call->path)
        return file_of_descriptor(call->descriptor);
    /* A path that the kernel could not read, we must not. */
    if (call->path && !((call->result == -1 || call->family == FAMILY_OPEN) && errno == EFAULT) &&
        *call->path)
        return file_of_path(call->descriptor, call->path);
    if (call->family == FAMILY_SEEK && call->result >= 0) {
        struct known_descriptor spare;
        find_descriptor(recorder, call, &spare)->position = call->result;
    }
    return file_of_descriptor(call->descriptor);
}

static void record_file_call(struct recorder *recorder, const struct observation *call)
{
    uint32_t file = file_of_call(recorder, call);
    if (call->link_status)
        file_note_link_status(file, call->result == 0 && S_ISREG(call->link_status->st_mode));
    else if (call->family == FAMILY_META)
        file_note_link_status(file, false); /* it may have been removed or replaced */
    struct usage_record *usage = usage_of(call->block, file);
    struct call_usage *calls = call->family == FAMILY_FSYNC ? &usage->syncs : &usage->metadata;
    add_to(&calls->calls, 1);
    add_to(&calls->ticks, call->ticks);
    add_to(&usage->opens, call->family == FAMILY_OPEN && call->descriptor >= 0 && !call->path);
    use_file(recorder, call, usage, file, 0);
}

void record_call(const struct observation *call)
{
    if (!is_recording(call))
        return;
    struct recorder *recorder = enter(call);
    if (call->family < FAMILY_MUTEX)
        record_file_call(recorder, call);
    else
        attribute(recorder, call, 0, 0);
    leave(recorder);
}

void record_descriptor(const struct observation *call)
{
    if (!is_recording(call))
        return;
    struct recorder *recorder = enter(call);
    int descriptor = (int)call->result;
    if (recorder)
        recorder->descriptors[descriptor % KNOWN_DESCRIPTORS].file = 0;
    uint32_t stack = stack_of(recorder, call);
    uint32_t file = call->family == FAMILY_OPEN && call->path
                        ? file_of_opened_path(descriptor, call->descriptor, call->path, stack)
                        : file_of_new_descriptor(descriptor, stack);
    opening_begin(descriptor, file, stack);
    leave(recorder);
}

WRAPPER_INLINE void note_holder(struct lock_record *lock, const struct observation *call)
{
    uint32_t stack = lock_known_stack(lock, call->site, call->frame);
    if (lock_wants_stack(lock, call->frame)) {
        struct recorder *recorder = enter(call);
        stack = stack_of(recorder, call);
        leave(recorder);
    }
    lock_set_holder(lock, call->site, call->frame, stack);
    if (unlikely(lock->targets))
        speedups_after_locking(call->block, lock);
}

static __attribute__((noinline)) uint32_t record_new_lock_or_wait(const struct observation *call,
                                                                  uint32_t lock, bool waited)
{
    struct recorder *recorder = enter(call);
    if (!lock)
        lock = lock_add(call->block, call->object, call->family, stack_of(recorder, call), waited);
    if (waited) {
        uint32_t stack = add_to_its_path(recorder, call, 0, 0);
        stack = stack ? stack : stack_of_site((uintptr_t)call->site);
        bool is_kept = lock_add_wait(call->block, lock, stack, call->holder_stack, call->ticks);
        if (is_slow(call))
            add_slow_call(call,
                          (struct timeline_entry){ .stack = stack, .lock = is_kept ? lock : 0 });
    }
    leave(recorder);
    return lock;
}

/* In an order that lets a signal handler find the right record or none. */
WRAPPER_INLINE void remember_mutex(const struct observation *call, struct lock_record *record)
{
    struct recorder *recorder = enter(call);
    if (!recorder)
        return;
    volatile struct known_mutex *known = known_mutex_at(recorder, call->object);
    known->address = NULL;
    known->record = record;
    known->address = call->object;
    leave(recorder);
}

void record_lock(const struct observation *call, bool waited)
{
    if (!is_recording(call))
        return;
    uint32_t lock = lock_find(call->object, call->family);
    if (unlikely(!lock || waited))
        lock = record_new_lock_or_wait(call, lock, waited);
    if (call->result != 0)
        return;
    struct lock_record *record = &records->locks[lock];
    if (call->family == FAMILY_MUTEX && likely(record->process_id)) {
        /* The mutex itself keeps other threads out, as it does not from a group. */
        record->acquisitions++;
        note_holder(record, call);
        if (!lock_wants_stack(record, call->frame))
            remember_mutex(call, record);
    } else {
        __atomic_add_fetch(&record->acquisitions, 1, __ATOMIC_RELAXED);
    }
}

void record_relock(const struct observation *call)
{
    uint32_t lock = is_recording(call) ? lock_find(call->object, FAMILY_MUTEX) : 0;
    if (lock)
        note_holder(&records->locks[lock], call);
}

uint32_t record_holder(const void *mutex)
{
    const struct lock_record *lock = &records->locks[lock_find(mutex, FAMILY_MUTEX)];
    uint32_t stack = __atomic_load_n(&lock->holder_stack, __ATOMIC_RELAXED);
    uintptr_t site = __atomic_load_n(&lock->holder_site, __ATOMIC_RELAXED);
    return stack || !site ? stack : stack_of_site(site);
}

/* Makes a wrapper of each row of calls.def. */
#include "core/locations.h"
#include "wrap/files.h"
#include "wrap/launch.h"
#include "wrap/locks.h"
#include "wrap/real.h"
#include "wrap/streams.h"
#include "wrap/threads.h"
#include "wrap/transfers.h"

struct code_range own_code;

#define COUNT_AROUND(type, forward, after) \
    type result = forward;                 \
    stop_clock(&call);                     \
    after;                                 \
    end(&call, (long)result)

/* With nothing left to do, the wrapper jumps to the real function. That saves a return after the
 * system call, which is mispredicted on many CPUs and costs more than all the counting. */
#define CALL(name, needs_, type, types, before, after)                             \
    type __wrap_##name(PARAMETERS types)                                           \
    {                                                                              \
        struct call call = before;                                                 \
        if (sizeof #after == 1 && !call.is_timed && !(call.needs & NEEDS_OF_SEAM)) \
            return REAL(name)(ARGUMENTS types);                                    \
        COUNT_AROUND(type, REAL(name)(ARGUMENTS types), after);                    \
        return result;                                                             \
    }

#define SLOT CALL
#define OLD_CALL(name, ...) CALL(old_##name, __VA_ARGS__)
#define CUSTOM_CALL(...)
#define CUSTOM_SLOT(...)
#define CUSTOM_LIST_CALL(...)

#define FORMAT_CALL(name, needs, type, types, with_list, before, after)    \
    type __wrap_##name(PARAMETERS types, ...)                              \
    {                                                                      \
        va_list rest;                                                      \
        va_start(rest, LAST_ARGUMENT types);                               \
        struct call call = before;                                         \
        COUNT_AROUND(type, REAL(with_list)(ARGUMENTS types, rest), after); \
        va_end(rest);                                                      \
        return result;                                                     \
    }

/* `environment` is the argument that may have to be replaced. */
#define LAUNCH_CALL(name, needs, type, types, environment, before, after) \
    CALL(name, needs, type, types, before; environment = FOLLOWING(call, environment), after)
#define OLD_LAUNCH_CALL(name, ...) LAUNCH_CALL(old_##name, __VA_ARGS__)

/* A free lock is counted in front, where few registers need saving and even the alignment shows.
 * The second round of the rest follows an overflow handler (release_for_overflow). */
#define LOCK_CALL(name, needs, type, types, kind, way)                                  \
    static __attribute__((noinline)) type name##_in_full(PARAMETERS types, void *site)  \
    {                                                                                   \
        struct call call = begin_lock(kind, (void *)a1, site);                          \
        for (bool is_first = true;; is_first = false) {                                 \
            bool was_contended = call.is_contended;                                     \
            int result = lock_at_once(&call, kind, way);                                \
            if (result == NOT_DECIDED)                                                  \
                result = REAL(name)(ARGUMENTS types);                                   \
            int status = lock_status(kind, result);                                     \
            count_attempt(&call, kind, way, status, was_contended);                     \
            if (is_first && release_for_overflow(&call, kind, status))                  \
                continue;                                                               \
            end_lock(&call, kind, status);                                              \
            return result;                                                              \
        }                                                                               \
    }                                                                                   \
    static __attribute__((noinline))                                                    \
    type name##_recorded(PARAMETERS types, void *site, struct lock_record *record)      \
    {                                                                                   \
        if (unlikely(try_plain_lock(kind, (void *)a1) != 0))                            \
            return name##_in_full(ARGUMENTS types, site);                               \
        count_lock_call(current_block, kind);                                           \
        count_in_record(record, site);                                                  \
        return 0;                                                                       \
    }                                                                                   \
    __attribute__((aligned(CACHE_LINE))) type __wrap_##name(PARAMETERS types)           \
    {                                                                                   \
        struct shortcut shortcut = find_shortcut(kind, way, (void *)a1);                \
        if (likely(shortcut.block) && is_mutex(kind) && mutex_stays_free((void *)a1)) { \
            count_lock_call(shortcut.block, kind);                                      \
            if (shortcut.record)                                                        \
                count_in_record(shortcut.record, CALL_SITE);                            \
            return REAL(name)(ARGUMENTS types);                                         \
        }                                                                               \
        if (shortcut.record)                                                            \
            return name##_recorded(ARGUMENTS types, CALL_SITE, shortcut.record);        \
        if (likely(shortcut.block && try_plain_lock(kind, (void *)a1) == 0)) {          \
            count_lock_call(shortcut.block, kind);                                      \
            return 0;                                                                   \
        }                                                                               \
        return name##_in_full(ARGUMENTS types, CALL_SITE);                              \
    }

#define KERNEL_CALL(name, needs, type, types, before, after)                                  \
    WRAPPER_INLINE long name##_with(LEADING_PARAMETERS types, long number, const long *words) \
    {                                                                                         \
        long whole;                                                                           \
        struct call call = before;                                                            \
        COUNT_AROUND(type, (type)(whole = real_system_call(number, words)), after);           \
        return whole;                                                                         \
    }                                                                                         \
    WRAPPER_INLINE long name##_by_number(long number, const long *words)                      \
    {                                                                                         \
        return name##_with(WORDS_AS types, number, words);                                    \
    }

#define SYSTEM_CALL(...) CALL(__VA_ARGS__) KERNEL_CALL(__VA_ARGS__)

WRAPPER_INLINE long real_system_call(long number, const long *words)
{
    return REAL(syscall)(number, words[0], words[1], words[2], words[3], words[4], words[5]);
}

/* A row's handlers look at only some of its arguments. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-function"
#include "wrap/calls.def"

long __wrap_syscall(long number, long a1, long a2, long a3, long a4, long a5, long a6)
{
    const long words[] = { a1, a2, a3, a4, a5, a6 };
    switch (number) {
#define NUMBER(value, row) \
    case value:            \
        return row##_by_number(number, words);
#include "wrap/system_calls.def"
    default:
        return real_system_call(number, words);
    }
}

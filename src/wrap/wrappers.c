/* Makes a wrapper of each row of calls.def. */
#include "wrap/files.h"
#include "wrap/locks.h"
#include "wrap/real.h"
#include "wrap/streams.h"
#include "wrap/threads.h"
#include "wrap/transfers.h"

struct code_range own_code;

#define COUNT_AROUND(type, forward, before, after) \
    struct call call = before;                     \
    type result = forward;                         \
    stop_clock(&call);                             \
    after;                                         \
    end(&call)

#define CALL(name, needs, type, types, before, after)                   \
    type __wrap_##name(PARAMETERS types)                                \
    {                                                                   \
        COUNT_AROUND(type, REAL(name)(ARGUMENTS types), before, after); \
        return result;                                                  \
    }

#define SLOT CALL
#define OLD_CALL(name, ...) CALL(old_##name, __VA_ARGS__)
#define CUSTOM_CALL(...)
#define CUSTOM_SLOT(...)

#define FORMAT_CALL(name, needs, type, types, with_list, before, after)            \
    type __wrap_##name(PARAMETERS types, ...)                                      \
    {                                                                              \
        va_list rest;                                                              \
        va_start(rest, LAST_ARGUMENT types);                                       \
        COUNT_AROUND(type, REAL(with_list)(ARGUMENTS types, rest), before, after); \
        va_end(rest);                                                              \
        return result;                                                             \
    }

/* The second round follows an overflow handler (release_for_overflow). */
#define LOCK_CALL(name, needs, type, types, kind, way)                 \
    type __wrap_##name(PARAMETERS types)                               \
    {                                                                  \
        struct call call = begin_lock(kind, a1);                       \
        for (bool is_first = true;; is_first = false) {                \
            bool was_contended = call.is_contended;                    \
            int result = lock_at_once(&call, kind, way);               \
            if (result == NOT_DECIDED)                                 \
                result = REAL(name)(ARGUMENTS types);                  \
            int status = lock_status(kind, result);                    \
            count_attempt(&call, kind, status, was_contended);         \
            if (is_first && release_for_overflow(&call, kind, status)) \
                continue;                                              \
            end_lock(&call, kind, status);                             \
            return result;                                             \
        }                                                              \
    }

#define KERNEL_CALL(name, needs, type, types, before, after)                                  \
    WRAPPER_INLINE long name##_with(LEADING_PARAMETERS types, long number, const long *words) \
    {                                                                                         \
        long whole;                                                                           \
        COUNT_AROUND(type, (type)(whole = real_system_call(number, words)), before, after);   \
        (void)result;                                                                         \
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

/* iosync.h: progress points, marks and run control for a program that iosync measures.
 *
 * It needs no link flag. Without iosync every call here does nothing, in a few nanoseconds.
 * All are safe in any thread and in signal handlers, and leave errno alone.
 *
 * SPDX-License-Identifier: BSD-3-Clause */
#ifndef IOSYNC_H
#define IOSYNC_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One unit of useful work is done. A name that is not a string literal is looked up each time. */
#define IOSYNC_PROGRESS(name) IOSYNC_VISIT_(name, IOSYNC_THROUGHPUT_)

/* A request starts and finishes, in the same thread or in different ones. */
#define IOSYNC_BEGIN(name) IOSYNC_VISIT_(name, IOSYNC_BEGIN_)
#define IOSYNC_END(name) IOSYNC_VISIT_(name, IOSYNC_END_)

enum iosync_scope { IOSYNC_PROCESS, IOSYNC_THREAD };

/* What is counted between these two is left out of the iosync command's report. They do not nest,
 * and do not affect PAPI event sets. */
static __inline__ void iosync_pause(enum iosync_scope scope);
static __inline__ void iosync_resume(enum iosync_scope scope);

/* Starts a phase of the process. The report breaks the counts down by label. */
static __inline__ void iosync_mark(const char *label);

/* The rest is private. Programs carry it compiled in, so it only ever grows. */

enum { IOSYNC_THROUGHPUT_, IOSYNC_BEGIN_, IOSYNC_END_ };

struct iosync_interface_ {
    void (*visit)(int *point, const char *name, int kind);
    void (*set_paused)(int scope, int paused);
    void (*mark)(const char *label);
};

/* libc's lfind finds nothing in an empty array. The runtime wraps it, and answers this one element
 * size with its interface. Unlike dlsym or a weak symbol, that works in static and non-PIE
 * programs, leaves dlerror alone, and notices a runtime that is loaded later. */
#define IOSYNC_GREETING_ ((size_t)0x696f7379)
extern void *iosync_lfind_(const void *key, const void *base, size_t *count, size_t size,
                           int (*compare)(const void *, const void *)) __asm__("lfind");

static __inline__ int iosync_never_equal_(const void *left, const void *right)
{
    return left != right;
}

static __inline__ const struct iosync_interface_ *iosync_find_(void)
{
    static void *known;
    void *found = __atomic_load_n(&known, __ATOMIC_RELAXED);
    if (!found) {
        size_t none = 0;
        found = iosync_lfind_("", "", &none, IOSYNC_GREETING_, iosync_never_equal_);
        if (found)
            __atomic_store_n(&known, found, __ATOMIC_RELAXED);
    }
    return (const struct iosync_interface_ *)found;
}

#define IOSYNC_VISIT_(name, kind)                                                                  \
    do {                                                                                           \
        static int iosync_point_;                                                                  \
        const struct iosync_interface_ *iosync_runtime_ = iosync_find_();                          \
        if (iosync_runtime_)                                                                       \
            iosync_runtime_->visit(__builtin_constant_p(name) ? &iosync_point_ : (int *)0, (name), \
                                   (kind));                                                        \
    } while (0)

static __inline__ void iosync_pause(enum iosync_scope scope)
{
    const struct iosync_interface_ *runtime = iosync_find_();
    if (runtime)
        runtime->set_paused(scope, 1);
}

static __inline__ void iosync_resume(enum iosync_scope scope)
{
    const struct iosync_interface_ *runtime = iosync_find_();
    if (runtime)
        runtime->set_paused(scope, 0);
}

static __inline__ void iosync_mark(const char *label)
{
    const struct iosync_interface_ *runtime = iosync_find_();
    if (runtime)
        runtime->mark(label);
}

#ifdef __cplusplus
}
#endif

#endif

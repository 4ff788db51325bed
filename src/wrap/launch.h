/* Handlers for calls that start a program. The command must be able to follow it there, even if the
 * environment that the program is given has lost the variables that load the runtime. */
#ifndef WRAP_LAUNCH_H
#define WRAP_LAUNCH_H

#include "core/arena.h"
#include "core/openings.h"
#include "format/following.h"
#include "wrap/call.h"
#include "wrap/real.h"

#include <alloca.h>
#include <limits.h>
#include <stdlib.h>

/* The new environment goes on the wrapper's stack, since the child of vfork must not allocate. */
#define FOLLOWING(call, environment)                                                \
    (((call).needs & NEED(FOLLOW)) && following_space(environment)                  \
         ? following_environment(environment, alloca(following_space(environment))) \
         : (environment))

WRAPPER_INLINE struct call begin_exec(const char *path)
{
    struct call call = begin_uncounted();
    if (call.needs & NEED(FOLLOW))
        arena_expect_program(call.block, path);
    /* Whatever stays open is the next program's, and no leak of this one. */
    if (call.needs & NEED(RECORD))
        openings_end(0, UINT_MAX);
    return call;
}

WRAPPER_INLINE void exec_failed(const struct call *call)
{
    if (call->needs & NEED(FOLLOW))
        arena_expect_program(call->block, NULL);
}

/* For syscall(). Out of line, or its use of the stack would slow every other number. */
static __attribute__((noinline)) long exec_by_number(long number, const long *words)
{
    /* execveat has a folder's descriptor before execve's three arguments. */
    int path = number != SYS_execve;
    long own[] = { words[0], words[1], words[2], words[3], words[4] };
    struct call call = begin_exec((const char *)own[path]);
    own[path + 2] = (long)FOLLOWING(call, (char *const *)own[path + 2]);
    long result = REAL(syscall)(number, own[0], own[1], own[2], own[3], own[4], 0);
    exec_failed(&call);
    return result;
}

/* A child is followed unless the command was told not to. */
WRAPPER_INLINE struct call begin_spawn(void)
{
    struct call call = begin_uncounted();
    if ((call.needs & NEED(FOLLOW)) && arena->only_process)
        call.needs &= ~NEED(FOLLOW);
    if (call.needs & NEED(FOLLOW))
        arena_expect_spawn(call.block);
    return call;
}

/* The caller may not want the child's id, but the command does. */
#define BEGIN_SPAWN_INTO(child) ((child) = (child) ? (child) : &(pid_t){ 0 }, begin_spawn())

WRAPPER_INLINE void spawned(const struct call *call, const pid_t *child, const char *path,
                            int result)
{
    if ((call->needs & NEED(FOLLOW)) && result == 0)
        arena_note_spawn(*child, path);
}

WRAPPER_INLINE struct call begin_shell(const char **command)
{
    struct call call = begin_spawn();
    if ((call.needs & NEED(FOLLOW)) && *command && (call.object = following_command(*command)))
        *command = call.object;
    return call;
}

WRAPPER_INLINE void shell_started(const struct call *call)
{
    if (call->object)
        free(call->object);
}

WRAPPER_INLINE void thread_named(const struct call *call, pthread_t thread, const char *name,
                                 int result)
{
    clockid_t clock;
    /* The kernel's id of a thread's clock is the complement of the thread's, above three bits. */
    if ((call->needs & NEED(FOLLOW)) && result == 0 && pthread_getcpuclockid(thread, &clock) == 0)
        arena_rename_thread(~(clock >> 3), name);
}

#endif

/* Binds the calls of a static program. The linker's --wrap has done all but stdio's slots. */
#include "bind/bind.h"

#include "bind/redirect.h"
#include "core/threads.h"

/* static_calls.def lists the calls that this libc.a has. Without the --wrap flags these names are
 * undefined, and the link fails. */
#define LINKED(name) extern any_function __real_##name;
#define UNLINKED(name) extern any_function libc_##name __asm__(#name);
#include "static_calls.def"
#undef LINKED
#undef UNLINKED

/* libc.a's forkpty reaches the wrapper of openpty, but its own wrapper does the counting. */
static int forkpty_uncounted(int *terminal, char *name, const struct termios *settings,
                             const struct winsize *size)
{
    extern __typeof__(forkpty) libc_forkpty __asm__("__real_forkpty");
    struct thread_block *own = current_block;
    current_block = &discarded;
    int result = libc_forkpty(terminal, name, settings, size);
    current_block = own;
    return result;
}

any_function *real_calls[CALL_COUNT] = {
#define LINKED(name) \
    [CALL_##name] = CALL_##name == CALL_forkpty ? (any_function *)forkpty_uncounted : __real_##name,
#define UNLINKED(name) [CALL_##name] = libc_##name,
#include "static_calls.def"
};

/* The wrappers bring pthread_create into every link. GCC's Fortran and C++ libraries then take the
 * program for a threaded one, and call these through weak references that bring nothing in. */
__attribute__((used)) static const void *const weakly_referenced[] = {
    pthread_cond_destroy, pthread_cond_init,  pthread_detach,        pthread_getspecific,
    pthread_key_create,   pthread_key_delete, pthread_mutex_destroy, pthread_mutex_init,
    pthread_once,         pthread_self,       pthread_setspecific,
};

struct job {
    needs_t needs;
    bool is_done;
};

static void bind_slots(const struct object *object, void *data)
{
    struct job *job = data;
    if (!object_segment_at(object, (uintptr_t)real_calls))
        return;
    for (int id = 0; id < CALL_COUNT; id++)
        if (wrapped_calls[id].binding == BY_SLOT)
            redirect_learn((enum call_id)id, (uintptr_t)real_calls[id]);
    job->is_done = redirect_slots(object, job->needs);
}

const char *bind_calls(needs_t needs)
{
    static needs_t bound;
    struct job job = { needs & ~__atomic_load_n(&bound, __ATOMIC_ACQUIRE), false };
    if (!job.needs)
        return NULL;
    objects_visit(bind_slots, &job);
    if (!job.is_done)
        return UNKNOWN_STDIO;
    __atomic_or_fetch(&bound, needs, __ATOMIC_RELEASE);
    return NULL;
}

const char *bind_exclude_library(const void *address_inside)
{
    (void)address_inside;
    return "libiosync.a cannot serve a shared libpapi";
}

void bind_forget_exclusions(void)
{
}

void bind_recheck(void)
{
}

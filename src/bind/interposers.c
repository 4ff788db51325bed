/* Tests other interposers. The wrappers sit beneath other interposers. One that keeps libc's
 * address on its heap, or makes the system call itself, would hide calls, so a harmless call is
 * sent through it. */
#include "bind/interposers.h"

#include "bind/objects.h"
#include "core/threads.h"
#include "wrap/real.h"

#include <errno.h>

struct search {
    uintptr_t address;
    bool in_library;
};

static void find_in_library(const struct object *object, void *data)
{
    struct search *search = data;
    /* A program's own function of that name may have nothing to do with libc's. */
    bool is_program = false;
    for (int i = 0; i < object->segment_count; i++)
        is_program |= object->segments[i].p_type == PT_INTERP;
    search->in_library |= !is_program && object_segment_at(object, search->address);
}

/* `first` is the first definition, which the loader gave the runtime as it would any library. */
static bool is_interposed(any_function *first, enum call_id id)
{
    struct search search = { (uintptr_t)first, false };
    if (first != real_calls[id] && first != wrapped_calls[id].wrapper)
        objects_visit(find_in_library, &search);
    return search.in_library;
}

static void try_read(void)
{
    char byte;
    (void)!read(-1, &byte, 0);
}

static void try_write(void)
{
    (void)!write(-1, "", 0);
}

static void try_mutex(void)
{
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&mutex);
    pthread_mutex_unlock(&mutex);
    pthread_mutex_destroy(&mutex);
}

static bool is_counted(void (*attempt)(void), enum family family)
{
    int saved_errno = errno;
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    struct thread_block *own = this_thread().block;
    struct thread_block scratch = { 0 };
    current_block = &scratch;
    attempt();
    current_block = own;
    pthread_setcancelstate(cancel_state, NULL);
    errno = saved_errno;
    return scratch.counters[FAMILY_COUNTER(family, FIELD_CALLS)] > 0;
}

const char *interposers_check(needs_t needs)
{
    const struct {
        enum family family;
        enum call_id id;
        any_function *first;
        void (*attempt)(void);
    } checks[] = {
        { FAMILY_READ, CALL_read, (any_function *)read, try_read },
        { FAMILY_WRITE, CALL_write, (any_function *)write, try_write },
        { FAMILY_MUTEX, CALL_pthread_mutex_lock, (any_function *)pthread_mutex_lock, try_mutex },
    };
    for (size_t i = 0; i < sizeof checks / sizeof *checks; i++)
        if ((needs >> checks[i].family & 1) && is_interposed(checks[i].first, checks[i].id) &&
            !is_counted(checks[i].attempt, checks[i].family))
            return "another library takes these calls and does not pass them to libc where iosync "
                   "can see them: run without it";
    return NULL;
}

/* Starts counting in a program that the iosync command has preloaded the runtime into. */
#include "bind/late.h"
#include "core/arena.h"
#include "core/threads.h"
#include "format/following.h"

/* The library is linked with -z initfirst, so this runs before any other constructor, libc's too.
 */
__attribute__((constructor)) static void attach_to_command(int count, char **arguments,
                                                           char **environment)
{
    (void)count;
    const char *setting = environment_value(environment, ARENA_VARIABLE);
    if (!setting || !arena_attach(setting, arguments))
        return;
    following_prepare(arena->runtime_path, setting);
    this_thread();
    process_needs_add(arena->needs);
    if (bind_before_start(arena->needs))
        __atomic_add_fetch(&arena->failed_bindings, 1, __ATOMIC_RELAXED);
}

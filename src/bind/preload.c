/* Starts counting in a program that the iosync command has preloaded the runtime into. */
#include "bind/late.h"
#include "core/arena.h"
#include "core/threads.h"
#include "format/following.h"

#include <errno.h>
#include <link.h>
#include <unistd.h>

/* With two installs, one process can load two copies. The loader gives both the first's symbol. */
static bool is_first_copy(void)
{
    extern const char first_copy[] __asm__("iosync_runtime");
    extern const char own_start[] __asm__("__ehdr_start") __attribute__((visibility("hidden")));
    extern const char own_end[] __asm__("_end") __attribute__((visibility("hidden")));
    return (uintptr_t)first_copy >= (uintptr_t)own_start &&
           (uintptr_t)first_copy < (uintptr_t)own_end;
}

/* The command allows for the loader's reads of each when it compares with the kernel's totals. */
static void count_loaded_objects(void)
{
    uint32_t count = 0;
    for (const struct link_map *object = _r_debug.r_map; object; object = object->l_next)
        count++;
    __atomic_add_fetch(&arena->loaded_objects, count, __ATOMIC_RELAXED);
}

static void attach_once(char **arguments, char **environment)
{
    static bool was_tried;
    if (was_tried)
        return;
    was_tried = true;
    const char *setting = environment_value(environment, ARENA_VARIABLE);
    if (!setting || !is_first_copy() || !arena_attach(setting, arguments))
        return;
    following_prepare(arena->runtime_path, setting);
    count_loaded_objects();
    this_thread();
    process_needs_add(arena->needs);
    if (bind_before_start(arena->needs))
        __atomic_add_fetch(&arena->failed_bindings, 1, __ATOMIC_RELAXED);
}

/* The library is linked with -z initfirst, so this runs before any other constructor, libc's too.
 */
__attribute__((constructor)) static void attach_to_command(int count, char **arguments,
                                                           char **environment)
{
    (void)count;
    if (arena)
        arena_name_process(arguments);
    attach_once(arguments, environment);
}

#if !__GLIBC_PREREQ(2, 34)

/* There libpthread is the one library that starts first. But the _init of every other calls this
 * before its constructors. libc has started by then, if it has an environment. */
__attribute__((visibility("default"))) void before_constructors(void) __asm__("__gmon_start__");

void before_constructors(void)
{
    if (environ)
        attach_once((char *[]){ program_invocation_name, NULL }, environ);
}

#endif

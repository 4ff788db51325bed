/* Stands in for dlsym and dlvsym in a static program, and gives what the linker bound a name to.
 * static_values.sh links it with --wrap for both, and lists the names in linked_names.c. */
#include <stddef.h>
#include <string.h>
#include <sys/stat.h>

struct linked_name {
    const char *name;
    void *address;
};
extern const struct linked_name linked_names[];

/* libc.a lacks these, which only programs linked long ago call. */
static int old_mknod(int version, const char *path, mode_t mode, const dev_t *device)
{
    (void)version;
    return mknod(path, mode, *device);
}

static int old_mknodat(int version, int folder, const char *path, mode_t mode, const dev_t *device)
{
    (void)version;
    return mknodat(folder, path, mode, *device);
}

void *__wrap_dlsym(void *library, const char *name)
{
    (void)library;
    for (const struct linked_name *entry = linked_names; entry->name; entry++)
        if (strcmp(entry->name, name) == 0)
            return entry->address;
    if (strcmp(name, "__xmknod") == 0)
        return (void *)old_mknod;
    return strcmp(name, "__xmknodat") == 0 ? (void *)old_mknodat : NULL;
}

void *__wrap_dlvsym(void *library, const char *name, const char *version)
{
    (void)version;
    return __wrap_dlsym(library, name);
}

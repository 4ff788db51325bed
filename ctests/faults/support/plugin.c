/* Built as lib/libplugin.so with RUNPATH $ORIGIN/private and full RELRO. */
#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

static int sink;

__attribute__((constructor)) static void on_load(void)
{
    sink = open("/dev/null", O_WRONLY);
    if (write(sink, "loaded", 6) != 6)
        _exit(1);
}

__attribute__((destructor)) static void on_unload(void)
{
    close(sink);
}

long plugin_write(void)
{
    return write(sink, "plugin!", 7);
}

/* Not a tail call, so that this library is dlopen's caller. */
int plugin_load(const char *name, void **handle)
{
    *handle = dlopen(name, RTLD_NOW);
    return *handle != NULL;
}

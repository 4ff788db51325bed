/* Looks up libc's functions, and remembers which ones a test has called. */
#include "support/case.h"

#include "entry_points.h"

#include <dlfcn.h>

enum { CALLED_CAPACITY = 1024, NEWEST_MINOR_VERSION = 34 };

bool look_up_calls;

static const char *called[CALLED_CAPACITY];
static _Atomic int called_count;

static void *remember(const char *name, void *address)
{
    int position = called_count++;
    if (!address) {
        fprintf(stderr, "libc has no %s FAIL\n", name);
        _exit(1);
    }
    if (position < CALLED_CAPACITY)
        called[position] = name;
    return address;
}

void *oldest_entry_point(const char *name)
{
    void *address = dlvsym(RTLD_DEFAULT, name, "GLIBC_2.2.5");
    for (int minor = 0; !address && minor <= NEWEST_MINOR_VERSION; minor++) {
        char version[32];
        snprintf(version, sizeof version, "GLIBC_2.%d", minor);
        address = dlvsym(RTLD_DEFAULT, name, version);
    }
    return remember(name, address);
}

void *entry_point(const char *name)
{
    void *address = dlsym(RTLD_DEFAULT, name);
    return address ? remember(name, address) : oldest_entry_point(name);
}

/* ctests/platforms/check lists, between spaces, what an older C library lacks. */
static bool is_listed(const char *list, const char *name, size_t length)
{
    for (const char *found = list; found && (found = memmem(found, strlen(found), name, length));
         found++)
        if (found > list && found[-1] == ' ' && found[length] == ' ')
            return true;
    return false;
}

bool names_absent_function(const char *code)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    const char *absent = getenv("ABSENT_FUNCTIONS");
    for (size_t length; absent && *code; code += length + !length)
        if ((length = strspn(code, letters)) && is_listed(absent, code, length))
            return true;
    return false;
}

/* Before glibc 2.33, stat and its like are linked into each program. */
bool is_exported(const char *name)
{
    return !is_listed(getenv("UNEXPORTED_FUNCTIONS"), name, strlen(name));
}

void print_called_entry_points(void)
{
    REQUIRE(called_count <= CALLED_CAPACITY);
    for (int i = 0; i < called_count; i++)
        dprintf(STDOUT_FILENO, "called %s\n", called[i]);
}

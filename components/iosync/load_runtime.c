/* Finds the runtime, and tells it which code is PAPI's own. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "load_runtime.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Defined in a static program that links libiosync.a. */
#pragma weak iosync_runtime

static int has_interpreter(struct dl_phdr_info *program, size_t size, void *found)
{
    (void)size;
    for (int i = 0; i < program->dlpi_phnum; i++)
        if (program->dlpi_phdr[i].p_type == PT_INTERP)
            *(bool *)found = true;
    return 1;
}

static bool is_dynamic_program(void)
{
    bool found = false;
    dl_iterate_phdr(has_interpreter, &found);
    return found;
}

static void *open_runtime(void)
{
    /* Wrappers stay bound for good, so the runtime must outlive libpapi. */
    const int flags = RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE;
    /* Under the iosync command it is loaded already, and holds the only counters. */
    void *library = dlopen(IOSYNC_RUNTIME_LIBRARY, flags | RTLD_NOLOAD);
    if (library)
        return library;

    const char *root = secure_getenv("PAPI_IOSYNC_ROOT");
    if (root && *root) {
        char path[PATH_MAX];
        (void)snprintf(path, sizeof path, "%s/lib/" IOSYNC_RUNTIME_LIBRARY, root);
        return dlopen(path, flags);
    }
#ifdef IOSYNC_LIBDIR
    return dlopen(IOSYNC_LIBDIR "/" IOSYNC_RUNTIME_LIBRARY, flags);
#else
    return dlopen(IOSYNC_RUNTIME_LIBRARY, flags);
#endif
}

/* PAPI cuts reasons short, so each gives the remedy first. */
const struct iosync_runtime *iosync_load_runtime(char *reason, size_t size)
{
    const struct iosync_runtime *runtime = &iosync_runtime;
    if (is_dynamic_program()) {
        void *library = open_runtime();
        runtime = library ? dlsym(library, IOSYNC_RUNTIME_SYMBOL) : NULL;
        if (!runtime)
            (void)snprintf(reason, size, "Set PAPI_IOSYNC_ROOT to iosync's install prefix: %s",
                           dlerror());
    } else if (!runtime) {
        (void)snprintf(
            reason, size,
            "Link this static program with the flags from `pkg-config --static --libs iosync`");
    }
    if (runtime && runtime->interface_version != IOSYNC_INTERFACE_VERSION) {
        (void)snprintf(reason, size,
                       "Rebuild PAPI or set PAPI_IOSYNC_ROOT to a matching iosync: the runtime has "
                       "interface version %d, not %d",
                       runtime->interface_version, IOSYNC_INTERFACE_VERSION);
        return NULL;
    }
    return runtime;
}

#ifdef IOSYNC_IN_ARCHIVE

/* The linker marks the ends of the section that archive.sh made. */
extern const char papi_text_start[] __asm__("__start_papi_text");
extern const char papi_text_end[] __asm__("__stop_papi_text");

const char *iosync_exclude_papi(const struct iosync_runtime *runtime)
{
    runtime->exclude_code(papi_text_start, papi_text_end);
    return NULL;
}

#else

/* Any address inside libpfm will do, and this function returns one of its strings. */
extern const char *libpfm_error_text(int code) __asm__("pfm_strerror") __attribute__((weak));

/* TAU takes locks at every timer. It is found by its file, since a symbol could lead into a program
 * that links its archive. */
static int find_tau(struct dl_phdr_info *library, size_t size, void *address_inside)
{
    (void)size;
    const char *name = basename(library->dlpi_name);
    if (strcmp(name, "libTAU.so") != 0 && strncmp(name, "libTAUsh", strlen("libTAUsh")) != 0)
        return 0;
    *(const void **)address_inside = library->dlpi_phdr;
    return 1;
}

const char *iosync_exclude_papi(const struct iosync_runtime *runtime)
{
    static const char inside_libpapi = 1;
    const char *failure = runtime->exclude_library(&inside_libpapi);
    if (!failure && libpfm_error_text)
        failure = runtime->exclude_library(libpfm_error_text(0));
    const void *inside_tau;
    if (!failure && dl_iterate_phdr(find_tau, &inside_tau))
        failure = runtime->exclude_library(inside_tau);
    return failure;
}

#endif

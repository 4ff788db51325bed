/* Asks libpfm4 what an event's name means. */
#include "cli/run/kernel_names.h"

#include <perfmon/pfmlib_perf_event.h>
#include <string.h>

static bool encode(const char *name, struct perf_event_attr *attributes)
{
    pfm_perf_encode_arg_t request = { .attr = attributes, .size = sizeof request };
    return pfm_initialize() == PFM_SUCCESS &&
           pfm_get_os_event_encoding(name, PFM_PLM0 | PFM_PLM3, PFM_OS_PERF_EVENT, &request) ==
               PFM_SUCCESS;
}

/* libpfm4 looks among other CPUs' events only if its environment said so when it started. */
static bool exists_elsewhere(const char *name)
{
    static const char variable[] = "LIBPFM_ENCODE_INACTIVE";
    if (g_getenv(variable))
        return false;
    pfm_terminate();
    g_setenv(variable, "1", TRUE);
    bool exists = pfm_initialize() == PFM_SUCCESS && pfm_find_event(name) >= 0;
    pfm_terminate();
    g_setenv(variable, "0", TRUE);
    pfm_initialize();
    g_unsetenv(variable);
    return exists;
}

struct kernel_event *kernel_event_find(const char *name)
{
    struct perf_event_attr attributes = { .size = sizeof attributes };
    if (encode(name, &attributes))
        return kernel_event_new(&attributes);
    return exists_elsewhere(name) ? kernel_event_new(NULL) : NULL;
}

GPtrArray *kernel_generic_names(void)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    pfm_pmu_info_t generic = { .size = sizeof generic, .first_event = -1 };
    pfm_initialize();
    pfm_get_pmu_info(PFM_PMU_PERF_EVENT, &generic);
    for (int index = generic.first_event; index >= 0; index = pfm_get_event_next(index)) {
        pfm_event_info_t info = { .size = sizeof info };
        if (pfm_get_event_info(index, PFM_OS_PERF_EVENT, &info) == PFM_SUCCESS &&
            strlen(info.name) < 64) {
            g_ptr_array_add(names, g_ascii_strdown(info.name, -1));
            g_ptr_array_add(names, g_strconcat("perf::", info.name, NULL));
        }
    }
    return names;
}

/* Encodes, opens and reads the kernel's events. */
#include "cli/run/kernel_events.h"

#include <errno.h>
#include <perfmon/pfmlib_perf_event.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

struct kernel_event {
    struct perf_event_attr attributes;
    int descriptor;
    const char *absence;
    bool is_user_only;
};

static const char not_supported[] = "not supported";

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
    struct kernel_event event = { .attributes.size = sizeof event.attributes, .descriptor = -1 };
    if (!encode(name, &event.attributes)) {
        if (!exists_elsewhere(name))
            return NULL;
        event.absence = not_supported;
    }
    return g_memdup2(&event, sizeof event);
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

/* These happen only in the kernel, so without it they would read 0. */
static bool needs_kernel_mode(const struct perf_event_attr *attributes)
{
    if (attributes->type != PERF_TYPE_SOFTWARE)
        return attributes->type == PERF_TYPE_TRACEPOINT || attributes->exclude_user;
    return attributes->config == PERF_COUNT_SW_CONTEXT_SWITCHES ||
           attributes->config == PERF_COUNT_SW_CPU_MIGRATIONS;
}

void kernel_event_open(struct kernel_event *event, int process_id, bool follows, bool starts_paused)
{
    struct perf_event_attr *attributes = &event->attributes;
    if (event->absence)
        return;
    attributes->disabled = 1;
    attributes->enable_on_exec = !starts_paused;
    attributes->inherit = 1;
    attributes->inherit_thread = !follows;
    attributes->read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
    event->descriptor = perf_event_open(attributes, process_id, -1, -1, PERF_FLAG_FD_CLOEXEC);
    if (event->descriptor < 0 && errno == EACCES && !needs_kernel_mode(attributes)) {
        attributes->exclude_kernel = attributes->exclude_hv = event->is_user_only = true;
        event->descriptor = perf_event_open(attributes, process_id, -1, -1, PERF_FLAG_FD_CLOEXEC);
    }
    if (event->descriptor >= 0)
        return;
    if (errno == EACCES || errno == EPERM)
        event->absence = "not permitted (see kernel.perf_event_paranoid)";
    else
        event->absence = errno == EMFILE || errno == ENFILE ? "not counted (no descriptor was free)"
                                                            : not_supported;
}

void kernel_event_set_paused(const struct kernel_event *event, bool is_paused)
{
    if (event->descriptor >= 0)
        ioctl(event->descriptor, is_paused ? PERF_EVENT_IOC_DISABLE : PERF_EVENT_IOC_ENABLE, 0);
}

struct kernel_reading kernel_event_read(const struct kernel_event *event)
{
    struct {
        uint64_t value, enabled, running;
    } raw = { 0 };
    if (event->absence)
        return (struct kernel_reading){ .absence = event->absence };
    if (read(event->descriptor, &raw, sizeof raw) != sizeof raw || raw.running == 0)
        return (struct kernel_reading){ .absence = "not counted" };
    double share = (double)raw.running / (double)raw.enabled;
    return (struct kernel_reading){ .value = share < 1 ? (uint64_t)((double)raw.value / share)
                                                       : raw.value,
                                    .share = share,
                                    .is_user_only = event->is_user_only };
}

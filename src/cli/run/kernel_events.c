/* Opens and reads the kernel's events. */
#include "cli/run/kernel_events.h"

#include <errno.h>
#include <perfmon/perf_event.h>
#include <sys/ioctl.h>
#include <unistd.h>

struct kernel_event {
    struct perf_event_attr attributes;
    int descriptor;
    const char *absence;
    bool is_user_only;
};

static const char not_supported[] = "not supported";

struct kernel_event *kernel_event_new(const struct perf_event_attr *attributes)
{
    struct kernel_event event = { .descriptor = -1, .absence = attributes ? NULL : not_supported };
    if (attributes)
        event.attributes = *attributes;
    return g_memdup2(&event, sizeof event);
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
        attributes->exclude_kernel = attributes->exclude_hv = true;
        /* The clocks run on in kernel mode regardless. */
        event->is_user_only =
            attributes->type != PERF_TYPE_SOFTWARE || attributes->config > PERF_COUNT_SW_TASK_CLOCK;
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

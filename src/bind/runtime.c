/* The interface that the PAPI component uses. */
#include "bind/bind.h"
#include "core/event_set.h"
#include "core/overflow.h"
#include "format/clock.h"
#include "wrap/call.h"

_Static_assert((int)IOSYNC_NO_EVENT == (int)NO_EVENT, "the interface passes codes through");

static int next_qualifier(int code)
{
    return event_exists(code) ? event_next_qualifier(code) : NO_EVENT;
}

static bool describe_event(int code, struct iosync_event_info *info)
{
    if (!event_exists(code))
        return false;
    struct event event = event_resolve(code);
    *info = (struct iosync_event_info){
        .description = event.description,
        .qualifier_description = event_qualifier_description(code),
        .units = event_units(code),
        .is_summed = event_is_summed(&event),
        .is_mean = event.unit == UNIT_MEAN_BYTES,
        .is_process_wide = code & CODE_PROCESS,
    };
    event_name(code, info->name, sizeof info->name);
    return true;
}

static void exclude_code(const void *start, const void *end)
{
    if (!own_code.size)
        process_needs_add(NEED(OWN_CODE));
    own_code = (struct code_range){ (uintptr_t)start, (uintptr_t)end - (uintptr_t)start };
}

static const char *set_events(struct iosync_set *set, const int *codes, int count)
{
    event_set_fill(set, codes, count);
    needs_t needs = set->thread_needs | set->process_needs;
    if (needs & (ANY_TIME | NEED(HOLD)))
        clock_prepare();
    return needs ? bind_calls(needs | (own_code.size ? NEED(OWN_CODE) : 0)) : NULL;
}

static const char *set_thresholds(struct iosync_set *set, const int *thresholds,
                                  iosync_overflow_handler *handler)
{
    overflow_configure(set, thresholds, handler);
    /* Only what stdio's slots count needs its functions wrapped too. */
    bool counts_in_slots =
        set->thread_needs & (CALLS_OF(READ) | CALLS_OF(WRITE) | CALLS_OF(SEEK) | CALLS_OF(CLOSE));
    return set->threshold_count && counts_in_slots ? bind_calls(NEED(OVERFLOW)) : NULL;
}

static const char *start(struct iosync_set *set)
{
    bind_recheck();
    return event_set_start(set);
}

static void stop(struct iosync_set *set)
{
    if (set->threshold_count && set->block == this_thread().block && overflow_is_due(set->block))
        overflow_deliver(set->block, CALL_SITE);
    event_set_stop(set);
}

static void shut_down(void)
{
    event_sets_stop_all();
    bind_forget_exclusions();
}

__attribute__((visibility("default"))) const struct iosync_runtime iosync_runtime = {
    .interface_version = IOSYNC_INTERFACE_VERSION,
    .release = PACKAGE_VERSION,
    .set_size = sizeof(struct iosync_set),
    .event_count = EVENT_COUNT,
    .find_event = event_find,
    .next_qualifier = next_qualifier,
    .describe_event = describe_event,
    .exclude_library = bind_exclude_library,
    .exclude_code = exclude_code,
    .set_events = set_events,
    .set_thresholds = set_thresholds,
    .start = start,
    .stop = stop,
    .read = event_set_read,
    .reset = event_set_reset,
    .shutdown = shut_down,
};

/* The iosync component's vector: translates PAPI's calls into the runtime's. */
#include "papi.h"
#include "papi_internal.h"

#include "extras.h"
#include "papi_vector.h"

#include "load_runtime.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

extern papi_vector_t _iosync_vector;

static const struct iosync_runtime *runtime;
static bool papi_is_excluded;

struct control {
    EventSetInfo_t *papi_set;
    max_align_t runtime_set[];
};

/* No event reaches this value, so it shows that PAPI has not written over it. */
static const long long UNWRITTEN = LLONG_MIN;

static struct iosync_set *runtime_set(hwd_control_state_t *state)
{
    return (struct iosync_set *)((struct control *)state)->runtime_set;
}

/* PAPI's error codes carry no text, and without the reason the user cannot act. */
static int status_of(const char *failure)
{
    if (!failure)
        return PAPI_OK;
    (void)fprintf(stderr, "iosync: cannot count: %s\n", failure);
    return PAPI_ECMP;
}

static int init_component(int index)
{
    PAPI_component_info_t *info = &_iosync_vector.cmp_info;
    info->CmpIdx = index;
    runtime = iosync_load_runtime(info->disabled_reason, sizeof info->disabled_reason);
    info->disabled = runtime ? PAPI_OK : PAPI_ECMP;
    if (runtime) {
        (void)snprintf(info->version, sizeof info->version, "%s", runtime->release);
        info->num_native_events = runtime->event_count;
        _iosync_vector.size.control_state = (int)(sizeof(struct control) + runtime->set_size);
    }
    return info->disabled;
}

static int shutdown_component(void)
{
    runtime->shutdown();
    papi_is_excluded = false;
    return PAPI_OK;
}

static int nothing_to_do(void *context_or_state)
{
    (void)context_or_state;
    return PAPI_OK;
}

/* The only callback that PAPI gives its own event set, each time that an event is added. */
static int allocate_registers(EventSetInfo_t *papi_set)
{
    ((struct control *)papi_set->ctl_state)->papi_set = papi_set;
    return PAPI_OK;
}

/* When an event is removed, PAPI moves the last one into the gap, but leaves its code behind and
 * goes on reading it from its old position. */
static void finish_move(EventSetInfo_t *papi_set, int from, int to)
{
    papi_set->NativeInfoArray[to].ni_papi_code = papi_set->NativeInfoArray[from].ni_papi_code;
    papi_set->NativeInfoArray[from].ni_papi_code = PAPI_NULL;
    for (int i = 0; i < papi_set->NumberOfEvents; i++)
        if (papi_set->EventInfoArray[i].pos[0] == from)
            papi_set->EventInfoArray[i].pos[0] = to;
}

static int update_control_state(hwd_control_state_t *state, NativeInfo_t *natives, int count,
                                hwd_context_t *context)
{
    (void)context;
    if (count > 0 && !__atomic_load_n(&papi_is_excluded, __ATOMIC_ACQUIRE)) {
        const char *failure = iosync_exclude_papi(runtime);
        if (failure)
            return status_of(failure);
        __atomic_store_n(&papi_is_excluded, true, __ATOMIC_RELEASE);
    }
    int codes[IOSYNC_SET_CAPACITY];
    for (int i = 0; i < count; i++) {
        codes[i] = natives[i].ni_event;
        if (natives[i].ni_position > i)
            finish_move(((struct control *)state)->papi_set, natives[i].ni_position, i);
        natives[i].ni_position = i;
    }
    return status_of(runtime->set_events(runtime_set(state), codes, count));
}

static void dispatch_overflow(long long positions, void *address, hwd_siginfo_t *signal,
                              void *context)
{
    _papi_hwi_context_t papi_context = { .si = signal, .ucontext = context };
    ThreadInfo_t *thread = NULL;
    _papi_hwi_dispatch_overflow_signal(&papi_context, address, NULL, positions, 0, &thread,
                                       _iosync_vector.cmp_info.CmpIdx);
}

static void on_overflow(int position, void *address, void *context)
{
    dispatch_overflow((long long)(1ULL << position), address, NULL, context);
}

/* PAPI_OVERFLOW_FORCE_SW: PAPI's timer fired, and PAPI compares the values itself. */
static void on_timer(int number, hwd_siginfo_t *signal, void *context)
{
    (void)number;
    _papi_hwi_context_t papi_context = { .ucontext = context };
    dispatch_overflow(0, GET_OVERFLOW_ADDRESS(papi_context), signal, context);
}

/* PAPI lists an event last before it asks, and does not take it back after a refusal. */
static int refuse_overflow(EventSetInfo_t *papi_set, int status)
{
    int code = papi_set->overflow.EventCode[--papi_set->overflow.event_counter];
    int profiled = papi_set->profile.event_counter;
    if (profiled > 0 && papi_set->profile.EventCode[profiled - 1] == code)
        papi_set->profile.event_counter--;
    if (papi_set->overflow.event_counter > 0)
        papi_set->overflow.flags |= PAPI_OVERFLOW_HARDWARE;
    return status;
}

/* Goes by event codes, since PAPI leaves its indexes stale when an event is removed. */
static int copy_thresholds(EventSetInfo_t *papi_set)
{
    EventSetOverflowInfo_t *overflow = &papi_set->overflow;
    int thresholds[IOSYNC_OVERFLOW_CAPACITY] = { 0 };
    for (int i = 0; i < overflow->event_counter; i++) {
        int index = _papi_hwi_lookup_EventCodeIndex(papi_set, (unsigned int)overflow->EventCode[i]);
        int position = papi_set->EventInfoArray[index].pos[0];
        struct iosync_event_info event;
        runtime->describe_event(papi_set->NativeInfoArray[position].ni_event, &event);
        if (!event.is_summed || event.is_process_wide)
            return refuse_overflow(papi_set, PAPI_ENOSUPP);
        if (position >= IOSYNC_OVERFLOW_CAPACITY)
            return refuse_overflow(papi_set, PAPI_ECOUNT);
        overflow->EventIndex[i] = index;
        thresholds[position] = overflow->threshold[i];
    }
    return status_of(
        runtime->set_thresholds(runtime_set(papi_set->ctl_state), thresholds, on_overflow));
}

static int set_overflow(EventSetInfo_t *papi_set, int index, int threshold)
{
    (void)index;
    (void)threshold;
    return copy_thresholds(papi_set);
}

static int start_set(hwd_context_t *context, hwd_control_state_t *state)
{
    (void)context;
    EventSetInfo_t *papi_set = ((struct control *)state)->papi_set;
    papi_set->sw_stop[0] = UNWRITTEN;
    int status =
        papi_set->overflow.flags & PAPI_OVERFLOW_HARDWARE ? copy_thresholds(papi_set) : PAPI_OK;
    return status == PAPI_OK ? status_of(runtime->start(runtime_set(state))) : status;
}

static int stop_set(hwd_context_t *context, hwd_control_state_t *state)
{
    (void)context;
    EventSetInfo_t *papi_set = ((struct control *)state)->papi_set;
    /* Overflows still owed reach the handler now, after PAPI has read the values and before it
     * flips the state. A handler that resets, stops or restarts the set would spoil both. */
    long long values[IOSYNC_SET_CAPACITY];
    size_t size =
        papi_set->overflow.event_counter ? (size_t)papi_set->NumberOfEvents * sizeof *values : 0;
    const int papi_state = papi_set->state;
    memcpy(values, papi_set->sw_stop, size);
    runtime->stop(runtime_set(state));
    memcpy(papi_set->sw_stop, values, size);
    papi_set->state = papi_state;
    return PAPI_OK;
}

static int read_set(hwd_context_t *context, hwd_control_state_t *state, long long **values,
                    int flags)
{
    (void)context;
    (void)flags;
    _Static_assert(IOSYNC_COUNTS_LOST == PAPI_ECLOST, "the status passes straight through");
    return runtime->read(runtime_set(state), values);
}

/* PAPI_accum reads into sw_stop and then resets. What other threads and signal handlers count
 * between those two steps must go to the next round. Software overflow also reads into sw_stop. */
static int reset_set(hwd_context_t *context, hwd_control_state_t *state)
{
    (void)context;
    EventSetInfo_t *papi_set = ((struct control *)state)->papi_set;
    bool is_accum =
        papi_set->sw_stop[0] != UNWRITTEN && !(papi_set->overflow.flags & PAPI_OVERFLOW_FORCE_SW);
    papi_set->sw_stop[0] = UNWRITTEN;
    runtime->reset(runtime_set(state), is_accum);
    return PAPI_OK;
}

/* A call's time spans user and kernel mode, so the domain changes nothing. */
static int set_domain(hwd_control_state_t *state, int domain)
{
    (void)state;
    (void)domain;
    return PAPI_OK;
}

static int control_option(hwd_context_t *context, int option, _papi_int_option_t *value)
{
    (void)context;
    (void)value;
    /* Every event is always exact, so multiplexing has nothing to do. */
    bool accepted = option == PAPI_MULTIPLEX || option == PAPI_DOMAIN || option == PAPI_GRANUL;
    return accepted ? PAPI_OK : PAPI_ENOSUPP;
}

static int enumerate_events(unsigned int *code, int modifier)
{
    int next;
    switch (modifier) {
    case PAPI_ENUM_FIRST:
        next = 0;
        break;
    case PAPI_ENUM_EVENTS:
        next = *code + 1 < (unsigned int)runtime->event_count ? (int)*code + 1 : IOSYNC_NO_EVENT;
        break;
    case PAPI_NTV_ENUM_UMASKS:
        next = runtime->next_qualifier((int)*code);
        break;
    default:
        return PAPI_EINVAL;
    }
    struct iosync_event_info event;
    if (!runtime->describe_event(next, &event))
        return PAPI_ENOEVNT;
    /* Without the name, PAPI hands out a new code each time that it meets the event. */
    _papi_hwi_set_papi_event_string(event.name);
    *code = (unsigned int)next;
    return PAPI_OK;
}

static int name_to_code(const char *name, unsigned int *code)
{
    int found = runtime->find_event(name);
    if (found == IOSYNC_NO_EVENT)
        return PAPI_ENOEVNT;
    *code = (unsigned int)found;
    return PAPI_OK;
}

static int code_to_name(unsigned int code, char *name, int size)
{
    struct iosync_event_info event;
    if (!runtime->describe_event((int)code, &event))
        return PAPI_ENOEVNT;
    (void)snprintf(name, (size_t)size, "%s", event.name);
    return PAPI_OK;
}

static int code_to_info(unsigned int code, PAPI_event_info_t *info)
{
    struct iosync_event_info event;
    if (!runtime->describe_event((int)code, &event))
        return PAPI_ENOEVNT;
    /* papi_native_avail shows what follows "masks:" beside the qualifier. */
    const char *qualifier = event.qualifier_description;
    (void)snprintf(info->long_descr, sizeof info->long_descr, "%s%s%s", event.description,
                   qualifier ? ", masks:" : "", qualifier ? qualifier : "");
    (void)snprintf(info->short_descr, sizeof info->short_descr, "%s", event.description);
    (void)snprintf(info->symbol, sizeof info->symbol, "%s", event.name);
    (void)snprintf(info->units, sizeof info->units, "%s", event.units);
    info->data_type = PAPI_DATATYPE_INT64;
    info->value_type = event.is_mean ? PAPI_VALUETYPE_ABSOLUTE : PAPI_VALUETYPE_RUNNING_SUM;
    info->timescope = PAPI_TIMESCOPE_SINCE_START;
    return PAPI_OK;
}

papi_vector_t _iosync_vector = {
    .cmp_info = {
        .name = "iosync",
        .short_name = "iosync",
        .description = "I/O and synchronization calls, counted and timed per thread",
        .num_cntrs = IOSYNC_SET_CAPACITY,
        .num_mpx_cntrs = IOSYNC_SET_CAPACITY,
        .default_domain = PAPI_DOM_USER,
        .available_domains = PAPI_DOM_USER | PAPI_DOM_KERNEL,
        .default_granularity = PAPI_GRN_THR,
        .available_granularities = PAPI_GRN_THR,
        .hardware_intr = 1,
        .hardware_intr_sig = PAPI_INT_SIGNAL,
        .precise_intr = 1,
        .kernel_multiplex = 1,
        .fast_counter_read = 1,
    },
    .size = { .context = 1, .control_state = 1, .reg_value = 1, .reg_alloc = 1 },

    .init_component = init_component,
    .shutdown_component = shutdown_component,
    .init_thread = nothing_to_do,
    .shutdown_thread = nothing_to_do,
    .init_control_state = nothing_to_do,
    .allocate_registers = allocate_registers,
    .update_control_state = update_control_state,
    .start = start_set,
    .stop = stop_set,
    .read = read_set,
    .reset = reset_set,
    .set_domain = set_domain,
    .ctl = control_option,
    .set_overflow = set_overflow,
    .dispatch_timer = on_timer,
    .ntv_enum_events = enumerate_events,
    .ntv_name_to_code = name_to_code,
    .ntv_code_to_name = code_to_name,
    .ntv_code_to_info = code_to_info,
};

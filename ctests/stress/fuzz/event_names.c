/* Any text is either no event, or one whose own name leads back to it and whose counters exist. */
#include "format/events.h"
#include "stress/fuzz/fuzz.h"

static void check_event(int code)
{
    char name[EVENT_NAME_SIZE];
    event_name(code, name, sizeof name);
    struct event event = event_resolve(code);
    g_assert(event_find(name) == code && event_units(code));
    g_assert(event.counter < COUNTER_COUNT && event.calls < COUNTER_COUNT);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input = { data, size };
    int code = (int)take_number(&input);
    /* Real words are hard to come upon by chance. */
    char start[EVENT_NAME_SIZE] = "";
    if (event_exists(code)) {
        check_event(code);
        event_name(code, start, sizeof start);
    }
    g_autofree char *rest = g_strndup((const char *)input.data, input.size);
    g_autofree char *name = g_strconcat(start, rest, NULL);
    code = event_find(name);
    if (code != NO_EVENT)
        check_event(code);
    return 0;
}

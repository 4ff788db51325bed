/* Every listed event is described, is found by its name, and reads 0 while the thread is idle. */
#include "find_component.h"

static void check_event(int code)
{
    PAPI_event_info_t info;
    CHECK(PAPI_get_event_info(code, &info));
    if (!info.long_descr[0])
        test_fail(info.symbol, __LINE__, "the event has no description", 1);

    int set = PAPI_NULL;
    long long value = -1;
    CHECK(PAPI_create_eventset(&set));
    CHECK(PAPI_add_named_event(set, info.symbol));
    CHECK(PAPI_start(set));
    CHECK(PAPI_stop(set, &value));
    if (value != 0)
        test_fail(info.symbol, __LINE__, "an idle thread's count is not 0", 1);
    CHECK(PAPI_cleanup_eventset(set));
    CHECK(PAPI_destroy_eventset(&set));
}

int main(int argc, char **argv)
{
    tests_quiet(argc, argv);
    int component = find_component(__FILE__);

    int code = PAPI_NATIVE_MASK, listed = 0;
    CHECK(PAPI_enum_cmp_event(&code, PAPI_ENUM_FIRST, component));
    do {
        check_event(code);
        listed++;
    } while (PAPI_enum_cmp_event(&code, PAPI_ENUM_EVENTS, component) == PAPI_OK);

    if (listed != PAPI_get_component_info(component)->num_native_events)
        test_fail(__FILE__, __LINE__, "the list disagrees with num_native_events", 1);
    test_pass(__FILE__);
}

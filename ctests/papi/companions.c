/* Sets of other components run beside an iosync set, and nothing that PAPI does for them counts. */
#include "support/case.h"

#include "events/harness/catalogue.h"

static struct catalogue catalogue;

/* Returns PAPI_NULL if this machine cannot count the event. */
static int start_companion(const char *event)
{
    int set = PAPI_NULL;
    REQUIRE(PAPI_create_eventset(&set) == PAPI_OK);
    return PAPI_add_named_event(set, event) == PAPI_OK && PAPI_start(set) == PAPI_OK ? set
                                                                                     : PAPI_NULL;
}

/* Returns whether the companion could run. Its whole life passes while iosync counts. */
static bool check_beside(const char *event, long long least_value)
{
    long long values[CATALOGUE_CAPACITY], value;
    static struct model model;
    int sink = open_null(), set = catalogue_event_set(&catalogue);
    model.size = 0;
    current_model = &model;
    REQUIRE(PAPI_start(set) == PAPI_OK);
    long long began = now_ns();
    int companion = start_companion(event);
    for (int round = 0; companion != PAPI_NULL && round < 3; round++) {
        REQUIRE(PAPI_reset(companion) == PAPI_OK && write(sink, "abc", 3) == 3);
        want_write("other", 3, 3);
        REQUIRE(PAPI_read(companion, &value) == PAPI_OK && value >= least_value);
    }
    if (companion != PAPI_NULL)
        stop(companion, &value);
    model.elapsed = now_ns() - began;
    stop(set, values);
    for (int i = 0; i < catalogue.size; i++)
        failed |= !value_agrees(event, catalogue.names[i], values[i],
                                model_range(&model, catalogue.names[i]));
    printf("%s: %s\n", event, companion == PAPI_NULL ? "not available" : "ran");
    return companion != PAPI_NULL;
}

/* Asks for the name, since PAPI 7.2.0 cuts the last letter off each of the net component's. */
static bool find_net_event(char *name)
{
    int code = PAPI_NATIVE_MASK, component = PAPI_get_component_index("net");
    return component >= 0 && PAPI_enum_cmp_event(&code, PAPI_ENUM_FIRST, component) == PAPI_OK &&
           PAPI_event_code_to_name(code, name) == PAPI_OK;
}

int main(void)
{
    char net_event[PAPI_MAX_STR_LEN];
    init();
    catalogue_list(&catalogue);
    bool ran = check_beside("perf::TASK-CLOCK", 1);
    if (find_net_event(net_event))
        REQUIRE(check_beside(net_event, 0));
    else if (!ran && !failed)
        return SKIP;
    return failed;
}

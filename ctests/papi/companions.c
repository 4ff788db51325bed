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
    struct model model = { 0 };
    int sink = open_null(), set = catalogue_event_set(&catalogue);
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

int main(void)
{
    init();
    catalogue_list(&catalogue);
    bool ran = check_beside("perf::TASK-CLOCK", 1);
    ran |= check_beside("net:::lo:rx:bytes", 0);
    return ran || failed ? failed : SKIP;
}

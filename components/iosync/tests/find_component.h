/* Starts PAPI and finds the iosync component, for the tests in this folder. */
#ifndef FIND_COMPONENT_H
#define FIND_COMPONENT_H

#include "papi.h"
#include "papi_test.h"

#define CHECK(call) check_status((call), #call, __FILE__, __LINE__)

static inline void check_status(int status, const char *call, const char *file, int line)
{
    if (status != PAPI_OK)
        test_fail(file, line, call, status);
}

/* Returns the component's index. As other components' tests do, it skips if that is disabled. */
static inline int find_component(const char *test)
{
    int version = PAPI_library_init(PAPI_VER_CURRENT);
    if (version != PAPI_VER_CURRENT)
        test_fail(test, __LINE__, "PAPI_library_init", version);

    int component = PAPI_get_component_index("iosync");
    if (component < 0)
        test_fail(test, __LINE__, "PAPI_get_component_index", component);

    const PAPI_component_info_t *info = PAPI_get_component_info(component);
    if (info->disabled)
        test_skip(test, __LINE__, info->disabled_reason, 0);
    return component;
}

#endif

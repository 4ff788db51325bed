/* Fails, with the component's reason, if the component is disabled. */
#include <papi.h>
#include <stdio.h>

int main(void)
{
    PAPI_library_init(PAPI_VER_CURRENT);
    const PAPI_component_info_t *info = PAPI_get_component_info(PAPI_get_component_index("iosync"));
    puts(info->disabled_reason);
    return info->disabled != PAPI_OK;
}

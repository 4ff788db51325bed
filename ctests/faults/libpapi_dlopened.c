/* Tools and language bindings load libpapi with dlopen, after the program is
 * already bound to libc.  It must count, and be safe to unload afterwards. */
#include "support/case.h"
#include <dlfcn.h>

#define CALL(function, ...) ((__typeof__(function) *)dlsym(papi, #function))(__VA_ARGS__)

int main(void)
{
    int set = PAPI_NULL, sink = open_null(), code;
    long long n;
    REQUIRE(!dlsym(RTLD_DEFAULT, "PAPI_start")); /* not linked in or preloaded */
    REQUIRE(write(sink, "before", 6) == 6);

    void *papi = dlopen("libpapi.so", RTLD_NOW | RTLD_LOCAL);
    REQUIRE(papi);
    REQUIRE(CALL(PAPI_library_init, PAPI_VER_CURRENT) == PAPI_VER_CURRENT);
    REQUIRE(CALL(PAPI_event_name_to_code, "iosync:::WRITE_BYTES", &code) == PAPI_OK);
    REQUIRE(CALL(PAPI_create_eventset, &set) == PAPI_OK);
    REQUIRE(CALL(PAPI_add_event, set, code) == PAPI_OK);
    REQUIRE(CALL(PAPI_start, set) == PAPI_OK);
    REQUIRE(write(sink, "measured", 8) == 8);
    REQUIRE(CALL(PAPI_stop, set, &n) == PAPI_OK);
    expect("WRITE_BYTES", n, 8);

    CALL(PAPI_shutdown);
    REQUIRE(dlclose(papi) == 0);
    expect("write after dlclose", write(sink, "after", 5), 5);
    return failed;
}

/* Bytes sent through a pipe are counted exactly, on both sides. */
#include <unistd.h>

#include "find_component.h"

enum { WRITES = 10, BLOCK = 100, TOTAL = WRITES * BLOCK };

static const struct {
    const char *event;
    long long value;
} expected[] = {
    { "iosync:::WRITE_CALLS", WRITES }, { "iosync:::WRITE_BYTES", TOTAL },
    { "iosync:::READ_CALLS", 1 },       { "iosync:::READ_BYTES:pipe", TOTAL },
    { "iosync:::READ_BYTES:file", 0 },
};
enum { EVENTS = sizeof expected / sizeof *expected };

static void use_pipe(void)
{
    char buffer[TOTAL] = { 0 };
    int ends[2];
    CHECK(pipe(ends) == 0 ? PAPI_OK : PAPI_ESYS);
    for (int i = 0; i < WRITES; i++)
        CHECK(write(ends[1], buffer, BLOCK) == BLOCK ? PAPI_OK : PAPI_ESYS);
    CHECK(read(ends[0], buffer, TOTAL) == TOTAL ? PAPI_OK : PAPI_ESYS);
}

int main(int argc, char **argv)
{
    tests_quiet(argc, argv);
    find_component(__FILE__);

    int set = PAPI_NULL;
    long long values[EVENTS];
    CHECK(PAPI_create_eventset(&set));
    for (int i = 0; i < EVENTS; i++)
        CHECK(PAPI_add_named_event(set, expected[i].event));
    CHECK(PAPI_start(set));
    use_pipe();
    CHECK(PAPI_stop(set, values));

    for (int i = 0; i < EVENTS; i++)
        if (values[i] != expected[i].value)
            test_fail(__FILE__, __LINE__, expected[i].event, 1);
    test_pass(__FILE__);
}

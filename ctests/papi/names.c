/* Which spellings name an event, and that all others give PAPI_ENOEVNT. */
#include "support/case.h"

static const char *const unknown[] = {
    "iosync:::",
    "iosync:::NO_SUCH_EVENT",
    "iosync:::WRITE",
    "iosync:::WRITE_BYTESS",
    "iosync:::WRITE BYTES",
    "iosync::::process",
    "iosync:::WRITE_BYTES:",
    "iosync:::WRITE_BYTES::file",
    "iosync:::WRITE_BYTES:disk",
    "iosync:::WRITE_BYTES:fil",
    "iosync:::WRITE_BYTES:files",
    "iosync:::WRITE_BYTES:process=1",
    "iosync:::WRITE_BYTES:process:disk",
    "iosync:::WRITE_BYTES:file:pipe",
    "iosync:::WRITE_EOF",
    "iosync:::OPEN_CALLS:file",
    "iosync:::SOCK_READ_BYTES:pipe",
    "iosync:::STDIO_WRITE_BYTES:file",
    "iosync:::RWLOCK_READ_CALLS:file",
};

/* Each with what it reads after 3 bytes go to /dev/null. */
static const struct {
    const char *name;
    int value;
} known[] = {
    { "iosync:::WRITE_BYTES", 3 },
    { "iosync:::write_bytes", 3 },
    { "iosync:::Write_Bytes:OTHER", 3 },
    { "iosync:::write_bytes:File", 0 },
    { "iosync:::WRITE_BYTES:other:process", 3 },
    { "iosync:::WRITE_BYTES:process:other", 3 },
    { "iosync:::WRITE_BYTES:process:pipe", 0 },
    { "iosync::: WRITE_CALLS ", 1 },
    { "iosync:::WRITE_CALLS : other : process ", 1 },
    { "WRITE_BLOCK_SIZE", 3 },
};

int main(void)
{
    char long_name[PAPI_HUGE_STR_LEN] = "iosync:::WRITE_BYTES:";
    int sink = open_null(), set = PAPI_NULL, code;
    init();
    REQUIRE(PAPI_create_eventset(&set) == PAPI_OK);
    for (size_t i = 0; i < sizeof unknown / sizeof *unknown; i++) {
        expect(unknown[i], PAPI_event_name_to_code(unknown[i], &code), PAPI_ENOEVNT);
        expect(unknown[i], PAPI_add_named_event(set, unknown[i]), PAPI_ENOEVNT);
    }
    memset(long_name + strlen(long_name), 'x', sizeof long_name / 2);
    expect("a very long qualifier", PAPI_add_named_event(set, long_name), PAPI_ENOEVNT);

    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        long long value;
        expect(known[i].name, PAPI_add_named_event(set, known[i].name), PAPI_OK);
        REQUIRE(PAPI_start(set) == PAPI_OK && write(sink, "abc", 3) == 3);
        REQUIRE(PAPI_stop(set, &value) == PAPI_OK && PAPI_cleanup_eventset(set) == PAPI_OK);
        expect("  its value", value, known[i].value);
    }
    return failed;
}

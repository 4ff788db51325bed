/* Stands for any tool that uses PAPI: prints the count for a write of 1234 bytes, or the error. */
#include <fcntl.h>
#include <papi.h>
#include <stdio.h>
#include <unistd.h>

static int measure(long long *bytes)
{
    static const char data[1234];
    int set = PAPI_NULL;
    if (PAPI_library_init(PAPI_VER_CURRENT) != PAPI_VER_CURRENT)
        return PAPI_ENOINIT;
    PAPI_create_eventset(&set);
    int status = PAPI_add_named_event(set, "iosync:::WRITE_BYTES");
    if (status != PAPI_OK)
        return status;

    PAPI_start(set);
    if (write(open("/dev/null", O_WRONLY), data, sizeof data) < 0)
        return PAPI_ESYS;
    return PAPI_stop(set, bytes);
}

int main(void)
{
    long long bytes = 0;
    int status = measure(&bytes);
    if (status == PAPI_OK)
        printf("%lld\n", bytes);
    else
        printf("cannot count: %s\n", PAPI_strerror(status));
    return status != PAPI_OK;
}

/* Counts a function's writes with PAPI, and has a handler called once per 4096 bytes.
 *
 *     cc sampling.c $(pkg-config --cflags --libs iosync-papi) */
#include <papi.h>
#include <stdio.h>
#include <stdlib.h>

static int samples;

static void on_threshold(int set, void *address, long long events, void *context)
{
    /* A profiler would look up `address`, or unwind from `context`. */
    (void)set, (void)address, (void)events, (void)context;
    samples++;
}

static void check(int status)
{
    if (status < 0) {
        fprintf(stderr, "sampling: %s\n", PAPI_strerror(status));
        exit(1);
    }
}

static void write_table(void)
{
    FILE *file = tmpfile();
    check(file ? PAPI_OK : PAPI_ESYS);
    for (int row = 0; row < 10000; row++)
        fprintf(file, "%9d\n", row);
    fclose(file);
}

int main(void)
{
    int set = PAPI_NULL, bytes;
    long long values[2];
    check(PAPI_library_init(PAPI_VER_CURRENT));
    check(PAPI_create_eventset(&set));
    check(PAPI_event_name_to_code("iosync:::WRITE_BYTES:file", &bytes));
    check(PAPI_add_event(set, bytes));
    check(PAPI_add_named_event(set, "iosync:::STDIO_WRITE_CALLS"));
    check(PAPI_overflow(set, bytes, 4096, 0, on_threshold));

    check(PAPI_start(set));
    write_table();
    check(PAPI_stop(set, values));
    printf("%lld bytes from %lld stdio calls, %d samples\n", values[0], values[1], samples);
    return 0;
}

/* Opens and closes high-level regions on several threads at once, which makes PAPI lock and wait.
 */
#include "support/case.h"

enum { THREADS = 4, REGIONS = 50 };

static void *run_regions(void *size_pointer)
{
    static const char data[THREADS];
    size_t size = *(size_t *)size_pointer;
    int null = open_null();
    REQUIRE(PAPI_hl_region_begin("outer") == PAPI_OK);
    for (int i = 0; i < REGIONS; i++) {
        REQUIRE(PAPI_hl_region_begin("inner") == PAPI_OK);
        REQUIRE(write(null, data, size) == (ssize_t)size && PAPI_hl_read("inner") == PAPI_OK);
        REQUIRE(PAPI_hl_region_end("inner") == PAPI_OK);
    }
    REQUIRE(PAPI_hl_region_end("outer") == PAPI_OK && PAPI_hl_stop() == PAPI_OK);
    return NULL;
}

int main(void)
{
    pthread_t threads[THREADS];
    size_t sizes[THREADS];
    for (int i = 0; i < THREADS; i++) {
        sizes[i] = i + 1;
        REQUIRE(pthread_create(&threads[i], NULL, run_regions, &sizes[i]) == 0);
    }
    for (int i = 0; i < THREADS; i++)
        REQUIRE(pthread_join(threads[i], NULL) == 0);
    return 0;
}

/* PAPI_profil and PAPI_sprofil put each threshold in the bucket of the call that crossed it. */
#include "tools/sampling.h"

#include <stdint.h>

/* At this scale a bucket stands for two bytes of code. */
enum { SCALE = 65536, FLAGS = PAPI_PROFIL_POSIX | PAPI_PROFIL_BUCKET_32 };

static int null;

MARKED(large_writes)(void)
{
    for (int i = 0; i < 3; i++)
        write_bytes(null, 5000);
}

MARKED(small_writes)(void)
{
    for (int i = 0; i < 40; i++)
        write_bytes(null, 100);
}

#define REGION(name) region(__start_##name##_code, __stop_##name##_code)

static PAPI_sprofil_t region(const char *first, const char *end)
{
    size_t buckets = (size_t)(end - first) / 2;
    uint32_t *counts = calloc(buckets, sizeof *counts);
    REQUIRE(counts);
    return (PAPI_sprofil_t){ counts, buckets * sizeof *counts, (vptr_t)first, SCALE };
}

static long long take_hits(PAPI_sprofil_t profile)
{
    long long hits = 0;
    for (size_t i = 0; i < profile.pr_size / sizeof(uint32_t); i++)
        hits += ((uint32_t *)profile.pr_base)[i];
    memset(profile.pr_base, 0, profile.pr_size);
    return hits;
}

static int profile(PAPI_sprofil_t into, int set, const char *event, int threshold)
{
    return PAPI_profil(into.pr_base, into.pr_size, into.pr_off, into.pr_scale, set, code_of(event),
                       threshold, FLAGS);
}

static void run(int set)
{
    REQUIRE(PAPI_start(set) == PAPI_OK);
    large_writes();
    small_writes();
    REQUIRE(PAPI_stop(set, NULL) == PAPI_OK);
}

int main(void)
{
    init();
    null = open_null();
    PAPI_sprofil_t large = REGION(large_writes), small = REGION(small_writes);

    int set = stopped_set("READ_CALLS WRITE_BYTES WRITE_CALLS OPEN_FDS");
    expect("profile of a level", profile(small, set, "OPEN_FDS", 1), PAPI_ENOSUPP);
    REQUIRE(profile(large, set, "WRITE_BYTES", 1000) == PAPI_OK);
    expect("and beside another profile", profile(small, set, "OPEN_FDS", 1), PAPI_ENOSUPP);
    REQUIRE(profile(small, set, "WRITE_CALLS", 1) == PAPI_OK);
    run(set);
    expect("kilobytes in large_writes", take_hits(large), 15);
    expect("calls in small_writes", take_hits(small), 40);

    REQUIRE(PAPI_remove_event(set, code_of("READ_CALLS")) == PAPI_OK);
    REQUIRE(profile(large, set, "WRITE_BYTES", 0) == PAPI_OK);
    run(set);
    expect("hits of a profile that is off", take_hits(large), 0);
    expect("hits of the one that is left", take_hits(small), 40);

    set = stopped_set("WRITE_BYTES");
    PAPI_sprofil_t both[] = { large, small };
    REQUIRE(PAPI_sprofil(both, 2, set, code_of("WRITE_BYTES"), 500, FLAGS) == PAPI_OK);
    run(set);
    expect("first region", take_hits(large), 30);
    expect("second region", take_hits(small), 8);
    free(large.pr_base);
    free(small.pr_base);
    return failed;
}

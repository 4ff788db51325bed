/* Multiplexing is accepted, and options that could not be honoured get PAPI's error for that. */
#include "tools/sampling.h"

static int component;

static int empty_set(void)
{
    int set = PAPI_NULL;
    REQUIRE(PAPI_create_eventset(&set) == PAPI_OK);
    REQUIRE(PAPI_assign_eventset_component(set, component) == PAPI_OK);
    return set;
}

static void still_counts(int set)
{
    REQUIRE(PAPI_add_event(set, code_of("WRITE_BYTES")) == PAPI_OK && PAPI_start(set) == PAPI_OK);
    int null = open_null();
    write_bytes(null, 123);
    expect("  bytes afterwards", stop1(set), 123);
    close(null);
}

#define EXPECT_STATUS(want, call)  \
    do {                           \
        int set = empty_set();     \
        expect(#call, call, want); \
        still_counts(set);         \
    } while (0)

static int attach_to_cpu(int set)
{
    return PAPI_set_opt(PAPI_CPU_ATTACH, &(PAPI_option_t){ .cpu = { set, 0 } });
}

static int inherit(int set)
{
    return PAPI_set_opt(PAPI_INHERIT, &(PAPI_option_t){ .inherit = { set, PAPI_INHERIT_ALL } });
}

static int set_granularity(int set, int granularity)
{
    return PAPI_set_opt(
        PAPI_GRANUL,
        &(PAPI_option_t){ .granularity = { .eventset = set, .granularity = granularity } });
}

static int set_domain(int set, int domain)
{
    return PAPI_set_opt(PAPI_DOMAIN,
                        &(PAPI_option_t){ .domain = { .eventset = set, .domain = domain } });
}

static void multiplexed_events_are_exact(bool adds_first)
{
    long long values[2];
    int set = adds_first ? stopped_set("WRITE_BYTES") : empty_set(), null = open_null();
    expect("PAPI_set_multiplex", PAPI_set_multiplex(set), PAPI_OK);
    expect("  PAPI_get_multiplex", PAPI_get_multiplex(set), true);
    REQUIRE(adds_first || PAPI_add_event(set, code_of("WRITE_BYTES")) == PAPI_OK);
    REQUIRE(PAPI_add_event(set, code_of("WRITE_CALLS")) == PAPI_OK);
    callbacks[0] = 0;
    arm(set, "WRITE_BYTES", 700, record);
    REQUIRE(PAPI_start(set) == PAPI_OK);
    for (int i = 0; i < 1000; i++)
        write_bytes(null, 7);
    stop(set, values);
    expect("  bytes", values[0], 7000);
    expect("  calls", values[1], 1000);
    expect("  callbacks", callbacks[0], 10);
}

static void values_cannot_be_written(void)
{
    int set = start("WRITE_BYTES"), null = open_null();
    write_bytes(null, 5);
    int status = PAPI_write(set, &(long long){ 1000 });
    expect("bytes after PAPI_write", stop1(set), 5);
    expect("PAPI_write", status, PAPI_ECMP);
}

int main(void)
{
    init();
    component = PAPI_get_component_index("iosync");
    REQUIRE(PAPI_multiplex_init() == PAPI_OK);
    multiplexed_events_are_exact(false);
    multiplexed_events_are_exact(true);

    EXPECT_STATUS(PAPI_ECMP, PAPI_attach(set, (unsigned long)getppid()));
    EXPECT_STATUS(PAPI_ECMP, attach_to_cpu(set));
    EXPECT_STATUS(PAPI_ECMP, inherit(set));
    EXPECT_STATUS(PAPI_OK, set_granularity(set, PAPI_GRN_THR));
    EXPECT_STATUS(PAPI_EINVAL, set_granularity(set, PAPI_GRN_PROC));
    EXPECT_STATUS(PAPI_EINVAL, set_granularity(set, PAPI_GRN_PROCG));
    EXPECT_STATUS(PAPI_EINVAL, set_granularity(set, PAPI_GRN_SYS));
    EXPECT_STATUS(PAPI_EINVAL, set_granularity(set, PAPI_GRN_SYS_CPU));
    EXPECT_STATUS(PAPI_EINVAL, PAPI_set_cmp_granularity(PAPI_GRN_SYS, component));
    EXPECT_STATUS(PAPI_OK, set_domain(set, PAPI_DOM_ALL));
    EXPECT_STATUS(PAPI_OK, set_domain(set, PAPI_DOM_KERNEL));
    values_cannot_be_written();
    return failed;
}

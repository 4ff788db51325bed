/* Thresholds can be refused, changed and removed, and the set stays right after each. */
#include "tools/sampling.h"

static int null;

/* Writes 1,000 bytes in 10 calls. */
static void run(int set, long long *values)
{
    memset(callbacks, 0, sizeof callbacks);
    REQUIRE(PAPI_start(set) == PAPI_OK);
    for (int i = 0; i < 10; i++)
        write_bytes(null, 100);
    REQUIRE(PAPI_stop(set, values) == PAPI_OK);
}

static void refuses(const char *event)
{
    long long values[2];
    int set = stopped_set("WRITE_BYTES");
    REQUIRE(PAPI_add_event(set, code_of(event)) == PAPI_OK);
    expect(event, PAPI_overflow(set, code_of(event), 1, 0, record), PAPI_ENOSUPP);
    run(set, values);
    expect("  bytes after the refusal", values[0], 1000);
    expect("  callbacks", callbacks[0] + callbacks[1], 0);

    arm(set, "WRITE_BYTES", 200, record);
    expect("  beside a threshold", PAPI_overflow(set, code_of(event), 1, 0, record), PAPI_ENOSUPP);
    run(set, values);
    expect("  callbacks of that threshold", callbacks[0], 5);
    expect("  callbacks of the refused event", callbacks[1], 0);
}

/* PAPI tells the handler of the event by one bit of a word. */
static void refuses_past_one_word(void)
{
    int set = PAPI_NULL, code = PAPI_NATIVE_MASK, count = 0;
    int component = PAPI_get_component_index("iosync");
    REQUIRE(PAPI_create_eventset(&set) == PAPI_OK);
    REQUIRE(PAPI_enum_cmp_event(&code, PAPI_ENUM_FIRST, component) == PAPI_OK);
    for (; count < 63; count++) {
        REQUIRE(PAPI_add_event(set, code) == PAPI_OK);
        REQUIRE(PAPI_enum_cmp_event(&code, PAPI_ENUM_EVENTS, component) == PAPI_OK);
    }
    int last = code_of("WRITE_BYTES:other"), past = code_of("WRITE_CALLS:other");
    REQUIRE(PAPI_add_event(set, last) == PAPI_OK && PAPI_add_event(set, past) == PAPI_OK);
    expect("64th event", PAPI_overflow(set, last, 250, 0, record), PAPI_OK);
    expect("65th event", PAPI_overflow(set, past, 1, 0, record), PAPI_ECOUNT);
    long long values[65];
    run(set, values);
    expect("callbacks of the 64th", callbacks[63], 4);
    expect("value of the 65th", values[64], 10);
}

static void changes_and_clears(void)
{
    int set = stopped_set("WRITE_BYTES WRITE_CALLS");
    arm(set, "WRITE_BYTES", 100, record);
    arm(set, "WRITE_CALLS", 5, record);
    arm(set, "WRITE_BYTES", 300, record);
    run(set, NULL);
    expect("changed threshold", callbacks[0], 3);
    run(set, NULL);
    run(set, NULL);
    expect("a start forgets the remainder", callbacks[0], 3);
    arm(set, "WRITE_BYTES", 0, record);
    run(set, NULL);
    expect("cleared threshold", callbacks[0], 0);
    expect("the other threshold", callbacks[1], 2);
    arm(set, "WRITE_CALLS", 0, record);
    run(set, NULL);
    expect("all cleared", callbacks[0] + callbacks[1], 0);
}

static void survives_each_removal(void)
{
    static const struct {
        const char *name;
        int threshold;
        long long value;
    } events[] = { { "READ_CALLS", 0, 0 },
                   { "WRITE_BYTES", 300, 1000 },
                   { "WRITE_CALLS", 2, 10 },
                   { "WRITE_BYTES:other", 125, 1000 } };
    for (int removed = 0; removed < 4; removed++) {
        int set = stopped_set("READ_CALLS WRITE_BYTES WRITE_CALLS WRITE_BYTES:other");
        for (int i = 1; i < 4; i++)
            arm(set, events[i].name, events[i].threshold, record);
        REQUIRE(PAPI_remove_event(set, code_of(events[removed].name)) == PAPI_OK);
        REQUIRE(PAPI_add_event(set, code_of("WRITE_CALLS:other")) == PAPI_OK);
        long long values[4];
        run(set, values);
        printf("without %s\n", events[removed].name);
        for (int index = 0; index < 3; index++) {
            int i = index + (index >= removed);
            expect(events[i].name, values[index], events[i].value);
            expect("  callbacks", callbacks[index], i ? events[i].value / events[i].threshold : 0);
        }
        expect("callbacks of the added event", callbacks[3], 0);
    }
}

static void sets_take_turns(void)
{
    int bytes = stopped_set("WRITE_BYTES"), calls = stopped_set("WRITE_CALLS");
    int plain = stopped_set("WRITE_BYTES");
    arm(bytes, "WRITE_BYTES", 500, record);
    arm(calls, "WRITE_CALLS", 1, record);
    for (int round = 0; round < 2; round++) {
        run(bytes, NULL);
        expect("first set", callbacks[0], 2);
        run(plain, NULL);
        expect("set without thresholds", callbacks[0], 0);
        run(calls, NULL);
        expect("second set", callbacks[0], 10);
    }
}

/* PAPI polls on a CPU timer, and reports at most one threshold per poll. That serves any event. */
static void polls_in_software(const char *event)
{
    int set = stopped_set(event);
    REQUIRE(PAPI_overflow(set, code_of(event), 1000, PAPI_OVERFLOW_FORCE_SW, record) == PAPI_OK);
    REQUIRE(PAPI_start(set) == PAPI_OK);
    long long written = 0;
    for (; *(volatile long long *)callbacks < 3; written += 10)
        write_bytes(null, 10);
    expect(event, stop1(set), written);
    expect_between("  callbacks from the timer", callbacks[0], 3, written / 1000);
}

int main(void)
{
    init();
    null = open_null();
    refuses("WRITE_BLOCK_SIZE");
    refuses("SEEK_ABS_STRIDE_SIZE");
    refuses("OPEN_FDS");
    refuses("WRITE_BYTES:process");
    refuses_past_one_word();
    changes_and_clears();
    survives_each_removal();
    sets_take_turns();
    polls_in_software("WRITE_BYTES");
    polls_in_software("WRITE_BYTES:process");
    return failed;
}

/* Counting starts afresh after PAPI_shutdown and a new PAPI_library_init. */
#include "support/case.h"

enum { ROUNDS = 4 };

int main(void)
{
    int sink = open_null();
    for (int round = 1; round <= ROUNDS; round++) {
        long long values[3];
        init();
        /* The order changes, since PAPI numbers events as it first meets them. */
        int set = start(round % 2 ? "WRITE_CALLS WRITE_BYTES:other WRITE_BYTES:process"
                                  : "WRITE_CALLS:process WRITE_BYTES:process WRITE_BYTES:other");
        REQUIRE(write(sink, "abcd", round) == round);
        stop(set, values);
        expect("calls", values[0], 1);
        expect("bytes", values[1], round);
        expect("bytes again", values[2], round);
        if (round == ROUNDS)
            EXPECT_COUNT("SEEK_CALLS", 1, lseek(sink, 0, SEEK_SET));
        if (round == 2)
            start("WRITE_BYTES"); /* left running */
        PAPI_shutdown();
        REQUIRE(write(sink, "uncounted", 9) == 9);
    }
    return failed;
}

/* Reads past the end of a heap block while reads are counted, for AddressSanitizer to report. */
#include "support/case.h"

int main(void)
{
    static volatile size_t too_many = 16;
    char *block = malloc(8);
    init();
    int zeros = open("/dev/zero", O_RDONLY);
    EXPECT_COUNT("READ_BYTES", 16, REQUIRE(read(zeros, block, too_many) == 16));
    free(block);
    return failed;
}

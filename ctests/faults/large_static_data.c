/* Binding does not make a large untouched array resident. Fortran programs keep gigabytes there. */
#include "support/memory.h"

enum { SIZE = 1 << 30 };
static struct {
    ssize_t (*volatile function)(int, const void *, size_t);
    char untouched[SIZE];
} data;

int main(void)
{
    int sink = open_null();
    data.function = write;
    init();
    long long before = kibibytes_of("VmHWM:");
    EXPECT_COUNT("WRITE_BYTES", 3, REQUIRE(data.function(sink, data.untouched, 3) == 3));
    expect_between("KiB made resident", kibibytes_of("VmHWM:") - before, -1024, SIZE / 1024 / 64);
    return failed;
}

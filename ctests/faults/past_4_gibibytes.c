/* Totals, means and single requests beyond 32 bits are exact. */
#include "support/invisible.h"

#include <sys/uio.h>

#define GIBIBYTE (1LL << 30)
enum { CHUNK = 1 << 18 };

static void scenario(void)
{
    static char chunk[CHUNK];
    int sink = open_null(), zeros = open("/dev/zero", O_RDONLY);
    FILE *stream = fdopen(sink, "w");
    /* /dev/null never looks at the bytes, so these pages cost nothing. */
    char *huge = mmap(NULL, 5 * GIBIBYTE, PROT_READ, MAP_PRIVATE | MAP_NORESERVE, zeros, 0);
    REQUIRE(stream && huge != MAP_FAILED);
    should_count("MMAP_BYTES", 5 * GIBIBYTE);

    /* The kernel moves just under 2 GiB in one call. */
    struct iovec halves[] = { { huge, 3 * GIBIBYTE }, { huge, 2 * GIBIBYTE } };
    long long written = OBSERVE(write(sink, huge, 5 * GIBIBYTE));
    written += OBSERVE(writev(sink, halves, 2));
    REQUIRE(OBSERVE(fwrite(huge, GIBIBYTE, 5, stream)) == 5 && fflush(stream) == 0);
    should_count("STDIO_WRITE_BYTES", 5 * GIBIBYTE);
    should_count("WRITE_BYTES", written + 5 * GIBIBYTE);
    should_count("WRITE_BYTES:other:process", written + 5 * GIBIBYTE);

    for (long long total = 0; total <= 4 * GIBIBYTE; total += CHUNK)
        REQUIRE(read(zeros, chunk, CHUNK) == CHUNK);
    should_count("READ_BYTES", 4 * GIBIBYTE + CHUNK);
    should_count("READ_BLOCK_SIZE", CHUNK);

    OBSERVE(lseek(zeros, 5 * GIBIBYTE, SEEK_SET));
    OBSERVE(lseek(zeros, -7 * GIBIBYTE, SEEK_CUR));
    should_count("SEEK_ABS_STRIDE_SIZE", 6 * GIBIBYTE);
}

int main(void)
{
    check_invisible(scenario);
    return failed;
}

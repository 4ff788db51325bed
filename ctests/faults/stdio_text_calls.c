/* Formatted, line and character I/O.  Every write is flushed and every file is
 * read to its end, so the totals hold whether bytes are counted at the stdio
 * call or at the system call under it. */
#include "support/case.h"

static FILE *input(void)
{
    FILE *f = fopen("data", "r");
    REQUIRE(f);
    return f;
}

int main(void)
{
    char buf[32], *line = NULL;
    size_t size = 0;
    int a, b;
    init();
    make_file("data", "12 3456\nabc\n");

    FILE *f = fopen("out", "w");
    EXPECT_COUNT("WRITE_BYTES", 12, fwrite("abcdefghijkl", 4, 3, f); fflush(f));
    EXPECT_COUNT("WRITE_BYTES", 9, fprintf(f, "%5d %s", 42, "abc"); fflush(f));
    EXPECT_COUNT("WRITE_BYTES", 100000, fprintf(f, "%100000d", 1); fflush(f));
    EXPECT_COUNT("WRITE_BYTES", 5, fputs("hello", f); fflush(f));
    EXPECT_COUNT("WRITE_BYTES", 2, fputc('a', f); putc('b', f); fflush(f));
    EXPECT_COUNT("WRITE_BYTES", 4, dprintf(fileno(f), "%4d", 7));
    EXPECT_COUNT("WRITE_BYTES", 6, puts("hello"); fflush(stdout));
    EXPECT_COUNT("WRITE_BYTES", 0, snprintf(buf, sizeof buf, "%d", 1234));

    f = input();
    EXPECT_COUNT("READ_BYTES", 12, while (fgets(buf, sizeof buf, f)){});
    f = input();
    EXPECT_COUNT("READ_BYTES", 12, while (getline(&line, &size, f) > 0){});
    f = input();
    EXPECT_COUNT("READ_BYTES", 12, while (getdelim(&line, &size, ' ', f) > 0){});
    f = input();
    EXPECT_COUNT("READ_BYTES", 12, while (fgetc(f) != EOF){});
    f = input();
    EXPECT_COUNT("READ_BYTES", 12, REQUIRE(fscanf(f, "%d %d %31s ", &a, &b, buf) == 3));
    f = input();
    EXPECT_COUNT("READ_BYTES", 12, REQUIRE(fread(buf, 4, 8, f) == 3));
    return failed;
}

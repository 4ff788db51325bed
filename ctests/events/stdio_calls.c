/* The STDIO_* events, through every entry point. Buffers take all the data, so no transfer counts.
 */
#include "harness/check.h"

#include <sys/auxv.h>

#define CHECK_GET(size, condition) \
    CHECK(condition, want("STDIO_READ_CALLS STDIO_READ_BYTES=%d", (int)(size)))
#define CHECK_PUT(size, condition) \
    CHECK(condition, want("STDIO_WRITE_CALLS STDIO_WRITE_BYTES=%d", (int)(size)))

static void narrow_input(FILE *stream)
{
    char *line = NULL;
    size_t capacity = 0;
    REQUIRE(ungetc(getc(stream), stream) == 'l');
    CHECK_GET(10, CALL(fread, buffer, 5, 2, stream) == 2);
    CHECK_GET(10, CALL(fread_unlocked, buffer, 2, 5, stream) == 5);
    CHECK_GET(15, CALL(__fread_chk, buffer, sizeof buffer, 5, 3, stream) == 3);
    CHECK_GET(15, CALL(__fread_unlocked_chk, buffer, sizeof buffer, 3, 5, stream) == 5);
    CHECK_GET(5, CALL(fgets, buffer, 99, stream));
    CHECK_GET(5, CALL(fgets_unlocked, buffer, 99, stream));
    CHECK_GET(5, CALL(__fgets_chk, buffer, sizeof buffer, 99, stream));
    CHECK_GET(5, CALL(__fgets_unlocked_chk, buffer, sizeof buffer, 99, stream));
    CHECK_GET(5, CALL(getline, &line, &capacity, stream) == 5);
    CHECK_GET(2, CALL(getdelim, &line, &capacity, 'i', stream) == 2);
    CHECK_GET(3, CALL(__getdelim, &line, &capacity, '\n', stream) == 3);
    CHECK_GET(1, CALL(fgetc, stream) == 'l');
    CHECK_GET(1, CALL(fgetc_unlocked, stream) == 'i');
    CHECK_GET(1, CALL(getc, stream) == 'n');
    CHECK_GET(1, CALL(getc_unlocked, stream) == 'e');
    CHECK_GET(1, CALL(getchar, ) == '\n');
    CHECK_GET(1, CALL(getchar_unlocked, ) == 'l');
    CHECK_GET(sizeof(int), CALL(getw, stream) != EOF);
    /* These two take the newline from the stream but do not store it. A static link leaves them
     * alone, since naming them would make the linker warn every program. */
    const char *without_newline =
        getauxval(AT_BASE) ? "STDIO_READ_CALLS STDIO_READ_BYTES=4 STDIO_READ_BYTES?" : "";
    CHECK(CALL_AS(tmpnam, "gets", buffer), want("%s", without_newline));
    CHECK(CALL_AS(__gets_chk, "__gets_chk", buffer, sizeof buffer), want("%s", without_newline));
    CHECK(fscanf(stream, "%4s", buffer) == 1, NOTHING);

    while (getc(stream) != EOF)
        continue;
    CHECK_GET(0, getc(stream) == EOF);
    CHECK_GET(0, !fgets(buffer, 99, stream));
    CHECK_GET(0, getline(&line, &capacity, stream) == -1);
    free(line);
}

static void wide_input(FILE *stream)
{
    wchar_t line[99];
    REQUIRE(ungetwc(getwc(stream), stream) == 'l');
    CHECK_GET(5, CALL(fgetws, line, 99, stream));
    CHECK_GET(5, CALL(fgetws_unlocked, line, 99, stream));
    CHECK_GET(5, CALL(__fgetws_chk, line, 99, 99, stream));
    CHECK_GET(5, CALL(__fgetws_unlocked_chk, line, 99, 99, stream));
    CHECK_GET(1, CALL(fgetwc, stream) == 'l');
    CHECK_GET(1, CALL(fgetwc_unlocked, stream) == 'i');
    CHECK_GET(1, CALL(getwc, stream) == 'n');
    CHECK_GET(1, CALL(getwc_unlocked, stream) == 'e');
    CHECK_GET(1, CALL(getwchar, ) == '\n');
    CHECK_GET(1, CALL(getwchar_unlocked, ) == 'l');
}

/* No format below consumes an argument, so the one list serves every call. */
static void narrow_output(FILE *stream, ...)
{
    va_list none;
    va_start(none, stream);
    REQUIRE(putc('x', stream) == 'x');
    CHECK_PUT(6, CALL(fwrite, buffer, 2, 3, stream) == 3);
    CHECK_PUT(8, CALL(fwrite_unlocked, buffer, 4, 2, stream) == 2);
    CHECK_PUT(0, fwrite(buffer, 0, 2, stream) == 0);
    CHECK_PUT(3, CALL(fputs, "abc", stream) >= 0);
    CHECK_PUT(4, CALL(fputs_unlocked, "abcd", stream) >= 0);
    CHECK_PUT(4, CALL(puts, "abc") >= 0);
    CHECK_PUT(1, CALL(fputc, 'x', stream) == 'x');
    CHECK_PUT(1, CALL(fputc_unlocked, 'x', stream) == 'x');
    CHECK_PUT(1, CALL(putc, 'x', stream) == 'x');
    CHECK_PUT(1, CALL(putc_unlocked, 'x', stream) == 'x');
    CHECK_PUT(1, CALL(putchar, 'x') == 'x');
    CHECK_PUT(1, CALL(putchar_unlocked, 'x') == 'x');
    CHECK_PUT(sizeof(int), CALL(putw, 7, stream) == 0);
    CHECK_PUT(7, CALL(printf, "%d %.1f", 123, 4.5) == 7);
    CHECK_PUT(7, CALL(fprintf, stream, "%d %.1f", 123, 4.5) == 7);
    CHECK_PUT(7, CALL(__printf_chk, 1, "%d %.1f", 123, 4.5) == 7);
    CHECK_PUT(7, CALL(__fprintf_chk, stream, 1, "%d %.1f", 123, 4.5) == 7);
    CHECK_PUT(2, CALL(vprintf, "a%%", none) == 2);
    CHECK_PUT(2, CALL(vfprintf, stream, "a%%", none) == 2);
    CHECK_PUT(2, CALL(__vprintf_chk, 1, "a%%", none) == 2);
    CHECK_PUT(2, CALL(__vfprintf_chk, stream, 1, "a%%", none) == 2);
    CHECK(snprintf(buffer, sizeof buffer, "%d", 123) == 3, NOTHING);
    va_end(none);
}

static void wide_output(FILE *stream, ...)
{
    va_list none;
    va_start(none, stream);
    REQUIRE(putwc('x', stream) == 'x');
    CHECK_PUT(3, CALL(fputws, L"abc", stream) >= 0);
    CHECK_PUT(4, CALL(fputws_unlocked, L"abcd", stream) >= 0);
    CHECK_PUT(1, CALL(fputwc, 'x', stream) == 'x');
    CHECK_PUT(1, CALL(fputwc_unlocked, 'x', stream) == 'x');
    CHECK_PUT(1, CALL(putwc, 'x', stream) == 'x');
    CHECK_PUT(1, CALL(putwc_unlocked, 'x', stream) == 'x');
    CHECK_PUT(1, CALL(putwchar, 'x') == 'x');
    CHECK_PUT(1, CALL(putwchar_unlocked, 'x') == 'x');
    CHECK_PUT(7, CALL(wprintf, L"%d %.1f", 123, 4.5) == 7);
    CHECK_PUT(7, CALL(fwprintf, stream, L"%d %.1f", 123, 4.5) == 7);
    CHECK_PUT(7, CALL(__wprintf_chk, 1, L"%d %.1f", 123, 4.5) == 7);
    CHECK_PUT(7, CALL(__fwprintf_chk, stream, 1, L"%d %.1f", 123, 4.5) == 7);
    CHECK_PUT(2, CALL(vwprintf, L"a%%", none) == 2);
    CHECK_PUT(2, CALL(vfwprintf, stream, L"a%%", none) == 2);
    CHECK_PUT(2, CALL(__vwprintf_chk, 1, L"a%%", none) == 2);
    CHECK_PUT(2, CALL(__vfwprintf_chk, stream, 1, L"a%%", none) == 2);
    va_end(none);
}

void run_checks(void)
{
    narrow_input(stdin = open_sample_stream("r"));
    wide_input(stdin = open_sample_stream("r"));
    narrow_output(stdout = open_sample_stream("w"));
    wide_output(stdout = open_sample_stream("w"));

    FILE *read_only = open_sample_stream("r");
    CHECK_PUT(0, fputs("abc", read_only) == EOF);
    CHECK_PUT(0, fprintf(read_only, "%d", 1) < 0);
    CHECK_PUT(0, putc('x', read_only) == EOF);
}

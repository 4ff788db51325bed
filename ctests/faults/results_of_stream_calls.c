/* stdio gives libc's own results, errno, flags and positions on every sort of stream, and passes
 * on variable arguments whole. */
#include "support/invisible.h"

#include <stdio_ext.h>
#include <wchar.h>

static void observe_state(FILE *stream)
{
    OBSERVE(ferror(stream));
    OBSERVE(feof(stream));
    OBSERVE(__fpending(stream));
    OBSERVE(fwide(stream, 0));
    OBSERVE(ftell(stream));
}

static void narrow_calls(FILE *stream)
{
    static char large[20000];
    char text[32], *line = NULL;
    size_t size = 0;
    OBSERVE_CALL("STDIO_WRITE_CALLS", fputs("first line\n", stream));
    OBSERVE_CALL("STDIO_WRITE_CALLS", fputc(0xff, stream));
    OBSERVE_CALL("STDIO_WRITE_CALLS", fwrite(large, 0, 5, stream));
    OBSERVE_CALL("STDIO_WRITE_CALLS", fprintf(stream, "%d %s\n", 42, "words"));
    observe_state(stream);
    OBSERVE_CALL("STDIO_WRITE_CALLS", fwrite(large, 1000, 20, stream));
    OBSERVE_CALL("STDIO_FLUSH_CALLS", fflush(stream));
    observe_state(stream);
    OBSERVE(fseek(stream, 0, SEEK_SET));
    OBSERVE_CALL("STDIO_READ_CALLS", fgets(text, sizeof text, stream) != NULL);
    OBSERVE_CALL("STDIO_READ_CALLS", fgetc(stream));
    OBSERVE_CALL("STDIO_READ_CALLS", getline(&line, &size, stream));
    OBSERVE_CALL("STDIO_READ_CALLS", fread(large, 0, 5, stream));
    OBSERVE_CALL("STDIO_READ_CALLS", fread(large, 7, 2000, stream));
    OBSERVE_CALL("STDIO_READ_CALLS", fread(large, 7, 2000, stream));
    OBSERVE_CALL("STDIO_READ_CALLS", fgets(text, sizeof text, stream) != NULL);
    free(line);
}

static void wide_calls(FILE *stream)
{
    wchar_t text[32];
    OBSERVE_CALL("STDIO_WRITE_CALLS", fputws(L"wide line\n", stream));
    OBSERVE_CALL("STDIO_WRITE_CALLS", fwprintf(stream, L"%d %.1f", 42, 0.5));
    OBSERVE_CALL("STDIO_FLUSH_CALLS", fflush(stream));
    OBSERVE(fseek(stream, 0, SEEK_SET));
    OBSERVE_CALL("STDIO_READ_CALLS", fgetws(text, 32, stream) != NULL);
    OBSERVE_CALL("STDIO_READ_CALLS", fgetwc(stream));
}

static void use(const char *kind, FILE *stream, void (*calls)(FILE *))
{
    SUBJECT("%s", kind);
    REQUIRE(stream);
    calls(stream);
    observe_state(stream);
    OBSERVE(fclose(stream));
}

static FILE *without_descriptor(void)
{
    FILE *stream = fopen("orphan", "w+");
    REQUIRE(stream && close(fileno(stream)) == 0);
    return stream;
}

/* More integers and more doubles than registers hold, and %m, which prints errno. */
static void variable_arguments(void)
{
    char got[256] = "", want[256];
    FILE *stream = fmemopen(got, sizeof got, "w");
#define ARGUMENTS                                                                                \
    "%m %d %d %d %d %d %d %s %g %g %g %g %g %g %g %g %g %Lg", 1, 2, 3, 4, 5, 6, "seven", .1, .2, \
        .3, .4, .5, .6, .7, .8, .9, 1.5L
    SUBJECT("variable arguments");
    OBSERVE_CALL("STDIO_WRITE_CALLS", fprintf(stream, ARGUMENTS));
    REQUIRE(fclose(stream) == 0);
    OBSERVE(snprintf(want, sizeof want, ARGUMENTS));
    REQUIRE(strcmp(got, want) == 0);
}

static void scenario(void)
{
    use("file", fopen("narrow", "w+"), narrow_calls);
    use("appending", fopen("narrow", "a+"), narrow_calls);
    use("read-only", fopen("narrow", "r"), narrow_calls);
    use("mapped", fopen("narrow", "rm"), narrow_calls);
    use("write-only", fopen("narrow", "w"), narrow_calls);
    use("full device", fopen("/dev/full", "w"), narrow_calls);
    use("folder", fopen(".", "r"), narrow_calls);
    use("memory", fmemopen(NULL, 30000, "w+"), narrow_calls);
    use("closed descriptor", without_descriptor(), narrow_calls);
    use("wide file", fopen("wide", "w+"), wide_calls);
    use("wide full device", fopen("/dev/full", "w"), wide_calls);
    use("command input", popen("cat >/dev/null; exit 3", "w"), narrow_calls);
    use("command output", popen("echo one; echo two; exit 4", "r"), narrow_calls);
    variable_arguments();
    OBSERVE(fopen("missing", "r") != NULL);
    OBSERVE(fopen("narrow", "?") != NULL);
    OBSERVE(freopen("missing", "r", fopen("narrow", "r")) != NULL);
    OBSERVE_CALL("STDIO_FLUSH_CALLS", fflush(NULL));
}

int main(void)
{
    check_invisible(scenario);
    return failed;
}

/* Chooses the format and the file to write, and reports what could not be written. */
#include "cli/report/output.h"

#include "cli/messages.h"
#include "cli/output_path.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct output *output = state->input;
    guint64 top;
    switch (key) {
    case ARGP_KEY_INIT:
        output->top = 10;
        return 0;
    case 'f':
        output->format = g_strstrip(argument);
        return 0;
    case 'o':
        output->path = strcmp(argument, "-") == 0 ? NULL : argument;
        return 0;
    case 'n':
        if (!g_ascii_string_to_unsigned(argument, 10, 0, G_MAXINT, &top, NULL))
            fail(EXIT_USAGE, "--top takes a number of rows, or 0 for all, not '%s'", argument);
        output->top = top ? top : G_MAXINT;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

const struct argp output_options = {
    .options =
        (const struct argp_option[]){
            { .name = "format",
              .key = 'f',
              .arg = "FORMAT",
              .doc = "Write this format (default: by the extension of FILE, or else text)" },
            { .name = "output",
              .key = 'o',
              .arg = "FILE",
              .doc = "Write to FILE, not standard output" },
            { .name = "top",
              .key = 'n',
              .arg = "N",
              .doc = "Show N rows in each text table (default: 10; 0 shows all)" },
            { 0 },
        },
    .parser = parse_option,
};

static bool has_extension(const char *path, const char *extension)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    g_autofree char *suffix = g_strconcat(".", extension, NULL);
    return g_str_has_suffix(lower, suffix);
}

size_t output_format(const struct output *output, const char *const *names)
{
    const char *wanted = output->format;
    if (!wanted && output->path) {
        if (has_extension(output->path, "trace.json") && g_strv_contains(names, "trace"))
            wanted = "trace";
        else if (has_extension(output->path, "htm"))
            wanted = "html";
    }
    for (size_t i = 0; names[i]; i++)
        if (wanted ? g_ascii_strcasecmp(wanted, names[i]) == 0
                   : output->path && has_extension(output->path, names[i]))
            return i;
    if (output->format)
        fail(EXIT_USAGE, "there is no format '%s'. Use one of: %s", output->format,
             g_strjoinv(", ", (char **)names));
    return 0;
}

static _Noreturn void fail_to_write(const struct output *output)
{
    fail(EXIT_FAILURE, "cannot write '%s': %s", output->path ? output->path : "standard output",
         strerror(errno));
}

FILE *output_open(const struct output *output)
{
    if (!output->path)
        return stdout;
    refuse_to_overwrite_recording(output->path);
    FILE *stream = fopen(output->path, "w");
    if (!stream)
        fail_to_write(output);
    return stream;
}

void output_close(const struct output *output, FILE *stream)
{
    bool failed = ferror(stream);
    if (fclose(stream) != 0 || failed)
        fail_to_write(output);
}

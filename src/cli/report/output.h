/* Where report and diff write, and the options they share. */
#ifndef CLI_REPORT_OUTPUT_H
#define CLI_REPORT_OUTPUT_H

#include <argp.h>
#include <stdio.h>

struct output {
    const char *path;   /* NULL for standard output */
    const char *format; /* as typed, or NULL */
    size_t top;
};

/* An argp child for --format, --output and --top, whose input is a struct output. */
extern const struct argp output_options;

/* The index in `names` of the format that was asked for, else of the one that the output's
 * extension names, else 0. `names` ends with NULL. */
size_t output_format(const struct output *output, const char *const *names);

/* Both end the command if they fail. No recording is ever overwritten. */
FILE *output_open(const struct output *output);
void output_close(const struct output *output, FILE *stream);

#endif

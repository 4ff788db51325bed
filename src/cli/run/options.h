/* The options of every subcommand that runs a program. */
#ifndef CLI_RUN_OPTIONS_H
#define CLI_RUN_OPTIONS_H

#include "cli/run/selection.h"

#include <argp.h>

/* Times are in nanoseconds, and 0 where they were not given. */
struct run_options {
    char **command;
    const char *output;
    struct selection selection;
    uint64_t interval;
    uint64_t delay;
    uint64_t duration;
    bool starts_paused;
    bool leaves_children;
    int pause_signal;
    int sample_signal;
};

/* Child parsers, whose input is a struct run_options. Parse with ARGP_IN_ORDER. */
extern const struct argp command_parser; /* COMMAND, --delay, --duration and --no-follow */
extern const struct argp control_parser; /* -e, -I and pausing */

/* Takes a number with ns, us, ms, s, m or h after it. A bare number is in `bare_unit`. */
uint64_t parse_time(const char *option, const char *text, uint64_t bare_unit);

/* Takes a number of bytes with an optional K, M or G. */
uint64_t parse_size(const char *option, const char *text);

#endif

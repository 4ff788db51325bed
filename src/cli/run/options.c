/* Parses the options of a run. */
#include "cli/run/options.h"

#include "cli/messages.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

struct unit_name {
    const char *name;
    double factor;
};

static uint64_t parse_amount(const char *option, const char *text, const struct unit_name *units,
                             const char *examples)
{
    char *end;
    double number = g_ascii_strtod(text, &end);
    g_autofree char *unit = g_strstrip(g_strdup(end));
    while (units->name && g_ascii_strcasecmp(unit, units->name) != 0)
        units++;
    double amount = number * units->factor;
    if (end == text || !units->name || !(amount >= 0 && amount < 0x1p60))
        fail(EXIT_USAGE, "%s cannot be '%s': give it as in %s", option, text, examples);
    return (uint64_t)(amount + 0.5);
}

uint64_t parse_time(const char *option, const char *text, uint64_t bare_unit)
{
    const struct unit_name units[] = {
        { "", (double)bare_unit },
        { "ns", 1 },
        { "us", 1e3 },
        { "ms", 1e6 },
        { "s", 1e9 },
        { "m", 60e9 },
        { "min", 60e9 },
        { "h", 3600e9 },
        { NULL, 0 },
    };
    return parse_amount(option, text, units, "250us, 100ms or 1.5s");
}

uint64_t parse_size(const char *option, const char *text)
{
    static const struct unit_name units[] = {
        { "", 1 },         { "B", 1 },       { "K", 0x1p10 },   { "KB", 0x1p10 },
        { "KiB", 0x1p10 }, { "M", 0x1p20 },  { "MB", 0x1p20 },  { "MiB", 0x1p20 },
        { "G", 0x1p30 },   { "GB", 0x1p30 }, { "GiB", 0x1p30 }, { NULL, 0 },
    };
    return parse_amount(option, text, units, "500K, 64M or 2G");
}

static uint64_t parse_period(const char *option, const char *text, uint64_t bare_unit)
{
    uint64_t period = parse_time(option, text, bare_unit);
    if (period < NSEC_PER_MSEC)
        fail(EXIT_USAGE, "%s cannot be '%s': the least is 1ms", option, text);
    return period;
}

static int signal_named(const char *name)
{
    /* glibc has no sigabbrev_np before 2.32. The numbers are the same on every supported CPU. */
    static const char *const names[] = {
        NULL,   "HUP",  "INT",  "QUIT", "ILL",    "TRAP",   "ABRT",  "BUS",  "FPE",  "KILL", "USR1",
        "SEGV", "USR2", "PIPE", "ALRM", "TERM",   "STKFLT", "CHLD",  "CONT", "STOP", "TSTP", "TTIN",
        "TTOU", "URG",  "XCPU", "XFSZ", "VTALRM", "PROF",   "WINCH", "POLL", "PWR",  "SYS",
    };
    gint64 number;
    if (g_ascii_string_to_signed(name, 10, 1, SIGRTMAX, &number, NULL))
        return (int)number;
    for (int candidate = 1; candidate < (int)G_N_ELEMENTS(names); candidate++)
        if (g_strcmp0(names[candidate], name) == 0)
            return candidate;
    if (strcmp(name, "RTMIN") == 0)
        return SIGRTMIN;
    if (g_str_has_prefix(name, "RTMIN+") &&
        g_ascii_string_to_signed(name + strlen("RTMIN+"), 10, 0, SIGRTMAX - SIGRTMIN, &number,
                                 NULL))
        return SIGRTMIN + (int)number;
    return 0;
}

static int parse_signal(const char *option, const char *text)
{
    g_autofree char *name = g_strstrip(g_ascii_strup(text, -1));
    int number = signal_named(g_str_has_prefix(name, "SIG") ? name + strlen("SIG") : name);
    if (!number || number == SIGKILL || number == SIGSTOP || number == SIGCHLD ||
        (number > SIGSYS && number < SIGRTMIN))
        fail(EXIT_USAGE, "%s cannot be '%s': name a signal that iosync can catch, such as USR1",
             option, text);
    return number;
}

enum {
    OPTION_DELAY = 0x200,
    OPTION_DURATION,
    OPTION_NO_FOLLOW,
    OPTION_START_PAUSED,
    OPTION_PAUSE_SIGNAL,
    OPTION_SAMPLE_SIGNAL
};

static error_t parse_command_option(int key, char *argument, struct argp_state *state)
{
    struct run_options *options = state->input;
    switch (key) {
    case OPTION_DELAY:
        options->delay = parse_time("--delay", argument, NSEC_PER_MSEC);
        return 0;
    case OPTION_DURATION:
        options->duration = parse_period("--duration", argument, NSEC_PER_SEC);
        return 0;
    case OPTION_NO_FOLLOW:
        options->leaves_children = true;
        return 0;
    case ARGP_KEY_ARG:
        options->command = state->argv + state->next - 1;
        state->next = state->argc;
        return 0;
    case ARGP_KEY_END:
        if (!options->command)
            fail(EXIT_USAGE, "there is no command to run. Usage: %s [OPTION...] -- COMMAND...",
                 state->name);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static error_t parse_control_option(int key, char *argument, struct argp_state *state)
{
    struct run_options *options = state->input;
    switch (key) {
    case 'e':
        selection_add(&options->selection, argument);
        return 0;
    case 'I':
        options->interval = parse_period("-I", argument, NSEC_PER_MSEC);
        return 0;
    case OPTION_START_PAUSED:
        options->starts_paused = true;
        return 0;
    case OPTION_PAUSE_SIGNAL:
        options->pause_signal = parse_signal("--pause-signal", argument);
        return 0;
    case OPTION_SAMPLE_SIGNAL:
        options->sample_signal = parse_signal("--sample-signal", argument);
        return 0;
    case ARGP_KEY_END:
        if (options->pause_signal && options->pause_signal == options->sample_signal)
            fail(EXIT_USAGE, "--pause-signal and --sample-signal must differ");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_option command_options[] = {
    { "delay", OPTION_DELAY, "MS", 0, "Start after this long", 0 },
    { "duration", OPTION_DURATION, "S", 0, "Stop after this long. The program runs on", 0 },
    { "no-follow", OPTION_NO_FOLLOW, NULL, 0, "Leave out child processes", 0 },
    { 0 },
};

static const struct argp_option control_options[] = {
    { "event", 'e', "EVENT,...", 0, "Count these: iosync's (see 'iosync list') or libpfm4's", 0 },
    { "interval", 'I', "MS", 0, "Take a sample this often", 0 },
    { "start-paused", OPTION_START_PAUSED, NULL, 0,
      "Wait for the pause signal, or for iosync_resume in the program", 0 },
    { "pause-signal", OPTION_PAUSE_SIGNAL, "SIGNAL", 0, "Pause or resume when iosync gets this",
      0 },
    { "sample-signal", OPTION_SAMPLE_SIGNAL, "SIGNAL", 0, "Take a sample when iosync gets this",
      0 },
    { 0 },
};

const struct argp command_parser = { .options = command_options, .parser = parse_command_option };
const struct argp control_parser = { .options = control_options, .parser = parse_control_option };

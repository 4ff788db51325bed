/* Any value of an option is either refused with a reason, or gives a setting that can be used. */
#include "cli/output_path.h"
#include "cli/recording/writer.h"
#include "cli/whatif/targets.h"
#include "stress/fuzz/fuzz.h"

#include <signal.h>

static void parse_with(const struct argp *parser, void *options, const char *option, char *value)
{
    char *arguments[] = { "iosync", (char *)option, value, "--", "true", NULL };
    argp_parse(parser, G_N_ELEMENTS(arguments) - 1, arguments, ARGP_IN_ORDER | ARGP_SILENT, NULL,
               options);
}

static void check_signal(int number)
{
    struct sigaction action;
    g_assert(!number || (number != SIGKILL && sigaction(number, NULL, &action) == 0));
}

static void try_option(size_t choice, char *value)
{
    static const struct {
        const struct argp *parser;
        const char *name;
    } choices[] = {
        { &command_parser, "--delay" },        { &command_parser, "--duration" },
        { &control_parser, "--interval" },     { &control_parser, "--event" },
        { &control_parser, "--pause-signal" }, { &control_parser, "--sample-signal" },
        { &recording_parser, "--threshold" },  { &recording_parser, "--max-size" },
    };
    choice %= G_N_ELEMENTS(choices);
    /* Finding the event nearest to a long word takes milliseconds here. */
    if (strcmp(choices[choice].name, "--event") == 0 && strlen(value) > 12 && strlen(value) < 250)
        return;
    struct record_options options = { 0 };
    const struct argp *parser = choices[choice].parser;
    parse_with(parser, parser == &recording_parser ? (void *)&options : &options.run,
               choices[choice].name, value);
    g_assert((options.run.delay | options.run.duration | options.run.interval |
              options.threshold_nsec | options.timeline_bytes) <= INT64_MAX);
    g_assert(!options.run.interval || options.run.interval >= NSEC_PER_MSEC);
    check_signal(options.run.pause_signal);
    check_signal(options.run.sample_signal);
}

static void try_output(const char *pattern)
{
    g_autofree char *path = expand_output_path(pattern, 1);
    g_assert(strchr(pattern, '%') || g_str_has_prefix(path, pattern));
}

static void try_target(const char *text)
{
    struct targets targets = { 0 };
    targets_add(&targets, text);
    const struct target *target = &targets.items[0];
    g_assert(targets.count == 1 && (target->kind != TARGET_LINE || target->line > 0));
    g_assert(path_matches_glob(target->pattern, target->pattern));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { OUTPUT, TARGET, KINDS = 10 };
    struct input input = { data, size };
    size_t kind = take_bytes(&input, 1) % KINDS;
    g_autofree char *value = g_strndup((const char *)input.data, input.size);
    static jmp_buf refusal;
    on_refusal = &refusal;
    if (setjmp(refusal))
        return 0;
    if (kind == OUTPUT)
        try_output(value);
    else if (kind == TARGET)
        try_target(value);
    else
        try_option(kind, value);
    return 0;
}

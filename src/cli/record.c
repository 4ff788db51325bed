/* iosync record: runs a command, and records which file, which lock and which line. */
#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/recording/writer.h"

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    (void)argument;
    if (key != ARGP_KEY_INIT)
        return ARGP_ERR_UNKNOWN;
    struct record_options *options = state->input;
    state->child_inputs[0] = options;
    state->child_inputs[1] = state->child_inputs[2] = &options->run;
    return 0;
}

int record_main(int argc, char **argv)
{
    static struct record_options options = { .run.interval = 100 * NSEC_PER_MSEC };
    static struct writer writer;
    const struct argp_child children[] = { { .argp = &recording_parser },
                                           { .argp = &command_parser },
                                           { .argp = &control_parser },
                                           { 0 } };
    const struct argp parser = {
        .parser = parse_option,
        .args_doc = "-- COMMAND...",
        .children = children,
        .doc = "Run COMMAND, and record its I/O and waiting by file, lock and call path, for "
               "'iosync report'.\vTimes also take a unit, as in 250ms or 1.5s."
    };
    argp_parse(&parser, argc, argv, ARGP_IN_ORDER, NULL, &options);

    writer_prepare(&writer, &options, 0);
    writer_start(&writer);
    run_to_end(&writer.run);
    if (!writer_finish(&writer) && writer.run.wait_status == 0)
        return EXIT_TROUBLE;
    exit_like(writer.run.wait_status);
}

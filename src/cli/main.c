/* The iosync command: hands over to a subcommand. */
#include "cli/commands.h"
#include "cli/messages.h"

#include <argp.h>
#include <string.h>

const char *argp_program_version = "iosync " PACKAGE_VERSION;

static const struct command {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} commands[] = {
    { "list", list_main, "List the events" },
    { "stat", stat_main, "Count a program's I/O and waiting" },
    { "record", record_main, "Record them by file, lock and call path" },
    { "report", report_main, "Show which files, locks and lines took the time" },
    { "diff", diff_main, "Show what changed between two recordings" },
    { "whatif", whatif_main, "Predict what a faster lock, file or line would gain" },
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    if (key == ARGP_KEY_NO_ARGS)
        argp_state_help(state, stderr, ARGP_HELP_STD_HELP | ARGP_HELP_EXIT_ERR);
    if (key == ARGP_KEY_ARG && g_ascii_strcasecmp(argument, "help") == 0)
        argp_state_help(state, stdout, ARGP_HELP_STD_HELP);
    if (key != ARGP_KEY_ARG)
        return ARGP_ERR_UNKNOWN;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_ascii_strcasecmp(argument, commands[i].name) == 0) {
            static char name[32];
            g_snprintf(name, sizeof name, "iosync %s", commands[i].name);
            state->argv[state->next - 1] = name;
            *(int *)state->input =
                commands[i].run(state->argc - state->next + 1, state->argv + state->next - 1);
            state->next = state->argc;
            return 0;
        }
    }
    fail(EXIT_USAGE, "there is no command '%s'. See 'iosync --help'", argument);
}

int main(int argc, char **argv)
{
    struct argp_option options[G_N_ELEMENTS(commands) + 2] = { { .doc = "Commands:" } };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        options[i + 1] = (struct argp_option){ .name = commands[i].name,
                                               .flags = OPTION_DOC | OPTION_NO_USAGE,
                                               .doc = commands[i].summary,
                                               .group = (int)i + 1 };
    const struct argp parser = {
        .options = options,
        .parser = parse_option,
        .args_doc = "COMMAND [ARGUMENT...]",
        .doc = "Count, locate and weigh a program's I/O and waiting.\v"
               "'iosync COMMAND --help' describes a command.",
    };
    int status = 0;
    argp_err_exit_status = EXIT_USAGE;
    argp_parse(&parser, argc, argv, ARGP_IN_ORDER, NULL, &status);
    return status;
}

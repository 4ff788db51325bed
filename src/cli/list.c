/* iosync list: prints the event catalogue. */
#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/text.h"
#include "format/events.h"

#include <argp.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

struct request {
    const char *pattern;
    bool as_markdown;
};

enum { OPTION_MARKDOWN = 256 };

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct request *request = state->input;
    if (key == OPTION_MARKDOWN)
        request->as_markdown = true;
    else if (key == ARGP_KEY_ARG && state->arg_num == 0)
        request->pattern = g_strstrip(argument);
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

static bool matches(const struct event *event, const char *pattern)
{
    pattern = without_event_prefix(pattern);
    int code = event_find(pattern);
    if (code != NO_EVENT && event == &events[code & CODE_INDEX_MASK])
        return true;
    g_autofree char *glob = g_strdup_printf(strpbrk(pattern, "*?[") ? "%s" : "*%s*", pattern);
    return fnmatch(glob, event->name, FNM_CASEFOLD) == 0 ||
           fnmatch(glob, event->group, FNM_CASEFOLD) == 0;
}

static void print_event(int code, bool starts_group, bool as_markdown)
{
    const struct event *event = &events[code];
    if (starts_group)
        printf(as_markdown ? "\n### %s\n\n| Event | Unit | Meaning |\n|---|---|---|\n" : "\n%s\n",
               event->group);
    printf(as_markdown ? "| `%s` | %s | %s |\n" : "  %-23s %-14s %s\n", event->name,
           event_units(code), event->description);
}

static void print_qualifiers(void)
{
    puts("\nQualifiers of READ_* and WRITE_* events");
    for (int code = EVENT_READ_BYTES; (code = event_next_qualifier(code)) != NO_EVENT;) {
        char name[EVENT_NAME_SIZE];
        event_name(code, name, sizeof name);
        if (!(code & CODE_PROCESS))
            printf("  %-38s %s\n", strchr(name, ':'), event_qualifier_description(code));
    }
    puts("\n-e also takes hardware and kernel events by their libpfm4 names: cycles, "
         "perf::TASK-CLOCK...");
}

int list_main(int argc, char **argv)
{
    static const struct argp_option options[] = {
        { .name = "markdown", .key = OPTION_MARKDOWN, .doc = "Print Markdown tables" },
        { 0 },
    };
    static const struct argp parser = {
        .options = options,
        .parser = parse_option,
        .args_doc = "[PATTERN]",
        .doc = "List the events whose name or group contains PATTERN, or matches it as a glob.",
    };
    struct request request = { "", false };
    argp_parse(&parser, argc, argv, 0, NULL, &request);

    const char *group = "";
    for (int code = 0; code < EVENT_COUNT; code++) {
        if (matches(&events[code], request.pattern)) {
            print_event(code, strcmp(group, events[code].group) != 0, request.as_markdown);
            group = events[code].group;
        }
    }
    if (!*group)
        fail(EXIT_FAILURE,
             "no event matches '%s'. Hardware and kernel events are not listed, but -e takes them "
             "by their libpfm4 names",
             request.pattern);
    if (!*request.pattern && !request.as_markdown)
        print_qualifiers();
    if (fflush(stdout) != 0 || ferror(stdout))
        fail(EXIT_TROUBLE, "cannot write the list: %s", g_strerror(errno));
    return 0;
}

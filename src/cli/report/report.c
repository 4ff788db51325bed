/* iosync report: merges recordings, and prints them in one of the formats. */
#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/report/formats.h"
#include "cli/report/output.h"
#include "cli/report/predictions.h"

#include <stdlib.h>

static const struct format {
    const char *name;
    void (*print)(FILE *stream, const struct report *report, const struct view *view);
    bool takes_metric, needs_timeline, needs_experiments;
} formats[] = {
    { .name = "text", .print = format_text, .takes_metric = true },
    { .name = "json", .print = format_json },
    { .name = "csv", .print = format_csv },
    { .name = "html", .print = format_html, .takes_metric = true, .needs_timeline = true },
    { .name = "folded", .print = format_folded, .takes_metric = true },
    { .name = "trace", .print = format_trace, .needs_timeline = true },
    { .name = "coz", .print = format_coz, .needs_experiments = true },
};

struct request {
    struct output output;
    struct view view;
    char **recordings;
    size_t count;
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct request *request = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &request->output;
        return 0;
    case 'm':
        request->view.metric = metric_parse(argument);
        request->view.metric_chosen = true;
        return 0;
    case ARGP_KEY_ARGS:
        request->recordings = state->argv + state->next;
        request->count = state->argc - state->next;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct format *choose_format(const struct request *request)
{
    const char *names[G_N_ELEMENTS(formats) + 1] = { 0 };
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        names[i] = formats[i].name;
    const struct format *format = &formats[output_format(&request->output, names)];
    if (request->view.metric_chosen && !format->takes_metric)
        warn_user("--metric has no effect on the %s format", format->name);
    return format;
}

int report_main(int argc, char **argv)
{
    static const struct argp_option options[] = {
        { .name = "metric",
          .key = 'm',
          .arg = "NAME",
          .doc = "Weigh call paths by this event, such as WRITE_BYTES or SYNC_WAIT_NS (default: "
                 "the time in I/O and waiting)" },
        { 0 },
    };
    static const struct argp_child children[] = { { .argp = &output_options }, { 0 } };
    static const struct argp parser = {
        .options = options,
        .parser = parse_option,
        .args_doc = "[RECORDING...]",
        .doc = "Show which files, locks and lines took the time.\v"
               "Several recordings are merged. With none, ./iosync.data is read.\n"
               "FORMAT is text, json, csv, html, folded (for flame-graph tools), trace (for "
               "Perfetto) or coz (for Coz's viewer).",
        .children = children,
    };
    char default_path[] = "iosync.data";
    struct request request = {
        .view.metric = metric_default(),
        .recordings = (char *[]){ default_path },
        .count = 1,
    };
    argp_parse(&parser, argc, argv, 0, NULL, &request);
    request.view.top = request.output.top;
    const struct format *format = choose_format(&request);

    struct report *report = report_load(request.recordings, request.count, format->needs_timeline);
    if (format->needs_experiments && !report->targets.count)
        fail(EXIT_FAILURE, "there are no what-if results to write. %s",
             report_has_whatif(report) ? report->whatif_advice : "Make some with 'iosync whatif'.");
    FILE *stream = output_open(&request.output);
    format->print(stream, report, &request.view);
    output_close(&request.output, stream);
    report_free(report);
    return 0;
}

/* iosync diff: shows what changed from one recording to another. */
#include "cli/commands.h"
#include "cli/messages.h"
#include "cli/report/changes.h"
#include "cli/report/layout.h"
#include "cli/report/output.h"
#include "cli/report/sections.h"
#include "cli/run/selection.h"
#include "cli/text.h"

#include <string.h>

struct request {
    struct output output;
    char *paths[SIDES];
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct request *request = state->input;
    if (key == ARGP_KEY_INIT)
        state->child_inputs[0] = &request->output;
    else if (key == ARGP_KEY_ARG && state->arg_num < SIDES)
        request->paths[state->arg_num] = argument;
    else if (key == ARGP_KEY_ARG || (key == ARGP_KEY_END && state->arg_num < SIDES))
        argp_error(state, "name two recordings, as in 'iosync diff iosync.data.old iosync.data'");
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

/* The name is an event's, or a figure's, whose ending gives its unit. */
static struct quantity write_figure(const char *name, int64_t value)
{
    if (strcmp(name, "ns") == 0 || g_str_has_suffix(name, "_ns"))
        return text_time(value);
    if (g_str_has_suffix(name, "bytes"))
        return text_bytes(value);
    return text_event_value(event_find(name), value);
}

static void add_change(struct table *table, const struct change *change, const char *unit)
{
    int64_t before = change->figures[BEFORE][0], after = change->figures[AFTER][0];
    int64_t difference = plus(after, -before);
    table_cell(table, "%s", write_figure(unit, before).text);
    table_cell(table, "%s", write_figure(unit, after).text);
    table_cell(table, "%s%s", difference > 0 ? "+" : "", write_figure(unit, difference).text);
    if (before > 0 && after / 10 >= before)
        table_cell(table, "x%s", text_count(after / before).text);
    else if (before > 0)
        table_cell(table, "%+.1f%%", 100 * share(difference, before));
}

static void print_totals(FILE *stream, const struct comparison *totals)
{
    struct table table = TABLE("Totals", "Before", "After", "Change", "Relative");
    for (size_t i = 0; i < totals->changes.count; i++) {
        const struct change *change = totals->changes.at[i];
        int code = event_find(change->name);
        /* Another default has the same time, in nanoseconds. */
        if (is_default_event(code) && events[code].unit == UNIT_USEC)
            continue;
        table_row(&table, "%s", g_str_equal(change->name, "wall_ns") ? "Wall time" : change->name);
        add_change(&table, change, change->name);
    }
    table_finish(stream, &table, 0);
}

static void add_other_figures(struct table *table, const struct comparison *comparison,
                              const struct change *change)
{
    enum { PER_LINE = 2 };
    const char *line = NULL;
    for (size_t i = 1, shown = 0; comparison->figure_names[i]; i++) {
        const char *name = comparison->figure_names[i];
        int64_t before = change->figures[BEFORE][i], after = change->figures[AFTER][i];
        if (before == after)
            continue;
        line = phrase("%s%s%s: %s -> %s", line ? line : "", line ? "; " : "", name,
                      write_figure(name, before).text, write_figure(name, after).text);
        if (++shown % PER_LINE == 0)
            table_remark(table, "%s", g_steal_pointer(&line));
    }
    if (line)
        table_remark(table, "%s", line);
}

static void print_comparison(FILE *stream, const char *title, const struct comparison *comparison,
                             size_t top)
{
    struct table table = TABLE(title, "Kind", "Before", "After", "Change", "Relative");
    for (size_t i = 0; i < MIN(comparison->changes.count, top); i++) {
        const struct change *change = comparison->changes.at[i];
        table_row(&table, "%s", change->name);
        table_cell(&table, "%.10s", change->kind);
        add_change(&table, change, comparison->figure_names[0]);
        add_other_figures(&table, comparison, change);
    }
    table_finish(stream, &table, comparison->changes.count);
}

static void print_text(FILE *stream, struct report *const *reports,
                       const struct comparison *comparisons, size_t top)
{
    for (enum side side = 0; side < SIDES; side++) {
        const struct run *run = reports[side]->runs.at[0];
        print_paragraph(stream, side == BEFORE ? "Before: " : "After:  ",
                        phrase("%s (%s)", run->path, run->command));
        for (size_t i = 0; i < reports[side]->notes.count; i++)
            print_paragraph(stream, "        - ",
                            ((const struct note *)reports[side]->notes.at[i])->text);
    }
    const char *gap = "\nFindings\n";
    for (enum side side = 0; side < SIDES; side++) {
        for (size_t i = 0; i < reports[side]->findings.count; i++) {
            const struct finding *finding = reports[side]->findings.at[i];
            bool is_in_both = has_finding(reports[!side], finding);
            if (side == BEFORE && is_in_both)
                continue;
            fputs(gap, stream);
            gap = "";
            print_paragraph(stream,
                            side == BEFORE ? "  Gone:  "
                            : is_in_both   ? "  Still: "
                                           : "  New:   ",
                            finding->text);
        }
    }
    print_totals(stream, &comparisons[COMPARE_TOTALS]);
    print_comparison(stream, "Files, by time", &comparisons[COMPARE_FILES], top);
    print_comparison(stream, "Locks, by wait", &comparisons[COMPARE_LOCKS], top);
    print_comparison(stream, "Functions, by time", &comparisons[COMPARE_FUNCTIONS], top);
    size_t count = 0;
    for (int i = 0; i < COMPARISONS; i++)
        count += comparisons[i].changes.count;
    if (!count)
        fputs("\nNothing changed.\n", stream);
}

static json_t *describe_change(const struct comparison *comparison, const struct change *change)
{
    json_t *object = json_pack("{so}", "name", text_json(change->name));
    if (change->kind)
        set_member(object, "kind", text_json(change->kind));
    for (size_t i = 0; comparison->figure_names[i]; i++)
        set_member(object, comparison->figure_names[i],
                   json_pack("{sI sI}", "before", (json_int_t)change->figures[BEFORE][i], "after",
                             (json_int_t)change->figures[AFTER][i]));
    return object;
}

static void print_json(FILE *stream, struct report *const *reports,
                       const struct comparison *comparisons)
{
    json_t *object = json_object();
    for (enum side side = 0; side < SIDES; side++) {
        const struct report *report = reports[side];
        json_t *findings = json_array();
        for (size_t i = 0; i < report->findings.count; i++)
            if (!has_finding(reports[!side], report->findings.at[i]))
                json_array_append_new(findings, describe_finding(report, report->findings.at[i]));
        set_member(object, side == BEFORE ? "before" : "after", describe_summary(report));
        set_member(object, side == BEFORE ? "findings_gone" : "findings_new", findings);
    }
    for (const struct comparison *comparison = comparisons; comparison < comparisons + COMPARISONS;
         comparison++) {
        json_t *list = json_array();
        for (size_t i = 0; i < comparison->changes.count; i++)
            json_array_append_new(list, describe_change(comparison, comparison->changes.at[i]));
        set_member(object, comparison->name, list);
    }
    write_json(stream, object);
    fputc('\n', stream);
}

int diff_main(int argc, char **argv)
{
    static const struct argp_child children[] = { { .argp = &output_options }, { 0 } };
    static const struct argp parser = {
        .parser = parse_option,
        .args_doc = "BEFORE AFTER",
        .doc = "Show what changed from one recording to another.\vFORMAT is text or json.",
        .children = children,
    };
    struct request request = { 0 };
    argp_parse(&parser, argc, argv, 0, NULL, &request);
    bool as_json = output_format(&request.output, (const char *const[]){ "text", "json", NULL });

    struct report *reports[SIDES];
    for (enum side side = 0; side < SIDES; side++)
        reports[side] = report_load(&request.paths[side], 1, false);
    struct comparison comparisons[COMPARISONS];
    compare_reports(reports, comparisons);

    FILE *stream = output_open(&request.output);
    if (as_json)
        print_json(stream, reports, comparisons);
    else
        print_text(stream, reports, comparisons, request.output.top);
    output_close(&request.output, stream);

    for (int i = 0; i < COMPARISONS; i++)
        rows_clear(&comparisons[i].changes);
    for (enum side side = 0; side < SIDES; side++)
        report_free(reports[side]);
    return 0;
}

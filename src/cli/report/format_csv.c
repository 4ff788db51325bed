/* The CSV report: one table, whose first column says what each row is. */
#include "cli/report/formats.h"

#include "cli/report/sections.h"
#include "cli/text.h"

/* Fields of the JSON report. A row leaves empty those that it does not have. */
#define NAME(name) #name,
static const char *const columns[] = {
    "name",
    "path",
    "kind",
    "peer",
    "site",
    "operation",
    "file",
    "value",
    "ns",
    "calls",
    "bytes",
    "estimated",
    FILE_COUNTERS(NAME) "left_open",
    "slowest_ns",
    "acquisitions",
    "contended",
    "wait_ns",
    "longest_ns",
    "target",
    "speedup",
    "gain",
    "error",
    "experiments",
    "text",
};
#undef NAME

static void write_field(FILE *stream, json_t *value)
{
    if (json_is_object(value))
        value = json_object_get(value, "label");
    if (json_is_string(value))
        text_write_csv(stream, json_string_value(value));
    else if (json_is_integer(value))
        fprintf(stream, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (value && !json_is_null(value))
        write_json(stream, json_incref(value));
}

/* Takes over the reference to `row`. */
static void write_row(FILE *stream, const char *table, json_t *row)
{
    fputs(table, stream);
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        fputc_unlocked(',', stream);
        write_field(stream, json_object_get(row, columns[i]));
    }
    fputc('\n', stream);
    json_decref(row);
}

static void write_section(FILE *stream, const struct report *report, const struct section *section)
{
    const struct rows *rows = section_rows(section, report);
    for (size_t i = 0; i < rows->count; i++) {
        json_auto_t *row = section->describe(report, rows->at[i]);
        json_t *points = json_object_get(row, "points");
        if (!points)
            write_row(stream, section->name,
                      json_is_string(row) ? json_pack("{sO}", "text", row) : json_incref(row));
        for (size_t j = 0; j < json_array_size(points); j++) {
            json_t *point = json_array_get(points, j);
            json_object_set(point, "target", json_object_get(row, "target"));
            write_row(stream, section->name, json_incref(point));
        }
    }
}

void format_csv(FILE *stream, const struct report *report, const struct view *view G_GNUC_UNUSED)
{
    static const char *const flat[] = { "notes", "findings", "whatif", "files",
                                        "locks", "lines",    NULL };
    fputs("table", stream);
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
        fprintf(stream, ",%s", columns[i]);
    fputc('\n', stream);

    json_auto_t *summary = describe_summary(report);
    const char *event;
    json_t *value;
    json_object_foreach(json_object_get(summary, "totals"), event, value)
        write_row(stream, "totals", json_pack("{ss sO}", "name", event, "value", value));
    for (const struct section *section = sections; section->name; section++)
        if (g_strv_contains(flat, section->name))
            write_section(stream, report, section);
}

/* The JSON report: one object, with a line for each row so that grep and diff work on it. */
#include "cli/report/formats.h"

#include "cli/report/sections.h"

void format_json(FILE *stream, const struct report *report, const struct view *view G_GNUC_UNUSED)
{
    json_auto_t *summary = describe_summary(report);
    const char *name, *separator = "{";
    json_t *value;
    json_object_foreach(summary, name, value)
    {
        fprintf(stream, "%s\n\"%s\": ", separator, name);
        write_json(stream, json_incref(value));
        separator = ",";
    }
    for (const struct section *section = sections; section->name; section++) {
        const struct rows *rows = section_rows(section, report);
        fprintf(stream, ",\n\"%s\": [", section->name);
        for (size_t i = 0; i < rows->count; i++) {
            fputs(i ? ",\n  " : "\n  ", stream);
            write_json(stream, section->describe(report, rows->at[i]));
        }
        fputs(rows->count ? "\n]" : "]", stream);
    }
    fputs("\n}\n", stream);
}

/* The report's rows as JSON values: the one definition of the fields of JSON, CSV and HTML. */
#ifndef CLI_REPORT_SECTIONS_H
#define CLI_REPORT_SECTIONS_H

#include "cli/report/model.h"

#include <jansson.h>
#include <stdio.h>

/* A list in the report. Rows are made one at a time, since there may be millions. */
struct section {
    const char *name;
    size_t offset; /* of its rows in struct report */
    json_t *(*describe)(const struct report *report, const void *row);
};

/* Ends with one that has no name. */
extern const struct section sections[];

static inline const struct rows *section_rows(const struct section *section,
                                              const struct report *report)
{
    return (const struct rows *)((const char *)report + section->offset);
}

/* An object with the members that are not lists: totals and the like. */
json_t *describe_summary(const struct report *report);
json_t *describe_finding(const struct report *report, const void *row);

/* These take over the reference to `value`. */
void set_member(json_t *object, const char *name, json_t *value);
void write_json(FILE *stream, json_t *value);

#endif

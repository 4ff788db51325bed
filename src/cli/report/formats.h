/* The output formats of iosync report. */
#ifndef CLI_REPORT_FORMATS_H
#define CLI_REPORT_FORMATS_H

#include "cli/report/model.h"

#include <stdio.h>

/* What the user asked to see. */
struct view {
    struct metric metric;
    bool metric_chosen;
    size_t top; /* rows in each text table */
};

void format_text(FILE *stream, const struct report *report, const struct view *view);
void format_json(FILE *stream, const struct report *report, const struct view *view);
void format_csv(FILE *stream, const struct report *report, const struct view *view);
void format_html(FILE *stream, const struct report *report, const struct view *view);
void format_folded(FILE *stream, const struct report *report, const struct view *view);
void format_trace(FILE *stream, const struct report *report, const struct view *view);
void format_coz(FILE *stream, const struct report *report, const struct view *view);

/* The parts of the text format that have files of their own. */
void print_tables(FILE *stream, const struct report *report, const struct view *view);
void print_whatif(FILE *stream, const struct report *report);

#endif

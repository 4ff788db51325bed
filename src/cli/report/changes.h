/* What differs between two reports. */
#ifndef CLI_REPORT_CHANGES_H
#define CLI_REPORT_CHANGES_H

#include "cli/report/model.h"

enum side { BEFORE, AFTER, SIDES };
enum { MOST_FIGURES = 7 };

/* A file, a lock, a function or an event in both reports. It has zeros where it is absent. */
struct change {
    struct keyed row;
    const char *name, *kind;
    int64_t figures[SIDES][MOST_FIGURES];
};

struct comparison {
    const char *name;
    const char *figure_names[MOST_FIGURES + 1];
    struct rows changes; /* only those that differ; by how much their first figure does */
};

enum { COMPARE_TOTALS, COMPARE_FILES, COMPARE_LOCKS, COMPARE_FUNCTIONS, COMPARISONS };

/* Fills COMPARISONS of them. Free each with rows_clear. */
void compare_reports(struct report *const *reports, struct comparison *comparisons);

/* Whether the report has a finding of this kind, on the same subject or in the same function. */
bool has_finding(const struct report *report, const struct finding *finding);

#endif

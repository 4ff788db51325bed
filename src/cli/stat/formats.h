/* The ways of printing iosync stat's report. */
#ifndef CLI_STAT_FORMATS_H
#define CLI_STAT_FORMATS_H

#include "cli/run/run.h"

#include <stdio.h>

enum breakdown { BY_NOTHING, BY_PROCESS, BY_THREAD };

struct stat_report {
    FILE *stream;
    const struct run *run;
    const struct selection *selection;
    enum breakdown breakdown;
    bool has_chosen_events; /* with -e */
    int sample_count;
    void *samples; /* for a format that cannot print them as they come */
};

/* What one of the selection's events counted since the previous sample. */
struct sample_value {
    bool is_known;
    int64_t value;
};

struct stat_format {
    void (*sample)(struct stat_report *report, uint64_t moment, const struct sample_value *values);
    void (*finish)(struct stat_report *report);
};

extern const struct stat_format stat_as_text;
extern const struct stat_format stat_as_json;
extern const struct stat_format stat_as_csv;

/* The figures of the run itself that JSON and CSV give. */
struct run_figure {
    const char *name;
    const char *unit;
    int64_t value;
};
enum { RUN_FIGURE_COUNT = 7 };
void run_figures(const struct run *run, struct run_figure figures[RUN_FIGURE_COUNT]);

/* Over the time that the command was collecting. */
double per_second(const struct run *run, double amount);

#endif

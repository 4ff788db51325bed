/* What the what-if experiments predict for each target. */
#ifndef CLI_REPORT_PREDICTIONS_H
#define CLI_REPORT_PREDICTIONS_H

#include "cli/report/model.h"

/* Speedups are kept to the nearest twentieth, as in Coz. */
enum { SPEEDUP_STEPS = 20, HALVED = SPEEDUP_STEPS / 2 };

struct prediction {
    double gain;  /* the fall in time per unit of progress, as a fraction; NAN if unknown */
    double error; /* half of its 95% interval; NAN if unknown */
    int64_t experiments;
};

/* In the order that targets are listed. */
enum verdict { VERDICT_GAIN, VERDICT_NO_GAIN, VERDICT_TOO_FEW };

struct target {
    struct keyed row;
    const char *name;
    struct prediction points[SPEEDUP_STEPS + 1]; /* those with a NAN gain are not shown */
    enum verdict verdict;
    const char *summary;
};

/* Whether any recording comes from iosync whatif. */
bool report_has_whatif(const struct report *report);

/* Two fractions, as in "31% ± 3". */
const char *text_estimate(double value, double error);

#endif

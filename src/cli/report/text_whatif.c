/* Prints the what-if ranking, and each target's curve as a row of figures. */
#include "cli/report/whatif.h"

#include "cli/report/formats.h"
#include "cli/report/layout.h"
#include "cli/report/predictions.h"

#include <math.h>

static void print_curves(FILE *stream, const struct report *report)
{
    struct table table =
        TABLE("Time saved, by speedup", "25%", "50%", "75%", "100%", "Experiments");
    for (size_t i = 0; i < report->targets.count; i++) {
        const struct target *target = report->targets.at[i];
        if (target->verdict == VERDICT_TOO_FEW)
            continue;
        table_row(&table, "%s", target->name);
        int64_t experiments = 0;
        for (int step = 1; step <= SPEEDUP_STEPS; step++) {
            const struct prediction *point = &target->points[step];
            experiments += point->experiments;
            if (step % (SPEEDUP_STEPS / 4) == 0)
                table_cell(&table, "%s",
                           isfinite(point->error) ? text_estimate(point->gain, point->error) : "");
        }
        table_count(&table, experiments);
    }
    table_finish(stream, &table, 0);
}

void print_whatif(FILE *stream, const struct report *report)
{
    fputs("\nWhat if\n", stream);
    for (size_t i = 0; i < report->targets.count; i++) {
        const struct target *target = report->targets.at[i];
        print_paragraph(stream, target->verdict == VERDICT_GAIN ? phrase("%3zu. ", i + 1) : "   - ",
                        target->summary);
    }
    if (report->whatif_advice)
        print_paragraph(stream, "  ", report->whatif_advice);
    print_curves(stream, report);
}

void report_print_whatif(FILE *stream, const char *recording)
{
    struct report *report = report_load((char *[]){ (char *)recording }, 1, false);
    print_whatif(stream, report);
    report_free(report);
}

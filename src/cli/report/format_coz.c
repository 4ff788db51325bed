/* The experiments as a profile for Coz's viewer. */
#include "cli/report/formats.h"

#include "cli/text.h"

/* The viewer gets latency from whole numbers of requests in flight, which is too coarse. Summed
 * latency over visits is the same ratio that it takes for throughput, so both are written so. */
static void print_experiment(FILE *stream, const struct experiment *experiment)
{
    const char *progress = experiment->run->progress;
    g_autofree char *target = text_printable(experiment->target);
    g_autofree char *point = text_printable(progress ? progress : "progress");
    fprintf(stream, "experiment\tselected=%s\tspeedup=%.2f\tduration=%.0f\tselected-samples=0\n",
            target, experiment->speedup, experiment->ns);
    fprintf(stream, "throughput-point\tname=%s\tdelta=%.0f\n", point, experiment->visits);
}

/* The viewer wants baselines for each target, so a run's are repeated, as one sum, for each. */
static void print_run(FILE *stream, const struct run *run, void **experiments, size_t count)
{
    struct experiment baseline = { .run = run };
    for (size_t i = 0; i < count; i++) {
        const struct experiment *experiment = experiments[i];
        if (experiment->speedup == 0) {
            baseline.ns += experiment->ns;
            baseline.visits += experiment->visits;
        }
    }
    fprintf(stream, "startup\ttime=%lld\n", (long long)run->started_unix_ns);
    g_autoptr(GHashTable) targets = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        const struct experiment *experiment = experiments[i];
        if (experiment->speedup == 0)
            continue;
        baseline.target = experiment->target;
        if (g_hash_table_add(targets, (void *)experiment->target) && baseline.visits > 0)
            print_experiment(stream, &baseline);
        print_experiment(stream, experiment);
    }
    fprintf(stream, "runtime\ttime=%lld\n", (long long)run->wall_ns);
}

void format_coz(FILE *stream, const struct report *report, const struct view *view G_GNUC_UNUSED)
{
    void **experiments = report->experiments.at;
    for (size_t first = 0, end = 0; first < report->experiments.count; first = end) {
        const struct run *run = ((const struct experiment *)experiments[first])->run;
        while (end < report->experiments.count &&
               ((const struct experiment *)experiments[end])->run == run)
            end++;
        print_run(stream, run, experiments + first, end - first);
    }
}

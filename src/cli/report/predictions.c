/* Estimates each target's gain and its uncertainty from the experiments, and ranks the targets. */
#include "cli/report/predictions.h"

#include <math.h>
#include <string.h>

enum { ENOUGH_EXPERIMENTS = 3 };
/* Below this, a gain can come from the delays themselves, however steady it looks. */
static const double least_gain = 0.01;

/* The sums behind a ratio estimator of y / x. */
struct ratio {
    double count, x, y, xx, xy, yy;
};

static void ratio_add(struct ratio *ratio, double y, double x)
{
    ratio->count++;
    ratio->x += x;
    ratio->y += y;
    ratio->xx += x * x;
    ratio->xy += x * y;
    ratio->yy += y * y;
}

static double ratio_value(const struct ratio *ratio)
{
    return ratio->x > 0 ? ratio->y / ratio->x : NAN;
}

static double ratio_variance(const struct ratio *ratio)
{
    if (ratio->count < 2)
        return NAN;
    double value = ratio_value(ratio);
    double residuals = fmax(0, ratio->yy - 2 * value * ratio->xy + value * value * ratio->xx);
    return ratio->count / (ratio->count - 1) * residuals / (ratio->x * ratio->x);
}

/* Student's t for a 95% interval. The series is within 0.5% from five degrees of freedom on. */
static double student(double freedom)
{
    static const double first[] = { NAN, 12.706, 4.303, 3.182, 2.776 };
    return freedom < 5 ? first[(int)fmax(freedom, 0)] : 1.96 + (2.372 + 3.3 / freedom) / freedom;
}

/* The experiments of a recording with no speedup. */
struct baseline {
    struct keyed row;
    struct ratio ns_per_visit;
};

/* One target at one speedup. Each experiment is set against what its progress would have taken at
 * its own recording's baseline, so runs on fast and slow machines pool. */
struct group {
    struct keyed row;
    struct target *target;
    struct ratio against_baseline;
    /* The baselines' part in the error: they count as far as their recordings do in the pool. */
    const struct baseline *baseline;
    double expected_ns; /* in the recording of `baseline` */
    double baseline_variance, baseline_count, baseline_freedom;
};

static void leave_recording(struct group *group)
{
    if (!group->baseline)
        return;
    const struct ratio *baseline = &group->baseline->ns_per_visit;
    group->baseline_variance +=
        pow(group->expected_ns / ratio_value(baseline), 2) * ratio_variance(baseline);
    group->baseline_count += baseline->count;
    group->baseline_freedom += baseline->count - 1;
    group->expected_ns = 0;
    group->baseline = NULL;
}

static void predict(struct group *group)
{
    leave_recording(group);
    const struct ratio *pool = &group->against_baseline;
    double ratio = ratio_value(pool);
    double own_error = student(pool->count - 1) * sqrt(ratio_variance(pool));
    double baseline_error =
        student(group->baseline_freedom) * sqrt(group->baseline_variance) / pool->x;
    group->target->points[group->row.key.number] =
        (struct prediction){ 1 - ratio, hypot(own_error, ratio * baseline_error), pool->count };
    struct prediction *origin = &group->target->points[0];
    if (group->baseline_count > origin->experiments)
        *origin = (struct prediction){ 0, baseline_error, group->baseline_count };
}

static struct target *get_target(struct report *report, const char *name)
{
    struct target *target =
        rows_get(&report->targets, sizeof *target, (struct key){ .first = name });
    if (!target->name) {
        target->name = name;
        for (int step = 0; step <= SPEEDUP_STEPS; step++)
            target->points[step] = (struct prediction){ step ? NAN : 0, NAN, 0 };
    }
    return target;
}

static struct baseline *get_baseline(struct rows *baselines, const struct experiment *experiment)
{
    struct key key = { .owner = experiment->run, .number = experiment->is_latency };
    return rows_get(baselines, sizeof(struct baseline), key);
}

static void estimate(struct report *report)
{
    struct rows baselines = { 0 }, groups = { 0 };
    for (size_t i = 0; i < report->experiments.count; i++) {
        const struct experiment *experiment = report->experiments.at[i];
        if (experiment->speedup == 0)
            ratio_add(&get_baseline(&baselines, experiment)->ns_per_visit, experiment->ns,
                      experiment->visits);
    }
    for (size_t i = 0; i < report->experiments.count; i++) {
        const struct experiment *experiment = report->experiments.at[i];
        if (!experiment->target)
            continue;
        struct key key = { .owner = get_target(report, experiment->target),
                           .number = lround(experiment->speedup * SPEEDUP_STEPS) };
        const struct baseline *baseline = get_baseline(&baselines, experiment);
        double ns_per_visit = ratio_value(&baseline->ns_per_visit);
        if (key.number == 0 || baseline->ns_per_visit.count < 2 || !(ns_per_visit > 0))
            continue;
        struct group *group = rows_get(&groups, sizeof *group, key);
        if (group->baseline != baseline)
            leave_recording(group);
        group->target = (struct target *)key.owner;
        group->baseline = baseline;
        group->expected_ns += ns_per_visit * experiment->visits;
        ratio_add(&group->against_baseline, experiment->ns, ns_per_visit * experiment->visits);
    }
    for (size_t i = 0; i < groups.count; i++)
        predict(groups.at[i]);
    rows_clear(&baselines);
    rows_clear(&groups);
}

static const char *time_of(const char *target)
{
    static const struct {
        const char *prefix, *words;
    } kinds[] = { { "lock:", "under" }, { "file:", "in I/O on" }, { "line:", "on line" } };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_str_has_prefix(target, kinds[i].prefix))
            return phrase("the time %s %s", kinds[i].words, target + strlen(kinds[i].prefix));
    return phrase("the time in %s", target);
}

/* An error is rounded up, so that it never reads as none. */
const char *text_estimate(double value, double error)
{
    if (100 * error < 0.95)
        return phrase("%.1f%% ± %.1f", 100 * value, fmax(ceil(1000 * error), 1) / 10);
    return phrase("%ld%% ± %.0f", lround(100 * value), ceil(100 * error));
}

/* Among many useless targets, one would pass a 95% test by chance. This much wider an interval is
 * a little more than Bonferroni's correction asks of a normal one. */
static double margin_for(size_t targets)
{
    return 1 + log(targets) / 4;
}

static void judge(struct target *target, bool is_latency, double margin)
{
    const struct prediction *halved = &target->points[HALVED];
    double left = 1 - halved->gain;
    if (halved->experiments < ENOUGH_EXPERIMENTS ||
        target->points[0].experiments < ENOUGH_EXPERIMENTS || !isfinite(halved->error)) {
        target->verdict = VERDICT_TOO_FEW;
        target->summary = phrase("too few experiments on %s", time_of(target->name));
    } else if (halved->gain <= margin * halved->error || halved->gain < least_gain) {
        target->verdict = VERDICT_NO_GAIN;
        target->summary = phrase("no measurable gain from halving %s (%s)", time_of(target->name),
                                 text_estimate(halved->gain, halved->error));
    } else if (is_latency || halved->gain * left <= 2 * halved->error) {
        /* Throughput's interval is lopsided when it is wide, so a ± would mislead. */
        target->summary = phrase("halving %s cuts %s by %s", time_of(target->name),
                                 is_latency ? "latency" : "the time per unit of progress",
                                 text_estimate(halved->gain, halved->error));
    } else {
        target->summary = phrase("halving %s raises throughput by %s", time_of(target->name),
                                 text_estimate(1 / left - 1, halved->error / (left * left)));
    }
}

/* Only real gains are ordered by size. The others keep the order in which they were tried. */
static struct rank rank_target(const void *row)
{
    const struct target *target = row;
    double gain = target->verdict == VERDICT_GAIN ? fmin(target->points[HALVED].gain, 1e6) : 0;
    return (struct rank){ -(int)target->verdict, gain * 1e9 };
}

bool report_has_whatif(const struct report *report)
{
    for (size_t i = 0; i < report->runs.count; i++)
        if (((const struct run *)report->runs.at[i])->progress)
            return true;
    return report->experiments.count > 0;
}

static const char *advise(const struct report *report, double visits, bool lacks_experiments)
{
    static const char add_progress[] =
        "Put IOSYNC_PROGRESS(\"name\") from <iosync.h> where a unit of work ends, or name an event "
        "that the program makes often, as in --progress WRITE_BYTES.";
    static const char run_longer[] = "Run for longer, name fewer targets with --target, or merge "
                                     "several runs with 'iosync report'.";
    if (!report->experiments.count)
        return phrase("There were too few experiments: none finished. Either the program ended too "
                      "soon, or no progress was seen. %s %s",
                      run_longer, add_progress);
    if (visits == 0)
        return phrase("No progress was seen in any experiment. %s", add_progress);
    if (lacks_experiments || !report->targets.count)
        return phrase("There were too few experiments: a target needs %d at a speedup of 50%%, and "
                      "%d baselines. %s",
                      ENOUGH_EXPERIMENTS, ENOUGH_EXPERIMENTS, run_longer);
    return NULL;
}

void add_predictions(struct report *report)
{
    double visits = 0;
    bool is_latency = false;
    for (size_t i = 0; i < report->experiments.count; i++) {
        const struct experiment *experiment = report->experiments.at[i];
        const struct experiment *first = report->experiments.at[0];
        visits += experiment->visits;
        is_latency |= experiment->is_latency;
        if (experiment->run->progress != first->run->progress)
            report_note(report, "The recordings watched different kinds of progress, so their "
                                "pooled gains may mean little. Report on each kind alone.");
    }
    estimate(report);
    bool lacks_experiments = false;
    for (size_t i = 0; i < report->targets.count; i++) {
        struct target *target = report->targets.at[i];
        judge(target, is_latency, margin_for(report->targets.count));
        lacks_experiments |= target->verdict == VERDICT_TOO_FEW;
    }
    rows_rank(&report->targets, rank_target);
    report->whatif_advice = advise(report, visits, lacks_experiments);
}

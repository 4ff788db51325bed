/* Plans experiments, and measures each over a length of time that is fixed beforehand, so that
 * where it ends does not depend on the progress that it measures. */
#include "cli/whatif/experiments.h"

#include "format/clock.h"

enum {
    WARM_UP = 300 * NSEC_PER_MSEC,
    IDLE_PERIOD = 20 * NSEC_PER_MSEC,
    SHORTEST = 100 * NSEC_PER_MSEC,
    LONGEST = 2 * NSEC_PER_SEC,
    WANTED_VISITS = 20,
    /* Queues and debts need time to adjust to a new speedup. */
    SETTLING_DIVISOR = 3,
};

struct result {
    struct trial trial;
    struct snapshot start;
    struct snapshot end;
};

static struct snapshot take_snapshot(struct experiments *experiments, struct run *run)
{
    struct snapshot snapshot = { .ticks = clock_ticks(),
                                 .delay = load_counter(&run->records->delay) };
    snapshot.progress = progress_read(&experiments->progress, run, snapshot.ticks - snapshot.delay);
    return snapshot;
}

static uint64_t experiment_length(const struct experiments *experiments)
{
    uint64_t length =
        WANTED_VISITS * experiments->baseline_nsec / MAX(experiments->baseline_visits, 1);
    return CLAMP(length, SHORTEST, LONGEST);
}

static void enqueue(GArray *queue, int target, uint32_t speedup)
{
    g_array_insert_vals(queue, (guint)g_random_int_range(0, (gint32)queue->len + 1),
                        &(struct trial){ target, speedup }, 1);
}

/* In random order, so that a program's phases favour no target. Halving is what gets ranked. */
static void plan_round(struct experiments *experiments)
{
    static const uint32_t others[] = { FULL_SPEEDUP / 4, 3 * FULL_SPEEDUP / 4, FULL_SPEEDUP };
    for (int i = 0; i < experiments->targets.count; i++) {
        if (!experiments->targets.items[i].was_seen)
            continue;
        if (experiments->queue->len == 0)
            enqueue(experiments->queue, BASELINE, 0);
        enqueue(experiments->queue, i, FULL_SPEEDUP / 2);
        enqueue(experiments->queue, i, others[experiments->round % G_N_ELEMENTS(others)]);
        if (i % 2 == 0 || experiments->queue->len < 4)
            enqueue(experiments->queue, BASELINE, 0);
    }
    experiments->round++;
}

static void set_trial(struct run *run, struct trial trial)
{
    uint64_t setting =
        trial.target == BASELINE ? 0 : (uint64_t)1 << trial.target << 32 | trial.speedup;
    run->records->experiment_ends =
        clock_ticks() + nsec_to_ticks(2 * (uint64_t)LONGEST, clock_scale);
    __atomic_store_n(&run->records->experiment, setting, __ATOMIC_RELAXED);
}

static bool begin_trial(struct experiments *experiments, struct writer *writer, uint64_t moment)
{
    if (moment < WARM_UP || !progress_find(&experiments->progress, &writer->run))
        return false;
    writer->progress = experiments->progress.name;
    if (experiments->chooses_targets && moment >= experiments->next_choice) {
        targets_choose(&experiments->targets, writer, moment);
        targets_mark_records(&experiments->targets, writer);
        experiments->next_choice = 2 * moment;
    }
    if (experiments->queue->len == 0)
        plan_round(experiments);
    if (experiments->queue->len == 0)
        return false;
    experiments->trial = g_array_index(experiments->queue, struct trial, 0);
    g_array_remove_index(experiments->queue, 0);
    set_trial(&writer->run, experiments->trial);
    return true;
}

static void end_trial(struct experiments *experiments, struct run *run)
{
    struct result result = { experiments->trial, experiments->start,
                             take_snapshot(experiments, run) };
    g_array_append_val(experiments->results, result);
    if (result.trial.target == BASELINE) {
        experiments->baseline_nsec += (uint64_t)nsec_of(result.end.ticks - result.start.ticks);
        experiments->baseline_visits += result.end.progress.visits - result.start.progress.visits;
    }
}

uint64_t experiments_tick(struct experiments *experiments, struct writer *writer, uint64_t moment)
{
    struct run *run = &writer->run;
    if (!experiments->queue) {
        experiments->queue = g_array_new(FALSE, FALSE, sizeof(struct trial));
        experiments->results = g_array_new(FALSE, FALSE, sizeof(struct result));
    }
    targets_mark_records(&experiments->targets, writer);
    if (run->is_collecting && experiments->stage != STAGE_IDLE && moment < experiments->stage_ends)
        return experiments->stage_ends;
    if (run->is_collecting && experiments->stage == STAGE_SETTLING) {
        experiments->start = take_snapshot(experiments, run);
        experiments->stage = STAGE_MEASURING;
        return experiments->stage_ends = run_moment(run) + experiment_length(experiments);
    }
    if (run->is_collecting && experiments->stage == STAGE_MEASURING)
        end_trial(experiments, run);
    set_trial(run, (struct trial){ BASELINE, 0 });
    /* Writing takes a core, so it is done only between experiments. */
    writer_tick(writer, moment);
    experiments->stage = run->is_collecting && begin_trial(experiments, writer, moment)
                             ? STAGE_SETTLING
                             : STAGE_IDLE;
    uint64_t length = experiments->stage == STAGE_IDLE
                          ? IDLE_PERIOD
                          : experiment_length(experiments) / SETTLING_DIVISOR;
    return experiments->stage_ends = run_moment(run) + length;
}

void experiments_write(struct writer *writer, void *data)
{
    struct experiments *experiments = data;
    for (guint i = 0; experiments->results && i < experiments->results->len; i++) {
        const struct result *result = &g_array_index(experiments->results, struct result, i);
        const struct snapshot *start = &result->start;
        const struct snapshot *end = &result->end;
        int64_t request_ticks = I(end->progress.request_ticks - start->progress.request_ticks);
        store_insert(writer->store, "experiments", "itfiiip", writer_moment(writer, start->ticks),
                     result->trial.target == BASELINE
                         ? NULL
                         : experiments->targets.items[result->trial.target].text,
                     (double)result->trial.speedup / FULL_SPEEDUP,
                     nsec_of(end->ticks - start->ticks), nsec_of(end->delay - start->delay),
                     I(end->progress.visits - start->progress.visits),
                     end->progress.is_latency ? nsec_of((uint64_t)MAX(request_ticks, 0)) : -1);
    }
    if (experiments->results)
        g_array_set_size(experiments->results, 0);
}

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
    QUICK_ROUNDS = 3,
    /* Queues need time to adjust to a new speedup. */
    SETTLING_DIVISOR = 2,
    LEASE = 2 * NSEC_PER_SEC,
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

/* The first rounds are quick, so that a short run has a result. Later ones are longer and longer,
 * so that what a deep queue or a long call carries from one experiment to the next fades away. */
static uint64_t experiment_length(const struct experiments *experiments)
{
    uint64_t for_visits =
        WANTED_VISITS * experiments->baseline_nsec / MAX(experiments->baseline_visits, 1);
    uint64_t for_round =
        (uint64_t)SHORTEST * (MAX(experiments->round + 2, QUICK_ROUNDS + 1) - QUICK_ROUNDS);
    return MIN(MAX(for_visits, for_round), LONGEST);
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
    int planned = 0;
    for (int i = 0; i < experiments->targets.count; i++) {
        if (!experiments->targets.items[i].was_seen || experiments->targets.items[i].is_retired)
            continue;
        if (experiments->queue->len == 0)
            enqueue(experiments->queue, BASELINE, 0);
        enqueue(experiments->queue, i, FULL_SPEEDUP / 2);
        enqueue(experiments->queue, i, others[experiments->round % G_N_ELEMENTS(others)]);
        if (planned++ % 2 == 0)
            enqueue(experiments->queue, BASELINE, 0);
    }
    experiments->length = experiment_length(experiments);
    experiments->round += planned > 0;
}

static void set_trial(struct run *run, struct trial trial)
{
    uint64_t setting =
        trial.target == BASELINE ? 0 : (uint64_t)1 << trial.target << 32 | trial.speedup;
    __atomic_store_n(&run->records->experiment, setting, __ATOMIC_RELAXED);
    for (int i = 0; i < NOTICE_CAPACITY; i++)
        __atomic_store_n(&run->records->notices[i], 0, __ATOMIC_RELAXED);
    __atomic_store_n(&run->records->forgiven_delay, load_counter(&run->records->delay),
                     __ATOMIC_RELAXED);
}

static void renew_lease(struct run *run)
{
    RAISE_TO(&run->records->experiment_ends, clock_ticks() + nsec_to_ticks(LEASE, clock_scale));
}

void experiments_prepare(struct experiments *experiments, struct run *run)
{
    experiments->queue = g_array_new(FALSE, FALSE, sizeof(struct trial));
    experiments->results = g_array_new(FALSE, FALSE, sizeof(struct result));
    targets_publish(&experiments->targets, run->records);
    renew_lease(run);
}

static bool begin_trial(struct experiments *experiments, struct writer *writer, uint64_t moment)
{
    if (moment < WARM_UP || !progress_find(&experiments->progress, &writer->run))
        return false;
    writer->progress = experiments->progress.name;
    if (experiments->chooses_targets && experiments->queue->len == 0 &&
        moment >= experiments->targets.chosen_at + WARM_UP) {
        targets_choose(&experiments->targets, writer, moment);
        targets_mark_records(&experiments->targets, writer);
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
        crowding_look(&experiments->crowding, run);
        experiments->baseline_nsec += (uint64_t)nsec_of(result.end.ticks - result.start.ticks);
        experiments->baseline_visits += result.end.progress.visits - result.start.progress.visits;
    }
}

bool experiments_are_over(const struct run *run, uint64_t moment)
{
    return run->options->duration && moment >= run->options->delay + run->options->duration;
}

uint64_t experiments_tick(struct experiments *experiments, struct writer *writer, uint64_t moment)
{
    struct run *run = &writer->run;
    if (!experiments_are_over(run, moment))
        renew_lease(run);
    targets_mark_records(&experiments->targets, writer);
    if (run->is_collecting && experiments->stage != STAGE_IDLE && moment < experiments->stage_ends)
        return experiments->stage_ends;
    if (run->is_collecting && experiments->stage == STAGE_SETTLING) {
        experiments->start = take_snapshot(experiments, run);
        experiments->stage = STAGE_MEASURING;
        return experiments->stage_ends = run_moment(run) + experiments->length;
    }
    if (run->is_collecting && experiments->stage == STAGE_MEASURING)
        end_trial(experiments, run);
    if (experiments->stage != STAGE_IDLE)
        set_trial(run, (struct trial){ BASELINE, 0 });
    /* Writing takes a core, so it is done only between experiments. */
    writer_tick(writer, moment);
    experiments->stage = run->is_collecting && begin_trial(experiments, writer, moment)
                             ? STAGE_SETTLING
                             : STAGE_IDLE;
    uint64_t length =
        experiments->stage == STAGE_IDLE ? IDLE_PERIOD : experiments->length / SETTLING_DIVISOR;
    return experiments->stage_ends = run_moment(run) + length;
}

/* Experiments that no progress has followed measured the program's ending, or its idling. They
 * are kept back until there is more. */
static guint count_followed_by_progress(struct experiments *experiments, struct run *run)
{
    guint count = experiments->results->len;
    uint64_t visits = count ? take_snapshot(experiments, run).progress.visits : 0;
    while (count &&
           g_array_index(experiments->results, struct result, count - 1).end.progress.visits ==
               visits)
        count--;
    return count;
}

void experiments_write(struct writer *writer, void *data)
{
    struct experiments *experiments = data;
    guint count = count_followed_by_progress(experiments, &writer->run);
    for (guint i = 0; i < count; i++) {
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
    g_array_remove_range(experiments->results, 0, count);
}

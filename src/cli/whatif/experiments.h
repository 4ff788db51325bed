/* Runs one experiment after another, and keeps their results for the recording. */
#ifndef CLI_WHATIF_EXPERIMENTS_H
#define CLI_WHATIF_EXPERIMENTS_H

#include "cli/whatif/crowding.h"
#include "cli/whatif/progress.h"
#include "cli/whatif/targets.h"

enum { BASELINE = -1 };

struct trial {
    int target; /* or BASELINE */
    uint32_t speedup;
};

struct snapshot {
    uint64_t ticks;
    uint64_t delay;
    struct progress_reading progress;
};

/* Start it zeroed but for the first three. */
struct experiments {
    struct targets targets;
    struct progress progress;
    bool chooses_targets;

    enum { STAGE_IDLE, STAGE_SETTLING, STAGE_MEASURING } stage;
    uint64_t stage_ends;
    struct trial trial;
    struct snapshot start;
    GArray *queue;
    unsigned int round;
    uint64_t length; /* of this round's experiments */
    GArray *results; /* not yet in the recording */
    uint64_t baseline_nsec;
    uint64_t baseline_visits;
    struct crowding crowding;
};

/* Before the program starts. */
void experiments_prepare(struct experiments *experiments, struct run *run);

bool experiments_are_over(const struct run *run, uint64_t moment);

/* As the run's on_tick. */
uint64_t experiments_tick(struct experiments *experiments, struct writer *writer, uint64_t moment);

/* As the writer's add_rows. */
void experiments_write(struct writer *writer, void *experiments);

#endif

/* Reads the arena's progress points. */
#ifndef CLI_RUN_POINTS_H
#define CLI_RUN_POINTS_H

#include "format/arena.h"

#include <glib.h>

struct point_row {
    char *name;
    uint32_t place;
    bool is_latency;
    uint64_t visits;
    uint64_t ticks; /* for a latency point: the time of all requests, unfinished ones included */
};

/* coz.h keeps only counts, so its requests' time is found by looking often at how many are open. */
struct points {
    const struct arena *arena;
    uint64_t looked_at;
    uint64_t coz_ticks[ARENA_POINTS];

    /* Requests and coz.h's visits are counted through the command's pauses, and taken out here. */
    bool is_paused;
    struct point_tally {
        uint64_t coz_visits;
        uint64_t requests;
        uint64_t ticks;
    } tallies[ARENA_POINTS]; /* during a pause what is kept, and otherwise what is left out */
};

void points_set_paused(struct points *points, bool is_paused, uint64_t now);
void points_forget_pauses(struct points *points);

/* Returns whether it must be called again within a millisecond. */
bool points_look(struct points *points, uint64_t now);

/* It leaves the name out, and the pauses in. */
struct point_row point_read(const struct points *points, uint32_t place, uint64_t now);

/* The struct point_row of each, in order of first use. */
GArray *points_read(const struct points *points, uint64_t now);

/* The visits that no thread's counters hold. */
uint64_t points_coz_visits(const struct points *points);

int64_t mean_latency(const struct point_row *point);

#endif

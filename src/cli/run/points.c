/* Adds up visits to progress points, and the time of requests. */
#include "cli/run/points.h"

#include "format/clock.h"

#include <string.h>

static uint32_t point_end(const struct points *points)
{
    return points->arena->uses_points ? ARENA_POINTS : 0;
}

bool points_look(struct points *points, uint64_t now)
{
    bool is_needed = false;
    for (uint32_t place = FIRST_POINT; place < point_end(points); place++) {
        const struct shared_point *point = &points->arena->points[place];
        uint64_t ends = load_counter(&point->coz_ends.count);
        uint64_t begins = load_counter(&point->coz_begins.count);
        if (begins > ends && now > points->looked_at)
            points->coz_ticks[place] += (begins - ends) * (now - points->looked_at);
        is_needed |= begins > 0;
    }
    points->looked_at = now;
    return is_needed;
}

/* The three words of a shard change one after another, so read until they agree. */
static void add_shard(struct point_row *row, const struct point_shard *shard, uint64_t now)
{
    enum { ATTEMPTS = 100 };
    uint64_t ends = 0;
    uint64_t ticks = 0;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        uint64_t started = __atomic_load_n(&shard->started, __ATOMIC_SEQ_CST);
        uint64_t begins = __atomic_load_n(&shard->begins, __ATOMIC_SEQ_CST);
        ends = __atomic_load_n(&shard->ends, __ATOMIC_SEQ_CST);
        ticks = __atomic_load_n(&shard->ticks, __ATOMIC_SEQ_CST) + (begins - ends) * now;
        bool is_garbage = started - begins - ends + INT32_MAX > UINT32_MAX;
        if (!row->is_latency || is_garbage ||
            (started == begins + ends &&
             started == __atomic_load_n(&shard->started, __ATOMIC_SEQ_CST)))
            break;
        sched_yield();
    }
    row->visits += ends;
    row->ticks += row->is_latency ? ticks : 0;
}

struct point_row point_read(const struct points *points, uint32_t place, uint64_t now)
{
    const struct shared_point *point = &points->arena->points[place];
    struct point_row row = { .place = place,
                             .is_latency = point->is_latency,
                             .visits = load_counter(&point->coz_ends.count),
                             .ticks = points->coz_ticks[place] };
    for (int i = 0; i < POINT_SHARDS; i++)
        add_shard(&row, &point->shards[i], now);
    return row;
}

/* All that the point has counted, less its tally. */
static struct point_tally complement(const struct points *points, uint32_t place, uint64_t now)
{
    const struct point_tally *tally = &points->tallies[place];
    struct point_row row = point_read(points, place, now);
    uint64_t coz_visits = load_counter(&points->arena->points[place].coz_ends.count);
    return (struct point_tally){
        .coz_visits = coz_visits - tally->coz_visits,
        .requests = row.is_latency ? row.visits - tally->requests : 0,
        .ticks = row.ticks - tally->ticks,
    };
}

static struct point_tally kept(const struct points *points, uint32_t place, uint64_t now)
{
    return points->is_paused ? points->tallies[place] : complement(points, place, now);
}

void points_set_paused(struct points *points, bool is_paused, uint64_t now)
{
    for (uint32_t place = 0; is_paused != points->is_paused && place < point_end(points); place++)
        points->tallies[place] = complement(points, place, now);
    points->is_paused = is_paused;
}

void points_forget_pauses(struct points *points)
{
    memset(points->tallies, 0, sizeof points->tallies);
    points->is_paused = false;
}

uint64_t points_coz_visits(const struct points *points)
{
    uint64_t visits = 0;
    for (uint32_t place = 0; place < point_end(points); place++)
        if (points->arena->points[place].coz_ends.count)
            visits += kept(points, place, 0).coz_visits;
    return visits;
}

static struct point_row read_without_pauses(const struct points *points, uint32_t place,
                                            uint64_t now)
{
    const struct shared_point *point = &points->arena->points[place];
    struct point_tally tally = kept(points, place, now);
    struct point_row row = { .place = place,
                             .is_latency = point->is_latency,
                             .visits = point->is_latency ? tally.requests : tally.coz_visits,
                             .ticks = tally.ticks };
    for (int i = 0; !row.is_latency && i < POINT_SHARDS; i++)
        add_shard(&row, &point->shards[i], now);
    return row;
}

int64_t mean_latency(const struct point_row *point)
{
    return point->visits && (int64_t)point->ticks > 0
               ? (int64_t)ticks_to_nsec(point->ticks / point->visits, clock_scale)
               : 0;
}

static int by_first_use(const void *left, const void *right, void *arena)
{
    const struct shared_point *all = ((const struct arena *)arena)->points;
    uint64_t first = all[((const struct point_row *)left)->place].label.first_at;
    uint64_t second = all[((const struct point_row *)right)->place].label.first_at;
    return (first > second) - (first < second);
}

static void clear_row(void *row)
{
    g_free(((struct point_row *)row)->name);
}

GArray *points_read(const struct points *points, uint64_t now)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(struct point_row));
    g_array_set_clear_func(rows, clear_row);
    for (uint32_t place = 0; place < point_end(points); place++) {
        const struct shared_point *point = &points->arena->points[place];
        if (place >= FIRST_POINT && !point->label.first_at)
            continue;
        struct point_row row = read_without_pauses(points, place, now);
        if (place < FIRST_POINT && !row.visits)
            continue;
        row.name = place < FIRST_POINT ? g_strdup("(other points)")
                                       : g_strndup(point->label.text, LABEL_SIZE);
        g_array_append_val(rows, row);
    }
    g_array_sort_with_data(rows, by_first_use, (void *)points->arena);
    return rows;
}

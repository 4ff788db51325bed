/* Finds and reads the measure of progress. */
#include "cli/whatif/progress.h"

#include "cli/messages.h"

#include <string.h>

void progress_prepare(struct progress *progress, struct selection *selection)
{
    int code = progress->name ? find_own_event(progress->name) : NO_EVENT;
    if (code == NO_EVENT)
        return;
    const struct chosen_event *chosen = selection_add_code(selection, code);
    if (!event_is_summed(&chosen->event) || unit_is_time(chosen->event.unit))
        fail(EXIT_USAGE, "%s cannot measure progress: give an event that counts bytes or calls",
             chosen->name);
    *progress = (struct progress){ .name = chosen->name, .is_event = true, .event = chosen->event };
}

bool progress_find(struct progress *progress, struct run *run)
{
    if (progress->is_event && !progress->is_known)
        progress->is_known = progress_read(progress, run, 0).visits > 0;
    if (progress->is_event || progress->is_known)
        return progress->is_known;

    g_autoptr(GArray) points = points_read(&run->points, 0);
    const struct point_row *best = NULL;
    for (guint i = 0; i < points->len; i++) {
        const struct point_row *point = &g_array_index(points, struct point_row, i);
        if (!point->visits || (progress->name && strcmp(progress->name, point->name) != 0))
            continue;
        if (!best || (best->is_latency == point->is_latency ? point->visits > best->visits
                                                            : best->is_latency))
            best = point;
    }
    if (best)
        *progress = (struct progress){ .name = g_strdup(best->name),
                                       .is_known = true,
                                       .point = best->place };
    return best;
}

struct progress_reading progress_read(const struct progress *progress, struct run *run,
                                      uint64_t now)
{
    if (progress->is_event) {
        struct counts total = run_total(run, false);
        return (struct progress_reading){ .visits = (uint64_t)value_in(&total, &progress->event) };
    }
    points_look(&run->points, now);
    struct point_row point = point_read(&run->points, progress->point, now);
    return (struct progress_reading){ point.visits, point.is_latency, point.ticks };
}

/* Looks up the totals of events, and merges those of several recordings. */
#include "cli/report/model.h"

#include "format/events.h"

#include <string.h>

int64_t total_of(const struct total *list, const char *event)
{
    for (const struct total *total = list; total; total = total->row.next)
        if (strcmp(total->event, event) == 0)
            return total->value;
    return 0;
}

/* NULL unless the list has the event, and it could be counted. */
static const struct total *find_counted(const struct report *report, struct total *const *list,
                                        const char *event)
{
    struct key key = { .owner = list, .first = g_intern_string(event) };
    const struct total *total = rows_find(&report->totals, key);
    return total && total->counted ? total : NULL;
}

bool report_counted(const struct report *report, const char *event)
{
    return find_counted(report, &report->merged_totals, event);
}

bool is_mean(const char *event)
{
    int code = event_find(event);
    return code != NO_EVENT && event_resolve(code).unit == UNIT_MEAN_BYTES;
}

/* The run's total of the calls that a mean is taken over, or NULL if it did not count them. */
static const struct total *find_calls(const struct run *run, int counter)
{
    for (const struct total *total = run->totals; total; total = total->row.next) {
        int code = total->counted ? event_find(total->event) : NO_EVENT;
        if (code != NO_EVENT && event_resolve(code).unit == UNIT_CALLS &&
            event_resolve(code).counter == counter)
            return total;
    }
    return NULL;
}

/* Means do not add up, so they are weighted by each recording's calls, or else equally. */
static void correct_mean(const struct report *report, struct total *merged)
{
    int counter = event_resolve(event_find(merged->event)).calls;
    double sum = 0, all_calls = 0;
    bool has_weights = true;
    for (size_t i = 0; i < report->runs.count && has_weights; i++) {
        const struct run *run = report->runs.at[i];
        const struct total *mean = find_counted(report, &run->totals, merged->event);
        const struct total *calls = mean ? find_calls(run, counter) : NULL;
        has_weights = !mean || calls;
        if (calls) {
            sum += (double)calls->value * mean->value;
            all_calls += calls->value;
        }
    }
    double mean = has_weights && all_calls > 0
                      ? sum / all_calls
                      : share(merged->value, spread_settled(&merged->spread).recordings);
    merged->value = CLAMP(mean, 0, 0x1p62);
}

void merge_totals(struct report *report)
{
    struct total **last = &report->merged_totals;
    for (size_t i = 0; i < report->runs.count; i++) {
        const struct run *run = report->runs.at[i];
        for (const struct total *total = run->totals; total; total = total->row.next) {
            struct key key = { .owner = &report->merged_totals, .first = total->event };
            struct total *merged = rows_get(&report->totals, sizeof *merged, key);
            if (!merged->event) {
                merged->event = total->event;
                *last = merged;
                last = (struct total **)&merged->row.next;
            }
            if (total->counted) {
                merged->counted = true;
                add(&merged->value, total->value);
                spread_add(&merged->spread, run, total->value);
            }
        }
    }
    for (struct total *merged = report->merged_totals; merged; merged = merged->row.next)
        if (report->runs.count > 1 && is_mean(merged->event))
            correct_mean(report, merged);
}

/* Finds a hot lock and a straggling rank, and ranks every finding by the time at stake. */
#include "cli/report/findings.h"

#include "cli/text.h"

enum { MILLISECOND = 1000000 };

void add_finding(struct report *report, struct finding finding)
{
    if (finding.site)
        finding.text = phrase("%s, at %s", finding.text, finding.site->label);
    finding.text = phrase("%s.", finding.text);
    *(struct finding *)rows_append(&report->findings, sizeof finding) = finding;
}

static void find_hot_lock(struct report *report)
{
    double lock_wait_ns = 0;
    for (size_t i = 0; i < report->locks.count; i++) {
        const struct lock *lock = report->locks.at[i];
        if (lock->excludes || is_other(lock->kind))
            lock_wait_ns += lock->wait_ns;
    }
    const struct lock *lock = report->locks.count ? report->locks.at[0] : NULL;
    if (!lock || !lock->excludes || share(lock->wait_ns, lock_wait_ns) <= 0.5 ||
        share(lock->wait_ns, report->wall_ns) < 0.05 || lock->wait_ns < MILLISECOND)
        return;
    const struct frame *holder = lock->sites ? lock->sites->holder : NULL;
    add_finding(
        report,
        (struct finding){
            .kind = "hot_lock",
            .subject = lock->name,
            .text = phrase(
                "%s holds %.0f%% of the waiting for locks: %s in %s of its %s acquisitions",
                lock->name, 100 * share(lock->wait_ns, lock_wait_ns), text_time(lock->wait_ns).text,
                text_count(lock->contended).text, text_count(lock->acquisitions).text),
            .advice = holder
                          ? phrase("Shorten the critical section that starts at %s, or split the "
                                   "lock.",
                                   holder->label)
                          : "Hold it for less time, or split it.",
            .site = lock->sites && lock->sites->site ? lock->sites->site : lock->first_site,
            .count = lock->contended,
            .ns = lock->wait_ns,
        });
}

struct lap {
    const struct run *run;
    int64_t ns;
};

static struct rank rank_lap(const void *row)
{
    return (struct rank){ ((const struct lap *)row)->ns, 0 };
}

/* By an event's time, or by the wall time if `event` is NULL. */
static bool find_straggler(struct report *report, const char *event, const char *doing)
{
    struct rows laps = { 0 };
    for (size_t i = 0; i < report->runs.count; i++) {
        const struct run *run = report->runs.at[i];
        if (run->rank != UNKNOWN && run->complete)
            *(struct lap *)rows_append(&laps, sizeof(struct lap)) =
                (struct lap){ run, event ? MAX(total_of(run->totals, event), 0) : run->wall_ns };
    }
    rows_rank(&laps, rank_lap);
    bool found = false;
    if (laps.count >= 2) {
        const struct lap *last = laps.at[0], *median = laps.at[laps.count / 2];
        int64_t excess = last->ns - median->ns;
        found = excess >= median->ns / 2 && excess >= 10 * MILLISECOND &&
                share(excess, last->run->wall_ns) >= 0.1;
        if (found)
            add_finding(
                report,
                (struct finding){
                    .kind = "straggler",
                    .subject = last->run->label,
                    .text = phrase("On %s, %s straggles: it %s %s, against %s for the median rank",
                                   last->run->host, last->run->label, doing,
                                   text_time(last->ns).text, text_time(median->ns).text),
                    .advice = phrase("To see why, run: iosync diff %s %s", median->run->path,
                                     last->run->path),
                    .count = 1,
                    .ns = excess,
                });
    }
    rows_clear(&laps);
    return found;
}

static struct rank rank_finding(const void *row)
{
    return (struct rank){ ((const struct finding *)row)->ns, 0 };
}

void add_findings(struct report *report)
{
    add_file_findings(report);
    find_hot_lock(report);
    /* Ranks that meet at barriers all end together, so their I/O time says more. */
    if (!find_straggler(report, "IO_NS", "was in I/O for"))
        find_straggler(report, NULL, "ran for");
    rows_rank(&report->findings, rank_finding);
}

/* Finds a hot lock and a straggling rank, and ranks every finding by the time at stake. */
#include "cli/report/findings.h"

#include "cli/text.h"
#include "format/events.h"

void add_finding(struct report *report, struct finding finding)
{
    if (finding.site)
        finding.text = phrase("%s, at %s", finding.text, finding.site->label);
    finding.text = phrase("%s.", finding.text);
    *(struct finding *)rows_append(&report->findings, sizeof finding) = finding;
}

/* The objects of one name: each process of a program has its own copy of a global lock. */
struct namesakes {
    struct keyed row;
    const struct lock *hottest;
    int64_t objects, acquisitions, contended, wait_ns;
};

static struct rank rank_namesakes(const void *row)
{
    return (struct rank){ ((const struct namesakes *)row)->wait_ns, 0 };
}

static void add_hot_lock(struct report *report, const struct namesakes *locks, double part)
{
    const struct lock *lock = locks->hottest;
    const struct frame *holder = lock->sites ? lock->sites->holder : NULL;
    const char *copies =
        locks->objects > 1 ? phrase(" (%s objects)", text_count(locks->objects).text) : "";
    struct finding finding = {
        .kind = "hot_lock",
        .subject = lock->name,
        .text =
            phrase("%s%s holds %.0f%% of the waiting for locks: %s in %s of its %s acquisitions",
                   lock->name, copies, 100 * part, text_time(locks->wait_ns).text,
                   text_count(locks->contended).text, text_count(locks->acquisitions).text),
        .advice = holder
                      ? phrase("Shorten the critical section that starts at %s, or split the lock.",
                               holder->label)
                      : "Hold it for less time, or split it.",
        .site = lock->sites && lock->sites->site ? lock->sites->site : lock->first_site,
        .count = locks->contended,
        .ns = locks->wait_ns,
    };
    add_finding(report, finding);
}

static void find_hot_lock(struct report *report)
{
    struct rows by_name = { 0 };
    double all_ns = 0;
    for (size_t i = 0; i < report->locks.count; i++) {
        const struct lock *lock = report->locks.at[i];
        if (lock->excludes || is_other(lock->kind))
            all_ns += lock->wait_ns;
        if (!lock->excludes || !lock->wait_ns)
            continue;
        struct key key = { .first = lock->kind, .second = lock->name };
        struct namesakes *locks = rows_get(&by_name, sizeof *locks, key);
        if (!locks->objects++)
            locks->hottest = lock;
        add(&locks->acquisitions, lock->acquisitions);
        add(&locks->contended, lock->contended);
        add(&locks->wait_ns, lock->wait_ns);
    }
    rows_rank(&by_name, rank_namesakes);
    const struct namesakes *top = by_name.count ? by_name.at[0] : NULL;
    if (top && share(top->wait_ns, all_ns) > 0.5 && share(top->wait_ns, report->wall_ns) >= 0.05 &&
        top->wait_ns >= NSEC_PER_MSEC)
        add_hot_lock(report, top, share(top->wait_ns, all_ns));
    rows_clear(&by_name);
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
        found = excess >= median->ns / 2 && excess >= 10 * NSEC_PER_MSEC &&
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

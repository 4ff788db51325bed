/* Matches the rows of two reports, and ranks their differences. */
#include "cli/report/changes.h"

#include <string.h>

static void add_figures(struct comparison *comparison, enum side side, const char *name,
                        const char *kind, const int64_t *figures)
{
    struct change *change = rows_get(&comparison->changes, sizeof *change,
                                     (struct key){ .first = name, .second = kind });
    change->name = name;
    change->kind = kind;
    for (size_t i = 0; i < MOST_FIGURES; i++)
        add(&change->figures[side][i], figures[i]);
}

static void add_report(struct comparison *comparisons, enum side side, const struct report *report,
                       const struct report *other)
{
    add_figures(&comparisons[COMPARE_TOTALS], side, "wall_ns", NULL,
                (int64_t[MOST_FIGURES]){ report->wall_ns });
    for (const struct total *total = report->merged_totals; total; total = total->row.next)
        if (total->counted && report_counted(other, total->event))
            add_figures(&comparisons[COMPARE_TOTALS], side, total->event, NULL,
                        (int64_t[MOST_FIGURES]){ total->value });

    for (size_t i = 0; i < report->files.count; i++) {
        const struct file *file = report->files.at[i];
        /* Their inode numbers are new in every run, so they are compared all together. */
        bool is_nameless = strstr(file->path, ":[") && file->path[0] != '/' &&
                           (!strcmp(file->kind, "pipe") || !strcmp(file->kind, "socket"));
        add_figures(&comparisons[COMPARE_FILES], side,
                    is_nameless ? phrase("(%ss)", file->kind) : file->path, file->kind,
                    (int64_t[MOST_FIGURES]){ file->ns, file->read_bytes, file->read_calls,
                                             file->write_bytes, file->write_calls, file->sync_calls,
                                             file->opens });
    }
    for (size_t i = 0; i < report->locks.count; i++) {
        const struct lock *lock = report->locks.at[i];
        add_figures(&comparisons[COMPARE_LOCKS], side, lock->name, lock->kind,
                    (int64_t[MOST_FIGURES]){ lock->wait_ns, lock->contended, lock->acquisitions });
    }
    /* The edit between two runs moves lines, so they are compared by their functions. */
    for (size_t i = 0; i < report->lines.count; i++) {
        const struct call_path *line = report->lines.at[i];
        const struct frame *site = site_of(line->stack);
        add_figures(&comparisons[COMPARE_FUNCTIONS], side,
                    site ? site->function : call_path_label(line), line->operation->name,
                    (int64_t[MOST_FIGURES]){ line->amounts[MEASURE_NS],
                                             line->amounts[MEASURE_CALLS],
                                             line->amounts[MEASURE_BYTES] });
    }
}

static bool differs(const struct change *change)
{
    return memcmp(change->figures[BEFORE], change->figures[AFTER], sizeof *change->figures) != 0;
}

static struct rank rank_differing_first(const void *row)
{
    return (struct rank){ differs(row), 0 };
}

static struct rank rank_by_difference(const void *row)
{
    const struct change *change = row;
    return (struct rank){ differs(change),
                          ABS(change->figures[AFTER][0] - change->figures[BEFORE][0]) };
}

void compare_reports(struct report *const *reports, struct comparison *comparisons)
{
    static const struct comparison empty[COMPARISONS] = {
        { .name = "totals", .figure_names = { "value" } },
        { .name = "files",
          .figure_names = { "ns", "read_bytes", "read_calls", "write_bytes", "write_calls",
                            "sync_calls", "opens" } },
        { .name = "locks", .figure_names = { "wait_ns", "contended", "acquisitions" } },
        { .name = "functions", .figure_names = { "ns", "calls", "bytes" } },
    };
    memcpy(comparisons, empty, sizeof empty);
    add_report(comparisons, BEFORE, reports[BEFORE], reports[AFTER]);
    add_report(comparisons, AFTER, reports[AFTER], reports[BEFORE]);
    for (int i = 0; i < COMPARISONS; i++) {
        struct rows *changes = &comparisons[i].changes;
        /* Totals have different units, so they stay in the catalogue's order. */
        rows_rank(changes, i == COMPARE_TOTALS ? rank_differing_first : rank_by_difference);
        while (changes->count && !differs(changes->at[changes->count - 1]))
            changes->count--;
    }
}

bool has_finding(const struct report *report, const struct finding *finding)
{
    for (size_t i = 0; i < report->findings.count; i++) {
        const struct finding *other = report->findings.at[i];
        bool same_function =
            other->site && finding->site && other->site->function == finding->site->function;
        if (strcmp(other->kind, finding->kind) == 0 &&
            (other->subject == finding->subject || same_function))
            return true;
    }
    return false;
}

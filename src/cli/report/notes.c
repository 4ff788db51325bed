/* Says what a reader must know before trusting the figures. */
#include "cli/report/model.h"

#include "cli/text.h"

void report_note(struct report *report, const char *text)
{
    struct key key = { .first = g_intern_string(text) };
    struct note *note = rows_get(&report->notes, sizeof *note, key);
    note->text = key.first;
}

/* The recordings that something is true of. A thousand of them still make one note. */
struct affected {
    const struct run *first;
    int64_t recordings, amount;
};

static void affect(struct affected *affected, const struct run *run, int64_t amount)
{
    if (amount <= 0)
        return;
    if (!affected->recordings++)
        affected->first = run;
    add(&affected->amount, amount);
}

static const char *named(const struct affected *affected)
{
    if (affected->recordings == 1)
        return affected->first->path;
    return phrase("%s and %s more", affected->first->path,
                  text_count(affected->recordings - 1).text);
}

static void note_runs(struct report *report)
{
    struct affected partial = { 0 }, killed = { 0 }, failed = { 0 }, dropped = { 0 },
                    invalid = { 0 };
    for (size_t i = 0; i < report->runs.count; i++) {
        const struct run *run = report->runs.at[i];
        affect(&partial, run, !run->complete);
        affect(&killed, run, run->signal);
        affect(&failed, run, run->exit_status);
        affect(&dropped, run, run->timeline_dropped);
        affect(&invalid, run, run->invalid_cells);
    }
    if (partial.first)
        report_note(report, phrase("The recording is partial (%s): iosync was stopped or is still "
                                   "running, so the figures end at its last save.",
                                   named(&partial)));
    if (killed.first)
        report_note(report, phrase("The program was killed by signal %s (%s).",
                                   text_count(killed.first->signal).text, named(&killed)));
    if (failed.first)
        report_note(report, phrase("The program exited with status %s (%s).",
                                   text_count(failed.first->exit_status).text, named(&failed)));
    if (dropped.first)
        report_note(report, phrase("The timeline dropped %s of its entries (%s). Totals are still "
                                   "exact. To keep more, raise --max-size or --threshold.",
                                   text_count(dropped.amount).text, named(&dropped)));
    if (invalid.first)
        report_note(report, phrase("The recording is damaged (%s): %s of its values made no sense "
                                   "and had to be left out.",
                                   named(&invalid), text_count(invalid.amount).text));
}

static void note_full_table(struct report *report, const char *table, int64_t ns)
{
    if (ns != UNKNOWN)
        report_note(report, phrase("There were more %s than the program's table holds. The rest, "
                                   "with %s of time, are summed in the \"other\" row.",
                                   table, text_time(ns).text));
}

static void note_other_rows(struct report *report)
{
    int64_t file_ns = UNKNOWN, lock_ns = UNKNOWN, path_ns = UNKNOWN;
    for (size_t i = 0; i < report->files.count; i++) {
        const struct file *file = report->files.at[i];
        if (is_other(file->kind))
            file_ns = plus(MAX(file_ns, 0), file->ns);
    }
    for (size_t i = 0; i < report->locks.count; i++) {
        const struct lock *lock = report->locks.at[i];
        if (is_other(lock->kind))
            lock_ns = plus(MAX(lock_ns, 0), lock->wait_ns);
    }
    bool any_estimated = false;
    for (size_t i = 0; i < report->call_paths.count; i++) {
        const struct call_path *path = report->call_paths.at[i];
        any_estimated |= path->estimated;
        if (!path->stack)
            path_ns = plus(MAX(path_ns, 0), path->amounts[MEASURE_NS]);
    }
    note_full_table(report, "files", file_ns);
    note_full_table(report, "locks", lock_ns);
    note_full_table(report, "call paths", path_ns);
    if (any_estimated)
        report_note(report, "Call paths marked ~ are estimated from samples; files and locks are "
                            "exact. 'iosync record --every-call' makes all of them exact.");
}

void add_notes(struct report *report)
{
    note_runs(report);
    note_other_rows(report);
}

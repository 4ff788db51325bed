/* Finds the faults in how files are used: tiny transfers, frequent syncs, reopening and leaks. */
#include "cli/report/findings.h"

#include "cli/text.h"

#include <string.h>

enum {
    MOST_OF_A_KIND = 2,
    TINY_BYTES = 256,
    RECORD_BYTES = 64 << 10,
    HABIT_CALLS = 10, /* fewer calls on a file show no habit */
};

/* The calls of one line that show a fault, on however many files. */
struct evidence {
    struct keyed row;
    const struct frame *site;
    const struct file *file; /* the first, which ranks highest */
    int64_t files, calls, bytes, ns;
};

static bool is_kind(const struct file *file, const char *kind)
{
    return strcmp(file->kind, kind) == 0;
}

static bool are_tiny(int64_t calls, int64_t bytes)
{
    return calls >= HABIT_CALLS && bytes > 0 && bytes / calls < TINY_BYTES;
}

/* An eventfd takes no more than 8 bytes, and a reply cannot wait to fill a buffer. */
static bool writes_tiny(const struct report *report G_GNUC_UNUSED, const struct file *file,
                        struct evidence *seen)
{
    *seen = (struct evidence){ .calls = file->write_calls,
                               .bytes = file->write_bytes,
                               .ns = file->write_ns };
    bool could_buffer = is_kind(file, "socket")    ? file->write_calls / 4 > file->read_calls
                        : is_kind(file, "special") ? file->path[0] == '/'
                                                   : !is_other(file->kind);
    return could_buffer && are_tiny(seen->calls, seen->bytes);
}

/* From a pipe or a socket, the size of a read is the writer's choice. */
static bool reads_tiny(const struct report *report G_GNUC_UNUSED, const struct file *file,
                       struct evidence *seen)
{
    *seen = (struct evidence){ .calls = file->read_calls,
                               .bytes = file->read_bytes,
                               .ns = file->read_ns };
    bool reads_on = file->read_calls / HABIT_CALLS >= file->opens;
    return is_kind(file, "file") && reads_on && are_tiny(seen->calls, seen->bytes);
}

static bool syncs_each_record(const struct report *report G_GNUC_UNUSED, const struct file *file,
                              struct evidence *seen)
{
    *seen = (struct evidence){ .calls = file->sync_calls,
                               .bytes = file->write_bytes,
                               .ns = file->sync_ns };
    return is_kind(file, "file") && seen->calls >= HABIT_CALLS && seen->bytes > 0 &&
           seen->bytes / seen->calls < RECORD_BYTES;
}

/* Many processes that each open a file once have not reopened it. */
static bool is_reopened(const struct report *report, const struct file *file, struct evidence *seen)
{
    *seen = (struct evidence){ .calls = file->opens, .ns = file->meta_ns };
    int64_t openers = MAX(report->processes.count, report->runs.count);
    if (report->runs.count > 1)
        openers = openers * spread_settled(&file->ns_spread).recordings / report->runs.count;
    return is_kind(file, "file") && file->opens >= 100 && file->opens / HABIT_CALLS >= openers;
}

static const struct habit {
    const char *kind;
    int operation;
    bool (*shows)(const struct report *, const struct file *, struct evidence *);
    int64_t least_calls;
    const char *calls, *aside, *advice; /* the aside follows the bytes per call, if any */
} habits[] = {
    { "tiny_writes", OPERATION_WRITE, writes_tiny, 1000, "tiny writes to", "each",
      "Collect them in a buffer, and flush it less often." },
    { "tiny_reads", OPERATION_READ, reads_tiny, 1000, "tiny reads from", "each",
      "Read larger blocks through a buffer." },
    { "frequent_fsync", OPERATION_FSYNC, syncs_each_record, 50, "fsync calls on",
      "written between them", "Sync once for each batch of records." },
    { "reopened_file", OPERATION_OPEN, is_reopened, 100, "repeated opens of",
      "with its other metadata calls", "Open it once, and keep it open." },
};

static void add_evidence(struct rows *rows, const struct frame *site, const struct file *file,
                         const struct evidence *seen)
{
    struct evidence *sum = rows_get(rows, sizeof *sum, (struct key){ .owner = site });
    if (!sum->files++)
        sum->file = file;
    sum->site = site;
    add(&sum->calls, seen->calls);
    add(&sum->bytes, seen->bytes);
    add(&sum->ns, seen->ns);
}

static struct rank rank_evidence(const void *row)
{
    const struct evidence *evidence = row;
    return (struct rank){ evidence->ns, evidence->calls };
}

static const char *name_files(const struct evidence *evidence)
{
    if (evidence->files == 1)
        return evidence->file->path;
    return phrase("%s and %s more", evidence->file->path, text_count(evidence->files - 1).text);
}

/* A line that served several files is tied to none. It is blamed if no other could be the one. */
static const struct frame *shared_site(const struct report *report, const struct habit *habit,
                                       const struct evidence *evidence)
{
    const struct frame *site = NULL;
    for (size_t i = 0; i < report->lines.count; i++) {
        const struct call_path *line = report->lines.at[i];
        int64_t calls = line->amounts[MEASURE_CALLS];
        if (line->operation != &operations[habit->operation] || line->file ||
            calls < evidence->calls / 2)
            continue;
        if (site)
            return NULL;
        site = site_of(line->stack);
    }
    return site;
}

static bool matters(const struct report *report, int64_t ns)
{
    return share(ns, report->wall_ns) >= 0.01 ||
           share(ns, total_of(report->merged_totals, "IO_NS")) >= 0.1;
}

static void find_habit(struct report *report, const struct habit *habit)
{
    struct rows by_site = { 0 };
    for (size_t i = 0; i < report->files.count; i++) {
        const struct file *file = report->files.at[i];
        const struct busiest *busiest = &file->busiest[habit->operation];
        struct evidence seen;
        if (!habit->shows(report, file, &seen))
            continue;
        /* A line that wrote a header is not to blame for the thousands of calls after it. */
        double calls_per_recording = share(seen.calls, spread_settled(&file->ns_spread).recordings);
        bool is_main_site = share(busiest->calls, calls_per_recording) >= 0.1;
        add_evidence(&by_site, is_main_site ? busiest->site : NULL, file, &seen);
    }
    rows_rank(&by_site, rank_evidence);
    for (size_t i = 0, found = 0; i < by_site.count && found < MOST_OF_A_KIND; i++) {
        const struct evidence *evidence = by_site.at[i];
        if (evidence->calls < habit->least_calls || !matters(report, evidence->ns))
            continue;
        struct quantity size = text_bytes(share(evidence->bytes, evidence->calls));
        const char *aside =
            evidence->bytes ? phrase("%s %s", size.text, habit->aside) : habit->aside;
        add_finding(
            report,
            (struct finding){
                .kind = habit->kind,
                .subject = evidence->file->path,
                .text =
                    phrase("%s %s %s (%s) took %s", text_count(evidence->calls).text, habit->calls,
                           name_files(evidence), aside, text_time(evidence->ns).text),
                .advice = habit->advice,
                .site = evidence->site ? evidence->site : shared_site(report, habit, evidence),
                .count = evidence->calls,
                .ns = evidence->ns,
            });
        found++;
    }
    rows_clear(&by_site);
}

static void find_leaks(struct report *report)
{
    struct rows by_site = { 0 };
    for (size_t i = 0; i < report->openings.count; i++) {
        const struct opening *opening = report->openings.at[i];
        if (opening->left_open && opening->site)
            add_evidence(&by_site, opening->site, opening->file,
                         &(struct evidence){ .calls = opening->left_open });
    }
    rows_rank(&by_site, rank_evidence);
    /* Any process may end with a few descriptors open. */
    int64_t least = MAX(20 * report->runs.count, 4 * report->processes.count);
    for (size_t i = 0; i < MIN(by_site.count, MOST_OF_A_KIND); i++) {
        const struct evidence *evidence = by_site.at[i];
        if (evidence->calls >= least)
            add_finding(report,
                        (struct finding){
                            .kind = "leaked_descriptors",
                            .subject = evidence->file->path,
                            .text = phrase("%s descriptors of %s were opened and never closed",
                                           text_count(evidence->calls).text, name_files(evidence)),
                            .advice = "Close each one after its last use.",
                            .site = evidence->site,
                            .count = evidence->calls,
                        });
    }
    rows_clear(&by_site);
}

void add_file_findings(struct report *report)
{
    for (size_t i = 0; i < G_N_ELEMENTS(habits); i++)
        find_habit(report, &habits[i]);
    find_leaks(report);
}

/* Prints iosync stat's report as CSV, one value to a row. */
#include "cli/stat/formats.h"
#include "cli/text.h"

#include <inttypes.h>

/* What a row is about. A number that is negative is left empty. */
struct subject {
    const char *scope;
    int64_t moment;
    int process_id;
    int thread_id;
    const char *label;
};

static struct subject about(const char *scope, const char *label)
{
    return (struct subject){ scope, -1, -1, -1, label };
}

static void print_number(FILE *stream, bool is_known, int64_t number)
{
    if (is_known)
        fprintf(stream, "%" PRId64, number);
    fputc(',', stream);
}

static void print_row(FILE *stream, struct subject subject, const char *event,
                      struct sample_value value, const char *unit)
{
    fprintf(stream, "%s,", subject.scope);
    print_number(stream, subject.moment >= 0, subject.moment);
    print_number(stream, subject.process_id >= 0, subject.process_id);
    print_number(stream, subject.thread_id >= 0, subject.thread_id);
    text_write_csv(stream, subject.label);
    fputc(',', stream);
    text_write_csv(stream, event);
    fputc(',', stream);
    print_number(stream, value.is_known, value.value);
    fprintf(stream, "%s\n", unit);
}

static struct sample_value known(int64_t value)
{
    return (struct sample_value){ true, value };
}

static const char *unit_of(const struct chosen_event *chosen)
{
    return chosen->kernel ? "" : event_units(chosen->code);
}

static void print_header(const struct stat_report *report)
{
    if (report->sample_count == 0)
        fputs("scope,time_ns,pid,tid,label,event,value,unit\n", report->stream);
}

static void print_sample(struct stat_report *report, uint64_t moment,
                         const struct sample_value *values)
{
    print_header(report);
    for (int i = 0; i < report->selection->count; i++) {
        const struct chosen_event *chosen = &report->selection->events[i];
        print_row(report->stream, (struct subject){ "sample", (int64_t)moment, -1, -1, "" },
                  chosen->name, values[i], unit_of(chosen));
    }
}

static void print_counts(const struct stat_report *report, struct subject subject,
                         struct counts counts)
{
    for (int i = 0; i < report->selection->count; i++) {
        const struct chosen_event *chosen = &report->selection->events[i];
        if (!chosen->kernel)
            print_row(report->stream, subject, chosen->name,
                      known(value_in(&counts, &chosen->event)), unit_of(chosen));
    }
}

static void print_breakdown(const struct stat_report *report)
{
    for (guint i = 0; i < report->run->collector.processes->len; i++) {
        const struct process_row *process = report->run->collector.processes->pdata[i];
        if (report->breakdown == BY_PROCESS)
            print_counts(report,
                         (struct subject){ "process", -1, process->id, -1, process->command },
                         process_counts(process));
        for (guint j = 0; report->breakdown == BY_THREAD && j < process->threads->len; j++) {
            const struct thread_row *thread = process->threads->pdata[j];
            print_counts(report,
                         (struct subject){ "thread", -1, process->id, thread->id, thread->name },
                         thread_counts(thread));
        }
    }
}

static void finish(struct stat_report *report)
{
    const struct run *run = report->run;
    FILE *stream = report->stream;
    print_header(report);
    for (int i = 0; i < report->selection->count; i++) {
        const struct chosen_event *chosen = &report->selection->events[i];
        int64_t value;
        const char *absence = run_event_total(run, chosen, &value);
        print_row(stream, about("total", absence ? absence : ""), chosen->name,
                  (struct sample_value){ !absence, value }, unit_of(chosen));
    }
    struct run_figure figures[RUN_FIGURE_COUNT];
    run_figures(run, figures);
    for (int i = 0; i < RUN_FIGURE_COUNT; i++)
        print_row(stream, about("run", ""), figures[i].name, known(figures[i].value),
                  figures[i].unit);
    print_breakdown(report);
    for (guint i = 0; i < run->collector.marks->len; i++) {
        const struct mark_row *mark = run->collector.marks->pdata[i];
        print_counts(report, about("mark", mark->label), mark->counts);
    }
    for (guint i = 0; i < run->point_rows->len; i++) {
        const struct point_row *point = &g_array_index(run->point_rows, struct point_row, i);
        print_row(stream, about("point", point->name), "visits", known((int64_t)point->visits),
                  "visits");
        if (point->is_latency)
            print_row(stream, about("point", point->name), "mean_latency_ns",
                      known(mean_latency(point)), "ns");
    }
    for (guint i = 0; i < run->notes->len; i++)
        print_row(stream, about("note", run->notes->pdata[i]), "", (struct sample_value){ 0 }, "");
}

const struct stat_format stat_as_csv = { print_sample, finish };

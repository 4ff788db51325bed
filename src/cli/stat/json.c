/* Prints iosync stat's report as one JSON object. */
#include "cli/stat/formats.h"
#include "cli/text.h"

#include <sys/wait.h>

enum { FORMAT_VERSION = 1 };

static void set(json_t *object, const char *name, json_t *value)
{
    g_autofree char *key = text_valid(name);
    json_object_set_new(object, key, value);
}

static json_t *own_totals(const struct stat_report *report, struct counts counts)
{
    json_t *totals = json_object();
    for (int i = 0; i < report->selection->count; i++) {
        const struct chosen_event *chosen = &report->selection->events[i];
        if (!chosen->kernel)
            json_object_set_new_nocheck(totals, chosen->name,
                                        json_integer(value_in(&counts, &chosen->event)));
    }
    return totals;
}

static void add_sample(struct stat_report *report, uint64_t moment,
                       const struct sample_value *values)
{
    json_t *totals = json_object();
    for (int i = 0; i < report->selection->count; i++)
        if (values[i].is_known)
            set(totals, report->selection->events[i].name, json_integer(values[i].value));
    if (!report->samples)
        report->samples = json_array();
    json_array_append_new(report->samples,
                          json_pack("{sI so}", "time_ns", (json_int_t)moment, "totals", totals));
}

static json_t *process_json(const struct stat_report *report, const struct process_row *process)
{
    json_t *threads = json_array();
    for (guint i = 0; i < process->threads->len; i++) {
        const struct thread_row *thread = process->threads->pdata[i];
        json_array_append_new(threads, json_pack("{si so so}", "tid", thread->id, "name",
                                                 text_json(thread->name), "totals",
                                                 own_totals(report, thread_counts(thread))));
    }
    return json_pack("{si si so so so}", "pid", process->id, "parent_pid", process->parent_id,
                     "command", text_json(process->command), "totals",
                     own_totals(report, process_counts(process)), "threads", threads);
}

static json_t *marks_json(const struct stat_report *report)
{
    json_t *marks = json_array();
    for (guint i = 0; i < report->run->collector.marks->len; i++) {
        const struct mark_row *mark = report->run->collector.marks->pdata[i];
        json_array_append_new(marks, json_pack("{so sI sI so}", "label", text_json(mark->label),
                                               "visits", (json_int_t)mark->visits, "ns",
                                               (json_int_t)nsec_of(mark->ticks), "totals",
                                               own_totals(report, mark->counts)));
    }
    return marks;
}

static json_t *points_json(const struct run *run)
{
    json_t *points = json_array();
    for (guint i = 0; i < run->point_rows->len; i++) {
        const struct point_row *point = &g_array_index(run->point_rows, struct point_row, i);
        json_array_append_new(
            points, json_pack("{so ss sI sf so*}", "name", text_json(point->name), "kind",
                              point->is_latency ? "latency" : "throughput", "visits",
                              (json_int_t)point->visits, "per_second",
                              per_second(run, (double)point->visits), "mean_latency_ns",
                              point->is_latency ? json_integer(mean_latency(point)) : NULL));
    }
    return points;
}

static json_t *texts_json(char *const *texts, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, text_json(texts[i]));
    return array;
}

static json_t *summary_json(const struct stat_report *report)
{
    const struct run *run = report->run;
    bool was_killed = WIFSIGNALED(run->wait_status);
    json_t *summary = json_pack(
        "{si so so so}", "version", FORMAT_VERSION, "command",
        texts_json(run->options->command, g_strv_length(run->options->command)), "exit_status",
        was_killed ? json_null() : json_integer(WEXITSTATUS(run->wait_status)), "signal",
        was_killed ? json_integer(WTERMSIG(run->wait_status)) : json_null());
    struct run_figure figures[RUN_FIGURE_COUNT];
    run_figures(run, figures);
    for (int i = 0; i < RUN_FIGURE_COUNT; i++)
        set(summary, figures[i].name, json_integer(figures[i].value));

    json_t *totals = json_object();
    json_t *absent = json_object();
    for (int i = 0; i < report->selection->count; i++) {
        int64_t value;
        const char *absence = run_event_total(run, &report->selection->events[i], &value);
        set(absence ? absent : totals, report->selection->events[i].name,
            absence ? json_string(absence) : json_integer(value));
    }
    set(summary, "totals", totals);
    set(summary, "not_counted", absent);
    set(summary, "notes", texts_json((char *const *)run->notes->pdata, run->notes->len));
    set(summary, "marks", marks_json(report));
    set(summary, "points", points_json(run));
    set(summary, "samples", report->samples ? report->samples : json_array());
    return summary;
}

/* One process at a time, since a build can have a hundred thousand. */
static void finish(struct stat_report *report)
{
    const GPtrArray *processes = report->run->collector.processes;
    json_auto_t *summary = summary_json(report);
    g_autofree char *members =
        json_dumps(summary, JSON_EMBED | JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    fprintf(report->stream, "{%s,\n  \"processes\": [", g_strchomp(members));
    for (guint i = 0; i < processes->len; i++) {
        json_auto_t *process = process_json(report, processes->pdata[i]);
        fputs(i ? ",\n    " : "\n    ", report->stream);
        json_dumpf(process, report->stream, 0);
    }
    fputs("\n  ]\n}\n", report->stream);
}

const struct stat_format stat_as_json = { add_sample, finish };

/* Describes each kind of row as a JSON value. */
#include "cli/report/sections.h"

#include "cli/report/predictions.h"
#include "cli/text.h"

#include <math.h>
#include <stdlib.h>

void set_member(json_t *object, const char *name, json_t *value)
{
    json_object_set_new_nocheck(object, name, value);
}

void write_json(FILE *stream, json_t *value)
{
    /* One write for the value: json_dumpf makes one for each token. */
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    fputs(text, stream);
    free(text);
    json_decref(value);
}

static json_t *optional(int64_t value)
{
    return value == UNKNOWN ? json_null() : json_integer(value);
}

static json_t *real(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

#define SET_INTEGER(object, row, field) set_member(object, #field, json_integer((row)->field))
#define SET_OPTIONAL(object, row, field) set_member(object, #field, optional((row)->field))
#define SET_TEXT(object, row, field) set_member(object, #field, text_json((row)->field))

static json_t *describe_frame(const struct frame *frame)
{
    if (!frame)
        return json_null();
    return json_pack("{so so so so so sb sb}", "label", text_json(frame->label), "function",
                     text_json(frame->function), "source", text_json(frame->source), "line",
                     frame->source ? optional(frame->line) : json_null(), "module",
                     text_json(frame->module), "inlined", frame->inlined, "system", frame->system);
}

static json_t *describe_spread(const struct spread *pending)
{
    struct spread spread = spread_settled(pending);
    return json_pack("{sI so sI so sI}", "least", (json_int_t)spread.least, "mean",
                     real(share(spread.sum, spread.recordings)), "most", (json_int_t)spread.most,
                     "most_in", text_json(spread.most_in ? spread.most_in->label : NULL),
                     "recordings", (json_int_t)spread.recordings);
}

static void set_spread(json_t *object, const struct report *report, const char *name,
                       const struct spread *spread)
{
    if (report->runs.count > 1)
        set_member(object, name, describe_spread(spread));
}

static json_t *describe_totals(const struct total *list, bool as_spreads)
{
    json_t *object = json_object();
    for (const struct total *total = list; total; total = total->row.next) {
        g_autofree char *event = text_valid(total->event);
        set_member(object, event,
                   !total->counted ? json_null()
                   : as_spreads    ? describe_spread(&total->spread)
                                   : json_integer(total->value));
    }
    return object;
}

json_t *describe_summary(const struct report *report)
{
    bool complete = true;
    for (size_t i = 0; i < report->runs.count; i++)
        complete &= ((const struct run *)report->runs.at[i])->complete;
    json_t *object = json_pack("{si sb so so}", "version", 1, "complete", complete, "totals",
                               describe_totals(report->merged_totals, false), "whatif_advice",
                               text_json(report_has_whatif(report) ? report->whatif_advice : NULL));
    if (report->runs.count > 1)
        set_member(object, "totals_per_recording", describe_totals(report->merged_totals, true));
    return object;
}

static json_t *describe_run(const struct report *report G_GNUC_UNUSED, const void *row)
{
    const struct run *run = row;
    json_t *object = json_object();
    SET_TEXT(object, run, path);
    SET_TEXT(object, run, command);
    SET_TEXT(object, run, host);
    SET_OPTIONAL(object, run, rank);
    SET_TEXT(object, run, started);
    set_member(object, "complete", json_boolean(run->complete));
    SET_INTEGER(object, run, wall_ns);
    SET_OPTIONAL(object, run, user_ns);
    SET_OPTIONAL(object, run, system_ns);
    SET_OPTIONAL(object, run, exit_status);
    SET_OPTIONAL(object, run, signal);
    SET_INTEGER(object, run, threshold_ns);
    SET_INTEGER(object, run, timeline_dropped);
    SET_TEXT(object, run, progress);
    set_member(object, "totals", describe_totals(run->totals, false));
    return object;
}

static json_t *describe_note(const struct report *report G_GNUC_UNUSED, const void *row)
{
    return text_json(((const struct note *)row)->text);
}

json_t *describe_finding(const struct report *report G_GNUC_UNUSED, const void *row)
{
    const struct finding *finding = row;
    json_t *object = json_object();
    SET_TEXT(object, finding, kind);
    SET_TEXT(object, finding, subject);
    SET_TEXT(object, finding, text);
    SET_TEXT(object, finding, advice);
    SET_INTEGER(object, finding, count);
    SET_INTEGER(object, finding, ns);
    set_member(object, "site", describe_frame(finding->site));
    return object;
}

static json_t *describe_sizes(const int64_t *calls)
{
    json_t *array = json_array();
    for (int i = 0; i < SIZE_CLASSES; i++)
        if (calls[i])
            json_array_append_new(array,
                                  json_pack("{sI sI}", "min_bytes", (json_int_t)size_class_start(i),
                                            "calls", (json_int_t)calls[i]));
    return array;
}

static json_t *describe_file(const struct report *report, const void *row)
{
    const struct file *file = row;
    json_t *object = json_object(), *openings = json_array();
    SET_TEXT(object, file, path);
    SET_TEXT(object, file, kind);
    SET_TEXT(object, file, peer);
    SET_INTEGER(object, file, ns);
#define SET(name) SET_INTEGER(object, file, name);
    FILE_COUNTERS(SET)
#undef SET
    SET_INTEGER(object, file, left_open);
    SET_OPTIONAL(object, file, first_at);
    SET_OPTIONAL(object, file, last_at);
    SET_INTEGER(object, file, slowest_ns);
    SET_TEXT(object, file, slowest_operation);
    set_member(object, "slowest_site", describe_frame(file->slowest_site));
    set_member(object, "read_sizes", describe_sizes(file->sizes[OPERATION_READ]));
    set_member(object, "write_sizes", describe_sizes(file->sizes[OPERATION_WRITE]));
    for (const struct opening *opening = file->openings; opening; opening = opening->row.next)
        json_array_append_new(openings,
                              json_pack("{so sI sI}", "site", describe_frame(opening->site),
                                        "opened", (json_int_t)opening->opened, "left_open",
                                        (json_int_t)opening->left_open));
    set_member(object, "openings", openings);
    set_spread(object, report, "ns_per_recording", &file->ns_spread);
    set_spread(object, report, "bytes_per_recording", &file->bytes_spread);
    return object;
}

static json_t *describe_waits(const struct report *report, const struct lock_wait *list)
{
    json_t *array = json_array();
    for (const struct lock_wait *wait = list; wait; wait = wait->row.next) {
        json_t *object = wait->thread ? json_pack("{so sI}", "thread",
                                                  text_json(thread_label(report, wait->thread)),
                                                  "tid", (json_int_t)wait->thread->tid)
                                      : json_pack("{so so}", "site", describe_frame(wait->site),
                                                  "holder", describe_frame(wait->holder));
        SET_INTEGER(object, wait, waits);
        SET_INTEGER(object, wait, wait_ns);
        json_array_append_new(array, object);
    }
    return array;
}

static json_t *describe_lock(const struct report *report, const void *row)
{
    const struct lock *lock = row;
    json_t *object = json_object();
    SET_TEXT(object, lock, name);
    SET_TEXT(object, lock, kind);
    SET_INTEGER(object, lock, acquisitions);
    SET_INTEGER(object, lock, contended);
    SET_INTEGER(object, lock, wait_ns);
    SET_INTEGER(object, lock, longest_ns);
    if (report->runs.count == 1) {
        SET_OPTIONAL(object, lock, pid);
        SET_INTEGER(object, lock, address);
    }
    set_member(object, "site", describe_frame(lock->first_site));
    set_member(object, "waits", describe_waits(report, lock->sites));
    set_member(object, "waiters", describe_waits(report, lock->threads));
    set_spread(object, report, "wait_ns_per_recording", &lock->wait_spread);
    return object;
}

static json_t *describe_line(const struct report *report G_GNUC_UNUSED, const void *row)
{
    const struct call_path *line = row;
    return json_pack(
        "{so ss so sI sI sI sb}", "site", describe_frame(site_of(line->stack)), "operation",
        line->operation->name, "file", text_json(line->file ? line->file->path : NULL), "calls",
        (json_int_t)line->amounts[MEASURE_CALLS], "bytes", (json_int_t)line->amounts[MEASURE_BYTES],
        "ns", (json_int_t)line->amounts[MEASURE_NS], "estimated", line->estimated);
}

static json_t *describe_call_path(const struct report *report, const void *row)
{
    const struct call_path *path = row;
    json_t *object = describe_line(report, row), *frames = json_array();
    for (const struct stack *level = path->stack; level; level = level->caller)
        json_array_append_new(frames, describe_frame(level->frame));
    set_member(object, "frames", frames);
    set_spread(object, report, "ns_per_recording", &path->ns_spread);
    return object;
}

static json_t *describe_thread(const struct report *report, const void *row)
{
    const struct thread *thread = row;
    json_t *object = json_pack("{so}", "label", text_json(thread_label(report, thread)));
    SET_TEXT(object, thread, name);
    SET_INTEGER(object, thread, tid);
    SET_INTEGER(object, thread->process, pid);
    SET_TEXT(object, thread->process, command);
    set_member(object, "totals", describe_totals(thread->totals, false));
    return object;
}

static json_t *describe_mark(const struct report *report G_GNUC_UNUSED, const void *row)
{
    const struct mark *mark = row;
    return json_pack("{so so}", "label", text_json(mark->label), "totals",
                     describe_totals(mark->totals, false));
}

static json_t *describe_point(const struct report *report G_GNUC_UNUSED, const void *row)
{
    const struct progress_point *point = row;
    return json_pack("{so sI so}", "name", text_json(point->name), "visits",
                     (json_int_t)point->visits, "mean_latency_ns",
                     real(point->has_latency ? point->latency_ns / point->visits : NAN));
}

static json_t *describe_target(const struct report *report G_GNUC_UNUSED, const void *row)
{
    static const char *const verdicts[] = { "gain", "no_measurable_gain", "too_few_experiments" };
    const struct target *target = row;
    json_t *points = json_array();
    for (int step = 0; step <= SPEEDUP_STEPS; step++) {
        const struct prediction *point = &target->points[step];
        if (isfinite(point->gain))
            json_array_append_new(points, json_pack("{sf sf so sI}", "speedup",
                                                    (double)step / SPEEDUP_STEPS, "gain",
                                                    point->gain, "error", real(point->error),
                                                    "experiments", (json_int_t)point->experiments));
    }
    return json_pack("{so ss so so}", "target", text_json(target->name), "verdict",
                     verdicts[target->verdict], "summary", text_json(target->summary), "points",
                     points);
}

const struct section sections[] = {
    { "recordings", offsetof(struct report, runs), describe_run },
    { "notes", offsetof(struct report, notes), describe_note },
    { "findings", offsetof(struct report, findings), describe_finding },
    { "whatif", offsetof(struct report, targets), describe_target },
    { "files", offsetof(struct report, files), describe_file },
    { "locks", offsetof(struct report, locks), describe_lock },
    { "lines", offsetof(struct report, lines), describe_line },
    { "call_paths", offsetof(struct report, call_paths), describe_call_path },
    { "threads", offsetof(struct report, threads), describe_thread },
    { "marks", offsetof(struct report, marks), describe_mark },
    { "progress_points", offsetof(struct report, progress_points), describe_point },
    { 0 },
};

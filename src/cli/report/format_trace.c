/* The timeline as Chrome trace JSON, which Perfetto opens. */
#include "cli/report/formats.h"

#include "cli/report/sections.h"
#include "cli/text.h"

#include <inttypes.h>

struct trace {
    FILE *stream;
    const struct report *report;
    bool started;
};

static double microseconds(const struct thread *thread, int64_t at)
{
    return plus(thread->process->run->offset_ns, at) / 1e3;
}

/* Processes on different hosts can share a pid, so merged recordings number theirs afresh. */
static void emit(struct trace *trace, const struct process *process, int64_t tid, json_t *event)
{
    set_member(event, "pid",
               json_integer(trace->report->runs.count > 1 ? process->number : process->pid));
    set_member(event, "tid", json_integer(tid));
    fputs(trace->started ? ",\n" : "\n", trace->stream);
    write_json(trace->stream, event);
    trace->started = true;
}

static json_t *naming(const char *what, const char *name)
{
    return json_pack("{ss ss s{so}}", "ph", "M", "name", what, "args", "name", text_json(name));
}

static void emit_names(struct trace *trace)
{
    const struct report *report = trace->report;
    for (size_t i = 0; i < report->processes.count; i++) {
        const struct process *process = report->processes.at[i];
        const char *name = report->runs.count == 1
                               ? process->command
                               : phrase("%s: %s (%" PRId64 ")", process->run->label,
                                        process->command, process->pid);
        emit(trace, process, 0, naming("process_name", name));
    }
    for (size_t i = 0; i < report->threads.count; i++) {
        const struct thread *thread = report->threads.at[i];
        emit(trace, thread->process, thread->tid, naming("thread_name", thread->name));
    }
}

static void emit_moment(struct trace *trace, const struct moment *moment)
{
    const char *operation = moment->operation->name;
    bool is_mark = moment->operation->activity == ACTIVITY_MARK;
    g_autofree char *name = is_mark && moment->subject
                                ? g_strdup(moment->subject)
                                : g_strjoin(" ", operation, moment->subject, NULL);
    json_t *arguments = json_object();
    if (moment->bytes != UNKNOWN && moment->operation->events[MEASURE_BYTES])
        set_member(arguments, "bytes", json_integer(moment->bytes));
    if (site_of(moment->stack))
        set_member(arguments, "site", text_json(moment->stack->site->label));
    bool is_instant = is_mark && !moment->ns;
    json_t *event = json_pack("{ss so ss sf so}", "ph", is_instant ? "i" : "X", "name",
                              text_json(name), "cat", operation, "ts",
                              microseconds(moment->thread, moment->start_at), "args", arguments);
    if (!is_instant)
        set_member(event, "dur", json_real(moment->ns / 1e3));
    if (moment->stack)
        set_member(event, "sf", json_integer(moment->stack->index));
    emit(trace, moment->thread->process, moment->thread->tid, event);
}

/* Running sums, since a viewer holds a counter at its last value and zeros are not sampled. */
static void emit_counters(struct trace *trace)
{
    struct rows sums = { 0 };
    for (size_t i = 0; i < trace->report->samples.count; i++) {
        const struct sample *sample = trace->report->samples.at[i];
        const struct thread *thread = sample->thread;
        struct total *sum =
            rows_get(&sums, sizeof *sum, (struct key){ .owner = thread, .first = sample->event });
        add(&sum->value, sample->value);
        const char *name = phrase("%s of thread %" PRId64, sample->event, thread->tid);
        emit(trace, thread->process, thread->tid,
             json_pack("{ss so sf s{sI}}", "ph", "C", "name", text_json(name), "ts",
                       microseconds(thread, sample->taken_at), "args", "total",
                       (json_int_t)sum->value));
    }
    rows_clear(&sums);
}

static void print_stack_frames(FILE *stream, const struct report *report)
{
    for (size_t i = 0; i < report->stacks.count; i++) {
        const struct stack *stack = report->stacks.at[i];
        json_t *frame = json_pack("{so}", "name", text_json(stack->frame->label));
        if (stack->caller)
            set_member(frame, "parent", json_sprintf("%zu", stack->caller->index));
        fprintf(stream, "%s\n\"%zu\": ", i ? "," : "", i);
        write_json(stream, frame);
    }
}

void format_trace(FILE *stream, const struct report *report, const struct view *view G_GNUC_UNUSED)
{
    struct trace trace = { stream, report, false };
    fputs("{\"traceEvents\": [", stream);
    emit_names(&trace);
    for (size_t i = 0; i < report->moments.count; i++)
        emit_moment(&trace, report->moments.at[i]);
    emit_counters(&trace);
    fputs("\n],\n\"stackFrames\": {", stream);
    print_stack_frames(stream, report);

    json_t *notes = json_array();
    for (size_t i = 0; i < report->notes.count; i++)
        json_array_append_new(notes, text_json(((const struct note *)report->notes.at[i])->text));
    fputs("\n},\n\"otherData\": ", stream);
    write_json(stream, json_pack("{so}", "notes", notes));
    fputs("}\n", stream);
}

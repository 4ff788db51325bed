/* The HTML report: the page's own files, and the data that they draw, as one file. */
#include "cli/report/formats.h"

#include "cli/embed.h"
#include "cli/report/sections.h"
#include "cli/text.h"

#include <stdlib.h>
#include <string.h>

EMBED_TEXT(page_html, "cli/report/page/page.html");
EMBED_TEXT(page_style, "cli/report/page/page.css");
EMBED_TEXT(page_common, "cli/report/page/common.js");
EMBED_TEXT(page_tables, "cli/report/page/tables.js");
EMBED_TEXT(page_flame, "cli/report/page/flame.js");
EMBED_TEXT(page_timeline, "cli/report/page/timeline.js");
EMBED_TEXT(page_whatif, "cli/report/page/whatif.js");
EMBED_TEXT(page_main, "cli/report/page/main.js");

/* What a browser opens at once. The page says when it holds less than the recordings do. */
enum { MOST_ROWS = 5000, MOST_PATHS = 50000, MOST_MOMENTS = 100000, MOST_SAMPLES = 100000 };

/* Strings that many rows repeat, which the rows give by index. */
struct names {
    json_t *list;
    GHashTable *indexes;
};

static json_int_t name_index(struct names *names, const char *name)
{
    if (!name)
        return -1;
    if (!g_hash_table_contains(names->indexes, name)) {
        g_hash_table_insert(names->indexes, (void *)name,
                            GSIZE_TO_POINTER(json_array_size(names->list)));
        json_array_append_new(names->list, text_json(name));
    }
    return GPOINTER_TO_SIZE(g_hash_table_lookup(names->indexes, name));
}

/* The "other" rows, and waits that rank below every contended lock however long they are. */
static bool outweighs_its_rank(const struct report *report, const struct rows *rows,
                               const void *row)
{
    const struct file *file = row;
    const struct lock *lock = row;
    if (rows == &report->files)
        return is_other(file->kind);
    return rows == &report->locks && (is_other(lock->kind) || (!lock->excludes && lock->wait_ns));
}

static void add_sections(json_t *data, json_t *counts, const struct report *report)
{
    for (const struct section *section = sections; section->name; section++) {
        const struct rows *rows = section_rows(section, report);
        set_member(counts, section->name, json_integer(rows->count));
        if (rows == &report->call_paths)
            continue;
        json_t *list = json_array();
        for (size_t i = 0; i < rows->count && json_array_size(list) < 2 * (size_t)MOST_ROWS; i++)
            if (i < MOST_ROWS || outweighs_its_rank(report, rows, rows->at[i]))
                json_array_append_new(list, section->describe(report, rows->at[i]));
        set_member(data, section->name, list);
    }
}

static json_t *describe_metric(const struct metric *metric)
{
    return json_pack("{ss si sI}", "name", metric->name, "measure", metric->measure, "operations",
                     (json_int_t)metric->operations);
}

static void add_flame(json_t *data, struct names *names, const struct report *report,
                      const struct view *view)
{
    json_t *stacks = json_array(), *paths = json_array(), *metrics = json_array();
    struct metric metric = metric_default();
    json_array_append_new(metrics, describe_metric(&metric));
    for (size_t i = 0; metric_at(i, &metric); i++)
        json_array_append_new(metrics, describe_metric(&metric));
    for (size_t i = 0; i < report->stacks.count; i++) {
        const struct stack *stack = report->stacks.at[i];
        json_array_append_new(
            stacks, json_pack("[IIb]", stack->caller ? (json_int_t)stack->caller->index : -1,
                              name_index(names, stack->frame->function), stack->frame->system));
    }
    for (size_t i = 0; i < MIN(report->call_paths.count, MOST_PATHS); i++) {
        const struct call_path *path = report->call_paths.at[i];
        const char *site = call_path_label(path);
        json_array_append_new(
            paths, json_pack("[IiI[III]b]", path->stack ? (json_int_t)path->stack->index : -1,
                             (int)(path->operation - operations), name_index(names, site),
                             (json_int_t)path->amounts[MEASURE_CALLS],
                             (json_int_t)path->amounts[MEASURE_BYTES],
                             (json_int_t)path->amounts[MEASURE_NS], path->estimated));
    }
    set_member(data, "flame",
               json_pack("{so so so ss}", "stacks", stacks, "paths", paths, "metrics", metrics,
                         "metric", view->metric.name));
}

static int compare_moments(const void *left, const void *right)
{
    const struct moment *a = *(void *const *)left, *b = *(void *const *)right;
    int marks =
        (b->operation->activity == ACTIVITY_MARK) - (a->operation->activity == ACTIVITY_MARK);
    return marks ? marks : (a->ns < b->ns) - (a->ns > b->ns);
}

static json_int_t lane_of(struct names *names, GHashTable *labels, const struct report *report,
                          const struct thread *thread)
{
    if (!g_hash_table_contains(labels, thread))
        g_hash_table_insert(labels, (void *)thread, (void *)thread_label(report, thread));
    return name_index(names, g_hash_table_lookup(labels, thread));
}

static void add_timeline(json_t *data, struct names *names, const struct report *report)
{
    json_t *moments = json_array(), *samples = json_array();
    g_autoptr(GHashTable) labels = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) longest = g_ptr_array_new();
    for (size_t i = 0; i < report->moments.count; i++)
        g_ptr_array_add(longest, report->moments.at[i]);
    g_ptr_array_sort(longest, compare_moments);
    for (size_t i = 0; i < MIN(longest->len, MOST_MOMENTS); i++) {
        const struct moment *moment = longest->pdata[i];
        const struct frame *site = site_of(moment->stack);
        json_array_append_new(
            moments,
            json_pack("[IIIiIII]", lane_of(names, labels, report, moment->thread),
                      (json_int_t)plus(moment->thread->process->run->offset_ns, moment->start_at),
                      (json_int_t)moment->ns, (int)(moment->operation - operations),
                      (json_int_t)moment->bytes, name_index(names, moment->subject),
                      name_index(names, site ? site->label : NULL)));
    }
    for (size_t i = 0; i < MIN(report->samples.count, MOST_SAMPLES); i++) {
        const struct sample *sample = report->samples.at[i];
        json_array_append_new(
            samples,
            json_pack("[IIII]", lane_of(names, labels, report, sample->thread),
                      (json_int_t)plus(sample->thread->process->run->offset_ns, sample->taken_at),
                      name_index(names, sample->event), (json_int_t)sample->value));
    }
    set_member(data, "timeline", json_pack("{so so}", "moments", moments, "samples", samples));
}

static void print_data(FILE *stream, const struct report *report, const struct view *view)
{
    json_auto_t *data = describe_summary(report);
    json_t *counts = json_pack("{sI sI}", "moments", (json_int_t)report->moments.count, "samples",
                               (json_int_t)report->samples.count);
    json_t *operation_list = json_array();
    for (const struct operation *operation = operations; operation->name; operation++)
        json_array_append_new(operation_list, json_pack("{ss si}", "name", operation->name,
                                                        "activity", operation->activity));
    g_autoptr(GHashTable) indexes = g_hash_table_new(NULL, NULL);
    struct names names = { json_array(), indexes };
    add_sections(data, counts, report);
    add_flame(data, &names, report, view);
    add_timeline(data, &names, report);
    set_member(data, "counts", counts);
    set_member(data, "operations", operation_list);
    set_member(data, "names", names.list);

    /* Only "<" can end a script element, and in JSON it occurs only inside strings. */
    char *text = json_dumps(data, JSON_COMPACT | JSON_REAL_PRECISION(15));
    for (char *rest = text; rest;) {
        fputs(strsep(&rest, "<"), stream);
        if (rest)
            fputs("\\u003c", stream);
    }
    free(text);
}

void format_html(FILE *stream, const struct report *report, const struct view *view)
{
    g_auto(GStrv) parts = g_strsplit(page_html, "<!-- embedded -->", 2);
    fprintf(stream, "%s<style>\n%s</style>\n<script id=\"data\" type=\"application/json\">",
            parts[0], page_style);
    print_data(stream, report, view);
    fprintf(stream, "</script>\n<script>\n%s%s%s%s%s%s</script>%s", page_common, page_tables,
            page_flame, page_timeline, page_whatif, page_main, parts[1]);
}

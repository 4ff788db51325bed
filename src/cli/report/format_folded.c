/* Folded stacks, which flame-graph tools read: "main;save;append 4096". */
#include "cli/report/formats.h"

#include "cli/messages.h"
#include "cli/text.h"

#include <inttypes.h>

/* A stack by its functions alone: paths that differ only in their lines become one. */
struct fold {
    struct keyed row;
    const struct fold *caller;
    int64_t value;
};

static struct fold *get_fold(struct rows *folds, const struct fold *caller, const char *function)
{
    struct fold *fold =
        rows_get(folds, sizeof *fold, (struct key){ .owner = caller, .first = function });
    fold->caller = caller;
    return fold;
}

static void print_fold(FILE *stream, const struct fold *fold)
{
    if (fold->caller) {
        print_fold(stream, fold->caller);
        fputc(';', stream);
    }
    g_autofree char *printable = text_printable(fold->row.key.first);
    g_autoptr(GString) name = g_string_new(printable);
    g_string_replace(name, ";", "\\x3b", 0);
    fputs(name->str, stream);
}

void format_folded(FILE *stream, const struct report *report, const struct view *view)
{
    struct rows folds = { 0 };
    struct fold **fold_of = g_new0(struct fold *, report->stacks.count + 1);
    for (size_t i = 0; i < report->stacks.count; i++) {
        const struct stack *stack = report->stacks.at[i];
        fold_of[i] = get_fold(&folds, stack->caller ? fold_of[stack->caller->index] : NULL,
                              stack->frame->function);
    }
    for (size_t i = 0; i < report->call_paths.count; i++) {
        const struct call_path *path = report->call_paths.at[i];
        struct fold *fold =
            path->stack ? fold_of[path->stack->index] : get_fold(&folds, NULL, OTHER_PATHS);
        if (metric_covers(&view->metric, path->operation))
            add(&fold->value, path->amounts[view->metric.measure]);
    }
    g_free(fold_of);

    bool any = false;
    for (size_t i = 0; i < folds.count; i++) {
        const struct fold *fold = folds.at[i];
        if (fold->value) {
            print_fold(stream, fold);
            fprintf(stream, " %" PRId64 "\n", fold->value);
            any = true;
        }
    }
    if (!any)
        warn_user("no call path has any %s", view->metric.name);
    rows_clear(&folds);
}

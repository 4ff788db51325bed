/* Lists the operations, and makes metrics of them. */
#include "cli/report/operations.h"

#include "cli/messages.h"
#include "cli/text.h"

#include <string.h>

const struct operation operations[] = {
#define OPERATION(family, name, activity, ...) { name, ACTIVITY_##activity, { __VA_ARGS__ } },
#include "cli/operations.def"
#undef OPERATION
    { "mark", ACTIVITY_MARK, { NULL } },
    { 0 },
};
_Static_assert(G_N_ELEMENTS(operations) <= 32, "a metric has a bit for each");

const struct operation *operation_find(const char *name)
{
    for (const struct operation *operation = operations; name && operation->name; operation++)
        if (strcmp(operation->name, name) == 0)
            return operation;
    return NULL;
}

static struct metric time_in(const char *name, enum activity first, enum activity last)
{
    struct metric metric = { name, MEASURE_NS, 0 };
    for (size_t i = 0; operations[i].name; i++)
        if (operations[i].activity >= first && operations[i].activity <= last)
            metric.operations |= 1U << i;
    return metric;
}

struct metric metric_default(void)
{
    return time_in("IO_NS+SYNC_WAIT_NS", ACTIVITY_IO, ACTIVITY_WAIT);
}

bool metric_at(size_t index, struct metric *metric)
{
    if (index < 2) {
        *metric = index == 0 ? time_in("IO_NS", ACTIVITY_IO, ACTIVITY_IO)
                             : time_in("SYNC_WAIT_NS", ACTIVITY_LOCK, ACTIVITY_WAIT);
        return true;
    }
    for (size_t i = 0, seen = 2; operations[i].name; i++) {
        for (enum measure measure = 0; measure < MEASURE_COUNT; measure++) {
            if (operations[i].events[measure] && seen++ == index) {
                *metric = (struct metric){ operations[i].events[measure], measure, 1U << i };
                return true;
            }
        }
    }
    return false;
}

struct metric metric_parse(const char *name)
{
    g_autofree char *copy = g_strdup(name);
    const char *wanted = without_event_prefix(g_strstrip(copy));

    g_autoptr(GString) known = g_string_new(NULL);
    struct metric metric;
    for (size_t i = 0; metric_at(i, &metric); i++) {
        if (g_ascii_strcasecmp(metric.name, wanted) == 0)
            return metric;
        g_string_append_printf(known, " %s", metric.name);
    }
    fail(EXIT_USAGE, "call paths do not carry '%s'. Use one of:%s", name, known->str);
}

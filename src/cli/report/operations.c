/* Lists the operations, and makes metrics of them. */
#include "cli/report/operations.h"

#include "cli/messages.h"
#include "cli/text.h"

#include <string.h>

/* Call paths leave out locks that were free, so their calls are the contended ones. */
const struct operation operations[] = {
    [OPERATION_READ] = { "read", ACTIVITY_IO, { "READ_CALLS", "READ_BYTES", "READ_NS" } },
    [OPERATION_WRITE] = { "write", ACTIVITY_IO, { "WRITE_CALLS", "WRITE_BYTES", "WRITE_NS" } },
    [OPERATION_FSYNC] = { "fsync", ACTIVITY_IO, { "FSYNC_CALLS", NULL, "FSYNC_NS" } },
    [OPERATION_OPEN] = { "open", ACTIVITY_IO, { "OPEN_CALLS", NULL, "OPEN_NS" } },
    { "close", ACTIVITY_IO, { "CLOSE_CALLS", NULL, "CLOSE_NS" } },
    { "connect", ACTIVITY_IO, { "CONNECT_CALLS", NULL, "CONNECT_NS" } },
    { "accept", ACTIVITY_IO, { "ACCEPT_CALLS", NULL, "ACCEPT_NS" } },
    { "seek", ACTIVITY_IO, { "SEEK_CALLS", NULL, "SEEK_NS" } },
    { "stat", ACTIVITY_IO, { "STAT_CALLS", NULL, "STAT_NS" } },
    { "meta", ACTIVITY_IO, { "META_CALLS", NULL, "META_NS" } },
    { "file_lock", ACTIVITY_IO, { "FILE_LOCK_CALLS", NULL, "FILE_LOCK_NS" } },
    { "mutex", ACTIVITY_LOCK, { "MUTEX_CONTENDED", NULL, "MUTEX_WAIT_NS" } },
    { "rwlock", ACTIVITY_LOCK, { "RWLOCK_CONTENDED", NULL, "RWLOCK_WAIT_NS" } },
    { "spin", ACTIVITY_LOCK, { "SPIN_CONTENDED", NULL, "SPIN_WAIT_NS" } },
    { "cond", ACTIVITY_WAIT, { "COND_WAIT_CALLS", NULL, "COND_WAIT_NS" } },
    { "barrier", ACTIVITY_WAIT, { "BARRIER_WAIT_CALLS", NULL, "BARRIER_WAIT_NS" } },
    { "sem", ACTIVITY_WAIT, { "SEM_CONTENDED", NULL, "SEM_WAIT_NS" } },
    { "join", ACTIVITY_WAIT, { "JOIN_CALLS", NULL, "JOIN_WAIT_NS" } },
    { "futex", ACTIVITY_WAIT, { "FUTEX_WAIT_CALLS", NULL, "FUTEX_WAIT_NS" } },
    { "poll", ACTIVITY_IDLE, { "POLL_CALLS", NULL, "POLL_NS" } },
    { "sigwait", ACTIVITY_IDLE, { "SIGWAIT_CALLS", NULL, "SIGWAIT_NS" } },
    { "sleep", ACTIVITY_IDLE, { "SLEEP_CALLS", NULL, "SLEEP_NS" } },
    { "mark", ACTIVITY_MARK, { NULL } },
    { 0 },
};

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

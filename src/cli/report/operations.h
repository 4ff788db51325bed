/* The operations that a recording names, and the events that call paths carry for them. */
#ifndef CLI_REPORT_OPERATIONS_H
#define CLI_REPORT_OPERATIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum activity { ACTIVITY_IO, ACTIVITY_LOCK, ACTIVITY_WAIT, ACTIVITY_IDLE, ACTIVITY_MARK };
enum measure { MEASURE_CALLS, MEASURE_BYTES, MEASURE_NS, MEASURE_COUNT };

struct operation {
    const char *name;
    enum activity activity;
    const char *events[MEASURE_COUNT]; /* NULL where no event means that measure */
};

/* Places in operations[]. Findings look at the first few. */
enum {
#define OPERATION(family, ...) OPERATION_##family,
#include "cli/operations.def"
#undef OPERATION
    WATCHED_OPERATIONS = OPERATION_OPEN + 1
};

/* Ends with a row that has no name. */
extern const struct operation operations[];

/* NULL if there is none. */
const struct operation *operation_find(const char *name);

/* One measure, summed over some operations. */
struct metric {
    const char *name;
    enum measure measure;
    uint32_t operations; /* a bit for each row of operations[] */
};

/* The time in I/O and in waiting together. */
struct metric metric_default(void);
/* Gives each metric that has an event's name in turn, and false after the last. */
bool metric_at(size_t index, struct metric *metric);
/* Ends the command, with a list of the metrics, if the name is not one. */
struct metric metric_parse(const char *name);

static inline bool metric_covers(const struct metric *metric, const struct operation *operation)
{
    return metric->operations >> (operation - operations) & 1;
}

#endif

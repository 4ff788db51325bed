/* The state shared by the steps that read one recording into a report. */
#ifndef CLI_REPORT_READING_H
#define CLI_REPORT_READING_H

#include "cli/report/model.h"

struct reading {
    struct report *report;
    struct run *run;
    struct database *database;
    GHashTable *frames, *stacks, *files, *locks; /* from the recording's ids to the merged rows */
    GHashTable *threads_by_tid;
};

/* A thread of this recording, which is made if the recording did not list it. The pid may be
 * UNKNOWN. */
struct thread *reading_thread(struct reading *reading, int64_t pid, int64_t tid);

/* Stacks, files, locks and call paths. */
void read_attribution(struct reading *reading);

/* NULL, and counted as invalid, if the cell names no operation. */
const struct operation *cell_operation(struct database *database, int column);

#endif

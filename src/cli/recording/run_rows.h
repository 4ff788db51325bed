/* The recording's tables that describe the run as a whole. */
#ifndef CLI_RECORDING_RUN_ROWS_H
#define CLI_RECORDING_RUN_ROWS_H

#include "cli/recording/writer.h"

/* The run and its totals so far. */
void run_rows_write(struct writer *writer, uint64_t moment, bool is_complete);

/* What is known only at the end: threads, marks, progress points and notes. */
void run_rows_finish(struct writer *writer);

#endif

/* Slow calls, marks and samples, on their way from the programs to the recording. */
#ifndef CLI_RECORDING_TIMELINE_H
#define CLI_RECORDING_TIMELINE_H

#include "cli/recording/writer.h"

/* Samples hold the first `chosen_count` events of the selection, or else a few telling ones. It
 * takes the collector's on_thread_sample. */
struct timeline *timeline_new(struct writer *writer, int chosen_count);

/* Empties the programs' ring. */
void timeline_drain(struct timeline *timeline, bool is_last);

/* Inserts what has come since it last did. */
void timeline_write(struct timeline *timeline, bool is_last);

uint64_t timeline_dropped(const struct timeline *timeline);

#endif

/* Samples where the calling thread runs, by its task clock. It uses no signal and keeps no
 * descriptor: the kernel fills a ring, which the thread empties at its next wrapped call. */
#ifndef CORE_LINE_SAMPLES_H
#define CORE_LINE_SAMPLES_H

#include "format/records.h"

#pragma GCC visibility push(hidden)

/* Counts the oldest sample not yet seen, and returns its record, or NULL if there is none. The
 * first call in a thread or a new process starts the sampling. */
const struct sample_record *line_samples_next(void);
void line_samples_stop(void);

#pragma GCC visibility pop

#endif

/* Samples where the calling thread runs, by its task clock. It keeps no descriptor: the kernel
 * fills a ring, which the thread empties at its next wrapped call or reminder. */
#ifndef CORE_LINE_SAMPLES_H
#define CORE_LINE_SAMPLES_H

#include "format/records.h"

#pragma GCC visibility push(hidden)

/* True from a start, even one that failed, until a stop or a fork. */
bool line_samples_are_on(void);
void line_samples_start(void);
void line_samples_stop(void);

/* Stops for good, whatever calls the exiting thread still makes. */
void line_samples_end(void);

/* Counts the oldest sample not yet seen, and returns its record, or NULL if there is none. */
const struct sample_record *line_samples_next(void);

#pragma GCC visibility pop

#endif

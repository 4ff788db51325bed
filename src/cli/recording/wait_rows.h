/* The recording's tables of locks, of the waits for them, and of call paths. */
#ifndef CLI_RECORDING_WAIT_ROWS_H
#define CLI_RECORDING_WAIT_ROWS_H

#include "cli/recording/writer.h"

void wait_rows_write(struct writer *writer);

/* Record 0 is the "other" row, and ids start at 1. */
static inline int64_t lock_id(uint32_t lock)
{
    return (int64_t)lock + 1;
}

#endif

/* The recording's tables of files. */
#ifndef CLI_RECORDING_FILE_ROWS_H
#define CLI_RECORDING_FILE_ROWS_H

#include "cli/recording/writer.h"

struct file_rows *file_rows_new(const struct records *records);

/* The id of a record's row, which file_rows_write then gives it. */
int64_t file_rows_id(struct writer *writer, uint32_t file);

/* Writes the files that are new and seem done with. Returns how many it looked at. */
uint32_t file_rows_write_ahead(struct writer *writer);

/* Brings every row up to date. */
void file_rows_write(struct writer *writer);

#endif

/* The recording's tables of files. */
#ifndef CLI_RECORDING_FILE_ROWS_H
#define CLI_RECORDING_FILE_ROWS_H

#include "cli/recording/writer.h"

struct file_rows *file_rows_new(const struct records *records, struct symbols *symbols);

/* Records that spell one path in different ways share an id. Record 0 is the "other" row.
 * From then on, file_rows_write gives that id a row. */
int64_t file_rows_id(struct file_rows *rows, uint32_t file);
const char *file_rows_path(struct file_rows *rows, uint32_t file);

void file_rows_write(struct writer *writer);

#endif

/* The paths and peers of the programs' files. */
#ifndef CLI_RECORDING_FILE_NAMES_H
#define CLI_RECORDING_FILE_NAMES_H

#include "cli/recording/symbols.h"

/* That of record 0. The highest is the number of records. */
enum { OTHER_FILES_ID = 1 };

struct file_names *file_names_new(const struct records *records, struct symbols *symbols);

/* Records that spell one path in different ways share an id. */
uint32_t file_names_id(struct file_names *names, uint32_t file);
uint32_t file_names_highest_id(const struct file_names *names);
const char *file_names_path(struct file_names *names, uint32_t file);

/* NULL if it has none. Free the result. */
char *file_peer(const struct records *records, const struct file_record *file);

#endif

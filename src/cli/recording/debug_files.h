/* Finds a module's separate debug file. */
#ifndef CLI_RECORDING_DEBUG_FILES_H
#define CLI_RECORDING_DEBUG_FILES_H

#include <elfutils/libdwfl.h>
#include <stdbool.h>

/* Also looks in this folder, laid out as /usr/lib/debug is. */
void debug_files_add_folder(const char *folder);

/* For dwfl_begin. */
const Dwfl_Callbacks *debug_files_callbacks(bool is_searching);

#endif

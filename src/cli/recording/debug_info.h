/* One executable or library on disk: its symbols, and its source lines through libdw. */
#ifndef CLI_RECORDING_DEBUG_INFO_H
#define CLI_RECORDING_DEBUG_INFO_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

struct debug_info;

/* What is not known is NULL or 0. The strings are interned. */
struct source_frame {
    const char *function;
    const char *source;
    int line;
    bool is_inlined;
};

/* Takes the descriptor. Returns NULL if the file is no ELF file, or has another build id. */
struct debug_info *debug_info_open(int descriptor, const char *path, GBytes *build_id,
                                   bool with_lines);

/* Appends a struct source_frame for the function at the address and each inlined into it, innermost
 * first. There is always at least one. */
void debug_info_frames(struct debug_info *info, uint64_t address, GArray *frames);

/* The variable at the address, as NAME or NAME+OFFSET, or NULL. Free the result. */
char *debug_info_variable(struct debug_info *info, uint64_t address);

#endif

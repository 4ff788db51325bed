/* Puts names to the locations, stacks and locks in the programs' tables. */
#ifndef CLI_RECORDING_SYMBOLS_H
#define CLI_RECORDING_SYMBOLS_H

#include "cli/recording/debug_info.h"
#include "format/records.h"

struct symbols;

/* Equal frames are the same object, and last as long as the command. */
struct frame {
    struct source_frame source;
    const char *module;
    uint64_t address;
    bool is_system;
    bool is_in_program; /* not in a library */
    int64_t id;         /* for the writer: 0 until it is in the database */
};

struct symbols *symbols_new(const struct records *records);

/* Opens the modules that have appeared, so that it does not matter if they are then deleted. */
void symbols_open_modules(struct symbols *symbols);

/* The struct frame pointers of an instruction, innermost first. They belong to `symbols`. */
const GPtrArray *symbols_frames(struct symbols *symbols, location_t instruction);

/* Those of a whole stack, without the runtime's own. Free the array. */
GPtrArray *symbols_stack(struct symbols *symbols, uint32_t stack);

/* The innermost frame that is not a system one, or else the innermost, or NULL. */
struct frame *frame_to_blame(const GPtrArray *frames);

/* "FUNCTION (FILE:LINE)" of the frame to blame. It belongs to `symbols`. */
const char *symbols_stack_name(struct symbols *symbols, uint32_t stack);

/* Free the result. */
char *symbols_lock_name(struct symbols *symbols, const struct lock_record *lock);

/* The paths of modules that could not be read, or had changed. */
const GPtrArray *symbols_unreadable(const struct symbols *symbols);

#endif

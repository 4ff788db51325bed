/* Turns a run into a recording, a checkpoint at a time. */
#ifndef CLI_RECORDING_WRITER_H
#define CLI_RECORDING_WRITER_H

#include "cli/recording/file_names.h"
#include "cli/recording/fresh_pages.h"
#include "cli/recording/options.h"
#include "cli/recording/store.h"
#include "cli/recording/symbols.h"
#include "cli/run/run.h"

struct writer {
    struct run run;
    struct record_options *options;
    const char *path; /* where the recording is, once it is finished */
    struct store *store;
    struct symbols *symbols;
    struct file_names *file_names;
    struct file_rows *files;
    struct timeline *timeline;
    int64_t started_unix_nsec;
    uint64_t next_checkpoint;
    GThread *exit_watcher;
    uint8_t *written_stacks;
    uint32_t stacks_seen;
    struct fresh_pages fresh_pages;
    int64_t frame_count;

    /* For iosync whatif: what it watched, and a function that inserts its new rows. */
    const char *progress;
    void (*add_rows)(struct writer *writer, void *data);
    void *data;
};

/* Prepares the run and the file. It takes the run's on_sample, on_tick and data. */
void writer_prepare(struct writer *writer, struct record_options *options, needs_t extra_needs);

/* Starts the program, or exits as a shell would. */
void writer_start(struct writer *writer);

/* As the run's on_tick. */
uint64_t writer_tick(struct writer *writer, uint64_t moment);
void writer_checkpoint(struct writer *writer, uint64_t moment);

/* After run_to_end. Returns false, having said why, if the recording is not whole. */
bool writer_finish(struct writer *writer);

/* The id of a program's stack in the recording, which this writes if need be, or 0. */
int64_t writer_stack(struct writer *writer, uint32_t stack);

/* Nanoseconds from the start of the run. */
int64_t writer_moment(const struct writer *writer, uint64_t ticks);

#endif

/* What experiments speed up: locks, files and source lines, whether named or chosen. */
#ifndef CLI_WHATIF_TARGETS_H
#define CLI_WHATIF_TARGETS_H

#include "cli/recording/writer.h"

enum target_kind { TARGET_LOCK, TARGET_FILE, TARGET_LINE };

struct target {
    char *text; /* as typed */
    enum target_kind kind;
    char *pattern;
    int line;
    bool was_seen;
    bool is_retired; /* it was chosen, and has ceased to matter */
    /* How many records of its kind have been compared with it. */
    uint32_t compared;
    uint32_t awaited; /* the record that was unfinished at the last look */
};

/* Start it zeroed. */
struct targets {
    struct target items[TARGET_CAPACITY];
    int count;
    /* Globs that widen and narrow where lines are chosen from. Either may be NULL. */
    GPtrArray *modules;
    GPtrArray *sources;

    /* The last choice, and the time spent on each candidate until then. */
    uint64_t chosen_at;
    GHashTable *times;
};

/* Exits if the text is no target. */
void targets_add(struct targets *targets, const char *text);

/* Lets the runtime mark new files by itself, where a glob is simple enough. */
void targets_publish(const struct targets *targets, struct records *records);

/* Marks the records that have appeared with the targets that they belong to. */
void targets_mark_records(struct targets *targets, struct writer *writer);

/* Adds those that have taken a noticeable part of the time since the last choice, and retires the
 * rest. */
void targets_choose(struct targets *targets, struct writer *writer, uint64_t moment);

/* A glob without a leading slash may match from the start of any of the path's components. */
bool path_matches_glob(const char *path, const char *glob);

#endif

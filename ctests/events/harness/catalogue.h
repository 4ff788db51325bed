/* Every event that the component lists, in each combination with its qualifiers. */
#ifndef CATALOGUE_H
#define CATALOGUE_H
#include "model.h"

enum { CATALOGUE_CAPACITY = 512 };

struct catalogue {
    int size;
    char names[CATALOGUE_CAPACITY][EVENT_NAME_SIZE];
};

/* PAPI must be initialised. */
void catalogue_list(struct catalogue *catalogue);

/* Returns a stopped event set that holds the events in order. */
int catalogue_event_set(const struct catalogue *catalogue);

bool is_process_event(const char *event);

/* Reports on stderr, and returns false, unless `value` is in `range`. */
bool value_agrees(const char *context, const char *event, long long value, struct range range);

/* Likewise unless IO_NS and SYNC_WAIT_NS, if present, are the sums of their parts. */
bool totals_agree(const char *context, const struct catalogue *catalogue, const long long *values);

#endif

/* What the catalogue says that each event reads after a series of calls. */
#ifndef MODEL_H
#define MODEL_H
#include <stdbool.h>

enum { EVENT_NAME_SIZE = 64, MODEL_CAPACITY = 160 };

struct range {
    long long least, most;
};

struct model {
    long long elapsed;    /* around the calls, by the thread's own clock */
    long long known_wait; /* a part of that which was certainly spent waiting */
    int size;
    struct model_entry {
        char name[EVENT_NAME_SIZE];
        struct range amount;
        bool consulted;
    } entries[MODEL_CAPACITY];
};

/* The model that the want functions add to. */
extern _Thread_local struct model *current_model;

/* Adds a printf-formatted list of terms. NAME adds one and NAME=N adds N. A time lies between the
 * known wait and the elapsed time. NAME? may or may not be counted and, if it is a time, lies
 * outside the known wait. Totals, SOCK_* and *_USEC events follow from the rest. */
void want(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* `moved` is a number of bytes or a negated errno value. want_transfer leaves out the time. */
void want_transfer(const char *direction, const char *kind, long asked, long moved);
void want_read(const char *kind, long asked, long moved);
void want_write(const char *kind, long asked, long moved);
void want_receive(long asked, long moved);
void want_copy(const char *from_kind, const char *to_kind, long bytes);
void want_seek(long offset);
void want_descriptors(int opened, int closed);
void want_open(bool succeeded);
void want_close(int closed);

void model_merge(struct model *total, const struct model *part);

/* `event` may carry a descriptor kind; a :process at its end is ignored. */
struct range model_range(struct model *model, const char *event);

/* The events that IO_NS or SYNC_WAIT_NS sums, ending in NULL; NULL for any other event. */
const char *const *parts_of_total(const char *event);

#endif

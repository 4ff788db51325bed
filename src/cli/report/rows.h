/* Tables in memory, whose rows are found by key and then ranked. */
#ifndef CLI_REPORT_ROWS_H
#define CLI_REPORT_ROWS_H

#include <glib.h>
#include <stdint.h>

/* Compared by address: strings in keys come from g_intern_string. */
struct key {
    const void *owner, *first, *second;
    int64_t number;
};

/* The first member of every kind of row. */
struct keyed {
    struct key key;
    void *next; /* set by rows_link */
};

/* All zeros is an empty table. */
struct rows {
    void **at;
    size_t count;
    GPtrArray *array;
    GHashTable *index;
};

/* Higher comes first, and `then` breaks ties. Rows that still tie keep their order. */
struct rank {
    int64_t by, then;
};

/* A new row of zeros, which no key finds. */
void *rows_append(struct rows *rows, size_t size);
/* NULL if no row has this key. */
void *rows_find(const struct rows *rows, struct key key);
/* The row with this key, which is a new row of zeros if there was none. */
void *rows_get(struct rows *rows, size_t size, struct key key);
void rows_rank(struct rows *rows, struct rank (*rank_of)(const void *row));
/* For rows whose key's owner is the address of a list: puts each on its list, in order. */
void rows_link(struct rows *rows);
void rows_clear(struct rows *rows);

#endif

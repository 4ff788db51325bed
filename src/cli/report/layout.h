/* Lays paragraphs and tables out within 100 columns, making all text safe for a terminal. */
#ifndef CLI_REPORT_LAYOUT_H
#define CLI_REPORT_LAYOUT_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* `lead` starts the first line, and the others are indented as far. */
void print_paragraph(FILE *stream, const char *lead, const char *text);

/* The first column holds names, which are shortened in the middle to fit. The others hold figures,
 * and are left out if they are empty in every row. */
struct table {
    size_t columns;
    GPtrArray *cells;
};

/* The headings end with NULL. The first one is the table's title. */
struct table table_start(const char *const *headings);
#define TABLE(...) table_start((const char *const[]){ __VA_ARGS__, NULL })

/* Starts a row. Cells that are not added stay empty. */
void table_row(struct table *table, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A line under a row, which may use the whole width. */
void table_remark(struct table *table, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool remark_fits(const char *text);
void table_cell(struct table *table, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* These leave zeros empty. */
void table_count(struct table *table, int64_t count);
void table_bytes(struct table *table, double bytes);
void table_time(struct table *table, double nsec);

/* Prints nothing if there are no rows. Says how many of `total` rows were not shown, and frees the
 * table. */
void table_finish(FILE *stream, struct table *table, size_t total);

#endif

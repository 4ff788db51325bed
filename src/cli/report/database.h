/* Reads the tables of a recording, trusting nothing in it. Every failure ends the command. */
#ifndef CLI_REPORT_DATABASE_H
#define CLI_REPORT_DATABASE_H

#include <glib.h>
#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

enum { UNKNOWN = -1 };

struct database {
    const char *path;
    sqlite3 *handle;
    sqlite3_stmt *query;
    int64_t invalid_cells; /* of the wrong type, negative, or naming a row that is not there */
};

void database_open(struct database *database, const char *path);
void database_close(struct database *database);
_Noreturn void database_fail(const struct database *database, const char *damage);

/* Starts a query. Call database_next until it returns false. */
void database_select(struct database *database, const char *sql);
bool database_next(struct database *database);

/* The current row's cells. One that is invalid is counted, and then read as if it were NULL. */
bool cell_is_null(const struct database *database, int column);
int64_t cell_signed(struct database *database, int column);   /* NULL is 0 */
int64_t cell_count(struct database *database, int column);    /* NULL is 0 */
int64_t cell_optional(struct database *database, int column); /* NULL is UNKNOWN */
double cell_fraction(struct database *database, int column);  /* NULL is UNKNOWN */
const char *cell_text(struct database *database, int column); /* interned */
const char *cell_name(struct database *database, int column); /* the same, but NULL is "?" */

/* `ids` leads from one table's ids to what was made of its rows. */
void cell_define(struct database *database, int column, GHashTable *ids, void *row);
void *cell_reference(struct database *database, int column, GHashTable *ids);

#endif

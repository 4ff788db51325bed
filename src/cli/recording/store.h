/* Writes the SQLite file of a recording. */
#ifndef CLI_RECORDING_STORE_H
#define CLI_RECORDING_STORE_H

#include <stdbool.h>
#include <stdint.h>

struct store;

/* Makes an empty recording in memory, or exits saying why it cannot go to that path. */
struct store *store_prepare(const char *path);

/* Writes what has been inserted to a temporary file. Returns why it could not, or NULL. */
const char *store_write(struct store *store);
void store_abandon(struct store *store);

/* Gives that file its name. The first time, this moves what had the name to NAME.old. Returns why
 * it could not, or NULL. */
const char *store_install(struct store *store);

/* It changes if the name cannot be had. */
const char *store_path(const struct store *store);

/* After the first failure these do nothing, and store_write fails. */
void store_run(struct store *store, const char *statements);

/* Binds one argument for each letter of `types`:
 *   i  int64_t     n  int64_t, or NULL if it is 0     p  int64_t, or NULL if it is negative
 *   f  double      t  text, or NULL
 * A first letter r is for the rowid. A row with the same key or rowid is replaced.
 * `table` must be a string constant. */
void store_insert(struct store *store, const char *table, const char *types, ...);

#define I(value) ((int64_t)(value))

#endif

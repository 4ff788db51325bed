/* Writes the SQLite file of a recording. */
#ifndef CLI_RECORDING_STORE_H
#define CLI_RECORDING_STORE_H

#include <stdbool.h>
#include <stdint.h>

struct store;

/* Makes an empty recording under a temporary name, or exits saying why it cannot. */
struct store *store_prepare(const char *path);
void store_abandon(struct store *store);

/* Gives it its name, and moves what had that name to NAME.old. */
void store_install(struct store *store);

/* After the first failure these do nothing, and the file stays as of the last commit. */
void store_run(struct store *store, const char *statements);

/* Binds one argument for each letter of `types`:
 *   i  int64_t     n  int64_t, or NULL if it is 0     p  int64_t, or NULL if it is negative
 *   f  double      t  text, or NULL
 * `table` must be a string constant. */
void store_insert(struct store *store, const char *table, const char *types, ...);

/* Returns why writing failed, or NULL. */
const char *store_close(struct store *store);

#define I(value) ((int64_t)(value))

#endif

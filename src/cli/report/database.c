/* Opens a recording without locking or changing it, and checks each value that is read. */
#include "cli/report/database.h"

#include "cli/messages.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* As in schema.sql. */
enum { APPLICATION_ID = 0x696f7379, FORMAT_VERSION = 1 };
enum { LONGEST_VALUE = 16 << 20 };

void database_fail(const struct database *database, const char *damage)
{
    fail(EXIT_FAILURE, "the recording '%s' is damaged (%s). Copy or record it again",
         database->path, damage);
}

static _Noreturn void fail_as_foreign(const struct database *database)
{
    fail(EXIT_FAILURE, "'%s' is not an iosync recording. Make one with 'iosync record'",
         database->path);
}

static void check(const struct database *database, int status)
{
    if (status == SQLITE_NOTADB)
        fail_as_foreign(database);
    if (status == SQLITE_CANTOPEN || status == SQLITE_IOERR)
        fail(EXIT_FAILURE, "cannot read '%s': %s", database->path,
             strerror(sqlite3_system_errno(database->handle)));
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE)
        database_fail(database, sqlite3_errmsg(database->handle));
}

/* Returns the status of the first read. */
static int connect_to(struct database *database, const char *absolute_path)
{
    g_autofree char *location = g_filename_to_uri(absolute_path, NULL, NULL);
    g_autofree char *uri = g_strconcat(location, "?immutable=1", NULL);
    int flags = SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
    int status = sqlite3_open_v2(uri, &database->handle, flags, "unix-none");
    if (status != SQLITE_OK)
        return status;
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_drop_modules(database->handle, NULL);
    sqlite3_limit(database->handle, SQLITE_LIMIT_LENGTH, LONGEST_VALUE);
    /* The exclusive mode, which takes no lock in this VFS, saves a check before every query. */
    return sqlite3_exec(database->handle,
                        "PRAGMA locking_mode = EXCLUSIVE; PRAGMA cell_size_check = ON;"
                        "PRAGMA schema_version",
                        NULL, NULL, NULL);
}

static int64_t read_pragma(struct database *database, const char *sql)
{
    int64_t value = 0;
    for (database_select(database, sql); database_next(database);)
        value = cell_signed(database, 0);
    return value;
}

void database_open(struct database *database, const char *path)
{
    *database = (struct database){ .path = path };
    g_autofree char *resolved = realpath(path, NULL);
    struct stat status;
    if (!resolved || stat(resolved, &status) != 0)
        fail(EXIT_FAILURE, "cannot read '%s': %s%s", path, strerror(errno),
             errno == ENOENT ? ". Make a recording with 'iosync record'" : "");
    if (!S_ISREG(status.st_mode))
        fail(EXIT_FAILURE, "'%s' is not a regular file. Name the recording itself", path);

    check(database, connect_to(database, resolved));

    if (read_pragma(database, "PRAGMA page_count") == 0)
        fail(EXIT_FAILURE, "'%s' is empty: nothing was recorded in it. Record it again", path);
    if (read_pragma(database, "PRAGMA application_id") != APPLICATION_ID)
        fail_as_foreign(database);
    int64_t version = read_pragma(database, "PRAGMA user_version");
    if (version > FORMAT_VERSION)
        fail(EXIT_FAILURE,
             "'%s' comes from a newer iosync (format %d; this one reads %d). Upgrade iosync", path,
             (int)version, FORMAT_VERSION);
    if (version < 1)
        database_fail(database, "it has no format version");
}

void database_close(struct database *database)
{
    sqlite3_close(database->handle);
}

void database_select(struct database *database, const char *sql)
{
    check(database, sqlite3_prepare_v2(database->handle, sql, -1, &database->query, NULL));
}

bool database_next(struct database *database)
{
    int status = sqlite3_step(database->query);
    check(database, status);
    if (status == SQLITE_DONE)
        sqlite3_finalize(database->query);
    return status == SQLITE_ROW;
}

bool cell_is_null(const struct database *database, int column)
{
    return sqlite3_column_type(database->query, column) == SQLITE_NULL;
}

static int64_t cell_integer(struct database *database, int column, int64_t least, int64_t absent)
{
    sqlite3_value *cell = sqlite3_column_value(database->query, column);
    int type = sqlite3_value_type(cell);
    int64_t value = sqlite3_value_int64(cell);
    if (type == SQLITE_INTEGER && value >= least)
        return value;
    database->invalid_cells += type != SQLITE_NULL;
    return absent;
}

int64_t cell_signed(struct database *database, int column)
{
    return cell_integer(database, column, -INT64_MAX, 0);
}

int64_t cell_count(struct database *database, int column)
{
    return cell_integer(database, column, 0, 0);
}

int64_t cell_optional(struct database *database, int column)
{
    return cell_integer(database, column, 0, UNKNOWN);
}

double cell_fraction(struct database *database, int column)
{
    int type = sqlite3_column_type(database->query, column);
    double value = sqlite3_column_double(database->query, column);
    if ((type == SQLITE_FLOAT || type == SQLITE_INTEGER) && value >= 0 && value <= 1)
        return value;
    database->invalid_cells += type != SQLITE_NULL;
    return UNKNOWN;
}

const char *cell_text(struct database *database, int column)
{
    return g_intern_string((const char *)sqlite3_column_text(database->query, column));
}

const char *cell_name(struct database *database, int column)
{
    const char *text = cell_text(database, column);
    return text ? text : g_intern_static_string("?");
}

void cell_define(struct database *database, int column, GHashTable *ids, void *row)
{
    g_hash_table_insert(ids, (void *)(intptr_t)cell_signed(database, column), row);
}

void *cell_reference(struct database *database, int column, GHashTable *ids)
{
    int64_t id = cell_integer(database, column, -INT64_MAX, INT64_MIN);
    if (id == INT64_MIN)
        return NULL;
    void *row = g_hash_table_lookup(ids, (void *)(intptr_t)id);
    database->invalid_cells += !row;
    return row;
}

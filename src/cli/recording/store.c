/* Builds a recording in memory, and saves it without losing an earlier one.
 *
 * Each save is a new file, renamed into place. So the name always holds a whole database, whenever
 * the command is killed or someone reads it, with no journal and no locks. */
#include "cli/recording/store.h"

#include "cli/embed.h"
#include "cli/messages.h"

#include <errno.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

EMBED_TEXT(schema, "cli/recording/schema.sql");

struct store {
    char *path;
    sqlite3 *connection;
    GHashTable *inserts;
    char *failure;
    char *temporary;
    int temporary_file;
    int installed_file; /* -1 until there is one. It stays open so that its inode is not reused */
};

static void check(struct store *store, int status)
{
    if (status != SQLITE_OK && status != SQLITE_DONE && !store->failure)
        store->failure = g_strdup(sqlite3_errmsg(store->connection));
}

void store_run(struct store *store, const char *statements)
{
    if (!store->failure)
        check(store, sqlite3_exec(store->connection, statements, NULL, NULL, NULL));
}

/* Only a courtesy where there are locks: another iosync holds one on the file that it wrote. */
static bool is_being_written(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool is_locked = file >= 0 && flock(file, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (file >= 0)
        close(file);
    return is_locked;
}

struct store *store_prepare(const char *path)
{
    struct stat status;
    if (!*path || (stat(path, &status) == 0 && !S_ISREG(status.st_mode)))
        fail(EXIT_TROUBLE, "cannot record to '%s': it is not a regular file", path);
    if (is_being_written(path))
        fail(EXIT_TROUBLE,
             "cannot record to %s: another iosync is. Put %%p in the name to tell them apart",
             path);

    struct store *store = g_new0(struct store, 1);
    store->path = g_strdup(path);
    store->installed_file = -1;
    store->inserts = g_hash_table_new(NULL, NULL);
    /* Its statistics take a lock in every allocation. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    check(store, sqlite3_open_v2(":memory:", &store->connection,
                                 SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL));
    store_run(store, "PRAGMA journal_mode = OFF; PRAGMA secure_delete = OFF");
    store_run(store, schema);
    return store;
}

const char *store_path(const struct store *store)
{
    return store->path;
}

/* Syncing would compete with the program for its disk. */
static const char *copy_to(sqlite3 *source, const char *path)
{
    /* With a folder in front, SQLite cannot take the name for a URI. */
    g_autofree char *name = g_strconcat(g_path_is_absolute(path) ? "" : "./", path, NULL);
    sqlite3 *copy;
    int status = sqlite3_open_v2(name, &copy, SQLITE_OPEN_READWRITE, "unix-none");
    if (status == SQLITE_OK)
        status = sqlite3_exec(copy, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF", NULL,
                              NULL, NULL);
    if (status == SQLITE_OK) {
        sqlite3_backup *backup = sqlite3_backup_init(copy, "main", source, "main");
        status = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(copy);
        sqlite3_backup_finish(backup);
    }
    int error = 0;
    sqlite3_file_control(copy, "main", SQLITE_FCNTL_LAST_ERRNO, &error);
    sqlite3_close(copy);
    return status == SQLITE_DONE ? NULL : error ? g_strerror(error) : sqlite3_errstr(status);
}

const char *store_write(struct store *store)
{
    if (store->failure)
        return store->failure;
    g_free(store->temporary);
    store->temporary = g_strconcat(store->path, ".XXXXXX", NULL);
    store->temporary_file = g_mkstemp_full(store->temporary, O_RDWR | O_CLOEXEC, 0666);
    if (store->temporary_file < 0)
        return g_strerror(errno);
    const char *failure = copy_to(store->connection, store->temporary);
    if (failure)
        store_abandon(store);
    else
        flock(store->temporary_file, LOCK_EX | LOCK_NB);
    return failure;
}

void store_abandon(struct store *store)
{
    close(store->temporary_file);
    unlink(store->temporary);
}

/* These two return why the name cannot be had, or NULL. */
static const char *move_earlier_aside(const struct store *store)
{
    g_autofree char *old = g_strconcat(store->path, ".old", NULL);
    bool had_old = access(old, F_OK) == 0;
    if (rename(store->path, old) != 0)
        return errno == ENOENT ? NULL : g_strerror(errno);
    warn_user("moved the earlier %s to %s%s", store->path, old,
              had_old ? ", replacing what was there" : "");
    return NULL;
}

static const char *check_still_ours(const struct store *store)
{
    struct stat named, ours;
    bool is_taken = lstat(store->path, &named) == 0 &&
                    (fstat(store->installed_file, &ours) != 0 || named.st_ino != ours.st_ino);
    return is_taken ? "another file has taken its place" : NULL;
}

const char *store_install(struct store *store)
{
    const char *obstacle =
        store->installed_file < 0 ? move_earlier_aside(store) : check_still_ours(store);
    if (obstacle) {
        warn_user("cannot replace %s (%s), so recording to %s", store->path, obstacle,
                  store->temporary);
        g_free(store->path);
        store->path = g_strdup(store->temporary);
    } else if (rename(store->temporary, store->path) != 0) {
        const char *failure = g_strerror(errno);
        store_abandon(store);
        return failure;
    }
    if (store->installed_file >= 0)
        close(store->installed_file);
    store->installed_file = store->temporary_file;
    return NULL;
}

static void append_columns(struct store *store, const char *table, GString *text)
{
    g_autofree char *query = g_strconcat("SELECT * FROM ", table, NULL);
    sqlite3_stmt *statement;
    check(store, sqlite3_prepare_v2(store->connection, query, -1, &statement, NULL));
    g_string_append(text, " (rowid");
    for (int i = 0; i < sqlite3_column_count(statement); i++)
        g_string_append_printf(text, ", %s", sqlite3_column_name(statement, i));
    g_string_append_c(text, ')');
    sqlite3_finalize(statement);
}

static sqlite3_stmt *prepare_insert(struct store *store, const char *table, const char *types)
{
    sqlite3_stmt *statement = g_hash_table_lookup(store->inserts, table);
    if (statement)
        return statement;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "REPLACE INTO %s", table);
    if (*types == 'r')
        append_columns(store, table, text);
    g_string_append(text, " VALUES (?");
    while (*++types)
        g_string_append(text, ", ?");
    g_string_append_c(text, ')');
    check(store, sqlite3_prepare_v2(store->connection, text->str, -1, &statement, NULL));
    g_hash_table_insert(store->inserts, (void *)table, statement);
    return statement;
}

void store_insert(struct store *store, const char *table, const char *types, ...)
{
    sqlite3_stmt *statement = store->failure ? NULL : prepare_insert(store, table, types);
    if (!statement)
        return;
    va_list values;
    va_start(values, types);
    for (int column = 1; *types; types++, column++) {
        if (*types == 't') {
            sqlite3_bind_text(statement, column, va_arg(values, const char *), -1, SQLITE_STATIC);
        } else if (*types == 'f') {
            sqlite3_bind_double(statement, column, va_arg(values, double));
        } else {
            int64_t value = va_arg(values, int64_t);
            if ((*types == 'n' && value == 0) || (*types == 'p' && value < 0))
                sqlite3_bind_null(statement, column);
            else
                sqlite3_bind_int64(statement, column, value);
        }
    }
    va_end(values);
    check(store, sqlite3_step(statement));
    sqlite3_reset(statement);
}

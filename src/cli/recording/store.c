/* Creates a recording's file without losing an earlier one, and inserts rows. */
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
    char *temporary;
    sqlite3 *connection;
    GHashTable *inserts;
    char *failure;
};

static void note_failure(struct store *store, const char *reason)
{
    if (!store->failure)
        store->failure = g_strdup(reason);
}

static void check(struct store *store, int status)
{
    if (status == SQLITE_OK || status == SQLITE_DONE)
        return;
    int error = sqlite3_system_errno(store->connection);
    note_failure(store, status == SQLITE_IOERR && error ? g_strerror(error)
                                                        : sqlite3_errmsg(store->connection));
}

void store_run(struct store *store, const char *statements)
{
    if (!store->failure)
        check(store, sqlite3_exec(store->connection, statements, NULL, NULL, NULL));
}

/* Cluster file systems often have no locks. The journal alone makes a commit all or nothing when
 * the command is killed, and syncing would compete with the program for its disk. */
static void connect_to(struct store *store, const char *path)
{
    check(store, sqlite3_open_v2(path, &store->connection,
                                 SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, "unix-none"));
    store_run(store, "PRAGMA synchronous = OFF");
}

/* Only a courtesy where there are locks: another iosync holds one on the file that it writes. */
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
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        fail(EXIT_TROUBLE, "cannot record to %s: it is not a regular file", path);
    if (is_being_written(path))
        fail(EXIT_TROUBLE,
             "cannot record to %s: another iosync is. Put %%p in the name to tell them apart",
             path);

    struct store *store = g_new0(struct store, 1);
    /* With a folder in front, SQLite cannot take the name for a URI or for ":memory:". */
    store->path = g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(".", path, NULL);
    store->temporary = g_strconcat(store->path, ".XXXXXX", NULL);
    store->inserts =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)(void (*)(void))sqlite3_finalize);
    int file = g_mkstemp_full(store->temporary, O_RDWR | O_CLOEXEC, 0666);
    if (file < 0)
        fail(EXIT_TROUBLE, "cannot write to %s: %s", path, g_strerror(errno));
    /* It stays open, for the lock. */
    flock(file, LOCK_EX | LOCK_NB);

    connect_to(store, store->temporary);
    store_run(store, "BEGIN");
    store_run(store, schema);
    store_run(store, "COMMIT");
    sqlite3_close(store->connection);
    store->connection = NULL;
    if (store->failure) {
        store_abandon(store);
        fail(EXIT_TROUBLE, "cannot write to %s: %s", path, store->failure);
    }
    return store;
}

void store_abandon(struct store *store)
{
    unlink(store->temporary);
}

void store_install(struct store *store)
{
    g_autofree char *old = g_strconcat(store->path, ".old", NULL);
    g_autofree char *journal = g_strconcat(store->path, "-journal", NULL);
    g_autofree char *old_journal = g_strconcat(old, "-journal", NULL);
    bool had_old = access(old, F_OK) == 0;
    if (rename(store->path, old) == 0) {
        /* A journal belongs to its file, and would damage any other. */
        if (rename(journal, old_journal) != 0)
            unlink(old_journal);
        warn_user("moved the earlier %s to %s%s", store->path, old,
                  had_old ? ", replacing what was there" : "");
    } else if (errno == ENOENT) {
        unlink(journal);
    } else {
        warn_user("cannot move %s aside (%s), so recording to %s", store->path, g_strerror(errno),
                  store->temporary);
        connect_to(store, store->temporary);
        return;
    }
    if (rename(store->temporary, store->path) != 0)
        note_failure(store, g_strerror(errno));
    else
        connect_to(store, store->path);
}

static sqlite3_stmt *prepare_insert(struct store *store, const char *table, const char *types)
{
    sqlite3_stmt *statement = g_hash_table_lookup(store->inserts, table);
    if (statement)
        return statement;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "INSERT INTO %s VALUES (?", table);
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

const char *store_close(struct store *store)
{
    g_hash_table_remove_all(store->inserts);
    /* This rolls back whatever was not committed. */
    sqlite3_close(store->connection);
    return store->failure;
}

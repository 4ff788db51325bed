/* Whatever a recording holds, each format of report, and diff, either prints it or says why not.
 * The input changes cells of example.data, and then perhaps bytes of the file. */
#include "cli/commands.h"
#include "stress/fuzz/fuzz.h"

#include <sqlite3.h>

static sqlite3 *load_example(void)
{
    char *bytes;
    gsize size;
    sqlite3 *database;
    g_assert(g_file_get_contents("example.data", &bytes, &size, NULL));
    void *copy = memcpy(sqlite3_malloc64(size), bytes, size);
    g_free(bytes);
    sqlite3_open(":memory:", &database);
    sqlite3_deserialize(database, "main", copy, (sqlite3_int64)size, (sqlite3_int64)size,
                        SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE);
    return database;
}

static int add_update(void *updates, int count, char **values, char **names)
{
    (void)count, (void)names;
    g_ptr_array_add(updates, g_strdup(values[0]));
    return 0;
}

/* One for each column. It sets the rows whose first character is a multiple of ?2. */
static GPtrArray *list_updates(sqlite3 *database)
{
    GPtrArray *updates = g_ptr_array_new();
    sqlite3_exec(
        database,
        "SELECT format('UPDATE OR REPLACE %s SET \"%w\" = ?1 WHERE unicode(\"%w\") %% ?2 = 0', "
        "t.name, c.name, first.name) FROM sqlite_schema t, pragma_table_info(t.name) c, "
        "pragma_table_info(t.name) first WHERE t.type = 'table' AND first.cid = 0",
        add_update, updates, NULL);
    g_assert(updates->len > 0);
    return updates;
}

static void bind_value(sqlite3_stmt *update, struct input *input)
{
    enum { NOTHING, TEXT, REAL, NEGATIVE, KINDS = 8, LONGEST_TEXT = 24 };
    uint64_t kind = take_bytes(input, 1) % KINDS;
    uint64_t number = take_number(input);
    if (kind == TEXT) {
        size_t length = MIN(number % LONGEST_TEXT, input->size);
        sqlite3_bind_text(update, 1, (const char *)input->data, (int)length, SQLITE_STATIC);
        take_bytes(input, length);
    } else if (kind == REAL) {
        double real;
        memcpy(&real, &number, sizeof real);
        sqlite3_bind_double(update, 1, real);
    } else if (kind != NOTHING) {
        sqlite3_bind_int64(update, 1, (sqlite3_int64)(kind == NEGATIVE ? -number : number));
    }
}

static void write_changed_example(struct input *input)
{
    static GPtrArray *updates;
    sqlite3 *database = load_example();
    if (!updates)
        updates = list_updates(database);
    for (uint64_t choice; input->size > 0 && (choice = take_bytes(input, 1)) != UINT8_MAX;) {
        sqlite3_stmt *update;
        g_assert(!sqlite3_prepare_v2(database, updates->pdata[choice % updates->len], -1, &update,
                                     NULL));
        sqlite3_bind_int(update, 2, 1 + (int)(take_bytes(input, 1) % 4));
        bind_value(update, input);
        sqlite3_step(update);
        sqlite3_finalize(update);
    }
    sqlite3_int64 size;
    unsigned char *bytes = sqlite3_serialize(database, "main", &size, SQLITE_SERIALIZE_NOCOPY);
    while (input->size > 0) {
        uint64_t offset = take_bytes(input, 3) % (uint64_t)size;
        bytes[offset] = (unsigned char)take_bytes(input, 1);
    }
    g_assert(g_file_set_contents_full("fuzzed.data", (char *)bytes, size, G_FILE_SET_CONTENTS_NONE,
                                      0666, NULL));
    sqlite3_close(database);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const commands[] = {
        "report -f text",    "report -f json",
        "report -f csv",     "report -f html",
        "report -f folded",  "report -f trace",
        "report -f coz",     "report -n 0 -m WRITE_BYTES fuzzed.data example.data",
        "diff example.data", "diff -f json example.data",
    };
    struct input input = { data, size };
    g_autofree char *line = g_strconcat(commands[take_bytes(&input, 1) % G_N_ELEMENTS(commands)],
                                        " -o /dev/null fuzzed.data", NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    write_changed_example(&input);

    static jmp_buf refusal;
    on_refusal = &refusal;
    if (!setjmp(refusal))
        (line[0] == 'r' ? report_main : diff_main)((int)g_strv_length(words), words);
    return 0;
}

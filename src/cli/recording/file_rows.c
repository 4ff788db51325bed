/* Adds up what all threads did with each file. */
#include "cli/recording/file_rows.h"

#include "cli/messages.h"
#include "cli/recording/shared_tables.h"

#include <netdb.h>
#include <sys/un.h>
#include <unistd.h>

struct file_rows {
    const struct records *records;
    struct symbols *symbols;
    uint32_t *ids; /* by record */
    bool *is_referred_to;
    GPtrArray *paths; /* by id - 1 */
    GHashTable *ids_by_path;
};

enum { OTHER_ID = 1 };

/* Takes the path. */
static uint32_t id_of_path(struct file_rows *rows, char *path)
{
    guint id = GPOINTER_TO_UINT(g_hash_table_lookup(rows->ids_by_path, path));
    if (id) {
        g_free(path);
        return id;
    }
    g_ptr_array_add(rows->paths, path);
    g_hash_table_insert(rows->ids_by_path, path, GUINT_TO_POINTER(rows->paths->len));
    return rows->paths->len;
}

struct file_rows *file_rows_new(const struct records *records, struct symbols *symbols)
{
    struct file_rows *rows = g_new(struct file_rows, 1);
    *rows = (struct file_rows){ .records = records,
                                .symbols = symbols,
                                .ids = g_new0(uint32_t, G_N_ELEMENTS(records->files)),
                                .is_referred_to = g_new0(bool, G_N_ELEMENTS(records->files)),
                                .paths = g_ptr_array_new(),
                                .ids_by_path = g_hash_table_new(g_str_hash, g_str_equal) };
    rows->ids[0] = id_of_path(rows, g_strdup(OTHER_FILES));
    return rows;
}

static char *path_of(const struct file_rows *rows, const struct file_record *file)
{
    static const char deleted[] = " (deleted)";
    g_autofree char *name = shared_text(rows->records, file->name);
    if (file->is_group && file->stack)
        return g_strconcat(name, " from ", symbols_stack_name(rows->symbols, file->stack), NULL);
    /* The kernel appends this, but a file may also be called so. */
    if (g_str_has_suffix(name, deleted) && access(name, F_OK) != 0)
        name[strlen(name) - strlen(deleted)] = '\0';
    return g_path_is_absolute(name) ? g_canonicalize_filename(name, "/") : g_strdup(name);
}

static uint32_t id_of_record(struct file_rows *rows, uint32_t file)
{
    file = CHECKED(rows->records, files, file);
    if (!rows->ids[file])
        rows->ids[file] = id_of_path(rows, path_of(rows, &rows->records->files[file]));
    return rows->ids[file];
}

int64_t file_rows_id(struct file_rows *rows, uint32_t file)
{
    rows->is_referred_to[CHECKED(rows->records, files, file)] = true;
    return id_of_record(rows, file);
}

const char *file_rows_path(struct file_rows *rows, uint32_t file)
{
    uint32_t id = id_of_record(rows, file);
    return rows->paths->pdata[id - 1];
}

static char *socket_peer(const struct records *records, const struct file_record *file)
{
    struct sockaddr_storage address = { 0 };
    size_t size = file->address_size;
    size_t start = file->peers[0];
    if (size > PEER_SIZE || start + size >= TEXT_CAPACITY)
        return NULL;
    memcpy(&address, &records->text[start], size);
    if (address.ss_family == AF_UNIX) {
        const char *path = (const char *)&address + offsetof(struct sockaddr_un, sun_path);
        return path[0] ? g_strdup(path) : path[1] ? g_strconcat("@", path + 1, NULL) : NULL;
    }
    char host[NI_MAXHOST];
    char port[NI_MAXSERV];
    if (getnameinfo((struct sockaddr *)&address, (socklen_t)size, host, sizeof host, port,
                    sizeof port, NI_NUMERICHOST | NI_NUMERICSERV) != 0)
        return NULL;
    return g_strdup_printf(address.ss_family == AF_INET6 ? "[%s]:%s" : "%s:%s", host, port);
}

static char *peer_of(const struct records *records, const struct file_record *file)
{
    if (file->row == ROW_SOCKET && file->peers[0])
        return socket_peer(records, file);
    if (file->row != ROW_PIPE || !(file->peers[FAMILY_READ] || file->peers[FAMILY_WRITE]))
        return NULL;
    g_autofree char *writer = shared_text(records, file->peers[FAMILY_WRITE]);
    g_autofree char *reader = shared_text(records, file->peers[FAMILY_READ]);
    return g_strdup_printf("%s | %s", *writer ? writer : "?", *reader ? reader : "?");
}

static void add_usage(struct usage_record *sum, const struct usage_record *usage)
{
    for (int family = FAMILY_READ; family <= FAMILY_WRITE; family++) {
        sum->transfers[family].bytes += usage->transfers[family].bytes;
        sum->transfers[family].ticks += usage->transfers[family].ticks;
        sum->transfers[family].out_of_sequence += usage->transfers[family].out_of_sequence;
        for (int size = 0; size < SIZE_CLASSES; size++)
            sum->transfers[family].sizes[size] += usage->transfers[family].sizes[size];
    }
    sum->syncs.calls += usage->syncs.calls;
    sum->syncs.ticks += usage->syncs.ticks;
    sum->metadata.calls += usage->metadata.calls;
    sum->metadata.ticks += usage->metadata.ticks;
    sum->opens += usage->opens;
    if (usage->slowest_ticks >= sum->slowest_ticks) {
        sum->slowest_ticks = usage->slowest_ticks;
        sum->slowest_family = usage->slowest_family % FAMILY_COUNT;
        sum->slowest_stack = usage->slowest_stack;
    }
    if (usage->first_at && (!sum->first_at || usage->first_at < sum->first_at))
        sum->first_at = usage->first_at;
    sum->last_at = MAX(sum->last_at, usage->last_at);
}

/* Returns the number of calls. */
static int64_t write_sizes(struct writer *writer, int64_t id, enum family family,
                           const struct transfer_usage *usage)
{
    uint64_t calls = 0;
    for (int size = 0; size < SIZE_CLASSES; size++) {
        calls += usage->sizes[size];
        if (usage->sizes[size])
            store_insert(writer->store, "file_sizes", "itii", id, operation_names[family],
                         size ? I(1) << 2 * (size - 1) : 0, I(usage->sizes[size]));
    }
    return I(calls);
}

static void write_file(struct writer *writer, int64_t id, const struct usage_record *sum)
{
    static const char *const kinds[] = { [ROW_ALL] = "file",
                                         [ROW_FILE] = "file",
                                         [ROW_SOCKET] = "socket",
                                         [ROW_PIPE] = "pipe",
                                         [ROW_OTHER] = "special" };
    const struct records *records = writer->run.records;
    struct file_record file = records->files[sum->file];
    if (file.is_group && file.row == ROW_ALL)
        file.row = ROW_OTHER;
    g_autofree char *peer = peer_of(records, &file);
    const struct transfer_usage *reads = &sum->transfers[FAMILY_READ];
    const struct transfer_usage *writes = &sum->transfers[FAMILY_WRITE];
    int64_t read_calls = write_sizes(writer, id, FAMILY_READ, reads);
    int64_t write_calls = write_sizes(writer, id, FAMILY_WRITE, writes);
    store_insert(writer->store, "files",
                 "ittt"
                 "iiii"
                 "iiii"
                 "iiiii"
                 "itnii",
                 id, writer->files->paths->pdata[id - 1],
                 id == OTHER_ID ? "other" : kinds[file.row % G_N_ELEMENTS(kinds)], peer, read_calls,
                 I(reads->bytes), nsec_of(reads->ticks), read_calls - I(reads->out_of_sequence),
                 write_calls, I(writes->bytes), nsec_of(writes->ticks),
                 write_calls - I(writes->out_of_sequence), I(sum->syncs.calls),
                 nsec_of(sum->syncs.ticks), I(sum->metadata.calls), nsec_of(sum->metadata.ticks),
                 I(sum->opens), nsec_of(sum->slowest_ticks),
                 sum->first_at ? operation_names[sum->slowest_family] : NULL,
                 writer_stack(writer, sum->slowest_stack), writer_moment(writer, sum->first_at),
                 writer_moment(writer, sum->last_at));
}

static struct usage_record *sum_of(struct writer *writer, GPtrArray *sums, uint32_t file)
{
    file = CHECKED(writer->run.records, files, file);
    guint id = id_of_record(writer->files, file);
    if (id >= sums->len)
        g_ptr_array_set_size(sums, (gint)id + 1);
    if (!sums->pdata[id]) {
        const size_t size = sizeof(struct usage_record);
        if (!(sums->pdata[id] = aligned_alloc(CACHE_LINE, size)))
            fail(EXIT_TROUBLE, "cannot write %s: out of memory", writer->path);
        memset(sums->pdata[id], 0, size);
    }
    struct usage_record *sum = sums->pdata[id];
    /* A record that was only ever named does not know its kind. */
    if (!sum->file || writer->run.records->files[file].row != ROW_ALL)
        sum->file = file;
    return sum;
}

void file_rows_write(struct writer *writer)
{
    const struct records *records = writer->run.records;
    g_autoptr(GPtrArray) sums = g_ptr_array_new_with_free_func(free);
    for (uint32_t i = 0; i < TABLE_END(records, usages); i++)
        if (records->usages[i].first_at)
            add_usage(sum_of(writer, sums, records->usages[i].file), &records->usages[i]);
    /* Its usage may have found no room, or not be written yet. */
    for (uint32_t i = 0; i < TABLE_END(records, files); i++)
        if (writer->files->is_referred_to[i])
            sum_of(writer, sums, i);

    for (uint32_t i = 0; i < TABLE_END(records, openings); i++) {
        struct opening_record opening = records->openings[i];
        int64_t left_open = MAX(I(opening.opened - opening.closed), 0);
        if (left_open)
            sum_of(writer, sums, opening.file);
        guint id = opening.opened ? id_of_record(writer->files, opening.file) : 0;
        if (id && id < sums->len && sums->pdata[id])
            store_insert(writer->store, "openings", "inii", I(id),
                         writer_stack(writer, opening.stack), I(opening.opened), left_open);
    }
    for (guint id = OTHER_ID; id < sums->len; id++)
        if (sums->pdata[id])
            write_file(writer, id, sums->pdata[id]);
}

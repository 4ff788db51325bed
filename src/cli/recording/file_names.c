/* Turns what the programs noted of each file into text. */
#include "cli/recording/file_names.h"

#include "cli/recording/shared_tables.h"

#include <netdb.h>
#include <sys/un.h>
#include <unistd.h>

struct file_names {
    const struct records *records;
    struct symbols *symbols;
    uint32_t *ids;    /* by record */
    GPtrArray *paths; /* by id - 1 */
    GHashTable *ids_by_path;
};

/* Takes the path. */
static uint32_t id_of_path(struct file_names *names, char *path)
{
    guint id = GPOINTER_TO_UINT(g_hash_table_lookup(names->ids_by_path, path));
    if (id) {
        g_free(path);
        return id;
    }
    g_ptr_array_add(names->paths, path);
    g_hash_table_insert(names->ids_by_path, path, GUINT_TO_POINTER(names->paths->len));
    return names->paths->len;
}

struct file_names *file_names_new(const struct records *records, struct symbols *symbols)
{
    struct file_names *names = g_new(struct file_names, 1);
    *names = (struct file_names){ .records = records,
                                  .symbols = symbols,
                                  .ids = g_new0(uint32_t, G_N_ELEMENTS(records->files)),
                                  .paths = g_ptr_array_new(),
                                  .ids_by_path = g_hash_table_new(g_str_hash, g_str_equal) };
    names->ids[0] = id_of_path(names, g_strdup(OTHER_FILES));
    return names;
}

static char *path_of(const struct file_names *names, const struct file_record *file)
{
    static const char deleted[] = " (deleted)";
    g_autofree char *name = shared_text(names->records, file->name);
    if (file->is_group && file->stack)
        return g_strconcat(name, " from ", symbols_stack_name(names->symbols, file->stack), NULL);
    /* The kernel appends this, but a file may also be called so. */
    if (g_str_has_suffix(name, deleted) && access(name, F_OK) != 0)
        name[strlen(name) - strlen(deleted)] = '\0';
    return g_path_is_absolute(name) ? g_canonicalize_filename(name, "/") : g_strdup(name);
}

uint32_t file_names_id(struct file_names *names, uint32_t file)
{
    file = CHECKED(names->records, files, file);
    if (!names->ids[file])
        names->ids[file] = id_of_path(names, path_of(names, &names->records->files[file]));
    return names->ids[file];
}

uint32_t file_names_highest_id(const struct file_names *names)
{
    return names->paths->len;
}

const char *file_names_path(struct file_names *names, uint32_t file)
{
    uint32_t id = file_names_id(names, file);
    return names->paths->pdata[id - 1];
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

char *file_peer(const struct records *records, const struct file_record *file)
{
    if (file->row == ROW_SOCKET && file->peers[0])
        return socket_peer(records, file);
    if (file->row != ROW_PIPE || !(file->peers[FAMILY_READ] || file->peers[FAMILY_WRITE]))
        return NULL;
    g_autofree char *writer = shared_text(records, file->peers[FAMILY_WRITE]);
    g_autofree char *reader = shared_text(records, file->peers[FAMILY_READ]);
    return g_strdup_printf("%s | %s", *writer ? writer : "?", *reader ? reader : "?");
}

/* Names files as the kernel does, and finds each thread's record of using one. */
#include "core/file_records.h"

#include "core/descriptors.h"
#include "core/hash.h"
#include "core/tables.h"

#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

/* How far the tables may fill with whatever comes. The rest is for what comes late. */
enum {
    ROOM_FOR_ANY_FILE = 200000,
    ROOM_FOR_ANY_USAGE = 300000,
    ROOM_FOR_ANY_TEXT = TEXT_CAPACITY / 6 * 5,
    ROOM_FOR_UNNAMED_FILES = 32768,
};

/* The hashes of folders whose names the kernel has confirmed: no link, "." or ".." is in them. */
enum { PLAIN_FOLDERS = 256 };
static uint64_t plain_folders[PLAIN_FOLDERS];

static uint32_t add_file(uint64_t key, const char *name, struct file_record fresh, bool essential)
{
    uint32_t file = table_reserve(TABLE_OF(files), essential);
    if (!file || !(fresh.name = table_add_text(name, strlen(name))))
        return 0;
    records->files[file] = fresh;
    return table_publish(TABLE_OF(files), file, key, 0);
}

static uint32_t group_named(const char *name, enum row row, uint32_t stack)
{
    uint64_t key = hash_text(hash_word(1, stack), name);
    uint32_t file = table_find(TABLE_OF(files), key);
    return file ? file
                : add_file(key, name,
                           (struct file_record){ .row = row, .is_group = true, .stack = stack },
                           true);
}

uint32_t file_unknown(void)
{
    return group_named("(unknown)", ROW_ALL, 0);
}

static enum row row_of_unnamed(const char *name)
{
    if (strncmp(name, "socket:[", strlen("socket:[")) == 0)
        return ROW_SOCKET;
    return strncmp(name, "pipe:[", strlen("pipe:[")) == 0 ? ROW_PIPE : ROW_ALL;
}

static bool has_room(bool is_unnamed)
{
    if (records->files_used >= ROOM_FOR_ANY_FILE || records->text_used >= ROOM_FOR_ANY_TEXT)
        return false;
    if (!is_unnamed)
        return records->usages_used < ROOM_FOR_ANY_USAGE;
    return records->usages_used < ROOM_FOR_ANY_USAGE / 2 &&
           records->unnamed_files < ROOM_FOR_UNNAMED_FILES &&
           __atomic_add_fetch(&records->unnamed_files, 1, __ATOMIC_RELAXED);
}

/* `stack` is where it was opened, or 0. */
static uint32_t file_named(const char *name, uint32_t stack)
{
    uint64_t key = hash_text(0, name);
    uint32_t file = table_find(TABLE_OF(files), key);
    if (file)
        return file;
    enum row row = row_of_unnamed(name);
    if (has_room(row != ROW_ALL) || table_admits_late(stack))
        file = add_file(key, name, (struct file_record){ .row = row }, false);
    if (file)
        return file;
    if (row == ROW_ALL)
        return group_named(OTHER_FILES, ROW_ALL, 0);
    return group_named(row == ROW_PIPE ? "pipe:[others]" : "socket:[others]", row, stack);
}

/* snprintf is not safe in signal handlers. Returns the new end. */
static char *append_number(char *end, uint64_t number)
{
    if (number >= 10)
        end = append_number(end, number / 10);
    *end++ = (char)('0' + number % 10);
    *end = '\0';
    return end;
}

/* Leaves the name alone if it fails. */
static bool read_name(int descriptor, char name[PATH_MAX])
{
    char link[sizeof "/proc/self/fd/2147483647"];
    append_number(stpcpy(link, "/proc/self/fd/"), (uint64_t)descriptor);
    long length = KERNEL(readlinkat, AT_FDCWD, link, name, PATH_MAX - 1);
    if (length > 0)
        name[length] = '\0';
    return length > 0;
}

/* Where there is no /proc. */
static bool name_by_inode(int descriptor, char name[PATH_MAX])
{
    struct stat status = { 0 };
    if (KERNEL(fstat, descriptor, &status) < 0)
        return false;
    char *end = stpcpy(name, S_ISSOCK(status.st_mode)   ? "socket:["
                             : S_ISFIFO(status.st_mode) ? "pipe:["
                                                        : "inode:[");
    stpcpy(append_number(end, status.st_ino), "]");
    return true;
}

static uint32_t remember(int descriptor, uint32_t file)
{
    struct file_record *record = &records->files[file];
    if (file && record->row == ROW_ALL && !record->is_group) {
        mode_t mode = descriptor_learn_mode(descriptor);
        record->is_link = S_ISLNK(mode);
        __atomic_store_n(&record->row, row_of_mode(mode), __ATOMIC_RELEASE);
    }
    if (is_in_vfork_child())
        descriptor_forget(descriptor);
    else
        descriptor_remember_file(descriptor, file);
    return file;
}

__attribute__((noinline)) uint32_t file_of_new_descriptor(int descriptor, uint32_t stack)
{
    char name[PATH_MAX];
    if (descriptor < 0 || !(read_name(descriptor, name) || name_by_inode(descriptor, name)))
        return file_unknown();
    return remember(descriptor, file_named(name, stack));
}

uint32_t file_of_descriptor(int descriptor)
{
    uint32_t file = descriptor_remembered_file(descriptor);
    return file && !is_in_vfork_child() ? file : file_of_new_descriptor(descriptor, 0);
}

/* The record that a path is relative to, or 0 for none or the working directory. */
static uint32_t base_of(int directory, const char *path)
{
    return *path == '/' || directory == AT_FDCWD ? 0 : file_of_descriptor(directory);
}

static void make_absolute(uint32_t base, const char *path, char name[PATH_MAX])
{
    size_t length = 0;
    if (base) {
        const char *text = &records->text[records->files[base].name % (TEXT_CAPACITY - PATH_MAX)];
        length = strnlen(text, PATH_MAX - 2);
        memcpy(name, text, length);
    } else if (*path != '/') {
        name[0] = '\0';
        long size = KERNEL(getcwd, name, PATH_MAX - 1);
        length = size > 0 ? (size_t)size - 1 : 0;
    }
    if (length > 1 || (length == 1 && name[0] != '/'))
        name[length++] = '/';
    while (path[0] == '.' && path[1] == '/' && path[2] != '/')
        path += 2;
    while (*path && length < PATH_MAX - 1)
        name[length++] = *path++;
    name[length] = '\0';
}

uint32_t file_of_path(int directory, const char *path)
{
    char name[PATH_MAX];
    uint32_t base = base_of(directory, path);
    if (records->files[base].is_group)
        return base;
    make_absolute(base, path, name);
    return file_named(name, 0);
}

static uint64_t hash_folder(const char *name)
{
    const char *slash = strrchr(name, '/');
    return slash ? hash_bytes(1, name, (size_t)(slash - name)) : 1;
}

static bool is_regular_file(int directory, const char *path)
{
    struct stat status = { 0 };
    return KERNEL(newfstatat, directory, path, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
           S_ISREG(status.st_mode);
}

void file_note_link_status(uint32_t file, bool is_regular)
{
    /* Other threads read this cache line. */
    if (records->files[file].was_seen_regular != is_regular)
        records->files[file].was_seen_regular = is_regular;
}

/* Asking /proc costs more than the open did. It is not needed for a file, device or folder that was
 * opened by its true name before, nor for a file that is no link and lies in a plain folder. */
uint32_t file_of_opened_path(int descriptor, int directory, const char *path, uint32_t stack)
{
    char name[PATH_MAX];
    uint32_t base = base_of(directory, path);
    make_absolute(base, path, name);
    uint64_t key = hash_text(0, name);
    uint32_t file = table_find(TABLE_OF(files), key);
    const struct file_record *known = &records->files[file];
    /* O_TMPFILE makes a file of a folder's name. */
    if (file && (known->row == ROW_FILE || (known->row == ROW_OTHER && !known->is_link &&
                                            descriptor_classify(descriptor) == ROW_OTHER)))
        return remember(descriptor, file);

    uint64_t folder = hash_folder(name);
    uint64_t *plain = &plain_folders[folder % PLAIN_FOLDERS];
    bool is_true_name = __atomic_load_n(plain, __ATOMIC_RELAXED) == folder &&
                        ((file && known->was_seen_regular) || is_regular_file(directory, path));
    if (!is_true_name && read_name(descriptor, name) && hash_text(0, name) == key)
        __atomic_store_n(plain, folder, __ATOMIC_RELAXED);
    if (!file || !is_true_name)
        file = file_named(name, stack);
    if (is_true_name && !records->files[file].is_group)
        records->files[file].row = ROW_FILE;
    return remember(descriptor, file);
}

static uint32_t find_usage(uint64_t place, uint32_t file)
{
    uint64_t key = hash_word(place, file);
    uint32_t *first = &records->files[file].first_usage;
    uint32_t usage = table_find_owned(TABLE_OF(usages), key, first);
    if (usage || !(usage = table_reserve(TABLE_OF(usages), !file)))
        return usage;
    records->usages[usage].file = file;
    return table_publish_owned(TABLE_OF(usages), usage, key, first);
}

struct usage_record *usage_of(const struct thread_block *block, uint32_t file)
{
    uint64_t place = (uint64_t)(block - arena->threads);
    uint32_t usage = find_usage(place, file);
    return &records->usages[usage ? usage : find_usage(place, 0)];
}

void file_note_peer(const struct thread_block *block, uint32_t file, int descriptor,
                    enum family family)
{
    struct file_record *record = &records->files[file];
    if (record->is_group)
        return;
    if (record->row == ROW_PIPE && !record->peers[family]) {
        const char *command = arena->processes[block->process % ARENA_PROCESSES].command;
        record->peers[family] = table_add_text(command, strnlen(command, LABEL_SIZE));
    } else if (record->row == ROW_SOCKET && !record->peers[0]) {
        char address[PEER_SIZE] = "";
        unsigned int size = sizeof address;
        if (KERNEL(getpeername, descriptor, address, &size) == 0 && size <= sizeof address) {
            record->address_size = size;
            record->peers[0] = table_add_text(address, size);
        }
    }
}

/* Names files as the kernel does, and keeps track of where descriptors were opened. */
#include "core/file_records.h"

#include "core/descriptors.h"
#include "core/hash.h"
#include "core/tables.h"

#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

/* How far the tables may fill with whatever comes. The rest is for what comes late. */
enum {
    ROOM_FOR_ANY_FILE = 200000,
    ROOM_FOR_ANY_USAGE = 300000,
    ROOM_FOR_ANY_TEXT = TEXT_CAPACITY / 6 * 5,
    ROOM_FOR_UNNAMED_FILES = 32768,
};

static uint32_t descriptor_openings[REMEMBERED_DESCRIPTORS];
static unsigned int openings_limit;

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

/* Returns its length, or 0. snprintf is not safe in signal handlers. */
static size_t read_name(int descriptor, char name[PATH_MAX])
{
    static const char folder[] = "/proc/self/fd/";
    char link[sizeof folder + 10] = "";
    char *start = link + sizeof link - 1;
    for (int rest = descriptor; rest || !*start; rest /= 10)
        *--start = (char)('0' + rest % 10);
    start = memcpy(start - strlen(folder), folder, strlen(folder));

    long length = KERNEL(readlinkat, AT_FDCWD, start, name, PATH_MAX - 1);
    if (length <= 0 && descriptor_is_open(descriptor))
        length = stpcpy(name, start) - name;
    length = length > 0 ? length : 0;
    name[length] = '\0';
    return (size_t)length;
}

__attribute__((noinline)) uint32_t file_of_new_descriptor(int descriptor, uint32_t stack)
{
    char name[PATH_MAX];
    if (descriptor < 0 || !read_name(descriptor, name))
        return file_unknown();
    uint32_t file = file_named(name, stack);
    if (file && records->files[file].row == ROW_ALL && !records->files[file].is_group)
        records->files[file].row = descriptor_classify(descriptor);
    if (is_in_vfork_child())
        descriptor_forget(descriptor);
    else
        descriptor_remember_file(descriptor, file);
    return file;
}

uint32_t file_of_descriptor(int descriptor)
{
    uint32_t file = descriptor_remembered_file(descriptor);
    return file && !is_in_vfork_child() ? file : file_of_new_descriptor(descriptor, 0);
}

uint32_t file_of_path(int directory, const char *path)
{
    char name[PATH_MAX];
    size_t length = 0;
    if (*path != '/' && directory == AT_FDCWD) {
        long size = KERNEL(getcwd, name, sizeof name - 1);
        length = size > 0 ? (size_t)size - 1 : 0;
    } else if (*path != '/') {
        uint32_t folder = file_of_descriptor(directory);
        if (!folder || records->files[folder].is_group)
            return folder;
        const char *base = &records->text[records->files[folder].name % TEXT_CAPACITY];
        length = strnlen(base, sizeof name - 2);
        memcpy(name, base, length);
    }
    if (length > 1 || (length == 1 && name[0] != '/'))
        name[length++] = '/';
    while (path[0] == '.' && path[1] == '/' && path[2] != '/')
        path += 2;
    while (*path && length < sizeof name - 1)
        name[length++] = *path++;
    name[length] = '\0';
    return file_named(name, 0);
}

static uint32_t find_usage(uint64_t place, uint32_t file)
{
    uint64_t key = hash_word(place, file);
    uint32_t usage = table_find(TABLE_OF(usages), key);
    if (usage || !(usage = table_reserve(TABLE_OF(usages), !file)))
        return usage;
    records->usages[usage].file = file;
    return table_publish(TABLE_OF(usages), usage, key, 0);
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

void opening_begin(int descriptor, uint32_t file, uint32_t stack)
{
    uint64_t key = hash_word(file, stack);
    uint32_t opening = table_find(TABLE_OF(openings), key);
    if (!opening && (opening = table_reserve(TABLE_OF(openings), true))) {
        records->openings[opening] = (struct opening_record){ .file = file, .stack = stack };
        opening = table_publish(TABLE_OF(openings), opening, key, 0);
    }
    __atomic_add_fetch(&records->openings[opening].opened, 1, __ATOMIC_RELAXED);
    /* Standard streams are meant to stay open, and so is what vfork's child gives its program. */
    if (descriptor <= STDERR_FILENO || descriptor >= REMEMBERED_DESCRIPTORS ||
        is_in_vfork_child()) {
        __atomic_add_fetch(&records->openings[opening].closed, 1, __ATOMIC_RELAXED);
        return;
    }
    /* If the number still has an opening, its close was one that we cannot see. */
    openings_end((unsigned int)descriptor, (unsigned int)descriptor);
    RAISE_TO(&openings_limit, (unsigned int)descriptor + 1);
    __atomic_store_n(&descriptor_openings[descriptor], opening + 1, __ATOMIC_RELAXED);
}

void openings_end(unsigned int first, unsigned int last)
{
    unsigned int limit =
        is_in_vfork_child() ? 0 : __atomic_load_n(&openings_limit, __ATOMIC_RELAXED);
    for (unsigned int descriptor = first; descriptor <= last && descriptor < limit; descriptor++) {
        uint32_t opening =
            __atomic_exchange_n(&descriptor_openings[descriptor], 0, __ATOMIC_RELAXED);
        if (opening)
            __atomic_add_fetch(&records->openings[opening - 1].closed, 1, __ATOMIC_RELAXED);
    }
}

void openings_disown(void)
{
    memset(descriptor_openings, 0, openings_limit * sizeof *descriptor_openings);
    openings_limit = 0;
}

/* Names files as the kernel does, and keeps track of where descriptors were opened. */
#include "core/file_records.h"

#include "core/descriptors.h"
#include "core/hash.h"
#include "core/tables.h"

#include <fcntl.h>
#include <limits.h>
#include <string.h>

static uint32_t descriptor_openings[REMEMBERED_DESCRIPTORS];
static unsigned int openings_limit;

static uint32_t file_named(const char *name, size_t length)
{
    uint64_t key = hash_text(0, name);
    uint32_t file = table_find(TABLE_OF(files), key);
    if (file || !(file = table_reserve(TABLE_OF(files), true)))
        return file;
    records->files[file].name = table_add_text(name, length);
    return records->files[file].name ? table_publish(TABLE_OF(files), file, key, 0) : 0;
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

static __attribute__((noinline)) uint32_t identify(int descriptor)
{
    char name[PATH_MAX];
    size_t length = read_name(descriptor, name);
    uint32_t file = length ? file_named(name, length) : 0;
    if (file && records->files[file].row == ROW_ALL)
        records->files[file].row = descriptor_classify(descriptor);
    if (file)
        descriptor_remember_file(descriptor, file);
    return file;
}

uint32_t file_of_descriptor(int descriptor)
{
    uint32_t file = descriptor_remembered_file(descriptor);
    return file || descriptor < 0 ? file : identify(descriptor);
}

uint32_t file_of_path(int directory, const char *path)
{
    char name[PATH_MAX];
    size_t length = 0;
    if (*path != '/' && directory == AT_FDCWD) {
        long size = KERNEL(getcwd, name, sizeof name - 1);
        length = size > 0 ? (size_t)size - 1 : 0;
    } else if (*path != '/') {
        const char *base =
            &records->text[records->files[file_of_descriptor(directory)].name % TEXT_CAPACITY];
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
    return file_named(name, length);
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
    if (descriptor >= REMEMBERED_DESCRIPTORS)
        return;
    /* If the number still has an opening, its close was one that we cannot see. */
    openings_end((unsigned int)descriptor, (unsigned int)descriptor);
    __atomic_add_fetch(&records->openings[opening].opened, 1, __ATOMIC_RELAXED);
    RAISE_TO(&openings_limit, (unsigned int)descriptor + 1);
    __atomic_store_n(&descriptor_openings[descriptor], opening + 1, __ATOMIC_RELAXED);
}

void openings_end(unsigned int first, unsigned int last)
{
    unsigned int limit = __atomic_load_n(&openings_limit, __ATOMIC_RELAXED);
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

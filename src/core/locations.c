/* Finds the module that an address lies in, and records what the command needs to open it. */
#include "core/locations.h"

#include "core/hash.h"
#include "core/tables.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <string.h>
#include <sys/auxv.h>

uint32_t unloadings;

struct loaded {
    uintptr_t address;
    uintptr_t start;
    uintptr_t end;
    uintptr_t base;
    const char *name;
    const Elf64_Phdr *segments;
    int segment_count;
};

#ifdef DLFO_STRUCT_HAS_EH_DBASE

/* This takes no lock, so it is safe in signal handlers. */
static bool find_loaded(struct loaded *loaded)
{
    struct dl_find_object found;
    if (_dl_find_object((void *)loaded->address, &found) != 0)
        return false;
    loaded->start = (uintptr_t)found.dlfo_map_start;
    loaded->end = (uintptr_t)found.dlfo_map_end;
    loaded->base = found.dlfo_link_map->l_addr;
    loaded->name = found.dlfo_link_map->l_name;
    const Elf64_Ehdr *header = found.dlfo_map_start;
    if (!*loaded->name) {
        loaded->segments = (const void *)getauxval(AT_PHDR);
        loaded->segment_count = (int)getauxval(AT_PHNUM);
    } else if (memcmp(header->e_ident, ELFMAG, SELFMAG) == 0) {
        loaded->segments = (const void *)(loaded->start + header->e_phoff);
        loaded->segment_count = header->e_phnum;
    }
    return true;
}

#else

static int check_object(struct dl_phdr_info *info, size_t size, void *data)
{
    (void)size;
    struct loaded *loaded = data;
    for (int i = 0; i < info->dlpi_phnum; i++) {
        const Elf64_Phdr *segment = &info->dlpi_phdr[i];
        uintptr_t start = info->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_LOAD && loaded->address - start < segment->p_memsz) {
            *loaded = (struct loaded){ loaded->address, start,           start + segment->p_memsz,
                                       info->dlpi_addr, info->dlpi_name, info->dlpi_phdr,
                                       info->dlpi_phnum };
            return true;
        }
    }
    return false;
}

static bool find_loaded(struct loaded *loaded)
{
    return dl_iterate_phdr(check_object, loaded);
}

#endif

static const Elf64_Nhdr *find_build_id(const struct loaded *loaded)
{
    for (int i = 0; i < loaded->segment_count; i++) {
        const Elf64_Phdr *segment = &loaded->segments[i];
        for (size_t offset = 0;
             segment->p_type == PT_NOTE && offset + sizeof(Elf64_Nhdr) < segment->p_filesz;) {
            const Elf64_Nhdr *note = (const void *)(loaded->base + segment->p_vaddr + offset);
            if (note->n_type == NT_GNU_BUILD_ID && note->n_namesz == sizeof "GNU" &&
                note->n_descsz >= sizeof(uint64_t) && note->n_descsz <= BUILD_ID_SIZE)
                return note;
            offset += sizeof *note + (note->n_namesz + 3) / 4 * 4 + (note->n_descsz + 3) / 4 * 4;
        }
    }
    return NULL;
}

/* The loader has no name for the program, and relative names for what it was given so. */
static __attribute__((noinline)) text_t add_path(const char *name)
{
    char path[PATH_MAX];
    long size = 0;
    if (!*name) {
        size = KERNEL(readlinkat, AT_FDCWD, "/proc/self/exe", path, sizeof path);
        name = size > 0 ? "" : (const char *)getauxval(AT_EXECFN);
    }
    if (*name && *name != '/' && (size = KERNEL(getcwd, path, sizeof path)) > 0)
        path[size - 1] = '/';
    size_t length = size > 0 ? (size_t)size : 0;
    while (*name && length < sizeof path)
        path[length++] = *name++;
    return table_add_text(path, length);
}

static uint32_t module_of(const struct loaded *loaded)
{
    const Elf64_Nhdr *note = find_build_id(loaded);
    const char *build_id = note ? (const char *)(note + 1) + sizeof "GNU" : NULL;
    uint64_t identity = *loaded->name == '/' ? 0 : address_space;
    if (note)
        memcpy(&identity, build_id, sizeof identity);
    uint64_t key = hash_text(hash_word(0, identity), loaded->name);
    uint32_t module = table_find(TABLE_OF(modules), key);
    if (module || !(module = table_reserve(TABLE_OF(modules), true)))
        return module;
    struct module_record *record = &records->modules[module];
    record->path = add_path(loaded->name);
    record->is_program = !*loaded->name;
    if (note) {
        record->build_id_size = note->n_descsz;
        memcpy(record->build_id, build_id, note->n_descsz);
    }
    return table_publish(TABLE_OF(modules), module, key, 0);
}

location_t locate(struct locator *locator, uintptr_t address)
{
    if (address - locator->start >= locator->size) {
        struct loaded loaded = { .address = address };
        uint32_t module = find_loaded(&loaded) ? module_of(&loaded) : 0;
        if (!module)
            return location_address(address);
        *locator = (struct locator){ loaded.start, loaded.end - loaded.start, loaded.base, module };
    }
    return (location_t)locator->module << MODULE_SHIFT | location_address(address - locator->base);
}

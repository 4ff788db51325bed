/* Reads ELF structures in memory. dlsym would do less: it allocates, clears dlerror, and cannot
 * list a function's aliases. */
#include "bind/objects.h"
#include "format/machine.h"

#include <pthread.h>
#include <string.h>

#ifdef __aarch64__
enum { JUMP_SLOT = R_AARCH64_JUMP_SLOT, GLOBAL_DATA = R_AARCH64_GLOB_DAT };
#else
enum { JUMP_SLOT = R_X86_64_JUMP_SLOT, GLOBAL_DATA = R_X86_64_GLOB_DAT };
#endif

enum { HIDDEN_VERSION = 0x8000 };

static void read_dynamic_section(struct object *object, const Elf64_Dyn *entry)
{
    const Elf64_Dyn *soname = NULL;
    for (; entry->d_tag != DT_NULL; entry++) {
        /* The loader adds the base to these in place, except where the section is read-only. */
        uintptr_t value = entry->d_un.d_ptr;
        void *address = (void *)(value < object->base ? value + object->base : value);
        switch (entry->d_tag) {
        case DT_SONAME:
            soname = entry;
            break;
        case DT_STRTAB:
            object->strings = address;
            break;
        case DT_SYMTAB:
            object->symbols = address;
            break;
        case DT_VERSYM:
            object->versions = address;
            break;
        case DT_GNU_HASH:
            object->gnu_hash = address;
            break;
        case DT_RELA:
            object->relocations[0].first = address;
            break;
        case DT_RELASZ:
            object->relocations[0].size = value;
            break;
        case DT_JMPREL:
            object->relocations[1].first = address;
            break;
        case DT_PLTRELSZ:
            object->relocations[1].size = value;
            break;
        default:
            break;
        }
    }
    if (soname)
        object->soname = object->strings + soname->d_un.d_val;
}

struct visit {
    object_visitor *visitor;
    void *data;
};

static int visit_one(struct dl_phdr_info *info, size_t size, void *data)
{
    (void)size;
    const struct visit *visit = data;
    struct object object = { .base = info->dlpi_addr,
                             .segments = info->dlpi_phdr,
                             .segment_count = info->dlpi_phnum,
                             .soname = "" };
    for (int i = 0; i < object.segment_count; i++)
        if (object.segments[i].p_type == PT_DYNAMIC)
            read_dynamic_section(&object, (const void *)(object.base + object.segments[i].p_vaddr));
    visit->visitor(&object, visit->data);
    return 0;
}

/* glibc leaves the list lock held in the child of a fork, so forks and visits take turns. */
static int visiting_threads;
static int forking_threads;
static __thread int visit_depth __attribute__((tls_model("initial-exec")));

static void let_others_run(void)
{
    struct timespec moment = { 0, 50000 };
    KERNEL(clock_nanosleep, CLOCK_MONOTONIC, 0, &moment, NULL);
}

static void before_fork(void)
{
    __atomic_add_fetch(&forking_threads, 1, __ATOMIC_SEQ_CST);
    while (!visit_depth && __atomic_load_n(&visiting_threads, __ATOMIC_SEQ_CST))
        let_others_run();
}

static void after_fork_in_parent(void)
{
    __atomic_sub_fetch(&forking_threads, 1, __ATOMIC_SEQ_CST);
}

static void after_fork_in_child(void)
{
    forking_threads = 0;
    visiting_threads = visit_depth > 0;
}

__attribute__((constructor)) static void take_turns_with_fork(void)
{
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

void objects_visit(object_visitor *visit, void *data)
{
    /* A fork that takes longer than this is in a handler that waits for a lock which we may hold.
     */
    enum { PATIENCE = 5000 };
    if (visit_depth++ == 0) {
        int pauses = 0;
        while (__atomic_add_fetch(&visiting_threads, 1, __ATOMIC_SEQ_CST) &&
               __atomic_load_n(&forking_threads, __ATOMIC_SEQ_CST) && pauses++ < PATIENCE) {
            __atomic_sub_fetch(&visiting_threads, 1, __ATOMIC_SEQ_CST);
            let_others_run();
        }
    }
    dl_iterate_phdr(visit_one, &(struct visit){ visit, data });
    if (visit_depth == 1)
        __atomic_sub_fetch(&visiting_threads, 1, __ATOMIC_SEQ_CST);
    visit_depth--;
}

const Elf64_Phdr *object_segment_at(const struct object *object, uintptr_t address)
{
    for (int i = 0; i < object->segment_count; i++) {
        const Elf64_Phdr *segment = &object->segments[i];
        if (segment->p_type == PT_LOAD &&
            address - object->base - segment->p_vaddr < segment->p_memsz)
            return segment;
    }
    return NULL;
}

struct hash_table {
    uint32_t bucket_count;
    const uint32_t *buckets;
    const uint32_t *hashes; /* by symbol index. The low bit ends a bucket */
};

static struct hash_table hash_table_of(const struct object *object)
{
    enum { BUCKET_COUNT, FIRST_SYMBOL, FILTER_WORDS, FILTER_SHIFT, HEADER_SIZE };
    const uint32_t *header = object->gnu_hash;
    const uint32_t *buckets = header + HEADER_SIZE + 2 * (size_t)header[FILTER_WORDS];
    return (struct hash_table){ header[BUCKET_COUNT], buckets,
                                buckets + header[BUCKET_COUNT] - header[FIRST_SYMBOL] };
}

const Elf64_Sym *object_function(const struct object *object, const char *name, bool old)
{
    if (!object->gnu_hash)
        return NULL;
    uint32_t hash = 5381;
    for (const char *letter = name; *letter; letter++)
        hash = hash * 33 + (unsigned char)*letter;

    struct hash_table table = hash_table_of(object);
    const Elf64_Sym *current = NULL;
    const Elf64_Sym *hidden = NULL;
    for (uint32_t i = table.buckets[hash % table.bucket_count]; i;
         i = table.hashes[i] & 1 ? 0 : i + 1) {
        const Elf64_Sym *symbol = &object->symbols[i];
        if ((table.hashes[i] | 1) != (hash | 1) || symbol->st_shndx == SHN_UNDEF ||
            ELF64_ST_TYPE(symbol->st_info) != STT_FUNC ||
            strcmp(object->strings + symbol->st_name, name) != 0)
            continue;
        if (object->versions && (object->versions[i] & HIDDEN_VERSION))
            hidden = symbol;
        else
            current = symbol;
    }
    if (old)
        return current && hidden && hidden->st_value != current->st_value ? hidden : NULL;
    return current ? current : hidden;
}

size_t object_symbol_count(const struct object *object)
{
    if (!object->gnu_hash)
        return 0;
    struct hash_table table = hash_table_of(object);
    uint32_t last = 0;
    for (uint32_t i = 0; i < table.bucket_count; i++)
        if (table.buckets[i] > last)
            last = table.buckets[i];
    while (last && !(table.hashes[last] & 1))
        last++;
    return (size_t)last + 1;
}

void object_visit_imports(const struct object *object, import_visitor *visit, void *data)
{
    for (int table = 0; table < 2; table++) {
        const struct relocations *relocations = &object->relocations[table];
        for (size_t i = 0; i < relocations->size / sizeof(Elf64_Rela); i++) {
            const Elf64_Rela *relocation = &relocations->first[i];
            uint64_t type = ELF64_R_TYPE(relocation->r_info);
            if (type == JUMP_SLOT || type == GLOBAL_DATA)
                visit(object->strings + object->symbols[ELF64_R_SYM(relocation->r_info)].st_name,
                      (uintptr_t *)(object->base + relocation->r_offset), data);
        }
    }
}

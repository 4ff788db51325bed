/* Reads a loaded ELF object: its segments, symbols and imports. */
#ifndef BIND_OBJECTS_H
#define BIND_OBJECTS_H

#include <link.h>
#include <stdbool.h>
#include <stdint.h>

struct object {
    uintptr_t base;
    const Elf64_Phdr *segments;
    int segment_count;
    const char *soname; /* "" if it has none */
    const char *strings;
    Elf64_Sym *symbols;
    const Elf64_Half *versions;
    const uint32_t *gnu_hash;
    struct relocations {
        const Elf64_Rela *first;
        size_t size;
    } relocations[2];
};

typedef void object_visitor(const struct object *object, void *data);
typedef void import_visitor(const char *name, uintptr_t *slot, void *data);

#pragma GCC visibility push(hidden)

/* Holds the loader's list lock, so that no object is unloaded and no other visit runs meanwhile. */
void objects_visit(object_visitor *visit, void *data);

const Elf64_Phdr *object_segment_at(const struct object *object, uintptr_t address);

/* The name's default version, or failing that any. With `old`, one that is a different function. */
const Elf64_Sym *object_function(const struct object *object, const char *name, bool old);
size_t object_symbol_count(const struct object *object);

/* Visits the GOT slots that the loader fills by name. */
void object_visit_imports(const struct object *object, import_visitor *visit, void *data);

#pragma GCC visibility pop

#endif

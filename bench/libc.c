/* Finds each function twice: in libc itself, and wherever the program's calls are bound. */
#include "libc.h"
#include "probe.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <link.h>
#include <string.h>

#ifdef WRAPPED_BY_LINKER

/* The name is left undefined for a function that the link does not wrap. */
#define DECLARE(name) extern __typeof__(name) __real_##name __attribute__((weak));
LIBC_FUNCTIONS(DECLARE)

void find_bare_functions(struct libc *table)
{
#define FIND(name) table->name = __real_##name ? __real_##name : (name);
    LIBC_FUNCTIONS(FIND)
}

#else

static ElfW(Addr) load_address(void *library)
{
    struct link_map *map;
    if (!library || dlinfo(library, RTLD_DI_LINKMAP, (void *)&map) != 0)
        errx(EXIT_FAILURE, "cannot open %s: %s", LIBC_SO, dlerror());
    return map->l_addr;
}

static void find_shifted(void *library, const char *name, ElfW(Addr) shift, void *member)
{
    ElfW(Addr) address = (ElfW(Addr))dlsym(library, name);
    if (!address)
        errx(EXIT_FAILURE, "%s has no %s", LIBC_SO, name);
    address += shift;
    memcpy(member, &address, sizeof address);
}

/* A tool that is active before main may have repointed libc's own symbols, so the offsets
 * come from a second copy of libc, which no tool has touched. */
void find_bare_functions(struct libc *table)
{
    void *copy = dlmopen(LM_ID_NEWLM, LIBC_SO, RTLD_LAZY);
    ElfW(Addr) shift = load_address(dlopen(LIBC_SO, RTLD_LAZY | RTLD_NOLOAD)) - load_address(copy);
#define FIND(name) find_shifted(copy, #name, shift, (void *)&table->name);
    LIBC_FUNCTIONS(FIND)
    dlclose(copy);
}

#endif

void find_bound_functions(struct libc *table)
{
#define TAKE(name) table->name = name;
    LIBC_FUNCTIONS(TAKE)
}

static void print_if(bool differs, const char *name, const char **separator)
{
    if (differs) {
        printf("%s\"%s\"", *separator, name);
        *separator = ", ";
    }
}

void print_wrapped_functions(const struct libc *bare, const struct libc *bound)
{
    const char *separator = "";
    printf("[");
#define COMPARE(name) print_if(bare->name != bound->name, #name, &separator);
    LIBC_FUNCTIONS(COMPARE)
    printf("]");
}

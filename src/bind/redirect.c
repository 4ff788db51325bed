/* Finds libc's functions by their addresses, which covers every alias and symbol version, every
 * kind of relocation, and the pointers that other interposers keep. */
#include "bind/redirect.h"

#include "bind/pages.h"
#include "format/advice.h"
#include "format/machine.h"

enum {
    TABLE_BITS = 11,
    TABLE_SIZE = 1 << TABLE_BITS,
    /* Past the GOT lies static data, which can be gigabytes of arrays in use. */
    DATA_LIMIT = 64 << 20,
    PAGES_AT_ONCE = 256,
};
_Static_assert(2 * CALL_COUNT < TABLE_SIZE / 2, "the table stays sparse");

/* Few pages, since every process that the command follows fills it. */
static uint16_t table[TABLE_SIZE]; /* 0, or an index of known */
static struct known {
    uintptr_t address;
    enum call_id id;
} known[2 * CALL_COUNT + 1];
static uint16_t known_count;
static uintptr_t lowest = UINTPTR_MAX;
static uintptr_t highest;

static uint16_t *place_of(uintptr_t address)
{
    size_t place = address * 0x9e3779b97f4a7c15 >> (64 - TABLE_BITS);
    while (table[place] && known[table[place]].address != address)
        place = (place + 1) % TABLE_SIZE;
    return &table[place];
}

void redirect_learn(enum call_id id, uintptr_t address)
{
    uint16_t *place = place_of(address);
    if (*place || known_count == 2 * CALL_COUNT)
        return;
    known[++known_count] = (struct known){ address, id };
    *place = known_count;
    lowest = address < lowest ? address : lowest;
    highest = address > highest ? address : highest;
}

bool redirect_knows(uintptr_t address)
{
    return *place_of(address);
}

/* Returns 0 to leave the address alone. */
static inline uintptr_t wrapper_for(uintptr_t address, needs_t needs, bool slots)
{
    if (likely(address - lowest > highest - lowest))
        return 0;
    uint16_t index = *place_of(address);
    const struct wrapped_call *call = &wrapped_calls[known[index].id];
    return index && (call->needs & needs) && (call->binding == BY_SLOT) == slots
               ? (uintptr_t)call->wrapper
               : 0;
}

bool redirect_symbols(const struct object *libc, needs_t needs)
{
    Elf64_Sym *end = libc->symbols + object_symbol_count(libc);
    const Elf64_Phdr *segment = object_segment_at(libc, (uintptr_t)libc->symbols);
    int protection = PROT_READ | (segment->p_flags & PF_X ? PROT_EXEC : 0);
    if (!pages_protect((uintptr_t)libc->symbols, (uintptr_t)end, protection | PROT_WRITE))
        return false;
    /* Under the command every page is written, and one call copies them sooner than a fault each.
     */
    uintptr_t first_page = (uintptr_t)libc->symbols & -page_size();
    if (needs & NEED(FOLLOW))
        KERNEL(madvise, first_page, (uintptr_t)end - first_page, MADV_POPULATE_WRITE);
    for (Elf64_Sym *symbol = libc->symbols; symbol < end; symbol++) {
        uintptr_t wrapper = wrapper_for(libc->base + symbol->st_value, needs, false);
        if (wrapper)
            __atomic_store_n(&symbol->st_value, wrapper - libc->base, __ATOMIC_RELEASE);
    }
    return pages_protect((uintptr_t)libc->symbols, (uintptr_t)end, protection);
}

struct scan {
    struct patcher patcher;
    needs_t needs;
    bool slots;
    uintptr_t allowance; /* bytes that may still be read */
};

/* It reads every byte of other people's data, which a sanitizer would object to. */
__attribute__((no_sanitize_address, no_sanitize_thread)) static void
scan_words(struct scan *scan, uintptr_t start, uintptr_t end)
{
    for (uintptr_t *word = (uintptr_t *)start; word + 1 <= (uintptr_t *)end; word++) {
        uintptr_t value = *(volatile uintptr_t *)word;
        uintptr_t wrapper = wrapper_for(value, scan->needs, scan->slots);
        /* A static program holds our own table too. */
        if (wrapper && (uintptr_t)word - (uintptr_t)real_calls >= sizeof real_calls)
            patch_word(&scan->patcher, word, value, wrapper);
    }
}

/* Skips the pages that cannot be read, and those from `zeroed` on that were never touched. */
static void scan_pages(struct scan *scan, uintptr_t start, uintptr_t zeroed, uintptr_t end)
{
    const uintptr_t size = page_size();
    unsigned char resident[PAGES_AT_ONCE] = { 0 };
    bool knows_residence = false;
    size_t index = 0;
    for (uintptr_t page = start & -size; page < end && scan->allowance >= size;
         page += size, index = (index + 1) % PAGES_AT_ONCE) {
        if (index == 0) {
            uintptr_t length =
                end - page < PAGES_AT_ONCE * size ? end - page : PAGES_AT_ONCE * size;
            knows_residence = KERNEL(mincore, page, length, resident) == 0;
        }
        bool is_untouched = page >= zeroed && knows_residence && !(resident[index] & 1);
        if (is_untouched)
            continue;
        scan->allowance -= size;
        if (page_is_readable(page))
            scan_words(scan, page < start ? start : page, page + size < end ? page + size : end);
    }
}

bool redirect_pointers(const struct object *object, needs_t needs)
{
    struct scan scan = { .patcher = patcher_for(object), .needs = needs };
    scan.allowance = scan.patcher.relro_size + DATA_LIMIT;
    for (int i = 0; i < object->segment_count; i++) {
        const Elf64_Phdr *segment = &object->segments[i];
        uintptr_t first = object->base + segment->p_vaddr;
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_W))
            scan_pages(&scan, (first + sizeof first - 1) & -sizeof first, first + segment->p_filesz,
                       first + segment->p_memsz);
    }
    return patcher_finish(&scan.patcher);
}

/* glibc's tables for plain, wide, mapped and popen streams lie close together. */
bool redirect_slots(const struct object *libc, needs_t needs)
{
    extern const uintptr_t plain_table[] __asm__("_IO_file_jumps");
    enum { REACH = 8192, READ_ENTRY = 14, SLOT_COUNT = 4 };
    uintptr_t middle = (uintptr_t)plain_table;
    const Elf64_Phdr *segment = object_segment_at(libc, middle);
    if (!segment)
        return false;
    uintptr_t first = (libc->base + segment->p_vaddr) & -sizeof first;
    uintptr_t last = libc->base + segment->p_vaddr + segment->p_filesz;

    struct scan scan = { .patcher = patcher_for(libc), .needs = needs, .slots = true };
    scan_words(&scan, middle - first > REACH ? middle - REACH : first,
               last - middle > REACH ? middle + REACH : last);

    bool found = true;
    for (int i = 0; i < SLOT_COUNT; i++) {
        const struct wrapped_call *call = &wrapped_calls[CALL__IO_file_read + i];
        uintptr_t entry = __atomic_load_n(&plain_table[READ_ENTRY + i], __ATOMIC_RELAXED);
        found &= !(call->needs & needs) || entry == (uintptr_t)call->wrapper;
    }
    return patcher_finish(&scan.patcher) && found;
}

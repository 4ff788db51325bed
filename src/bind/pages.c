/* Asks the kernel what a page allows, rather than trusting ELF headers: programs protect their own
 * data too. Futex calls can tell without changing anything, and need no /proc. */
#include "bind/pages.h"

#include "format/machine.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/futex.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <time.h>

uintptr_t page_size(void)
{
    return getauxval(AT_PAGESZ);
}

bool page_is_readable(uintptr_t address)
{
    /* A word that does match only makes the wait time out. */
    enum { UNLIKELY_VALUE = 0x696f7379 };
    struct timespec no_wait = { 0, 0 };
    return KERNEL(futex, address, FUTEX_WAIT_PRIVATE, UNLIKELY_VALUE, &no_wait) != -EFAULT;
}

static bool word_is_writable(const uintptr_t *word)
{
    int nobody_waits = 0;
    return KERNEL(futex, &nobody_waits, FUTEX_WAKE_OP_PRIVATE, 0, 0, word,
                  FUTEX_OP(FUTEX_OP_ADD, 0, FUTEX_OP_CMP_EQ, 0)) >= 0;
}

bool pages_protect(uintptr_t start, uintptr_t end, int protection)
{
    start &= -page_size();
    return KERNEL(mprotect, start, end - start, protection) == 0;
}

struct patcher patcher_for(const struct object *object)
{
    for (int i = 0; i < object->segment_count; i++) {
        const Elf64_Phdr *segment = &object->segments[i];
        if (segment->p_type == PT_GNU_RELRO)
            return (struct patcher){ .relro = object->base + segment->p_vaddr,
                                     .relro_size = segment->p_memsz };
    }
    return (struct patcher){ 0 };
}

/* For a page that the program protected itself, in a way that we could not restore. */
static bool write_as_debugger(uintptr_t *word, uintptr_t value)
{
    long memory = KERNEL(openat, AT_FDCWD, "/proc/self/mem", O_WRONLY | O_CLOEXEC);
    if (memory < 0)
        return false;
    long written = KERNEL(pwrite64, memory, &value, sizeof value, word);
    KERNEL(close, memory);
    return written == sizeof value;
}

bool patcher_finish(struct patcher *patcher)
{
    if (patcher->was_read_only && !pages_protect(patcher->page, patcher->page + 1, PROT_READ))
        patcher->failed = true;
    patcher->page = 0;
    patcher->was_read_only = false;
    return !patcher->failed;
}

void patch_word(struct patcher *patcher, uintptr_t *word, uintptr_t expected, uintptr_t value)
{
    uintptr_t page = (uintptr_t)word & -page_size();
    if (page != patcher->page) {
        patcher_finish(patcher);
        bool is_read_only = !word_is_writable(word);
        if (is_read_only && (uintptr_t)word - patcher->relro >= patcher->relro_size) {
            patcher->failed |= !write_as_debugger(word, value);
            return;
        }
        if (is_read_only && !pages_protect(page, page + 1, PROT_READ | PROT_WRITE)) {
            patcher->failed = true;
            return;
        }
        patcher->page = page;
        patcher->was_read_only = is_read_only;
    }
    __atomic_compare_exchange_n(word, &expected, value, false, __ATOMIC_RELEASE, __ATOMIC_RELAXED);
}

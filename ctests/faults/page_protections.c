/* Binding copes with a program that protects or unmaps parts of its own data, and leaves every
 * page of every object with the protection that it had. */
#include "support/invisible.h"

#include <link.h>
#include <stdint.h>

enum { LARGEST_PAGE = 65536, MOST_MAPPINGS = 1024 };
enum { NO_ACCESS, READ_ONLY, UNMAPPED, EXECUTABLE, FINISHED_CODE, ORDINARY, REGIONS };
typedef ssize_t writer(int, const void *, size_t);

static _Alignas(LARGEST_PAGE) union {
    writer *volatile function;
    char bytes[LARGEST_PAGE];
} regions[REGIONS];

static struct layout {
    int count;
    struct {
        uintptr_t start, end;
        char protection[8];
    } mappings[MOST_MAPPINGS];
} before, after;

static void read_layout(struct layout *layout)
{
    char *line = NULL, *rest;
    size_t size = 0;
    FILE *maps = fopen("/proc/self/maps", "r");
    REQUIRE(maps);
    for (; getline(&line, &size, maps) > 0; layout->count++) {
        REQUIRE(layout->count < MOST_MAPPINGS);
        layout->mappings[layout->count].start = strtoull(line, &rest, 16);
        layout->mappings[layout->count].end = strtoull(rest + 1, &rest, 16);
        memcpy(layout->mappings[layout->count].protection, rest + 1, 4);
    }
    free(line);
    fclose(maps);
}

static const char *protection_at(const struct layout *layout, uintptr_t address)
{
    for (int i = 0; i < layout->count; i++)
        if (layout->mappings[i].start <= address && address < layout->mappings[i].end)
            return layout->mappings[i].protection;
    return NULL;
}

static int compare_object(struct dl_phdr_info *object, size_t size, void *compared)
{
    uintptr_t page = getpagesize();
    (void)size;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        uintptr_t start = object->dlpi_addr + segment->p_vaddr, end = start + segment->p_memsz;
        for (uintptr_t at = start & -page; segment->p_type == PT_LOAD && at < end; at += page) {
            const char *want = protection_at(&before, at), *got = protection_at(&after, at);
            ++*(int *)compared;
            if (want && (!got || strcmp(got, want) != 0)) {
                printf("%s+%#lx: got %s, want %s FAIL\n", object->dlpi_name,
                       (unsigned long)(at - object->dlpi_addr), got ? got : "nothing", want);
                failed = 1;
            }
        }
    }
    return 0;
}

int main(void)
{
    int sink = open_null(), compared = 0;
    init();
    for (int i = 0; i < REGIONS; i++)
        regions[i].function = write;
    REQUIRE(mprotect(&regions[NO_ACCESS], LARGEST_PAGE, PROT_NONE) == 0);
    REQUIRE(mprotect(&regions[READ_ONLY], LARGEST_PAGE, PROT_READ) == 0);
    REQUIRE(mprotect(&regions[EXECUTABLE], LARGEST_PAGE, PROT_READ | PROT_WRITE | PROT_EXEC) == 0);
    REQUIRE(mprotect(&regions[FINISHED_CODE], LARGEST_PAGE, PROT_READ | PROT_EXEC) == 0);
    REQUIRE(munmap(&regions[UNMAPPED], LARGEST_PAGE) == 0);

    read_layout(&before);
    use_whole_catalogue();
    read_layout(&after);
    dl_iterate_phdr(compare_object, &compared);
    expect("pages were compared", compared > REGIONS, 1);

    for (int i = 0; i < REGIONS; i++)
        if (i != NO_ACCESS && i != UNMAPPED)
            EXPECT_COUNT("WRITE_BYTES", 3, REQUIRE(regions[i].function(sink, "abc", 3) == 3));
    REQUIRE(mprotect(&regions[NO_ACCESS], LARGEST_PAGE, PROT_READ) == 0);
    expect("a call through the hidden pointer", regions[NO_ACCESS].function(sink, "abc", 3), 3);
    return failed;
}

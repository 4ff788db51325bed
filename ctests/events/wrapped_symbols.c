/* Reads lines of "ADDRESS NAME VERSION" and repeats each with "wrapped" or "bare" in front, by
 * whether dlvsym's answer changes when every event is added. */
#include "support/case.h"

#include "harness/catalogue.h"

#include <dlfcn.h>
#include <stdint.h>

enum { CAPACITY = 8192 };

static struct symbol {
    char address[32], name[128], version[32];
    uintptr_t before;
} symbols[CAPACITY];

/* Inverted, because the runtime would also replace a plain copy of the address. */
static uintptr_t look_up(const struct symbol *symbol)
{
    return ~(uintptr_t)dlvsym(RTLD_DEFAULT, symbol->name, symbol->version);
}

int main(void)
{
    static struct catalogue catalogue;
    struct symbol *end = symbols;
    while (scanf("%31s %127s %31s", end->address, end->name, end->version) == 3) {
        end->before = look_up(end);
        REQUIRE(++end < symbols + CAPACITY);
    }
    init();
    catalogue_list(&catalogue);
    catalogue_event_set(&catalogue);
    for (const struct symbol *symbol = symbols; symbol < end; symbol++)
        printf("%s %s %s %s\n", look_up(symbol) == symbol->before ? "bare" : "wrapped",
               symbol->address, symbol->name, symbol->version);
    return 0;
}

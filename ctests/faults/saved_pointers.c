/* Function pointers that a program stored before the event was added are counted, and still compare
 * equal to the function. Data that only lies near such a pointer is left alone. */
#include "support/invisible.h"

#include <dlfcn.h>
#include <stdint.h>

typedef ssize_t writer(int, const void *, size_t);

/* SQLite keeps its system calls in a table like these. */
static const struct call {
    const char *name;
    writer *function;
} constant_table[] = { { "write", write } };
static volatile struct call writable_table[] = { { "write", write } };
static const struct call *volatile constant_row = constant_table;
static writer *volatile assigned, *volatile looked_up;
static volatile uintptr_t neighbours[2];
static uintptr_t inverted_address;

static void scenario(void)
{
    writer *pointers[] = { constant_row->function, writable_table->function, assigned, looked_up };
    int sink = open_null();
    for (int i = 0; i < 4; i++) {
        SUBJECT("pointer %d", i);
        OBSERVE(pointers[i] == write);
        OBSERVE(pointers[i](sink, "abc", 3));
        should_count("WRITE_BYTES", 3);
    }
    REQUIRE(neighbours[0] == ~inverted_address - 1 && neighbours[1] == ~inverted_address + 1);
}

int main(void)
{
    assigned = write;
    REQUIRE(looked_up = (writer *)dlsym(RTLD_DEFAULT, "write"));
    inverted_address = ~(uintptr_t)looked_up;
    neighbours[0] = (uintptr_t)looked_up - 1;
    neighbours[1] = (uintptr_t)looked_up + 1;
    check_invisible(scenario);
    return failed;
}

/* Prints the bytes that measurer.c counts. That is linked in, or named for dlopen as an argument.
 */
#include "support/case.h"

#include <dlfcn.h>

long long measure(void (*work)(void)) __attribute__((weak));

static FILE *sink;

static void work(void)
{
    REQUIRE(write(fileno(sink), "direct", 6) == 6 && fputs("stdio", sink) >= 0 && !fflush(sink));
}

int main(int argc, char **argv)
{
    sink = fdopen(open_null(), "w");
    work();
    if (argc == 1) {
        printf("%lld\n", measure(work));
        return 0;
    }
    REQUIRE(!dlsym(RTLD_DEFAULT, "PAPI_start"));
    for (int round = 0; round < 2; round++) {
        void *library = dlopen(argv[1], RTLD_LAZY | RTLD_LOCAL);
        REQUIRE(library);
        printf("%lld\n", ((__typeof__(measure) *)dlsym(library, "measure"))(work));
        REQUIRE(dlclose(library) == 0);
        work();
    }
    return 0;
}

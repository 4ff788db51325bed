/* A library that measures with PAPI on behalf of a program that knows nothing of it. */
#include "support/case.h"

long long measure(void (*work)(void));

long long measure(void (*work)(void))
{
    init();
    int set = start("WRITE_BYTES");
    work();
    long long bytes = stop1(set);
    PAPI_shutdown();
    return bytes;
}

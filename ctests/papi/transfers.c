/* For strace to watch: transfers through a pipe under each list of events given, with a getppid
 * before and after. */
#include "support/case.h"

enum { ROUNDS = 100 };

static void transfer(const int *ends)
{
    char byte = 0;
    REQUIRE(write(ends[1], &byte, 1) == 1 && read(ends[0], &byte, 1) == 1);
}

int main(int argc, char **argv)
{
    int ends[2];
    REQUIRE(pipe(ends) == 0);
    init();
    for (int i = 1; i < argc; i++) {
        long long values[16];
        int set = start(argv[i]);
        transfer(ends); /* the first may have to find out what kind of descriptor it has */
        getppid();
        for (int round = 0; round < ROUNDS; round++)
            transfer(ends);
        getppid();
        stop(set, values);
    }
    return 0;
}

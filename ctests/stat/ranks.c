/* An MPI program in which rank N writes 1,000 times N + 1 bytes to a file of its own. */
#if __has_include(<mpi.h>)
#include <iosync.h>
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    int rank;
    char name[32];
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    snprintf(name, sizeof name, "data.%d", rank);
    iosync_mark("output");
    FILE *file = fopen(name, "w");
    if (!file || fprintf(file, "%*s", 1000 * (rank + 1), "") < 0 || fclose(file) != 0)
        return 1;
    iosync_mark("ending");
    MPI_Barrier(MPI_COMM_WORLD);
    return MPI_Finalize();
}
#endif

/* The names that users give to -o. */
#ifndef CLI_OUTPUT_PATH_H
#define CLI_OUTPUT_PATH_H

#include <stdbool.h>

/* Expands %r, %h, %p and %%. Free the result. */
char *expand_output_path(const char *pattern, int process_id);

/* Whether the path stands for a stream that is open already, rather than a file of its own. */
bool is_stream_name(const char *path);

/* From Open MPI, MPICH or Slurm, or -1. */
int mpi_rank(void);

/* For an output that is no recording. Exits if the file holds one. */
void refuse_to_overwrite_recording(const char *path);

#endif

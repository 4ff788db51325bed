/* Which file each descriptor or path is, and each thread's record of using it. */
#ifndef CORE_FILE_RECORDS_H
#define CORE_FILE_RECORDS_H

#include "format/records.h"

#pragma GCC visibility push(hidden)

/* These return 0 where there is no file, or no room for it. */
uint32_t file_of_descriptor(int descriptor);
uint32_t file_of_path(int directory, const char *path);

struct usage_record *usage_of(const struct thread_block *block, uint32_t file);

/* Notes who is at this end of a pipe, or at the far end of a socket. */
void file_note_peer(const struct thread_block *block, uint32_t file, int descriptor,
                    enum family family);

void opening_begin(int descriptor, uint32_t file, uint32_t stack);
/* Call these while the numbers cannot yet have been given out again. */
void openings_end(unsigned int first, unsigned int last);
/* In the child of a fork, whose descriptors its parent opened. */
void openings_disown(void);

#pragma GCC visibility pop

#endif

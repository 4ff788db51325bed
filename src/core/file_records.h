/* Which file each descriptor or path is, and each thread's record of using it. */
#ifndef CORE_FILE_RECORDS_H
#define CORE_FILE_RECORDS_H

#include "core/threads.h"
#include "format/records.h"

/* It has descriptors of its own, but its parent's memory, and so must remember nothing. */
static inline bool is_in_vfork_child(void)
{
    return !current_block;
}

#pragma GCC visibility push(hidden)

/* These return 0 only if there is not even room for a record that stands for many files. */
uint32_t file_of_descriptor(int descriptor);
uint32_t file_of_new_descriptor(int descriptor, uint32_t stack);
uint32_t file_of_opened_path(int descriptor, int directory, const char *path, uint32_t stack);
uint32_t file_of_path(int directory, const char *path);
/* For calls on no file, as sync is, and on descriptors that are closed. */
uint32_t file_unknown(void);

struct usage_record *usage_of(const struct thread_block *block, uint32_t file);

/* What lstat said, which spares the next open from asking. */
void file_note_link_status(uint32_t file, bool is_regular);

/* Notes who is at this end of a pipe, or at the far end of a socket. */
void file_note_peer(const struct thread_block *block, uint32_t file, int descriptor,
                    enum family family);

#pragma GCC visibility pop

#endif

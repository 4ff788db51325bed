/* All that the runtime assumes about the inside of glibc's FILE. */
#ifndef WRAP_STREAM_INTERNALS_H
#define WRAP_STREAM_INTERNALS_H

#include "format/machine.h"

#include <gnu/libc-version.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

/* Bits of _flags2. glibc uses the low 8, and has kept 24 since 2.41. */
enum stream_flag {
    STREAM_NOT_CANCELLABLE = 1 << 1,
    STREAM_IS_EXCLUDED = 1 << 21, /* ours: PAPI opened it */
    STREAM_IS_CLOSING = 1 << 22,  /* ours: the program is closing it, not libc for itself */
};

WRAPPER_INLINE bool stream_has(const FILE *stream, enum stream_flag flag)
{
    return stream->_flags2 & (int)flag;
}

WRAPPER_INLINE void stream_mark(FILE *stream, enum stream_flag flag)
{
    stream->_flags2 |= (int)flag;
}

/* For a slot, whose stream is on a file. */
WRAPPER_INLINE int slot_descriptor(const FILE *stream)
{
    return stream->_fileno;
}

/* Negative for no stream, and for one in memory. Unlike fileno, it leaves errno alone. */
WRAPPER_INLINE int stream_descriptor(const FILE *stream)
{
    enum { IS_FILE = 0x2000 };
    return stream && (stream->_flags & IS_FILE) ? stream->_fileno : -1;
}

/* The bookkeeping of the write slot, which we replace. */
WRAPPER_INLINE void stream_note_written(FILE *stream, ssize_t bytes, bool failed)
{
    if (failed)
        stream->_flags |= _IO_ERR_SEEN;
    if (stream->_offset >= 0)
        stream->_offset += bytes;
    /* Newer glibc keeps a total here, in what older ones leave as padding. */
    char *place = (char *)stream + offsetof(FILE, _mode) + 2 * sizeof(int);
    uint64_t total;
    memcpy(&total, place, sizeof total);
    total += (uint64_t)bytes;
    memcpy(place, &total, sizeof total);
}

/* From glibc 2.37 dprintf has no stream, and writes pieces of this size by itself. */
enum { DPRINTF_BUFFER_SIZE = 2048 };

static inline bool dprintf_bypasses_slots(void)
{
    return strverscmp(gnu_get_libc_version(), "2.37") >= 0;
}

#endif

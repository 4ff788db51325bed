/* The wrappers that do not have the shape of a row. */
#include "core/program_interface.h"
#include "wrap/real.h"
#include "wrap/streams.h"

#include <limits.h>

static ssize_t write_once(const FILE *stream, const char *data, size_t size)
{
    if (stream_has(stream, STREAM_NOT_CANCELLABLE))
        return REAL(syscall)(SYS_write, stream->_fileno, (long)data, (long)size, 0, 0, 0);
    return REAL(write)(stream->_fileno, data, size);
}

/* glibc's slot loops over short writes, which would hide them, so this does the writing itself. */
ssize_t __wrap__IO_file_write(FILE *stream, const void *data, ssize_t size)
{
    ssize_t done = 0;
    ssize_t result = 0;
    while (done < size && result >= 0) {
        struct call call = begin_slot_transfer(FAMILY_WRITE, stream);
        result = write_once(stream, (const char *)data + done, (size_t)(size - done));
        stop_clock(&call);
        moved(&call, (size_t)(size - done), result);
        end(&call);
        done += (ssize_t)unless_failed(result);
    }
    stream_note_written(stream, done, result < 0);
    return done;
}

FILE *fopen_excluded(const char *path, const char *mode)
{
    FILE *stream = REAL(fopen)(path, mode);
    if (stream)
        stream_mark(stream, STREAM_IS_EXCLUDED);
    return stream;
}

void __wrap_closefrom(int lowest)
{
    unsigned int first = lowest < 0 ? 0 : (unsigned int)lowest;
    struct call call = begin_close_range(first, INT_MAX, 0);
    REAL(closefrom)(lowest);
    stop_clock(&call);
    closed_range(&call, first, INT_MAX, 0);
    end(&call);
}

/* vfork returns twice on one stack, so its wrapper must be gone before it runs. */
__attribute__((used)) static any_function *prepare_vfork(void)
{
    thread_lend_to_child();
    return real_calls[CALL_vfork];
}
DEFINE_JUMP(__wrap_vfork, prepare_vfork);

void *__wrap_lfind(const void *key, const void *base, size_t *count, size_t size,
                   compare_function *compare)
{
    if (size == IOSYNC_GREETING_ && *count == 0)
        return &program_interface;
    return REAL(lfind)(key, base, count, size, compare);
}

/* What mutex_internals.h and stream_internals.h assume holds in the C library that runs this. */
#include "support/case.h"

#include "wrap/mutex_internals.h"
#include "wrap/stream_internals.h"

#include <dlfcn.h>
#include <sys/socket.h>
#include <wchar.h>

static void mutex_of(int type, int robustness, int sharing)
{
    pthread_mutexattr_t attributes;
    pthread_mutex_t mutex;
    REQUIRE(!pthread_mutexattr_init(&attributes) && !pthread_mutexattr_settype(&attributes, type) &&
            !pthread_mutexattr_setrobust(&attributes, robustness) &&
            !pthread_mutexattr_setpshared(&attributes, sharing));
    int status = pthread_mutex_init(&mutex, &attributes);
    /* An emulator has no robust futexes. */
    if (status == ENOTSUP && robustness)
        return;
    REQUIRE(status == 0);
    expect("type", mutex_kind(&mutex) & MUTEX_TYPE_MASK, type);
    expect("robust", !!(mutex_kind(&mutex) & MUTEX_ROBUST), robustness);
    /* glibc takes every robust mutex for a shared one. */
    expect("stays free", mutex_stays_free(&mutex), is_single_threaded() && !sharing && !robustness);

    REQUIRE(pthread_mutex_lock(&mutex) == 0);
    expect("stays free once locked", mutex_stays_free(&mutex), false);
    expect("relocked after one lock", mutex_is_relocked(&mutex), false);
    bool is_relocked = pthread_mutex_trylock(&mutex) == 0;
    expect("relocked after another", mutex_is_relocked(&mutex), is_relocked);
    REQUIRE(pthread_mutex_unlock(&mutex) == 0 && (!is_relocked || !pthread_mutex_unlock(&mutex)));
}

static void *do_nothing(void *unused)
{
    return unused;
}

static void mutexes(void)
{
    for (int type = PTHREAD_MUTEX_NORMAL; type <= PTHREAD_MUTEX_ADAPTIVE_NP; type++)
        for (int options = 0; options < 4; options++)
            mutex_of(type, options & 1, options >> 1);

    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, do_nothing, NULL) == 0);
    expect("single-threaded beside a thread", is_single_threaded(), false);
    REQUIRE(pthread_join(thread, NULL) == 0);
}

static void stream_flags(const char *mode, bool is_marked)
{
    FILE *stream = fopen("text", mode);
    REQUIRE(stream);
    expect("descriptor", stream_descriptor(stream), fileno(stream));
    expect("not cancellable", stream_has(stream, STREAM_NOT_CANCELLABLE), !!strchr(mode, 'c'));
    if (is_marked)
        stream_mark(stream, STREAM_IS_EXCLUDED | STREAM_IS_CLOSING);
    REQUIRE(getc(stream) == 'a' && ungetc('y', stream) == 'y' && getc(stream) == 'y');
    REQUIRE(getc(stream) == 'b' && fseek(stream, 0, SEEK_END) == 0 && getc(stream) == EOF);
    REQUIRE(!strchr(mode, '+') || (fprintf(stream, "%d", 1) == 1 && fflush(stream) == 0));
    expect("our first bit", stream_has(stream, STREAM_IS_EXCLUDED), is_marked);
    expect("our second bit", stream_has(stream, STREAM_IS_CLOSING), is_marked);
    REQUIRE(fclose(stream) == 0);
}

static void streams_without_descriptors(void)
{
    char bytes[4], *text;
    wchar_t *wide_text;
    size_t size;
    FILE *streams[] = { fmemopen(bytes, sizeof bytes, "w"), open_memstream(&text, &size),
                        open_wmemstream(&wide_text, &size),
                        fopencookie(NULL, "w", (cookie_io_functions_t){ 0 }) };
    for (size_t i = 0; i < sizeof streams / sizeof(FILE *); i++)
        expect("has a descriptor", stream_descriptor(streams[i]) >= 0, false);
}

/* Our write slot must leave a stream as glibc's does, but for padding that glibc does not use. */
static void write_slot(const char *path, off_t offset)
{
    ssize_t (*libc_slot)(FILE *, const void *, ssize_t) = dlsym(RTLD_DEFAULT, "_IO_file_write");
    FILE *stream = fopen(path, "w");
    REQUIRE(libc_slot && stream);
    stream->_offset = offset;
    static union {
        FILE stream; /* NOLINT: it is only compared */
        unsigned char bytes[sizeof(FILE)];
    } ours, before, theirs;
    memcpy(before.bytes, stream, sizeof before);
    ours = before;
    ssize_t written = libc_slot(stream, "hello", 5);
    memcpy(theirs.bytes, stream, sizeof theirs);
    stream_note_written(&ours.stream, written < 0 ? 0 : written, written < 5);

    int differences = 0;
    for (size_t i = 0; i < sizeof ours; i++)
        differences += ours.bytes[i] != theirs.bytes[i] &&
                       (i <= offsetof(FILE, _mode) || theirs.bytes[i] != before.bytes[i]);
    expect("bytes that differ after a write", differences, 0);
}

/* A packet socket keeps each write apart. */
static void dprintf_pieces(void)
{
    static char piece[2 * DPRINTF_BUFFER_SIZE];
    int ends[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) == 0);
    REQUIRE(dprintf(ends[0], "%*d", DPRINTF_BUFFER_SIZE + 1, 0) > 0);
    expect("dprintf writes by itself", read(ends[1], piece, sizeof piece) == DPRINTF_BUFFER_SIZE,
           dprintf_bypasses_slots());
}

int main(void)
{
    mutexes();
    make_file("text", "abc");
    const char *const modes[] = { "r", "rm", "rce", "r+", "r+c" };
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        stream_flags(modes[i], false);
        stream_flags(modes[i], true);
    }
    streams_without_descriptors();
    write_slot("text", -1);
    write_slot("text", 7);
    write_slot("/dev/full", 7);
    dprintf_pieces();
    return failed;
}

#!/bin/sh
# stat and record count exactly on this platform, from before the first constructor.
set -eu
. "$SRCDIR/ctests/support/case.sh"
need sqlite3 readelf
workload=$BUILDDIR/ctests/platforms/support/workload

# Before glibc 2.34, libpthread takes the loader's one place for a library that starts first,
# and the program's .preinit_array comes next.
want=11111
if readelf -V "$workload" | grep -q 'File: libpthread'; then want=11110; fi

iosync stat --csv -o counts.csv -e WRITE_BYTES:socket,THREADS_CREATED -- "$workload"
expect_match counts.csv ",WRITE_BYTES:socket,$want,"
expect_match counts.csv ,THREADS_CREATED,1,

iosync record -o recording --threshold 0 -- "$workload"
expect "recorded bytes" \
    "$(sqlite3 recording "SELECT sum(write_bytes) FROM files WHERE kind = 'socket'")" "$want"
expect "bytes from the thread's function" "$(sqlite3 recording "
    SELECT sum(bytes) FROM call_paths JOIN stack_frames USING (stack) JOIN frames ON frame = id
    WHERE operation = 'write' AND function = 'write_in_thread'")" 10

cat >early.c <<'END'
#include <unistd.h>
__attribute__((constructor)) static void write_early(void) { _exit(write(1, "early", 5) != 5); }
END
$CC -shared -fPIC early.c -o early.so
echo 'int main(void) { return 1; }' >main.c
$CC main.c -Wl,--no-as-needed "$PWD/early.so" -o main
iosync stat --csv -o counts.csv -e WRITE_BYTES -- ./main
expect_match counts.csv ,WRITE_BYTES,5,

iosync record -o named -- "$workload" with arguments
expect "the command" "$(sqlite3 named 'SELECT command FROM processes LIMIT 1')" "$workload with arguments"

#!/bin/sh
# Static programs count and overflow as dynamic ones do, and one linked without the flags says so.
# timeout: 300
set -eu
. "$SRCDIR/ctests/tools/common.sh"
need_static_libc

# 10000 lines of 10 bytes, and a sample per 4096 bytes.
recipe=$SRCDIR/examples/recipes/sampling.c
counts="100000 bytes from 10000 stdio calls, 24 samples"
expect "dynamic" "$("$BUILDDIR/examples/recipes/sampling")" "$counts"
for kind in -static -static-pie; do
    link_static "$CC" $kind -O2 -fPIE -o sampling "$recipe"
    expect "$kind" "$(./sampling)" "$counts"
done

for test in overflow_counts overflow_handlers overflow_locks profil; do
    link_static "$CC" -static -o $test "$(object_of ctests/tools/$test)"
    ./$test >$test.log 2>&1 || { cat $test.log && fail "$test, linked statically,"; }
done

# same_when_static COMPILER EXAMPLE
same_when_static() {
    [ -x "$BUILDDIR/examples/$2" ] || return 0
    link_static "$1" -static -o "$2" "$(object_of "examples/$2")"
    expect "$2" "$("./$2")" "$("$BUILDDIR/examples/$2")"
}
same_when_static "$CXX" streams
same_when_static "$FC" checkpoint

link_by_hand() {
    $CC -static -pthread -o "$@" -I"$STAGE/include" -L"$STAGE/lib" -lpapi -liosync -ldl
}
link_by_hand without_flags "$recipe" 2>/dev/null
expect_refusal '^sampling: ' ./without_flags
link_by_hand reason "$SRCDIR/ctests/tools/disabled_reason.c" 2>/dev/null
expect_refusal 'pkg-config --static --libs iosync' ./reason
expect_refusal "undefined .*__real_write\\b" link_by_hand without_wraps "$recipe" -Wl,-u,iosync_runtime

#!/bin/sh
# Another tool's preloaded wrappers keep working, and each call counts once.
set -eu
. "$SRCDIR/ctests/faults/support/ordinary_program.sh"
compile "$CC" -U_FORTIFY_SOURCE -shared -fPIC -o interposer.so "$support/interposer.c"
preload=$PWD/interposer.so
build_plugins "$CC"
for link in "-fPIE -pie" "-fno-PIE -no-pie"; do
    # shellcheck disable=SC2086 # the flags are separate words
    build_program "$CC" $link
    for style in eager lazy syscall; do
        echo "== $style, $link"
        export INTERPOSER_STYLE=$style
        run_program local interposed_calls
        run_program deep interposed_calls
    done
done

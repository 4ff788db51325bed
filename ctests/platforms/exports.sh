#!/bin/sh
# The runtime exports its documented symbols alone, under a versioned soname, and needs only glibc.
set -eu
. "$SRCDIR/ctests/support/case.sh"
need readelf
export LC_ALL=C

defined() {
    readelf --wide "$@" |
        awk '$5 ~ /GLOBAL|WEAK|UNIQUE/ && $7 != "UND" && $7 != "ABS" { print $8 }' | sort -u
}

old_hook=
if readelf -V "$STAGE/lib/libiosync.so.0" | grep -q 'File: libpthread'; then old_hook=__gmon_start__; fi
expect "exports" "$(defined --dyn-syms "$STAGE/lib/libiosync.so.0" | xargs)" \
    "$(printf '%s@@IOSYNC_0\n' $old_hook _coz_add_delays _coz_get_counter _coz_post_block \
        _coz_pre_block iosync_runtime | xargs)"
expect "the archive's globals, other than wrappers" \
    "$(defined --syms "$STAGE/lib/libiosync.a" | grep -v '^__wrap_' | xargs)" iosync_runtime

readelf --wide --dynamic --segments "$STAGE/lib/libiosync.so" >headers.txt
expect_match headers.txt 'SONAME.*\[libiosync\.so\.0\]'
expect_match headers.txt 'FLAGS_1.* NOW .*NODELETE .*INITFIRST'
expect_match headers.txt 'GNU_STACK.* RW '
expect "libraries from outside glibc" "$(sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p' headers.txt |
    grep -Ev '^(lib(c|dl|pthread|rt|util)\.so|ld-linux|lib.*san\.so)' | xargs)" ""

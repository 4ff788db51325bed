#!/bin/sh
# A fresh out-of-tree build installs a prefix that works alone, and moves to another cheaply.
# timeout: 900
set -eu
. "$SRCDIR/ctests/install/common.sh"

# check_prefix PREFIX: the tools, and a program built with pkg-config, need no variable.
check_prefix() {
    export PKG_CONFIG_PATH="$1/lib/pkgconfig"
    papi=$(pkg-config --variable=papi_prefix iosync)
    expect "PAPI's prefix" "$papi" "$1/lib/iosync/papi"
    ls "$1/include/iosync.h" "$1/lib/libiosync.so.0" "$papi/lib/libpapi.a"

    # shellcheck disable=SC2046 # one argument per flag
    build_probe $(pkg-config --cflags --libs iosync-papi)
    expect "bytes counted" "$(as_user ./probe)" 1234
    as_user ldd ./probe >libraries.txt
    expect_match libraries.txt "libpapi.* => $papi/"
    expect_match libraries.txt "libpfm.* => $papi/"

    # shellcheck disable=SC2046
    build_probe -static $(pkg-config --static --cflags --libs iosync-papi)
    expect "bytes counted in a static program" "$(as_user ./probe)" 1234

    as_user "$papi/bin/papi_component_avail" >components.txt
    for component in perf_event net iosync; do
        expect_match components.txt "^Name: +$component "
    done
    as_user "$papi/bin/papi_command_line" iosync:::WRITE_CALLS >command_line.txt
    expect_match command_line.txt '^iosync:::WRITE_CALLS.*[0-9]'
}

# list_files FOLDER...: enough about each file to show whether it was touched.
list_files() {
    find "$@" -printf '%p %s %T@\n' | sort | sha256sum
}

copy_iosync
copy_papi
sources=$(list_files papi iosync)
mkdir build
(cd build && quietly ../iosync/configure CC="$CC" --prefix="$OLDPWD/first" \
    --libdir="\${prefix}/lib" --with-papi-source=../papi)
quietly make -C build -j 4 install
expect "the source trees" "$(list_files papi iosync)" "$sources"

built=$(list_files build/private-papi build/stage -type f)
quietly make -C build
expect "after a second make" "$(list_files build/private-papi build/stage -type f)" "$built"

mv build hidden
check_prefix "$PWD/first"
mv hidden build

libpfm=$(list_files build/private-papi/tree/src/libpfm4 -type f)
rm -r first
quietly make -C build -j 4 install prefix="$PWD/second"
check_prefix "$PWD/second"

echo 'const char iosync_edited[] __attribute__((used)) = "the component was edited";' \
    >>iosync/components/iosync/linux-iosync.c
quietly make -C build -j 4 prefix="$PWD/second"
for library in libpapi.so libpapi.a; do
    expect_match "build/stage/lib/$library" "the component was edited"
done
expect "libpfm4" "$(list_files build/private-papi/tree/src/libpfm4 -type f)" "$libpfm"

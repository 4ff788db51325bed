#!/bin/sh
# A DESTDIR install is readable by all and names no build folder; uninstall removes all of it.
# timeout: 120
set -eu
. "$SRCDIR/ctests/install/common.sh"

(umask 077 && quietly make -C "$BUILDDIR" install DESTDIR="$PWD/root")
papi=$(pkg-config --variable=papi_prefix "$(find "$PWD/root" -name iosync.pc)")
ls "root$papi/bin/papi_avail" "root$papi/include/papi.h" "root$papi/lib/libpapi.so"

expect "unreadable files" "$(find root -type f ! -perm -o=r)" ""
expect "unreadable folders" "$(find "root$papi" -type d ! -perm -o=rx)" ""
expect "files that name DESTDIR" "$(grep -rlF "$PWD/root" root)" ""

find root -type f -exec readelf -d {} + 2>/dev/null | grep -E 'R(UN)?PATH' >run_paths.txt
expect "run paths into the build tree" \
    "$(grep -F -e "$BUILDDIR/private-papi" -e "$STAGE" run_paths.txt)" ""

quietly make -C "$BUILDDIR" uninstall DESTDIR="$PWD/root"
expect "files left" "$(find root ! -type d)" ""

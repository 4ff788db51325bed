#!/bin/sh
# configure refuses an unsupported machine or an unusable PAPI, and gives the reason.
# timeout: 300
set -eu
. "$SRCDIR/ctests/install/common.sh"

copy_iosync
configure() {
    iosync/configure CC="$CC" "$@"
}

# Without its stubs, glibc's headers still compile when the processor's macros are taken away.
mkdir -p foreign/gnu other_libc
: >foreign/gnu/stubs.h
: >other_libc/limits.h
expect_refusal 'needs Linux: ' configure CPPFLAGS=-U__linux__
expect_refusal 'needs an x86-64 or aarch64 processor: ' \
    configure CPPFLAGS="-U__x86_64__ -U__aarch64__ -I$PWD/foreign"
expect_refusal 'needs a 64-bit ABI: ' configure CPPFLAGS="-U__LP64__ -I$PWD/foreign"
expect_refusal 'needs glibc: ' configure CPPFLAGS="-I$PWD/other_libc"

mkdir -p empty old/src
echo 'AC_INIT(PAPI, 6.0.0.1, nobody)' >old/src/configure.in
tar -czf old.tar.gz old
expect_refusal 'run scripts/setup' configure
expect_refusal 'absent does not exist' configure --with-papi-source=absent
expect_refusal "empty is not PAPI's source" configure --with-papi-source=empty
expect_refusal 'is PAPI 6.0.0, .* needs 7.x' configure --with-papi-source=old.tar.gz
expect_refusal 'is PAPI 6.0.0, .* needs 7.x' iosync/scripts/add-to-papi old

expect_refusal 'a space in' configure --with-papi-source="$PAPI_SOURCE" --prefix='/opt/my tools'

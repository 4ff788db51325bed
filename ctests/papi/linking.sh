#!/bin/sh
# Counts are right whether libpapi is linked directly, linked indirectly, or loaded with dlopen.
set -eu
. "$SRCDIR/ctests/support/case.sh"
here=$SRCDIR/ctests/papi

compile() {
    $CC -pthread -I"$SRCDIR/ctests" -I"$STAGE/include" "$@" -ldl
}

compile_with_papi() {
    compile "$@" -L"$STAGE/lib" -Wl,-rpath,"$STAGE/lib" -lpapi
}

compile_with_papi -o direct "$here/measured.c" "$here/measurer.c"
expect "linked directly" "$(./direct)" 11

compile_with_papi -shared -fPIC -o measurer.so "$here/measurer.c"
compile -o indirect "$here/measured.c" -Wl,--no-as-needed "$PWD/measurer.so"
expect "linked indirectly" "$(./indirect)" 11

compile -o loader "$here/measured.c"
./loader ./measurer.so >counts
expect "loaded, unloaded and loaded again" "$(xargs <counts)" "11 11"

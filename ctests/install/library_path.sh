#!/bin/sh
# A tool linked to a plain PAPI of the same version gains the events through the library path.
# timeout: 600
set -eu
. "$SRCDIR/ctests/install/common.sh"

copy_papi
configure_site_papi --with-components=net
quietly make -C papi/src shared
site=$PWD/papi/src

build_probe -I"$site" -L"$site" -lpapi -Wl,--enable-new-dtags,-rpath,"$site:$STAGE/lib"
expect_refusal '^cannot count: ' as_user ./probe
expect "with LD_LIBRARY_PATH" \
    "$(as_user PAPI_IOSYNC_ROOT="$STAGE" LD_LIBRARY_PATH="$STAGE/lib" ./probe)" 1234

# The older kind of run path outranks the library path.
build_probe -I"$site" -L"$site" -lpapi -Wl,--disable-new-dtags,-rpath,"$site:$STAGE/lib"
expect_refusal '^cannot count: ' \
    as_user PAPI_IOSYNC_ROOT="$STAGE" LD_LIBRARY_PATH="$STAGE/lib" ./probe
expect "with LD_PRELOAD" \
    "$(as_user PAPI_IOSYNC_ROOT="$STAGE" LD_PRELOAD="$STAGE/lib/libpapi.so" ./probe)" 1234

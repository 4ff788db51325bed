# shellcheck shell=sh
# Steps shared by the tests that build iosync or PAPI afresh.
. "$SRCDIR/ctests/support/case.sh"

# quietly COMMAND...: shows the command's output only if it fails, which fails the test.
quietly() {
    "$@" >quiet.log 2>&1 || { tail -n 60 quiet.log && fail "$*"; }
}

# as_user [NAME=VALUE]... COMMAND...: runs it with no other variable set.
as_user() {
    env -i "$@"
}

# Copies the distributed files to ./iosync, since the source tree itself may be configured.
copy_iosync() {
    quietly make -C "$BUILDDIR" distdir distdir="$PWD/iosync"
}

# Puts an unconfigured copy of PAPI's source in ./papi.
copy_papi() {
    mkdir papi
    if [ -d "$PAPI_SOURCE" ]; then
        cp -R "$PAPI_SOURCE"/* papi
    else
        tar -xf "$PAPI_SOURCE" --strip-components=1 -C papi
    fi
    chmod -R u+w papi
}

# configure_site_papi OPTION...: borrows the staged libpfm4, which saves half of the time.
configure_site_papi() {
    (cd papi/src && quietly ./configure CC="$CC" --prefix="$PWD/unused" \
        --with-pfm-prefix="$STAGE" --with-sysdetect=no --disable-perf-event-uncore "$@")
}

# build_probe FLAG...: builds ./probe, which prints what PAPI counts for a write of 1234 bytes.
build_probe() {
    # shellcheck disable=SC2086 # CC may hold options
    quietly $CC -o probe "$SRCDIR/ctests/install/probe.c" "$@"
}

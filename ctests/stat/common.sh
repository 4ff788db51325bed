# shellcheck shell=sh
# What the tests of iosync stat share.
. "$SRCDIR/ctests/support/case.sh"
need jq
PATH=$BUILDDIR/ctests/stat:$PATH
unset OMPI_COMM_WORLD_RANK PMI_RANK PMIX_RANK SLURM_PROCID

# measure [OPTION...] COMMAND...: leaves the report in report.json.
measure() {
    iosync stat --json -o report.json "$@"
}

# expect_report WHAT FILTER WANT
expect_report() {
    expect "$1" "$(jq -c "$2" report.json)" "$3"
}

# expect_written WHAT BYTES: with nothing in the report to qualify that.
expect_written() {
    expect_report "$1" '[.totals.WRITE_BYTES, .notes[]]' "[$2]"
}

expect_note() {
    jq -r '.notes[]' report.json >notes.txt
    expect_match notes.txt "$1"
}

# expect_status STATUS COMMAND...
expect_status() {
    wanted=$1 status=0
    shift
    "$@" || status=$?
    expect "status of $*" $status "$wanted"
}

# await COMMAND...: returns once it succeeds.
await() {
    until "$@"; do sleep 0.02; done
}

# A test's user may not be able to enter the build tree, so this makes a prefix that all can.
copy_prefix() {
    mkdir -p "$1/bin" "$1/lib/iosync"
    cp "$STAGE/bin/iosync" "$BUILDDIR/ctests/stat/steps" "$1/bin"
    cp "$STAGE/lib/libiosync.so.0" "$1/lib"
    cp "$STAGE"/lib/iosync/iosync-* "$STAGE/lib/iosync/signal-witness" "$1/lib/iosync"
    chmod -R a+rX . "$1"
}

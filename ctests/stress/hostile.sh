# shellcheck shell=sh
# Checks shared by the tests of hostile conditions. The workload's step "write" makes 2000 calls.
. "$SRCDIR/ctests/support/case.sh"
need sqlite3
# shellcheck disable=SC2034 # for the tests
workload=$BUILDDIR/ctests/stress/workload

# measure stat|record COMMAND...: runs it behind the words in $around, and expects it to succeed.
# Leaves the number of writes in $writes, and what iosync said in messages.txt.
measure() {
    command=$1
    shift
    rm -f output
    options=
    [ "$command" = record ] || options="--csv -e WRITE_CALLS"
    # shellcheck disable=SC2086 # both are lists of words
    ${around:-} iosync "$command" $options -o output -- "$@" 2>messages.txt ||
        { cat messages.txt && fail "${around:-} iosync $command -- $*"; }
    if [ "$command" = record ]; then
        writes=$(sqlite3 output "SELECT value FROM totals WHERE event = 'WRITE_CALLS'")
    else
        writes=$(sed -n 's/^total,.*,WRITE_CALLS,\([0-9]*\),.*/\1/p' output)
    fi
}

# expect_writes COUNT COMMAND...
expect_writes() {
    wanted=$1
    shift
    for command in stat record; do
        measure $command "$@"
        expect "writes under $command of $*" "$writes" "$wanted"
    done
}

# expect_writes_or_note COUNT COMMAND...: if the count is not exact, iosync says so.
expect_writes_or_note() {
    wanted=$1
    shift
    for command in stat record; do
        measure $command "$@"
        [ "$writes" = "$wanted" ] || expect_match messages.txt 'not measured|too low|not counted'
    done
}

need_mount_namespace() {
    unshare --mount --map-root-user true 2>/dev/null || skip "there are no mount namespaces"
}

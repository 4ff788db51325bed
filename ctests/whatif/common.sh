# shellcheck shell=sh
# Runs the subject under iosync whatif, and reads the recording.
set -eu
. "$SRCDIR/ctests/support/case.sh"
need jq sqlite3
subject=$BUILDDIR/ctests/whatif/subject

# study MODE EXPERIMENTS [OPTION...]: leaves iosync.data, and what iosync said in the file `said`.
study() {
    mode=$1 experiments=$2
    shift 2
    ${launcher:-} iosync whatif "$@" -- "$subject" "$mode" "$experiments" 2>said ||
        { cat said && fail "iosync whatif $* failed"; }
}

ask() {
    sqlite3 iosync.data "$1" | paste -s -d ' '
}

# marked NAME: the line of the subject that has the comment "NAME line".
marked() {
    echo "subject.c:$(grep -n "/\* $1 line " "$SRCDIR/ctests/whatif/subject.c" | cut -d: -f1)"
}

need_sampling() {
    iosync whatif --target line:a.c:1 -- true 2>said || skip "$(cat said)"
}

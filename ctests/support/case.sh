# shellcheck shell=sh
# Checks shared by the test scripts, each of which ends the test when it does not hold.

fail() {
    echo "$* FAIL" >&2
    exit 1
}

skip() {
    echo "$*"
    exit 77
}

# need COMMAND...: skips the test unless every command is installed.
need() {
    for needed; do
        command -v "$needed" >/dev/null || skip "$needed is not installed"
    done
}

# expect WHAT GOT WANT
expect() {
    [ "$2" = "$3" ] || fail "$1: got '$2', want '$3'"
    echo "$1: $2"
}

# expect_match FILE PATTERN: some line matches the extended regular expression.
expect_match() {
    grep -E -e "$2" "$1" || { cat "$1" && fail "$1 has no line that matches '$2'"; }
}

# expect_refusal PATTERN COMMAND...: the command fails, and says why.
expect_refusal() {
    reason=$1
    shift
    if "$@" >refusal.txt 2>&1; then fail "'$*' succeeded"; fi
    expect_match refusal.txt "$reason"
}

#!/bin/sh
# The program runs as it would without iosync, and mistakes are refused before it starts.
# shellcheck disable=SC2016 # the inner shell expands these
set -eu
. "$SRCDIR/ctests/stat/common.sh"

expect "standard streams" "$(echo in | iosync stat -o report.txt sh -c 'cat; echo err >&2' 2>&1 | xargs)" "in err"
expect "the report goes to standard error" "$(iosync stat true 2>report.txt)" ""
expect_match report.txt ' wall, '
expect descriptors "$(measure -e task-clock ls /proc/self/fd | xargs)" "$(sh -c 'ls /proc/self/fd' | xargs)"
expect "signal masks" "$(trap '' HUP PIPE && measure grep '^Sig[BI]' /proc/self/status)" \
    "$(trap '' HUP PIPE && grep '^Sig[BI]' /proc/self/status)"
expect "options after the command are its own" "$(measure echo --json -e)" "--json -e"
measure sh -c '! test -e /proc/$$/fd/0 && ! test -e /proc/$$/fd/1 && ! test -e /proc/$$/fd/2 &&
    steps write=3' <&- >&- 2>&-
expect_written "closed standard streams stay closed" 3
iosync stat true <&- >&- 2>&-

LD_PRELOAD=libm.so.6 measure grep -q /libm /proc/self/maps
expect "LD_PRELOAD comes first" "$(LD_PRELOAD=libm.so.6 measure printenv LD_PRELOAD | cut -d : -f 1)" libm.so.6

echo earlier >report.json
touch plain
expect_status 127 measure no-such-command
expect_status 127 measure ./plain/below
expect_status 126 measure ./plain
expect_status 126 measure "$PWD"
expect "an earlier report" "$(cat report.json)" earlier
expect_status 125 iosync stat -o /dev/full true
expect_status 3 iosync stat -o /dev/full steps _exit=3

# refused STATUS PATTERN OPTION...
refused() {
    code=$1 pattern=$2
    shift 2
    expect_status "$code" iosync stat "$@" -- touch started 2>refusal.txt
    expect_match refusal.txt "$pattern"
    [ ! -e started ] || fail "the program started"
}
refused 2 'Did you mean WRITE_BYTES\?' -e READ_BYTES,wrte_bytes
refused 2 'Did you mean READ_BYTES:file\?' -e iosync:::READ_BYTES:fil
refused 2 'Did you mean task-clock\?' -e task-clok
refused 2 'names no event' -e ,
refused 2 'unrecognized option' --jsno
refused 2 'not both' --json --csv
refused 2 'not both' --per-thread --per-process
refused 2 'the least is 1ms' -I 0
refused 2 "cannot be '-1'" --delay -1
refused 2 "cannot be 'nan'" --duration nan
refused 2 'can catch' --pause-signal KILL
refused 2 'must differ' --pause-signal USR1 --sample-signal sigusr1
refused 2 'must be followed by' -o out.%
refused 125 'cannot write to missing/out' -o missing/out
refused 125 'Is a directory' -o .
expect_status 2 iosync stat
expect_status 2 iosync stta

mkfifo unread
expect_status 124 timeout --kill-after=20 0.3 iosync stat -o unread true

#!/bin/sh
# Counts survive any ending, which passes through, and nothing is left behind.
set -eu
. "$SRCDIR/ctests/stat/common.sh"
need ipcs
# shellcheck disable=SC3045 # dash has it
ulimit -c 0

has_no_segment() {
    ipcs -m -p | awk -v creator="$1" '$3 == creator { exit 1 }'
}

expect_status 7 measure steps write=5 _exit=7
expect_report _exit '[.totals.WRITE_BYTES, .exit_status, .signal]' '[5,7,null]'
for signal in 6 9 11 15; do
    expect_status $((128 + signal)) measure steps thread write=5 end write=5 raise=$signal
    expect_report "signal $signal" '[.totals.WRITE_BYTES, .exit_status, .signal]' "[10,null,$signal]"
done
# The outer one tells death by a signal from an exit status of 128 plus its number.
expect_status 143 measure iosync stat steps raise=15
expect_report "iosync dies as the program did" .signal 15

iosync stat --json -o report.json steps write=5 touch=started await=never &
await test -e started
kill -TERM $!
expect_status 143 wait $!
expect_written "a signal to iosync reaches the program" 5

iosync stat steps touch=running await=killed thread write=1 end fork exec steps touch=survived end wait &
await test -e running
expect "who may use the memory" "$(awk -v creator=$! '$5 == creator { print $3 % 1000 }' /proc/sysvipc/shm)" 600
kill -KILL $!
expect_status 137 wait $!
touch killed
await test -e survived
await has_no_segment $!

iosync stat --json -o report.json steps fork write=5 touch=forked await=ended write=50 \
    spawn='grep -c SYSV /proc/self/maps >attached; touch outlived' end await=forked &
wait $!
expect_report "a child that outlives the command" .totals.WRITE_BYTES 5
expect_note 'outlived the command'
touch ended
await test -e outlived
expect "mappings of the memory in its later programs" "$(cat attached)" 0
await has_no_segment $!

mkdir empty
(cd empty && TMPDIR=$PWD HOME=$PWD iosync stat true)
expect "files left" "$(ls -A empty)" ""

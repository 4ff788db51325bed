#!/bin/sh
# The command's own run control: signals, --delay, --duration and -I.
set -eu
. "$SRCDIR/ctests/stat/common.sh"

has_samples() {
    [ "$(grep -c ^sample report.csv)" -ge "$1" ]
}

# toggle_after FILE SAMPLES: iosync takes lower signals first, so the sample shows that it has toggled.
toggle_after() {
    await test -e "$1"
    kill -USR1 $!
    kill -USR2 $!
    await has_samples "$2"
    touch "$1.seen"
}

iosync stat --csv -o report.csv -e WRITE_BYTES --start-paused --pause-signal usr1 --sample-signal SIGUSR2 \
    steps write=1 begin=r finish=r touch=a await=a.seen \
    write=10 begin=r finish=r touch=b await=b.seen \
    write=100 begin=r finish=r progress=p touch=c await=c.seen write=1000 begin=r finish=r progress=p &
toggle_after a 1
toggle_after b 2
toggle_after c 3
wait $!
expect "samples, total and visits" \
    "$(awk -F, '/^(sample|total)/ || $6 == "visits" { print $7 }' report.csv | xargs)" "0 10 0 1000 1010 2 1"

measure --delay 1h steps write=1
expect_report "before --delay" .totals.WRITE_BYTES 0
expect_note 'still paused'

# after_a_sample OPTION...: the program works only once iosync has seen 20 ms go by.
after_a_sample() {
    rm -f report.csv sampled
    iosync stat --csv -o report.csv -e WRITE_BYTES -I 20 "$@" steps await=sampled write=1 begin=r finish=r &
    await grep -qs ^sample report.csv
    touch sampled
    wait $!
    awk -F, '/^total/ || $6 == "visits" { print $7 }' report.csv | xargs
}
expect "after --delay" "$(after_a_sample --delay 10)" "1 1"
expect "after --duration" "$(after_a_sample --duration 10ms)" "0 0"
expect "within --duration" "$(after_a_sample --delay 5 --duration 1h)" "1 1"

measure -I 10 steps repeat=10 fork write=7 end wait thread write=3 sleep=20 end end
expect_report "samples add up" '[([.samples[].totals.WRITE_BYTES] | add), .totals.WRITE_BYTES,
    ([.samples[].totals.SLEEP_NS] | add) == .totals.SLEEP_NS]' '[100,100,true]'
expect_report "samples are in order, and no more frequent than asked" \
    '[.samples[].time_ns] == ([.samples[].time_ns] | sort) and
    (.samples | length) <= .wall_ns / 10e6 + 1' true

iosync stat -I 10 -o live.txt steps await=printed &
await grep -qs 'seconds .*WRITE_BYTES' live.txt
touch printed
wait $!

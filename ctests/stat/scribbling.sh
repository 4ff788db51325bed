#!/bin/sh
# Whatever a program writes over the shared memory, iosync reports and passes its status on.
# timeout: 200
set -eu
. "$SRCDIR/ctests/stat/common.sh"

for filling in 0 0xff 0x1b random; do
    expect_status 3 measure -I 40 -e WRITE_BYTES,READ_BLOCK_SIZE,IO_NS scribbler $filling 2>messages.txt
    expect_report "JSON after $filling" .exit_status 3
    expect_status 3 iosync stat --per-thread scribbler $filling 2>>messages.txt
    expect "control characters" "$(LC_ALL=C tr -d '\n -~\200-\377' <messages.txt | wc -c)" 0
done
expect_status 3 iosync stat --csv --per-process -e IO_NS -o report.csv scribbler random

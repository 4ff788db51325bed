#!/bin/sh
# The report says when I/O went past libc, and does not when it did not.
set -eu
. "$SRCDIR/ctests/stat/common.sh"
[ -e /proc/self/io ] || skip "the kernel keeps no I/O totals"

measure steps write=100 fork repeat=1024 bypass=1024 end end wait
expect_note 'kernel saw 1.00 MiB written, but only 100 B'
measure -e READ_BYTES steps repeat=4 write=1000000 end
expect_report "writes that were not asked for" .notes '[]'

quiet() {
    measure "$@" >/dev/null
    expect_report "notes on $*" .notes '[]'
}
seq 100000 >numbers
quiet ls -lR /usr/include/linux
quiet sort -r numbers
quiet cp numbers copy
quiet sh -c 'tar -cf - numbers | gzip | gzip -d | wc'
quiet sh -c 'seq 50 | xargs -n 1 true'

# The loader reads the start of each library by itself.
echo 'int unused;' >library.c
$CC -shared -fPIC -o library.so library.c
for number in $(seq 200); do
    cp library.so "library$number.so"
    libraries="${libraries:-} ./library$number.so"
done
quiet env LD_PRELOAD="$libraries" true

case $(stat -f -c %T .) in
ext* | xfs | btrfs)
    measure steps map=16777216
    expect_note 'written on storage.*mapped files'
    ;;
esac

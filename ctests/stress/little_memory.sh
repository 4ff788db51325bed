#!/bin/sh
# A program that fits its limit on address space still does under iosync, and any loss is reported.
. "$SRCDIR/ctests/stress/hostile.sh"
need prlimit

for mib in 150 300 800; do
    expect_writes_or_note 2000 prlimit --as=$((mib << 20)) "$workload" use-mib $((mib * 2 / 3)) write
done

# A recording needs the memory, so that is refused before the program starts.
expect_refusal 'ulimit -v' prlimit --as=$((300 << 20)) iosync record -- touch started
[ ! -e started ] || fail "the program started"

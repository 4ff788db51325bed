#!/bin/sh
# Files and locks add up to the totals, and to what is on disk, whoever did the writing.
. "$SRCDIR/ctests/record/common.sh"

record -- "$workload" mixture
expect_sums
for name in shared ticks executed stream first second sent copied; do
    expect_rows $name "SELECT write_bytes FROM here WHERE name = '$name'" "$(wc -c <$name)"
done
expect_rows 'the source of the copies' "SELECT read_bytes FROM here WHERE name = 'stream'" 3000
expect_rows 'calls on no file' "SELECT path, read_calls, sync_calls FROM files
    WHERE kind = 'other' OR path = '(unknown)'" '(unknown) 1 1'

record --every-call -- "$workload" mixture
expect_rows 'call paths less totals' "SELECT sum(bytes) - $(total 'READ_BYTES, WRITE_BYTES'),
    sum(estimated) FROM call_paths" '0 0'

record -- "$workload" vfork
expect_sums
expect_rows 'vfork' 'SELECT name, write_bytes FROM here ORDER BY name' 'child 20,parent 301'
expect_rows 'left open' 'SELECT name FROM openings JOIN here ON id = file WHERE left_open' parent

record -- "$workload" moved
expect_sums
expect_rows 'renamed and deleted' 'SELECT name, read_bytes, write_bytes FROM here ORDER BY name' \
    'draft 0 21,final 21 0,scratch 0 4300'

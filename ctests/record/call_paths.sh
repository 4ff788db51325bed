#!/bin/sh
# Call paths are told apart, estimated closely when they are many, and exact on request.
# timeout: 120
. "$SRCDIR/ctests/record/common.sh"

record -- "$workload" twins
expect_rows 'callers of one helper' "SELECT function, sum(calls), sum(bytes), max(estimated)
    FROM call_paths JOIN stack_frames USING (stack) JOIN frames ON id = frame
    WHERE function GLOB '*_twin' GROUP BY function" 'left_twin 20000 200000 0,right_twin 10000 10000000 0'

# The heavy path makes a tenth of the calls, and then one in a thousand.
for period in 10 1000; do
    heavy=$((900000 * ((period - 1) * 100 / 9) / period))
    record -- "$workload" thicket $period
    expect_sums
    ask "SELECT 'error:', max(bytes) * 1.0 / $heavy - 1 FROM call_paths"
    expect_rows 'within 2%' "SELECT abs(max(bytes) - $heavy) < 0.02 * $heavy, max(estimated),
        abs(sum(bytes) * 1.0 / $(total WRITE_BYTES) - 1) < 0.06 FROM call_paths WHERE operation = 'write'" '1 1 1'
done

record --every-call -- "$workload" thicket 1000
expect_rows 'every call' "SELECT count(*), sum(calls), max(bytes), max(estimated) FROM call_paths
    WHERE operation = 'write'" "1025 910000 $heavy 0"

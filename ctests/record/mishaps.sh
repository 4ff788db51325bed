#!/bin/sh
# A recording survives a killed program, a killed iosync, a full disk and wild pointers.
# timeout: 120
. "$SRCDIR/ctests/record/common.sh"

has_checkpoint() {
    [ "$(ask 'SELECT sum(write_bytes) FROM files')" = 777 ]
}

iosync record -- "$workload" killed
expect 'status' $? 137
expect_whole
expect_sums
expect_rows 'killed program' 'SELECT complete, signal, exit_status IS NULL, write_bytes FROM run, here' '1 9 1 777'
rm iosync.data

iosync record -- "$workload" meeting 10 &
await has_checkpoint
kill -KILL $!
wait
touch go
await test -e 'done'
expect_whole
expect_rows 'killed iosync' 'SELECT complete, sum(write_bytes) FROM run, files' '0 777'
iosync report >report.txt || fail 'the report'
rm iosync.data* go

# The limit is 256 KiB, and the timeline comes to more than 3 MiB.
(ulimit -f 512 && exec iosync record --threshold 0 -- "$workload" meeting 100000 2>errors.txt) &
await has_checkpoint
touch go
wait $!
expect 'status' $? 125
expect_match errors.txt 'cannot finish iosync.data: File too large'
expect_whole
expect_rows 'full disk' 'SELECT complete, sum(write_bytes) >= 777 FROM run, files' '0 1'
expect 'other files' "$(echo iosync.data*)" iosync.data

mkdir small
if unshare -rm mount -t tmpfs none small; then
    unshare -rm sh -c 'mount -t tmpfs -o size=400k none small &&
        iosync record -o small/out -- sh -c "cat /dev/zero >small/filler"; cp small/out .' 2>errors.txt
    expect_match errors.txt 'cannot finish small/out: .*(full|No space)'
    iosync report out >report.txt || fail 'the report of a disk that filled at once'
fi

cp iosync.data earlier
expect_refusal 'cannot write to iosync.data' sh -c 'ulimit -f 8 && exec iosync record -- touch ran'
[ ! -e ran ] || fail 'the program ran with nowhere to record'
cmp iosync.data earlier || fail 'the earlier recording'

for seed in 0 1 2 3 4 5; do
    rm iosync.data
    iosync record --threshold 0 -- "$workload" scribbler $seed 2>errors.txt || fail "scribbler $seed"
    expect_rows "scribbler $seed" "PRAGMA integrity_check; SELECT complete, $(total WRITE_BYTES) FROM run" 'ok,1 2000'
    iosync report >report.txt || fail "the report of scribbler $seed"
done

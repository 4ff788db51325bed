#!/bin/sh
# A program that fits its limit on address space still does under iosync, and any loss is reported.
. "$SRCDIR/ctests/stress/hostile.sh"
need prlimit

for mib in 150 300 800; do
    expect_writes_or_note 2000 prlimit --as=$((mib << 20)) "$workload" use-mib $((mib * 2 / 3)) write
done

# runs_unmeasured WORD...: behind those words iosync has no shared memory. The program outlasts a
# checkpoint and the start of the experiments.
runs_unmeasured() {
    for command in record whatif "whatif --target lock:a --target file:b --progress WRITE_BYTES"; do
        status=0
        # shellcheck disable=SC2086 # it is a list of words
        "$@" iosync $command -o output -- sh -c 'sleep 0.7; echo ran; exit 3' >said.txt 2>messages.txt ||
            status=$?
        expect "$* iosync $command" "$status $(cat said.txt)" "3 ran"
        expect_match messages.txt 'sh was not measured: .*shared memory'
        iosync report output >report.txt
        expect_match report.txt 'sh was not measured'
        rm output
    done
}
runs_unmeasured prlimit --as=$((100 << 20))
runs_unmeasured prlimit --as=$((300 << 20))

# Where the segments only just fit, there must still be room for the recording.
for mib in $(seq 660 3 750); do
    around="prlimit --as=$((mib << 20))"
    measure record true
done

# A soft limit holds for the program alone, which may lift it.
around="prlimit --as=$((100 << 20)):"
measure stat sh -c 'ulimit -v >limit.txt'
expect "the program's limit in KiB" "$(cat limit.txt)" $((100 << 10))
expect_writes 2000 prlimit --as=unlimited "$workload" write
around=

unshare --ipc --map-root-user sh -c 'echo 1 >/proc/sys/kernel/shmmax' ||
    skip "this user cannot set shmmax in a namespace"
echo "echo $((300 << 20))"' >/proc/sys/kernel/shmmax && exec "$@"' >small_segments.sh
runs_unmeasured unshare --ipc --map-root-user sh small_segments.sh

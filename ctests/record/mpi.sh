#!/bin/sh
# Each rank of mpirun makes a recording of its own, and the report merges them.
. "$SRCDIR/ctests/record/common.sh"
need mpirun jq

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1 \
    OMPI_MCA_plm=isolated OMPI_MCA_oob_tcp_if_include=lo
mpirun -n 4 true || skip 'mpirun cannot start four ranks here'

# shellcheck disable=SC2016 # each rank expands it
mpirun -n 4 iosync record -o run.%r.iosync -- sh -c \
    'rank=${OMPI_COMM_WORLD_RANK:-$PMI_RANK}; head -c $((1000 << rank)) /dev/zero >>shared' || fail mpirun
for rank in 0 1 2 3; do
    recording=run.$rank.iosync
    expect_whole
    expect_rows "rank $rank" "SELECT rank, write_bytes FROM run, here WHERE name = 'shared'" "$rank $((1000 << rank))"
done
expect 'merged' "$(iosync report --format json run.*.iosync |
    jq '.files[] | select(.path | endswith("/shared")) | .write_bytes')" "$(wc -c <shared)"

mpirun -n 4 iosync record -o same -- true || fail 'mpirun with one name'
expect 'one name' "$(echo same*)" 'same same.1 same.2 same.3'

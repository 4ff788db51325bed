#!/bin/sh
# Each MPI rank writes a report of its own.
# timeout: 120
# shellcheck disable=SC2016 # the inner shell expands it
set -eu
. "$SRCDIR/ctests/stat/common.sh"

for variable in OMPI_COMM_WORLD_RANK PMI_RANK PMIX_RANK SLURM_PROCID; do
    env $variable=3 iosync stat -o "$variable.%r" true
    test -s $variable.3 || fail "no report for $variable"
done
SLURM_PROCID=0 PMI_RANK=2 iosync stat -o shared true
test -s shared.2 || fail "the ranks share a file"
id=$(iosync stat -o '%h.%p.%r.%%' sh -c 'echo $$')
test -s "$(uname -n).$id.0.%" || fail "%h, %p and %% gave $(ls)"

need mpicc.openmpi mpirun.openmpi
mpicc.openmpi -I"$STAGE/include" -o ranks "$SRCDIR/ctests/stat/ranks.c"
mpirun.openmpi --allow-run-as-root --oversubscribe --host localhost:4 -n 4 \
    --mca plm isolated --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo \
    iosync stat --json -o out.%r.json -- ./ranks
for rank in 0 1 2 3; do
    mv out.$rank.json report.json
    expect_report "rank $rank" '.marks[] | select(.label == "output").totals.WRITE_BYTES' $((1000 * (rank + 1)))
done

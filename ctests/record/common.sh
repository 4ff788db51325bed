# shellcheck shell=sh
# Records the workloads, and asks questions of the recording.
. "$SRCDIR/ctests/support/case.sh"
need sqlite3
programs=$SRCDIR/ctests/record/programs
# shellcheck disable=SC2034 # for the tests
workload=$BUILDDIR/ctests/record/workload
recording=iosync.data
# Outside MPI, whatever started the tests.
unset OMPI_COMM_WORLD_RANK PMI_RANK PMIX_RANK SLURM_PROCID

# ask SQL: `sites` has each stack's line, and `here` the files of this folder by relative name.
ask() {
    sqlite3 -bail -readonly -separator ' ' "$recording" "
        CREATE TEMP VIEW sites AS SELECT stacks.id AS stack, function, source, line, module
            FROM stacks JOIN frames ON frames.id = site;
        CREATE TEMP VIEW here AS SELECT substr(path, length('$(pwd -P)/') + 1) AS name, * FROM files
            WHERE path GLOB '$(pwd -P)/*'" "$1" || echo failed
}

# expect_rows WHAT SQL WANT: the rows are joined with commas.
expect_rows() {
    expect "$1" "$(ask "$2" | paste -sd,)" "$3"
}

# line_of FILE LABEL: the line of a program that ends with the comment "@LABEL".
line_of() {
    grep -n "@$2\( \*/\)\?\$" "$programs/$1" | cut -d: -f1 | grep . || echo "no @$2"
}

# total 'EVENT, ...': SQL for the sum of those totals.
total() {
    echo "(SELECT sum(value) FROM totals WHERE instr(', $1,', ', ' || event || ','))"
}

expect_whole() {
    expect_rows 'soundness' 'PRAGMA integrity_check; PRAGMA foreign_key_check' ok
}

# The counters and the tables are kept apart, so each checks the other. Each row rounds its time.
expect_file_sums() {
    expect_rows 'files less totals' "SELECT total(read_bytes) - $(total READ_BYTES),
        total(write_bytes) - $(total WRITE_BYTES), total(read_calls) - $(total READ_CALLS),
        total(write_calls) - $(total WRITE_CALLS), total(sync_calls) - $(total FSYNC_CALLS),
        total(opens) + $(total OPEN_ERR) - $(total OPEN_CALLS),
        abs(total(read_ns + write_ns + sync_ns + meta_ns) - $(total IO_NS)) <= 4 * count(*)
        FROM files" '0.0 0.0 0.0 0.0 0.0 0.0 1'
}

# For a program whose only failed tries are of mutexes.
expect_sums() {
    expect_file_sums
    expect_rows 'locks less totals' "SELECT total(acquisitions) + $(total 'MUTEX_TRY_FAILED, MUTEX_TIMEOUTS')
        - $(total 'MUTEX_LOCK_CALLS, RWLOCK_READ_CALLS, RWLOCK_WRITE_CALLS, SPIN_LOCK_CALLS')
        - $(total 'SEM_WAIT_CALLS, COND_WAIT_CALLS, BARRIER_WAIT_CALLS, FUTEX_WAIT_CALLS'),
        total(contended) - $(total 'MUTEX_CONTENDED, RWLOCK_CONTENDED, SPIN_CONTENDED, SEM_CONTENDED')
        - $(total 'COND_WAIT_CALLS, BARRIER_WAIT_CALLS, FUTEX_WAIT_CALLS'),
        total(contended) - (SELECT total(waits) FROM lock_waits),
        abs(total(wait_ns) + $(total JOIN_WAIT_NS) - $(total SYNC_WAIT_NS)) <= count(*) + 1
        FROM locks" '0.0 0.0 0.0 1'
}

# record [OPTION...] -- COMMAND...: it must succeed, and leave a sound recording.
record() {
    rm -f "$recording"
    iosync record "$@" || fail "iosync record $*"
    expect_whole
}

# await COMMAND...: until it succeeds. The test's timeout ends a wait in vain.
await() {
    until "$@" 2>/dev/null; do sleep 0.05; done
}

# expect_planted SOURCE: the hot lock and the tiny writes of a planted.* program are on top.
expect_planted() {
    expect_rows 'hottest lock' 'SELECT name FROM locks ORDER BY wait_ns DESC LIMIT 1' "$2"
    expect_rows 'its waiter and holder' "SELECT waiter.source, waiter.line, holder.line FROM lock_waits
        JOIN sites waiter USING (stack) JOIN sites holder ON holder.stack = holder_stack
        ORDER BY wait_ns DESC LIMIT 1" "$programs/$1 $(line_of "$1" waiter) $(line_of "$1" holder)"
    expect_rows 'busiest write' "SELECT line, name, calls, bytes, estimated FROM call_paths
        JOIN sites USING (stack) JOIN here ON here.id = file WHERE operation = 'write'
        ORDER BY calls DESC LIMIT 1" "$(line_of "$1" tiny) tiny.log 5000 15000 0"
}

# shellcheck shell=sh
# Makes recordings from the schema, for the tests of the reports.
. "$SRCDIR/ctests/support/case.sh"
need sqlite3 jq
here=$SRCDIR/ctests/report

# change RECORDING SQL...
change() {
    changed=$1
    shift
    sqlite3 -bail -cmd 'PRAGMA synchronous = OFF' "$changed" "$@" || fail "changing $changed"
}

# blank RECORDING [SQL...]: a run of one second in which nothing happened but what SQL adds.
blank() {
    made=$1
    shift
    rm -f "$made"
    change "$made" ".read '$SRCDIR/src/cli/recording/schema.sql'" "
        INSERT INTO run (iosync_version, command, host, started, started_unix_ns, complete,
                         wall_ns, exit_status, threshold_ns, timeline_dropped)
        VALUES ('0.1.0', './store 4', 'node1', '2001-09-09T01:46:40Z', 1000000000000000000, 1,
                1000000000, 0, 50000, 0)" "$@"
}

# example RECORDING [SQL...]: the program that example.sql describes.
example() {
    made=$1
    shift
    blank "$made" ".read '$here/example.sql'" "$@"
}

# query FILTER RECORDING...: applies a jq filter to the JSON report.
query() {
    filter=$1
    shift
    # Callers capture the output, and some expect none, so a failure must print something.
    { iosync report --format json "$@" >query.json && jq -c -r "$filter" query.json; } ||
        echo failed
}

# expect_words FILE PATTERN: as expect_match, wherever the text's lines were wrapped.
expect_words() {
    tr '\n' ' ' <"$1" | tr -s ' ' >words.txt
    expect_match words.txt "$2" >/dev/null || exit
    echo "$1 says: $2"
}

# expect_narrow FILE
expect_narrow() {
    expect "lines of $1 over 100 columns" "$(LC_ALL=C.UTF-8 grep -cE '^.{101}' "$1")" 0
}

# large RECORDING FILES LOCKS PATHS MOMENTS: the example, with that many more of each.
large() {
    example "$1" "CREATE TEMP TABLE wanted AS SELECT $2 files, $3 locks, $4 paths, $5 moments" \
        ".read '$here/large.sql'"
}

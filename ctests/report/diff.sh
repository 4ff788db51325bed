#!/bin/sh
# iosync diff shows what changed between two recordings, and only that.
. "$SRCDIR/ctests/report/fixture.sh"
pipe="INSERT INTO files (path, kind, read_ns) VALUES"
example before "$pipe ('pipe:[1]', 'pipe', 5)"
example after "$pipe ('pipe:[2]', 'pipe', 5), ('/data/index', 'file', 3000000);
    UPDATE run SET wall_ns = 750000000; UPDATE frames SET line = line + 3;
    UPDATE totals SET value = 5 WHERE event IN ('WRITE_CALLS', 'cycles');
    UPDATE files SET write_calls = 5, write_ns = 2000000 WHERE id = 2;
    UPDATE call_paths SET calls = 5, ns = 2000000 WHERE operation = 'write'"

iosync diff before after >text || fail diff
expect_match text '^  Gone:  20,000 tiny writes to /data/log'
expect_match text '^  Still: queue_lock holds'
expect_match text '^  Wall time +1.00 s +750 ms +-250 ms +-25.0%$'
expect_match text '^  /data/log +file +200 ms +2.00 ms +-198 ms +-99.0%$'
expect_match text 'write_calls: 20,000 -> 5$'
expect_match text '^  /data/index +file +0 ns +3.00 ms +\+3.00 ms$'
iosync diff after before >text
expect_match text '^  New:   20,000 tiny writes'
expect_match text '^  append +write +2.00 ms +200 ms +\+198 ms +x100$'

iosync diff before after -o changes.json
expect "what differs" "$(jq -c '[.totals, .files, .locks, .functions | map(.name)]' changes.json)" \
    '[["wall_ns","WRITE_CALLS"],["/data/log","/data/index"],[],["append"]]'
expect "a figure" "$(jq -c '.files[0].write_calls' changes.json)" '{"before":20000,"after":5}'

iosync diff before after -o changes.trace.json
cmp changes.json changes.trace.json || fail "diff has no traces, so the extension is .json"

example less "INSERT INTO totals VALUES ('WRITE_BYTES:file', 1024), ('SOCK_READ_USEC', 1500),
    ('READ_USEC', 1)"
cp less more
change more 'UPDATE totals SET value = 2 * value'
iosync diff less more >text
expect_match text '^  WRITE_BYTES:file +1.00 KiB +2.00 KiB '
expect_match text '^  SOCK_READ_USEC +1.50 ms +3.00 ms '
expect "rows that repeat READ_NS" "$(grep -c ' READ_USEC' text)" 0

iosync diff before before >text
expect_match text '^Nothing changed'
expect_refusal 'name two recordings' iosync diff before
expect_refusal 'name two recordings' iosync diff before after after
expect_refusal 'will not overwrite' iosync diff before after -o after
expect_refusal "no format 'html'" iosync diff before after -f html

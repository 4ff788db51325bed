#!/bin/sh
# Names and labels stay text in each format, and the default report fits a screen.
set -eu
. "$SRCDIR/ctests/stat/common.sh"
need python3

label=$(printf '=a,"b"\n\033[2J\377\303\251')
run() {
    iosync stat -e WRITE_BYTES --per-thread "$@" steps thread "name=$label" "mark=$label" write=1234 "progress=$label" end
}
run --json -o report.json
expect_report "label, point and thread in JSON" \
    '[.marks[1].label, .points[0].name, .processes[0].threads[1].name] | unique' '["=a,\"b\"\n\u001b[2J\\xffé"]'

shown='=a,"b"\x0a\x1b[2J\xffé'
run --csv -o - >report.csv
expect "CSV" "$(python3 -X utf8 -c '
import csv
rows = list(csv.DictReader(open("report.csv")))
assert all(len(row) == 8 and None not in row.values() for row in rows)
print(*(row["scope"] + row["label"] for row in rows if row["value"] == "1234"))')" \
    "total thread'$shown mark'$shown"

run 2>report.txt
# The command's line, the thread, the mark and the point.
expect "lines with the label" "$(grep -cF "$shown" report.txt)" 4
expect "escape characters" "$(tr -dc '\033' <report.txt | wc -c)" 0
expect_match report.txt '^ +1,234  WRITE_BYTES +# 1.21 KiB$'

iosync stat steps repeat=3 write=1048576 end thread sleep=1 end 2>report.txt
expect_match report.txt 'wall, .* user, .* system'
expect_match report.txt 'peak memory, .* context switches'
expect_match report.txt '^  write +3 .* 3.00 MiB, .*B/s, 1.00 MiB each$'
expect_match report.txt '^  sleep +1 '
expect "empty rows" "$(grep -cE '^  (read|fsync|mutex) ' report.txt)" 0
iosync stat sh -c 'tar -czf headers.tgz -C /usr/include linux && sync headers.tgz && sleep 0.01' 2>report.txt
expect "lines past 24 by 80" "$(awk 'NR > 24 || length > 80' report.txt)" ""
iosync stat --per-process sh -c 'steps write=1024; true' 2>report.txt
expect_match report.txt '^ +[0-9]+ +0 B +1.00 KiB .* steps write=1024$'

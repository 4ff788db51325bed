#!/bin/sh
# Quotes, markup, controls and bytes that are not UTF-8 stay text in every format.
. "$SRCDIR/ctests/report/fixture.sh"
example run ".read '$here/experiments.sql'" ".read '$here/names.sql'"
example plain
visible='=1+2,"q";</script><img src=x onerror=document.title=1>'
valid=$visible$(printf '\n\t\033[31m%%s\\xff\342\200\256é')
printable=$visible'\x0a\x09\x1b[31m%s\xff\xe2\x80\xaeé'

for format in text json csv html folded trace coz; do
    iosync report -f $format -o $format run || fail "$format"
done
iosync diff plain run >changes || fail diff
for output in text json csv html folded trace coz changes; do
    iconv -f UTF-8 -t UTF-8 $output >/dev/null || fail "$output is not UTF-8"
    expect "escape characters in $output" "$(grep -c "$(printf '\033')" $output)" 0
done

expect "the text's first line" "$(head -n 1 text)" "$printable"
[ "$(jq -r '.files[0].path' json)" = "$valid" ] || fail "the path in JSON"
[ "$(jq -r '.traceEvents[] | select(.ph == "i").name' trace)" = "$valid" ] ||
    fail "the mark in the trace"
expect "a CSV field" "$(sqlite3 :memory: '.import --csv csv report' \
    "SELECT path FROM report WHERE write_calls = '20000'")" "'$printable"
expect "frames of a folded stack" "$(awk -F ';' '/fflush/ { print NF }' folded)" 4
expect "fields of Coz's lines" "$(awk -F '\t' '{ print $1, NF }' coz | sort -u | xargs)" \
    'experiment 5 runtime 2 startup 2 throughput-point 3'
expect "markup in the page" "$(grep -c '<img' html)" 0

example long "UPDATE files SET path = path || hex(zeroblob(200)) || '/end', read_calls = 1 << 40;
    UPDATE frames SET function = function || replace(hex(zeroblob(99)), '0', '<é>')"
iosync report long long >long.txt
expect_match long.txt '^  /data.*\.\.\.0*/end '
accented=ééééééééééééééééééé.data
cp plain "long$accented"
iosync report "long$accented" plain >labels.txt
expect_match labels.txt "^  Wall time .* \.\.\.$accented$"
for output in text changes long.txt; do
    expect_narrow $output
done

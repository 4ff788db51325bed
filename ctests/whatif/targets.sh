#!/bin/sh
# Targets are parsed, match what they name and nothing else, and are reported as typed.
# timeout: 180
. "$SRCDIR/ctests/whatif/common.sh"

for wrong in '' queue_lock lock lock: 'lock: ' mutex:a; do
    expect_refusal 'is no target: give lock:NAME' iosync whatif --target "$wrong" -- true
done
for wrong in line:a.c line:a.c: line::3 line:a.c:0 line:a.c:-1 line:a.c:3x line:a.c:99999999999; do
    expect_refusal 'needs a file and a line number' iosync whatif --target "$wrong" -- true
done
# shellcheck disable=SC2046 # one word each
expect_refusal 'at most 32 targets' iosync whatif $(seq -f --target=lock:%g 33) -- true

unmatched() {
    sed -n 's/.*\(Nothing matched\|found running at\) \(.*\)\. [C'"'"'].*/\2/p' said | paste -s -d ' '
}

ln -s . here
ln -s data.log alias
study silent 0 --target lock:queue_lock --target 'LOCK : queue_*' --target lock:cache \
    --target lock:touch_heap --target "lock:$(marked heap)" --target lock:queue \
    --target file:data.log --target 'file:*.log' --target 'file:dat[a].lo?' \
    --target "file:$PWD/data.log" --target file:./data.log --target 'file:here/*.log' \
    --target file:alias --target file:ata.log --target file:/data.log
expect unmatched "$(unmatched)" 'lock:queue file:ata.log file:/data.log'

study points 4 --target 'Lock:queue_*' --target lock:absent
expect "as typed" "$(iosync report -f json | jq -c '.whatif | map(.target)')" '["Lock:queue_*"]'
expect_match said 'Nothing matched lock:absent'

mkfifo device
iosync whatif --target file:device -- sh -c 'echo data >device & cat device; wait' 2>said
expect_match said 'both ends of file:device.*--no-follow'

need_sampling
study silent 0 --target "line:$(marked busy)" --target "line:whatif/$(marked busy)" \
    --target "line:$(marked quiet)" --target line:subject.c:1 --target "line:x$(marked busy)"
expect unmatched "$(unmatched)" "line:subject.c:1 line:x$(marked busy)"

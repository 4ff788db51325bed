#!/bin/sh
# Names and lines come from separate debug files and from libraries that are gone.
. "$SRCDIR/ctests/record/common.sh"
need objcopy strip readelf addr2line
busiest='FROM call_paths JOIN stacks ON stacks.id = stack JOIN frames ON frames.id = site
    WHERE calls = 5000'

$CC -D_GNU_SOURCE -pthread -O2 -g -Wl,--build-id "$programs/planted.c" -o full || fail building
objcopy --only-keep-debug full planted.debug
strip -o stripped full

record -- ./stripped
expect_rows 'stripped' "SELECT module, function IS NULL, line IS NULL $busiest" "$(pwd -P)/stripped 1 1"
expect 'the line of its address' \
    "$(addr2line -e full "$(ask "SELECT printf('%x', address) $busiest")" | sed 's/.*://; s/ .*//')" \
    "$(line_of planted.c tiny)"
expect_rows 'a lock with no symbol' \
    "SELECT name GLOB 'stripped+0x*' FROM locks ORDER BY wait_ns DESC LIMIT 1" 1

objcopy --add-gnu-debuglink=planted.debug stripped linked
record -- ./linked
expect_planted planted.c hot_lock

mkdir -p elsewhere .debug "by-name$(pwd -P)"
ln -s ../linked elsewhere/linked
for place in .debug "by-name$(pwd -P)" by-name; do
    mv planted.debug "$place"
    record --debug-dir by-name -- elsewhere/linked
    expect_planted planted.c hot_lock
    mv "$place/planted.debug" .
done

# A search in vain would load the debuginfod client. None of these is needed, and each is slow.
rm iosync.data
LD_DEBUG=files iosync record -- ./stripped 2>loaded.txt
expect_match loaded.txt 'file=libdw'
expect 'libraries loaded in vain' "$(grep -Ec 'file=lib(debuginfod|pfm|stdc)' loaded.txt)" 0

id=$(readelf -n full | sed -n 's/.*Build ID: //p')
folder=debug/.build-id/$(echo "$id" | cut -c1-2)
mkdir -p "$folder" && mv planted.debug "$folder/${id#??}.debug"
record --debug-dir debug -- ./stripped
expect_planted planted.c hot_lock
expect_refusal 'name a folder' iosync record --debug-dir missing -- true

for name in first second; do
    $CC -g -O1 -shared -fPIC -Wl,--build-id -Dplugin_lock=${name}_lock -Dplugin_write=${name}_write \
        "$programs/plugin.c" -o $name.so || fail "building $name.so"
done
has_opened() {
    readlink "/proc/$1/fd/"* | grep -q first.so
}
iosync record -- "$workload" plugins >same.txt &
await has_opened $!
rm first.so
touch go
wait $! || fail 'recording the libraries'
line=$(line_of plugin.c write)
expect_rows 'libraries' "SELECT function, line, bytes FROM call_paths JOIN sites USING (stack)
    WHERE source GLOB '*/plugin.c' ORDER BY bytes" "first_write $line 1,second_write $line 2"
expect_rows 'their locks' 'SELECT name, acquisitions FROM locks ORDER BY name' 'first_lock 1,second_lock 1'

# cp empties the file that it overwrites. Here iosync has read it, and has a new stack still to name.
need python3
$CC -g -c -fPIC -Dplugin_run=late_run "$programs/plugin.c" -o late.o
$CC -g -shared -fPIC "$programs/plugin.c" late.o -o emptied.so
rm go iosync.data
iosync record --every-call -- python3 -c 'import ctypes, os, time
library = ctypes.CDLL("./emptied.so")
library.plugin_run(1, 1)
while not os.path.exists("go"):
    time.sleep(0.02)
library.late_run(1, 2)
os.truncate("emptied.so", 0)
os._exit(0)' >/dev/null &
has_read() {
    [ "$(ask "SELECT count(*) FROM locks WHERE name = 'plugin_lock'")" = 1 ]
}
await has_read
touch go
wait $! || fail 'recording a library that is emptied'
expect_rows 'emptied' "SELECT count(*) FROM locks WHERE name = 'plugin_lock';
    SELECT function, bytes FROM call_paths JOIN sites USING (stack)
    WHERE module GLOB '*/emptied.so' ORDER BY bytes" '2,plugin_write 1,plugin_write 2'

[ "$(cat same.txt)" = 1 ] || skip 'the loader gave the libraries different addresses'

#!/bin/sh
# What is recorded of each file, pipe and socket.
. "$SRCDIR/ctests/record/common.sh"

record -- "$workload" details
expect_sums
expect_rows 'sizes' "SELECT min_bytes, calls FROM file_sizes JOIN here ON id = file
    WHERE name = 'sizes' ORDER BY min_bytes" '0 1,1 2,4 2,16 1,1024 1,4096 1,16777216 1'
expect_rows 'kind, syncs, metadata and opens' "SELECT name, kind, sync_calls, meta_calls, opens FROM here
    ORDER BY name" 'fifo pipe 0 2 1,missing file 0 1 0,order file 0 2 1,sizes file 2 4 1'
expect_rows 'sequential' "SELECT sequential_writes, write_calls, sequential_reads, read_calls FROM here
    WHERE name = 'order'" '10 15 3 4'
expect_rows 'first and last use' "SELECT later.first_at - sooner.last_at >= 99e6,
    later.last_at - later.first_at >= 99e6, sooner.first_at > 0, later.last_at < wall_ns
    FROM here sooner, here later, run WHERE sooner.name = 'sizes' AND later.name = 'order'" '1 1 1 1'
expect_rows 'slowest call' "SELECT slowest_operation, line, slowest_ns BETWEEN read_ns / 2 AND read_ns
    FROM here JOIN sites ON stack = slowest_stack WHERE name = 'fifo'" "read $(line_of files.c slowest) 1"

record -- "$workload" leaks
expect_rows 'left open' 'SELECT name, line, sum(left_open) FROM openings JOIN sites USING (stack)
    LEFT JOIN here ON id = file WHERE left_open GROUP BY name, line' "leaked $(line_of files.c leak) 3"

record -- sh -c 'head -c 5000 /dev/zero | wc -c >count'
expect_rows 'pipe' "SELECT peer FROM files WHERE kind = 'pipe' AND read_bytes = 5000 AND write_bytes = 5000" \
    'head -c 5000 /dev/zero | wc -c'
expect_rows 'left open by a pipeline' 'SELECT sum(left_open) FROM openings' 0

iosync record -- "$workload" sockets >port.txt || fail sockets
expect_rows 'sockets' "SELECT peer FROM files WHERE kind = 'socket' AND write_bytes ORDER BY write_bytes" \
    "127.0.0.1:$(cat port.txt),meeting"
expect_rows 'accepted' "SELECT peer GLOB '127.0.0.1:*' FROM files WHERE read_bytes = 101" 1

mkdir real
ln -s real folder
ln -s b real/link
for name in a b c; do echo 123 >real/$name; done
record -- md5sum real/a real/b real/link real/b folder/c folder/a real/../real/a ./real//c >/dev/null
expect_rows 'through links' 'SELECT name, kind, opens, read_bytes FROM here ORDER BY name' \
    'real/a file 3 12,real/b file 3 12,real/c file 2 8'

if unshare -rm mount -t tmpfs none /proc; then
    record -- unshare -rm sh -c 'mount -t tmpfs none /proc && exec md5sum real/a real/b' >/dev/null
    expect_rows 'without /proc' 'SELECT count(*) FROM files WHERE read_bytes = 4' 2
fi

mkdir odd
for name in "$(printf 'two\nlines')" "$(printf 'not\377\376utf8')" "=a'b\"<c>%s" 'kept (deleted)'; do
    record -- tee "odd/$name" <port.txt >/dev/null
    expect_rows 'odd name' "SELECT lower(hex(substr(CAST(path AS BLOB), length('$(pwd -P)/odd/') + 1)))
        FROM here WHERE write_bytes" "$(printf %s "$name" | od -An -v -tx1 | tr -d ' \n')"
done

need python3
cat >subject.py <<'END'
import os, sys, time

def read(name):
    file = os.open(name, os.O_RDONLY)
    os.read(file, 100)
    os.close(file)

if sys.argv[1] == "again":
    # The pauses let iosync write the rows, ahead and then at a checkpoint, before they change.
    for pause, step in (0.2, 1), (0.5, 2), (0, 4):
        for number in range(0, 400, step):
            read(f"many/{number}")
        time.sleep(pause)
elif sys.argv[1] == "replaced":
    read("real/a")
    for name in "real/to_pipe", "real/to_link":
        os.lstat(name)
        os.unlink(name)
    os.mkfifo("real/to_pipe")
    os.open("real/to_pipe", os.O_RDWR)
    os.symlink("b", "real/to_link")
    read("real/to_link")
    os.open("folder", os.O_PATH | os.O_NOFOLLOW)
    os.open("folder", os.O_RDONLY)
else:
    for name in "real/a", "real/link", "real/c":
        os.lstat(name)
        read(name)
    for _ in range(3):
        os.close(os.open("real", os.O_RDONLY))
    os.write(os.open("real", os.O_TMPFILE | os.O_WRONLY), b"12345")
END
mkdir many
for number in $(seq 0 399); do echo 123 >"many/$number"; done
record -- python3 subject.py again
expect_file_sums
expect_rows 'rows that changed' "SELECT read_bytes, opens, count(*),
    sum((SELECT sum(calls) FROM file_sizes WHERE file = id)),
    sum((SELECT sum(opened) FROM openings WHERE file = id)) FROM here
    WHERE name GLOB 'many/*' GROUP BY read_bytes" '4 1 200 200 200,8 2 100 200 200,12 3 100 300 300'

record -- python3 subject.py names
expect_rows 'after lstat' "SELECT name, kind, opens, read_bytes FROM here WHERE name GLOB 'real/[a-z]*'
    ORDER BY name" 'real/a file 1 4,real/b file 1 4,real/c file 1 4,real/link file 0 0'
expect_rows 'a folder, and a file made in its name' "SELECT name = 'real', kind, opens, write_bytes
    FROM here WHERE name = 'real' OR write_bytes ORDER BY 1" '0 file 1 5,1 special 3 0'

touch real/to_pipe real/to_link
record -- python3 subject.py replaced
expect_rows 'replaced after lstat' "SELECT name, kind, opens FROM here WHERE name GLOB 'real/[b-z]*'
    ORDER BY name" 'real/b file 1,real/to_link file 0,real/to_pipe pipe 1'
expect_rows 'a link opened, and then followed' "SELECT name, opens FROM here
    WHERE name IN ('folder', 'real') ORDER BY name" 'folder 1,real 1'

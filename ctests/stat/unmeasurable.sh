#!/bin/sh
# A program that cannot be measured still runs, and the report names the cause.
set -eu
. "$SRCDIR/ctests/stat/common.sh"

echo 'int main(void) { return 0; }' >empty.c
$CC -static -o static empty.c || skip "$CC cannot link statically"
measure ./static
expect_report "no zeros" '[.totals, .not_counted.READ_BYTES, .processes]' '[{},"not counted",[]]'
expect_note 'static was not measured: it is statically linked'
iosync stat -e READ_BYTES ./static 2>report.txt
expect_match report.txt '<not counted> +READ_BYTES'

printf '#!./static\n' >script
chmod +x script
measure ./script
expect_note 'script was not measured: it is statically linked'
for way in execv fork vfork posix_spawn posix_spawn_without_id SYS_execve system; do
    measure launcher $way kept ./static ''
    expect_note 'static was not measured: it is statically linked'
done

# The header's machine is two bytes at offset 18, and no kernel runs number 1.
$CC -o foreign empty.c
printf '\001\000' | dd of=foreign bs=1 seek=18 conv=notrunc
expect_status 126 iosync stat ./foreign 2>report.txt
expect_match report.txt 'another architecture'

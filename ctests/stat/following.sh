#!/bin/sh
# Every way of starting a program is followed, whatever became of the environment.
set -eu
. "$SRCDIR/ctests/stat/common.sh"

steps=$(command -v steps)
replacing='execve execv execvp execvpe execl execlp execle fexecve execveat SYS_execve SYS_execveat thread'
adding='fork SYS_clone vfork posix_spawn posix_spawnp posix_spawn_without_id system popen'

for way in $replacing $adding; do
    for environment in kept empty null overwritten; do
        measure launcher "$way" $environment "$steps" write=10
        expect_written "$way, environment $environment" 11
    done
done
for way in $replacing; do
    measure --no-follow launcher "$way" null "$steps" write=10
    expect_written "--no-follow, $way" 11
done
for way in $adding; do
    measure --no-follow launcher "$way" kept "$steps" write=10
    expect_written "--no-follow, $way" 1
done
measure --no-follow steps write=1 fork write=10 thread write=100 end end wait thread write=1000 end
expect_written "--no-follow keeps threads and drops forks" 1001

measure steps write=1 fork write=10 thread write=100 end end wait exec steps write=1000
expect_report "processes and their threads" \
    '[.processes[] | [.threads[].totals.WRITE_BYTES]]' '[[1001],[10,100]]'
expect_report "the parent" '.processes | .[1].parent_pid == .[0].pid' true
expect_report "the last program" '.processes[0].command' '"steps write=1000"'

# The parent's place is free again by the time that this child makes its first call.
measure sh -c 'steps fork await=go write=1 touch=written end; sleep 0.2; steps touch=go await=written'
expect_report "an orphan's command" '.processes[] | select(.totals.WRITE_BYTES == 1) | .command' \
    '"steps fork await=go write=1 touch=written end"'

measure steps thread write=1 name=late end
expect_report "a thread that is named after its first call" '.processes[0].threads[1].name' '"late"'

printf 'steps write=7\n' >without_interpreter
chmod +x without_interpreter
measure env -i PATH="$PATH" ./without_interpreter
expect_written "a script with no #! line" 7

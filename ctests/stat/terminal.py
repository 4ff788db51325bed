"""Types at programs that iosync stat runs on a pseudo-terminal."""

import os
import pty
import signal

HANDLES_ONE = """
import signal, sys
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
print("ready", flush=True)
signal.sigwait([signal.SIGINT])
sys.exit(6 if signal.sigtimedwait([signal.SIGINT], 0.2) else 5)
"""


def read_until(terminal, text):
    screen = b""
    while text not in screen:
        screen += os.read(terminal, 4096)
    return screen


def converse(command, keys):
    """Types `keys` once the command prints "ready". Returns the screen and how iosync ended."""
    process, terminal = pty.fork()
    if process == 0:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        os.execvp("iosync", ["iosync", "stat", *command])
    screen = read_until(terminal, b"ready")
    os.write(terminal, keys)
    try:
        while text := os.read(terminal, 4096):
            screen += text
    except OSError:  # the other side has closed
        pass
    print(screen.decode())
    return screen.decode(), os.waitstatus_to_exitcode(os.waitpid(process, 0)[1])


screen, ending = converse(["sh", "-c", "test -t 0 && test -t 1 && echo ready && read a && exit $a"], b"9\n")
assert ending == 9, ending
screen, ending = converse(["sh", "-c", "echo ready; exec sleep 50"], b"\x03")
assert ending == -signal.SIGINT and "ended by signal 2" in screen and " write " in screen, ending
screen, ending = converse(["python3", "-c", HANDLES_ONE], b"\x03")
assert ending == 5 and "exit status 5" in screen, ending

# Ctrl-Z stops the job, so that a shell with job control goes on, and fg continues it.
JOB = "set -m; iosync stat sh -c 'echo ready; read a; exit $a'; echo stopped $?; fg"
process, terminal = pty.fork()
if process == 0:
    signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    os.execvp("sh", ["sh", "-c", JOB])
read_until(terminal, b"ready")
os.write(terminal, b"\x1a")
read_until(terminal, b"stopped %d" % (128 + signal.SIGTSTP))
os.write(terminal, b"7\n")
read_until(terminal, b"exit status 7")
assert os.waitstatus_to_exitcode(os.waitpid(process, 0)[1]) == 7

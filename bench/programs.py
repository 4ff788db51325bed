"""Times whole programs, bare and under the iosync command."""

import json
import os
import random
import shlex
import shutil
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from figures import Figure, spread


@dataclass(frozen=True)
class Program:
    """A command whose work grows with `size`, which its set-up gets too."""

    title: str
    command: str
    setup: object = None
    leaves: str = ""  # removed before each run


def write_words(folder, size):
    generator = random.Random(1)
    words = [generator.randbytes(generator.randint(2, 6)).hex() for _ in range(50000)]
    with open(folder / "words", "w", encoding="ascii") as file:
        for _ in range(size * 20):
            file.write("\n".join(generator.choices(words, k=5000)) + "\n")


def write_tree(folder, size):
    generator = random.Random(1)
    for number in range(size * 1000):
        path = folder / "tree" / str(number // 200) / str(number)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(bytes(int(generator.lognormvariate(9, 1.2))))


def write_sql(folder, size):
    write_words(folder, max(1, size // 4))
    updates = (f"UPDATE t SET word = upper(word) WHERE rowid = {n * 37};" for n in range(size * 20))
    (folder / "script.sql").write_text("\n".join(
        ["CREATE TABLE t(word);", ".import words t", "CREATE INDEX i ON t(word);", *updates,
         "SELECT count(DISTINCT word) FROM t;"]))


def write_project(folder, size):
    for number in range(size * 4):
        (folder / f"{number}.c").write_text(
            f"#include <stdio.h>\nint f{number}(void) {{ return puts(\"{number}\"); }}\n")
    (folder / "Makefile").write_text("all: $(patsubst %.c,%.o,$(wildcard *.c))\n")


REAL_PROGRAMS = (
    Program("sqlite3: import, index, update", "sqlite3 out '.read script.sql'", write_sql, "out"),
    Program("pigz", "pigz -kf words", write_words, "words.gz"),
    Program("sort, through temporary files", "sort -S 8M -T . -o out words", write_words, "out"),
    Program("tar, of cached 16 KiB files", "tar -cf out tree", write_tree, "out"),
    Program("fio, cached 4 KiB reads",
            "fio --name=job --ioengine=psync --rw=randread --size=64m --invalidate=0"
            " --norandommap --io_size={size}00m"),
)
MANY_PROCESSES = (
    Program("A shell loop of `true`",
            "sh -c 'i=0; while [ $i -lt $(({size} * 250)) ]; do /bin/true; i=$((i + 1)); done'"),
    Program("`make -j4` of tiny C files", "make -sB -j4", write_project),
)
TRUE = Program("`true`", "true")
SMALL = 1


def prefixes(iosync):
    return {"bare": [], "minimal": [],
            "stat": [iosync, "stat", "--json", "-o", "stat.json", "--"],
            "record": [iosync, "record", "-o", "run.data", "--"],
            "perf": ["perf", "stat", "-o", "perf.txt", "--"]}


def counted(mode, folder):
    """Whether the tool left a result that shows that it measured the program."""
    if mode == "stat":
        return bool(json.loads((folder / "stat.json").read_text())["processes"])
    if mode == "record":
        with closing(sqlite3.connect(folder / "run.data")) as recording:
            return recording.execute("SELECT count(*) FROM processes").fetchone()[0] > 0
    return mode != "perf" or "task-clock" in (folder / "perf.txt").read_text()


def run_once(command, program, folder, preload=None):
    """Returns the milliseconds that it took."""
    for name in (program.leaves, "run.data"):
        if name:
            (folder / name).unlink(missing_ok=True)
    environment = {name: value for name, value in os.environ.items() if "MAKE" not in name}
    if preload:
        environment["LD_PRELOAD"] = str(preload)
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.DEVNULL,
                   stderr=subprocess.PIPE, text=True)
    return 1000 * (time.perf_counter() - start)


def time_program(program, size, iosync, modes, rounds, minimal=None):
    """Returns each mode's runs, or None if a program is missing. The modes take turns."""
    command = shlex.split(program.command.format(size=size))
    commands = {mode: [*prefixes(iosync)[mode], *command] for mode in modes}
    if not all(shutil.which(words[0]) for words in (command, *commands.values())):
        return None
    runs = {mode: [] for mode in modes}
    with tempfile.TemporaryDirectory(prefix="iosync-bench-") as name:
        folder = Path(name)
        if program.setup:
            program.setup(folder, size)
        run_once(command, program, folder)
        for turn in range(rounds):
            for mode in (*modes, *modes)[turn % len(modes):][:len(modes)]:
                preload = minimal if mode == "minimal" else None
                runs[mode].append(run_once(commands[mode], program, folder, preload))
                if not counted(mode, folder):
                    raise SystemExit(f"bench: {mode} did not measure {program.title}")
    return runs


def typical(runs):
    return Figure(*spread(runs))


def added(runs, bare):
    """The median of the differences within each round, with its standard error."""
    middle, noise = spread([ours - theirs for ours, theirs in zip(runs, bare)])
    return Figure(middle, 1.86 * noise / len(runs) ** 0.5)

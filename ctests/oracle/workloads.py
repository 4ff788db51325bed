"""The programs that the oracle runs, and the files that they work on."""

import random
import shlex
import sys
from pathlib import Path
from typing import NamedTuple

SOURCES = Path(__file__).resolve().parent

SQL = """
CREATE TABLE t(word TEXT);
.import words t
CREATE INDEX i ON t(word);
PRAGMA journal_mode=WAL;
UPDATE t SET word = upper(word) WHERE rowid % 50 = 0;
SELECT * FROM t ORDER BY word LIMIT 2000;
"""


class Workload(NamedTuple):
    name: str
    command: str  # split into words, not given to a shell
    setup: str = ""  # a shell command that runs first, uncounted
    stdin: str = "words"

    def arguments(self):
        return shlex.split(self.command)


def fio(engine):
    # Threads, because a job in a forked process is outside its parent's event set.
    return Workload(
        f"fio-{engine}",
        f"fio --name=job --thread --numjobs=2 --ioengine={engine} --rw=randrw --size=512k"
        " --bsrange=1k-16k --fsync=16 --randseed=1 --disk_util=0",
    )


def workloads(built):
    """Returns every workload. `built` is the folder of the C++ and Fortran programs."""
    python = f"{shlex.quote(sys.executable)} -B -I -S"  # without the site's own start-up code
    repository = "git init -q . && git config user.name test && git config user.email test@invalid"
    return [
        Workload("sqlite3", "sqlite3 database", stdin="script.sql"),
        Workload("tar-create", "tar -cf archive.tar words tree"),
        Workload("tar-extract", "tar -xvf archive.tar", "tar -cf archive.tar words tree"),
        Workload("gzip", "gzip -k words"),
        Workload("gzip-expand", "gzip -dc words.gz", "gzip -k words"),
        Workload("pigz", "pigz -k -p 4 -b 32 words"),
        Workload("sort", "sort -S 128k -T . -o sorted words"),
        Workload("cut", "cut -c 2-9"),
        Workload("sed", "sed -i -e s/a/A/g -e '/^b/w matches' words"),
        Workload("cp", "cp -r words tree copies", "mkdir copies"),
        Workload("cp-sparse", "cp --reflink=never --sparse=always words copy"),
        Workload("git-add", "git add words tree", repository),
        Workload("git-commit", "git commit -m files", f"{repository} && git add words tree"),
        Workload("git-log", "git log -p", f"{repository} && git add tree && git commit -qm files"),
        fio("sync"),
        fio("psync"),
        fio("pvsync2"),
        Workload("python", f"{python} -m zipfile -c archive.zip words tree"),
        Workload("loopback", f"{python} -", stdin=str(SOURCES / "loopback.py")),
        Workload("iostream", shlex.quote(str(built / "streams"))),
        Workload("fortran", shlex.quote(str(built / "records"))),
    ]


def make_inputs(folder):
    """Fills `folder` with `words` (about 400 KB of text), `tree` and `script.sql`."""
    generator = random.Random(1)

    def lines(count):
        return "".join(
            "".join(generator.choices("abcdefgh", k=generator.randint(1, 40))) + "\n"
            for _ in range(count)
        )

    (folder / "words").write_text(lines(20000))
    (folder / "script.sql").write_text(SQL)
    (folder / "tree").mkdir()
    for number in range(8):
        (folder / "tree" / f"file{number}").write_text(lines(number**3))

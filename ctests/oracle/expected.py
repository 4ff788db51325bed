"""Turns system calls into the totals that the event catalogue promises for them."""

import re
from collections import Counter

RECEIVES = {"recvfrom", "recvmsg"}
READS = {"read", "pread64", "readv", "preadv", "preadv2", *RECEIVES}
WRITES = {"write", "pwrite64", "writev", "pwritev", "pwritev2", "sendto", "sendmsg"}
# Which of a call's descriptors is read, and which is written.
COPIES = {"sendfile": (1, 0), "copy_file_range": (0, 1), "splice": (0, 1), "tee": (0, 1)}
OPENS = {"open", "openat", "openat2", "creat"}
FAMILIES = {
    "OPEN_CALLS": " ".join(OPENS),
    "SEEK_CALLS": "lseek",
    "FSYNC_CALLS": "fsync fdatasync sync_file_range syncfs msync",
    "CONNECT_CALLS": "connect",
    "ACCEPT_CALLS": "accept accept4",
    "FILE_LOCK_CALLS": "flock fcntl",
    "META_CALLS": "rename renameat renameat2 unlink unlinkat mkdir mkdirat rmdir link linkat"
    " symlink symlinkat truncate ftruncate fallocate chmod fchmod fchmodat chown fchown lchown"
    " fchownat utimensat mknod mknodat readlink readlinkat getxattr lgetxattr fgetxattr setxattr"
    " lsetxattr fsetxattr listxattr llistxattr flistxattr removexattr lremovexattr fremovexattr",
}
FAMILY_OF = {name: event for event, names in FAMILIES.items() for name in names.split()}
KINDS = ("file", "socket", "pipe", "other")

SYSTEM_CALLS = {*READS, *WRITES, *COPIES, *FAMILY_OF}
EVENTS = [
    *(f"{side}_{what}" for side in ("READ", "WRITE", "RECV") for what in ("BYTES", "CALLS", "ERR")),
    *(f"{side}_BYTES:{kind}" for side in ("READ", "WRITE") for kind in KINDS),
    *FAMILIES,
]

# What libc does for its own purposes: the reason, the system calls, and a pattern for their
# arguments. No workload uses these files itself. Those that libc reads through stdio are left out
# of OPEN_CALLS only, since every refill of a stream counts.
LIBC_OWN = [
    ("libc looks up users", OPENS, r'"/etc/(nsswitch.conf|passwd|group)"'),
    ("libc looks up users", {"connect"}, r'/nscd/socket"'),
    ("libc loads a locale", OPENS, r'"/usr/(lib|share)/locale/|/gconv/gconv-modules'),
    ("libc loads the time zone", OPENS, r'"/usr/share/zoneinfo/'),
    ("libc counts processors", {*OPENS, "read"}, r"/sys/devices/system/cpu/(online|possible)"),
    ("fts walks a tree for libpmem", OPENS, r'"/sys/bus/nd/|"\.", O_RDONLY$'),
    ("malloc may shrink a heap", {*OPENS, "read"}, r"/proc/sys/vm/overcommit_memory"),
]


def why_not_counted(call, loader):
    """Returns the documented reason for which iosync leaves `call` out, or None."""
    if call.address in loader:
        return "the loader maps a library"
    for reason, names, pattern in LIBC_OWN:
        if call.name in names and re.search(pattern, call.arguments):
            return reason
    return None


def kind_of(target):
    if target.startswith("/"):
        return "other" if "<char " in target else "file"
    if target.startswith("pipe:"):
        return "pipe"
    return "socket" if re.match("socket|TCP|UDP|UNIX|NETLINK", target) else "other"


def transfer(side, call, position):
    moved = max(call.result, 0)
    totals = Counter({f"{side}_CALLS": 1, f"{side}_BYTES": moved, f"{side}_ERR": call.result < 0})
    if moved and side != "RECV":
        totals[f"{side}_BYTES:{kind_of(call.descriptors()[position])}"] = moved
    return totals


def totals_of(call):
    if call.name in COPIES:
        source, target = COPIES[call.name]
        return transfer("READ", call, source) + transfer("WRITE", call, target)
    if call.name in RECEIVES:
        return transfer("READ", call, 0) + transfer("RECV", call, 0)
    if call.name in READS or call.name in WRITES:
        return +transfer("READ" if call.name in READS else "WRITE", call, 0)
    if call.name == "fcntl" and not re.search(r"F_(OFD_)?[GS]ETLK", call.arguments):
        return Counter()
    return Counter([FAMILY_OF[call.name]] if call.name in FAMILY_OF else [])


def expected_totals(calls, loader):
    """Returns the totals of `calls`, and apart from them the totals left out for each reason.

    `loader` holds the addresses of the loader's system calls.
    """
    counted, left_out = Counter(), {}
    for call in calls:
        if totals := totals_of(call):
            reason = why_not_counted(call, loader)
            (left_out.setdefault(reason, Counter()) if reason else counted).update(totals)
    return counted, left_out

-- The tables of a recording, format version 1.
-- Times are nanoseconds. Moments (*_at) count from the start of the run.
-- Text holds the bytes that the program used, which need not be UTF-8.
-- An operation is one of: read write connect accept open close seek fsync stat meta file_lock
-- (these make up IO_NS), mutex rwlock spin cond barrier sem join futex (SYNC_WAIT_NS), poll sigwait
-- sleep.

PRAGMA application_id = 0x696f7379;
PRAGMA user_version = 1;

-- One row.
CREATE TABLE run (
    iosync_version TEXT NOT NULL,
    command TEXT NOT NULL,
    host TEXT NOT NULL,
    rank INTEGER,                      -- NULL outside MPI
    started TEXT NOT NULL,             -- ISO 8601, UTC
    started_unix_ns INTEGER NOT NULL,
    complete INTEGER NOT NULL,         -- 0 if iosync was stopped before it could finish
    wall_ns INTEGER NOT NULL,
    user_ns INTEGER,                   -- NULL, like the next three, while the command runs
    system_ns INTEGER,
    exit_status INTEGER,               -- NULL after a signal
    signal INTEGER,
    threshold_ns INTEGER NOT NULL,     -- slower calls are on the timeline
    timeline_dropped INTEGER NOT NULL, -- entries left out of it
    progress TEXT                      -- what the experiments watched
);

-- What the user must know to read the figures, such as programs that could not be measured.
CREATE TABLE notes (text TEXT NOT NULL);

-- The value is NULL for an event that could not be counted.
CREATE TABLE totals (event TEXT PRIMARY KEY, value INTEGER);

-- The thread 0 of a process stands for those that were too many to list.
CREATE TABLE processes (id INTEGER PRIMARY KEY, pid INTEGER, parent_pid INTEGER, command TEXT);
CREATE TABLE threads (id INTEGER PRIMARY KEY, process REFERENCES processes, tid INTEGER, name TEXT);

-- These two leave out zeros.
CREATE TABLE thread_totals (thread REFERENCES threads, event TEXT, value INTEGER);
CREATE TABLE mark_totals (label TEXT, event TEXT, value INTEGER);

-- Progress points. The latency is NULL for a throughput point.
CREATE TABLE points (name TEXT, visits INTEGER, mean_latency_ns INTEGER);

-- What is not known of a frame is NULL. An inlined function has a frame of its own.
CREATE TABLE frames (
    id INTEGER PRIMARY KEY,
    module TEXT,
    address INTEGER,                   -- as in the module's file
    function TEXT,
    source TEXT,
    line INTEGER,
    inlined INTEGER NOT NULL,
    system INTEGER NOT NULL            -- 1 in system and language libraries, and in their headers
);

-- Depth 0 is the frame that made the call.
CREATE TABLE stack_frames (
    stack INTEGER,
    depth INTEGER,
    frame REFERENCES frames,
    PRIMARY KEY (stack, depth)
) WITHOUT ROWID;

-- The line to blame for each stack: its innermost frame that is not a system one, if it has any.
CREATE TABLE stacks (id INTEGER PRIMARY KEY, site REFERENCES frames);

-- The row of kind 'other' takes what came after the table in the program was full.
CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    path TEXT NOT NULL,                -- or pipe:[INODE], socket:[INODE] and the like
    kind TEXT NOT NULL,                -- file pipe socket special other
    peer TEXT,                         -- a socket's far end, or the programs at a pipe's ends
    read_calls INTEGER, read_bytes INTEGER, read_ns INTEGER, sequential_reads INTEGER,
    write_calls INTEGER, write_bytes INTEGER, write_ns INTEGER, sequential_writes INTEGER,
    sync_calls INTEGER, sync_ns INTEGER,
    meta_calls INTEGER, meta_ns INTEGER, -- every other operation, opens included
    opens INTEGER,                     -- those that succeeded
    slowest_ns INTEGER, slowest_operation TEXT, slowest_stack REFERENCES stacks,
    first_at INTEGER, last_at INTEGER
);

-- Transfers that moved at least min_bytes and less than four times that. 0 stands alone, and the
-- last class, 16 MiB, has no end.
CREATE TABLE file_sizes (file REFERENCES files, operation TEXT, min_bytes INTEGER, calls INTEGER);

-- Where descriptors were made, and how many of them were still open when their process ended.
CREATE TABLE openings (file REFERENCES files, stack REFERENCES stacks, opened INTEGER, left_open INTEGER);

-- For a condition, barrier or futex, every wait is an acquisition and is contended. A row with no
-- pid, named "others from FUNCTION (FILE:LINE)", sums locks that were too many to list.
CREATE TABLE locks (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,                -- mutex rwlock spin cond barrier sem futex other
    name TEXT NOT NULL,                -- its symbol, or else "FUNCTION (FILE:LINE)" of its first use
    pid INTEGER,
    address INTEGER,
    first_stack REFERENCES stacks,
    acquisitions INTEGER, contended INTEGER, wait_ns INTEGER, longest_ns INTEGER
);

-- Who waited and, for a mutex, where its holder had locked it. A row with no tid takes the rest.
CREATE TABLE lock_waits (
    lock REFERENCES locks,
    tid INTEGER,
    stack REFERENCES stacks,
    holder_stack REFERENCES stacks,
    waits INTEGER, wait_ns INTEGER
);

-- Locks that were free are not here. A NULL stack takes what came after the table was full.
CREATE TABLE call_paths (
    stack REFERENCES stacks,
    operation TEXT NOT NULL,
    file REFERENCES files,             -- NULL unless every call was on this one
    calls INTEGER, bytes INTEGER, ns INTEGER,
    estimated INTEGER NOT NULL         -- 1 if some calls of this operation were sampled
);

-- Slow calls, and marks, whose operation is 'mark'.
CREATE TABLE timeline (
    start_at INTEGER, ns INTEGER,
    pid INTEGER, tid INTEGER,
    operation TEXT NOT NULL,
    bytes INTEGER,
    file REFERENCES files, lock REFERENCES locks, stack REFERENCES stacks,
    label TEXT
);

-- What each thread counted since its previous sample. Zeros are left out.
CREATE TABLE samples (taken_at INTEGER, pid INTEGER, tid INTEGER, event TEXT, value INTEGER);

-- What-if experiments. The target ran virtually faster by the fraction `speedup`, so that the
-- experiment took ns - delay_ns. One with no speedup is a baseline for every target.
CREATE TABLE experiments (
    start_at INTEGER,
    target TEXT,                       -- as typed; NULL for a baseline
    speedup REAL NOT NULL,
    ns INTEGER NOT NULL,
    delay_ns INTEGER NOT NULL,
    visits INTEGER NOT NULL,           -- units of progress
    latency_ns INTEGER                 -- for a latency point: the requests' summed virtual time
);

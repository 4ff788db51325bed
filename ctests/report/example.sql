-- A program whose two workers log tiny records under one lock, while its main thread waits.
INSERT INTO totals VALUES ('READ_BYTES', 1048576), ('READ_CALLS', 16), ('READ_BLOCK_SIZE', 65536),
    ('WRITE_BYTES', 320000), ('WRITE_CALLS', 20000), ('IO_NS', 205000000),
    ('SYNC_WAIT_NS', 1310000000), ('cycles', NULL), ('perf::TASK-CLOCK', 777);
INSERT INTO processes VALUES (1, 100, 99, './store 4');
INSERT INTO threads VALUES (1, 1, 100, 'store'), (2, 1, 101, 'worker'), (3, 1, 102, 'worker');
INSERT INTO thread_totals VALUES (1, 'IO_NS', 5000000), (1, 'SYNC_WAIT_NS', 900000000),
    (2, 'IO_NS', 100000000), (2, 'SYNC_WAIT_NS', 300000000),
    (3, 'IO_NS', 100000000), (3, 'SYNC_WAIT_NS', 110000000);
INSERT INTO mark_totals VALUES ('load', 'READ_BYTES', 1048576), ('serve', 'WRITE_BYTES', 320000);
INSERT INTO points VALUES ('request', 20000, 30000);

INSERT INTO frames VALUES
    (1, '/opt/store', 4096, 'main', '/src/store.c', 90, 0, 0),
    (2, '/opt/store', 4200, 'load', '/src/store.c', 12, 0, 0),
    (3, '/opt/store', 4300, 'work', '/src/store.c', 60, 0, 0),
    (4, '/opt/store', 4300, 'append', '/src/log.h', 7, 1, 0),
    (5, '/lib/libc.so.6', 8192, 'fflush', NULL, NULL, 0, 1),
    (6, '/opt/store', 4400, 'work', '/src/store.c', 58, 0, 0),
    (7, '/opt/store', 4500, 'compact', '/src/store.c', 33, 0, 0),
    (8, '/lib/libc.so.6', 43981, NULL, NULL, NULL, 0, 1),
    (9, '/opt/store', 4600, 'main', '/src/store.c', 95, 0, 0);
INSERT INTO stack_frames VALUES (1, 0, 2), (1, 1, 1), (2, 0, 5), (2, 1, 4), (2, 2, 3), (2, 3, 8),
    (3, 0, 6), (3, 1, 8), (4, 0, 7), (4, 1, 3), (4, 2, 8), (5, 0, 9);
INSERT INTO stacks VALUES (1, 2), (2, 4), (3, 6), (4, 7), (5, 9);

INSERT INTO files VALUES
    (1, '/data/input', 'file', NULL, 16, 1048576, 4000000, 15, 0, 0, 0, 0, 0, 0, 2, 1000000, 1,
     900000, 'read', 1, 1000, 6000000),
    (2, '/data/log', 'file', NULL, 0, 0, 0, 0, 20000, 320000, 200000000, 19999, 0, 0, 0, 0, 1,
     30000000, 'write', 2, 7000000, 990000000);
INSERT INTO file_sizes VALUES (1, 'read', 65536, 16), (2, 'write', 16, 19000),
    (2, 'write', 4, 1000);
INSERT INTO openings VALUES (1, 1, 1, 0), (2, 5, 1, 1);

INSERT INTO locks VALUES
    (1, 'cond', 'finished', 100, 16384, 5, 1, 1, 900000000, 900000000),
    (2, 'mutex', 'table_lock', 100, 16448, 1, 500, 5, 10000000, 4000000),
    (3, 'mutex', 'queue_lock', 100, 16512, 3, 20000, 8000, 400000000, 50000000);
INSERT INTO lock_waits VALUES (3, 101, 3, 4, 5000, 300000000), (3, 102, 3, 4, 3000, 100000000);

INSERT INTO call_paths VALUES (1, 'read', 1, 16, 1048576, 4000000, 0),
    (1, 'open', 1, 1, 0, 1000000, 0),
    (2, 'write', 2, 20000, 320000, 200000000, 1), (3, 'mutex', NULL, 8000, 0, 400000000, 0),
    (4, 'mutex', NULL, 5, 0, 10000000, 0), (5, 'cond', NULL, 1, 0, 900000000, 0);
INSERT INTO timeline VALUES
    (0, 0, 100, 100, 'mark', NULL, NULL, NULL, NULL, 'load'),
    (100000000, 900000000, 100, 100, 'cond', NULL, NULL, 1, 5, NULL),
    (200000000, 30000000, 100, 101, 'write', 16, 2, NULL, 2, NULL),
    (500000000, 50000000, 100, 102, 'mutex', NULL, NULL, 3, 3, NULL);
INSERT INTO samples VALUES (400000000, 100, 101, 'WRITE_BYTES', 60000),
    (800000000, 100, 101, 'WRITE_BYTES', 100000);

-- Adds to the example as many rows as the temporary table `wanted` asks for.
CREATE TEMP TABLE numbers AS
    WITH RECURSIVE counting(n) AS (
        SELECT 100 UNION ALL SELECT n + 1 FROM counting
        WHERE n < 99 + (SELECT max(files, locks, paths, moments) FROM wanted))
    SELECT n FROM counting;
INSERT INTO files (id, path, kind, write_calls, write_bytes, write_ns, opens)
    SELECT n, '/data/part' || n, 'file', 1, n, n, 1 FROM numbers, wanted WHERE n < 100 + files;
INSERT INTO file_sizes SELECT id, 'write', 1024, 1 FROM files WHERE id >= 100;
INSERT INTO openings SELECT id, 1, 1, 0 FROM files WHERE id >= 100;
INSERT INTO locks SELECT n, 'mutex', 'load (store.c:12)', 100, 64 * n, 1, 3, 1, n % 97, n % 97
    FROM numbers, wanted WHERE n < 100 + locks;
INSERT INTO frames SELECT n, '/opt/store', n, 'step' || n, '/src/steps.c', n, 0, 0
    FROM numbers, wanted WHERE n < 100 + paths;
INSERT INTO stacks SELECT id, id FROM frames WHERE id >= 100;
-- Each is called by the one with half its number, so the stacks form a tree.
INSERT INTO stack_frames SELECT id, n - 100, 100 + ((id - 100) >> (n - 100))
    FROM stacks, (SELECT n FROM numbers LIMIT 12) WHERE id >= 100;
INSERT INTO call_paths SELECT id, 'write', NULL, 1, id, id, 0 FROM stacks WHERE id >= 100;
INSERT INTO timeline
    SELECT n * 4000, 1000 + n % 2000, 100, 101 + n % 2, 'write', 16, 2, NULL, 2, NULL
    FROM numbers, wanted WHERE n < 100 + moments;

-- Experiments of 1,000 visits each. A baseline takes 100 ms, give or take 1. The lock is 40% of
-- that time and the line 20%, and the file is off the critical path.
UPDATE run SET progress = 'request';
WITH noise(ms) AS (VALUES (-1), (0), (1), (-1), (1)),
     targets(name, part) AS
         (VALUES ('file:*.log', 0), ('line:store.c:33', 0.2), ('lock:queue_lock', 0.4)),
     speedups(speedup) AS (VALUES (0.25), (0.5), (0.75), (1))
INSERT INTO experiments (target, speedup, ns, delay_ns, visits)
    SELECT NULL, 0, (100 + ms) * 1000000, 0, 1000 FROM noise
    UNION ALL
    SELECT name, speedup, (100 + ms) * 1000000, round(part * speedup * 100000000), 1000
    FROM targets, speedups, noise;

-- Gives everything in the example that has a name one that could be taken for more than text.
CREATE TEMP TABLE awkward AS SELECT
    '=1+2,"q";</script><img src=x onerror=document.title=1>' || char(10, 9, 27) || '[31m%s' ||
    CAST(x'ff' AS TEXT) || char(8238) || 'é' AS name;
UPDATE run SET command = name, host = name, progress = name FROM awkward;
INSERT INTO notes SELECT name FROM awkward;
INSERT INTO totals SELECT name, 1 FROM awkward;
UPDATE files SET path = awkward.name, peer = awkward.name FROM awkward WHERE id = 2;
UPDATE locks SET name = awkward.name FROM awkward WHERE id = 3;
UPDATE frames SET function = name, source = name FROM awkward WHERE id = 4;
UPDATE threads SET name = awkward.name FROM awkward;
UPDATE processes SET command = name FROM awkward;
UPDATE mark_totals SET label = name FROM awkward;
UPDATE points SET name = awkward.name FROM awkward;
UPDATE timeline SET label = name FROM awkward WHERE operation = 'mark';
UPDATE experiments SET target = name FROM awkward WHERE target LIKE 'lock:%';

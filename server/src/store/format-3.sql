-- A round is a log of events now, and groups have more in their records. The server still reads the older records.
-- rounds.newer is no longer used, but dropping it would rewrite the largest table.

ALTER TABLE rooms DROP COLUMN newer;

-- A contest that was ended before any round ranks nobody.
UPDATE group_parts SET record = json_set(record, '$.contest.end.ranks', json('[]'))
WHERE ended_at NOTNULL AND json_valid(record) AND NOT EXISTS
    (SELECT 1 FROM table_rounds WHERE group_code = group_parts.code AND table_rounds.contest = group_parts.contest);

-- What a group's members have been asked. It outlasts every edit of their lists.
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    group_code TEXT NOT NULL,
    word TEXT NOT NULL,
    clue TEXT NOT NULL,
    UNIQUE (group_code, word, clue)
);

-- Every quiz answer once more, small enough to read a whole year's at once.
CREATE TABLE answers (
    group_code TEXT NOT NULL,
    member INTEGER NOT NULL,
    at INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    contest INTEGER NOT NULL,    -- 0 for practice
    halves INTEGER NOT NULL,     -- its score: 0 if wrong, 1 if almost right, 2 if right
    PRIMARY KEY (group_code, member, at, entry)
) WITHOUT ROWID;
CREATE INDEX practice_by_time ON answers (at) WHERE contest = 0;

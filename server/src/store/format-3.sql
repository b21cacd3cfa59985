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

-- The versions of scripts and bots. Only `listed`, `shared` and `used_at` ever change.
CREATE TABLE scripts (
    id TEXT PRIMARY KEY,
    key TEXT NOT NULL,           -- not hashed, since it guards only the source beside it
    title TEXT NOT NULL,
    least INTEGER NOT NULL,      -- seats
    most INTEGER NOT NULL,
    group_code TEXT,             -- null if it was saved outside any group
    member INTEGER,              -- 0 for the leader
    bot TEXT,                    -- the game that it plays, if it is a bot
    shared INTEGER NOT NULL,     -- whether it may be played
    used_at INTEGER,             -- when a room or a contest last began with it
    saved_at INTEGER NOT NULL,
    listed INTEGER NOT NULL,     -- whether it is on its group's shelf; any other goes once it has long been unused
    draft TEXT,
    address TEXT NOT NULL,       -- for the limit on scripts
    source TEXT NOT NULL
);
CREATE INDEX scripts_by_author ON scripts (group_code, member);
CREATE INDEX scripts_by_address ON scripts (address);
CREATE INDEX unlisted_scripts ON scripts (coalesce(used_at, saved_at)) WHERE NOT listed;

-- What is being written in the studio.
CREATE TABLE drafts (
    group_code TEXT NOT NULL,
    member INTEGER NOT NULL,     -- 0 for the leader
    id TEXT NOT NULL,
    revision TEXT NOT NULL,
    title TEXT NOT NULL,
    bot TEXT,
    saved_at INTEGER NOT NULL,
    address TEXT NOT NULL,
    source TEXT NOT NULL,
    UNIQUE (group_code, member, id)
);
CREATE INDEX drafts_by_address ON drafts (address);

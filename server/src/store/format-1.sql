-- Times are milliseconds since 1970.

CREATE TABLE meta (
    server BLOB NOT NULL,        -- a random UUID that names this store
    open_rooms INTEGER NOT NULL, -- a running total, kept by the triggers below
    probe BLOB                   -- written to find out whether a failed disk is back
);

-- What lists, limits and expiry need to know of a room without loading it.
CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    public INTEGER NOT NULL,
    status TEXT NOT NULL,
    begun INTEGER NOT NULL,      -- whether any round ever began
    seats TEXT NOT NULL,         -- JSON: for each seat null or [name, is a bot]
    address TEXT NOT NULL,       -- of its creator, for the limit on rooms
    opened_at INTEGER NOT NULL,
    idle_since INTEGER,          -- null while a human is online
    run INTEGER NOT NULL         -- the start time of the server that wrote idle_since
) WITHOUT ROWID;
CREATE INDEX rooms_listed ON rooms (status <> 'waiting', idle_since IS NOT NULL, opened_at) WHERE public;
CREATE INDEX rooms_by_idle_time ON rooms (idle_since);
CREATE INDEX rooms_by_address ON rooms (address);
CREATE TRIGGER room_opened AFTER INSERT ON rooms BEGIN UPDATE meta SET open_rooms = open_rooms + 1; END;
CREATE TRIGGER room_closed AFTER DELETE ON rooms BEGIN UPDATE meta SET open_rooms = open_rooms - 1; END;

-- Record 0 is a whole table, and the others are the moves since. Records with no row in rooms
-- belong to a damaged room that was set aside.
CREATE TABLE journal (
    code TEXT NOT NULL,
    number INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (code, number)
) WITHOUT ROWID;

-- Records in the order of their commits, until they are filed into journal. A record 0 supersedes
-- its room's earlier ones, here and there; if it is null, the room has closed.
CREATE TABLE recent (
    id INTEGER PRIMARY KEY,
    code TEXT NOT NULL,
    number INTEGER NOT NULL,
    record TEXT
);

CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    result BLOB NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    public INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    entrants TEXT NOT NULL,      -- JSON, by seat
    script TEXT NOT NULL         -- JSON: the deal and the moves
);
CREATE INDEX public_rounds ON rounds (kind, id) WHERE public;

-- The leaderboard's running totals over the public rounds.
CREATE TABLE standings (
    kind TEXT NOT NULL,
    key TEXT NOT NULL,           -- the name with its letter case folded
    name TEXT NOT NULL,
    played INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (kind, key)
) WITHOUT ROWID;
CREATE INDEX standings_by_rank ON standings (kind, wins DESC, points DESC, key);

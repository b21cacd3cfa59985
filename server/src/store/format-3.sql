-- A round is a log of events now, and groups have more in their records. The server still reads the older records.
-- rounds.newer is no longer used, but dropping it would rewrite the largest table.

ALTER TABLE rooms DROP COLUMN newer;

-- A contest that was ended before any round ranks nobody.
UPDATE group_parts SET record = json_set(record, '$.contest.end.ranks', json('[]'))
WHERE ended_at NOTNULL AND json_valid(record) AND NOT EXISTS
    (SELECT 1 FROM table_rounds WHERE group_code = group_parts.code AND table_rounds.contest = group_parts.contest);

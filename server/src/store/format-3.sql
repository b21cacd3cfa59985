-- The records gain a group's `public` and former names, a contest's title and date, and races of over 256 words.

-- A contest that was ended before any round ranks nobody.
UPDATE group_parts SET record = json_set(record, '$.contest.end.ranks', json('[]'))
WHERE ended_at NOTNULL AND json_valid(record) AND NOT EXISTS
    (SELECT 1 FROM table_rounds WHERE group_code = group_parts.code AND table_rounds.contest = group_parts.contest);

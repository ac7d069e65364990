-- Copies the matches in the log under new ids, until there are `match_count` more. Each copy has
-- two of `match_count / 10` players, and one label for every 200 matches.
CREATE FUNCTION pg_temp.copy_matches(match_count integer) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    players integer := match_count / 10;
BEGIN
    CREATE TEMPORARY TABLE originals AS
    SELECT dense_rank() OVER (ORDER BY m.position) AS original, encode(e.body, 'escape') AS text, e.*
    FROM matches m JOIN events e USING (match_id);

    -- The originals are numbered as in `ORIGINALS`, and the rare ones are the oldest.
    INSERT INTO events (
        position, tag, fingerprint, match_id, version, last_version,
        kind, game, action, request_id, body)
    SELECT (SELECT position FROM log_head) + row_number() OVER (ORDER BY n, version),
        tag, fingerprint, md5(n::text)::uuid, version, last_version, kind, game, action, request_id,
        decode(replace(replace(replace(text,
            'AAAAAAA', lpad((n::bigint * 7919 % players)::text, 7, '0')),
            'BBBBBBB', lpad(((n::bigint * 7919 + 1 + n / players * 37 % (players - 1)) % players)::text, 7, '0')),
            'LLLLLLL', lpad((n / 200)::text, 7, '0')), 'escape')
    FROM generate_series(1, match_count) n JOIN originals ON original = CASE
        WHEN n <= 100 THEN 1
        WHEN n <= 200 THEN 2
        WHEN n % 19 = 0 THEN 3
        WHEN n % 7 = 0 THEN 4
        ELSE 5
    END;
    UPDATE log_head SET (position, tag) = (SELECT position, tag FROM events ORDER BY position DESC LIMIT 1);
END $$;

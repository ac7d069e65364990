-- Copies the finished games under new ids: `open_count` of them cut short, and whole ones until
-- there are `event_count` events. It gives each open copy's id, its game's number and its moves.
CREATE FUNCTION pg_temp.copy_games(event_count bigint, open_count bigint)
RETURNS TABLE (copy_id uuid, game_number integer, moves integer) LANGUAGE plpgsql
SET maintenance_work_mem = '512MB'
AS $$
DECLARE
    games integer;
    whole_count bigint;
    indexes text[];
    statement text;
    head bigint;
    added bigint;
BEGIN
    -- A game has the number in its player's id.
    CREATE TEMPORARY TABLE originals AS
    SELECT match_id, version AS length, substring(creator FROM '[0-9]+')::integer AS number
    FROM events JOIN matches USING (match_id) WHERE kind = 'match_ended';
    CREATE TEMPORARY TABLE original_events AS
    SELECT o.number, e.* FROM originals o JOIN events e USING (match_id);
    games := (SELECT count(*) FROM originals);

    -- An open copy is cut anywhere that leaves it a few moves to play.
    CREATE TEMPORARY TABLE copies AS
    SELECT md5(n::text)::uuid AS id, number, (1 + n / games % (length - 8))::integer AS length, true AS open
    FROM generate_series(0, open_count - 1) n JOIN originals ON number = n % games;
    whole_count := games * ceil(
        (event_count - (SELECT sum(length) FROM copies)) / (SELECT sum(length) FROM originals)::numeric);
    INSERT INTO copies
    SELECT md5((-n)::text)::uuid, number, length, false
    FROM generate_series(1, whole_count) n JOIN originals ON number = n % games;

    -- Building these afterwards takes a fraction of the time.
    indexes := ARRAY[
        pg_get_indexdef('events_by_request_key'::regclass),
        'ALTER TABLE events ADD UNIQUE (match_id, version)'];
    DROP INDEX events_by_request_key;
    ALTER TABLE events DROP CONSTRAINT events_match_id_version_key;

    -- A version at a time, so that no two events of a match share a page, as on a busy server.
    SELECT position INTO head FROM log_head FOR UPDATE;
    FOR next_version IN 1..(SELECT max(length) FROM copies) LOOP
        INSERT INTO events (
            position, tag, fingerprint, match_id, version, last_version,
            kind, game, action, request_id, body)
        SELECT head + row_number() OVER (), e.tag, e.fingerprint, c.id, e.version, e.last_version,
            e.kind, e.game, e.action, e.request_id, e.body
        FROM copies c JOIN original_events e USING (number)
        WHERE e.version = next_version AND c.length >= next_version;
        GET DIAGNOSTICS added = ROW_COUNT;
        head := head + added;
    END LOOP;
    UPDATE log_head SET position = head, tag = (SELECT tag FROM events WHERE position = head);

    FOREACH statement IN ARRAY indexes LOOP
        EXECUTE statement;
    END LOOP;
    RETURN QUERY SELECT id, number, length - 1 FROM copies WHERE open ORDER BY id;
END $$;

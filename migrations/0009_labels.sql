-- Labels, and further filters for lists. The earlier `list_matches` stays for the replicas that a
-- rolling upgrade has not reached. The indexes for the filters are among the online steps of 0015.

CREATE TABLE match_labels (
    position bigint,
    key text COLLATE "C",
    value text COLLATE "C" NOT NULL,
    PRIMARY KEY (position, key)
);
CREATE INDEX match_labels_by_label ON match_labels (key, value, position);

-- This lock blocks no writer, and waits long enough for Postgres to cancel an autovacuum.
SET LOCAL lock_timeout = '10s';
LOCK matches IN SHARE UPDATE EXCLUSIVE MODE;
SET LOCAL lock_timeout = '200ms';

-- A seat is reserved and none is open. It is false in the rows that earlier builds wrote.
ALTER TABLE matches ADD reserved boolean NOT NULL DEFAULT false;

-- The variant is the first field of a summary, and has at most 128 bytes. Reading it there spares
-- the table a new column, and so a rewrite.
CREATE FUNCTION summary_variant(summary bytea) RETURNS bytea LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE
    WHEN substring(summary FOR 1) <> '\x1a' THEN NULL
    WHEN get_byte(summary, 1) < 128 THEN substring(summary FROM 3 FOR get_byte(summary, 1))
    ELSE substring(summary FROM 4 FOR 128)
END;

-- Follows `project_changes`. `reserveds` is null for a change that leaves the seats alone, and each
-- label names its change by number.
CREATE FUNCTION project_terms(
    only_ids uuid[], changed uuid[], reserveds boolean[],
    label_changes integer[], label_keys text[], label_values text[]
) RETURNS void LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
AS $$
BEGIN
    FOR n IN 1..cardinality(changed) LOOP
        CONTINUE WHEN reserveds[n] IS NULL OR changed[n] <> ALL (only_ids);
        UPDATE matches SET reserved = reserveds[n]
        WHERE match_id = changed[n] AND reserved <> reserveds[n];
    END LOOP;

    IF cardinality(label_changes) > 0 THEN
        INSERT INTO match_labels (position, key, value)
        SELECT (SELECT position FROM events WHERE match_id = changed[l.change] AND version = 1),
            l.key, l.value
        FROM unnest(label_changes, label_keys, label_values) l (change, key, value)
        WHERE changed[l.change] = ANY (only_ids);
    END IF;
END $$;

-- As in 0008, with the arrays of `project_terms`. An earlier build must not rebuild without them.
DROP PROCEDURE rebuild_range;
CREATE PROCEDURE rebuild_range(
    since bigint, until bigint, versions integer[],
    changed uuid[], statuses integer[], reseateds boolean[],
    privates boolean[], creators text[], summaries bytea[],
    player_changes integer[], players text[], player_seats text[],
    reserveds boolean[], label_changes integer[], label_keys text[], label_values text[],
    OUT stale uuid[]
) LANGUAGE plpgsql AS $$
DECLARE
    head bigint;
    fresh uuid[];
    stale_firsts bigint[];
    fresh_firsts bigint[];
BEGIN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    SET LOCAL lock_timeout = '3s';
    SET LOCAL plan_cache_mode = force_custom_plan;
    SET LOCAL enable_seqscan = off;
    SET LOCAL jit = off;

    -- It locks the head like any writer, so no match changes between the check and the commit.
    SELECT position INTO STRICT head FROM log_head WHERE singleton FOR UPDATE;

    SELECT coalesce(array_agg(id) FILTER (WHERE is_stale), '{}'),
        coalesce(array_agg(id) FILTER (WHERE NOT is_stale), '{}'),
        coalesce(array_agg(first) FILTER (WHERE is_stale), '{}'),
        coalesce(array_agg(first) FILTER (WHERE NOT is_stale), '{}')
    INTO stale, fresh, stale_firsts, fresh_firsts
    FROM (
        SELECT c.id, (SELECT position FROM events WHERE match_id = c.id AND version = 1) AS first,
            0 < (
                SELECT count(*) FROM events
                WHERE match_id = c.id AND version > c.version AND kind <> 'action_accepted'
            ) AS is_stale
        FROM unnest(changed, versions) c (id, version) OFFSET 0) checked;

    DELETE FROM matches WHERE match_id = ANY (fresh) OR position = ANY (fresh_firsts);
    DELETE FROM matches
    WHERE (position > since AND position <= until OR position < 1 OR position > head)
        AND position <> ALL (stale_firsts);
    DELETE FROM match_players WHERE position = ANY (fresh_firsts);
    DELETE FROM match_players
    WHERE (position > since AND position <= until OR position < 1 OR position > head)
        AND position <> ALL (stale_firsts);
    DELETE FROM match_labels WHERE position = ANY (fresh_firsts);
    DELETE FROM match_labels
    WHERE (position > since AND position <= until OR position < 1 OR position > head)
        AND position <> ALL (stale_firsts);

    PERFORM project_changes(
        fresh, changed, statuses, reseateds, privates, creators, summaries,
        player_changes, players, player_seats);
    PERFORM project_terms(fresh, changed, reserveds, label_changes, label_keys, label_values);
    PERFORM set_alarms(changed);
    COMMIT;
END $$;

-- The newest matches before a position that pass the filters; an empty filter passes all. It is
-- planned afresh each time, since the best index depends on the filters' values.
CREATE FUNCTION list_matches(
    before_position bigint, most integer, only_game text, only_status integer,
    only_player text, only_name text, from_date text, to_date text, viewer text,
    only_variant text, only_creator text, label_keys text[], label_values text[]
) RETURNS TABLE (
    first_position bigint, id uuid, game_id text, match_status integer, match_creator text,
    match_summary bytea,
    newest_version integer, newest_kind text, newest_start bytea,
    seats_version integer, seats_kind text, seats_body bytea,
    source_format text, source_date text, source_names text[]
) LANGUAGE plpgsql STABLE
SET jit = off SET enable_seqscan = off
AS $$
DECLARE
    filtered text := concat(
        'SELECT * FROM matches WHERE position < $1',
        CASE WHEN only_game <> '' THEN ' AND game = $3' END,
        CASE WHEN only_status <> 0 THEN ' AND status = $4' END,
        -- A creator with no seat counts only in an import, which is told by its receipt.
        CASE WHEN only_player <> '' THEN ' AND position IN (
            SELECT position FROM match_players p
            WHERE player_id = $5 AND position < $1 AND (cardinality(seats) > 0 OR (
                SELECT request_id = ''import'' AND fingerprint = 0
                FROM events WHERE position = p.position)))' END,
        CASE WHEN only_name <> '' THEN ' AND position IN (
            SELECT position FROM source_players
            WHERE folded_name BETWEEN $6 AND $6 || chr(1114111) AND position < $1)' END,
        CASE WHEN from_date <> '' OR to_date <> '' THEN ' AND position IN (
            SELECT position FROM sources WHERE date BETWEEN $7 AND $8 AND position < $1)' END,
        CASE WHEN only_variant <> '' THEN ' AND summary_variant(summary) = $10' END,
        CASE WHEN only_creator <> '' THEN ' AND creator = $11 AND position IN (
            SELECT position FROM match_players WHERE player_id = $11 AND position < $1)' END,
        (SELECT string_agg(format(' AND position IN (
            SELECT position FROM match_labels
            WHERE key = $12[%1$s] AND value = $13[%1$s] AND position < $1)', n), '')
        FROM generate_subscripts(label_keys, 1) n));
    is_shown text := CASE WHEN viewer <> '' AND only_status = 3
        THEN 'NOT private AND NOT reserved' ELSE 'NOT private' END;
BEGIN
    -- Those that only members see are found apart, so that hidden ones are never waded through.
    RETURN QUERY EXECUTE concat(
        'SELECT m.position, m.match_id, m.game::text, m.status, m.creator::text, m.summary, e.*,
            s.format, s.date,
            ARRAY(SELECT name FROM source_players WHERE position = s.position ORDER BY seat)
        FROM ((', filtered, ' AND ', is_shown, ' ORDER BY position DESC LIMIT $2)
            UNION ALL (', filtered, ' AND NOT (', is_shown, ')',
        CASE WHEN viewer <> '' THEN ' AND position IN (
            SELECT position FROM match_players WHERE player_id = $9 AND position < $1)' END,
        ' ORDER BY position DESC LIMIT $2) ORDER BY position DESC LIMIT $2) m
        CROSS JOIN LATERAL latest_events(m.match_id) e
        LEFT JOIN LATERAL (SELECT * FROM sources WHERE position = m.position LIMIT 1) s ON true
        ORDER BY m.position DESC')
    USING before_position, most, only_game, only_status, only_player, only_name,
        from_date, coalesce(nullif(to_date, ''), '9999-99-99'), viewer,
        convert_to(only_variant, 'UTF8'), only_creator, label_keys, label_values;
END $$;

-- Removing finished matches. Locks are taken in one order: the maintenance lock, the ratings' cursor,
-- and the head row. A writer holds the head row while it changes the rows of unfinished matches, so
-- whatever changes those must lock the head row first.

-- What tells readers of a removal or an erasure. Each takes a position, as an event does.
CREATE TABLE notices (
    position bigint PRIMARY KEY,
    tag bigint NOT NULL,
    time timestamptz NOT NULL,
    -- For `matches_removed` the body is the ids, of 16 bytes each. For `player_erased` it is a
    -- teban.log.v1.PlayerErased.
    kind text NOT NULL,
    body bytea NOT NULL
);

-- Only a rated match has `ending`, `game` and `result`, and only a private one has `members`.
CREATE TABLE removed_matches (
    match_id uuid PRIMARY KEY,
    -- The position that its last event had.
    ending bigint,
    game text COLLATE "C",
    -- The rest of a teban.log.v1.KeptResult.
    result bytea,
    -- The `member_hash` of each player who could see it.
    members bytea
);
CREATE INDEX removed_matches_by_ending ON removed_matches (ending) WHERE ending IS NOT NULL;

-- The positions of removed events, in blocks of 256. An entry has three bytes: the position within
-- the block, and the low 16 bits of the event's tag, by which an old cursor is still checked.
CREATE TABLE removed_positions (
    block bigint PRIMARY KEY,
    entries bytea NOT NULL
);

-- What a player's match ids are derived from. Once it is erased, nothing leads from them to the player.
CREATE TABLE player_keys (
    key uuid NOT NULL DEFAULT gen_random_uuid(),
    player_id text COLLATE "C" PRIMARY KEY
);

-- Any session can set this, so it guards against mistakes only. Disabling the trigger would block
-- moves, and `session_replication_role` needs a privilege that managed databases withhold.
CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF current_setting('teban.maintenance', true) = 'on' THEN
        RETURN NULL;
    END IF;
    RAISE EXCEPTION 'events are never changed or removed, except by an erasure or an expiry';
END $$;

-- Begins a durable transaction that may change events. Such transactions take turns. Every caller
-- commits inside itself, so a replica that freezes holds no lock.
CREATE PROCEDURE begin_maintenance() LANGUAGE plpgsql AS $$
BEGIN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    IF current_setting('synchronous_commit') NOT IN ('on', 'remote_apply') THEN
        SET LOCAL synchronous_commit = on;
    END IF;
    SET LOCAL lock_timeout = '3s';
    SET LOCAL plan_cache_mode = force_custom_plan;
    SET LOCAL enable_seqscan = off;
    SET LOCAL enable_hashjoin = off;
    SET LOCAL enable_mergejoin = off;
    SET LOCAL jit = off;
    SET LOCAL teban.maintenance = 'on';
    PERFORM pg_advisory_xact_lock(hashtext('teban maintenance'));
    -- Keeps `reset_ratings` out, and nothing else.
    LOCK rating_cursor IN ROW SHARE MODE;
END $$;

-- An earlier build would take its position, and every removed one, for a lost event.
CREATE FUNCTION add_notice(new_tag bigint, new_kind text, new_body bytea) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    place bigint;
BEGIN
    UPDATE log_head
    SET position = position + 1, tag = new_tag, oldest_schema = greatest(oldest_schema, 14)
    WHERE singleton RETURNING position INTO STRICT place;
    INSERT INTO notices VALUES (place, new_tag, log_time(), new_kind, new_body);
    NOTIFY teban_events;
END $$;

-- Makes `save_ratings` ignore whatever has been read so far.
CREATE FUNCTION discard_unsaved_ratings() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    -- A save that gets in first replaces the row.
    WHILE EXISTS (SELECT FROM rating_cursor) LOOP
        UPDATE rating_cursor SET number = number + 1;
        EXIT WHEN FOUND;
    END LOOP;
END $$;

CREATE FUNCTION member_hash(key uuid, id uuid) RETURNS bytea LANGUAGE sql IMMUTABLE
RETURN substring(sha256(uuid_send(key) || uuid_send(id)) FOR 8);

-- The next matches in the order of their creation. The columns of the ending are null unless the log
-- itself has one.
CREATE FUNCTION oldest_matches(after_position bigint, most integer) RETURNS TABLE (
    first_position bigint, id uuid, game_id text, match_creator text, match_summary bytea,
    players text[], ending bigint, ending_tag bigint, ending_version integer, ending_body bytea
) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
AS $$
BEGIN
    RETURN QUERY SELECT m.position, m.match_id, m.game::text, m.creator::text, m.summary,
        ARRAY(
            SELECT player_id::text FROM match_players
            WHERE position BETWEEN m.position AND m.position AND seats <> '{}' ORDER BY position),
        e.position, e.tag, e.version, e.body
    FROM (SELECT * FROM matches WHERE position > after_position ORDER BY position LIMIT most) m
    LEFT JOIN LATERAL (
        SELECT * FROM events WHERE match_id = m.match_id ORDER BY version DESC LIMIT 1
    ) e ON e.kind = 'match_ended'
    ORDER BY m.position;
END $$;

-- Removes finished matches in one commit. If an erasure or another removal has touched one of them
-- since its ending had that tag, it removes none.
CREATE PROCEDURE remove_matches(
    notice_tag bigint, ids uuid[], endings bigint[], ending_tags bigint[], results bytea[],
    OUT removed boolean
) LANGUAGE plpgsql AS $$
DECLARE
    firsts bigint[];
BEGIN
    CALL begin_maintenance();
    removed := NOT EXISTS (
        SELECT FROM unnest(endings, ending_tags) e (place, tag)
        WHERE (SELECT tag FROM events WHERE position = e.place) IS DISTINCT FROM e.tag);
    IF NOT removed THEN
        COMMIT;
        RETURN;
    END IF;
    IF (SELECT max(e.place) FROM unnest(endings, results) e (place, result) WHERE e.result IS NOT NULL)
        > (SELECT position FROM rating_cursor ORDER BY number DESC LIMIT 1)
    THEN
        PERFORM discard_unsaved_ratings();
    END IF;
    firsts := ARRAY(SELECT position FROM matches WHERE match_id = ANY (ids));

    INSERT INTO player_keys (player_id)
    SELECT p.player_id FROM matches m JOIN match_players p USING (position)
    WHERE m.match_id = ANY (ids) AND m.private
    ON CONFLICT DO NOTHING;
    INSERT INTO removed_matches (match_id, ending, game, result, members)
    SELECT r.id, CASE WHEN r.result IS NOT NULL THEN r.ending END,
        CASE WHEN r.result IS NOT NULL THEN m.game END, r.result,
        CASE WHEN m.private IS NOT FALSE THEN (
            SELECT coalesce(string_agg(member_hash(k.key, r.id), ''), '')
            FROM match_players p JOIN player_keys k USING (player_id) WHERE p.position = m.position) END
    FROM unnest(ids, endings, results) r (id, ending, result) LEFT JOIN matches m ON m.match_id = r.id;

    WITH gone AS (DELETE FROM events WHERE match_id = ANY (ids) RETURNING position, tag)
    INSERT INTO removed_positions AS r
    SELECT position / 256, string_agg(substring(int8send((position << 16) | (tag & 65535)) FROM 6), '')
    FROM gone GROUP BY 1
    ON CONFLICT (block) DO UPDATE SET entries = r.entries || excluded.entries;

    DELETE FROM matches WHERE match_id = ANY (ids);
    DELETE FROM match_players WHERE position = ANY (firsts);
    DELETE FROM match_labels WHERE position = ANY (firsts);
    DELETE FROM sources WHERE position = ANY (firsts);
    DELETE FROM source_players WHERE position = ANY (firsts);
    DELETE FROM rating_changes WHERE match_id = ANY (ids);
    DELETE FROM pairings WHERE match_id = ANY (ids);

    PERFORM add_notice(
        notice_tag, 'matches_removed', (SELECT string_agg(uuid_send(id), '') FROM unnest(ids) id));
    COMMIT;
END $$;

-- A player's key, which is drawn if they have none, and for each match whether it is theirs or has
-- been removed.
CREATE PROCEDURE get_creator(player text, ids uuid[], OUT own_key uuid, OUT known boolean[])
LANGUAGE plpgsql AS $$
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    IF current_setting('synchronous_commit') NOT IN ('on', 'remote_apply') THEN
        SET LOCAL synchronous_commit = on;
    END IF;
    SET LOCAL plan_cache_mode = force_generic_plan;
    SET LOCAL enable_seqscan = off;
    SET LOCAL jit = off;

    INSERT INTO player_keys (player_id) VALUES (player) ON CONFLICT DO NOTHING;
    SELECT key INTO STRICT own_key FROM player_keys WHERE player_id = player;
    known := ARRAY(
        SELECT coalesce(
            (SELECT creator = player FROM matches WHERE match_id = a.id),
            (SELECT true FROM events WHERE match_id = a.id AND version = 1),
            (SELECT true FROM removed_matches WHERE match_id = a.id),
            false)
        FROM unnest(ids) WITH ORDINALITY a (id, n) ORDER BY a.n);
    COMMIT;
END $$;

-- The tag at a position: 0 before the first event, and null if there is nothing there. Of a removed
-- event there are only its low 16 bits.
CREATE FUNCTION tag_at(place bigint, OUT tag bigint, OUT is_removed boolean) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off
AS $$
BEGIN
    tag := coalesce(
        CASE place WHEN 0 THEN 0 END,
        (SELECT e.tag FROM events e WHERE position = place),
        (SELECT n.tag FROM notices n WHERE position = place));
    is_removed := false;
    IF tag IS NULL THEN
        SELECT get_byte(entries, i + 1) * 256 + get_byte(entries, i + 2) INTO tag
        FROM removed_positions, generate_series(0, length(entries) - 3, 3) i
        WHERE block = place / 256 AND get_byte(entries, i) = place % 256;
        is_removed := FOUND;
    END IF;
END $$;

-- The head, and `tag_at` a position. `feed_header` and `feed_page` stay for the replicas that a rolling
-- upgrade has not reached.
CREATE FUNCTION log_header(
    after_position bigint,
    OUT head_log bigint, OUT head_position bigint, OUT head_tag bigint,
    OUT after_tag bigint, OUT is_removed boolean
) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off
AS $$
BEGIN
    SELECT h.log_id, h.position, h.tag, t.tag, t.is_removed
    INTO head_log, head_position, head_tag, after_tag, is_removed
    FROM log_head h, tag_at(after_position) t WHERE singleton;
END $$;

CREATE FUNCTION partition_of(id uuid, partition_count bigint) RETURNS bigint LANGUAGE sql IMMUTABLE
RETURN ('x' || right(id::text, 8))::bit(32)::bigint % partition_count;

-- What follows a position and passes the filters: as much as fits, and at least a row. It looks at
-- `most` positions from the next event on. A row's `source` is 'event', 'result', 'notice' or 'end'.
-- That last marks the end of the range, so that the last row is always the cursor to go on from.
CREATE FUNCTION feed_rows(
    after_position bigint, until bigint, most integer, most_bytes integer,
    only_game text, partition_index bigint, partition_count bigint, only_kinds text[],
    notices_only boolean
) RETURNS TABLE (
    source text, place bigint, tag bigint, match_id uuid, version integer,
    game text, kind text, action text, body bytea, micros bigint
) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
AS $$
#variable_conflict use_column
BEGIN
    IF NOT notices_only AND until - after_position > most THEN
        until := least(until, after_position + 64 * most);
        until := least(until, most - 1 + (
            SELECT position FROM events WHERE position > after_position AND position <= until
            ORDER BY position LIMIT 1));
    END IF;
    RETURN QUERY SELECT source, position, tag, match_id, version, game, kind, action, body, micros
    FROM (
        SELECT *, sum(bytes) OVER (ORDER BY position) AS total FROM (
            (SELECT 'event' AS source, position, tag, match_id, version, game::text, kind::text,
                action, body, NULL::bigint AS micros, event_bytes(game, action, body) AS bytes
            FROM events
            WHERE NOT notices_only AND position > after_position AND position <= until
                AND (cardinality(only_kinds) = 0 OR kind::text = ANY (only_kinds))
                AND (only_game = '' OR game = only_game COLLATE "C")
                AND (partition_count = 1 OR partition_of(match_id, partition_count) = partition_index)
            ORDER BY position)
            UNION ALL
            (SELECT 'result', ending, (tag_at(ending)).tag, match_id, NULL, game, NULL,
                NULL, result, NULL, event_bytes(game, NULL, result)
            FROM removed_matches
            WHERE NOT notices_only AND ending > after_position AND ending <= until
                AND (cardinality(only_kinds) = 0 OR 'match_ended' = ANY (only_kinds))
                AND (only_game = '' OR game = only_game COLLATE "C")
                AND (partition_count = 1 OR partition_of(match_id, partition_count) = partition_index)
            ORDER BY ending LIMIT most + 1)
            UNION ALL
            -- An id grows from 16 bytes to 38.
            (SELECT 'notice', position, tag, NULL, NULL, NULL, kind,
                NULL, body, to_micros(time), 64 + 3 * octet_length(body)
            FROM notices WHERE position > after_position AND position <= until
            ORDER BY position LIMIT most + 1)
            UNION ALL
            SELECT 'end', until, tag, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0
            FROM tag_at(until) WHERE until > after_position
            ORDER BY position LIMIT most + 1
        ) merged
    -- Rows of one position have one total, so the end never comes without the row that it follows.
    ) page WHERE total <= most_bytes OR total = bytes;
END $$;

-- The positions of a range that hold nothing, although nothing was removed from them.
CREATE FUNCTION count_missing(after_position bigint, until bigint) RETURNS bigint
LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off
AS $$
BEGIN
    RETURN until - after_position
        - (SELECT count(*) FROM events WHERE position > after_position AND position <= until)
        - (SELECT count(*) FROM notices WHERE position > after_position AND position <= until)
        - (SELECT coalesce(sum(CASE
                WHEN block > after_position / 256 AND block < until / 256 THEN length(entries) / 3
                ELSE (
                    SELECT count(*) FROM generate_series(0, length(entries) - 3, 3) i
                    WHERE block * 256 + get_byte(entries, i) BETWEEN after_position + 1 AND until)
            END), 0)
            FROM removed_positions WHERE block BETWEEN after_position / 256 AND until / 256);
END $$;

-- As in 0010, with the kept results among the endings. Those have a `kept_game`.
DROP FUNCTION next_endings;
CREATE FUNCTION next_endings(span integer, most integer) RETURNS TABLE (
    cursor_number bigint, cursor_position bigint, head bigint, until bigint,
    ending_position bigint, id uuid, body bytea, kept_game text
) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
AS $$
BEGIN
    SELECT c.number, c.position INTO STRICT cursor_number, cursor_position
    FROM rating_cursor c ORDER BY c.number DESC LIMIT 1;
    SELECT position INTO STRICT head FROM log_head WHERE singleton;
    until := least(head, cursor_position + span);
    RETURN QUERY SELECT cursor_number, cursor_position, head, until, endings.* FROM (
        (SELECT e.position, e.match_id, e.body, NULL::text FROM events e
        WHERE e.position > cursor_position AND e.position <= until AND e.kind = 'match_ended'
        ORDER BY e.position LIMIT most)
        UNION ALL
        (SELECT r.ending, r.match_id, r.result, r.game FROM removed_matches r
        WHERE r.ending > cursor_position AND r.ending <= until ORDER BY r.ending LIMIT most)
    ) endings ORDER BY endings.position LIMIT most;
    IF NOT FOUND THEN
        RETURN NEXT;
    END IF;
END $$;

-- A smaller index of requests, alarms that most moves leave alone, and reads for watches and caches.

-- What would block moves on a large log if a migration did it. History runs each row's statements in
-- the background, outside any transaction, and then deletes the row. A row may be run again after a
-- crash, and everything works before it has run.
CREATE TABLE online_steps (
    number integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    statements text[] NOT NULL
);

-- A hash of the match in the high half keeps a match's entries on one page of the index. The seed is
-- secret, so that no player can choose request ids that collide.
DO $$ BEGIN
    EXECUTE format(
        'CREATE FUNCTION request_key(id uuid, request text) RETURNS bigint
        LANGUAGE sql IMMUTABLE PARALLEL SAFE
        RETURN (uuid_hash_extended(id, %1$s) << 32) | (hashtextextended(request, %1$s) & 4294967295)',
        uuid_hash_extended(gen_random_uuid(), 0));
END $$;

-- The first event that a request stored. The planner inlines it. With `=` in place of the ordered
-- range, the index by version could serve too.
CREATE FUNCTION find_receipt(id uuid, request text)
RETURNS TABLE (fingerprint bigint, version integer, last_version integer) LANGUAGE sql STABLE AS $$
    SELECT fingerprint, version, last_version FROM events
    WHERE match_id = id AND request_id BETWEEN request AND request
    ORDER BY request_id LIMIT 1
$$;

INSERT INTO online_steps (statements) VALUES
    (ARRAY[
        'DROP INDEX CONCURRENTLY IF EXISTS matches_to_join',
        'CREATE INDEX CONCURRENTLY matches_to_join ON matches (position)
            WHERE status = 3 AND NOT private AND NOT reserved']),
    (ARRAY[
        'DROP INDEX CONCURRENTLY IF EXISTS matches_by_variant',
        'CREATE INDEX CONCURRENTLY matches_by_variant ON matches (summary_variant(summary), private, position)',
        'ANALYZE matches']),
    (ARRAY[
        'DROP INDEX CONCURRENTLY IF EXISTS events_by_request_key',
        'CREATE INDEX CONCURRENTLY events_by_request_key ON events (request_key(match_id, request_id))
            WHERE request_id IS NOT NULL']),
    (ARRAY[
        'CREATE OR REPLACE FUNCTION find_receipt(id uuid, request text)
        RETURNS TABLE (fingerprint bigint, version integer, last_version integer) LANGUAGE sql STABLE AS $$
            SELECT fingerprint, version, last_version FROM events
            WHERE request_key(match_id, request_id)
                    BETWEEN request_key(id, request) AND request_key(id, request)
                AND match_id = id AND request_id = request
            ORDER BY request_key(match_id, request_id) LIMIT 1
        $$',
        'DROP INDEX CONCURRENTLY IF EXISTS events_by_request']);

-- An empty log has nobody to block.
DO $$
DECLARE
    statement text;
BEGIN
    IF (SELECT position FROM log_head) = 0 THEN
        FOR statement IN SELECT unnest(statements) FROM (SELECT * FROM online_steps ORDER BY number) s LOOP
            EXECUTE replace(statement, ' CONCURRENTLY', '');
        END LOOP;
        DELETE FROM online_steps;
    END IF;
END $$;

-- As in 0003, with `find_receipt`.
CREATE OR REPLACE FUNCTION match_header(
    id uuid, after_version integer, after_tag bigint, request text, with_text boolean,
    OUT newest_version integer, OUT ended boolean, OUT start integer, OUT start_tag bigint,
    OUT receipt_fingerprint bigint, OUT receipt_first integer, OUT receipt_last integer,
    OUT source_format text, OUT source_date text, OUT source_text text, OUT source_names text[]
) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
AS $$
BEGIN
    SELECT version, kind = 'match_ended' INTO newest_version, ended
    FROM events WHERE match_id = id ORDER BY version DESC LIMIT 1;

    SELECT version, tag INTO start, start_tag
    FROM events WHERE match_id = id AND version = after_version AND tag = coalesce(after_tag, tag);
    start := coalesce(start, 0);
    start_tag := coalesce(start_tag, 0);

    IF request <> '' THEN
        SELECT * INTO receipt_fingerprint, receipt_first, receipt_last FROM find_receipt(id, request);
    END IF;

    SELECT s.format, s.date, CASE WHEN with_text THEN s.text END,
        ARRAY(SELECT name FROM source_players WHERE position = s.position ORDER BY seat)
    INTO source_format, source_date, source_text, source_names
    FROM sources s
    WHERE s.position = (SELECT position FROM events WHERE match_id = id AND version = 1);
END $$;

-- Takes the head's lock, gives each append a verdict, and stores the events and alarms of those that
-- pass. A batch names a match once. `since` and `since_tag` are where the log ended before. The
-- notification names the `writer`, which need not read its own events back.
--
-- An alarm may be earlier than its match is due, because `take_alarms` puts it right. So a move
-- rewrites it only to make it earlier. The upsert locks the row even if it changes nothing, so it
-- cannot cross with a poll that is postponing the alarm.
CREATE FUNCTION store_batch(
    writer text, batch_tag bigint,
    match_ids uuid[], games text[], after_versions integer[], after_tags bigint[],
    last_versions integer[], request_ids text[], fingerprints bigint[],
    event_appends integer[], event_versions integer[], event_games text[], event_kinds text[],
    event_actions text[], event_request_ids text[], event_bodies bytea[], event_dues bigint[],
    OUT since bigint, OUT since_tag bigint, OUT verdicts "char"[]
) LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET jit = off SET lock_timeout = '3s'
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
AS $$
DECLARE
    stored bigint;
    old_dues timestamptz[];
    had_alarms boolean;
    moment timestamptz;
BEGIN
    -- A statement of its own, so that the next one's snapshot sees the last writer's commit.
    SELECT position, tag INTO STRICT since, since_tag FROM log_head WHERE singleton FOR UPDATE;

    SELECT array_agg(verdict), array_agg(due_time), count(due_time) > 0
    INTO verdicts, old_dues, had_alarms FROM (
        SELECT newest.due_time, CASE
            WHEN receipt.fingerprint = a.fingerprint THEN 'd' -- duplicate
            WHEN receipt.fingerprint IS NOT NULL THEN 'r' -- reused id
            WHEN coalesce(newest.version, 0) <> a.version
                OR coalesce(newest.tag, 0) <> a.tag THEN 'c' -- conflict
            WHEN a.version = 0
                AND (SELECT true FROM removed_matches WHERE match_id = a.id) THEN 'x' -- removed
            WHEN newest.kind = 'match_ended' THEN 'e' -- ended
            WHEN newest.game <> a.game THEN 'g' -- another game
            ELSE 's' -- stored
        END::"char" AS verdict
        FROM unnest(match_ids, games, after_versions, after_tags, request_ids, fingerprints)
            WITH ORDINALITY a (id, game, version, tag, request_id, fingerprint, n)
        LEFT JOIN LATERAL find_receipt(a.id, a.request_id) receipt ON true
        LEFT JOIN LATERAL (
            SELECT version, tag, kind, game, due_time FROM events
            WHERE match_id = a.id ORDER BY version DESC LIMIT 1
        ) newest ON true
        ORDER BY a.n) judged;

    INSERT INTO events (
        position, tag, fingerprint, match_id, version, last_version,
        kind, game, action, request_id, body, due_time)
    SELECT since + row_number() OVER (ORDER BY e.n), batch_tag,
        CASE WHEN e.request_id IS NOT NULL THEN fingerprints[e.append] END,
        match_ids[e.append], e.version,
        CASE WHEN e.request_id IS NOT NULL THEN last_versions[e.append] END,
        e.kind::event_kind, e.game, e.action, e.request_id, e.body, from_micros(event_dues[e.n])
    FROM unnest(
        event_appends, event_versions, event_games, event_kinds,
        event_actions, event_request_ids, event_bodies
    ) WITH ORDINALITY e (append, version, game, kind, action, request_id, body, n)
    WHERE verdicts[e.append] = 's';

    GET DIAGNOSTICS stored = ROW_COUNT;
    IF stored = 0 THEN
        RETURN;
    END IF;
    UPDATE log_head SET position = since + stored, tag = batch_tag WHERE singleton;
    PERFORM pg_notify('teban_events', writer);

    IF had_alarms OR cardinality(event_dues) > 0 THEN
        moment := log_time();
        WITH dues AS (
            SELECT match_ids[e.append] AS id, e.game, old_dues[e.append] AS old, from_micros(e.due) AS new
            FROM unnest(event_appends, event_versions, event_games, event_dues) e (append, version, game, due)
            WHERE verdicts[e.append] = 's' AND e.version = last_versions[e.append]
        ), cleared AS (
            DELETE FROM alarms
            WHERE match_id = ANY (ARRAY(SELECT id FROM dues WHERE new IS NULL AND old IS NOT NULL))
        )
        INSERT INTO alarms (match_id, due_time, game)
        SELECT id, greatest(new, moment), game FROM dues
        WHERE new IS NOT NULL AND (old > moment AND old <= new) IS NOT TRUE
        ON CONFLICT (match_id) DO UPDATE SET due_time = excluded.due_time
        WHERE alarms.due_time > excluded.due_time;
    END IF;
END $$;

-- For the `append_batch` of the replicas that a rolling upgrade has not reached. Their polls cannot
-- postpone an alarm, so `timed` makes them set each one exactly.
CREATE OR REPLACE FUNCTION store_events(
    batch_tag bigint,
    match_ids uuid[], games text[], after_versions integer[], after_tags bigint[],
    last_versions integer[], request_ids text[], fingerprints bigint[],
    event_appends integer[], event_versions integer[], event_games text[], event_kinds text[],
    event_actions text[], event_request_ids text[], event_bodies bytea[], event_dues bigint[],
    OUT since bigint, OUT verdicts "char"[], OUT timed boolean
) LANGUAGE plpgsql AS $$
BEGIN
    SELECT s.since, s.verdicts, true INTO since, verdicts, timed FROM store_batch(
        '', batch_tag, match_ids, games, after_versions, after_tags,
        last_versions, request_ids, fingerprints,
        event_appends, event_versions, event_games, event_kinds,
        event_actions, event_request_ids, event_bodies, event_dues) s;
END $$;

-- One group commit. It commits inside itself, so a caller that freezes holds no lock.
CREATE PROCEDURE commit_batch(
    writer text, batch_tag bigint,
    match_ids uuid[], games text[], after_versions integer[], after_tags bigint[],
    last_versions integer[], request_ids text[], fingerprints bigint[],
    event_appends integer[], event_versions integer[], event_games text[], event_kinds text[],
    event_actions text[], event_request_ids text[], event_bodies bytea[], event_dues bigint[],
    changed uuid[], statuses integer[], reseateds boolean[],
    privates boolean[], creators text[], summaries bytea[],
    player_changes integer[], players text[], player_seats text[],
    reserveds boolean[], label_changes integer[], label_keys text[], label_values text[],
    imported uuid[], formats text[], dates text[], texts text[],
    named uuid[], seats integer[], names text[], folded_names text[],
    OUT since bigint, OUT since_tag bigint, OUT verdicts "char"[]
) LANGUAGE plpgsql AS $$
DECLARE
    outcome record;
    stored uuid[];
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    IF current_setting('synchronous_commit') NOT IN ('on', 'remote_apply') THEN
        SET LOCAL synchronous_commit = on;
    END IF;

    outcome := store_batch(
        writer, batch_tag, match_ids, games, after_versions, after_tags,
        last_versions, request_ids, fingerprints,
        event_appends, event_versions, event_games, event_kinds,
        event_actions, event_request_ids, event_bodies, event_dues);
    IF cardinality(changed) > 0 THEN
        stored := ARRAY(
            SELECT a.id FROM unnest(match_ids, outcome.verdicts) a (id, verdict)
            WHERE a.verdict = 's');
        PERFORM project_changes(
            stored, changed, statuses, reseateds, privates, creators, summaries,
            player_changes, players, player_seats);
        PERFORM project_terms(stored, changed, reserveds, label_changes, label_keys, label_values);
    END IF;
    IF cardinality(imported) > 0 THEN
        PERFORM store_sources(
            outcome.since, imported, formats, dates, texts, named, seats, names, folded_names);
    END IF;
    since := outcome.since;
    since_tag := outcome.since_tag;
    verdicts := outcome.verdicts;
    COMMIT;
END $$;

-- As in 0007, but an alarm that is earlier than its match is due is only postponed to that time.
CREATE OR REPLACE FUNCTION take_alarms(games text[], pulses bigint[], most integer)
RETURNS uuid[] LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off
AS $$
DECLARE
    floors timestamptz[] := ARRAY(
        SELECT alarm_floor(g.name, from_micros(g.pulse))
        FROM unnest(games, pulses) WITH ORDINALITY g (name, pulse, n) ORDER BY g.n);
    due uuid[] := '{}';
    rung uuid[];
    -- For each of those, when it is really due, or null if it is due now.
    later timestamptz[];
BEGIN
    -- Early alarms must not use up the places of the due ones behind them.
    FOR round IN 1..100 LOOP
        rung := ARRAY(
            SELECT a.match_id FROM unnest(games, floors, pulses) g (name, floor, pulse), LATERAL (
                SELECT match_id, due_time FROM alarms
                WHERE game = g.name COLLATE "C" AND due_time BETWEEN g.floor AND from_micros(g.pulse)
                ORDER BY due_time LIMIT most - cardinality(due) FOR UPDATE SKIP LOCKED) a
            ORDER BY row_number() OVER (PARTITION BY g.name ORDER BY a.due_time), a.due_time
            LIMIT most - cardinality(due));
        EXIT WHEN cardinality(rung) = 0;
        -- A statement of its own, so that it sees every append that has held one of these locks.
        later := postponed_times(rung, games, pulses);
        UPDATE alarms
        SET due_time = coalesce(later[array_position(rung, match_id)], log_time() + interval '1 second')
        WHERE match_id = ANY (rung);
        due := due || ARRAY(SELECT id FROM unnest(rung, later) r (id, time) WHERE r.time IS NULL);
        EXIT WHEN cardinality(array_remove(later, NULL)) = 0;
    END LOOP;
    RETURN due;
END $$;

-- The due time of each match's last event, or null if that is not after its game's pulse.
CREATE FUNCTION postponed_times(ids uuid[], games text[], pulses bigint[])
RETURNS timestamptz[] LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
AS $$
BEGIN
    RETURN ARRAY(
        SELECT (
            SELECT CASE WHEN due_time > from_micros(pulses[array_position(games, game::text)]) THEN due_time END
            FROM events WHERE match_id = m.id ORDER BY version DESC LIMIT 1)
        FROM unnest(ids) WITH ORDINALITY m (id, n) ORDER BY m.n);
END $$;

-- The unfiltered `feed_rows`, and for each event the tag of the one before it in its match.
CREATE FUNCTION tail_rows(after_position bigint, until bigint, most integer, most_bytes integer)
RETURNS TABLE (
    source text, place bigint, tag bigint, match_id uuid, version integer,
    game text, kind text, action text, body bytea, micros bigint, previous_tag bigint
) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
AS $$
BEGIN
    RETURN QUERY SELECT f.*, (
        SELECT e.tag FROM events e WHERE e.match_id = f.match_id AND e.version = f.version - 1)
    FROM feed_rows(after_position, until, most, most_bytes, '', 0, 1, '{}', false) f;
END $$;

-- All the events of each of the matches that has at most `most`, all of them small, and no gap.
-- `asked` numbers the matches from 1.
CREATE FUNCTION short_matches(ids uuid[], most integer, large_bytes integer) RETURNS TABLE (
    asked bigint, game text, last_tag bigint, kinds text[], actions text[], bodies bytea[]
) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
AS $$
#variable_conflict use_column
BEGIN
    RETURN QUERY SELECT a.n, newest.game::text, newest.tag, page.kinds, page.actions, page.bodies
    FROM unnest(ids) WITH ORDINALITY a (id, n),
        LATERAL (
            SELECT version, tag, game FROM events WHERE match_id = a.id ORDER BY version DESC LIMIT 1
        ) newest,
        LATERAL (
            SELECT array_agg(kind::text) AS kinds, array_agg(action) AS actions, array_agg(body) AS bodies
            FROM (
                SELECT kind, action, body FROM events
                WHERE newest.version <= most AND match_id = a.id AND version > 0 AND game = newest.game
                    AND event_bytes(game, action, body) < large_bytes
                ORDER BY version) e
        ) page
    WHERE cardinality(page.kinds) = newest.version;
END $$;

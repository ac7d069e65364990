SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE TYPE public.event_kind AS ENUM (
    'match_created',
    'action_accepted',
    'position_set',
    'seat_withdrew',
    'match_ended',
    'seat_taken',
    'seat_left',
    'offer_made',
    'offer_answered',
    'taken_back',
    'match_paused',
    'match_resumed',
    'time_added',
    'outage_credited',
    'bot_changed'
);
CREATE PROCEDURE public.append_batch(IN batch_tag bigint, IN match_ids uuid[], IN games text[], IN after_versions integer[], IN after_tags bigint[], IN last_versions integer[], IN request_ids text[], IN fingerprints bigint[], IN event_appends integer[], IN event_versions integer[], IN event_games text[], IN event_kinds text[], IN event_actions text[], IN event_request_ids text[], IN event_bodies bytea[], IN event_dues bigint[], IN changed uuid[], IN statuses integer[], IN reseateds boolean[], IN privates boolean[], IN creators text[], IN summaries bytea[], IN player_changes integer[], IN players text[], IN player_seats text[], IN imported uuid[], IN formats text[], IN dates text[], IN texts text[], IN named uuid[], IN seats integer[], IN names text[], IN folded_names text[], OUT verdicts "char"[])
    LANGUAGE plpgsql
    AS $$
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
    outcome := store_events(
        batch_tag, match_ids, games, after_versions, after_tags,
        last_versions, request_ids, fingerprints,
        event_appends, event_versions, event_games, event_kinds,
        event_actions, event_request_ids, event_bodies, event_dues);
    IF outcome.timed OR cardinality(changed) > 0 THEN
        stored := ARRAY(
            SELECT a.id FROM unnest(match_ids, outcome.verdicts) a (id, verdict)
            WHERE a.verdict = 's');
    END IF;
    IF outcome.timed THEN
        PERFORM set_alarms(stored);
    END IF;
    IF cardinality(changed) > 0 THEN
        PERFORM project_changes(
            stored, changed, statuses, reseateds, privates, creators, summaries,
            player_changes, players, player_seats);
    END IF;
    IF cardinality(imported) > 0 THEN
        PERFORM store_sources(
            outcome.since, imported, formats, dates, texts, named, seats, names, folded_names);
    END IF;
    verdicts := outcome.verdicts;
    COMMIT;
END $$;
CREATE FUNCTION public.count_open_matches(player text) RETURNS bigint
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_custom_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    AS $$
BEGIN
    RETURN (SELECT count(*) FROM matches WHERE creator = player COLLATE "C" AND status <> 2);
END $$;
CREATE PROCEDURE public.drop_stray_alarms()
    LANGUAGE plpgsql
    AS $$
BEGIN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    DELETE FROM alarms a
    WHERE (SELECT version FROM events WHERE match_id = a.match_id AND version = 1) IS NULL;
    COMMIT;
END $$;
CREATE FUNCTION public.event_bytes(game text, action text, body bytea) RETURNS integer
    LANGUAGE sql IMMUTABLE
    RETURN (((64 + octet_length(game)) + COALESCE(octet_length(action), 0)) + octet_length(body));
CREATE FUNCTION public.feed_header(after_position bigint, OUT head_log bigint, OUT head_position bigint, OUT head_tag bigint, OUT after_tag bigint) RETURNS record
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    AS $$
BEGIN
    SELECT log_id, position, tag INTO head_log, head_position, head_tag
    FROM log_head WHERE singleton;
    after_tag := CASE after_position WHEN 0 THEN 0
        ELSE (SELECT tag FROM events WHERE position = after_position) END;
END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.events (
    "position" bigint NOT NULL,
    tag bigint NOT NULL,
    fingerprint bigint,
    due_time timestamp with time zone,
    match_id uuid NOT NULL,
    version integer NOT NULL,
    last_version integer,
    kind public.event_kind NOT NULL,
    game text NOT NULL COLLATE pg_catalog."C",
    action text,
    request_id text COLLATE pg_catalog."C",
    body bytea NOT NULL
);
CREATE FUNCTION public.feed_page(after_position bigint, last_position bigint, most_bytes integer, only_game text, partition_index bigint, partition_count bigint, only_kinds text[]) RETURNS SETOF public.events
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
BEGIN
    RETURN QUERY SELECT (page.e).* FROM (
        SELECT e, row_number() OVER so_far AS n,
            sum(event_bytes(game, action, body)) OVER so_far AS bytes
        FROM events e
        WHERE position > after_position AND position <= last_position AND (
            position = last_position
            OR (cardinality(only_kinds) = 0 OR kind::text = ANY (only_kinds))
            AND (only_game = '' OR game = only_game COLLATE "C") AND (
                partition_count = 1 OR partition_index =
                    ('x' || right(match_id::text, 8))::bit(32)::bigint % partition_count))
        WINDOW so_far AS (ORDER BY position ROWS UNBOUNDED PRECEDING)
    ) page WHERE n = 1 OR bytes <= most_bytes;
END $$;
CREATE FUNCTION public.from_micros(micros bigint) RETURNS timestamp with time zone
    LANGUAGE sql STABLE
    RETURN ('1970-01-01 00:00:00+00'::timestamp with time zone + ((micros)::double precision * '00:00:00.000001'::interval));
CREATE FUNCTION public.latest_events(id uuid, OUT newest_version integer, OUT newest_kind text, OUT newest_start bytea, OUT seats_version integer, OUT seats_kind text, OUT seats_body bytea) RETURNS record
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
BEGIN
    SELECT version, kind,
        CASE WHEN kind = 'match_ended' THEN body ELSE substring(body FOR 4096) END
    INTO newest_version, newest_kind, newest_start
    FROM events WHERE match_id = id ORDER BY version DESC LIMIT 1;
    SELECT version, kind, body INTO seats_version, seats_kind, seats_body
    FROM events WHERE match_id = id AND kind IN ('seat_taken', 'seat_left', 'bot_changed')
    ORDER BY -version LIMIT 1;
END $$;
CREATE FUNCTION public.lease_alarms(moment timestamp with time zone, games text[], most integer) RETURNS uuid[]
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    AS $$
DECLARE
    due uuid[];
BEGIN
    due := ARRAY(
        SELECT a.match_id FROM unnest(games) g (name), LATERAL (
            SELECT match_id, due_time FROM alarms
            WHERE game = g.name COLLATE "C" AND due_time <= moment AND (
                lease_time IS NULL OR lease_time <= moment - interval '1 second'
                OR lease_time > moment + interval '1 second')
            ORDER BY due_time LIMIT most FOR UPDATE SKIP LOCKED) a
        ORDER BY row_number() OVER (PARTITION BY g.name ORDER BY a.due_time), a.due_time LIMIT most);
    IF cardinality(due) > 0 THEN
        UPDATE alarms SET lease_time = moment WHERE match_id = ANY (due);
    END IF;
    RETURN due;
END $$;
CREATE FUNCTION public.list_matches(before_position bigint, most integer, only_game text, only_status integer, only_player text, only_name text, from_date text, to_date text, viewer text) RETURNS TABLE(first_position bigint, id uuid, game_id text, match_status integer, match_summary bytea, newest_version integer, newest_kind text, newest_start bytea, seats_version integer, seats_kind text, seats_body bytea, source_format text, source_date text, source_names text[])
    LANGUAGE plpgsql STABLE
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    AS $_$
DECLARE
    filtered text := concat(
        'SELECT * FROM matches WHERE position < $1',
        CASE WHEN only_game <> '' THEN ' AND game = $3' END,
        CASE WHEN only_status <> 0 THEN ' AND status = $4' END,
        CASE WHEN only_player <> '' THEN ' AND position IN (
            SELECT position FROM match_players
            WHERE player_id = $5 AND cardinality(seats) > 0 AND position < $1)' END,
        CASE WHEN only_name <> '' THEN ' AND position IN (
            SELECT position FROM source_players
            WHERE folded_name BETWEEN $6 AND $6 || chr(1114111) AND position < $1)' END,
        CASE WHEN from_date <> '' OR to_date <> '' THEN ' AND position IN (
            SELECT position FROM sources WHERE date BETWEEN $7 AND $8 AND position < $1)' END);
BEGIN
    -- Public and private matches are found apart, so that hidden ones are never waded through.
    RETURN QUERY EXECUTE concat(
        'SELECT m.position, m.match_id, m.game::text, m.status, m.summary, e.*, s.format, s.date,
            ARRAY(SELECT name FROM source_players WHERE position = s.position ORDER BY seat)
        FROM ((', filtered, ' AND NOT private ORDER BY position DESC LIMIT $2)
            UNION ALL (', filtered, ' AND private',
        CASE WHEN viewer <> '' THEN ' AND position IN (
            SELECT position FROM match_players WHERE player_id = $9 AND position < $1)' END,
        ' ORDER BY position DESC LIMIT $2) ORDER BY position DESC LIMIT $2) m
        CROSS JOIN LATERAL latest_events(m.match_id) e
        LEFT JOIN LATERAL (SELECT * FROM sources WHERE position = m.position LIMIT 1) s ON true
        ORDER BY m.position DESC')
    USING before_position, most, only_game, only_status, only_player, only_name,
        from_date, coalesce(nullif(to_date, ''), '9999-99-99'), viewer;
END $_$;
CREATE FUNCTION public.match_header(id uuid, after_version integer, after_tag bigint, request text, with_text boolean, OUT newest_version integer, OUT ended boolean, OUT start integer, OUT start_tag bigint, OUT receipt_fingerprint bigint, OUT receipt_first integer, OUT receipt_last integer, OUT source_format text, OUT source_date text, OUT source_text text, OUT source_names text[]) RETURNS record
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
BEGIN
    SELECT version, kind = 'match_ended' INTO newest_version, ended
    FROM events WHERE match_id = id ORDER BY version DESC LIMIT 1;
    SELECT version, tag INTO start, start_tag
    FROM events WHERE match_id = id AND version = after_version AND tag = coalesce(after_tag, tag);
    start := coalesce(start, 0);
    start_tag := coalesce(start_tag, 0);
    IF request <> '' THEN
        SELECT fingerprint, version, last_version
        INTO receipt_fingerprint, receipt_first, receipt_last
        FROM events WHERE match_id = id AND request_id BETWEEN request AND request COLLATE "C"
        ORDER BY request_id LIMIT 1;
    END IF;
    SELECT s.format, s.date, CASE WHEN with_text THEN s.text END,
        ARRAY(SELECT name FROM source_players WHERE position = s.position ORDER BY seat)
    INTO source_format, source_date, source_text, source_names
    FROM sources s
    WHERE s.position = (SELECT position FROM events WHERE match_id = id AND version = 1);
END $$;
CREATE FUNCTION public.match_page(id uuid, after_version integer, most integer, large_bytes integer, OUT versions integer[], OUT tags bigint[], OUT games text[], OUT kinds text[], OUT actions text[], OUT bodies bytea[]) RETURNS record
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
BEGIN
    SELECT array_agg(version), array_agg(tag), array_agg(game), array_agg(kind::text),
        array_agg(CASE WHEN fits THEN action END), array_agg(CASE WHEN fits THEN body END)
    INTO versions, tags, games, kinds, actions, bodies
    FROM (
        SELECT version, tag, game, kind, action, body,
            version = after_version + 1 OR event_bytes(game, action, body) < large_bytes AS fits
        FROM events WHERE match_id = id AND version > after_version
        ORDER BY version LIMIT most
    ) page;
END $$;
CREATE FUNCTION public.match_seating(ids uuid[]) RETURNS TABLE(id uuid, player text, held integer[])
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
BEGIN
    RETURN QUERY SELECT m.id, p.player_id::text, p.seats
    FROM unnest(ids) m (id),
        LATERAL (SELECT position FROM events WHERE match_id = m.id AND version = 1 LIMIT 1) e,
        LATERAL (
            SELECT * FROM match_players WHERE position BETWEEN e.position AND e.position
            ORDER BY position OFFSET 0) p
    WHERE p.seats <> '{}';
END $$;
CREATE FUNCTION public.missed_events(ids uuid[], after_versions integer[], after_tags bigint[], most integer, large_bytes integer) RETURNS TABLE(asked bigint, version integer, tag bigint, game text, kind text, action text, body bytea)
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
#variable_conflict use_column
BEGIN
    RETURN QUERY SELECT a.n, e.version, e.tag, e.game, e.kind::text, e.action, e.body
    FROM unnest(ids, after_versions, after_tags) WITH ORDINALITY a (id, version, tag, n),
        LATERAL (SELECT tag FROM events WHERE match_id = a.id AND version = a.version LIMIT 1) known,
        LATERAL (
            SELECT * FROM events WHERE match_id = a.id AND version > a.version
            ORDER BY version LIMIT most
        ) e
    WHERE known.tag = a.tag AND event_bytes(e.game, e.action, e.body) < large_bytes;
END $$;
CREATE FUNCTION public.note_pulses(moment timestamp with time zone, games text[]) RETURNS void
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
DECLARE
    name text COLLATE "C";
    previous timestamptz;
    old timestamptz := moment - interval '500 milliseconds';
    wrote boolean := false;
    down text[] := '{}';
    starts timestamptz[] := '{}';
BEGIN
    FOREACH name IN ARRAY games LOOP
        SELECT poll_time INTO previous FROM pulses WHERE game = name;
        CONTINUE WHEN previous > old;
        IF previous IS NULL THEN
            INSERT INTO pulses VALUES (name, moment) ON CONFLICT DO NOTHING;
        END IF;
        -- Another poll may have come first. Then this waits for it, and sees what it wrote.
        SELECT poll_time INTO previous FROM pulses WHERE game = name FOR UPDATE;
        CONTINUE WHEN previous > old;
        UPDATE pulses SET poll_time = moment WHERE game = name;
        wrote := true;
        IF moment - previous > interval '3 seconds' THEN
            down := down || name;
            starts := starts || previous;
        END IF;
    END LOOP;
    IF wrote THEN
        PERFORM record_outages(moment, down, starts);
    END IF;
END $$;
CREATE FUNCTION public.player_news(player text, after_position bigint, most integer) RETURNS TABLE(place bigint, began bigint, held integer[])
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
DECLARE
    -- A page reaches only so many new matches, or each page would sort all that is left.
    horizon bigint := (
        SELECT position FROM match_players
        WHERE (player_id, position) > (player, after_position) AND player_id <= player
            AND seats <> '{}'
        ORDER BY player_id, position OFFSET 63 LIMIT 1);
    until bigint := coalesce(horizon, 9223372036854775807);
    given integer;
BEGIN
    RETURN QUERY SELECT e.position, p.position, p.seats
    FROM (
        SELECT * FROM match_players
        WHERE player_id >= player AND (player_id, position) <= (player, until) AND seats <> '{}'
        ORDER BY player_id, position OFFSET 0) p,
        LATERAL (SELECT match_id FROM events WHERE position = p.position LIMIT 1) m,
        LATERAL (
            SELECT position FROM events WHERE match_id = m.match_id
            ORDER BY version DESC LIMIT 1) newest,
        LATERAL (
            SELECT position FROM events
            WHERE newest.position > after_position
                AND match_id = m.match_id AND position + 0 > after_position
            ORDER BY version LIMIT most) e
    WHERE e.position <= until
    ORDER BY e.position LIMIT most;
    GET DIAGNOSTICS given = ROW_COUNT;
    IF given < most AND horizon IS NULL THEN
        RETURN NEXT;
    END IF;
END $$;
CREATE FUNCTION public.player_page(player text, after_position bigint, after_match bigint, most integer, most_bytes integer) RETURNS TABLE(stored public.events, began bigint, held integer[])
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    AS $$
DECLARE
    place bigint;
    bytes bigint := 0;
    is_first boolean := true;
BEGIN
    FOR place, began, held IN
        SELECT * FROM player_standing(player, after_position, after_match, most)
        WHERE after_match IS NOT NULL
        UNION ALL
        SELECT * FROM player_news(player, after_position, most) WHERE after_match IS NULL
    LOOP
        stored := (SELECT e FROM events e WHERE position = place);
        bytes := bytes + event_bytes(stored.game, stored.action, stored.body);
        EXIT WHEN bytes > most_bytes AND NOT is_first;
        is_first := false;
        RETURN NEXT;
    END LOOP;
END $$;
CREATE FUNCTION public.player_standing(player text, as_of bigint, after_match bigint, most integer) RETURNS TABLE(place bigint, began bigint, held integer[])
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
DECLARE
    given integer;
BEGIN
    RETURN QUERY SELECT newest.position, p.position, p.seats
    FROM match_players p,
        LATERAL (SELECT match_id FROM events WHERE position = p.position LIMIT 1) m,
        LATERAL (
            SELECT position, kind FROM events WHERE match_id = m.match_id AND position + 0 <= as_of
            ORDER BY version DESC LIMIT 1) newest
    WHERE (p.player_id, p.position) > (player, after_match) AND p.player_id <= player
        AND p.seats <> '{}' AND newest.kind <> 'match_ended'
    ORDER BY p.player_id, p.position LIMIT most;
    GET DIAGNOSTICS given = ROW_COUNT;
    IF given < most THEN
        RETURN NEXT;
    END IF;
END $$;
CREATE PROCEDURE public.poll(IN micros bigint, IN games text[], IN most integer, IN known_digest bigint, OUT due uuid[], OUT new_digest bigint, OUT outage_games text[], OUT outage_starts bigint[], OUT outage_ends bigint[])
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    -- A database that cannot make a move durable must not have a pulse.
    IF current_setting('synchronous_commit') NOT IN ('on', 'remote_apply') THEN
        SET LOCAL synchronous_commit = on;
    END IF;
    SET LOCAL lock_timeout = '3s';
    PERFORM note_pulses(from_micros(micros), games);
    due := lease_alarms(from_micros(micros), games, most);
    SELECT digest INTO STRICT new_digest FROM outages_digest;
    IF new_digest <> known_digest THEN
        -- One statement, so that the digest is that of these rows.
        SELECT (SELECT digest FROM outages_digest),
            array_agg(game), array_agg(to_micros(start_time)), array_agg(to_micros(end_time))
        INTO new_digest, outage_games, outage_starts, outage_ends
        FROM (SELECT * FROM outages ORDER BY end_time, game) o;
    END IF;
    COMMIT;
END $$;
CREATE FUNCTION public.project_changes(only_ids uuid[], changed uuid[], statuses integer[], reseateds boolean[], privates boolean[], creators text[], summaries bytea[], player_changes integer[], players text[], player_seats text[]) RETURNS void
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
DECLARE
    -- Where each match began, or null if it is to be left alone.
    firsts bigint[];
BEGIN
    firsts := ARRAY(
        SELECT CASE WHEN c.id IN (SELECT unnest(only_ids)) THEN
            (SELECT position FROM events WHERE match_id = c.id AND version = 1) END
        FROM unnest(changed) WITH ORDINALITY c (id, n) ORDER BY c.n);
    INSERT INTO matches (position, match_id, status, private, game, creator, summary)
    SELECT c.first, c.id, c.status, c.private,
        (SELECT game FROM events WHERE position = c.first), c.creator, c.summary
    FROM unnest(firsts, changed, statuses, privates, creators, summaries)
        c (first, id, status, private, creator, summary)
    WHERE c.first IS NOT NULL AND c.summary IS NOT NULL;
    FOR n IN 1..cardinality(changed) LOOP
        CONTINUE WHEN firsts[n] IS NULL OR privates[n] IS NOT NULL;
        UPDATE matches SET status = statuses[n] WHERE match_id = changed[n];
        CONTINUE WHEN NOT reseateds[n];
        DELETE FROM match_players WHERE ctid = ANY (ARRAY(
            SELECT ctid FROM match_players WHERE position BETWEEN firsts[n] AND firsts[n]
            ORDER BY position, player_id));
        INSERT INTO match_players (position, player_id, seats)
        SELECT position, creator, '{}' FROM matches WHERE match_id = changed[n] AND creator <> '';
    END LOOP;
    INSERT INTO match_players (position, player_id, seats)
    SELECT firsts[p.change], p.player, p.seats::integer[]
    FROM unnest(player_changes, players, player_seats) p (change, player, seats)
    WHERE firsts[p.change] IS NOT NULL
    ON CONFLICT (player_id, position) DO UPDATE SET seats = excluded.seats;
END $$;
CREATE PROCEDURE public.rebuild_range(IN since bigint, IN until bigint, IN versions integer[], IN changed uuid[], IN statuses integer[], IN reseateds boolean[], IN privates boolean[], IN creators text[], IN summaries bytea[], IN player_changes integer[], IN players text[], IN player_seats text[], OUT stale uuid[])
    LANGUAGE plpgsql
    AS $$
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
    -- It takes a turn like any writer, so no match changes between the look and the commit.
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
                WHERE match_id = c.id AND version > c.version AND kind IN (
                    'seat_taken', 'seat_left', 'bot_changed',
                    'match_paused', 'match_resumed', 'match_ended')
            ) AS is_stale
        FROM unnest(changed, versions) c (id, version) OFFSET 0) looked;
    DELETE FROM matches WHERE match_id = ANY (fresh) OR position = ANY (fresh_firsts);
    DELETE FROM matches
    WHERE (position > since AND position <= until OR position < 1 OR position > head)
        AND position <> ALL (stale_firsts);
    DELETE FROM match_players WHERE position = ANY (fresh_firsts);
    DELETE FROM match_players
    WHERE (position > since AND position <= until OR position < 1 OR position > head)
        AND position <> ALL (stale_firsts);
    PERFORM project_changes(
        fresh, changed, statuses, reseateds, privates, creators, summaries,
        player_changes, players, player_seats);
    PERFORM set_alarms(changed);
    COMMIT;
END $$;
CREATE FUNCTION public.record_outages(moment timestamp with time zone, games text[], starts timestamp with time zone[]) RETURNS void
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
DECLARE
    name text COLLATE "C";
    horizon timestamptz := moment - interval '9600 hours';
BEGIN
    IF cardinality(games) = 0 AND NOT EXISTS (SELECT FROM outages WHERE end_time < horizon) THEN
        RETURN;
    END IF;
    PERFORM FROM outages_digest WHERE singleton FOR UPDATE;
    INSERT INTO outages (start_time, end_time, game)
    SELECT o.start, moment, o.game FROM unnest(games, starts) o (game, start);
    DELETE FROM outages WHERE end_time < horizon;
    FOREACH name IN ARRAY games LOOP
        DELETE FROM outages WHERE game = name AND end_time <= (
            SELECT end_time FROM outages WHERE game = name ORDER BY end_time DESC OFFSET 3000 LIMIT 1);
    END LOOP;
    UPDATE outages_digest SET digest = CASE WHEN EXISTS (SELECT FROM outages)
        THEN uuid_hash_extended(gen_random_uuid(), 0) | 1 ELSE 0 END
    WHERE singleton;
END $$;
CREATE FUNCTION public.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE EXCEPTION 'events are never changed or removed';
END $$;
CREATE FUNCTION public.set_alarms(ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
BEGIN
    DELETE FROM alarms WHERE match_id = ANY (ids);
    INSERT INTO alarms (match_id, due_time, game)
    SELECT m.id, e.due_time, e.game
    FROM unnest(ids) m (id), LATERAL (
        SELECT due_time, game FROM events WHERE match_id = m.id ORDER BY version DESC LIMIT 1) e
    WHERE e.due_time IS NOT NULL;
END $$;
CREATE FUNCTION public.store_events(batch_tag bigint, match_ids uuid[], games text[], after_versions integer[], after_tags bigint[], last_versions integer[], request_ids text[], fingerprints bigint[], event_appends integer[], event_versions integer[], event_games text[], event_kinds text[], event_actions text[], event_request_ids text[], event_bodies bytea[], event_dues bigint[], OUT since bigint, OUT verdicts "char"[], OUT timed boolean) RETURNS record
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET lock_timeout TO '3s'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
DECLARE
    stored bigint;
BEGIN
    -- A statement of its own, so that the next one's snapshot sees the last writer's commit.
    SELECT position INTO STRICT since FROM log_head WHERE singleton FOR UPDATE;
    SELECT array_agg(verdict), bool_or(had_alarm) INTO verdicts, timed FROM (
        SELECT newest.due_time IS NOT NULL AS had_alarm, CASE
            WHEN receipt.fingerprint = a.fingerprint THEN 'd' -- duplicate
            WHEN receipt.fingerprint IS NOT NULL THEN 'r' -- reused id
            WHEN coalesce(newest.version, 0) <> a.version
                OR coalesce(newest.tag, 0) <> a.tag THEN 'c' -- conflict
            WHEN newest.kind = 'match_ended' THEN 'e' -- ended
            WHEN newest.game <> a.game THEN 'g' -- another game
            ELSE 's' -- stored
        END::"char" AS verdict
        FROM unnest(match_ids, games, after_versions, after_tags, request_ids, fingerprints)
            WITH ORDINALITY a (id, game, version, tag, request_id, fingerprint, n)
        LEFT JOIN LATERAL (
            -- With `=` in place of the ordered range, the index by version could serve too.
            SELECT fingerprint FROM events
            WHERE match_id = a.id AND request_id BETWEEN a.request_id AND a.request_id
            ORDER BY request_id LIMIT 1
        ) receipt ON true
        LEFT JOIN LATERAL (
            SELECT version, tag, kind, game, due_time FROM events
            WHERE match_id = a.id ORDER BY version DESC LIMIT 1
        ) newest ON true
        ORDER BY a.n) judged;
    timed := timed OR cardinality(event_dues) > 0;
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
    IF stored > 0 THEN
        UPDATE log_head SET position = since + stored, tag = batch_tag WHERE singleton;
        NOTIFY teban_events;
    END IF;
END $$;
CREATE FUNCTION public.store_sources(since bigint, imported uuid[], formats text[], dates text[], texts text[], named uuid[], seats integer[], names text[], folded_names text[]) RETURNS void
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
BEGIN
    INSERT INTO sources (position, format, date, text)
    SELECT e.position, s.format, nullif(s.date, ''), s.text
    FROM unnest(imported, formats, dates, texts) s (id, format, date, text),
        LATERAL (SELECT * FROM events WHERE match_id = s.id AND version = 1 LIMIT 1) e
    WHERE e.position > since;
    INSERT INTO source_players (position, seat, name, folded_name)
    SELECT e.position, p.seat, p.name, p.folded_name
    FROM unnest(named, seats, names, folded_names) p (id, seat, name, folded_name),
        LATERAL (SELECT * FROM events WHERE match_id = p.id AND version = 1 LIMIT 1) e
    WHERE e.position > since;
END $$;
CREATE FUNCTION public.to_micros(moment timestamp with time zone) RETURNS bigint
    LANGUAGE sql STABLE
    RETURN ((EXTRACT(epoch FROM moment) * (1000000)::numeric))::bigint;
CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);
CREATE TABLE public.alarms (
    match_id uuid NOT NULL,
    due_time timestamp with time zone NOT NULL,
    lease_time timestamp with time zone,
    game text NOT NULL COLLATE pg_catalog."C"
)
WITH (autovacuum_vacuum_scale_factor='0.05', autovacuum_vacuum_threshold='1000');
CREATE TABLE public.log_head (
    log_id bigint NOT NULL,
    "position" bigint NOT NULL,
    tag bigint NOT NULL,
    oldest_schema integer NOT NULL,
    singleton boolean DEFAULT true NOT NULL,
    CONSTRAINT log_head_singleton_check CHECK (singleton)
);
CREATE TABLE public.match_players (
    "position" bigint NOT NULL,
    player_id text NOT NULL COLLATE pg_catalog."C",
    seats integer[] NOT NULL
);
CREATE TABLE public.matches (
    "position" bigint NOT NULL,
    match_id uuid NOT NULL,
    status integer NOT NULL,
    private boolean NOT NULL,
    game text NOT NULL COLLATE pg_catalog."C",
    creator text NOT NULL COLLATE pg_catalog."C",
    summary bytea NOT NULL
);
CREATE TABLE public.outages (
    start_time timestamp with time zone NOT NULL,
    end_time timestamp with time zone NOT NULL,
    game text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.outages_digest (
    digest bigint NOT NULL,
    singleton boolean DEFAULT true NOT NULL,
    CONSTRAINT outages_digest_singleton_check CHECK (singleton)
);
CREATE TABLE public.player_names (
    player_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL
);
CREATE TABLE public.pulses (
    game text NOT NULL COLLATE pg_catalog."C",
    poll_time timestamp with time zone NOT NULL
);
CREATE TABLE public.source_players (
    "position" bigint NOT NULL,
    seat integer NOT NULL,
    name text NOT NULL,
    folded_name text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.sources (
    "position" bigint NOT NULL,
    format text NOT NULL,
    date text COLLATE pg_catalog."C",
    text text NOT NULL
);
INSERT INTO public._sqlx_migrations VALUES
	(1, 'log', '2026-12-30 00:32:52.06844+00', true, '\xdcc5a6af8670627ee3efe6d52db87e16b1e631a4b7ba5a3c5d45f1d21d0e6550f1a7233a47b6dc23162fe7a48fad9d94', 144342108),
	(2, 'append', '2026-12-30 00:32:52.21663+00', true, '\xae9098e6c0d00bf6e7171a6d2b1af6e0dc3210e4f600646f86fc5c46b8b693e74922fcf17849bb7e478cc6e3c026ddbd', 8081005),
	(3, 'read', '2026-12-30 00:32:52.228697+00', true, '\x373127d7b0a46eb3237c3f1ba26cce47b40155ed9095370abdb869479f0ff93e14406ec0b740b75105cabe2e9bdc637a', 8259446),
	(4, 'rebuild', '2026-12-30 00:32:52.240668+00', true, '\x755650769120fc3c70cfa7ff3ca2b80d15eafcf51e1d5d104235c6edcf6abd1df814b3570ff49603b82786999400439f', 3891248),
	(5, 'players', '2026-12-30 00:32:52.248723+00', true, '\x924b45f3e4cbfc829616115b451c8b8e46ec26f84f7c2d558db1bcdb2a0c1920ce8490a42badf78794d4f71bc1ab6997', 11841232),
	(6, 'poll', '2026-12-30 00:32:52.264724+00', true, '\x6679d4a942d9d5d20d3598216b4278d7520e2944f6380a6befda9ed507f74d6dfb89109302034504bf18a9132a766fb2', 24039229);
INSERT INTO public.alarms VALUES
	('b8fbd2b7-f42d-8853-bbaa-0ce5d85dda63', '2026-12-30 00:43:15.717484+00', NULL, 'shogi'),
	('454c839e-994f-8850-8bd6-52fd807be9e4', '2026-12-30 00:43:16.677831+00', NULL, 'shogi'),
	('a1f07db2-d155-88b9-8c45-ffad63e997ce', '2026-12-30 00:43:16.033481+00', NULL, 'shogi'),
	('15d021ea-d591-8179-8c9e-7d81872073eb', '2027-01-01 00:33:16.161521+00', NULL, 'shogi'),
	('3c6cf74c-c268-8453-b625-46fd06d3d9ce', '2027-12-30 00:33:16.113417+00', NULL, 'shogi'),
	('df2ae0e3-8cbb-89a6-aff7-f0080cdca520', '2027-12-30 00:33:16.570065+00', NULL, 'blokus');
INSERT INTO public.events VALUES
	(1, -4317600278292413428, 6210600296959268201, '2026-12-31 00:32:53.033563+00', '0b8f00c9-dfaa-8049-8515-ed8b2c67c909', 1, 1, 'match_created', 'shogi', NULL, 'request-0', '\x3c20012a0b08b5a2d1d90610f8c280103203616e6e38034201004a140a070a0308d80410030a070a0308d80410031200520b08b5c5d6d90610f8c280100a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a002001280232160a0308d804120208051a02081e20033205108084af5f380142040880a305'),
	(2, -8043181799161463036, -6584848287758843141, '2026-12-30 00:44:23.728051+00', '0b8f00c9-dfaa-8049-8515-ed8b2c67c909', 2, 2, 'seat_taken', 'shogi', NULL, 'request-1', '\x3d20012a0c08b5a2d1d90610b8d6e5fb013202637938014201004a140a070a0308d80410030a070a0308d80410031200520c08e7a7d1d90610b8da94db02080112050a03616e6e12040a026379'),
	(3, -3462990841652040868, -4468914047633809938, '2026-12-31 00:32:53.558375+00', '0b8f00c9-dfaa-8049-8515-ed8b2c67c909', 3, 3, 'seat_left', 'shogi', NULL, 'request-2', '\x3d20012a0c08b5a2d1d90610d8c0a08a023202637938034201004a140a070a0308d80410030a070a0308d80410031200520c08b5c5d6d90610d8c0a08a02080112050a03616e6e1200'),
	(4, -7391839078586525028, -4915081651211195167, '2026-12-30 00:44:23.783137+00', '0b8f00c9-dfaa-8049-8515-ed8b2c67c909', 4, 4, 'seat_taken', 'shogi', NULL, 'request-3', '\x3f20012a0c08b5a2d1d90610e8ed8796023204686f737438014201004a140a070a0308d80410030a070a0308d80410031200520c08e7a7d1d90610e8f1b6f502080112050a03616e6e12040a02626f'),
	(5, 7475654737927563752, -1269860939759782846, '2026-12-30 00:44:23.82333+00', '0b8f00c9-dfaa-8049-8515-ed8b2c67c909', 5, 5, 'action_accepted', 'shogi', '7g7f', 'request-4', '\x3e20012a0c08b5a2d1d90610d0859da9023203616e6e38014201014a140a070a0308dd0410030a070a0308d80410031200520c08e7a7d1d90610d089cc88031a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(6, -5508410089893468393, 4786860748726511675, '2026-12-30 00:44:28.886209+00', '0b8f00c9-dfaa-8049-8515-ed8b2c67c909', 6, 6, 'action_accepted', 'shogi', '3c3d', 'request-5', '\x3d20012a0c08b5a2d1d90610e8ef9ac7023202626f38014201004a140a070a0308dd0410030a070a0308dd0410031200520c08eca7d1d90610e8f3c9a60308011a2c0a170a086a6170616e657365120b1a09efbc93e59b9be6ada90a110a077765737465726e12061a04502d3364212d7b5d4c407b940f'),
	(7, -5071166105732051827, 5869200858397343825, '2026-12-30 00:44:28.886209+00', '0b8f00c9-dfaa-8049-8515-ed8b2c67c909', 7, 7, 'offer_made', 'shogi', NULL, 'request-6', '\x4220012a0c08b5a2d1d90610d0cee0d0023202626f38014201004a190a070a0308dd0410030a070a0308dd041003120510e8dec509520c08eca7d1d90610e8f3c9a603080210011a01002005'),
	(8, 8000557624226170761, 1101491332581266080, '2026-12-30 00:44:28.886209+00', '0b8f00c9-dfaa-8049-8515-ed8b2c67c909', 8, 9, 'offer_answered', 'shogi', NULL, 'request-7', '\x4320012a0c08b5a2d1d90610f0bbafd8023203616e6e38014201004a190a070a0308dd0410030a070a0308dd04100312051088cc9411520c08eca7d1d90610e8f3c9a6031001'),
	(9, 8000557624226170761, NULL, '2026-12-30 00:44:23.922198+00', '0b8f00c9-dfaa-8049-8515-ed8b2c67c909', 9, NULL, 'taken_back', 'shogi', NULL, NULL, '\x3e20012a0c08b5a2d1d90610f0bbafd8023203616e6e38014201014a140a070a0308dd0410030a070a0308d80410031200520c08e7a7d1d90610f0bfdeb703080110051801'),
	(10, 4127015374526091920, 5336294250281578380, '2026-12-30 00:44:23.922198+00', '0b8f00c9-dfaa-8049-8515-ed8b2c67c909', 10, 10, 'offer_made', 'shogi', NULL, 'request-8', '\x4320012a0c08b5a2d1d90610c8e6eeee023203616e6e38014201014a190a070a0308dd0410030a070a0308d8041003120510d8aabf16520c08e7a7d1d90610f0bfdeb70308011a0101'),
	(11, -3338174762004078041, -376433948916015808, '2026-12-30 00:44:23.922198+00', '0b8f00c9-dfaa-8049-8515-ed8b2c67c909', 11, 11, 'offer_answered', 'shogi', NULL, 'request-9', '\x4220012a0c08b5a2d1d9061090bf82f8023202626f38014201014a190a070a0308dd0410030a070a0308d8041003120510a083d31f520c08e7a7d1d90610f0bfdeb7030801'),
	(12, -6571580391443498542, 3570447744452209279, NULL, '0b8f00c9-dfaa-8049-8515-ed8b2c67c909', 12, 12, 'match_paused', 'shogi', NULL, 'request-10', '\x3620012a0c08b5a2d1d9061090e88cfe023204686f737438044201014a190a070a0308dd0410030a070a0308d8041003120510a0acdd25'),
	(13, 7516067744195649190, -3736107166110932104, NULL, '0b8f00c9-dfaa-8049-8515-ed8b2c67c909', 13, 13, 'time_added', 'shogi', NULL, 'request-11', '\x3620012a0c08b5a2d1d90610d8d9f185033204686f737438044201014a190a070a0308dd0410030a070a0308f6041003120510a0acdd2508011202081e'),
	(14, 7480120207492702292, -8356246422186089287, '2026-12-30 00:44:53.950626+00', '0b8f00c9-dfaa-8049-8515-ed8b2c67c909', 14, 14, 'match_resumed', 'shogi', NULL, 'request-12', '\x4420012a0c08b5a2d1d90610f0f5d38b033204686f737438014201014a190a070a0308dd0410030a070a0308f6041003120510a0acdd25520c0885a8d1d90610d0cda5c503'),
	(15, -8956905379289811441, -6239661901314368476, '2026-12-30 00:44:29.06967+00', '0b8f00c9-dfaa-8049-8515-ed8b2c67c909', 15, 15, 'action_accepted', 'shogi', '8c8d', 'request-13', '\x3c20012a0c08b5a2d1d90610f0b8d89e033202626f38014201004a140a070a0308dd0410030a070a0308fb0410031200520b08eda7d1d90610f0a89c2108011a2c0a170a086a6170616e657365120b1a09efbc98e59b9be6ada90a110a077765737465726e12061a04502d386421317a7012eb1bd4e5'),
	(16, 7190084574929010554, 312798320675575103, NULL, '0b8f00c9-dfaa-8049-8515-ed8b2c67c909', 16, 17, 'seat_withdrew', 'shogi', NULL, 'request-14', '\x2c20012a0c08b5a2d1d90610d098e1a9033202626f38014a140a070a0308dd0410030a070a0308fb04100312000801120652455349474e'),
	(17, 7190084574929010554, NULL, NULL, '0b8f00c9-dfaa-8049-8515-ed8b2c67c909', 17, NULL, 'match_ended', 'shogi', NULL, NULL, '\x2c20012a0c08b5a2d1d90610d098e1a9033202626f38024a140a070a0308dd0410030a070a0308fb04100312000a0b0a0652455349474e1201001210000000000000f03f00000000000000001a0f0a0a5749544844524157414c120100'),
	(18, 5560613870347831789, 5955503498842816963, NULL, '6d9178ad-14e0-861a-ad7a-fa00251489db', 1, 2, 'match_created', 'shogi', NULL, 'request-15', '\x1a20012a0c08b5a2d1d90610b09eefbc033203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2003280242040880a3054a2a0a2430623866303063392d646661612d383034392d383531352d65643862326336376339303910051801'),
	(19, 5560613870347831789, NULL, NULL, '6d9178ad-14e0-861a-ad7a-fa00251489db', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1a20012a0c08b5a2d1d90610b09eefbc033203616e6e38014201011a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(20, 7620609411046359925, -3958683950280704416, NULL, '94f35136-3610-8256-bc56-b04aedb07a9b', 1, 3, 'match_created', 'shogi', NULL, 'request-16', '\x1a20012a0c08b5a2d1d90610d084bdd3033203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a0263792003280142040880a3054a2a0a2430623866303063392d646661612d383034392d383531352d65643862326336376339303910111802'),
	(21, 7620609411046359925, NULL, NULL, '94f35136-3610-8256-bc56-b04aedb07a9b', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1a20012a0c08b5a2d1d90610d084bdd3033203616e6e38014201011a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(22, 7620609411046359925, NULL, NULL, '94f35136-3610-8256-bc56-b04aedb07a9b', 3, NULL, 'action_accepted', 'shogi', '8c8d', NULL, '\x1a20012a0c08b5a2d1d90610d084bdd3033203616e6e380142010008011a2c0a170a086a6170616e657365120b1a09efbc98e59b9be6ada90a110a077765737465726e12061a04502d386421317a7012eb1bd4e5'),
	(23, -1279362363560488135, -1036647850013683236, NULL, '94f35136-3610-8256-bc56-b04aedb07a9b', 4, 4, 'match_ended', 'shogi', NULL, 'request-17', '\x1720012a0b08b6a2d1d9061098f3ce023204686f737438020a110a0c41444a554449434154494f4e120101121000000000000000000000000000000000'),
	(24, 4390393109024032955, 0, NULL, 'aebcd29b-a47a-85e2-be71-cf52f85b4983', 1, 3, 'match_created', 'shogi', NULL, '82852100-0edd-4c1b-9f90-c45f05eb5195', '\x1a20012a0b08b6a2d1d90610a0dff0193204686f737438014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a040a0263791a050a03616e6e2003280142040880a3054a2a0a2430623866303063392d646661612d383034392d383531352d65643862326336376339303910111802522439346633353133362d333631302d383235362d626335362d623034616564623037613962'),
	(25, 4390393109024032955, NULL, NULL, 'aebcd29b-a47a-85e2-be71-cf52f85b4983', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1a20012a0b08b6a2d1d90610a0dff0193204686f737438014201011a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(26, 4390393109024032955, NULL, NULL, 'aebcd29b-a47a-85e2-be71-cf52f85b4983', 3, NULL, 'action_accepted', 'shogi', '8c8d', NULL, '\x1a20012a0b08b6a2d1d90610a0dff0193204686f7374380142010008011a2c0a170a086a6170616e657365120b1a09efbc98e59b9be6ada90a110a077765737465726e12061a04502d386421317a7012eb1bd4e5'),
	(27, 6010566235780125177, 0, '2026-12-31 00:32:54.118293+00', '7858a842-3dae-8265-af6a-208f8a8e7847', 1, 1, 'match_created', 'shogi', NULL, '9de11076-5aab-41dc-bb01-3cfe9394647d', '\x3c20012a0b08b6a2d1d906108884b4383203616e6e38034201004a140a070a0308d80410030a070a0308d80410031200520b08b6c5d6d906108884b4380a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a060a02626f10011a050a03616e6e2001280232160a0308d804120208051a02081e20033205108084af5f380142040880a305522430623866303063392d646661612d383034392d383531352d656438623263363763393039'),
	(28, -7090469886479761708, 0, '2026-12-30 00:44:24.372905+00', '7858a842-3dae-8265-af6a-208f8a8e7847', 2, 2, 'seat_taken', 'shogi', NULL, 'ddaaf471-6d3f-4e02-9f1c-0cd00fe4c88a', '\x3c20012a0b08b6a2d1d90610a8a4b9523202626f38014201004a140a070a0308d80410030a070a0308d80410031200520c08e8a7d1d90610a8a8e8b10112040a02626f12050a03616e6e'),
	(29, -1460785228832973355, 3403244855852563213, '2026-12-30 00:44:24.372905+00', '7858a842-3dae-8265-af6a-208f8a8e7847', 3, 3, 'offer_made', 'shogi', NULL, 'request-21', '\x4120012a0b08b6a2d1d9061098bdc65e3202626f38014201004a190a070a0308d80410030a070a0308d8041003120510f0988d0c520c08e8a7d1d90610a8a8e8b10108011a0101'),
	(30, 1884802477749949713, -7434817807643180199, '2026-12-30 00:44:24.372905+00', '7858a842-3dae-8265-af6a-208f8a8e7847', 4, 5, 'offer_answered', 'shogi', NULL, 'request-22', '\x4220012a0b08b6a2d1d90610d0c091643203616e6e38014201004a190a070a0308d80410030a070a0308d8041003120510a89cd811520c08e8a7d1d90610a8a8e8b10108011001'),
	(31, 1884802477749949713, NULL, NULL, '7858a842-3dae-8265-af6a-208f8a8e7847', 5, NULL, 'match_ended', 'shogi', NULL, NULL, '\x2c20012a0b08b6a2d1d90610d0c091643203616e6e38024a140a070a0308d80410030a070a0308d804100312000a060a0444524157121000000000000000000000000000000000'),
	(32, -6043263321501809684, -6747562175604041577, NULL, '9f142543-89dd-81ae-903a-68b1bbf64056', 1, 1, 'match_created', 'blokus', NULL, 'request-23', '\x1920012a0b08b6a2d1d90610b8b899713203616e6e38014201000a2f0a07636c617373696312240a120a0773636f72696e6712071a0562617369630a0e0a05737461727412051a03616e791201311a050a03616e6e1a040a02626f1a040a0263791a040a0264692001280142040880a305'),
	(33, -1439811623189913737, -6562335864826140338, NULL, '9f142543-89dd-81ae-903a-68b1bbf64056', 2, 2, 'action_accepted', 'blokus', 'a19,a20,b20', 'request-24', '\x1a20012a0c08b6a2d1d90610c8cff590013203616e6e38014201011a240a130a06636f6c6f7572120911000000000000f03f0a0d0a05706965636512041a025633212021cdbd0c3e482a'),
	(34, 5370167160049546373, 417693954280725571, NULL, '9f142543-89dd-81ae-903a-68b1bbf64056', 3, 3, 'action_accepted', 'blokus', 't20', 'request-25', '\x1920012a0c08b6a2d1d9061088fbb9b4013202626f380142010208011a230a130a06636f6c6f757212091100000000000000400a0c0a05706965636512031a01312185a1351da8ec2e08'),
	(35, 5051071333704273954, -6854777833098091135, NULL, '9f142543-89dd-81ae-903a-68b1bbf64056', 4, 4, 'offer_made', 'blokus', NULL, 'request-26', '\x1920012a0c08b6a2d1d9061080acd5bd013202626f3801420102080210011a030002032002'),
	(36, -3568715873578498913, 2682897587220616246, NULL, '9f142543-89dd-81ae-903a-68b1bbf64056', 5, 5, 'offer_answered', 'blokus', NULL, 'request-27', '\x1a20012a0c08b6a2d1d9061090cac1c9013203616e6e380142010210011a020203'),
	(37, 7657769832714219060, -3718717974169668433, NULL, '9f142543-89dd-81ae-903a-68b1bbf64056', 6, 6, 'offer_answered', 'blokus', NULL, 'request-28', '\x1920012a0c08b6a2d1d90610d89589d101320263793801420102080210011a0103'),
	(38, 7433267808255104449, -8913585021993136462, NULL, '9f142543-89dd-81ae-903a-68b1bbf64056', 7, 8, 'offer_answered', 'blokus', NULL, 'request-29', '\x1920012a0c08b6a2d1d90610a8eaade70132026469380142010208031001'),
	(39, 7433267808255104449, NULL, NULL, '9f142543-89dd-81ae-903a-68b1bbf64056', 8, NULL, 'taken_back', 'blokus', NULL, NULL, '\x1920012a0c08b6a2d1d90610a8eaade701320264693801420101080110021801'),
	(40, -913196901103277096, -4107332202076658311, NULL, '9f142543-89dd-81ae-903a-68b1bbf64056', 9, 9, 'seat_withdrew', 'blokus', NULL, 'request-30', '\x1920012a0c08b6a2d1d9061090bae0f8013202637938014201010802120652455349474e'),
	(41, 7614344965746660794, 2374067456640221014, NULL, 'd9ca0515-76bf-8cbd-a567-ac51655adaf2', 1, 3, 'match_created', 'blokus', NULL, 'request-31', '\x1a20012a0c08b6a2d1d90610a0fdfe8b023203616e6e38014201000a2f0a07636c617373696312240a120a0773636f72696e6712071a0562617369630a0e0a05737461727412051a03616e791201311a050a03616e6e1a050a03616e6e1a050a03616e6e1a050a03616e6e2003280142040880a3054a2a0a2439663134323534332d383964642d383161652d393033612d36386231626266363430353610091802'),
	(42, 7614344965746660794, NULL, NULL, 'd9ca0515-76bf-8cbd-a567-ac51655adaf2', 2, NULL, 'action_accepted', 'blokus', 'a19,a20,b20', NULL, '\x1a20012a0c08b6a2d1d90610a0fdfe8b023203616e6e38014201011a240a130a06636f6c6f7572120911000000000000f03f0a0d0a05706965636512041a025633212021cdbd0c3e482a'),
	(43, 7614344965746660794, NULL, NULL, 'd9ca0515-76bf-8cbd-a567-ac51655adaf2', 3, NULL, 'seat_withdrew', 'blokus', NULL, NULL, '\x1a20012a0c08b6a2d1d90610a0fdfe8b023203616e6e38014201010802120652455349474e'),
	(44, -7827869331280797320, -5793362350326163683, NULL, '9f142543-89dd-81ae-903a-68b1bbf64056', 10, 10, 'match_ended', 'blokus', NULL, 'request-32', '\x1820012a0c08b6a2d1d90610b0d4cc9b023204686f737438020a0e0a0c41444a554449434154494f4e12200000000000000840000000000000000000000000000000000000000000000000'),
	(45, -2524497652862221680, -1450588732775704559, NULL, 'a792ffe5-e693-84bb-9da8-99541bf2be53', 1, 1, 'match_created', 'shogi', NULL, 'request-33', '\x1a20012a0c08b6a2d1d9061090cef0a8023203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a0218012001280142040880a305'),
	(46, 4176320420438556238, -3058985247112773988, '2026-12-30 00:32:57.67071+00', 'a792ffe5-e693-84bb-9da8-99541bf2be53', 2, 2, 'action_accepted', 'shogi', '7g7f', 'request-34', '\x2920012a0c08b6a2d1d90610f0f1e8bf023203616e6e3801420101ca010c08b9a2d1d90610f0f1e8bf021a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(47, 1850289121386794146, 0, NULL, 'a792ffe5-e693-84bb-9da8-99541bf2be53', 3, 3, 'action_accepted', 'shogi', '8b9b', 'c78d0b2d-de91-4f1b-9b46-7154e92b56f0', '\x2020012a0c08b6a2d1d9061090aec7d5023209746562616e3a626f74380142010008011a2c0a170a086a6170616e657365120b1a09efbc99e4ba8ce9a39b0a110a077765737465726e12061a04522d3962210db7ac142971df15'),
	(48, 9018671830451096578, -1991661199002968862, NULL, 'a792ffe5-e693-84bb-9da8-99541bf2be53', 4, 5, 'seat_withdrew', 'shogi', NULL, 'request-35', '\x1720012a0c08b6a2d1d9061088dc80ff023203616e6e3801120652455349474e'),
	(49, 9018671830451096578, NULL, NULL, 'a792ffe5-e693-84bb-9da8-99541bf2be53', 5, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08b6a2d1d9061088dc80ff023203616e6e38020a0b0a0652455349474e12010112100000000000000000000000000000f03f1a0f0a0a5749544844524157414c120101'),
	(50, -7423401008724582688, 4761600189575897137, '2026-12-30 00:32:55.833485+00', 'ea4ab04a-058c-8cb1-9fe2-7d78208d057b', 1, 1, 'match_created', 'shogi', NULL, 'request-36', '\x2920012a0c08b6a2d1d90610c8f1b78d033203616e6e3801420100ca010c08b7a2d1d90610c8f1b78d030a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f2001280142040880a3055a060a0208011001'),
	(51, -5811959479778378589, 0, '2026-12-30 00:32:59.056099+00', 'ea4ab04a-058c-8cb1-9fe2-7d78208d057b', 2, 2, 'bot_changed', 'shogi', NULL, '7cfb4d46-cc40-4c2f-8396-ec054ab977cd', '\x2220012a0b08b8a2d1d90610b881e01a3801420100ca010b08bba2d1d90610b881e01a12070a03616e6e180112040a02626f'),
	(52, 531426318060844856, 0, '2026-12-30 00:32:57.093173+00', 'ea4ab04a-058c-8cb1-9fe2-7d78208d057b', 3, 3, 'action_accepted', 'shogi', '2h7h', '1399195d-9ca1-43ce-957a-78495666ad57', '\x2d20012a0b08b8a2d1d9061088eab62c3209746562616e3a626f743801420101ca010b08b9a2d1d9061088eab62c1a2c0a170a086a6170616e657365120b1a09efbc97e585abe9a39b0a110a077765737465726e12061a04522d3768215596ae34d9c6207a'),
	(53, -8173427301840222236, -3207810927759248300, NULL, 'ea4ab04a-058c-8cb1-9fe2-7d78208d057b', 4, 4, 'match_paused', 'shogi', NULL, 'request-37', '\x1a20012a0b08b8a2d1d90610b0e5ce563204686f73743804420101'),
	(54, 1453308405101903766, 309924648042891951, NULL, 'ea4ab04a-058c-8cb1-9fe2-7d78208d057b', 5, 5, 'bot_changed', 'shogi', NULL, 'request-38', '\x1920012a0b08b8a2d1d90610c089bc613203616e6e380442010112050a03616e6e12040a02626f'),
	(55, -5729008255198668818, 2554260670033662570, NULL, 'ea4ab04a-058c-8cb1-9fe2-7d78208d057b', 6, 6, 'bot_changed', 'shogi', NULL, 'request-39', '\x1820012a0b08b8a2d1d90610b8a3a66f3202626f3804420101080112050a03616e6e12060a02626f1802'),
	(56, -2286412991175634147, 2934352153319031351, '2026-12-30 00:32:56.270933+00', 'cb026e20-0606-8783-b655-1f1c37cdb2cc', 1, 1, 'match_created', 'shogi', NULL, 'request-40', '\x2720012a0b08b8a2d1d90610888bb67c3203616e6e3803420100520c08b8a2d1d9061088b89881010a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a002001280142051080ade204'),
	(57, 8113253406505970475, 0, NULL, 'cb026e20-0606-8783-b655-1f1c37cdb2cc', 2, 2, 'match_ended', 'shogi', NULL, '29c7c863-26ca-4890-800e-c68393c8f80c', '\x1220012a0c08b8a2d1d90610888bdf980138020a090a0745585049524544121000000000000000000000000000000000'),
	(58, 656272385780946544, -5049818241611080732, '2026-12-31 00:32:56.400921+00', 'b7c2c373-9f3c-8277-9e4c-28284532c493', 1, 1, 'match_created', 'shogi', NULL, 'request-41', '\x2820012a0c08b8a2d1d90610a8a396bf013203616e6e3803420100520c08b8c5d6d90610a8a396bf010a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a060a02626f10012001280142040880a305'),
	(59, 8877258193818057878, 1719591391806931361, NULL, 'b7c2c373-9f3c-8277-9e4c-28284532c493', 2, 2, 'match_ended', 'shogi', NULL, 'request-42', '\x1720012a0c08b8a2d1d90610e8a1a8ce013203616e6e38020a090a0741424f52544544121000000000000000000000000000000000'),
	(60, 5941796458780915048, -1715253951611394093, '2026-12-30 00:33:56.473725+00', 'cd8e8954-386a-8843-8fdf-f28b272d0b3e', 1, 1, 'match_created', 'shogi', NULL, 'request-43', '\x3820012a0c08b8a2d1d90610c8f0f1e1013203616e6e38014201004a0e0a040a00103c0a040a00103c1200520c08f4a2d1d90610c8f0f1e1010a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f2001280132081a020801203c320042040880a305'),
	(61, 6224468429835889575, 5075730005019599001, '2026-12-30 00:33:57.741687+00', 'cd8e8954-386a-8843-8fdf-f28b272d0b3e', 2, 2, 'action_accepted', 'shogi', '7g7f', 'request-44', '\x3820012a0c08b9a2d1d90610d8fdd4e1023203616e6e38014201014a0e0a040a00103b0a040a00103c1200520c08f5a2d1d90610d8fdd4e1021a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(62, -9054152800626486786, -6848208114215749442, NULL, 'cd8e8954-386a-8843-8fdf-f28b272d0b3e', 3, 4, 'seat_withdrew', 'shogi', NULL, 'request-45', '\x2720012a0c08b9a2d1d90610a8a7c6f1023203616e6e38014a0e0a040a00103b0a040a00103c1200120652455349474e'),
	(63, -9054152800626486786, NULL, NULL, 'cd8e8954-386a-8843-8fdf-f28b272d0b3e', 4, NULL, 'match_ended', 'shogi', NULL, NULL, '\x2720012a0c08b9a2d1d90610a8a7c6f1023203616e6e38024a0e0a040a00103b0a040a00103c12000a0b0a0652455349474e12010112100000000000000000000000000000f03f1a0f0a0a5749544844524157414c120101'),
	(64, 4731175070608671015, -1178231555436013658, '2026-12-30 00:33:01.015447+00', '26289663-d7ea-82de-8382-3acd154027d8', 1, 1, 'match_created', 'shogi', NULL, 'request-46', '\x3720012a0c08b9a2d1d90610d8f7ea84033203616e6e38014201004a0e0a040a0208030a040a0208031200520b08bda2d1d90610d8e7ae070a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f20012801320b0a0208033205108084af5f42040880a305'),
	(65, 6680569386022070442, 0, '2026-12-30 00:33:05.299345+00', '26289663-d7ea-82de-8382-3acd154027d8', 2, 2, 'outage_credited', 'shogi', NULL, '3f6ba52f-d3e3-4983-88b6-870bc5b52e11', '\x4120012a0b08bea2d1d906108088f63938014201004a1d0a040a0208030a040a02080312051098c3c60a1a0808041090e1af8701520c08c1a2d1d90610e8c8de8e01'),
	(66, -116616591932235622, 0, NULL, '26289663-d7ea-82de-8382-3acd154027d8', 3, 4, 'seat_withdrew', 'shogi', NULL, 'e521b591-3f53-48e5-931f-f46e33e8ddb3', '\x2020012a0c08c1a2d1d90610e098d1bd0138014a0c0a020a000a040a0208031200120754494d455f5550'),
	(67, -116616591932235622, NULL, NULL, '26289663-d7ea-82de-8382-3acd154027d8', 4, NULL, 'match_ended', 'shogi', NULL, NULL, '\x2020012a0c08c1a2d1d90610e098d1bd0138024a0c0a020a000a040a02080312000a0c0a0754494d455f555012010112100000000000000000000000000000f03f1a0f0a0a5749544844524157414c120101'),
	(68, -7306447378116389140, 409081242308266378, NULL, 'cfd89280-5cb3-8998-a2b9-b60cf58b802b', 1, 1, 'match_created', 'shogi', NULL, 'request-47', '\x1a20012a0c08c3a2d1d9061098a3c0d2013203616e6e38014201000a89010a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641a1b386b2f392f3747312f392f392f392f392f392f4b382062204720311201311a050a03616e6e1a040a02626f2001280142040880a305'),
	(69, -5031660657896297508, 8912203673159411335, NULL, 'cfd89280-5cb3-8998-a2b9-b60cf58b802b', 2, 3, 'action_accepted', 'shogi', 'G*1b', 'request-48', '\x1720012a0c08c3a2d1d9061098d6c3f5013203616e6e38011a3c0a0b0a05636865636b120220010a1a0a086a6170616e657365120e1a0cefbc91e4ba8ce98791e689930a110a077765737465726e12061a04472a3162214b866797467e352a'),
	(70, -5031660657896297508, NULL, NULL, 'cfd89280-5cb3-8998-a2b9-b60cf58b802b', 3, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08c3a2d1d9061098d6c3f5013203616e6e38020a0e0a09434845434b4d4154451201001210000000000000f03f00000000000000001a0e0a09434845434b4d415445120100'),
	(71, 4097325975115066324, -6960556816170113082, NULL, 'ac436114-2428-8b4c-a936-d2cd930dd813', 1, 1, 'match_created', 'shogi', NULL, 'request-49', '\x1a20012a0c08c3a2d1d90610e890c18d023203616e6e38014201000a89010a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641a1b386b2f392f3747312f392f392f392f392f392f4b382062204720311201311a050a03616e6e1a040a02626f2001280142040880a305'),
	(72, -5466731911274715354, 2780989185570005805, NULL, 'ac436114-2428-8b4c-a936-d2cd930dd813', 2, 3, 'action_accepted', 'shogi', 'G*3b', 'request-50', '\x1720012a0c08c3a2d1d90610a082acb4023203616e6e38011a2f0a1a0a086a6170616e657365120e1a0cefbc93e4ba8ce98791e689930a110a077765737465726e12061a04472a3362215114b9c5f1a043a2'),
	(73, -5466731911274715354, NULL, NULL, 'ac436114-2428-8b4c-a936-d2cd930dd813', 3, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08c3a2d1d90610a082acb4023203616e6e38020a120a0d4e4f5f4c4547414c5f4d4f56451201001210000000000000f03f00000000000000001a120a0d4e4f5f4c4547414c5f4d4f5645120100'),
	(74, -17375391143518917, 6396816205129062961, NULL, '9554a88b-b189-844e-8acc-d2b8948f9d97', 1, 1, 'match_created', 'shogi', NULL, 'request-51', '\x1a20012a0c08c3a2d1d90610808de2c7023203616e6e38014201000a9d010a046576656e12780a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a160a096d61785f6d6f766573120911000000000000f03f0a140a0a72657065746974696f6e12061a046e6f6e651a1b386b2f392f3747312f392f392f392f392f392f4b382062204720311201311a050a03616e6e1a040a02626f2001280142040880a305'),
	(75, 583356200339977651, 1655317077453286654, NULL, '9554a88b-b189-844e-8acc-d2b8948f9d97', 2, 3, 'action_accepted', 'shogi', 'G*5e', 'request-52', '\x1720012a0c08c3a2d1d90610a8c197e2023203616e6e38011a2c0a170a086a6170616e657365120b1a09efbc95e4ba94e987910a110a077765737465726e12061a04472a356521f7ebc632ced4c128'),
	(76, 583356200339977651, NULL, NULL, '9554a88b-b189-844e-8acc-d2b8948f9d97', 3, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08c3a2d1d90610a8c197e2023203616e6e38020a0c0a0a4d4f56455f4c494d49541210000000000000e03f000000000000e03f1a0c0a0a4d4f56455f4c494d4954'),
	(77, -5806968822976577134, 1572642813204910657, NULL, '80fb9e6e-72a8-88cb-a8b3-e3831e4c28cc', 1, 1, 'match_created', 'shogi', NULL, 'request-53', '\x1a20012a0c08c3a2d1d90610c0eda9f2023203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f2001280142040880a305'),
	(192, -2815228174318486554, NULL, NULL, '4050fdf9-6eb3-82b2-9946-512af2f7aa30', 4, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08c9a2d1d90610b09683d6023203616e6e38020a0b0a0652455349474e120101121000000000000000000000000000000000220b0a0652455349474e120101'),
	(78, -7785227274330865820, 4247819503411216812, NULL, '80fb9e6e-72a8-88cb-a8b3-e3831e4c28cc', 2, 2, 'action_accepted', 'shogi', '2h3h', 'request-54', '\x1a20012a0c08c3a2d1d9061090a5ae88033203616e6e38014201011a2c0a170a086a6170616e657365120b1a09efbc93e585abe9a39b0a110a077765737465726e12061a04522d336821e08f36033501b59e'),
	(79, 410745475951272122, -1898782971573063751, NULL, '80fb9e6e-72a8-88cb-a8b3-e3831e4c28cc', 3, 3, 'action_accepted', 'shogi', '8b7b', 'request-55', '\x1920012a0c08c3a2d1d90610909293a1033202626f380142010008011a2c0a170a086a6170616e657365120b1a09efbc97e4ba8ce9a39b0a110a077765737465726e12061a04522d37622184fd70df083c0599'),
	(80, -3263298151722744616, 4488276656914404485, NULL, '80fb9e6e-72a8-88cb-a8b3-e3831e4c28cc', 4, 4, 'action_accepted', 'shogi', '3h2h', 'request-56', '\x1a20012a0c08c3a2d1d9061080dfbeb9033203616e6e38014201011a2c0a170a086a6170616e657365120b1a09efbc92e585abe9a39b0a110a077765737465726e12061a04522d32682188be764658dfb52c'),
	(81, 3791247384479080367, -7487134528234797589, NULL, '80fb9e6e-72a8-88cb-a8b3-e3831e4c28cc', 5, 5, 'action_accepted', 'shogi', '7b8b', 'request-57', '\x1920012a0c08c3a2d1d90610b0b18ccd033202626f380142010008011a2c0a170a086a6170616e657365120b1a09efbc98e4ba8ce9a39b0a110a077765737465726e12061a04522d3862212b21a4211df6ccd1'),
	(82, 3468370151278089642, -8200640401906979315, NULL, '80fb9e6e-72a8-88cb-a8b3-e3831e4c28cc', 6, 6, 'action_accepted', 'shogi', '2h3h', 'request-58', '\x1920012a0b08c4a2d1d90610b8e39c0a3203616e6e38014201011a2c0a170a086a6170616e657365120b1a09efbc93e585abe9a39b0a110a077765737465726e12061a04522d33682174d7710992f7f4b4'),
	(83, -2173904204371375656, -8871412581573281245, NULL, '80fb9e6e-72a8-88cb-a8b3-e3831e4c28cc', 7, 7, 'action_accepted', 'shogi', '8b7b', 'request-59', '\x1820012a0b08c4a2d1d90610a8f388223202626f380142010008011a2c0a170a086a6170616e657365120b1a09efbc97e4ba8ce9a39b0a110a077765737465726e12061a04522d37622165af09ed7323d936'),
	(84, -5065739996784322295, -8322501652467373986, NULL, '80fb9e6e-72a8-88cb-a8b3-e3831e4c28cc', 8, 8, 'action_accepted', 'shogi', '3h2h', 'request-60', '\x1920012a0b08c4a2d1d90610e0d4d8373203616e6e38014201011a2c0a170a086a6170616e657365120b1a09efbc92e585abe9a39b0a110a077765737465726e12061a04522d326821fcf6635e1bfe9310'),
	(85, 5283019841689649265, -2785075732940379355, NULL, '80fb9e6e-72a8-88cb-a8b3-e3831e4c28cc', 9, 9, 'action_accepted', 'shogi', '7b8b', 'request-61', '\x1820012a0b08c4a2d1d90610f0c1ce533202626f380142010008011a2c0a170a086a6170616e657365120b1a09efbc98e4ba8ce9a39b0a110a077765737465726e12061a04522d3862217eb98ab5b8c76a96'),
	(86, 5977143501683177574, 9064043041839879832, NULL, '80fb9e6e-72a8-88cb-a8b3-e3831e4c28cc', 10, 10, 'action_accepted', 'shogi', '2h3h', 'request-62', '\x1920012a0b08c4a2d1d9061090c8b56c3203616e6e38014201011a2c0a170a086a6170616e657365120b1a09efbc93e585abe9a39b0a110a077765737465726e12061a04522d336821666042ff2628b5bc'),
	(87, 3440410537824514324, -4994332296095864683, NULL, '80fb9e6e-72a8-88cb-a8b3-e3831e4c28cc', 11, 11, 'action_accepted', 'shogi', '8b7b', 'request-63', '\x1920012a0c08c4a2d1d90610b89f8688013202626f380142010008011a2c0a170a086a6170616e657365120b1a09efbc97e4ba8ce9a39b0a110a077765737465726e12061a04522d376221aa8c7f117bce57fa'),
	(88, -9189707491412839645, 6456635442078532578, NULL, '80fb9e6e-72a8-88cb-a8b3-e3831e4c28cc', 12, 12, 'action_accepted', 'shogi', '3h2h', 'request-64', '\x1a20012a0c08c4a2d1d90610e0b8c1a3013203616e6e38014201011a2c0a170a086a6170616e657365120b1a09efbc92e585abe9a39b0a110a077765737465726e12061a04522d3268215999f2ba20e06016'),
	(89, 5968197479090627946, -2236113494779891927, NULL, '80fb9e6e-72a8-88cb-a8b3-e3831e4c28cc', 13, 14, 'action_accepted', 'shogi', '7b8b', 'request-65', '\x1620012a0c08c4a2d1d90610f8edc7b6013202626f380108011a2c0a170a086a6170616e657365120b1a09efbc98e4ba8ce9a39b0a110a077765737465726e12061a04522d386221915704042fe47d6d'),
	(90, 5968197479090627946, NULL, NULL, '80fb9e6e-72a8-88cb-a8b3-e3831e4c28cc', 14, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1620012a0c08c4a2d1d90610f8edc7b6013202626f38020a0c0a0a52455045544954494f4e1210000000000000e03f000000000000e03f1a0c0a0a52455045544954494f4e'),
	(91, 9098479310454410311, -5227855359934007557, NULL, 'a34d6404-d776-8028-a8e0-c1e883bbb67e', 1, 1, 'match_created', 'shogi', NULL, 'request-66', '\x1a20012a0c08c4a2d1d90610f0dbf8cd013203616e6e38014201000a89010a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641a1b386b2f392f392f392f3752312f392f392f392f4b382062202d20311201311a050a03616e6e1a040a02626f2001280142040880a305'),
	(92, -3581028736969409460, 8369155748406612675, NULL, 'a34d6404-d776-8028-a8e0-c1e883bbb67e', 2, 2, 'action_accepted', 'shogi', '2e1e', 'request-67', '\x1a20012a0c08c4a2d1d90610a0f098e9013203616e6e38014201011a390a0b0a05636865636b120220010a170a086a6170616e657365120b1a09efbc91e4ba94e9a39b0a110a077765737465726e12061a04522d3165216d4055f3375bbdcf'),
	(93, 1677245778690035599, -3312954942599605015, NULL, 'a34d6404-d776-8028-a8e0-c1e883bbb67e', 3, 3, 'action_accepted', 'shogi', '1a2a', 'request-68', '\x1920012a0c08c4a2d1d90610c8dbf18d023202626f380142010008011a2c0a170a086a6170616e657365120b1a09efbc92e4b880e78e890a110a077765737465726e12061a044b2d3261217ad1e9643f6e8961'),
	(94, 1236923583144260421, -2178360220097563317, NULL, 'a34d6404-d776-8028-a8e0-c1e883bbb67e', 4, 4, 'action_accepted', 'shogi', '1e2e', 'request-69', '\x1a20012a0c08c4a2d1d90610e0f0abaf023203616e6e38014201011a390a0b0a05636865636b120220010a170a086a6170616e657365120b1a09efbc92e4ba94e9a39b0a110a077765737465726e12061a04522d3265216bf6e6a0c1457e01'),
	(95, -2350574154690016945, -8560603540467871296, NULL, 'a34d6404-d776-8028-a8e0-c1e883bbb67e', 5, 5, 'action_accepted', 'shogi', '2a1a', 'request-70', '\x1920012a0c08c4a2d1d9061080a5cbcc023202626f380142010008011a2c0a170a086a6170616e657365120b1a09efbc91e4b880e78e890a110a077765737465726e12061a044b2d316121de4d25b67be62d1a'),
	(96, -3580375891112079824, -7757909022767748894, NULL, 'a34d6404-d776-8028-a8e0-c1e883bbb67e', 6, 6, 'action_accepted', 'shogi', '2e1e', 'request-71', '\x1a20012a0c08c4a2d1d90610a0f2c7e4023203616e6e38014201011a390a0b0a05636865636b120220010a170a086a6170616e657365120b1a09efbc91e4ba94e9a39b0a110a077765737465726e12061a04522d316521b0608752d60cdf61'),
	(97, 8686284704179081491, 4555954109717993293, NULL, 'a34d6404-d776-8028-a8e0-c1e883bbb67e', 7, 7, 'action_accepted', 'shogi', '1a2a', 'request-72', '\x1920012a0c08c4a2d1d90610b0e38c82033202626f380142010008011a2c0a170a086a6170616e657365120b1a09efbc92e4b880e78e890a110a077765737465726e12061a044b2d326121207e7d235498cf9a'),
	(98, -3495984799981718839, -7546422724973061528, NULL, 'a34d6404-d776-8028-a8e0-c1e883bbb67e', 8, 8, 'action_accepted', 'shogi', '1e2e', 'request-73', '\x1a20012a0c08c4a2d1d90610a0b3a89f033203616e6e38014201011a390a0b0a05636865636b120220010a170a086a6170616e657365120b1a09efbc92e4ba94e9a39b0a110a077765737465726e12061a04522d3265214c203d4e0a2ca8e4'),
	(99, 2533767274147883842, 8354462019875123395, NULL, 'a34d6404-d776-8028-a8e0-c1e883bbb67e', 9, 9, 'action_accepted', 'shogi', '2a1a', 'request-74', '\x1920012a0c08c4a2d1d90610a0f691bb033202626f380142010008011a2c0a170a086a6170616e657365120b1a09efbc91e4b880e78e890a110a077765737465726e12061a044b2d316121a12ce6ae696eb6c8'),
	(100, -4214312874974215383, -2552044964457133907, NULL, 'a34d6404-d776-8028-a8e0-c1e883bbb67e', 10, 10, 'action_accepted', 'shogi', '2e1e', 'request-75', '\x1a20012a0c08c4a2d1d90610f8c0d2db033203616e6e38014201011a390a0b0a05636865636b120220010a170a086a6170616e657365120b1a09efbc91e4ba94e9a39b0a110a077765737465726e12061a04522d316521eb8338482ebdbf3a'),
	(101, -262707183732947254, -4852029381633759852, NULL, 'a34d6404-d776-8028-a8e0-c1e883bbb67e', 11, 11, 'action_accepted', 'shogi', '1a2a', 'request-76', '\x1820012a0b08c5a2d1d90610b0fbd11b3202626f380142010008011a2c0a170a086a6170616e657365120b1a09efbc92e4b880e78e890a110a077765737465726e12061a044b2d326121f9bc3c65407dfd8c'),
	(102, 4353403439792373733, 5527804280964598762, NULL, 'a34d6404-d776-8028-a8e0-c1e883bbb67e', 12, 12, 'action_accepted', 'shogi', '1e2e', 'request-77', '\x1920012a0b08c5a2d1d9061090e6be3c3203616e6e38014201011a390a0b0a05636865636b120220010a170a086a6170616e657365120b1a09efbc92e4ba94e9a39b0a110a077765737465726e12061a04522d326521367ee8824d82b2d6'),
	(103, -2047909464340091231, -4138513349787628464, NULL, 'a34d6404-d776-8028-a8e0-c1e883bbb67e', 13, 14, 'action_accepted', 'shogi', '2a1a', 'request-78', '\x1520012a0b08c5a2d1d90610c896b05a3202626f380108011a2c0a170a086a6170616e657365120b1a09efbc91e4b880e78e890a110a077765737465726e12061a044b2d3161219731cc84ff92acfa'),
	(104, -2047909464340091231, NULL, NULL, 'a34d6404-d776-8028-a8e0-c1e883bbb67e', 14, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1520012a0b08c5a2d1d90610c896b05a3202626f38020a140a0f50455250455455414c5f434845434b12010112100000000000000000000000000000f03f1a140a0f50455250455455414c5f434845434b120101'),
	(105, -8915715328317425510, 7534755242847699409, NULL, 'c0e3c5cd-d408-8661-b248-3f1a093ec6ae', 1, 1, 'match_created', 'shogi', NULL, 'request-79', '\x1920012a0b08c5a2d1d90610b0daec693203616e6e38014201000a9b010a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641a2d4b2b522b424747342f2b502b502b502b502b502b50332f392f392f392f392f392f392f386b20622031305020311201311a050a03616e6e1a040a02626f2001280142040880a305'),
	(106, 5172152309540735074, 7005027294165560498, NULL, 'c0e3c5cd-d408-8661-b248-3f1a093ec6ae', 2, 3, 'action_accepted', 'shogi', 'win', 'request-80', '\x1720012a0c08c5a2d1d90610c8ebda88013203616e6e38011a150a130a06706f696e74731209110000000000003c4021946144390eced923'),
	(107, 5172152309540735074, NULL, NULL, 'c0e3c5cd-d408-8661-b248-3f1a093ec6ae', 3, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08c5a2d1d90610c8ebda88013203616e6e38020a140a0f4445434c41524154494f4e5f57494e1201001210000000000000f03f00000000000000001a140a0f4445434c41524154494f4e5f57494e120100'),
	(108, -5735717211791871993, 4616722467635526644, NULL, '438e3ac5-513e-8cb8-acb1-a4aa2300b5a7', 1, 1, 'match_created', 'shogi', NULL, 'request-81', '\x1a20012a0c08c5a2d1d90610e092b69d013203616e6e38014201000a9a010a046576656e12640a130a0b6465636c61726174696f6e12041a0232340a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641a2c4b2b522b424747342f2b502b502b502b502b502b50332f392f392f392f392f392f392f386b206220365020311201311a050a03616e6e1a040a02626f2001280142040880a305'),
	(109, 8853794064914243892, -7222114399324738993, NULL, '438e3ac5-513e-8cb8-acb1-a4aa2300b5a7', 2, 3, 'action_accepted', 'shogi', 'win', 'request-82', '\x1720012a0c08c5a2d1d90610c8ededb9013203616e6e38011a150a130a06706f696e7473120911000000000000384021a5896e4cb40c9536'),
	(110, 8853794064914243892, NULL, NULL, '438e3ac5-513e-8cb8-acb1-a4aa2300b5a7', 3, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08c5a2d1d90610c8ededb9013203616e6e38020a120a104445434c41524154494f4e5f445241571210000000000000e03f000000000000e03f1a120a104445434c41524154494f4e5f44524157'),
	(111, 4447096832000632847, 2682977766959387666, NULL, '5922985b-f475-8a9a-9def-1638d17118ff', 1, 1, 'match_created', 'shogi', NULL, 'request-83', '\x1a20012a0c08c5a2d1d90610e892a1d2013203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f2001280142040880a305'),
	(112, -3222149665103378526, 3691331999535090042, NULL, '5922985b-f475-8a9a-9def-1638d17118ff', 2, 3, 'action_accepted', 'shogi', 'win', 'request-84', '\x1720012a0c08c5a2d1d9061088938dea013203616e6e380121d849fab0f00af47f'),
	(113, -3222149665103378526, NULL, NULL, '5922985b-f475-8a9a-9def-1638d17118ff', 3, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08c5a2d1d9061088938dea013203616e6e38020a170a124445434c41524154494f4e5f4641494c454412010112100000000000000000000000000000f03f1a170a124445434c41524154494f4e5f4641494c4544120101'),
	(114, -1949709182447475533, 2242061773001255387, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 1, 1, 'match_created', 'blokus', NULL, 'request-85', '\x1a20012a0c08c5a2d1d90610f891f0f8013203616e6e38014201000a300a0364756f12290a150a0773636f72696e67120a1a08616476616e6365640a100a05737461727412071a0566697865641201311a050a03616e6e1a040a02626f2001280142040880a305'),
	(115, -6199763782153882687, -2806654290204629905, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 2, 2, 'action_accepted', 'blokus', 'e6,e7,e8,e9,e10', 'request-86', '\x1a20012a0c08c5a2d1d90610f8d6b4ae023203616e6e38014201011a240a130a06636f6c6f7572120911000000000000f03f0a0d0a05706965636512041a0249352176bd60c7259cec18'),
	(116, -5547975023346124113, 2910654135496747661, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 3, 3, 'action_accepted', 'blokus', 'j1,j2,j3,j4,j5', 'request-87', '\x1920012a0c08c5a2d1d906108086d5da023202626f380142010008011a240a130a06636f6c6f757212091100000000000000400a0d0a05706965636512041a02493521de1c7d8ef8f46bf5'),
	(234, -942506035502408678, NULL, NULL, 'b21a9c1a-253f-87ab-9e78-0d7f1ccd38d9', 2, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08caa2d1d90610b8a2caeb023203616e6e38020a0d0a0b494e544552525550544544121000000000000000000000000000000000220d0a0b494e544552525550544544'),
	(117, 3492216184910939604, 2021491136858088820, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 4, 4, 'action_accepted', 'blokus', 'c2,d2,d3,d4,d5', 'request-88', '\x1a20012a0c08c5a2d1d906109889eb89033203616e6e38014201011a240a130a06636f6c6f7572120911000000000000f03f0a0d0a05706965636512041a024c3521db5ed8c370cfe6af'),
	(118, 3389267494347905056, 6280996083024004086, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 5, 5, 'action_accepted', 'blokus', 'h3,h4,h5,h6,i6', 'request-89', '\x1920012a0c08c5a2d1d90610a0fed6b1033202626f380142010008011a240a130a06636f6c6f757212091100000000000000400a0d0a05706965636512041a024c3521660fd4e8316e2253'),
	(119, -6110522711122668733, -1202421962449860154, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 6, 6, 'action_accepted', 'blokus', 'a1,b1', 'request-90', '\x1a20012a0c08c5a2d1d90610d8aea1dc033203616e6e38014201011a230a130a06636f6c6f7572120911000000000000f03f0a0c0a05706965636512031a013221de3c3e8f93d80313'),
	(120, -8045902184657782220, -5083182991107382377, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 7, 7, 'action_accepted', 'blokus', 'd1,e1,f1,f2,g2', 'request-91', '\x1820012a0b08c6a2d1d90610d0c881233202626f380142010008011a230a130a06636f6c6f757212091100000000000000400a0c0a05706965636512031a014e21e3d842a15f81988e'),
	(121, -1402695816737034189, 3549049935170294370, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 8, 8, 'action_accepted', 'blokus', 'a3,b3,a4', 'request-92', '\x1920012a0b08c6a2d1d90610e8d1a74c3203616e6e38014201011a240a130a06636f6c6f7572120911000000000000f03f0a0d0a05706965636512041a025633214ee8a0a1e259a6fe'),
	(122, 2622975587457025532, -2874625908237969661, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 9, 9, 'action_accepted', 'blokus', 'h1', 'request-93', '\x1820012a0b08c6a2d1d90610d88af1783202626f380142010008011a230a130a06636f6c6f757212091100000000000000400a0c0a05706965636512031a013121f514ee5c771be8b3'),
	(123, 7236351006980646966, 2578370093507627981, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 10, 10, 'action_accepted', 'blokus', 'f3,g3,f4,g4,f5', 'request-94', '\x1a20012a0c08c6a2d1d9061098bec7a3013203616e6e38014201011a230a130a06636f6c6f7572120911000000000000f03f0a0c0a05706965636512031a015021d63a7e291caad7a9'),
	(124, 7959233095018005482, 2716765196065111352, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 11, 11, 'action_accepted', 'blokus', 'e3,e4', 'request-95', '\x1920012a0c08c6a2d1d90610d8d0abcd013202626f380142010008011a230a130a06636f6c6f757212091100000000000000400a0c0a05706965636512031a0132211dcce6e2ba9dc428'),
	(125, 2808355118114348000, -9097639371943941087, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 12, 12, 'action_accepted', 'blokus', 'i1,h2,i2,i3', 'request-96', '\x1a20012a0c08c6a2d1d90610a094ddf8013203616e6e38014201011a240a130a06636f6c6f7572120911000000000000f03f0a0d0a05706965636512041a02543421a9d210dafabbc624'),
	(126, -2506089621571719384, -1208129241413328612, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 13, 13, 'action_accepted', 'blokus', 'l4,m4,l5,k6,l6', 'request-97', '\x1920012a0c08c6a2d1d90610e084eaa6023202626f380142010008011a240a130a06636f6c6f757212091100000000000000400a0d0a05706965636512041a025a35213d526fb0076d75aa'),
	(127, -4850745629496756683, 71494283121796175, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 14, 14, 'action_accepted', 'blokus', 'g1', 'request-98', '\x1a20012a0c08c6a2d1d90610b0e399d4023203616e6e38014201011a230a130a06636f6c6f7572120911000000000000f03f0a0c0a05706965636512031a013121008126c1402f367d'),
	(128, 3228846178614034339, 7387257547944317851, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 15, 15, 'action_accepted', 'blokus', 'l1,m1,n1,n2,n3', 'request-99', '\x1920012a0c08c6a2d1d9061090f790fb023202626f380142010008011a240a130a06636f6c6f757212091100000000000000400a0d0a05706965636512041a0256352132cfcf5451e73a12'),
	(129, -6075666181820943682, -3104208527244014061, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 16, 16, 'action_accepted', 'blokus', 'b5,a6,b6,c6,a7', 'request-100', '\x1a20012a0c08c6a2d1d90610b8ecb3a2033203616e6e38014201011a230a130a06636f6c6f7572120911000000000000f03f0a0c0a05706965636512031a014621c65350c8ca4d2ac6'),
	(130, -2423465816302561562, 6392595048238307215, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 17, 17, 'action_accepted', 'blokus', 'n5,n6,m7,n7', 'request-101', '\x1920012a0c08c6a2d1d90610f09ff7ce033202626f380142010008011a240a130a06636f6c6f757212091100000000000000400a0d0a05706965636512041a024c342101edb1e8b2ae4031'),
	(131, -3115625472249065528, -7740313235365805145, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 18, 18, 'action_accepted', 'blokus', 'g6,g7,h7,i7', 'request-102', '\x1920012a0b08c7a2d1d90610d8f29b1a3203616e6e38014201011a240a130a06636f6c6f7572120911000000000000f03f0a0d0a05706965636512041a024c342119a796e86992d85f'),
	(132, 4390062269454242746, -5266787309246521659, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 19, 19, 'action_accepted', 'blokus', 'j7,h8,i8,j8,k8', 'request-103', '\x1820012a0b08c7a2d1d90610e8bfc2453202626f380142010008011a230a130a06636f6c6f757212091100000000000000400a0c0a05706965636512031a015921e85f5ddcdbedfb70'),
	(133, 918912950106899475, -6650270622144435074, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 20, 20, 'action_accepted', 'blokus', 'b8,c8,a9,b9', 'request-104', '\x1920012a0b08c7a2d1d90610d8c29d723203616e6e38014201011a240a130a06636f6c6f7572120911000000000000f03f0a0d0a05706965636512041a025a3421c05cf804efdc9a3e'),
	(134, 1086080267320012017, 7802244703665744119, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 21, 21, 'action_accepted', 'blokus', 'f8,f9,g9', 'request-105', '\x1920012a0c08c7a2d1d90610e8e9ac9b013202626f380142010008011a240a130a06636f6c6f757212091100000000000000400a0d0a05706965636512041a025633219db51ddf5163f550'),
	(135, 6446710958952429913, 5510480638233375081, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 22, 22, 'action_accepted', 'blokus', 'h9,g10,h10,f11,g11', 'request-106', '\x1a20012a0c08c7a2d1d90610d09ffcc1013203616e6e38014201011a230a130a06636f6c6f7572120911000000000000f03f0a0c0a05706965636512031a015721a9041198fd8203ad'),
	(136, -2039902566263758161, -8458858396709700527, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 23, 23, 'action_accepted', 'blokus', 'l9,m9,n9', 'request-107', '\x1920012a0c08c7a2d1d90610a8f4eeec013202626f380142010008011a240a130a06636f6c6f757212091100000000000000400a0d0a05706965636512041a0249332145dcf770b2632b95'),
	(137, 1911500945246963321, 898270595449396853, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 24, 24, 'action_accepted', 'blokus', 'j9,k9,j10,i11,j11', 'request-108', '\x1a20012a0c08c7a2d1d9061090c58ea0023203616e6e38014201011a240a130a06636f6c6f7572120911000000000000f03f0a0d0a05706965636512041a025a35217eaf7dc59dd4dfec'),
	(138, -9058706346084654746, 7277908406780141028, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 25, 25, 'action_accepted', 'blokus', 'k10,k11,l11,m11,k12', 'request-109', '\x1920012a0c08c7a2d1d90610c8c888c0023202626f380142010008011a240a130a06636f6c6f757212091100000000000000400a0d0a05706965636512041a025435212b4bf724d4a043cc'),
	(139, 605931827371528996, 2028346875225919555, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 26, 26, 'action_accepted', 'blokus', 'k7,l7,l8,m8,n8', 'request-110', '\x1a20012a0c08c7a2d1d90610c8c4d6de023203616e6e38014201011a230a130a06636f6c6f7572120911000000000000f03f0a0c0a05706965636512031a014e21a6764e1fd24dc000'),
	(140, 2174793993786394589, -5267672409824998392, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 27, 27, 'action_accepted', 'blokus', 'h11,h12,i12,i13,j13', 'request-111', '\x1920012a0c08c7a2d1d9061080cfaafc023202626f380142010008011a230a130a06636f6c6f757212091100000000000000400a0c0a05706965636512031a0157211c003ace26a2500e'),
	(141, -2932840792535592338, -961107960271088298, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 28, 28, 'action_accepted', 'blokus', 'c10,a11,b11,c11,d11', 'request-112', '\x1a20012a0c08c7a2d1d90610c8acaa99033203616e6e38014201011a230a130a06636f6c6f7572120911000000000000f03f0a0c0a05706965636512031a015921badd036554fde429'),
	(142, 2578745300415861318, 3052157201236913826, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 29, 29, 'action_accepted', 'blokus', 'e12,f12,e13,f13,g13', 'request-113', '\x1920012a0c08c7a2d1d90610e08a8ec1033202626f380142010008011a230a130a06636f6c6f757212091100000000000000400a0c0a05706965636512031a015021849efc9dcd5d6a79'),
	(143, -2323511883748948268, 6780145090374500533, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 30, 30, 'action_accepted', 'blokus', 'l10,m10,n10', 'request-114', '\x1920012a0b08c8a2d1d90610f8fdc3013203616e6e38014201011a3e0a180a07626c6f636b6564120d320b0a0911000000000000f03f0a130a06636f6c6f7572120911000000000000f03f0a0d0a05706965636512041a02493321f84aeb5b2dffa683'),
	(144, 875790743031168293, -8155550045593338530, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 31, 31, 'action_accepted', 'blokus', 'c12,b13,c13,c14,d14', 'request-115', '\x1820012a0b08c8a2d1d9061080c19c273202626f380142010108011a230a130a06636f6c6f757212091100000000000000400a0c0a05706965636512031a014621f4b184dbf03d56df'),
	(145, -5075983301292508257, -612516097891113784, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 32, 33, 'action_accepted', 'blokus', 'n12,m13,n13,m14', 'request-116', '\x1520012a0b08c8a2d1d90610c0b0f44a3202626f380108011a3e0a180a07626c6f636b6564120d320b0a091100000000000000400a130a06636f6c6f757212091100000000000000400a0d0a05706965636512041a025a3421d0482f454056ea25'),
	(146, -5075983301292508257, NULL, NULL, 'bf41e433-8d37-8624-823e-d95ba199853b', 33, NULL, 'match_ended', 'blokus', NULL, NULL, '\x1520012a0b08c8a2d1d90610c0b0f44a3202626f38020a100a0b414c4c5f424c4f434b454412010112100000000000804e400000000000c050401a100a0b414c4c5f424c4f434b4544120101'),
	(147, 3525703160061377401, -819190207812290390, NULL, 'd6419826-aa0e-89e5-921d-fd88780fe436', 1, 1, 'match_created', 'nim', NULL, 'request-117', '\x1920012a0b08c8a2d1d9061080ab93643203616e6e38014201000a0c0a087374616e6461726412001201311a050a03616e6e1a040a02626f2001280142040880a305'),
	(148, 7469038666019867589, -2723388779802876064, NULL, 'd6419826-aa0e-89e5-921d-fd88780fe436', 2, 2, 'action_accepted', 'nim', 'a3', 'request-118', '\x1920012a0b08c8a2d1d90610a89bbb7c3203616e6e3801420101211a4644700c10b1b4'),
	(149, 7868105042954264395, -1720936962636936237, NULL, 'd6419826-aa0e-89e5-921d-fd88780fe436', 3, 3, 'action_accepted', 'nim', 'b4', 'request-119', '\x1920012a0c08c8a2d1d90610d8b9ba93013202626f3801420100080121f2ed6f3c2a47beb0'),
	(150, 5044466199913142560, -666424967041366334, NULL, 'd6419826-aa0e-89e5-921d-fd88780fe436', 4, 5, 'action_accepted', 'nim', 'c5', 'request-120', '\x1720012a0c08c8a2d1d90610c0d8a3a6013203616e6e380121aa05f8730f03020d'),
	(151, 5044466199913142560, NULL, NULL, 'd6419826-aa0e-89e5-921d-fd88780fe436', 5, NULL, 'match_ended', 'nim', NULL, NULL, '\x1720012a0c08c8a2d1d90610c0d8a3a6013203616e6e38020a0f0a0a4c4153545f53544f4e451201001210000000000000f03f00000000000000001a0f0a0a4c4153545f53544f4e45120100'),
	(152, -3936932135511662615, 5905737911052257048, NULL, 'b2b3245e-2f0b-83a1-a1ca-a3ef088548db', 1, 1, 'match_created', 'skills', NULL, 'request-121', '\x1a20012a0c08c8a2d1d9061090a6ebbf013203616e6e38014201000abf5b0a05656d62657212170a150a0866696768745f6d731209110000000000409f40229c5b5b5b22656d6265722e6b6974222c22232054686520456d626572204b6e696768742c20616e20696e76656e74656420636c61737320746f206c6561726e2066726f6d2e2054696d65732061726520696e206d696c6c697365636f6e64732e5c6e2320536c6173686573206275696c6420686561742c20616e64204572757074696f6e207370656e64732069743a20746865206d6f726520686561742c207468652068617264657220697420686974732e5c6e666f726d617420315c6e6b6974205c22656d6265725c225c6e736f75726365205c22696e76656e74656420666f7220746562616e5c225c6e617373756d6573205c226c6576656c2035302c2077697468206120706c61696e2073776f72645c225c6e5c6e232054616b657320696e2061747461636b2c20627566662c206368616e6e656c20616e6420746865206f7468657220636f6d6d6f6e206b696e64732e5c6e75736520636f6d6d6f6e5c6e5c6e23205468652067616d6527732073746174732e2054776f20616d6f756e7473206f6620612073746174206164642075702c20756e6c6573732069742068617320616e6f746865722072756c652e5c6e7374617420706f7765722c20637269745f6368616e63652c20637269745f626f6e75735c6e7374617420667572793a20636f6d706f756e645c6e5c6e2320546869732063686172616374657227732e5c6e7374617473207b20706f776572203d20313230302c20637269745f6368616e6365203d2032352c20637269745f626f6e7573203d203530207d5c6e5c6e23204120736b696c6c27732064616d61676520697320612070657263656e74616765206f6620706f7765722e204e6f7468696e672069732072616e646f6d2c20736f20637269746963616c206869747320636f756e7420617420746865697220617665726167652e5c6e666e206869745f64616d6167652864616d6167652c206869742c20737461747329207b5c6e20206c657420637269746963616c203d2031202b206d696e2873746174732e637269745f6368616e63652c2031303029202f20313030202a2073746174732e637269745f626f6e7573202f203130305c6e202072657475726e2064616d616765202f20313030202a20686974202a2073746174732e706f776572202a20637269746963616c202a202831202b2073746174732e66757279202f20313030295c6e7d5c6e666e20646f745f64616d6167652864616d6167652c206869742c20737461747329203d2064616d616765202f20313030202a20686974202a2073746174732e706f7765725c6e5c6e232054686520636c6173732773206f776e206d656368616e69632074616b65732074776f206b696e64732e2054686973206f6e65206b656570732074686520686561742e2e2e5c6e6b696e64206675726e616365207b5c6e2020706172616d2063617061636974795c6e202068617320686561743a20737461636b207b6d6178696d756d3a2063617061636974797d5c6e20206f6e2073746f6b65207b20686561742e616464283129207d5c6e20207669657720737461636b73203d20686561742e636f756e745c6e7d5c6e5c6e23202e2e2e616e642074686973206f6e65207370656e64732069742e206062696e6460207265616368657320616e20656e74697479207468617420616e6f7468657220736b696c6c206f776e732e5c6e6b696e64206572757074696f6e20657874656e64732061747461636b207b5c6e2020706172616d2064616d6167655f7065725f686561745c6e202062696e6420686561743a20737461636b5c6e5c6e20206f6e20757365207b5c6e202020207265717569726520686561742e636f756e74203e20305c6e20202020737570657228295c6e20207d5c6e2020666e206163742829207b5c6e202020206465616c2864616d616765202b2064616d6167655f7065725f68656174202a20686561742e636f756e742c20686974295c6e20202020686561742e636f756e74203d20305c6e20207d5c6e20207669657720757361626c65203d207375706572282920616e6420686561742e636f756e74203e20305c6e7d5c6e5c6e736b696c6c205c22486561745c223a206675726e616365207b5c6e20206361706163697479203d20355c6e202023205768656e6576657220536c617368206465616c732064616d6167652c206073746f6b65602072756e7320617420746865207374617274206f6620746865206e65787420706c61792e5c6e20206c697374656e696e675f616374696f6e73207b205c22536c6173682e7573652e656d69747465642e676c6f62616c2e64616d6167655c223a2073746f6b65207d5c6e7d5c6e5c6e736b696c6c205c22536c6173685c223a2061747461636b207b2064616d616765203d2039302c20686974203d20322c2064656c6179203d20363030207d5c6e5c6e736b696c6c205c224572757074696f6e5c223a206572757074696f6e207b5c6e2020616c696173205c2265727570745c225c6e202064616d616765203d203230302c2064616d6167655f7065725f68656174203d203135302c20636f6f6c646f776e5f6475726174696f6e203d20363030302c2064656c6179203d203930305c6e20206d6f646966696572203d207b637269745f6368616e63653a2032357d5c6e202062696e6473207b20686561743a205c22486561745c222e68656174207d5c6e7d5c6e5c6e736b696c6c205c22466972656272616e645c223a20646f745f61747461636b207b5c6e2020616c696173205c226272616e645c225c6e202064616d616765203d203132302c20646f745f64616d616765203d2036302c20646f745f6c617374696e675f6475726174696f6e203d2031305f3030305c6e2020636f6f6c646f776e5f6475726174696f6e203d2031305f3030302c2064656c6179203d203630305c6e7d5c6e5c6e736b696c6c205c22466c616d6520576865656c5c223a206368616e6e656c207b5c6e2020616c696173205c22776865656c5c225c6e202064616d616765203d203134302c2064656c6179203d203235302c206d6178696d756d5f6b6579646f776e5f74696d65203d20333030305c6e202066696e6973685f64616d616765203d203430302c2066696e6973685f686974203d20315c6e2020636f6f6c646f776e5f6475726174696f6e203d2032305f3030302c206b6579646f776e5f707265706172655f64656c6179203d203235302c206b6579646f776e5f656e645f64656c6179203d203530305c6e7d5c6e5c6e736b696c6c205c2243696e646572205370726974655c223a20706572696f646963207b5c6e2020616c696173205c227370726974655c225c6e2020706572696f6469635f64616d616765203d2037302c20706572696f6469635f696e74657276616c203d20313530302c206c617374696e675f6475726174696f6e203d2032305f3030305c6e2020636f6f6c646f776e5f6475726174696f6e203d2032355f3030302c2064656c6179203d203435305c6e7d5c6e5c6e736b696c6c205c22426174746c65204372795c223a2062756666207b5c6e2020616c696173205c226372795c225c6e202073746174203d207b667572793a2033302c20637269745f6368616e63653a2031357d2c206c617374696e675f6475726174696f6e203d2031325f3030305c6e2020636f6f6c646f776e5f6475726174696f6e203d2033305f3030302c2064656c6179203d203330305c6e7d5c6e5c6e232044616d616765206f7665722074696d65206e6565647320736f6d657468696e6720746f206275726e2e5c6e736b696c6c205c2244756d6d795c223a20746172676574207b5c6e20206c697374656e696e675f616374696f6e73207b205c22242e656d69747465642e676c6f62616c2e6d6f625c223a206164645f646f74207d5c6e7d5c6e5c6e232054686520706f6c69637920636173747320746865206669727374206f66207468657365207468617420697320757361626c6520616e64206e6f74207374696c6c2072756e6e696e672e5c6e7072696f72697479207b5c6e20205c22426174746c65204372795c225c6e20205c2243696e646572205370726974655c225c6e20205c22466972656272616e645c225c6e20205c224572757074696f6e5c22206966205c22486561745c222e737461636b73203d3d2035206f722072656d61696e696e67203c20313530305c6e20205c22466c616d6520576865656c5c225c6e20205c22536c6173685c225c6e7d5c6e225d2c5b226c6962726172793a636f6d6d6f6e222c222320456e74697469657320616e64206b696e64732074686174207375697420616e792067616d652e2054686579206e616d65206e6f207374617420616e64206e6f20666f726d756c612e5c6e666f726d617420315c6e5c6e2320412067616d65207265706c616365732074686573652074776f20746f2073686f7274656e20636f6f6c646f776e7320616e6420746f206c656e677468656e2062756666732e5c6e666e206364286475726174696f6e29203d206475726174696f6e5c6e666e206c6f6e676572286475726174696f6e29203d206475726174696f6e5c6e5c6e23202d2d2d2d20456e7469746965735c6e5c6e656e746974792074696d6572207b5c6e20206c656674203d20305c6e2020666e2072656164792829203d206c656674203c3d20305c6e2020666e206163746976652829203d206c656674203e20305c6e7d5c6e5c6e23205469636b732065766572792060696e74657276616c60207768696c65206974206973206163746976652e2060636f756e74657260206973207468652074696d6520746f20746865206e657874207469636b2e5c6e656e74697479207469636b657220657874656e64732074696d6572207b5c6e2020696e74657276616c203d20313030302c20636f756e746572203d20302c20636f756e74203d20305c6e5c6e2020666e207374617274286475726174696f6e29207b206c656674203d206475726174696f6e3b20636f756e746572203d20696e74657276616c3b20636f756e74203d2030207d5c6e5c6e202023204c6574732074696d65207061737320616e6420676976657320746865206e756d626572206f66207469636b732e204f6e652064756520617420746865207665727920656e6420776169747320666f7220746865206e6578742063616c6c2e5c6e2020666e2062617463682874696d6529207b5c6e202020206966206c656674203c3d2030207b2072657475726e2030207d5c6e202020206c657420726f6f6d203d206c656674202d20636f756e7465725c6e202020206c656674202d3d2074696d655c6e20202020636f756e746572202d3d2074696d655c6e20202020696620636f756e746572203e3d2030207b2072657475726e2030207d5c6e202020206c657420647565203d202d28636f756e746572202f2f20696e74657276616c295c6e20202020636f756e746572203d20636f756e746572202520696e74657276616c5c6e2020202072657475726e206d696e286475652c206d617828302c20726f6f6d202f2f20696e74657276616c202b203129295c6e20207d5c6e5c6e2020232041732062617463682c206275742061207469636b2064756520617420746865207665727920656e6420636f756e7473206e6f772e5c6e2020666e20737465702874696d6529207b5c6e202020206966206c656674203c3d2030207b2072657475726e2030207d5c6e202020206c657420726f6f6d203d206c656674202d20636f756e7465725c6e202020206c656674202d3d2074696d655c6e20202020636f756e746572202d3d2074696d655c6e20202020696620636f756e746572203e2030207b2072657475726e2030207d5c6e2020202072657475726e2063617463685f757028726f6f6d202f2f20696e74657276616c202b2031295c6e20207d5c6e5c6e2020666e2063617463685f7570286c696d697429207b5c6e20202020766172207469636b73203d20305c6e202020207768696c6520636f756e746572203c3d203020616e64207469636b73203c206c696d6974207b20636f756e746572202b3d20696e74657276616c3b207469636b73202b3d2031207d5c6e2020202072657475726e207469636b735c6e20207d5c6e7d5c6e5c6e232041206b65792068656c6420646f776e2e2060636f756e74657260206973207468652074696d6520746f20746865206e657874206869742e5c6e656e7469747920686f6c6420657874656e64732074696d6572207b5c6e2020636f756e746572203d20305c6e7d5c6e5c6e656e7469747920737461636b207b5c6e2020636f756e74203d20302c206d6178696d756d203d20315c6e2020666e2061646428616d6f756e7429207b20636f756e74203d206d696e28636f756e74202b20616d6f756e742c206d6178696d756d29207d5c6e7d5c6e5c6e23204120737461636b2074686174206761696e73206f6e652065766572792060706572696f64602e5c6e656e74697479206368617267657320657874656e647320737461636b207b5c6e2020706572696f64203d20313030302c206c656674203d20305c6e5c6e2020666e2072656368617267652874696d6529207b5c6e20202020696620636f756e74203d3d206d6178696d756d207b2072657475726e207d5c6e202020206c656674202d3d2074696d655c6e202020207768696c65206c656674203c3d203020616e6420636f756e74203c206d6178696d756d207b206c656674202b3d20706572696f643b20636f756e74202b3d2031207d5c6e20202020696620636f756e74203d3d206d6178696d756d207b206c656674203d20706572696f64207d5c6e20207d5c6e7d5c6e5c6e656e74697479206166666c696374696f6e207b5c6e2020736f75726365203d20302c2064616d616765203d20302c206c656674203d20302c207469636b73203d20305c6e7d5c6e5c6e656e74697479206166666c696374696f6e73207b5c6e20206e6578745f70756c7365203d20313030305c6e2020656e74726965733a206c697374206f66203332206166666c696374696f6e5c6e7d5c6e5c6e23202d2d2d2d204b696e647320746f206275696c64206f6e5c6e5c6e2320486173206120636f6f6c646f776e2c20627574206e6f2060757365603a207468652062617365206f6620736b696c6c732074686174206f6e6c79206c697374656e65727320736574206f66662e5c6e6b696e642074696d6564207b5c6e2020706172616d20636f6f6c646f776e5f6475726174696f6e203d20302c206d6f6469666965723a207374617473203d207b7d5c6e202068617320636f6f6c646f776e3a2074696d65725c6e5c6e2020666e207061792829207b5c6e202020207265717569726520636f6f6c646f776e2e726561647928295c6e20202020636f6f6c646f776e2e6c656674203d20636428636f6f6c646f776e5f6475726174696f6e295c6e20207d5c6e20206f6e20656c617073652874696d6529207b20636f6f6c646f776e2e6c656674202d3d2074696d653b20656c61707365642874696d6529207d5c6e20207669657720636f6f6c646f776e203d20636f6f6c646f776e2e6c6566745c6e7d5c6e5c6e23204120736b696c6c20746861742074686520706c6179657220757365732e20497473206368696c6472656e20736179207768617420697420646f6573206279207265706c6163696e672060616374602e5c6e6b696e64206361737461626c6520657874656e64732074696d6564207b5c6e2020706172616d2064656c6179203d20302c2064697361626c655f76616c6964697479203d2066616c73655c6e5c6e2020666e206163742829207b7d5c6e20206f6e20757365207b2070617928293b2061637428293b2064656c61792864656c617929207d5c6e20206f6e207573655f776974685f69676e6f72655f72656a656374207b207472792071756965746c79207b207573652829207d207d5c6e20206f6e2072657365745f636f6f6c646f776e207b20636f6f6c646f776e2e6c656674203d2030207d5c6e20207669657720757361626c65203d206e6f742064697361626c655f76616c696469747920616e6420636f6f6c646f776e2e726561647928295c6e7d5c6e5c6e23202d2d2d2d2041747461636b735c6e5c6e6b696e642061747461636b20657874656e6473206361737461626c65207b5c6e2020706172616d2064616d6167652c20686974203d20315c6e2020666e206163742829207b206465616c2864616d6167652c2068697429207d5c6e7d5c6e5c6e6b696e6420636f6d626f20657874656e6473206361737461626c65207b5c6e2020706172616d2064616d6167655f616e645f686974733a206c6973745c6e2020666e206163742829207b20666f7220626c6f7720696e2064616d6167655f616e645f68697473207b206465616c28626c6f772e64616d6167652c20626c6f772e68697429207d207d5c6e7d5c6e5c6e6b696e6420706572696f64696320657874656e6473206361737461626c65207b5c6e2020706172616d206c617374696e675f6475726174696f6e2c20706572696f6469635f696e74657276616c2c20706572696f6469635f64616d6167652c20706572696f6469635f686974203d20312c207374657077697365203d2066616c73655c6e2020656e7375726520706572696f6469635f696e74657276616c203e203020656c7365205c22706572696f6469635f696e74657276616c206d7573742062652061626f766520305c225c6e202068617320706572696f6469633a207469636b6572207b696e74657276616c3a20706572696f6469635f696e74657276616c7d5c6e5c6e2020666e206163742829207b20706572696f6469632e7374617274286c617374696e675f6475726174696f6e29207d5c6e2020666e207469636b2829207b206465616c28706572696f6469635f64616d6167652c20706572696f6469635f68697429207d5c6e20206f6e20656c617073652874696d6529207b5c6e2020202073757065722874696d65295c6e2020202072657065617420286966207374657077697365207468656e20706572696f6469632e737465702874696d652920656c736520706572696f6469632e62617463682874696d652929207b5c6e2020202020207469636b28295c6e202020202020706572696f6469632e636f756e74202b3d20315c6e202020207d5c6e20207d5c6e2020766965772072756e6e696e67203d20706572696f6469632e6c6566745c6e7d5c6e5c6e6b696e6420706572696f6469635f61747461636b20657874656e647320706572696f646963207b5c6e2020706172616d2064616d616765203d20302c20686974203d20305c6e2020666e206163742829207b20737570657228293b206465616c2864616d6167652c2068697429207d5c6e7d5c6e5c6e232048697473206576657279206064656c617960207768696c6520697473206b65792069732068656c642c20616e64206f6e6365206d6f7265206f6e2072656c656173652e5c6e6b696e64206368616e6e656c20657874656e64732074696d6564207b5c6e2020706172616d206d6178696d756d5f6b6579646f776e5f74696d652c2064656c61792c2064616d6167652c20686974203d20315c6e2020706172616d206b6579646f776e5f707265706172655f64656c6179203d20302c206b6579646f776e5f656e645f64656c6179203d20302c2066696e6973685f64616d616765203d20302c2066696e6973685f686974203d20305c6e2020656e737572652064656c6179203e203020656c7365205c2264656c61792c2074686520696e74657276616c206f662061206368616e6e656c2c206d7573742062652061626f766520305c225c6e2020686173206b6579646f776e3a20686f6c64207b6c6566743a202d317d5c6e5c6e2020666e2066696e6973682829207b206465616c2866696e6973685f64616d6167652c2066696e6973685f68697429207d5c6e20206f6e20757365207b5c6e2020202072657175697265206e6f74206b6579646f776e2e61637469766528295c6e2020202070617928295c6e202020206b6579646f776e2e6c656674203d206d6178696d756d5f6b6579646f776e5f74696d655c6e202020206b6579646f776e2e636f756e746572203d206b6579646f776e5f707265706172655f64656c61795c6e2020202064656c6179286b6579646f776e5f707265706172655f64656c6179295c6e20207d5c6e20206f6e20656c617073652874696d6529207b5c6e20202020636f6f6c646f776e2e6c656674202d3d2074696d655c6e202020206c6574206265666f7265203d206b6579646f776e2e6c6566745c6e2020202076617220726f6f6d203d206265666f7265202d206d617828302c206b6579646f776e2e636f756e746572295c6e202020206b6579646f776e2e6c656674202d3d2074696d655c6e202020206b6579646f776e2e636f756e746572202d3d2074696d655c6e202020207768696c6520726f6f6d203e3d203020616e64206b6579646f776e2e636f756e746572203c3d2030207b5c6e2020202020206465616c2864616d6167652c20686974295c6e2020202020206b6579646f776e2e636f756e746572202b3d2064656c61795c6e202020202020726f6f6d202d3d2064656c61795c6e202020207d5c6e202020206966206265666f7265203e203020616e64206b6579646f776e2e6c656674203c3d2030207b5c6e20202020202066696e69736828295c6e20202020202064656c6179286d6178286b6579646f776e5f656e645f64656c6179202b206b6579646f776e2e6c6566742c203029295c6e202020202020656c61707365642874696d65295c6e2020202020206b6579646f776e5f656e6428295c6e202020207d20656c7365207b5c6e20202020202064656c6179286d696e286b6579646f776e2e636f756e7465722c206b6579646f776e2e6c65667429295c6e202020202020656c61707365642874696d65295c6e202020207d5c6e20207d5c6e20206f6e2073746f70207b5c6e2020202072657175697265206b6579646f776e2e61637469766528295c6e202020206b6579646f776e2e6c656674203d20305c6e2020202066696e69736828295c6e2020202064656c6179286b6579646f776e5f656e645f64656c6179295c6e202020206b6579646f776e5f656e6428295c6e20207d5c6e20207669657720757361626c65203d20636f6f6c646f776e2e726561647928295c6e202076696577206b6579646f776e203d206b6579646f776e2e6c6566745c6e7d5c6e5c6e23202d2d2d2d2042756666735c6e5c6e6b696e642070617373697665207b5c6e2020706172616d20737461743a2073746174735c6e2020766965772062756666207b20676976652073746174207d5c6e2020766965772072756e6e696e67203d203939395f3939395f3939395c6e7d5c6e5c6e6b696e64206275666620657874656e6473206361737461626c65207b5c6e2020706172616d206c617374696e675f6475726174696f6e2c20737461743a207374617473203d207b7d5c6e2020686173206c617374696e673a2074696d65725c6e5c6e2020666e206163742829207b206c617374696e672e6c656674203d206c6f6e676572286c617374696e675f6475726174696f6e29207d5c6e20206f6e20656c617073652874696d6529207b2073757065722874696d65293b206c617374696e672e6c656674202d3d2074696d65207d5c6e2020766965772062756666207b206966206c617374696e672e6163746976652829207b20676976652073746174207d207d5c6e2020766965772072756e6e696e67203d206c617374696e672e6c6566745c6e7d5c6e5c6e232045616368207573652061646473206120737461636b2c206576656e20612072656675736564206f6e652e205468657920616c6c20656e6420746f6765746865722e5c6e6b696e6420737461636b696e675f6275666620657874656e64732062756666207b5c6e2020706172616d206d6178696d756d5f737461636b5c6e202068617320737461636b3a20737461636b207b6d6178696d756d3a206d6178696d756d5f737461636b7d5c6e5c6e20206f6e20757365207b5c6e202020206966206e6f74206c617374696e672e6163746976652829207b20737461636b2e636f756e74203d2030207d5c6e20202020737461636b2e6164642831295c6e20202020737570657228295c6e20207d5c6e2020766965772062756666207b206966206c617374696e672e6163746976652829207b20676976652073746174202a20737461636b2e636f756e74207d207d5c6e20207669657720737461636b73203d206966206c617374696e672e6163746976652829207468656e20737461636b2e636f756e7420656c736520305c6e7d5c6e5c6e2320412062756666207061696420666f7220776974682061206368617267652c206f66207768696368206f6e6520636f6d6573206261636b2065766572792060636f6f6c646f776e5f6475726174696f6e602e5c6e6b696e6420636861726765645f6275666620657874656e64732062756666207b5c6e2020706172616d206d6178696d756d5f737461636b5c6e2020656e7375726520636f6f6c646f776e5f6475726174696f6e203e203020656c7365205c22636f6f6c646f776e5f6475726174696f6e2c207468652074696d6520666f722061206368617267652c206d7573742062652061626f766520305c225c6e202068617320636861726765733a2063686172676573207b5c6e20202020636f756e743a206d6178696d756d5f737461636b2c206d6178696d756d3a206d6178696d756d5f737461636b2c20706572696f643a20636f6f6c646f776e5f6475726174696f6e2c206c6566743a20636f6f6c646f776e5f6475726174696f6e5c6e20207d5c6e5c6e2020666e207061792829207b207265717569726520636861726765732e636f756e74203e20303b20636861726765732e636f756e74202d3d2031207d5c6e20206f6e20656c617073652874696d6529207b20636861726765732e72656368617267652874696d65293b206c617374696e672e6c656674202d3d2074696d653b20656c61707365642874696d6529207d5c6e20207669657720757361626c65203d206e6f742064697361626c655f76616c696469747920616e6420636861726765732e636f756e74203e20305c6e20207669657720636f6f6c646f776e203d20696620636861726765732e636f756e74203e2030207468656e203020656c736520636861726765732e6c6566745c6e20207669657720737461636b73203d20636861726765732e636f756e745c6e7d5c6e5c6e23205768696c65206974206c617374732c20607472696767657260206465616c732064616d6167652c2077697468206120636f6f6c646f776e206f6620697473206f776e2e5c6e6b696e64207472696767657265645f6275666620657874656e64732062756666207b5c6e2020706172616d20747269676765725f64616d6167652c20747269676765725f686974203d20312c20747269676765725f636f6f6c646f776e5f6475726174696f6e203d20305c6e202068617320747269676765725f636f6f6c646f776e3a2074696d65725c6e5c6e20206f6e2074726967676572207b5c6e202020206966206c617374696e672e616374697665282920616e6420747269676765725f636f6f6c646f776e2e72656164792829207b5c6e202020202020747269676765725f636f6f6c646f776e2e6c656674203d20747269676765725f636f6f6c646f776e5f6475726174696f6e5c6e2020202020206465616c28747269676765725f64616d6167652c20747269676765725f686974295c6e202020207d5c6e20207d5c6e20206f6e20656c617073652874696d6529207b2073757065722874696d65293b20747269676765725f636f6f6c646f776e2e6c656674202d3d2074696d65207d5c6e7d5c6e5c6e23202d2d2d2d2044616d616765206f7665722074696d655c6e5c6e6b696e6420646f745f61747461636b20657874656e64732061747461636b207b5c6e2020706172616d20646f745f64616d6167652c20646f745f6c617374696e675f6475726174696f6e5c6e20206f6e20757365207b20737570657228293b206166666c69637428646f745f64616d6167652c20646f745f6c617374696e675f6475726174696f6e29207d5c6e7d5c6e5c6e2320537566666572732064616d616765206f7665722074696d652e204974206e65656473206c697374656e696e675f616374696f6e73207b205c22242e656d69747465642e676c6f62616c2e6d6f625c223a206164645f646f74207d2e5c6e6b696e6420746172676574207b5c6e2020706172616d2070756c73655f696e74657276616c203d20313030305c6e2020656e737572652070756c73655f696e74657276616c203e203020656c7365205c2270756c73655f696e74657276616c206d7573742062652061626f766520305c225c6e202068617320646f74733a206166666c696374696f6e73207b6e6578745f70756c73653a2070756c73655f696e74657276616c7d5c6e5c6e20206f6e206164645f646f74286e616d652c2064616d6167652c206c617374696e675f74696d6529207b5c6e202020207661722069735f6e6577203d20747275655c6e20202020666f7220656e74727920696e20646f74732e656e7472696573207b5c6e202020202020696620656e7472792e736f75726365203d3d206e616d65207b5c6e2020202020202020656e7472792e64616d616765203d2064616d6167655c6e2020202020202020656e7472792e6c656674203d206c617374696e675f74696d655c6e202020202020202069735f6e6577203d2066616c73655c6e2020202020207d5c6e202020207d5c6e2020202069662069735f6e6577207b20646f74732e656e74726965732e70757368287b736f757263653a206e616d652c2064616d6167653a2064616d6167652c206c6566743a206c617374696e675f74696d657d29207d5c6e20207d5c6e5c6e202023205768617420616e20656e747279206c6f73657320617420612070756c73652e5c6e2020666e20776561722877616974656429203d2070756c73655f696e74657276616c5c6e5c6e20206f6e20656c617073652874696d6529207b5c6e2020202069662074696d65203c20646f74732e6e6578745f70756c7365207b5c6e202020202020646f74732e6e6578745f70756c7365202d3d2074696d655c6e20202020202072657475726e5c6e202020207d5c6e202020207661722072657374203d2074696d655c6e202020207768696c652072657374203e3d20646f74732e6e6578745f70756c7365207b5c6e202020202020666f7220656e74727920696e20646f74732e656e7472696573207b5c6e2020202020202020656e7472792e6c656674202d3d207765617228646f74732e6e6578745f70756c7365295c6e2020202020202020696620656e7472792e6c656674203e3d2030207b20656e7472792e7469636b73202b3d2031207d5c6e2020202020207d5c6e20202020202072657374202d3d20646f74732e6e6578745f70756c73655c6e202020202020646f74732e6e6578745f70756c7365203d2070756c73655f696e74657276616c5c6e202020207d5c6e20202020646f74732e6e6578745f70756c7365202d3d20726573745c6e20202020666f7220656e74727920696e20646f74732e656e7472696573207b5c6e202020202020696620656e7472792e7469636b73203e2030207b20646f7428656e7472792e736f757263652c20656e7472792e64616d6167652c20656e7472792e7469636b7329207d5c6e202020202020656e7472792e7469636b73203d20305c6e202020202020696620656e7472792e6c656674203c2030207b2064726f70207d5c6e202020207d5c6e20207d5c6e7d5c6e225d2c5b226368616e676573222c227374617473207b20706f776572202b3d20313030207d225d5d1201311a050a03616e6e2001280142040880a305'),
	(153, 5239187797333370929, 5942448857883058394, NULL, 'b2b3245e-2f0b-83a1-a1ca-a3ef088548db', 2, 2, 'action_accepted', 'skills', 'USE "Battle Cry"', 'request-122', '\x1a20012a0c08c8a2d1d90610a0e6bfeb013203616e6e38014201001a2d0a150a0f64616d6167655f62795f736b696c6c12022a000a140a07656c6170736564120911000000000000000021fefbe579675c29ec'),
	(154, 8869993509715580213, -4337033602496815153, NULL, 'b2b3245e-2f0b-83a1-a1ca-a3ef088548db', 3, 3, 'action_accepted', 'skills', 'CAST "Slash"', 'request-123', '\x1a20012a0c08c8a2d1d90610e8f49184023203616e6e38014201001a410a290a0f64616d6167655f62795f736b696c6c12162a140a120a05536c617368120911cdcccccccc84ac400a140a07656c61707365641209110000000000c082402102e410d73fb942aa'),
	(155, 3328746019871843694, -2831516131349408538, NULL, 'b2b3245e-2f0b-83a1-a1ca-a3ef088548db', 4, 4, 'taken_back', 'skills', NULL, 'request-124', '\x1a20012a0c08c8a2d1d90610e8b2ee96023203616e6e380142010010021801'),
	(156, 8026872850276089084, -8304952408063248249, NULL, 'b2b3245e-2f0b-83a1-a1ca-a3ef088548db', 5, 5, 'action_accepted', 'skills', 'CAST "Flame Wheel"', 'request-125', '\x1a20012a0c08c8a2d1d90610f8c3d2b4023203616e6e38014201001a470a2f0a0f64616d6167655f62795f736b696c6c121c2a1a0a180a0b466c616d6520576865656c12091165666666662ea6400a140a07656c61707365641209110000000000406f40210c065ea3ced5bb93'),
	(157, -152874704912637358, 1796914764389896111, NULL, 'b2b3245e-2f0b-83a1-a1ca-a3ef088548db', 6, 6, 'action_accepted', 'skills', 'RESOLVE "Flame Wheel"', 'request-126', '\x1a20012a0c08c8a2d1d90610d0c79ecb023203616e6e38014201001a470a2f0a0f64616d6167655f62795f736b696c6c121c2a1a0a180a0b466c616d6520576865656c12091165666666662ea6400a140a07656c61707365641209110000000000406f40219606fb9d280042c8'),
	(158, 1623839586619323500, -9191985144431085209, NULL, 'b2b3245e-2f0b-83a1-a1ca-a3ef088548db', 7, 7, 'action_accepted', 'skills', 'KEYDOWNSTOP "Flame Wheel"', 'request-127', '\x1a20012a0c08c8a2d1d90610f0b4bae3023203616e6e38014201001a470a2f0a0f64616d6167655f62795f736b696c6c121c2a1a0a180a0b466c616d6520576865656c1209110000000000b0bf400a140a07656c6170736564120911000000000000000021e645bcb6fa87a464'),
	(159, 7740916565678950970, -6472161387597695554, NULL, 'b2b3245e-2f0b-83a1-a1ca-a3ef088548db', 8, 9, 'action_accepted', 'skills', 'ELAPSE 2000', 'request-128', '\x1720012a0c08c8a2d1d906108884dff7023203616e6e38011a2d0a150a0f64616d6167655f62795f736b696c6c12022a000a140a07656c61707365641209110000000000409f4021d20e0a1730b35a42'),
	(160, 7740916565678950970, NULL, NULL, 'b2b3245e-2f0b-83a1-a1ca-a3ef088548db', 9, NULL, 'match_ended', 'skills', NULL, NULL, '\x1720012a0c08c8a2d1d906108884dff7023203616e6e38020a0c0a0a46494748545f4f56455212083233333333efca401a0c0a0a46494748545f4f564552'),
	(161, -1345149498135429352, -3492208163222685437, NULL, '7d19a8db-21d7-86ac-a7ac-894f03709e2b', 1, 1, 'match_created', 'skills', NULL, 'request-129', '\x1a20012a0c08c8a2d1d90610a881de89033203616e6e38014201000a90020a06637573746f6d12002283025b5b226b6974222c22666f726d617420315c6e6b6974205c22627261776c65725c225c6e7374617420706f7765725c6e7374617473207b20706f776572203d20313030207d5c6e666e206869745f64616d6167652864616d6167652c206869742c20737461747329203d2064616d616765202a20686974202a2073746174732e706f776572202f203130305c6e6b696e6420737472696b65207b5c6e2020706172616d2064616d6167655c6e20206f6e20757365207b206465616c2864616d6167652c2031293b2064656c61792835303029207d5c6e7d5c6e736b696c6c205c224a61625c223a20737472696b65207b2064616d616765203d203830207d5c6e225d5d1201311a050a03616e6e2001280142040880a305'),
	(162, -1460391718765756346, 7010089836494977755, NULL, '7d19a8db-21d7-86ac-a7ac-894f03709e2b', 2, 2, 'action_accepted', 'skills', 'CAST "Jab"', 'request-130', '\x1a20012a0c08c8a2d1d90610e0dfb49d033203616e6e38014201001a3f0a270a0f64616d6167655f62795f736b696c6c12142a120a100a034a616212091100000000000054400a140a07656c61707365641209110000000000407f40214ce55b7b1e145b0e'),
	(163, -5231648393239250035, 3485474587395453113, NULL, '7d19a8db-21d7-86ac-a7ac-894f03709e2b', 3, 4, 'seat_withdrew', 'skills', NULL, 'request-131', '\x1720012a0c08c8a2d1d90610f0a6c6a6033203616e6e3801120652455349474e'),
	(164, -5231648393239250035, NULL, NULL, '7d19a8db-21d7-86ac-a7ac-894f03709e2b', 4, NULL, 'match_ended', 'skills', NULL, NULL, '\x1720012a0c08c8a2d1d90610f0a6c6a6033203616e6e38020a080a0652455349474e120800000000000054401a0c0a0a5749544844524157414c'),
	(165, -2137867826944063466, -1216734355739752581, NULL, 'ee4f77fb-bbb5-8a71-ad06-12dd26d68977', 1, 1, 'match_created', 'blokus', NULL, 'request-132', '\x1a20012a0c08c8a2d1d90610e088f1bc033203616e6e38014201000a360a09636c61737369635f3212290a150a0773636f72696e67120a1a08616476616e6365640a100a05737461727412071a0566697865641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(166, 293367775797064730, -8507842998966948267, NULL, 'b61ffc73-7cae-84d7-9108-b001109651dd', 1, 1, 'match_created', 'blokus', NULL, 'request-133', '\x1a20012a0c08c8a2d1d90610c886d3d5033203616e6e38014201000a360a09636c61737369635f3312290a150a0773636f72696e67120a1a08616476616e6365640a100a05737461727412071a0566697865641201311a050a03616e6e1a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(167, -5633358148700710197, -1688673147488088309, NULL, 'd0659f16-4cd3-8b57-a327-f639a456278d', 1, 1, 'match_created', 'blokus', NULL, 'request-134', '\x1920012a0b08c9a2d1d90610988ba90c3203616e6e38014201000a300a0364756f12290a150a0773636f72696e67120a1a08616476616e6365640a100a05737461727412071a0566697865641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(168, -3018777629301588333, -3729507988825145864, NULL, 'e79f4a0d-80c1-87ec-b918-4a870f7bb37e', 1, 1, 'match_created', 'shogi', NULL, 'request-135', '\x1920012a0b08c9a2d1d90610a0b8e8203203616e6e38014201010a6d0a056c616e636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f637265646974120911000000000000f03f0a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(169, -46477460268473167, -450889864101876234, NULL, '1f2f2b5a-8917-879d-b43b-9cbd0bde6058', 1, 1, 'match_created', 'shogi', NULL, 'request-136', '\x1920012a0b08c9a2d1d90610c0e6bc2d3203616e6e38014201010a730a0b72696768745f6c616e636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f637265646974120911000000000000f03f0a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(170, 6095425177577095754, -9021663921107834300, NULL, '9b161e24-8ed1-8878-a4c4-77fe06bf89f3', 1, 1, 'match_created', 'shogi', NULL, 'request-137', '\x1920012a0b08c9a2d1d90610d0ab8d3e3203616e6e38014201010a6e0a06626973686f7012640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000014400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(171, -3818698119061906268, 7648006803828527117, NULL, '1e037f9e-6a4d-8ddc-b4a0-72603162273c', 1, 1, 'match_created', 'shogi', NULL, 'request-138', '\x1920012a0b08c9a2d1d90610d0aee54a3203616e6e38014201010a6c0a04726f6f6b12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000014400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(172, 2739330281454907960, -152214285932688464, NULL, '65f19649-eaf6-8e74-91a5-8b82d01f02f4', 1, 1, 'match_created', 'shogi', NULL, 'request-139', '\x1920012a0b08c9a2d1d90610a080a9573203616e6e38014201010a720a0a726f6f6b5f6c616e636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000018400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(173, 744336610242562795, -396597052281921396, NULL, 'a0a4b611-2eb8-832b-b98b-b990d1a5dfcf', 1, 1, 'match_created', 'shogi', NULL, 'request-140', '\x1920012a0b08c9a2d1d90610b887f1673203616e6e38014201010a710a0974776f5f706965636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000024400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(174, -4143286505935610383, 366558789984951459, NULL, 'd0a063b5-a975-895f-8488-47c9a9e39b03', 1, 1, 'match_created', 'shogi', NULL, 'request-141', '\x1920012a0b08c9a2d1d90610c0c9bb763203616e6e38014201010a730a0b74687265655f706965636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000026400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(175, -5430764449494213929, -886366388857723603, NULL, '7ebb2c3a-6f19-8e49-bab0-53ea01d0c1d0', 1, 1, 'match_created', 'shogi', NULL, 'request-142', '\x1a20012a0c08c9a2d1d90610f8a0d084013203616e6e38014201010a720a0a666f75725f706965636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000028400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(176, -8555215058654908483, -4216229112490242318, NULL, 'cddb8692-30ea-8794-bf8a-e655203e0de6', 1, 1, 'match_created', 'shogi', NULL, 'request-143', '\x1a20012a0c08c9a2d1d90610a0ddd093013203616e6e38014201010a720a0a666976655f706965636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f6372656469741209110000000000002a400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(177, -3911695338668584843, 4591366956959253293, NULL, 'dc035054-61d6-8d4d-bc8c-7f2141b8040a', 1, 1, 'match_created', 'shogi', NULL, 'request-144', '\x1a20012a0c08c9a2d1d90610e8bed5a0013203616e6e38014201010a770a0f6c6566745f666976655f706965636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f6372656469741209110000000000002a400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(178, 2555500612253956125, -5470757144651024178, NULL, '56da2d21-1d54-82b0-b7a9-a8e0837ff0ec', 1, 1, 'match_created', 'shogi', NULL, 'request-145', '\x1a20012a0c08c9a2d1d90610d884ceae013203616e6e38014201010a710a097369785f706965636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f6372656469741209110000000000002c400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(179, 4066676995699754259, -6449957573538858683, NULL, 'a60b3bca-04d6-8b8e-9f82-1786f9fb46b1', 1, 1, 'match_created', 'shogi', NULL, 'request-146', '\x1a20012a0c08c9a2d1d90610d0ef9dbc013203616e6e38014201010a780a106c6566745f736576656e5f706965636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f6372656469741209110000000000002e400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(180, 3553371196546367914, -4468760759625216637, NULL, 'f514154b-d887-8aff-bb2d-7e334cec076d', 1, 1, 'match_created', 'shogi', NULL, 'request-147', '\x1a20012a0c08c9a2d1d90610f8e9b9c9013203616e6e38014201010a790a1172696768745f736576656e5f706965636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f6372656469741209110000000000002e400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(181, -5851187122271713542, -2965710497753869161, NULL, '19825735-1542-8570-988b-5db1d9b1f00c', 1, 1, 'match_created', 'shogi', NULL, 'request-148', '\x1a20012a0c08c9a2d1d90610d8f2c9db013203616e6e38014201010a730a0b65696768745f706965636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000030400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(182, -8732999289747958369, 5974119942987475552, NULL, 'f80805c4-fcb2-8aef-b996-20a00c63ca99', 1, 1, 'match_created', 'shogi', NULL, 'request-149', '\x1a20012a0c08c9a2d1d90610c08e9ff5013203616e6e38014201010a710a0974656e5f706965636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000032400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(183, -7981708034678072463, 0, NULL, '58e19cbe-ee04-8ecb-97fb-f13017647e2f', 1, 4, 'match_created', 'shogi', NULL, 'import', '\x1a20012a0c08c9a2d1d90610e89dfe93023203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022801'),
	(184, -7981708034678072463, NULL, NULL, '58e19cbe-ee04-8ecb-97fb-f13017647e2f', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1a20012a0c08c9a2d1d90610e89dfe93023203616e6e38014201011a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(185, -7981708034678072463, NULL, NULL, '58e19cbe-ee04-8ecb-97fb-f13017647e2f', 3, NULL, 'action_accepted', 'shogi', '3c3d', NULL, '\x1a20012a0c08c9a2d1d90610e89dfe93023203616e6e380142010008011a2c0a170a086a6170616e657365120b1a09efbc93e59b9be6ada90a110a077765737465726e12061a04502d3364212d7b5d4c407b940f'),
	(186, -7981708034678072463, NULL, NULL, '58e19cbe-ee04-8ecb-97fb-f13017647e2f', 4, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08c9a2d1d90610e89dfe93023203616e6e38020a0b0a0652455349474e120101121000000000000000000000000000000000220b0a0652455349474e120101'),
	(187, -3426078426645068931, -6358783385918876394, NULL, 'c3c308ef-7644-8cd9-8a61-2a7702b15e32', 1, 2, 'match_created', 'shogi', NULL, 'request-151', '\x1a20012a0c08c9a2d1d90610d09a81b0023203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2003280142040880a3054a2a0a2435386531396362652d656530342d386563622d393766622d66313330313736343765326610021801'),
	(188, -3426078426645068931, NULL, NULL, 'c3c308ef-7644-8cd9-8a61-2a7702b15e32', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1a20012a0c08c9a2d1d90610d09a81b0023203616e6e38014201011a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(189, -2815228174318486554, 0, NULL, '4050fdf9-6eb3-82b2-9946-512af2f7aa30', 1, 4, 'match_created', 'shogi', NULL, 'import', '\x1a20012a0c08c9a2d1d90610b09683d6023203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022802'),
	(190, -2815228174318486554, NULL, NULL, '4050fdf9-6eb3-82b2-9946-512af2f7aa30', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1a20012a0c08c9a2d1d90610b09683d6023203616e6e38014201011a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(191, -2815228174318486554, NULL, NULL, '4050fdf9-6eb3-82b2-9946-512af2f7aa30', 3, NULL, 'action_accepted', 'shogi', '3c3d', NULL, '\x1a20012a0c08c9a2d1d90610b09683d6023203616e6e380142010008011a2c0a170a086a6170616e657365120b1a09efbc93e59b9be6ada90a110a077765737465726e12061a04502d3364212d7b5d4c407b940f'),
	(193, 3134168508650541473, 0, NULL, 'e77fdcbb-44cf-808a-a5d9-c81c4cdd4f95', 1, 4, 'match_created', 'shogi', NULL, 'import', '\x1a20012a0c08c9a2d1d90610f8fac1f9023203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022801'),
	(194, 3134168508650541473, NULL, NULL, 'e77fdcbb-44cf-808a-a5d9-c81c4cdd4f95', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1a20012a0c08c9a2d1d90610f8fac1f9023203616e6e38014201011a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(195, 3134168508650541473, NULL, NULL, 'e77fdcbb-44cf-808a-a5d9-c81c4cdd4f95', 3, NULL, 'action_accepted', 'shogi', '3c3d', NULL, '\x1a20012a0c08c9a2d1d90610f8fac1f9023203616e6e380142010008011a2c0a170a086a6170616e657365120b1a09efbc93e59b9be6ada90a110a077765737465726e12061a04502d3364212d7b5d4c407b940f'),
	(196, 3134168508650541473, NULL, NULL, 'e77fdcbb-44cf-808a-a5d9-c81c4cdd4f95', 4, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08c9a2d1d90610f8fac1f9023203616e6e38020a0c0a07464f5246454954120101121000000000000000000000000000000000220c0a07464f5246454954120101'),
	(197, -2441888596969048838, 0, NULL, '7d6ef935-99ed-885d-a2ac-029ee2f9b0a7', 1, 4, 'match_created', 'shogi', NULL, 'import', '\x1a20012a0c08c9a2d1d90610f093eda9033203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022801'),
	(198, -2441888596969048838, NULL, NULL, '7d6ef935-99ed-885d-a2ac-029ee2f9b0a7', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1a20012a0c08c9a2d1d90610f093eda9033203616e6e38014201011a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(199, -2441888596969048838, NULL, NULL, '7d6ef935-99ed-885d-a2ac-029ee2f9b0a7', 3, NULL, 'action_accepted', 'shogi', '3c3d', NULL, '\x1a20012a0c08c9a2d1d90610f093eda9033203616e6e380142010008011a2c0a170a086a6170616e657365120b1a09efbc93e59b9be6ada90a110a077765737465726e12061a04502d3364212d7b5d4c407b940f'),
	(200, -2441888596969048838, NULL, NULL, '7d6ef935-99ed-885d-a2ac-029ee2f9b0a7', 4, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08c9a2d1d90610f093eda9033203616e6e38020a0b0a0652455349474e120101121000000000000000000000000000000000220b0a0652455349474e120101'),
	(201, -5261874359256916150, 0, NULL, 'c1a46393-883a-85e5-b8f5-66fd0194ccbb', 1, 4, 'match_created', 'shogi', NULL, 'import', '\x1920012a0b08caa2d1d90610d082a6563203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022801'),
	(202, -5261874359256916150, NULL, NULL, 'c1a46393-883a-85e5-b8f5-66fd0194ccbb', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1920012a0b08caa2d1d90610d082a6563203616e6e38014201011a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(203, -5261874359256916150, NULL, NULL, 'c1a46393-883a-85e5-b8f5-66fd0194ccbb', 3, NULL, 'action_accepted', 'shogi', '3c3d', NULL, '\x1920012a0b08caa2d1d90610d082a6563203616e6e380142010008011a2c0a170a086a6170616e657365120b1a09efbc93e59b9be6ada90a110a077765737465726e12061a04502d3364212d7b5d4c407b940f'),
	(204, -5261874359256916150, NULL, NULL, 'c1a46393-883a-85e5-b8f5-66fd0194ccbb', 4, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1620012a0b08caa2d1d90610d082a6563203616e6e38020a0b0a0652455349474e120101121000000000000000000000000000000000220b0a0652455349474e120101'),
	(205, -187970283257375170, 0, NULL, '977cbfdc-e92d-8de5-b200-37d8ba25f011', 1, 4, 'match_created', 'shogi', NULL, 'import', '\x1a20012a0c08caa2d1d90610e898d7e9013203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022801'),
	(206, -187970283257375170, NULL, NULL, '977cbfdc-e92d-8de5-b200-37d8ba25f011', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1a20012a0c08caa2d1d90610e898d7e9013203616e6e38014201011a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(207, -187970283257375170, NULL, NULL, '977cbfdc-e92d-8de5-b200-37d8ba25f011', 3, NULL, 'action_accepted', 'shogi', '3c3d', NULL, '\x1a20012a0c08caa2d1d90610e898d7e9013203616e6e380142010008011a2c0a170a086a6170616e657365120b1a09efbc93e59b9be6ada90a110a077765737465726e12061a04502d3364212d7b5d4c407b940f'),
	(208, -187970283257375170, NULL, NULL, '977cbfdc-e92d-8de5-b200-37d8ba25f011', 4, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08caa2d1d90610e898d7e9013203616e6e38020a0b0a0652455349474e120101121000000000000000000000000000000000220b0a0652455349474e120101'),
	(209, 4009003213557447652, 0, NULL, 'cf1ec972-0f5b-8d40-9447-76029cdbd817', 1, 4, 'match_created', 'shogi', NULL, 'import', '\x1a20012a0c08caa2d1d9061090c1dd94023203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022801'),
	(210, 4009003213557447652, NULL, NULL, 'cf1ec972-0f5b-8d40-9447-76029cdbd817', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1a20012a0c08caa2d1d9061090c1dd94023203616e6e38014201011a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(211, 4009003213557447652, NULL, NULL, 'cf1ec972-0f5b-8d40-9447-76029cdbd817', 3, NULL, 'action_accepted', 'shogi', '3c3d', NULL, '\x1a20012a0c08caa2d1d9061090c1dd94023203616e6e380142010008011a2c0a170a086a6170616e657365120b1a09efbc93e59b9be6ada90a110a077765737465726e12061a04502d3364212d7b5d4c407b940f'),
	(212, 4009003213557447652, NULL, NULL, 'cf1ec972-0f5b-8d40-9447-76029cdbd817', 4, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08caa2d1d9061090c1dd94023203616e6e38020a0b0a0652455349474e120101121000000000000000000000000000000000220b0a0652455349474e120101'),
	(213, -7363738553768840153, 0, NULL, '44aafceb-52ae-85d7-93b9-b53258cf1fb0', 1, 4, 'match_created', 'shogi', NULL, 'import', '\x1a20012a0c08caa2d1d90610c0e586c7023203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022801'),
	(214, -7363738553768840153, NULL, NULL, '44aafceb-52ae-85d7-93b9-b53258cf1fb0', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1a20012a0c08caa2d1d90610c0e586c7023203616e6e38014201011a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(215, -7363738553768840153, NULL, NULL, '44aafceb-52ae-85d7-93b9-b53258cf1fb0', 3, NULL, 'action_accepted', 'shogi', '3c3d', NULL, '\x1a20012a0c08caa2d1d90610c0e586c7023203616e6e380142010008011a2c0a170a086a6170616e657365120b1a09efbc93e59b9be6ada90a110a077765737465726e12061a04502d3364212d7b5d4c407b940f'),
	(216, -7363738553768840153, NULL, NULL, '44aafceb-52ae-85d7-93b9-b53258cf1fb0', 4, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08caa2d1d90610c0e586c7023203616e6e38020a0b0a0652455349474e120101121000000000000000000000000000000000220b0a0652455349474e120101'),
	(217, -942506035502408678, 0, NULL, '736f8438-191d-8151-b5e2-e929dfe1f8e5', 1, 2, 'match_created', 'shogi', NULL, 'import', '\x1a20012a0c08caa2d1d9061088fab2eb023203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022801'),
	(218, -942506035502408678, NULL, NULL, '736f8438-191d-8151-b5e2-e929dfe1f8e5', 2, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08caa2d1d9061088fab2eb023203616e6e38020a0e0a09434845434b4d415445120101121000000000000000000000000000000000220e0a09434845434b4d415445120101'),
	(219, -942506035502408678, 0, NULL, '06d7a6f6-2f6c-83aa-bc9a-03a8b58e5e34', 1, 2, 'match_created', 'shogi', NULL, 'import', '\x1a20012a0c08caa2d1d90610d8f1baeb023203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022801'),
	(220, -942506035502408678, NULL, NULL, '06d7a6f6-2f6c-83aa-bc9a-03a8b58e5e34', 2, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08caa2d1d90610d8f1baeb023203616e6e38020a0c0a0754494d455f5550120101121000000000000000000000000000000000220c0a0754494d455f5550120101'),
	(221, -942506035502408678, 0, NULL, 'd8239439-90c4-81a7-8f92-98cd05dbc074', 1, 2, 'match_created', 'shogi', NULL, 'import', '\x1a20012a0c08caa2d1d90610e092bdeb023203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022801'),
	(222, -942506035502408678, NULL, NULL, 'd8239439-90c4-81a7-8f92-98cd05dbc074', 2, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08caa2d1d90610e092bdeb023203616e6e38020a090a04464f554c12010112100000000000000000000000000000000022090a04464f554c120101'),
	(223, -942506035502408678, 0, NULL, 'e15940fb-9b66-8365-ada9-2edbbbe47d00', 1, 2, 'match_created', 'shogi', NULL, 'import', '\x1a20012a0c08caa2d1d90610b8c3bfeb023203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022801'),
	(224, -942506035502408678, NULL, NULL, 'e15940fb-9b66-8365-ada9-2edbbbe47d00', 2, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08caa2d1d90610b8c3bfeb023203616e6e38020a100a0b4445434c41524154494f4e12010012100000000000000000000000000000000022100a0b4445434c41524154494f4e120100'),
	(225, -942506035502408678, 0, NULL, 'cb26b684-fa16-805f-af90-8b1335c9c423', 1, 2, 'match_created', 'shogi', NULL, 'import', '\x1a20012a0c08caa2d1d9061088cdc1eb023203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022801'),
	(226, -942506035502408678, NULL, NULL, 'cb26b684-fa16-805f-af90-8b1335c9c423', 2, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08caa2d1d9061088cdc1eb023203616e6e38020a0c0a0a52455045544954494f4e121000000000000000000000000000000000220c0a0a52455045544954494f4e'),
	(227, -942506035502408678, 0, NULL, '1d4107eb-bb47-8ec6-b06d-b526810e84c4', 1, 2, 'match_created', 'shogi', NULL, 'import', '\x1a20012a0c08caa2d1d90610c0dec3eb023203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022801'),
	(228, -942506035502408678, NULL, NULL, '1d4107eb-bb47-8ec6-b06d-b526810e84c4', 2, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08caa2d1d90610c0dec3eb023203616e6e38020a090a07494d504153534512100000000000000000000000000000000022090a07494d5041535345'),
	(229, -942506035502408678, 0, NULL, '812d2c8b-ed73-8ef3-8ede-7d1b1f08240e', 1, 2, 'match_created', 'shogi', NULL, 'import', '\x1a20012a0c08caa2d1d90610b087c6eb023203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022801'),
	(230, -942506035502408678, NULL, NULL, '812d2c8b-ed73-8ef3-8ede-7d1b1f08240e', 2, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08caa2d1d90610b087c6eb023203616e6e38020a060a044452415712100000000000000000000000000000000022060a0444524157'),
	(231, -942506035502408678, 0, NULL, '412173d4-ff24-89df-8924-866b512c8781', 1, 2, 'match_created', 'shogi', NULL, 'import', '\x1a20012a0c08caa2d1d90610b8a8c8eb023203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022801'),
	(232, -942506035502408678, NULL, NULL, '412173d4-ff24-89df-8924-866b512c8781', 2, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08caa2d1d90610b8a8c8eb023203616e6e38020a0c0a0a4d4f56455f4c494d4954121000000000000000000000000000000000220c0a0a4d4f56455f4c494d4954'),
	(233, -942506035502408678, 0, NULL, 'b21a9c1a-253f-87ab-9e78-0d7f1ccd38d9', 1, 2, 'match_created', 'shogi', NULL, 'import', '\x1a20012a0c08caa2d1d90610b8a2caeb023203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022801'),
	(235, -942506035502408678, 0, NULL, '69f61dc6-5d33-86e1-a386-6e66d4b958d6', 1, 2, 'match_created', 'shogi', NULL, 'import', '\x1a20012a0c08caa2d1d90610b89ccceb023203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022801'),
	(236, -942506035502408678, NULL, NULL, '69f61dc6-5d33-86e1-a386-6e66d4b958d6', 2, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08caa2d1d90610b89ccceb023203616e6e38020a090a074e4f5f4d41544512100000000000000000000000000000000022090a074e4f5f4d415445'),
	(237, -942506035502408678, 0, NULL, '2c5ae6ce-42d5-8b86-9f03-9394d686941e', 1, 2, 'match_created', 'shogi', NULL, 'import', '\x1a20012a0c08caa2d1d9061088a6ceeb023203616e6e38014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022801'),
	(238, -942506035502408678, NULL, NULL, '2c5ae6ce-42d5-8b86-9f03-9394d686941e', 2, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1720012a0c08caa2d1d9061088a6ceeb023203616e6e38020a090a074e4f5f4d41544512100000000000000000000000000000000022090a074e4f5f4d415445'),
	(239, -3781735799674980531, 0, NULL, '5391bec7-c176-84af-b54f-31cf8c5820ec', 1, 4, 'match_created', 'blokus', NULL, 'import', '\x1a20012a0c08caa2d1d90610a0ccaf8c033203616e6e38014201000a300a0364756f12290a150a0773636f72696e67120a1a08616476616e6365640a100a05737461727412071a0566697865641201311a001a0020022801'),
	(240, -3781735799674980531, NULL, NULL, '5391bec7-c176-84af-b54f-31cf8c5820ec', 2, NULL, 'action_accepted', 'blokus', 'e10', NULL, '\x1a20012a0c08caa2d1d90610a0ccaf8c033203616e6e38014201011a230a130a06636f6c6f7572120911000000000000f03f0a0c0a05706965636512031a013121c6faa96ffc9fc28c'),
	(241, -3781735799674980531, NULL, NULL, '5391bec7-c176-84af-b54f-31cf8c5820ec', 3, NULL, 'action_accepted', 'blokus', 'j5', NULL, '\x1a20012a0c08caa2d1d90610a0ccaf8c033203616e6e380142010008011a230a130a06636f6c6f757212091100000000000000400a0c0a05706965636512031a0131215fce1b0ae3900c78'),
	(242, -3781735799674980531, NULL, NULL, '5391bec7-c176-84af-b54f-31cf8c5820ec', 4, NULL, 'match_ended', 'blokus', NULL, NULL, '\x1720012a0c08caa2d1d90610a0ccaf8c033203616e6e38020a0f0a0a5749544844524157414c1201011210000000000000f03f000000000000f03f220f0a0a5749544844524157414c120101'),
	(243, -8794430775968650182, 0, NULL, 'faf62950-1acd-8b93-bc55-7a22f6a0f85a', 1, 6, 'match_created', 'blokus', NULL, 'import', '\x1a20012a0c08caa2d1d90610a88090b1033203616e6e38014201000a340a07636c617373696312290a150a0773636f72696e67120a1a08616476616e6365640a100a05737461727412071a0566697865641201311a001a001a001a0020022801'),
	(244, -8794430775968650182, NULL, NULL, 'faf62950-1acd-8b93-bc55-7a22f6a0f85a', 2, NULL, 'action_accepted', 'blokus', 'a20', NULL, '\x1a20012a0c08caa2d1d90610a88090b1033203616e6e38014201011a230a130a06636f6c6f7572120911000000000000f03f0a0c0a05706965636512031a01312112e939582a20ea62'),
	(245, -8794430775968650182, NULL, NULL, 'faf62950-1acd-8b93-bc55-7a22f6a0f85a', 3, NULL, 'seat_withdrew', 'blokus', NULL, NULL, '\x1a20012a0c08caa2d1d90610a88090b1033203616e6e38014201020801120652455349474e'),
	(246, -8794430775968650182, NULL, NULL, 'faf62950-1acd-8b93-bc55-7a22f6a0f85a', 4, NULL, 'position_set', 'blokus', NULL, NULL, '\x1a20012a0c08caa2d1d90610a88090b1033203616e6e38014201000a0f2d2f2d2f2d2f2d2031206f75743a31'),
	(247, -8794430775968650182, NULL, NULL, 'faf62950-1acd-8b93-bc55-7a22f6a0f85a', 5, NULL, 'action_accepted', 'blokus', 'a20,b20', NULL, '\x1a20012a0c08caa2d1d90610a88090b1033203616e6e38014201021a230a130a06636f6c6f7572120911000000000000f03f0a0c0a05706965636512031a013221b24375c656df085a'),
	(248, -8794430775968650182, NULL, NULL, 'faf62950-1acd-8b93-bc55-7a22f6a0f85a', 6, NULL, 'match_ended', 'blokus', NULL, NULL, '\x1720012a0c08caa2d1d90610a88090b1033203616e6e38020a0c0a0a554e46494e495348454412200000000000000040000000000000000000000000000000000000000000000000'),
	(249, 3472312870349228039, 0, NULL, '26581512-1807-8b3b-aadb-2e52724cf52a', 1, 3, 'match_created', 'skills', NULL, 'import', '\x1920012a0b08cba2d1d90610c0cea9363203616e6e38014201000a9a5b0a05656d62657212170a150a0866696768745f6d731209110000000000407f4022f75a5b5b22656d6265722e6b6974222c22232054686520456d626572204b6e696768742c20616e20696e76656e74656420636c61737320746f206c6561726e2066726f6d2e2054696d65732061726520696e206d696c6c697365636f6e64732e5c6e2320536c6173686573206275696c6420686561742c20616e64204572757074696f6e207370656e64732069743a20746865206d6f726520686561742c207468652068617264657220697420686974732e5c6e666f726d617420315c6e6b6974205c22656d6265725c225c6e736f75726365205c22696e76656e74656420666f7220746562616e5c225c6e617373756d6573205c226c6576656c2035302c2077697468206120706c61696e2073776f72645c225c6e5c6e232054616b657320696e2061747461636b2c20627566662c206368616e6e656c20616e6420746865206f7468657220636f6d6d6f6e206b696e64732e5c6e75736520636f6d6d6f6e5c6e5c6e23205468652067616d6527732073746174732e2054776f20616d6f756e7473206f6620612073746174206164642075702c20756e6c6573732069742068617320616e6f746865722072756c652e5c6e7374617420706f7765722c20637269745f6368616e63652c20637269745f626f6e75735c6e7374617420667572793a20636f6d706f756e645c6e5c6e2320546869732063686172616374657227732e5c6e7374617473207b20706f776572203d20313230302c20637269745f6368616e6365203d2032352c20637269745f626f6e7573203d203530207d5c6e5c6e23204120736b696c6c27732064616d61676520697320612070657263656e74616765206f6620706f7765722e204e6f7468696e672069732072616e646f6d2c20736f20637269746963616c206869747320636f756e7420617420746865697220617665726167652e5c6e666e206869745f64616d6167652864616d6167652c206869742c20737461747329207b5c6e20206c657420637269746963616c203d2031202b206d696e2873746174732e637269745f6368616e63652c2031303029202f20313030202a2073746174732e637269745f626f6e7573202f203130305c6e202072657475726e2064616d616765202f20313030202a20686974202a2073746174732e706f776572202a20637269746963616c202a202831202b2073746174732e66757279202f20313030295c6e7d5c6e666e20646f745f64616d6167652864616d6167652c206869742c20737461747329203d2064616d616765202f20313030202a20686974202a2073746174732e706f7765725c6e5c6e232054686520636c6173732773206f776e206d656368616e69632074616b65732074776f206b696e64732e2054686973206f6e65206b656570732074686520686561742e2e2e5c6e6b696e64206675726e616365207b5c6e2020706172616d2063617061636974795c6e202068617320686561743a20737461636b207b6d6178696d756d3a2063617061636974797d5c6e20206f6e2073746f6b65207b20686561742e616464283129207d5c6e20207669657720737461636b73203d20686561742e636f756e745c6e7d5c6e5c6e23202e2e2e616e642074686973206f6e65207370656e64732069742e206062696e6460207265616368657320616e20656e74697479207468617420616e6f7468657220736b696c6c206f776e732e5c6e6b696e64206572757074696f6e20657874656e64732061747461636b207b5c6e2020706172616d2064616d6167655f7065725f686561745c6e202062696e6420686561743a20737461636b5c6e5c6e20206f6e20757365207b5c6e202020207265717569726520686561742e636f756e74203e20305c6e20202020737570657228295c6e20207d5c6e2020666e206163742829207b5c6e202020206465616c2864616d616765202b2064616d6167655f7065725f68656174202a20686561742e636f756e742c20686974295c6e20202020686561742e636f756e74203d20305c6e20207d5c6e20207669657720757361626c65203d207375706572282920616e6420686561742e636f756e74203e20305c6e7d5c6e5c6e736b696c6c205c22486561745c223a206675726e616365207b5c6e20206361706163697479203d20355c6e202023205768656e6576657220536c617368206465616c732064616d6167652c206073746f6b65602072756e7320617420746865207374617274206f6620746865206e65787420706c61792e5c6e20206c697374656e696e675f616374696f6e73207b205c22536c6173682e7573652e656d69747465642e676c6f62616c2e64616d6167655c223a2073746f6b65207d5c6e7d5c6e5c6e736b696c6c205c22536c6173685c223a2061747461636b207b2064616d616765203d2039302c20686974203d20322c2064656c6179203d20363030207d5c6e5c6e736b696c6c205c224572757074696f6e5c223a206572757074696f6e207b5c6e2020616c696173205c2265727570745c225c6e202064616d616765203d203230302c2064616d6167655f7065725f68656174203d203135302c20636f6f6c646f776e5f6475726174696f6e203d20363030302c2064656c6179203d203930305c6e20206d6f646966696572203d207b637269745f6368616e63653a2032357d5c6e202062696e6473207b20686561743a205c22486561745c222e68656174207d5c6e7d5c6e5c6e736b696c6c205c22466972656272616e645c223a20646f745f61747461636b207b5c6e2020616c696173205c226272616e645c225c6e202064616d616765203d203132302c20646f745f64616d616765203d2036302c20646f745f6c617374696e675f6475726174696f6e203d2031305f3030305c6e2020636f6f6c646f776e5f6475726174696f6e203d2031305f3030302c2064656c6179203d203630305c6e7d5c6e5c6e736b696c6c205c22466c616d6520576865656c5c223a206368616e6e656c207b5c6e2020616c696173205c22776865656c5c225c6e202064616d616765203d203134302c2064656c6179203d203235302c206d6178696d756d5f6b6579646f776e5f74696d65203d20333030305c6e202066696e6973685f64616d616765203d203430302c2066696e6973685f686974203d20315c6e2020636f6f6c646f776e5f6475726174696f6e203d2032305f3030302c206b6579646f776e5f707265706172655f64656c6179203d203235302c206b6579646f776e5f656e645f64656c6179203d203530305c6e7d5c6e5c6e736b696c6c205c2243696e646572205370726974655c223a20706572696f646963207b5c6e2020616c696173205c227370726974655c225c6e2020706572696f6469635f64616d616765203d2037302c20706572696f6469635f696e74657276616c203d20313530302c206c617374696e675f6475726174696f6e203d2032305f3030305c6e2020636f6f6c646f776e5f6475726174696f6e203d2032355f3030302c2064656c6179203d203435305c6e7d5c6e5c6e736b696c6c205c22426174746c65204372795c223a2062756666207b5c6e2020616c696173205c226372795c225c6e202073746174203d207b667572793a2033302c20637269745f6368616e63653a2031357d2c206c617374696e675f6475726174696f6e203d2031325f3030305c6e2020636f6f6c646f776e5f6475726174696f6e203d2033305f3030302c2064656c6179203d203330305c6e7d5c6e5c6e232044616d616765206f7665722074696d65206e6565647320736f6d657468696e6720746f206275726e2e5c6e736b696c6c205c2244756d6d795c223a20746172676574207b5c6e20206c697374656e696e675f616374696f6e73207b205c22242e656d69747465642e676c6f62616c2e6d6f625c223a206164645f646f74207d5c6e7d5c6e5c6e232054686520706f6c69637920636173747320746865206669727374206f66207468657365207468617420697320757361626c6520616e64206e6f74207374696c6c2072756e6e696e672e5c6e7072696f72697479207b5c6e20205c22426174746c65204372795c225c6e20205c2243696e646572205370726974655c225c6e20205c22466972656272616e645c225c6e20205c224572757074696f6e5c22206966205c22486561745c222e737461636b73203d3d2035206f722072656d61696e696e67203c20313530305c6e20205c22466c616d6520576865656c5c225c6e20205c22536c6173685c225c6e7d5c6e225d2c5b226c6962726172793a636f6d6d6f6e222c222320456e74697469657320616e64206b696e64732074686174207375697420616e792067616d652e2054686579206e616d65206e6f207374617420616e64206e6f20666f726d756c612e5c6e666f726d617420315c6e5c6e2320412067616d65207265706c616365732074686573652074776f20746f2073686f7274656e20636f6f6c646f776e7320616e6420746f206c656e677468656e2062756666732e5c6e666e206364286475726174696f6e29203d206475726174696f6e5c6e666e206c6f6e676572286475726174696f6e29203d206475726174696f6e5c6e5c6e23202d2d2d2d20456e7469746965735c6e5c6e656e746974792074696d6572207b5c6e20206c656674203d20305c6e2020666e2072656164792829203d206c656674203c3d20305c6e2020666e206163746976652829203d206c656674203e20305c6e7d5c6e5c6e23205469636b732065766572792060696e74657276616c60207768696c65206974206973206163746976652e2060636f756e74657260206973207468652074696d6520746f20746865206e657874207469636b2e5c6e656e74697479207469636b657220657874656e64732074696d6572207b5c6e2020696e74657276616c203d20313030302c20636f756e746572203d20302c20636f756e74203d20305c6e5c6e2020666e207374617274286475726174696f6e29207b206c656674203d206475726174696f6e3b20636f756e746572203d20696e74657276616c3b20636f756e74203d2030207d5c6e5c6e202023204c6574732074696d65207061737320616e6420676976657320746865206e756d626572206f66207469636b732e204f6e652064756520617420746865207665727920656e6420776169747320666f7220746865206e6578742063616c6c2e5c6e2020666e2062617463682874696d6529207b5c6e202020206966206c656674203c3d2030207b2072657475726e2030207d5c6e202020206c657420726f6f6d203d206c656674202d20636f756e7465725c6e202020206c656674202d3d2074696d655c6e20202020636f756e746572202d3d2074696d655c6e20202020696620636f756e746572203e3d2030207b2072657475726e2030207d5c6e202020206c657420647565203d202d28636f756e746572202f2f20696e74657276616c295c6e20202020636f756e746572203d20636f756e746572202520696e74657276616c5c6e2020202072657475726e206d696e286475652c206d617828302c20726f6f6d202f2f20696e74657276616c202b203129295c6e20207d5c6e5c6e2020232041732062617463682c206275742061207469636b2064756520617420746865207665727920656e6420636f756e7473206e6f772e5c6e2020666e20737465702874696d6529207b5c6e202020206966206c656674203c3d2030207b2072657475726e2030207d5c6e202020206c657420726f6f6d203d206c656674202d20636f756e7465725c6e202020206c656674202d3d2074696d655c6e20202020636f756e746572202d3d2074696d655c6e20202020696620636f756e746572203e2030207b2072657475726e2030207d5c6e2020202072657475726e2063617463685f757028726f6f6d202f2f20696e74657276616c202b2031295c6e20207d5c6e5c6e2020666e2063617463685f7570286c696d697429207b5c6e20202020766172207469636b73203d20305c6e202020207768696c6520636f756e746572203c3d203020616e64207469636b73203c206c696d6974207b20636f756e746572202b3d20696e74657276616c3b207469636b73202b3d2031207d5c6e2020202072657475726e207469636b735c6e20207d5c6e7d5c6e5c6e232041206b65792068656c6420646f776e2e2060636f756e74657260206973207468652074696d6520746f20746865206e657874206869742e5c6e656e7469747920686f6c6420657874656e64732074696d6572207b5c6e2020636f756e746572203d20305c6e7d5c6e5c6e656e7469747920737461636b207b5c6e2020636f756e74203d20302c206d6178696d756d203d20315c6e2020666e2061646428616d6f756e7429207b20636f756e74203d206d696e28636f756e74202b20616d6f756e742c206d6178696d756d29207d5c6e7d5c6e5c6e23204120737461636b2074686174206761696e73206f6e652065766572792060706572696f64602e5c6e656e74697479206368617267657320657874656e647320737461636b207b5c6e2020706572696f64203d20313030302c206c656674203d20305c6e5c6e2020666e2072656368617267652874696d6529207b5c6e20202020696620636f756e74203d3d206d6178696d756d207b2072657475726e207d5c6e202020206c656674202d3d2074696d655c6e202020207768696c65206c656674203c3d203020616e6420636f756e74203c206d6178696d756d207b206c656674202b3d20706572696f643b20636f756e74202b3d2031207d5c6e20202020696620636f756e74203d3d206d6178696d756d207b206c656674203d20706572696f64207d5c6e20207d5c6e7d5c6e5c6e656e74697479206166666c696374696f6e207b5c6e2020736f75726365203d20302c2064616d616765203d20302c206c656674203d20302c207469636b73203d20305c6e7d5c6e5c6e656e74697479206166666c696374696f6e73207b5c6e20206e6578745f70756c7365203d20313030305c6e2020656e74726965733a206c697374206f66203332206166666c696374696f6e5c6e7d5c6e5c6e23202d2d2d2d204b696e647320746f206275696c64206f6e5c6e5c6e2320486173206120636f6f6c646f776e2c20627574206e6f2060757365603a207468652062617365206f6620736b696c6c732074686174206f6e6c79206c697374656e65727320736574206f66662e5c6e6b696e642074696d6564207b5c6e2020706172616d20636f6f6c646f776e5f6475726174696f6e203d20302c206d6f6469666965723a207374617473203d207b7d5c6e202068617320636f6f6c646f776e3a2074696d65725c6e5c6e2020666e207061792829207b5c6e202020207265717569726520636f6f6c646f776e2e726561647928295c6e20202020636f6f6c646f776e2e6c656674203d20636428636f6f6c646f776e5f6475726174696f6e295c6e20207d5c6e20206f6e20656c617073652874696d6529207b20636f6f6c646f776e2e6c656674202d3d2074696d653b20656c61707365642874696d6529207d5c6e20207669657720636f6f6c646f776e203d20636f6f6c646f776e2e6c6566745c6e7d5c6e5c6e23204120736b696c6c20746861742074686520706c6179657220757365732e20497473206368696c6472656e20736179207768617420697420646f6573206279207265706c6163696e672060616374602e5c6e6b696e64206361737461626c6520657874656e64732074696d6564207b5c6e2020706172616d2064656c6179203d20302c2064697361626c655f76616c6964697479203d2066616c73655c6e5c6e2020666e206163742829207b7d5c6e20206f6e20757365207b2070617928293b2061637428293b2064656c61792864656c617929207d5c6e20206f6e207573655f776974685f69676e6f72655f72656a656374207b207472792071756965746c79207b207573652829207d207d5c6e20206f6e2072657365745f636f6f6c646f776e207b20636f6f6c646f776e2e6c656674203d2030207d5c6e20207669657720757361626c65203d206e6f742064697361626c655f76616c696469747920616e6420636f6f6c646f776e2e726561647928295c6e7d5c6e5c6e23202d2d2d2d2041747461636b735c6e5c6e6b696e642061747461636b20657874656e6473206361737461626c65207b5c6e2020706172616d2064616d6167652c20686974203d20315c6e2020666e206163742829207b206465616c2864616d6167652c2068697429207d5c6e7d5c6e5c6e6b696e6420636f6d626f20657874656e6473206361737461626c65207b5c6e2020706172616d2064616d6167655f616e645f686974733a206c6973745c6e2020666e206163742829207b20666f7220626c6f7720696e2064616d6167655f616e645f68697473207b206465616c28626c6f772e64616d6167652c20626c6f772e68697429207d207d5c6e7d5c6e5c6e6b696e6420706572696f64696320657874656e6473206361737461626c65207b5c6e2020706172616d206c617374696e675f6475726174696f6e2c20706572696f6469635f696e74657276616c2c20706572696f6469635f64616d6167652c20706572696f6469635f686974203d20312c207374657077697365203d2066616c73655c6e2020656e7375726520706572696f6469635f696e74657276616c203e203020656c7365205c22706572696f6469635f696e74657276616c206d7573742062652061626f766520305c225c6e202068617320706572696f6469633a207469636b6572207b696e74657276616c3a20706572696f6469635f696e74657276616c7d5c6e5c6e2020666e206163742829207b20706572696f6469632e7374617274286c617374696e675f6475726174696f6e29207d5c6e2020666e207469636b2829207b206465616c28706572696f6469635f64616d6167652c20706572696f6469635f68697429207d5c6e20206f6e20656c617073652874696d6529207b5c6e2020202073757065722874696d65295c6e2020202072657065617420286966207374657077697365207468656e20706572696f6469632e737465702874696d652920656c736520706572696f6469632e62617463682874696d652929207b5c6e2020202020207469636b28295c6e202020202020706572696f6469632e636f756e74202b3d20315c6e202020207d5c6e20207d5c6e2020766965772072756e6e696e67203d20706572696f6469632e6c6566745c6e7d5c6e5c6e6b696e6420706572696f6469635f61747461636b20657874656e647320706572696f646963207b5c6e2020706172616d2064616d616765203d20302c20686974203d20305c6e2020666e206163742829207b20737570657228293b206465616c2864616d6167652c2068697429207d5c6e7d5c6e5c6e232048697473206576657279206064656c617960207768696c6520697473206b65792069732068656c642c20616e64206f6e6365206d6f7265206f6e2072656c656173652e5c6e6b696e64206368616e6e656c20657874656e64732074696d6564207b5c6e2020706172616d206d6178696d756d5f6b6579646f776e5f74696d652c2064656c61792c2064616d6167652c20686974203d20315c6e2020706172616d206b6579646f776e5f707265706172655f64656c6179203d20302c206b6579646f776e5f656e645f64656c6179203d20302c2066696e6973685f64616d616765203d20302c2066696e6973685f686974203d20305c6e2020656e737572652064656c6179203e203020656c7365205c2264656c61792c2074686520696e74657276616c206f662061206368616e6e656c2c206d7573742062652061626f766520305c225c6e2020686173206b6579646f776e3a20686f6c64207b6c6566743a202d317d5c6e5c6e2020666e2066696e6973682829207b206465616c2866696e6973685f64616d6167652c2066696e6973685f68697429207d5c6e20206f6e20757365207b5c6e2020202072657175697265206e6f74206b6579646f776e2e61637469766528295c6e2020202070617928295c6e202020206b6579646f776e2e6c656674203d206d6178696d756d5f6b6579646f776e5f74696d655c6e202020206b6579646f776e2e636f756e746572203d206b6579646f776e5f707265706172655f64656c61795c6e2020202064656c6179286b6579646f776e5f707265706172655f64656c6179295c6e20207d5c6e20206f6e20656c617073652874696d6529207b5c6e20202020636f6f6c646f776e2e6c656674202d3d2074696d655c6e202020206c6574206265666f7265203d206b6579646f776e2e6c6566745c6e2020202076617220726f6f6d203d206265666f7265202d206d617828302c206b6579646f776e2e636f756e746572295c6e202020206b6579646f776e2e6c656674202d3d2074696d655c6e202020206b6579646f776e2e636f756e746572202d3d2074696d655c6e202020207768696c6520726f6f6d203e3d203020616e64206b6579646f776e2e636f756e746572203c3d2030207b5c6e2020202020206465616c2864616d6167652c20686974295c6e2020202020206b6579646f776e2e636f756e746572202b3d2064656c61795c6e202020202020726f6f6d202d3d2064656c61795c6e202020207d5c6e202020206966206265666f7265203e203020616e64206b6579646f776e2e6c656674203c3d2030207b5c6e20202020202066696e69736828295c6e20202020202064656c6179286d6178286b6579646f776e5f656e645f64656c6179202b206b6579646f776e2e6c6566742c203029295c6e202020202020656c61707365642874696d65295c6e2020202020206b6579646f776e5f656e6428295c6e202020207d20656c7365207b5c6e20202020202064656c6179286d696e286b6579646f776e2e636f756e7465722c206b6579646f776e2e6c65667429295c6e202020202020656c61707365642874696d65295c6e202020207d5c6e20207d5c6e20206f6e2073746f70207b5c6e2020202072657175697265206b6579646f776e2e61637469766528295c6e202020206b6579646f776e2e6c656674203d20305c6e2020202066696e69736828295c6e2020202064656c6179286b6579646f776e5f656e645f64656c6179295c6e202020206b6579646f776e5f656e6428295c6e20207d5c6e20207669657720757361626c65203d20636f6f6c646f776e2e726561647928295c6e202076696577206b6579646f776e203d206b6579646f776e2e6c6566745c6e7d5c6e5c6e23202d2d2d2d2042756666735c6e5c6e6b696e642070617373697665207b5c6e2020706172616d20737461743a2073746174735c6e2020766965772062756666207b20676976652073746174207d5c6e2020766965772072756e6e696e67203d203939395f3939395f3939395c6e7d5c6e5c6e6b696e64206275666620657874656e6473206361737461626c65207b5c6e2020706172616d206c617374696e675f6475726174696f6e2c20737461743a207374617473203d207b7d5c6e2020686173206c617374696e673a2074696d65725c6e5c6e2020666e206163742829207b206c617374696e672e6c656674203d206c6f6e676572286c617374696e675f6475726174696f6e29207d5c6e20206f6e20656c617073652874696d6529207b2073757065722874696d65293b206c617374696e672e6c656674202d3d2074696d65207d5c6e2020766965772062756666207b206966206c617374696e672e6163746976652829207b20676976652073746174207d207d5c6e2020766965772072756e6e696e67203d206c617374696e672e6c6566745c6e7d5c6e5c6e232045616368207573652061646473206120737461636b2c206576656e20612072656675736564206f6e652e205468657920616c6c20656e6420746f6765746865722e5c6e6b696e6420737461636b696e675f6275666620657874656e64732062756666207b5c6e2020706172616d206d6178696d756d5f737461636b5c6e202068617320737461636b3a20737461636b207b6d6178696d756d3a206d6178696d756d5f737461636b7d5c6e5c6e20206f6e20757365207b5c6e202020206966206e6f74206c617374696e672e6163746976652829207b20737461636b2e636f756e74203d2030207d5c6e20202020737461636b2e6164642831295c6e20202020737570657228295c6e20207d5c6e2020766965772062756666207b206966206c617374696e672e6163746976652829207b20676976652073746174202a20737461636b2e636f756e74207d207d5c6e20207669657720737461636b73203d206966206c617374696e672e6163746976652829207468656e20737461636b2e636f756e7420656c736520305c6e7d5c6e5c6e2320412062756666207061696420666f7220776974682061206368617267652c206f66207768696368206f6e6520636f6d6573206261636b2065766572792060636f6f6c646f776e5f6475726174696f6e602e5c6e6b696e6420636861726765645f6275666620657874656e64732062756666207b5c6e2020706172616d206d6178696d756d5f737461636b5c6e2020656e7375726520636f6f6c646f776e5f6475726174696f6e203e203020656c7365205c22636f6f6c646f776e5f6475726174696f6e2c207468652074696d6520666f722061206368617267652c206d7573742062652061626f766520305c225c6e202068617320636861726765733a2063686172676573207b5c6e20202020636f756e743a206d6178696d756d5f737461636b2c206d6178696d756d3a206d6178696d756d5f737461636b2c20706572696f643a20636f6f6c646f776e5f6475726174696f6e2c206c6566743a20636f6f6c646f776e5f6475726174696f6e5c6e20207d5c6e5c6e2020666e207061792829207b207265717569726520636861726765732e636f756e74203e20303b20636861726765732e636f756e74202d3d2031207d5c6e20206f6e20656c617073652874696d6529207b20636861726765732e72656368617267652874696d65293b206c617374696e672e6c656674202d3d2074696d653b20656c61707365642874696d6529207d5c6e20207669657720757361626c65203d206e6f742064697361626c655f76616c696469747920616e6420636861726765732e636f756e74203e20305c6e20207669657720636f6f6c646f776e203d20696620636861726765732e636f756e74203e2030207468656e203020656c736520636861726765732e6c6566745c6e20207669657720737461636b73203d20636861726765732e636f756e745c6e7d5c6e5c6e23205768696c65206974206c617374732c20607472696767657260206465616c732064616d6167652c2077697468206120636f6f6c646f776e206f6620697473206f776e2e5c6e6b696e64207472696767657265645f6275666620657874656e64732062756666207b5c6e2020706172616d20747269676765725f64616d6167652c20747269676765725f686974203d20312c20747269676765725f636f6f6c646f776e5f6475726174696f6e203d20305c6e202068617320747269676765725f636f6f6c646f776e3a2074696d65725c6e5c6e20206f6e2074726967676572207b5c6e202020206966206c617374696e672e616374697665282920616e6420747269676765725f636f6f6c646f776e2e72656164792829207b5c6e202020202020747269676765725f636f6f6c646f776e2e6c656674203d20747269676765725f636f6f6c646f776e5f6475726174696f6e5c6e2020202020206465616c28747269676765725f64616d6167652c20747269676765725f686974295c6e202020207d5c6e20207d5c6e20206f6e20656c617073652874696d6529207b2073757065722874696d65293b20747269676765725f636f6f6c646f776e2e6c656674202d3d2074696d65207d5c6e7d5c6e5c6e23202d2d2d2d2044616d616765206f7665722074696d655c6e5c6e6b696e6420646f745f61747461636b20657874656e64732061747461636b207b5c6e2020706172616d20646f745f64616d6167652c20646f745f6c617374696e675f6475726174696f6e5c6e20206f6e20757365207b20737570657228293b206166666c69637428646f745f64616d6167652c20646f745f6c617374696e675f6475726174696f6e29207d5c6e7d5c6e5c6e2320537566666572732064616d616765206f7665722074696d652e204974206e65656473206c697374656e696e675f616374696f6e73207b205c22242e656d69747465642e676c6f62616c2e6d6f625c223a206164645f646f74207d2e5c6e6b696e6420746172676574207b5c6e2020706172616d2070756c73655f696e74657276616c203d20313030305c6e2020656e737572652070756c73655f696e74657276616c203e203020656c7365205c2270756c73655f696e74657276616c206d7573742062652061626f766520305c225c6e202068617320646f74733a206166666c696374696f6e73207b6e6578745f70756c73653a2070756c73655f696e74657276616c7d5c6e5c6e20206f6e206164645f646f74286e616d652c2064616d6167652c206c617374696e675f74696d6529207b5c6e202020207661722069735f6e6577203d20747275655c6e20202020666f7220656e74727920696e20646f74732e656e7472696573207b5c6e202020202020696620656e7472792e736f75726365203d3d206e616d65207b5c6e2020202020202020656e7472792e64616d616765203d2064616d6167655c6e2020202020202020656e7472792e6c656674203d206c617374696e675f74696d655c6e202020202020202069735f6e6577203d2066616c73655c6e2020202020207d5c6e202020207d5c6e2020202069662069735f6e6577207b20646f74732e656e74726965732e70757368287b736f757263653a206e616d652c2064616d6167653a2064616d6167652c206c6566743a206c617374696e675f74696d657d29207d5c6e20207d5c6e5c6e202023205768617420616e20656e747279206c6f73657320617420612070756c73652e5c6e2020666e20776561722877616974656429203d2070756c73655f696e74657276616c5c6e5c6e20206f6e20656c617073652874696d6529207b5c6e2020202069662074696d65203c20646f74732e6e6578745f70756c7365207b5c6e202020202020646f74732e6e6578745f70756c7365202d3d2074696d655c6e20202020202072657475726e5c6e202020207d5c6e202020207661722072657374203d2074696d655c6e202020207768696c652072657374203e3d20646f74732e6e6578745f70756c7365207b5c6e202020202020666f7220656e74727920696e20646f74732e656e7472696573207b5c6e2020202020202020656e7472792e6c656674202d3d207765617228646f74732e6e6578745f70756c7365295c6e2020202020202020696620656e7472792e6c656674203e3d2030207b20656e7472792e7469636b73202b3d2031207d5c6e2020202020207d5c6e20202020202072657374202d3d20646f74732e6e6578745f70756c73655c6e202020202020646f74732e6e6578745f70756c7365203d2070756c73655f696e74657276616c5c6e202020207d5c6e20202020646f74732e6e6578745f70756c7365202d3d20726573745c6e20202020666f7220656e74727920696e20646f74732e656e7472696573207b5c6e202020202020696620656e7472792e7469636b73203e2030207b20646f7428656e7472792e736f757263652c20656e7472792e64616d6167652c20656e7472792e7469636b7329207d5c6e202020202020656e7472792e7469636b73203d20305c6e202020202020696620656e7472792e6c656674203c2030207b2064726f70207d5c6e202020207d5c6e20207d5c6e7d5c6e225d5d1201311a0020022801'),
	(250, 3472312870349228039, NULL, NULL, '26581512-1807-8b3b-aadb-2e52724cf52a', 2, NULL, 'action_accepted', 'skills', 'CAST "Slash"', NULL, '\x1620012a0b08cba2d1d90610c0cea9363203616e6e38011a410a290a0f64616d6167655f62795f736b696c6c12162a140a120a05536c6173681209110000000000fca2400a140a07656c61707365641209110000000000c0824021052200ae160ee417'),
	(251, 3472312870349228039, NULL, NULL, '26581512-1807-8b3b-aadb-2e52724cf52a', 3, NULL, 'match_ended', 'skills', NULL, NULL, '\x1620012a0b08cba2d1d90610c0cea9363203616e6e38020a0c0a0a46494748545f4f56455212080000000000fca2401a0c0a0a46494748545f4f564552'),
	(252, 3481356026383620418, -4895024471723377456, NULL, 'f872786a-8657-89bb-8778-b274ed53193a', 1, 1, 'match_created', 'shogi', NULL, 'be542cdf-44b4-4d57-8738-8e280a731e26', '\x1f20012a0b08cba2d1d90610f0a89d743209746562616e3a626f7438014201000a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a0b0a09746562616e3a626f741a040a02626f2001280142040880a305'),
	(253, -3411003838789760431, -5207918451852463789, NULL, 'f872786a-8657-89bb-8778-b274ed53193a', 2, 2, 'action_accepted', 'shogi', '7g7f', '1d2aa3f9-af4d-4acd-86cd-b3b2181ccb91', '\x2020012a0c08cba2d1d90610c8ffeb8e013209746562616e3a626f7438014201011a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(254, -5601894440784106679, 2751370468918625143, NULL, 'f872786a-8657-89bb-8778-b274ed53193a', 3, 4, 'seat_withdrew', 'shogi', NULL, '24fd3977-0e89-47c2-ab0a-97c7203f56ac', '\x1620012a0c08cba2d1d90610908adaac013202626f38010801120652455349474e'),
	(255, -5601894440784106679, NULL, NULL, 'f872786a-8657-89bb-8778-b274ed53193a', 4, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1620012a0c08cba2d1d90610908adaac013202626f38020a0b0a0652455349474e1201001210000000000000f03f00000000000000001a0f0a0a5749544844524157414c120100'),
	(256, 4587580025492967185, 1248352585347147811, '2026-12-30 00:43:15.613272+00', 'b8fbd2b7-f42d-8853-bbaa-0ce5d85dda63', 1, 1, 'match_created', 'shogi', NULL, 'request-164', '\x3a20012a0c08cba2d1d90610c08f88c5013203616e6e38014201004a100a050a0308d8040a050a0308d8041200520c08a3a7d1d90610c093b7a4020a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f20012801320c0a0308d8043205108084af5f42040880a305'),
	(257, -1960199815564928484, 1078486668958740574, '2026-12-30 00:43:15.717484+00', 'b8fbd2b7-f42d-8853-bbaa-0ce5d85dda63', 2, 2, 'action_accepted', 'shogi', '7g7f', 'request-165', '\x3a20012a0c08cba2d1d90610e0dbe0f6013203616e6e38014201014a100a050a0308d8040a050a0308d8041200520c08a3a7d1d90610e0df8fd6021a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(258, 451907982713935410, 1861314213404927702, '2026-12-30 00:43:16.577415+00', '454c839e-994f-8850-8bd6-52fd807be9e4', 1, 1, 'match_created', 'shogi', NULL, 'request-166', '\x3a20012a0c08cba2d1d90610d8ceaa93023203616e6e38014201004a100a050a0308d8040a050a0308d8041200520c08a4a7d1d90610d8ceaa93020a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f20012801320d0a0308d8041202080a3202080142040880a305'),
	(259, -4967873367394764033, 8737163603583067645, '2026-12-30 00:43:16.677831+00', '454c839e-994f-8850-8bd6-52fd807be9e4', 2, 2, 'action_accepted', 'shogi', '7g7f', 'request-167', '\x3a20012a0c08cba2d1d90610d8c29bc3023203616e6e38014201014a100a050a0308e2040a050a0308d8041200520c08a4a7d1d90610d8c29bc3021a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(260, 6552905823702032615, -2881000017031485868, '2026-12-30 00:43:15.929327+00', 'a1f07db2-d155-88b9-8c45-ffad63e997ce', 1, 1, 'match_created', 'shogi', NULL, 'request-168', '\x3820012a0c08cba2d1d9061098cbe2db023203616e6e38014201004a0e0a040a0010010a040a0010011200520c08a3a7d1d9061098cf91bb030a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f20012801320e1a0308d80420013205108084af5f42040880a305'),
	(261, 3484333980326664123, 8434795170617485588, '2026-12-30 00:43:16.033481+00', 'a1f07db2-d155-88b9-8c45-ffad63e997ce', 2, 2, 'action_accepted', 'shogi', '7g7f', 'request-169', '\x3720012a0c08cba2d1d90610a8d2b78d033203616e6e38014201014a0e0a040a0010010a040a0010011200520b08a4a7d1d90610a8c2fb0f1a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(262, 8043107692186608865, -3128633067593950925, '2027-01-01 00:33:16.072713+00', '15d021ea-d591-8179-8c9e-7d81872073eb', 1, 1, 'match_created', 'shogi', NULL, 'request-170', '\x3720012a0c08cba2d1d90610a89692a0033203616e6e38014201004a0e0a040a0010010a040a0010011200520b08cce8dbd90610a886d6220a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f20012801320928023205108084af5f42040880a305'),
	(263, -725237494876700946, 77949090797178162, '2027-01-01 00:33:16.161521+00', '15d021ea-d591-8179-8c9e-7d81872073eb', 2, 2, 'action_accepted', 'shogi', '7g7f', 'request-171', '\x3720012a0c08cba2d1d90610e8cabeca033203616e6e38014201014a0e0a040a0010010a040a0010011200520b08cce8dbd90610e8ba824d1a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(264, 1361826673567410329, -4166230262695193934, '2027-12-30 00:33:16.019048+00', '3c6cf74c-c268-8453-b625-46fd06d3d9ce', 1, 1, 'match_created', 'shogi', NULL, 'request-172', '\x2720012a0b08cca2d1d90610c0cc8a093203616e6e3801420100ca010b08cc89d6e80610c0cc8a090a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f2001280142040880a3055a090a050880e7840f1001'),
	(265, -3239057550511177503, 7919151320485585345, '2027-12-30 00:33:16.113417+00', '3c6cf74c-c268-8453-b625-46fd06d3d9ce', 2, 2, 'action_accepted', 'shogi', '7g7f', 'request-173', '\x2720012a0b08cca2d1d90610a8b68a363203616e6e3801420101ca010b08cc89d6e80610a8b68a361a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(266, 947892550052135542, -4370573160338169833, NULL, '02b8ad31-3eca-8f2d-af76-8fba5f2d2422', 1, 1, 'match_created', 'nim', NULL, 'request-174', '\x1920012a0b08cca2d1d90610b8eecc5a3203616e6e38014201000a0c0a087374616e6461726412001201311a050a03616e6e1a040a02626f2001280142040880a305'),
	(267, 5884327807212793539, -1271857392261454660, NULL, '02b8ad31-3eca-8f2d-af76-8fba5f2d2422', 2, 2, 'action_accepted', 'nim', 'a1', 'request-175', '\x1a20012a0c08cca2d1d90610c8e6b288013203616e6e380142010121139616b369856982'),
	(268, 7712106564473679279, -5402535831781484147, NULL, '0214ff37-776b-8e69-a850-aa0020e95768', 1, 1, 'match_created', 'skills', NULL, 'request-176', '\x1a20012a0c08cca2d1d90610b0b1a5a1013203616e6e38014201000a90020a06637573746f6d12002283025b5b226b6974222c22666f726d617420315c6e6b6974205c22627261776c65725c225c6e7374617420706f7765725c6e7374617473207b20706f776572203d20313030207d5c6e666e206869745f64616d6167652864616d6167652c206869742c20737461747329203d2064616d616765202a20686974202a2073746174732e706f776572202f203130305c6e6b696e6420737472696b65207b5c6e2020706172616d2064616d6167655c6e20206f6e20757365207b206465616c2864616d6167652c2031293b2064656c61792835303029207d5c6e7d5c6e736b696c6c205c224a61625c223a20737472696b65207b2064616d616765203d203830207d5c6e225d5d1201311a040a02626f2001280142040880a305'),
	(269, -1293994080404669109, -1932712062833434939, '2026-12-30 00:43:16.588935+00', '31c3265f-68f9-8ff8-8399-c2730a703451', 1, 1, 'match_created', 'shogi', NULL, 'request-177', '\x3a20012a0c08cca2d1d90610d8dabab9013203616e6e38014201004a100a050a0308d8040a050a0308d8041200520c08a4a7d1d90610d8dee998020a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f20012801320c0a0308d8043205108084af5f42040880a305'),
	(270, -3513223446498759542, -8072893190721221421, '2026-12-30 00:43:16.659494+00', '31c3265f-68f9-8ff8-8399-c2730a703451', 2, 2, 'action_accepted', 'shogi', '7g7f', 'request-178', '\x3a20012a0c08cca2d1d90610f0a48ddb013203616e6e38014201014a100a050a0308d8040a050a0308d8041200520c08a4a7d1d90610f0a8bcba021a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(271, -6763510290886875761, -1956208340408532080, '2026-12-30 00:43:16.659494+00', '31c3265f-68f9-8ff8-8399-c2730a703451', 3, 3, 'offer_made', 'shogi', NULL, 'request-179', '\x3f20012a0c08cca2d1d90610c8e085eb013203616e6e38014201014a150a050a0308d8040a050a0308d804120510d8bbf80f520c08a4a7d1d90610f0a8bcba0208021a01012001'),
	(272, 7747503673242313016, -8258003071350044324, NULL, '31c3265f-68f9-8ff8-8399-c2730a703451', 4, 4, 'match_paused', 'shogi', NULL, 'request-180', '\x3220012a0c08cca2d1d90610e0f8e8fe013204686f737438044201014a150a050a0308d8040a050a0308d804120510f0d3db23'),
	(273, -3553979900073273532, 5634451083521977908, '2027-12-30 00:33:16.570065+00', 'df2ae0e3-8cbb-89a6-aff7-f0080cdca520', 1, 1, 'match_created', 'blokus', NULL, 'request-181', '\x2820012a0c08cca2d1d90610e880ea8f023203616e6e3803420100520c08cc89d6e80610e880ea8f020a360a09636c61737369635f3312290a150a0773636f72696e67120a1a08616476616e6365640a100a05737461727412071a0566697865641201311a050a03616e6e1a060a02626f10011a002001280242050880e7840f');
INSERT INTO public.log_head VALUES
	(7275615166062754420, 273, -3553979900073273532, 1, true);
INSERT INTO public.match_players VALUES
	(1, 'ann', '{0}'),
	(1, 'bo', '{1}'),
	(18, 'ann', '{0,1}'),
	(20, 'ann', '{0}'),
	(20, 'cy', '{1}'),
	(24, 'ann', '{1}'),
	(24, 'cy', '{0}'),
	(24, 'host', '{}'),
	(27, 'ann', '{1}'),
	(27, 'bo', '{0}'),
	(32, 'ann', '{0}'),
	(32, 'bo', '{1}'),
	(32, 'cy', '{2}'),
	(32, 'di', '{3}'),
	(41, 'ann', '{0,1,2,3}'),
	(45, 'ann', '{0}'),
	(50, 'ann', '{0}'),
	(50, 'bo', '{1}'),
	(56, 'ann', '{0}'),
	(58, 'ann', '{0}'),
	(58, 'bo', '{1}'),
	(60, 'ann', '{0}'),
	(60, 'bo', '{1}'),
	(64, 'ann', '{0}'),
	(64, 'bo', '{1}'),
	(68, 'ann', '{0}'),
	(68, 'bo', '{1}'),
	(71, 'ann', '{0}'),
	(71, 'bo', '{1}'),
	(74, 'ann', '{0}'),
	(74, 'bo', '{1}'),
	(77, 'ann', '{0}'),
	(77, 'bo', '{1}'),
	(91, 'ann', '{0}'),
	(91, 'bo', '{1}'),
	(105, 'ann', '{0}'),
	(105, 'bo', '{1}'),
	(108, 'ann', '{0}'),
	(108, 'bo', '{1}'),
	(111, 'ann', '{0}'),
	(111, 'bo', '{1}'),
	(114, 'ann', '{0}'),
	(114, 'bo', '{1}'),
	(147, 'ann', '{0}'),
	(147, 'bo', '{1}'),
	(152, 'ann', '{0}'),
	(161, 'ann', '{0}'),
	(165, 'ann', '{0,1}'),
	(166, 'ann', '{0,1,2}'),
	(167, 'ann', '{0,1}'),
	(168, 'ann', '{0,1}'),
	(169, 'ann', '{0,1}'),
	(170, 'ann', '{0,1}'),
	(171, 'ann', '{0,1}'),
	(172, 'ann', '{0,1}'),
	(173, 'ann', '{0,1}'),
	(174, 'ann', '{0,1}'),
	(175, 'ann', '{0,1}'),
	(176, 'ann', '{0,1}'),
	(177, 'ann', '{0,1}'),
	(178, 'ann', '{0,1}'),
	(179, 'ann', '{0,1}'),
	(180, 'ann', '{0,1}'),
	(181, 'ann', '{0,1}'),
	(182, 'ann', '{0,1}'),
	(183, 'ann', '{}'),
	(187, 'ann', '{0,1}'),
	(189, 'ann', '{}'),
	(193, 'ann', '{}'),
	(197, 'ann', '{}'),
	(201, 'ann', '{}'),
	(205, 'ann', '{}'),
	(209, 'ann', '{}'),
	(213, 'ann', '{}'),
	(217, 'ann', '{}'),
	(219, 'ann', '{}'),
	(221, 'ann', '{}'),
	(223, 'ann', '{}'),
	(225, 'ann', '{}'),
	(227, 'ann', '{}'),
	(229, 'ann', '{}'),
	(231, 'ann', '{}'),
	(233, 'ann', '{}'),
	(235, 'ann', '{}'),
	(237, 'ann', '{}'),
	(239, 'ann', '{}'),
	(243, 'ann', '{}'),
	(249, 'ann', '{}'),
	(252, 'bo', '{1}'),
	(252, 'teban:bot', '{0}'),
	(256, 'ann', '{0}'),
	(256, 'bo', '{1}'),
	(258, 'ann', '{0}'),
	(258, 'bo', '{1}'),
	(260, 'ann', '{0}'),
	(260, 'bo', '{1}'),
	(262, 'ann', '{0}'),
	(262, 'bo', '{1}'),
	(264, 'ann', '{0}'),
	(264, 'bo', '{1}'),
	(266, 'ann', '{0}'),
	(266, 'bo', '{1}'),
	(268, 'ann', '{}'),
	(268, 'bo', '{0}'),
	(269, 'ann', '{0}'),
	(269, 'bo', '{1}'),
	(273, 'ann', '{0}'),
	(273, 'bo', '{1}');
INSERT INTO public.matches VALUES
	(1, '0b8f00c9-dfaa-8049-8515-ed8b2c67c909', 2, true, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22002801420b08b5a2d1d90610f8c28010580262160a0308d804120208051a02081e20033205108084af5f6801'),
	(18, '6d9178ad-14e0-861a-ad7a-fa00251489db', 1, true, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22050a03616e6e2803420c08b5a2d1d90610b09eefbc035802722a0a2430623866303063392d646661612d383034392d383531352d65643862326336376339303910051801'),
	(20, '94f35136-3610-8256-bc56-b04aedb07a9b', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a0263792803420c08b5a2d1d90610d084bdd3035801722a0a2430623866303063392d646661612d383034392d383531352d65643862326336376339303910111802'),
	(24, 'aebcd29b-a47a-85e2-be71-cf52f85b4983', 1, false, 'shogi', 'host', '\x1a046576656e22040a02637922050a03616e6e2803420b08b6a2d1d90610a0dff0195801722a0a2430623866303063392d646661612d383034392d383531352d656438623263363763393039101118027a2439346633353133362d333631302d383235362d626335362d623034616564623037613962'),
	(27, '7858a842-3dae-8265-af6a-208f8a8e7847', 2, true, 'shogi', 'ann', '\x1a046576656e22060a02626f100122050a03616e6e2801420b08b6a2d1d906108884b438580262160a0308d804120208051a02081e20033205108084af5f68017a2430623866303063392d646661612d383034392d383531352d656438623263363763393039'),
	(41, 'd9ca0515-76bf-8cbd-a567-ac51655adaf2', 1, false, 'blokus', 'ann', '\x1a07636c617373696322050a03616e6e22050a03616e6e22050a03616e6e22050a03616e6e2803420c08b6a2d1d90610a0fdfe8b025801722a0a2439663134323534332d383964642d383161652d393033612d36386231626266363430353610091802'),
	(32, '9f142543-89dd-81ae-903a-68b1bbf64056', 2, false, 'blokus', 'ann', '\x1a07636c617373696322050a03616e6e22040a02626f22040a02637922040a0264692801420b08b6a2d1d90610b8b899715801'),
	(45, 'a792ffe5-e693-84bb-9da8-99541bf2be53', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e220218012801420c08b6a2d1d9061090cef0a8025801'),
	(50, 'ea4ab04a-058c-8cb1-9fe2-7d78208d057b', 4, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08b6a2d1d90610c8f1b78d035801'),
	(56, 'cb026e20-0606-8783-b655-1f1c37cdb2cc', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22002801420b08b8a2d1d90610888bb67c5801'),
	(58, 'b7c2c373-9f3c-8277-9e4c-28284532c493', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22060a02626f10012801420c08b8a2d1d90610a8a396bf015801'),
	(60, 'cd8e8954-386a-8843-8fdf-f28b272d0b3e', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08b8a2d1d90610c8f0f1e101580162081a020801203c3200'),
	(64, '26289663-d7ea-82de-8382-3acd154027d8', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08b9a2d1d90610d8f7ea84035801620b0a0208033205108084af5f'),
	(68, 'cfd89280-5cb3-8998-a2b9-b60cf58b802b', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08c3a2d1d9061098a3c0d2015801'),
	(71, 'ac436114-2428-8b4c-a936-d2cd930dd813', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08c3a2d1d90610e890c18d025801'),
	(74, '9554a88b-b189-844e-8acc-d2b8948f9d97', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08c3a2d1d90610808de2c7025801'),
	(77, '80fb9e6e-72a8-88cb-a8b3-e3831e4c28cc', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08c3a2d1d90610c0eda9f2025801'),
	(91, 'a34d6404-d776-8028-a8e0-c1e883bbb67e', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08c4a2d1d90610f0dbf8cd015801'),
	(105, 'c0e3c5cd-d408-8661-b248-3f1a093ec6ae', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420b08c5a2d1d90610b0daec695801'),
	(108, '438e3ac5-513e-8cb8-acb1-a4aa2300b5a7', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08c5a2d1d90610e092b69d015801'),
	(111, '5922985b-f475-8a9a-9def-1638d17118ff', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08c5a2d1d90610e892a1d2015801'),
	(114, 'bf41e433-8d37-8624-823e-d95ba199853b', 2, false, 'blokus', 'ann', '\x1a0364756f22050a03616e6e22040a02626f2801420c08c5a2d1d90610f891f0f8015801'),
	(147, 'd6419826-aa0e-89e5-921d-fd88780fe436', 2, false, 'nim', 'ann', '\x1a087374616e6461726422050a03616e6e22040a02626f2801420b08c8a2d1d9061080ab93645801'),
	(152, 'b2b3245e-2f0b-83a1-a1ca-a3ef088548db', 2, false, 'skills', 'ann', '\x1a05656d62657222050a03616e6e2801420c08c8a2d1d9061090a6ebbf015801'),
	(161, '7d19a8db-21d7-86ac-a7ac-894f03709e2b', 2, false, 'skills', 'ann', '\x1a06637573746f6d22050a03616e6e2801420c08c8a2d1d90610a881de89035801'),
	(165, 'ee4f77fb-bbb5-8a71-ad06-12dd26d68977', 1, false, 'blokus', 'ann', '\x1a09636c61737369635f3222050a03616e6e22050a03616e6e2801420c08c8a2d1d90610e088f1bc035801'),
	(166, 'b61ffc73-7cae-84d7-9108-b001109651dd', 1, false, 'blokus', 'ann', '\x1a09636c61737369635f3322050a03616e6e22050a03616e6e22050a03616e6e2801420c08c8a2d1d90610c886d3d5035801'),
	(167, 'd0659f16-4cd3-8b57-a327-f639a456278d', 1, false, 'blokus', 'ann', '\x1a0364756f22050a03616e6e22050a03616e6e2801420b08c9a2d1d90610988ba90c5801'),
	(168, 'e79f4a0d-80c1-87ec-b918-4a870f7bb37e', 1, false, 'shogi', 'ann', '\x1a056c616e636522050a03616e6e22050a03616e6e2801420b08c9a2d1d90610a0b8e8205801'),
	(169, '1f2f2b5a-8917-879d-b43b-9cbd0bde6058', 1, false, 'shogi', 'ann', '\x1a0b72696768745f6c616e636522050a03616e6e22050a03616e6e2801420b08c9a2d1d90610c0e6bc2d5801'),
	(170, '9b161e24-8ed1-8878-a4c4-77fe06bf89f3', 1, false, 'shogi', 'ann', '\x1a06626973686f7022050a03616e6e22050a03616e6e2801420b08c9a2d1d90610d0ab8d3e5801'),
	(171, '1e037f9e-6a4d-8ddc-b4a0-72603162273c', 1, false, 'shogi', 'ann', '\x1a04726f6f6b22050a03616e6e22050a03616e6e2801420b08c9a2d1d90610d0aee54a5801'),
	(172, '65f19649-eaf6-8e74-91a5-8b82d01f02f4', 1, false, 'shogi', 'ann', '\x1a0a726f6f6b5f6c616e636522050a03616e6e22050a03616e6e2801420b08c9a2d1d90610a080a9575801'),
	(173, 'a0a4b611-2eb8-832b-b98b-b990d1a5dfcf', 1, false, 'shogi', 'ann', '\x1a0974776f5f706965636522050a03616e6e22050a03616e6e2801420b08c9a2d1d90610b887f1675801'),
	(174, 'd0a063b5-a975-895f-8488-47c9a9e39b03', 1, false, 'shogi', 'ann', '\x1a0b74687265655f706965636522050a03616e6e22050a03616e6e2801420b08c9a2d1d90610c0c9bb765801'),
	(175, '7ebb2c3a-6f19-8e49-bab0-53ea01d0c1d0', 1, false, 'shogi', 'ann', '\x1a0a666f75725f706965636522050a03616e6e22050a03616e6e2801420c08c9a2d1d90610f8a0d084015801'),
	(176, 'cddb8692-30ea-8794-bf8a-e655203e0de6', 1, false, 'shogi', 'ann', '\x1a0a666976655f706965636522050a03616e6e22050a03616e6e2801420c08c9a2d1d90610a0ddd093015801'),
	(177, 'dc035054-61d6-8d4d-bc8c-7f2141b8040a', 1, false, 'shogi', 'ann', '\x1a0f6c6566745f666976655f706965636522050a03616e6e22050a03616e6e2801420c08c9a2d1d90610e8bed5a0015801'),
	(178, '56da2d21-1d54-82b0-b7a9-a8e0837ff0ec', 1, false, 'shogi', 'ann', '\x1a097369785f706965636522050a03616e6e22050a03616e6e2801420c08c9a2d1d90610d884ceae015801'),
	(179, 'a60b3bca-04d6-8b8e-9f82-1786f9fb46b1', 1, false, 'shogi', 'ann', '\x1a106c6566745f736576656e5f706965636522050a03616e6e22050a03616e6e2801420c08c9a2d1d90610d0ef9dbc015801'),
	(180, 'f514154b-d887-8aff-bb2d-7e334cec076d', 1, false, 'shogi', 'ann', '\x1a1172696768745f736576656e5f706965636522050a03616e6e22050a03616e6e2801420c08c9a2d1d90610f8e9b9c9015801'),
	(181, '19825735-1542-8570-988b-5db1d9b1f00c', 1, false, 'shogi', 'ann', '\x1a0b65696768745f706965636522050a03616e6e22050a03616e6e2801420c08c9a2d1d90610d8f2c9db015801'),
	(182, 'f80805c4-fcb2-8aef-b996-20a00c63ca99', 1, false, 'shogi', 'ann', '\x1a0974656e5f706965636522050a03616e6e22050a03616e6e2801420c08c9a2d1d90610c08e9ff5015801'),
	(183, '58e19cbe-ee04-8ecb-97fb-f13017647e2f', 2, false, 'shogi', 'ann', '\x1a046576656e220022002802420c08c9a2d1d90610e89dfe93025801'),
	(187, 'c3c308ef-7644-8cd9-8a61-2a7702b15e32', 1, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22050a03616e6e2803420c08c9a2d1d90610d09a81b0025801722a0a2435386531396362652d656530342d386563622d393766622d66313330313736343765326610021801'),
	(189, '4050fdf9-6eb3-82b2-9946-512af2f7aa30', 2, true, 'shogi', 'ann', '\x1a046576656e220022002802420c08c9a2d1d90610b09683d6025802'),
	(193, 'e77fdcbb-44cf-808a-a5d9-c81c4cdd4f95', 2, false, 'shogi', 'ann', '\x1a046576656e220022002802420c08c9a2d1d90610f8fac1f9025801'),
	(197, '7d6ef935-99ed-885d-a2ac-029ee2f9b0a7', 2, false, 'shogi', 'ann', '\x1a046576656e220022002802420c08c9a2d1d90610f093eda9035801'),
	(201, 'c1a46393-883a-85e5-b8f5-66fd0194ccbb', 2, false, 'shogi', 'ann', '\x1a046576656e220022002802420b08caa2d1d90610d082a6565801'),
	(205, '977cbfdc-e92d-8de5-b200-37d8ba25f011', 2, false, 'shogi', 'ann', '\x1a046576656e220022002802420c08caa2d1d90610e898d7e9015801'),
	(209, 'cf1ec972-0f5b-8d40-9447-76029cdbd817', 2, false, 'shogi', 'ann', '\x1a046576656e220022002802420c08caa2d1d9061090c1dd94025801'),
	(213, '44aafceb-52ae-85d7-93b9-b53258cf1fb0', 2, false, 'shogi', 'ann', '\x1a046576656e220022002802420c08caa2d1d90610c0e586c7025801'),
	(217, '736f8438-191d-8151-b5e2-e929dfe1f8e5', 2, false, 'shogi', 'ann', '\x1a046576656e220022002802420c08caa2d1d9061088fab2eb025801'),
	(219, '06d7a6f6-2f6c-83aa-bc9a-03a8b58e5e34', 2, false, 'shogi', 'ann', '\x1a046576656e220022002802420c08caa2d1d90610d8f1baeb025801'),
	(221, 'd8239439-90c4-81a7-8f92-98cd05dbc074', 2, false, 'shogi', 'ann', '\x1a046576656e220022002802420c08caa2d1d90610e092bdeb025801'),
	(223, 'e15940fb-9b66-8365-ada9-2edbbbe47d00', 2, false, 'shogi', 'ann', '\x1a046576656e220022002802420c08caa2d1d90610b8c3bfeb025801'),
	(225, 'cb26b684-fa16-805f-af90-8b1335c9c423', 2, false, 'shogi', 'ann', '\x1a046576656e220022002802420c08caa2d1d9061088cdc1eb025801'),
	(227, '1d4107eb-bb47-8ec6-b06d-b526810e84c4', 2, false, 'shogi', 'ann', '\x1a046576656e220022002802420c08caa2d1d90610c0dec3eb025801'),
	(229, '812d2c8b-ed73-8ef3-8ede-7d1b1f08240e', 2, false, 'shogi', 'ann', '\x1a046576656e220022002802420c08caa2d1d90610b087c6eb025801'),
	(231, '412173d4-ff24-89df-8924-866b512c8781', 2, false, 'shogi', 'ann', '\x1a046576656e220022002802420c08caa2d1d90610b8a8c8eb025801'),
	(233, 'b21a9c1a-253f-87ab-9e78-0d7f1ccd38d9', 2, false, 'shogi', 'ann', '\x1a046576656e220022002802420c08caa2d1d90610b8a2caeb025801'),
	(235, '69f61dc6-5d33-86e1-a386-6e66d4b958d6', 2, false, 'shogi', 'ann', '\x1a046576656e220022002802420c08caa2d1d90610b89ccceb025801'),
	(237, '2c5ae6ce-42d5-8b86-9f03-9394d686941e', 2, false, 'shogi', 'ann', '\x1a046576656e220022002802420c08caa2d1d9061088a6ceeb025801'),
	(239, '5391bec7-c176-84af-b54f-31cf8c5820ec', 2, false, 'blokus', 'ann', '\x1a0364756f220022002802420c08caa2d1d90610a0ccaf8c035801'),
	(243, 'faf62950-1acd-8b93-bc55-7a22f6a0f85a', 2, false, 'blokus', 'ann', '\x1a07636c617373696322002200220022002802420c08caa2d1d90610a88090b1035801'),
	(249, '26581512-1807-8b3b-aadb-2e52724cf52a', 2, false, 'skills', 'ann', '\x1a05656d62657222002802420b08cba2d1d90610c0cea9365801'),
	(252, 'f872786a-8657-89bb-8778-b274ed53193a', 2, false, 'shogi', 'teban:bot', '\x1a046576656e220b0a09746562616e3a626f7422040a02626f2801420b08cba2d1d90610f0a89d745801'),
	(256, 'b8fbd2b7-f42d-8853-bbaa-0ce5d85dda63', 1, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08cba2d1d90610c08f88c5015801620c0a0308d8043205108084af5f'),
	(258, '454c839e-994f-8850-8bd6-52fd807be9e4', 1, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08cba2d1d90610d8ceaa93025801620d0a0308d8041202080a32020801'),
	(260, 'a1f07db2-d155-88b9-8c45-ffad63e997ce', 1, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08cba2d1d9061098cbe2db025801620e1a0308d80420013205108084af5f'),
	(262, '15d021ea-d591-8179-8c9e-7d81872073eb', 1, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08cba2d1d90610a89692a0035801620928023205108084af5f'),
	(264, '3c6cf74c-c268-8453-b625-46fd06d3d9ce', 1, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420b08cca2d1d90610c0cc8a095801'),
	(266, '02b8ad31-3eca-8f2d-af76-8fba5f2d2422', 1, false, 'nim', 'ann', '\x1a087374616e6461726422050a03616e6e22040a02626f2801420b08cca2d1d90610b8eecc5a5801'),
	(268, '0214ff37-776b-8e69-a850-aa0020e95768', 1, false, 'skills', 'ann', '\x1a06637573746f6d22040a02626f2801420c08cca2d1d90610b0b1a5a1015801'),
	(269, '31c3265f-68f9-8ff8-8399-c2730a703451', 4, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08cca2d1d90610d8dabab9015801620c0a0308d8043205108084af5f'),
	(273, 'df2ae0e3-8cbb-89a6-aff7-f0080cdca520', 3, true, 'blokus', 'ann', '\x1a09636c61737369635f3322050a03616e6e22060a02626f100122002801420c08cca2d1d90610e880ea8f025802');
INSERT INTO public.outages VALUES
	('2026-12-30 00:32:57.803853+00', '2026-12-30 00:33:02.099345+00', 'blokus'),
	('2026-12-30 00:32:57.803853+00', '2026-12-30 00:33:02.099345+00', 'nim'),
	('2026-12-30 00:32:57.803853+00', '2026-12-30 00:33:02.099345+00', 'shogi'),
	('2026-12-30 00:32:57.803853+00', '2026-12-30 00:33:02.099345+00', 'skills');
INSERT INTO public.outages_digest VALUES
	(-7657618273759689023, true);
INSERT INTO public.player_names VALUES
	('ann', 'Ann 杏');
INSERT INTO public.pulses VALUES
	('blokus', '2026-12-30 00:33:21.344407+00'),
	('nim', '2026-12-30 00:33:21.344407+00'),
	('shogi', '2026-12-30 00:33:21.344407+00'),
	('skills', '2026-12-30 00:33:21.344407+00');
INSERT INTO public.source_players VALUES
	(183, 0, '先手 太郎', '先手太郎'),
	(183, 1, 'Gote Hanako', 'gotehanako'),
	(189, 0, '先手 太郎', '先手太郎'),
	(189, 1, 'Gote Hanako', 'gotehanako'),
	(193, 0, '先手 太郎', '先手太郎'),
	(193, 1, 'Gote Hanako', 'gotehanako'),
	(197, 0, '先手 太郎', '先手太郎'),
	(197, 1, 'Gote Hanako', 'gotehanako'),
	(201, 0, '先手 太郎', '先手太郎'),
	(201, 1, 'Gote Hanako', 'gotehanako'),
	(205, 0, '先手 太郎', '先手太郎'),
	(205, 1, 'Gote Hanako', 'gotehanako'),
	(209, 0, '先手 太郎', '先手太郎'),
	(209, 1, 'Gote Hanako', 'gotehanako'),
	(213, 0, '', ''),
	(213, 1, '', ''),
	(217, 0, '', ''),
	(217, 1, '', ''),
	(219, 0, '', ''),
	(219, 1, '', ''),
	(221, 0, '', ''),
	(221, 1, '', ''),
	(223, 0, '', ''),
	(223, 1, '', ''),
	(225, 0, '', ''),
	(225, 1, '', ''),
	(227, 0, '', ''),
	(227, 1, '', ''),
	(229, 0, '', ''),
	(229, 1, '', ''),
	(231, 0, '', ''),
	(231, 1, '', ''),
	(233, 0, '', ''),
	(233, 1, '', ''),
	(235, 0, '', ''),
	(235, 1, '', ''),
	(237, 0, '', ''),
	(237, 1, '', ''),
	(239, 0, 'Ann', 'ann'),
	(239, 1, 'Bo', 'bo'),
	(243, 0, '', ''),
	(243, 1, '', ''),
	(243, 2, '', ''),
	(243, 3, '', '');
INSERT INTO public.sources VALUES
	(183, 'kif', '2024-05-06', '開始日時：2024/05/06
先手：先手 太郎
後手：Gote Hanako
手数----指手---------消費時間--
   1 ７六歩(77)   ( 0:03/00:00:03)
*a remark
   2 ３四歩(33)   ( 0:05/00:00:05)
   3 投了
'),
	(189, 'kif', '2024-05-06', '開始日時：2024/05/06
先手：先手 太郎
後手：Gote Hanako
手数----指手---------消費時間--
   1 ７六歩(77)   ( 0:03/00:00:03)
*a remark
   2 ３四歩(33)   ( 0:05/00:00:05)
   3 投了
'),
	(193, 'kif', '2024-05-06', '開始日時：2024/05/06
先手：先手 太郎
後手：Gote Hanako
手数----指手---------消費時間--
   1 ７六歩(77)   ( 0:03/00:00:03)
*a remark
   2 ３四歩(33)   ( 0:05/00:00:05)
   3 不戦敗
'),
	(197, 'kif', '2024-05-06', '開始日時：2024/05/06
先手：先手 太郎
後手：Gote Hanako
手合割：平手
手数----指手---------消費時間--
   1 ７六歩(77)   ( 0:03/00:00:03)
*a remark
   2 ３四歩(33)   ( 0:05/00:00:05)
   3 投了
まで2手で後手の勝ち
'),
	(201, 'ki2', '2024-05-06', '開始日時：2024/05/06
先手：先手 太郎
後手：Gote Hanako
手合割：平手
▲７六歩
*a remark
△３四歩
まで2手で後手の勝ち
'),
	(205, 'csa', '2024-05-06', '''CSA encoding=UTF-8
V2.2
N+先手 太郎
N-Gote Hanako
$START_TIME:2024/05/06
PI
+
+7776FU
T3
''*a remark
-3334FU
T5
%TORYO
'),
	(209, 'jkf', '2024-05-06', '{"header":{"開始日時":"2024/05/06","先手":"先手 太郎","後手":"Gote Hanako"},
"initial":{"preset":"HIRATE"},
"moves":[
{},
{"comments":["a remark"],"move":{"color":0,"from":{"x":7,"y":7},"piece":"FU","to":{"x":7,"y":6}},"time":{"now":{"m":0,"s":3},"total":{"h":0,"m":0,"s":3}}},
{"move":{"color":1,"from":{"x":3,"y":3},"piece":"FU","to":{"x":3,"y":4}},"time":{"now":{"m":0,"s":5},"total":{"h":0,"m":0,"s":5}}},
{"special":"TORYO"}
]}
'),
	(213, 'usi', NULL, 'position startpos moves 7g7f 3c3d resign
'),
	(217, 'csa', NULL, 'V2.2
PI
+
%TSUMI
'),
	(219, 'csa', NULL, 'V2.2
PI
+
%TIME_UP
'),
	(221, 'csa', NULL, 'V2.2
PI
+
%ILLEGAL_MOVE
'),
	(223, 'csa', NULL, 'V2.2
PI
+
%KACHI
'),
	(225, 'csa', NULL, 'V2.2
PI
+
%SENNICHITE
'),
	(227, 'csa', NULL, 'V2.2
PI
+
%JISHOGI
'),
	(229, 'csa', NULL, 'V2.2
PI
+
%HIKIWAKE
'),
	(231, 'csa', NULL, 'V2.2
PI
+
%MAX_MOVES
'),
	(233, 'csa', NULL, 'V2.2
PI
+
%CHUDAN
'),
	(235, 'csa', NULL, 'V2.2
PI
+
%FUZUMI
'),
	(237, 'csa', NULL, 'V2.2
PI
+
%FUZUMI
'),
	(239, 'blksgf', '2023-01-02', '(
;GM[Blokus Duo]PB[Ann]PW[Bo]DT[2023-01-02]RE[W+R]CA[UTF-8]
;B[e10]
;W[j5]
)
'),
	(243, 'blksgf', NULL, '(
;GM[Blokus]CA[UTF-8]
;1[a20]
;OUT[2]
;AE[a20]PL[1]
;1[a20,b20]
)
'),
	(249, 'simaple', NULL, '/*
job: ember
fight_ms: 500
*/
CAST "Slash"
');
ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.alarms
    ADD CONSTRAINT alarms_pkey PRIMARY KEY (match_id);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_match_id_version_key UNIQUE (match_id, version);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.log_head
    ADD CONSTRAINT log_head_pkey PRIMARY KEY (singleton);
ALTER TABLE ONLY public.match_players
    ADD CONSTRAINT match_players_pkey PRIMARY KEY (player_id, "position");
ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_match_id_key UNIQUE (match_id);
ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.outages_digest
    ADD CONSTRAINT outages_digest_pkey PRIMARY KEY (singleton);
ALTER TABLE ONLY public.outages
    ADD CONSTRAINT outages_pkey PRIMARY KEY (end_time, game);
ALTER TABLE ONLY public.player_names
    ADD CONSTRAINT player_names_pkey PRIMARY KEY (player_id);
ALTER TABLE ONLY public.pulses
    ADD CONSTRAINT pulses_pkey PRIMARY KEY (game);
ALTER TABLE ONLY public.source_players
    ADD CONSTRAINT source_players_pkey PRIMARY KEY ("position", seat);
ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY ("position");
CREATE INDEX alarms_by_time ON public.alarms USING btree (game, due_time);
CREATE UNIQUE INDEX events_by_request ON public.events USING btree (match_id, request_id) WHERE (request_id IS NOT NULL);
CREATE INDEX events_of_seats ON public.events USING btree (match_id, ((- version))) WHERE (kind = ANY (ARRAY['seat_taken'::public.event_kind, 'seat_left'::public.event_kind, 'bot_changed'::public.event_kind]));
CREATE INDEX match_players_by_position ON public.match_players USING btree ("position", player_id);
CREATE INDEX matches_by_game ON public.matches USING btree (game, private, "position");
CREATE INDEX matches_by_status ON public.matches USING btree (status, private, "position");
CREATE INDEX matches_by_visibility ON public.matches USING btree (private, "position");
CREATE INDEX matches_unfinished_by_creator ON public.matches USING btree (creator) WHERE (status <> 2);
CREATE INDEX source_players_by_name ON public.source_players USING btree (folded_name, "position");
CREATE INDEX sources_by_date ON public.sources USING btree (date, "position") WHERE (date IS NOT NULL);
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.events FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();

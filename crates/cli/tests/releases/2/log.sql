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
    'bot_changed',
    'chance_drawn'
);
CREATE FUNCTION public.add_event_kinds(kinds text[]) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    kind text;
BEGIN
    FOREACH kind IN ARRAY kinds LOOP
        -- ALTER TYPE needs the type's owner, even if the label exists.
        CONTINUE WHEN EXISTS (
            SELECT FROM pg_enum WHERE enumtypid = 'event_kind'::regtype AND enumlabel = kind);
        EXECUTE format('ALTER TYPE event_kind ADD VALUE IF NOT EXISTS %L', kind);
    END LOOP;
END $$;
CREATE FUNCTION public.add_notice(new_tag bigint, new_kind text, new_body bytea) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    place bigint;
BEGIN
    UPDATE log_head
    SET position = position + 1, tag = new_tag, oldest_schema = greatest(oldest_schema, 14)
    WHERE singleton RETURNING position INTO STRICT place;
    INSERT INTO notices VALUES (place, new_tag, log_time(), new_kind, new_body);
    NOTIFY teban_events;
END $$;
CREATE FUNCTION public.add_outages(games text[], starts bigint[], ends bigint[]) RETURNS bigint
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_custom_plan'
    SET jit TO 'off'
    AS $$
DECLARE
    name text COLLATE "C";
    new_digest bigint := uuid_hash_extended(gen_random_uuid(), 0) | 1;
    horizon timestamptz := log_time() - interval '9600 hours';
BEGIN
    UPDATE outages_digest SET digest = new_digest WHERE singleton;
    INSERT INTO outages (start_time, end_time, game)
    SELECT from_micros(o.start), from_micros(o.finish), o.game
    FROM unnest(games, starts, ends) o (game, start, finish)
    ON CONFLICT DO NOTHING;
    DELETE FROM outages WHERE end_time < horizon;
    FOREACH name IN ARRAY games LOOP
        DELETE FROM outages WHERE game = name AND end_time = ANY (ARRAY(
            SELECT end_time FROM (
                SELECT * FROM outages WHERE game = name ORDER BY end_time DESC OFFSET 1000) older
            ORDER BY end_time - start_time DESC, end_time DESC OFFSET 2000));
    END LOOP;
    RETURN new_digest;
END $$;
CREATE FUNCTION public.alarm_floor(name text, pulse timestamp with time zone) RETURNS timestamp with time zone
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
DECLARE
    old timestamptz := coalesce(
        (SELECT floor FROM alarm_floors WHERE game = name COLLATE "C" ORDER BY floor DESC LIMIT 1),
        '-infinity');
    new timestamptz := pulse - interval '5 seconds';
BEGIN
    IF old <= log_time() AND old > new - interval '5 seconds' THEN
        RETURN old;
    END IF;
    IF NOT pg_try_advisory_xact_lock(hashtext('teban alarm floors')) THEN
        RETURN old;
    END IF;
    IF old > log_time() THEN
        -- The clock has been set back.
        DELETE FROM alarm_floors WHERE game = name COLLATE "C";
        RETURN '-infinity';
    END IF;
    new := least(new, (
        SELECT due_time FROM alarms WHERE game = name COLLATE "C" AND due_time BETWEEN old AND new
        ORDER BY due_time LIMIT 1));
    INSERT INTO alarm_floors VALUES (name, new) ON CONFLICT DO NOTHING;
    DELETE FROM alarm_floors WHERE game = name COLLATE "C" AND floor >= old AND floor < new;
    RETURN new;
END $$;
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
CREATE PROCEDURE public.begin_erasure(IN player text, IN proposed text, OUT own_pseudonym text, OUT done boolean, OUT searched bigint, OUT changed bigint)
    LANGUAGE plpgsql
    AS $$
BEGIN
    CALL begin_maintenance();
    INSERT INTO erasures (pseudonym, player_id) VALUES (proposed, player) ON CONFLICT DO NOTHING;
    IF FOUND THEN
        -- From here on the ratings read the id as its pseudonym.
        PERFORM discard_unsaved_ratings();
        UPDATE ratings SET player_id = proposed WHERE player_id = player;
        DELETE FROM player_names WHERE player_id = player;
        INSERT INTO bans VALUES (player) ON CONFLICT DO NOTHING;
    END IF;
    SELECT pseudonym, player_id IS NULL, position, matches INTO own_pseudonym, done, searched, changed
    FROM erasures WHERE player_id = player OR pseudonym = proposed AND player_id IS NULL
    ORDER BY player_id NULLS LAST LIMIT 1;
    COMMIT;
END $$;
CREATE PROCEDURE public.begin_maintenance()
    LANGUAGE plpgsql
    AS $$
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
CREATE PROCEDURE public.commit_batch(IN writer text, IN batch_tag bigint, IN match_ids uuid[], IN games text[], IN after_versions integer[], IN after_tags bigint[], IN last_versions integer[], IN request_ids text[], IN fingerprints bigint[], IN event_appends integer[], IN event_versions integer[], IN event_games text[], IN event_kinds text[], IN event_actions text[], IN event_request_ids text[], IN event_bodies bytea[], IN event_dues bigint[], IN changed uuid[], IN statuses integer[], IN reseateds boolean[], IN privates boolean[], IN creators text[], IN summaries bytea[], IN player_changes integer[], IN players text[], IN player_seats text[], IN reserveds boolean[], IN label_changes integer[], IN label_keys text[], IN label_values text[], IN imported uuid[], IN formats text[], IN dates text[], IN texts text[], IN named uuid[], IN seats integer[], IN names text[], IN folded_names text[], OUT since bigint, OUT since_tag bigint, OUT verdicts "char"[])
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
CREATE FUNCTION public.count_missing(after_position bigint, until bigint) RETURNS bigint
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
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
CREATE FUNCTION public.count_open_matches(player text) RETURNS bigint
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_custom_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    AS $$
BEGIN
    RETURN (SELECT count(*) FROM matches WHERE creator = player COLLATE "C" AND status <> 2);
END $$;
CREATE FUNCTION public.discard_unsaved_ratings() RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    -- A save that gets in first replaces the row.
    WHILE EXISTS (SELECT FROM rating_cursor) LOOP
        UPDATE rating_cursor SET number = number + 1;
        EXIT WHEN FOUND;
    END LOOP;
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
CREATE FUNCTION public.feed_rows(after_position bigint, until bigint, most integer, most_bytes integer, only_game text, partition_index bigint, partition_count bigint, only_kinds text[], notices_only boolean) RETURNS TABLE(source text, place bigint, tag bigint, match_id uuid, version integer, game text, kind text, action text, body bytea, micros bigint)
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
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
CREATE FUNCTION public.find_receipt(id uuid, request text) RETURNS TABLE(fingerprint bigint, version integer, last_version integer)
    LANGUAGE sql STABLE
    AS $$
            SELECT fingerprint, version, last_version FROM events
            WHERE request_key(match_id, request_id)
                    BETWEEN request_key(id, request) AND request_key(id, request)
                AND match_id = id AND request_id = request
            ORDER BY request_key(match_id, request_id) LIMIT 1
        $$;
CREATE PROCEDURE public.finish_erasure(IN own_pseudonym text, IN notice_tag bigint, IN notice bytea, OUT done boolean)
    LANGUAGE plpgsql
    AS $$
DECLARE
    player text COLLATE "C";
    since timestamptz;
BEGIN
    CALL begin_maintenance();
    UPDATE erasures SET search_time = least(search_time, clock_timestamp())
    WHERE pseudonym = own_pseudonym RETURNING player_id, search_time INTO player, since;
    done := FOUND AND (player IS NULL OR clock_timestamp() > since + interval '2 seconds' AND NOT EXISTS (
        SELECT FROM pairings WHERE player_id = player AND time > log_time() - interval '40 seconds'));
    IF done AND player IS NOT NULL THEN
        PERFORM discard_unsaved_ratings();
        UPDATE pairings SET player_id = own_pseudonym, request_id = gen_random_uuid()
        WHERE player_id = player;
        DELETE FROM seeks WHERE player_id = player;
        DELETE FROM match_players WHERE player_id = player;
        DELETE FROM player_names WHERE player_id = player;
        DELETE FROM player_keys WHERE player_id = player;
        DELETE FROM bans WHERE player_id = player;
        UPDATE erasures SET player_id = NULL WHERE pseudonym = own_pseudonym;
        PERFORM add_notice(notice_tag, 'player_erased', notice);
    END IF;
    COMMIT;
END $$;
CREATE FUNCTION public.from_micros(micros bigint) RETURNS timestamp with time zone
    LANGUAGE sql STABLE
    RETURN ('1970-01-01 00:00:00+00'::timestamp with time zone + ((micros)::double precision * '00:00:00.000001'::interval));
CREATE PROCEDURE public.get_creator(IN player text, IN ids uuid[], OUT own_key uuid, OUT known boolean[])
    LANGUAGE plpgsql
    AS $$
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
CREATE PROCEDURE public.hand_out_alarms(IN games text[], IN pulses bigint[], IN most integer, OUT due uuid[])
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    SET LOCAL synchronous_commit = off;
    SET LOCAL lock_timeout = '3s';
    due := take_alarms(games, pulses, most);
    COMMIT;
END $$;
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
CREATE TABLE public.ratings (
    rating double precision NOT NULL,
    deviation double precision NOT NULL,
    volatility double precision NOT NULL,
    matches integer NOT NULL,
    player_id text NOT NULL COLLATE pg_catalog."C",
    game text NOT NULL COLLATE pg_catalog."C"
);
CREATE FUNCTION public.leaderboard(only_game text, after_rating double precision, after_player text, most integer) RETURNS TABLE(entry public.ratings, place integer)
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    AS $$
DECLARE
    previous float8;
    ties integer := 0;
    looked_up integer := 0;
BEGIN
    FOR entry IN
        SELECT * FROM ratings r
        WHERE r.game = only_game COLLATE "C" AND (-r.rating, r.player_id) > (-after_rating, after_player)
        ORDER BY -r.rating, r.player_id LIMIT most
    LOOP
        IF entry.rating IS DISTINCT FROM previous THEN
            place := CASE WHEN looked_up < 2 THEN rank_of(only_game, entry.rating) ELSE place + ties END;
            looked_up := looked_up + 1;
            previous := entry.rating;
            ties := 0;
        END IF;
        ties := ties + 1;
        RETURN NEXT;
    END LOOP;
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
CREATE FUNCTION public.list_matches(before_position bigint, most integer, only_game text, only_status integer, only_player text, only_name text, from_date text, to_date text, viewer text, only_variant text, only_creator text, label_keys text[], label_values text[]) RETURNS TABLE(first_position bigint, id uuid, game_id text, match_status integer, match_creator text, match_summary bytea, newest_version integer, newest_kind text, newest_start bytea, seats_version integer, seats_kind text, seats_body bytea, source_format text, source_date text, source_names text[])
    LANGUAGE plpgsql STABLE
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    AS $_$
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
END $_$;
CREATE FUNCTION public.log_header(after_position bigint, OUT head_log bigint, OUT head_position bigint, OUT head_tag bigint, OUT after_tag bigint, OUT is_removed boolean) RETURNS record
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    AS $$
BEGIN
    SELECT h.log_id, h.position, h.tag, t.tag, t.is_removed
    INTO head_log, head_position, head_tag, after_tag, is_removed
    FROM log_head h, tag_at(after_position) t WHERE singleton;
END $$;
CREATE FUNCTION public.log_time() RETURNS timestamp with time zone
    LANGUAGE sql
    RETURN clock_timestamp();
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
        SELECT * INTO receipt_fingerprint, receipt_first, receipt_last FROM find_receipt(id, request);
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
CREATE FUNCTION public.may_name(e public.events, field bytea, word text) RETURNS boolean
    LANGUAGE sql STABLE
    RETURN ((POSITION((field) IN ((e).body)) > 0) OR ((word IS NOT NULL) AND ((strpos((e).request_id, word) > 0) OR (((e).version = 1) AND (POSITION((convert_to(word, 'UTF8'::name)) IN ((e).body)) > 0)))));
CREATE FUNCTION public.member_hash(key uuid, id uuid) RETURNS bytea
    LANGUAGE sql IMMUTABLE
    RETURN SUBSTRING(sha256((uuid_send(key) || uuid_send(id))) FROM 1 FOR 8);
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
CREATE FUNCTION public.next_endings(span integer, most integer) RETURNS TABLE(cursor_number bigint, cursor_position bigint, head bigint, until bigint, ending_position bigint, id uuid, body bytea, kept_game text)
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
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
CREATE FUNCTION public.note_bans() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE bans_digest SET digest = uuid_hash_extended(gen_random_uuid(), 0) | 1;
    RETURN NULL;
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
CREATE FUNCTION public.oldest_matches(after_position bigint, most integer) RETURNS TABLE(first_position bigint, id uuid, game_id text, match_creator text, match_summary bytea, players text[], ending bigint, ending_tag bigint, ending_version integer, ending_body bytea)
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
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
CREATE PROCEDURE public.pair_seeks(IN match_ids uuid[], IN seats integer[], IN players text[], IN requests text[], IN pools bigint[])
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    IF current_setting('synchronous_commit') NOT IN ('on', 'remote_apply') THEN
        SET LOCAL synchronous_commit = on;
    END IF;
    SET LOCAL lock_timeout = '3s';
    SET LOCAL plan_cache_mode = force_custom_plan;
    SET LOCAL enable_seqscan = off;
    SET LOCAL jit = off;
    PERFORM pg_advisory_xact_lock(hashtext('teban seeks'));
    WITH proposed AS (
        SELECT p.*, bool_and(s.pool IS NOT NULL) OVER (PARTITION BY p.id) AS is_whole
        FROM unnest(match_ids, seats, players, requests, pools) p (id, seat, player, request, pool)
        LEFT JOIN seeks s ON s.player_id = p.player AND s.request_id = p.request AND s.pool = p.pool
    ), paired AS (
        INSERT INTO pairings (pool, time, match_id, seat, player_id, request_id)
        SELECT pool, log_time(), id, seat, player, request FROM proposed WHERE is_whole
        RETURNING player_id, request_id
    )
    DELETE FROM seeks s USING paired p WHERE s.player_id = p.player_id AND s.request_id = p.request_id;
    COMMIT;
END $$;
CREATE FUNCTION public.partition_of(id uuid, partition_count bigint) RETURNS bigint
    LANGUAGE sql IMMUTABLE
    RETURN (((('x'::text || "right"((id)::text, 8)))::bit(32))::bigint % partition_count);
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
CREATE FUNCTION public.postponed_times(ids uuid[], games text[], pulses bigint[]) RETURNS timestamp with time zone[]
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
BEGIN
    RETURN ARRAY(
        SELECT (
            SELECT CASE WHEN due_time > from_micros(pulses[array_position(games, game::text)]) THEN due_time END
            FROM events WHERE match_id = m.id ORDER BY version DESC LIMIT 1)
        FROM unnest(ids) WITH ORDINALITY m (id, n) ORDER BY m.n);
END $$;
CREATE FUNCTION public.project_again(only_ids uuid[], changed uuid[], statuses integer[], reseateds boolean[], privates boolean[], creators text[], summaries bytea[], player_changes integer[], players text[], player_seats text[], reserveds boolean[], label_changes integer[], label_keys text[], label_values text[]) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    firsts bigint[] := ARRAY(
        SELECT position FROM events WHERE match_id = ANY (only_ids) AND version = 1
        UNION ALL SELECT position FROM matches WHERE match_id = ANY (only_ids));
BEGIN
    DELETE FROM matches WHERE position = ANY (firsts);
    DELETE FROM match_players WHERE position = ANY (firsts);
    DELETE FROM match_labels WHERE position = ANY (firsts);
    PERFORM project_changes(
        only_ids, changed, statuses, reseateds, privates, creators, summaries,
        player_changes, players, player_seats);
    PERFORM project_terms(only_ids, changed, reserveds, label_changes, label_keys, label_values);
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
CREATE FUNCTION public.project_terms(only_ids uuid[], changed uuid[], reserveds boolean[], label_changes integer[], label_keys text[], label_values text[]) RETURNS void
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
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
CREATE FUNCTION public.rank_of(only_game text, own double precision) RETURNS integer
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
BEGIN
    RETURN 1
        + (SELECT coalesce(sum(players), 0) FROM rating_counts
            WHERE game = only_game COLLATE "C" AND points > floor(own))
        + (SELECT count(*) FROM ratings
            WHERE game = only_game COLLATE "C" AND -rating > -(floor(own) + 1) AND -rating < -own);
END $$;
CREATE FUNCTION public.read_poll_state(OUT number bigint, OUT state bytea, OUT digest bigint, OUT micros bigint, OUT first_games text[], OUT first_pulses bigint[]) RETURNS record
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
BEGIN
    SELECT s.number, s.state, (SELECT d.digest FROM outages_digest d WHERE singleton)
    INTO STRICT number, state, digest FROM poll_states s ORDER BY s.number DESC LIMIT 1;
    IF number = 0 THEN
        SELECT array_agg(game), array_agg(to_micros(poll_time)) INTO first_games, first_pulses
        FROM pulses;
    END IF;
    micros := to_micros(log_time());
END $$;
CREATE PROCEDURE public.rebuild_range(IN since bigint, IN until bigint, IN versions integer[], IN first_tags bigint[], IN changed uuid[], IN statuses integer[], IN reseateds boolean[], IN privates boolean[], IN creators text[], IN summaries bytea[], IN player_changes integer[], IN players text[], IN player_seats text[], IN reserveds boolean[], IN label_changes integer[], IN label_keys text[], IN label_values text[], OUT stale uuid[])
    LANGUAGE plpgsql
    AS $$
DECLARE
    head bigint;
    fresh uuid[];
    stale_firsts bigint[];
BEGIN
    CALL begin_maintenance();
    -- It locks the head like any writer, so no match changes between the check and the commit.
    SELECT position INTO STRICT head FROM log_head WHERE singleton FOR UPDATE;
    SELECT coalesce(array_agg(id) FILTER (WHERE is_stale), '{}'),
        coalesce(array_agg(id) FILTER (WHERE NOT is_stale), '{}'),
        coalesce(array_agg(first) FILTER (WHERE is_stale AND first IS NOT NULL), '{}')
    INTO stale, fresh, stale_firsts
    FROM (
        SELECT c.id, e.position AS first, e.tag IS DISTINCT FROM c.tag OR 0 < (
            SELECT count(*) FROM events
            WHERE match_id = c.id AND version > c.version AND kind <> 'action_accepted'
        ) AS is_stale
        FROM unnest(changed, versions, first_tags) c (id, version, tag)
        LEFT JOIN events e ON e.match_id = c.id AND e.version = 1 OFFSET 0) checked;
    DELETE FROM matches
    WHERE (position > since AND position <= until OR position < 1 OR position > head)
        AND position <> ALL (stale_firsts);
    DELETE FROM match_players
    WHERE (position > since AND position <= until OR position < 1 OR position > head)
        AND position <> ALL (stale_firsts);
    DELETE FROM match_labels
    WHERE (position > since AND position <= until OR position < 1 OR position > head)
        AND position <> ALL (stale_firsts);
    PERFORM project_again(
        fresh, changed, statuses, reseateds, privates, creators, summaries,
        player_changes, players, player_seats, reserveds, label_changes, label_keys, label_values);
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
    IF current_setting('teban.maintenance', true) = 'on' THEN
        RETURN NULL;
    END IF;
    RAISE EXCEPTION 'events are never changed or removed, except by an erasure or an expiry';
END $$;
CREATE PROCEDURE public.remove_matches(IN notice_tag bigint, IN ids uuid[], IN endings bigint[], IN ending_tags bigint[], IN results bytea[], OUT removed boolean)
    LANGUAGE plpgsql
    AS $$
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
CREATE PROCEDURE public.renew_seeks(IN players text[], IN requests text[], IN pools bigint[], IN games text[], IN waits double precision[], IN gone_players text[], IN gone_requests text[], IN gone_pools bigint[], IN first_rating double precision)
    LANGUAGE plpgsql
    AS $$
DECLARE
    moment timestamptz;
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    -- What a crash loses is sent again.
    SET LOCAL synchronous_commit = off;
    SET LOCAL lock_timeout = '3s';
    SET LOCAL plan_cache_mode = force_custom_plan;
    SET LOCAL enable_seqscan = off;
    SET LOCAL jit = off;
    PERFORM pg_advisory_xact_lock(hashtext('teban seeks'));
    moment := log_time();
    DELETE FROM seeks s USING unnest(gone_players, gone_requests, gone_pools) g (player, request, pool)
    WHERE s.player_id = g.player AND s.request_id = g.request AND s.pool = g.pool;
    DELETE FROM seeks WHERE lease_time < moment;
    INSERT INTO seeks AS s (player_id, request_id, pool, start_time, lease_time, rating)
    SELECT DISTINCT ON (n.player, n.request) n.player, n.request, n.pool,
        moment - n.wait * interval '1 second', moment + interval '3 seconds',
        coalesce((SELECT rating FROM ratings WHERE player_id = n.player AND game = n.game), first_rating)
    FROM unnest(players, requests, pools, games, waits) n (player, request, pool, game, wait)
    WHERE (SELECT seat FROM pairings WHERE player_id = n.player AND request_id = n.request) IS NULL
        -- A lease is renewed once a second, however often it is sent.
        AND (SELECT lease_time > moment + interval '2 seconds' FROM seeks
            WHERE player_id = n.player AND request_id = n.request) IS NOT TRUE
    ORDER BY n.player, n.request, n.wait DESC
    ON CONFLICT (player_id, request_id) DO UPDATE SET lease_time = excluded.lease_time
    WHERE s.pool = excluded.pool;
    COMMIT;
END $$;
CREATE FUNCTION public.request_key(id uuid, request text) RETURNS bigint
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ((uuid_hash_extended(id, '-6732614200039922673'::bigint) << 32) | (hashtextextended(request, '-6732614200039922673'::bigint) & '4294967295'::bigint));
CREATE PROCEDURE public.reset_ratings()
    LANGUAGE plpgsql
    AS $$
DECLARE
    next_number bigint;
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    LOCK rating_cursor IN EXCLUSIVE MODE;
    next_number := coalesce((SELECT max(number) + 1 FROM rating_cursor), 0);
    DELETE FROM rating_cursor;
    INSERT INTO rating_cursor VALUES (next_number, 0);
    DELETE FROM ratings;
    DELETE FROM rating_counts;
    DELETE FROM rating_changes;
    COMMIT;
END $$;
CREATE PROCEDURE public.rewrite_matches(IN own_pseudonym text, IN notice_tag bigint, IN notice bytea, IN tag_change bigint, IN any_unfinished boolean, IN ids uuid[], IN newest_tags bigint[], IN newest_versions integer[], IN places bigint[], IN bodies bytea[], IN request_ids text[], IN fingerprints bigint[], IN files bigint[], IN texts text[], IN kept_ids uuid[], IN old_results bytea[], IN new_results bytea[], IN changed uuid[], IN statuses integer[], IN reseateds boolean[], IN privates boolean[], IN creators text[], IN summaries bytea[], IN player_changes integer[], IN players text[], IN player_seats text[], IN reserveds boolean[], IN label_changes integer[], IN label_keys text[], IN label_values text[], OUT stored boolean)
    LANGUAGE plpgsql
    AS $$
DECLARE
    player text COLLATE "C";
BEGIN
    CALL begin_maintenance();
    IF any_unfinished THEN
        PERFORM FROM log_head WHERE singleton FOR UPDATE;
    END IF;
    SELECT player_id INTO player FROM erasures WHERE pseudonym = own_pseudonym;
    stored := player IS NOT NULL
        AND NOT EXISTS (
            SELECT FROM unnest(ids, newest_tags, newest_versions) a (id, tag, version)
            WHERE (SELECT tag = a.tag AND version = a.version FROM events
                WHERE match_id = a.id ORDER BY version DESC LIMIT 1) IS NOT TRUE)
        AND NOT EXISTS (
            SELECT FROM unnest(kept_ids, old_results) a (id, result)
            WHERE (SELECT result = a.result FROM removed_matches WHERE match_id = a.id) IS NOT TRUE);
    IF NOT stored THEN
        COMMIT;
        RETURN;
    END IF;
    UPDATE events e
    SET tag = e.tag # tag_change, body = coalesce(n.body, e.body),
        request_id = coalesce(n.request_id, e.request_id),
        fingerprint = coalesce(n.fingerprint, e.fingerprint)
    FROM unnest(places, bodies, request_ids, fingerprints) n (place, body, request_id, fingerprint)
    WHERE e.position = n.place;
    PERFORM project_again(
        ids, changed, statuses, reseateds, privates, creators, summaries,
        player_changes, players, player_seats, reserveds, label_changes, label_keys, label_values);
    FOR n IN 1..cardinality(files) LOOP
        IF texts[n] IS NULL THEN
            DELETE FROM sources WHERE position = files[n];
            DELETE FROM source_players WHERE position = files[n];
        ELSE
            UPDATE sources SET text = texts[n] WHERE position = files[n];
            UPDATE source_players SET name = own_pseudonym, folded_name = own_pseudonym
            WHERE position = files[n] AND name = player;
        END IF;
    END LOOP;
    UPDATE removed_matches r SET result = n.result
    FROM unnest(kept_ids, new_results) n (id, result) WHERE r.match_id = n.id;
    UPDATE rating_changes SET player_id = own_pseudonym WHERE match_id = ANY (ids) AND player_id = player;
    UPDATE pairings SET player_id = own_pseudonym, request_id = gen_random_uuid()
    WHERE match_id = ANY (ids) AND player_id || '' = player;
    UPDATE erasures SET matches = matches + cardinality(ids) + cardinality(kept_ids)
    WHERE pseudonym = own_pseudonym;
    PERFORM add_notice(notice_tag, 'player_erased', notice);
    COMMIT;
END $$;
CREATE PROCEDURE public.save_poll_state(IN read_number bigint, IN new_state bytea, IN games text[], IN starts bigint[], IN ends bigint[], OUT saved boolean, OUT new_digest bigint)
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    -- A state that a crash loses only makes the crash's own outage a little longer.
    SET LOCAL synchronous_commit = off;
    SET LOCAL lock_timeout = '3s';
    SET LOCAL enable_seqscan = off;
    SET LOCAL jit = off;
    DELETE FROM poll_states WHERE number = read_number;
    saved := FOUND;
    IF saved THEN
        INSERT INTO poll_states VALUES (read_number + 1, new_state);
        IF cardinality(games) > 0 THEN
            new_digest := add_outages(games, starts, ends);
        END IF;
    END IF;
    COMMIT;
END $$;
CREATE PROCEDURE public.save_ratings(IN read_number bigint, IN new_position bigint, IN games text[], IN player_ids text[], IN new_ratings double precision[], IN deviations double precision[], IN volatilities double precision[], IN match_counts integer[], IN match_ids uuid[], IN changed_players text[], IN befores double precision[], IN afters double precision[])
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    -- What a crash loses is worked out again.
    SET LOCAL synchronous_commit = off;
    SET LOCAL lock_timeout = '3s';
    SET LOCAL plan_cache_mode = force_custom_plan;
    SET LOCAL enable_seqscan = off;
    SET LOCAL jit = off;
    DELETE FROM rating_cursor WHERE number = read_number;
    IF FOUND THEN
        INSERT INTO rating_cursor VALUES (read_number + 1, new_position);
    END IF;
    IF FOUND AND cardinality(games) > 0 THEN
        INSERT INTO rating_counts AS c
        SELECT n.game, moved.points, sum(moved.players)
        FROM unnest(games, player_ids, new_ratings) n (game, player, rating), LATERAL (
            SELECT floor(n.rating), 1 UNION ALL
            SELECT floor(r.rating), -1 FROM ratings r WHERE r.player_id = n.player AND r.game = n.game
        ) moved (points, players)
        GROUP BY 1, 2
        ON CONFLICT (game, points) DO UPDATE SET players = c.players + excluded.players;
        INSERT INTO ratings (game, player_id, rating, deviation, volatility, matches)
        SELECT * FROM unnest(games, player_ids, new_ratings, deviations, volatilities, match_counts)
        ON CONFLICT (player_id, game) DO UPDATE
        SET rating = excluded.rating, deviation = excluded.deviation,
            volatility = excluded.volatility, matches = excluded.matches;
        INSERT INTO rating_changes (match_id, player_id, before, after)
        SELECT * FROM unnest(match_ids, changed_players, befores, afters);
    END IF;
    COMMIT;
END $$;
CREATE FUNCTION public.search_log(after_position bigint, until bigint, most integer, field bytea, word text, listed text, first_only boolean) RETURNS TABLE(place bigint, id uuid, kept_game text, kept bytea)
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
BEGIN
    RETURN QUERY
        (SELECT e.position, e.match_id, NULL::text, NULL::bytea FROM events e
        WHERE e.position > after_position AND e.position <= until AND CASE
            WHEN may_name(e, field, word) THEN NOT first_only OR (
                SELECT version FROM events b
                WHERE b.match_id = e.match_id AND b.version < e.version AND may_name(b, field, word)
                ORDER BY b.version DESC LIMIT 1) IS NULL
            WHEN e.version = 1 AND listed IS NOT NULL THEN
                (SELECT bool_or(p.name = listed) FROM source_players p WHERE p.position = e.position)
            END
        ORDER BY e.position LIMIT most)
        UNION ALL
        (SELECT r.ending, r.match_id, r.game::text, r.result FROM removed_matches r
        WHERE r.ending > after_position AND r.ending <= until AND position(field IN r.result) > 0
        ORDER BY r.ending LIMIT most)
    ORDER BY 1 LIMIT most;
END $$;
CREATE FUNCTION public.seek_results(players text[], requests text[]) RETURNS TABLE(own_pool bigint, id uuid, seated text[], age double precision)
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
BEGIN
    RETURN QUERY SELECT
        coalesce(p.pool, (SELECT pool FROM seeks WHERE player_id = a.player AND request_id = a.request)),
        p.match_id,
        ARRAY(SELECT player_id::text FROM pairings WHERE match_id = p.match_id ORDER BY seat),
        extract(epoch FROM log_time() - p.time)::float8
    FROM unnest(players, requests) WITH ORDINALITY a (player, request, n)
    LEFT JOIN LATERAL (
        SELECT * FROM pairings WHERE player_id = a.player AND request_id = a.request LIMIT 1) p ON true
    ORDER BY a.n;
END $$;
CREATE FUNCTION public.set_alarms(ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
DECLARE
    moment timestamptz := log_time();
BEGIN
    DELETE FROM alarms WHERE match_id = ANY (ids);
    INSERT INTO alarms (match_id, due_time, game)
    SELECT m.id, greatest(e.due_time, moment), e.game
    FROM unnest(ids) m (id), LATERAL (
        SELECT due_time, game FROM events WHERE match_id = m.id ORDER BY version DESC LIMIT 1) e
    WHERE e.due_time IS NOT NULL;
END $$;
CREATE PROCEDURE public.set_ban(IN player text, IN banned boolean)
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    IF current_setting('synchronous_commit') NOT IN ('on', 'remote_apply') THEN
        SET LOCAL synchronous_commit = on;
    END IF;
    IF banned THEN
        INSERT INTO bans VALUES (player) ON CONFLICT DO NOTHING;
    ELSE
        DELETE FROM bans WHERE player_id = player;
    END IF;
    COMMIT;
END $$;
CREATE FUNCTION public.short_matches(ids uuid[], most integer, large_bytes integer) RETURNS TABLE(asked bigint, game text, last_tag bigint, kinds text[], actions text[], bodies bytea[])
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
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
CREATE FUNCTION public.store_batch(writer text, batch_tag bigint, match_ids uuid[], games text[], after_versions integer[], after_tags bigint[], last_versions integer[], request_ids text[], fingerprints bigint[], event_appends integer[], event_versions integer[], event_games text[], event_kinds text[], event_actions text[], event_request_ids text[], event_bodies bytea[], event_dues bigint[], OUT since bigint, OUT since_tag bigint, OUT verdicts "char"[]) RETURNS record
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
CREATE FUNCTION public.store_events(batch_tag bigint, match_ids uuid[], games text[], after_versions integer[], after_tags bigint[], last_versions integer[], request_ids text[], fingerprints bigint[], event_appends integer[], event_versions integer[], event_games text[], event_kinds text[], event_actions text[], event_request_ids text[], event_bodies bytea[], event_dues bigint[], OUT since bigint, OUT verdicts "char"[], OUT timed boolean) RETURNS record
    LANGUAGE plpgsql
    AS $$
BEGIN
    SELECT s.since, s.verdicts, true INTO since, verdicts, timed FROM store_batch(
        '', batch_tag, match_ids, games, after_versions, after_tags,
        last_versions, request_ids, fingerprints,
        event_appends, event_versions, event_games, event_kinds,
        event_actions, event_request_ids, event_bodies, event_dues) s;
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
CREATE FUNCTION public.summary_variant(summary bytea) RETURNS bytea
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN CASE WHEN (SUBSTRING(summary FROM 1 FOR 1) <> '\x1a'::bytea) THEN NULL::bytea WHEN (get_byte(summary, 1) < 128) THEN SUBSTRING(summary FROM 3 FOR get_byte(summary, 1)) ELSE SUBSTRING(summary FROM 4 FOR 128) END;
CREATE FUNCTION public.tag_at(place bigint, OUT tag bigint, OUT is_removed boolean) RETURNS record
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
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
CREATE FUNCTION public.tail_rows(after_position bigint, until bigint, most integer, most_bytes integer) RETURNS TABLE(source text, place bigint, tag bigint, match_id uuid, version integer, game text, kind text, action text, body bytea, micros bigint, previous_tag bigint)
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    AS $$
BEGIN
    RETURN QUERY SELECT f.*, (
        SELECT e.tag FROM events e WHERE e.match_id = f.match_id AND e.version = f.version - 1)
    FROM feed_rows(after_position, until, most, most_bytes, '', 0, 1, '{}', false) f;
END $$;
CREATE FUNCTION public.take_alarms(games text[], pulses bigint[], most integer) RETURNS uuid[]
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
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
CREATE TABLE public.alarm_floors (
    game text NOT NULL COLLATE pg_catalog."C",
    floor timestamp with time zone NOT NULL
);
CREATE TABLE public.alarms (
    match_id uuid NOT NULL,
    due_time timestamp with time zone NOT NULL,
    lease_time timestamp with time zone,
    game text NOT NULL COLLATE pg_catalog."C"
)
WITH (autovacuum_vacuum_scale_factor='0.05', autovacuum_vacuum_threshold='1000');
CREATE TABLE public.bans (
    player_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.bans_digest (
    digest bigint NOT NULL,
    singleton boolean DEFAULT true NOT NULL,
    CONSTRAINT bans_digest_singleton_check CHECK (singleton)
);
CREATE TABLE public.erasures (
    "position" bigint DEFAULT 0 NOT NULL,
    search_time timestamp with time zone,
    matches bigint DEFAULT 0 NOT NULL,
    pseudonym text NOT NULL COLLATE pg_catalog."C",
    player_id text COLLATE pg_catalog."C"
);
CREATE TABLE public.log_head (
    log_id bigint NOT NULL,
    "position" bigint NOT NULL,
    tag bigint NOT NULL,
    oldest_schema integer NOT NULL,
    singleton boolean DEFAULT true NOT NULL,
    CONSTRAINT log_head_singleton_check CHECK (singleton)
);
CREATE TABLE public.match_labels (
    "position" bigint NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C"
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
    summary bytea NOT NULL,
    reserved boolean DEFAULT false NOT NULL
);
CREATE TABLE public.notices (
    "position" bigint NOT NULL,
    tag bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    kind text NOT NULL,
    body bytea NOT NULL
);
CREATE TABLE public.online_steps (
    number integer NOT NULL,
    statements text[] NOT NULL
);
ALTER TABLE public.online_steps ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.online_steps_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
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
CREATE TABLE public.pairings (
    pool bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    match_id uuid NOT NULL,
    seat integer NOT NULL,
    player_id text NOT NULL COLLATE pg_catalog."C",
    request_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.player_keys (
    key uuid DEFAULT gen_random_uuid() NOT NULL,
    player_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.player_names (
    player_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL
);
CREATE TABLE public.poll_states (
    number bigint NOT NULL,
    state bytea NOT NULL
);
CREATE TABLE public.pulses (
    game text NOT NULL COLLATE pg_catalog."C",
    poll_time timestamp with time zone NOT NULL
);
CREATE TABLE public.rating_changes (
    match_id uuid NOT NULL,
    before double precision NOT NULL,
    after double precision NOT NULL,
    player_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.rating_counts (
    game text NOT NULL COLLATE pg_catalog."C",
    points double precision NOT NULL,
    players bigint NOT NULL
);
CREATE TABLE public.rating_cursor (
    number bigint NOT NULL,
    "position" bigint NOT NULL
);
CREATE TABLE public.removed_matches (
    match_id uuid NOT NULL,
    ending bigint,
    game text COLLATE pg_catalog."C",
    result bytea,
    members bytea
);
CREATE TABLE public.removed_positions (
    block bigint NOT NULL,
    entries bytea NOT NULL
);
CREATE TABLE public.seeks (
    pool bigint NOT NULL,
    start_time timestamp with time zone NOT NULL,
    lease_time timestamp with time zone NOT NULL,
    rating double precision NOT NULL,
    player_id text NOT NULL COLLATE pg_catalog."C",
    request_id text NOT NULL COLLATE pg_catalog."C"
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='1000');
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
	(1, 'log', '2027-01-02 08:34:32.526863+00', true, '\xdcc5a6af8670627ee3efe6d52db87e16b1e631a4b7ba5a3c5d45f1d21d0e6550f1a7233a47b6dc23162fe7a48fad9d94', 72463258),
	(2, 'append', '2027-01-02 08:34:32.602882+00', true, '\xae9098e6c0d00bf6e7171a6d2b1af6e0dc3210e4f600646f86fc5c46b8b693e74922fcf17849bb7e478cc6e3c026ddbd', 3986966),
	(3, 'read', '2027-01-02 08:34:32.607171+00', true, '\x373127d7b0a46eb3237c3f1ba26cce47b40155ed9095370abdb869479f0ff93e14406ec0b740b75105cabe2e9bdc637a', 1606436),
	(4, 'rebuild', '2027-01-02 08:34:32.609052+00', true, '\x755650769120fc3c70cfa7ff3ca2b80d15eafcf51e1d5d104235c6edcf6abd1df814b3570ff49603b82786999400439f', 727265),
	(5, 'players', '2027-01-02 08:34:32.610036+00', true, '\x924b45f3e4cbfc829616115b451c8b8e46ec26f84f7c2d558db1bcdb2a0c1920ce8490a42badf78794d4f71bc1ab6997', 3239592),
	(6, 'poll', '2027-01-02 08:34:32.613587+00', true, '\x6679d4a942d9d5d20d3598216b4278d7520e2944f6380a6befda9ed507f74d6dfb89109302034504bf18a9132a766fb2', 6761284),
	(7, 'clocks', '2027-01-02 08:34:32.620658+00', true, '\x884b7d38cc366f6ed533a9f4e10d1504c145fa84c3211c0be674a898aa0ddb56dfa627836b4d177fa626ace3e887f27b', 5957275),
	(8, 'kinds', '2027-01-02 08:34:32.626917+00', true, '\xcf7deee464deb178727e42d461ddb62d0c85c66e44caa43fe8ae98237bf21c87b0940448b847eadbeb08bd094a2676aa', 777460),
	(9, 'labels', '2027-01-02 08:34:32.627914+00', true, '\xcf9f1d0793dee6d54b94502a6477e32c5f05bc708c7c8ad67fd1e913abcf3f27bcbd9d666b86c67340eb7f22a1b75b22', 4365060),
	(10, 'ratings', '2027-01-02 08:34:32.632528+00', true, '\x342ab573648e823d57bba0adb21407ac343c20c5e9881fb569e862d60bc96c4c4fa046659587f8d01b8c6d426598320d', 8896168),
	(11, 'seeks', '2027-01-02 08:34:32.641753+00', true, '\x3e3313097afa91b6ba8f902452add9f5a79430e3d6885ca6f663a686adabb0e7f930d314fffe35650330632bde8b9e49', 5803676),
	(12, 'bans', '2027-01-02 08:34:32.647832+00', true, '\x289a956bd67195e2ac75cd85b949f344479d74e37980fd48c32143e9be8d57fadead0c6b8107061c64cfee9f4775ed17', 3605607),
	(13, 'removal', '2027-01-02 08:34:32.651709+00', true, '\xa0923e64db6f57084b6413fd0aa0e05a82fbe46c1472b3b7bf1c23733cd9644a80d3591ec0d07afc22f57bc2badcc76b', 10817014),
	(14, 'erasure', '2027-01-02 08:34:32.66286+00', true, '\x228c9a4432525e9a40cbd0b4730e6356532e0750c8f34c8997fff2969a202ba32509efa383b3784cd8966b89d6a30434', 4643245),
	(15, 'speed', '2027-01-02 08:34:32.6678+00', true, '\x3feed7d00a4806c64ef7c359260a40050c714427db3c1fc3c749dc99f5c6cc84afbe306de88d6af6b5739bbf81a5ecca', 22793326);
INSERT INTO public.alarm_floors VALUES
	('blokus', '2027-01-02 08:34:51.27585+00'),
	('liars_dice', '2027-01-02 08:34:51.27585+00'),
	('nim', '2027-01-02 08:34:51.27585+00'),
	('raffle', '2027-01-02 08:34:51.27585+00'),
	('shogi', '2027-01-02 08:34:51.27585+00'),
	('skills', '2027-01-02 08:34:51.27585+00');
INSERT INTO public.alarms VALUES
	('ccb70f61-cc51-4331-b1a1-d923d233fe69', '2027-01-16 08:34:47.163434+00', NULL, 'shogi'),
	('7ecb78bd-9aef-841b-b24b-4cd40b8ae7a1', '2027-01-02 08:44:54.699088+00', NULL, 'shogi'),
	('14e0151c-faeb-85e5-89cb-5440e3660553', '2027-01-02 08:44:55.554096+00', NULL, 'shogi'),
	('47d4de1a-de6a-8b09-b395-40d05edfc2be', '2027-01-02 08:44:54.794556+00', NULL, 'shogi'),
	('bae05d1c-8753-8dd5-b40c-fe1dc56b69d5', '2027-01-04 08:34:54.838945+00', NULL, 'shogi'),
	('17698c23-99a8-8116-98f2-0c47ad762bdc', '2028-01-02 08:34:54.691104+00', NULL, 'shogi'),
	('19838d66-101f-8b6e-91ab-639396d426ab', '2028-01-02 08:34:54.915033+00', NULL, 'blokus');
INSERT INTO public.bans VALUES
	('banned-player');
INSERT INTO public.bans_digest VALUES
	(869166986673220591, true);
INSERT INTO public.erasures VALUES
	(84, '2027-01-02 08:34:44.526101+00', 2, 'teban:erased-7f6e2c6c4913477d9468879fffe19f32', NULL);
INSERT INTO public.events VALUES
	(1, -742121662554815730, 6210600296959268201, '2027-01-03 08:34:32.931731+00', '6eb0ce81-d615-8c0b-bbe9-1cb162979786', 1, 1, 'match_created', 'shogi', NULL, 'request-0', '\x4120012a0c0898ede2d90610b8aca4bc033203616e6e38034201004a140a070a0308d80410030a070a0308d80410031200520c089890e8d90610b8aca4bc03e801020a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a002001280232160a0308d804120208051a02081e20033205108084af5f380142040880a305'),
	(2, -9187593148089497340, -6424671220744968839, '2027-01-02 08:46:03.211799+00', '6eb0ce81-d615-8c0b-bbe9-1cb162979786', 2, 2, 'seat_taken', 'shogi', NULL, 'request-1', '\x3e20012a0b0899ede2d90610d893d0053202637938014201004a140a070a0308d80410030a070a0308d80410031200520b08cbf2e2d90610d897ff64e80101080112050a03616e6e12040a026379'),
	(3, -3093737593771868492, -4468914047633809938, '2027-01-03 08:34:33.023206+00', '6eb0ce81-d615-8c0b-bbe9-1cb162979786', 3, 3, 'seat_left', 'shogi', NULL, 'request-2', '\x3e20012a0b0899ede2d90610f0b0880b3202637938034201004a140a070a0308d80410030a070a0308d80410031200520b089990e8d90610f0b0880be80102080112050a03616e6e1200'),
	(4, 1625118887773897832, -4915081651211195167, '2027-01-02 08:46:03.242832+00', '6eb0ce81-d615-8c0b-bbe9-1cb162979786', 4, 4, 'seat_taken', 'shogi', NULL, 'request-3', '\x4020012a0b0899ede2d9061080a1b6143204686f737438014201004a140a070a0308d80410030a070a0308d80410031200520b08cbf2e2d9061080a5e573e80101080112050a03616e6e12040a02626f'),
	(5, -5932463142279041993, -1269860939759782846, '2027-01-02 08:46:03.267408+00', '6eb0ce81-d615-8c0b-bbe9-1cb162979786', 5, 5, 'action_accepted', 'shogi', '7g7f', 'request-4', '\x3f20012a0b0899ede2d9061080a192203203616e6e38014201014a140a070a0308dd0410030a070a0308d80410031200520b08cbf2e2d9061080a5c17fe801011a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(6, 2634937081735944924, 4786860748726511675, '2027-01-02 08:46:08.306682+00', '6eb0ce81-d615-8c0b-bbe9-1cb162979786', 6, 6, 'action_accepted', 'shogi', '3c3d', 'request-5', '\x3f20012a0b0899ede2d9061090adef323202626f38014201004a140a070a0308dd0410030a070a0308dd0410031200520c08d0f2e2d9061090b19e9201e8010108011a2c0a170a086a6170616e657365120b1a09efbc93e59b9be6ada90a110a077765737465726e12061a04502d3364212d7b5d4c407b940f'),
	(7, -1746559439435169846, 5869200858397343825, '2027-01-02 08:46:08.306682+00', '6eb0ce81-d615-8c0b-bbe9-1cb162979786', 7, 7, 'offer_made', 'shogi', NULL, 'request-6', '\x4420012a0b0899ede2d90610d8d7c7383202626f38014201004a190a070a0308dd0410030a070a0308dd041003120510c8aad805520c08d0f2e2d9061090b19e9201e80101080210011a01002005'),
	(8, 8825239127526481204, 1101491332581266080, '2027-01-02 08:46:08.306682+00', '6eb0ce81-d615-8c0b-bbe9-1cb162979786', 8, 9, 'offer_answered', 'shogi', NULL, 'request-7', '\x4520012a0b0899ede2d90610f0b6e73e3203616e6e38014201004a190a070a0308dd0410030a070a0308dd041003120510e089f80b520c08d0f2e2d9061090b19e9201e801011001'),
	(9, 8825239127526481204, NULL, '2027-01-02 08:46:03.331718+00', '6eb0ce81-d615-8c0b-bbe9-1cb162979786', 9, NULL, 'taken_back', 'shogi', NULL, NULL, '\x4020012a0b0899ede2d90610f0b6e73e3203616e6e38014201014a140a070a0308dd0410030a070a0308d80410031200520c08cbf2e2d90610f0ba969e01e80101080110051801'),
	(10, -3556893532950734773, 5336294250281578380, '2027-01-02 08:46:03.331718+00', '6eb0ce81-d615-8c0b-bbe9-1cb162979786', 10, 10, 'offer_made', 'shogi', NULL, 'request-8', '\x4520012a0b0899ede2d9061098f0ee4b3203616e6e38014201014a190a070a0308dd0410030a070a0308d8041003120510a8b9870d520c08cbf2e2d90610f0ba969e01e8010108011a0101'),
	(11, -8312271875654094700, -376433948916015808, '2027-01-02 08:46:03.331718+00', '6eb0ce81-d615-8c0b-bbe9-1cb162979786', 11, 11, 'offer_answered', 'shogi', NULL, 'request-9', '\x4420012a0b0899ede2d90610e0cab4523202626f38014201014a190a070a0308dd0410030a070a0308d8041003120510f093cd13520c08cbf2e2d90610f0ba969e01e801010801'),
	(12, 1967948823504081140, 3570447744452209279, NULL, '6eb0ce81-d615-8c0b-bbe9-1cb162979786', 12, 12, 'match_paused', 'shogi', NULL, 'request-10', '\x3820012a0b0899ede2d90610c0c0a4553204686f737438044201014a190a070a0308dd0410030a070a0308d8041003120510d089bd16e80101'),
	(13, -7405443332167676919, -3736107166110932104, NULL, '6eb0ce81-d615-8c0b-bbe9-1cb162979786', 13, 13, 'time_added', 'shogi', NULL, 'request-11', '\x3820012a0b0899ede2d90610f8e4ed573204686f737438044201014a190a070a0308dd0410030a070a0308f6041003120510d089bd16e8010108011202081e'),
	(14, -1701303696815711574, -8356246422186089287, '2027-01-02 08:46:33.344709+00', '6eb0ce81-d615-8c0b-bbe9-1cb162979786', 14, 14, 'match_resumed', 'shogi', NULL, 'request-12', '\x4620012a0b0899ede2d90610d8b4bd5b3204686f737438014201014a190a070a0308dd0410030a070a0308f6041003120510d089bd16520c08e9f2e2d9061088afafa401e80101'),
	(15, 2093887038904033885, -6239661901314368476, '2027-01-02 08:46:08.424094+00', '6eb0ce81-d615-8c0b-bbe9-1cb162979786', 15, 15, 'action_accepted', 'shogi', '8c8d', 'request-13', '\x3f20012a0b0899ede2d90610b0ceed6a3202626f38014201004a140a070a0308dd0410030a070a0308fb0410031200520c08d0f2e2d90610b0d29cca01e8010108011a2c0a170a086a6170616e657365120b1a09efbc98e59b9be6ada90a110a077765737465726e12061a04502d386421317a7012eb1bd4e5'),
	(16, 5421912966833619268, 312798320675575103, NULL, '6eb0ce81-d615-8c0b-bbe9-1cb162979786', 16, 17, 'seat_withdrew', 'shogi', NULL, 'request-14', '\x2e20012a0b0899ede2d9061098dccd743202626f38014a140a070a0308dd0410030a070a0308fb0410031200e801010801120652455349474e'),
	(17, 5421912966833619268, NULL, NULL, '6eb0ce81-d615-8c0b-bbe9-1cb162979786', 17, NULL, 'match_ended', 'shogi', NULL, NULL, '\x2e20012a0b0899ede2d9061098dccd743202626f38024a140a070a0308dd0410030a070a0308fb0410031200e801010a0b0a0652455349474e1201001210000000000000f03f00000000000000001a0f0a0a5749544844524157414c1201003a050a03616e6e3a040a02626f'),
	(18, 1653816799813426027, 188638979863315216, NULL, 'c237625b-f3ae-802c-99d1-29f2d7ebef1a', 1, 2, 'match_created', 'shogi', NULL, 'request-15', '\x1d20012a0c0899ede2d9061080aeb582013203616e6e3801420100e801040a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2003280242040880a3054a2a0a2436656230636538312d643631352d386330622d626265392d31636231363239373937383610051801'),
	(19, 1653816799813426027, NULL, NULL, 'c237625b-f3ae-802c-99d1-29f2d7ebef1a', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1d20012a0c0899ede2d9061080aeb582013203616e6e3801420101e801041a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(20, -6972475079612468318, -8206229712640693721, NULL, '8f598e21-7aee-8e5f-b2bf-5deeaa8162e1', 1, 3, 'match_created', 'shogi', NULL, 'request-16', '\x1d20012a0c0899ede2d90610f0bdc28f013203616e6e3801420100e801040a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a0263792003280142040880a3054a021802'),
	(21, -6972475079612468318, NULL, NULL, '8f598e21-7aee-8e5f-b2bf-5deeaa8162e1', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1d20012a0c0899ede2d90610f0bdc28f013203616e6e3801420101e801041a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(22, -6972475079612468318, NULL, NULL, '8f598e21-7aee-8e5f-b2bf-5deeaa8162e1', 3, NULL, 'action_accepted', 'shogi', '8c8d', NULL, '\x1d20012a0c0899ede2d90610f0bdc28f013203616e6e3801420100e8010408011a2c0a170a086a6170616e657365120b1a09efbc98e59b9be6ada90a110a077765737465726e12061a04502d386421317a7012eb1bd4e5'),
	(23, -264355638564676606, -1036647850013683236, NULL, '8f598e21-7aee-8e5f-b2bf-5deeaa8162e1', 4, 4, 'match_ended', 'shogi', NULL, 'request-17', '\x1b20012a0c0899ede2d9061088b9af95013204686f73743802e801040a110a0c41444a554449434154494f4e1201011210000000000000000000000000000000003201013a050a03616e6e3a040a026379'),
	(24, -6898909202048059116, 0, NULL, '376ec6a5-ba9e-8a9b-a6b9-8728a8c03e0e', 1, 3, 'match_created', 'shogi', NULL, '579602c7-b506-496a-a713-7adeecb8911b', '\x1e20012a0c0899ede2d90610988fada3013204686f73743801420100e801040a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a040a0263791a050a03616e6e2003280142040880a3054a021802522438663539386532312d376165652d386535662d623262662d356465656161383136326531800101'),
	(25, -6898909202048059116, NULL, NULL, '376ec6a5-ba9e-8a9b-a6b9-8728a8c03e0e', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1e20012a0c0899ede2d90610988fada3013204686f73743801420101e801041a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(26, -6898909202048059116, NULL, NULL, '376ec6a5-ba9e-8a9b-a6b9-8728a8c03e0e', 3, NULL, 'action_accepted', 'shogi', '8c8d', NULL, '\x1e20012a0c0899ede2d90610988fada3013204686f73743801420100e8010408011a2c0a170a086a6170616e657365120b1a09efbc98e59b9be6ada90a110a077765737465726e12061a04502d386421317a7012eb1bd4e5'),
	(27, -4297508514057112339, 0, '2027-01-03 08:34:33.383449+00', 'a5f77ac0-fbd7-84b8-9590-8b5d0c93cea7', 1, 1, 'match_created', 'shogi', NULL, '9153a54e-28d3-4037-9679-b5d6e19f83bd', '\x4120012a0c0899ede2d90610a8efebb6013203616e6e38034201004a140a070a0308d80410030a070a0308d80410031200520c089990e8d90610a8efebb601e801020a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a060a02626f10011a050a03616e6e2001280232160a0308d804120208051a02081e20033205108084af5f380142040880a305522436656230636538312d643631352d386330622d626265392d316362313632393739373836'),
	(28, 5997596945363742763, 0, '2027-01-02 08:46:03.619971+00', 'a5f77ac0-fbd7-84b8-9590-8b5d0c93cea7', 2, 2, 'seat_taken', 'shogi', NULL, '2748b953-9ae7-4715-89fb-c66279e7e297', '\x4020012a0c0899ede2d90610b8ffa0c8013202626f38014201004a140a070a0308d80410030a070a0308d80410031200520c08cbf2e2d90610b883d0a702e8010112040a02626f12050a03616e6e'),
	(29, 7393721025647347085, 3403244855852563213, '2027-01-02 08:46:03.619971+00', 'a5f77ac0-fbd7-84b8-9590-8b5d0c93cea7', 3, 3, 'offer_made', 'shogi', NULL, 'request-21', '\x4520012a0c0899ede2d9061090f196d3013202626f38014201004a190a070a0308d80410030a070a0308d8041003120510d8f1f50a520c08cbf2e2d90610b883d0a702e8010108011a0101'),
	(30, -5311757954609448382, -7434817807643180199, '2027-01-02 08:46:03.619971+00', 'a5f77ac0-fbd7-84b8-9590-8b5d0c93cea7', 4, 5, 'offer_answered', 'shogi', NULL, 'request-22', '\x4620012a0c0899ede2d90610b0fdb4d9013203616e6e38014201004a190a070a0308d80410030a070a0308d8041003120510f8fd9311520c08cbf2e2d90610b883d0a702e8010108011001'),
	(31, -5311757954609448382, NULL, NULL, 'a5f77ac0-fbd7-84b8-9590-8b5d0c93cea7', 5, NULL, 'match_ended', 'shogi', NULL, NULL, '\x3020012a0c0899ede2d90610b0fdb4d9013203616e6e38024a140a070a0308d80410030a070a0308d80410031200e801010a060a04445241571210000000000000000000000000000000003a040a02626f3a050a03616e6e'),
	(32, 6543386821624602360, -6747562175604041577, NULL, 'a22347a2-661d-8866-9a39-fe00abb1c901', 1, 1, 'match_created', 'blokus', NULL, 'request-23', '\x1d20012a0c0899ede2d9061098dcfde1013203616e6e3801420100e801040a2f0a07636c617373696312240a120a0773636f72696e6712071a0562617369630a0e0a05737461727412051a03616e791201311a050a03616e6e1a040a02626f1a040a0263791a040a0264692001280142040880a305b00101'),
	(33, -848158632046267032, -6562335864826140338, NULL, 'a22347a2-661d-8866-9a39-fe00abb1c901', 2, 2, 'action_accepted', 'blokus', 'a19,a20,b20', 'request-24', '\x1d20012a0c0899ede2d90610f88dbfed013203616e6e3801420101e801041a240a130a06636f6c6f7572120911000000000000f03f0a0d0a05706965636512041a025633212021cdbd0c3e482a'),
	(34, -8388868078871148484, 417693954280725571, NULL, 'a22347a2-661d-8866-9a39-fe00abb1c901', 3, 3, 'action_accepted', 'blokus', 't20', 'request-25', '\x1c20012a0c0899ede2d90610b8939cff013202626f3801420102e8010408011a230a130a06636f6c6f757212091100000000000000400a0c0a05706965636512031a01312185a1351da8ec2e08'),
	(35, 7418005988766092434, -6854777833098091135, NULL, 'a22347a2-661d-8866-9a39-fe00abb1c901', 4, 4, 'offer_made', 'blokus', NULL, 'request-26', '\x1c20012a0c0899ede2d90610e08ba485023202626f3801420102e80104080210011a030002032002'),
	(36, 2981596380834700758, 2682897587220616246, NULL, 'a22347a2-661d-8866-9a39-fe00abb1c901', 5, 5, 'offer_answered', 'blokus', NULL, 'request-27', '\x1d20012a0c0899ede2d9061080d1a090023203616e6e3801420102e8010410011a020203'),
	(37, 3703284452057531975, -3718717974169668433, NULL, 'a22347a2-661d-8866-9a39-fe00abb1c901', 6, 6, 'offer_answered', 'blokus', NULL, 'request-28', '\x1c20012a0c0899ede2d9061080d6bf9302320263793801420102e80104080210011a0103'),
	(38, -8549865784342193782, -8913585021993136462, NULL, 'a22347a2-661d-8866-9a39-fe00abb1c901', 7, 8, 'offer_answered', 'blokus', NULL, 'request-29', '\x1c20012a0c0899ede2d90610a881ab9d02320264693801420102e8010408031001'),
	(39, -8549865784342193782, NULL, NULL, 'a22347a2-661d-8866-9a39-fe00abb1c901', 8, NULL, 'taken_back', 'blokus', NULL, NULL, '\x1c20012a0c0899ede2d90610a881ab9d02320264693801420101e80104080110021801'),
	(40, 7223862874137697662, -4107332202076658311, NULL, 'a22347a2-661d-8866-9a39-fe00abb1c901', 9, 9, 'seat_withdrew', 'blokus', NULL, 'request-30', '\x1c20012a0c0899ede2d9061098f3d9a202320263793801420101e801040802120652455349474e'),
	(41, -3751151373651654805, 7617976123152502287, NULL, '7cf296e2-4afd-8966-a4a4-365142938a09', 1, 3, 'match_created', 'blokus', NULL, 'request-31', '\x1e20012a0c0899ede2d9061088dac1b2023204686f73743801420100e801040a2f0a07636c617373696312240a120a0773636f72696e6712071a0562617369630a0e0a05737461727412051a03616e791201311a060a04686f73741a060a04686f73741a060a04686f73741a060a04686f73742003280142040880a3054a2a0a2461323233343761322d363631642d383836362d396133392d66653030616262316339303110091802800101'),
	(42, -3751151373651654805, NULL, NULL, '7cf296e2-4afd-8966-a4a4-365142938a09', 2, NULL, 'action_accepted', 'blokus', 'a19,a20,b20', NULL, '\x1e20012a0c0899ede2d9061088dac1b2023204686f73743801420101e801041a240a130a06636f6c6f7572120911000000000000f03f0a0d0a05706965636512041a025633212021cdbd0c3e482a'),
	(43, -3751151373651654805, NULL, NULL, '7cf296e2-4afd-8966-a4a4-365142938a09', 3, NULL, 'seat_withdrew', 'blokus', NULL, NULL, '\x1e20012a0c0899ede2d9061088dac1b2023204686f73743801420101e801040802120652455349474e'),
	(44, -6257717798925307852, -5793362350326163683, NULL, 'a22347a2-661d-8866-9a39-fe00abb1c901', 10, 10, 'match_ended', 'blokus', NULL, 'request-32', '\x1b20012a0c0899ede2d90610b084e0b9023204686f73743802e801040a0e0a0c41444a554449434154494f4e122000000000000008400000000000000000000000000000000000000000000000003201033a050a03616e6e3a040a02626f3a040a0263793a040a026469'),
	(45, 1111037898253373517, -1450588732775704559, NULL, 'ab4d859f-c684-88e5-bf8a-17f187546c3b', 1, 1, 'match_created', 'shogi', NULL, 'request-33', '\x1d20012a0c0899ede2d90610f0ff8ac1023203616e6e3801420100e801060a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a0218012001280142040880a305'),
	(46, -2263377006061549614, -3058985247112773988, '2027-01-02 08:34:36.696006+00', 'ab4d859f-c684-88e5-bf8a-17f187546c3b', 2, 2, 'action_accepted', 'shogi', '7g7f', 'request-34', '\x2c20012a0c0899ede2d90610f0eaf0cb023203616e6e3801420101ca010c089cede2d90610f0eaf0cb02e801061a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(47, -3472968474628237292, 0, NULL, 'ab4d859f-c684-88e5-bf8a-17f187546c3b', 3, 3, 'action_accepted', 'shogi', '6a6b', 'bc03b962-c6be-4953-954d-0010f38ba328', '\x2320012a0c0899ede2d90610d0d8add2023209746562616e3a626f743801420100e8010608011a2c0a170a086a6170616e657365120b1a09efbc96e4ba8ce987910a110a077765737465726e12061a04472d366221c0c38676acf1252d'),
	(48, 4744563178537941666, -1991661199002968862, NULL, 'ab4d859f-c684-88e5-bf8a-17f187546c3b', 4, 5, 'seat_withdrew', 'shogi', NULL, 'request-35', '\x1a20012a0c0899ede2d90610f0c6b68c033203616e6e3801e80106120652455349474e'),
	(49, 4744563178537941666, NULL, NULL, 'ab4d859f-c684-88e5-bf8a-17f187546c3b', 5, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1a20012a0c0899ede2d90610f0c6b68c033203616e6e3802e801060a0b0a0652455349474e12010112100000000000000000000000000000f03f1a0f0a0a5749544844524157414c1201013a050a03616e6e3a021801'),
	(50, -1228573225459183423, 6138604614366182665, '2027-01-02 08:34:34.850627+00', '88af8a81-4972-85c2-ae49-e25d44d37f6c', 1, 1, 'match_created', 'shogi', NULL, 'request-36', '\x2c20012a0c0899ede2d90610b893ce95033203616e6e3801420100ca010c089aede2d90610b893ce9503e801060a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f2001280142040880a3055a060a0208011001900101'),
	(51, 133534411983119456, 0, '2027-01-02 08:34:38.143267+00', '88af8a81-4972-85c2-ae49-e25d44d37f6c', 2, 2, 'bot_changed', 'shogi', NULL, '6170bd18-cade-42b2-a731-6abd90fa34c3', '\x2520012a0b089bede2d90610b8a9a8443801420100ca010b089eede2d90610b8a9a844e8010612070a03616e6e180112040a02626f'),
	(52, -3475617942632062389, 0, '2027-01-02 08:34:36.163026+00', '88af8a81-4972-85c2-ae49-e25d44d37f6c', 3, 3, 'action_accepted', 'shogi', '4i3h', 'cad3a366-c4f6-4a90-9f0a-5500a5a078b6', '\x3020012a0b089bede2d90610d0a8de4d3209746562616e3a626f743801420101ca010b089cede2d90610d0a8de4de801061a2c0a170a086a6170616e657365120b1a09efbc93e585abe987910a110a077765737465726e12061a04472d336821a3f8de68de84ad3a'),
	(53, 1024671045213500498, -3207810927759248300, NULL, '88af8a81-4972-85c2-ae49-e25d44d37f6c', 4, 4, 'match_paused', 'shogi', NULL, 'request-37', '\x1d20012a0b089bede2d9061080d2f4693204686f73743804420101e80106'),
	(54, 1955587276271630447, 309924648042891951, NULL, '88af8a81-4972-85c2-ae49-e25d44d37f6c', 5, 5, 'bot_changed', 'shogi', NULL, 'request-38', '\x1c20012a0b089bede2d90610b0bb946e3203616e6e3804420101e8010612050a03616e6e12040a02626f'),
	(55, -7406830505282749178, 2554260670033662570, NULL, '88af8a81-4972-85c2-ae49-e25d44d37f6c', 6, 6, 'bot_changed', 'shogi', NULL, 'request-39', '\x1b20012a0b089bede2d90610e0d5f4733202626f3804420101e80106080112050a03616e6e12060a02626f1802'),
	(56, -8151418582305988021, 2934352153319031351, '2027-01-02 08:34:35.267508+00', '2eb41857-1b2b-8d1b-a9e5-65e9a7be8e04', 1, 1, 'match_created', 'shogi', NULL, 'request-40', '\x2920012a0b089bede2d90610a085e57a3203616e6e3803420100520b089bede2d90610a0b2c77fe801020a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a002001280142051080ade204'),
	(57, 8189713932409679, 0, NULL, '2eb41857-1b2b-8d1b-a9e5-65e9a7be8e04', 2, 2, 'match_ended', 'shogi', NULL, '99b3ec7e-4793-4f16-944c-1a1f52375271', '\x1520012a0c089bede2d90610a8d8b4bd013802e801080a090a07455850495245441210000000000000000000000000000000003a050a03616e6e3a00'),
	(58, -6798566529264482511, -5049818241611080732, '2027-01-03 08:34:35.462762+00', '833f35e9-cc68-8e7d-9e4a-a350d2ffc252', 1, 1, 'match_created', 'shogi', NULL, 'request-41', '\x2b20012a0c089bede2d9061090e0d4dc013203616e6e3803420100520c089b90e8d9061090e0d4dc01e801020a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a060a02626f10012001280142040880a305'),
	(59, 3176035190704143687, 1719591391806931361, NULL, '833f35e9-cc68-8e7d-9e4a-a350d2ffc252', 2, 2, 'match_ended', 'shogi', NULL, 'request-42', '\x1a20012a0c089bede2d9061080d6d5e2013203616e6e3802e801080a090a0741424f525445441210000000000000000000000000000000003a050a03616e6e3a060a02626f1001'),
	(60, 5555822914574177232, -1715253951611394093, '2027-01-02 08:35:35.495561+00', '4f96c88d-7acf-834a-8765-65f80f23002a', 1, 1, 'match_created', 'shogi', NULL, 'request-43', '\x3b20012a0c089bede2d90610a8d2a6ec013203616e6e38014201004a0e0a040a00103c0a040a00103c1200520c08d7ede2d90610a8d2a6ec01e801020a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f2001280132081a020801203c320042040880a305'),
	(61, 8150420934167126487, 5075730005019599001, '2027-01-02 08:35:36.721608+00', '4f96c88d-7acf-834a-8765-65f80f23002a', 2, 2, 'action_accepted', 'shogi', '7g7f', 'request-44', '\x3b20012a0c089cede2d90610c0ba8bd8023203616e6e38014201014a0e0a040a00103b0a040a00103c1200520c08d8ede2d90610c0ba8bd802e801021a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(62, 5653323324890897093, -6848208114215749442, NULL, '4f96c88d-7acf-834a-8765-65f80f23002a', 3, 4, 'seat_withdrew', 'shogi', NULL, 'request-45', '\x2a20012a0c089cede2d90610f8eb9ade023203616e6e38014a0e0a040a00103b0a040a00103c1200e80102120652455349474e'),
	(63, 5653323324890897093, NULL, NULL, '4f96c88d-7acf-834a-8765-65f80f23002a', 4, NULL, 'match_ended', 'shogi', NULL, NULL, '\x2a20012a0c089cede2d90610f8eb9ade023203616e6e38024a0e0a040a00103b0a040a00103c1200e801080a0b0a0652455349474e12010112100000000000000000000000000000f03f1a0f0a0a5749544844524157414c1201013201013a050a03616e6e3a040a02626f'),
	(64, -6334937396641563016, -1178231555436013658, '2027-01-02 08:34:39.94865+00', '1b7497c3-24a0-8cd5-92f5-4e428b05fb26', 1, 1, 'match_created', 'shogi', NULL, 'request-46', '\x3b20012a0c089cede2d9061090fcfde4023203616e6e38014201004a0e0a040a0208030a040a0208031200520c089fede2d906109080adc403e801020a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f20012801320b0a0208033205108084af5f42040880a305'),
	(65, -2056144722245683085, 0, '2027-01-02 08:34:43.976177+00', '1b7497c3-24a0-8cd5-92f5-4e428b05fb26', 2, 2, 'outage_credited', 'shogi', NULL, 'b849d088-be39-41bb-80c5-2a52184b8574', '\x4420012a0c08a0ede2d90610e8decda70338014201004a1c0a040a0208030a040a02080312051080d4bf351a07080410d88e900d520c08a3ede2d90610e88ebdd103e80102'),
	(66, -4843657338134802886, 0, NULL, '1b7497c3-24a0-8cd5-92f5-4e428b05fb26', 3, 3, 'match_ended', 'shogi', NULL, 'e112ceed-d08f-4e36-ace3-2c7efbdd1e84', '\x2220012a0b08a4ede2d90610889ae84038024a0c0a020a000a040a0208031200e801080a090a0741424f525445441210000000000000000000000000000000003201013a050a03616e6e3a040a02626f'),
	(67, -2651406435783527709, -7041657333926964239, NULL, '50d1a65e-bb54-8975-93ba-86ad5de91769', 1, 1, 'match_created', 'shogi', NULL, '5adea282-e608-405e-a3f8-2bbcc311742c', '\x1d20012a0b08a4ede2d90610889e8a513204686f73743801420100e801010a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a2f0a2d746562616e3a6572617365642d37663665326336633439313334373764393436383837396666666531396633322001280142040880a305800101'),
	(68, -5713877477203595612, 68954441918932209, NULL, '50d1a65e-bb54-8975-93ba-86ad5de91769', 2, 2, 'action_accepted', 'shogi', '7g7f', 'd3131dfd-6b64-4f31-93f0-98d8ba0724da', '\x1c20012a0b08a4ede2d9061080a2bd573203616e6e3801420101e801011a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(69, 2380282213775004754, 560949384765960554, NULL, '50d1a65e-bb54-8975-93ba-86ad5de91769', 3, 3, 'action_accepted', 'shogi', '3c3d', 'ea242e57-124b-4bd9-b2f0-1dd3658e7afb', '\x4620012a0b08a4ede2d90610d0a3f163322d746562616e3a6572617365642d37663665326336633439313334373764393436383837396666666531396633323801420100e8010108011a2c0a170a086a6170616e657365120b1a09efbc93e59b9be6ada90a110a077765737465726e12061a04502d3364212d7b5d4c407b940f'),
	(70, 7278411013998227821, 3702567964112132196, NULL, '50d1a65e-bb54-8975-93ba-86ad5de91769', 4, 5, 'seat_withdrew', 'shogi', NULL, '6f46d339-a632-4198-99d1-1c600949a6f0', '\x4320012a0b08a4ede2d90610e0e18e6a322d746562616e3a6572617365642d37663665326336633439313334373764393436383837396666666531396633323801e801010801120652455349474e'),
	(154, -2903298591926940348, 5638370486552599562, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 2, 2, 'action_accepted', 'blokus', 'e6,e7,e8,e9,e10', 'request-98', '\x1c20012a0b08acede2d9061080a382333203616e6e3801420101e801021a240a130a06636f6c6f7572120911000000000000f03f0a0d0a05706965636512041a0249352176bd60c7259cec18'),
	(155, 3596507717992532274, 2084129810916561060, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 3, 3, 'action_accepted', 'blokus', 'j1,j2,j3,j4,j5', 'request-99', '\x1b20012a0b08acede2d90610c8fbf4463202626f3801420100e8010108011a240a130a06636f6c6f757212091100000000000000400a0d0a05706965636512041a02493521de1c7d8ef8f46bf5'),
	(156, -2075864876042109960, -8575116553095923755, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 4, 4, 'action_accepted', 'blokus', 'c2,d2,d3,d4,d5', 'request-100', '\x1c20012a0b08acede2d90610f0f288573203616e6e3801420101e801011a240a130a06636f6c6f7572120911000000000000f03f0a0d0a05706965636512041a024c3521db5ed8c370cfe6af'),
	(157, -4772706713971987686, -6635468141706306992, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 5, 5, 'action_accepted', 'blokus', 'h3,h4,h5,h6,i6', 'request-101', '\x1b20012a0b08acede2d90610e0a7dd643202626f3801420100e8010108011a240a130a06636f6c6f757212091100000000000000400a0d0a05706965636512041a024c3521660fd4e8316e2253'),
	(158, -8970053143448216822, 3056818739745600422, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 6, 6, 'action_accepted', 'blokus', 'a1,b1', 'request-102', '\x1c20012a0b08acede2d90610a0ab94753203616e6e3801420101e801011a230a130a06636f6c6f7572120911000000000000f03f0a0c0a05706965636512031a013221de3c3e8f93d80313'),
	(159, 891406947543072908, 968684366396164371, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 7, 7, 'action_accepted', 'blokus', 'd1,e1,f1,f2,g2', 'request-103', '\x1c20012a0c08acede2d90610f8fccc89013202626f3801420100e8010108011a230a130a06636f6c6f757212091100000000000000400a0c0a05706965636512031a014e21e3d842a15f81988e'),
	(71, 7278411013998227821, NULL, NULL, '50d1a65e-bb54-8975-93ba-86ad5de91769', 5, NULL, 'match_ended', 'shogi', NULL, NULL, '\x4320012a0b08a4ede2d90610e0e18e6a322d746562616e3a6572617365642d37663665326336633439313334373764393436383837396666666531396633323802e801010a0b0a0652455349474e1201001210000000000000f03f00000000000000001a0f0a0a5749544844524157414c1201003a050a03616e6e3a2f0a2d746562616e3a6572617365642d3766366532633663343931333437376439343638383739666666653139663332'),
	(86, 7946745376898531045, 3395759798056179734, NULL, 'e99e35c2-e660-8229-9ddc-68efca429e8d', 1, 1, 'match_created', 'shogi', NULL, 'request-47', '\x1e20012a0c08a6ede2d90610c096fb8a033204686f73743801420100e801010a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f2001280142040880a305800101880101980100a00101aa01080a03637570120131'),
	(87, 4123148878632875690, 6041487843893365794, NULL, '8844bf4c-076d-8853-91a6-dc9ce5b4a7fa', 1, 1, 'match_created', 'shogi', NULL, 'request-48', '\x1d20012a0c08a6ede2d90610c8acaa99033203616e6e3801420100e801030a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f2001280142040880a305880100'),
	(88, 7306259034911842334, 1623504775951343462, NULL, 'fc59ac93-9c74-85d6-8e9c-327cea3c4883', 1, 1, 'match_created', 'shogi', NULL, 'request-49', '\x1e20012a0c08a6ede2d90610f0dee0a5033204686f73743801420100e801070a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a280a2667756573742d65346437616264383138613834343839626337313137333466356162653234652001280142040880a305800101'),
	(89, -1745320371754202995, 0, '2027-01-16 08:34:47.163434+00', 'ccb70f61-cc51-4331-b1a1-d923d233fe69', 1, 1, 'match_created', 'shogi', NULL, '3082024e-8372-405f-8237-6780772e3c92', '\x3520012a0c08a6ede2d9061090acb3cb0338014201004a0e0a040a0010010a040a0010011200520b08a7d7acda0610909cf74de801010a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a040a0264691a040a026379200128013209280e3205108084af5f42040880a305'),
	(90, -9028049395634250146, 1701162431653045983, '2027-01-03 08:34:47.019878+00', 'ad3d258e-d0a9-83b6-8116-fca0e2e120b0', 1, 1, 'match_created', 'liars_dice', NULL, 'request-50', '\x2620022a0b08a7ede2d90610f0a0bd093203616e6e3803520b08a790e8d90610f0a0bd09e801040a2a0a0374776f12230a0b0a046469636512031a01310a140a0774696d656f757412091a07666f72666569741201311a050a03616e6e1a002001280142040880a305620808011001180120016a204ff4b7e9056132778c5c04ccd0bee5a963c797961c95d784d8e5ababad1231c872208c1999d118715b5895418dfae45016934e0da359838048c7f243cc80e13b198e7a020606b00101'),
	(91, 3003025319444612225, -5885021162440143458, NULL, 'ad3d258e-d0a9-83b6-8116-fca0e2e120b0', 2, 3, 'seat_taken', 'liars_dice', NULL, 'request-51', '\x2320022a0b08a7ede2d9061080c381143202626f3801da0108626f2773206f776ee80104080112050a03616e6e12040a02626f'),
	(92, 3003025319444612225, NULL, NULL, 'ad3d258e-d0a9-83b6-8116-fca0e2e120b0', 3, NULL, 'chance_drawn', 'liars_dice', NULL, NULL, '\x1b20022a0b08a7ede2d9061080c381143202626f3801420100e801040a020200120206061a1374686520646963652061726520726f6c6c65642a1b0a010012160a140a03637570120d320b0a091100000000000008402a1b0a010112160a140a03637570120d320b0a0911000000000000f03f313d2c44f800126c2c3801'),
	(93, 5388954195814360401, -6243571602399296299, NULL, 'ad3d258e-d0a9-83b6-8116-fca0e2e120b0', 4, 4, 'action_accepted', 'liars_dice', '1x2', 'request-52', '\x1c20022a0b08a7ede2d9061080e9ee233203616e6e3801420101e801042a03317832420e0a0331783211b126a049440b4603'),
	(94, -4933971995559033972, 6066216167113708596, NULL, 'ad3d258e-d0a9-83b6-8116-fca0e2e120b0', 5, 6, 'action_accepted', 'liars_dice', 'liar', 'request-53', '\x1820022a0b08a7ede2d90610b8b4f5373202626f3801e8010408011a84010a300a0362696412292a270a120a05636f756e74120911000000000000f03f0a110a046661636512091100000000000000400a280a04637570731220321e0a0d320b0a091100000000000008400a0d320b0a0911000000000000f03f0a120a05666f756e6412091100000000000000000a120a056c6f73657212091100000000000000002a046c696172420f0a046c6961721188fb267a103b41b3'),
	(95, -4933971995559033972, NULL, NULL, 'ad3d258e-d0a9-83b6-8116-fca0e2e120b0', 6, NULL, 'match_ended', 'liars_dice', NULL, NULL, '\x1820022a0b08a7ede2d90610b8b4f5373202626f3802e801040a130a0e4c4153545f574954485f4449434512010112100000000000000000000000000000f03f1a130a0e4c4153545f574954485f444943451201012a208c1999d118715b5895418dfae45016934e0da359838048c7f243cc80e13b198e3a050a03616e6e3a040a02626f'),
	(96, 3320813428693233176, -55585160474330775, NULL, '4e48ae6f-20eb-8b92-b9d2-204700b8449f', 1, 2, 'match_created', 'liars_dice', NULL, 'request-54', '\x2a20022a0b08a7ede2d90610a8aaed403204686f737438014a0e0a040a0208010a040a0208011200e801010a270a0374776f12200a0b0a046469636512031a01310a110a0774696d656f757412061a04706c61791201311a050a03616e6e1a040a02626f20012801320b0a0208013205108084af5f42040880a305620808011001180120016a202927c2f76a5b5095db5b80b1350d964907a6416e2441cbc423112d6b807cfec17220b3e51a989c464de6a8ce1ae8b7e6bef40e85bd5cd89a9d3a04b834482de528af7a020606800101'),
	(97, 3320813428693233176, NULL, '2027-01-02 08:34:48.336009+00', '4e48ae6f-20eb-8b92-b9d2-204700b8449f', 2, NULL, 'chance_drawn', 'liars_dice', NULL, NULL, '\x3b20022a0b08a7ede2d90610a8aaed403204686f737438014201004a0e0a040a0208010a040a0208011200520c08a8ede2d90610a8ae9ca001e801010a020303120206061a1374686520646963652061726520726f6c6c65642a1b0a010012160a140a03637570120d320b0a091100000000000010402a1b0a010112160a140a03637570120d320b0a0911000000000000104031a12fca4d2933942f3801'),
	(98, -7297838732475704946, 0, '2027-01-02 08:34:49.847148+00', '4e48ae6f-20eb-8b92-b9d2-204700b8449f', 3, 3, 'action_accepted', 'liars_dice', '1x1', 'bf2553ed-cdbc-4e39-a137-afd7daadec5e', '\x3c20022a0c08a8ede2d90610e0e3cab40238014201014a140a020a000a040a02080112001a0610b8b5ae9401520c08a9ede2d90610e0e7f99303e801012a033178313801420e0a033178311135f36623fd8996de'),
	(99, 1576970474331369593, 0, NULL, '4e48ae6f-20eb-8b92-b9d2-204700b8449f', 4, 5, 'action_accepted', 'liars_dice', 'liar', 'd2acf57e-ea2a-4b17-8550-b58caf810965', '\x2820022a0b08aaede2d90610a084ba4338014a120a020a000a020a0012001a0610c0b0ab8c01e8010108011a84010a300a0362696412292a270a120a05636f756e74120911000000000000f03f0a110a0466616365120911000000000000f03f0a280a04637570731220321e0a0d320b0a091100000000000010400a0d320b0a091100000000000010400a120a05666f756e6412091100000000000000000a120a056c6f73657212091100000000000000002a046c6961723801420f0a046c6961721188fb267a103b41b3'),
	(100, 1576970474331369593, NULL, NULL, '4e48ae6f-20eb-8b92-b9d2-204700b8449f', 5, NULL, 'match_ended', 'liars_dice', NULL, NULL, '\x2020022a0b08aaede2d90610a084ba4338024a0a0a020a000a020a001200e801010a130a0e4c4153545f574954485f4449434512010112100000000000000000000000000000f03f1a130a0e4c4153545f574954485f444943451201012a20b3e51a989c464de6a8ce1ae8b7e6bef40e85bd5cd89a9d3a04b834482de528af3a050a03616e6e3a040a02626f'),
	(101, -6361195932695900550, -6715618135248376677, '2027-01-02 08:44:50.383068+00', '9b359434-feb9-8e3d-953e-b3d089fa6538', 1, 1, 'match_created', 'raffle', NULL, '708fdc2b-065e-4026-8cc9-0a73d95881aa', '\x4c20022a0b08aaede2d90610e0caa5573204686f7374380142030001024a1d0a070a0308d8041a000a070a0308d8041a000a070a0308d8041a001200520c0882f2e2d90610e0ced4b601e801010a0a0a087374616e646172641201311a050a03616e6e1a040a02626f1a040a02637920012801320c0a0308d8043205108084af5f42040880a3056204080110016a208e2f6979f7cb33b5abdb518aa4c4ef2c0953e85107d3568d47388496bedcf62a72202773bf5e0f118f9980e9b1efc9829620d50684dd04f8be679f1c380305429be2800101'),
	(102, -6469980829513471680, -3591260776812018332, NULL, '9b359434-feb9-8e3d-953e-b3d089fa6538', 2, 3, 'action_accepted', 'raffle', '(hidden)', 'request-55', '\x3220022a0b08aaede2d906109882a1633203616e6e38014a170a050a0308d8040a050a0308d8040a050a0308d8041200e801012a082868696464656e29420f0a046472617711d6467ea918b9bed9'),
	(103, -6469980829513471680, NULL, '2027-01-02 08:44:50.383068+00', '9b359434-feb9-8e3d-953e-b3d089fa6538', 3, NULL, 'chance_drawn', 'raffle', NULL, NULL, '\x5720022a0b08aaede2d906109882a1633203616e6e3801420201024a2a0a050a0308d8040a0c0a0308d8041a0510b8b7fb0b0a0c0a0308d8041a0510b8b7fb0b120510b8b7fb0b520c0882f2e2d90610e0ced4b601e801010a015612016422130a110a046472657712091100000000000000003168618f1ae666cf6c3801'),
	(104, 7018174975646238721, 1737954128707340998, '2027-01-02 08:44:50.383068+00', '9b359434-feb9-8e3d-953e-b3d089fa6538', 4, 4, 'action_accepted', 'raffle', '(hidden)', 'request-56', '\x4720022a0b08aaede2d9061088d3cb6d3202626f38014201024a1c0a050a0308d8040a050a0308d8040a050a0308d804120510a888a616520c0882f2e2d90610e0ced4b601e8010108012a082868696464656e29321a0a010112150a130a067469636b65741209110000000000000000420f0a046c6f6f6b11a047a865ad2624f6'),
	(105, -4877787894992907015, -6539599697651245109, '2027-01-02 08:44:50.383068+00', '9b359434-feb9-8e3d-953e-b3d089fa6538', 5, 5, 'seat_withdrew', 'raffle', NULL, 'request-57', '\x4820022a0b08aaede2d90610b0cca3753203616e6e38014201024a1c0a050a0308d8040a050a0308d8040a050a0308d804120510d081fe1d520c0882f2e2d90610e0ced4b601e80101120652455349474e1a1568616e647320746865207469636b6574206f76657222160a140a077469636b657473120911000000000000f03f2a1a0a010112150a130a067469636b65741209110000000000c05540'),
	(106, -5148995422106656816, 3415163170505538930, NULL, '9b359434-feb9-8e3d-953e-b3d089fa6538', 6, 6, 'match_ended', 'raffle', NULL, 'request-58', '\x3320022a0b08aaede2d90610f8bd8e7b3204686f737438024a170a050a0308d8040a050a0308d8040a050a0308d8041200e801010a110a0c41444a554449434154494f4e1201013a050a03616e6e3a040a02626f3a040a026379'),
	(107, -6225217315295211245, 3734417892405174524, NULL, '8d7f6610-13b4-889d-ad03-69c5a763a7c2', 1, 1, 'match_created', 'shogi', NULL, 'request-59', '\x1c20012a0b08abede2d9061090c09b3e3203616e6e3801420100e801040a89010a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641a1b386b2f392f3747312f392f392f392f392f392f4b382062204720311201311a050a03616e6e1a040a02626f2001280142040880a305'),
	(108, 8313484060490384683, -198647917041046701, NULL, '8d7f6610-13b4-889d-ad03-69c5a763a7c2', 2, 3, 'action_accepted', 'shogi', 'G*1b', 'request-60', '\x1920012a0b08abede2d9061098eecb493203616e6e3801e801041a3c0a0b0a05636865636b120220010a1a0a086a6170616e657365120e1a0cefbc91e4ba8ce98791e689930a110a077765737465726e12061a04472a3162214b866797467e352a'),
	(109, 8313484060490384683, NULL, NULL, '8d7f6610-13b4-889d-ad03-69c5a763a7c2', 3, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1920012a0b08abede2d9061098eecb493203616e6e3802e801040a0e0a09434845434b4d4154451201001210000000000000f03f00000000000000001a0e0a09434845434b4d4154451201003201013a050a03616e6e3a040a02626f'),
	(110, -1471462512922023325, 4413048853060230876, NULL, 'fab3ca85-519b-83f7-b14a-60e6c1698777', 1, 1, 'match_created', 'shogi', NULL, 'request-61', '\x1c20012a0b08abede2d9061098a8ee533203616e6e3801420100e801040a89010a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641a1b386b2f392f3747312f392f392f392f392f392f4b382062204720311201311a050a03616e6e1a040a02626f2001280142040880a305'),
	(111, -4745320356654856885, 1973025664652640469, NULL, 'fab3ca85-519b-83f7-b14a-60e6c1698777', 2, 3, 'action_accepted', 'shogi', 'G*3b', 'request-62', '\x1920012a0b08abede2d90610e8bdc2613203616e6e3801e801041a2f0a1a0a086a6170616e657365120e1a0cefbc93e4ba8ce98791e689930a110a077765737465726e12061a04472a3362215114b9c5f1a043a2'),
	(112, -4745320356654856885, NULL, NULL, 'fab3ca85-519b-83f7-b14a-60e6c1698777', 3, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1920012a0b08abede2d90610e8bdc2613203616e6e3802e801040a120a0d4e4f5f4c4547414c5f4d4f56451201001210000000000000f03f00000000000000001a120a0d4e4f5f4c4547414c5f4d4f56451201003201013a050a03616e6e3a040a02626f'),
	(113, -2909550915327737765, -8549103655576695023, NULL, '9b3b5aec-25ce-8598-b993-9a5cfb74360d', 1, 1, 'match_created', 'shogi', NULL, 'request-63', '\x1c20012a0b08abede2d90610a8c8dc6c3203616e6e3801420100e801040a9d010a046576656e12780a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a160a096d61785f6d6f766573120911000000000000f03f0a140a0a72657065746974696f6e12061a046e6f6e651a1b386b2f392f3747312f392f392f392f392f392f4b382062204720311201311a050a03616e6e1a040a02626f2001280142040880a305b00101'),
	(114, -8501436083485941978, -154168623305620032, NULL, '9b3b5aec-25ce-8598-b993-9a5cfb74360d', 2, 3, 'action_accepted', 'shogi', 'G*5e', 'request-64', '\x1920012a0b08abede2d90610d8a2e6793203616e6e3801e801041a2c0a170a086a6170616e657365120b1a09efbc95e4ba94e987910a110a077765737465726e12061a04472a356521f7ebc632ced4c128'),
	(115, -8501436083485941978, NULL, NULL, '9b3b5aec-25ce-8598-b993-9a5cfb74360d', 3, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1920012a0b08abede2d90610d8a2e6793203616e6e3802e801040a0c0a0a4d4f56455f4c494d49541210000000000000e03f000000000000e03f1a0c0a0a4d4f56455f4c494d49543201013a050a03616e6e3a040a02626f'),
	(160, 7453661101698763555, -226749389135143210, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 8, 8, 'action_accepted', 'blokus', 'a3,b3,a4', 'request-104', '\x1d20012a0c08acede2d9061088eddc9c013203616e6e3801420101e801011a240a130a06636f6c6f7572120911000000000000f03f0a0d0a05706965636512041a025633214ee8a0a1e259a6fe'),
	(116, 5332547449311549230, -4589995302319868595, NULL, 'a4b598d4-0acd-815b-af0e-4530483b5b52', 1, 1, 'match_created', 'shogi', NULL, 'request-65', '\x1d20012a0c08abede2d9061090bce587013203616e6e3801420100e801020a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f2001280142040880a305'),
	(117, -1024499058865703152, -6266202489224455265, NULL, 'a4b598d4-0acd-815b-af0e-4530483b5b52', 2, 2, 'action_accepted', 'shogi', '2h3h', 'request-66', '\x1d20012a0c08abede2d90610f0918c98013203616e6e3801420101e801021a2c0a170a086a6170616e657365120b1a09efbc93e585abe9a39b0a110a077765737465726e12061a04522d336821e08f36033501b59e'),
	(118, -8610935728426887971, 6968127964084571808, NULL, 'a4b598d4-0acd-815b-af0e-4530483b5b52', 3, 3, 'action_accepted', 'shogi', '8b7b', 'request-67', '\x1c20012a0c08abede2d90610f0e2cda3013202626f3801420100e8010108011a2c0a170a086a6170616e657365120b1a09efbc97e4ba8ce9a39b0a110a077765737465726e12061a04522d37622184fd70df083c0599'),
	(119, -8666251363523337579, -1720337219157696314, NULL, 'a4b598d4-0acd-815b-af0e-4530483b5b52', 4, 4, 'action_accepted', 'shogi', '3h2h', 'request-68', '\x1d20012a0c08abede2d90610f8c88fb1013203616e6e3801420101e801011a2c0a170a086a6170616e657365120b1a09efbc92e585abe9a39b0a110a077765737465726e12061a04522d32682188be764658dfb52c'),
	(120, 8874373233969829460, 4270181714556167769, NULL, 'a4b598d4-0acd-815b-af0e-4530483b5b52', 5, 5, 'action_accepted', 'shogi', '7b8b', 'request-69', '\x1c20012a0c08abede2d90610d8d290ba013202626f3801420100e8010108011a2c0a170a086a6170616e657365120b1a09efbc98e4ba8ce9a39b0a110a077765737465726e12061a04522d3862212b21a4211df6ccd1'),
	(121, -944083427099571163, 3101998616544888697, NULL, 'a4b598d4-0acd-815b-af0e-4530483b5b52', 6, 6, 'action_accepted', 'shogi', '2h3h', 'request-70', '\x1d20012a0c08abede2d9061088d795c4013203616e6e3801420101e801011a2c0a170a086a6170616e657365120b1a09efbc93e585abe9a39b0a110a077765737465726e12061a04522d33682174d7710992f7f4b4'),
	(122, 8499175162751002783, -3708484267841510714, NULL, 'a4b598d4-0acd-815b-af0e-4530483b5b52', 7, 7, 'action_accepted', 'shogi', '8b7b', 'request-71', '\x1c20012a0c08abede2d9061090fbfbcc013202626f3801420100e8010108011a2c0a170a086a6170616e657365120b1a09efbc97e4ba8ce9a39b0a110a077765737465726e12061a04522d37622165af09ed7323d936'),
	(123, -153309044304538105, -7806118116523841083, NULL, 'a4b598d4-0acd-815b-af0e-4530483b5b52', 8, 8, 'action_accepted', 'shogi', '3h2h', 'request-72', '\x1d20012a0c08abede2d9061098a9a9d9013203616e6e3801420101e801011a2c0a170a086a6170616e657365120b1a09efbc92e585abe9a39b0a110a077765737465726e12061a04522d326821fcf6635e1bfe9310'),
	(124, -8481611530393795490, -1240250424275152501, NULL, 'a4b598d4-0acd-815b-af0e-4530483b5b52', 9, 9, 'action_accepted', 'shogi', '7b8b', 'request-73', '\x1c20012a0c08abede2d90610d0b5e5e2013202626f3801420100e8010108011a2c0a170a086a6170616e657365120b1a09efbc98e4ba8ce9a39b0a110a077765737465726e12061a04522d3862217eb98ab5b8c76a96'),
	(125, 6797691002282733965, 6620139602473411701, NULL, 'a4b598d4-0acd-815b-af0e-4530483b5b52', 10, 10, 'action_accepted', 'shogi', '2h3h', 'request-74', '\x1d20012a0c08abede2d90610b8f9a7f0013203616e6e3801420101e801011a2c0a170a086a6170616e657365120b1a09efbc93e585abe9a39b0a110a077765737465726e12061a04522d336821666042ff2628b5bc'),
	(126, -360798524437069865, 4335163316546265909, NULL, 'a4b598d4-0acd-815b-af0e-4530483b5b52', 11, 11, 'action_accepted', 'shogi', '8b7b', 'request-75', '\x1c20012a0c08abede2d90610c0d58783023202626f3801420100e8010108011a2c0a170a086a6170616e657365120b1a09efbc97e4ba8ce9a39b0a110a077765737465726e12061a04522d376221aa8c7f117bce57fa'),
	(127, -7535499494990133233, -6430155698661730888, NULL, 'a4b598d4-0acd-815b-af0e-4530483b5b52', 12, 12, 'action_accepted', 'shogi', '3h2h', 'request-76', '\x1d20012a0c08abede2d90610e884cb8b023203616e6e3801420101e801011a2c0a170a086a6170616e657365120b1a09efbc92e585abe9a39b0a110a077765737465726e12061a04522d3268215999f2ba20e06016'),
	(128, -1395890343179190894, -6885821347600592603, NULL, 'a4b598d4-0acd-815b-af0e-4530483b5b52', 13, 14, 'action_accepted', 'shogi', '7b8b', 'request-77', '\x1920012a0c08abede2d90610b8aaf995023202626f3801e8010108011a2c0a170a086a6170616e657365120b1a09efbc98e4ba8ce9a39b0a110a077765737465726e12061a04522d386221915704042fe47d6d'),
	(129, -1395890343179190894, NULL, NULL, 'a4b598d4-0acd-815b-af0e-4530483b5b52', 14, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1920012a0c08abede2d90610b8aaf995023202626f3802e801010a0c0a0a52455045544954494f4e1210000000000000e03f000000000000e03f1a0c0a0a52455045544954494f4e3a050a03616e6e3a040a02626f'),
	(130, 1045567543517844271, 3770176098191781279, NULL, '51825a27-2c0b-833f-8f31-8de2d07a0ee4', 1, 1, 'match_created', 'shogi', NULL, 'request-78', '\x1d20012a0c08abede2d90610c0e9d39f023203616e6e3801420100e801040a89010a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641a1b386b2f392f392f392f3752312f392f392f392f4b382062202d20311201311a050a03616e6e1a040a02626f2001280142040880a305'),
	(131, 3331424385479185863, -5786052574134386643, NULL, '51825a27-2c0b-833f-8f31-8de2d07a0ee4', 2, 2, 'action_accepted', 'shogi', '2e1e', 'request-79', '\x1d20012a0c08abede2d90610d0ccb2a8023203616e6e3801420101e801041a390a0b0a05636865636b120220010a170a086a6170616e657365120b1a09efbc91e4ba94e9a39b0a110a077765737465726e12061a04522d3165216d4055f3375bbdcf'),
	(132, 639986754414886222, 7223497109848574264, NULL, '51825a27-2c0b-833f-8f31-8de2d07a0ee4', 3, 3, 'action_accepted', 'shogi', '1a2a', 'request-80', '\x1c20012a0c08abede2d90610d8a2a6b5023202626f3801420100e8010408011a2c0a170a086a6170616e657365120b1a09efbc92e4b880e78e890a110a077765737465726e12061a044b2d3261217ad1e9643f6e8961'),
	(133, -5260415583776305331, 6223173867760746843, NULL, '51825a27-2c0b-833f-8f31-8de2d07a0ee4', 4, 4, 'action_accepted', 'shogi', '1e2e', 'request-81', '\x1d20012a0c08abede2d90610e09f8dc2023203616e6e3801420101e801041a390a0b0a05636865636b120220010a170a086a6170616e657365120b1a09efbc92e4ba94e9a39b0a110a077765737465726e12061a04522d3265216bf6e6a0c1457e01'),
	(134, -7681705370750948883, 3842180053966362099, NULL, '51825a27-2c0b-833f-8f31-8de2d07a0ee4', 5, 5, 'action_accepted', 'shogi', '2a1a', 'request-82', '\x1c20012a0c08abede2d90610f085e5cc023202626f3801420100e8010408011a2c0a170a086a6170616e657365120b1a09efbc91e4b880e78e890a110a077765737465726e12061a044b2d316121de4d25b67be62d1a'),
	(135, -9092774983425106333, 4319935466550327486, NULL, '51825a27-2c0b-833f-8f31-8de2d07a0ee4', 6, 6, 'action_accepted', 'shogi', '2e1e', 'request-83', '\x1d20012a0c08abede2d90610d0ecc1d7023203616e6e3801420101e801041a390a0b0a05636865636b120220010a170a086a6170616e657365120b1a09efbc91e4ba94e9a39b0a110a077765737465726e12061a04522d316521b0608752d60cdf61'),
	(136, -3540900521224842007, 2146547069300585874, NULL, '51825a27-2c0b-833f-8f31-8de2d07a0ee4', 7, 7, 'action_accepted', 'shogi', '1a2a', 'request-84', '\x1c20012a0c08abede2d9061088e1ffe2023202626f3801420100e8010408011a2c0a170a086a6170616e657365120b1a09efbc92e4b880e78e890a110a077765737465726e12061a044b2d326121207e7d235498cf9a'),
	(137, -6483438569489842900, -5425429737570541437, NULL, '51825a27-2c0b-833f-8f31-8de2d07a0ee4', 8, 8, 'action_accepted', 'shogi', '1e2e', 'request-85', '\x1d20012a0c08abede2d90610c8d5cded023203616e6e3801420101e801041a390a0b0a05636865636b120220010a170a086a6170616e657365120b1a09efbc92e4ba94e9a39b0a110a077765737465726e12061a04522d3265214c203d4e0a2ca8e4'),
	(138, 5969504338385790347, 5957943099952050785, NULL, '51825a27-2c0b-833f-8f31-8de2d07a0ee4', 9, 9, 'action_accepted', 'shogi', '2a1a', 'request-86', '\x1c20012a0c08abede2d90610d8a69dfd023202626f3801420100e8010408011a2c0a170a086a6170616e657365120b1a09efbc91e4b880e78e890a110a077765737465726e12061a044b2d316121a12ce6ae696eb6c8'),
	(139, -6250578618401961741, -6660337494845126186, NULL, '51825a27-2c0b-833f-8f31-8de2d07a0ee4', 10, 10, 'action_accepted', 'shogi', '2e1e', 'request-87', '\x1d20012a0c08abede2d90610a8efe688033203616e6e3801420101e801041a390a0b0a05636865636b120220010a170a086a6170616e657365120b1a09efbc91e4ba94e9a39b0a110a077765737465726e12061a04522d316521eb8338482ebdbf3a'),
	(140, -3470363084434377914, 4597535306432747622, NULL, '51825a27-2c0b-833f-8f31-8de2d07a0ee4', 11, 11, 'action_accepted', 'shogi', '1a2a', 'request-88', '\x1c20012a0c08abede2d9061090c2aa94033202626f3801420100e8010408011a2c0a170a086a6170616e657365120b1a09efbc92e4b880e78e890a110a077765737465726e12061a044b2d326121f9bc3c65407dfd8c'),
	(141, 2362744992779178993, -7440731509442200860, NULL, '51825a27-2c0b-833f-8f31-8de2d07a0ee4', 12, 12, 'action_accepted', 'shogi', '1e2e', 'request-89', '\x1d20012a0c08abede2d9061088c7a1a0033203616e6e3801420101e801041a390a0b0a05636865636b120220010a170a086a6170616e657365120b1a09efbc92e4ba94e9a39b0a110a077765737465726e12061a04522d326521367ee8824d82b2d6'),
	(142, 4727272923498036047, 7194454662256025154, NULL, '51825a27-2c0b-833f-8f31-8de2d07a0ee4', 13, 14, 'action_accepted', 'shogi', '2a1a', 'request-90', '\x1920012a0c08abede2d90610a8c9daac033202626f3801e8010408011a2c0a170a086a6170616e657365120b1a09efbc91e4b880e78e890a110a077765737465726e12061a044b2d3161219731cc84ff92acfa'),
	(143, 4727272923498036047, NULL, NULL, '51825a27-2c0b-833f-8f31-8de2d07a0ee4', 14, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1920012a0c08abede2d90610a8c9daac033202626f3802e801040a140a0f50455250455455414c5f434845434b12010112100000000000000000000000000000f03f1a140a0f50455250455455414c5f434845434b1201013a050a03616e6e3a040a02626f'),
	(144, 3763031270114511949, -6274124460846980344, NULL, '1d50fbf4-fa78-873b-87b4-2bdc728f470f', 1, 1, 'match_created', 'shogi', NULL, 'request-91', '\x1d20012a0c08abede2d90610f098e5b9033203616e6e3801420100e801040a9b010a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641a2d4b2b522b424747342f2b502b502b502b502b502b50332f392f392f392f392f392f392f386b20622031305020311201311a050a03616e6e1a040a02626f2001280142040880a305'),
	(145, -7623740937818369539, -8950813173515432366, NULL, '1d50fbf4-fa78-873b-87b4-2bdc728f470f', 2, 3, 'action_accepted', 'shogi', 'win', 'request-92', '\x1a20012a0c08abede2d90610988187c7033203616e6e3801e801041a150a130a06706f696e74731209110000000000003c4021946144390eced923'),
	(146, -7623740937818369539, NULL, NULL, '1d50fbf4-fa78-873b-87b4-2bdc728f470f', 3, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1a20012a0c08abede2d90610988187c7033203616e6e3802e801040a140a0f4445434c41524154494f4e5f57494e1201001210000000000000f03f00000000000000001a140a0f4445434c41524154494f4e5f57494e1201003201013a050a03616e6e3a040a02626f'),
	(147, 226814817529250399, -2124326134798120795, NULL, '8c6e55c3-1898-8a47-924d-1849acd9adca', 1, 1, 'match_created', 'shogi', NULL, 'request-93', '\x1d20012a0c08abede2d90610f094cecf033203616e6e3801420100e801040a9a010a046576656e12640a130a0b6465636c61726174696f6e12041a0232340a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641a2c4b2b522b424747342f2b502b502b502b502b502b50332f392f392f392f392f392f392f386b206220365020311201311a050a03616e6e1a040a02626f2001280142040880a305b00101'),
	(148, 2302985972014833102, 3599779410994842485, NULL, '8c6e55c3-1898-8a47-924d-1849acd9adca', 2, 3, 'action_accepted', 'shogi', 'win', 'request-94', '\x1920012a0b08acede2d90610d0d7e2013203616e6e3801e801041a150a130a06706f696e7473120911000000000000384021a5896e4cb40c9536'),
	(149, 2302985972014833102, NULL, NULL, '8c6e55c3-1898-8a47-924d-1849acd9adca', 3, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1920012a0b08acede2d90610d0d7e2013203616e6e3802e801040a120a104445434c41524154494f4e5f445241571210000000000000e03f000000000000e03f1a120a104445434c41524154494f4e5f445241573201013a050a03616e6e3a040a02626f'),
	(150, 102733911351070369, 3280446442181857476, NULL, '334c3bdc-d6c2-8b0c-8502-c0afa4f4f948', 1, 1, 'match_created', 'shogi', NULL, 'request-95', '\x1c20012a0b08acede2d90610e8f8e30a3203616e6e3801420100e801020a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f2001280142040880a305'),
	(151, 6397477472891553846, 2860758653890417129, NULL, '334c3bdc-d6c2-8b0c-8502-c0afa4f4f948', 2, 3, 'action_accepted', 'shogi', 'win', 'request-96', '\x1920012a0b08acede2d90610e8bcd6153203616e6e3801e8010221d849fab0f00af47f'),
	(152, 6397477472891553846, NULL, NULL, '334c3bdc-d6c2-8b0c-8502-c0afa4f4f948', 3, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1920012a0b08acede2d90610e8bcd6153203616e6e3802e801080a170a124445434c41524154494f4e5f4641494c454412010112100000000000000000000000000000f03f1a170a124445434c41524154494f4e5f4641494c45441201013201013a050a03616e6e3a040a02626f'),
	(153, 8203669756481817983, 4630646559984215185, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 1, 1, 'match_created', 'blokus', NULL, 'request-97', '\x1c20012a0b08acede2d90610b8cfba1e3203616e6e3801420100e801020a300a0364756f12290a150a0773636f72696e67120a1a08616476616e6365640a100a05737461727412071a0566697865641201311a050a03616e6e1a040a02626f2001280142040880a305'),
	(161, -1871992110756968064, 1473078973771149206, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 9, 9, 'action_accepted', 'blokus', 'h1', 'request-105', '\x1c20012a0c08acede2d90610f882e5aa013202626f3801420100e8010108011a230a130a06636f6c6f757212091100000000000000400a0c0a05706965636512031a013121f514ee5c771be8b3'),
	(162, 2147189788100683849, 2412323137966990863, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 10, 10, 'action_accepted', 'blokus', 'f3,g3,f4,g4,f5', 'request-106', '\x1d20012a0c08acede2d90610f8d690bd013203616e6e3801420101e801011a230a130a06636f6c6f7572120911000000000000f03f0a0c0a05706965636512031a015021d63a7e291caad7a9'),
	(163, -5345476102497917024, 642661660966251764, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 11, 11, 'action_accepted', 'blokus', 'e3,e4', 'request-107', '\x1c20012a0c08acede2d90610f8f0fecd013202626f3801420100e8010108011a230a130a06636f6c6f757212091100000000000000400a0c0a05706965636512031a0132211dcce6e2ba9dc428'),
	(164, -8940834740543297088, -8463023504444986845, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 12, 12, 'action_accepted', 'blokus', 'i1,h2,i2,i3', 'request-108', '\x1d20012a0c08acede2d90610b0b7f2da013203616e6e3801420101e801011a240a130a06636f6c6f7572120911000000000000f03f0a0d0a05706965636512041a02543421a9d210dafabbc624'),
	(165, -1626642382784067363, -3340085645983391822, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 13, 13, 'action_accepted', 'blokus', 'l4,m4,l5,k6,l6', 'request-109', '\x1c20012a0c08acede2d90610a8e0dae7013202626f3801420100e8010108011a240a130a06636f6c6f757212091100000000000000400a0d0a05706965636512041a025a35213d526fb0076d75aa'),
	(166, -3768469108490173260, -4463635359190156552, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 14, 14, 'action_accepted', 'blokus', 'g1', 'request-110', '\x1d20012a0c08acede2d90610b8b2fdf7013203616e6e3801420101e801011a230a130a06636f6c6f7572120911000000000000f03f0a0c0a05706965636512031a013121008126c1402f367d'),
	(167, 4181856584401893073, 1563752537509250816, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 15, 15, 'action_accepted', 'blokus', 'l1,m1,n1,n2,n3', 'request-111', '\x1c20012a0c08acede2d90610b0f3c58c023202626f3801420100e8010108011a240a130a06636f6c6f757212091100000000000000400a0d0a05706965636512041a0256352132cfcf5451e73a12'),
	(168, 854425519895843751, -3099933750147316870, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 16, 16, 'action_accepted', 'blokus', 'b5,a6,b6,c6,a7', 'request-112', '\x1d20012a0c08acede2d90610f0aac89a023203616e6e3801420101e801011a230a130a06636f6c6f7572120911000000000000f03f0a0c0a05706965636512031a014621c65350c8ca4d2ac6'),
	(169, 6332085077062021325, -4047310545857101433, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 17, 17, 'action_accepted', 'blokus', 'n5,n6,m7,n7', 'request-113', '\x1c20012a0c08acede2d90610e0a39baf023202626f3801420100e8010108011a240a130a06636f6c6f757212091100000000000000400a0d0a05706965636512041a024c342101edb1e8b2ae4031'),
	(170, 1218950429909712282, -4024319995298342304, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 18, 18, 'action_accepted', 'blokus', 'g6,g7,h7,i7', 'request-114', '\x1d20012a0c08acede2d90610c8cb87c0023203616e6e3801420101e801011a240a130a06636f6c6f7572120911000000000000f03f0a0d0a05706965636512041a024c342119a796e86992d85f'),
	(171, 7115618100476050908, -4233715417473617639, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 19, 19, 'action_accepted', 'blokus', 'j7,h8,i8,j8,k8', 'request-115', '\x1c20012a0c08acede2d90610f0dd8fd1023202626f3801420100e8010108011a230a130a06636f6c6f757212091100000000000000400a0c0a05706965636512031a015921e85f5ddcdbedfb70'),
	(172, -8460942634096692954, 4322932932332641453, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 20, 20, 'action_accepted', 'blokus', 'b8,c8,a9,b9', 'request-116', '\x1d20012a0c08acede2d90610f88f83e2023203616e6e3801420101e801011a240a130a06636f6c6f7572120911000000000000f03f0a0d0a05706965636512041a025a3421c05cf804efdc9a3e'),
	(173, 6127450634374421363, 4339693951725891559, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 21, 21, 'action_accepted', 'blokus', 'f8,f9,g9', 'request-117', '\x1c20012a0c08acede2d90610c8f6b6f1023202626f3801420100e8010108011a240a130a06636f6c6f757212091100000000000000400a0d0a05706965636512041a025633219db51ddf5163f550'),
	(174, -6273693662756906025, 5643862894474845844, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 22, 22, 'action_accepted', 'blokus', 'h9,g10,h10,f11,g11', 'request-118', '\x1d20012a0c08acede2d90610c88ef683033203616e6e3801420101e801011a230a130a06636f6c6f7572120911000000000000f03f0a0c0a05706965636512031a015721a9041198fd8203ad'),
	(175, -2709887971637199582, 4888479617002254562, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 23, 23, 'action_accepted', 'blokus', 'l9,m9,n9', 'request-119', '\x1c20012a0c08acede2d90610b8f5d795033202626f3801420100e8010108011a240a130a06636f6c6f757212091100000000000000400a0d0a05706965636512041a0249332145dcf770b2632b95'),
	(176, 6274517959968313380, -5169403523490976838, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 24, 24, 'action_accepted', 'blokus', 'j9,k9,j10,i11,j11', 'request-120', '\x1d20012a0c08acede2d9061080a098a3033203616e6e3801420101e801011a240a130a06636f6c6f7572120911000000000000f03f0a0d0a05706965636512041a025a35217eaf7dc59dd4dfec'),
	(177, -8231356570267330306, 2060208376124387824, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 25, 25, 'action_accepted', 'blokus', 'k10,k11,l11,m11,k12', 'request-121', '\x1c20012a0c08acede2d90610988ac6b1033202626f3801420100e8010108011a240a130a06636f6c6f757212091100000000000000400a0d0a05706965636512041a025435212b4bf724d4a043cc'),
	(178, 1244789783334763715, 6868938101701842532, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 26, 26, 'action_accepted', 'blokus', 'k7,l7,l8,m8,n8', 'request-122', '\x1d20012a0c08acede2d90610e8ae8cc2033203616e6e3801420101e801011a230a130a06636f6c6f7572120911000000000000f03f0a0c0a05706965636512031a014e21a6764e1fd24dc000'),
	(179, 86665721886631911, -434438581496811809, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 27, 27, 'action_accepted', 'blokus', 'h11,h12,i12,i13,j13', 'request-123', '\x1c20012a0c08acede2d90610d8f3a2d4033202626f3801420100e8010108011a230a130a06636f6c6f757212091100000000000000400a0c0a05706965636512031a0157211c003ace26a2500e'),
	(180, 5256969119368629416, 3321567959629618069, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 28, 28, 'action_accepted', 'blokus', 'c10,a11,b11,c11,d11', 'request-124', '\x1c20012a0b08adede2d90610a088cc053203616e6e3801420101e801011a230a130a06636f6c6f7572120911000000000000f03f0a0c0a05706965636512031a015921badd036554fde429'),
	(181, -151236908568834524, 387075524314183548, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 29, 29, 'action_accepted', 'blokus', 'e12,f12,e13,f13,g13', 'request-125', '\x1b20012a0b08adede2d90610a88ba5163202626f3801420100e8010108011a230a130a06636f6c6f757212091100000000000000400a0c0a05706965636512031a015021849efc9dcd5d6a79'),
	(182, -3472916057877363205, -431503382688776357, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 30, 30, 'action_accepted', 'blokus', 'l10,m10,n10', 'request-126', '\x1c20012a0b08adede2d90610e0c892263203616e6e3801420101e801011a3e0a180a07626c6f636b6564120d320b0a0911000000000000f03f0a130a06636f6c6f7572120911000000000000f03f0a0d0a05706965636512041a02493321f84aeb5b2dffa683'),
	(183, -5351660268889977002, -4630532987466353280, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 31, 31, 'action_accepted', 'blokus', 'c12,b13,c13,c14,d14', 'request-127', '\x1b20012a0b08adede2d90610d899a93b3202626f3801420101e8010108011a230a130a06636f6c6f757212091100000000000000400a0c0a05706965636512031a014621f4b184dbf03d56df'),
	(184, 3783985328985209387, 945814748419985504, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 32, 33, 'action_accepted', 'blokus', 'n12,m13,n13,m14', 'request-128', '\x1820012a0b08adede2d90610d0f882473202626f3801e8010108011a3e0a180a07626c6f636b6564120d320b0a091100000000000000400a130a06636f6c6f757212091100000000000000400a0d0a05706965636512041a025a3421d0482f454056ea25'),
	(185, 3783985328985209387, NULL, NULL, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 33, NULL, 'match_ended', 'blokus', NULL, NULL, '\x1820012a0b08adede2d90610d0f882473202626f3802e801010a100a0b414c4c5f424c4f434b454412010112100000000000804e400000000000c050401a100a0b414c4c5f424c4f434b45441201013a050a03616e6e3a040a02626f'),
	(186, 7295398393446889417, -7494843754869312882, NULL, '9f789f1d-c91d-8137-b736-94c6327069bf', 1, 1, 'match_created', 'nim', NULL, 'request-129', '\x1c20012a0b08adede2d90610f8c2b1533203616e6e3801420100e801020a0c0a087374616e6461726412001201311a050a03616e6e1a040a02626f2001280142040880a305'),
	(187, 1713411488886312086, -8727399607870180882, NULL, '9f789f1d-c91d-8137-b736-94c6327069bf', 2, 2, 'action_accepted', 'nim', 'a3', 'request-130', '\x1c20012a0b08adede2d90610a0abd95e3203616e6e3801420101e80102211a4644700c10b1b4'),
	(188, -2056103699271868573, -1930139233990341256, NULL, '9f789f1d-c91d-8137-b736-94c6327069bf', 3, 3, 'action_accepted', 'nim', 'b4', 'request-131', '\x1b20012a0b08adede2d90610d8e3b3673202626f3801420100e80101080121f2ed6f3c2a47beb0'),
	(189, 6993771015518806228, 4129360458118199933, NULL, '9f789f1d-c91d-8137-b736-94c6327069bf', 4, 5, 'action_accepted', 'nim', 'c5', 'request-132', '\x1920012a0b08adede2d90610f0d899703203616e6e3801e8010121aa05f8730f03020d'),
	(190, 6993771015518806228, NULL, NULL, '9f789f1d-c91d-8137-b736-94c6327069bf', 5, NULL, 'match_ended', 'nim', NULL, NULL, '\x1920012a0b08adede2d90610f0d899703203616e6e3802e801010a0f0a0a4c4153545f53544f4e451201001210000000000000f03f00000000000000001a0f0a0a4c4153545f53544f4e451201003a050a03616e6e3a040a02626f'),
	(191, 2841669188174973531, -2896109436221969710, NULL, 'b3d068ff-1db5-8ea2-9cb3-9dee485cbc01', 1, 1, 'match_created', 'skills', NULL, 'request-133', '\x1c20012a0b08adede2d90610e0f8f47d3203616e6e3801420100e801050abf5b0a05656d62657212170a150a0866696768745f6d731209110000000000409f40229c5b5b5b22656d6265722e6b6974222c22232054686520456d626572204b6e696768742c20616e20696e76656e74656420636c61737320746f206c6561726e2066726f6d2e2054696d65732061726520696e206d696c6c697365636f6e64732e5c6e2320536c6173686573206275696c6420686561742c20616e64204572757074696f6e207370656e64732069743a20746865206d6f726520686561742c207468652068617264657220697420686974732e5c6e666f726d617420315c6e6b6974205c22656d6265725c225c6e736f75726365205c22696e76656e74656420666f7220746562616e5c225c6e617373756d6573205c226c6576656c2035302c2077697468206120706c61696e2073776f72645c225c6e5c6e232054616b657320696e2061747461636b2c20627566662c206368616e6e656c20616e6420746865206f7468657220636f6d6d6f6e206b696e64732e5c6e75736520636f6d6d6f6e5c6e5c6e23205468652067616d6527732073746174732e2054776f20616d6f756e7473206f6620612073746174206164642075702c20756e6c6573732069742068617320616e6f746865722072756c652e5c6e7374617420706f7765722c20637269745f6368616e63652c20637269745f626f6e75735c6e7374617420667572793a20636f6d706f756e645c6e5c6e2320546869732063686172616374657227732e5c6e7374617473207b20706f776572203d20313230302c20637269745f6368616e6365203d2032352c20637269745f626f6e7573203d203530207d5c6e5c6e23204120736b696c6c27732064616d61676520697320612070657263656e74616765206f6620706f7765722e204e6f7468696e672069732072616e646f6d2c20736f20637269746963616c206869747320636f756e7420617420746865697220617665726167652e5c6e666e206869745f64616d6167652864616d6167652c206869742c20737461747329207b5c6e20206c657420637269746963616c203d2031202b206d696e2873746174732e637269745f6368616e63652c2031303029202f20313030202a2073746174732e637269745f626f6e7573202f203130305c6e202072657475726e2064616d616765202f20313030202a20686974202a2073746174732e706f776572202a20637269746963616c202a202831202b2073746174732e66757279202f20313030295c6e7d5c6e666e20646f745f64616d6167652864616d6167652c206869742c20737461747329203d2064616d616765202f20313030202a20686974202a2073746174732e706f7765725c6e5c6e232054686520636c6173732773206f776e206d656368616e69632074616b65732074776f206b696e64732e2054686973206f6e65206b656570732074686520686561742e2e2e5c6e6b696e64206675726e616365207b5c6e2020706172616d2063617061636974795c6e202068617320686561743a20737461636b207b6d6178696d756d3a2063617061636974797d5c6e20206f6e2073746f6b65207b20686561742e616464283129207d5c6e20207669657720737461636b73203d20686561742e636f756e745c6e7d5c6e5c6e23202e2e2e616e642074686973206f6e65207370656e64732069742e206062696e6460207265616368657320616e20656e74697479207468617420616e6f7468657220736b696c6c206f776e732e5c6e6b696e64206572757074696f6e20657874656e64732061747461636b207b5c6e2020706172616d2064616d6167655f7065725f686561745c6e202062696e6420686561743a20737461636b5c6e5c6e20206f6e20757365207b5c6e202020207265717569726520686561742e636f756e74203e20305c6e20202020737570657228295c6e20207d5c6e2020666e206163742829207b5c6e202020206465616c2864616d616765202b2064616d6167655f7065725f68656174202a20686561742e636f756e742c20686974295c6e20202020686561742e636f756e74203d20305c6e20207d5c6e20207669657720757361626c65203d207375706572282920616e6420686561742e636f756e74203e20305c6e7d5c6e5c6e736b696c6c205c22486561745c223a206675726e616365207b5c6e20206361706163697479203d20355c6e202023205768656e6576657220536c617368206465616c732064616d6167652c206073746f6b65602072756e7320617420746865207374617274206f6620746865206e65787420706c61792e5c6e20206c697374656e696e675f616374696f6e73207b205c22536c6173682e7573652e656d69747465642e676c6f62616c2e64616d6167655c223a2073746f6b65207d5c6e7d5c6e5c6e736b696c6c205c22536c6173685c223a2061747461636b207b2064616d616765203d2039302c20686974203d20322c2064656c6179203d20363030207d5c6e5c6e736b696c6c205c224572757074696f6e5c223a206572757074696f6e207b5c6e2020616c696173205c2265727570745c225c6e202064616d616765203d203230302c2064616d6167655f7065725f68656174203d203135302c20636f6f6c646f776e5f6475726174696f6e203d20363030302c2064656c6179203d203930305c6e20206d6f646966696572203d207b637269745f6368616e63653a2032357d5c6e202062696e6473207b20686561743a205c22486561745c222e68656174207d5c6e7d5c6e5c6e736b696c6c205c22466972656272616e645c223a20646f745f61747461636b207b5c6e2020616c696173205c226272616e645c225c6e202064616d616765203d203132302c20646f745f64616d616765203d2036302c20646f745f6c617374696e675f6475726174696f6e203d2031305f3030305c6e2020636f6f6c646f776e5f6475726174696f6e203d2031305f3030302c2064656c6179203d203630305c6e7d5c6e5c6e736b696c6c205c22466c616d6520576865656c5c223a206368616e6e656c207b5c6e2020616c696173205c22776865656c5c225c6e202064616d616765203d203134302c2064656c6179203d203235302c206d6178696d756d5f6b6579646f776e5f74696d65203d20333030305c6e202066696e6973685f64616d616765203d203430302c2066696e6973685f686974203d20315c6e2020636f6f6c646f776e5f6475726174696f6e203d2032305f3030302c206b6579646f776e5f707265706172655f64656c6179203d203235302c206b6579646f776e5f656e645f64656c6179203d203530305c6e7d5c6e5c6e736b696c6c205c2243696e646572205370726974655c223a20706572696f646963207b5c6e2020616c696173205c227370726974655c225c6e2020706572696f6469635f64616d616765203d2037302c20706572696f6469635f696e74657276616c203d20313530302c206c617374696e675f6475726174696f6e203d2032305f3030305c6e2020636f6f6c646f776e5f6475726174696f6e203d2032355f3030302c2064656c6179203d203435305c6e7d5c6e5c6e736b696c6c205c22426174746c65204372795c223a2062756666207b5c6e2020616c696173205c226372795c225c6e202073746174203d207b667572793a2033302c20637269745f6368616e63653a2031357d2c206c617374696e675f6475726174696f6e203d2031325f3030305c6e2020636f6f6c646f776e5f6475726174696f6e203d2033305f3030302c2064656c6179203d203330305c6e7d5c6e5c6e232044616d616765206f7665722074696d65206e6565647320736f6d657468696e6720746f206275726e2e5c6e736b696c6c205c2244756d6d795c223a20746172676574207b5c6e20206c697374656e696e675f616374696f6e73207b205c22242e656d69747465642e676c6f62616c2e6d6f625c223a206164645f646f74207d5c6e7d5c6e5c6e232054686520706f6c69637920636173747320746865206669727374206f66207468657365207468617420697320757361626c6520616e64206e6f74207374696c6c2072756e6e696e672e5c6e7072696f72697479207b5c6e20205c22426174746c65204372795c225c6e20205c2243696e646572205370726974655c225c6e20205c22466972656272616e645c225c6e20205c224572757074696f6e5c22206966205c22486561745c222e737461636b73203d3d2035206f722072656d61696e696e67203c20313530305c6e20205c22466c616d6520576865656c5c225c6e20205c22536c6173685c225c6e7d5c6e225d2c5b226c6962726172793a636f6d6d6f6e222c222320456e74697469657320616e64206b696e64732074686174207375697420616e792067616d652e2054686579206e616d65206e6f207374617420616e64206e6f20666f726d756c612e5c6e666f726d617420315c6e5c6e2320412067616d65207265706c616365732074686573652074776f20746f2073686f7274656e20636f6f6c646f776e7320616e6420746f206c656e677468656e2062756666732e5c6e666e206364286475726174696f6e29203d206475726174696f6e5c6e666e206c6f6e676572286475726174696f6e29203d206475726174696f6e5c6e5c6e23202d2d2d2d20456e7469746965735c6e5c6e656e746974792074696d6572207b5c6e20206c656674203d20305c6e2020666e2072656164792829203d206c656674203c3d20305c6e2020666e206163746976652829203d206c656674203e20305c6e7d5c6e5c6e23205469636b732065766572792060696e74657276616c60207768696c65206974206973206163746976652e2060636f756e74657260206973207468652074696d6520746f20746865206e657874207469636b2e5c6e656e74697479207469636b657220657874656e64732074696d6572207b5c6e2020696e74657276616c203d20313030302c20636f756e746572203d20302c20636f756e74203d20305c6e5c6e2020666e207374617274286475726174696f6e29207b206c656674203d206475726174696f6e3b20636f756e746572203d20696e74657276616c3b20636f756e74203d2030207d5c6e5c6e202023204c6574732074696d65207061737320616e6420676976657320746865206e756d626572206f66207469636b732e204f6e652064756520617420746865207665727920656e6420776169747320666f7220746865206e6578742063616c6c2e5c6e2020666e2062617463682874696d6529207b5c6e202020206966206c656674203c3d2030207b2072657475726e2030207d5c6e202020206c657420726f6f6d203d206c656674202d20636f756e7465725c6e202020206c656674202d3d2074696d655c6e20202020636f756e746572202d3d2074696d655c6e20202020696620636f756e746572203e3d2030207b2072657475726e2030207d5c6e202020206c657420647565203d202d28636f756e746572202f2f20696e74657276616c295c6e20202020636f756e746572203d20636f756e746572202520696e74657276616c5c6e2020202072657475726e206d696e286475652c206d617828302c20726f6f6d202f2f20696e74657276616c202b203129295c6e20207d5c6e5c6e2020232041732062617463682c206275742061207469636b2064756520617420746865207665727920656e6420636f756e7473206e6f772e5c6e2020666e20737465702874696d6529207b5c6e202020206966206c656674203c3d2030207b2072657475726e2030207d5c6e202020206c657420726f6f6d203d206c656674202d20636f756e7465725c6e202020206c656674202d3d2074696d655c6e20202020636f756e746572202d3d2074696d655c6e20202020696620636f756e746572203e2030207b2072657475726e2030207d5c6e2020202072657475726e2063617463685f757028726f6f6d202f2f20696e74657276616c202b2031295c6e20207d5c6e5c6e2020666e2063617463685f7570286c696d697429207b5c6e20202020766172207469636b73203d20305c6e202020207768696c6520636f756e746572203c3d203020616e64207469636b73203c206c696d6974207b20636f756e746572202b3d20696e74657276616c3b207469636b73202b3d2031207d5c6e2020202072657475726e207469636b735c6e20207d5c6e7d5c6e5c6e232041206b65792068656c6420646f776e2e2060636f756e74657260206973207468652074696d6520746f20746865206e657874206869742e5c6e656e7469747920686f6c6420657874656e64732074696d6572207b5c6e2020636f756e746572203d20305c6e7d5c6e5c6e656e7469747920737461636b207b5c6e2020636f756e74203d20302c206d6178696d756d203d20315c6e2020666e2061646428616d6f756e7429207b20636f756e74203d206d696e28636f756e74202b20616d6f756e742c206d6178696d756d29207d5c6e7d5c6e5c6e23204120737461636b2074686174206761696e73206f6e652065766572792060706572696f64602e5c6e656e74697479206368617267657320657874656e647320737461636b207b5c6e2020706572696f64203d20313030302c206c656674203d20305c6e5c6e2020666e2072656368617267652874696d6529207b5c6e20202020696620636f756e74203d3d206d6178696d756d207b2072657475726e207d5c6e202020206c656674202d3d2074696d655c6e202020207768696c65206c656674203c3d203020616e6420636f756e74203c206d6178696d756d207b206c656674202b3d20706572696f643b20636f756e74202b3d2031207d5c6e20202020696620636f756e74203d3d206d6178696d756d207b206c656674203d20706572696f64207d5c6e20207d5c6e7d5c6e5c6e656e74697479206166666c696374696f6e207b5c6e2020736f75726365203d20302c2064616d616765203d20302c206c656674203d20302c207469636b73203d20305c6e7d5c6e5c6e656e74697479206166666c696374696f6e73207b5c6e20206e6578745f70756c7365203d20313030305c6e2020656e74726965733a206c697374206f66203332206166666c696374696f6e5c6e7d5c6e5c6e23202d2d2d2d204b696e647320746f206275696c64206f6e5c6e5c6e2320486173206120636f6f6c646f776e2c20627574206e6f2060757365603a207468652062617365206f6620736b696c6c732074686174206f6e6c79206c697374656e65727320736574206f66662e5c6e6b696e642074696d6564207b5c6e2020706172616d20636f6f6c646f776e5f6475726174696f6e203d20302c206d6f6469666965723a207374617473203d207b7d5c6e202068617320636f6f6c646f776e3a2074696d65725c6e5c6e2020666e207061792829207b5c6e202020207265717569726520636f6f6c646f776e2e726561647928295c6e20202020636f6f6c646f776e2e6c656674203d20636428636f6f6c646f776e5f6475726174696f6e295c6e20207d5c6e20206f6e20656c617073652874696d6529207b20636f6f6c646f776e2e6c656674202d3d2074696d653b20656c61707365642874696d6529207d5c6e20207669657720636f6f6c646f776e203d20636f6f6c646f776e2e6c6566745c6e7d5c6e5c6e23204120736b696c6c20746861742074686520706c6179657220757365732e20497473206368696c6472656e20736179207768617420697420646f6573206279207265706c6163696e672060616374602e5c6e6b696e64206361737461626c6520657874656e64732074696d6564207b5c6e2020706172616d2064656c6179203d20302c2064697361626c655f76616c6964697479203d2066616c73655c6e5c6e2020666e206163742829207b7d5c6e20206f6e20757365207b2070617928293b2061637428293b2064656c61792864656c617929207d5c6e20206f6e207573655f776974685f69676e6f72655f72656a656374207b207472792071756965746c79207b207573652829207d207d5c6e20206f6e2072657365745f636f6f6c646f776e207b20636f6f6c646f776e2e6c656674203d2030207d5c6e20207669657720757361626c65203d206e6f742064697361626c655f76616c696469747920616e6420636f6f6c646f776e2e726561647928295c6e7d5c6e5c6e23202d2d2d2d2041747461636b735c6e5c6e6b696e642061747461636b20657874656e6473206361737461626c65207b5c6e2020706172616d2064616d6167652c20686974203d20315c6e2020666e206163742829207b206465616c2864616d6167652c2068697429207d5c6e7d5c6e5c6e6b696e6420636f6d626f20657874656e6473206361737461626c65207b5c6e2020706172616d2064616d6167655f616e645f686974733a206c6973745c6e2020666e206163742829207b20666f7220626c6f7720696e2064616d6167655f616e645f68697473207b206465616c28626c6f772e64616d6167652c20626c6f772e68697429207d207d5c6e7d5c6e5c6e6b696e6420706572696f64696320657874656e6473206361737461626c65207b5c6e2020706172616d206c617374696e675f6475726174696f6e2c20706572696f6469635f696e74657276616c2c20706572696f6469635f64616d6167652c20706572696f6469635f686974203d20312c207374657077697365203d2066616c73655c6e2020656e7375726520706572696f6469635f696e74657276616c203e203020656c7365205c22706572696f6469635f696e74657276616c206d7573742062652061626f766520305c225c6e202068617320706572696f6469633a207469636b6572207b696e74657276616c3a20706572696f6469635f696e74657276616c7d5c6e5c6e2020666e206163742829207b20706572696f6469632e7374617274286c617374696e675f6475726174696f6e29207d5c6e2020666e207469636b2829207b206465616c28706572696f6469635f64616d6167652c20706572696f6469635f68697429207d5c6e20206f6e20656c617073652874696d6529207b5c6e2020202073757065722874696d65295c6e2020202072657065617420286966207374657077697365207468656e20706572696f6469632e737465702874696d652920656c736520706572696f6469632e62617463682874696d652929207b5c6e2020202020207469636b28295c6e202020202020706572696f6469632e636f756e74202b3d20315c6e202020207d5c6e20207d5c6e2020766965772072756e6e696e67203d20706572696f6469632e6c6566745c6e7d5c6e5c6e6b696e6420706572696f6469635f61747461636b20657874656e647320706572696f646963207b5c6e2020706172616d2064616d616765203d20302c20686974203d20305c6e2020666e206163742829207b20737570657228293b206465616c2864616d6167652c2068697429207d5c6e7d5c6e5c6e232048697473206576657279206064656c617960207768696c6520697473206b65792069732068656c642c20616e64206f6e6365206d6f7265206f6e2072656c656173652e5c6e6b696e64206368616e6e656c20657874656e64732074696d6564207b5c6e2020706172616d206d6178696d756d5f6b6579646f776e5f74696d652c2064656c61792c2064616d6167652c20686974203d20315c6e2020706172616d206b6579646f776e5f707265706172655f64656c6179203d20302c206b6579646f776e5f656e645f64656c6179203d20302c2066696e6973685f64616d616765203d20302c2066696e6973685f686974203d20305c6e2020656e737572652064656c6179203e203020656c7365205c2264656c61792c2074686520696e74657276616c206f662061206368616e6e656c2c206d7573742062652061626f766520305c225c6e2020686173206b6579646f776e3a20686f6c64207b6c6566743a202d317d5c6e5c6e2020666e2066696e6973682829207b206465616c2866696e6973685f64616d6167652c2066696e6973685f68697429207d5c6e20206f6e20757365207b5c6e2020202072657175697265206e6f74206b6579646f776e2e61637469766528295c6e2020202070617928295c6e202020206b6579646f776e2e6c656674203d206d6178696d756d5f6b6579646f776e5f74696d655c6e202020206b6579646f776e2e636f756e746572203d206b6579646f776e5f707265706172655f64656c61795c6e2020202064656c6179286b6579646f776e5f707265706172655f64656c6179295c6e20207d5c6e20206f6e20656c617073652874696d6529207b5c6e20202020636f6f6c646f776e2e6c656674202d3d2074696d655c6e202020206c6574206265666f7265203d206b6579646f776e2e6c6566745c6e2020202076617220726f6f6d203d206265666f7265202d206d617828302c206b6579646f776e2e636f756e746572295c6e202020206b6579646f776e2e6c656674202d3d2074696d655c6e202020206b6579646f776e2e636f756e746572202d3d2074696d655c6e202020207768696c6520726f6f6d203e3d203020616e64206b6579646f776e2e636f756e746572203c3d2030207b5c6e2020202020206465616c2864616d6167652c20686974295c6e2020202020206b6579646f776e2e636f756e746572202b3d2064656c61795c6e202020202020726f6f6d202d3d2064656c61795c6e202020207d5c6e202020206966206265666f7265203e203020616e64206b6579646f776e2e6c656674203c3d2030207b5c6e20202020202066696e69736828295c6e20202020202064656c6179286d6178286b6579646f776e5f656e645f64656c6179202b206b6579646f776e2e6c6566742c203029295c6e202020202020656c61707365642874696d65295c6e2020202020206b6579646f776e5f656e6428295c6e202020207d20656c7365207b5c6e20202020202064656c6179286d696e286b6579646f776e2e636f756e7465722c206b6579646f776e2e6c65667429295c6e202020202020656c61707365642874696d65295c6e202020207d5c6e20207d5c6e20206f6e2073746f70207b5c6e2020202072657175697265206b6579646f776e2e61637469766528295c6e202020206b6579646f776e2e6c656674203d20305c6e2020202066696e69736828295c6e2020202064656c6179286b6579646f776e5f656e645f64656c6179295c6e202020206b6579646f776e5f656e6428295c6e20207d5c6e20207669657720757361626c65203d20636f6f6c646f776e2e726561647928295c6e202076696577206b6579646f776e203d206b6579646f776e2e6c6566745c6e7d5c6e5c6e23202d2d2d2d2042756666735c6e5c6e6b696e642070617373697665207b5c6e2020706172616d20737461743a2073746174735c6e2020766965772062756666207b20676976652073746174207d5c6e2020766965772072756e6e696e67203d203939395f3939395f3939395c6e7d5c6e5c6e6b696e64206275666620657874656e6473206361737461626c65207b5c6e2020706172616d206c617374696e675f6475726174696f6e2c20737461743a207374617473203d207b7d5c6e2020686173206c617374696e673a2074696d65725c6e5c6e2020666e206163742829207b206c617374696e672e6c656674203d206c6f6e676572286c617374696e675f6475726174696f6e29207d5c6e20206f6e20656c617073652874696d6529207b2073757065722874696d65293b206c617374696e672e6c656674202d3d2074696d65207d5c6e2020766965772062756666207b206966206c617374696e672e6163746976652829207b20676976652073746174207d207d5c6e2020766965772072756e6e696e67203d206c617374696e672e6c6566745c6e7d5c6e5c6e232045616368207573652061646473206120737461636b2c206576656e20612072656675736564206f6e652e205468657920616c6c20656e6420746f6765746865722e5c6e6b696e6420737461636b696e675f6275666620657874656e64732062756666207b5c6e2020706172616d206d6178696d756d5f737461636b5c6e202068617320737461636b3a20737461636b207b6d6178696d756d3a206d6178696d756d5f737461636b7d5c6e5c6e20206f6e20757365207b5c6e202020206966206e6f74206c617374696e672e6163746976652829207b20737461636b2e636f756e74203d2030207d5c6e20202020737461636b2e6164642831295c6e20202020737570657228295c6e20207d5c6e2020766965772062756666207b206966206c617374696e672e6163746976652829207b20676976652073746174202a20737461636b2e636f756e74207d207d5c6e20207669657720737461636b73203d206966206c617374696e672e6163746976652829207468656e20737461636b2e636f756e7420656c736520305c6e7d5c6e5c6e2320412062756666207061696420666f7220776974682061206368617267652c206f66207768696368206f6e6520636f6d6573206261636b2065766572792060636f6f6c646f776e5f6475726174696f6e602e5c6e6b696e6420636861726765645f6275666620657874656e64732062756666207b5c6e2020706172616d206d6178696d756d5f737461636b5c6e2020656e7375726520636f6f6c646f776e5f6475726174696f6e203e203020656c7365205c22636f6f6c646f776e5f6475726174696f6e2c207468652074696d6520666f722061206368617267652c206d7573742062652061626f766520305c225c6e202068617320636861726765733a2063686172676573207b5c6e20202020636f756e743a206d6178696d756d5f737461636b2c206d6178696d756d3a206d6178696d756d5f737461636b2c20706572696f643a20636f6f6c646f776e5f6475726174696f6e2c206c6566743a20636f6f6c646f776e5f6475726174696f6e5c6e20207d5c6e5c6e2020666e207061792829207b207265717569726520636861726765732e636f756e74203e20303b20636861726765732e636f756e74202d3d2031207d5c6e20206f6e20656c617073652874696d6529207b20636861726765732e72656368617267652874696d65293b206c617374696e672e6c656674202d3d2074696d653b20656c61707365642874696d6529207d5c6e20207669657720757361626c65203d206e6f742064697361626c655f76616c696469747920616e6420636861726765732e636f756e74203e20305c6e20207669657720636f6f6c646f776e203d20696620636861726765732e636f756e74203e2030207468656e203020656c736520636861726765732e6c6566745c6e20207669657720737461636b73203d20636861726765732e636f756e745c6e7d5c6e5c6e23205768696c65206974206c617374732c20607472696767657260206465616c732064616d6167652c2077697468206120636f6f6c646f776e206f6620697473206f776e2e5c6e6b696e64207472696767657265645f6275666620657874656e64732062756666207b5c6e2020706172616d20747269676765725f64616d6167652c20747269676765725f686974203d20312c20747269676765725f636f6f6c646f776e5f6475726174696f6e203d20305c6e202068617320747269676765725f636f6f6c646f776e3a2074696d65725c6e5c6e20206f6e2074726967676572207b5c6e202020206966206c617374696e672e616374697665282920616e6420747269676765725f636f6f6c646f776e2e72656164792829207b5c6e202020202020747269676765725f636f6f6c646f776e2e6c656674203d20747269676765725f636f6f6c646f776e5f6475726174696f6e5c6e2020202020206465616c28747269676765725f64616d6167652c20747269676765725f686974295c6e202020207d5c6e20207d5c6e20206f6e20656c617073652874696d6529207b2073757065722874696d65293b20747269676765725f636f6f6c646f776e2e6c656674202d3d2074696d65207d5c6e7d5c6e5c6e23202d2d2d2d2044616d616765206f7665722074696d655c6e5c6e6b696e6420646f745f61747461636b20657874656e64732061747461636b207b5c6e2020706172616d20646f745f64616d6167652c20646f745f6c617374696e675f6475726174696f6e5c6e20206f6e20757365207b20737570657228293b206166666c69637428646f745f64616d6167652c20646f745f6c617374696e675f6475726174696f6e29207d5c6e7d5c6e5c6e2320537566666572732064616d616765206f7665722074696d652e204974206e65656473206c697374656e696e675f616374696f6e73207b205c22242e656d69747465642e676c6f62616c2e6d6f625c223a206164645f646f74207d2e5c6e6b696e6420746172676574207b5c6e2020706172616d2070756c73655f696e74657276616c203d20313030305c6e2020656e737572652070756c73655f696e74657276616c203e203020656c7365205c2270756c73655f696e74657276616c206d7573742062652061626f766520305c225c6e202068617320646f74733a206166666c696374696f6e73207b6e6578745f70756c73653a2070756c73655f696e74657276616c7d5c6e5c6e20206f6e206164645f646f74286e616d652c2064616d6167652c206c617374696e675f74696d6529207b5c6e202020207661722069735f6e6577203d20747275655c6e20202020666f7220656e74727920696e20646f74732e656e7472696573207b5c6e202020202020696620656e7472792e736f75726365203d3d206e616d65207b5c6e2020202020202020656e7472792e64616d616765203d2064616d6167655c6e2020202020202020656e7472792e6c656674203d206c617374696e675f74696d655c6e202020202020202069735f6e6577203d2066616c73655c6e2020202020207d5c6e202020207d5c6e2020202069662069735f6e6577207b20646f74732e656e74726965732e70757368287b736f757263653a206e616d652c2064616d6167653a2064616d6167652c206c6566743a206c617374696e675f74696d657d29207d5c6e20207d5c6e5c6e202023205768617420616e20656e747279206c6f73657320617420612070756c73652e5c6e2020666e20776561722877616974656429203d2070756c73655f696e74657276616c5c6e5c6e20206f6e20656c617073652874696d6529207b5c6e2020202069662074696d65203c20646f74732e6e6578745f70756c7365207b5c6e202020202020646f74732e6e6578745f70756c7365202d3d2074696d655c6e20202020202072657475726e5c6e202020207d5c6e202020207661722072657374203d2074696d655c6e202020207768696c652072657374203e3d20646f74732e6e6578745f70756c7365207b5c6e202020202020666f7220656e74727920696e20646f74732e656e7472696573207b5c6e2020202020202020656e7472792e6c656674202d3d207765617228646f74732e6e6578745f70756c7365295c6e2020202020202020696620656e7472792e6c656674203e3d2030207b20656e7472792e7469636b73202b3d2031207d5c6e2020202020207d5c6e20202020202072657374202d3d20646f74732e6e6578745f70756c73655c6e202020202020646f74732e6e6578745f70756c7365203d2070756c73655f696e74657276616c5c6e202020207d5c6e20202020646f74732e6e6578745f70756c7365202d3d20726573745c6e20202020666f7220656e74727920696e20646f74732e656e7472696573207b5c6e202020202020696620656e7472792e7469636b73203e2030207b20646f7428656e7472792e736f757263652c20656e7472792e64616d6167652c20656e7472792e7469636b7329207d5c6e202020202020656e7472792e7469636b73203d20305c6e202020202020696620656e7472792e6c656674203c2030207b2064726f70207d5c6e202020207d5c6e20207d5c6e7d5c6e225d2c5b226368616e676573222c227374617473207b20706f776572202b3d20313030207d225d5d1201311a050a03616e6e2001280142040880a305'),
	(192, -2291054734733597898, 6479424131246069997, NULL, 'b3d068ff-1db5-8ea2-9cb3-9dee485cbc01', 2, 2, 'action_accepted', 'skills', 'USE "Battle Cry"', 'request-134', '\x1d20012a0c08adede2d90610e094958c013203616e6e3801420100e801051a2d0a150a0f64616d6167655f62795f736b696c6c12022a000a140a07656c6170736564120911000000000000000021fefbe579675c29ec'),
	(193, 1982551868197887994, 4758128402880764492, NULL, 'b3d068ff-1db5-8ea2-9cb3-9dee485cbc01', 3, 3, 'action_accepted', 'skills', 'CAST "Slash"', 'request-135', '\x1d20012a0c08adede2d90610c8bde398013203616e6e3801420100e801051a410a290a0f64616d6167655f62795f736b696c6c12162a140a120a05536c617368120911cdcccccccc84ac400a140a07656c61707365641209110000000000c082402102e410d73fb942aa'),
	(194, 9114146711023649421, 7709800517688444716, NULL, 'b3d068ff-1db5-8ea2-9cb3-9dee485cbc01', 4, 4, 'taken_back', 'skills', NULL, 'request-136', '\x1d20012a0c08adede2d90610d8a6c69f013203616e6e3801420100e8010510021801'),
	(195, 8604614617217753801, 8878871559635859585, NULL, 'b3d068ff-1db5-8ea2-9cb3-9dee485cbc01', 5, 5, 'action_accepted', 'skills', 'CAST "Flame Wheel"', 'request-137', '\x1d20012a0c08adede2d90610b88a9bad013203616e6e3801420100e801051a470a2f0a0f64616d6167655f62795f736b696c6c121c2a1a0a180a0b466c616d6520576865656c12091165666666662ea6400a140a07656c61707365641209110000000000406f40210c065ea3ced5bb93'),
	(196, 6271697140130009010, -5373559286376398076, NULL, 'b3d068ff-1db5-8ea2-9cb3-9dee485cbc01', 6, 6, 'action_accepted', 'skills', 'RESOLVE "Flame Wheel"', 'request-138', '\x1d20012a0c08adede2d90610d8d4bcb9013203616e6e3801420100e801051a470a2f0a0f64616d6167655f62795f736b696c6c121c2a1a0a180a0b466c616d6520576865656c12091165666666662ea6400a140a07656c61707365641209110000000000406f40219606fb9d280042c8'),
	(197, 7782433848014846264, 8744050963617926646, NULL, 'b3d068ff-1db5-8ea2-9cb3-9dee485cbc01', 7, 7, 'action_accepted', 'skills', 'KEYDOWNSTOP "Flame Wheel"', 'request-139', '\x1d20012a0c08adede2d9061090d3cdc4013203616e6e3801420100e801051a470a2f0a0f64616d6167655f62795f736b696c6c121c2a1a0a180a0b466c616d6520576865656c1209110000000000b0bf400a140a07656c6170736564120911000000000000000021e645bcb6fa87a464'),
	(198, -2722076001777006652, 5023065234351420423, NULL, 'b3d068ff-1db5-8ea2-9cb3-9dee485cbc01', 8, 9, 'action_accepted', 'skills', 'ELAPSE 2000', 'request-140', '\x1a20012a0c08adede2d90610c0b584d0013203616e6e3801e801051a2d0a150a0f64616d6167655f62795f736b696c6c12022a000a140a07656c61707365641209110000000000409f4021d20e0a1730b35a42'),
	(199, -2722076001777006652, NULL, NULL, 'b3d068ff-1db5-8ea2-9cb3-9dee485cbc01', 9, NULL, 'match_ended', 'skills', NULL, NULL, '\x1a20012a0c08adede2d90610c0b584d0013203616e6e3802e801050a0c0a0a46494748545f4f56455212083233333333efca401a0c0a0a46494748545f4f5645523a050a03616e6e'),
	(200, 7324309111236173894, 8905737332174855096, NULL, '70c37428-59bc-8b2a-8c56-fc196e39d7ec', 1, 1, 'match_created', 'skills', NULL, 'request-141', '\x1d20012a0c08adede2d90610a8d2d9db013203616e6e3801420100e801050a90020a06637573746f6d12002283025b5b226b6974222c22666f726d617420315c6e6b6974205c22627261776c65725c225c6e7374617420706f7765725c6e7374617473207b20706f776572203d20313030207d5c6e666e206869745f64616d6167652864616d6167652c206869742c20737461747329203d2064616d616765202a20686974202a2073746174732e706f776572202f203130305c6e6b696e6420737472696b65207b5c6e2020706172616d2064616d6167655c6e20206f6e20757365207b206465616c2864616d6167652c2031293b2064656c61792835303029207d5c6e7d5c6e736b696c6c205c224a61625c223a20737472696b65207b2064616d616765203d203830207d5c6e225d5d1201311a050a03616e6e2001280142040880a305'),
	(201, -5922500200719763650, -4946584212457006027, NULL, '70c37428-59bc-8b2a-8c56-fc196e39d7ec', 2, 2, 'action_accepted', 'skills', 'CAST "Jab"', 'request-142', '\x1d20012a0c08adede2d90610a8e3e2e4013203616e6e3801420100e801051a3f0a270a0f64616d6167655f62795f736b696c6c12142a120a100a034a616212091100000000000054400a140a07656c61707365641209110000000000407f40214ce55b7b1e145b0e'),
	(202, -4121138844817861868, -6193464770383852579, NULL, '70c37428-59bc-8b2a-8c56-fc196e39d7ec', 3, 4, 'seat_withdrew', 'skills', NULL, 'request-143', '\x1a20012a0c08adede2d90610d8f89aea013203616e6e3801e80105120652455349474e'),
	(203, -4121138844817861868, NULL, NULL, '70c37428-59bc-8b2a-8c56-fc196e39d7ec', 4, NULL, 'match_ended', 'skills', NULL, NULL, '\x1a20012a0c08adede2d90610d8f89aea013203616e6e3802e801050a080a0652455349474e120800000000000054401a0c0a0a5749544844524157414c3a050a03616e6e'),
	(204, -5212324903826895343, 4011312333509385110, NULL, 'd73c9ae7-5b90-8bc6-a8c1-339d21cb0255', 1, 1, 'match_created', 'blokus', NULL, 'request-144', '\x1d20012a0c08adede2d9061090fa9bfa013203616e6e3801420100e801050a360a09636c61737369635f3212290a150a0773636f72696e67120a1a08616476616e6365640a100a05737461727412071a0566697865641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(205, -8609763650475031929, -1473451882463710827, NULL, 'd447cbcd-0da8-8487-88f1-410387d7531d', 1, 1, 'match_created', 'blokus', NULL, 'request-145', '\x1d20012a0c08adede2d90610e0fecb87023203616e6e3801420100e801050a360a09636c61737369635f3312290a150a0773636f72696e67120a1a08616476616e6365640a100a05737461727412071a0566697865641201311a050a03616e6e1a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(206, 6288178584609562533, -4178248548223828647, NULL, '501eb5fa-e5ac-8d30-ac43-25f06e560ace', 1, 1, 'match_created', 'blokus', NULL, 'request-146', '\x1d20012a0c08adede2d90610b09da094023203616e6e3801420100e801050a300a0364756f12290a150a0773636f72696e67120a1a08616476616e6365640a100a05737461727412071a0566697865641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(207, 413603043474539623, -4436437702148170329, NULL, 'b9985695-e17a-8989-946c-4951aaa0212f', 1, 2, 'match_created', 'liars_dice', NULL, 'request-147', '\x1a20022a0c08adede2d90610c8a9a59e023203616e6e3801e801050a2c0a05746872656512230a0b0a046469636512031a01350a140a0774696d656f757412091a07666f72666569741201311a050a03616e6e1a050a03616e6e1a050a03616e6e2001280142040880a305620808011001180120016a20657b682afac5068dfe92752ffb70e293e76df7c42d17be8cd1d1989c8afe47a6722012d3622abce96bc5b735a94736000f5d1eaa7925169bea4bf3c7e2e6f04cba407a0f060606060606060606060606060606'),
	(208, 413603043474539623, NULL, NULL, 'b9985695-e17a-8989-946c-4951aaa0212f', 2, NULL, 'chance_drawn', 'liars_dice', NULL, NULL, '\x1d20022a0c08adede2d90610c8a9a59e023203616e6e3801420100e801050a0f020205050303040000000502040504120f0606060606060606060606060606061a1374686520646963652061726520726f6c6c65642a470a010012420a400a03637570123932370a091100000000000008400a091100000000000008400a091100000000000010400a091100000000000018400a091100000000000018402a470a010112420a400a03637570123932370a0911000000000000f03f0a0911000000000000f03f0a0911000000000000f03f0a091100000000000010400a091100000000000014402a470a010212420a400a03637570123932370a091100000000000008400a091100000000000014400a091100000000000014400a091100000000000018400a0911000000000000184031fa1268643dc772613801'),
	(209, 3449092337176867243, -330226400703895763, NULL, '570d580b-a943-811b-8dfd-6373ad5f302f', 1, 2, 'match_created', 'liars_dice', NULL, 'request-148', '\x1a20022a0c08adede2d90610c8eee7aa023203616e6e3801e801050a2b0a04666f757212230a0b0a046469636512031a01350a140a0774696d656f757412091a07666f72666569741201311a050a03616e6e1a050a03616e6e1a050a03616e6e1a050a03616e6e2001280142040880a305620808011001180120016a20e4c896812071520f377a4b75b3bc52f96b87d3cea2926b81a82711a583a61ff67220b68cef265d80f49d3298c9898cbb27f525d9fa4eb71c8682c9e923ede7a66fff7a140606060606060606060606060606060606060606'),
	(210, 3449092337176867243, NULL, NULL, '570d580b-a943-811b-8dfd-6373ad5f302f', 2, NULL, 'chance_drawn', 'liars_dice', NULL, NULL, '\x1d20022a0c08adede2d90610c8eee7aa023203616e6e3801420100e801050a140100050502050403000402040402010100050305121406060606060606060606060606060606060606061a1374686520646963652061726520726f6c6c65642a470a010012420a400a03637570123932370a0911000000000000f03f0a091100000000000000400a091100000000000008400a091100000000000018400a091100000000000018402a470a010112420a400a03637570123932370a0911000000000000f03f0a091100000000000010400a091100000000000014400a091100000000000014400a091100000000000018402a470a010212420a400a03637570123932370a091100000000000000400a091100000000000008400a091100000000000008400a091100000000000014400a091100000000000014402a470a010312420a400a03637570123932370a0911000000000000f03f0a091100000000000000400a091100000000000010400a091100000000000018400a091100000000000018403110936643d0db1f203801'),
	(211, 8774183029514911864, 5723974917635627555, NULL, '81eb76a5-1e95-84fd-974c-0cb62b505450', 1, 2, 'match_created', 'liars_dice', NULL, 'request-149', '\x1a20022a0c08adede2d906109899b8b7023203616e6e3801e801050a2b0a046669766512230a0b0a046469636512031a01350a140a0774696d656f757412091a07666f72666569741201311a050a03616e6e1a050a03616e6e1a050a03616e6e1a050a03616e6e1a050a03616e6e2001280142040880a305620808011001180120016a2022e313b2b0c73b7c178a8338ed1de2fca3e43bb0052a6b478d6ca345e82d6f7272207b3390f04386e8c2065a2e6a25a2b7abd6252ae5331332fa8d4d0a35612d10267a1906060606060606060606060606060606060606060606060606'),
	(212, 8774183029514911864, NULL, NULL, '81eb76a5-1e95-84fd-974c-0cb62b505450', 2, NULL, 'chance_drawn', 'liars_dice', NULL, NULL, '\x1d20022a0c08adede2d906109899b8b7023203616e6e3801420100e801050a19000400030102040005000005050101040204000501020202051219060606060606060606060606060606060606060606060606061a1374686520646963652061726520726f6c6c65642a470a010012420a400a03637570123932370a0911000000000000f03f0a0911000000000000f03f0a091100000000000000400a091100000000000010400a091100000000000014402a470a010112420a400a03637570123932370a0911000000000000f03f0a0911000000000000f03f0a091100000000000008400a091100000000000014400a091100000000000018402a470a010212420a400a03637570123932370a0911000000000000f03f0a091100000000000000400a091100000000000000400a091100000000000018400a091100000000000018402a470a010312420a400a03637570123932370a0911000000000000f03f0a091100000000000008400a091100000000000014400a091100000000000014400a091100000000000018402a470a010412420a400a03637570123932370a091100000000000000400a091100000000000008400a091100000000000008400a091100000000000008400a09110000000000001840315898cb71b443799f3801'),
	(213, 1146438144857513131, 2384269256673865210, NULL, '5f9eb14b-75c6-8fe5-b720-78df5f341e31', 1, 2, 'match_created', 'liars_dice', NULL, 'request-150', '\x1a20022a0c08adede2d90610d09b9bc3023203616e6e3801e801050a2a0a0373697812230a0b0a046469636512031a01350a140a0774696d656f757412091a07666f72666569741201311a050a03616e6e1a050a03616e6e1a050a03616e6e1a050a03616e6e1a050a03616e6e1a050a03616e6e2001280142040880a305620808011001180120016a20fc9f13dc618c1659afd2769edad799ceb72b20ac45cb4ba617bf733d632ce26272209a77ef4988d064d84d3055c1fbaa8b4ceb8ebf49158a9409721a03485dd8fc117a1e060606060606060606060606060606060606060606060606060606060606'),
	(214, 1146438144857513131, NULL, NULL, '5f9eb14b-75c6-8fe5-b720-78df5f341e31', 2, NULL, 'chance_drawn', 'liars_dice', NULL, NULL, '\x1d20022a0c08adede2d90610d09b9bc3023203616e6e3801420100e801050a1e030104050100030003010103040200000102020005020301020004010104121e0606060606060606060606060606060606060606060606060606060606061a1374686520646963652061726520726f6c6c65642a470a010012420a400a03637570123932370a091100000000000000400a091100000000000000400a091100000000000010400a091100000000000014400a091100000000000018402a470a010112420a400a03637570123932370a0911000000000000f03f0a0911000000000000f03f0a091100000000000000400a091100000000000010400a091100000000000010402a470a010212420a400a03637570123932370a0911000000000000f03f0a091100000000000000400a091100000000000008400a091100000000000010400a091100000000000014402a470a010312420a400a03637570123932370a0911000000000000f03f0a0911000000000000f03f0a091100000000000000400a091100000000000008400a091100000000000008402a470a010412420a400a03637570123932370a091100000000000000400a091100000000000008400a091100000000000008400a091100000000000010400a091100000000000018402a470a010512420a400a03637570123932370a0911000000000000f03f0a091100000000000000400a091100000000000000400a091100000000000014400a0911000000000000144031477f47aef3a344c23801'),
	(215, 1338947968870112427, 1249868020174311183, NULL, '6b526c57-b819-813a-89a4-8e4699e47e89', 1, 1, 'match_created', 'shogi', NULL, 'request-151', '\x1d20012a0c08adede2d90610b8f8b7cc023203616e6e3801420101e801050a6d0a056c616e636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f637265646974120911000000000000f03f0a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(216, 4667022353086832234, 5537815660033814003, NULL, 'f5e8efc5-beec-88d3-9ada-38f628afcaae', 1, 1, 'match_created', 'shogi', NULL, 'request-152', '\x1d20012a0c08adede2d90610e8d1eed8023203616e6e3801420101e801050a730a0b72696768745f6c616e636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f637265646974120911000000000000f03f0a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(217, 6717021403173960781, 1115428069221098123, NULL, '144dea4d-6af3-8685-8caa-74b1ac646182', 1, 1, 'match_created', 'shogi', NULL, 'request-153', '\x1d20012a0c08adede2d90610b891c7e0023203616e6e3801420101e801050a6e0a06626973686f7012640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000014400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(218, -6321385286468077254, -8632663468927169449, NULL, '7ae7eb20-7a5f-8a0e-9f5f-56febc4c2066', 1, 1, 'match_created', 'shogi', NULL, 'request-154', '\x1d20012a0c08adede2d90610e8d28beb023203616e6e3801420101e801050a6c0a04726f6f6b12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000014400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(219, 7075376500657156346, -2831629852163057795, NULL, 'a72a4e4b-e4a9-8e0a-a9c9-c15935159489', 1, 1, 'match_created', 'shogi', NULL, 'request-155', '\x1d20012a0c08adede2d90610f8afe6f5023203616e6e3801420101e801050a720a0a726f6f6b5f6c616e636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000018400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(220, 3557555768422630018, -4436039389494705162, NULL, '65e0f940-5602-82c6-bfd6-7dcfbe2b37e2', 1, 1, 'match_created', 'shogi', NULL, 'request-156', '\x1d20012a0c08adede2d90610b0cfe682033203616e6e3801420101e801050a710a0974776f5f706965636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000024400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(221, -7379619900462798512, 4414730913641093229, NULL, '00949869-736e-8d63-847c-69f79249173e', 1, 1, 'match_created', 'shogi', NULL, 'request-157', '\x1d20012a0c08adede2d90610908e808c033203616e6e3801420101e801050a730a0b74687265655f706965636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000026400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(222, -1321222242944276302, -8335570127480472262, NULL, 'fa692e15-3647-8edc-a92b-249420c1b81d', 1, 1, 'match_created', 'shogi', NULL, 'request-158', '\x1d20012a0c08adede2d9061098c08b95033203616e6e3801420101e801050a720a0a666f75725f706965636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000028400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(223, -3320014290261405745, -3264199899725941474, NULL, '14d6f4c3-ce40-8f10-8e84-98c6df1c5a2b', 1, 1, 'match_created', 'shogi', NULL, 'request-159', '\x1d20012a0c08adede2d90610f88cca9e033203616e6e3801420101e801050a720a0a666976655f706965636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f6372656469741209110000000000002a400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(224, 8991365227556963955, 15493148085588764, NULL, 'd848441f-3df8-892a-bfda-456c31757d3a', 1, 1, 'match_created', 'shogi', NULL, 'request-160', '\x1d20012a0c08adede2d90610a0bffaac033203616e6e3801420101e801050a770a0f6c6566745f666976655f706965636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f6372656469741209110000000000002a400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(225, 3883052474764439380, -2022672311237160017, NULL, 'fa248002-597d-870a-ad78-4e70444baab8', 1, 1, 'match_created', 'shogi', NULL, 'request-161', '\x1d20012a0c08adede2d906109886e2b6033203616e6e3801420101e801050a710a097369785f706965636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f6372656469741209110000000000002c400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(264, 8557754487223309933, 0, NULL, '2fd22d96-e073-836e-9f87-84c20f59d86d', 1, 2, 'match_created', 'shogi', NULL, 'import', '\x1d20012a0c08aeede2d90610e8ea96be013203616e6e3801420100e801040a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022802'),
	(226, -2054972996058397471, 2726432222094608099, NULL, '461441fa-c4e4-8320-ac1d-23fd857872c6', 1, 1, 'match_created', 'shogi', NULL, 'request-162', '\x1d20012a0c08adede2d90610d8c0e9c2033203616e6e3801420101e801050a780a106c6566745f736576656e5f706965636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f6372656469741209110000000000002e400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(227, 8005484655025124002, -3504512284024771484, NULL, 'cb943748-ad41-8fea-a7c2-0c204f797662', 1, 1, 'match_created', 'shogi', NULL, 'request-163', '\x1d20012a0c08adede2d9061088a0a7cc033203616e6e3801420101e801050a790a1172696768745f736576656e5f706965636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f6372656469741209110000000000002e400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(228, 652713079057164019, -5488660338755750566, NULL, 'f4e7cc22-eb84-8648-95f1-22cc2b838741', 1, 1, 'match_created', 'shogi', NULL, 'request-164', '\x1d20012a0c08adede2d90610c0f7cad5033203616e6e3801420101e801050a730a0b65696768745f706965636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000030400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(229, -5801669467157783627, 3148565653791018473, NULL, '3d80f210-63d1-8e05-808c-6784aa4c832f', 1, 1, 'match_created', 'shogi', NULL, 'request-165', '\x1b20012a0a08aeede2d9061088de413203616e6e3801420101e801050a710a0974656e5f706965636512640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000032400a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2001280142040880a305'),
	(230, 6102639488228060572, 0, NULL, '12b211d4-333d-8a5d-903b-689d0d01c52a', 1, 4, 'match_created', 'shogi', NULL, 'import', '\x1c20012a0b08aeede2d90610b8bded0f3203616e6e3801420100e801040a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022802'),
	(231, 6102639488228060572, NULL, NULL, '12b211d4-333d-8a5d-903b-689d0d01c52a', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1c20012a0b08aeede2d90610b8bded0f3203616e6e3801420101e801041a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(232, 6102639488228060572, NULL, NULL, '12b211d4-333d-8a5d-903b-689d0d01c52a', 3, NULL, 'action_accepted', 'shogi', '3c3d', NULL, '\x1c20012a0b08aeede2d90610b8bded0f3203616e6e3801420100e8010408011a2c0a170a086a6170616e657365120b1a09efbc93e59b9be6ada90a110a077765737465726e12061a04502d3364212d7b5d4c407b940f'),
	(233, 6102639488228060572, NULL, NULL, '12b211d4-333d-8a5d-903b-689d0d01c52a', 4, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1920012a0b08aeede2d90610b8bded0f3203616e6e3802e801040a0b0a0652455349474e120101121000000000000000000000000000000000220b0a0652455349474e1201013a003a00'),
	(234, -6843308722371629133, -1031729362225882182, NULL, 'a2e538d2-7e87-8d3a-b523-66f8f426cb76', 1, 2, 'match_created', 'shogi', NULL, 'request-167', '\x1c20012a0b08aeede2d90610a0a598213203616e6e3801420100e801040a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a050a03616e6e2003280242040880a3054a2a0a2431326232313164342d333333642d386135642d393033622d36383964306430316335326110021801'),
	(235, -6843308722371629133, NULL, NULL, 'a2e538d2-7e87-8d3a-b523-66f8f426cb76', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1c20012a0b08aeede2d90610a0a598213203616e6e3801420101e801041a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(236, 716260353249866169, 0, NULL, 'ce6f8bc3-1028-8244-98b0-a2d077eed3e9', 1, 4, 'match_created', 'shogi', NULL, 'import', '\x1c20012a0b08aeede2d90610e0ecb5403203616e6e3801420100e801040a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022802'),
	(237, 716260353249866169, NULL, NULL, 'ce6f8bc3-1028-8244-98b0-a2d077eed3e9', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1c20012a0b08aeede2d90610e0ecb5403203616e6e3801420101e801041a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(238, 716260353249866169, NULL, NULL, 'ce6f8bc3-1028-8244-98b0-a2d077eed3e9', 3, NULL, 'action_accepted', 'shogi', '3c3d', NULL, '\x1c20012a0b08aeede2d90610e0ecb5403203616e6e3801420100e8010408011a2c0a170a086a6170616e657365120b1a09efbc93e59b9be6ada90a110a077765737465726e12061a04502d3364212d7b5d4c407b940f'),
	(239, 716260353249866169, NULL, NULL, 'ce6f8bc3-1028-8244-98b0-a2d077eed3e9', 4, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1920012a0b08aeede2d90610e0ecb5403203616e6e3802e801040a0c0a07464f5246454954120101121000000000000000000000000000000000220c0a07464f52464549541201013a003a00'),
	(240, -540442058431234605, 0, NULL, 'f936d3b3-90aa-84e8-9698-93772388c728', 1, 4, 'match_created', 'shogi', NULL, 'import', '\x1c20012a0b08aeede2d90610a8bcab543203616e6e3801420100e801040a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022802'),
	(241, -540442058431234605, NULL, NULL, 'f936d3b3-90aa-84e8-9698-93772388c728', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1c20012a0b08aeede2d90610a8bcab543203616e6e3801420101e801041a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(242, -540442058431234605, NULL, NULL, 'f936d3b3-90aa-84e8-9698-93772388c728', 3, NULL, 'action_accepted', 'shogi', '3c3d', NULL, '\x1c20012a0b08aeede2d90610a8bcab543203616e6e3801420100e8010408011a2c0a170a086a6170616e657365120b1a09efbc93e59b9be6ada90a110a077765737465726e12061a04502d3364212d7b5d4c407b940f'),
	(243, -540442058431234605, NULL, NULL, 'f936d3b3-90aa-84e8-9698-93772388c728', 4, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1920012a0b08aeede2d90610a8bcab543203616e6e3802e801040a0b0a0652455349474e120101121000000000000000000000000000000000220b0a0652455349474e1201013a003a00'),
	(244, 4485503310007626099, 0, NULL, 'bd2fe7ba-f808-8ed9-a07a-c1534d34d63b', 1, 4, 'match_created', 'shogi', NULL, 'import', '\x1c20012a0b08aeede2d90610f0b1c4663203616e6e3801420100e801040a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022802'),
	(245, 4485503310007626099, NULL, NULL, 'bd2fe7ba-f808-8ed9-a07a-c1534d34d63b', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1c20012a0b08aeede2d90610f0b1c4663203616e6e3801420101e801041a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(246, 4485503310007626099, NULL, NULL, 'bd2fe7ba-f808-8ed9-a07a-c1534d34d63b', 3, NULL, 'action_accepted', 'shogi', '3c3d', NULL, '\x1c20012a0b08aeede2d90610f0b1c4663203616e6e3801420100e8010408011a2c0a170a086a6170616e657365120b1a09efbc93e59b9be6ada90a110a077765737465726e12061a04502d3364212d7b5d4c407b940f'),
	(247, 4485503310007626099, NULL, NULL, 'bd2fe7ba-f808-8ed9-a07a-c1534d34d63b', 4, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1920012a0b08aeede2d90610f0b1c4663203616e6e3802e801040a0b0a0652455349474e120101121000000000000000000000000000000000220b0a0652455349474e1201013a003a00'),
	(248, -2530697195062628185, 0, NULL, 'e8c6368d-8a64-88a6-9661-1395628528c5', 1, 4, 'match_created', 'shogi', NULL, 'import', '\x1d20012a0c08aeede2d90610c088df8d013203616e6e3801420100e801040a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022802'),
	(249, -2530697195062628185, NULL, NULL, 'e8c6368d-8a64-88a6-9661-1395628528c5', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1d20012a0c08aeede2d90610c088df8d013203616e6e3801420101e801041a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(250, -2530697195062628185, NULL, NULL, 'e8c6368d-8a64-88a6-9661-1395628528c5', 3, NULL, 'action_accepted', 'shogi', '3c3d', NULL, '\x1d20012a0c08aeede2d90610c088df8d013203616e6e3801420100e8010408011a2c0a170a086a6170616e657365120b1a09efbc93e59b9be6ada90a110a077765737465726e12061a04502d3364212d7b5d4c407b940f'),
	(251, -2530697195062628185, NULL, NULL, 'e8c6368d-8a64-88a6-9661-1395628528c5', 4, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1a20012a0c08aeede2d90610c088df8d013203616e6e3802e801040a0b0a0652455349474e120101121000000000000000000000000000000000220b0a0652455349474e1201013a003a00'),
	(252, -7552613661357362392, 0, NULL, '4794f7fc-e1d3-8aa3-ae8c-a2a791de3f8b', 1, 4, 'match_created', 'shogi', NULL, 'import', '\x1d20012a0c08aeede2d90610e8a6dda0013203616e6e3801420100e801040a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022802'),
	(253, -7552613661357362392, NULL, NULL, '4794f7fc-e1d3-8aa3-ae8c-a2a791de3f8b', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1d20012a0c08aeede2d90610e8a6dda0013203616e6e3801420101e801041a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(254, -7552613661357362392, NULL, NULL, '4794f7fc-e1d3-8aa3-ae8c-a2a791de3f8b', 3, NULL, 'action_accepted', 'shogi', '3c3d', NULL, '\x1d20012a0c08aeede2d90610e8a6dda0013203616e6e3801420100e8010408011a2c0a170a086a6170616e657365120b1a09efbc93e59b9be6ada90a110a077765737465726e12061a04502d3364212d7b5d4c407b940f'),
	(255, -7552613661357362392, NULL, NULL, '4794f7fc-e1d3-8aa3-ae8c-a2a791de3f8b', 4, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1a20012a0c08aeede2d90610e8a6dda0013203616e6e3802e801040a0b0a0652455349474e120101121000000000000000000000000000000000220b0a0652455349474e1201013a003a00'),
	(256, -4667431101884318947, 0, NULL, 'd07edd66-6083-807d-a3e4-41d6a7499801', 1, 4, 'match_created', 'shogi', NULL, 'import', '\x1d20012a0c08aeede2d90610b0bc9eb0013203616e6e3801420100e801040a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022802'),
	(257, -4667431101884318947, NULL, NULL, 'd07edd66-6083-807d-a3e4-41d6a7499801', 2, NULL, 'action_accepted', 'shogi', '7g7f', NULL, '\x1d20012a0c08aeede2d90610b0bc9eb0013203616e6e3801420101e801041a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(258, -4667431101884318947, NULL, NULL, 'd07edd66-6083-807d-a3e4-41d6a7499801', 3, NULL, 'action_accepted', 'shogi', '3c3d', NULL, '\x1d20012a0c08aeede2d90610b0bc9eb0013203616e6e3801420100e8010408011a2c0a170a086a6170616e657365120b1a09efbc93e59b9be6ada90a110a077765737465726e12061a04502d3364212d7b5d4c407b940f'),
	(259, -4667431101884318947, NULL, NULL, 'd07edd66-6083-807d-a3e4-41d6a7499801', 4, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1a20012a0c08aeede2d90610b0bc9eb0013203616e6e3802e801040a0b0a0652455349474e120101121000000000000000000000000000000000220b0a0652455349474e1201013a003a00'),
	(260, 8557754487223309933, 0, NULL, 'bd40fa94-5e37-8c95-8c20-e20c292e3fbc', 1, 2, 'match_created', 'shogi', NULL, 'import', '\x1d20012a0c08aeede2d90610b8a489be013203616e6e3801420100e801040a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022802'),
	(261, 8557754487223309933, NULL, NULL, 'bd40fa94-5e37-8c95-8c20-e20c292e3fbc', 2, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1a20012a0c08aeede2d90610b8a489be013203616e6e3802e801040a0e0a09434845434b4d415445120101121000000000000000000000000000000000220e0a09434845434b4d4154451201013a003a00'),
	(262, 8557754487223309933, 0, NULL, 'd3ccec50-8a81-8873-bd17-2a9c0f1233b9', 1, 2, 'match_created', 'shogi', NULL, 'import', '\x1d20012a0c08aeede2d90610d0f894be013203616e6e3801420100e801040a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022802'),
	(263, 8557754487223309933, NULL, NULL, 'd3ccec50-8a81-8873-bd17-2a9c0f1233b9', 2, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1a20012a0c08aeede2d90610d0f894be013203616e6e3802e801040a0c0a0754494d455f5550120101121000000000000000000000000000000000220c0a0754494d455f55501201013a003a00'),
	(265, 8557754487223309933, NULL, NULL, '2fd22d96-e073-836e-9f87-84c20f59d86d', 2, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1a20012a0c08aeede2d90610e8ea96be013203616e6e3802e801040a090a04464f554c12010112100000000000000000000000000000000022090a04464f554c1201013a003a00'),
	(266, 8557754487223309933, 0, NULL, 'e1826f9a-355f-8177-a617-b9c146fc078a', 1, 2, 'match_created', 'shogi', NULL, 'import', '\x1d20012a0c08aeede2d9061090ae98be013203616e6e3801420100e801040a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022802'),
	(267, 8557754487223309933, NULL, NULL, 'e1826f9a-355f-8177-a617-b9c146fc078a', 2, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1a20012a0c08aeede2d9061090ae98be013203616e6e3802e801040a100a0b4445434c41524154494f4e12010012100000000000000000000000000000000022100a0b4445434c41524154494f4e1201003a003a00'),
	(268, 8557754487223309933, 0, NULL, '5836edba-779b-8938-b3c6-fd586210faba', 1, 2, 'match_created', 'shogi', NULL, 'import', '\x1d20012a0c08aeede2d90610b8f199be013203616e6e3801420100e801040a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022802'),
	(269, 8557754487223309933, NULL, NULL, '5836edba-779b-8938-b3c6-fd586210faba', 2, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1a20012a0c08aeede2d90610b8f199be013203616e6e3802e801040a0c0a0a52455045544954494f4e121000000000000000000000000000000000220c0a0a52455045544954494f4e3a003a00'),
	(270, 8557754487223309933, 0, NULL, '0cf96693-0ca1-8230-ad46-d4809d9a7f39', 1, 2, 'match_created', 'shogi', NULL, 'import', '\x1d20012a0c08aeede2d90610c0929cbe013203616e6e3801420100e801040a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022802'),
	(271, 8557754487223309933, NULL, NULL, '0cf96693-0ca1-8230-ad46-d4809d9a7f39', 2, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1a20012a0c08aeede2d90610c0929cbe013203616e6e3802e801040a090a07494d504153534512100000000000000000000000000000000022090a07494d50415353453a003a00'),
	(272, 8557754487223309933, 0, NULL, '11ba759f-990f-85a6-b77a-eeadf24e9417', 1, 2, 'match_created', 'shogi', NULL, 'import', '\x1d20012a0c08aeede2d9061080ce9dbe013203616e6e3801420100e801040a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022802'),
	(273, 8557754487223309933, NULL, NULL, '11ba759f-990f-85a6-b77a-eeadf24e9417', 2, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1a20012a0c08aeede2d9061080ce9dbe013203616e6e3802e801040a060a044452415712100000000000000000000000000000000022060a04445241573a003a00'),
	(274, 8557754487223309933, 0, NULL, '9b9ec4c5-6361-8a36-bc51-1cabdf0b65c0', 1, 2, 'match_created', 'shogi', NULL, 'import', '\x1d20012a0c08aeede2d90610d8819fbe013203616e6e3801420100e801040a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022802'),
	(275, 8557754487223309933, NULL, NULL, '9b9ec4c5-6361-8a36-bc51-1cabdf0b65c0', 2, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1a20012a0c08aeede2d90610d8819fbe013203616e6e3802e801040a0c0a0a4d4f56455f4c494d4954121000000000000000000000000000000000220c0a0a4d4f56455f4c494d49543a003a00'),
	(276, 8557754487223309933, 0, NULL, '810021ab-95d3-8cb8-a4df-47ba3517c194', 1, 2, 'match_created', 'shogi', NULL, 'import', '\x1d20012a0c08aeede2d9061098bda0be013203616e6e3801420100e801040a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022802'),
	(277, 8557754487223309933, NULL, NULL, '810021ab-95d3-8cb8-a4df-47ba3517c194', 2, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1a20012a0c08aeede2d9061098bda0be013203616e6e3802e801040a0d0a0b494e544552525550544544121000000000000000000000000000000000220d0a0b494e5445525255505445443a003a00'),
	(278, 8557754487223309933, 0, NULL, 'a80b53db-cc9e-8d6a-bfa2-002d6041dca8', 1, 2, 'match_created', 'shogi', NULL, 'import', '\x1d20012a0c08aeede2d90610c080a2be013203616e6e3801420100e801040a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022802'),
	(279, 8557754487223309933, NULL, NULL, 'a80b53db-cc9e-8d6a-bfa2-002d6041dca8', 2, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1a20012a0c08aeede2d90610c080a2be013203616e6e3802e801040a090a074e4f5f4d41544512100000000000000000000000000000000022090a074e4f5f4d4154453a003a00'),
	(280, 8557754487223309933, 0, NULL, '2e1be5c7-89df-8ccf-aef5-da756ecaba79', 1, 2, 'match_created', 'shogi', NULL, 'import', '\x1d20012a0c08aeede2d90610c8a4a3be013203616e6e3801420100e801040a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a001a0020022802'),
	(281, 8557754487223309933, NULL, NULL, '2e1be5c7-89df-8ccf-aef5-da756ecaba79', 2, NULL, 'match_ended', 'shogi', NULL, NULL, '\x1a20012a0c08aeede2d90610c8a4a3be013203616e6e3802e801040a090a074e4f5f4d41544512100000000000000000000000000000000022090a074e4f5f4d4154453a003a00'),
	(282, 6463754899872052487, 0, NULL, '042bab12-cff7-8b55-8ee6-a0b7f54d5aae', 1, 4, 'match_created', 'blokus', NULL, 'import', '\x1d20012a0c08aeede2d90610e8fabacc013203616e6e3801420100e801040a300a0364756f12290a150a0773636f72696e67120a1a08616476616e6365640a100a05737461727412071a0566697865641201311a001a0020022802'),
	(283, 6463754899872052487, NULL, NULL, '042bab12-cff7-8b55-8ee6-a0b7f54d5aae', 2, NULL, 'action_accepted', 'blokus', 'e10', NULL, '\x1d20012a0c08aeede2d90610e8fabacc013203616e6e3801420101e801041a230a130a06636f6c6f7572120911000000000000f03f0a0c0a05706965636512031a013121c6faa96ffc9fc28c'),
	(284, 6463754899872052487, NULL, NULL, '042bab12-cff7-8b55-8ee6-a0b7f54d5aae', 3, NULL, 'action_accepted', 'blokus', 'j5', NULL, '\x1d20012a0c08aeede2d90610e8fabacc013203616e6e3801420100e8010408011a230a130a06636f6c6f757212091100000000000000400a0c0a05706965636512031a0131215fce1b0ae3900c78'),
	(285, 6463754899872052487, NULL, NULL, '042bab12-cff7-8b55-8ee6-a0b7f54d5aae', 4, NULL, 'match_ended', 'blokus', NULL, NULL, '\x1a20012a0c08aeede2d90610e8fabacc013203616e6e3802e801040a0f0a0a5749544844524157414c1201011210000000000000f03f000000000000f03f220f0a0a5749544844524157414c1201013a003a00'),
	(286, 8004838725498231746, 0, NULL, '661de46e-cb0c-8880-bffe-17cffcf1b4ec', 1, 6, 'match_created', 'blokus', NULL, 'import', '\x1d20012a0c08aeede2d90610d8c78dd8013203616e6e3801420100e801040a340a07636c617373696312290a150a0773636f72696e67120a1a08616476616e6365640a100a05737461727412071a0566697865641201311a001a001a001a0020022802'),
	(287, 8004838725498231746, NULL, NULL, '661de46e-cb0c-8880-bffe-17cffcf1b4ec', 2, NULL, 'action_accepted', 'blokus', 'a20', NULL, '\x1d20012a0c08aeede2d90610d8c78dd8013203616e6e3801420101e801041a230a130a06636f6c6f7572120911000000000000f03f0a0c0a05706965636512031a01312112e939582a20ea62'),
	(288, 8004838725498231746, NULL, NULL, '661de46e-cb0c-8880-bffe-17cffcf1b4ec', 3, NULL, 'seat_withdrew', 'blokus', NULL, NULL, '\x1d20012a0c08aeede2d90610d8c78dd8013203616e6e3801420102e801040801120652455349474e'),
	(289, 8004838725498231746, NULL, NULL, '661de46e-cb0c-8880-bffe-17cffcf1b4ec', 4, NULL, 'position_set', 'blokus', NULL, NULL, '\x1d20012a0c08aeede2d90610d8c78dd8013203616e6e3801420100e801040a0f2d2f2d2f2d2f2d2031206f75743a31'),
	(290, 8004838725498231746, NULL, NULL, '661de46e-cb0c-8880-bffe-17cffcf1b4ec', 5, NULL, 'action_accepted', 'blokus', 'a20,b20', NULL, '\x1d20012a0c08aeede2d90610d8c78dd8013203616e6e3801420102e801041a230a130a06636f6c6f7572120911000000000000f03f0a0c0a05706965636512031a013221b24375c656df085a'),
	(291, 8004838725498231746, NULL, NULL, '661de46e-cb0c-8880-bffe-17cffcf1b4ec', 6, NULL, 'match_ended', 'blokus', NULL, NULL, '\x1a20012a0c08aeede2d90610d8c78dd8013203616e6e3802e801040a0c0a0a554e46494e4953484544122000000000000000400000000000000000000000000000000000000000000000003a003a003a003a00'),
	(292, -5082910177043180222, 0, NULL, 'c00d2374-35a7-8c78-a0f2-a3cd0171a42c', 1, 3, 'match_created', 'skills', NULL, 'import', '\x1d20012a0c08aeede2d90610c8cdc4e6013203616e6e3801420100e801040a9a5b0a05656d62657212170a150a0866696768745f6d731209110000000000407f4022f75a5b5b22656d6265722e6b6974222c22232054686520456d626572204b6e696768742c20616e20696e76656e74656420636c61737320746f206c6561726e2066726f6d2e2054696d65732061726520696e206d696c6c697365636f6e64732e5c6e2320536c6173686573206275696c6420686561742c20616e64204572757074696f6e207370656e64732069743a20746865206d6f726520686561742c207468652068617264657220697420686974732e5c6e666f726d617420315c6e6b6974205c22656d6265725c225c6e736f75726365205c22696e76656e74656420666f7220746562616e5c225c6e617373756d6573205c226c6576656c2035302c2077697468206120706c61696e2073776f72645c225c6e5c6e232054616b657320696e2061747461636b2c20627566662c206368616e6e656c20616e6420746865206f7468657220636f6d6d6f6e206b696e64732e5c6e75736520636f6d6d6f6e5c6e5c6e23205468652067616d6527732073746174732e2054776f20616d6f756e7473206f6620612073746174206164642075702c20756e6c6573732069742068617320616e6f746865722072756c652e5c6e7374617420706f7765722c20637269745f6368616e63652c20637269745f626f6e75735c6e7374617420667572793a20636f6d706f756e645c6e5c6e2320546869732063686172616374657227732e5c6e7374617473207b20706f776572203d20313230302c20637269745f6368616e6365203d2032352c20637269745f626f6e7573203d203530207d5c6e5c6e23204120736b696c6c27732064616d61676520697320612070657263656e74616765206f6620706f7765722e204e6f7468696e672069732072616e646f6d2c20736f20637269746963616c206869747320636f756e7420617420746865697220617665726167652e5c6e666e206869745f64616d6167652864616d6167652c206869742c20737461747329207b5c6e20206c657420637269746963616c203d2031202b206d696e2873746174732e637269745f6368616e63652c2031303029202f20313030202a2073746174732e637269745f626f6e7573202f203130305c6e202072657475726e2064616d616765202f20313030202a20686974202a2073746174732e706f776572202a20637269746963616c202a202831202b2073746174732e66757279202f20313030295c6e7d5c6e666e20646f745f64616d6167652864616d6167652c206869742c20737461747329203d2064616d616765202f20313030202a20686974202a2073746174732e706f7765725c6e5c6e232054686520636c6173732773206f776e206d656368616e69632074616b65732074776f206b696e64732e2054686973206f6e65206b656570732074686520686561742e2e2e5c6e6b696e64206675726e616365207b5c6e2020706172616d2063617061636974795c6e202068617320686561743a20737461636b207b6d6178696d756d3a2063617061636974797d5c6e20206f6e2073746f6b65207b20686561742e616464283129207d5c6e20207669657720737461636b73203d20686561742e636f756e745c6e7d5c6e5c6e23202e2e2e616e642074686973206f6e65207370656e64732069742e206062696e6460207265616368657320616e20656e74697479207468617420616e6f7468657220736b696c6c206f776e732e5c6e6b696e64206572757074696f6e20657874656e64732061747461636b207b5c6e2020706172616d2064616d6167655f7065725f686561745c6e202062696e6420686561743a20737461636b5c6e5c6e20206f6e20757365207b5c6e202020207265717569726520686561742e636f756e74203e20305c6e20202020737570657228295c6e20207d5c6e2020666e206163742829207b5c6e202020206465616c2864616d616765202b2064616d6167655f7065725f68656174202a20686561742e636f756e742c20686974295c6e20202020686561742e636f756e74203d20305c6e20207d5c6e20207669657720757361626c65203d207375706572282920616e6420686561742e636f756e74203e20305c6e7d5c6e5c6e736b696c6c205c22486561745c223a206675726e616365207b5c6e20206361706163697479203d20355c6e202023205768656e6576657220536c617368206465616c732064616d6167652c206073746f6b65602072756e7320617420746865207374617274206f6620746865206e65787420706c61792e5c6e20206c697374656e696e675f616374696f6e73207b205c22536c6173682e7573652e656d69747465642e676c6f62616c2e64616d6167655c223a2073746f6b65207d5c6e7d5c6e5c6e736b696c6c205c22536c6173685c223a2061747461636b207b2064616d616765203d2039302c20686974203d20322c2064656c6179203d20363030207d5c6e5c6e736b696c6c205c224572757074696f6e5c223a206572757074696f6e207b5c6e2020616c696173205c2265727570745c225c6e202064616d616765203d203230302c2064616d6167655f7065725f68656174203d203135302c20636f6f6c646f776e5f6475726174696f6e203d20363030302c2064656c6179203d203930305c6e20206d6f646966696572203d207b637269745f6368616e63653a2032357d5c6e202062696e6473207b20686561743a205c22486561745c222e68656174207d5c6e7d5c6e5c6e736b696c6c205c22466972656272616e645c223a20646f745f61747461636b207b5c6e2020616c696173205c226272616e645c225c6e202064616d616765203d203132302c20646f745f64616d616765203d2036302c20646f745f6c617374696e675f6475726174696f6e203d2031305f3030305c6e2020636f6f6c646f776e5f6475726174696f6e203d2031305f3030302c2064656c6179203d203630305c6e7d5c6e5c6e736b696c6c205c22466c616d6520576865656c5c223a206368616e6e656c207b5c6e2020616c696173205c22776865656c5c225c6e202064616d616765203d203134302c2064656c6179203d203235302c206d6178696d756d5f6b6579646f776e5f74696d65203d20333030305c6e202066696e6973685f64616d616765203d203430302c2066696e6973685f686974203d20315c6e2020636f6f6c646f776e5f6475726174696f6e203d2032305f3030302c206b6579646f776e5f707265706172655f64656c6179203d203235302c206b6579646f776e5f656e645f64656c6179203d203530305c6e7d5c6e5c6e736b696c6c205c2243696e646572205370726974655c223a20706572696f646963207b5c6e2020616c696173205c227370726974655c225c6e2020706572696f6469635f64616d616765203d2037302c20706572696f6469635f696e74657276616c203d20313530302c206c617374696e675f6475726174696f6e203d2032305f3030305c6e2020636f6f6c646f776e5f6475726174696f6e203d2032355f3030302c2064656c6179203d203435305c6e7d5c6e5c6e736b696c6c205c22426174746c65204372795c223a2062756666207b5c6e2020616c696173205c226372795c225c6e202073746174203d207b667572793a2033302c20637269745f6368616e63653a2031357d2c206c617374696e675f6475726174696f6e203d2031325f3030305c6e2020636f6f6c646f776e5f6475726174696f6e203d2033305f3030302c2064656c6179203d203330305c6e7d5c6e5c6e232044616d616765206f7665722074696d65206e6565647320736f6d657468696e6720746f206275726e2e5c6e736b696c6c205c2244756d6d795c223a20746172676574207b5c6e20206c697374656e696e675f616374696f6e73207b205c22242e656d69747465642e676c6f62616c2e6d6f625c223a206164645f646f74207d5c6e7d5c6e5c6e232054686520706f6c69637920636173747320746865206669727374206f66207468657365207468617420697320757361626c6520616e64206e6f74207374696c6c2072756e6e696e672e5c6e7072696f72697479207b5c6e20205c22426174746c65204372795c225c6e20205c2243696e646572205370726974655c225c6e20205c22466972656272616e645c225c6e20205c224572757074696f6e5c22206966205c22486561745c222e737461636b73203d3d2035206f722072656d61696e696e67203c20313530305c6e20205c22466c616d6520576865656c5c225c6e20205c22536c6173685c225c6e7d5c6e225d2c5b226c6962726172793a636f6d6d6f6e222c222320456e74697469657320616e64206b696e64732074686174207375697420616e792067616d652e2054686579206e616d65206e6f207374617420616e64206e6f20666f726d756c612e5c6e666f726d617420315c6e5c6e2320412067616d65207265706c616365732074686573652074776f20746f2073686f7274656e20636f6f6c646f776e7320616e6420746f206c656e677468656e2062756666732e5c6e666e206364286475726174696f6e29203d206475726174696f6e5c6e666e206c6f6e676572286475726174696f6e29203d206475726174696f6e5c6e5c6e23202d2d2d2d20456e7469746965735c6e5c6e656e746974792074696d6572207b5c6e20206c656674203d20305c6e2020666e2072656164792829203d206c656674203c3d20305c6e2020666e206163746976652829203d206c656674203e20305c6e7d5c6e5c6e23205469636b732065766572792060696e74657276616c60207768696c65206974206973206163746976652e2060636f756e74657260206973207468652074696d6520746f20746865206e657874207469636b2e5c6e656e74697479207469636b657220657874656e64732074696d6572207b5c6e2020696e74657276616c203d20313030302c20636f756e746572203d20302c20636f756e74203d20305c6e5c6e2020666e207374617274286475726174696f6e29207b206c656674203d206475726174696f6e3b20636f756e746572203d20696e74657276616c3b20636f756e74203d2030207d5c6e5c6e202023204c6574732074696d65207061737320616e6420676976657320746865206e756d626572206f66207469636b732e204f6e652064756520617420746865207665727920656e6420776169747320666f7220746865206e6578742063616c6c2e5c6e2020666e2062617463682874696d6529207b5c6e202020206966206c656674203c3d2030207b2072657475726e2030207d5c6e202020206c657420726f6f6d203d206c656674202d20636f756e7465725c6e202020206c656674202d3d2074696d655c6e20202020636f756e746572202d3d2074696d655c6e20202020696620636f756e746572203e3d2030207b2072657475726e2030207d5c6e202020206c657420647565203d202d28636f756e746572202f2f20696e74657276616c295c6e20202020636f756e746572203d20636f756e746572202520696e74657276616c5c6e2020202072657475726e206d696e286475652c206d617828302c20726f6f6d202f2f20696e74657276616c202b203129295c6e20207d5c6e5c6e2020232041732062617463682c206275742061207469636b2064756520617420746865207665727920656e6420636f756e7473206e6f772e5c6e2020666e20737465702874696d6529207b5c6e202020206966206c656674203c3d2030207b2072657475726e2030207d5c6e202020206c657420726f6f6d203d206c656674202d20636f756e7465725c6e202020206c656674202d3d2074696d655c6e20202020636f756e746572202d3d2074696d655c6e20202020696620636f756e746572203e2030207b2072657475726e2030207d5c6e2020202072657475726e2063617463685f757028726f6f6d202f2f20696e74657276616c202b2031295c6e20207d5c6e5c6e2020666e2063617463685f7570286c696d697429207b5c6e20202020766172207469636b73203d20305c6e202020207768696c6520636f756e746572203c3d203020616e64207469636b73203c206c696d6974207b20636f756e746572202b3d20696e74657276616c3b207469636b73202b3d2031207d5c6e2020202072657475726e207469636b735c6e20207d5c6e7d5c6e5c6e232041206b65792068656c6420646f776e2e2060636f756e74657260206973207468652074696d6520746f20746865206e657874206869742e5c6e656e7469747920686f6c6420657874656e64732074696d6572207b5c6e2020636f756e746572203d20305c6e7d5c6e5c6e656e7469747920737461636b207b5c6e2020636f756e74203d20302c206d6178696d756d203d20315c6e2020666e2061646428616d6f756e7429207b20636f756e74203d206d696e28636f756e74202b20616d6f756e742c206d6178696d756d29207d5c6e7d5c6e5c6e23204120737461636b2074686174206761696e73206f6e652065766572792060706572696f64602e5c6e656e74697479206368617267657320657874656e647320737461636b207b5c6e2020706572696f64203d20313030302c206c656674203d20305c6e5c6e2020666e2072656368617267652874696d6529207b5c6e20202020696620636f756e74203d3d206d6178696d756d207b2072657475726e207d5c6e202020206c656674202d3d2074696d655c6e202020207768696c65206c656674203c3d203020616e6420636f756e74203c206d6178696d756d207b206c656674202b3d20706572696f643b20636f756e74202b3d2031207d5c6e20202020696620636f756e74203d3d206d6178696d756d207b206c656674203d20706572696f64207d5c6e20207d5c6e7d5c6e5c6e656e74697479206166666c696374696f6e207b5c6e2020736f75726365203d20302c2064616d616765203d20302c206c656674203d20302c207469636b73203d20305c6e7d5c6e5c6e656e74697479206166666c696374696f6e73207b5c6e20206e6578745f70756c7365203d20313030305c6e2020656e74726965733a206c697374206f66203332206166666c696374696f6e5c6e7d5c6e5c6e23202d2d2d2d204b696e647320746f206275696c64206f6e5c6e5c6e2320486173206120636f6f6c646f776e2c20627574206e6f2060757365603a207468652062617365206f6620736b696c6c732074686174206f6e6c79206c697374656e65727320736574206f66662e5c6e6b696e642074696d6564207b5c6e2020706172616d20636f6f6c646f776e5f6475726174696f6e203d20302c206d6f6469666965723a207374617473203d207b7d5c6e202068617320636f6f6c646f776e3a2074696d65725c6e5c6e2020666e207061792829207b5c6e202020207265717569726520636f6f6c646f776e2e726561647928295c6e20202020636f6f6c646f776e2e6c656674203d20636428636f6f6c646f776e5f6475726174696f6e295c6e20207d5c6e20206f6e20656c617073652874696d6529207b20636f6f6c646f776e2e6c656674202d3d2074696d653b20656c61707365642874696d6529207d5c6e20207669657720636f6f6c646f776e203d20636f6f6c646f776e2e6c6566745c6e7d5c6e5c6e23204120736b696c6c20746861742074686520706c6179657220757365732e20497473206368696c6472656e20736179207768617420697420646f6573206279207265706c6163696e672060616374602e5c6e6b696e64206361737461626c6520657874656e64732074696d6564207b5c6e2020706172616d2064656c6179203d20302c2064697361626c655f76616c6964697479203d2066616c73655c6e5c6e2020666e206163742829207b7d5c6e20206f6e20757365207b2070617928293b2061637428293b2064656c61792864656c617929207d5c6e20206f6e207573655f776974685f69676e6f72655f72656a656374207b207472792071756965746c79207b207573652829207d207d5c6e20206f6e2072657365745f636f6f6c646f776e207b20636f6f6c646f776e2e6c656674203d2030207d5c6e20207669657720757361626c65203d206e6f742064697361626c655f76616c696469747920616e6420636f6f6c646f776e2e726561647928295c6e7d5c6e5c6e23202d2d2d2d2041747461636b735c6e5c6e6b696e642061747461636b20657874656e6473206361737461626c65207b5c6e2020706172616d2064616d6167652c20686974203d20315c6e2020666e206163742829207b206465616c2864616d6167652c2068697429207d5c6e7d5c6e5c6e6b696e6420636f6d626f20657874656e6473206361737461626c65207b5c6e2020706172616d2064616d6167655f616e645f686974733a206c6973745c6e2020666e206163742829207b20666f7220626c6f7720696e2064616d6167655f616e645f68697473207b206465616c28626c6f772e64616d6167652c20626c6f772e68697429207d207d5c6e7d5c6e5c6e6b696e6420706572696f64696320657874656e6473206361737461626c65207b5c6e2020706172616d206c617374696e675f6475726174696f6e2c20706572696f6469635f696e74657276616c2c20706572696f6469635f64616d6167652c20706572696f6469635f686974203d20312c207374657077697365203d2066616c73655c6e2020656e7375726520706572696f6469635f696e74657276616c203e203020656c7365205c22706572696f6469635f696e74657276616c206d7573742062652061626f766520305c225c6e202068617320706572696f6469633a207469636b6572207b696e74657276616c3a20706572696f6469635f696e74657276616c7d5c6e5c6e2020666e206163742829207b20706572696f6469632e7374617274286c617374696e675f6475726174696f6e29207d5c6e2020666e207469636b2829207b206465616c28706572696f6469635f64616d6167652c20706572696f6469635f68697429207d5c6e20206f6e20656c617073652874696d6529207b5c6e2020202073757065722874696d65295c6e2020202072657065617420286966207374657077697365207468656e20706572696f6469632e737465702874696d652920656c736520706572696f6469632e62617463682874696d652929207b5c6e2020202020207469636b28295c6e202020202020706572696f6469632e636f756e74202b3d20315c6e202020207d5c6e20207d5c6e2020766965772072756e6e696e67203d20706572696f6469632e6c6566745c6e7d5c6e5c6e6b696e6420706572696f6469635f61747461636b20657874656e647320706572696f646963207b5c6e2020706172616d2064616d616765203d20302c20686974203d20305c6e2020666e206163742829207b20737570657228293b206465616c2864616d6167652c2068697429207d5c6e7d5c6e5c6e232048697473206576657279206064656c617960207768696c6520697473206b65792069732068656c642c20616e64206f6e6365206d6f7265206f6e2072656c656173652e5c6e6b696e64206368616e6e656c20657874656e64732074696d6564207b5c6e2020706172616d206d6178696d756d5f6b6579646f776e5f74696d652c2064656c61792c2064616d6167652c20686974203d20315c6e2020706172616d206b6579646f776e5f707265706172655f64656c6179203d20302c206b6579646f776e5f656e645f64656c6179203d20302c2066696e6973685f64616d616765203d20302c2066696e6973685f686974203d20305c6e2020656e737572652064656c6179203e203020656c7365205c2264656c61792c2074686520696e74657276616c206f662061206368616e6e656c2c206d7573742062652061626f766520305c225c6e2020686173206b6579646f776e3a20686f6c64207b6c6566743a202d317d5c6e5c6e2020666e2066696e6973682829207b206465616c2866696e6973685f64616d6167652c2066696e6973685f68697429207d5c6e20206f6e20757365207b5c6e2020202072657175697265206e6f74206b6579646f776e2e61637469766528295c6e2020202070617928295c6e202020206b6579646f776e2e6c656674203d206d6178696d756d5f6b6579646f776e5f74696d655c6e202020206b6579646f776e2e636f756e746572203d206b6579646f776e5f707265706172655f64656c61795c6e2020202064656c6179286b6579646f776e5f707265706172655f64656c6179295c6e20207d5c6e20206f6e20656c617073652874696d6529207b5c6e20202020636f6f6c646f776e2e6c656674202d3d2074696d655c6e202020206c6574206265666f7265203d206b6579646f776e2e6c6566745c6e2020202076617220726f6f6d203d206265666f7265202d206d617828302c206b6579646f776e2e636f756e746572295c6e202020206b6579646f776e2e6c656674202d3d2074696d655c6e202020206b6579646f776e2e636f756e746572202d3d2074696d655c6e202020207768696c6520726f6f6d203e3d203020616e64206b6579646f776e2e636f756e746572203c3d2030207b5c6e2020202020206465616c2864616d6167652c20686974295c6e2020202020206b6579646f776e2e636f756e746572202b3d2064656c61795c6e202020202020726f6f6d202d3d2064656c61795c6e202020207d5c6e202020206966206265666f7265203e203020616e64206b6579646f776e2e6c656674203c3d2030207b5c6e20202020202066696e69736828295c6e20202020202064656c6179286d6178286b6579646f776e5f656e645f64656c6179202b206b6579646f776e2e6c6566742c203029295c6e202020202020656c61707365642874696d65295c6e2020202020206b6579646f776e5f656e6428295c6e202020207d20656c7365207b5c6e20202020202064656c6179286d696e286b6579646f776e2e636f756e7465722c206b6579646f776e2e6c65667429295c6e202020202020656c61707365642874696d65295c6e202020207d5c6e20207d5c6e20206f6e2073746f70207b5c6e2020202072657175697265206b6579646f776e2e61637469766528295c6e202020206b6579646f776e2e6c656674203d20305c6e2020202066696e69736828295c6e2020202064656c6179286b6579646f776e5f656e645f64656c6179295c6e202020206b6579646f776e5f656e6428295c6e20207d5c6e20207669657720757361626c65203d20636f6f6c646f776e2e726561647928295c6e202076696577206b6579646f776e203d206b6579646f776e2e6c6566745c6e7d5c6e5c6e23202d2d2d2d2042756666735c6e5c6e6b696e642070617373697665207b5c6e2020706172616d20737461743a2073746174735c6e2020766965772062756666207b20676976652073746174207d5c6e2020766965772072756e6e696e67203d203939395f3939395f3939395c6e7d5c6e5c6e6b696e64206275666620657874656e6473206361737461626c65207b5c6e2020706172616d206c617374696e675f6475726174696f6e2c20737461743a207374617473203d207b7d5c6e2020686173206c617374696e673a2074696d65725c6e5c6e2020666e206163742829207b206c617374696e672e6c656674203d206c6f6e676572286c617374696e675f6475726174696f6e29207d5c6e20206f6e20656c617073652874696d6529207b2073757065722874696d65293b206c617374696e672e6c656674202d3d2074696d65207d5c6e2020766965772062756666207b206966206c617374696e672e6163746976652829207b20676976652073746174207d207d5c6e2020766965772072756e6e696e67203d206c617374696e672e6c6566745c6e7d5c6e5c6e232045616368207573652061646473206120737461636b2c206576656e20612072656675736564206f6e652e205468657920616c6c20656e6420746f6765746865722e5c6e6b696e6420737461636b696e675f6275666620657874656e64732062756666207b5c6e2020706172616d206d6178696d756d5f737461636b5c6e202068617320737461636b3a20737461636b207b6d6178696d756d3a206d6178696d756d5f737461636b7d5c6e5c6e20206f6e20757365207b5c6e202020206966206e6f74206c617374696e672e6163746976652829207b20737461636b2e636f756e74203d2030207d5c6e20202020737461636b2e6164642831295c6e20202020737570657228295c6e20207d5c6e2020766965772062756666207b206966206c617374696e672e6163746976652829207b20676976652073746174202a20737461636b2e636f756e74207d207d5c6e20207669657720737461636b73203d206966206c617374696e672e6163746976652829207468656e20737461636b2e636f756e7420656c736520305c6e7d5c6e5c6e2320412062756666207061696420666f7220776974682061206368617267652c206f66207768696368206f6e6520636f6d6573206261636b2065766572792060636f6f6c646f776e5f6475726174696f6e602e5c6e6b696e6420636861726765645f6275666620657874656e64732062756666207b5c6e2020706172616d206d6178696d756d5f737461636b5c6e2020656e7375726520636f6f6c646f776e5f6475726174696f6e203e203020656c7365205c22636f6f6c646f776e5f6475726174696f6e2c207468652074696d6520666f722061206368617267652c206d7573742062652061626f766520305c225c6e202068617320636861726765733a2063686172676573207b5c6e20202020636f756e743a206d6178696d756d5f737461636b2c206d6178696d756d3a206d6178696d756d5f737461636b2c20706572696f643a20636f6f6c646f776e5f6475726174696f6e2c206c6566743a20636f6f6c646f776e5f6475726174696f6e5c6e20207d5c6e5c6e2020666e207061792829207b207265717569726520636861726765732e636f756e74203e20303b20636861726765732e636f756e74202d3d2031207d5c6e20206f6e20656c617073652874696d6529207b20636861726765732e72656368617267652874696d65293b206c617374696e672e6c656674202d3d2074696d653b20656c61707365642874696d6529207d5c6e20207669657720757361626c65203d206e6f742064697361626c655f76616c696469747920616e6420636861726765732e636f756e74203e20305c6e20207669657720636f6f6c646f776e203d20696620636861726765732e636f756e74203e2030207468656e203020656c736520636861726765732e6c6566745c6e20207669657720737461636b73203d20636861726765732e636f756e745c6e7d5c6e5c6e23205768696c65206974206c617374732c20607472696767657260206465616c732064616d6167652c2077697468206120636f6f6c646f776e206f6620697473206f776e2e5c6e6b696e64207472696767657265645f6275666620657874656e64732062756666207b5c6e2020706172616d20747269676765725f64616d6167652c20747269676765725f686974203d20312c20747269676765725f636f6f6c646f776e5f6475726174696f6e203d20305c6e202068617320747269676765725f636f6f6c646f776e3a2074696d65725c6e5c6e20206f6e2074726967676572207b5c6e202020206966206c617374696e672e616374697665282920616e6420747269676765725f636f6f6c646f776e2e72656164792829207b5c6e202020202020747269676765725f636f6f6c646f776e2e6c656674203d20747269676765725f636f6f6c646f776e5f6475726174696f6e5c6e2020202020206465616c28747269676765725f64616d6167652c20747269676765725f686974295c6e202020207d5c6e20207d5c6e20206f6e20656c617073652874696d6529207b2073757065722874696d65293b20747269676765725f636f6f6c646f776e2e6c656674202d3d2074696d65207d5c6e7d5c6e5c6e23202d2d2d2d2044616d616765206f7665722074696d655c6e5c6e6b696e6420646f745f61747461636b20657874656e64732061747461636b207b5c6e2020706172616d20646f745f64616d6167652c20646f745f6c617374696e675f6475726174696f6e5c6e20206f6e20757365207b20737570657228293b206166666c69637428646f745f64616d6167652c20646f745f6c617374696e675f6475726174696f6e29207d5c6e7d5c6e5c6e2320537566666572732064616d616765206f7665722074696d652e204974206e65656473206c697374656e696e675f616374696f6e73207b205c22242e656d69747465642e676c6f62616c2e6d6f625c223a206164645f646f74207d2e5c6e6b696e6420746172676574207b5c6e2020706172616d2070756c73655f696e74657276616c203d20313030305c6e2020656e737572652070756c73655f696e74657276616c203e203020656c7365205c2270756c73655f696e74657276616c206d7573742062652061626f766520305c225c6e202068617320646f74733a206166666c696374696f6e73207b6e6578745f70756c73653a2070756c73655f696e74657276616c7d5c6e5c6e20206f6e206164645f646f74286e616d652c2064616d6167652c206c617374696e675f74696d6529207b5c6e202020207661722069735f6e6577203d20747275655c6e20202020666f7220656e74727920696e20646f74732e656e7472696573207b5c6e202020202020696620656e7472792e736f75726365203d3d206e616d65207b5c6e2020202020202020656e7472792e64616d616765203d2064616d6167655c6e2020202020202020656e7472792e6c656674203d206c617374696e675f74696d655c6e202020202020202069735f6e6577203d2066616c73655c6e2020202020207d5c6e202020207d5c6e2020202069662069735f6e6577207b20646f74732e656e74726965732e70757368287b736f757263653a206e616d652c2064616d6167653a2064616d6167652c206c6566743a206c617374696e675f74696d657d29207d5c6e20207d5c6e5c6e202023205768617420616e20656e747279206c6f73657320617420612070756c73652e5c6e2020666e20776561722877616974656429203d2070756c73655f696e74657276616c5c6e5c6e20206f6e20656c617073652874696d6529207b5c6e2020202069662074696d65203c20646f74732e6e6578745f70756c7365207b5c6e202020202020646f74732e6e6578745f70756c7365202d3d2074696d655c6e20202020202072657475726e5c6e202020207d5c6e202020207661722072657374203d2074696d655c6e202020207768696c652072657374203e3d20646f74732e6e6578745f70756c7365207b5c6e202020202020666f7220656e74727920696e20646f74732e656e7472696573207b5c6e2020202020202020656e7472792e6c656674202d3d207765617228646f74732e6e6578745f70756c7365295c6e2020202020202020696620656e7472792e6c656674203e3d2030207b20656e7472792e7469636b73202b3d2031207d5c6e2020202020207d5c6e20202020202072657374202d3d20646f74732e6e6578745f70756c73655c6e202020202020646f74732e6e6578745f70756c7365203d2070756c73655f696e74657276616c5c6e202020207d5c6e20202020646f74732e6e6578745f70756c7365202d3d20726573745c6e20202020666f7220656e74727920696e20646f74732e656e7472696573207b5c6e202020202020696620656e7472792e7469636b73203e2030207b20646f7428656e7472792e736f757263652c20656e7472792e64616d6167652c20656e7472792e7469636b7329207d5c6e202020202020656e7472792e7469636b73203d20305c6e202020202020696620656e7472792e6c656674203c2030207b2064726f70207d5c6e202020207d5c6e20207d5c6e7d5c6e225d5d1201311a0020022802'),
	(293, -5082910177043180222, NULL, NULL, 'c00d2374-35a7-8c78-a0f2-a3cd0171a42c', 2, NULL, 'action_accepted', 'skills', 'CAST "Slash"', NULL, '\x1a20012a0c08aeede2d90610c8cdc4e6013203616e6e3801e801041a410a290a0f64616d6167655f62795f736b696c6c12162a140a120a05536c6173681209110000000000fca2400a140a07656c61707365641209110000000000c0824021052200ae160ee417'),
	(294, -5082910177043180222, NULL, NULL, 'c00d2374-35a7-8c78-a0f2-a3cd0171a42c', 3, NULL, 'match_ended', 'skills', NULL, NULL, '\x1a20012a0c08aeede2d90610c8cdc4e6013203616e6e3802e801040a0c0a0a46494748545f4f56455212080000000000fca2401a0c0a0a46494748545f4f5645523a00'),
	(295, 7763186942016731448, 3667206040689230378, '2027-01-02 08:44:54.699088+00', '7ecb78bd-9aef-841b-b24b-4cd40b8ae7a1', 1, 1, 'match_created', 'shogi', NULL, 'request-180', '\x3d20012a0c08aeede2d9061080f5fded013203616e6e38014201004a100a050a0308d8040a050a0308d8041200520c0886f2e2d9061080f9accd02e801020a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f20012801320c0a0308d8043205108084af5f42040880a305'),
	(296, -5946641571456339790, 4607083614783070770, '2027-01-02 08:44:54.730045+00', '7ecb78bd-9aef-841b-b24b-4cd40b8ae7a1', 2, 2, 'action_accepted', 'shogi', '7g7f', 'request-181', '\x3d20012a0c08aeede2d90610c8b0dffc013203616e6e38014201014a100a050a0308d8040a050a0308d8041200520c0886f2e2d90610c8b48edc02e801021a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(297, -2231594086181360553, -4390000581878609292, '2027-01-02 08:44:55.554096+00', '14e0151c-faeb-85e5-89cb-5440e3660553', 1, 1, 'match_created', 'shogi', NULL, 'request-182', '\x3d20012a0c08aeede2d9061080ab9b88023203616e6e38014201004a100a050a0308d8040a050a0308d8041200520c0887f2e2d9061080ab9b8802e801020a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f20012801320d0a0308d8041202080a3202080142040880a305'),
	(298, -6524415023543939752, -3676768779520806001, '2027-01-02 08:44:55.57517+00', '14e0151c-faeb-85e5-89cb-5440e3660553', 2, 2, 'action_accepted', 'shogi', '7g7f', 'request-183', '\x3d20012a0c08aeede2d90610d0cba192023203616e6e38014201014a100a050a0308e2040a050a0308d8041200520c0887f2e2d90610d0cba19202e801021a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(299, 43399164932708314, -3096504582310113854, '2027-01-02 08:44:54.794556+00', '47d4de1a-de6a-8b09-b395-40d05edfc2be', 1, 1, 'match_created', 'shogi', NULL, 'request-184', '\x3b20012a0c08aeede2d90610e0e8c09b023203616e6e38014201004a0e0a040a0010010a040a0010011200520c0886f2e2d90610e0eceffa02e801020a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f20012801320e1a0308d80420013205108084af5f42040880a305'),
	(300, 8818203888548018525, 2479807185291598983, '2027-01-02 08:44:54.819937+00', '47d4de1a-de6a-8b09-b395-40d05edfc2be', 2, 2, 'action_accepted', 'shogi', '7g7f', 'request-185', '\x3b20012a0c08aeede2d90610e8f9cda7023203616e6e38014201014a0e0a040a0010010a040a0010011200520c0886f2e2d90610e8fdfc8603e801021a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(301, 2975105590516040277, 1269481814677577689, '2027-01-04 08:34:54.838945+00', 'bae05d1c-8753-8dd5-b40c-fe1dc56b69d5', 1, 1, 'match_created', 'shogi', NULL, 'request-186', '\x3b20012a0c08aeede2d90610e88dd6b0023203616e6e38014201004a0e0a040a0010010a040a0010011200520c08aeb3edd90610e891859003e801020a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f20012801320928023205108084af5f42040880a305'),
	(302, 896125756562930976, -8418769977702009169, '2027-01-04 08:34:54.871336+00', 'bae05d1c-8753-8dd5-b40c-fe1dc56b69d5', 2, 2, 'action_accepted', 'shogi', '7g7f', 'request-187', '\x3b20012a0c08aeede2d90610c08c8fc0023203616e6e38014201014a0e0a040a0010010a040a0010011200520c08aeb3edd90610c090be9f03e801021a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(303, 4836356158526846475, 8947921446551965056, '2028-01-02 08:34:54.691104+00', '17698c23-99a8-8116-98f2-0c47ad762bdc', 1, 1, 'match_created', 'shogi', NULL, 'request-188', '\x2c20012a0c08aeede2d9061080d2c5c9023203616e6e3801420100ca010c08aed4e7e8061080d2c5c902e801060a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f2001280142040880a3055a090a050880e7840f1001'),
	(304, -3937809881083602802, 8846621203252418296, '2028-01-02 08:34:54.716173+00', '17698c23-99a8-8116-98f2-0c47ad762bdc', 2, 2, 'action_accepted', 'shogi', '7g7f', 'request-189', '\x2c20012a0c08aeede2d90610c8ddbfd5023203616e6e3801420101ca010c08aed4e7e80610c8ddbfd502e801061a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(305, -289722099559234267, -3979734102225179412, NULL, '6c3e90fc-ead5-840d-ad7f-21d2f70b3313', 1, 2, 'match_created', 'liars_dice', NULL, 'request-190', '\x1b20022a0c08aeede2d90610c0d8e9df023204686f73743801e801010a2a0a0374776f12230a0b0a046469636512031a01350a140a0774696d656f757412091a07666f72666569741201311a050a03616e6e1a040a02626f2001280142040880a305620808011001180120016a205da16bd74786ef5b2fbefac39a22793135e5f8a88dd543e14a8bea2d23ef7e6b72204beb4b3533138fa8b7c2bb6d2a5b13816c0b4a874874785a79fb4092f5f0a0307a0a06060606060606060606800101'),
	(306, -289722099559234267, NULL, NULL, '6c3e90fc-ead5-840d-ad7f-21d2f70b3313', 2, NULL, 'chance_drawn', 'liars_dice', NULL, NULL, '\x1e20022a0c08aeede2d90610c0d8e9df023204686f73743801420100e801010a0a05050504050204000004120a060606060606060606061a1374686520646963652061726520726f6c6c65642a470a010012420a400a03637570123932370a091100000000000014400a091100000000000018400a091100000000000018400a091100000000000018400a091100000000000018402a470a010112420a400a03637570123932370a0911000000000000f03f0a0911000000000000f03f0a091100000000000008400a091100000000000014400a0911000000000000144031d23568210e5e73e33801'),
	(307, 8461193509210706679, -966703352810549299, NULL, '6c3e90fc-ead5-840d-ad7f-21d2f70b3313', 3, 3, 'action_accepted', 'liars_dice', '1x2', 'request-191', '\x1d20022a0c08aeede2d90610b084c1ed023203616e6e3801420101e801012a03317832420e0a033178321178e548de5996926a'),
	(308, 7881812214626072092, -471638393900146923, NULL, 'b1348d39-04ea-8d07-b9cb-e314e04c2355', 1, 1, 'match_created', 'nim', NULL, 'request-192', '\x1d20012a0c08aeede2d90610f09dd6f8023203616e6e3801420100e801020a0c0a087374616e6461726412001201311a050a03616e6e1a040a02626f2001280142040880a305'),
	(309, -2170929411473677923, -357744667368288075, NULL, 'b1348d39-04ea-8d07-b9cb-e314e04c2355', 2, 2, 'action_accepted', 'nim', 'a1', 'request-193', '\x1d20012a0c08aeede2d9061080dfe682033203616e6e3801420101e8010221139616b369856982'),
	(310, -7709018310241820835, 25065711480813017, NULL, 'e589194a-fc34-85c0-970b-2e99854b50f5', 1, 1, 'match_created', 'skills', NULL, 'request-194', '\x1d20012a0c08aeede2d90610e0f2b78c033203616e6e3801420100e801050a90020a06637573746f6d12002283025b5b226b6974222c22666f726d617420315c6e6b6974205c22627261776c65725c225c6e7374617420706f7765725c6e7374617473207b20706f776572203d20313030207d5c6e666e206869745f64616d6167652864616d6167652c206869742c20737461747329203d2064616d616765202a20686974202a2073746174732e706f776572202f203130305c6e6b696e6420737472696b65207b5c6e2020706172616d2064616d6167655c6e20206f6e20757365207b206465616c2864616d6167652c2031293b2064656c61792835303029207d5c6e7d5c6e736b696c6c205c224a61625c223a20737472696b65207b2064616d616765203d203830207d5c6e225d5d1201311a040a02626f2001280142040880a305'),
	(311, 5055990740815027484, -5256767703466027184, '2027-01-02 08:44:55.050646+00', '13a1c90b-31c7-84f8-9d6c-9e49889730f2', 1, 1, 'match_created', 'shogi', NULL, 'request-195', '\x3c20012a0c08aeede2d90610f0a7cf95033203616e6e38014201004a100a050a0308d8040a050a0308d8041200520b0887f2e2d90610f0979318e801020a6c0a046576656e12640a130a0b6465636c61726174696f6e12041a0232370a1c0a0f68616e64696361705f63726564697412091100000000000000000a150a096972726567756c617212081a067265667573650a180a0a72657065746974696f6e120a1a08666f7572666f6c641201311a050a03616e6e1a040a02626f20012801320c0a0308d8043205108084af5f42040880a305'),
	(312, -6622541623178065287, 3154821131344539250, '2027-01-02 08:44:55.077118+00', '13a1c90b-31c7-84f8-9d6c-9e49889730f2', 2, 2, 'action_accepted', 'shogi', '7g7f', 'request-196', '\x3c20012a0c08aeede2d90610b0849fa2033203616e6e38014201014a100a050a0308d8040a050a0308d8041200520b0887f2e2d90610b0f4e224e801021a2c0a170a086a6170616e657365120b1a09efbc97e585ade6ada90a110a077765737465726e12061a04502d376621f62d3c01a9eb7555'),
	(313, 5034097448705008466, -7061780848253592454, '2027-01-02 08:44:55.077118+00', '13a1c90b-31c7-84f8-9d6c-9e49889730f2', 3, 3, 'offer_made', 'shogi', NULL, 'request-197', '\x4120012a0c08aeede2d90610a8f1afa8033203616e6e38014201014a150a050a0308d8040a050a0308d804120510f8ec9006520b0887f2e2d90610b0f4e224e8010208021a01012001'),
	(314, 6775783473049976831, 5041059743841484793, NULL, '13a1c90b-31c7-84f8-9d6c-9e49889730f2', 4, 4, 'match_paused', 'shogi', NULL, 'request-198', '\x3520012a0c08aeede2d90610d8e1a0ad033204686f737438044201014a150a050a0308d8040a050a0308d804120510a8dd810be80102'),
	(315, -2399676924720061326, -1345643617220415197, '2028-01-02 08:34:54.915033+00', '19838d66-101f-8b6e-91ab-639396d426ab', 1, 1, 'match_created', 'blokus', NULL, 'request-199', '\x2b20012a0c08aeede2d90610a897a9b4033203616e6e3803420100520c08aed4e7e80610a897a9b403e801020a360a09636c61737369635f3312290a150a0773636f72696e67120a1a08616476616e6365640a100a05737461727412071a0566697865641201311a050a03616e6e1a060a02626f10011a002001280242050880e7840f');
INSERT INTO public.log_head VALUES
	(-1381625274790351926, 315, -2399676924720061326, 14, true);
INSERT INTO public.match_labels VALUES
	(86, 'cup', '1');
INSERT INTO public.match_players VALUES
	(67, 'ann', '{0}'),
	(67, 'host', '{}'),
	(67, 'teban:erased-7f6e2c6c4913477d9468879fffe19f32', '{1}'),
	(86, 'ann', '{0}'),
	(86, 'bo', '{1}'),
	(86, 'host', '{}'),
	(1, 'ann', '{0}'),
	(1, 'bo', '{1}'),
	(18, 'ann', '{0,1}'),
	(20, 'ann', '{0}'),
	(20, 'cy', '{1}'),
	(24, 'ann', '{1}'),
	(24, 'cy', '{0}'),
	(24, 'host', '{}'),
	(87, 'ann', '{0}'),
	(87, 'bo', '{1}'),
	(27, 'ann', '{1}'),
	(27, 'bo', '{0}'),
	(32, 'ann', '{0}'),
	(32, 'bo', '{1}'),
	(32, 'cy', '{2}'),
	(32, 'di', '{3}'),
	(41, 'host', '{0,1,2,3}'),
	(45, 'ann', '{0}'),
	(88, 'ann', '{0}'),
	(88, 'guest-e4d7abd818a84489bc711734f5abe24e', '{1}'),
	(88, 'host', '{}'),
	(89, 'cy', '{1}'),
	(89, 'di', '{0}'),
	(90, 'ann', '{0}'),
	(50, 'ann', '{0}'),
	(50, 'bo', '{1}'),
	(56, 'ann', '{0}'),
	(58, 'ann', '{0}'),
	(58, 'bo', '{1}'),
	(60, 'ann', '{0}'),
	(60, 'bo', '{1}'),
	(64, 'ann', '{0}'),
	(64, 'bo', '{1}'),
	(90, 'bo', '{1}'),
	(96, 'ann', '{0}'),
	(96, 'bo', '{1}'),
	(96, 'host', '{}'),
	(101, 'ann', '{0}'),
	(101, 'bo', '{1}'),
	(101, 'cy', '{2}'),
	(101, 'host', '{}'),
	(107, 'ann', '{0}'),
	(107, 'bo', '{1}'),
	(110, 'ann', '{0}'),
	(110, 'bo', '{1}'),
	(113, 'ann', '{0}'),
	(113, 'bo', '{1}'),
	(116, 'ann', '{0}'),
	(116, 'bo', '{1}'),
	(130, 'ann', '{0}'),
	(130, 'bo', '{1}'),
	(144, 'ann', '{0}'),
	(144, 'bo', '{1}'),
	(147, 'ann', '{0}'),
	(147, 'bo', '{1}'),
	(150, 'ann', '{0}'),
	(150, 'bo', '{1}'),
	(153, 'ann', '{0}'),
	(153, 'bo', '{1}'),
	(186, 'ann', '{0}'),
	(186, 'bo', '{1}'),
	(191, 'ann', '{0}'),
	(200, 'ann', '{0}'),
	(204, 'ann', '{0,1}'),
	(205, 'ann', '{0,1,2}'),
	(206, 'ann', '{0,1}'),
	(207, 'ann', '{0,1,2}'),
	(209, 'ann', '{0,1,2,3}'),
	(211, 'ann', '{0,1,2,3,4}'),
	(213, 'ann', '{0,1,2,3,4,5}'),
	(215, 'ann', '{0,1}'),
	(216, 'ann', '{0,1}'),
	(217, 'ann', '{0,1}'),
	(218, 'ann', '{0,1}'),
	(219, 'ann', '{0,1}'),
	(220, 'ann', '{0,1}'),
	(221, 'ann', '{0,1}'),
	(222, 'ann', '{0,1}'),
	(223, 'ann', '{0,1}'),
	(224, 'ann', '{0,1}'),
	(225, 'ann', '{0,1}'),
	(226, 'ann', '{0,1}'),
	(227, 'ann', '{0,1}'),
	(228, 'ann', '{0,1}'),
	(229, 'ann', '{0,1}'),
	(230, 'ann', '{}'),
	(234, 'ann', '{0,1}'),
	(236, 'ann', '{}'),
	(240, 'ann', '{}'),
	(244, 'ann', '{}'),
	(248, 'ann', '{}'),
	(252, 'ann', '{}'),
	(256, 'ann', '{}'),
	(260, 'ann', '{}'),
	(262, 'ann', '{}'),
	(264, 'ann', '{}'),
	(266, 'ann', '{}'),
	(268, 'ann', '{}'),
	(270, 'ann', '{}'),
	(272, 'ann', '{}'),
	(274, 'ann', '{}'),
	(276, 'ann', '{}'),
	(278, 'ann', '{}'),
	(280, 'ann', '{}'),
	(282, 'ann', '{}'),
	(286, 'ann', '{}'),
	(292, 'ann', '{}'),
	(295, 'ann', '{0}'),
	(295, 'bo', '{1}'),
	(297, 'ann', '{0}'),
	(297, 'bo', '{1}'),
	(299, 'ann', '{0}'),
	(299, 'bo', '{1}'),
	(301, 'ann', '{0}'),
	(301, 'bo', '{1}'),
	(303, 'ann', '{0}'),
	(303, 'bo', '{1}'),
	(305, 'ann', '{0}'),
	(305, 'bo', '{1}'),
	(305, 'host', '{}'),
	(308, 'ann', '{0}'),
	(308, 'bo', '{1}'),
	(310, 'ann', '{}'),
	(310, 'bo', '{0}'),
	(311, 'ann', '{0}'),
	(311, 'bo', '{1}'),
	(315, 'ann', '{0}'),
	(315, 'bo', '{1}');
INSERT INTO public.matches VALUES
	(67, '50d1a65e-bb54-8975-93ba-86ad5de91769', 2, false, 'shogi', 'host', '\x1a046576656e22050a03616e6e222f0a2d746562616e3a6572617365642d37663665326336633439313334373764393436383837396666666531396633322801420b08a4ede2d90610889e8a515801980101', false),
	(86, 'e99e35c2-e660-8229-9ddc-68efca429e8d', 1, false, 'shogi', 'host', '\x1a046576656e22050a03616e6e22040a02626f2801420c08a6ede2d90610c096fb8a035801980101a80100b00101ba01080a03637570120131', false),
	(87, '8844bf4c-076d-8853-91a6-dc9ce5b4a7fa', 1, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08a6ede2d90610c8acaa99035801', false),
	(88, 'fc59ac93-9c74-85d6-8e9c-327cea3c4883', 1, false, 'shogi', 'host', '\x1a046576656e22050a03616e6e22280a2667756573742d65346437616264383138613834343839626337313137333466356162653234652801420c08a6ede2d90610f0dee0a5035801980101', false),
	(89, 'ccb70f61-cc51-4331-b1a1-d923d233fe69', 1, false, 'shogi', '', '\x1a046576656e22040a02646922040a0263792801420c08a6ede2d9061090acb3cb0358016209280e3205108084af5f', false),
	(1, '6eb0ce81-d615-8c0b-bbe9-1cb162979786', 2, true, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22002801420c0898ede2d90610b8aca4bc03580262160a0308d804120208051a02081e20033205108084af5f6801', false),
	(18, 'c237625b-f3ae-802c-99d1-29f2d7ebef1a', 1, true, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22050a03616e6e2803420c0899ede2d9061080aeb582015802722a0a2436656230636538312d643631352d386330622d626265392d31636231363239373937383610051801', false),
	(20, '8f598e21-7aee-8e5f-b2bf-5deeaa8162e1', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a0263792803420c0899ede2d90610f0bdc28f01580172021802', false),
	(24, '376ec6a5-ba9e-8a9b-a6b9-8728a8c03e0e', 1, false, 'shogi', 'host', '\x1a046576656e22040a02637922050a03616e6e2803420c0899ede2d90610988fada3015801720218027a2438663539386532312d376165652d386535662d623262662d356465656161383136326531980101', false),
	(90, 'ad3d258e-d0a9-83b6-8116-fca0e2e120b0', 2, false, 'liars_dice', 'ann', '\x1a0374776f22050a03616e6e22002801420b08a7ede2d90610f0a0bd095801', false),
	(96, '4e48ae6f-20eb-8b92-b9d2-204700b8449f', 2, false, 'liars_dice', 'host', '\x1a0374776f22050a03616e6e22040a02626f2801420b08a7ede2d90610a8aaed405801620b0a0208013205108084af5f980101', false),
	(27, 'a5f77ac0-fbd7-84b8-9590-8b5d0c93cea7', 2, true, 'shogi', 'ann', '\x1a046576656e22060a02626f100122050a03616e6e2801420c0899ede2d90610a8efebb601580262160a0308d804120208051a02081e20033205108084af5f68017a2436656230636538312d643631352d386330622d626265392d316362313632393739373836', false),
	(101, '9b359434-feb9-8e3d-953e-b3d089fa6538', 2, false, 'raffle', 'host', '\x1a087374616e6461726422050a03616e6e22040a02626f22040a0263792801420b08aaede2d90610e0caa5575801620c0a0308d8043205108084af5f980101', false),
	(41, '7cf296e2-4afd-8966-a4a4-365142938a09', 1, false, 'blokus', 'host', '\x1a07636c617373696322060a04686f737422060a04686f737422060a04686f737422060a04686f73742803420c0899ede2d9061088dac1b2025801722a0a2461323233343761322d363631642d383836362d396133392d66653030616262316339303110091802980101', false),
	(32, 'a22347a2-661d-8866-9a39-fe00abb1c901', 2, false, 'blokus', 'ann', '\x1a07636c617373696322050a03616e6e22040a02626f22040a02637922040a0264692801420c0899ede2d9061098dcfde1015801', false),
	(45, 'ab4d859f-c684-88e5-bf8a-17f187546c3b', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e220218012801420c0899ede2d90610f0ff8ac1025801', false),
	(107, '8d7f6610-13b4-889d-ad03-69c5a763a7c2', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420b08abede2d9061090c09b3e5801', false),
	(110, 'fab3ca85-519b-83f7-b14a-60e6c1698777', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420b08abede2d9061098a8ee535801', false),
	(50, '88af8a81-4972-85c2-ae49-e25d44d37f6c', 4, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c0899ede2d90610b893ce95035801a00101', false),
	(56, '2eb41857-1b2b-8d1b-a9e5-65e9a7be8e04', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22002801420b089bede2d90610a085e57a5801', false),
	(113, '9b3b5aec-25ce-8598-b993-9a5cfb74360d', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420b08abede2d90610a8c8dc6c5801', false),
	(58, '833f35e9-cc68-8e7d-9e4a-a350d2ffc252', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22060a02626f10012801420c089bede2d9061090e0d4dc015801', true),
	(116, 'a4b598d4-0acd-815b-af0e-4530483b5b52', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08abede2d9061090bce587015801', false),
	(60, '4f96c88d-7acf-834a-8765-65f80f23002a', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c089bede2d90610a8d2a6ec01580162081a020801203c3200', false),
	(64, '1b7497c3-24a0-8cd5-92f5-4e428b05fb26', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c089cede2d9061090fcfde4025801620b0a0208033205108084af5f', false),
	(130, '51825a27-2c0b-833f-8f31-8de2d07a0ee4', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08abede2d90610c0e9d39f025801', false),
	(144, '1d50fbf4-fa78-873b-87b4-2bdc728f470f', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08abede2d90610f098e5b9035801', false),
	(147, '8c6e55c3-1898-8a47-924d-1849acd9adca', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08abede2d90610f094cecf035801', false),
	(150, '334c3bdc-d6c2-8b0c-8502-c0afa4f4f948', 2, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420b08acede2d90610e8f8e30a5801', false),
	(153, 'a8a1c9bf-0966-8560-b5c8-d792fec960b4', 2, false, 'blokus', 'ann', '\x1a0364756f22050a03616e6e22040a02626f2801420b08acede2d90610b8cfba1e5801', false),
	(186, '9f789f1d-c91d-8137-b736-94c6327069bf', 2, false, 'nim', 'ann', '\x1a087374616e6461726422050a03616e6e22040a02626f2801420b08adede2d90610f8c2b1535801', false),
	(191, 'b3d068ff-1db5-8ea2-9cb3-9dee485cbc01', 2, false, 'skills', 'ann', '\x1a05656d62657222050a03616e6e2801420b08adede2d90610e0f8f47d5801', false),
	(200, '70c37428-59bc-8b2a-8c56-fc196e39d7ec', 2, false, 'skills', 'ann', '\x1a06637573746f6d22050a03616e6e2801420c08adede2d90610a8d2d9db015801', false),
	(204, 'd73c9ae7-5b90-8bc6-a8c1-339d21cb0255', 1, false, 'blokus', 'ann', '\x1a09636c61737369635f3222050a03616e6e22050a03616e6e2801420c08adede2d9061090fa9bfa015801', false),
	(205, 'd447cbcd-0da8-8487-88f1-410387d7531d', 1, false, 'blokus', 'ann', '\x1a09636c61737369635f3322050a03616e6e22050a03616e6e22050a03616e6e2801420c08adede2d90610e0fecb87025801', false),
	(206, '501eb5fa-e5ac-8d30-ac43-25f06e560ace', 1, false, 'blokus', 'ann', '\x1a0364756f22050a03616e6e22050a03616e6e2801420c08adede2d90610b09da094025801', false),
	(207, 'b9985695-e17a-8989-946c-4951aaa0212f', 1, false, 'liars_dice', 'ann', '\x1a05746872656522050a03616e6e22050a03616e6e22050a03616e6e2801420c08adede2d90610c8a9a59e025801', false),
	(209, '570d580b-a943-811b-8dfd-6373ad5f302f', 1, false, 'liars_dice', 'ann', '\x1a04666f757222050a03616e6e22050a03616e6e22050a03616e6e22050a03616e6e2801420c08adede2d90610c8eee7aa025801', false),
	(211, '81eb76a5-1e95-84fd-974c-0cb62b505450', 1, false, 'liars_dice', 'ann', '\x1a046669766522050a03616e6e22050a03616e6e22050a03616e6e22050a03616e6e22050a03616e6e2801420c08adede2d906109899b8b7025801', false),
	(213, '5f9eb14b-75c6-8fe5-b720-78df5f341e31', 1, false, 'liars_dice', 'ann', '\x1a0373697822050a03616e6e22050a03616e6e22050a03616e6e22050a03616e6e22050a03616e6e22050a03616e6e2801420c08adede2d90610d09b9bc3025801', false),
	(215, '6b526c57-b819-813a-89a4-8e4699e47e89', 1, false, 'shogi', 'ann', '\x1a056c616e636522050a03616e6e22050a03616e6e2801420c08adede2d90610b8f8b7cc025801', false),
	(216, 'f5e8efc5-beec-88d3-9ada-38f628afcaae', 1, false, 'shogi', 'ann', '\x1a0b72696768745f6c616e636522050a03616e6e22050a03616e6e2801420c08adede2d90610e8d1eed8025801', false),
	(217, '144dea4d-6af3-8685-8caa-74b1ac646182', 1, false, 'shogi', 'ann', '\x1a06626973686f7022050a03616e6e22050a03616e6e2801420c08adede2d90610b891c7e0025801', false),
	(218, '7ae7eb20-7a5f-8a0e-9f5f-56febc4c2066', 1, false, 'shogi', 'ann', '\x1a04726f6f6b22050a03616e6e22050a03616e6e2801420c08adede2d90610e8d28beb025801', false),
	(219, 'a72a4e4b-e4a9-8e0a-a9c9-c15935159489', 1, false, 'shogi', 'ann', '\x1a0a726f6f6b5f6c616e636522050a03616e6e22050a03616e6e2801420c08adede2d90610f8afe6f5025801', false),
	(220, '65e0f940-5602-82c6-bfd6-7dcfbe2b37e2', 1, false, 'shogi', 'ann', '\x1a0974776f5f706965636522050a03616e6e22050a03616e6e2801420c08adede2d90610b0cfe682035801', false),
	(221, '00949869-736e-8d63-847c-69f79249173e', 1, false, 'shogi', 'ann', '\x1a0b74687265655f706965636522050a03616e6e22050a03616e6e2801420c08adede2d90610908e808c035801', false),
	(222, 'fa692e15-3647-8edc-a92b-249420c1b81d', 1, false, 'shogi', 'ann', '\x1a0a666f75725f706965636522050a03616e6e22050a03616e6e2801420c08adede2d9061098c08b95035801', false),
	(223, '14d6f4c3-ce40-8f10-8e84-98c6df1c5a2b', 1, false, 'shogi', 'ann', '\x1a0a666976655f706965636522050a03616e6e22050a03616e6e2801420c08adede2d90610f88cca9e035801', false),
	(224, 'd848441f-3df8-892a-bfda-456c31757d3a', 1, false, 'shogi', 'ann', '\x1a0f6c6566745f666976655f706965636522050a03616e6e22050a03616e6e2801420c08adede2d90610a0bffaac035801', false),
	(225, 'fa248002-597d-870a-ad78-4e70444baab8', 1, false, 'shogi', 'ann', '\x1a097369785f706965636522050a03616e6e22050a03616e6e2801420c08adede2d906109886e2b6035801', false),
	(226, '461441fa-c4e4-8320-ac1d-23fd857872c6', 1, false, 'shogi', 'ann', '\x1a106c6566745f736576656e5f706965636522050a03616e6e22050a03616e6e2801420c08adede2d90610d8c0e9c2035801', false),
	(227, 'cb943748-ad41-8fea-a7c2-0c204f797662', 1, false, 'shogi', 'ann', '\x1a1172696768745f736576656e5f706965636522050a03616e6e22050a03616e6e2801420c08adede2d9061088a0a7cc035801', false),
	(228, 'f4e7cc22-eb84-8648-95f1-22cc2b838741', 1, false, 'shogi', 'ann', '\x1a0b65696768745f706965636522050a03616e6e22050a03616e6e2801420c08adede2d90610c0f7cad5035801', false),
	(229, '3d80f210-63d1-8e05-808c-6784aa4c832f', 1, false, 'shogi', 'ann', '\x1a0974656e5f706965636522050a03616e6e22050a03616e6e2801420a08aeede2d9061088de415801', false),
	(230, '12b211d4-333d-8a5d-903b-689d0d01c52a', 2, true, 'shogi', 'ann', '\x1a046576656e220022002802420b08aeede2d90610b8bded0f5802', false),
	(234, 'a2e538d2-7e87-8d3a-b523-66f8f426cb76', 1, true, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22050a03616e6e2803420b08aeede2d90610a0a598215802722a0a2431326232313164342d333333642d386135642d393033622d36383964306430316335326110021801', false),
	(236, 'ce6f8bc3-1028-8244-98b0-a2d077eed3e9', 2, true, 'shogi', 'ann', '\x1a046576656e220022002802420b08aeede2d90610e0ecb5405802', false),
	(240, 'f936d3b3-90aa-84e8-9698-93772388c728', 2, true, 'shogi', 'ann', '\x1a046576656e220022002802420b08aeede2d90610a8bcab545802', false),
	(244, 'bd2fe7ba-f808-8ed9-a07a-c1534d34d63b', 2, true, 'shogi', 'ann', '\x1a046576656e220022002802420b08aeede2d90610f0b1c4665802', false),
	(248, 'e8c6368d-8a64-88a6-9661-1395628528c5', 2, true, 'shogi', 'ann', '\x1a046576656e220022002802420c08aeede2d90610c088df8d015802', false),
	(252, '4794f7fc-e1d3-8aa3-ae8c-a2a791de3f8b', 2, true, 'shogi', 'ann', '\x1a046576656e220022002802420c08aeede2d90610e8a6dda0015802', false),
	(256, 'd07edd66-6083-807d-a3e4-41d6a7499801', 2, true, 'shogi', 'ann', '\x1a046576656e220022002802420c08aeede2d90610b0bc9eb0015802', false),
	(260, 'bd40fa94-5e37-8c95-8c20-e20c292e3fbc', 2, true, 'shogi', 'ann', '\x1a046576656e220022002802420c08aeede2d90610b8a489be015802', false),
	(262, 'd3ccec50-8a81-8873-bd17-2a9c0f1233b9', 2, true, 'shogi', 'ann', '\x1a046576656e220022002802420c08aeede2d90610d0f894be015802', false),
	(264, '2fd22d96-e073-836e-9f87-84c20f59d86d', 2, true, 'shogi', 'ann', '\x1a046576656e220022002802420c08aeede2d90610e8ea96be015802', false),
	(266, 'e1826f9a-355f-8177-a617-b9c146fc078a', 2, true, 'shogi', 'ann', '\x1a046576656e220022002802420c08aeede2d9061090ae98be015802', false),
	(268, '5836edba-779b-8938-b3c6-fd586210faba', 2, true, 'shogi', 'ann', '\x1a046576656e220022002802420c08aeede2d90610b8f199be015802', false),
	(270, '0cf96693-0ca1-8230-ad46-d4809d9a7f39', 2, true, 'shogi', 'ann', '\x1a046576656e220022002802420c08aeede2d90610c0929cbe015802', false),
	(272, '11ba759f-990f-85a6-b77a-eeadf24e9417', 2, true, 'shogi', 'ann', '\x1a046576656e220022002802420c08aeede2d9061080ce9dbe015802', false),
	(274, '9b9ec4c5-6361-8a36-bc51-1cabdf0b65c0', 2, true, 'shogi', 'ann', '\x1a046576656e220022002802420c08aeede2d90610d8819fbe015802', false),
	(276, '810021ab-95d3-8cb8-a4df-47ba3517c194', 2, true, 'shogi', 'ann', '\x1a046576656e220022002802420c08aeede2d9061098bda0be015802', false),
	(278, 'a80b53db-cc9e-8d6a-bfa2-002d6041dca8', 2, true, 'shogi', 'ann', '\x1a046576656e220022002802420c08aeede2d90610c080a2be015802', false),
	(280, '2e1be5c7-89df-8ccf-aef5-da756ecaba79', 2, true, 'shogi', 'ann', '\x1a046576656e220022002802420c08aeede2d90610c8a4a3be015802', false),
	(282, '042bab12-cff7-8b55-8ee6-a0b7f54d5aae', 2, true, 'blokus', 'ann', '\x1a0364756f220022002802420c08aeede2d90610e8fabacc015802', false),
	(286, '661de46e-cb0c-8880-bffe-17cffcf1b4ec', 2, true, 'blokus', 'ann', '\x1a07636c617373696322002200220022002802420c08aeede2d90610d8c78dd8015802', false),
	(292, 'c00d2374-35a7-8c78-a0f2-a3cd0171a42c', 2, true, 'skills', 'ann', '\x1a05656d62657222002802420c08aeede2d90610c8cdc4e6015802', false),
	(295, '7ecb78bd-9aef-841b-b24b-4cd40b8ae7a1', 1, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08aeede2d9061080f5fded015801620c0a0308d8043205108084af5f', false),
	(297, '14e0151c-faeb-85e5-89cb-5440e3660553', 1, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08aeede2d9061080ab9b88025801620d0a0308d8041202080a32020801', false),
	(299, '47d4de1a-de6a-8b09-b395-40d05edfc2be', 1, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08aeede2d90610e0e8c09b025801620e1a0308d80420013205108084af5f', false),
	(301, 'bae05d1c-8753-8dd5-b40c-fe1dc56b69d5', 1, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08aeede2d90610e88dd6b0025801620928023205108084af5f', false),
	(303, '17698c23-99a8-8116-98f2-0c47ad762bdc', 1, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08aeede2d9061080d2c5c9025801', false),
	(305, '6c3e90fc-ead5-840d-ad7f-21d2f70b3313', 1, false, 'liars_dice', 'host', '\x1a0374776f22050a03616e6e22040a02626f2801420c08aeede2d90610c0d8e9df025801980101', false),
	(308, 'b1348d39-04ea-8d07-b9cb-e314e04c2355', 1, false, 'nim', 'ann', '\x1a087374616e6461726422050a03616e6e22040a02626f2801420c08aeede2d90610f09dd6f8025801', false),
	(310, 'e589194a-fc34-85c0-970b-2e99854b50f5', 1, false, 'skills', 'ann', '\x1a06637573746f6d22040a02626f2801420c08aeede2d90610e0f2b78c035801', false),
	(311, '13a1c90b-31c7-84f8-9d6c-9e49889730f2', 4, false, 'shogi', 'ann', '\x1a046576656e22050a03616e6e22040a02626f2801420c08aeede2d90610f0a7cf95035801620c0a0308d8043205108084af5f', false),
	(315, '19838d66-101f-8b6e-91ab-639396d426ab', 3, true, 'blokus', 'ann', '\x1a09636c61737369635f3322050a03616e6e22060a02626f100122002801420c08aeede2d90610a897a9b4035802', false);
INSERT INTO public.notices VALUES
	(82, 4506014394032345187, '2027-01-02 08:34:44.392932+00', 'matches_removed', '\x102023b5585a81cd860183116166630a8ae617328b6589758e599ccbb5221784'),
	(83, -3392691834778401025, '2027-01-02 08:34:44.452171+00', 'player_erased', '\x0a2d746562616e3a6572617365642d3766366532633663343931333437376439343638383739666666653139663332122b0a2435306431613635652d626235342d383937352d393362612d3836616435646539313736391201011803'),
	(84, 4403968917677433908, '2027-01-02 08:34:44.482947+00', 'player_erased', '\x0a2d746562616e3a6572617365642d376636653263366334393133343737643934363838373966666665313966333212290a2431303230323362352d353835612d383163642d383630312d383331313631363636333061120100'),
	(85, -690195380953989643, '2027-01-02 08:34:46.758906+00', 'player_erased', '\x0a2d746562616e3a6572617365642d37663665326336633439313334373764393436383837396666666531396633321801');
INSERT INTO public.outages VALUES
	('2027-01-02 08:34:36.526718+00', '2027-01-02 08:34:40.776177+00', 'shogi'),
	('2027-01-02 08:34:36.526718+00', '2027-01-02 08:34:40.776177+00', 'blokus'),
	('2027-01-02 08:34:36.526718+00', '2027-01-02 08:34:40.776177+00', 'raffle'),
	('2027-01-02 08:34:36.526718+00', '2027-01-02 08:34:40.776177+00', 'nim'),
	('2027-01-02 08:34:36.526718+00', '2027-01-02 08:34:40.776177+00', 'liars_dice'),
	('2027-01-02 08:34:36.526718+00', '2027-01-02 08:34:40.776177+00', 'skills');
INSERT INTO public.outages_digest VALUES
	(8578046271553560045, true);
INSERT INTO public.pairings VALUES
	(2373204460316315812, '2027-01-02 08:34:46.951026+00', 'ccb70f61-cc51-4331-b1a1-d923d233fe69', 0, 'di', 'seek'),
	(2373204460316315812, '2027-01-02 08:34:46.951465+00', 'ccb70f61-cc51-4331-b1a1-d923d233fe69', 1, 'cy', 'seek');
INSERT INTO public.player_keys VALUES
	('ad00e891-2abb-4048-b9f9-fa96209a1dfe', 'ann'),
	('aad34cd0-b9d2-4811-8182-057ddd0376ba', 'host'),
	('1d13d931-70f1-4ea7-886e-e92076100a3b', 'bo');
INSERT INTO public.player_names VALUES
	('ann', 'Ann 杏');
INSERT INTO public.poll_states VALUES
	(81, '\x0a110a06726166666c65108a83ed8ca28299030a0e0a036e696d108a83ed8ca28299030a110a06626c6f6b7573108a83ed8ca28299030a110a06736b696c6c73108a83ed8ca28299030a100a0573686f6769108a83ed8ca28299030a150a0a6c696172735f64696365108a83ed8ca2829903129001099c7aa9b5ba94a8a412840108dfa1f38ca2829903120e0a036e696d108a83ed8ca282990312110a06736b696c6c73108a83ed8ca282990312110a06626c6f6b7573108a83ed8ca282990312150a0a6c696172735f64696365108a83ed8ca282990312110a06726166666c65108a83ed8ca282990312100a0573686f6769108a83ed8ca2829903288a83ed8ca2829903');
INSERT INTO public.rating_changes VALUES
	('6eb0ce81-d615-8c0b-bbe9-1cb162979786', 1500, 1662.3108939062977, 'ann'),
	('6eb0ce81-d615-8c0b-bbe9-1cb162979786', 1500, 1337.6891060937023, 'bo'),
	('a5f77ac0-fbd7-84b8-9590-8b5d0c93cea7', 1662.3108939062977, 1576.6886643068638, 'ann'),
	('a5f77ac0-fbd7-84b8-9590-8b5d0c93cea7', 1337.6891060937023, 1423.3113356931362, 'bo'),
	('50d1a65e-bb54-8975-93ba-86ad5de91769', 1576.6886643068638, 1666.2826815976935, 'ann'),
	('50d1a65e-bb54-8975-93ba-86ad5de91769', 1500, 1357.4243642477613, 'teban:erased-7f6e2c6c4913477d9468879fffe19f32'),
	('4e48ae6f-20eb-8b92-b9d2-204700b8449f', 1500, 1337.6891060937023, 'ann'),
	('4e48ae6f-20eb-8b92-b9d2-204700b8449f', 1500, 1662.3108939062977, 'bo'),
	('9b359434-feb9-8e3d-953e-b3d089fa6538', 1500, 1252.681928021854, 'ann'),
	('9b359434-feb9-8e3d-953e-b3d089fa6538', 1500, 1747.318071978146, 'bo'),
	('9b359434-feb9-8e3d-953e-b3d089fa6538', 1500, 1500, 'cy'),
	('a4b598d4-0acd-815b-af0e-4530483b5b52', 1699.604564423575, 1619.9902407036395, 'ann'),
	('a4b598d4-0acd-815b-af0e-4530483b5b52', 1263.4850255479364, 1339.3401592752066, 'bo'),
	('a8a1c9bf-0966-8560-b5c8-d792fec960b4', 1500, 1337.6891060937023, 'ann'),
	('a8a1c9bf-0966-8560-b5c8-d792fec960b4', 1500, 1662.3108939062977, 'bo'),
	('9f789f1d-c91d-8137-b736-94c6327069bf', 1500, 1662.3108939062977, 'ann'),
	('9f789f1d-c91d-8137-b736-94c6327069bf', 1500, 1337.6891060937023, 'bo');
INSERT INTO public.rating_counts VALUES
	('shogi', 1423, 0),
	('shogi', 1500, 1),
	('shogi', 1576, 0),
	('liars_dice', 1337, 1),
	('liars_dice', 1662, 1),
	('raffle', 1252, 1),
	('raffle', 1500, 1),
	('raffle', 1747, 1),
	('shogi', 1263, 0),
	('shogi', 1339, 1),
	('shogi', 1619, 1),
	('shogi', 1699, 0),
	('blokus', 1337, 1),
	('blokus', 1662, 1),
	('nim', 1337, 1),
	('nim', 1662, 1);
INSERT INTO public.rating_cursor VALUES
	(20, 315);
INSERT INTO public.ratings VALUES
	(1500.6471311063433, 237.4471188917728, 0.05999928818102089, 2, 'teban:erased-7f6e2c6c4913477d9468879fffe19f32', 'shogi'),
	(1337.6891060937023, 290.3189637179804, 0.05999967537233814, 1, 'ann', 'liars_dice'),
	(1662.3108939062977, 290.3189637179804, 0.05999967537233814, 1, 'bo', 'liars_dice'),
	(1252.681928021854, 253.40460245322316, 0.060000075109031, 1, 'ann', 'raffle'),
	(1747.318071978146, 253.40460245322316, 0.060000075109031, 1, 'bo', 'raffle'),
	(1500, 253.404599204557, 0.05999841754891583, 1, 'cy', 'raffle'),
	(1619.9902407036395, 207.22068277355686, 0.05999815459983053, 5, 'ann', 'shogi'),
	(1339.3401592752066, 203.31681333913235, 0.05999864067529357, 5, 'bo', 'shogi'),
	(1337.6891060937023, 290.3189637179804, 0.05999967537233814, 1, 'ann', 'blokus'),
	(1662.3108939062977, 290.3189637179804, 0.05999967537233814, 1, 'bo', 'blokus'),
	(1662.3108939062977, 290.3189637179804, 0.05999967537233814, 1, 'ann', 'nim'),
	(1337.6891060937023, 290.3189637179804, 0.05999967537233814, 1, 'bo', 'nim');
INSERT INTO public.removed_matches VALUES
	('8ae61732-8b65-8975-8e59-9ccbb5221784', 81, 'shogi', '\x22046576656e2a0608a4ede2d906320b0a0652455349474e1201003a10000000000000f03f00000000000000004203616e6e4202626f4a020001', '\xb8dd465b3dd7e3e32af40b4a9d06c798cbbd71e1524f26d5'),
	('102023b5-585a-81cd-8601-83116166630a', 76, 'shogi', '\x22046576656e2a0608a4ede2d906320b0a0652455349474e1201003a10000000000000f03f0000000000000000422d746562616e3a6572617365642d37663665326336633439313334373764393436383837396666666531396633324202626f4a020001', NULL);
INSERT INTO public.removed_positions VALUES
	(0, '\x48e4f549c3144a15f34b7cb54c7cb54deab44e098e4f16ff50a02751a027');
INSERT INTO public.source_players VALUES
	(230, 0, '先手 太郎', '先手太郎'),
	(230, 1, 'Gote Hanako', 'gotehanako'),
	(236, 0, '先手 太郎', '先手太郎'),
	(236, 1, 'Gote Hanako', 'gotehanako'),
	(240, 0, '先手 太郎', '先手太郎'),
	(240, 1, 'Gote Hanako', 'gotehanako'),
	(244, 0, '先手 太郎', '先手太郎'),
	(244, 1, 'Gote Hanako', 'gotehanako'),
	(248, 0, '先手 太郎', '先手太郎'),
	(248, 1, 'Gote Hanako', 'gotehanako'),
	(252, 0, '先手 太郎', '先手太郎'),
	(252, 1, 'Gote Hanako', 'gotehanako'),
	(256, 0, '', ''),
	(256, 1, '', ''),
	(260, 0, '', ''),
	(260, 1, '', ''),
	(262, 0, '', ''),
	(262, 1, '', ''),
	(264, 0, '', ''),
	(264, 1, '', ''),
	(266, 0, '', ''),
	(266, 1, '', ''),
	(268, 0, '', ''),
	(268, 1, '', ''),
	(270, 0, '', ''),
	(270, 1, '', ''),
	(272, 0, '', ''),
	(272, 1, '', ''),
	(274, 0, '', ''),
	(274, 1, '', ''),
	(276, 0, '', ''),
	(276, 1, '', ''),
	(278, 0, '', ''),
	(278, 1, '', ''),
	(280, 0, '', ''),
	(280, 1, '', ''),
	(282, 0, 'Ann', 'ann'),
	(282, 1, 'Bo', 'bo'),
	(286, 0, '', ''),
	(286, 1, '', ''),
	(286, 2, '', ''),
	(286, 3, '', '');
INSERT INTO public.sources VALUES
	(230, 'kif', '2024-05-06', '開始日時：2024/05/06
先手：先手 太郎
後手：Gote Hanako
手数----指手---------消費時間--
   1 ７六歩(77)   ( 0:03/00:00:03)
*a remark
   2 ３四歩(33)   ( 0:05/00:00:05)
   3 投了
'),
	(236, 'kif', '2024-05-06', '開始日時：2024/05/06
先手：先手 太郎
後手：Gote Hanako
手数----指手---------消費時間--
   1 ７六歩(77)   ( 0:03/00:00:03)
*a remark
   2 ３四歩(33)   ( 0:05/00:00:05)
   3 不戦敗
'),
	(240, 'kif', '2024-05-06', '開始日時：2024/05/06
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
	(244, 'ki2', '2024-05-06', '開始日時：2024/05/06
先手：先手 太郎
後手：Gote Hanako
手合割：平手
▲７六歩
*a remark
△３四歩
まで2手で後手の勝ち
'),
	(248, 'csa', '2024-05-06', '''CSA encoding=UTF-8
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
	(252, 'jkf', '2024-05-06', '{"header":{"開始日時":"2024/05/06","先手":"先手 太郎","後手":"Gote Hanako"},
"initial":{"preset":"HIRATE"},
"moves":[
{},
{"comments":["a remark"],"move":{"color":0,"from":{"x":7,"y":7},"piece":"FU","to":{"x":7,"y":6}},"time":{"now":{"m":0,"s":3},"total":{"h":0,"m":0,"s":3}}},
{"move":{"color":1,"from":{"x":3,"y":3},"piece":"FU","to":{"x":3,"y":4}},"time":{"now":{"m":0,"s":5},"total":{"h":0,"m":0,"s":5}}},
{"special":"TORYO"}
]}
'),
	(256, 'usi', NULL, 'position startpos moves 7g7f 3c3d resign
'),
	(260, 'csa', NULL, 'V2.2
PI
+
%TSUMI
'),
	(262, 'csa', NULL, 'V2.2
PI
+
%TIME_UP
'),
	(264, 'csa', NULL, 'V2.2
PI
+
%ILLEGAL_MOVE
'),
	(266, 'csa', NULL, 'V2.2
PI
+
%KACHI
'),
	(268, 'csa', NULL, 'V2.2
PI
+
%SENNICHITE
'),
	(270, 'csa', NULL, 'V2.2
PI
+
%JISHOGI
'),
	(272, 'csa', NULL, 'V2.2
PI
+
%HIKIWAKE
'),
	(274, 'csa', NULL, 'V2.2
PI
+
%MAX_MOVES
'),
	(276, 'csa', NULL, 'V2.2
PI
+
%CHUDAN
'),
	(278, 'csa', NULL, 'V2.2
PI
+
%FUZUMI
'),
	(280, 'csa', NULL, 'V2.2
PI
+
%FUZUMI
'),
	(282, 'blksgf', '2023-01-02', '(
;GM[Blokus Duo]PB[Ann]PW[Bo]DT[2023-01-02]RE[W+R]CA[UTF-8]
;B[e10]
;W[j5]
)
'),
	(286, 'blksgf', NULL, '(
;GM[Blokus]CA[UTF-8]
;1[a20]
;OUT[2]
;AE[a20]PL[1]
;1[a20,b20]
)
'),
	(292, 'simaple', NULL, '/*
job: ember
fight_ms: 500
*/
CAST "Slash"
');
SELECT pg_catalog.setval('public.online_steps_number_seq', 4, true);
ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.alarm_floors
    ADD CONSTRAINT alarm_floors_pkey PRIMARY KEY (game, floor);
ALTER TABLE ONLY public.alarms
    ADD CONSTRAINT alarms_pkey PRIMARY KEY (match_id);
ALTER TABLE ONLY public.bans_digest
    ADD CONSTRAINT bans_digest_pkey PRIMARY KEY (singleton);
ALTER TABLE ONLY public.bans
    ADD CONSTRAINT bans_pkey PRIMARY KEY (player_id);
ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (pseudonym);
ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT erasures_player_id_key UNIQUE (player_id);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_match_id_version_key UNIQUE (match_id, version);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.log_head
    ADD CONSTRAINT log_head_pkey PRIMARY KEY (singleton);
ALTER TABLE ONLY public.match_labels
    ADD CONSTRAINT match_labels_pkey PRIMARY KEY ("position", key);
ALTER TABLE ONLY public.match_players
    ADD CONSTRAINT match_players_pkey PRIMARY KEY (player_id, "position");
ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_match_id_key UNIQUE (match_id);
ALTER TABLE ONLY public.matches
    ADD CONSTRAINT matches_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY public.online_steps
    ADD CONSTRAINT online_steps_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.outages_digest
    ADD CONSTRAINT outages_digest_pkey PRIMARY KEY (singleton);
ALTER TABLE ONLY public.outages
    ADD CONSTRAINT outages_pkey PRIMARY KEY (end_time, game);
ALTER TABLE ONLY public.pairings
    ADD CONSTRAINT pairings_match_id_seat_key UNIQUE (match_id, seat);
ALTER TABLE ONLY public.pairings
    ADD CONSTRAINT pairings_pkey PRIMARY KEY (player_id, request_id);
ALTER TABLE ONLY public.player_keys
    ADD CONSTRAINT player_keys_pkey PRIMARY KEY (player_id);
ALTER TABLE ONLY public.player_names
    ADD CONSTRAINT player_names_pkey PRIMARY KEY (player_id);
ALTER TABLE ONLY public.poll_states
    ADD CONSTRAINT poll_states_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.pulses
    ADD CONSTRAINT pulses_pkey PRIMARY KEY (game);
ALTER TABLE ONLY public.rating_changes
    ADD CONSTRAINT rating_changes_pkey PRIMARY KEY (match_id, player_id);
ALTER TABLE ONLY public.rating_counts
    ADD CONSTRAINT rating_counts_pkey PRIMARY KEY (game, points);
ALTER TABLE ONLY public.rating_cursor
    ADD CONSTRAINT rating_cursor_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.ratings
    ADD CONSTRAINT ratings_pkey PRIMARY KEY (player_id, game);
ALTER TABLE ONLY public.removed_matches
    ADD CONSTRAINT removed_matches_pkey PRIMARY KEY (match_id);
ALTER TABLE ONLY public.removed_positions
    ADD CONSTRAINT removed_positions_pkey PRIMARY KEY (block);
ALTER TABLE ONLY public.seeks
    ADD CONSTRAINT seeks_pkey PRIMARY KEY (player_id, request_id);
ALTER TABLE ONLY public.source_players
    ADD CONSTRAINT source_players_pkey PRIMARY KEY ("position", seat);
ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY ("position");
CREATE INDEX alarms_by_time ON public.alarms USING btree (game, due_time);
CREATE INDEX events_by_request_key ON public.events USING btree (public.request_key(match_id, request_id)) WHERE (request_id IS NOT NULL);
CREATE INDEX events_of_seats ON public.events USING btree (match_id, ((- version))) WHERE (kind = ANY (ARRAY['seat_taken'::public.event_kind, 'seat_left'::public.event_kind, 'bot_changed'::public.event_kind]));
CREATE INDEX match_labels_by_label ON public.match_labels USING btree (key, value, "position");
CREATE INDEX match_players_by_position ON public.match_players USING btree ("position", player_id);
CREATE INDEX matches_by_game ON public.matches USING btree (game, private, "position");
CREATE INDEX matches_by_status ON public.matches USING btree (status, private, "position");
CREATE INDEX matches_by_variant ON public.matches USING btree (public.summary_variant(summary), private, "position");
CREATE INDEX matches_by_visibility ON public.matches USING btree (private, "position");
CREATE INDEX matches_to_join ON public.matches USING btree ("position") WHERE ((status = 3) AND (NOT private) AND (NOT reserved));
CREATE INDEX matches_unfinished_by_creator ON public.matches USING btree (creator) WHERE (status <> 2);
CREATE INDEX outages_by_game ON public.outages USING btree (game, end_time);
CREATE INDEX ratings_best_first ON public.ratings USING btree (game, ((- rating)), player_id) INCLUDE (rating);
CREATE INDEX removed_matches_by_ending ON public.removed_matches USING btree (ending) WHERE (ending IS NOT NULL);
CREATE INDEX source_players_by_name ON public.source_players USING btree (folded_name, "position");
CREATE INDEX sources_by_date ON public.sources USING btree (date, "position") WHERE (date IS NOT NULL);
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.events FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER note_bans BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON public.bans FOR EACH STATEMENT EXECUTE FUNCTION public.note_bans();

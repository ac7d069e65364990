-- Erasing a player. 0013 gives the order of the locks.

CREATE TABLE erasures (
    -- How far the log has been searched, and when the search first reached its end.
    position bigint NOT NULL DEFAULT 0,
    search_time timestamptz,
    matches bigint NOT NULL DEFAULT 0,
    pseudonym text COLLATE "C" PRIMARY KEY,
    -- Null once the erasure is done.
    player_id text COLLATE "C" UNIQUE
);

-- Whether an event may name a player. `field` is the id as protobuf writes it, with its length.
-- `word` is the id if free text is to be searched too, and otherwise null.
CREATE FUNCTION may_name(e events, field bytea, word text) RETURNS boolean LANGUAGE sql STABLE
RETURN position(field IN e.body) > 0 OR word IS NOT NULL AND (
    strpos(e.request_id, word) > 0
    OR e.version = 1 AND position(convert_to(word, 'UTF8') IN e.body) > 0);

-- The first places in a range where a match may name a player, with its result if it has been
-- removed. A `listed` id is looked for among the players of imported files. With `first_only`, a
-- match comes only at the first such place in the whole log.
CREATE FUNCTION search_log(
    after_position bigint, until bigint, most integer, field bytea, word text, listed text,
    first_only boolean
) RETURNS TABLE (place bigint, id uuid, kept_game text, kept bytea) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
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

-- Finds the erasure that a call means, or begins it. All are null if the pseudonym is another
-- player's. The player is banned meanwhile, so that they add nothing.
CREATE PROCEDURE begin_erasure(
    player text, proposed text,
    OUT own_pseudonym text, OUT done boolean, OUT searched bigint, OUT changed bigint
) LANGUAGE plpgsql AS $$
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

-- Replaces the derived rows of some matches. The arrays from `changed` on are those of
-- `project_changes` and `project_terms`.
CREATE FUNCTION project_again(
    only_ids uuid[],
    changed uuid[], statuses integer[], reseateds boolean[],
    privates boolean[], creators text[], summaries bytea[],
    player_changes integer[], players text[], player_seats text[],
    reserveds boolean[], label_changes integer[], label_keys text[], label_values text[]
) RETURNS void LANGUAGE plpgsql AS $$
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

-- Stores rewritten matches in one commit, unless one of them has changed since it was read. Every
-- event's tag changes, so that no gateway goes on from its cache; a null leaves another column alone.
-- A file with a null text is deleted.
CREATE PROCEDURE rewrite_matches(
    own_pseudonym text, notice_tag bigint, notice bytea, tag_change bigint, any_unfinished boolean,
    ids uuid[], newest_tags bigint[], newest_versions integer[],
    places bigint[], bodies bytea[], request_ids text[], fingerprints bigint[],
    files bigint[], texts text[],
    kept_ids uuid[], old_results bytea[], new_results bytea[],
    changed uuid[], statuses integer[], reseateds boolean[],
    privates boolean[], creators text[], summaries bytea[],
    player_changes integer[], players text[], player_seats text[],
    reserveds boolean[], label_changes integer[], label_keys text[], label_values text[],
    OUT stored boolean
) LANGUAGE plpgsql AS $$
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

-- Ends an erasure whose search has reached the end of the log. It first waits until every gateway
-- knows of the ban, the calls that were in flight are over, and no match is about to start.
CREATE PROCEDURE finish_erasure(own_pseudonym text, notice_tag bigint, notice bytea, OUT done boolean)
LANGUAGE plpgsql AS $$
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

-- As in 0009, but a match is also stale if it has been erased from or removed since its first event
-- had the tag in `first_tags`.
DROP PROCEDURE rebuild_range;
CREATE PROCEDURE rebuild_range(
    since bigint, until bigint, versions integer[], first_tags bigint[],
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

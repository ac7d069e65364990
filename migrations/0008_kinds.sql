-- Adds the missing labels to `event_kind`. History calls it after migrating, with the kinds in
-- event.proto, so a new kind needs no migration. The column stays an enum: it still refuses a
-- misspelt kind, and adding a label neither rewrites nor locks `events`.
CREATE FUNCTION add_event_kinds(kinds text[]) RETURNS void LANGUAGE plpgsql AS $$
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

-- As in 0004, but any event other than a move makes a match stale, because a kind that is added later
-- may change the match's status.
CREATE OR REPLACE PROCEDURE rebuild_range(
    since bigint, until bigint, versions integer[],
    changed uuid[], statuses integer[], reseateds boolean[],
    privates boolean[], creators text[], summaries bytea[],
    player_changes integer[], players text[], player_seats text[],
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

    PERFORM project_changes(
        fresh, changed, statuses, reseateds, privates, creators, summaries,
        player_changes, players, player_seats);
    PERFORM set_alarms(changed);
    COMMIT;
END $$;

-- Matchmaking. Both procedures take one lock, so a request is either waiting or paired, and never
-- both. They commit inside themselves, so a caller that freezes does not hold it.

CREATE TABLE seeks (
    pool bigint NOT NULL,
    start_time timestamptz NOT NULL,
    -- It lapses then, unless its gateway has sent it again.
    lease_time timestamptz NOT NULL,
    rating float8 NOT NULL,
    player_id text COLLATE "C",
    request_id text COLLATE "C",
    PRIMARY KEY (player_id, request_id)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);

-- They are no part of the log. They are kept so that a repeated request gets the same match.
CREATE TABLE pairings (
    pool bigint NOT NULL,
    time timestamptz NOT NULL,
    match_id uuid NOT NULL,
    seat integer NOT NULL,
    player_id text COLLATE "C",
    request_id text COLLATE "C",
    PRIMARY KEY (player_id, request_id),
    UNIQUE (match_id, seat)
);

CREATE PROCEDURE renew_seeks(
    players text[], requests text[], pools bigint[], games text[], waits float8[],
    gone_players text[], gone_requests text[], gone_pools bigint[], first_rating float8
) LANGUAGE plpgsql AS $$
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

-- Pairs the seeks of each match, if all of them are still waiting.
CREATE PROCEDURE pair_seeks(
    match_ids uuid[], seats integer[], players text[], requests text[], pools bigint[]
) LANGUAGE plpgsql AS $$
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

-- The pool that each request belongs to, and its pairing if it has one.
CREATE FUNCTION seek_results(players text[], requests text[])
RETURNS TABLE (own_pool bigint, id uuid, seated text[], age float8) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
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

-- Ratings. They are derived from the log by a task that follows it, and never delay an append.

-- One row: how far the ratings have followed the log. Each change gives it a higher number, by which
-- replicas take turns, and by which it is found past dead rows under a long snapshot.
CREATE TABLE rating_cursor (
    number bigint PRIMARY KEY,
    position bigint NOT NULL
);
INSERT INTO rating_cursor VALUES (0, 0);

CREATE TABLE ratings (
    rating float8 NOT NULL,
    deviation float8 NOT NULL,
    volatility float8 NOT NULL,
    matches integer NOT NULL,
    player_id text COLLATE "C",
    game text COLLATE "C",
    PRIMARY KEY (player_id, game)
);
CREATE INDEX ratings_best_first ON ratings (game, (-rating), player_id) INCLUDE (rating);

-- How many players have each whole number of points, so that a rank need not count them all.
CREATE TABLE rating_counts (
    game text COLLATE "C",
    points float8,
    players bigint NOT NULL,
    PRIMARY KEY (game, points)
);

CREATE TABLE rating_changes (
    match_id uuid,
    before float8 NOT NULL,
    after float8 NOT NULL,
    player_id text COLLATE "C",
    PRIMARY KEY (match_id, player_id)
);

-- The cursor, the end of the log, and the next endings, which all lie up to `until`. With no ending,
-- there is one row with nulls.
CREATE FUNCTION next_endings(span integer, most integer) RETURNS TABLE (
    cursor_number bigint, cursor_position bigint, head bigint, until bigint,
    ending_position bigint, id uuid, body bytea
) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
AS $$
BEGIN
    SELECT c.number, c.position INTO STRICT cursor_number, cursor_position
    FROM rating_cursor c ORDER BY c.number DESC LIMIT 1;
    SELECT position INTO STRICT head FROM log_head WHERE singleton;
    until := least(head, cursor_position + span);
    RETURN QUERY SELECT cursor_number, cursor_position, head, until, e.position, e.match_id, e.body
    FROM events e WHERE e.position > cursor_position AND e.position <= until AND e.kind = 'match_ended'
    ORDER BY e.position LIMIT most;
    IF NOT FOUND THEN
        RETURN NEXT;
    END IF;
END $$;

-- Stores new ratings and moves the cursor, unless another replica has moved it since it was read. It
-- commits inside itself, so a caller that freezes holds no lock.
CREATE PROCEDURE save_ratings(
    read_number bigint, new_position bigint,
    games text[], player_ids text[], new_ratings float8[], deviations float8[],
    volatilities float8[], match_counts integer[],
    match_ids uuid[], changed_players text[], befores float8[], afters float8[]
) LANGUAGE plpgsql AS $$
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

-- Forgets every rating, so that they are worked out again from the start of the log.
CREATE PROCEDURE reset_ratings() LANGUAGE plpgsql AS $$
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

-- One more than the number of a game's players with a higher rating.
CREATE FUNCTION rank_of(only_game text, own float8) RETURNS integer LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
AS $$
BEGIN
    RETURN 1
        + (SELECT coalesce(sum(players), 0) FROM rating_counts
            WHERE game = only_game COLLATE "C" AND points > floor(own))
        + (SELECT count(*) FROM ratings
            WHERE game = only_game COLLATE "C" AND -rating > -(floor(own) + 1) AND -rating < -own);
END $$;

-- The ratings that follow one in a leaderboard. The page may begin in the middle of a tie, so the
-- ranks are counted on from its second-highest rating.
CREATE FUNCTION leaderboard(only_game text, after_rating float8, after_player text, most integer)
RETURNS TABLE (entry ratings, place integer) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off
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

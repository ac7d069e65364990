-- Polling. Locks are taken in one order: pulses by game, the digest, and then alarms, for which a
-- poll never waits. An append locks none but alarms, so the two cannot deadlock.

-- When each game was last known to be playable, by the gateways' clocks.
CREATE TABLE pulses (
    game text COLLATE "C" PRIMARY KEY,
    poll_time timestamptz NOT NULL
);

CREATE TABLE outages (
    start_time timestamptz NOT NULL,
    end_time timestamptz,
    game text COLLATE "C",
    PRIMARY KEY (end_time, game)
);

-- Drawn at random whenever `outages` changes, so a restored backup never regrows to the same one.
CREATE TABLE outages_digest (
    digest bigint NOT NULL,
    singleton boolean PRIMARY KEY DEFAULT true CHECK (singleton)
);
INSERT INTO outages_digest VALUES (0);

-- Adds outages that end at `moment`, and drops those over 400 days old or beyond their
-- game's newest 3,000.
CREATE FUNCTION record_outages(moment timestamptz, games text[], starts timestamptz[])
RETURNS void LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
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

-- Notes that the games, which are sorted, can be played at `moment`. Most calls write nothing.
CREATE FUNCTION note_pulses(moment timestamptz, games text[]) RETURNS void LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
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

-- Leases the earliest due matches of each game in turn, so that those stuck in one starve no other.
-- A lease lasts a second. One from further in the future is void, so that a gateway whose clock runs
-- ahead cannot keep a match from the others.
CREATE FUNCTION lease_alarms(moment timestamptz, games text[], most integer)
RETURNS uuid[] LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off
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

-- One poll. It commits inside itself, so a caller that freezes holds no lock. The outages are null
-- if the caller has them.
CREATE PROCEDURE poll(
    micros bigint, games text[], most integer, known_digest bigint,
    OUT due uuid[], OUT new_digest bigint,
    OUT outage_games text[], OUT outage_starts bigint[], OUT outage_ends bigint[]
) LANGUAGE plpgsql AS $$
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

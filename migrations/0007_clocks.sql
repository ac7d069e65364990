-- Fair clocks. Under a long snapshot, such as pg_dump's, nothing is vacuumed. So whatever polls
-- change often is written under a new, higher key and found from the top of an index, which steps
-- over no dead row. `pulses` is only read, once, and `alarms.lease_time` is no longer used.

-- The one clock by which all matches are timed.
CREATE FUNCTION log_time() RETURNS timestamptz LANGUAGE sql VOLATILE RETURN clock_timestamp();

-- One row. Its state is a teban.history.v1.PollState.
CREATE TABLE poll_states (
    number bigint PRIMARY KEY,
    state bytea NOT NULL
);
INSERT INTO poll_states VALUES (0, '');

-- No alarm of the game is due before its highest floor.
CREATE TABLE alarm_floors (
    game text COLLATE "C",
    floor timestamptz,
    PRIMARY KEY (game, floor)
);

CREATE INDEX outages_by_game ON outages (game, end_time);

-- The state, and the time after it was read. Before the first state is saved, the pulses are those
-- of the table `pulses`, so that the time an upgrade takes is an outage too.
CREATE FUNCTION read_poll_state(
    OUT number bigint, OUT state bytea, OUT digest bigint, OUT micros bigint,
    OUT first_games text[], OUT first_pulses bigint[]
) LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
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

-- Adds outages, and gives the new digest. It drops those over 400 days old. Of a game with many, it
-- keeps the newest 1,000 and the longest 2,000 of the rest.
CREATE FUNCTION add_outages(games text[], starts bigint[], ends bigint[]) RETURNS bigint
LANGUAGE plpgsql SET plan_cache_mode = force_custom_plan SET jit = off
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

-- Replaces the state that was read, and adds the outages that ended with the change, unless another
-- replica has replaced it first. It commits inside itself, so a caller that freezes holds no lock.
CREATE PROCEDURE save_poll_state(
    read_number bigint, new_state bytea, games text[], starts bigint[], ends bigint[],
    OUT saved boolean, OUT new_digest bigint
) LANGUAGE plpgsql AS $$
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

-- As before, but no alarm is set in the past, where it could lie below its floor.
CREATE OR REPLACE FUNCTION set_alarms(ids uuid[]) RETURNS void LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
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

-- A game's floor, which it raises towards the pulse. A pulse is a time at which a writer could still
-- take the head's lock, so every alarm before it has been committed.
CREATE FUNCTION alarm_floor(name text, pulse timestamptz) RETURNS timestamptz LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off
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

-- The earliest due matches of each game in turn, so that those stuck in one starve no other. Each is
-- put off by a second, in case nothing comes of it.
CREATE FUNCTION take_alarms(games text[], pulses bigint[], most integer)
RETURNS uuid[] LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off
AS $$
DECLARE
    floors timestamptz[] := ARRAY(
        SELECT alarm_floor(g.name, from_micros(g.pulse))
        FROM unnest(games, pulses) WITH ORDINALITY g (name, pulse, n) ORDER BY g.n);
    due uuid[];
BEGIN
    due := ARRAY(
        SELECT a.match_id FROM unnest(games, floors, pulses) g (name, floor, pulse), LATERAL (
            SELECT match_id, due_time FROM alarms
            WHERE game = g.name COLLATE "C" AND due_time BETWEEN g.floor AND from_micros(g.pulse)
            ORDER BY due_time LIMIT most FOR UPDATE SKIP LOCKED) a
        ORDER BY row_number() OVER (PARTITION BY g.name ORDER BY a.due_time), a.due_time LIMIT most);
    IF cardinality(due) > 0 THEN
        UPDATE alarms SET due_time = log_time() + interval '1 second' WHERE match_id = ANY (due);
    END IF;
    RETURN due;
END $$;

-- It commits inside itself, so a caller that freezes holds no lock.
CREATE PROCEDURE hand_out_alarms(games text[], pulses bigint[], most integer, OUT due uuid[])
LANGUAGE plpgsql AS $$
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

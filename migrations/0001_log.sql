-- The log, and the tables beside it. There are no foreign keys: one procedure writes them all,
-- and a key's check is a cached plan that can go bad.

-- Writers take turns on this one row, so positions are gapless and in commit order.
CREATE TABLE log_head (
    log_id bigint NOT NULL,
    position bigint NOT NULL,
    tag bigint NOT NULL,
    -- A build whose newest migration is older than this must not use the database.
    oldest_schema integer NOT NULL,
    singleton boolean PRIMARY KEY DEFAULT true CHECK (singleton)
);
INSERT INTO log_head VALUES (uuid_hash_extended(gen_random_uuid(), 0), 0, 0, 1);

CREATE TYPE event_kind AS ENUM (
    'match_created', 'action_accepted', 'position_set', 'seat_withdrew', 'match_ended',
    'seat_taken', 'seat_left', 'offer_made', 'offer_answered', 'taken_back',
    'match_paused', 'match_resumed', 'time_added', 'outage_credited', 'bot_changed');

-- The columns are ordered so that none needs padding.
CREATE TABLE events (
    position bigint PRIMARY KEY,
    tag bigint NOT NULL,
    -- Like `last_version` and `request_id`, it is set only on an append's first event.
    fingerprint bigint,
    -- The earlier of the body's `due_time` and `wake_time`.
    due_time timestamptz,
    match_id uuid NOT NULL,
    version integer NOT NULL,
    last_version integer,
    kind event_kind NOT NULL,
    game text COLLATE "C" NOT NULL,
    action text,
    request_id text COLLATE "C",
    body bytea NOT NULL,
    UNIQUE (match_id, version)
);
CREATE UNIQUE INDEX events_by_request ON events (match_id, request_id) WHERE request_id IS NOT NULL;
-- No other index has this order, so no plan looks for the last change of seats among the moves.
CREATE INDEX events_of_seats ON events (match_id, (-version))
    WHERE kind IN ('seat_taken', 'seat_left', 'bot_changed');

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'events are never changed or removed';
END $$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- Derived from the events. Here and below, `position` is that of the match's first event.
CREATE TABLE matches (
    position bigint PRIMARY KEY,
    match_id uuid NOT NULL UNIQUE,
    -- A MatchStatus: 1 active, 2 finished, 3 open, 4 paused.
    status integer NOT NULL,
    private boolean NOT NULL,
    game text COLLATE "C" NOT NULL,
    creator text COLLATE "C" NOT NULL,
    -- A teban.history.v1.MatchSummary.
    summary bytea NOT NULL
);
CREATE INDEX matches_by_visibility ON matches (private, position);
CREATE INDEX matches_by_game ON matches (game, private, position);
CREATE INDEX matches_by_status ON matches (status, private, position);
CREATE INDEX matches_unfinished_by_creator ON matches (creator) WHERE status <> 2;

-- Those who may see a match even if it is private: its players, and its creator.
CREATE TABLE match_players (
    position bigint,
    player_id text COLLATE "C",
    -- Those that the player holds or is invited to. None for a creator who only looks on.
    seats integer[] NOT NULL,
    PRIMARY KEY (player_id, position)
);
CREATE INDEX match_players_by_position ON match_players (position, player_id);

-- The matches whose last row in `events` has a `due_time`. Each move with a clock leaves a dead
-- row, which polls must step over until it is vacuumed.
CREATE TABLE alarms (
    match_id uuid PRIMARY KEY,
    due_time timestamptz NOT NULL,
    -- When a poll last handed it out.
    lease_time timestamptz,
    game text COLLATE "C" NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0.05, autovacuum_vacuum_threshold = 1000);
CREATE INDEX alarms_by_time ON alarms (game, due_time);

-- Times cross the wire as microseconds since 1970.
CREATE FUNCTION from_micros(micros bigint) RETURNS timestamptz LANGUAGE sql STABLE
RETURN timestamptz 'epoch' + micros * interval '1 microsecond';
CREATE FUNCTION to_micros(moment timestamptz) RETURNS bigint LANGUAGE sql STABLE
RETURN (extract(epoch FROM moment) * 1000000)::bigint;

-- Imported files. They are no part of the log, and may be edited or deleted.
CREATE TABLE sources (
    position bigint PRIMARY KEY,
    format text NOT NULL,
    date text COLLATE "C",
    text text NOT NULL
);
CREATE INDEX sources_by_date ON sources (date, position) WHERE date IS NOT NULL;

CREATE TABLE source_players (
    position bigint,
    seat integer,
    name text NOT NULL,
    folded_name text COLLATE "C" NOT NULL,
    PRIMARY KEY (position, seat)
);
CREATE INDEX source_players_by_name ON source_players (folded_name, position);

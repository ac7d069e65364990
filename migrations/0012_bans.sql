-- Bans. They are no part of the log.

CREATE TABLE bans (
    player_id text COLLATE "C" PRIMARY KEY
);

-- Drawn at random whenever `bans` changes, even by hand, so that gateways know to read it again.
CREATE TABLE bans_digest (
    digest bigint NOT NULL,
    singleton boolean PRIMARY KEY DEFAULT true CHECK (singleton)
);
INSERT INTO bans_digest VALUES (0);

CREATE FUNCTION note_bans() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE bans_digest SET digest = uuid_hash_extended(gen_random_uuid(), 0) | 1;
    RETURN NULL;
END $$;
CREATE TRIGGER note_bans BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON bans
    FOR EACH STATEMENT EXECUTE FUNCTION note_bans();

CREATE PROCEDURE set_ban(player text, banned boolean) LANGUAGE plpgsql AS $$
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

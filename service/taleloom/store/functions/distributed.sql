-- The functions of plain.sql, for Citus. It sends each call to the node that holds `first_table`, and there
-- it plans only once a statement that reads one SQL table and names its shard. So these take a row at a time.
-- A batch should keep to one node. One that does not, as when a shard has just moved, is only slower.

CREATE OR REPLACE FUNCTION look_up_tokens(first_table text, digests bytea[], table_ids text[])
RETURNS token_holder[] LANGUAGE plpgsql AS $$
DECLARE
    holders token_holder[] := '{}';
    h token_holder;
    asked_digest bytea;
    asked_table text;
    answerable text;
BEGIN
    FOR n IN 1 .. cardinality(digests) LOOP
        h := NULL;
        asked_digest := digests[n];
        asked_table := table_ids[n];
        SELECT id, user_id INTO h.token_id, h.user_id FROM tokens WHERE digest = asked_digest;
        IF FOUND THEN
            SELECT name, banned_at IS NOT NULL INTO h.user_name, h.banned FROM users WHERE id = h.user_id;
            IF NOT FOUND THEN -- Deleted since the statement before.
                h := NULL;
            END IF;
        ELSE
            SELECT id, table_id, name, scopes, created_by INTO h.key_id, h.key_table, h.key_name, h.scopes, answerable
            FROM keys WHERE digest = asked_digest;
            IF FOUND THEN
                SELECT banned_at IS NOT NULL INTO h.banned FROM users WHERE id = answerable;
            END IF;
        END IF;
        h.banned := coalesce(h.banned, false);
        IF asked_table IS NOT NULL THEN
            -- The role first, so that the head is never from before they joined.
            SELECT role INTO h.role FROM members WHERE table_id = asked_table AND user_id = h.user_id;
            SELECT seq INTO h.head FROM tables WHERE id = asked_table;
            SELECT at INTO h.head_at FROM events WHERE table_id = asked_table AND seq = h.head;
        END IF;
        holders := array_append(holders, h);
    END LOOP;
    RETURN holders;
END $$;

CREATE OR REPLACE FUNCTION append_commands(first_table text, commands new_command[], logged new_event[])
RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
    won text[] := '{}';
    c new_command;
    e new_event;
    last_at timestamptz;
BEGIN
    FOREACH c IN ARRAY commands LOOP
        PERFORM FROM tables WHERE id = c.table_id AND seq = c.base FOR NO KEY UPDATE SKIP LOCKED;
        CONTINUE WHEN NOT FOUND;
        SELECT at INTO last_at FROM events WHERE table_id = c.table_id AND seq = c.base;
        CONTINUE WHEN last_at IS DISTINCT FROM c.base_at;
        IF c.retry_key IS NOT NULL THEN
            PERFORM FROM retries WHERE table_id = c.table_id AND caller = c.retry_caller AND key = c.retry_key;
            CONTINUE WHEN FOUND;
        END IF;
        UPDATE tables SET seq = c.seq, status = c.status, awaited = c.awaited::jsonb, deadline = c.deadline,
            name = coalesce(c.name, name)
        WHERE id = c.table_id;
        PERFORM write_beside_log(c);
        won := array_append(won, c.table_id);
    END LOOP;
    FOREACH e IN ARRAY logged LOOP
        CONTINUE WHEN e.table_id <> ALL(won);
        INSERT INTO events (table_id, seq, type, version, at, closes, actor, data, summary, secret_summary, quotes)
        VALUES (e.table_id, e.seq, e.type, e.version, e.at, e.closes, e.actor::jsonb, e.data::jsonb,
            e.summary, e.secret_summary, e.quotes::jsonb);
    END LOOP;
    RETURN won;
END $$;

CREATE OR REPLACE FUNCTION nodes_of(table_ids text[]) RETURNS int[] LANGUAGE sql AS $$
    SELECT ARRAY(
        SELECT (SELECT min(groupid) FROM pg_dist_placement WHERE shardid = shard)
        FROM unnest(table_ids) WITH ORDINALITY AS asked(id, n),
            get_shard_id_for_distribution_column('tables', id) AS shard
        ORDER BY n
    )
$$;

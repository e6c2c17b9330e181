-- The functions of plain.sql, for Citus. It sends each call to the node that holds `first_table`, and there
-- it plans fastest a statement that reads one SQL table and names its shard. So these take a row at a time.
-- They reuse no plan, because Citus 14.0 leaks memory each time that it does.
-- A batch should keep to one node. One that does not, as when a shard has just moved, is only slower.

CREATE OR REPLACE FUNCTION look_up_tokens(first_table text, digests bytea[], table_ids text[])
RETURNS token_holder[] LANGUAGE plpgsql SET plan_cache_mode = force_custom_plan AS $$
DECLARE
    holders token_holder[] := '{}';
    h token_holder;
    asked_table text;
BEGIN
    -- Every node has these tables whole, so one statement serves the batch.
    FOR h IN
        SELECT t.id, t.user_id, t.name, k.id, k.table_id, k.name, k.scopes,
            coalesce(t.banned_at, k.banned_at) IS NOT NULL, NULL::int, NULL::timestamptz, NULL::text
        FROM unnest(digests) WITH ORDINALITY AS asked(digest, n)
        LEFT JOIN LATERAL (
            SELECT tokens.id, user_id, users.name, banned_at FROM tokens JOIN users ON users.id = user_id
            WHERE digest = asked.digest LIMIT 1
        ) AS t ON true
        LEFT JOIN LATERAL (
            SELECT id, table_id, name, scopes, (SELECT banned_at FROM users WHERE id = created_by) FROM keys
            WHERE digest = asked.digest AND t.id IS NULL LIMIT 1
        ) AS k ON true
        ORDER BY asked.n
    LOOP
        asked_table := table_ids[cardinality(holders) + 1];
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
RETURNS text[] LANGUAGE plpgsql SET plan_cache_mode = force_custom_plan AS $$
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

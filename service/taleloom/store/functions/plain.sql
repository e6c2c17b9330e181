-- On one PostgreSQL, a statement serves a whole batch. distributed.sql does the same work for Citus.
-- Each is planned once for a connection, perhaps while the tables are small, so it is told not to scan them.

CREATE OR REPLACE FUNCTION look_up_tokens(first_table text, digests bytea[], table_ids text[])
RETURNS token_holder[] LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET jit = off AS $$
BEGIN
    -- Each LATERAL ends in LIMIT, which keeps it an index lookup whatever the planner guesses of the batch.
    RETURN ARRAY(
        SELECT (
            t.id, t.user_id, t.name, k.id, k.table_id, k.name, k.scopes,
            coalesce(t.banned_at, k.banned_at) IS NOT NULL,
            head.seq, (SELECT at FROM events WHERE table_id = asked.table_id AND seq = head.seq),
            (SELECT role FROM members WHERE table_id = asked.table_id AND user_id = t.user_id)
        )::token_holder
        FROM unnest(digests, table_ids) WITH ORDINALITY AS asked(digest, table_id, n)
        LEFT JOIN LATERAL (
            SELECT tokens.id, user_id, users.name, banned_at FROM tokens JOIN users ON users.id = user_id
            WHERE digest = asked.digest LIMIT 1
        ) AS t ON true
        LEFT JOIN LATERAL (
            SELECT id, table_id, name, scopes, (SELECT banned_at FROM users WHERE id = created_by) FROM keys
            WHERE digest = asked.digest AND t.id IS NULL LIMIT 1
        ) AS k ON true
        LEFT JOIN LATERAL (SELECT seq FROM tables WHERE id = asked.table_id LIMIT 1) AS head ON true
        ORDER BY asked.n
    );
END $$;

-- Returns the tables that were written. SKIP LOCKED counts a table that someone else is writing as lost, so
-- batches never wait or deadlock.
CREATE OR REPLACE FUNCTION append_commands(first_table text, commands new_command[], logged new_event[])
RETURNS text[] LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET jit = off
SET enable_hashjoin = off SET enable_mergejoin = off AS $$
DECLARE
    won text[];
    c new_command;
BEGIN
    WITH moved AS (
        UPDATE tables t SET seq = b.seq, status = b.status, awaited = b.awaited::jsonb, deadline = b.deadline,
            name = coalesce(b.name, t.name)
        FROM (
            SELECT b.*, locked.place FROM unnest(commands) b, LATERAL (
                SELECT ctid AS place FROM tables WHERE id = b.table_id AND seq = b.base
                FOR NO KEY UPDATE SKIP LOCKED
            ) AS locked
            WHERE b.base_at IS NOT DISTINCT FROM (
                SELECT at FROM events WHERE table_id = b.table_id AND seq = b.base
            ) AND (b.retry_key IS NULL OR (
                SELECT true FROM retries
                WHERE table_id = b.table_id AND caller = b.retry_caller AND key = b.retry_key
            ) IS NULL)
            OFFSET 0
        ) AS b
        WHERE t.ctid = b.place RETURNING t.id
    )
    SELECT coalesce(array_agg(id), '{}') INTO won FROM moved;

    INSERT INTO events (table_id, seq, type, version, at, closes, actor, data, summary, secret_summary, quotes)
    SELECT table_id, seq, type, version, at, closes, actor::jsonb, data::jsonb, summary, secret_summary, quotes::jsonb
    FROM unnest(logged) WHERE table_id = ANY(won);

    FOREACH c IN ARRAY commands LOOP
        IF num_nonnulls(c.retry_key, c.undone_from, c.entries, c.snapshot) > 0 AND c.table_id = ANY(won) THEN
            PERFORM write_beside_log(c);
        END IF;
    END LOOP;
    RETURN won;
END $$;

CREATE OR REPLACE FUNCTION nodes_of(table_ids text[]) RETURNS int[] LANGUAGE sql AS $$
    SELECT NULL::int[]
$$;

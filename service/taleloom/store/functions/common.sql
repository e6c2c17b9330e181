-- What only some commands write. The caller has just moved this table's head.
CREATE OR REPLACE FUNCTION write_beside_log(c new_command) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    e record;
BEGIN
    IF c.retry_key IS NOT NULL THEN
        INSERT INTO retries (table_id, caller, key, fingerprint, first_seq, last_seq)
        VALUES (c.table_id, c.retry_caller, c.retry_key, c.retry_fingerprint, c.base + 1, c.seq);
    END IF;
    IF c.undone_from IS NOT NULL THEN
        DELETE FROM entries WHERE table_id = c.table_id AND seq >= c.undone_from;
    END IF;
    IF c.entries IS NOT NULL THEN
        FOR e IN SELECT * FROM jsonb_to_recordset(c.entries::jsonb) AS (pile text, number int, seq int, fields jsonb)
        LOOP
            INSERT INTO entries (table_id, pile, number, seq, fields)
            VALUES (c.table_id, e.pile, e.number, e.seq, e.fields);
        END LOOP;
    END IF;
    IF c.snapshot IS NOT NULL THEN
        INSERT INTO snapshots (table_id, format, seq, state)
        VALUES (c.table_id, c.snapshot_format, c.seq, c.snapshot);
    END IF;
END $$;

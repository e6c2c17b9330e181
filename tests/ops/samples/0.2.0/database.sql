


CREATE TYPE public.new_command AS (
	table_id text,
	base integer,
	base_at timestamp with time zone,
	seq integer,
	status text,
	awaited text,
	deadline timestamp with time zone,
	name text,
	undone_from integer,
	entries text,
	retry_caller text,
	retry_key text,
	retry_fingerprint text,
	snapshot_format text,
	snapshot text
);

CREATE TYPE public.new_event AS (
	table_id text,
	seq integer,
	type text,
	version smallint,
	at timestamp with time zone,
	closes boolean,
	actor text,
	data text,
	summary text,
	secret_summary text,
	quotes text
);

CREATE TYPE public.token_holder AS (
	token_id text,
	user_id text,
	user_name text,
	key_id text,
	key_table text,
	key_name text,
	scopes text[],
	banned boolean,
	head integer,
	head_at timestamp with time zone,
	role text
);

CREATE FUNCTION public.append_commands(first_table text, commands public.new_command[], logged public.new_event[]) RETURNS text[]
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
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

CREATE FUNCTION public.delete_log() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN
            DELETE FROM events WHERE table_id = OLD.id;
            RETURN NULL;
        END $$;

CREATE FUNCTION public.look_up_tokens(first_table text, digests bytea[], table_ids text[]) RETURNS public.token_holder[]
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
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

CREATE FUNCTION public.nodes_of(table_ids text[]) RETURNS integer[]
    LANGUAGE sql
    AS $$
    SELECT NULL::int[]
$$;

CREATE FUNCTION public.note_user_table() RETURNS trigger
    LANGUAGE plpgsql
    AS $$ BEGIN
            INSERT INTO user_tables (user_id, table_id, creation_key)
            SELECT NEW.user_id, id, CASE WHEN created_by = NEW.user_id THEN creation_key END
            FROM tables WHERE id = NEW.table_id ON CONFLICT DO NOTHING;
            RETURN NULL;
        END $$;

CREATE FUNCTION public.write_beside_log(c public.new_command) RETURNS void
    LANGUAGE plpgsql
    AS $$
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




CREATE TABLE public.admin_acts (
    id text NOT NULL COLLATE pg_catalog."C",
    act text NOT NULL,
    target text NOT NULL COLLATE pg_catalog."C",
    detail text,
    reason text,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);

CREATE TABLE public.claim_codes (
    table_id text NOT NULL COLLATE pg_catalog."C",
    seat text NOT NULL COLLATE pg_catalog."C",
    key_id text NOT NULL COLLATE pg_catalog."C",
    digest bytea NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE public.entries (
    table_id text NOT NULL COLLATE pg_catalog."C",
    pile text NOT NULL COLLATE pg_catalog."C",
    number integer NOT NULL,
    seq integer NOT NULL,
    fields jsonb NOT NULL
);

CREATE TABLE public.erasures (
    table_id text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    user_id text COLLATE pg_catalog."C",
    seat text COLLATE pg_catalog."C",
    seq integer,
    key_names text[] DEFAULT '{}'::text[] NOT NULL,
    due_at timestamp with time zone DEFAULT now() NOT NULL,
    last_error text,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.events (
    table_id text NOT NULL COLLATE pg_catalog."C",
    seq integer NOT NULL,
    type text NOT NULL,
    version smallint NOT NULL,
    at timestamp with time zone NOT NULL,
    closes boolean NOT NULL,
    actor jsonb,
    data jsonb NOT NULL,
    summary text NOT NULL,
    secret_summary text,
    quotes jsonb
);

CREATE TABLE public.identities (
    user_id text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    issuer text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.invites (
    table_id text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL,
    digest bytea NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    max_uses integer,
    uses integer DEFAULT 0 NOT NULL
);

CREATE TABLE public.keys (
    table_id text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    scopes text[] NOT NULL,
    digest bytea NOT NULL,
    created_by text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.members (
    table_id text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    role text,
    removed_at timestamp with time zone,
    read_seq integer DEFAULT 0 NOT NULL,
    invite_id text COLLATE pg_catalog."C"
);

CREATE TABLE public.notice_targets (
    user_id text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    url text NOT NULL,
    origin text NOT NULL,
    secret text NOT NULL,
    public_key text,
    token_id text COLLATE pg_catalog."C",
    delivered_at timestamp with time zone,
    last_error text,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.notices (
    table_id text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    target_id text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    seq integer NOT NULL,
    due_at timestamp with time zone DEFAULT now() NOT NULL,
    lease text,
    failures integer DEFAULT 0 NOT NULL
);

CREATE UNLOGGED TABLE public.presence (
    table_id text NOT NULL COLLATE pg_catalog."C",
    who text NOT NULL COLLATE pg_catalog."C",
    lease_id text NOT NULL COLLATE pg_catalog."C"
);

CREATE UNLOGGED TABLE public.presence_leases (
    id text NOT NULL COLLATE pg_catalog."C",
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE public.recovery_codes (
    user_id text NOT NULL COLLATE pg_catalog."C",
    digest bytea NOT NULL,
    retry_digest bytea,
    retry_salt bytea,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.reports (
    table_id text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    seq integer NOT NULL,
    user_id text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    closed_at timestamp with time zone
);

CREATE TABLE public.retries (
    table_id text NOT NULL COLLATE pg_catalog."C",
    caller text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    fingerprint text NOT NULL,
    first_seq integer NOT NULL,
    last_seq integer NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.server_keys (
    name text NOT NULL COLLATE pg_catalog."C",
    pem text NOT NULL
);

CREATE TABLE public.snapshots (
    table_id text NOT NULL COLLATE pg_catalog."C",
    format text NOT NULL COLLATE pg_catalog."C",
    seq integer NOT NULL,
    state text NOT NULL
);

CREATE TABLE public.tables (
    id text NOT NULL COLLATE pg_catalog."C",
    game text NOT NULL,
    name text NOT NULL,
    seq integer DEFAULT 0 NOT NULL,
    status text DEFAULT 'waiting_for_players'::text NOT NULL,
    awaited jsonb DEFAULT '{}'::jsonb NOT NULL,
    deadline timestamp with time zone,
    public_root bytea NOT NULL,
    secret_root bytea NOT NULL,
    created_by text NOT NULL COLLATE pg_catalog."C",
    creation_key text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    erased_seq integer DEFAULT 0 NOT NULL
);

CREATE TABLE public.tokens (
    user_id text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    digest bytea NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.turns (
    table_id text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    head integer NOT NULL,
    due_at timestamp with time zone,
    told_seq integer DEFAULT 0 NOT NULL,
    reminded_seq integer DEFAULT 0 NOT NULL
);

CREATE UNLOGGED TABLE public.typists (
    table_id text NOT NULL COLLATE pg_catalog."C",
    seat text NOT NULL COLLATE pg_catalog."C",
    since timestamp with time zone NOT NULL
);

CREATE TABLE public.used_id_tokens (
    digest bytea NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE public.user_tables (
    user_id text NOT NULL COLLATE pg_catalog."C",
    table_id text NOT NULL COLLATE pg_catalog."C",
    creation_key text
);

CREATE TABLE public.users (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    banned_at timestamp with time zone
);

CREATE TABLE public.webhooks (
    table_id text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    url text NOT NULL,
    origin text NOT NULL,
    format text NOT NULL,
    secret text NOT NULL,
    created_by text NOT NULL COLLATE pg_catalog."C",
    delivered_seq integer NOT NULL,
    delivered_parts integer DEFAULT 0 NOT NULL,
    delivered_at timestamp with time zone,
    due_at timestamp with time zone DEFAULT now(),
    lease text,
    failures integer DEFAULT 0 NOT NULL,
    last_error text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    known_seq integer DEFAULT 0 NOT NULL
);

INSERT INTO public.admin_acts VALUES
	('act_663e2fed4072ee1dc6ec37dd8', 'ban', 'usr_663e2feb223dfa161df67a043', NULL, 'Rude', '2026-12-31 00:20:49.328016+00');

INSERT INTO public.alembic_version VALUES
	('0009');

INSERT INTO public.claim_codes VALUES
	('tbl_663e2feb118b751e9ca370ec0', 's6', 'key_663e2feb16a066cd907aacd4f', '\x6c6335b76311d1b543d7079a6609c074fd12f3f4d27a1e7b501a1e59e290056e', '2027-01-01 00:20:47.210292+00');

INSERT INTO public.entries VALUES
	('tbl_663e2fe9d01802b4255a54364', 'facts', 1, 18, '{"ref": "1", "tale": null, "text": "Adventurers gather at The Black Boar.", "by_gm": true, "links": [], "truth": null, "author": "s1", "obstacle": null, "standing": "verified", "on_quest_sheet": false}'),
	('tbl_663e2fe9d01802b4255a54364', 'tales', 1, 22, '{"die": null, "ref": "1", "seat": "s2", "judge": null, "stage": "seeking_judge", "teller": "Maren Thistle", "telling": {"kind": "skill", "text": "I took a barge through the Widow''s Teeth by night, steering by the sound of the water.", "links": ["1"], "ability": "Reads rivers", "creates": ["The Widow''s Teeth are rapids that no barge will run after dark."]}}'),
	('tbl_663e2fe9d01802b4255a54364', 'tales', 1, 23, '{"judge": "s3", "stage": "with_judge"}'),
	('tbl_663e2fe9d01802b4255a54364', 'tales', 1, 24, '{"die": "d10", "judge": "s3", "stage": "rewarded"}'),
	('tbl_663e2fe9d01802b4255a54364', 'facts', 2, 25, '{"ref": "2", "tale": "1", "text": "The Widow''s Teeth are rapids that no barge will run after dark.", "by_gm": false, "links": ["1"], "truth": null, "author": "s2", "obstacle": null, "standing": "established", "on_quest_sheet": false}'),
	('tbl_663e2fe9d01802b4255a54364', 'tales', 2, 27, '{"die": null, "ref": "2", "seat": "s3", "judge": null, "stage": "seeking_judge", "teller": "Osric Vane", "telling": {"kind": "equipment", "text": "This axe split the gate of Karn Hollow. It has had two new heads since, but it remembers.", "links": ["2"], "ability": "Grandmother''s axe", "creates": ["The gate of Karn Hollow has never been mended."]}}'),
	('tbl_663e2fe9d01802b4255a54364', 'tales', 2, 28, '{"judge": "s1", "stage": "with_judge"}'),
	('tbl_663e2fe9d01802b4255a54364', 'tales', 2, 29, '{"die": "d10", "judge": "s1", "stage": "rewarded"}'),
	('tbl_663e2fe9d01802b4255a54364', 'facts', 3, 30, '{"ref": "3", "tale": "2", "text": "The gate of Karn Hollow has never been mended.", "by_gm": false, "links": ["2"], "truth": null, "author": "s3", "obstacle": null, "standing": "established", "on_quest_sheet": false}'),
	('tbl_663e2fe9d01802b4255a54364', 'facts', 4, 40, '{"ref": "4", "tale": null, "text": "The threat: The great bell of Harrowmere has been stolen, and without it the dead will not lie down", "by_gm": true, "links": [], "truth": null, "author": "s1", "obstacle": null, "standing": "established", "on_quest_sheet": true}'),
	('tbl_663e2fe9d01802b4255a54364', 'facts', 5, 41, '{"ref": "5", "tale": null, "text": "Who wants it dealt with: The sexton, who has not slept in a week", "by_gm": true, "links": [], "truth": null, "author": "s1", "obstacle": null, "standing": "established", "on_quest_sheet": true}'),
	('tbl_663e2fe9d01802b4255a54364', 'facts', 6, 42, '{"ref": "6", "tale": null, "text": "Why the party cares: We all have family in that churchyard", "by_gm": true, "links": [], "truth": null, "author": "s1", "obstacle": null, "standing": "established", "on_quest_sheet": true}'),
	('tbl_663e2fe9d01802b4255a54364', 'tales', 3, 44, '{"die": null, "ref": "3", "seat": "s2", "judge": null, "stage": "seeking_judge", "teller": "Maren Thistle", "telling": {"kind": "magic", "text": "The crows of Gallows Hill raised me for a winter. They still bring me gossip.", "links": ["6"], "ability": "Speaks with crows", "creates": ["The crows of Gallows Hill hold a parliament at each new moon."]}}'),
	('tbl_663e2fe9d01802b4255a54364', 'tales', 3, 45, '{"judge": "s3", "stage": "with_judge"}'),
	('tbl_663e2fe9d01802b4255a54364', 'tales', 3, 46, '{"die": "d12", "judge": "s3", "stage": "rewarded"}'),
	('tbl_663e2fe9d01802b4255a54364', 'facts', 7, 47, '{"ref": "7", "tale": "3", "text": "The crows of Gallows Hill hold a parliament at each new moon.", "by_gm": false, "links": ["6"], "truth": null, "author": "s2", "obstacle": null, "standing": "established", "on_quest_sheet": false}'),
	('tbl_663e2fe9d01802b4255a54364', 'facts', 8, 59, '{"ref": "8", "tale": null, "text": "Why it cannot wait: Each night another row of graves wakes", "by_gm": true, "links": [], "truth": null, "author": "s1", "obstacle": null, "standing": "established", "on_quest_sheet": true}'),
	('tbl_663e2fe9d01802b4255a54364', 'facts', 9, 60, '{"ref": "9", "tale": null, "text": "A danger: The Flooded Causeway", "by_gm": true, "links": [], "truth": null, "author": "s1", "obstacle": null, "standing": "established", "on_quest_sheet": true}'),
	('tbl_663e2fe9d01802b4255a54364', 'facts', 10, 61, '{"ref": "10", "tale": null, "text": "A danger: The Barrow Reeve", "by_gm": true, "links": [], "truth": null, "author": "s1", "obstacle": null, "standing": "established", "on_quest_sheet": true}'),
	('tbl_663e2fe9d01802b4255a54364', 'tales', 4, 64, '{"die": null, "ref": "4", "seat": "s3", "judge": null, "stage": "seeking_judge", "teller": "Osric Vane", "telling": {"kind": "relationship", "text": "I pulled the guildmistress out of a brine pit, and never asked who had pushed her.", "links": ["10"], "ability": "A friend in the Salt Guild", "creates": ["The Salt Guild owns every bridge between here and the sea."]}}'),
	('tbl_663e2fe9d01802b4255a54364', 'tales', 4, 65, '{"judge": "s1", "stage": "with_judge"}'),
	('tbl_663e2fe9d01802b4255a54364', 'tales', 4, 66, '{"die": "d8", "judge": "s1", "stage": "rewarded"}'),
	('tbl_663e2fe9d01802b4255a54364', 'facts', 11, 67, '{"ref": "11", "tale": "4", "text": "The Salt Guild owns every bridge between here and the sea.", "by_gm": false, "links": ["10"], "truth": null, "author": "s3", "obstacle": null, "standing": "established", "on_quest_sheet": false}'),
	('tbl_663e2fe9d01802b4255a54364', 'obstacles', 1, 72, '{"die": "d6", "ref": "1", "fact": "12", "name": "The Flooded Causeway", "faced": false, "author": "s1", "danger": true, "earned": "d6", "rating": "d6", "struck": false, "overcome": false, "adventure": 1, "description": "", "personal_to": null}'),
	('tbl_663e2fe9d01802b4255a54364', 'facts', 12, 73, '{"ref": "12", "tale": null, "text": "In the way: The Flooded Causeway.", "by_gm": true, "links": [], "truth": null, "author": "s1", "obstacle": "1", "standing": "established", "on_quest_sheet": false}'),
	('tbl_663e2feabd4a2ec6b383b536a', 'scenes', 1, 39, '{"ref": "1", "pots": [{"chips": 3, "shares": [{"seat": "s1", "chips": 3}], "contenders": ["s1", "s2"]}], "dealer": "s3", "outcome": "Things go the way that Ada hoped.", "setting": "An apprentice gets a first chance.", "narrator": "s1", "tapestry": [{"code": "Pp", "wild": false}, {"code": "3c", "wild": false}, {"code": "6p", "wild": false}, {"code": "Ap", "wild": false}, {"code": "M15", "wild": true}], "called_off": false, "explanation": "Ada wins the pot of 3 chips with a straight flush (Ace high). That beats Bo, who has a flush (Ace high). Ada says how the scene ends, for the best hand.", "interjections": [], "ruling_planet": {"name": "Saturn", "suit": "pentacles", "sphere": "wealth, endurance"}}');

INSERT INTO public.erasures VALUES
	('tbl_663e2fedbb405153b73a94b3e', 'event_8', NULL, NULL, 8, '{}', '2026-12-31 00:20:58.389888+00', NULL, '2026-12-31 00:20:58.389888+00');

INSERT INTO public.events VALUES
	('tbl_663e2fe9d01802b4255a54364', 1, 'table_created', 1, '2026-12-31 00:20:45.725263+00', false, '{"kind": "player", "name": "Ada", "seat": null}', '{"game": "tavern", "options": {"clocks": false, "patience": 120, "yielding": "always", "real_dice": false, "turn_timer": null, "invoke_facts": false, "confessionals": false, "reveal_secret_seed": true}, "table_name": "The Long Table"}', 'The table The Long Table is laid.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 2, 'seed_committed', 1, '2026-12-31 00:20:45.725263+00', false, '{"kind": "player", "name": "Ada", "seat": null}', '{"stream": "public", "commitment": "fdd49f4561b5c82e5b0368603c7ddf2f9a18301d023b158ffd387af4f06ec0e9"}', 'The table commits to its public seed.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 3, 'seed_committed', 1, '2026-12-31 00:20:45.725263+00', false, '{"kind": "player", "name": "Ada", "seat": null}', '{"stream": "secret", "commitment": "6946105fc1b693ec618c87cbb0496d9db56c9da6709fcae6e714663a6fae3b62"}', 'The table commits to its secret seed.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 4, 'seat_taken', 1, '2026-12-31 00:20:45.725263+00', false, '{"kind": "player", "name": "Ada", "seat": null}', '{"bot": false, "name": "Ada", "seat": "s1", "guest": false, "owner": "usr_663e2fe9cb23f0290e2af341a", "returning": false, "external_id": null}', 'Ada sits down at the table.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 5, 'host_changed', 1, '2026-12-31 00:20:45.725263+00', false, '{"kind": "player", "name": "Ada", "seat": null}', '{"seat": "s1"}', 'Ada is the host.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 6, 'reward_pool_filled', 1, '2026-12-31 00:20:45.725263+00', false, '{"kind": "player", "name": "Ada", "seat": null}', '{"seat": "s1"}', 'Ada takes ten reward dice.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 7, 'gm_changed', 1, '2026-12-31 00:20:45.725263+00', true, '{"kind": "player", "name": "Ada", "seat": null}', '{"seat": "s1"}', 'Ada is the GM.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 8, 'seat_taken', 1, '2026-12-31 00:20:45.821315+00', false, '{"kind": "player", "name": "Bo", "seat": null}', '{"bot": false, "name": "Bo", "seat": "s2", "guest": false, "owner": "usr_663e2fe9dec3952809d31c4b6", "returning": false, "external_id": null}', 'Bo sits down at the table.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 9, 'reward_pool_filled', 1, '2026-12-31 00:20:45.821315+00', true, '{"kind": "player", "name": "Bo", "seat": null}', '{"seat": "s2"}', 'Bo takes ten reward dice.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 10, 'seat_taken', 1, '2026-12-31 00:20:45.872152+00', false, '{"kind": "player", "name": "Cy", "seat": null}', '{"bot": false, "name": "Cy", "seat": "s3", "guest": false, "owner": "usr_663e2fe9ece06a04b1326f56d", "returning": false, "external_id": null}', 'Cy sits down at the table.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 11, 'reward_pool_filled', 1, '2026-12-31 00:20:45.872152+00', true, '{"kind": "player", "name": "Cy", "seat": null}', '{"seat": "s3"}', 'Cy takes ten reward dice.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 12, 'said', 1, '2026-12-31 00:20:45.969053+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"seat": "s1", "text": "Åda said 「乾杯」 🎲\n\t''quoted'' \\ \"twice\"  "}', 'Ada: Åda said 「乾杯」 🎲
	''quoted'' \ "twice"  ', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 13, 'dice_rolled', 1, '2026-12-31 00:20:45.97991+00', true, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"draw": {"number": 0, "stream": "secret"}, "roll": {"dice": [{"face": 2, "kept": true, "fudge": false, "label": null, "marks": [], "sides": 6, "value": 2}, {"face": 6, "kept": true, "fudge": false, "label": null, "marks": [], "sides": 6, "value": 6}, {"face": 5, "kept": true, "fudge": false, "label": null, "marks": [], "sides": 6, "value": 5}, {"face": 2, "kept": false, "fudge": false, "label": null, "marks": ["dropped"], "sides": 6, "value": 2}], "text": "4d6kh3 (2, 6, 5, ~~2~~) = 13", "notes": [], "total": 13, "comment": null, "external": false, "notation": "4d6kh3", "exact_total": 13.0}, "label": null, "erased": false, "roller": "Bo", "seen_by": ["s2"], "visibility": "self", "on_behalf_of": null}', 'Bo rolls in secret.', 'Bo rolls: 4d6kh3 (2, 6, 5, ~~2~~) = 13', NULL),
	('tbl_663e2fe9d01802b4255a54364', 14, 'seed_revealed', 1, '2026-12-31 00:20:45.983504+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"seed": "1d9dd60ee05cf13f65c8d5fd0973c70175a7d3b22733de9edf69786c0cddbd1b", "draws": 0, "stream": "public", "commitment": "742caeea8490843836b2fdac89c396e1352f322b013d78dd3674a74034cd12c6"}', 'The public seed is revealed, and the table commits to a new one.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 15, 'dice_rolled', 1, '2026-12-31 00:20:45.98674+00', true, '{"kind": "integration", "name": "Bot", "seat": null}', '{"draw": {"number": 0, "stream": "public"}, "roll": {"dice": [{"face": 3, "kept": true, "fudge": false, "label": null, "marks": [], "sides": 6, "value": 3}, {"face": 4, "kept": true, "fudge": false, "label": null, "marks": [], "sides": 6, "value": 4}], "text": "2d6 (3, 4) = 7", "notes": [], "total": 7, "comment": null, "external": false, "notation": "2d6", "exact_total": 7.0}, "label": null, "erased": false, "roller": "Bot", "seen_by": null, "visibility": "public", "on_behalf_of": null}', 'Bot rolls: 2d6 (3, 4) = 7', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 16, 'adventure_began', 1, '2026-12-31 00:20:46.020156+00', false, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"adventure": 1}', 'Adventure 1.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 17, 'taproom_opened', 1, '2026-12-31 00:20:46.020156+00', false, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"draw": null, "taproom": {"name": "The Black Boar", "room": "Smoke hangs under the rafters, and the benches are worn to a shine", "keeper": "a one-eyed giantess", "rumour": ""}, "word_rolls": []}', 'It begins at The Black Boar, kept by a one-eyed giantess. Smoke hangs under the rafters, and the benches are worn to a shine.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 18, 'fact_established', 1, '2026-12-31 00:20:46.020156+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"fact": {"ref": "1", "tale": null, "text": "Adventurers gather at The Black Boar.", "by_gm": true, "links": [], "truth": null, "author": "s1", "obstacle": null, "standing": "verified", "on_quest_sheet": false}}', 'Known: Adventurers gather at The Black Boar.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 19, 'character_introduced', 1, '2026-12-31 00:20:46.026767+00', true, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"name": "Maren Thistle", "seat": "s2", "description": "A ferry pilot with a debt in every port"}', 'Enter Maren Thistle, played by Bo. A ferry pilot with a debt in every port.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 20, 'character_introduced', 1, '2026-12-31 00:20:46.032216+00', true, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"name": "Osric Vane", "seat": "s3", "description": "A disgraced herald who still polishes the trumpet"}', 'Enter Osric Vane, played by Cy. A disgraced herald who still polishes the trumpet.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 21, 'question_asked', 1, '2026-12-31 00:20:46.06198+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"question": "Well now, what business brings you to my tavern?", "drinks_round": 1}', 'Round 1. The Barkeep asks, "Well now, what business brings you to my tavern?"', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 43, 'question_asked', 1, '2026-12-31 00:20:46.2825+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"question": "And what lies between you and the end of it?", "drinks_round": 2}', 'Round 2. The Barkeep asks, "And what lies between you and the end of it?"', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 22, 'tale_told', 1, '2026-12-31 00:20:46.073143+00', false, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"seat": "s2", "tale": "1", "telling": {"kind": "skill", "text": "I took a barge through the Widow''s Teeth by night, steering by the sound of the water.", "links": ["1"], "ability": "Reads rivers", "creates": ["The Widow''s Teeth are rapids that no barge will run after dark."]}}', 'Maren Thistle lays claim to Reads rivers: "I took a barge through the Widow''s Teeth by night, steering by the sound of the water."', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 23, 'judge_chosen', 1, '2026-12-31 00:20:46.073143+00', true, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"seat": "s3", "tale": "1"}', 'Cy is asked to judge.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 24, 'tale_rewarded', 1, '2026-12-31 00:20:46.084381+00', false, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"seat": "s2", "tale": "1", "text": "", "judge": "s3", "rubric": {"narrow": true, "points": 3, "very_broad": false, "linked_to_world": false, "creates_something": true, "linked_to_ability": true}, "ability": {"die": "d10", "ref": "t1", "kind": "skill", "name": "Reads rivers", "injury": 0, "rating": "d10", "fatigue": 0}}', 'Cy scores 3 points and gives Maren Thistle a d10 for Reads rivers.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 25, 'fact_established', 1, '2026-12-31 00:20:46.084381+00', true, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"fact": {"ref": "2", "tale": "1", "text": "The Widow''s Teeth are rapids that no barge will run after dark.", "by_gm": false, "links": ["1"], "truth": null, "author": "s2", "obstacle": null, "standing": "established", "on_quest_sheet": false}}', 'Known: The Widow''s Teeth are rapids that no barge will run after dark.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 26, 'say_finished', 1, '2026-12-31 00:20:46.114148+00', true, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"seat": "s2"}', 'Maren Thistle drains the cup.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 27, 'tale_told', 1, '2026-12-31 00:20:46.12084+00', false, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"seat": "s3", "tale": "2", "telling": {"kind": "equipment", "text": "This axe split the gate of Karn Hollow. It has had two new heads since, but it remembers.", "links": ["2"], "ability": "Grandmother''s axe", "creates": ["The gate of Karn Hollow has never been mended."]}}', 'Osric Vane lays claim to Grandmother''s axe: "This axe split the gate of Karn Hollow. It has had two new heads since, but it remembers."', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 28, 'judge_chosen', 1, '2026-12-31 00:20:46.12084+00', true, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"seat": "s1", "tale": "2"}', 'Ada is asked to judge.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 29, 'tale_rewarded', 1, '2026-12-31 00:20:46.144605+00', false, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"seat": "s3", "tale": "2", "text": "", "judge": "s1", "rubric": {"narrow": true, "points": 3, "very_broad": false, "linked_to_world": false, "creates_something": true, "linked_to_ability": true}, "ability": {"die": "d10", "ref": "t2", "kind": "equipment", "name": "Grandmother''s axe", "injury": 0, "rating": "d10", "fatigue": 0}}', 'Ada scores 3 points and gives Osric Vane a d10 for Grandmother''s axe.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 30, 'fact_established', 1, '2026-12-31 00:20:46.144605+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"fact": {"ref": "3", "tale": "2", "text": "The gate of Karn Hollow has never been mended.", "by_gm": false, "links": ["2"], "truth": null, "author": "s3", "obstacle": null, "standing": "established", "on_quest_sheet": false}}', 'Known: The gate of Karn Hollow has never been mended.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 31, 'say_finished', 1, '2026-12-31 00:20:46.154728+00', false, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"seat": "s3"}', 'Osric Vane drains the cup.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 32, 'round_ended', 1, '2026-12-31 00:20:46.154728+00', false, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"drinks_round": 1}', 'The cups are empty, and the night is older.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 33, 'track_stepped', 1, '2026-12-31 00:20:46.154728+00', true, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"rose": true, "track": "opposition", "track_dice": ["d4"]}', 'Opposition rises to d4.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 34, 'command_undone', 1, '2026-12-31 00:20:46.160829+00', true, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"seat": "s3", "last_seq": 33, "first_seq": 31}', 'Cy takes that back.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 35, 'motive_stated', 1, '2026-12-31 00:20:46.195991+00', true, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"seat": "s3", "motive": "The reward would clear my debts, with a little over for boots.", "seen_by": null}', 'Osric Vane gives a reason for going: "The reward would clear my debts, with a little over for boots."', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 36, 'say_finished', 1, '2026-12-31 00:20:46.227917+00', false, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"seat": "s3"}', 'Osric Vane drains the cup.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 37, 'round_ended', 1, '2026-12-31 00:20:46.227917+00', false, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"drinks_round": 1}', 'The cups are empty, and the night is older.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 38, 'track_stepped', 1, '2026-12-31 00:20:46.227917+00', true, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"rose": true, "track": "opposition", "track_dice": ["d4"]}', 'Opposition rises to d4.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 39, 'quest_sheet_written', 1, '2026-12-31 00:20:46.251985+00', false, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"written": {"cause": "We all have family in that churchyard", "patron": "The sexton, who has not slept in a week", "threat": "The great bell of Harrowmere has been stolen, and without it the dead will not lie down", "dangers": [], "urgency": null}, "replaced": null}', 'The threat: The great bell of Harrowmere has been stolen, and without it the dead will not lie down. Who wants it dealt with: The sexton, who has not slept in a week. Why the party cares: We all have family in that churchyard.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 40, 'fact_established', 1, '2026-12-31 00:20:46.251985+00', false, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"fact": {"ref": "4", "tale": null, "text": "The threat: The great bell of Harrowmere has been stolen, and without it the dead will not lie down", "by_gm": true, "links": [], "truth": null, "author": "s1", "obstacle": null, "standing": "established", "on_quest_sheet": true}}', 'Noted: The threat: The great bell of Harrowmere has been stolen, and without it the de…', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 41, 'fact_established', 1, '2026-12-31 00:20:46.251985+00', false, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"fact": {"ref": "5", "tale": null, "text": "Who wants it dealt with: The sexton, who has not slept in a week", "by_gm": true, "links": [], "truth": null, "author": "s1", "obstacle": null, "standing": "established", "on_quest_sheet": true}}', 'Noted: Who wants it dealt with: The sexton, who has not slept in a week.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 42, 'fact_established', 1, '2026-12-31 00:20:46.251985+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"fact": {"ref": "6", "tale": null, "text": "Why the party cares: We all have family in that churchyard", "by_gm": true, "links": [], "truth": null, "author": "s1", "obstacle": null, "standing": "established", "on_quest_sheet": true}}', 'Noted: Why the party cares: We all have family in that churchyard.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 44, 'tale_told', 1, '2026-12-31 00:20:46.289103+00', false, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"seat": "s2", "tale": "3", "telling": {"kind": "magic", "text": "The crows of Gallows Hill raised me for a winter. They still bring me gossip.", "links": ["6"], "ability": "Speaks with crows", "creates": ["The crows of Gallows Hill hold a parliament at each new moon."]}}', 'Maren Thistle lays claim to Speaks with crows: "The crows of Gallows Hill raised me for a winter. They still bring me gossip."', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 45, 'judge_chosen', 1, '2026-12-31 00:20:46.289103+00', true, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"seat": "s3", "tale": "3"}', 'Cy is asked to judge.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 46, 'tale_rewarded', 1, '2026-12-31 00:20:46.296269+00', false, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"seat": "s2", "tale": "3", "text": "", "judge": "s3", "rubric": {"narrow": true, "points": 4, "very_broad": false, "linked_to_world": true, "creates_something": true, "linked_to_ability": true}, "ability": {"die": "d12", "ref": "t3", "kind": "magic", "name": "Speaks with crows", "injury": 0, "rating": "d12", "fatigue": 0}}', 'Cy scores 4 points and gives Maren Thistle a d12 for Speaks with crows.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 47, 'fact_established', 1, '2026-12-31 00:20:46.296269+00', true, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"fact": {"ref": "7", "tale": "3", "text": "The crows of Gallows Hill hold a parliament at each new moon.", "by_gm": false, "links": ["6"], "truth": null, "author": "s2", "obstacle": null, "standing": "established", "on_quest_sheet": false}}', 'Known: The crows of Gallows Hill hold a parliament at each new moon.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 48, 'motive_stated', 1, '2026-12-31 00:20:46.322766+00', true, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"seat": "s2", "motive": "My brother went that way in spring and never wrote.", "seen_by": null}', 'Maren Thistle gives a reason for going: "My brother went that way in spring and never wrote."', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 49, 'say_finished', 1, '2026-12-31 00:20:46.329312+00', true, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"seat": "s3"}', 'Osric Vane drains the cup.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 64, 'tale_told', 1, '2026-12-31 00:20:46.463311+00', false, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"seat": "s3", "tale": "4", "telling": {"kind": "relationship", "text": "I pulled the guildmistress out of a brine pit, and never asked who had pushed her.", "links": ["10"], "ability": "A friend in the Salt Guild", "creates": ["The Salt Guild owns every bridge between here and the sea."]}}', 'Osric Vane lays claim to A friend in the Salt Guild: "I pulled the guildmistress out of a brine pit, and never asked who had pushed her."', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 65, 'judge_chosen', 1, '2026-12-31 00:20:46.463311+00', true, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"seat": "s1", "tale": "4"}', 'Ada is asked to judge.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 66, 'tale_rewarded', 1, '2026-12-31 00:20:46.485893+00', false, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"seat": "s3", "tale": "4", "text": "", "judge": "s1", "rubric": {"narrow": true, "points": 2, "very_broad": false, "linked_to_world": false, "creates_something": true, "linked_to_ability": false}, "ability": {"die": "d8", "ref": "t4", "kind": "relationship", "name": "A friend in the Salt Guild", "injury": 0, "rating": "d8", "fatigue": 0}}', 'Ada scores 2 points and gives Osric Vane a d8 for A friend in the Salt Guild.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 67, 'fact_established', 1, '2026-12-31 00:20:46.485893+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"fact": {"ref": "11", "tale": "4", "text": "The Salt Guild owns every bridge between here and the sea.", "by_gm": false, "links": ["10"], "truth": null, "author": "s3", "obstacle": null, "standing": "established", "on_quest_sheet": false}}', 'Known: The Salt Guild owns every bridge between here and the sea.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 68, 'say_finished', 1, '2026-12-31 00:20:46.496468+00', false, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"seat": "s3"}', 'Osric Vane drains the cup.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 69, 'round_ended', 1, '2026-12-31 00:20:46.496468+00', false, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"drinks_round": 3}', 'The cups are empty, and the night is older.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 70, 'track_stepped', 1, '2026-12-31 00:20:46.496468+00', true, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"rose": true, "track": "opposition", "track_dice": ["d8"]}', 'Opposition rises to d8.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 71, 'party_set_out', 1, '2026-12-31 00:20:46.519118+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"text": ""}', 'The party takes to the road.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 72, 'obstacle_created', 1, '2026-12-31 00:20:46.551987+00', false, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"obstacle": {"die": "d6", "ref": "1", "fact": "12", "name": "The Flooded Causeway", "faced": false, "author": "s1", "danger": true, "earned": "d6", "rating": "d6", "struck": false, "overcome": false, "adventure": 1, "description": "", "personal_to": null}}', 'Ada puts a danger in the way: The Flooded Causeway (d6).', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 73, 'fact_established', 1, '2026-12-31 00:20:46.551987+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"fact": {"ref": "12", "tale": null, "text": "In the way: The Flooded Causeway.", "by_gm": true, "links": [], "truth": null, "author": "s1", "obstacle": "1", "standing": "established", "on_quest_sheet": false}}', 'Noted: In the way: The Flooded Causeway.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 74, 'contest_proposed', 1, '2026-12-31 00:20:46.585376+00', false, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"foe": {"ref": "1", "kind": "obstacle", "name": "The Flooded Causeway", "mends": null, "danger": true, "abilities": [{"die": "d6", "ref": "rating", "kind": null, "name": "The Flooded Causeway", "injury": 0, "rating": "d6", "fatigue": 0}]}, "goal": "Bring the party safely through", "lead": "s2", "seat": "s1", "foe_goal": "", "defender_stake": null, "challenger_stake": null}', 'Maren Thistle against The Flooded Causeway.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 75, 'contest_began', 1, '2026-12-31 00:20:46.585376+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"contest": 1, "resumed": false}', 'Maren Thistle''s aim: Bring the party safely through.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 76, 'side_readied', 1, '2026-12-31 00:20:46.59573+00', true, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"side": "challenger"}', 'Maren Thistle is ready.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 19, 'scene_opened', 1, '2026-12-31 00:20:46.860664+00', false, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"seat": "s3", "scene_number": 1}', 'Scene 1, dealt by Cy', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 8, 'seat_taken', 1, '2026-12-31 00:20:47.105011+00', false, '{"kind": "player", "name": "Bo", "seat": null}', '{"bot": false, "name": "Bo", "seat": "s2", "guest": false, "owner": "usr_663e2feb1d18e1973e3141cdd", "returning": false, "external_id": null}', 'Bo sits down at the table.', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 9, 'chips_issued', 1, '2026-12-31 00:20:47.105011+00', true, '{"kind": "player", "name": "Bo", "seat": null}', '{"seat": "s2", "chips": 20}', 'Bo starts with 20 chips.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 50, 'say_finished', 1, '2026-12-31 00:20:46.354696+00', false, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"seat": "s2"}', 'Maren Thistle drains the cup.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 51, 'round_ended', 1, '2026-12-31 00:20:46.354696+00', false, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"drinks_round": 2}', 'The cups are empty, and the night is older.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 52, 'track_stepped', 1, '2026-12-31 00:20:46.354696+00', true, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"rose": true, "track": "opposition", "track_dice": ["d6"]}', 'Opposition rises to d6.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 53, 'quest_sheet_written', 1, '2026-12-31 00:20:46.380116+00', false, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"written": {"cause": null, "patron": null, "threat": null, "dangers": ["The Flooded Causeway", "The Barrow Reeve"], "urgency": "Each night another row of graves wakes"}, "replaced": null}', 'The dangers: The Flooded Causeway and The Barrow Reeve. Why it cannot wait: Each night another row of graves wakes.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 54, 'fact_established', 1, '2026-12-31 00:20:46.380116+00', false, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"fact": {"ref": "8", "tale": null, "text": "Why it cannot wait: Each night another row of graves wakes", "by_gm": true, "links": [], "truth": null, "author": "s1", "obstacle": null, "standing": "established", "on_quest_sheet": true}}', 'Noted: Why it cannot wait: Each night another row of graves wakes.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 55, 'fact_established', 1, '2026-12-31 00:20:46.380116+00', false, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"fact": {"ref": "9", "tale": null, "text": "A danger: The Flooded Causeway", "by_gm": true, "links": [], "truth": null, "author": "s1", "obstacle": null, "standing": "established", "on_quest_sheet": true}}', 'Noted: A danger: The Flooded Causeway.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 56, 'fact_established', 1, '2026-12-31 00:20:46.380116+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"fact": {"ref": "10", "tale": null, "text": "A danger: The Barrow Reeve", "by_gm": true, "links": [], "truth": null, "author": "s1", "obstacle": null, "standing": "established", "on_quest_sheet": true}}', 'Noted: A danger: The Barrow Reeve.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 57, 'command_undone', 1, '2026-12-31 00:20:46.389032+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"seat": "s1", "last_seq": 56, "first_seq": 53}', 'Ada takes that back.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 58, 'quest_sheet_written', 1, '2026-12-31 00:20:46.419009+00', false, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"written": {"cause": null, "patron": null, "threat": null, "dangers": ["The Flooded Causeway", "The Barrow Reeve"], "urgency": "Each night another row of graves wakes"}, "replaced": null}', 'The dangers: The Flooded Causeway and The Barrow Reeve. Why it cannot wait: Each night another row of graves wakes.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 59, 'fact_established', 1, '2026-12-31 00:20:46.419009+00', false, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"fact": {"ref": "8", "tale": null, "text": "Why it cannot wait: Each night another row of graves wakes", "by_gm": true, "links": [], "truth": null, "author": "s1", "obstacle": null, "standing": "established", "on_quest_sheet": true}}', 'Noted: Why it cannot wait: Each night another row of graves wakes.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 60, 'fact_established', 1, '2026-12-31 00:20:46.419009+00', false, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"fact": {"ref": "9", "tale": null, "text": "A danger: The Flooded Causeway", "by_gm": true, "links": [], "truth": null, "author": "s1", "obstacle": null, "standing": "established", "on_quest_sheet": true}}', 'Noted: A danger: The Flooded Causeway.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 61, 'fact_established', 1, '2026-12-31 00:20:46.419009+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"fact": {"ref": "10", "tale": null, "text": "A danger: The Barrow Reeve", "by_gm": true, "links": [], "truth": null, "author": "s1", "obstacle": null, "standing": "established", "on_quest_sheet": true}}', 'Noted: A danger: The Barrow Reeve.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 62, 'question_asked', 1, '2026-12-31 00:20:46.450665+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"question": "Who is it that''s asking this of you?", "drinks_round": 3}', 'Round 3. The Barkeep asks, "Who is it that''s asking this of you?"', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 63, 'say_finished', 1, '2026-12-31 00:20:46.457098+00', true, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"seat": "s2"}', 'Maren Thistle drains the cup.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 77, 'command_undone', 1, '2026-12-31 00:20:46.602625+00', true, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"seat": "s2", "last_seq": 76, "first_seq": 76}', 'Bo takes that back.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 78, 'opposition_brought_in', 1, '2026-12-31 00:20:46.632362+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"text": "There has been time to prepare a welcome.", "opposition": ["d8"], "steps_down": "d8"}', 'There has been time to prepare a welcome. Opposition adds d8.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 79, 'die_added', 1, '2026-12-31 00:20:46.64035+00', true, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"side": "challenger", "text": "There is one trick left to try.", "pool_die": {"die": "d12", "face": null, "late": false, "name": "Speaks with crows", "owner": "s2", "source": "extra", "ability": "t3", "paid_by": "t3", "external": false}}', 'Maren Thistle adds Speaks with crows (d12). There is one trick left to try.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 80, 'side_readied', 1, '2026-12-31 00:20:46.672858+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"side": "defender"}', 'The Flooded Causeway is ready.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 81, 'side_readied', 1, '2026-12-31 00:20:46.682569+00', false, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"side": "challenger"}', 'Maren Thistle is ready.', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 82, 'pool_rolled', 1, '2026-12-31 00:20:46.682569+00', false, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"draw": {"number": 1, "stream": "public"}, "side": "challenger", "pool_dice": [{"die": "d4", "face": 4, "late": false, "name": "plain effort", "owner": null, "source": "plain", "ability": null, "paid_by": null, "external": false}, {"die": "d12", "face": 9, "late": false, "name": "Speaks with crows", "owner": "s2", "source": "extra", "ability": "t3", "paid_by": "t3", "external": false}]}', 'Maren Thistle rolls 4 on plain effort (d4) and 9 on Speaks with crows (d12).', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 83, 'pool_rolled', 1, '2026-12-31 00:20:46.682569+00', false, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"draw": {"number": 2, "stream": "public"}, "side": "defender", "pool_dice": [{"die": "d6", "face": 3, "late": false, "name": "The Flooded Causeway", "owner": null, "source": "free", "ability": "rating", "paid_by": null, "external": false}, {"die": "d8", "face": 1, "late": false, "name": "Opposition", "owner": null, "source": "opposition", "ability": null, "paid_by": null, "external": false}]}', 'The Flooded Causeway rolls 3 on a d6 and 1 on Opposition (d8).', NULL, NULL),
	('tbl_663e2fe9d01802b4255a54364', 84, 'track_stepped', 1, '2026-12-31 00:20:46.682569+00', true, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"rose": false, "track": "opposition", "track_dice": ["d6"]}', 'Opposition falls to d6.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 1, 'table_created', 1, '2026-12-31 00:20:46.696747+00', false, '{"kind": "player", "name": "Ada", "seat": null}', '{"game": "tarot_holdem", "options": {"ante": 1, "wilds": "all_majors", "planets": [{"name": "Mars", "suit": "wands", "sphere": "force, daring"}, {"name": "Venus", "suit": "cups", "sphere": "love, charm"}, {"name": "Mercury", "suit": "swords", "sphere": "wit, cunning"}, {"name": "Saturn", "suit": "pentacles", "sphere": "wealth, endurance"}, {"name": "the Moon", "suit": "majors", "sphere": "fate, mystery"}], "patience": 120, "big_blind": 2, "turn_timer": null, "score_price": 5, "small_blind": 1, "world_scores": {"cups": 3, "wands": 3, "majors": 3, "swords": 3, "pentacles": 3}, "dealer_choice": "rotation", "dealer_salary": 3, "stitch_salary": 2, "starting_chips": 20, "character_points": 15, "reveal_secret_seed": true, "against_type_salary": 0, "interjection_salary": 0}, "table_name": "The Long Table"}', 'The table The Long Table is laid.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 2, 'seed_committed', 1, '2026-12-31 00:20:46.696747+00', false, '{"kind": "player", "name": "Ada", "seat": null}', '{"stream": "public", "commitment": "0cf66ebee30825a49499b476985f0c146e95f307194faf6a8952056aa25c479f"}', 'The table commits to its public seed.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 3, 'seed_committed', 1, '2026-12-31 00:20:46.696747+00', false, '{"kind": "player", "name": "Ada", "seat": null}', '{"stream": "secret", "commitment": "86b5b9c7412a9a5e869267f58555359c848bde81781515610f03ae4eb98ff341"}', 'The table commits to its secret seed.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 4, 'seat_taken', 1, '2026-12-31 00:20:46.696747+00', false, '{"kind": "player", "name": "Ada", "seat": null}', '{"bot": false, "name": "Ada", "seat": "s1", "guest": false, "owner": "usr_663e2feabbdff225a7b209461", "returning": false, "external_id": null}', 'Ada sits down at the table.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 5, 'host_changed', 1, '2026-12-31 00:20:46.696747+00', false, '{"kind": "player", "name": "Ada", "seat": null}', '{"seat": "s1"}', 'Ada is the host.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 6, 'chips_issued', 1, '2026-12-31 00:20:46.696747+00', true, '{"kind": "player", "name": "Ada", "seat": null}', '{"seat": "s1", "chips": 20}', 'Ada starts with 20 chips.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 9, 'seat_taken', 1, '2026-12-31 00:20:46.758618+00', false, '{"kind": "player", "name": "Cy", "seat": null}', '{"bot": false, "name": "Cy", "seat": "s3", "guest": false, "owner": "usr_663e2feac88c520975e73d48b", "returning": false, "external_id": null}', 'Cy sits down at the table.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 10, 'chips_issued', 1, '2026-12-31 00:20:46.758618+00', true, '{"kind": "player", "name": "Cy", "seat": null}', '{"seat": "s3", "chips": 20}', 'Cy starts with 20 chips.', NULL, NULL),
	('tbl_663e2fed7a4fe9ef422b2fb9e', 8, 'seat_taken', 1, '2026-12-31 00:20:49.609407+00', false, '{"kind": "player", "name": "Cy", "seat": null}', '{"bot": false, "name": "Cy", "seat": "s2", "guest": false, "owner": "usr_663e2fed80e9dfdfe9a024832", "returning": false, "external_id": null}', 'Cy sits down at the table.', NULL, NULL),
	('tbl_663e2fed7a4fe9ef422b2fb9e', 9, 'chips_issued', 1, '2026-12-31 00:20:49.609407+00', true, '{"kind": "player", "name": "Cy", "seat": null}', '{"seat": "s2", "chips": 20}', 'Cy starts with 20 chips.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 7, 'seat_taken', 1, '2026-12-31 00:20:46.737451+00', false, '{"kind": "player", "name": "Bo", "seat": null}', '{"bot": false, "name": "Bo", "seat": "s2", "guest": false, "owner": "usr_663e2feac33ba228edb060a34", "returning": false, "external_id": null}', 'Bo sits down at the table.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 8, 'chips_issued', 1, '2026-12-31 00:20:46.737451+00', true, '{"kind": "player", "name": "Bo", "seat": null}', '{"seat": "s2", "chips": 20}', 'Bo starts with 20 chips.', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 16, 'seat_taken', 1, '2026-12-31 00:20:47.203249+00', false, '{"kind": "integration", "name": "Bot", "seat": null}', '{"bot": false, "name": "Xi", "seat": "s6", "guest": true, "owner": "key_663e2feb16a066cd907aacd4f", "returning": false, "external_id": null}', 'Xi sits down at the table.', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 17, 'chips_issued', 1, '2026-12-31 00:20:47.203249+00', true, '{"kind": "integration", "name": "Bot", "seat": null}', '{"seat": "s6", "chips": 20}', 'Xi starts with 20 chips.', NULL, NULL),
	('tbl_663e2fed7a4fe9ef422b2fb9e', 1, 'table_created', 1, '2026-12-31 00:20:49.568094+00', false, '{"kind": "player", "name": "Table bot", "seat": null}', '{"game": "tarot_holdem", "options": {"ante": 1, "wilds": "all_majors", "planets": [{"name": "Mars", "suit": "wands", "sphere": "force, daring"}, {"name": "Venus", "suit": "cups", "sphere": "love, charm"}, {"name": "Mercury", "suit": "swords", "sphere": "wit, cunning"}, {"name": "Saturn", "suit": "pentacles", "sphere": "wealth, endurance"}, {"name": "the Moon", "suit": "majors", "sphere": "fate, mystery"}], "patience": 120, "big_blind": 2, "turn_timer": null, "score_price": 5, "small_blind": 1, "world_scores": {"cups": 3, "wands": 3, "majors": 3, "swords": 3, "pentacles": 3}, "dealer_choice": "rotation", "dealer_salary": 3, "stitch_salary": 2, "starting_chips": 20, "character_points": 15, "reveal_secret_seed": false, "against_type_salary": 0, "interjection_salary": 0}, "table_name": "The Long Table"}', 'The table The Long Table is laid.', NULL, NULL),
	('tbl_663e2fed7a4fe9ef422b2fb9e', 2, 'seed_committed', 1, '2026-12-31 00:20:49.568094+00', false, '{"kind": "player", "name": "Table bot", "seat": null}', '{"stream": "public", "commitment": "eaad074e9eeb35a5e17c895fbb8a62038aa0931bcf5f2478f45174fed75ba7c7"}', 'The table commits to its public seed.', NULL, NULL),
	('tbl_663e2fed7a4fe9ef422b2fb9e', 3, 'seed_committed', 1, '2026-12-31 00:20:49.568094+00', false, '{"kind": "player", "name": "Table bot", "seat": null}', '{"stream": "secret", "commitment": "a7770bfa6e73ce4d193c3d9e2a8027df9c62c0903e599ca15e1c3d6d9c869028"}', 'The table commits to its secret seed.', NULL, NULL),
	('tbl_663e2fed7a4fe9ef422b2fb9e', 4, 'seatless_host_arrived', 1, '2026-12-31 00:20:49.568094+00', true, '{"kind": "player", "name": "Table bot", "seat": null}', '{"owner": "usr_663e2fed796c0f7e6e48c8946"}', 'The host runs the table without a seat.', NULL, NULL),
	('tbl_663e2fed7a4fe9ef422b2fb9e', 10, 'seatless_host_left', 1, '2026-12-31 00:20:49.6149+00', false, '{"kind": "host", "name": "The host", "seat": null}', '{}', 'The host leaves the table.', NULL, NULL),
	('tbl_663e2fed7a4fe9ef422b2fb9e', 11, 'host_changed', 1, '2026-12-31 00:20:49.6149+00', true, '{"kind": "host", "name": "The host", "seat": null}', '{"seat": "s1"}', 'Ada is the host.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 11, 'said', 1, '2026-12-31 00:20:46.814373+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"seat": "s1", "text": "Åda said 「乾杯」 🎲\n\t''quoted'' \\ \"twice\"  "}', 'Ada: Åda said 「乾杯」 🎲
	''quoted'' \ "twice"  ', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 12, 'dice_rolled', 1, '2026-12-31 00:20:46.81684+00', true, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"draw": {"number": 0, "stream": "secret"}, "roll": {"dice": [{"face": 3, "kept": true, "fudge": false, "label": null, "marks": [], "sides": 6, "value": 3}, {"face": 5, "kept": true, "fudge": false, "label": null, "marks": [], "sides": 6, "value": 5}, {"face": 2, "kept": true, "fudge": false, "label": null, "marks": [], "sides": 6, "value": 2}, {"face": 1, "kept": false, "fudge": false, "label": null, "marks": ["dropped"], "sides": 6, "value": 1}], "text": "4d6kh3 (3, 5, 2, ~~1~~) = 10", "notes": [], "total": 10, "comment": null, "external": false, "notation": "4d6kh3", "exact_total": 10.0}, "label": null, "erased": false, "roller": "Bo", "seen_by": ["s2"], "visibility": "self", "on_behalf_of": null}', 'Bo rolls in secret.', 'Bo rolls: 4d6kh3 (3, 5, 2, ~~1~~) = 10', NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 13, 'seed_revealed', 1, '2026-12-31 00:20:46.819214+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"seed": "3b6ad6fed02c7ab878f6cd5c8ac7a85cb1428f07da9fb86601d6c5b2c27f2790", "draws": 0, "stream": "public", "commitment": "36ecd1befed6e528fed23d2f0835e1e4cd5cd9df998ca884feca34bc98e9469b"}', 'The public seed is revealed, and the table commits to a new one.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 14, 'dice_rolled', 1, '2026-12-31 00:20:46.821373+00', true, '{"kind": "integration", "name": "Bot", "seat": null}', '{"draw": {"number": 0, "stream": "public"}, "roll": {"dice": [{"face": 4, "kept": true, "fudge": false, "label": null, "marks": [], "sides": 6, "value": 4}, {"face": 3, "kept": true, "fudge": false, "label": null, "marks": [], "sides": 6, "value": 3}], "text": "2d6 (4, 3) = 7", "notes": [], "total": 7, "comment": null, "external": false, "notation": "2d6", "exact_total": 7.0}, "label": null, "erased": false, "roller": "Bot", "seen_by": null, "visibility": "public", "on_behalf_of": null}', 'Bot rolls: 2d6 (4, 3) = 7', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 15, 'character_created', 1, '2026-12-31 00:20:46.832012+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"name": "Ada", "seat": "s1", "scores": {"cups": 3, "wands": 3, "majors": 3, "swords": 3, "pentacles": 3}, "description": "", "character_type": ""}', 'Ada enters the story, with Mars 3, Venus 3, Mercury 3, Saturn 3, the Moon 3.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 16, 'character_created', 1, '2026-12-31 00:20:46.836876+00', true, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"name": "Bo", "seat": "s2", "scores": {"cups": 3, "wands": 3, "majors": 3, "swords": 3, "pentacles": 3}, "description": "", "character_type": ""}', 'Bo enters the story, with Mars 3, Venus 3, Mercury 3, Saturn 3, the Moon 3.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 17, 'character_created', 1, '2026-12-31 00:20:46.841589+00', true, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"name": "Cy", "seat": "s3", "scores": {"cups": 3, "wands": 3, "majors": 3, "swords": 3, "pentacles": 3}, "description": "", "character_type": ""}', 'Cy enters the story, with Mars 3, Venus 3, Mercury 3, Saturn 3, the Moon 3.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 18, 'dealer_chosen', 1, '2026-12-31 00:20:46.853136+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"draw": {"number": 1, "stream": "public"}, "seat": "s3", "chosen_by": "rotation", "candidates": ["s1", "s2", "s3"], "cards_drawn": []}', 'The lot falls on Cy, who is the Dealer.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 20, 'weft_laid', 1, '2026-12-31 00:20:46.860664+00', true, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"card": {"code": "Pp", "wild": false}, "deck": ["Pp", "3c", "6p", "Ap", "M13", "5s", "Qp", "M18", "Qs", "5p", "M15", "2w", "M8", "M1", "M20", "8p", "2p", "Qc", "M10", "8w", "Aw", "M21", "6s", "Pc", "4w", "4p", "M16", "2s", "Np", "M5", "9w", "M12", "9c", "7c", "Nc", "Pw", "Ns", "Qw", "Nw", "Kc", "Kw", "3s", "2c", "8s", "Ks", "7p", "9p", "Kp", "M2", "M9", "As", "6c", "3p", "Tc", "Tw", "4c", "M11", "5w", "Ac", "M6", "8c", "M0", "4s", "9s", "7w", "5c", "M7", "3w", "7s", "M4", "M17", "M14", "M19", "Tp", "6w", "Ps", "Ts", "M3"], "draw": {"number": 1, "stream": "secret"}, "seat": "s3", "scene_number": 1, "ruling_planet": {"name": "Saturn", "suit": "pentacles", "sphere": "wealth, endurance"}}', 'Cy shuffles and lays the Weft, the Page of Pentacles: an apprentice gets a first chance. The Ruling Planet is Saturn (wealth, endurance).', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 21, 'blinds_given', 1, '2026-12-31 00:20:46.88118+00', true, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"big_blind": {"seat": "s2", "chips": 2}, "small_blind": {"seat": "s1", "chips": 1}}', 'Bo has the Big Blind and pays 2 chips; Ada has the Small Blind and pays 1 chip.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 22, 'scene_set', 1, '2026-12-31 00:20:46.89625+00', true, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"seat": "s3", "text": "An apprentice gets a first chance."}', 'Cy sets the scene: An apprentice gets a first chance.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 23, 'skein_laid', 1, '2026-12-31 00:20:46.911381+00', true, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"cards": [{"code": "3c", "wild": false}, {"code": "6p", "wild": false}, {"code": "Ap", "wild": false}]}', 'The skein: the Three of Cups (friends, a feast and loosened tongues); the Six of Pentacles (charity with strings attached); the Ace of Pentacles (a windfall that could take root).', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 24, 'stayed', 1, '2026-12-31 00:20:46.921771+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"seat": "s1", "against_type": false}', 'Ada is in the scene.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 25, 'stayed', 1, '2026-12-31 00:20:46.926727+00', true, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"seat": "s2", "against_type": false}', 'Bo is in the scene.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 26, 'command_undone', 1, '2026-12-31 00:20:46.931411+00', true, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"seat": "s2", "last_seq": 25, "first_seq": 25}', 'Bo takes that back.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 27, 'stayed', 1, '2026-12-31 00:20:46.946776+00', true, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"seat": "s2", "against_type": false}', 'Bo is in the scene.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 28, 'shuttle_dealt', 1, '2026-12-31 00:20:46.953782+00', false, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"seat": "s1", "seen_by": ["s1"], "shuttle": [{"code": "M13", "wild": true}, {"code": "5s", "wild": false}, {"code": "Qp", "wild": false}], "shuttle_size": 3}', 'Ada is dealt a shuttle of 3 cards.', 'Ada is dealt a shuttle, unseen by the rest: Death, the Five of Swords and the Queen of Pentacles.', NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 29, 'shuttle_dealt', 1, '2026-12-31 00:20:46.953782+00', true, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"seat": "s2", "seen_by": ["s2"], "shuttle": [{"code": "M18", "wild": true}, {"code": "Qs", "wild": false}, {"code": "5p", "wild": false}], "shuttle_size": 3}', 'Bo is dealt a shuttle of 3 cards.', 'Bo is dealt a shuttle, unseen by the rest: The Moon, the Queen of Swords and the Five of Pentacles.', NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 30, 'warp_laid', 1, '2026-12-31 00:20:46.969388+00', false, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"card": {"code": "M15", "wild": true}}', 'The Warp completes the Tapestry. It is The Devil: a chain worn willingly.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 31, 'betting_opened', 1, '2026-12-31 00:20:46.969388+00', true, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"final_round": true}', 'The final round of betting opens.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 32, 'checked', 1, '2026-12-31 00:20:46.980908+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"seat": "s1"}', 'Ada checks.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 33, 'checked', 1, '2026-12-31 00:20:46.986104+00', false, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"seat": "s2"}', 'Bo checks.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 34, 'betting_closed', 1, '2026-12-31 00:20:46.986104+00', false, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"chips": 3}', 'The betting ends with 3 chips in the pot.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 35, 'hand_shown', 1, '2026-12-31 00:20:46.986104+00', false, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"hand": {"cards": [{"code": "Ap", "wild": false, "counts_as": null, "counts_in": null}, {"code": "M13", "wild": true, "counts_as": "King", "counts_in": "pentacles"}, {"code": "Qp", "wild": false, "counts_as": null, "counts_in": null}, {"code": "M15", "wild": true, "counts_as": "Knight", "counts_in": "pentacles"}, {"code": "Pp", "wild": false, "counts_as": null, "counts_in": null}], "category": "straight_flush", "description": "Straight flush, Ace high"}, "seat": "s1", "cards": [{"code": "M13", "wild": true}, {"code": "5s", "wild": false}, {"code": "Qp", "wild": false}]}', 'Ada shows Death, the Five of Swords and the Queen of Pentacles. That makes a straight flush (Ace high): the Ace of Pentacles, Death as a King in Pentacles, the Queen of Pentacles, The Devil as a Knight in Pentacles and the Page of Pentacles.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 36, 'hand_shown', 1, '2026-12-31 00:20:46.986104+00', false, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"hand": {"cards": [{"code": "Ap", "wild": false, "counts_as": null, "counts_in": null}, {"code": "M15", "wild": true, "counts_as": "King", "counts_in": "pentacles"}, {"code": "M18", "wild": true, "counts_as": "Queen", "counts_in": "pentacles"}, {"code": "Pp", "wild": false, "counts_as": null, "counts_in": null}, {"code": "6p", "wild": false, "counts_as": null, "counts_in": null}], "category": "flush", "description": "Flush, Ace high"}, "seat": "s2", "cards": [{"code": "M18", "wild": true}, {"code": "Qs", "wild": false}, {"code": "5p", "wild": false}]}', 'Bo shows The Moon, the Queen of Swords and the Five of Pentacles. That makes a flush (Ace high): the Ace of Pentacles, The Devil as a King in Pentacles, The Moon as a Queen in Pentacles, the Page of Pentacles and the Six of Pentacles.', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 18, 'seat_claimed', 1, '2026-12-31 00:20:47.221132+00', true, '{"kind": "player", "name": "Yan", "seat": null}', '{"seat": "s5", "owner": "usr_663e2feb3b616f4ccfb52d73d"}', 'Yan now plays with an account of their own.', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 19, 'said', 1, '2026-12-31 00:20:47.233755+00', true, '{"kind": "player", "name": "Troll", "seat": "s3"}', '{"seat": "s3", "text": "[redacted]"}', 'Troll: [redacted]', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 20, 'text_erased', 1, '2026-12-31 00:20:47.266803+00', true, NULL, '{"first_seq": 19, "redacted_seq": 19}', 'A message is redacted.', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 21, 'went_away', 1, '2026-12-31 00:20:49.551911+00', true, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"seat": "s2", "text": "At lunch", "until": null}', 'Bo is away: At lunch', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 22, 'safety_card_raised', 1, '2026-12-31 00:20:49.55507+00', true, NULL, '{"safety_card": "slow"}', 'Someone raises the slow card. Slow down, and go gently here.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 37, 'scene_won', 1, '2026-12-31 00:20:46.986104+00', true, '{"kind": "player", "name": "Bo", "seat": "s2"}', '{"pots": [{"chips": 3, "shares": [{"seat": "s1", "chips": 3}], "contenders": ["s1", "s2"]}], "seat": "s1", "unseen": false, "showdown": {"pots": [{"text": "Ada wins the pot of 3 chips with a straight flush (Ace high). That beats Bo, who has a flush (Ace high).", "chips": 3, "shares": [{"seat": "s1", "chips": 3}], "excluded": [], "runner_up": "s2", "contenders": ["s1", "s2"], "decided_by": "category", "beaten_card": null, "deciding_card": null}], "text": "Ada wins the pot of 3 chips with a straight flush (Ace high). That beats Bo, who has a flush (Ace high). Ada says how the scene ends, for the best hand.", "hands": [{"hand": {"cards": [{"code": "Ap", "wild": false, "counts_as": null, "counts_in": null}, {"code": "M13", "wild": true, "counts_as": "King", "counts_in": "pentacles"}, {"code": "Qp", "wild": false, "counts_as": null, "counts_in": null}, {"code": "M15", "wild": true, "counts_as": "Knight", "counts_in": "pentacles"}, {"code": "Pp", "wild": false, "counts_as": null, "counts_in": null}], "category": "straight_flush", "description": "Straight flush, Ace high"}, "seat": "s1", "text": "Ada has a straight flush (Ace high): the Ace of Pentacles, Death as a King in Pentacles, the Queen of Pentacles, The Devil as a Knight in Pentacles and the Page of Pentacles."}, {"hand": {"cards": [{"code": "Ap", "wild": false, "counts_as": null, "counts_in": null}, {"code": "M15", "wild": true, "counts_as": "King", "counts_in": "pentacles"}, {"code": "M18", "wild": true, "counts_as": "Queen", "counts_in": "pentacles"}, {"code": "Pp", "wild": false, "counts_as": null, "counts_in": null}, {"code": "6p", "wild": false, "counts_as": null, "counts_in": null}], "category": "flush", "description": "Flush, Ace high"}, "seat": "s2", "text": "Bo has a flush (Ace high): the Ace of Pentacles, The Devil as a King in Pentacles, The Moon as a Queen in Pentacles, the Page of Pentacles and the Six of Pentacles."}], "narrator": {"seat": "s1", "text": "Ada says how the scene ends, for the best hand.", "major": null, "reason": "best_hand"}}}', 'Ada wins the pot of 3 chips with a straight flush (Ace high). That beats Bo, who has a flush (Ace high). Ada says how the scene ends, for the best hand.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 38, 'outcome_narrated', 1, '2026-12-31 00:20:46.999911+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"seat": "s1", "text": "Things go the way that Ada hoped."}', 'Ada tells the outcome: Things go the way that Ada hoped.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 39, 'scene_closed', 1, '2026-12-31 00:20:47.008591+00', false, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"scene_number": 1, "yet_to_interject": ["s2"]}', 'Scene 1 is closed. Bo may still interject.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 40, 'salary_paid', 1, '2026-12-31 00:20:47.008591+00', false, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"seat": "s3", "work": "dealing", "chips": 3, "for_dealing": true}', 'Cy earns 3 chips for dealing.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 41, 'dealer_chosen', 1, '2026-12-31 00:20:47.008591+00', true, '{"kind": "player", "name": "Cy", "seat": "s3"}', '{"draw": null, "seat": "s1", "chosen_by": "rotation", "candidates": [], "cards_drawn": []}', 'The deal passes to Ada.', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 42, 'scene_opened', 1, '2026-12-31 00:20:47.020614+00', false, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"seat": "s1", "scene_number": 2}', 'Scene 2, dealt by Ada', NULL, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 43, 'weft_laid', 1, '2026-12-31 00:20:47.020614+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"card": {"code": "M2", "wild": true}, "deck": ["M2", "As", "M16", "2c", "M20", "Nw", "4p", "M17", "M14", "Np", "6p", "4w", "M13", "8w", "M4", "M12", "5p", "Nc", "M11", "M9", "Kp", "M21", "6c", "M1", "7c", "M3", "Ps", "Qp", "M0", "M10", "Pc", "M18", "Pp", "Ac", "3c", "8p", "5s", "9c", "3s", "2s", "7p", "2w", "2p", "9p", "6s", "M6", "Tw", "4s", "Aw", "M8", "Kw", "8s", "3w", "5w", "M15", "6w", "3p", "Ts", "Pw", "4c", "Ap", "M5", "Ns", "5c", "M7", "7w", "Tp", "M19", "7s", "Qs", "8c", "Ks", "9s", "Tc", "Qc", "Kc", "Qw", "9w"], "draw": {"number": 2, "stream": "secret"}, "seat": "s1", "scene_number": 2, "ruling_planet": {"name": "the Moon", "suit": "majors", "sphere": "fate, mystery"}}', 'Ada shuffles and lays the Weft, The High Priestess: someone knows, and is not telling. The Ruling Planet is the Moon (fate, mystery).', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 1, 'table_created', 1, '2026-12-31 00:20:47.041809+00', false, '{"kind": "player", "name": "Table bot", "seat": null}', '{"game": "tarot_holdem", "options": {"ante": 1, "wilds": "all_majors", "planets": [{"name": "Mars", "suit": "wands", "sphere": "force, daring"}, {"name": "Venus", "suit": "cups", "sphere": "love, charm"}, {"name": "Mercury", "suit": "swords", "sphere": "wit, cunning"}, {"name": "Saturn", "suit": "pentacles", "sphere": "wealth, endurance"}, {"name": "the Moon", "suit": "majors", "sphere": "fate, mystery"}], "patience": 120, "big_blind": 2, "turn_timer": null, "score_price": 5, "small_blind": 1, "world_scores": {"cups": 3, "wands": 3, "majors": 3, "swords": 3, "pentacles": 3}, "dealer_choice": "rotation", "dealer_salary": 3, "stitch_salary": 2, "starting_chips": 20, "character_points": 15, "reveal_secret_seed": false, "against_type_salary": 0, "interjection_salary": 0}, "table_name": "The Long Table"}', 'The table The Long Table is laid.', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 2, 'seed_committed', 1, '2026-12-31 00:20:47.041809+00', false, '{"kind": "player", "name": "Table bot", "seat": null}', '{"stream": "public", "commitment": "141e3c87fa3d6f0c8f60e84798ab6565313dd38d1a75a7006b339efb98a31c03"}', 'The table commits to its public seed.', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 3, 'seed_committed', 1, '2026-12-31 00:20:47.041809+00', false, '{"kind": "player", "name": "Table bot", "seat": null}', '{"stream": "secret", "commitment": "7978efac738dc21fe4aafdf5ea708bb7b2bccccdf88056e06e1c1072704288ad"}', 'The table commits to its secret seed.', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 4, 'seatless_host_arrived', 1, '2026-12-31 00:20:47.041809+00', true, '{"kind": "player", "name": "Table bot", "seat": null}', '{"owner": "usr_663e2feb10ae6833a15b7348a"}', 'The host runs the table without a seat.', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 5, 'seat_taken', 1, '2026-12-31 00:20:47.08338+00', false, '{"kind": "player", "name": "Ada", "seat": null}', '{"bot": false, "name": "Ada", "seat": "s1", "guest": false, "owner": "usr_663e2feb17a74b9c182226980", "returning": false, "external_id": null}', 'Ada sits down at the table.', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 6, 'deputy_changed', 1, '2026-12-31 00:20:47.08338+00', false, '{"kind": "player", "name": "Ada", "seat": null}', '{"seat": "s1"}', 'Ada is the host''s deputy.', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 7, 'chips_issued', 1, '2026-12-31 00:20:47.08338+00', true, '{"kind": "player", "name": "Ada", "seat": null}', '{"seat": "s1", "chips": 20}', 'Ada starts with 20 chips.', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 10, 'seat_taken', 1, '2026-12-31 00:20:47.125505+00', false, '{"kind": "player", "name": "Troll", "seat": null}', '{"bot": false, "name": "Troll", "seat": "s3", "guest": false, "owner": "usr_663e2feb223dfa161df67a043", "returning": false, "external_id": null}', 'Troll sits down at the table.', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 11, 'chips_issued', 1, '2026-12-31 00:20:47.125505+00', true, '{"kind": "player", "name": "Troll", "seat": null}', '{"seat": "s3", "chips": 20}', 'Troll starts with 20 chips.', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 12, 'seat_taken', 1, '2026-12-31 00:20:47.18254+00', false, '{"kind": "integration", "name": "Bot", "seat": null}', '{"bot": false, "name": "Zoe", "seat": "s4", "guest": true, "owner": "key_663e2feb16a066cd907aacd4f", "returning": false, "external_id": "chat:1"}', 'Zoe sits down at the table.', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 13, 'chips_issued', 1, '2026-12-31 00:20:47.18254+00', true, '{"kind": "integration", "name": "Bot", "seat": null}', '{"seat": "s4", "chips": 20}', 'Zoe starts with 20 chips.', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 14, 'seat_taken', 1, '2026-12-31 00:20:47.188122+00', false, '{"kind": "integration", "name": "Bot", "seat": null}', '{"bot": false, "name": "Yan", "seat": "s5", "guest": true, "owner": "key_663e2feb16a066cd907aacd4f", "returning": false, "external_id": null}', 'Yan sits down at the table.', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 15, 'chips_issued', 1, '2026-12-31 00:20:47.188122+00', true, '{"kind": "integration", "name": "Bot", "seat": null}', '{"seat": "s5", "chips": 20}', 'Yan starts with 20 chips.', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 23, 'settings_changed', 1, '2026-12-31 00:20:49.55744+00', true, '{"kind": "host", "name": "The host", "seat": null}', '{"new_name": "Renamed", "patience": 300, "turn_timer": null}', 'The table is now called Renamed. The table''s patience is now 5 minutes.', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 24, 'table_paused', 1, '2026-12-31 00:20:49.559684+00', true, '{"kind": "host", "name": "The host", "seat": null}', '{}', 'The table is paused.', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 25, 'seat_taken', 1, '2026-12-31 00:20:49.561678+00', false, '{"kind": "host", "name": "The host", "seat": null}', '{"bot": true, "name": "Alder", "seat": "s7", "guest": false, "owner": "bot_s7", "returning": false, "external_id": null}', 'Alder, a bot, sits down at the table.', NULL, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 26, 'chips_issued', 1, '2026-12-31 00:20:49.561678+00', true, '{"kind": "host", "name": "The host", "seat": null}', '{"seat": "s7", "chips": 20}', 'Alder starts with 20 chips.', NULL, NULL),
	('tbl_663e2fedbb405153b73a94b3e', 8, 'said', 1, '2026-12-31 00:20:49.846047+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"seat": "s1", "text": "Words to take back"}', 'Ada: Words to take back', NULL, NULL),
	('tbl_663e2fedbb405153b73a94b3e', 9, 'table_closed', 1, '2026-12-31 00:20:49.848247+00', false, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{}', 'The table is closed.', NULL, NULL),
	('tbl_663e2fedbb405153b73a94b3e', 10, 'seed_revealed', 1, '2026-12-31 00:20:49.848247+00', true, '{"kind": "player", "name": "Ada", "seat": "s1"}', '{"seed": "0b05ff34c9b9fd3aa8c7485a8f8bdd0f1754d422335725848a5b43dffce78126", "draws": 0, "stream": "public", "commitment": "3cbd7df9baff2d2584f8922f20b01ba8c7297571dfa3f3437f29db32f11d0f7b"}', 'The public seed is revealed, and the table commits to a new one.', NULL, NULL),
	('tbl_663e2fed7a4fe9ef422b2fb9e', 5, 'seat_taken', 1, '2026-12-31 00:20:49.589824+00', false, '{"kind": "player", "name": "Ada", "seat": null}', '{"bot": false, "name": "Ada", "seat": "s1", "guest": false, "owner": "usr_663e2feb17a74b9c182226980", "returning": false, "external_id": null}', 'Ada sits down at the table.', NULL, NULL),
	('tbl_663e2fed7a4fe9ef422b2fb9e', 6, 'deputy_changed', 1, '2026-12-31 00:20:49.589824+00', false, '{"kind": "player", "name": "Ada", "seat": null}', '{"seat": "s1"}', 'Ada is the host''s deputy.', NULL, NULL),
	('tbl_663e2fed7a4fe9ef422b2fb9e', 7, 'chips_issued', 1, '2026-12-31 00:20:49.589824+00', true, '{"kind": "player", "name": "Ada", "seat": null}', '{"seat": "s1", "chips": 20}', 'Ada starts with 20 chips.', NULL, NULL),
	('tbl_663e2fedbb405153b73a94b3e', 1, 'table_created', 1, '2026-12-31 00:20:49.834138+00', false, '{"kind": "player", "name": "Ada", "seat": null}', '{"game": "tavern", "options": {"clocks": false, "patience": 120, "yielding": "always", "real_dice": false, "turn_timer": null, "invoke_facts": false, "confessionals": false, "reveal_secret_seed": false}, "table_name": "The Long Table"}', 'The table The Long Table is laid.', NULL, NULL),
	('tbl_663e2fedbb405153b73a94b3e', 2, 'seed_committed', 1, '2026-12-31 00:20:49.834138+00', false, '{"kind": "player", "name": "Ada", "seat": null}', '{"stream": "public", "commitment": "84132272113f03d54c88b7163f49d98e3fce005437d712549925bd6aedbc5c2c"}', 'The table commits to its public seed.', NULL, NULL),
	('tbl_663e2fedbb405153b73a94b3e', 3, 'seed_committed', 1, '2026-12-31 00:20:49.834138+00', false, '{"kind": "player", "name": "Ada", "seat": null}', '{"stream": "secret", "commitment": "df4abf20552932ac62f6643eb83c026731489e4b964ea8dc7bad4a1dc9fb19a4"}', 'The table commits to its secret seed.', NULL, NULL),
	('tbl_663e2fedbb405153b73a94b3e', 4, 'seat_taken', 1, '2026-12-31 00:20:49.834138+00', false, '{"kind": "player", "name": "Ada", "seat": null}', '{"bot": false, "name": "Ada", "seat": "s1", "guest": false, "owner": "usr_663e2fedba441e6dfe569fc3a", "returning": false, "external_id": null}', 'Ada sits down at the table.', NULL, NULL),
	('tbl_663e2fedbb405153b73a94b3e', 5, 'host_changed', 1, '2026-12-31 00:20:49.834138+00', false, '{"kind": "player", "name": "Ada", "seat": null}', '{"seat": "s1"}', 'Ada is the host.', NULL, NULL),
	('tbl_663e2fedbb405153b73a94b3e', 6, 'reward_pool_filled', 1, '2026-12-31 00:20:49.834138+00', false, '{"kind": "player", "name": "Ada", "seat": null}', '{"seat": "s1"}', 'Ada takes ten reward dice.', NULL, NULL),
	('tbl_663e2fedbb405153b73a94b3e', 7, 'gm_changed', 1, '2026-12-31 00:20:49.834138+00', true, '{"kind": "player", "name": "Ada", "seat": null}', '{"seat": "s1"}', 'Ada is the GM.', NULL, NULL);

INSERT INTO public.identities VALUES
	('usr_663e2feb17a74b9c182226980', 'idn_663e2feb2ddef2c9431585a69', 'https://id.example.org', 'ada', '2026-12-31 00:20:47.168847+00');

INSERT INTO public.invites VALUES
	('tbl_663e2fe9d01802b4255a54364', 'inv_663e2fe9e1994a6758e21ea74', 'player', '\xd9df3ce7f425d82853f5c7015b77851b1fe82d97b1836007738329fc60ca068a', '2027-01-07 00:20:45.796799+00', '2026-12-31 00:20:45.797231+00', NULL, 1),
	('tbl_663e2fe9d01802b4255a54364', 'inv_663e2fe9ef3c5961fe029000b', 'player', '\x2a2dfe8451d1e314bd1f64c1af5f11a7a87558e3408bf8a470783557cd30b2bd', '2027-01-07 00:20:45.852689+00', '2026-12-31 00:20:45.853198+00', NULL, 1),
	('tbl_663e2fe9d01802b4255a54364', 'inv_663e2fe9f73c41ed70c498b54', 'spectator', '\x1361c2910ad2b2a633daaf99184736e2dc1cc094efc0d8e79359e66d5868a696', '2027-01-07 00:20:45.885405+00', '2026-12-31 00:20:45.88577+00', NULL, 1),
	('tbl_663e2fe9d01802b4255a54364', 'inv_663e2fe9ff4e3d8431aa98a56', 'spectator', '\x05fd8b296d0db0461cba19d95943ef0251aed96f5f15049d13debec1e3732780', '2027-01-07 00:20:45.918462+00', '2026-12-31 00:20:45.918811+00', NULL, 1),
	('tbl_663e2feabd4a2ec6b383b536a', 'inv_663e2feac48e9b838b6c9170d', 'player', '\x7fde072f6232daedfe0e925dfa59017845d7f29ed65748e23f84c03ddb512cab', '2027-01-07 00:20:46.7264+00', '2026-12-31 00:20:46.726735+00', NULL, 1),
	('tbl_663e2feabd4a2ec6b383b536a', 'inv_663e2feac9d5a7a223c3935a1', 'player', '\x2ce19bc249c24ade647371b28837fe64ffb6c56c5184cd7dde643ada74290b2d', '2027-01-07 00:20:46.748015+00', '2026-12-31 00:20:46.748362+00', NULL, 1),
	('tbl_663e2feabd4a2ec6b383b536a', 'inv_663e2feacec90d716c693c967', 'spectator', '\x6d95a08f7cee617dda26fcc0360a1ba97aaab7884f8e59ff7572a4ad181e5799', '2027-01-07 00:20:46.768293+00', '2026-12-31 00:20:46.768653+00', NULL, 1),
	('tbl_663e2feabd4a2ec6b383b536a', 'inv_663e2fead47a875f1ff4c5999', 'spectator', '\x7da4947225ec597da6b93562c5f4879c3095590868859fb213f4e67d5e9f87f8', '2027-01-07 00:20:46.791614+00', '2026-12-31 00:20:46.79194+00', NULL, 1),
	('tbl_663e2feb118b751e9ca370ec0', 'inv_663e2feb191949b72fd3c771b', 'player', '\xdfb0df2c7f2c899b18fb25ab6c4307ecdb96460c0dbdaf37d3934ba41276414e', '2027-01-07 00:20:47.072683+00', '2026-12-31 00:20:47.073011+00', NULL, 1),
	('tbl_663e2feb118b751e9ca370ec0', 'inv_663e2feb1e5421064e45e500a', 'player', '\x885e793ff0df44c5209a2a2111a420b2426d81c51883bbd4cefed81b321ff162', '2027-01-07 00:20:47.094104+00', '2026-12-31 00:20:47.094457+00', NULL, 1),
	('tbl_663e2feb118b751e9ca370ec0', 'inv_663e2feb237f7ce06a7592f75', 'player', '\x7ef00d4d500f963c50b466cfb847960ab0f0bbd18c3f564c9a2acd3dd375c806', '2027-01-07 00:20:47.115278+00', '2026-12-31 00:20:47.115619+00', NULL, 1),
	('tbl_663e2feb118b751e9ca370ec0', 'inv_663e2feb3f95bd0dcc044ccc8', 'spectator', '\xf36d6f872d4d3671e42552c92d51869cc95d72bc0c9ba6db04085b41ffb50f4f', '2027-01-07 00:20:47.230321+00', '2026-12-31 00:20:47.230654+00', 2, 0),
	('tbl_663e2fed7a4fe9ef422b2fb9e', 'inv_663e2fed7d1ed7b6d998f0164', 'player', '\x57b5edfb24ea86cf8f9be1d36e7e660f6652bcb29cb9491f3dd39149aa46ee37', '2027-01-07 00:20:49.579525+00', '2026-12-31 00:20:49.579868+00', NULL, 1),
	('tbl_663e2fed7a4fe9ef422b2fb9e', 'inv_663e2fed820c737e82a2b5c69', 'player', '\x8ea7b27b5a5ca6735c8f00d4e1b7e963ec0128d49ac2d9f038be779b1660595a', '2027-01-07 00:20:49.599709+00', '2026-12-31 00:20:49.600029+00', NULL, 1);

INSERT INTO public.keys VALUES
	('tbl_663e2fe9d01802b4255a54364', 'key_663e2fe9fc4a435aea07bcd4c', 'Bot', '{read,roll}', '\xd4814808f57723bb2294916415f48e28064f6b9f464d84fe93d664ed346d9889', 'usr_663e2fe9cb23f0290e2af341a', '2026-12-31 00:20:45.906481+00'),
	('tbl_663e2feabd4a2ec6b383b536a', 'key_663e2fead23e55af888f6a7a2', 'Bot', '{read,roll}', '\x8f97d6046effcead30281d38c8c72cc44334a6e343e2503143b445a992bcf1a0', 'usr_663e2feabbdff225a7b209461', '2026-12-31 00:20:46.782779+00'),
	('tbl_663e2feb118b751e9ca370ec0', 'key_663e2feb16a066cd907aacd4f', 'Bot', '{read,play}', '\xb7b95fa8c33c551b5b3e828c6e56689339ff965a6473d8515efc357ca8c30ce3', 'usr_663e2feb10ae6833a15b7348a', '2026-12-31 00:20:47.06289+00');

INSERT INTO public.members VALUES
	('tbl_663e2fe9d01802b4255a54364', 'usr_663e2fe9cb23f0290e2af341a', 'player', NULL, 0, NULL),
	('tbl_663e2fe9d01802b4255a54364', 'usr_663e2fe9dec3952809d31c4b6', 'player', NULL, 0, 'inv_663e2fe9e1994a6758e21ea74'),
	('tbl_663e2fe9d01802b4255a54364', 'usr_663e2fe9ece06a04b1326f56d', 'player', NULL, 0, 'inv_663e2fe9ef3c5961fe029000b'),
	('tbl_663e2fe9d01802b4255a54364', 'usr_663e2fe9f5b9d5fcddb2bf1e8', 'spectator', NULL, 0, 'inv_663e2fe9f73c41ed70c498b54'),
	('tbl_663e2fe9d01802b4255a54364', 'usr_663e2fe9fdb8d3f00ccabe1e4', NULL, '2026-12-31 00:20:45.94321+00', 0, 'inv_663e2fe9ff4e3d8431aa98a56'),
	('tbl_663e2feabd4a2ec6b383b536a', 'usr_663e2feabbdff225a7b209461', 'player', NULL, 0, NULL),
	('tbl_663e2feabd4a2ec6b383b536a', 'usr_663e2feac33ba228edb060a34', 'player', NULL, 0, 'inv_663e2feac48e9b838b6c9170d'),
	('tbl_663e2feabd4a2ec6b383b536a', 'usr_663e2feac88c520975e73d48b', 'player', NULL, 0, 'inv_663e2feac9d5a7a223c3935a1'),
	('tbl_663e2feabd4a2ec6b383b536a', 'usr_663e2feacd996f739e74042e7', 'spectator', NULL, 0, 'inv_663e2feacec90d716c693c967'),
	('tbl_663e2feabd4a2ec6b383b536a', 'usr_663e2fead32da15bf31d67b94', NULL, '2026-12-31 00:20:46.808858+00', 0, 'inv_663e2fead47a875f1ff4c5999'),
	('tbl_663e2feb118b751e9ca370ec0', 'usr_663e2feb10ae6833a15b7348a', 'spectator', NULL, 0, NULL),
	('tbl_663e2feb118b751e9ca370ec0', 'usr_663e2feb1d18e1973e3141cdd', 'player', NULL, 0, 'inv_663e2feb1e5421064e45e500a'),
	('tbl_663e2feb118b751e9ca370ec0', 'usr_663e2feb223dfa161df67a043', 'player', NULL, 0, 'inv_663e2feb237f7ce06a7592f75'),
	('tbl_663e2feb118b751e9ca370ec0', 'usr_663e2feb17a74b9c182226980', 'player', NULL, 3, 'inv_663e2feb191949b72fd3c771b'),
	('tbl_663e2feb118b751e9ca370ec0', 'usr_663e2feb3b616f4ccfb52d73d', 'player', NULL, 0, NULL),
	('tbl_663e2fed7a4fe9ef422b2fb9e', 'usr_663e2feb17a74b9c182226980', 'player', NULL, 0, 'inv_663e2fed7d1ed7b6d998f0164'),
	('tbl_663e2fed7a4fe9ef422b2fb9e', 'usr_663e2fed80e9dfdfe9a024832', 'player', NULL, 0, 'inv_663e2fed820c737e82a2b5c69'),
	('tbl_663e2fed7a4fe9ef422b2fb9e', 'usr_663e2fed796c0f7e6e48c8946', NULL, NULL, 0, NULL),
	('tbl_663e2fedbb405153b73a94b3e', 'usr_663e2fedba441e6dfe569fc3a', 'player', NULL, 0, NULL);

INSERT INTO public.notice_targets VALUES
	('usr_663e2feb17a74b9c182226980', 'uwh_663e2feb2a0e13b7b2be1d0f9', 'webhook', 'http://127.0.0.1:42933/in/private-path', 'http://127.0.0.1:42933', 'whsec_9ijByh5JKl+qbORb7aDsjBbEnqjPReFcsCx6s0K+Uso=', NULL, NULL, NULL, 'The receiver answered 503.', '2026-12-31 00:20:47.142126+00'),
	('usr_663e2feb17a74b9c182226980', 'psh_663e2feb289e3c998ac383967', 'push', 'http://127.0.0.1:42933/in/private-path', 'http://127.0.0.1:42933', 'nMZ-dhd81fiZ-S6amxa2Rw', 'BFe1Uv_H4AqNESQvusQIJK3MdXYEKK0Etknnd57I_0cSjGcYTejfSVAex-t_YZrUFd5R4xqiasOC5SUKiNsye8E', 'tok_663e2feb17ee9192e1f0026c4', NULL, 'The receiver answered 503.', '2026-12-31 00:20:47.136242+00');

INSERT INTO public.notices VALUES
	('tbl_663e2fed7a4fe9ef422b2fb9e', 'usr_663e2feb17a74b9c182226980', 'uwh_663e2feb2a0e13b7b2be1d0f9', 'your_turn', 7, '2026-12-31 00:20:50.881098+00', NULL, 1),
	('tbl_663e2fed7a4fe9ef422b2fb9e', 'usr_663e2feb17a74b9c182226980', 'psh_663e2feb289e3c998ac383967', 'your_turn', 7, '2026-12-31 00:20:50.878477+00', NULL, 1);

INSERT INTO public.recovery_codes VALUES
	('usr_663e2feb17a74b9c182226980', '\x94a39358fd63e87696e137173265652970fd82dd48c46976eaae4459555a03a0', NULL, NULL, '2026-12-31 00:20:47.153974+00');

INSERT INTO public.reports VALUES
	('tbl_663e2feb118b751e9ca370ec0', 'rep_663e2feb533b1eda0eb73e634', 19, 'usr_663e2feb1d18e1973e3141cdd', 'Rude', '2026-12-31 00:20:47.311783+00', NULL);

INSERT INTO public.retries VALUES
	('tbl_663e2fe9d01802b4255a54364', 'usr_663e2fe9cb23f0290e2af341a', 'toast', '46089b9529c7da3e8d9684e83ebadbfc', 12, 12, '2026-12-31 00:20:45.974479+00'),
	('tbl_663e2feabd4a2ec6b383b536a', 'usr_663e2feabbdff225a7b209461', 'toast', '46089b9529c7da3e8d9684e83ebadbfc', 11, 11, '2026-12-31 00:20:46.814612+00');

INSERT INTO public.server_keys VALUES
	('vapid', '-----BEGIN PRIVATE KEY-----
MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgQ+fJzYAzNsW27Eta
FZJObHvvWn0qWKHcjR6fJwiWtKmhRANCAARBNdEui+7ZkoTZiCbYMQxGOI1Zd7OW
0XOEGWrMpE7/kNYusgbpMruMx+5pPfGV03dS3SGsJHJKm/IuFiZc6MJH
-----END PRIVATE KEY-----
');

INSERT INTO public.snapshots VALUES
	('tbl_663e2feb118b751e9ca370ec0', '3ded78cf29d2a5c0', 20, '{"id":"tbl_663e2feb118b751e9ca370ec0","game_id":"tarot_holdem","game":{"options":{"patience":120,"turn_timer":null,"reveal_secret_seed":false,"dealer_choice":"rotation","wilds":"all_majors","planets":[{"suit":"wands","name":"Mars","sphere":"force, daring"},{"suit":"cups","name":"Venus","sphere":"love, charm"},{"suit":"swords","name":"Mercury","sphere":"wit, cunning"},{"suit":"pentacles","name":"Saturn","sphere":"wealth, endurance"},{"suit":"majors","name":"the Moon","sphere":"fate, mystery"}],"character_points":15,"world_scores":{"wands":3,"cups":3,"swords":3,"pentacles":3,"majors":3},"starting_chips":20,"score_price":5,"big_blind":2,"small_blind":1,"ante":1,"dealer_salary":3,"stitch_salary":2,"against_type_salary":0,"interjection_salary":0},"seats":{"all":{"s1":{"id":"s1","owner":"usr_663e2feb17a74b9c182226980","name":"Ada","guest":false,"present":true,"removed":false,"bot":false},"s2":{"id":"s2","owner":"usr_663e2feb1d18e1973e3141cdd","name":"Bo","guest":false,"present":true,"removed":false,"bot":false},"s3":{"id":"s3","owner":"usr_663e2feb223dfa161df67a043","name":"Troll","guest":false,"present":true,"removed":false,"bot":false},"s4":{"id":"s4","owner":"key_663e2feb16a066cd907aacd4f","name":"Zoe","guest":true,"present":true,"removed":false,"bot":false},"s5":{"id":"s5","owner":"usr_663e2feb3b616f4ccfb52d73d","name":"Yan","guest":false,"present":true,"removed":false,"bot":false},"s6":{"id":"s6","owner":"key_663e2feb16a066cd907aacd4f","name":"Xi","guest":true,"present":true,"removed":false,"bot":false}},"host":"s1","seatless_host":"usr_663e2feb10ae6833a15b7348a"},"neglected_duties":{},"stacks":{"s1":20,"s2":20,"s3":20,"s4":20,"s5":20,"s6":20},"characters":{},"edited_world":null,"dealer":null,"last_dealer":null,"last_winner":null,"scene":null,"afterword":{"scene_number":0,"yet_to_interject":[],"interjections":[],"unpaid":[]},"carried":0,"scenes":{"name":"scenes","count":0,"recent":{}},"npcs":{"name":"npcs","count":0,"recent":{}}},"name":"The Long Table","seq":20,"at":"2026-12-31T00:20:47.266803Z","between_commands":true,"closed":false,"commitments":{"public":{"digest":"141e3c87fa3d6f0c8f60e84798ab6565313dd38d1a75a7006b339efb98a31c03","epoch":0,"draws":0,"entropy":""},"secret":{"digest":"7978efac738dc21fe4aafdf5ea708bb7b2bccccdf88056e06e1c1072704288ad","epoch":0,"draws":0,"entropy":""}},"waits":{"s1":{"decision":"playing: a character","seq":11,"since":"2026-12-31T00:20:47.125505Z","patience":120,"turn_timer":null},"s2":{"decision":"playing: a character","seq":11,"since":"2026-12-31T00:20:47.125505Z","patience":120,"turn_timer":null},"s3":{"decision":"playing: a character","seq":11,"since":"2026-12-31T00:20:47.125505Z","patience":120,"turn_timer":null},"s4":{"decision":"playing: a character","seq":13,"since":"2026-12-31T00:20:47.182540Z","patience":120,"turn_timer":null},"s5":{"decision":"playing: a character","seq":15,"since":"2026-12-31T00:20:47.188122Z","patience":120,"turn_timer":null},"s6":{"decision":"playing: a character","seq":17,"since":"2026-12-31T00:20:47.203249Z","patience":120,"turn_timer":null}},"undoable":null,"last_heard":{"s1":"2026-12-31T00:20:47.083380Z","s2":"2026-12-31T00:20:47.105011Z","s3":"2026-12-31T00:20:47.233755Z","s4":"2026-12-31T00:20:47.182540Z","s5":"2026-12-31T00:20:47.188122Z","s6":"2026-12-31T00:20:47.203249Z"},"external_ids":{"s4":{"key":"key_663e2feb16a066cd907aacd4f","id":"chat:1","seated_seq":12}},"votes":[],"unattended":0,"bot_moves":0,"paused_at":null,"away":{},"safety_card":null}');

INSERT INTO public.tables VALUES
	('tbl_663e2feb118b751e9ca370ec0', 'tarot_holdem', 'Renamed', 26, 'playing', '{"key_663e2feb16a066cd907aacd4f": 17, "usr_663e2feb17a74b9c182226980": 11, "usr_663e2feb1d18e1973e3141cdd": 11, "usr_663e2feb223dfa161df67a043": 11, "usr_663e2feb3b616f4ccfb52d73d": 15}', NULL, '\xcbad7861e59fa2e971ec5be0f1d46216fa8538e4a9559b6fc4192ec68ff9c17e', '\x46f2aa6cf39338d1746a1a53b1da5138d3c3d176eab9ea66465f06853517a803', 'usr_663e2feb10ae6833a15b7348a', NULL, '2026-12-31 00:20:47.04241+00', 20),
	('tbl_663e2feabd4a2ec6b383b536a', 'tarot_holdem', 'The Long Table', 43, 'playing', '{"usr_663e2feabbdff225a7b209461": 43}', NULL, '\x186710eeab79f8c853907122ec3e648ce2e8f3cb5235b6e5b0df3d362551e6a8', '\x98a17074fe3befa92f15e00818bb8ddafa2d434a0f54b657b21c6fcb59c620a3', 'usr_663e2feabbdff225a7b209461', NULL, '2026-12-31 00:20:46.697626+00', 0),
	('tbl_663e2fed7a4fe9ef422b2fb9e', 'tarot_holdem', 'The Long Table', 11, 'waiting_for_players', '{"usr_663e2feb17a74b9c182226980": 7, "usr_663e2fed80e9dfdfe9a024832": 9}', NULL, '\x1c88f310a777a7fba771254543484c37ac25178f3ebba21967515ad31722fc83', '\x6a8e780c80c290006b0e2ab533543d031727d1f157187df18d25a1e69410283c', 'usr_663e2fed796c0f7e6e48c8946', NULL, '2026-12-31 00:20:49.568708+00', 0),
	('tbl_663e2fedbb405153b73a94b3e', 'tavern', 'The Long Table', 10, 'over', '{}', NULL, '\x0a30e9184e3e9dc369d20ba12f21ccdbf1200974e3b2ecc41c46a8530730ddfd', '\x9ec020787e8db1a89caada4aa125110a6081c14c882017338f775f0412ca73e0', 'usr_663e2fedba441e6dfe569fc3a', NULL, '2026-12-31 00:20:49.834874+00', 0),
	('tbl_663e2fe9d01802b4255a54364', 'tavern', 'The Long Table', 84, 'playing', '{"usr_663e2fe9cb23f0290e2af341a": 84, "usr_663e2fe9dec3952809d31c4b6": 84}', NULL, '\x5396e2f9487e69d5fb68f375a1ea1ca6a2ccc5006b576f3785423bc1d050eb6b', '\xdc73edbecbf7a65bee47f363a935fbaf1e5460038f8ebf7b237ac308c0e5cfd0', 'usr_663e2fe9cb23f0290e2af341a', NULL, '2026-12-31 00:20:45.726517+00', 0);

INSERT INTO public.tokens VALUES
	('usr_663e2fe9cb23f0290e2af341a', 'tok_663e2fe9cbdc936e428f4be1e', 'first', '\x999766a55914acd74c95d59d3bf08abdf49c3793e69795565b87085391bb611f', '2026-12-31 00:20:45.70434+00'),
	('usr_663e2fe9dec3952809d31c4b6', 'tok_663e2fe9df4f7890192c31558', 'first', '\x2e0552ac030c0e8fd6f93f391753c47948913f7d3c097a927a6f715761c97a47', '2026-12-31 00:20:45.784749+00'),
	('usr_663e2fe9ece06a04b1326f56d', 'tok_663e2fe9ed563137eeffa9853', 'first', '\x1e487a7f6b226027db5b04f4e89fd5921d9f6ffda7491a5c79de6a82ca3d3232', '2026-12-31 00:20:45.84267+00'),
	('usr_663e2fe9f5b9d5fcddb2bf1e8', 'tok_663e2fe9f5fc34a72156019cc', 'first', '\xf212463f45e5999d9795c1376ee658a8f80740818253d1482d48392e79cebfbd', '2026-12-31 00:20:45.878948+00'),
	('usr_663e2fe9fdb8d3f00ccabe1e4', 'tok_663e2fe9fe152cf8d05f53dcd', 'first', '\xd0c35cd0498e2cd507a0e90f0ad392f133d90ed8696bc595c45d1a41fbe36892', '2026-12-31 00:20:45.911746+00'),
	('usr_663e2feabbdff225a7b209461', 'tok_663e2feabc4b21e71c36bc2da', 'first', '\x2cc2b90b28c725a8806afbab756900ad30f0cf661d5b8896aaeda2b39eb2b171', '2026-12-31 00:20:46.690546+00'),
	('usr_663e2feac33ba228edb060a34', 'tok_663e2feac3757db782e60b7cf', 'first', '\x3961006857251b14f2ad4e0e650943ae4594b72a0f74fe1e7d2f4d27b421827c', '2026-12-31 00:20:46.720752+00'),
	('usr_663e2feac88c520975e73d48b', 'tok_663e2feac8c4485bd54dd387f', 'first', '\xe4167efc16503d6b295c9fae02f706245dc8e2f0cd696c008d88495cf7ea737f', '2026-12-31 00:20:46.742552+00'),
	('usr_663e2feacd996f739e74042e7', 'tok_663e2feacdcff9abead7bb9f0', 'first', '\x8437149a946c3bb4725ce640b0dc203948fc0639879ac13d7ccd2740bad349df', '2026-12-31 00:20:46.763232+00'),
	('usr_663e2fead32da15bf31d67b94', 'tok_663e2fead3609e15eda55ebfb', 'first', '\x45d6bf9f76d16292813cca28b19a10ca64bf8b1cde97d9360bd68cc6f179e155', '2026-12-31 00:20:46.786075+00'),
	('usr_663e2feb10ae6833a15b7348a', 'tok_663e2feb10e2fe5baf3c01372', 'first', '\xa349b058334c1cc977a164b6e2610076cbf5f5a1cc1443e51cc1db4ec5d0bafb', '2026-12-31 00:20:47.037985+00'),
	('usr_663e2feb17a74b9c182226980', 'tok_663e2feb17ee9192e1f0026c4', 'first', '\x0208d75375591f6a5fc9e13bc19390372d7ed54ae30418abdf9510b293a9eae5', '2026-12-31 00:20:47.066562+00'),
	('usr_663e2feb1d18e1973e3141cdd', 'tok_663e2feb1d51c36d02bfa7661', 'first', '\x84e3fdc7019bd40fec001e3b993fca1bb5b7e36964b2bc38f0409a9f0374b322', '2026-12-31 00:20:47.088868+00'),
	('usr_663e2feb223dfa161df67a043', 'tok_663e2feb2276fad1e674de888', 'first', '\x2df5568cd8ecf2b404bf137dbdc88e6c75abc0a09d8ce93758406a335481a5a0', '2026-12-31 00:20:47.109917+00'),
	('usr_663e2feb3b616f4ccfb52d73d', 'tok_663e2feb3b9a3d608735bad92', 'first', '\xf2e4dd827279ab56581b6b73bbc5bdbaaa4ce2c790b6ef68074fb07b0fd5a441', '2026-12-31 00:20:47.21291+00'),
	('usr_663e2fed796c0f7e6e48c8946', 'tok_663e2fed79b427c41faa51ec5', 'first', '\x25b4ef76fbe8b07616639835e98a429335c41a43982077e2782d85fbe183d6ee', '2026-12-31 00:20:49.564113+00'),
	('usr_663e2fed80e9dfdfe9a024832', 'tok_663e2fed811b453f07713ab48', 'first', '\x25a0451e20f87bd5fd13bc713c58028b2ffdf4b3be151026347e6fd01783f360', '2026-12-31 00:20:49.594873+00'),
	('usr_663e2fedba441e6dfe569fc3a', 'tok_663e2fedba7ef64ae3797f37f', 'first', '\x50f4ac08f4fef4e489b679aed49f7319b2ae9853f110538853945a365a66af06', '2026-12-31 00:20:49.829746+00');

INSERT INTO public.turns VALUES
	('tbl_663e2feb118b751e9ca370ec0', 'usr_663e2feb17a74b9c182226980', 26, NULL, 11, 0),
	('tbl_663e2fed7a4fe9ef422b2fb9e', 'usr_663e2feb17a74b9c182226980', 11, NULL, 7, 0);

INSERT INTO public.used_id_tokens VALUES
	('\x2705d83fa7bc32e9d64fba9ace3e0be62e01af4cd2227ed00e538c8d944b75d6', '2027-01-01 00:20:47.170871+00');

INSERT INTO public.user_tables VALUES
	('usr_663e2fe9cb23f0290e2af341a', 'tbl_663e2fe9d01802b4255a54364', NULL),
	('usr_663e2fe9dec3952809d31c4b6', 'tbl_663e2fe9d01802b4255a54364', NULL),
	('usr_663e2fe9ece06a04b1326f56d', 'tbl_663e2fe9d01802b4255a54364', NULL),
	('usr_663e2fe9f5b9d5fcddb2bf1e8', 'tbl_663e2fe9d01802b4255a54364', NULL),
	('usr_663e2fe9fdb8d3f00ccabe1e4', 'tbl_663e2fe9d01802b4255a54364', NULL),
	('usr_663e2feabbdff225a7b209461', 'tbl_663e2feabd4a2ec6b383b536a', NULL),
	('usr_663e2feac33ba228edb060a34', 'tbl_663e2feabd4a2ec6b383b536a', NULL),
	('usr_663e2feac88c520975e73d48b', 'tbl_663e2feabd4a2ec6b383b536a', NULL),
	('usr_663e2feacd996f739e74042e7', 'tbl_663e2feabd4a2ec6b383b536a', NULL),
	('usr_663e2fead32da15bf31d67b94', 'tbl_663e2feabd4a2ec6b383b536a', NULL),
	('usr_663e2feb10ae6833a15b7348a', 'tbl_663e2feb118b751e9ca370ec0', NULL),
	('usr_663e2feb17a74b9c182226980', 'tbl_663e2feb118b751e9ca370ec0', NULL),
	('usr_663e2feb1d18e1973e3141cdd', 'tbl_663e2feb118b751e9ca370ec0', NULL),
	('usr_663e2feb223dfa161df67a043', 'tbl_663e2feb118b751e9ca370ec0', NULL),
	('usr_663e2feb3b616f4ccfb52d73d', 'tbl_663e2feb118b751e9ca370ec0', NULL),
	('usr_663e2fed796c0f7e6e48c8946', 'tbl_663e2fed7a4fe9ef422b2fb9e', NULL),
	('usr_663e2feb17a74b9c182226980', 'tbl_663e2fed7a4fe9ef422b2fb9e', NULL),
	('usr_663e2fed80e9dfdfe9a024832', 'tbl_663e2fed7a4fe9ef422b2fb9e', NULL),
	('usr_663e2fedba441e6dfe569fc3a', 'tbl_663e2fedbb405153b73a94b3e', NULL);

INSERT INTO public.users VALUES
	('usr_663e2fe9cb23f0290e2af341a', 'Ada', '2026-12-31 00:20:45.70434+00', NULL),
	('usr_663e2fe9dec3952809d31c4b6', 'Bo', '2026-12-31 00:20:45.784749+00', NULL),
	('usr_663e2fe9ece06a04b1326f56d', 'Cy', '2026-12-31 00:20:45.84267+00', NULL),
	('usr_663e2fe9f5b9d5fcddb2bf1e8', 'Watcher', '2026-12-31 00:20:45.878948+00', NULL),
	('usr_663e2fe9fdb8d3f00ccabe1e4', 'Heckler', '2026-12-31 00:20:45.911746+00', NULL),
	('usr_663e2feabbdff225a7b209461', 'Ada', '2026-12-31 00:20:46.690546+00', NULL),
	('usr_663e2feac33ba228edb060a34', 'Bo', '2026-12-31 00:20:46.720752+00', NULL),
	('usr_663e2feac88c520975e73d48b', 'Cy', '2026-12-31 00:20:46.742552+00', NULL),
	('usr_663e2feacd996f739e74042e7', 'Watcher', '2026-12-31 00:20:46.763232+00', NULL),
	('usr_663e2fead32da15bf31d67b94', 'Heckler', '2026-12-31 00:20:46.786075+00', NULL),
	('usr_663e2feb10ae6833a15b7348a', 'Table bot', '2026-12-31 00:20:47.037985+00', NULL),
	('usr_663e2feb17a74b9c182226980', 'Ada', '2026-12-31 00:20:47.066562+00', NULL),
	('usr_663e2feb1d18e1973e3141cdd', 'Bo', '2026-12-31 00:20:47.088868+00', NULL),
	('usr_663e2feb3b616f4ccfb52d73d', 'Yan', '2026-12-31 00:20:47.21291+00', NULL),
	('usr_663e2feb223dfa161df67a043', 'Troll', '2026-12-31 00:20:47.109917+00', '2026-12-31 00:20:49.328016+00'),
	('usr_663e2fed796c0f7e6e48c8946', 'Table bot', '2026-12-31 00:20:49.564113+00', NULL),
	('usr_663e2fed80e9dfdfe9a024832', 'Cy', '2026-12-31 00:20:49.594873+00', NULL),
	('usr_663e2fedba441e6dfe569fc3a', 'Ada', '2026-12-31 00:20:49.829746+00', NULL);

INSERT INTO public.webhooks VALUES
	('tbl_663e2fe9d01802b4255a54364', 'whk_663e2feb0ea819649458c55f2', 'http://127.0.0.1:42933/in/private-path', 'http://127.0.0.1:42933', 'json', 'whsec_dI2XtAZ2vNF/HS0iotx/F0bHBZAx0jUO//+4bxjsZqw=', 'usr_663e2fe9cb23f0290e2af341a', 84, 0, NULL, '2026-12-31 00:20:47.03094+00', NULL, 0, NULL, '2026-12-31 00:20:47.03094+00', 84),
	('tbl_663e2feabd4a2ec6b383b536a', 'whk_663e2feb0fe57364d134e5a29', 'http://127.0.0.1:42933/in/private-path', 'http://127.0.0.1:42933', 'json', 'whsec_uw+FLcwzolYrqG4KHG4eXpq10SodZKjDaNYGt9b49k8=', 'usr_663e2feabbdff225a7b209461', 43, 0, NULL, '2026-12-31 00:20:47.035423+00', NULL, 0, NULL, '2026-12-31 00:20:47.035423+00', 43);

ALTER TABLE ONLY public.admin_acts
    ADD CONSTRAINT admin_acts_pk PRIMARY KEY (id);

ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);

ALTER TABLE ONLY public.claim_codes
    ADD CONSTRAINT claim_codes_pk PRIMARY KEY (table_id, seat);

ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_pk PRIMARY KEY (table_id, pile, number, seq);

ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT erasures_pk PRIMARY KEY (table_id, id);

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pk PRIMARY KEY (table_id, seq);

ALTER TABLE ONLY public.identities
    ADD CONSTRAINT identities_issuer_subject_uq UNIQUE (issuer, subject);

ALTER TABLE ONLY public.identities
    ADD CONSTRAINT identities_pk PRIMARY KEY (user_id, id);

ALTER TABLE ONLY public.invites
    ADD CONSTRAINT invites_digest_uq UNIQUE (digest);

ALTER TABLE ONLY public.invites
    ADD CONSTRAINT invites_pk PRIMARY KEY (table_id, id);

ALTER TABLE ONLY public.keys
    ADD CONSTRAINT keys_digest_uq UNIQUE (digest);

ALTER TABLE ONLY public.keys
    ADD CONSTRAINT keys_pk PRIMARY KEY (table_id, id);

ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_pk PRIMARY KEY (table_id, user_id);

ALTER TABLE ONLY public.notice_targets
    ADD CONSTRAINT notice_targets_pk PRIMARY KEY (user_id, id);

ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_pk PRIMARY KEY (table_id, user_id, target_id);

ALTER TABLE ONLY public.presence_leases
    ADD CONSTRAINT presence_leases_pk PRIMARY KEY (id);

ALTER TABLE ONLY public.presence
    ADD CONSTRAINT presence_pk PRIMARY KEY (table_id, who, lease_id);

ALTER TABLE ONLY public.recovery_codes
    ADD CONSTRAINT recovery_codes_digest_uq UNIQUE (digest);

ALTER TABLE ONLY public.recovery_codes
    ADD CONSTRAINT recovery_codes_pk PRIMARY KEY (user_id);

ALTER TABLE ONLY public.reports
    ADD CONSTRAINT reports_pk PRIMARY KEY (table_id, id);

ALTER TABLE ONLY public.reports
    ADD CONSTRAINT reports_table_id_user_id_seq_uq UNIQUE (table_id, user_id, seq);

ALTER TABLE ONLY public.retries
    ADD CONSTRAINT retries_pk PRIMARY KEY (table_id, caller, key);

ALTER TABLE ONLY public.server_keys
    ADD CONSTRAINT server_keys_pk PRIMARY KEY (name);

ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_pk PRIMARY KEY (table_id, format, seq);

ALTER TABLE ONLY public.tables
    ADD CONSTRAINT tables_created_by_creation_key_uq UNIQUE (created_by, creation_key);

ALTER TABLE ONLY public.tables
    ADD CONSTRAINT tables_pk PRIMARY KEY (id);

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_digest_uq UNIQUE (digest);

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pk PRIMARY KEY (user_id, id);

ALTER TABLE ONLY public.turns
    ADD CONSTRAINT turns_pk PRIMARY KEY (table_id, user_id);

ALTER TABLE ONLY public.typists
    ADD CONSTRAINT typists_pk PRIMARY KEY (table_id, seat);

ALTER TABLE ONLY public.used_id_tokens
    ADD CONSTRAINT used_id_tokens_pk PRIMARY KEY (digest);

ALTER TABLE ONLY public.user_tables
    ADD CONSTRAINT user_tables_pk PRIMARY KEY (user_id, table_id);

ALTER TABLE ONLY public.user_tables
    ADD CONSTRAINT user_tables_user_id_creation_key_uq UNIQUE (user_id, creation_key);

ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pk PRIMARY KEY (id);

ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pk PRIMARY KEY (table_id, id);

CREATE INDEX admin_acts_target_ix ON public.admin_acts USING btree (target);

CREATE INDEX claim_codes_digest_ix ON public.claim_codes USING btree (digest);

CREATE INDEX keys_created_by_ix ON public.keys USING btree (created_by);

CREATE INDEX members_user_id_table_id_ix ON public.members USING btree (user_id, table_id);

CREATE INDEX notices_due_at_ix ON public.notices USING btree (due_at);

CREATE INDEX notices_user_id_target_id_ix ON public.notices USING btree (user_id, target_id);

CREATE INDEX recovery_codes_retry_digest_ix ON public.recovery_codes USING btree (retry_digest);

CREATE INDEX reports_user_id_ix ON public.reports USING btree (user_id);

CREATE INDEX retries_created_at_ix ON public.retries USING brin (created_at);

CREATE INDEX tables_deadline_ix ON public.tables USING btree (deadline) WHERE (deadline IS NOT NULL);

CREATE INDEX turns_due_at_ix ON public.turns USING btree (due_at) WHERE (due_at IS NOT NULL);

CREATE INDEX turns_user_id_ix ON public.turns USING btree (user_id);

CREATE INDEX used_id_tokens_expires_at_ix ON public.used_id_tokens USING btree (expires_at);

CREATE INDEX user_tables_table_id_ix ON public.user_tables USING btree (table_id);

CREATE INDEX webhooks_created_by_ix ON public.webhooks USING btree (created_by);

CREATE INDEX webhooks_due_at_ix ON public.webhooks USING btree (due_at) WHERE (delivered_seq < known_seq);

CREATE TRIGGER deleted AFTER DELETE ON public.tables FOR EACH ROW EXECUTE FUNCTION public.delete_log();

CREATE TRIGGER noted AFTER INSERT ON public.members FOR EACH ROW EXECUTE FUNCTION public.note_user_table();

ALTER TABLE ONLY public.claim_codes
    ADD CONSTRAINT claim_codes_table_id_key_id_fk FOREIGN KEY (table_id, key_id) REFERENCES public.keys(table_id, id) ON DELETE CASCADE;

ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_table_id_fk FOREIGN KEY (table_id) REFERENCES public.tables(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT erasures_table_id_fk FOREIGN KEY (table_id) REFERENCES public.tables(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.identities
    ADD CONSTRAINT identities_user_id_fk FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.invites
    ADD CONSTRAINT invites_table_id_fk FOREIGN KEY (table_id) REFERENCES public.tables(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.keys
    ADD CONSTRAINT keys_table_id_fk FOREIGN KEY (table_id) REFERENCES public.tables(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_table_id_fk FOREIGN KEY (table_id) REFERENCES public.tables(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_user_id_fk FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.notice_targets
    ADD CONSTRAINT notice_targets_user_id_fk FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.notice_targets
    ADD CONSTRAINT notice_targets_user_id_token_id_fk FOREIGN KEY (user_id, token_id) REFERENCES public.tokens(user_id, id) ON DELETE CASCADE;

ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_table_id_fk FOREIGN KEY (table_id) REFERENCES public.tables(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_user_id_target_id_fk FOREIGN KEY (user_id, target_id) REFERENCES public.notice_targets(user_id, id) ON DELETE CASCADE;

ALTER TABLE ONLY public.recovery_codes
    ADD CONSTRAINT recovery_codes_user_id_fk FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.reports
    ADD CONSTRAINT reports_table_id_fk FOREIGN KEY (table_id) REFERENCES public.tables(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.reports
    ADD CONSTRAINT reports_user_id_fk FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.retries
    ADD CONSTRAINT retries_table_id_fk FOREIGN KEY (table_id) REFERENCES public.tables(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_table_id_fk FOREIGN KEY (table_id) REFERENCES public.tables(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_user_id_fk FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.turns
    ADD CONSTRAINT turns_table_id_fk FOREIGN KEY (table_id) REFERENCES public.tables(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.turns
    ADD CONSTRAINT turns_user_id_fk FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.user_tables
    ADD CONSTRAINT user_tables_user_id_fk FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_created_by_fk FOREIGN KEY (created_by) REFERENCES public.users(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_table_id_fk FOREIGN KEY (table_id) REFERENCES public.tables(id) ON DELETE CASCADE;



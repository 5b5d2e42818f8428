


CREATE TABLE public.api_keys (
    id text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    account text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    project text COLLATE pg_catalog."C",
    "user" text COLLATE pg_catalog."C",
    role text COLLATE pg_catalog."C",
    created_at double precision NOT NULL
);

CREATE TABLE public.archives (
    id bigint NOT NULL,
    session_id bigint NOT NULL,
    number bigint NOT NULL,
    digest text NOT NULL COLLATE pg_catalog."C",
    outcome text COLLATE pg_catalog."C",
    summary text COLLATE pg_catalog."C",
    occurred_at double precision NOT NULL,
    imported text COLLATE pg_catalog."C",
    reading text COLLATE pg_catalog."C",
    is_folded boolean NOT NULL,
    filed boolean NOT NULL
);

CREATE SEQUENCE public.archives_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.archives_id_seq OWNED BY public.archives.id;

CREATE TABLE public.card_sources (
    card_id bigint NOT NULL,
    trajectory_id bigint NOT NULL,
    fallback boolean NOT NULL,
    occurred_at double precision NOT NULL
);

CREATE TABLE public.cards (
    id bigint NOT NULL,
    state text NOT NULL COLLATE pg_catalog."C",
    written_state text COLLATE pg_catalog."C",
    successor_id bigint
);

CREATE TABLE public.controls (
    scope_id bigint NOT NULL,
    session text NOT NULL COLLATE pg_catalog."C",
    withheld boolean NOT NULL,
    rate double precision NOT NULL,
    succeeded boolean
);

CREATE TABLE public.counters (
    name text NOT NULL COLLATE pg_catalog."C",
    value bigint NOT NULL
);

CREATE TABLE public.documents (
    id bigint NOT NULL,
    scope_id bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    content text COLLATE pg_catalog."C",
    cues text NOT NULL COLLATE pg_catalog."C",
    dated double precision NOT NULL,
    change bigint NOT NULL,
    written_digest text COLLATE pg_catalog."C",
    dirty boolean NOT NULL,
    parent_id bigint,
    harmful boolean NOT NULL
);

CREATE SEQUENCE public.documents_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.documents_id_seq OWNED BY public.documents.id;

CREATE TABLE public.exposures (
    scope_id bigint NOT NULL,
    session text NOT NULL COLLATE pg_catalog."C",
    card_id bigint NOT NULL,
    withheld boolean NOT NULL,
    rate double precision NOT NULL,
    succeeded boolean
);

CREATE TABLE public.feedback (
    session_id bigint NOT NULL,
    score double precision,
    comment text NOT NULL COLLATE pg_catalog."C",
    is_shared boolean NOT NULL,
    imported_outcome text COLLATE pg_catalog."C",
    changes bigint NOT NULL
);

CREATE TABLE public.forgotten (
    scope_id bigint NOT NULL,
    identity text NOT NULL COLLATE pg_catalog."C",
    session_id bigint NOT NULL,
    whole boolean NOT NULL
);

CREATE TABLE public.hand_edits (
    id bigint NOT NULL,
    path text NOT NULL COLLATE pg_catalog."C",
    problem text COLLATE pg_catalog."C"
);

CREATE SEQUENCE public.hand_edits_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.hand_edits_id_seq OWNED BY public.hand_edits.id;

CREATE TABLE public.imports (
    id text NOT NULL COLLATE pg_catalog."C",
    account text NOT NULL COLLATE pg_catalog."C",
    "user" text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    heard_at double precision NOT NULL,
    created_at double precision NOT NULL
);

CREATE TABLE public.lesson_sources (
    card_id bigint NOT NULL,
    lesson_id bigint NOT NULL,
    trajectory_id bigint NOT NULL,
    wrote boolean NOT NULL
);

CREATE TABLE public.messages (
    session_id bigint NOT NULL,
    seq bigint NOT NULL,
    archive_id bigint,
    body text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.meta (
    key text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.open_calls (
    session_id bigint NOT NULL,
    call text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL
);

CREATE TABLE public.origins (
    scope_id bigint NOT NULL,
    origin text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    document_id bigint NOT NULL,
    folder text COLLATE pg_catalog."C"
);

CREATE TABLE public.requests (
    id bigint NOT NULL,
    scope_id bigint NOT NULL,
    action text NOT NULL COLLATE pg_catalog."C",
    arguments text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    result text COLLATE pg_catalog."C",
    error_kind text COLLATE pg_catalog."C",
    error text COLLATE pg_catalog."C",
    not_before double precision NOT NULL,
    created_at double precision NOT NULL
);

CREATE SEQUENCE public.requests_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.requests_id_seq OWNED BY public.requests.id;

CREATE TABLE public.revision_trajectories (
    revision_id bigint NOT NULL,
    trajectory_id bigint NOT NULL,
    role text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.revisions (
    id bigint NOT NULL,
    card_id bigint NOT NULL,
    step_id bigint,
    import_id text COLLATE pg_catalog."C",
    author text NOT NULL COLLATE pg_catalog."C",
    changes text NOT NULL COLLATE pg_catalog."C",
    details text COLLATE pg_catalog."C",
    supersedes_id bigint,
    review text COLLATE pg_catalog."C",
    created_at double precision NOT NULL
);

CREATE SEQUENCE public.revisions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.revisions_id_seq OWNED BY public.revisions.id;

CREATE TABLE public.scopes (
    id bigint NOT NULL,
    account text NOT NULL COLLATE pg_catalog."C",
    project text NOT NULL COLLATE pg_catalog."C",
    "user" text NOT NULL COLLATE pg_catalog."C",
    folded text NOT NULL COLLATE pg_catalog."C"
);

CREATE SEQUENCE public.scopes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.scopes_id_seq OWNED BY public.scopes.id;

CREATE TABLE public.seen (
    scope_id bigint NOT NULL,
    identity text NOT NULL COLLATE pg_catalog."C",
    session_id bigint NOT NULL
);

CREATE TABLE public.sessions (
    id bigint NOT NULL,
    scope_id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    folded text NOT NULL COLLATE pg_catalog."C",
    last_seq bigint NOT NULL,
    live_messages bigint NOT NULL,
    live_bytes bigint NOT NULL,
    auto_commit_tokens bigint,
    head text COLLATE pg_catalog."C",
    used text COLLATE pg_catalog."C",
    deleted boolean NOT NULL,
    created_at double precision NOT NULL,
    updated_at double precision NOT NULL
);

CREATE SEQUENCE public.sessions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.sessions_id_seq OWNED BY public.sessions.id;

CREATE TABLE public.sightings (
    trajectory_id bigint NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    scope_id bigint NOT NULL,
    occurred_at double precision NOT NULL
);

CREATE TABLE public.staged (
    scope_id bigint NOT NULL,
    part text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    body text NOT NULL COLLATE pg_catalog."C",
    created_at double precision NOT NULL
);

CREATE TABLE public.steps (
    id bigint NOT NULL,
    bucket text NOT NULL COLLATE pg_catalog."C",
    figures text NOT NULL COLLATE pg_catalog."C",
    notes text NOT NULL COLLATE pg_catalog."C",
    reason text COLLATE pg_catalog."C",
    cause text COLLATE pg_catalog."C",
    started_at double precision NOT NULL
);

CREATE SEQUENCE public.steps_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.steps_id_seq OWNED BY public.steps.id;

CREATE TABLE public.task_steps (
    task_id text NOT NULL COLLATE pg_catalog."C",
    step_id bigint NOT NULL
);

CREATE TABLE public.tasks (
    id text NOT NULL COLLATE pg_catalog."C",
    scope_id bigint NOT NULL,
    session_id bigint NOT NULL,
    archive_id bigint NOT NULL,
    card_scope_id bigint NOT NULL,
    import_id text COLLATE pg_catalog."C",
    bulk boolean NOT NULL,
    learner text NOT NULL COLLATE pg_catalog."C",
    mode text NOT NULL COLLATE pg_catalog."C",
    batch_size bigint NOT NULL,
    review boolean NOT NULL,
    user_memory boolean NOT NULL,
    round bigint NOT NULL,
    former_import_id text COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    phase text NOT NULL COLLATE pg_catalog."C",
    paused boolean NOT NULL,
    attempts bigint NOT NULL,
    cause text COLLATE pg_catalog."C",
    error text COLLATE pg_catalog."C",
    retry_at double precision,
    progress text COLLATE pg_catalog."C",
    trace text COLLATE pg_catalog."C",
    finished bigint,
    created_at double precision NOT NULL,
    queued_at double precision NOT NULL,
    updated_at double precision NOT NULL
);

CREATE TABLE public.told (
    scope_id bigint NOT NULL,
    session text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    card_id bigint NOT NULL,
    lesson_id bigint NOT NULL,
    shown boolean NOT NULL,
    is_current boolean NOT NULL
);

CREATE TABLE public.trajectories (
    id bigint NOT NULL,
    task_id text COLLATE pg_catalog."C",
    body text NOT NULL COLLATE pg_catalog."C",
    bulk boolean NOT NULL,
    state text NOT NULL COLLATE pg_catalog."C",
    strikes bigint NOT NULL
);

CREATE TABLE public.trials (
    scope_id bigint NOT NULL,
    card_id bigint NOT NULL,
    rate double precision NOT NULL,
    withheld boolean NOT NULL,
    sessions bigint NOT NULL,
    successes bigint NOT NULL
);

CREATE TABLE public.vocabulary (
    key bigint NOT NULL,
    scope_id bigint NOT NULL
);

ALTER TABLE ONLY public.archives ALTER COLUMN id SET DEFAULT nextval('public.archives_id_seq'::regclass);

ALTER TABLE ONLY public.documents ALTER COLUMN id SET DEFAULT nextval('public.documents_id_seq'::regclass);

ALTER TABLE ONLY public.hand_edits ALTER COLUMN id SET DEFAULT nextval('public.hand_edits_id_seq'::regclass);

ALTER TABLE ONLY public.requests ALTER COLUMN id SET DEFAULT nextval('public.requests_id_seq'::regclass);

ALTER TABLE ONLY public.revisions ALTER COLUMN id SET DEFAULT nextval('public.revisions_id_seq'::regclass);

ALTER TABLE ONLY public.scopes ALTER COLUMN id SET DEFAULT nextval('public.scopes_id_seq'::regclass);

ALTER TABLE ONLY public.sessions ALTER COLUMN id SET DEFAULT nextval('public.sessions_id_seq'::regclass);

ALTER TABLE ONLY public.steps ALTER COLUMN id SET DEFAULT nextval('public.steps_id_seq'::regclass);


INSERT INTO public.archives VALUES (1, 1, 1, 'b6f31f0c4bcfaed12d7755aa5b58a037', NULL, 'The user said: “Please ship parcel.”
The agent''s last changes: ship_parcel {}
The agent''s last reply: “Done.”', 1767571200, '49ffc01d49f87465e66a4345361a9338
f80db5a153d7cfc88cdd0537b55b21fe
d5f8aa6384ffe9672462252542428b3b
24094c4dfdc5cc8c1f7e167eed1844c9', 'current', false, false);
INSERT INTO public.archives VALUES (2, 2, 1, 'b6f31f0c4bcfaed12d7755aa5b58a037', NULL, NULL, 1767690000, NULL, 'current', false, false);

INSERT INTO public.card_sources VALUES (3, 2, false, 1767571200);

INSERT INTO public.cards VALUES (3, '{"name":"ship_parcel","lessons":[{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","support":1,"as_of":"2026-01-05T00:00:00Z"}],"next_id":3,"learners":["builtin"]}', NULL, NULL);


INSERT INTO public.counters VALUES ('change', 4);
INSERT INTO public.counters VALUES ('finished', 1);

INSERT INTO public.documents VALUES (1, 1, 'episode', 's0/1', 'The user said: “Please ship parcel.”
The agent''s last changes: ship_parcel {}
The agent''s last reply: “Done.”', '[{"name":"","task":"","outcome":"unknown","tools":[]}]', 1767571200, 1, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (2, 1, 'trajectory', 'ship_parcel-f3aecf97d9a8', '---
name: ship_parcel
kind: trajectory
learner: builtin
outcome: unknown
date: ''2026-01-05T00:00:00+00:00''
archive: viking://user/default/sessions/s0/history/archive_001
messages:
  first: 1
  last: 2
tools:
- ship_parcel
---

## Task

Please ship parcel.

## Steps

1. `ship_parcel`
', '[{"name":"ship_parcel","task":"Please ship parcel.","outcome":"unknown","tools":["ship_parcel"]}]', 1767571200, 2, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (3, 1, 'experience', 'ship_parcel', '---
name: ship_parcel
kind: experience
learner: builtin
source_count: 1
source_trajectories:
- viking://user/default/memories/trajectories/ship_parcel-f3aecf97d9a8.md
lesson_writers:
  ship_parcel-f3aecf97d9a8: 3ae53ff5 39a6bddd
---

## Situation

- A user asked: “Please ship parcel.”

## Approach

- Call `ship_parcel`.

## Reflect
', '[{"name":"ship_parcel","task":"Please ship parcel.","outcome":"unknown","tools":["ship_parcel"]}]', 1767571200, 4, NULL, true, NULL, false);





INSERT INTO public.imports VALUES ('c7f73baa84db4254', 'default', 'default', 'done', 1798522707.3731918, 1798522707.0088408);

INSERT INTO public.lesson_sources VALUES (3, 1, 2, true);
INSERT INTO public.lesson_sources VALUES (3, 2, 2, true);

INSERT INTO public.messages VALUES (1, 1, 1, '{"role":"user","parts":[{"text":"Please ship parcel."}],"created_at":"2026-01-05T00:00:00Z"}');
INSERT INTO public.messages VALUES (1, 2, 1, '{"role":"assistant","parts":[{"call_id":"c1","name":"ship_parcel","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (1, 3, 1, '{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO public.messages VALUES (2, 1, 2, '{"role":"user","parts":[{"text":"Please ship parcel."}],"created_at":"2026-01-06T09:00:00Z"}');
INSERT INTO public.messages VALUES (2, 2, 2, '{"role":"assistant","parts":[{"call_id":"c1","name":"ship_parcel","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (2, 3, 2, '{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO public.messages VALUES (3, 1, NULL, '{"role":"user","parts":[{"text":"Not yet committed."}]}');

INSERT INTO public.meta VALUES ('ledger_id', '17843915d3b7484ea25a1c5dea1c4f55');
INSERT INTO public.meta VALUES ('format', '4');
INSERT INTO public.meta VALUES ('lease openviking 1 builtin', '486c7141ae18449d866d92b00e87ccea');




INSERT INTO public.revision_trajectories VALUES (1, 2, 'source');

INSERT INTO public.revisions VALUES (1, 3, 2, NULL, 'builtin', '[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","as_of":"2026-01-05T00:00:00Z"},"cited":{"2":[1]}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","as_of":"2026-01-05T00:00:00Z"},"cited":{"2":[2]}}]', '{"order":[1,2],"linked":[[0,2,false],[1,2,true],[2,2,true]]}', NULL, NULL, 1798522707.2862825);

INSERT INTO public.scopes VALUES (1, 'default', 'default', 'default', 'default/default/default');

INSERT INTO public.seen VALUES (1, '49ffc01d49f87465e66a4345361a9338', 1);
INSERT INTO public.seen VALUES (1, 'f80db5a153d7cfc88cdd0537b55b21fe', 1);
INSERT INTO public.seen VALUES (1, 'd5f8aa6384ffe9672462252542428b3b', 1);
INSERT INTO public.seen VALUES (1, '24094c4dfdc5cc8c1f7e167eed1844c9', 1);

INSERT INTO public.sessions VALUES (1, 1, 's0', 's0', 3, 0, 0, NULL, '24094c4dfdc5cc8c1f7e167eed1844c9', NULL, false, 1798522707.027696, 1798522707.0319474);
INSERT INTO public.sessions VALUES (2, 1, 'owed', 'owed', 3, 0, 0, NULL, NULL, NULL, false, 1798522707.475781, 1798522707.4824235);
INSERT INTO public.sessions VALUES (3, 1, 'live', 'live', 1, 1, 55, NULL, NULL, NULL, false, 1798522707.5155761, 1798522707.5170207);



INSERT INTO public.steps VALUES (1, 'trajectory', '{"lock_wait_ms": 0.8844889998727012, "trajectories_created": 1, "memory_apply_ms": 24.386964998484473, "total_ms": 51.26833915710449, "post_apply_ms": 13.835906982421875}', '[]', NULL, NULL, 1798522707.2027225);
INSERT INTO public.steps VALUES (2, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 1.3533370001823641, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 36.95998900002451, "total_ms": 64.48888778686523, "post_apply_ms": 13.835906982421875}', '[]', NULL, NULL, 1798522707.2575405);

INSERT INTO public.task_steps VALUES ('ad9285db00dd47fd', 1);
INSERT INTO public.task_steps VALUES ('ad9285db00dd47fd', 2);

INSERT INTO public.tasks VALUES ('ad9285db00dd47fd', 1, 1, 1, 1, 'c7f73baa84db4254', true, 'builtin', 'per_trajectory', 5, false, false, 0, NULL, 'completed', 'done', false, 1, NULL, NULL, NULL, NULL, NULL, 1, 1798522707.049809, 1798522707.049809, 1798522707.360176);
INSERT INTO public.tasks VALUES ('aff306f410bc4bb8', 1, 2, 2, 1, NULL, false, 'builtin', 'per_trajectory', 5, false, false, 0, NULL, 'pending', 'extract', false, 0, NULL, NULL, NULL, NULL, NULL, NULL, 1798522707.5030756, 1798522707.5030756, 1798522707.5030756);


INSERT INTO public.trajectories VALUES (2, 'ad9285db00dd47fd', '{"name":"ship_parcel","task":"Please ship parcel.","outcome":"unknown","steps":["`ship_parcel`"],"tools":["ship_parcel"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:8f15e37d","text":"A user asked: “Please ship parcel.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `ship_parcel`.","messages":[2]}]}', true, 'done', 0);



SELECT pg_catalog.setval('public.archives_id_seq', 2, true);

SELECT pg_catalog.setval('public.documents_id_seq', 3, true);

SELECT pg_catalog.setval('public.hand_edits_id_seq', 1, false);

SELECT pg_catalog.setval('public.requests_id_seq', 1, false);

SELECT pg_catalog.setval('public.revisions_id_seq', 1, true);

SELECT pg_catalog.setval('public.scopes_id_seq', 1, true);

SELECT pg_catalog.setval('public.sessions_id_seq', 3, true);

SELECT pg_catalog.setval('public.steps_id_seq', 2, true);

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_digest_key UNIQUE (digest);

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.archives
    ADD CONSTRAINT archives_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.archives
    ADD CONSTRAINT archives_session_id_number_key UNIQUE (session_id, number);

ALTER TABLE ONLY public.card_sources
    ADD CONSTRAINT card_sources_pkey PRIMARY KEY (card_id, trajectory_id);

ALTER TABLE ONLY public.cards
    ADD CONSTRAINT cards_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.controls
    ADD CONSTRAINT controls_pkey PRIMARY KEY (scope_id, session);

ALTER TABLE ONLY public.counters
    ADD CONSTRAINT counters_pkey PRIMARY KEY (name);

ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_change_key UNIQUE (change);

ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_scope_id_kind_name_key UNIQUE (scope_id, kind, name);

ALTER TABLE ONLY public.exposures
    ADD CONSTRAINT exposures_pkey PRIMARY KEY (scope_id, session, card_id);

ALTER TABLE ONLY public.feedback
    ADD CONSTRAINT feedback_pkey PRIMARY KEY (session_id);

ALTER TABLE ONLY public.forgotten
    ADD CONSTRAINT forgotten_pkey PRIMARY KEY (scope_id, identity);

ALTER TABLE ONLY public.hand_edits
    ADD CONSTRAINT hand_edits_path_key UNIQUE (path);

ALTER TABLE ONLY public.hand_edits
    ADD CONSTRAINT hand_edits_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.imports
    ADD CONSTRAINT imports_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.lesson_sources
    ADD CONSTRAINT lesson_sources_pkey PRIMARY KEY (card_id, lesson_id, trajectory_id);

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (session_id, seq);

ALTER TABLE ONLY public.meta
    ADD CONSTRAINT meta_pkey PRIMARY KEY (key);

ALTER TABLE ONLY public.open_calls
    ADD CONSTRAINT open_calls_pkey PRIMARY KEY (session_id, call, seq);

ALTER TABLE ONLY public.origins
    ADD CONSTRAINT origins_pkey PRIMARY KEY (scope_id, origin);

ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.revision_trajectories
    ADD CONSTRAINT revision_trajectories_pkey PRIMARY KEY (revision_id, trajectory_id);

ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.scopes
    ADD CONSTRAINT scopes_folded_key UNIQUE (folded);

ALTER TABLE ONLY public.scopes
    ADD CONSTRAINT scopes_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.seen
    ADD CONSTRAINT seen_pkey PRIMARY KEY (scope_id, identity);

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_scope_id_folded_key UNIQUE (scope_id, folded);

ALTER TABLE ONLY public.sightings
    ADD CONSTRAINT sightings_pkey PRIMARY KEY (trajectory_id, key);

ALTER TABLE ONLY public.staged
    ADD CONSTRAINT staged_pkey PRIMARY KEY (scope_id, part, "position");

ALTER TABLE ONLY public.steps
    ADD CONSTRAINT steps_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.task_steps
    ADD CONSTRAINT task_steps_pkey PRIMARY KEY (task_id, step_id);

ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_archive_id_key UNIQUE (archive_id);

ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.told
    ADD CONSTRAINT told_pkey PRIMARY KEY (scope_id, session, agent, card_id, lesson_id);

ALTER TABLE ONLY public.trajectories
    ADD CONSTRAINT trajectories_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.trials
    ADD CONSTRAINT trials_pkey PRIMARY KEY (scope_id, card_id, rate, withheld);

ALTER TABLE ONLY public.vocabulary
    ADD CONSTRAINT vocabulary_pkey PRIMARY KEY (key, scope_id);

CREATE INDEX archives_by_digest ON public.archives USING btree (session_id, digest, number);

CREATE INDEX archives_by_folding ON public.archives USING btree (session_id, is_folded, number);

CREATE INDEX card_sources_by_date ON public.card_sources USING btree (card_id, occurred_at, trajectory_id);

CREATE INDEX card_sources_by_trajectory ON public.card_sources USING btree (trajectory_id);

CREATE INDEX documents_by_change ON public.documents USING btree (scope_id, kind, change);

CREATE INDEX ix_archives_filed ON public.archives USING btree (filed);

CREATE INDEX ix_documents_dirty ON public.documents USING btree (dirty);

CREATE INDEX ix_documents_harmful ON public.documents USING btree (harmful);

CREATE INDEX ix_documents_parent_id ON public.documents USING btree (parent_id);

CREATE INDEX ix_hand_edits_problem ON public.hand_edits USING btree (problem);

CREATE INDEX ix_origins_document_id ON public.origins USING btree (document_id);

CREATE INDEX ix_revisions_card_id ON public.revisions USING btree (card_id);

CREATE INDEX ix_revisions_import_id ON public.revisions USING btree (import_id);

CREATE INDEX ix_revisions_step_id ON public.revisions USING btree (step_id);

CREATE INDEX ix_staged_created_at ON public.staged USING btree (created_at);

CREATE INDEX ix_tasks_finished ON public.tasks USING btree (finished);

CREATE INDEX ix_tasks_retry_at ON public.tasks USING btree (retry_at);

CREATE INDEX ix_vocabulary_scope_id ON public.vocabulary USING btree (scope_id);

CREATE INDEX lesson_writers ON public.lesson_sources USING btree (card_id, wrote, lesson_id);

CREATE INDEX messages_by_archive ON public.messages USING btree (archive_id, session_id, seq);

CREATE INDEX revisions_by_review ON public.revisions USING btree (review, card_id);

CREATE INDEX scopes_by_project ON public.scopes USING btree (account, project);

CREATE INDEX sightings_by_key ON public.sightings USING btree (scope_id, key, occurred_at);

CREATE INDEX tasks_by_card_scope ON public.tasks USING btree (card_scope_id, status);

CREATE INDEX tasks_by_import ON public.tasks USING btree (import_id, status);

CREATE INDEX tasks_by_phase ON public.tasks USING btree (phase, finished, paused, bulk, archive_id);

CREATE INDEX tasks_by_scope ON public.tasks USING btree (scope_id, status);

CREATE INDEX tasks_by_session ON public.tasks USING btree (session_id, phase, bulk, archive_id);

CREATE INDEX trajectories_by_state ON public.trajectories USING btree (state, bulk, id);

CREATE INDEX trajectories_by_task ON public.trajectories USING btree (task_id, state);

ALTER TABLE ONLY public.archives
    ADD CONSTRAINT archives_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id);

ALTER TABLE ONLY public.card_sources
    ADD CONSTRAINT card_sources_card_id_fkey FOREIGN KEY (card_id) REFERENCES public.cards(id);

ALTER TABLE ONLY public.card_sources
    ADD CONSTRAINT card_sources_trajectory_id_fkey FOREIGN KEY (trajectory_id) REFERENCES public.trajectories(id);

ALTER TABLE ONLY public.cards
    ADD CONSTRAINT cards_id_fkey FOREIGN KEY (id) REFERENCES public.documents(id);

ALTER TABLE ONLY public.cards
    ADD CONSTRAINT cards_successor_id_fkey FOREIGN KEY (successor_id) REFERENCES public.documents(id);

ALTER TABLE ONLY public.controls
    ADD CONSTRAINT controls_scope_id_fkey FOREIGN KEY (scope_id) REFERENCES public.scopes(id);

ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_scope_id_fkey FOREIGN KEY (scope_id) REFERENCES public.scopes(id);

ALTER TABLE ONLY public.exposures
    ADD CONSTRAINT exposures_card_id_fkey FOREIGN KEY (card_id) REFERENCES public.cards(id);

ALTER TABLE ONLY public.exposures
    ADD CONSTRAINT exposures_scope_id_fkey FOREIGN KEY (scope_id) REFERENCES public.scopes(id);

ALTER TABLE ONLY public.feedback
    ADD CONSTRAINT feedback_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id);

ALTER TABLE ONLY public.forgotten
    ADD CONSTRAINT forgotten_scope_id_fkey FOREIGN KEY (scope_id) REFERENCES public.scopes(id);

ALTER TABLE ONLY public.forgotten
    ADD CONSTRAINT forgotten_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id);

ALTER TABLE ONLY public.lesson_sources
    ADD CONSTRAINT lesson_sources_card_id_fkey FOREIGN KEY (card_id) REFERENCES public.cards(id);

ALTER TABLE ONLY public.lesson_sources
    ADD CONSTRAINT lesson_sources_trajectory_id_fkey FOREIGN KEY (trajectory_id) REFERENCES public.trajectories(id);

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_archive_id_fkey FOREIGN KEY (archive_id) REFERENCES public.archives(id);

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id);

ALTER TABLE ONLY public.open_calls
    ADD CONSTRAINT open_calls_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id);

ALTER TABLE ONLY public.origins
    ADD CONSTRAINT origins_document_id_fkey FOREIGN KEY (document_id) REFERENCES public.documents(id);

ALTER TABLE ONLY public.origins
    ADD CONSTRAINT origins_scope_id_fkey FOREIGN KEY (scope_id) REFERENCES public.scopes(id);

ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_scope_id_fkey FOREIGN KEY (scope_id) REFERENCES public.scopes(id);

ALTER TABLE ONLY public.revision_trajectories
    ADD CONSTRAINT revision_trajectories_revision_id_fkey FOREIGN KEY (revision_id) REFERENCES public.revisions(id);

ALTER TABLE ONLY public.revision_trajectories
    ADD CONSTRAINT revision_trajectories_trajectory_id_fkey FOREIGN KEY (trajectory_id) REFERENCES public.trajectories(id);

ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_card_id_fkey FOREIGN KEY (card_id) REFERENCES public.cards(id);

ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_step_id_fkey FOREIGN KEY (step_id) REFERENCES public.steps(id);

ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT revisions_supersedes_id_fkey FOREIGN KEY (supersedes_id) REFERENCES public.cards(id);

ALTER TABLE ONLY public.seen
    ADD CONSTRAINT seen_scope_id_fkey FOREIGN KEY (scope_id) REFERENCES public.scopes(id);

ALTER TABLE ONLY public.seen
    ADD CONSTRAINT seen_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id);

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_scope_id_fkey FOREIGN KEY (scope_id) REFERENCES public.scopes(id);

ALTER TABLE ONLY public.sightings
    ADD CONSTRAINT sightings_scope_id_fkey FOREIGN KEY (scope_id) REFERENCES public.scopes(id);

ALTER TABLE ONLY public.sightings
    ADD CONSTRAINT sightings_trajectory_id_fkey FOREIGN KEY (trajectory_id) REFERENCES public.trajectories(id);

ALTER TABLE ONLY public.staged
    ADD CONSTRAINT staged_scope_id_fkey FOREIGN KEY (scope_id) REFERENCES public.scopes(id);

ALTER TABLE ONLY public.task_steps
    ADD CONSTRAINT task_steps_step_id_fkey FOREIGN KEY (step_id) REFERENCES public.steps(id);

ALTER TABLE ONLY public.task_steps
    ADD CONSTRAINT task_steps_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.tasks(id);

ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_archive_id_fkey FOREIGN KEY (archive_id) REFERENCES public.archives(id);

ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_import_id_fkey FOREIGN KEY (import_id) REFERENCES public.imports(id);

ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_scope_id_fkey FOREIGN KEY (scope_id) REFERENCES public.scopes(id);

ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id);

ALTER TABLE ONLY public.told
    ADD CONSTRAINT told_card_id_fkey FOREIGN KEY (card_id) REFERENCES public.cards(id);

ALTER TABLE ONLY public.told
    ADD CONSTRAINT told_scope_id_fkey FOREIGN KEY (scope_id) REFERENCES public.scopes(id);

ALTER TABLE ONLY public.trajectories
    ADD CONSTRAINT trajectories_id_fkey FOREIGN KEY (id) REFERENCES public.documents(id);

ALTER TABLE ONLY public.trajectories
    ADD CONSTRAINT trajectories_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.tasks(id);

ALTER TABLE ONLY public.trials
    ADD CONSTRAINT trials_card_id_fkey FOREIGN KEY (card_id) REFERENCES public.cards(id);

ALTER TABLE ONLY public.trials
    ADD CONSTRAINT trials_scope_id_fkey FOREIGN KEY (scope_id) REFERENCES public.scopes(id);

ALTER TABLE ONLY public.vocabulary
    ADD CONSTRAINT vocabulary_scope_id_fkey FOREIGN KEY (scope_id) REFERENCES public.scopes(id);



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
    created_at double precision NOT NULL,
    unread text COLLATE pg_catalog."C"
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
CREATE TABLE public.publications (
    project text NOT NULL COLLATE pg_catalog."C",
    publisher text NOT NULL COLLATE pg_catalog."C",
    mark text NOT NULL COLLATE pg_catalog."C",
    place text NOT NULL COLLATE pg_catalog."C",
    card_id bigint NOT NULL,
    lesson_id bigint NOT NULL
);
CREATE TABLE public.quotations (
    quoted_id bigint NOT NULL,
    session_id bigint NOT NULL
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
    details text NOT NULL COLLATE pg_catalog."C",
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
    updated_at double precision NOT NULL,
    speaker text COLLATE pg_catalog."C"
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
CREATE TABLE public.stops (
    scope_id bigint NOT NULL,
    session text NOT NULL COLLATE pg_catalog."C",
    card_id bigint NOT NULL,
    lesson_id bigint NOT NULL,
    calls bigint NOT NULL,
    is_overridden boolean NOT NULL,
    is_cleared boolean NOT NULL
);
CREATE TABLE public.tallies (
    name text NOT NULL COLLATE pg_catalog."C",
    value bigint NOT NULL
);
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
CREATE TABLE public.tellings (
    id bigint NOT NULL,
    scope_id bigint NOT NULL,
    session text NOT NULL COLLATE pg_catalog."C",
    card_id bigint NOT NULL,
    lesson_id bigint NOT NULL,
    wording text NOT NULL COLLATE pg_catalog."C",
    operation text NOT NULL COLLATE pg_catalog."C",
    text text COLLATE pg_catalog."C"
);
CREATE SEQUENCE public.tellings_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.tellings_id_seq OWNED BY public.tellings.id;
CREATE TABLE public.told (
    scope_id bigint NOT NULL,
    session text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    card_id bigint NOT NULL,
    lesson_id bigint NOT NULL,
    shown boolean NOT NULL,
    is_current boolean NOT NULL,
    turn text COLLATE pg_catalog."C"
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
ALTER TABLE ONLY public.tellings ALTER COLUMN id SET DEFAULT nextval('public.tellings_id_seq'::regclass);
INSERT INTO public.api_keys VALUES ('70a60f54', '80d5c9b796e56453de6c4149158aa7fec21692ae58ebf25d5dbf721fdf853357', 'default', 'deploys', NULL, NULL, NULL, 1798712626.4567995);
INSERT INTO public.archives VALUES (1, 1, 1, 'b6f31f0c4bcfaed12d7755aa5b58a037', NULL, 'The user said: “Please ship parcel.”
The agent''s last changes: ship_parcel {}
The agent''s last reply: “Done.”', 1767571200, '49ffc01d49f87465e66a4345361a9338
f80db5a153d7cfc88cdd0537b55b21fe
d5f8aa6384ffe9672462252542428b3b
24094c4dfdc5cc8c1f7e167eed1844c9', 'current', false, false);
INSERT INTO public.archives VALUES (5, 6, 1, '4df6004b97d45b8fae8223e6d359db54', 'success', 'The agent called accept_parcel.', 1768035600, NULL, 'current', false, false);
INSERT INTO public.archives VALUES (2, 3, 1, '7a8df2a794ea2a2ba747a9ab8e523867', NULL, 'The user said: “Run the tests.”
The agent''s last changes: make test', 1798712624.793014, 'f17e50db1e1e39383996dd15833457f6
323cc7fa43d2adfb7e15ff07be0948a6
eaf51f215f34f953a12af6403d18707e', 'current', false, false);
INSERT INTO public.archives VALUES (3, 4, 1, '876702bfe3456fa2049f45a990f95630', NULL, 'The user said: “Build the project.”
The agent''s last changes: make build', 1767517200, 'a16812ee48c77dcaf3f45275b0b82ac2
5574e1ca693de190f57ac507c89fbdf9
e389844e561824bbe575c75e573f14a8', 'current', false, false);
INSERT INTO public.archives VALUES (6, 7, 1, 'cee64c5594f097090e3b27231a176948', 'success', 'The agent called return_parcel.', 1768035600, NULL, 'current', false, false);
INSERT INTO public.archives VALUES (4, 5, 1, '', NULL, NULL, 1798712624.79332, NULL, 'current', false, true);
INSERT INTO public.archives VALUES (7, 8, 1, '71d9d0b992d10a1efdb752a2d0c2f8f1', 'success', 'The agent called accept_parcel.', 1768122000, NULL, 'current', false, false);
INSERT INTO public.archives VALUES (8, 10, 1, 'cbdcf7458bb1bba7a3055665733af93c', 'success', 'The agent called accept_parcel.', 1768208400, NULL, 'current', false, false);
INSERT INTO public.archives VALUES (9, 11, 1, '947a6c50999f5cd5d4591dd3bba32345', 'success', 'The agent called refund_order.', 1798712634.1951854, NULL, 'current', false, false);
INSERT INTO public.archives VALUES (10, 12, 1, '947a6c50999f5cd5d4591dd3bba32345', 'success', 'The agent called refund_order.', 1798712635.0731533, NULL, 'current', false, false);
INSERT INTO public.archives VALUES (11, 13, 1, '947a6c50999f5cd5d4591dd3bba32345', 'success', 'The agent called refund_order.', 1798712635.9252403, NULL, 'current', false, false);
INSERT INTO public.archives VALUES (12, 14, 1, '588c989fcfaaf0745dd1b4e5919433c5', 'success', 'The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success', 1798712636.7733219, NULL, 'current', false, false);
INSERT INTO public.archives VALUES (13, 15, 1, '588c989fcfaaf0745dd1b4e5919433c5', 'success', 'The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success', 1798712637.437643, NULL, 'current', false, false);
INSERT INTO public.archives VALUES (14, 16, 1, 'b6f31f0c4bcfaed12d7755aa5b58a037', NULL, NULL, 1767690000, NULL, 'current', false, false);
INSERT INTO public.archives VALUES (15, 17, 1, '41f7dac3476699c07100e78325ed202d', NULL, NULL, 1798712638.2175522, NULL, 'current', false, false);
INSERT INTO public.card_sources VALUES (3, 2, false, 1767571200);
INSERT INTO public.card_sources VALUES (12, 5, false, 1798712624.793014);
INSERT INTO public.card_sources VALUES (13, 8, false, 1767517200);
INSERT INTO public.card_sources VALUES (22, 21, false, 1768035600);
INSERT INTO public.card_sources VALUES (25, 24, false, 1768035600);
INSERT INTO public.card_sources VALUES (22, 27, false, 1768122000);
INSERT INTO public.card_sources VALUES (32, 31, false, 1798712634.195185);
INSERT INTO public.card_sources VALUES (32, 34, false, 1798712635.073153);
INSERT INTO public.card_sources VALUES (32, 36, false, 1798712635.92524);
INSERT INTO public.card_sources VALUES (39, 38, false, 1798712636.773322);
INSERT INTO public.card_sources VALUES (39, 41, false, 1798712637.437643);
INSERT INTO public.cards VALUES (3, '{"name":"ship_parcel","lessons":[{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","support":1,"as_of":"2026-01-05T00:00:00Z"}],"next_id":3,"learners":["builtin"]}', NULL, NULL);
INSERT INTO public.cards VALUES (12, '{"name":"run_tests","lessons":[{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","support":1,"as_of":"2026-12-31T10:23:44.793014Z"}],"next_id":2,"learners":["builtin"]}', NULL, NULL);
INSERT INTO public.cards VALUES (13, '{"name":"build_project","lessons":[{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":2,"learners":["builtin"]}', NULL, NULL);
INSERT INTO public.cards VALUES (17, '{"name":".profile","lessons":[{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true},{"id":2,"section":"Preferences","text":"Never force a push.","guard":{"call":"git push --force"},"by_hand":true}],"next_id":3}', NULL, NULL);
INSERT INTO public.cards VALUES (14, '{"name":"/14"}', NULL, NULL);
INSERT INTO public.cards VALUES (32, '{"name":"refund_order","lessons":[{"id":1,"section":"Situation","text":"A customer wants a refund.","support":3,"as_of":"2026-12-31T10:23:55.925240Z"},{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":3,"as_of":"2026-12-31T10:23:55.925240Z"}],"next_id":3,"learners":["llm"],"audiences":{"0":{"wording":"f89ffa87"},"1":{"wording":"18ae6538","users":[4,6,7]},"2":{"wording":"73c6afe4","users":[4,6,7]}}}', NULL, NULL);
INSERT INTO public.cards VALUES (25, '{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}', NULL, NULL);
INSERT INTO public.cards VALUES (39, '{"name":"cancel_booking","lessons":[{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":2,"as_of":"2026-12-31T10:23:57.437643Z"}],"next_id":2,"learners":["builtin"],"audiences":{"0":{"wording":"7c170977"},"1":{"wording":"eeea192b","users":[4,6]}}}', NULL, NULL);
INSERT INTO public.cards VALUES (22, '{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":8,"learners":["llm"]}', NULL, NULL);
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
INSERT INTO public.documents VALUES (4, 2, 'episode', 'claude/1', 'The user said: “Run the tests.”
The agent''s last changes: make test', '[{"name":"","task":"","outcome":"unknown","tools":[]}]', 1798712624.793014, 5, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (5, 2, 'trajectory', 'run_tests-04bf1f46ad6f', '---
name: run_tests
kind: trajectory
learner: builtin
outcome: unknown
date: ''2026-12-31T10:23:44+00:00''
archive: viking://user/default/sessions/claude/history/archive_001
messages:
  first: 2
  last: 2
tools:
- make test
---

## Task

Run the tests

## Steps

1. `make test`
', '[{"name":"run_tests","task":"Run the tests","outcome":"unknown","tools":["make test"]}]', 1798712624.793014, 6, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (6, 2, 'trajectory', 'work_on_files-1083c9cca40f', '---
name: work_on_files
kind: trajectory
learner: builtin
outcome: unknown
date: ''2026-12-31T10:23:44+00:00''
archive: viking://user/default/sessions/claude/history/archive_001
messages:
  first: 1
  last: 2
tools:
- Bash
---

## Task

Run the tests.

## Steps

1. `make test`
', '[{"name":"work_on_files","task":"Run the tests.","outcome":"unknown","tools":["Bash"]}]', 1798712624.793014, 7, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (7, 2, 'episode', 'codex/1', 'The user said: “Build the project.”
The agent''s last changes: make build', '[{"name":"","task":"","outcome":"unknown","tools":[]}]', 1767517200, 8, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (8, 2, 'trajectory', 'build_project-0f41388d1587', '---
name: build_project
kind: trajectory
learner: builtin
outcome: unknown
date: ''2026-01-04T09:00:00+00:00''
archive: viking://user/default/sessions/codex/history/archive_001
messages:
  first: 2
  last: 2
tools:
- make build
---

## Task

Build the project

## Steps

1. `make build`
', '[{"name":"build_project","task":"Build the project","outcome":"unknown","tools":["make build"]}]', 1767517200, 9, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (9, 2, 'trajectory', 'work_on_files-01cd9a2c38b7', '---
name: work_on_files
kind: trajectory
learner: builtin
outcome: unknown
date: ''2026-01-04T09:00:00+00:00''
archive: viking://user/default/sessions/codex/history/archive_001
messages:
  first: 1
  last: 2
tools:
- shell
---

## Task

Build the project.

## Steps

1. `make build`
', '[{"name":"work_on_files","task":"Build the project.","outcome":"unknown","tools":["shell"]}]', 1767517200, 10, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (15, 2, 'note', 'Others/releases', 'Releases go out on Tuesdays.
', '[]', 1798712627.551528, 26, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (16, 2, 'section', '/15/9e428e72e298aa33adcfdff6a1c61720', 'Releases go out on Tuesdays.', '[{"name":"releases","task":"","outcome":"unknown","tools":[]}]', 1798712627.551528, 27, NULL, false, 15, false);
INSERT INTO public.documents VALUES (12, 2, 'experience', 'run_tests', '---
name: run_tests
kind: experience
learner: builtin
source_count: 1
source_trajectories:
- viking://user/default/memories/trajectories/run_tests-04bf1f46ad6f.md
lesson_writers:
  run_tests-04bf1f46ad6f: 072cd5cf
---

## Situation

## Approach

- Run the tests with `make test`.

## Reflect
', '[{"name":"run_tests","task":"Run the tests","outcome":"unknown","tools":["make test"]}]', 1798712624.793014, 14, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (13, 2, 'experience', 'build_project', '---
name: build_project
kind: experience
learner: builtin
source_count: 1
source_trajectories:
- viking://user/default/memories/trajectories/build_project-0f41388d1587.md
lesson_writers:
  build_project-0f41388d1587: 82e21b95
---

## Situation

## Approach

- Build the project with `make build`.

## Reflect
', '[{"name":"build_project","task":"Build the project","outcome":"unknown","tools":["make build"]}]', 1767517200, 16, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (18, 2, 'fact', '/17/df5963e0cdf277623a212c1551a23862', 'Always sign release tags.', '[{"name":"","task":"","outcome":"unknown","tools":[]}]', 0, 30, NULL, false, 17, false);
INSERT INTO public.documents VALUES (17, 2, 'profile', '.profile', '---
kind: profile
learner: hand
source_count: 0
source_trajectories: []
---

## User

## Preferences

- Always sign release tags.
- Never force a push.
  - never call: `git push --force`

## Project
', '[]', 1798712628.2393754, 31, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (19, 2, 'fact', '/17/1e263e26df71b7c068fe7e6e8f9df479', 'Never force a push.', '[{"name":"","task":"","outcome":"unknown","tools":[]}]', 0, 32, NULL, false, 17, false);
INSERT INTO public.documents VALUES (10, 2, 'episode', '/10', NULL, '[]', 0, 20, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (11, 2, 'trajectory', '/11', NULL, '[]', 0, 21, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (20, 3, 'episode', 'accept_parcel/1', 'The agent called accept_parcel.', '[{"name":"","task":"","outcome":"success","tools":[]}]', 1768035600, 33, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (21, 3, 'trajectory', 'accept_parcel-123199f90de6', '---
name: accept_parcel
kind: trajectory
learner: llm
outcome: success
date: ''2026-01-10T09:00:00+00:00''
archive: viking://user/default/sessions/accept_parcel/history/archive_001
messages:
  first: 1
  last: 6
tools:
- weigh_parcel
- accept_parcel
- print_label
---

## Task

accept parcel
', '[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]', 1768035600, 34, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (14, 2, 'experience', '/14', NULL, '[]', 0, 24, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (23, 3, 'episode', 'return_parcel/1', 'The agent called return_parcel.', '[{"name":"","task":"","outcome":"success","tools":[]}]', 1768035600, 37, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (24, 3, 'trajectory', 'return_parcel-8f0b83990420', '---
name: return_parcel
kind: trajectory
learner: llm
outcome: success
date: ''2026-01-10T09:00:00+00:00''
archive: viking://user/default/sessions/return_parcel/history/archive_001
messages:
  first: 1
  last: 6
tools:
- weigh_parcel
- return_parcel
- print_label
---

## Task

return parcel
', '[{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"]}]', 1768035600, 38, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (26, 3, 'episode', 'again/1', 'The agent called accept_parcel.', '[{"name":"","task":"","outcome":"success","tools":[]}]', 1768122000, 42, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (27, 3, 'trajectory', 'accept_parcel-ad388efabf8f', '---
name: accept_parcel
kind: trajectory
learner: llm
outcome: success
date: ''2026-01-11T09:00:00+00:00''
archive: viking://user/default/sessions/again/history/archive_001
messages:
  first: 1
  last: 6
tools:
- weigh_parcel
- accept_parcel
- print_label
---

## Task

accept parcel
', '[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]', 1768122000, 43, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (25, 3, 'experience', 'return_parcel', '---
name: return_parcel
kind: experience
learner: llm
source_count: 1
source_trajectories:
- viking://user/default/memories/trajectories/return_parcel-8f0b83990420.md
lesson_writers:
  return_parcel-8f0b83990420: c401e524 c2d930aa 307f328e 78b33764
---

## Situation

- A parcel was not collected.

## Approach

- Look the parcel up with `weigh_parcel`.
- Only call `return_parcel` if the parcel has waited 14 days.

## Reflect

- If `return_parcel` fails with "the parcel has no label", call `print_label` first.
  - on call: `return_parcel`
  - on error: `the parcel has no label`
', '[{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"]}]', 1768035600, 40, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (22, 3, 'experience', 'accept_parcel', '---
name: accept_parcel
kind: experience
learner: llm
source_count: 2
source_trajectories:
- viking://user/default/memories/trajectories/accept_parcel-ad388efabf8f.md
- viking://user/default/memories/trajectories/accept_parcel-123199f90de6.md
lesson_writers:
  accept_parcel-123199f90de6: 54662ee4 5915314e 30946634 2c05fcbb c4cfb32f
---

## Situation

- A customer hands in a parcel at the counter.

## Approach

- Ask whether the parcel holds batteries.
- Weigh the parcel with `weigh_parcel`.
- If the parcel is over 30 kg, decline it and do not call `accept_parcel`.
- Offer the customer a receipt.

## Reflect

- If `accept_parcel` fails with "the parcel has no label", call `print_label` first.
  - on call: `accept_parcel`
  - on error: `the parcel has no label`
', '[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]},{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]', 1768122000, 45, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (28, 3, 'episode', 'reviewed/1', 'The agent called accept_parcel.', '[{"name":"","task":"","outcome":"success","tools":[]}]', 1768208400, 46, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (29, 3, 'trajectory', 'accept_parcel-c4ebd74c603c', '---
name: accept_parcel
kind: trajectory
learner: llm
outcome: success
date: ''2026-01-12T09:00:00+00:00''
archive: viking://user/default/sessions/reviewed/history/archive_001
messages:
  first: 1
  last: 6
tools:
- weigh_parcel
- accept_parcel
- print_label
---

## Task

accept parcel
', '[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]', 1768208400, 47, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (30, 4, 'episode', 'refund/1', 'The agent called refund_order.', '[{"name":"","task":"","outcome":"success","tools":[]}]', 1798712634.195185, 48, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (31, 4, 'trajectory', 'refund_order-8b445a2a6326', '---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T10:23:54+00:00''
archive: viking://user/ann/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
', '[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]', 1798712634.195185, 49, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (33, 6, 'episode', 'refund/1', 'The agent called refund_order.', '[{"name":"","task":"","outcome":"success","tools":[]}]', 1798712635.073153, 52, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (34, 6, 'trajectory', 'refund_order-53eed2c2d59c', '---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T10:23:55+00:00''
archive: viking://user/bob/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
', '[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]', 1798712635.073153, 53, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (35, 7, 'episode', 'refund/1', 'The agent called refund_order.', '[{"name":"","task":"","outcome":"success","tools":[]}]', 1798712635.92524, 55, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (36, 7, 'trajectory', 'refund_order-bd11e88328c9', '---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T10:23:55+00:00''
archive: viking://user/cy/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
', '[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]', 1798712635.92524, 56, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (32, 5, 'experience', 'refund_order', '---
name: refund_order
kind: experience
learner: llm
source_count: 3
source_trajectories:
- viking://user/cy/memories/trajectories/refund_order-bd11e88328c9.md
- viking://user/bob/memories/trajectories/refund_order-53eed2c2d59c.md
- viking://user/ann/memories/trajectories/refund_order-8b445a2a6326.md
lesson_writers:
  ann/refund_order-8b445a2a6326: 1d93775b fd589707
---

## Situation

- A customer wants a refund.

## Approach

- If the order is over 30 days old, decline it and do not call `refund_order`.

## Reflect
', '[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"","task":"refund order\nA customer wants a refund.\nIf the order is over 30 days old, decline it and do not call `refund_order`.","outcome":"unknown","tools":[]}]', 1798712635.92524, 57, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (37, 4, 'episode', 'cancel/1', 'The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success', '[{"name":"","task":"","outcome":"success","tools":[]}]', 1798712636.773322, 58, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (38, 4, 'trajectory', 'cancel_booking-84e7fe6541ef', '---
name: cancel_booking
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T10:23:56+00:00''
archive: viking://user/ann/sessions/cancel/history/archive_001
messages:
  first: 1
  last: 2
tools:
- cancel_booking
---

## Task

Please cancel booking.

## Steps

1. `cancel_booking`
', '[{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","tools":["cancel_booking"]}]', 1798712636.773322, 59, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (40, 6, 'episode', 'cancel/1', 'The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success', '[{"name":"","task":"","outcome":"success","tools":[]}]', 1798712637.437643, 62, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (41, 6, 'trajectory', 'cancel_booking-0429b033b7d0', '---
name: cancel_booking
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T10:23:57+00:00''
archive: viking://user/bob/sessions/cancel/history/archive_001
messages:
  first: 1
  last: 2
tools:
- cancel_booking
---

## Task

Please cancel booking.

## Steps

1. `cancel_booking`
', '[{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","tools":["cancel_booking"]}]', 1798712637.437643, 63, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (39, 5, 'experience', 'cancel_booking', '---
name: cancel_booking
kind: experience
learner: builtin
source_count: 2
source_trajectories:
- viking://user/bob/memories/trajectories/cancel_booking-0429b033b7d0.md
- viking://user/ann/memories/trajectories/cancel_booking-84e7fe6541ef.md
lesson_writers:
  ann/cancel_booking-84e7fe6541ef: 850f09fd
---

## Situation

## Approach

- Call `cancel_booking`.

## Reflect
', '[{"name":"cancel_booking","task":"","outcome":"success","tools":["cancel_booking"]},{"name":"cancel_booking","task":"","outcome":"success","tools":["cancel_booking"]},{"name":"","task":"cancel booking\nCall `cancel_booking`.","outcome":"unknown","tools":[]}]', 1798712637.437643, 64, NULL, true, NULL, false);
INSERT INTO public.exposures VALUES (3, '7aada0167f2558fc5f824e807c30a6f7', 22, false, 0, NULL);
INSERT INTO public.forgotten VALUES (2, 'a722b0d893a5376c2f6aaf8e77f65b24', 5, false);
INSERT INTO public.forgotten VALUES (2, 'b89049e0d502e814701c6f04e19e14c1', 5, false);
INSERT INTO public.forgotten VALUES (2, '9581a70c13fc66150cf1b43fc25c14e3', 5, false);
INSERT INTO public.forgotten VALUES (2, '6095f5b8a937527ba3261f7dd4714423', 5, true);
INSERT INTO public.forgotten VALUES (2, '8658256f3a0a7a8156365796607bdaa9', 5, true);
INSERT INTO public.imports VALUES ('4d18dc5c653c40a0', 'default', 'default', 'done', 1798712624.6723685, 1798712623.5605278, NULL);
INSERT INTO public.imports VALUES ('387f17af37004514', 'default', 'default', 'done', 1798712627.7795699, 1798712627.5564868, NULL);
INSERT INTO public.imports VALUES ('0cc5970f69694d05', 'default', 'default', 'done', 1798712626.3793466, 1798712624.8632152, NULL);
INSERT INTO public.lesson_sources VALUES (3, 1, 2, true);
INSERT INTO public.lesson_sources VALUES (3, 2, 2, true);
INSERT INTO public.lesson_sources VALUES (12, 1, 5, true);
INSERT INTO public.lesson_sources VALUES (13, 1, 8, true);
INSERT INTO public.lesson_sources VALUES (22, 1, 21, true);
INSERT INTO public.lesson_sources VALUES (22, 2, 21, true);
INSERT INTO public.lesson_sources VALUES (22, 3, 21, true);
INSERT INTO public.lesson_sources VALUES (22, 4, 21, true);
INSERT INTO public.lesson_sources VALUES (22, 5, 21, true);
INSERT INTO public.lesson_sources VALUES (25, 1, 24, true);
INSERT INTO public.lesson_sources VALUES (25, 2, 24, true);
INSERT INTO public.lesson_sources VALUES (25, 3, 24, true);
INSERT INTO public.lesson_sources VALUES (25, 4, 24, true);
INSERT INTO public.lesson_sources VALUES (22, 2, 27, false);
INSERT INTO public.lesson_sources VALUES (32, 1, 31, true);
INSERT INTO public.lesson_sources VALUES (32, 2, 31, true);
INSERT INTO public.lesson_sources VALUES (32, 1, 34, false);
INSERT INTO public.lesson_sources VALUES (32, 2, 34, false);
INSERT INTO public.lesson_sources VALUES (32, 1, 36, false);
INSERT INTO public.lesson_sources VALUES (32, 2, 36, false);
INSERT INTO public.lesson_sources VALUES (39, 1, 38, true);
INSERT INTO public.lesson_sources VALUES (39, 1, 41, false);
INSERT INTO public.messages VALUES (1, 1, 1, '{"role":"user","parts":[{"text":"Please ship parcel."}],"created_at":"2026-01-05T00:00:00Z"}');
INSERT INTO public.messages VALUES (1, 2, 1, '{"role":"assistant","parts":[{"call_id":"c1","name":"ship_parcel","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (1, 3, 1, '{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO public.messages VALUES (2, 1, NULL, '{"role":"user","parts":[{"text":"Not yet committed."}]}');
INSERT INTO public.messages VALUES (3, 1, 2, '{"role":"user","parts":[{"text":"Run the tests."}],"created_at":"2026-12-31T10:23:44.793014Z"}');
INSERT INTO public.messages VALUES (3, 2, 2, '{"role":"assistant","parts":[{"call_id":"t1","name":"Bash","input":{"command":"make test"},"output":"12 passed"}],"created_at":"2026-12-31T10:23:44.793014Z"}');
INSERT INTO public.messages VALUES (6, 1, 5, '{"role":"user","parts":[{"text":"Please accept parcel. It is day 10."}],"created_at":"2026-01-10T09:00:00Z"}');
INSERT INTO public.messages VALUES (4, 1, 3, '{"role":"user","parts":[{"text":"Build the project."}],"created_at":"2026-01-04T09:00:00Z"}');
INSERT INTO public.messages VALUES (4, 2, 3, '{"role":"assistant","parts":[{"call_id":"c1","name":"shell","input":{"command":["bash","-lc","make build"]},"output":"Exit code: 0\nOutput:\nbuilt","status":"succeeded"}],"created_at":"2026-01-04T09:00:00Z"}');
INSERT INTO public.messages VALUES (6, 2, 5, '{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO public.messages VALUES (6, 3, 5, '{"role":"assistant","parts":[{"call_id":"c2","name":"accept_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO public.messages VALUES (6, 4, 5, '{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (6, 5, 5, '{"role":"assistant","parts":[{"call_id":"c4","name":"accept_parcel","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (6, 6, 5, '{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO public.messages VALUES (7, 1, 6, '{"role":"user","parts":[{"text":"Please return parcel. It is day 10."}],"created_at":"2026-01-10T09:00:00Z"}');
INSERT INTO public.messages VALUES (7, 2, 6, '{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO public.messages VALUES (7, 3, 6, '{"role":"assistant","parts":[{"call_id":"c2","name":"return_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO public.messages VALUES (7, 4, 6, '{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (7, 5, 6, '{"role":"assistant","parts":[{"call_id":"c4","name":"return_parcel","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (7, 6, 6, '{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO public.messages VALUES (8, 1, 7, '{"role":"user","parts":[{"text":"Please accept parcel. It is day 11."}],"created_at":"2026-01-11T09:00:00Z"}');
INSERT INTO public.messages VALUES (8, 2, 7, '{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO public.messages VALUES (8, 3, 7, '{"role":"assistant","parts":[{"call_id":"c2","name":"accept_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO public.messages VALUES (8, 4, 7, '{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (8, 5, 7, '{"role":"assistant","parts":[{"call_id":"c4","name":"accept_parcel","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (8, 6, 7, '{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO public.messages VALUES (9, 1, NULL, '{"role":"user","parts":[{"text":"Please weigh parcel."}]}');
INSERT INTO public.messages VALUES (9, 2, NULL, '{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{}}]}');
INSERT INTO public.messages VALUES (10, 1, 8, '{"role":"user","parts":[{"text":"Please accept parcel. It is day 12."}],"created_at":"2026-01-12T09:00:00Z"}');
INSERT INTO public.messages VALUES (10, 2, 8, '{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO public.messages VALUES (10, 3, 8, '{"role":"assistant","parts":[{"call_id":"c2","name":"accept_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO public.messages VALUES (10, 4, 8, '{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (10, 5, 8, '{"role":"assistant","parts":[{"call_id":"c4","name":"accept_parcel","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (10, 6, 8, '{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO public.messages VALUES (11, 1, 9, '{"role":"user","parts":[{"text":"Please refund order."}]}');
INSERT INTO public.messages VALUES (11, 2, 9, '{"role":"assistant","parts":[{"call_id":"c1","name":"refund_order","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (11, 3, 9, '{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO public.messages VALUES (12, 1, 10, '{"role":"user","parts":[{"text":"Please refund order."}]}');
INSERT INTO public.messages VALUES (12, 2, 10, '{"role":"assistant","parts":[{"call_id":"c1","name":"refund_order","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (12, 3, 10, '{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO public.messages VALUES (13, 1, 11, '{"role":"user","parts":[{"text":"Please refund order."}]}');
INSERT INTO public.messages VALUES (13, 2, 11, '{"role":"assistant","parts":[{"call_id":"c1","name":"refund_order","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (13, 3, 11, '{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO public.messages VALUES (14, 1, 12, '{"role":"user","parts":[{"text":"Please cancel booking."}]}');
INSERT INTO public.messages VALUES (14, 2, 12, '{"role":"assistant","parts":[{"call_id":"c1","name":"cancel_booking","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (14, 3, 12, '{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO public.messages VALUES (15, 1, 13, '{"role":"user","parts":[{"text":"Please cancel booking."}]}');
INSERT INTO public.messages VALUES (15, 2, 13, '{"role":"assistant","parts":[{"call_id":"c1","name":"cancel_booking","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (15, 3, 13, '{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO public.messages VALUES (16, 1, 14, '{"role":"user","parts":[{"text":"Please ship parcel."}],"created_at":"2026-01-06T09:00:00Z"}');
INSERT INTO public.messages VALUES (16, 2, 14, '{"role":"assistant","parts":[{"call_id":"c1","name":"ship_parcel","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (16, 3, 14, '{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO public.messages VALUES (17, 1, 15, '{"role":"user","parts":[{"text":"Please cancel booking."}]}');
INSERT INTO public.messages VALUES (17, 3, 15, '{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO public.messages VALUES (17, 2, 15, '{"role":"assistant","parts":[{"call_id":"c1","name":"cancel_booking","input":{},"output":"ok"}]}');
INSERT INTO public.meta VALUES ('ledger_id', '498f778368944080bf54a0c989c2a896');
INSERT INTO public.meta VALUES ('format', '7');
INSERT INTO public.meta VALUES ('lease openviking 1 builtin', 'bb367ad21cfe4f1ebf4bf8ca01a89871');
INSERT INTO public.meta VALUES ('lease openviking 2 builtin', '27ef711fef674a368353d92eb5407926');
INSERT INTO public.meta VALUES ('guard trials 2', '{"of":{"17 1":{"wording":"42f8734a","archive":4}}}');
INSERT INTO public.meta VALUES ('handbook 2', '{"revision":4,"learner":"builtin","has_guard_news":true}');
INSERT INTO public.meta VALUES ('lease openviking 3 llm', '134808ece1174c6bae40536cab930d1b');
INSERT INTO public.meta VALUES ('handbook 3', '{"spent":7803}');
INSERT INTO public.meta VALUES ('lease openviking 5 llm', 'd17fc82afa23493c8bb1ddebabb6f9f7');
INSERT INTO public.meta VALUES ('handbook 5', '{"spent":5560}');
INSERT INTO public.meta VALUES ('lease openviking 5 builtin', '531c8707bd6b40dea4825eb60aba7f2c');
INSERT INTO public.open_calls VALUES (9, 'd0f631ca1ddba8db3bcfcb9e057cdc98', 2);
INSERT INTO public.origins VALUES (2, 'b6848660ae5edd9fce8e59dddf436468', '6da2e7c9ba17b5bd563953ad7d34c5af', 15, NULL);
INSERT INTO public.publications VALUES ('e510ef5a5e63af506eaa6bbb185a19bc', '37a8eec1ce19687d132fe29051dca629', '0123456789abcd', 'releases', 1, 1);
INSERT INTO public.requests VALUES (1, 2, 'forget', '{}', 'done', '{"paths": [], "documents": [11, 14, 10], "tasks": [], "written": []}', NULL, NULL, 1798713227.4925914, 1798712626.5871866);
INSERT INTO public.requests VALUES (2, 2, 'remember', '{}', 'done', '{"uri": "viking://user/default/memories/profile.md", "text": "Always sign release tags.", "status": "added", "lesson": 1}', NULL, NULL, 1798713228.1194453, 1798712627.8339984);
INSERT INTO public.requests VALUES (3, 2, 'move', '{}', 'done', '{}', NULL, NULL, 1798713228.1311355, 1798712627.9504118);
INSERT INTO public.requests VALUES (4, 2, 'remember', '{}', 'done', '{"uri": "viking://user/default/memories/profile.md", "text": "Never force a push.", "status": "added", "lesson": 2, "guard": {"call": "git push --force"}}', NULL, NULL, 1798713228.3598297, 1798712628.1738226);
INSERT INTO public.requests VALUES (5, 2, 'move', '{}', 'done', '{}', NULL, NULL, 1798713228.3705714, 1798712628.2527125);
INSERT INTO public.requests VALUES (6, 3, 'move', '{}', 'done', '{}', NULL, NULL, 1798713231.4531488, 1798712631.1367168);
INSERT INTO public.requests VALUES (7, 3, 'move', '{}', 'done', '{}', NULL, NULL, 1798713232.2291338, 1798712632.0806055);
INSERT INTO public.requests VALUES (8, 3, 'edit', '{}', 'done', '{"changed": true}', NULL, NULL, 1798713232.3832593, 0);
INSERT INTO public.requests VALUES (9, 3, 'pin', '{}', 'done', '{}', NULL, NULL, 1798713232.835275, 1798712632.780927);
INSERT INTO public.revision_trajectories VALUES (1, 2, 'source');
INSERT INTO public.revision_trajectories VALUES (2, 5, 'source');
INSERT INTO public.revision_trajectories VALUES (3, 8, 'source');
INSERT INTO public.revision_trajectories VALUES (8, 21, 'source');
INSERT INTO public.revision_trajectories VALUES (9, 24, 'source');
INSERT INTO public.revision_trajectories VALUES (11, 27, 'source');
INSERT INTO public.revision_trajectories VALUES (13, 29, 'source');
INSERT INTO public.revision_trajectories VALUES (14, 31, 'source');
INSERT INTO public.revision_trajectories VALUES (15, 34, 'source');
INSERT INTO public.revision_trajectories VALUES (16, 36, 'source');
INSERT INTO public.revision_trajectories VALUES (17, 38, 'source');
INSERT INTO public.revision_trajectories VALUES (18, 41, 'source');
INSERT INTO public.revisions VALUES (1, 3, 2, NULL, 'builtin', '[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","as_of":"2026-01-05T00:00:00Z"},"cited":{"2":[1]}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","as_of":"2026-01-05T00:00:00Z"},"cited":{"2":[2]}}]', '{"order":[1,2],"linked":[[0,2,false],[1,2,true],[2,2,true]]}', NULL, NULL, 1798712624.3518255);
INSERT INTO public.revisions VALUES (2, 12, 6, NULL, 'builtin', '[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","as_of":"2026-12-31T10:23:44.793014Z"},"cited":{"5":[2]}}]', '{"order":[1],"linked":[[0,5,false],[1,5,true]]}', NULL, NULL, 1798712625.7387912);
INSERT INTO public.revisions VALUES (3, 13, 8, NULL, 'builtin', '[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","as_of":"2026-01-04T09:00:00Z"},"cited":{"8":[2]}}]', '{"order":[1],"linked":[[0,8,false],[1,8,true]]}', NULL, NULL, 1798712625.8684514);
INSERT INTO public.revisions VALUES (6, 17, 12, NULL, 'remember', '[{"op":"add","lesson":{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true}}]', '{"order":[1]}', NULL, NULL, 1798712627.8936167);
INSERT INTO public.revisions VALUES (5, 14, NULL, NULL, 'forget', '[]', '{"remark":"a session was forgotten; lessons erased: 2"}', NULL, NULL, 1798712627.233821);
INSERT INTO public.revisions VALUES (7, 17, 13, NULL, 'remember', '[{"op":"add","lesson":{"id":2,"section":"Preferences","text":"Never force a push.","guard":{"call":"git push --force"},"by_hand":true}}]', '{"order":[1,2]}', NULL, NULL, 1798712628.2209582);
INSERT INTO public.revisions VALUES (8, 22, 15, NULL, 'llm', '[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Approach","text":"Offer the customer a receipt.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"as_of":"2026-01-10T09:00:00Z"}}]', '{"order":[1,2,3,4,5],"linked":[[0,21,false],[1,21,true],[2,21,true],[3,21,true],[4,21,true],[5,21,true]]}', NULL, NULL, 1798712631.0928397);
INSERT INTO public.revisions VALUES (9, 25, 17, NULL, 'llm', '[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A parcel was not collected.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"as_of":"2026-01-10T09:00:00Z"}}]', '{"order":[1,2,3,4],"linked":[[0,24,false],[1,24,true],[2,24,true],[3,24,true],[4,24,true]]}', NULL, NULL, 1798712632.0685701);
INSERT INTO public.revisions VALUES (10, 22, NULL, NULL, 'hand', '[{"op":"add","lesson":{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true}}]', '{"order":[1,6,2,3,4,5]}', NULL, NULL, 1798712632.31308);
INSERT INTO public.revisions VALUES (11, 22, 19, NULL, 'llm', '[{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":1,"as_of":"2026-01-11T09:00:00Z"}}]', '{"linked":[[0,27,false],[2,27,false]]}', NULL, NULL, 1798712632.6464741);
INSERT INTO public.revisions VALUES (12, 22, 20, NULL, 'pin', '[{"op":"pin","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"}}]', '{"remark":"pins L3"}', NULL, NULL, 1798712632.80385);
INSERT INTO public.revisions VALUES (13, 22, 22, NULL, 'llm', '[{"op":"add","lesson":{"id":7,"section":"Approach","text":"Tell the customer when the van leaves.","as_of":"2026-01-12T09:00:00Z"}}]', '{"order":[1,6,2,3,4,7,5]}', NULL, 'pending', 1798712633.7024913);
INSERT INTO public.revisions VALUES (14, 32, 24, NULL, 'llm', '[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","as_of":"2026-12-31T10:23:54.195185Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","as_of":"2026-12-31T10:23:54.195185Z"}}]', '{"order":[1,2],"linked":[[0,31,false],[1,31,true],[2,31,true]]}', NULL, NULL, 1798712634.849426);
INSERT INTO public.revisions VALUES (15, 32, 26, NULL, 'llm', '[{"op":"confirm","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","support":1,"as_of":"2026-12-31T10:23:55.073153Z"}},{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":1,"as_of":"2026-12-31T10:23:55.073153Z"}}]', '{"linked":[[0,34,false],[1,34,false],[2,34,false]]}', NULL, NULL, 1798712635.6906397);
INSERT INTO public.revisions VALUES (16, 32, 28, NULL, 'llm', '[{"op":"confirm","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","support":2,"as_of":"2026-12-31T10:23:55.925240Z"}},{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":2,"as_of":"2026-12-31T10:23:55.925240Z"}}]', '{"linked":[[0,36,false],[1,36,false],[2,36,false]]}', NULL, NULL, 1798712636.4982216);
INSERT INTO public.revisions VALUES (17, 39, 30, NULL, 'builtin', '[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","as_of":"2026-12-31T10:23:56.773322Z"},"cited":{"38":[2]}}]', '{"order":[1],"linked":[[0,38,false],[1,38,true]]}', NULL, NULL, 1798712637.1687386);
INSERT INTO public.revisions VALUES (18, 39, 32, NULL, 'builtin', '[{"op":"confirm","lesson":{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":1,"as_of":"2026-12-31T10:23:57.437643Z"},"cited":{"41":[2]}}]', '{"linked":[[0,41,false],[1,41,false]]}', NULL, NULL, 1798712637.8351445);
INSERT INTO public.scopes VALUES (1, 'default', 'default', 'default', 'default/default/default');
INSERT INTO public.scopes VALUES (2, 'default', 'coding', 'default', 'default/coding/default');
INSERT INTO public.scopes VALUES (3, 'default', 'depot', 'default', 'default/depot/default');
INSERT INTO public.scopes VALUES (4, 'default', 'support', 'ann', 'default/support/ann');
INSERT INTO public.scopes VALUES (5, 'default', 'support', '@shared', 'default/support/@shared');
INSERT INTO public.scopes VALUES (6, 'default', 'support', 'bob', 'default/support/bob');
INSERT INTO public.scopes VALUES (7, 'default', 'support', 'cy', 'default/support/cy');
INSERT INTO public.seen VALUES (1, '49ffc01d49f87465e66a4345361a9338', 1);
INSERT INTO public.seen VALUES (1, 'f80db5a153d7cfc88cdd0537b55b21fe', 1);
INSERT INTO public.seen VALUES (1, 'd5f8aa6384ffe9672462252542428b3b', 1);
INSERT INTO public.seen VALUES (1, '24094c4dfdc5cc8c1f7e167eed1844c9', 1);
INSERT INTO public.seen VALUES (2, 'f17e50db1e1e39383996dd15833457f6', 3);
INSERT INTO public.seen VALUES (2, '323cc7fa43d2adfb7e15ff07be0948a6', 3);
INSERT INTO public.seen VALUES (2, 'eaf51f215f34f953a12af6403d18707e', 3);
INSERT INTO public.seen VALUES (2, 'a16812ee48c77dcaf3f45275b0b82ac2', 4);
INSERT INTO public.seen VALUES (2, '5574e1ca693de190f57ac507c89fbdf9', 4);
INSERT INTO public.seen VALUES (2, 'e389844e561824bbe575c75e573f14a8', 4);
INSERT INTO public.sessions VALUES (1, 1, 's0', 's0', 3, 0, 0, NULL, '24094c4dfdc5cc8c1f7e167eed1844c9', NULL, false, 1798712623.632205, 1798712623.6393616, NULL);
INSERT INTO public.sessions VALUES (2, 1, 'live', 'live', 1, 1, 55, NULL, NULL, NULL, false, 1798712624.724746, 1798712624.7367198, NULL);
INSERT INTO public.sessions VALUES (6, 3, 'accept_parcel', 'accept_parcel', 6, 0, 0, NULL, NULL, NULL, false, 1798712628.6780877, 1798712628.6891897, NULL);
INSERT INTO public.sessions VALUES (3, 2, 'claude', 'claude', 2, 0, 0, NULL, 'eaf51f215f34f953a12af6403d18707e', NULL, false, 1798712624.9215803, 1798712624.9423442, 'owner');
INSERT INTO public.sessions VALUES (7, 3, 'return_parcel', 'return_parcel', 6, 0, 0, NULL, NULL, NULL, false, 1798712631.520311, 1798712631.52829, NULL);
INSERT INTO public.sessions VALUES (4, 2, 'codex', 'codex', 2, 0, 0, NULL, 'e389844e561824bbe575c75e573f14a8', NULL, false, 1798712625.0839448, 1798712625.0994043, 'owner');
INSERT INTO public.sessions VALUES (8, 3, 'again', 'again', 6, 0, 0, NULL, NULL, NULL, false, 1798712632.434136, 1798712632.4364996, NULL);
INSERT INTO public.sessions VALUES (9, 3, 'open', 'open', 2, 2, 137, NULL, NULL, NULL, false, 1798712632.751442, 1798712632.7587852, NULL);
INSERT INTO public.sessions VALUES (5, 2, '', '/5', 3, 0, 0, NULL, NULL, NULL, true, 1798712625.1990392, 1798712625.216092, NULL);
INSERT INTO public.sessions VALUES (10, 3, 'reviewed', 'reviewed', 6, 0, 0, NULL, NULL, NULL, false, 1798712633.0331798, 1798712633.0458417, NULL);
INSERT INTO public.sessions VALUES (11, 4, 'refund', 'refund', 3, 0, 0, NULL, NULL, NULL, false, 1798712634.1597686, 1798712634.171596, NULL);
INSERT INTO public.sessions VALUES (12, 6, 'refund', 'refund', 3, 0, 0, NULL, NULL, NULL, false, 1798712635.046542, 1798712635.0556712, NULL);
INSERT INTO public.sessions VALUES (13, 7, 'refund', 'refund', 3, 0, 0, NULL, NULL, NULL, false, 1798712635.9012241, 1798712635.9106374, NULL);
INSERT INTO public.sessions VALUES (14, 4, 'cancel', 'cancel', 3, 0, 0, NULL, NULL, NULL, false, 1798712636.747241, 1798712636.7587166, NULL);
INSERT INTO public.sessions VALUES (15, 6, 'cancel', 'cancel', 3, 0, 0, NULL, NULL, NULL, false, 1798712637.4098282, 1798712637.419457, NULL);
INSERT INTO public.sessions VALUES (16, 1, 'owed', 'owed', 3, 0, 0, NULL, NULL, NULL, false, 1798712638.0792928, 1798712638.0910547, NULL);
INSERT INTO public.sessions VALUES (17, 7, 'owed', 'owed', 3, 0, 0, NULL, NULL, NULL, false, 1798712638.187264, 1798712638.203432, NULL);
INSERT INTO public.sightings VALUES (5, 'job:test', 2, 1798712624.793014);
INSERT INTO public.sightings VALUES (6, 'worked:d98fd82a4981a90cce7ef5ba6da2a5cc', 2, 1798712624.793014);
INSERT INTO public.sightings VALUES (6, 'forms:22cc66aa7d26', 2, 1798712624.793014);
INSERT INTO public.sightings VALUES (8, 'job:build', 2, 1767517200);
INSERT INTO public.sightings VALUES (9, 'worked:db7afea944d7f0abd28576eaf83fb758', 2, 1767517200);
INSERT INTO public.sightings VALUES (9, 'forms:d1121e35fa7a', 2, 1767517200);
INSERT INTO public.sightings VALUES (21, 'request:4b16b6ea7580158cf288465616856b7e', 3, 1768035600);
INSERT INTO public.sightings VALUES (24, 'request:ea13b24d6e8edc88e3e113c42342cf5a', 3, 1768035600);
INSERT INTO public.sightings VALUES (27, 'request:4b16b6ea7580158cf288465616856b7e', 3, 1768122000);
INSERT INTO public.sightings VALUES (29, 'request:4b16b6ea7580158cf288465616856b7e', 3, 1768208400);
INSERT INTO public.sightings VALUES (31, 'request:f89ffa8759553293219ab3ac9027b0c6', 5, 1798712634.195185);
INSERT INTO public.sightings VALUES (34, 'request:f89ffa8759553293219ab3ac9027b0c6', 5, 1798712635.073153);
INSERT INTO public.sightings VALUES (36, 'request:f89ffa8759553293219ab3ac9027b0c6', 5, 1798712635.92524);
INSERT INTO public.steps VALUES (12, 'other', '{}', '[]', NULL, NULL, 1798712627.8922024);
INSERT INTO public.steps VALUES (1, 'trajectory', '{"lock_wait_ms": 1.5590299990435597, "trajectories_created": 1, "memory_apply_ms": 63.32073800149374, "total_ms": 173.97797107696533, "post_apply_ms": 13.332962989807129}', '[]', NULL, NULL, 1798712623.9824755);
INSERT INTO public.steps VALUES (2, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 4.341489999205805, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 183.52393800159916, "total_ms": 251.9289255142212, "post_apply_ms": 13.332962989807129}', '[]', NULL, NULL, 1798712624.1828575);
INSERT INTO public.steps VALUES (13, 'other', '{}', '[]', NULL, NULL, 1798712628.2201104);
INSERT INTO public.steps VALUES (18, 'trajectory', '{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 8.42647999888868, "lock_wait_ms": 3.1710479997855145, "trajectories_created": 1, "memory_apply_ms": 9.915889000694733, "total_ms": 45.94552516937256, "post_apply_ms": 13.046860694885254}', '[]', NULL, NULL, 1798712632.5517561);
INSERT INTO public.steps VALUES (14, 'trajectory', '{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 99.67104899988044, "lock_wait_ms": 7.442797999829054, "trajectories_created": 1, "memory_apply_ms": 52.51237800257513, "total_ms": 2107.489824295044, "post_apply_ms": 185.5928897857666}', '[]', NULL, NULL, 1798712628.937732);
INSERT INTO public.steps VALUES (3, 'trajectory', '{"lock_wait_ms": 0.9023099992191419, "trajectories_created": 2, "memory_apply_ms": 61.971260998689104, "total_ms": 143.19205284118652, "post_apply_ms": 12.466192245483398}', '[]', NULL, NULL, 1798712625.3845778);
INSERT INTO public.steps VALUES (4, 'trajectory', '{"lock_wait_ms": 3.9283459991565906, "trajectories_created": 2, "memory_apply_ms": 27.9726840017247, "total_ms": 74.29742813110352, "post_apply_ms": 12.466192245483398}', '[]', NULL, NULL, 1798712625.5228243);
INSERT INTO public.steps VALUES (15, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 15.99926999915624, "calls": 1, "input_tokens": 1000, "output_tokens": 148, "cached_tokens": 0, "llm_ms": 23.466774997359607, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 129.4098309990659, "total_ms": 346.240758895874, "post_apply_ms": 115.38147926330566}', '[]', NULL, NULL, 1798712630.9160066);
INSERT INTO public.steps VALUES (6, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 3.6427119994186796, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 72.47878800262697, "total_ms": 116.10817909240723, "post_apply_ms": 12.466192245483398}', '[]', NULL, NULL, 1798712625.6574042);
INSERT INTO public.steps VALUES (7, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 5.540546000702307, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 17.555645998072578, "total_ms": 59.61036682128906, "post_apply_ms": 12.466192245483398}', '[]', 'It showed no change that is worth repeating, and no pitfall so far.', NULL, 1798712625.763438);
INSERT INTO public.steps VALUES (8, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 6.020064000040293, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 45.82248000224354, "total_ms": 85.14094352722168, "post_apply_ms": 12.466192245483398}', '[]', NULL, NULL, 1798712625.8120284);
INSERT INTO public.steps VALUES (9, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 2.2994460014160722, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 15.02776199777145, "total_ms": 56.44941329956055, "post_apply_ms": 12.466192245483398}', '[]', 'It showed no change that is worth repeating, and no pitfall so far.', NULL, 1798712625.887272);
INSERT INTO public.steps VALUES (11, 'other', '{"lock_wait_ms": 0.8341020002262667, "memory_apply_ms": 59.79942399790161, "total_ms": 165.79389572143555, "post_apply_ms": 12.466192245483398}', '[]', NULL, NULL, 1798712626.0366995);
INSERT INTO public.steps VALUES (10, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 2.8145719988970086, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 41.55409600207349, "total_ms": 74.30315017700195, "post_apply_ms": 12.466192245483398}', '[]', NULL, NULL, 1798712625.9347782);
INSERT INTO public.steps VALUES (5, 'trajectory', '{"lock_wait_ms": 0.7274230010807514, "trajectories_created": 1, "memory_apply_ms": 18.68426899818587, "total_ms": 48.703670501708984, "post_apply_ms": 12.466192245483398}', '[]', NULL, NULL, 1798712625.5913253);
INSERT INTO public.steps VALUES (19, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 1.529574001324363, "calls": 1, "input_tokens": 1190, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 11.155129999679048, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 20.252064998203423, "total_ms": 57.61516094207764, "post_apply_ms": 13.046860694885254}', '[]', NULL, NULL, 1798712632.6116316);
INSERT INTO public.steps VALUES (16, 'trajectory', '{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 4.197240003122715, "lock_wait_ms": 2.5160920013149735, "trajectories_created": 1, "memory_apply_ms": 20.183887998427963, "total_ms": 73.94695281982422, "post_apply_ms": 24.694442749023438}', '[]', NULL, NULL, 1798712631.9312587);
INSERT INTO public.steps VALUES (17, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 2.3607110015291255, "calls": 1, "input_tokens": 1091, "output_tokens": 121, "cached_tokens": 0, "llm_ms": 9.115419998124707, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 39.100591999158496, "total_ms": 97.17082977294922, "post_apply_ms": 24.694442749023438}', '[]', NULL, NULL, 1798712632.014135);
INSERT INTO public.steps VALUES (22, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 7.7147160009189975, "calls": 1, "input_tokens": 1193, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 26.73369300100603, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 224.90506099711638, "total_ms": 394.51563358306885, "post_apply_ms": 28.28967571258545}', '[]', 'Its edits wait for approval; `ov review` shows them.', NULL, 1798712633.5434391);
INSERT INTO public.steps VALUES (20, 'other', '{}', '[]', NULL, NULL, 1798712632.8022373);
INSERT INTO public.steps VALUES (21, 'trajectory', '{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 35.76506600074936, "lock_wait_ms": 6.355982000968652, "trajectories_created": 1, "memory_apply_ms": 26.99970100002247, "total_ms": 205.13546466827393, "post_apply_ms": 28.28967571258545}', '[]', NULL, NULL, 1798712633.3194926);
INSERT INTO public.steps VALUES (23, 'trajectory', '{"calls": 1, "input_tokens": 656, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 19.02106000125059, "lock_wait_ms": 2.914568001870066, "trajectories_created": 1, "memory_apply_ms": 34.92172700134688, "total_ms": 226.22251510620117, "post_apply_ms": 6.596803665161133}', '[]', NULL, NULL, 1798712634.5439956);
INSERT INTO public.steps VALUES (24, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 1.3391780012170784, "calls": 1, "input_tokens": 1057, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 9.741122001287295, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 50.287071000639116, "total_ms": 102.06818580627441, "post_apply_ms": 6.596803665161133}', '[]', NULL, NULL, 1798712634.7811794);
INSERT INTO public.steps VALUES (25, 'trajectory', '{"calls": 1, "input_tokens": 656, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 19.865301001118496, "lock_wait_ms": 1.0514189998502843, "trajectories_created": 1, "memory_apply_ms": 17.993465000472497, "total_ms": 142.80188083648682, "post_apply_ms": 14.410614967346191}', '[]', NULL, NULL, 1798712635.4339254);
INSERT INTO public.steps VALUES (26, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 3.1047429984027985, "calls": 1, "input_tokens": 1101, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 7.932384996820474, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 53.237795997119974, "total_ms": 140.56837558746338, "post_apply_ms": 14.410614967346191}', '[]', NULL, NULL, 1798712635.5995789);
INSERT INTO public.steps VALUES (27, 'trajectory', '{"calls": 1, "input_tokens": 656, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 28.36218199809082, "lock_wait_ms": 7.556751002994133, "trajectories_created": 1, "memory_apply_ms": 69.23541500145802, "total_ms": 243.3950901031494, "post_apply_ms": 20.076513290405273}', '[]', NULL, NULL, 1798712636.140959);
INSERT INTO public.steps VALUES (28, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 5.942898995272117, "calls": 1, "input_tokens": 1101, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 6.372062998707406, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 46.76445400036755, "total_ms": 132.19046592712402, "post_apply_ms": 20.076513290405273}', '[]', NULL, NULL, 1798712636.414214);
INSERT INTO public.steps VALUES (29, 'trajectory', '{"lock_wait_ms": 5.258757999399677, "trajectories_created": 1, "memory_apply_ms": 40.82539199953317, "total_ms": 88.66596221923828, "post_apply_ms": 20.94125747680664}', '[]', NULL, NULL, 1798712637.0200331);
INSERT INTO public.steps VALUES (30, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 4.441086002771044, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 70.98855699950946, "total_ms": 108.52169990539551, "post_apply_ms": 20.94125747680664}', '[]', NULL, NULL, 1798712637.1243827);
INSERT INTO public.steps VALUES (31, 'trajectory', '{"lock_wait_ms": 3.0645990009361412, "trajectories_created": 1, "memory_apply_ms": 43.240443999820855, "total_ms": 88.58442306518555, "post_apply_ms": 14.05024528503418}', '[]', NULL, NULL, 1798712637.6692297);
INSERT INTO public.steps VALUES (32, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 9.849334001046373, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 55.03323900120449, "total_ms": 107.17463493347168, "post_apply_ms": 14.05024528503418}', '[]', NULL, NULL, 1798712637.7751474);
INSERT INTO public.stops VALUES (2, 'e8e91b168035f9d1d52c199306bebad0', 17, 2, 1, false, false);
INSERT INTO public.stops VALUES (2, 'ed818c5da9603542f0ad4d1a6c7d273b', 17, 2, 2, false, false);
INSERT INTO public.tallies VALUES ('purges', 1);
INSERT INTO public.tallies VALUES ('forgets', 1);
INSERT INTO public.tallies VALUES ('rechecks', 1);
INSERT INTO public.tallies VALUES ('change', 64);
INSERT INTO public.tallies VALUES ('finished', 14);
INSERT INTO public.task_steps VALUES ('34e91560e2654918', 1);
INSERT INTO public.task_steps VALUES ('34e91560e2654918', 2);
INSERT INTO public.task_steps VALUES ('f53a185840214a76', 3);
INSERT INTO public.task_steps VALUES ('d926d1f02870489c', 4);
INSERT INTO public.task_steps VALUES ('2b439fbeeb584c35', 5);
INSERT INTO public.task_steps VALUES ('f53a185840214a76', 6);
INSERT INTO public.task_steps VALUES ('f53a185840214a76', 7);
INSERT INTO public.task_steps VALUES ('d926d1f02870489c', 8);
INSERT INTO public.task_steps VALUES ('d926d1f02870489c', 9);
INSERT INTO public.task_steps VALUES ('2b439fbeeb584c35', 10);
INSERT INTO public.task_steps VALUES ('2b439fbeeb584c35', 11);
INSERT INTO public.task_steps VALUES ('28ef556d365949a7', 14);
INSERT INTO public.task_steps VALUES ('28ef556d365949a7', 15);
INSERT INTO public.task_steps VALUES ('68d437726da54755', 16);
INSERT INTO public.task_steps VALUES ('68d437726da54755', 17);
INSERT INTO public.task_steps VALUES ('1d0f8371f8e040f1', 18);
INSERT INTO public.task_steps VALUES ('1d0f8371f8e040f1', 19);
INSERT INTO public.task_steps VALUES ('e9ce7728c7f140f8', 21);
INSERT INTO public.task_steps VALUES ('e9ce7728c7f140f8', 22);
INSERT INTO public.task_steps VALUES ('52629312d145462c', 23);
INSERT INTO public.task_steps VALUES ('52629312d145462c', 24);
INSERT INTO public.task_steps VALUES ('8e3777b523804f70', 25);
INSERT INTO public.task_steps VALUES ('8e3777b523804f70', 26);
INSERT INTO public.task_steps VALUES ('c575d3f29f17429e', 27);
INSERT INTO public.task_steps VALUES ('c575d3f29f17429e', 28);
INSERT INTO public.task_steps VALUES ('7c5371245c80442d', 29);
INSERT INTO public.task_steps VALUES ('7c5371245c80442d', 30);
INSERT INTO public.task_steps VALUES ('a837c76b72e142a8', 31);
INSERT INTO public.task_steps VALUES ('a837c76b72e142a8', 32);
INSERT INTO public.tasks VALUES ('34e91560e2654918', 1, 1, 1, 1, '4d18dc5c653c40a0', true, 'builtin', 'per_trajectory', 5, false, false, 0, NULL, 'completed', 'done', false, 1, NULL, NULL, NULL, NULL, NULL, 1, 1798712623.6762125, 1798712623.6762125, 1798712624.6539853);
INSERT INTO public.tasks VALUES ('28ef556d365949a7', 3, 6, 5, 3, NULL, false, 'llm', 'per_trajectory', 5, false, false, 0, NULL, 'completed', 'done', false, 1, NULL, NULL, NULL, NULL, NULL, 6, 1798712628.7186322, 1798712628.7186322, 1798712631.4438605);
INSERT INTO public.tasks VALUES ('68d437726da54755', 3, 7, 6, 3, NULL, false, 'llm', 'per_trajectory', 5, false, false, 0, NULL, 'completed', 'done', false, 1, NULL, NULL, NULL, NULL, NULL, 7, 1798712631.5629842, 1798712631.5629842, 1798712632.2237382);
INSERT INTO public.tasks VALUES ('1d0f8371f8e040f1', 3, 8, 7, 3, NULL, false, 'llm', 'per_trajectory', 5, false, false, 0, NULL, 'completed', 'done', false, 1, NULL, NULL, NULL, NULL, NULL, 8, 1798712632.4520614, 1798712632.4520614, 1798712632.7099526);
INSERT INTO public.tasks VALUES ('f53a185840214a76', 2, 3, 2, 2, '0cc5970f69694d05', true, 'builtin', 'per_trajectory', 5, false, true, 0, NULL, 'completed', 'done', false, 1, NULL, NULL, NULL, NULL, NULL, 2, 1798712624.9731998, 1798712624.9731998, 1798712626.34731);
INSERT INTO public.tasks VALUES ('d926d1f02870489c', 2, 4, 3, 2, '0cc5970f69694d05', true, 'builtin', 'per_trajectory', 5, false, true, 0, NULL, 'completed', 'done', false, 1, NULL, NULL, NULL, NULL, NULL, 3, 1798712625.144468, 1798712625.144468, 1798712626.350901);
INSERT INTO public.tasks VALUES ('2b439fbeeb584c35', 2, 5, 4, 2, '0cc5970f69694d05', true, 'builtin', 'per_trajectory', 5, false, false, 0, NULL, 'cancelled', 'done', false, 1, NULL, NULL, NULL, NULL, NULL, 5, 1798712625.2443953, 1798712625.2443953, 1798712627.1597328);
INSERT INTO public.tasks VALUES ('e9ce7728c7f140f8', 3, 10, 8, 3, NULL, false, 'llm', 'per_trajectory', 5, true, false, 0, NULL, 'completed', 'done', false, 1, NULL, NULL, NULL, NULL, NULL, 9, 1798712633.0781918, 1798712633.0781918, 1798712634.015104);
INSERT INTO public.tasks VALUES ('52629312d145462c', 4, 11, 9, 5, NULL, false, 'llm', 'per_trajectory', 5, false, false, 0, NULL, 'completed', 'done', false, 1, NULL, NULL, NULL, NULL, NULL, 10, 1798712634.2107115, 1798712634.2107115, 1798712634.9141855);
INSERT INTO public.tasks VALUES ('8e3777b523804f70', 6, 12, 10, 5, NULL, false, 'llm', 'per_trajectory', 5, false, false, 0, NULL, 'completed', 'done', false, 1, NULL, NULL, NULL, NULL, NULL, 11, 1798712635.0798793, 1798712635.0798793, 1798712635.7915244);
INSERT INTO public.tasks VALUES ('c575d3f29f17429e', 7, 13, 11, 5, NULL, false, 'llm', 'per_trajectory', 5, false, false, 0, NULL, 'completed', 'done', false, 1, NULL, NULL, NULL, NULL, NULL, 12, 1798712635.9313035, 1798712635.9313035, 1798712636.6210735);
INSERT INTO public.tasks VALUES ('7c5371245c80442d', 4, 14, 12, 5, NULL, false, 'builtin', 'per_trajectory', 5, false, false, 0, NULL, 'completed', 'done', false, 1, NULL, NULL, NULL, NULL, NULL, 13, 1798712636.783378, 1798712636.783378, 1798712637.290966);
INSERT INTO public.tasks VALUES ('a837c76b72e142a8', 6, 15, 13, 5, NULL, false, 'builtin', 'per_trajectory', 5, false, false, 0, NULL, 'completed', 'done', false, 1, NULL, NULL, NULL, NULL, NULL, 14, 1798712637.4467819, 1798712637.4467819, 1798712637.9425435);
INSERT INTO public.tasks VALUES ('a3b55baf88e94288', 1, 16, 14, 1, NULL, false, 'builtin', 'per_trajectory', 5, false, false, 0, NULL, 'pending', 'extract', false, 0, NULL, NULL, NULL, NULL, NULL, NULL, 1798712638.1225207, 1798712638.1225207, 1798712638.1225207);
INSERT INTO public.tasks VALUES ('de63e0f7da074b56', 7, 17, 15, 5, NULL, false, 'builtin', 'per_trajectory', 5, false, false, 0, NULL, 'pending', 'extract', false, 0, NULL, NULL, NULL, NULL, NULL, NULL, 1798712638.2230875, 1798712638.2230875, 1798712638.2230875);
INSERT INTO public.tellings VALUES (1, 2, 'e8e91b168035f9d1d52c199306bebad0', 17, 2, '2d23203a6e58d606', 'check', NULL);
INSERT INTO public.tellings VALUES (2, 2, 'ed818c5da9603542f0ad4d1a6c7d273b', 17, 2, '2d23203a6e58d606', 'check', NULL);
INSERT INTO public.tellings VALUES (3, 3, '7aada0167f2558fc5f824e807c30a6f7', 22, 1, '673c56147a82cede', 'recall', NULL);
INSERT INTO public.tellings VALUES (4, 3, '7aada0167f2558fc5f824e807c30a6f7', 22, 3, 'ff238e7555828a5d', 'recall', NULL);
INSERT INTO public.tellings VALUES (5, 3, '7aada0167f2558fc5f824e807c30a6f7', 22, 6, '308f4cbb682f3167', 'recall', NULL);
INSERT INTO public.tellings VALUES (6, 3, '7aada0167f2558fc5f824e807c30a6f7', 22, 2, '16fd76b52661e099', 'recall', NULL);
INSERT INTO public.tellings VALUES (7, 3, '7aada0167f2558fc5f824e807c30a6f7', 22, 4, 'a656c2cc535e0083', 'recall', NULL);
INSERT INTO public.tellings VALUES (8, 3, '7aada0167f2558fc5f824e807c30a6f7', 22, 5, '47f6ecfbb8ad1253', 'recall', NULL);
INSERT INTO public.told VALUES (2, 'e8e91b168035f9d1d52c199306bebad0', '', 17, 2, true, true, NULL);
INSERT INTO public.told VALUES (2, 'ed818c5da9603542f0ad4d1a6c7d273b', '', 17, 2, true, true, NULL);
INSERT INTO public.told VALUES (3, '7aada0167f2558fc5f824e807c30a6f7', '', 22, 1, true, true, NULL);
INSERT INTO public.told VALUES (3, '7aada0167f2558fc5f824e807c30a6f7', '', 22, 3, true, true, NULL);
INSERT INTO public.told VALUES (3, '7aada0167f2558fc5f824e807c30a6f7', '', 22, 6, true, true, NULL);
INSERT INTO public.told VALUES (3, '7aada0167f2558fc5f824e807c30a6f7', '', 22, 2, true, true, NULL);
INSERT INTO public.told VALUES (3, '7aada0167f2558fc5f824e807c30a6f7', '', 22, 4, true, true, NULL);
INSERT INTO public.told VALUES (3, '7aada0167f2558fc5f824e807c30a6f7', '', 22, 5, true, true, NULL);
INSERT INTO public.trajectories VALUES (2, '34e91560e2654918', '{"name":"ship_parcel","task":"Please ship parcel.","outcome":"unknown","steps":["`ship_parcel`"],"tools":["ship_parcel"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:8f15e37d","text":"A user asked: “Please ship parcel.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `ship_parcel`.","messages":[2]}]}', true, 'done', 0);
INSERT INTO public.trajectories VALUES (21, '28ef556d365949a7', '{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:4b16b6ea7580158cf288465616856b7e","card":"accept_parcel"}]}', false, 'done', 0);
INSERT INTO public.trajectories VALUES (24, '68d437726da54755', '{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:ea13b24d6e8edc88e3e113c42342cf5a","card":"return_parcel"}]}', false, 'done', 0);
INSERT INTO public.trajectories VALUES (27, '1d0f8371f8e040f1', '{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:4b16b6ea7580158cf288465616856b7e","card":"accept_parcel"}]}', false, 'done', 0);
INSERT INTO public.trajectories VALUES (5, 'f53a185840214a76', '{"name":"run_tests","task":"Run the tests","outcome":"unknown","steps":["`make test`"],"tools":["make test"],"first_message":2,"last_message":2,"sightings":[{"kind":"job","key":"job:test","card":"run_tests","text":"Run the tests with `make test`.","trigger":{"call":"make test"},"messages":[2]}]}', true, 'done', 0);
INSERT INTO public.trajectories VALUES (6, 'f53a185840214a76', '{"name":"work_on_files","task":"Run the tests.","outcome":"unknown","steps":["`make test`"],"tools":["Bash"],"first_message":1,"last_message":2,"sightings":[{"kind":"worked","key":"worked:d98fd82a4981a90cce7ef5ba6da2a5cc","card":"run_tests","text":"make"},{"kind":"forms","key":"forms:22cc66aa7d26","card":"run_tests","forms":[{"start":"make"}]}],"asked":[{"text":"Run the tests.","message":1,"led_to":["make test"]}]}', true, 'done', 0);
INSERT INTO public.trajectories VALUES (8, 'd926d1f02870489c', '{"name":"build_project","task":"Build the project","outcome":"unknown","steps":["`make build`"],"tools":["make build"],"first_message":2,"last_message":2,"sightings":[{"kind":"job","key":"job:build","card":"build_project","text":"Build the project with `make build`.","trigger":{"call":"make build"},"messages":[2]}]}', true, 'done', 0);
INSERT INTO public.trajectories VALUES (9, 'd926d1f02870489c', '{"name":"work_on_files","task":"Build the project.","outcome":"unknown","steps":["`make build`"],"tools":["shell"],"first_message":1,"last_message":2,"sightings":[{"kind":"worked","key":"worked:db7afea944d7f0abd28576eaf83fb758","card":"build_project","text":"make"},{"kind":"forms","key":"forms:d1121e35fa7a","card":"build_project","forms":[{"start":"make"}]}],"asked":[{"text":"Build the project.","message":1,"led_to":["make build"]}]}', true, 'done', 0);
INSERT INTO public.trajectories VALUES (11, '2b439fbeeb584c35', '', true, 'done', 0);
INSERT INTO public.trajectories VALUES (29, 'e9ce7728c7f140f8', '{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:4b16b6ea7580158cf288465616856b7e","card":"accept_parcel"}]}', false, 'done', 0);
INSERT INTO public.trajectories VALUES (31, '52629312d145462c', '{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3,"sightings":[{"kind":"request","key":"request:f89ffa8759553293219ab3ac9027b0c6","card":"refund_order"}]}', false, 'done', 0);
INSERT INTO public.trajectories VALUES (34, '8e3777b523804f70', '{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3,"sightings":[{"kind":"request","key":"request:f89ffa8759553293219ab3ac9027b0c6","card":"refund_order"}]}', false, 'done', 0);
INSERT INTO public.trajectories VALUES (36, 'c575d3f29f17429e', '{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3,"sightings":[{"kind":"request","key":"request:f89ffa8759553293219ab3ac9027b0c6","card":"refund_order"}]}', false, 'done', 0);
INSERT INTO public.trajectories VALUES (38, '7c5371245c80442d', '{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","steps":["`cancel_booking`"],"tools":["cancel_booking"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:ff3b4d89","text":"A user asked: “Please cancel booking.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `cancel_booking`.","messages":[2]}]}', false, 'done', 0);
INSERT INTO public.trajectories VALUES (41, 'a837c76b72e142a8', '{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","steps":["`cancel_booking`"],"tools":["cancel_booking"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:ff3b4d89","text":"A user asked: “Please cancel booking.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `cancel_booking`.","messages":[2]}]}', false, 'done', 0);
INSERT INTO public.vocabulary VALUES (-6151744195756390171, 4);
INSERT INTO public.vocabulary VALUES (-5244350925120221226, 4);
INSERT INTO public.vocabulary VALUES (6836533858661613362, 4);
INSERT INTO public.vocabulary VALUES (8924708178186212556, 4);
INSERT INTO public.vocabulary VALUES (-6151744195756390171, 6);
INSERT INTO public.vocabulary VALUES (-5244350925120221226, 6);
INSERT INTO public.vocabulary VALUES (6836533858661613362, 6);
INSERT INTO public.vocabulary VALUES (8924708178186212556, 6);
INSERT INTO public.vocabulary VALUES (-6151744195756390171, 7);
INSERT INTO public.vocabulary VALUES (-5244350925120221226, 7);
INSERT INTO public.vocabulary VALUES (6836533858661613362, 7);
INSERT INTO public.vocabulary VALUES (8924708178186212556, 7);
INSERT INTO public.vocabulary VALUES (1072594946804895208, 4);
INSERT INTO public.vocabulary VALUES (2036012201926065738, 4);
INSERT INTO public.vocabulary VALUES (8195999484380043467, 4);
INSERT INTO public.vocabulary VALUES (1072594946804895208, 6);
INSERT INTO public.vocabulary VALUES (2036012201926065738, 6);
INSERT INTO public.vocabulary VALUES (8195999484380043467, 6);
SELECT pg_catalog.setval('public.archives_id_seq', 15, true);
SELECT pg_catalog.setval('public.documents_id_seq', 41, true);
SELECT pg_catalog.setval('public.hand_edits_id_seq', 1, true);
SELECT pg_catalog.setval('public.requests_id_seq', 9, true);
SELECT pg_catalog.setval('public.revisions_id_seq', 18, true);
SELECT pg_catalog.setval('public.scopes_id_seq', 7, true);
SELECT pg_catalog.setval('public.sessions_id_seq', 17, true);
SELECT pg_catalog.setval('public.steps_id_seq', 32, true);
SELECT pg_catalog.setval('public.tellings_id_seq', 8, true);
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
ALTER TABLE ONLY public.publications
    ADD CONSTRAINT publications_pkey PRIMARY KEY (project, publisher, mark, place);
ALTER TABLE ONLY public.quotations
    ADD CONSTRAINT quotations_pkey PRIMARY KEY (quoted_id, session_id);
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
ALTER TABLE ONLY public.stops
    ADD CONSTRAINT stops_pkey PRIMARY KEY (scope_id, session, card_id, lesson_id);
ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.task_steps
    ADD CONSTRAINT task_steps_pkey PRIMARY KEY (task_id, step_id);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_archive_id_key UNIQUE (archive_id);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tellings
    ADD CONSTRAINT tellings_pkey PRIMARY KEY (id);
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
CREATE INDEX tellings_by_session ON public.tellings USING btree (scope_id, session);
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
ALTER TABLE ONLY public.quotations
    ADD CONSTRAINT quotations_quoted_id_fkey FOREIGN KEY (quoted_id) REFERENCES public.sessions(id);
ALTER TABLE ONLY public.quotations
    ADD CONSTRAINT quotations_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id);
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
ALTER TABLE ONLY public.stops
    ADD CONSTRAINT stops_scope_id_fkey FOREIGN KEY (scope_id) REFERENCES public.scopes(id);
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
ALTER TABLE ONLY public.tellings
    ADD CONSTRAINT tellings_scope_id_fkey FOREIGN KEY (scope_id) REFERENCES public.scopes(id);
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

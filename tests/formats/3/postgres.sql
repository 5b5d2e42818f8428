CREATE TABLE public.api_keys (
    id text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    account text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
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
    open boolean NOT NULL,
    body text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.meta (
    key text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.origins (
    scope_id bigint NOT NULL,
    origin text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    document_id bigint NOT NULL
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
    trace text COLLATE pg_catalog."C",
    finished bigint,
    created_at double precision NOT NULL,
    queued_at double precision NOT NULL,
    updated_at double precision NOT NULL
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
ALTER TABLE ONLY public.archives ALTER COLUMN id SET DEFAULT nextval('public.archives_id_seq'::regclass);
ALTER TABLE ONLY public.documents ALTER COLUMN id SET DEFAULT nextval('public.documents_id_seq'::regclass);
ALTER TABLE ONLY public.hand_edits ALTER COLUMN id SET DEFAULT nextval('public.hand_edits_id_seq'::regclass);
ALTER TABLE ONLY public.requests ALTER COLUMN id SET DEFAULT nextval('public.requests_id_seq'::regclass);
ALTER TABLE ONLY public.revisions ALTER COLUMN id SET DEFAULT nextval('public.revisions_id_seq'::regclass);
ALTER TABLE ONLY public.scopes ALTER COLUMN id SET DEFAULT nextval('public.scopes_id_seq'::regclass);
ALTER TABLE ONLY public.sessions ALTER COLUMN id SET DEFAULT nextval('public.sessions_id_seq'::regclass);
ALTER TABLE ONLY public.steps ALTER COLUMN id SET DEFAULT nextval('public.steps_id_seq'::regclass);
INSERT INTO public.api_keys VALUES ('c1f84045', '8960b28dec25892f6f5159e106f22c833d256922281108d8baab35898384404e', 'default', 'deploys', 1798684908.9939215);
INSERT INTO public.archives VALUES (1, 1, 1, 'b6f31f0c4bcfaed12d7755aa5b58a037', NULL, 'The user said: “Please ship parcel.”
The agent''s last changes: ship_parcel {}
The agent''s last reply: “Done.”', 1767571200, '49ffc01d49f87465e66a4345361a9338
f80db5a153d7cfc88cdd0537b55b21fe
d5f8aa6384ffe9672462252542428b3b
24094c4dfdc5cc8c1f7e167eed1844c9', false);
INSERT INTO public.archives VALUES (5, 6, 1, '4df6004b97d45b8fae8223e6d359db54', 'success', 'The agent called accept_parcel.', 1768035600, NULL, false);
INSERT INTO public.archives VALUES (2, 3, 1, '7a8df2a794ea2a2ba747a9ab8e523867', NULL, 'The user said: “Run the tests.”
The agent''s last changes: make test', 1798684908.504189, 'f17e50db1e1e39383996dd15833457f6
323cc7fa43d2adfb7e15ff07be0948a6
eaf51f215f34f953a12af6403d18707e', false);
INSERT INTO public.archives VALUES (3, 4, 1, '876702bfe3456fa2049f45a990f95630', NULL, 'The user said: “Build the project.”
The agent''s last changes: make build', 1767517200, 'a16812ee48c77dcaf3f45275b0b82ac2
5574e1ca693de190f57ac507c89fbdf9
e389844e561824bbe575c75e573f14a8', false);
INSERT INTO public.archives VALUES (6, 7, 1, 'cee64c5594f097090e3b27231a176948', 'success', 'The agent called return_parcel.', 1768035600, NULL, false);
INSERT INTO public.archives VALUES (4, 5, 1, '', NULL, NULL, 1798684908.507675, NULL, true);
INSERT INTO public.archives VALUES (7, 8, 1, '71d9d0b992d10a1efdb752a2d0c2f8f1', 'success', 'The agent called accept_parcel.', 1768122000, NULL, false);
INSERT INTO public.archives VALUES (8, 10, 1, 'cbdcf7458bb1bba7a3055665733af93c', 'success', 'The agent called accept_parcel.', 1768208400, NULL, false);
INSERT INTO public.archives VALUES (9, 11, 1, 'b6f31f0c4bcfaed12d7755aa5b58a037', NULL, NULL, 1767690000, NULL, false);
INSERT INTO public.card_sources VALUES (3, 2, false, 1767571200);
INSERT INTO public.card_sources VALUES (10, 5, false, 1798684908.504189);
INSERT INTO public.card_sources VALUES (11, 7, false, 1767517200);
INSERT INTO public.card_sources VALUES (17, 16, false, 1768035600);
INSERT INTO public.card_sources VALUES (20, 19, false, 1768035600);
INSERT INTO public.card_sources VALUES (17, 22, false, 1768122000);
INSERT INTO public.cards VALUES (3, '{"name":"ship_parcel","lessons":[{"id":1,"section":"Situation","text":"The task calls for `ship_parcel`.","key":"purpose","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":2,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":3,"section":"Approach","text":"Call `ship_parcel`.","key":"call","support":1,"as_of":"2026-01-05T00:00:00Z"}],"next_id":4,"learners":["builtin"]}', NULL, NULL);
INSERT INTO public.cards VALUES (10, '{"name":"run_tests","lessons":[{"id":1,"section":"Situation","text":"You need to run the tests.","key":"purpose","support":1,"as_of":"2026-12-31T02:41:48.504189Z"},{"id":2,"section":"Situation","text":"A user asked: “Run the tests.”","key":"request:db3efb3b","support":1,"as_of":"2026-12-31T02:41:48.504189Z"},{"id":3,"section":"Approach","text":"`make test` has worked here.","key":"command:68056a2a","support":1,"as_of":"2026-12-31T02:41:48.504189Z"}],"next_id":4,"learners":["builtin"]}', NULL, NULL);
INSERT INTO public.cards VALUES (11, '{"name":"build_project","lessons":[{"id":1,"section":"Situation","text":"You need to build the project.","key":"purpose","support":1,"as_of":"2026-01-04T09:00:00Z"},{"id":2,"section":"Situation","text":"A user asked: “Build the project.”","key":"request:cbb09b77","support":1,"as_of":"2026-01-04T09:00:00Z"},{"id":3,"section":"Approach","text":"`make build` has worked here.","key":"command:4f843b84","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":4,"learners":["builtin"]}', NULL, NULL);
INSERT INTO public.cards VALUES (12, '{"name":"/12"}', NULL, NULL);
INSERT INTO public.cards VALUES (20, '{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}', NULL, NULL);
INSERT INTO public.cards VALUES (17, '{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":8,"learners":["llm"]}', NULL, NULL);
INSERT INTO public.counters VALUES ('purges', 1);
INSERT INTO public.counters VALUES ('change', 40);
INSERT INTO public.counters VALUES ('finished', 9);
INSERT INTO public.counters VALUES ('forgets', 1);
INSERT INTO public.counters VALUES ('rechecks', 1);
INSERT INTO public.documents VALUES (1, 1, 'episode', 's0/1', 'The user said: “Please ship parcel.”
The agent''s last changes: ship_parcel {}
The agent''s last reply: “Done.”', '[{"name":"","task":"","outcome":"unknown","tools":[]}]', 1767571200, 1, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (2, 1, 'trajectory', 'ship_parcel-f3aecf97d9a8', '---
name: ship_parcel
kind: trajectory
learner: builtin
outcome: success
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
', '[{"name":"ship_parcel","task":"Please ship parcel.","outcome":"success","tools":["ship_parcel"]}]', 1767571200, 2, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (3, 1, 'experience', 'ship_parcel', '---
name: ship_parcel
kind: experience
learner: builtin
source_count: 1
source_trajectories:
- viking://user/default/memories/trajectories/ship_parcel-f3aecf97d9a8.md
---

## Situation

- The task calls for `ship_parcel`.
- A user asked: “Please ship parcel.”

## Approach

- Call `ship_parcel`.

## Reflect
', '[{"name":"ship_parcel","task":"Please ship parcel.","outcome":"success","tools":["ship_parcel"]}]', 1767571200, 4, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (4, 2, 'episode', 'claude/1', 'The user said: “Run the tests.”
The agent''s last changes: make test', '[{"name":"","task":"","outcome":"unknown","tools":[]}]', 1798684908.504189, 5, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (5, 2, 'trajectory', 'run_tests-04bf1f46ad6f', '---
name: run_tests
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T02:41:48+00:00''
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
', '[{"name":"run_tests","task":"Run the tests.","outcome":"success","tools":["Bash"]}]', 1798684908.504189, 6, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (6, 2, 'episode', 'codex/1', 'The user said: “Build the project.”
The agent''s last changes: make build', '[{"name":"","task":"","outcome":"unknown","tools":[]}]', 1767517200, 7, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (7, 2, 'trajectory', 'build_project-0f41388d1587', '---
name: build_project
kind: trajectory
learner: builtin
outcome: success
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
', '[{"name":"build_project","task":"Build the project.","outcome":"success","tools":["shell"]}]', 1767517200, 8, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (13, 2, 'note', 'Others/releases', 'Releases go out on Tuesdays.
', '[]', 1798684909.208252, 24, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (14, 2, 'section', '/13/fa23fca22120084a8f235b9a4964fe3f', 'Releases go out on Tuesdays.', '[{"name":"releases","task":"","outcome":"unknown","tools":[]}]', 1798684909.208252, 25, NULL, false, 13, false);
INSERT INTO public.documents VALUES (15, 3, 'episode', 'accept_parcel/1', 'The agent called accept_parcel.', '[{"name":"","task":"","outcome":"success","tools":[]}]', 1768035600, 26, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (10, 2, 'experience', 'run_tests', '---
name: run_tests
kind: experience
learner: builtin
source_count: 1
source_trajectories:
- viking://user/default/memories/trajectories/run_tests-04bf1f46ad6f.md
---

## Situation

- You need to run the tests.
- A user asked: “Run the tests.”

## Approach

- `make test` has worked here.

## Reflect
', '[{"name":"run_tests","task":"Run the tests.","outcome":"success","tools":["Bash"]}]', 1798684908.504189, 12, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (16, 3, 'trajectory', 'accept_parcel-123199f90de6', '---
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
', '[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]', 1768035600, 27, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (11, 2, 'experience', 'build_project', '---
name: build_project
kind: experience
learner: builtin
source_count: 1
source_trajectories:
- viking://user/default/memories/trajectories/build_project-0f41388d1587.md
---

## Situation

- You need to build the project.
- A user asked: “Build the project.”

## Approach

- `make build` has worked here.

## Reflect
', '[{"name":"build_project","task":"Build the project.","outcome":"success","tools":["shell"]}]', 1767517200, 14, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (18, 3, 'episode', 'return_parcel/1', 'The agent called return_parcel.', '[{"name":"","task":"","outcome":"success","tools":[]}]', 1768035600, 30, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (8, 2, 'episode', '/8', NULL, '[]', 0, 18, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (9, 2, 'trajectory', '/9', NULL, '[]', 0, 19, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (19, 3, 'trajectory', 'return_parcel-8f0b83990420', '---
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
', '[{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"]}]', 1768035600, 31, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (20, 3, 'experience', 'return_parcel', '---
name: return_parcel
kind: experience
learner: llm
source_count: 1
source_trajectories:
- viking://user/default/memories/trajectories/return_parcel-8f0b83990420.md
---

## Situation

- A parcel was not collected.

## Approach

- Look the parcel up with `weigh_parcel`.
- Only call `return_parcel` if the parcel has waited 14 days.

## Reflect

- If `return_parcel` fails with "the parcel has no label", call `print_label` first.
', '[{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"]}]', 1768035600, 33, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (12, 2, 'experience', '/12', NULL, '[]', 0, 22, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (21, 3, 'episode', 'again/1', 'The agent called accept_parcel.', '[{"name":"","task":"","outcome":"success","tools":[]}]', 1768122000, 35, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (22, 3, 'trajectory', 'accept_parcel-ad388efabf8f', '---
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
', '[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]', 1768122000, 36, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (17, 3, 'experience', 'accept_parcel', '---
name: accept_parcel
kind: experience
learner: llm
source_count: 2
source_trajectories:
- viking://user/default/memories/trajectories/accept_parcel-ad388efabf8f.md
- viking://user/default/memories/trajectories/accept_parcel-123199f90de6.md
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
', '[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]},{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]', 1768122000, 38, NULL, true, NULL, false);
INSERT INTO public.documents VALUES (23, 3, 'episode', 'reviewed/1', 'The agent called accept_parcel.', '[{"name":"","task":"","outcome":"success","tools":[]}]', 1768208400, 39, NULL, false, NULL, false);
INSERT INTO public.documents VALUES (24, 3, 'trajectory', 'accept_parcel-c4ebd74c603c', '---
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
', '[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]', 1768208400, 40, NULL, true, NULL, false);
INSERT INTO public.forgotten VALUES (2, 'a722b0d893a5376c2f6aaf8e77f65b24', 5, false);
INSERT INTO public.forgotten VALUES (2, 'b89049e0d502e814701c6f04e19e14c1', 5, false);
INSERT INTO public.forgotten VALUES (2, '9581a70c13fc66150cf1b43fc25c14e3', 5, false);
INSERT INTO public.forgotten VALUES (2, '6095f5b8a937527ba3261f7dd4714423', 5, true);
INSERT INTO public.forgotten VALUES (2, '8658256f3a0a7a8156365796607bdaa9', 5, true);
INSERT INTO public.imports VALUES ('ef940f82041f4a80', 'default', 'default', 'done', 1798684908.4351974, 1798684908.0186937);
INSERT INTO public.imports VALUES ('4a3700026133448a', 'default', 'default', 'done', 1798684908.9729204, 1798684908.5385993);
INSERT INTO public.imports VALUES ('3cf72ae146c341a5', 'default', 'default', 'done', 1798684909.2892783, 1798684909.2094169);
INSERT INTO public.lesson_sources VALUES (3, 1, 2, true);
INSERT INTO public.lesson_sources VALUES (3, 2, 2, true);
INSERT INTO public.lesson_sources VALUES (3, 3, 2, true);
INSERT INTO public.lesson_sources VALUES (10, 1, 5, true);
INSERT INTO public.lesson_sources VALUES (10, 2, 5, true);
INSERT INTO public.lesson_sources VALUES (10, 3, 5, true);
INSERT INTO public.lesson_sources VALUES (11, 1, 7, true);
INSERT INTO public.lesson_sources VALUES (11, 2, 7, true);
INSERT INTO public.lesson_sources VALUES (11, 3, 7, true);
INSERT INTO public.lesson_sources VALUES (17, 1, 16, true);
INSERT INTO public.lesson_sources VALUES (17, 2, 16, true);
INSERT INTO public.lesson_sources VALUES (17, 3, 16, true);
INSERT INTO public.lesson_sources VALUES (17, 4, 16, true);
INSERT INTO public.lesson_sources VALUES (17, 5, 16, true);
INSERT INTO public.lesson_sources VALUES (20, 1, 19, true);
INSERT INTO public.lesson_sources VALUES (20, 2, 19, true);
INSERT INTO public.lesson_sources VALUES (20, 3, 19, true);
INSERT INTO public.lesson_sources VALUES (20, 4, 19, true);
INSERT INTO public.lesson_sources VALUES (17, 2, 22, false);
INSERT INTO public.messages VALUES (1, 1, 1, false, '{"role":"user","parts":[{"text":"Please ship parcel."}],"created_at":"2026-01-05T00:00:00Z"}');
INSERT INTO public.messages VALUES (1, 2, 1, false, '{"role":"assistant","parts":[{"call_id":"c1","name":"ship_parcel","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (1, 3, 1, false, '{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO public.messages VALUES (2, 1, NULL, false, '{"role":"user","parts":[{"text":"Not yet committed."}]}');
INSERT INTO public.messages VALUES (3, 1, 2, false, '{"role":"user","parts":[{"text":"Run the tests."}],"created_at":"2026-12-31T02:41:48.504189Z"}');
INSERT INTO public.messages VALUES (3, 2, 2, false, '{"role":"assistant","parts":[{"call_id":"t1","name":"Bash","input":{"command":"make test"},"output":"12 passed"}],"created_at":"2026-12-31T02:41:48.504189Z"}');
INSERT INTO public.messages VALUES (6, 1, 5, false, '{"role":"user","parts":[{"text":"Please accept parcel. It is day 10."}],"created_at":"2026-01-10T09:00:00Z"}');
INSERT INTO public.messages VALUES (4, 1, 3, false, '{"role":"user","parts":[{"text":"Build the project."}],"created_at":"2026-01-04T09:00:00Z"}');
INSERT INTO public.messages VALUES (4, 2, 3, false, '{"role":"assistant","parts":[{"call_id":"c1","name":"shell","input":{"command":["bash","-lc","make build"]},"output":"Exit code: 0\nOutput:\nbuilt","status":"succeeded"}],"created_at":"2026-01-04T09:00:00Z"}');
INSERT INTO public.messages VALUES (6, 2, 5, false, '{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO public.messages VALUES (6, 3, 5, false, '{"role":"assistant","parts":[{"call_id":"c2","name":"accept_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO public.messages VALUES (6, 4, 5, false, '{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (6, 5, 5, false, '{"role":"assistant","parts":[{"call_id":"c4","name":"accept_parcel","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (6, 6, 5, false, '{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO public.messages VALUES (7, 1, 6, false, '{"role":"user","parts":[{"text":"Please return parcel. It is day 10."}],"created_at":"2026-01-10T09:00:00Z"}');
INSERT INTO public.messages VALUES (7, 2, 6, false, '{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO public.messages VALUES (7, 3, 6, false, '{"role":"assistant","parts":[{"call_id":"c2","name":"return_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO public.messages VALUES (7, 4, 6, false, '{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (7, 5, 6, false, '{"role":"assistant","parts":[{"call_id":"c4","name":"return_parcel","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (7, 6, 6, false, '{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO public.messages VALUES (8, 1, 7, false, '{"role":"user","parts":[{"text":"Please accept parcel. It is day 11."}],"created_at":"2026-01-11T09:00:00Z"}');
INSERT INTO public.messages VALUES (8, 2, 7, false, '{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO public.messages VALUES (8, 3, 7, false, '{"role":"assistant","parts":[{"call_id":"c2","name":"accept_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO public.messages VALUES (8, 4, 7, false, '{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (8, 5, 7, false, '{"role":"assistant","parts":[{"call_id":"c4","name":"accept_parcel","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (8, 6, 7, false, '{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO public.messages VALUES (9, 1, NULL, false, '{"role":"user","parts":[{"text":"Please weigh parcel."}]}');
INSERT INTO public.messages VALUES (9, 2, NULL, true, '{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{}}]}');
INSERT INTO public.messages VALUES (10, 1, 8, false, '{"role":"user","parts":[{"text":"Please accept parcel. It is day 12."}],"created_at":"2026-01-12T09:00:00Z"}');
INSERT INTO public.messages VALUES (10, 2, 8, false, '{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO public.messages VALUES (10, 3, 8, false, '{"role":"assistant","parts":[{"call_id":"c2","name":"accept_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO public.messages VALUES (10, 4, 8, false, '{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (10, 5, 8, false, '{"role":"assistant","parts":[{"call_id":"c4","name":"accept_parcel","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (10, 6, 8, false, '{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO public.messages VALUES (11, 1, 9, false, '{"role":"user","parts":[{"text":"Please ship parcel."}],"created_at":"2026-01-06T09:00:00Z"}');
INSERT INTO public.messages VALUES (11, 2, 9, false, '{"role":"assistant","parts":[{"call_id":"c1","name":"ship_parcel","input":{},"output":"ok"}]}');
INSERT INTO public.messages VALUES (11, 3, 9, false, '{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO public.meta VALUES ('ledger_id', '2178a20c7f8044f6b63f217e7217a74c');
INSERT INTO public.meta VALUES ('format', '3');
INSERT INTO public.meta VALUES ('lease openviking 1 builtin', '1e2d3489ad794c53b0352bd960c9cb3e');
INSERT INTO public.meta VALUES ('lease openviking 2 builtin', '3a411ece1e944728a422bd0a1d6c1ea5');
INSERT INTO public.meta VALUES ('lease openviking 3 llm', 'f6a4e26edd0d45a8837ed041a5ae8fad');
INSERT INTO public.origins VALUES (2, 'caccfe78a260ada88e956ae621d0fe62', '6da2e7c9ba17b5bd563953ad7d34c5af', 13);
INSERT INTO public.requests VALUES (1, 2, 'forget', '{}', 'done', '{"paths": [], "documents": [9, 12, 8], "tasks": [], "written": []}', NULL, NULL, 1798685509.1968544, 1798684909.0264816);
INSERT INTO public.requests VALUES (2, 3, 'edit', '{}', 'done', '{"changed": true}', NULL, NULL, 1798685511.2744741, 0);
INSERT INTO public.requests VALUES (3, 3, 'pin', '{}', 'done', '{}', NULL, NULL, 1798685511.5617037, 1798684911.4990132);
INSERT INTO public.revision_trajectories VALUES (1, 2, 'source');
INSERT INTO public.revision_trajectories VALUES (2, 5, 'source');
INSERT INTO public.revision_trajectories VALUES (3, 7, 'source');
INSERT INTO public.revision_trajectories VALUES (6, 16, 'source');
INSERT INTO public.revision_trajectories VALUES (7, 19, 'source');
INSERT INTO public.revision_trajectories VALUES (9, 22, 'source');
INSERT INTO public.revision_trajectories VALUES (11, 24, 'source');
INSERT INTO public.revisions VALUES (1, 3, 2, NULL, 'builtin', '[{"op":"add","lesson":{"id":1,"section":"Situation","text":"The task calls for `ship_parcel`.","key":"purpose","as_of":"2026-01-05T00:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","as_of":"2026-01-05T00:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"Call `ship_parcel`.","key":"call","as_of":"2026-01-05T00:00:00Z"}}]', '{"order":[1,2,3],"linked":[[0,2,false],[1,2,true],[2,2,true],[3,2,true]]}', NULL, NULL, 1798684908.2813652);
INSERT INTO public.revisions VALUES (2, 10, 6, NULL, 'builtin', '[{"op":"add","lesson":{"id":1,"section":"Situation","text":"You need to run the tests.","key":"purpose","as_of":"2026-12-31T02:41:48.504189Z"}},{"op":"add","lesson":{"id":2,"section":"Situation","text":"A user asked: “Run the tests.”","key":"request:db3efb3b","as_of":"2026-12-31T02:41:48.504189Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"`make test` has worked here.","key":"command:68056a2a","as_of":"2026-12-31T02:41:48.504189Z"}}]', '{"order":[1,2,3],"linked":[[0,5,false],[1,5,true],[2,5,true],[3,5,true]]}', NULL, NULL, 1798684908.8398223);
INSERT INTO public.revisions VALUES (3, 11, 7, NULL, 'builtin', '[{"op":"add","lesson":{"id":1,"section":"Situation","text":"You need to build the project.","key":"purpose","as_of":"2026-01-04T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Situation","text":"A user asked: “Build the project.”","key":"request:cbb09b77","as_of":"2026-01-04T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"`make build` has worked here.","key":"command:4f843b84","as_of":"2026-01-04T09:00:00Z"}}]', '{"order":[1,2,3],"linked":[[0,7,false],[1,7,true],[2,7,true],[3,7,true]]}', NULL, NULL, 1798684908.8724043);
INSERT INTO public.revisions VALUES (6, 17, 10, NULL, 'llm', '[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Approach","text":"Offer the customer a receipt.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","as_of":"2026-01-10T09:00:00Z"}}]', '{"order":[1,2,3,4,5],"linked":[[0,16,false],[1,16,true],[2,16,true],[3,16,true],[4,16,true],[5,16,true]]}', NULL, NULL, 1798684910.699213);
INSERT INTO public.revisions VALUES (5, 12, NULL, NULL, 'forget', '[]', '{"remark":"a session was forgotten; lessons erased: 3"}', NULL, NULL, 1798684909.12478);
INSERT INTO public.revisions VALUES (7, 20, 12, NULL, 'llm', '[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A parcel was not collected.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","as_of":"2026-01-10T09:00:00Z"}}]', '{"order":[1,2,3,4],"linked":[[0,19,false],[1,19,true],[2,19,true],[3,19,true],[4,19,true]]}', NULL, NULL, 1798684911.137067);
INSERT INTO public.revisions VALUES (8, 17, NULL, NULL, 'hand', '[{"op":"add","lesson":{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true}}]', '{"order":[1,6,2,3,4,5]}', NULL, NULL, 1798684911.2406886);
INSERT INTO public.revisions VALUES (9, 17, 14, NULL, 'llm', '[{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":1,"as_of":"2026-01-11T09:00:00Z"}}]', '{"linked":[[0,22,false],[2,22,false]]}', NULL, NULL, 1798684911.4262698);
INSERT INTO public.revisions VALUES (10, 17, 15, NULL, 'pin', '[{"op":"pin","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"}}]', '{"remark":"pins L3"}', NULL, NULL, 1798684911.5266821);
INSERT INTO public.revisions VALUES (11, 17, 17, NULL, 'llm', '[{"op":"add","lesson":{"id":7,"section":"Approach","text":"Tell the customer when the van leaves.","as_of":"2026-01-12T09:00:00Z"}}]', '{"order":[1,6,2,3,4,7,5]}', NULL, 'pending', 1798684911.979049);
INSERT INTO public.scopes VALUES (1, 'default', 'default', 'default', 'default/default/default');
INSERT INTO public.scopes VALUES (2, 'default', 'coding', 'default', 'default/coding/default');
INSERT INTO public.scopes VALUES (3, 'default', 'depot', 'default', 'default/depot/default');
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
INSERT INTO public.sessions VALUES (1, 1, 's0', 's0', 3, '24094c4dfdc5cc8c1f7e167eed1844c9', NULL, false, 1798684908.0401814, 1798684908.0441124);
INSERT INTO public.sessions VALUES (2, 1, 'live', 'live', 1, NULL, NULL, false, 1798684908.464162, 1798684908.4672744);
INSERT INTO public.sessions VALUES (6, 3, 'accept_parcel', 'accept_parcel', 6, NULL, NULL, false, 1798684909.3457885, 1798684909.349765);
INSERT INTO public.sessions VALUES (3, 2, 'claude', 'claude', 2, 'eaf51f215f34f953a12af6403d18707e', NULL, false, 1798684908.555358, 1798684908.5592942);
INSERT INTO public.sessions VALUES (4, 2, 'codex', 'codex', 2, 'e389844e561824bbe575c75e573f14a8', NULL, false, 1798684908.6101973, 1798684908.618637);
INSERT INTO public.sessions VALUES (7, 3, 'return_parcel', 'return_parcel', 6, NULL, NULL, false, 1798684910.7759237, 1798684910.7777011);
INSERT INTO public.sessions VALUES (8, 3, 'again', 'again', 6, NULL, NULL, false, 1798684911.3033326, 1798684911.3053062);
INSERT INTO public.sessions VALUES (5, 2, '', '/5', 3, NULL, NULL, true, 1798684908.6492395, 1798684908.6508036);
INSERT INTO public.sessions VALUES (9, 3, 'open', 'open', 2, NULL, NULL, false, 1798684911.4872146, 1798684911.4909058);
INSERT INTO public.sessions VALUES (10, 3, 'reviewed', 'reviewed', 6, NULL, NULL, false, 1798684911.6365592, 1798684911.6474824);
INSERT INTO public.sessions VALUES (11, 1, 'owed', 'owed', 3, NULL, NULL, false, 1798684912.1113324, 1798684912.1165903);
INSERT INTO public.steps VALUES (1, 'trajectory', '{"lock_wait_ms": 1.214363999906709, "trajectories_created": 1, "memory_apply_ms": 21.02280899998732, "total_ms": 43.8152551651001, "post_apply_ms": 12.700915336608887}', '[]', NULL, NULL, 1798684908.1994462);
INSERT INTO public.steps VALUES (2, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 1.4532410000356322, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 106.95517099998142, "total_ms": 134.89925861358643, "post_apply_ms": 12.700915336608887}', '[]', NULL, NULL, 1798684908.2522209);
INSERT INTO public.steps VALUES (9, 'trajectory', '{"calls": 1, "input_tokens": 666, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 65.66311500000666, "lock_wait_ms": 0.9595869998975104, "trajectories_created": 1, "memory_apply_ms": 20.98571900000934, "total_ms": 1119.1716194152832, "post_apply_ms": 8.799314498901367}', '[]', NULL, NULL, 1798684909.5084572);
INSERT INTO public.steps VALUES (3, 'trajectory', '{"lock_wait_ms": 0.7988160000422795, "trajectories_created": 1, "memory_apply_ms": 16.869000999804484, "total_ms": 32.33786424001058, "post_apply_ms": 4.830320676167806}', '[]', NULL, NULL, 1798684908.7298357);
INSERT INTO public.steps VALUES (4, 'trajectory', '{"lock_wait_ms": 1.3276360000418208, "trajectories_created": 1, "memory_apply_ms": 8.89058899997508, "total_ms": 21.908243497212727, "post_apply_ms": 4.830320676167806}', '[]', NULL, NULL, 1798684908.7604866);
INSERT INTO public.steps VALUES (10, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 2.228201999969315, "calls": 1, "input_tokens": 733, "output_tokens": 148, "cached_tokens": 0, "llm_ms": 6.446431999847846, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 33.53630199990221, "total_ms": 85.18052101135254, "post_apply_ms": 8.799314498901367}', '[]', NULL, NULL, 1798684910.638607);
INSERT INTO public.steps VALUES (6, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 1.992760999883103, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 26.102210999852105, "total_ms": 45.28208573659261, "post_apply_ms": 4.830320676167806}', '[]', NULL, NULL, 1798684908.8123798);
INSERT INTO public.steps VALUES (7, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 1.5352039997651445, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 18.87696100016001, "total_ms": 31.043251355489094, "post_apply_ms": 4.830320676167806}', '[]', NULL, NULL, 1798684908.8549552);
INSERT INTO public.steps VALUES (5, 'trajectory', '{"lock_wait_ms": 0.7193270000698249, "trajectories_created": 1, "memory_apply_ms": 10.292674000083935, "total_ms": 21.608551343282063, "post_apply_ms": 4.830320676167806}', '[]', NULL, NULL, 1798684908.77944);
INSERT INTO public.steps VALUES (8, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 1.43999600004463, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 16.870882999910464, "total_ms": 29.088457425435383, "post_apply_ms": 4.830320676167806}', '[]', NULL, NULL, 1798684908.8825989);
INSERT INTO public.steps VALUES (11, 'trajectory', '{"calls": 1, "input_tokens": 666, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 5.659918999981528, "lock_wait_ms": 1.2429680000423105, "trajectories_created": 1, "memory_apply_ms": 12.213731999963784, "total_ms": 35.03131866455078, "post_apply_ms": 7.968425750732422}', '[]', NULL, NULL, 1798684911.063937);
INSERT INTO public.steps VALUES (12, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 1.8858610001188936, "calls": 1, "input_tokens": 823, "output_tokens": 121, "cached_tokens": 0, "llm_ms": 5.940184000110094, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 19.42017700002907, "total_ms": 43.91741752624512, "post_apply_ms": 7.968425750732422}', '[]', NULL, NULL, 1798684911.109564);
INSERT INTO public.steps VALUES (16, 'trajectory', '{"calls": 1, "input_tokens": 666, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 9.544253000058234, "lock_wait_ms": 0.9820089999266202, "trajectories_created": 1, "memory_apply_ms": 21.000436999884187, "total_ms": 105.51095008850098, "post_apply_ms": 9.013652801513672}', '[]', NULL, NULL, 1798684911.8024065);
INSERT INTO public.steps VALUES (13, 'trajectory', '{"calls": 1, "input_tokens": 666, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 4.6162749999894, "lock_wait_ms": 1.1225419998481811, "trajectories_created": 1, "memory_apply_ms": 9.996941000053994, "total_ms": 30.20298480987549, "post_apply_ms": 7.813811302185059}', '[]', NULL, NULL, 1798684911.3631227);
INSERT INTO public.steps VALUES (14, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 1.8697420000535203, "calls": 1, "input_tokens": 916, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 5.785965000086435, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 16.084310999985973, "total_ms": 41.01359844207764, "post_apply_ms": 7.813811302185059}', '[]', NULL, NULL, 1798684911.4007468);
INSERT INTO public.steps VALUES (15, 'other', '{}', '[]', NULL, NULL, 1798684911.525914);
INSERT INTO public.steps VALUES (17, 'experience_single', '{"input_trajectories": 1, "lock_wait_ms": 1.5824039999188244, "calls": 1, "input_tokens": 919, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 14.6231539999917, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 21.14422700014984, "total_ms": 79.67567443847656, "post_apply_ms": 9.013652801513672}', '[]', 'Its edits wait for approval; `ov review` shows them.', NULL, 1798684911.9171317);
INSERT INTO public.task_steps VALUES ('89a23fc5bbe64c89', 1);
INSERT INTO public.task_steps VALUES ('89a23fc5bbe64c89', 2);
INSERT INTO public.task_steps VALUES ('b05a3a43e1884a59', 3);
INSERT INTO public.task_steps VALUES ('80bdc385e89f4190', 4);
INSERT INTO public.task_steps VALUES ('22642ac19b4d4c51', 5);
INSERT INTO public.task_steps VALUES ('b05a3a43e1884a59', 6);
INSERT INTO public.task_steps VALUES ('80bdc385e89f4190', 7);
INSERT INTO public.task_steps VALUES ('22642ac19b4d4c51', 8);
INSERT INTO public.task_steps VALUES ('4446c462811b4a4f', 9);
INSERT INTO public.task_steps VALUES ('4446c462811b4a4f', 10);
INSERT INTO public.task_steps VALUES ('de44d75a33954483', 11);
INSERT INTO public.task_steps VALUES ('de44d75a33954483', 12);
INSERT INTO public.task_steps VALUES ('121821a167fb4408', 13);
INSERT INTO public.task_steps VALUES ('121821a167fb4408', 14);
INSERT INTO public.task_steps VALUES ('8cad6d65c92b42e1', 16);
INSERT INTO public.task_steps VALUES ('8cad6d65c92b42e1', 17);
INSERT INTO public.tasks VALUES ('89a23fc5bbe64c89', 1, 1, 1, 'ef940f82041f4a80', true, 'builtin', 'per_trajectory', 5, false, false, 0, NULL, 'completed', 'done', false, 1, NULL, NULL, NULL, NULL, 1, 1798684908.0560288, 1798684908.0560288, 1798684908.423216);
INSERT INTO public.tasks VALUES ('4446c462811b4a4f', 3, 6, 5, NULL, false, 'llm', 'per_trajectory', 5, false, false, 0, NULL, 'completed', 'done', false, 1, NULL, NULL, NULL, NULL, 6, 1798684909.3641403, 1798684909.3641403, 1798684910.755083);
INSERT INTO public.tasks VALUES ('de44d75a33954483', 3, 7, 6, NULL, false, 'llm', 'per_trajectory', 5, false, false, 0, NULL, 'completed', 'done', false, 1, NULL, NULL, NULL, NULL, 7, 1798684910.793698, 1798684910.793698, 1798684911.1813772);
INSERT INTO public.tasks VALUES ('121821a167fb4408', 3, 8, 7, NULL, false, 'llm', 'per_trajectory', 5, false, false, 0, NULL, 'completed', 'done', false, 1, NULL, NULL, NULL, NULL, 8, 1798684911.3143532, 1798684911.3143532, 1798684911.4686885);
INSERT INTO public.tasks VALUES ('b05a3a43e1884a59', 2, 3, 2, '4a3700026133448a', true, 'builtin', 'per_trajectory', 5, false, false, 0, NULL, 'completed', 'done', false, 1, NULL, NULL, NULL, NULL, 2, 1798684908.5709782, 1798684908.5709782, 1798684908.9578154);
INSERT INTO public.tasks VALUES ('80bdc385e89f4190', 2, 4, 3, '4a3700026133448a', true, 'builtin', 'per_trajectory', 5, false, false, 0, NULL, 'completed', 'done', false, 1, NULL, NULL, NULL, NULL, 3, 1798684908.6346905, 1798684908.6346905, 1798684908.9606173);
INSERT INTO public.tasks VALUES ('22642ac19b4d4c51', 2, 5, 4, '4a3700026133448a', true, 'builtin', 'per_trajectory', 5, false, false, 0, NULL, 'cancelled', 'done', false, 1, NULL, NULL, NULL, NULL, 5, 1798684908.656909, 1798684908.656909, 1798684909.0906248);
INSERT INTO public.tasks VALUES ('8cad6d65c92b42e1', 3, 10, 8, NULL, false, 'llm', 'per_trajectory', 5, true, false, 0, NULL, 'completed', 'done', false, 1, NULL, NULL, NULL, NULL, 9, 1798684911.6660368, 1798684911.6660368, 1798684912.0254958);
INSERT INTO public.tasks VALUES ('7fc7623c70734083', 1, 11, 9, NULL, false, 'builtin', 'per_trajectory', 5, false, false, 0, NULL, 'pending', 'extract', false, 0, NULL, NULL, NULL, NULL, NULL, 1798684912.1322327, 1798684912.1322327, 1798684912.1322327);
INSERT INTO public.trajectories VALUES (2, '89a23fc5bbe64c89', '{"name":"ship_parcel","task":"Please ship parcel.","outcome":"success","steps":["`ship_parcel`"],"tools":["ship_parcel"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"purpose","text":"The task calls for `ship_parcel`."},{"section":"Situation","key":"request:8f15e37d","text":"A user asked: “Please ship parcel.”"},{"section":"Approach","key":"call","text":"Call `ship_parcel`."}]}', true, 'done', 0);
INSERT INTO public.trajectories VALUES (16, '4446c462811b4a4f', '{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6}', false, 'done', 0);
INSERT INTO public.trajectories VALUES (19, 'de44d75a33954483', '{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"],"first_message":1,"last_message":6}', false, 'done', 0);
INSERT INTO public.trajectories VALUES (5, 'b05a3a43e1884a59', '{"name":"run_tests","task":"Run the tests.","outcome":"success","steps":["`make test`"],"tools":["Bash"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"purpose","text":"You need to run the tests."},{"section":"Situation","key":"request:db3efb3b","text":"A user asked: “Run the tests.”"},{"section":"Approach","key":"command:68056a2a","text":"`make test` has worked here."}]}', true, 'done', 0);
INSERT INTO public.trajectories VALUES (7, '80bdc385e89f4190', '{"name":"build_project","task":"Build the project.","outcome":"success","steps":["`make build`"],"tools":["shell"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"purpose","text":"You need to build the project."},{"section":"Situation","key":"request:cbb09b77","text":"A user asked: “Build the project.”"},{"section":"Approach","key":"command:4f843b84","text":"`make build` has worked here."}]}', true, 'done', 0);
INSERT INTO public.trajectories VALUES (9, '22642ac19b4d4c51', '', true, 'done', 0);
INSERT INTO public.trajectories VALUES (22, '121821a167fb4408', '{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6}', false, 'done', 0);
INSERT INTO public.trajectories VALUES (24, '8cad6d65c92b42e1', '{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6}', false, 'done', 0);
SELECT pg_catalog.setval('public.archives_id_seq', 9, true);
SELECT pg_catalog.setval('public.documents_id_seq', 24, true);
SELECT pg_catalog.setval('public.hand_edits_id_seq', 1, true);
SELECT pg_catalog.setval('public.requests_id_seq', 3, true);
SELECT pg_catalog.setval('public.revisions_id_seq', 11, true);
SELECT pg_catalog.setval('public.scopes_id_seq', 3, true);
SELECT pg_catalog.setval('public.sessions_id_seq', 11, true);
SELECT pg_catalog.setval('public.steps_id_seq', 17, true);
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
ALTER TABLE ONLY public.trajectories
    ADD CONSTRAINT trajectories_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.trials
    ADD CONSTRAINT trials_pkey PRIMARY KEY (scope_id, card_id, rate, withheld);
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
CREATE INDEX ix_tasks_session_id ON public.tasks USING btree (session_id);
CREATE INDEX messages_by_archive ON public.messages USING btree (archive_id, session_id, seq);
CREATE INDEX revisions_by_review ON public.revisions USING btree (review, card_id);
CREATE INDEX tasks_by_import ON public.tasks USING btree (import_id, status);
CREATE INDEX tasks_by_phase ON public.tasks USING btree (phase, finished, paused, bulk, archive_id);
CREATE INDEX tasks_by_scope ON public.tasks USING btree (scope_id, status);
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
ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_scope_id_fkey FOREIGN KEY (scope_id) REFERENCES public.scopes(id);
ALTER TABLE ONLY public.exposures
    ADD CONSTRAINT exposures_card_id_fkey FOREIGN KEY (card_id) REFERENCES public.cards(id);
ALTER TABLE ONLY public.exposures
    ADD CONSTRAINT exposures_scope_id_fkey FOREIGN KEY (scope_id) REFERENCES public.scopes(id);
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
ALTER TABLE ONLY public.trajectories
    ADD CONSTRAINT trajectories_id_fkey FOREIGN KEY (id) REFERENCES public.documents(id);
ALTER TABLE ONLY public.trajectories
    ADD CONSTRAINT trajectories_task_id_fkey FOREIGN KEY (task_id) REFERENCES public.tasks(id);
ALTER TABLE ONLY public.trials
    ADD CONSTRAINT trials_card_id_fkey FOREIGN KEY (card_id) REFERENCES public.cards(id);
ALTER TABLE ONLY public.trials
    ADD CONSTRAINT trials_scope_id_fkey FOREIGN KEY (scope_id) REFERENCES public.scopes(id);

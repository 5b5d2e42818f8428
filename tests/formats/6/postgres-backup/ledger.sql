BEGIN TRANSACTION;
CREATE TABLE api_keys (
	id TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	account TEXT NOT NULL, 
	name TEXT NOT NULL, 
	project TEXT, 
	user TEXT, 
	role TEXT, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (digest)
);
INSERT INTO "api_keys" VALUES('6b64cb90','fcc4d8662bc592b3da7ddc908266d7eb99f47f77132ab0203afc3737cec97b50','default','deploys',NULL,NULL,NULL,1.79870083819253802296e+09);
CREATE TABLE archives (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	session_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	outcome TEXT, 
	summary TEXT, 
	occurred_at DOUBLE NOT NULL, 
	imported TEXT, 
	reading TEXT, 
	is_folded BOOLEAN NOT NULL, 
	filed BOOLEAN NOT NULL, 
	UNIQUE (session_id, number), 
	FOREIGN KEY(session_id) REFERENCES sessions (id)
);
INSERT INTO "archives" VALUES(1,1,1,'b6f31f0c4bcfaed12d7755aa5b58a037',NULL,'The user said: “Please ship parcel.”
The agent''s last changes: ship_parcel {}
The agent''s last reply: “Done.”',1767571200.0,'49ffc01d49f87465e66a4345361a9338
f80db5a153d7cfc88cdd0537b55b21fe
d5f8aa6384ffe9672462252542428b3b
24094c4dfdc5cc8c1f7e167eed1844c9','current',0,1);
INSERT INTO "archives" VALUES(2,3,1,'7a8df2a794ea2a2ba747a9ab8e523867',NULL,'The user said: “Run the tests.”
The agent''s last changes: make test',1.79870083746086406703e+09,'f17e50db1e1e39383996dd15833457f6
323cc7fa43d2adfb7e15ff07be0948a6
eaf51f215f34f953a12af6403d18707e','current',0,1);
INSERT INTO "archives" VALUES(3,4,1,'876702bfe3456fa2049f45a990f95630',NULL,'The user said: “Build the project.”
The agent''s last changes: make build',1767517200.0,'a16812ee48c77dcaf3f45275b0b82ac2
5574e1ca693de190f57ac507c89fbdf9
e389844e561824bbe575c75e573f14a8','current',0,1);
INSERT INTO "archives" VALUES(4,5,1,'',NULL,NULL,1.79870083746122097967e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(5,6,1,'4df6004b97d45b8fae8223e6d359db54','success','The agent called accept_parcel.',1768035600.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(6,7,1,'cee64c5594f097090e3b27231a176948','success','The agent called return_parcel.',1768035600.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(7,8,1,'71d9d0b992d10a1efdb752a2d0c2f8f1','success','The agent called accept_parcel.',1768122000.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(8,10,1,'cbdcf7458bb1bba7a3055665733af93c','success','The agent called accept_parcel.',1768208400.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(9,11,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79870084204501104355e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(10,12,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79870084248911762244e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(11,13,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79870084330344104763e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(12,14,1,'588c989fcfaaf0745dd1b4e5919433c5','success','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success',1.79870084393976807594e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(13,15,1,'588c989fcfaaf0745dd1b4e5919433c5','success','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success',1.7987008443173754215e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(14,16,1,'b6f31f0c4bcfaed12d7755aa5b58a037',NULL,NULL,1767690000.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(15,17,1,'41f7dac3476699c07100e78325ed202d',NULL,NULL,1.79870084468967771527e+09,NULL,'current',0,1);
CREATE TABLE card_sources (
	card_id INTEGER NOT NULL, 
	trajectory_id INTEGER NOT NULL, 
	fallback BOOLEAN NOT NULL, 
	occurred_at DOUBLE NOT NULL, 
	PRIMARY KEY (card_id, trajectory_id), 
	FOREIGN KEY(card_id) REFERENCES cards (id), 
	FOREIGN KEY(trajectory_id) REFERENCES trajectories (id)
);
INSERT INTO "card_sources" VALUES(3,2,0,1767571200.0);
INSERT INTO "card_sources" VALUES(12,5,0,1.79870083746086406703e+09);
INSERT INTO "card_sources" VALUES(13,8,0,1767517200.0);
INSERT INTO "card_sources" VALUES(21,20,0,1768035600.0);
INSERT INTO "card_sources" VALUES(24,23,0,1768035600.0);
INSERT INTO "card_sources" VALUES(21,26,0,1768122000.0);
INSERT INTO "card_sources" VALUES(31,30,0,1.79870084204501104355e+09);
INSERT INTO "card_sources" VALUES(31,33,0,1.79870084248911809923e+09);
INSERT INTO "card_sources" VALUES(31,35,0,1.79870084330344104763e+09);
INSERT INTO "card_sources" VALUES(38,37,0,1.79870084393976807594e+09);
INSERT INTO "card_sources" VALUES(38,40,0,1.79870084431737494463e+09);
CREATE TABLE cards (
	id INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	written_state TEXT, 
	successor_id INTEGER, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES documents (id), 
	FOREIGN KEY(successor_id) REFERENCES documents (id)
);
INSERT INTO "cards" VALUES(3,'{"name":"ship_parcel","lessons":[{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","support":1,"as_of":"2026-01-05T00:00:00Z"}],"next_id":3,"learners":["builtin"]}','{"name":"ship_parcel","lessons":[{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","support":1,"as_of":"2026-01-05T00:00:00Z"}],"next_id":3,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(12,'{"name":"run_tests","lessons":[{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","support":1,"as_of":"2026-12-31T07:07:17.460864Z"}],"next_id":2,"learners":["builtin"]}','{"name":"run_tests","lessons":[{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","support":1,"as_of":"2026-12-31T07:07:17.460864Z"}],"next_id":2,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(13,'{"name":"build_project","lessons":[{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":2,"learners":["builtin"]}','{"name":"build_project","lessons":[{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":2,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(14,'{"name":"/14"}',NULL,NULL);
INSERT INTO "cards" VALUES(17,'{"name":".profile","lessons":[{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true}],"next_id":2}','{"name":".profile","lessons":[{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true}],"next_id":2}',NULL);
INSERT INTO "cards" VALUES(21,'{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":8,"learners":["llm"]}','{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":8,"learners":["llm"]}',NULL);
INSERT INTO "cards" VALUES(24,'{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}','{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}',NULL);
INSERT INTO "cards" VALUES(31,'{"name":"refund_order","lessons":[{"id":1,"section":"Situation","text":"A customer wants a refund.","support":3,"as_of":"2026-12-31T07:07:23.303441Z"},{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":3,"as_of":"2026-12-31T07:07:23.303441Z"}],"next_id":3,"learners":["llm"],"audiences":{"0":{"wording":"f89ffa87"},"1":{"wording":"18ae6538","users":[4,6,7]},"2":{"wording":"73c6afe4","users":[4,6,7]}}}','{"name":"refund_order","lessons":[{"id":1,"section":"Situation","text":"A customer wants a refund.","support":3,"as_of":"2026-12-31T07:07:23.303441Z"},{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":3,"as_of":"2026-12-31T07:07:23.303441Z"}],"next_id":3,"learners":["llm"],"audiences":{"0":{"wording":"f89ffa87"},"1":{"wording":"18ae6538","users":[4,6,7]},"2":{"wording":"73c6afe4","users":[4,6,7]}}}',NULL);
INSERT INTO "cards" VALUES(38,'{"name":"cancel_booking","lessons":[{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":2,"as_of":"2026-12-31T07:07:24.317375Z"}],"next_id":2,"learners":["builtin"],"audiences":{"0":{"wording":"7c170977"},"1":{"wording":"eeea192b","users":[4,6]}}}','{"name":"cancel_booking","lessons":[{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":2,"as_of":"2026-12-31T07:07:24.317375Z"}],"next_id":2,"learners":["builtin"],"audiences":{"0":{"wording":"7c170977"},"1":{"wording":"eeea192b","users":[4,6]}}}',NULL);
CREATE TABLE controls (
	scope_id INTEGER NOT NULL, 
	session TEXT NOT NULL, 
	withheld BOOLEAN NOT NULL, 
	rate DOUBLE NOT NULL, 
	succeeded BOOLEAN, 
	PRIMARY KEY (scope_id, session), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id)
)
 WITHOUT ROWID

;
CREATE TABLE documents (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope_id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	name TEXT NOT NULL, 
	content TEXT, 
	cues TEXT NOT NULL, 
	dated DOUBLE NOT NULL, 
	change INTEGER NOT NULL, 
	written_digest TEXT, 
	dirty BOOLEAN NOT NULL, 
	parent_id INTEGER, 
	harmful BOOLEAN NOT NULL, 
	UNIQUE (scope_id, kind, name), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id), 
	UNIQUE (change)
);
INSERT INTO "documents" VALUES(1,1,'episode','s0/1','The user said: “Please ship parcel.”
The agent''s last changes: ship_parcel {}
The agent''s last reply: “Done.”','[{"name":"","task":"","outcome":"unknown","tools":[]}]',1767571200.0,1,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(2,1,'trajectory','ship_parcel-f3aecf97d9a8','---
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
','[{"name":"ship_parcel","task":"Please ship parcel.","outcome":"unknown","tools":["ship_parcel"]}]',1767571200.0,2,'ca29a6aee504210922207ae26c973f14',0,NULL,0);
INSERT INTO "documents" VALUES(3,1,'experience','ship_parcel','---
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
','[{"name":"ship_parcel","task":"Please ship parcel.","outcome":"unknown","tools":["ship_parcel"]}]',1767571200.0,4,'aa3362d84e1469d4aae041ad71dcb2e8',0,NULL,0);
INSERT INTO "documents" VALUES(4,2,'episode','claude/1','The user said: “Run the tests.”
The agent''s last changes: make test','[{"name":"","task":"","outcome":"unknown","tools":[]}]',1.79870083746086406703e+09,5,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(5,2,'trajectory','run_tests-04bf1f46ad6f','---
name: run_tests
kind: trajectory
learner: builtin
outcome: unknown
date: ''2026-12-31T07:07:17+00:00''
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
','[{"name":"run_tests","task":"Run the tests","outcome":"unknown","tools":["make test"]}]',1.79870083746086406703e+09,6,'7b5d1b91f6a3f17971a67fe6cbbe8152',0,NULL,0);
INSERT INTO "documents" VALUES(6,2,'trajectory','work_on_files-1083c9cca40f','---
name: work_on_files
kind: trajectory
learner: builtin
outcome: unknown
date: ''2026-12-31T07:07:17+00:00''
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
','[{"name":"work_on_files","task":"Run the tests.","outcome":"unknown","tools":["Bash"]}]',1.79870083746086406703e+09,7,'cab60596660aaf5c37bca58badd5ce6a',0,NULL,0);
INSERT INTO "documents" VALUES(7,2,'episode','codex/1','The user said: “Build the project.”
The agent''s last changes: make build','[{"name":"","task":"","outcome":"unknown","tools":[]}]',1767517200.0,8,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(8,2,'trajectory','build_project-0f41388d1587','---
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
','[{"name":"build_project","task":"Build the project","outcome":"unknown","tools":["make build"]}]',1767517200.0,9,'1684a2ed209c8f8b3f58ae005fa5bfc1',0,NULL,0);
INSERT INTO "documents" VALUES(9,2,'trajectory','work_on_files-01cd9a2c38b7','---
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
','[{"name":"work_on_files","task":"Build the project.","outcome":"unknown","tools":["shell"]}]',1767517200.0,10,'4f85096c701d6fbdae74711b1c8750f6',0,NULL,0);
INSERT INTO "documents" VALUES(10,2,'episode','/10',NULL,'[]',0.0,20,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(11,2,'trajectory','/11',NULL,'[]',0.0,21,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(12,2,'experience','run_tests','---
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
','[{"name":"run_tests","task":"Run the tests","outcome":"unknown","tools":["make test"]}]',1.79870083746086406703e+09,14,'07aa6c4d33a506e033472f4f63af5487',0,NULL,0);
INSERT INTO "documents" VALUES(13,2,'experience','build_project','---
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
','[{"name":"build_project","task":"Build the project","outcome":"unknown","tools":["make build"]}]',1767517200.0,16,'243ab7c0725be209cc305961cae6590d',0,NULL,0);
INSERT INTO "documents" VALUES(14,2,'experience','/14',NULL,'[]',0.0,24,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(15,2,'note','Others/releases','Releases go out on Tuesdays.
','[]',1.79870083872046399118e+09,26,'6da2e7c9ba17b5bd563953ad7d34c5af',0,NULL,0);
INSERT INTO "documents" VALUES(16,2,'section','/15/48209b4bbbe7bd03148c6f4eb9853f19','Releases go out on Tuesdays.','[{"name":"releases","task":"","outcome":"unknown","tools":[]}]',1.79870083872046399118e+09,27,NULL,0,15,0);
INSERT INTO "documents" VALUES(17,2,'profile','.profile','---
kind: profile
learner: hand
source_count: 0
source_trajectories: []
---

## User

## Preferences

- Always sign release tags.

## Project
','[]',1.79870083887719869617e+09,29,'55eacd5c4c018b46d3f005d257f2150e',0,NULL,0);
INSERT INTO "documents" VALUES(18,2,'fact','/17/df5963e0cdf277623a212c1551a23862','Always sign release tags.','[{"name":"","task":"","outcome":"unknown","tools":[]}]',0.0,30,NULL,0,17,0);
INSERT INTO "documents" VALUES(19,3,'episode','accept_parcel/1','The agent called accept_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768035600.0,31,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(20,3,'trajectory','accept_parcel-123199f90de6','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768035600.0,32,'e3fae859534e78a45059ee56c3a6c5b5',0,NULL,0);
INSERT INTO "documents" VALUES(21,3,'experience','accept_parcel','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]},{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768122000.0,43,'c306c8bb9840d7c75f8c8cbe3dc56a4d',0,NULL,0);
INSERT INTO "documents" VALUES(22,3,'episode','return_parcel/1','The agent called return_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768035600.0,35,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(23,3,'trajectory','return_parcel-8f0b83990420','---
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
','[{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"]}]',1768035600.0,36,'ece460e818bf874c578fab2911d32384',0,NULL,0);
INSERT INTO "documents" VALUES(24,3,'experience','return_parcel','---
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
','[{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"]}]',1768035600.0,38,'5da0ab5d6b5a511a4f9bb611c641a018',0,NULL,0);
INSERT INTO "documents" VALUES(25,3,'episode','again/1','The agent called accept_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768122000.0,40,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(26,3,'trajectory','accept_parcel-ad388efabf8f','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768122000.0,41,'36f703ed8bc8eb4d8a52049b37ca48f6',0,NULL,0);
INSERT INTO "documents" VALUES(27,3,'episode','reviewed/1','The agent called accept_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768208400.0,44,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(28,3,'trajectory','accept_parcel-c4ebd74c603c','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768208400.0,45,'74b9beb7d47c2c9263fa53eae356f9e8',0,NULL,0);
INSERT INTO "documents" VALUES(29,4,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79870084204501104355e+09,46,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(30,4,'trajectory','refund_order-8b445a2a6326','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T07:07:22+00:00''
archive: viking://user/ann/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.79870084204501104355e+09,47,'24211439a4dc7b4d1af31f37bf48e90e',0,NULL,0);
INSERT INTO "documents" VALUES(31,5,'experience','refund_order','---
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
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"","task":"refund order\nA customer wants a refund.\nIf the order is over 30 days old, decline it and do not call `refund_order`.","outcome":"unknown","tools":[]}]',1.79870084330344104763e+09,55,'74c60d002c225a7791ce9a5f2fed4799',0,NULL,0);
INSERT INTO "documents" VALUES(32,6,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79870084248911809923e+09,50,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(33,6,'trajectory','refund_order-53eed2c2d59c','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T07:07:22+00:00''
archive: viking://user/bob/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.79870084248911809923e+09,51,'41edb2c59ab82f0e227cccbb2c0c1be9',0,NULL,0);
INSERT INTO "documents" VALUES(34,7,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79870084330344104763e+09,53,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(35,7,'trajectory','refund_order-bd11e88328c9','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T07:07:23+00:00''
archive: viking://user/cy/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.79870084330344104763e+09,54,'27d2cc8fff9fca70842d8b3ee38dfce8',0,NULL,0);
INSERT INTO "documents" VALUES(36,4,'episode','cancel/1','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79870084393976807594e+09,56,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(37,4,'trajectory','cancel_booking-84e7fe6541ef','---
name: cancel_booking
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T07:07:23+00:00''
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
','[{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","tools":["cancel_booking"]}]',1.79870084393976807594e+09,57,'6aaed61b82113af807cbdfed1e9b3f42',0,NULL,0);
INSERT INTO "documents" VALUES(38,5,'experience','cancel_booking','---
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
','[{"name":"cancel_booking","task":"","outcome":"success","tools":["cancel_booking"]},{"name":"cancel_booking","task":"","outcome":"success","tools":["cancel_booking"]},{"name":"","task":"cancel booking\nCall `cancel_booking`.","outcome":"unknown","tools":[]}]',1.79870084431737494463e+09,62,'99cea358e6af988c176d45119ffce21e',0,NULL,0);
INSERT INTO "documents" VALUES(39,6,'episode','cancel/1','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79870084431737494463e+09,60,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(40,6,'trajectory','cancel_booking-0429b033b7d0','---
name: cancel_booking
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T07:07:24+00:00''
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
','[{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","tools":["cancel_booking"]}]',1.79870084431737494463e+09,61,'3cda5ccaf3b9cd56dc4828f3206ad7ae',0,NULL,0);
CREATE TABLE exposures (
	scope_id INTEGER NOT NULL, 
	session TEXT NOT NULL, 
	card_id INTEGER NOT NULL, 
	withheld BOOLEAN NOT NULL, 
	rate DOUBLE NOT NULL, 
	succeeded BOOLEAN, 
	PRIMARY KEY (scope_id, session, card_id), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id), 
	FOREIGN KEY(card_id) REFERENCES cards (id)
)
 WITHOUT ROWID

;
INSERT INTO "exposures" VALUES(3,'7aada0167f2558fc5f824e807c30a6f7',21,0,0.0,NULL);
CREATE TABLE feedback (
	session_id INTEGER NOT NULL, 
	score DOUBLE, 
	comment TEXT NOT NULL, 
	is_shared BOOLEAN NOT NULL, 
	imported_outcome TEXT, 
	changes INTEGER NOT NULL, 
	PRIMARY KEY (session_id), 
	FOREIGN KEY(session_id) REFERENCES sessions (id)
);
CREATE TABLE forgotten (
	scope_id INTEGER NOT NULL, 
	identity TEXT NOT NULL, 
	session_id INTEGER NOT NULL, 
	whole BOOLEAN NOT NULL, 
	PRIMARY KEY (scope_id, identity), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id), 
	FOREIGN KEY(session_id) REFERENCES sessions (id)
)
 WITHOUT ROWID

;
INSERT INTO "forgotten" VALUES(2,'6095f5b8a937527ba3261f7dd4714423',5,1);
INSERT INTO "forgotten" VALUES(2,'8658256f3a0a7a8156365796607bdaa9',5,1);
INSERT INTO "forgotten" VALUES(2,'9581a70c13fc66150cf1b43fc25c14e3',5,0);
INSERT INTO "forgotten" VALUES(2,'a722b0d893a5376c2f6aaf8e77f65b24',5,0);
INSERT INTO "forgotten" VALUES(2,'b89049e0d502e814701c6f04e19e14c1',5,0);
CREATE TABLE hand_edits (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	path TEXT NOT NULL, 
	problem TEXT, 
	UNIQUE (path)
);
CREATE TABLE imports (
	id TEXT NOT NULL, 
	account TEXT NOT NULL, 
	user TEXT NOT NULL, 
	state TEXT NOT NULL, 
	heard_at DOUBLE NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "imports" VALUES('6dc75cc362a74b8c','default','default','done',1.7987008373974606991e+09,1.79870083685912036898e+09);
INSERT INTO "imports" VALUES('9f20d281cfee4e58','default','default','done',1.79870083815675234793e+09,1.79870083749249792099e+09);
INSERT INTO "imports" VALUES('21be431c4c0c4ed1','default','default','done',1.79870083882158684727e+09,1.79870083872466468817e+09);
CREATE TABLE lesson_sources (
	card_id INTEGER NOT NULL, 
	lesson_id INTEGER NOT NULL, 
	trajectory_id INTEGER NOT NULL, 
	wrote BOOLEAN NOT NULL, 
	PRIMARY KEY (card_id, lesson_id, trajectory_id), 
	FOREIGN KEY(card_id) REFERENCES cards (id), 
	FOREIGN KEY(trajectory_id) REFERENCES trajectories (id)
);
INSERT INTO "lesson_sources" VALUES(3,1,2,1);
INSERT INTO "lesson_sources" VALUES(3,2,2,1);
INSERT INTO "lesson_sources" VALUES(12,1,5,1);
INSERT INTO "lesson_sources" VALUES(13,1,8,1);
INSERT INTO "lesson_sources" VALUES(21,1,20,1);
INSERT INTO "lesson_sources" VALUES(21,2,20,1);
INSERT INTO "lesson_sources" VALUES(21,3,20,1);
INSERT INTO "lesson_sources" VALUES(21,4,20,1);
INSERT INTO "lesson_sources" VALUES(21,5,20,1);
INSERT INTO "lesson_sources" VALUES(24,1,23,1);
INSERT INTO "lesson_sources" VALUES(24,2,23,1);
INSERT INTO "lesson_sources" VALUES(24,3,23,1);
INSERT INTO "lesson_sources" VALUES(24,4,23,1);
INSERT INTO "lesson_sources" VALUES(21,2,26,0);
INSERT INTO "lesson_sources" VALUES(31,1,30,1);
INSERT INTO "lesson_sources" VALUES(31,2,30,1);
INSERT INTO "lesson_sources" VALUES(31,1,33,0);
INSERT INTO "lesson_sources" VALUES(31,2,33,0);
INSERT INTO "lesson_sources" VALUES(31,1,35,0);
INSERT INTO "lesson_sources" VALUES(31,2,35,0);
INSERT INTO "lesson_sources" VALUES(38,1,37,1);
INSERT INTO "lesson_sources" VALUES(38,1,40,0);
CREATE TABLE messages (
	session_id INTEGER NOT NULL, 
	seq INTEGER NOT NULL, 
	archive_id INTEGER, 
	body TEXT NOT NULL, 
	PRIMARY KEY (session_id, seq), 
	FOREIGN KEY(session_id) REFERENCES sessions (id), 
	FOREIGN KEY(archive_id) REFERENCES archives (id)
);
INSERT INTO "messages" VALUES(1,1,1,'{"role":"user","parts":[{"text":"Please ship parcel."}],"created_at":"2026-01-05T00:00:00Z"}');
INSERT INTO "messages" VALUES(1,2,1,'{"role":"assistant","parts":[{"call_id":"c1","name":"ship_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(1,3,1,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(2,1,NULL,'{"role":"user","parts":[{"text":"Not yet committed."}]}');
INSERT INTO "messages" VALUES(3,1,2,'{"role":"user","parts":[{"text":"Run the tests."}],"created_at":"2026-12-31T07:07:17.460864Z"}');
INSERT INTO "messages" VALUES(3,2,2,'{"role":"assistant","parts":[{"call_id":"t1","name":"Bash","input":{"command":"make test"},"output":"12 passed"}],"created_at":"2026-12-31T07:07:17.460864Z"}');
INSERT INTO "messages" VALUES(6,1,5,'{"role":"user","parts":[{"text":"Please accept parcel. It is day 10."}],"created_at":"2026-01-10T09:00:00Z"}');
INSERT INTO "messages" VALUES(4,1,3,'{"role":"user","parts":[{"text":"Build the project."}],"created_at":"2026-01-04T09:00:00Z"}');
INSERT INTO "messages" VALUES(4,2,3,'{"role":"assistant","parts":[{"call_id":"c1","name":"shell","input":{"command":["bash","-lc","make build"]},"output":"Exit code: 0\nOutput:\nbuilt","status":"succeeded"}],"created_at":"2026-01-04T09:00:00Z"}');
INSERT INTO "messages" VALUES(6,2,5,'{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO "messages" VALUES(6,3,5,'{"role":"assistant","parts":[{"call_id":"c2","name":"accept_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO "messages" VALUES(6,4,5,'{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(6,5,5,'{"role":"assistant","parts":[{"call_id":"c4","name":"accept_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(6,6,5,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(7,1,6,'{"role":"user","parts":[{"text":"Please return parcel. It is day 10."}],"created_at":"2026-01-10T09:00:00Z"}');
INSERT INTO "messages" VALUES(7,2,6,'{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO "messages" VALUES(7,3,6,'{"role":"assistant","parts":[{"call_id":"c2","name":"return_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO "messages" VALUES(7,4,6,'{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(7,5,6,'{"role":"assistant","parts":[{"call_id":"c4","name":"return_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(7,6,6,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(8,1,7,'{"role":"user","parts":[{"text":"Please accept parcel. It is day 11."}],"created_at":"2026-01-11T09:00:00Z"}');
INSERT INTO "messages" VALUES(8,2,7,'{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO "messages" VALUES(8,3,7,'{"role":"assistant","parts":[{"call_id":"c2","name":"accept_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO "messages" VALUES(8,4,7,'{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(8,5,7,'{"role":"assistant","parts":[{"call_id":"c4","name":"accept_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(8,6,7,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(9,1,NULL,'{"role":"user","parts":[{"text":"Please weigh parcel."}]}');
INSERT INTO "messages" VALUES(9,2,NULL,'{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{}}]}');
INSERT INTO "messages" VALUES(10,1,8,'{"role":"user","parts":[{"text":"Please accept parcel. It is day 12."}],"created_at":"2026-01-12T09:00:00Z"}');
INSERT INTO "messages" VALUES(10,2,8,'{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO "messages" VALUES(10,3,8,'{"role":"assistant","parts":[{"call_id":"c2","name":"accept_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO "messages" VALUES(10,4,8,'{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(10,5,8,'{"role":"assistant","parts":[{"call_id":"c4","name":"accept_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(10,6,8,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(11,1,9,'{"role":"user","parts":[{"text":"Please refund order."}]}');
INSERT INTO "messages" VALUES(11,2,9,'{"role":"assistant","parts":[{"call_id":"c1","name":"refund_order","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(11,3,9,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(12,1,10,'{"role":"user","parts":[{"text":"Please refund order."}]}');
INSERT INTO "messages" VALUES(12,2,10,'{"role":"assistant","parts":[{"call_id":"c1","name":"refund_order","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(12,3,10,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(13,1,11,'{"role":"user","parts":[{"text":"Please refund order."}]}');
INSERT INTO "messages" VALUES(13,2,11,'{"role":"assistant","parts":[{"call_id":"c1","name":"refund_order","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(13,3,11,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(14,1,12,'{"role":"user","parts":[{"text":"Please cancel booking."}]}');
INSERT INTO "messages" VALUES(14,2,12,'{"role":"assistant","parts":[{"call_id":"c1","name":"cancel_booking","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(14,3,12,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(15,1,13,'{"role":"user","parts":[{"text":"Please cancel booking."}]}');
INSERT INTO "messages" VALUES(15,2,13,'{"role":"assistant","parts":[{"call_id":"c1","name":"cancel_booking","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(15,3,13,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(16,1,14,'{"role":"user","parts":[{"text":"Please ship parcel."}],"created_at":"2026-01-06T09:00:00Z"}');
INSERT INTO "messages" VALUES(16,2,14,'{"role":"assistant","parts":[{"call_id":"c1","name":"ship_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(16,3,14,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(17,1,15,'{"role":"user","parts":[{"text":"Please cancel booking."}]}');
INSERT INTO "messages" VALUES(17,3,15,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(17,2,15,'{"role":"assistant","parts":[{"call_id":"c1","name":"cancel_booking","input":{},"output":"ok"}]}');
CREATE TABLE meta (
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "meta" VALUES('format','6');
INSERT INTO "meta" VALUES('lease openviking 1 builtin','9de86b8fc21a4aa7a692c20ef1c5526c');
INSERT INTO "meta" VALUES('lease openviking 2 builtin','efbb891a4fbe487697ca7d611c8267f1');
INSERT INTO "meta" VALUES('handbook 2','{"revision":4,"learner":"builtin"}');
INSERT INTO "meta" VALUES('lease openviking 3 llm','700669b911f849ae8433867ef2ad1b66');
INSERT INTO "meta" VALUES('handbook 3','{"spent":7803}');
INSERT INTO "meta" VALUES('lease openviking 5 llm','2ccf5d649a6745b8a47309d0eb01e82f');
INSERT INTO "meta" VALUES('handbook 5','{"spent":5560}');
INSERT INTO "meta" VALUES('lease openviking 5 builtin','62ce5eac8b3348838b1a4b8c99d0bd0d');
INSERT INTO "meta" VALUES('keyword index','{"basis": "976040d140934d33a1f8fa9dfb8c33cf 0 0 4", "build": "dc66cb820ef24d2a93b0cc8f596f5f84", "cursor": 62, "checksums": {}}');
INSERT INTO "meta" VALUES('ledger_id','3e66c745f2e2439c86cf5bf6ff9f4d43');
CREATE TABLE open_calls (
	session_id INTEGER NOT NULL, 
	call TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	PRIMARY KEY (session_id, call, seq), 
	FOREIGN KEY(session_id) REFERENCES sessions (id)
)
 WITHOUT ROWID

;
INSERT INTO "open_calls" VALUES(9,'d0f631ca1ddba8db3bcfcb9e057cdc98',2);
CREATE TABLE origins (
	scope_id INTEGER NOT NULL, 
	origin TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	document_id INTEGER NOT NULL, 
	folder TEXT, 
	PRIMARY KEY (scope_id, origin), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id), 
	FOREIGN KEY(document_id) REFERENCES documents (id)
);
INSERT INTO "origins" VALUES(2,'7c3c36fb485552a42574b375c1255ad9','6da2e7c9ba17b5bd563953ad7d34c5af',15,NULL);
CREATE TABLE quotations (
	quoted_id INTEGER NOT NULL, 
	session_id INTEGER NOT NULL, 
	PRIMARY KEY (quoted_id, session_id), 
	FOREIGN KEY(quoted_id) REFERENCES sessions (id), 
	FOREIGN KEY(session_id) REFERENCES sessions (id)
);
CREATE TABLE requests (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope_id INTEGER NOT NULL, 
	action TEXT NOT NULL, 
	arguments TEXT NOT NULL, 
	state TEXT NOT NULL, 
	result TEXT, 
	error_kind TEXT, 
	error TEXT, 
	not_before DOUBLE NOT NULL, 
	created_at DOUBLE NOT NULL, 
	FOREIGN KEY(scope_id) REFERENCES scopes (id)
);
INSERT INTO "requests" VALUES(1,2,'forget','{}','done','{"paths": [], "documents": [11, 14, 10], "tasks": [], "written": []}',NULL,NULL,1.79870143869158720969e+09,1.79870083825274300576e+09);
INSERT INTO "requests" VALUES(2,2,'remember','{}','done','{"uri": "viking://user/default/memories/profile.md", "text": "Always sign release tags.", "status": "added", "lesson": 1}',NULL,NULL,1.79870143891282677651e+09,1.79870083884427523607e+09);
INSERT INTO "requests" VALUES(3,3,'edit','{}','done','{"changed": true}',NULL,NULL,1.79870144108708715437e+09,0.0);
INSERT INTO "requests" VALUES(4,3,'pin','{}','done','{}',NULL,NULL,1.79870144142244577402e+09,1.79870084136088466647e+09);
CREATE TABLE revision_trajectories (
	revision_id INTEGER NOT NULL, 
	trajectory_id INTEGER NOT NULL, 
	role TEXT NOT NULL, 
	PRIMARY KEY (revision_id, trajectory_id), 
	FOREIGN KEY(revision_id) REFERENCES revisions (id), 
	FOREIGN KEY(trajectory_id) REFERENCES trajectories (id)
);
INSERT INTO "revision_trajectories" VALUES(1,2,'source');
INSERT INTO "revision_trajectories" VALUES(2,5,'source');
INSERT INTO "revision_trajectories" VALUES(3,8,'source');
INSERT INTO "revision_trajectories" VALUES(7,20,'source');
INSERT INTO "revision_trajectories" VALUES(8,23,'source');
INSERT INTO "revision_trajectories" VALUES(10,26,'source');
INSERT INTO "revision_trajectories" VALUES(12,28,'source');
INSERT INTO "revision_trajectories" VALUES(13,30,'source');
INSERT INTO "revision_trajectories" VALUES(14,33,'source');
INSERT INTO "revision_trajectories" VALUES(15,35,'source');
INSERT INTO "revision_trajectories" VALUES(16,37,'source');
INSERT INTO "revision_trajectories" VALUES(17,40,'source');
CREATE TABLE revisions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	card_id INTEGER NOT NULL, 
	step_id INTEGER, 
	import_id TEXT, 
	author TEXT NOT NULL, 
	changes TEXT NOT NULL, 
	details TEXT NOT NULL, 
	supersedes_id INTEGER, 
	review TEXT, 
	created_at DOUBLE NOT NULL, 
	FOREIGN KEY(card_id) REFERENCES cards (id), 
	FOREIGN KEY(step_id) REFERENCES steps (id), 
	FOREIGN KEY(supersedes_id) REFERENCES cards (id)
);
INSERT INTO "revisions" VALUES(1,3,2,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","as_of":"2026-01-05T00:00:00Z"},"cited":{"2":[1]}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","as_of":"2026-01-05T00:00:00Z"},"cited":{"2":[2]}}]','{"order":[1,2],"linked":[[0,2,false],[1,2,true],[2,2,true]]}',NULL,NULL,1.79870083731925654415e+09);
INSERT INTO "revisions" VALUES(2,12,6,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","as_of":"2026-12-31T07:07:17.460864Z"},"cited":{"5":[2]}}]','{"order":[1],"linked":[[0,5,false],[1,5,true]]}',NULL,NULL,1.79870083786910676957e+09);
INSERT INTO "revisions" VALUES(3,13,8,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","as_of":"2026-01-04T09:00:00Z"},"cited":{"8":[2]}}]','{"order":[1],"linked":[[0,8,false],[1,8,true]]}',NULL,NULL,1.79870083793224453923e+09);
INSERT INTO "revisions" VALUES(5,14,NULL,NULL,'forget','[]','{"remark":"a session was forgotten; lessons erased: 2"}',NULL,NULL,1.79870083857135772704e+09);
INSERT INTO "revisions" VALUES(6,17,12,NULL,'remember','[{"op":"add","lesson":{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true}}]','{"order":[1]}',NULL,NULL,1.79870083886825489994e+09);
INSERT INTO "revisions" VALUES(7,21,14,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Approach","text":"Offer the customer a receipt.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"as_of":"2026-01-10T09:00:00Z"}}]','{"order":[1,2,3,4,5],"linked":[[0,20,false],[1,20,true],[2,20,true],[3,20,true],[4,20,true],[5,20,true]]}',NULL,NULL,1.79870084047108149535e+09);
INSERT INTO "revisions" VALUES(8,24,16,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A parcel was not collected.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"as_of":"2026-01-10T09:00:00Z"}}]','{"order":[1,2,3,4],"linked":[[0,23,false],[1,23,true],[2,23,true],[3,23,true],[4,23,true]]}',NULL,NULL,1.79870084092264938355e+09);
INSERT INTO "revisions" VALUES(9,21,NULL,NULL,'hand','[{"op":"add","lesson":{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true}}]','{"order":[1,6,2,3,4,5]}',NULL,NULL,1.79870084103951215744e+09);
INSERT INTO "revisions" VALUES(10,21,18,NULL,'llm','[{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":1,"as_of":"2026-01-11T09:00:00Z"}}]','{"linked":[[0,26,false],[2,26,false]]}',NULL,NULL,1.7987008412780673504e+09);
INSERT INTO "revisions" VALUES(11,21,19,NULL,'pin','[{"op":"pin","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"}}]','{"remark":"pins L3"}',NULL,NULL,1.79870084139318633072e+09);
INSERT INTO "revisions" VALUES(12,21,21,NULL,'llm','[{"op":"add","lesson":{"id":7,"section":"Approach","text":"Tell the customer when the van leaves.","as_of":"2026-01-12T09:00:00Z"}}]','{"order":[1,6,2,3,4,7,5]}',NULL,'pending',1.79870084188954782486e+09);
INSERT INTO "revisions" VALUES(13,31,23,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","as_of":"2026-12-31T07:07:22.045011Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","as_of":"2026-12-31T07:07:22.045011Z"}}]','{"order":[1,2],"linked":[[0,30,false],[1,30,true],[2,30,true]]}',NULL,NULL,1.79870084233492088317e+09);
INSERT INTO "revisions" VALUES(14,31,25,NULL,'llm','[{"op":"confirm","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","support":1,"as_of":"2026-12-31T07:07:22.489118Z"}},{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":1,"as_of":"2026-12-31T07:07:22.489118Z"}}]','{"linked":[[0,33,false],[1,33,false],[2,33,false]]}',NULL,NULL,1.79870084309115862847e+09);
INSERT INTO "revisions" VALUES(15,31,27,NULL,'llm','[{"op":"confirm","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","support":2,"as_of":"2026-12-31T07:07:23.303441Z"}},{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":2,"as_of":"2026-12-31T07:07:23.303441Z"}}]','{"linked":[[0,35,false],[1,35,false],[2,35,false]]}',NULL,NULL,1.79870084373579454417e+09);
INSERT INTO "revisions" VALUES(16,38,29,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","as_of":"2026-12-31T07:07:23.939768Z"},"cited":{"37":[2]}}]','{"order":[1],"linked":[[0,37,false],[1,37,true]]}',NULL,NULL,1.79870084417474603651e+09);
INSERT INTO "revisions" VALUES(17,38,31,NULL,'builtin','[{"op":"confirm","lesson":{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":1,"as_of":"2026-12-31T07:07:24.317375Z"},"cited":{"40":[2]}}]','{"linked":[[0,40,false],[1,40,false]]}',NULL,NULL,1.7987008445051305294e+09);
CREATE TABLE scopes (
	id INTEGER NOT NULL, 
	account TEXT NOT NULL, 
	project TEXT NOT NULL, 
	user TEXT NOT NULL, 
	folded TEXT NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (folded)
);
INSERT INTO "scopes" VALUES(1,'default','default','default','default/default/default');
INSERT INTO "scopes" VALUES(2,'default','coding','default','default/coding/default');
INSERT INTO "scopes" VALUES(3,'default','depot','default','default/depot/default');
INSERT INTO "scopes" VALUES(4,'default','support','ann','default/support/ann');
INSERT INTO "scopes" VALUES(5,'default','support','@shared','default/support/@shared');
INSERT INTO "scopes" VALUES(6,'default','support','bob','default/support/bob');
INSERT INTO "scopes" VALUES(7,'default','support','cy','default/support/cy');
CREATE TABLE seen (
	scope_id INTEGER NOT NULL, 
	identity TEXT NOT NULL, 
	session_id INTEGER NOT NULL, 
	PRIMARY KEY (scope_id, identity), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id), 
	FOREIGN KEY(session_id) REFERENCES sessions (id)
)
 WITHOUT ROWID

;
INSERT INTO "seen" VALUES(1,'24094c4dfdc5cc8c1f7e167eed1844c9',1);
INSERT INTO "seen" VALUES(1,'49ffc01d49f87465e66a4345361a9338',1);
INSERT INTO "seen" VALUES(1,'d5f8aa6384ffe9672462252542428b3b',1);
INSERT INTO "seen" VALUES(1,'f80db5a153d7cfc88cdd0537b55b21fe',1);
INSERT INTO "seen" VALUES(2,'323cc7fa43d2adfb7e15ff07be0948a6',3);
INSERT INTO "seen" VALUES(2,'5574e1ca693de190f57ac507c89fbdf9',4);
INSERT INTO "seen" VALUES(2,'a16812ee48c77dcaf3f45275b0b82ac2',4);
INSERT INTO "seen" VALUES(2,'e389844e561824bbe575c75e573f14a8',4);
INSERT INTO "seen" VALUES(2,'eaf51f215f34f953a12af6403d18707e',3);
INSERT INTO "seen" VALUES(2,'f17e50db1e1e39383996dd15833457f6',3);
CREATE TABLE sessions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	folded TEXT NOT NULL, 
	last_seq INTEGER NOT NULL, 
	live_messages INTEGER NOT NULL, 
	live_bytes INTEGER NOT NULL, 
	auto_commit_tokens INTEGER, 
	head TEXT, 
	used TEXT, 
	deleted BOOLEAN NOT NULL, 
	created_at DOUBLE NOT NULL, 
	updated_at DOUBLE NOT NULL, 
	UNIQUE (scope_id, folded), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id)
);
INSERT INTO "sessions" VALUES(1,1,'s0','s0',3,0,0,NULL,'24094c4dfdc5cc8c1f7e167eed1844c9',NULL,0,1.79870083688479566572e+09,1.79870083688849687576e+09);
INSERT INTO "sessions" VALUES(2,1,'live','live',1,1,55,NULL,NULL,NULL,0,1.79870083742933583258e+09,1.7987008374333329201e+09);
INSERT INTO "sessions" VALUES(3,2,'claude','claude',2,0,0,NULL,'eaf51f215f34f953a12af6403d18707e',NULL,0,1.79870083751143550873e+09,1.7987008375142707825e+09);
INSERT INTO "sessions" VALUES(4,2,'codex','codex',2,0,0,NULL,'e389844e561824bbe575c75e573f14a8',NULL,0,1.79870083757012796401e+09,1.79870083757253384592e+09);
INSERT INTO "sessions" VALUES(5,2,'','/5',3,0,0,NULL,NULL,NULL,1,1.79870083759843564031e+09,1.79870083759974098208e+09);
INSERT INTO "sessions" VALUES(6,3,'accept_parcel','accept_parcel',6,0,0,NULL,NULL,NULL,0,1.79870083898250126839e+09,1.79870083898760342597e+09);
INSERT INTO "sessions" VALUES(7,3,'return_parcel','return_parcel',6,0,0,NULL,NULL,NULL,0,1.79870084054646253582e+09,1.79870084054847264283e+09);
INSERT INTO "sessions" VALUES(8,3,'again','again',6,0,0,NULL,NULL,NULL,0,1.79870084112652969367e+09,1.79870084112919855117e+09);
INSERT INTO "sessions" VALUES(9,3,'open','open',2,2,137,NULL,NULL,NULL,0,1.79870084134533524513e+09,1.79870084134827280049e+09);
INSERT INTO "sessions" VALUES(10,3,'reviewed','reviewed',6,0,0,NULL,NULL,NULL,0,1.79870084153462648397e+09,1.79870084153841924669e+09);
INSERT INTO "sessions" VALUES(11,4,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.79870084202689528465e+09,1.79870084203203058244e+09);
INSERT INTO "sessions" VALUES(12,6,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.79870084247080898286e+09,1.79870084247607588765e+09);
INSERT INTO "sessions" VALUES(13,7,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.79870084327855539324e+09,1.79870084328584265709e+09);
INSERT INTO "sessions" VALUES(14,4,'cancel','cancel',3,0,0,NULL,NULL,NULL,0,1.79870084391385555268e+09,1.79870084392167639735e+09);
INSERT INTO "sessions" VALUES(15,6,'cancel','cancel',3,0,0,NULL,NULL,NULL,0,1.7987008442966208458e+09,1.79870084430210041993e+09);
INSERT INTO "sessions" VALUES(16,1,'owed','owed',3,0,0,NULL,NULL,NULL,0,1.79870084462069630627e+09,1.79870084462518382067e+09);
INSERT INTO "sessions" VALUES(17,7,'owed','owed',3,0,0,NULL,NULL,NULL,0,1.79870084467491865151e+09,1.79870084467989063258e+09);
CREATE TABLE sightings (
	trajectory_id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	scope_id INTEGER NOT NULL, 
	occurred_at DOUBLE NOT NULL, 
	PRIMARY KEY (trajectory_id, "key"), 
	FOREIGN KEY(trajectory_id) REFERENCES trajectories (id), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id)
)
 WITHOUT ROWID

;
INSERT INTO "sightings" VALUES(6,'forms:22cc66aa7d26',2,1.79870083746086406703e+09);
INSERT INTO "sightings" VALUES(9,'forms:d1121e35fa7a',2,1767517200.0);
INSERT INTO "sightings" VALUES(8,'job:build',2,1767517200.0);
INSERT INTO "sightings" VALUES(5,'job:test',2,1.79870083746086406703e+09);
INSERT INTO "sightings" VALUES(6,'worked:d98fd82a4981a90cce7ef5ba6da2a5cc',2,1.79870083746086406703e+09);
INSERT INTO "sightings" VALUES(9,'worked:db7afea944d7f0abd28576eaf83fb758',2,1767517200.0);
INSERT INTO "sightings" VALUES(20,'request:4b16b6ea7580158cf288465616856b7e',3,1768035600.0);
INSERT INTO "sightings" VALUES(26,'request:4b16b6ea7580158cf288465616856b7e',3,1768122000.0);
INSERT INTO "sightings" VALUES(28,'request:4b16b6ea7580158cf288465616856b7e',3,1768208400.0);
INSERT INTO "sightings" VALUES(23,'request:ea13b24d6e8edc88e3e113c42342cf5a',3,1768035600.0);
INSERT INTO "sightings" VALUES(30,'request:f89ffa8759553293219ab3ac9027b0c6',5,1.79870084204501104355e+09);
INSERT INTO "sightings" VALUES(33,'request:f89ffa8759553293219ab3ac9027b0c6',5,1.79870084248911809923e+09);
INSERT INTO "sightings" VALUES(35,'request:f89ffa8759553293219ab3ac9027b0c6',5,1.79870084330344104763e+09);
CREATE TABLE staged (
	scope_id INTEGER NOT NULL, 
	part TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (scope_id, part, position), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id)
);
CREATE TABLE steps (
	id INTEGER NOT NULL, 
	bucket TEXT NOT NULL, 
	figures TEXT NOT NULL, 
	notes TEXT NOT NULL, 
	reason TEXT, 
	cause TEXT, 
	started_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "steps" VALUES(1,'trajectory','{"lock_wait_ms": 1.6465029984829016, "trajectories_created": 1, "memory_apply_ms": 29.33535500051221, "total_ms": 156.8748950958252, "post_apply_ms": 7.079362869262695}','[]',NULL,NULL,1.7987008370859062672e+09);
INSERT INTO "steps" VALUES(2,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.8071449994749855, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 52.27917100273771, "total_ms": 94.77424621582031, "post_apply_ms": 7.079362869262695}','[]',NULL,NULL,1.79870083725460553174e+09);
INSERT INTO "steps" VALUES(3,'trajectory','{"lock_wait_ms": 1.8850300002668519, "trajectories_created": 2, "memory_apply_ms": 21.957468998152763, "total_ms": 59.057977464463974, "post_apply_ms": 3.453758027818468}','[]',NULL,NULL,1.79870083770336174969e+09);
INSERT INTO "steps" VALUES(4,'trajectory','{"lock_wait_ms": 0.9214149977196939, "trajectories_created": 2, "memory_apply_ms": 16.983403998892754, "total_ms": 33.60107209947374, "post_apply_ms": 3.453758027818468}','[]',NULL,NULL,1.79870083776187038426e+09);
INSERT INTO "steps" VALUES(5,'trajectory','{"lock_wait_ms": 0.7733179991191719, "trajectories_created": 1, "memory_apply_ms": 9.09328800116782, "total_ms": 21.522786882188583, "post_apply_ms": 3.453758027818468}','[]',NULL,NULL,1.7987008377945709228e+09);
INSERT INTO "steps" VALUES(6,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 5.34773500112351, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 30.445033000432886, "total_ms": 54.93905809190538, "post_apply_ms": 3.453758027818468}','[]',NULL,NULL,1.79870083782887029647e+09);
INSERT INTO "steps" VALUES(7,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.7137779977929313, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 8.146945998305455, "total_ms": 23.024347093370224, "post_apply_ms": 3.453758027818468}','[]','It showed no change that is worth repeating, and no pitfall so far.',NULL,1.79870083788213634494e+09);
INSERT INTO "steps" VALUES(8,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.6257649986073375, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 24.835669002641225, "total_ms": 40.52760865953233, "post_apply_ms": 3.453758027818468}','[]',NULL,NULL,1.79870083790402364738e+09);
INSERT INTO "steps" VALUES(9,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.7924160019902047, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 9.885592000500765, "total_ms": 25.49436357286241, "post_apply_ms": 3.453758027818468}','[]','It showed no change that is worth repeating, and no pitfall so far.',NULL,1.79870083794264960285e+09);
INSERT INTO "steps" VALUES(10,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.6363629983970895, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 20.920556999044493, "total_ms": 33.68499543931749, "post_apply_ms": 3.453758027818468}','[]',NULL,NULL,1.79870083796634030342e+09);
INSERT INTO "steps" VALUES(11,'other','{"lock_wait_ms": 0.9001660000649281, "memory_apply_ms": 5.343516000721138, "total_ms": 71.30625512864854, "post_apply_ms": 3.453758027818468}','[]',NULL,NULL,1.79870083800939702988e+09);
INSERT INTO "steps" VALUES(12,'other','{}','[]',NULL,NULL,1.7987008388672258854e+09);
INSERT INTO "steps" VALUES(13,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 51.49652500040247, "lock_wait_ms": 1.207531000545714, "trajectories_created": 1, "memory_apply_ms": 24.713290000363486, "total_ms": 1212.1925354003906, "post_apply_ms": 8.62431526184082}','[]',NULL,NULL,1.79870083916127443315e+09);
INSERT INTO "steps" VALUES(14,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 3.0099459982011467, "calls": 1, "input_tokens": 1000, "output_tokens": 148, "cached_tokens": 0, "llm_ms": 6.821393999416614, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 41.10458500144887, "total_ms": 104.71558570861816, "post_apply_ms": 8.62431526184082}','[]',NULL,NULL,1.79870084038877153399e+09);
INSERT INTO "steps" VALUES(15,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 5.317297000146937, "lock_wait_ms": 1.0412299998279195, "trajectories_created": 1, "memory_apply_ms": 11.274984000920085, "total_ms": 37.175655364990234, "post_apply_ms": 8.352041244506836}','[]',NULL,NULL,1.79870084084410977363e+09);
INSERT INTO "steps" VALUES(16,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.3311030015756842, "calls": 1, "input_tokens": 1091, "output_tokens": 121, "cached_tokens": 0, "llm_ms": 4.1037449991563335, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 24.492556000041077, "total_ms": 48.36153984069824, "post_apply_ms": 8.352041244506836}','[]',NULL,NULL,1.79870084089055848122e+09);
INSERT INTO "steps" VALUES(17,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 4.906076999759534, "lock_wait_ms": 1.137109000410419, "trajectories_created": 1, "memory_apply_ms": 11.289602000033483, "total_ms": 36.742448806762695, "post_apply_ms": 8.048534393310547}','[]',NULL,NULL,1.7987008411995575428e+09);
INSERT INTO "steps" VALUES(18,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.7867050009954255, "calls": 1, "input_tokens": 1190, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 5.5562649977218825, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 18.60864799891715, "total_ms": 46.75793647766113, "post_apply_ms": 8.048534393310547}','[]',NULL,NULL,1.79870084124810600276e+09);
INSERT INTO "steps" VALUES(19,'other','{}','[]',NULL,NULL,1.79870084139253187185e+09);
INSERT INTO "steps" VALUES(20,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 7.93778500155895, "lock_wait_ms": 1.4479919991572388, "trajectories_created": 1, "memory_apply_ms": 20.90395599952899, "total_ms": 86.0682725906372, "post_apply_ms": 8.4303617477417}','[]',NULL,NULL,1.7987008416977784634e+09);
INSERT INTO "steps" VALUES(21,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.4330829981190618, "calls": 1, "input_tokens": 1193, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 17.775778000213904, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 26.79159200124559, "total_ms": 112.15651035308838, "post_apply_ms": 8.4303617477417}','[]','Its edits wait for approval; `ov review` shows them.',NULL,1.79870084179658341408e+09);
INSERT INTO "steps" VALUES(22,'trajectory','{"calls": 1, "input_tokens": 656, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 7.767836003040429, "lock_wait_ms": 0.9391089988639578, "trajectories_created": 1, "memory_apply_ms": 20.99542699943413, "total_ms": 85.01386642456055, "post_apply_ms": 7.927179336547852}','[]',NULL,NULL,1.79870084218249344822e+09);
INSERT INTO "steps" VALUES(23,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.089409997803159, "calls": 1, "input_tokens": 1057, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 9.40346000061254, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 35.77320099793724, "total_ms": 85.51955223083496, "post_apply_ms": 7.927179336547852}','[]',NULL,NULL,1.79870084227873015402e+09);
INSERT INTO "steps" VALUES(24,'trajectory','{"calls": 1, "input_tokens": 656, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 22.61158400142449, "lock_wait_ms": 1.3547470007324591, "trajectories_created": 1, "memory_apply_ms": 29.4860569993034, "total_ms": 365.7221794128418, "post_apply_ms": 16.159534454345703}','[]',NULL,NULL,1.79870084263119673728e+09);
INSERT INTO "steps" VALUES(25,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.9813300023088232, "calls": 1, "input_tokens": 1101, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 6.232290998013923, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 42.729036998935044, "total_ms": 124.86886978149414, "post_apply_ms": 16.159534454345703}','[]',NULL,NULL,1.79870084300842833524e+09);
INSERT INTO "steps" VALUES(26,'trajectory','{"calls": 1, "input_tokens": 656, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 9.00402200204553, "lock_wait_ms": 1.1347550025675446, "trajectories_created": 1, "memory_apply_ms": 28.44250300040585, "total_ms": 130.94806671142578, "post_apply_ms": 10.577678680419922}','[]',NULL,NULL,1.79870084349551916124e+09);
INSERT INTO "steps" VALUES(27,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 2.3643980021006428, "calls": 1, "input_tokens": 1101, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 15.657290998206008, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 42.84606600049301, "total_ms": 127.32481956481934, "post_apply_ms": 10.577678680419922}','[]',NULL,NULL,1.79870084364295792578e+09);
INSERT INTO "steps" VALUES(28,'trajectory','{"lock_wait_ms": 0.7300670004042331, "trajectories_created": 1, "memory_apply_ms": 16.640211000776617, "total_ms": 39.144158363342285, "post_apply_ms": 10.56206226348877}','[]',NULL,NULL,1.79870084410899424556e+09);
INSERT INTO "steps" VALUES(29,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.113195001380518, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 26.561139999103034, "total_ms": 47.747015953063965, "post_apply_ms": 10.56206226348877}','[]',NULL,NULL,1798700844.15185);
INSERT INTO "steps" VALUES(30,'trajectory','{"lock_wait_ms": 0.6346479967760388, "trajectories_created": 1, "memory_apply_ms": 16.915576998144388, "total_ms": 34.23130512237549, "post_apply_ms": 7.822871208190918}','[]',NULL,NULL,1.79870084444272685048e+09);
INSERT INTO "steps" VALUES(31,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.0577709981589578, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 31.322597002144903, "total_ms": 48.44081401824951, "post_apply_ms": 7.822871208190918}','[]',NULL,NULL,1.79870084448291230202e+09);
CREATE TABLE tallies (
	name TEXT NOT NULL, 
	value INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "tallies" VALUES('purges',1);
INSERT INTO "tallies" VALUES('forgets',1);
INSERT INTO "tallies" VALUES('rechecks',1);
INSERT INTO "tallies" VALUES('change',62);
INSERT INTO "tallies" VALUES('finished',14);
CREATE TABLE task_steps (
	task_id TEXT NOT NULL, 
	step_id INTEGER NOT NULL, 
	PRIMARY KEY (task_id, step_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id), 
	FOREIGN KEY(step_id) REFERENCES steps (id)
);
INSERT INTO "task_steps" VALUES('7b5adffc522c44e4',1);
INSERT INTO "task_steps" VALUES('7b5adffc522c44e4',2);
INSERT INTO "task_steps" VALUES('b4af0395a96e407f',3);
INSERT INTO "task_steps" VALUES('da55d4cc35d3487f',4);
INSERT INTO "task_steps" VALUES('d12e58b2926a4f3a',5);
INSERT INTO "task_steps" VALUES('b4af0395a96e407f',6);
INSERT INTO "task_steps" VALUES('b4af0395a96e407f',7);
INSERT INTO "task_steps" VALUES('da55d4cc35d3487f',8);
INSERT INTO "task_steps" VALUES('da55d4cc35d3487f',9);
INSERT INTO "task_steps" VALUES('d12e58b2926a4f3a',10);
INSERT INTO "task_steps" VALUES('d12e58b2926a4f3a',11);
INSERT INTO "task_steps" VALUES('307a97aad5c44e2b',13);
INSERT INTO "task_steps" VALUES('307a97aad5c44e2b',14);
INSERT INTO "task_steps" VALUES('dcb9eb4ea2c04893',15);
INSERT INTO "task_steps" VALUES('dcb9eb4ea2c04893',16);
INSERT INTO "task_steps" VALUES('2ebd88fe98864b2a',17);
INSERT INTO "task_steps" VALUES('2ebd88fe98864b2a',18);
INSERT INTO "task_steps" VALUES('2de7b226e64c4f19',20);
INSERT INTO "task_steps" VALUES('2de7b226e64c4f19',21);
INSERT INTO "task_steps" VALUES('6d00726f3a844720',22);
INSERT INTO "task_steps" VALUES('6d00726f3a844720',23);
INSERT INTO "task_steps" VALUES('0dafbef327944d8e',24);
INSERT INTO "task_steps" VALUES('0dafbef327944d8e',25);
INSERT INTO "task_steps" VALUES('af89af6c2fe64fdf',26);
INSERT INTO "task_steps" VALUES('af89af6c2fe64fdf',27);
INSERT INTO "task_steps" VALUES('f68fd0929ed34f3d',28);
INSERT INTO "task_steps" VALUES('f68fd0929ed34f3d',29);
INSERT INTO "task_steps" VALUES('046ba118a97e43a7',30);
INSERT INTO "task_steps" VALUES('046ba118a97e43a7',31);
CREATE TABLE tasks (
	id TEXT NOT NULL, 
	scope_id INTEGER NOT NULL, 
	session_id INTEGER NOT NULL, 
	archive_id INTEGER NOT NULL, 
	card_scope_id INTEGER NOT NULL, 
	import_id TEXT, 
	bulk BOOLEAN NOT NULL, 
	learner TEXT NOT NULL, 
	mode TEXT NOT NULL, 
	batch_size INTEGER NOT NULL, 
	review BOOLEAN NOT NULL, 
	user_memory BOOLEAN NOT NULL, 
	round INTEGER NOT NULL, 
	former_import_id TEXT, 
	status TEXT NOT NULL, 
	phase TEXT NOT NULL, 
	paused BOOLEAN NOT NULL, 
	attempts INTEGER NOT NULL, 
	cause TEXT, 
	error TEXT, 
	retry_at DOUBLE, 
	progress TEXT, 
	trace TEXT, 
	finished INTEGER, 
	created_at DOUBLE NOT NULL, 
	queued_at DOUBLE NOT NULL, 
	updated_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id), 
	FOREIGN KEY(session_id) REFERENCES sessions (id), 
	UNIQUE (archive_id), 
	FOREIGN KEY(archive_id) REFERENCES archives (id), 
	FOREIGN KEY(import_id) REFERENCES imports (id)
);
INSERT INTO "tasks" VALUES('7b5adffc522c44e4',1,1,1,1,'6dc75cc362a74b8c',1,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,1,1.79870083691337656972e+09,1.79870083691337656972e+09,1.79870083738128828994e+09);
INSERT INTO "tasks" VALUES('307a97aad5c44e2b',3,6,5,3,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,6,1.79870083901737594605e+09,1.79870083901737594605e+09,1.79870084052462720866e+09);
INSERT INTO "tasks" VALUES('dcb9eb4ea2c04893',3,7,6,3,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,7,1.798700840566706419e+09,1.798700840566706419e+09,1.79870084097148561471e+09);
INSERT INTO "tasks" VALUES('2ebd88fe98864b2a',3,8,7,3,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,8,1.79870084114324045188e+09,1.79870084114324045188e+09,1.79870084132560491556e+09);
INSERT INTO "tasks" VALUES('b4af0395a96e407f',2,3,2,2,'9f20d281cfee4e58',1,'builtin','per_trajectory',5,0,1,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,2,1.79870083752798795703e+09,1.79870083752798795703e+09,1.79870083813240957256e+09);
INSERT INTO "tasks" VALUES('da55d4cc35d3487f',2,4,3,2,'9f20d281cfee4e58',1,'builtin','per_trajectory',5,0,1,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,3,1.79870083758941841129e+09,1.79870083758941841129e+09,1.79870083813569879528e+09);
INSERT INTO "tasks" VALUES('2de7b226e64c4f19',3,10,8,3,NULL,0,'llm','per_trajectory',5,1,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,9,1.79870084156328058247e+09,1.79870084156328058247e+09,1798700841.94246);
INSERT INTO "tasks" VALUES('d12e58b2926a4f3a',2,5,4,2,'9f20d281cfee4e58',1,'builtin','per_trajectory',5,0,0,0,NULL,'cancelled','done',0,1,NULL,NULL,NULL,NULL,NULL,5,1.7987008376063210964e+09,1.7987008376063210964e+09,1.79870083853476476674e+09);
INSERT INTO "tasks" VALUES('6d00726f3a844720',4,11,9,5,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,10,1.79870084205186533932e+09,1.79870084205186533932e+09,1.7987008423938264847e+09);
INSERT INTO "tasks" VALUES('0dafbef327944d8e',6,12,10,5,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,11,1.79870084249533653255e+09,1.79870084249533653255e+09,1.79870084318086981777e+09);
INSERT INTO "tasks" VALUES('af89af6c2fe64fdf',7,13,11,5,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,12,1.79870084331229281426e+09,1.79870084331229281426e+09,1.7987008438097689152e+09);
INSERT INTO "tasks" VALUES('f68fd0929ed34f3d',4,14,12,5,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,13,1.79870084394921374328e+09,1.79870084394921374328e+09,1.79870084422941827776e+09);
INSERT INTO "tasks" VALUES('046ba118a97e43a7',6,15,13,5,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,14,1.79870084432502198214e+09,1.79870084432502198214e+09,1.79870084455923461919e+09);
INSERT INTO "tasks" VALUES('2412a3c331fb4edf',1,16,14,1,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'pending','extract',0,0,NULL,NULL,NULL,NULL,NULL,NULL,1.79870084464100503914e+09,1.79870084464100503914e+09,1.79870084464100503914e+09);
INSERT INTO "tasks" VALUES('b8f36d11078d4257',7,17,15,5,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'pending','extract',0,0,NULL,NULL,NULL,NULL,NULL,NULL,1.7987008446945052147e+09,1.7987008446945052147e+09,1.7987008446945052147e+09);
CREATE TABLE told (
	scope_id INTEGER NOT NULL, 
	session TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	card_id INTEGER NOT NULL, 
	lesson_id INTEGER NOT NULL, 
	shown BOOLEAN NOT NULL, 
	is_current BOOLEAN NOT NULL, 
	turn TEXT, 
	PRIMARY KEY (scope_id, session, agent, card_id, lesson_id), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id), 
	FOREIGN KEY(card_id) REFERENCES cards (id)
)
 WITHOUT ROWID

;
INSERT INTO "told" VALUES(3,'7aada0167f2558fc5f824e807c30a6f7','',21,1,1,1,NULL);
INSERT INTO "told" VALUES(3,'7aada0167f2558fc5f824e807c30a6f7','',21,2,1,1,NULL);
INSERT INTO "told" VALUES(3,'7aada0167f2558fc5f824e807c30a6f7','',21,3,1,1,NULL);
INSERT INTO "told" VALUES(3,'7aada0167f2558fc5f824e807c30a6f7','',21,4,1,1,NULL);
INSERT INTO "told" VALUES(3,'7aada0167f2558fc5f824e807c30a6f7','',21,5,1,1,NULL);
INSERT INTO "told" VALUES(3,'7aada0167f2558fc5f824e807c30a6f7','',21,6,1,1,NULL);
CREATE TABLE trajectories (
	id INTEGER NOT NULL, 
	task_id TEXT, 
	body TEXT NOT NULL, 
	bulk BOOLEAN NOT NULL, 
	state TEXT NOT NULL, 
	strikes INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES documents (id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id)
);
INSERT INTO "trajectories" VALUES(2,'7b5adffc522c44e4','{"name":"ship_parcel","task":"Please ship parcel.","outcome":"unknown","steps":["`ship_parcel`"],"tools":["ship_parcel"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:8f15e37d","text":"A user asked: “Please ship parcel.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `ship_parcel`.","messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(5,'b4af0395a96e407f','{"name":"run_tests","task":"Run the tests","outcome":"unknown","steps":["`make test`"],"tools":["make test"],"first_message":2,"last_message":2,"sightings":[{"kind":"job","key":"job:test","card":"run_tests","text":"Run the tests with `make test`.","trigger":{"call":"make test"},"messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(6,'b4af0395a96e407f','{"name":"work_on_files","task":"Run the tests.","outcome":"unknown","steps":["`make test`"],"tools":["Bash"],"first_message":1,"last_message":2,"sightings":[{"kind":"worked","key":"worked:d98fd82a4981a90cce7ef5ba6da2a5cc","card":"run_tests","text":"make"},{"kind":"forms","key":"forms:22cc66aa7d26","card":"run_tests","forms":[{"start":"make"}]}],"asked":[{"text":"Run the tests.","led_to":["make test"]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(8,'da55d4cc35d3487f','{"name":"build_project","task":"Build the project","outcome":"unknown","steps":["`make build`"],"tools":["make build"],"first_message":2,"last_message":2,"sightings":[{"kind":"job","key":"job:build","card":"build_project","text":"Build the project with `make build`.","trigger":{"call":"make build"},"messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(9,'da55d4cc35d3487f','{"name":"work_on_files","task":"Build the project.","outcome":"unknown","steps":["`make build`"],"tools":["shell"],"first_message":1,"last_message":2,"sightings":[{"kind":"worked","key":"worked:db7afea944d7f0abd28576eaf83fb758","card":"build_project","text":"make"},{"kind":"forms","key":"forms:d1121e35fa7a","card":"build_project","forms":[{"start":"make"}]}],"asked":[{"text":"Build the project.","led_to":["make build"]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(11,'d12e58b2926a4f3a','',1,'done',0);
INSERT INTO "trajectories" VALUES(20,'307a97aad5c44e2b','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:4b16b6ea7580158cf288465616856b7e","card":"accept_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(23,'dcb9eb4ea2c04893','{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:ea13b24d6e8edc88e3e113c42342cf5a","card":"return_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(26,'2ebd88fe98864b2a','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:4b16b6ea7580158cf288465616856b7e","card":"accept_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(28,'2de7b226e64c4f19','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:4b16b6ea7580158cf288465616856b7e","card":"accept_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(30,'6d00726f3a844720','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3,"sightings":[{"kind":"request","key":"request:f89ffa8759553293219ab3ac9027b0c6","card":"refund_order"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(33,'0dafbef327944d8e','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3,"sightings":[{"kind":"request","key":"request:f89ffa8759553293219ab3ac9027b0c6","card":"refund_order"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(35,'af89af6c2fe64fdf','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3,"sightings":[{"kind":"request","key":"request:f89ffa8759553293219ab3ac9027b0c6","card":"refund_order"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(37,'f68fd0929ed34f3d','{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","steps":["`cancel_booking`"],"tools":["cancel_booking"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:ff3b4d89","text":"A user asked: “Please cancel booking.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `cancel_booking`.","messages":[2]}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(40,'046ba118a97e43a7','{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","steps":["`cancel_booking`"],"tools":["cancel_booking"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:ff3b4d89","text":"A user asked: “Please cancel booking.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `cancel_booking`.","messages":[2]}]}',0,'done',0);
CREATE TABLE trials (
	scope_id INTEGER NOT NULL, 
	card_id INTEGER NOT NULL, 
	rate DOUBLE NOT NULL, 
	withheld BOOLEAN NOT NULL, 
	sessions INTEGER NOT NULL, 
	successes INTEGER NOT NULL, 
	PRIMARY KEY (scope_id, card_id, rate, withheld), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id), 
	FOREIGN KEY(card_id) REFERENCES cards (id)
);
CREATE TABLE vocabulary (
	"key" INTEGER NOT NULL, 
	scope_id INTEGER NOT NULL, 
	PRIMARY KEY ("key", scope_id), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id)
)
 WITHOUT ROWID

;
INSERT INTO "vocabulary" VALUES(-6151744195756390171,4);
INSERT INTO "vocabulary" VALUES(-5244350925120221226,4);
INSERT INTO "vocabulary" VALUES(1072594946804895208,4);
INSERT INTO "vocabulary" VALUES(2036012201926065738,4);
INSERT INTO "vocabulary" VALUES(6836533858661613362,4);
INSERT INTO "vocabulary" VALUES(8195999484380043467,4);
INSERT INTO "vocabulary" VALUES(8924708178186212556,4);
INSERT INTO "vocabulary" VALUES(-6151744195756390171,6);
INSERT INTO "vocabulary" VALUES(-5244350925120221226,6);
INSERT INTO "vocabulary" VALUES(1072594946804895208,6);
INSERT INTO "vocabulary" VALUES(2036012201926065738,6);
INSERT INTO "vocabulary" VALUES(6836533858661613362,6);
INSERT INTO "vocabulary" VALUES(8195999484380043467,6);
INSERT INTO "vocabulary" VALUES(8924708178186212556,6);
INSERT INTO "vocabulary" VALUES(-6151744195756390171,7);
INSERT INTO "vocabulary" VALUES(-5244350925120221226,7);
INSERT INTO "vocabulary" VALUES(6836533858661613362,7);
INSERT INTO "vocabulary" VALUES(8924708178186212556,7);
CREATE INDEX scopes_by_project ON scopes (account, project);
CREATE INDEX ix_hand_edits_problem ON hand_edits (problem);
CREATE INDEX ix_staged_created_at ON staged (created_at);
CREATE INDEX documents_by_change ON documents (scope_id, kind, change);
CREATE INDEX ix_documents_dirty ON documents (dirty);
CREATE INDEX ix_documents_harmful ON documents (harmful);
CREATE INDEX ix_documents_parent_id ON documents (parent_id);
CREATE INDEX ix_vocabulary_scope_id ON vocabulary (scope_id);
CREATE INDEX ix_archives_filed ON archives (filed);
CREATE INDEX archives_by_digest ON archives (session_id, digest, number);
CREATE INDEX archives_by_folding ON archives (session_id, is_folded, number);
CREATE INDEX ix_origins_document_id ON origins (document_id);
CREATE INDEX messages_by_archive ON messages (archive_id, session_id, seq);
CREATE INDEX tasks_by_scope ON tasks (scope_id, status);
CREATE INDEX tasks_by_session ON tasks (session_id, phase, bulk, archive_id);
CREATE INDEX ix_tasks_finished ON tasks (finished);
CREATE INDEX tasks_by_card_scope ON tasks (card_scope_id, status);
CREATE INDEX tasks_by_phase ON tasks (phase, finished, paused, bulk, archive_id);
CREATE INDEX ix_tasks_retry_at ON tasks (retry_at);
CREATE INDEX tasks_by_import ON tasks (import_id, status);
CREATE INDEX ix_revisions_step_id ON revisions (step_id);
CREATE INDEX ix_revisions_card_id ON revisions (card_id);
CREATE INDEX ix_revisions_import_id ON revisions (import_id);
CREATE INDEX revisions_by_review ON revisions (review, card_id);
CREATE INDEX trajectories_by_state ON trajectories (state, bulk, id);
CREATE INDEX trajectories_by_task ON trajectories (task_id, state);
CREATE INDEX sightings_by_key ON sightings (scope_id, "key", occurred_at);
CREATE INDEX card_sources_by_trajectory ON card_sources (trajectory_id);
CREATE INDEX card_sources_by_date ON card_sources (card_id, occurred_at, trajectory_id);
CREATE INDEX lesson_writers ON lesson_sources (card_id, wrote, lesson_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('documents',40);
INSERT INTO "sqlite_sequence" VALUES('requests',4);
INSERT INTO "sqlite_sequence" VALUES('sessions',17);
INSERT INTO "sqlite_sequence" VALUES('archives',15);
INSERT INTO "sqlite_sequence" VALUES('revisions',17);
COMMIT;

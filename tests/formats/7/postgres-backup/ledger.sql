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
INSERT INTO "api_keys" VALUES('d15f0058','072fc88784236dd5f1ed1d39c6996e2293b48cf46cf2053dd82b4029a998a25a','default','deploys',NULL,NULL,NULL,1.7987084270029575825e+09);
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
The agent''s last changes: make test',1.79870842625008893009e+09,'f17e50db1e1e39383996dd15833457f6
323cc7fa43d2adfb7e15ff07be0948a6
eaf51f215f34f953a12af6403d18707e','current',0,1);
INSERT INTO "archives" VALUES(3,4,1,'876702bfe3456fa2049f45a990f95630',NULL,'The user said: “Build the project.”
The agent''s last changes: make build',1767517200.0,'a16812ee48c77dcaf3f45275b0b82ac2
5574e1ca693de190f57ac507c89fbdf9
e389844e561824bbe575c75e573f14a8','current',0,1);
INSERT INTO "archives" VALUES(4,5,1,'',NULL,NULL,1.79870842625050711633e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(5,6,1,'4df6004b97d45b8fae8223e6d359db54','success','The agent called accept_parcel.',1768035600.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(6,7,1,'cee64c5594f097090e3b27231a176948','success','The agent called return_parcel.',1768035600.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(7,8,1,'71d9d0b992d10a1efdb752a2d0c2f8f1','success','The agent called accept_parcel.',1768122000.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(8,10,1,'cbdcf7458bb1bba7a3055665733af93c','success','The agent called accept_parcel.',1768208400.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(9,11,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79870843083287405969e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(10,12,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79870843164462256439e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(11,13,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79870843220987224574e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(12,14,1,'588c989fcfaaf0745dd1b4e5919433c5','success','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success',1.79870843277667784689e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(13,15,1,'588c989fcfaaf0745dd1b4e5919433c5','success','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success',1.79870843312881588936e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(14,16,1,'b6f31f0c4bcfaed12d7755aa5b58a037',NULL,NULL,1767690000.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(15,17,1,'41f7dac3476699c07100e78325ed202d',NULL,NULL,1.7987084335128302574e+09,NULL,'current',0,1);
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
INSERT INTO "card_sources" VALUES(12,5,0,1.79870842625008893009e+09);
INSERT INTO "card_sources" VALUES(13,8,0,1767517200.0);
INSERT INTO "card_sources" VALUES(22,21,0,1768035600.0);
INSERT INTO "card_sources" VALUES(25,24,0,1768035600.0);
INSERT INTO "card_sources" VALUES(22,27,0,1768122000.0);
INSERT INTO "card_sources" VALUES(32,31,0,1.79870843083287405969e+09);
INSERT INTO "card_sources" VALUES(32,34,0,1.79870843164462304118e+09);
INSERT INTO "card_sources" VALUES(32,36,0,1.7987084322098720073e+09);
INSERT INTO "card_sources" VALUES(39,38,0,1.79870843277667808533e+09);
INSERT INTO "card_sources" VALUES(39,41,0,1.79870843312881588936e+09);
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
INSERT INTO "cards" VALUES(12,'{"name":"run_tests","lessons":[{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","support":1,"as_of":"2026-12-31T09:13:46.250089Z"}],"next_id":2,"learners":["builtin"]}','{"name":"run_tests","lessons":[{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","support":1,"as_of":"2026-12-31T09:13:46.250089Z"}],"next_id":2,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(13,'{"name":"build_project","lessons":[{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":2,"learners":["builtin"]}','{"name":"build_project","lessons":[{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":2,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(14,'{"name":"/14"}',NULL,NULL);
INSERT INTO "cards" VALUES(17,'{"name":".profile","lessons":[{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true},{"id":2,"section":"Preferences","text":"Never force a push.","guard":{"call":"git push --force"},"by_hand":true}],"next_id":3}','{"name":".profile","lessons":[{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true},{"id":2,"section":"Preferences","text":"Never force a push.","guard":{"call":"git push --force"},"by_hand":true}],"next_id":3}',NULL);
INSERT INTO "cards" VALUES(22,'{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":8,"learners":["llm"]}','{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":8,"learners":["llm"]}',NULL);
INSERT INTO "cards" VALUES(25,'{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}','{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}',NULL);
INSERT INTO "cards" VALUES(32,'{"name":"refund_order","lessons":[{"id":1,"section":"Situation","text":"A customer wants a refund.","support":3,"as_of":"2026-12-31T09:13:52.209872Z"},{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":3,"as_of":"2026-12-31T09:13:52.209872Z"}],"next_id":3,"learners":["llm"],"audiences":{"0":{"wording":"f89ffa87"},"1":{"wording":"18ae6538","users":[4,6,7]},"2":{"wording":"73c6afe4","users":[4,6,7]}}}','{"name":"refund_order","lessons":[{"id":1,"section":"Situation","text":"A customer wants a refund.","support":3,"as_of":"2026-12-31T09:13:52.209872Z"},{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":3,"as_of":"2026-12-31T09:13:52.209872Z"}],"next_id":3,"learners":["llm"],"audiences":{"0":{"wording":"f89ffa87"},"1":{"wording":"18ae6538","users":[4,6,7]},"2":{"wording":"73c6afe4","users":[4,6,7]}}}',NULL);
INSERT INTO "cards" VALUES(39,'{"name":"cancel_booking","lessons":[{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":2,"as_of":"2026-12-31T09:13:53.128816Z"}],"next_id":2,"learners":["builtin"],"audiences":{"0":{"wording":"7c170977"},"1":{"wording":"eeea192b","users":[4,6]}}}','{"name":"cancel_booking","lessons":[{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":2,"as_of":"2026-12-31T09:13:53.128816Z"}],"next_id":2,"learners":["builtin"],"audiences":{"0":{"wording":"7c170977"},"1":{"wording":"eeea192b","users":[4,6]}}}',NULL);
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
The agent''s last changes: make test','[{"name":"","task":"","outcome":"unknown","tools":[]}]',1.79870842625008893009e+09,5,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(5,2,'trajectory','run_tests-04bf1f46ad6f','---
name: run_tests
kind: trajectory
learner: builtin
outcome: unknown
date: ''2026-12-31T09:13:46+00:00''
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
','[{"name":"run_tests","task":"Run the tests","outcome":"unknown","tools":["make test"]}]',1.79870842625008893009e+09,6,'28a249856ee1609a684310684d6b5dbf',0,NULL,0);
INSERT INTO "documents" VALUES(6,2,'trajectory','work_on_files-1083c9cca40f','---
name: work_on_files
kind: trajectory
learner: builtin
outcome: unknown
date: ''2026-12-31T09:13:46+00:00''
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
','[{"name":"work_on_files","task":"Run the tests.","outcome":"unknown","tools":["Bash"]}]',1.79870842625008893009e+09,7,'1e3a7020554477685ff2f1aca06d99c4',0,NULL,0);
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
','[{"name":"run_tests","task":"Run the tests","outcome":"unknown","tools":["make test"]}]',1.79870842625008893009e+09,14,'07aa6c4d33a506e033472f4f63af5487',0,NULL,0);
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
','[]',1.79870842735764551161e+09,26,'6da2e7c9ba17b5bd563953ad7d34c5af',0,NULL,0);
INSERT INTO "documents" VALUES(16,2,'section','/15/8f96713a45366b97f3f53867da89c94e','Releases go out on Tuesdays.','[{"name":"releases","task":"","outcome":"unknown","tools":[]}]',1.79870842735764551161e+09,27,NULL,0,15,0);
INSERT INTO "documents" VALUES(17,2,'profile','.profile','---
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
','[]',1798708427.5515,31,'2003f90c4f3d1ff4958c6d848938c2e4',0,NULL,0);
INSERT INTO "documents" VALUES(18,2,'fact','/17/df5963e0cdf277623a212c1551a23862','Always sign release tags.','[{"name":"","task":"","outcome":"unknown","tools":[]}]',0.0,30,NULL,0,17,0);
INSERT INTO "documents" VALUES(19,2,'fact','/17/1e263e26df71b7c068fe7e6e8f9df479','Never force a push.','[{"name":"","task":"","outcome":"unknown","tools":[]}]',0.0,32,NULL,0,17,0);
INSERT INTO "documents" VALUES(20,3,'episode','accept_parcel/1','The agent called accept_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768035600.0,33,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(21,3,'trajectory','accept_parcel-123199f90de6','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768035600.0,34,'e3fae859534e78a45059ee56c3a6c5b5',0,NULL,0);
INSERT INTO "documents" VALUES(22,3,'experience','accept_parcel','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]},{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768122000.0,45,'c306c8bb9840d7c75f8c8cbe3dc56a4d',0,NULL,0);
INSERT INTO "documents" VALUES(23,3,'episode','return_parcel/1','The agent called return_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768035600.0,37,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(24,3,'trajectory','return_parcel-8f0b83990420','---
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
','[{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"]}]',1768035600.0,38,'ece460e818bf874c578fab2911d32384',0,NULL,0);
INSERT INTO "documents" VALUES(25,3,'experience','return_parcel','---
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
','[{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"]}]',1768035600.0,40,'5da0ab5d6b5a511a4f9bb611c641a018',0,NULL,0);
INSERT INTO "documents" VALUES(26,3,'episode','again/1','The agent called accept_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768122000.0,42,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(27,3,'trajectory','accept_parcel-ad388efabf8f','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768122000.0,43,'36f703ed8bc8eb4d8a52049b37ca48f6',0,NULL,0);
INSERT INTO "documents" VALUES(28,3,'episode','reviewed/1','The agent called accept_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768208400.0,46,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(29,3,'trajectory','accept_parcel-c4ebd74c603c','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768208400.0,47,'74b9beb7d47c2c9263fa53eae356f9e8',0,NULL,0);
INSERT INTO "documents" VALUES(30,4,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79870843083287405969e+09,48,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(31,4,'trajectory','refund_order-8b445a2a6326','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T09:13:50+00:00''
archive: viking://user/ann/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.79870843083287405969e+09,49,'a0b7f9ae8496e83a105ac3f0ce8c9c52',0,NULL,0);
INSERT INTO "documents" VALUES(32,5,'experience','refund_order','---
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
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"","task":"refund order\nA customer wants a refund.\nIf the order is over 30 days old, decline it and do not call `refund_order`.","outcome":"unknown","tools":[]}]',1.7987084322098720073e+09,57,'74c60d002c225a7791ce9a5f2fed4799',0,NULL,0);
INSERT INTO "documents" VALUES(33,6,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79870843164462304118e+09,52,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(34,6,'trajectory','refund_order-53eed2c2d59c','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T09:13:51+00:00''
archive: viking://user/bob/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.79870843164462304118e+09,53,'531d7148e9adb1c06ca425f1a0fb95d3',0,NULL,0);
INSERT INTO "documents" VALUES(35,7,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.7987084322098720073e+09,55,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(36,7,'trajectory','refund_order-bd11e88328c9','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T09:13:52+00:00''
archive: viking://user/cy/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.7987084322098720073e+09,56,'50792786c64f373452281f3fa339f799',0,NULL,0);
INSERT INTO "documents" VALUES(37,4,'episode','cancel/1','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79870843277667808533e+09,58,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(38,4,'trajectory','cancel_booking-84e7fe6541ef','---
name: cancel_booking
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T09:13:52+00:00''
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
','[{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","tools":["cancel_booking"]}]',1.79870843277667808533e+09,59,'4e5c1ca72340cd60ec22c1dfdc04e842',0,NULL,0);
INSERT INTO "documents" VALUES(39,5,'experience','cancel_booking','---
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
','[{"name":"cancel_booking","task":"","outcome":"success","tools":["cancel_booking"]},{"name":"cancel_booking","task":"","outcome":"success","tools":["cancel_booking"]},{"name":"","task":"cancel booking\nCall `cancel_booking`.","outcome":"unknown","tools":[]}]',1.79870843312881588936e+09,64,'99cea358e6af988c176d45119ffce21e',0,NULL,0);
INSERT INTO "documents" VALUES(40,6,'episode','cancel/1','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79870843312881588936e+09,62,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(41,6,'trajectory','cancel_booking-0429b033b7d0','---
name: cancel_booking
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T09:13:53+00:00''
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
','[{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","tools":["cancel_booking"]}]',1.79870843312881588936e+09,63,'07782f188927c6d4a4dbbaa9f7c5e31f',0,NULL,0);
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
INSERT INTO "exposures" VALUES(3,'7aada0167f2558fc5f824e807c30a6f7',22,0,0.0,NULL);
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
INSERT INTO "imports" VALUES('8afeccd124594820','default','default','done',1.79870842615317940707e+09,1.79870842550856232643e+09);
INSERT INTO "imports" VALUES('e097be92ddcb4635','default','default','done',1.798708426967438221e+09,1.79870842629930853843e+09);
INSERT INTO "imports" VALUES('5fc71ca127294e51','default','default','done',1.79870842743365597724e+09,1.79870842735904932019e+09);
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
INSERT INTO "lesson_sources" VALUES(22,1,21,1);
INSERT INTO "lesson_sources" VALUES(22,2,21,1);
INSERT INTO "lesson_sources" VALUES(22,3,21,1);
INSERT INTO "lesson_sources" VALUES(22,4,21,1);
INSERT INTO "lesson_sources" VALUES(22,5,21,1);
INSERT INTO "lesson_sources" VALUES(25,1,24,1);
INSERT INTO "lesson_sources" VALUES(25,2,24,1);
INSERT INTO "lesson_sources" VALUES(25,3,24,1);
INSERT INTO "lesson_sources" VALUES(25,4,24,1);
INSERT INTO "lesson_sources" VALUES(22,2,27,0);
INSERT INTO "lesson_sources" VALUES(32,1,31,1);
INSERT INTO "lesson_sources" VALUES(32,2,31,1);
INSERT INTO "lesson_sources" VALUES(32,1,34,0);
INSERT INTO "lesson_sources" VALUES(32,2,34,0);
INSERT INTO "lesson_sources" VALUES(32,1,36,0);
INSERT INTO "lesson_sources" VALUES(32,2,36,0);
INSERT INTO "lesson_sources" VALUES(39,1,38,1);
INSERT INTO "lesson_sources" VALUES(39,1,41,0);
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
INSERT INTO "messages" VALUES(3,1,2,'{"role":"user","parts":[{"text":"Run the tests."}],"created_at":"2026-12-31T09:13:46.250089Z"}');
INSERT INTO "messages" VALUES(3,2,2,'{"role":"assistant","parts":[{"call_id":"t1","name":"Bash","input":{"command":"make test"},"output":"12 passed"}],"created_at":"2026-12-31T09:13:46.250089Z"}');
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
INSERT INTO "meta" VALUES('format','7');
INSERT INTO "meta" VALUES('lease openviking 1 builtin','0c210dd6a5304667b145a885ef9ba1b2');
INSERT INTO "meta" VALUES('lease openviking 2 builtin','ff14c946e718485c8c79bdd380bd5a0f');
INSERT INTO "meta" VALUES('guard trials 2','{"of":{"17 1":{"wording":"42f8734a","archive":4}}}');
INSERT INTO "meta" VALUES('handbook 2','{"revision":4,"learner":"builtin","has_guard_news":true}');
INSERT INTO "meta" VALUES('lease openviking 3 llm','ed723ad8b9754f55a7b1a48d3acc10f1');
INSERT INTO "meta" VALUES('handbook 3','{"spent":7803}');
INSERT INTO "meta" VALUES('lease openviking 5 llm','dfc82cbf44fa4cd8ad832be2f60464c5');
INSERT INTO "meta" VALUES('handbook 5','{"spent":5560}');
INSERT INTO "meta" VALUES('lease openviking 5 builtin','a7042b43f431495482b00aeea396caf6');
INSERT INTO "meta" VALUES('keyword index','{"basis": "182234fdb9864d60b4ee66a017a50957 0 0 4", "build": "364af8751114410c996428e088693906", "cursor": 64, "checksums": {}}');
INSERT INTO "meta" VALUES('ledger_id','7859928770944646a85bc98f92bfdcff');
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
INSERT INTO "origins" VALUES(2,'28eeffbf1c76bb582b2612af3df7f49c','6da2e7c9ba17b5bd563953ad7d34c5af',15,NULL);
CREATE TABLE publications (
	project TEXT NOT NULL, 
	publisher TEXT NOT NULL, 
	mark TEXT NOT NULL, 
	card_id INTEGER NOT NULL, 
	lesson_id INTEGER NOT NULL, 
	place TEXT NOT NULL, 
	PRIMARY KEY (project, publisher, mark)
)
 WITHOUT ROWID

;
INSERT INTO "publications" VALUES('e510ef5a5e63af506eaa6bbb185a19bc','37a8eec1ce19687d132fe29051dca629','0123456789abcd',1,1,'releases');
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
INSERT INTO "requests" VALUES(1,2,'forget','{}','done','{"paths": [], "documents": [11, 14, 10], "tasks": [], "written": []}',NULL,NULL,1.79870902733708167074e+09,1.79870842705006051065e+09);
INSERT INTO "requests" VALUES(2,2,'remember','{}','done','{"uri": "viking://user/default/memories/profile.md", "text": "Always sign release tags.", "status": "added", "lesson": 1}',NULL,NULL,1.79870902751406097413e+09,1.79870842744913768764e+09);
INSERT INTO "requests" VALUES(3,2,'remember','{}','done','{"uri": "viking://user/default/memories/profile.md", "text": "Never force a push.", "status": "added", "lesson": 2, "guard": {"call": "git push --force"}}',NULL,NULL,1.79870902757617878915e+09,1.79870842752957272531e+09);
INSERT INTO "requests" VALUES(4,3,'edit','{}','done','{"changed": true}',NULL,NULL,1.79870902958095073699e+09,0.0);
INSERT INTO "requests" VALUES(5,3,'pin','{}','done','{}',NULL,NULL,1.79870902995210886002e+09,1.79870842987404704095e+09);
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
INSERT INTO "revision_trajectories" VALUES(8,21,'source');
INSERT INTO "revision_trajectories" VALUES(9,24,'source');
INSERT INTO "revision_trajectories" VALUES(11,27,'source');
INSERT INTO "revision_trajectories" VALUES(13,29,'source');
INSERT INTO "revision_trajectories" VALUES(14,31,'source');
INSERT INTO "revision_trajectories" VALUES(15,34,'source');
INSERT INTO "revision_trajectories" VALUES(16,36,'source');
INSERT INTO "revision_trajectories" VALUES(17,38,'source');
INSERT INTO "revision_trajectories" VALUES(18,41,'source');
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
INSERT INTO "revisions" VALUES(1,3,2,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","as_of":"2026-01-05T00:00:00Z"},"cited":{"2":[1]}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","as_of":"2026-01-05T00:00:00Z"},"cited":{"2":[2]}}]','{"order":[1,2],"linked":[[0,2,false],[1,2,true],[2,2,true]]}',NULL,NULL,1.79870842604812884333e+09);
INSERT INTO "revisions" VALUES(2,12,6,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","as_of":"2026-12-31T09:13:46.250089Z"},"cited":{"5":[2]}}]','{"order":[1],"linked":[[0,5,false],[1,5,true]]}',NULL,NULL,1.79870842673449110983e+09);
INSERT INTO "revisions" VALUES(3,13,8,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","as_of":"2026-01-04T09:00:00Z"},"cited":{"8":[2]}}]','{"order":[1],"linked":[[0,8,false],[1,8,true]]}',NULL,NULL,1.79870842678465700146e+09);
INSERT INTO "revisions" VALUES(5,14,NULL,NULL,'forget','[]','{"remark":"a session was forgotten; lessons erased: 2"}',NULL,NULL,1.79870842725231838222e+09);
INSERT INTO "revisions" VALUES(6,17,12,NULL,'remember','[{"op":"add","lesson":{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true}}]','{"order":[1]}',NULL,NULL,1.79870842746578121188e+09);
INSERT INTO "revisions" VALUES(7,17,13,NULL,'remember','[{"op":"add","lesson":{"id":2,"section":"Preferences","text":"Never force a push.","guard":{"call":"git push --force"},"by_hand":true}}]','{"order":[1,2]}',NULL,NULL,1.79870842754594326019e+09);
INSERT INTO "revisions" VALUES(8,22,15,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Approach","text":"Offer the customer a receipt.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"as_of":"2026-01-10T09:00:00Z"}}]','{"order":[1,2,3,4,5],"linked":[[0,21,false],[1,21,true],[2,21,true],[3,21,true],[4,21,true],[5,21,true]]}',NULL,NULL,1.79870842879063034059e+09);
INSERT INTO "revisions" VALUES(9,25,17,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A parcel was not collected.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"as_of":"2026-01-10T09:00:00Z"}}]','{"order":[1,2,3,4],"linked":[[0,24,false],[1,24,true],[2,24,true],[3,24,true],[4,24,true]]}',NULL,NULL,1.79870842929908347131e+09);
INSERT INTO "revisions" VALUES(10,22,NULL,NULL,'hand','[{"op":"add","lesson":{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true}}]','{"order":[1,6,2,3,4,5]}',NULL,NULL,1.79870842953150153163e+09);
INSERT INTO "revisions" VALUES(11,22,19,NULL,'llm','[{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":1,"as_of":"2026-01-11T09:00:00Z"}}]','{"linked":[[0,27,false],[2,27,false]]}',NULL,NULL,1.79870842978155589097e+09);
INSERT INTO "revisions" VALUES(12,22,20,NULL,'pin','[{"op":"pin","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"}}]','{"remark":"pins L3"}',NULL,NULL,1.7987084299124405384e+09);
INSERT INTO "revisions" VALUES(13,22,22,NULL,'llm','[{"op":"add","lesson":{"id":7,"section":"Approach","text":"Tell the customer when the van leaves.","as_of":"2026-01-12T09:00:00Z"}}]','{"order":[1,6,2,3,4,7,5]}',NULL,'pending',1.79870843065290188789e+09);
INSERT INTO "revisions" VALUES(14,32,24,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","as_of":"2026-12-31T09:13:50.832874Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","as_of":"2026-12-31T09:13:50.832874Z"}}]','{"order":[1,2],"linked":[[0,31,false],[1,31,true],[2,31,true]]}',NULL,NULL,1.79870843145573830607e+09);
INSERT INTO "revisions" VALUES(15,32,26,NULL,'llm','[{"op":"confirm","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","support":1,"as_of":"2026-12-31T09:13:51.644623Z"}},{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":1,"as_of":"2026-12-31T09:13:51.644623Z"}}]','{"linked":[[0,34,false],[1,34,false],[2,34,false]]}',NULL,NULL,1.79870843201839351651e+09);
INSERT INTO "revisions" VALUES(16,32,28,NULL,'llm','[{"op":"confirm","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","support":2,"as_of":"2026-12-31T09:13:52.209872Z"}},{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":2,"as_of":"2026-12-31T09:13:52.209872Z"}}]','{"linked":[[0,36,false],[1,36,false],[2,36,false]]}',NULL,NULL,1798708432.59979);
INSERT INTO "revisions" VALUES(17,39,30,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","as_of":"2026-12-31T09:13:52.776678Z"},"cited":{"38":[2]}}]','{"order":[1],"linked":[[0,38,false],[1,38,true]]}',NULL,NULL,1.79870843299955177302e+09);
INSERT INTO "revisions" VALUES(18,39,32,NULL,'builtin','[{"op":"confirm","lesson":{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":1,"as_of":"2026-12-31T09:13:53.128816Z"},"cited":{"41":[2]}}]','{"linked":[[0,41,false],[1,41,false]]}',NULL,NULL,1.79870843333710408217e+09);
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
	speaker TEXT, 
	UNIQUE (scope_id, folded), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id)
);
INSERT INTO "sessions" VALUES(1,1,'s0','s0',3,0,0,NULL,'24094c4dfdc5cc8c1f7e167eed1844c9',NULL,0,1.79870842552473092076e+09,1.79870842552722883227e+09,NULL);
INSERT INTO "sessions" VALUES(2,1,'live','live',1,1,55,NULL,NULL,NULL,0,1.79870842620577716828e+09,1.7987084262095558643e+09,NULL);
INSERT INTO "sessions" VALUES(3,2,'claude','claude',2,0,0,NULL,'eaf51f215f34f953a12af6403d18707e',NULL,0,1.79870842633417439464e+09,1.7987084263409733772e+09,'owner');
INSERT INTO "sessions" VALUES(4,2,'codex','codex',2,0,0,NULL,'e389844e561824bbe575c75e573f14a8',NULL,0,1.79870842643119812015e+09,1.79870842643506717679e+09,'owner');
INSERT INTO "sessions" VALUES(5,2,'','/5',3,0,0,NULL,NULL,NULL,1,1.79870842648856067661e+09,1.79870842649388957027e+09,NULL);
INSERT INTO "sessions" VALUES(6,3,'accept_parcel','accept_parcel',6,0,0,NULL,NULL,NULL,0,1.79870842770845937733e+09,1.79870842771173214914e+09,NULL);
INSERT INTO "sessions" VALUES(7,3,'return_parcel','return_parcel',6,0,0,NULL,NULL,NULL,0,1.79870842890538311007e+09,1.79870842890820360187e+09,NULL);
INSERT INTO "sessions" VALUES(8,3,'again','again',6,0,0,NULL,NULL,NULL,0,1.79870842963344621662e+09,1.79870842963611221316e+09,NULL);
INSERT INTO "sessions" VALUES(9,3,'open','open',2,2,137,NULL,NULL,NULL,0,1.7987084298549258709e+09,1.7987084298593525887e+09,NULL);
INSERT INTO "sessions" VALUES(10,3,'reviewed','reviewed',6,0,0,NULL,NULL,NULL,0,1.79870843008889555935e+09,1.79870843009365129466e+09,NULL);
INSERT INTO "sessions" VALUES(11,4,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.79870843081037712091e+09,1.79870843081671428686e+09,NULL);
INSERT INTO "sessions" VALUES(12,6,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.79870843162117505066e+09,1.79870843162838411335e+09,NULL);
INSERT INTO "sessions" VALUES(13,7,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.79870843218548297874e+09,1.79870843219360685349e+09,NULL);
INSERT INTO "sessions" VALUES(14,4,'cancel','cancel',3,0,0,NULL,NULL,NULL,0,1.7987084327594335079e+09,1.79870843276453471187e+09,NULL);
INSERT INTO "sessions" VALUES(15,6,'cancel','cancel',3,0,0,NULL,NULL,NULL,0,1.79870843311259770392e+09,1.79870843311742210392e+09,NULL);
INSERT INTO "sessions" VALUES(16,1,'owed','owed',3,0,0,NULL,NULL,NULL,0,1.79870843345124602316e+09,1.79870843345477509495e+09,NULL);
INSERT INTO "sessions" VALUES(17,7,'owed','owed',3,0,0,NULL,NULL,NULL,0,1.79870843349979400637e+09,1.79870843350377798081e+09,NULL);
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
INSERT INTO "sightings" VALUES(6,'forms:22cc66aa7d26',2,1.79870842625008893009e+09);
INSERT INTO "sightings" VALUES(9,'forms:d1121e35fa7a',2,1767517200.0);
INSERT INTO "sightings" VALUES(8,'job:build',2,1767517200.0);
INSERT INTO "sightings" VALUES(5,'job:test',2,1.79870842625008893009e+09);
INSERT INTO "sightings" VALUES(6,'worked:d98fd82a4981a90cce7ef5ba6da2a5cc',2,1.79870842625008893009e+09);
INSERT INTO "sightings" VALUES(9,'worked:db7afea944d7f0abd28576eaf83fb758',2,1767517200.0);
INSERT INTO "sightings" VALUES(21,'request:4b16b6ea7580158cf288465616856b7e',3,1768035600.0);
INSERT INTO "sightings" VALUES(27,'request:4b16b6ea7580158cf288465616856b7e',3,1768122000.0);
INSERT INTO "sightings" VALUES(29,'request:4b16b6ea7580158cf288465616856b7e',3,1768208400.0);
INSERT INTO "sightings" VALUES(24,'request:ea13b24d6e8edc88e3e113c42342cf5a',3,1768035600.0);
INSERT INTO "sightings" VALUES(31,'request:f89ffa8759553293219ab3ac9027b0c6',5,1.79870843083287405969e+09);
INSERT INTO "sightings" VALUES(34,'request:f89ffa8759553293219ab3ac9027b0c6',5,1.79870843164462304118e+09);
INSERT INTO "sightings" VALUES(36,'request:f89ffa8759553293219ab3ac9027b0c6',5,1.7987084322098720073e+09);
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
INSERT INTO "steps" VALUES(1,'trajectory','{"lock_wait_ms": 0.6483250035671517, "trajectories_created": 1, "memory_apply_ms": 20.480802999372827, "total_ms": 111.18841171264648, "post_apply_ms": 13.155698776245117}','[]',NULL,NULL,1.79870842583408188817e+09);
INSERT INTO "steps" VALUES(2,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 5.8906209997076076, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 60.06021199937095, "total_ms": 118.50118637084961, "post_apply_ms": 13.155698776245117}','[]',NULL,NULL,1.79870842596344065666e+09);
INSERT INTO "steps" VALUES(3,'trajectory','{"lock_wait_ms": 0.7672470019315369, "trajectories_created": 2, "memory_apply_ms": 24.386487999436213, "total_ms": 53.35341559516059, "post_apply_ms": 2.9703246222601996}','[]',NULL,NULL,1.79870842659086203571e+09);
INSERT INTO "steps" VALUES(4,'trajectory','{"lock_wait_ms": 0.6320329994196072, "trajectories_created": 2, "memory_apply_ms": 12.514786001702305, "total_ms": 27.343617545233833, "post_apply_ms": 2.9703246222601996}','[]',NULL,NULL,1.79870842664402651785e+09);
INSERT INTO "steps" VALUES(5,'trajectory','{"lock_wait_ms": 1.6123099994729273, "trajectories_created": 1, "memory_apply_ms": 9.161697002127767, "total_ms": 21.85927497016059, "post_apply_ms": 2.9703246222601996}','[]',NULL,NULL,1.79870842667048239709e+09);
INSERT INTO "steps" VALUES(6,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.1929829997825436, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 27.18198299771757, "total_ms": 44.76271735297309, "post_apply_ms": 2.9703246222601996}','[]',NULL,NULL,1.79870842670358443253e+09);
INSERT INTO "steps" VALUES(7,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.1075250004068948, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 6.947621001017978, "total_ms": 18.771754370795357, "post_apply_ms": 2.9703246222601996}','[]','It showed no change that is worth repeating, and no pitfall so far.',NULL,1.79870842674701237676e+09);
INSERT INTO "steps" VALUES(8,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.082777998817619, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 16.83758099898114, "total_ms": 29.188977347479927, "post_apply_ms": 2.9703246222601996}','[]',NULL,NULL,1.79870842676412367815e+09);
INSERT INTO "steps" VALUES(9,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 2.2006010003678966, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 4.817412002012134, "total_ms": 18.011199103461372, "post_apply_ms": 2.9703246222601996}','[]','It showed no change that is worth repeating, and no pitfall so far.',NULL,1.79870842679159903521e+09);
INSERT INTO "steps" VALUES(10,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.0386750000179745, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 15.660496999771567, "total_ms": 25.05599127875434, "post_apply_ms": 2.9703246222601996}','[]',NULL,NULL,1.79870842680795383454e+09);
INSERT INTO "steps" VALUES(11,'other','{"lock_wait_ms": 0.49247199785895646, "memory_apply_ms": 22.702383997966535, "total_ms": 67.01933013068304, "post_apply_ms": 2.9703246222601996}','[]',NULL,NULL,1.79870842684110689158e+09);
INSERT INTO "steps" VALUES(12,'other','{}','[]',NULL,NULL,1.79870842746511507038e+09);
INSERT INTO "steps" VALUES(13,'other','{}','[]',NULL,NULL,1.7987084275453436374e+09);
INSERT INTO "steps" VALUES(14,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 40.506333996745525, "lock_wait_ms": 0.9288389992434531, "trajectories_created": 1, "memory_apply_ms": 15.430887000547955, "total_ms": 870.32151222229, "post_apply_ms": 9.996414184570312}','[]',NULL,NULL,1.79870842784957885745e+09);
INSERT INTO "steps" VALUES(15,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.5635179952369072, "calls": 1, "input_tokens": 1000, "output_tokens": 148, "cached_tokens": 0, "llm_ms": 4.704601000412367, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 39.55285899792216, "total_ms": 87.58664131164551, "post_apply_ms": 9.996414184570312}','[]',NULL,NULL,1.79870842872829127308e+09);
INSERT INTO "steps" VALUES(16,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 5.316876999131637, "lock_wait_ms": 1.0727689987106714, "trajectories_created": 1, "memory_apply_ms": 12.194775998068508, "total_ms": 51.38826370239258, "post_apply_ms": 21.04806900024414}','[]',NULL,NULL,1.79870842920805382733e+09);
INSERT INTO "steps" VALUES(17,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.8361189977440517, "calls": 1, "input_tokens": 1091, "output_tokens": 121, "cached_tokens": 0, "llm_ms": 6.387181001628051, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 39.667693999945186, "total_ms": 81.64739608764648, "post_apply_ms": 21.04806900024414}','[]',NULL,NULL,1.79870842925896072387e+09);
INSERT INTO "steps" VALUES(18,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 4.671768001571763, "lock_wait_ms": 1.1529090006661136, "trajectories_created": 1, "memory_apply_ms": 11.150471000291873, "total_ms": 36.28802299499512, "post_apply_ms": 7.778167724609375}','[]',NULL,NULL,1.79870842970272183419e+09);
INSERT INTO "steps" VALUES(19,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.7372930051351432, "calls": 1, "input_tokens": 1190, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 5.930865998379886, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 18.05761599825928, "total_ms": 45.82810401916504, "post_apply_ms": 7.778167724609375}','[]',NULL,NULL,1.79870842975232958799e+09);
INSERT INTO "steps" VALUES(20,'other','{}','[]',NULL,NULL,1.79870842991065597532e+09);
INSERT INTO "steps" VALUES(21,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 20.98179099994013, "lock_wait_ms": 1.094018000003416, "trajectories_created": 1, "memory_apply_ms": 22.955046999413753, "total_ms": 176.5122413635254, "post_apply_ms": 9.13548469543457}','[]',NULL,NULL,1.79870843037406468387e+09);
INSERT INTO "steps" VALUES(22,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.7025580018525943, "calls": 1, "input_tokens": 1193, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 8.229331000620732, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 25.2260400011437, "total_ms": 103.23715209960938, "post_apply_ms": 9.13548469543457}','[]','Its edits wait for approval; `ov review` shows them.',NULL,1.79870843056846880917e+09);
INSERT INTO "steps" VALUES(23,'trajectory','{"calls": 1, "input_tokens": 656, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 12.264847999176709, "lock_wait_ms": 0.9722309987409972, "trajectories_created": 1, "memory_apply_ms": 28.031283000018448, "total_ms": 136.8027925491333, "post_apply_ms": 9.547591209411621}','[]',NULL,NULL,1.79870843103147292135e+09);
INSERT INTO "steps" VALUES(24,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 3.225471002224367, "calls": 1, "input_tokens": 1057, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 13.429017999442294, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 39.977283999178326, "total_ms": 303.72822284698486, "post_apply_ms": 9.547591209411621}','[]',NULL,NULL,1.79870843118334198e+09);
INSERT INTO "steps" VALUES(25,'trajectory','{"calls": 1, "input_tokens": 656, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 9.548510999593418, "lock_wait_ms": 1.0945789981633425, "trajectories_created": 1, "memory_apply_ms": 24.68481599862571, "total_ms": 106.9878339767456, "post_apply_ms": 9.5292329788208}','[]',NULL,NULL,1.79870843181993556028e+09);
INSERT INTO "steps" VALUES(26,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 2.7360640015103854, "calls": 1, "input_tokens": 1101, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 13.547689999541035, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 35.88492999915616, "total_ms": 103.51097583770752, "post_apply_ms": 9.5292329788208}','[]',NULL,NULL,1.79870843194529604906e+09);
INSERT INTO "steps" VALUES(27,'trajectory','{"calls": 1, "input_tokens": 656, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 17.086217001633486, "lock_wait_ms": 1.3183289993321523, "trajectories_created": 1, "memory_apply_ms": 26.00502899804269, "total_ms": 126.62601470947266, "post_apply_ms": 7.793188095092773}','[]',NULL,NULL,1.79870843238003420829e+09);
INSERT INTO "steps" VALUES(28,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.7553180005052127, "calls": 1, "input_tokens": 1101, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 15.573292999761179, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 31.58077999978559, "total_ms": 101.32813453674316, "post_apply_ms": 7.793188095092773}','[]',NULL,NULL,1.79870843252167344093e+09);
INSERT INTO "steps" VALUES(29,'trajectory','{"lock_wait_ms": 0.5371560000639874, "trajectories_created": 1, "memory_apply_ms": 15.394007998111192, "total_ms": 37.15944290161133, "post_apply_ms": 7.651805877685547}','[]',NULL,NULL,1.79870843293421339985e+09);
INSERT INTO "steps" VALUES(30,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.0093710043292958, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 27.338766001776094, "total_ms": 43.9605712890625, "post_apply_ms": 7.651805877685547}','[]',NULL,NULL,1.79870843297758388522e+09);
INSERT INTO "steps" VALUES(31,'trajectory','{"lock_wait_ms": 0.6321440014289692, "trajectories_created": 1, "memory_apply_ms": 20.915247001539683, "total_ms": 39.19017314910889, "post_apply_ms": 7.378697395324707}','[]',NULL,NULL,1.79870843325717353821e+09);
INSERT INTO "steps" VALUES(32,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.1311880007269792, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 39.25986000103876, "total_ms": 57.71458148956299, "post_apply_ms": 7.378697395324707}','[]',NULL,NULL,1.79870843330505275721e+09);
CREATE TABLE stops (
	scope_id INTEGER NOT NULL, 
	session TEXT NOT NULL, 
	card_id INTEGER NOT NULL, 
	lesson_id INTEGER NOT NULL, 
	calls INTEGER NOT NULL, 
	is_overridden BOOLEAN NOT NULL, 
	is_cleared BOOLEAN NOT NULL, 
	PRIMARY KEY (scope_id, session, card_id, lesson_id), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id)
)
 WITHOUT ROWID

;
INSERT INTO "stops" VALUES(2,'e8e91b168035f9d1d52c199306bebad0',17,2,1,0,0);
INSERT INTO "stops" VALUES(2,'ed818c5da9603542f0ad4d1a6c7d273b',17,2,2,0,0);
CREATE TABLE tallies (
	name TEXT NOT NULL, 
	value INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "tallies" VALUES('purges',1);
INSERT INTO "tallies" VALUES('forgets',1);
INSERT INTO "tallies" VALUES('rechecks',1);
INSERT INTO "tallies" VALUES('change',64);
INSERT INTO "tallies" VALUES('finished',14);
CREATE TABLE task_steps (
	task_id TEXT NOT NULL, 
	step_id INTEGER NOT NULL, 
	PRIMARY KEY (task_id, step_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id), 
	FOREIGN KEY(step_id) REFERENCES steps (id)
);
INSERT INTO "task_steps" VALUES('ad9c059e144348c9',1);
INSERT INTO "task_steps" VALUES('ad9c059e144348c9',2);
INSERT INTO "task_steps" VALUES('1535e4106bc1421e',3);
INSERT INTO "task_steps" VALUES('cfe18fe4e17b4791',4);
INSERT INTO "task_steps" VALUES('b7319a5bcd394693',5);
INSERT INTO "task_steps" VALUES('1535e4106bc1421e',6);
INSERT INTO "task_steps" VALUES('1535e4106bc1421e',7);
INSERT INTO "task_steps" VALUES('cfe18fe4e17b4791',8);
INSERT INTO "task_steps" VALUES('cfe18fe4e17b4791',9);
INSERT INTO "task_steps" VALUES('b7319a5bcd394693',10);
INSERT INTO "task_steps" VALUES('b7319a5bcd394693',11);
INSERT INTO "task_steps" VALUES('c6b048133a76494f',14);
INSERT INTO "task_steps" VALUES('c6b048133a76494f',15);
INSERT INTO "task_steps" VALUES('2d7f3141be46411c',16);
INSERT INTO "task_steps" VALUES('2d7f3141be46411c',17);
INSERT INTO "task_steps" VALUES('123a54a4b9ff4c28',18);
INSERT INTO "task_steps" VALUES('123a54a4b9ff4c28',19);
INSERT INTO "task_steps" VALUES('3d35526ec77c4db3',21);
INSERT INTO "task_steps" VALUES('3d35526ec77c4db3',22);
INSERT INTO "task_steps" VALUES('952a195c14f84e2c',23);
INSERT INTO "task_steps" VALUES('952a195c14f84e2c',24);
INSERT INTO "task_steps" VALUES('a1c43eb0ae2a4dfc',25);
INSERT INTO "task_steps" VALUES('a1c43eb0ae2a4dfc',26);
INSERT INTO "task_steps" VALUES('671f82161388413f',27);
INSERT INTO "task_steps" VALUES('671f82161388413f',28);
INSERT INTO "task_steps" VALUES('3765bd90c5054e4a',29);
INSERT INTO "task_steps" VALUES('3765bd90c5054e4a',30);
INSERT INTO "task_steps" VALUES('d61d411aebcf4d82',31);
INSERT INTO "task_steps" VALUES('d61d411aebcf4d82',32);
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
INSERT INTO "tasks" VALUES('ad9c059e144348c9',1,1,1,1,'8afeccd124594820',1,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,1,1.79870842554110550877e+09,1.79870842554110550877e+09,1.79870842612722015374e+09);
INSERT INTO "tasks" VALUES('c6b048133a76494f',3,6,5,3,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,6,1.79870842773036694528e+09,1.79870842773036694528e+09,1.79870842887500953675e+09);
INSERT INTO "tasks" VALUES('2d7f3141be46411c',3,7,6,3,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,7,1.79870842892845821383e+09,1.79870842892845821383e+09,1.79870842942445111276e+09);
INSERT INTO "tasks" VALUES('123a54a4b9ff4c28',3,8,7,3,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,8,1.79870842964979934693e+09,1.79870842964979934693e+09,1.79870842983019447328e+09);
INSERT INTO "tasks" VALUES('1535e4106bc1421e',2,3,2,2,'e097be92ddcb4635',1,'builtin','per_trajectory',5,0,1,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,2,1.79870842637102842332e+09,1.79870842637102842332e+09,1.79870842694734549521e+09);
INSERT INTO "tasks" VALUES('cfe18fe4e17b4791',2,4,3,2,'e097be92ddcb4635',1,'builtin','per_trajectory',5,0,1,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,3,1.79870842645677065851e+09,1.79870842645677065851e+09,1.798708426949965477e+09);
INSERT INTO "tasks" VALUES('b7319a5bcd394693',2,5,4,2,'e097be92ddcb4635',1,'builtin','per_trajectory',5,0,0,0,NULL,'cancelled','done',0,1,NULL,NULL,NULL,NULL,NULL,5,1.79870842652412891386e+09,1.79870842652412891386e+09,1.79870842722636866566e+09);
INSERT INTO "tasks" VALUES('3d35526ec77c4db3',3,10,8,3,NULL,0,'llm','per_trajectory',5,1,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,9,1.79870843012078619003e+09,1.79870843012078619003e+09,1.79870843070672273636e+09);
INSERT INTO "tasks" VALUES('952a195c14f84e2c',4,11,9,5,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,10,1.79870843083972215652e+09,1.79870843083972215652e+09,1.79870843152433514599e+09);
INSERT INTO "tasks" VALUES('a1c43eb0ae2a4dfc',6,12,10,5,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,11,1.79870843165186309817e+09,1.79870843165186309817e+09,1.79870843208501267436e+09);
INSERT INTO "tasks" VALUES('671f82161388413f',7,13,11,5,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,12,1.79870843221744465827e+09,1.79870843221744465827e+09,1.79870843265218567849e+09);
INSERT INTO "tasks" VALUES('3765bd90c5054e4a',4,14,12,5,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,13,1.79870843278231787678e+09,1.79870843278231787678e+09,1.79870843304387402535e+09);
INSERT INTO "tasks" VALUES('d61d411aebcf4d82',6,15,13,5,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,14,1.79870843313419747355e+09,1.79870843313419747355e+09,1.79870843338758063315e+09);
INSERT INTO "tasks" VALUES('ee05560630ad4e9e',1,16,14,1,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'pending','extract',0,0,NULL,NULL,NULL,NULL,NULL,NULL,1.79870843346751904485e+09,1.79870843346751904485e+09,1.79870843346751904485e+09);
INSERT INTO "tasks" VALUES('796c4f8eca2b47b7',7,17,15,5,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'pending','extract',0,0,NULL,NULL,NULL,NULL,NULL,NULL,1.79870843351673555376e+09,1.79870843351673555376e+09,1.79870843351673555376e+09);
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
	FOREIGN KEY(scope_id) REFERENCES scopes (id)
)
 WITHOUT ROWID

;
INSERT INTO "told" VALUES(2,'e8e91b168035f9d1d52c199306bebad0','',17,2,1,1,NULL);
INSERT INTO "told" VALUES(2,'ed818c5da9603542f0ad4d1a6c7d273b','',17,2,1,1,NULL);
INSERT INTO "told" VALUES(3,'7aada0167f2558fc5f824e807c30a6f7','',22,1,1,1,NULL);
INSERT INTO "told" VALUES(3,'7aada0167f2558fc5f824e807c30a6f7','',22,2,1,1,NULL);
INSERT INTO "told" VALUES(3,'7aada0167f2558fc5f824e807c30a6f7','',22,3,1,1,NULL);
INSERT INTO "told" VALUES(3,'7aada0167f2558fc5f824e807c30a6f7','',22,4,1,1,NULL);
INSERT INTO "told" VALUES(3,'7aada0167f2558fc5f824e807c30a6f7','',22,5,1,1,NULL);
INSERT INTO "told" VALUES(3,'7aada0167f2558fc5f824e807c30a6f7','',22,6,1,1,NULL);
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
INSERT INTO "trajectories" VALUES(2,'ad9c059e144348c9','{"name":"ship_parcel","task":"Please ship parcel.","outcome":"unknown","steps":["`ship_parcel`"],"tools":["ship_parcel"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:8f15e37d","text":"A user asked: “Please ship parcel.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `ship_parcel`.","messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(5,'1535e4106bc1421e','{"name":"run_tests","task":"Run the tests","outcome":"unknown","steps":["`make test`"],"tools":["make test"],"first_message":2,"last_message":2,"sightings":[{"kind":"job","key":"job:test","card":"run_tests","text":"Run the tests with `make test`.","trigger":{"call":"make test"},"messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(6,'1535e4106bc1421e','{"name":"work_on_files","task":"Run the tests.","outcome":"unknown","steps":["`make test`"],"tools":["Bash"],"first_message":1,"last_message":2,"sightings":[{"kind":"worked","key":"worked:d98fd82a4981a90cce7ef5ba6da2a5cc","card":"run_tests","text":"make"},{"kind":"forms","key":"forms:22cc66aa7d26","card":"run_tests","forms":[{"start":"make"}]}],"asked":[{"text":"Run the tests.","message":1,"led_to":["make test"]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(8,'cfe18fe4e17b4791','{"name":"build_project","task":"Build the project","outcome":"unknown","steps":["`make build`"],"tools":["make build"],"first_message":2,"last_message":2,"sightings":[{"kind":"job","key":"job:build","card":"build_project","text":"Build the project with `make build`.","trigger":{"call":"make build"},"messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(9,'cfe18fe4e17b4791','{"name":"work_on_files","task":"Build the project.","outcome":"unknown","steps":["`make build`"],"tools":["shell"],"first_message":1,"last_message":2,"sightings":[{"kind":"worked","key":"worked:db7afea944d7f0abd28576eaf83fb758","card":"build_project","text":"make"},{"kind":"forms","key":"forms:d1121e35fa7a","card":"build_project","forms":[{"start":"make"}]}],"asked":[{"text":"Build the project.","message":1,"led_to":["make build"]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(11,'b7319a5bcd394693','',1,'done',0);
INSERT INTO "trajectories" VALUES(21,'c6b048133a76494f','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:4b16b6ea7580158cf288465616856b7e","card":"accept_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(24,'2d7f3141be46411c','{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:ea13b24d6e8edc88e3e113c42342cf5a","card":"return_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(27,'123a54a4b9ff4c28','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:4b16b6ea7580158cf288465616856b7e","card":"accept_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(29,'3d35526ec77c4db3','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:4b16b6ea7580158cf288465616856b7e","card":"accept_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(31,'952a195c14f84e2c','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3,"sightings":[{"kind":"request","key":"request:f89ffa8759553293219ab3ac9027b0c6","card":"refund_order"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(34,'a1c43eb0ae2a4dfc','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3,"sightings":[{"kind":"request","key":"request:f89ffa8759553293219ab3ac9027b0c6","card":"refund_order"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(36,'671f82161388413f','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3,"sightings":[{"kind":"request","key":"request:f89ffa8759553293219ab3ac9027b0c6","card":"refund_order"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(38,'3765bd90c5054e4a','{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","steps":["`cancel_booking`"],"tools":["cancel_booking"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:ff3b4d89","text":"A user asked: “Please cancel booking.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `cancel_booking`.","messages":[2]}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(41,'d61d411aebcf4d82','{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","steps":["`cancel_booking`"],"tools":["cancel_booking"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:ff3b4d89","text":"A user asked: “Please cancel booking.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `cancel_booking`.","messages":[2]}]}',0,'done',0);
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
CREATE INDEX ix_documents_dirty ON documents (dirty);
CREATE INDEX ix_documents_harmful ON documents (harmful);
CREATE INDEX documents_by_change ON documents (scope_id, kind, change);
CREATE INDEX ix_documents_parent_id ON documents (parent_id);
CREATE INDEX ix_vocabulary_scope_id ON vocabulary (scope_id);
CREATE INDEX archives_by_digest ON archives (session_id, digest, number);
CREATE INDEX archives_by_folding ON archives (session_id, is_folded, number);
CREATE INDEX ix_archives_filed ON archives (filed);
CREATE INDEX ix_origins_document_id ON origins (document_id);
CREATE INDEX messages_by_archive ON messages (archive_id, session_id, seq);
CREATE INDEX tasks_by_card_scope ON tasks (card_scope_id, status);
CREATE INDEX tasks_by_phase ON tasks (phase, finished, paused, bulk, archive_id);
CREATE INDEX ix_tasks_retry_at ON tasks (retry_at);
CREATE INDEX tasks_by_import ON tasks (import_id, status);
CREATE INDEX ix_tasks_finished ON tasks (finished);
CREATE INDEX tasks_by_scope ON tasks (scope_id, status);
CREATE INDEX tasks_by_session ON tasks (session_id, phase, bulk, archive_id);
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
INSERT INTO "sqlite_sequence" VALUES('documents',41);
INSERT INTO "sqlite_sequence" VALUES('requests',5);
INSERT INTO "sqlite_sequence" VALUES('sessions',17);
INSERT INTO "sqlite_sequence" VALUES('archives',15);
INSERT INTO "sqlite_sequence" VALUES('revisions',18);
COMMIT;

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
INSERT INTO "api_keys" VALUES('0b2d9613','076c0a8d7bac071eb0d90e18d1508843addf8d5bc4e85d65fc1ea87e628dd5b1','default','deploys',NULL,NULL,NULL,1.79868937444291615481e+09);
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
The agent''s last changes: make test',1.79868937378492498393e+09,'f17e50db1e1e39383996dd15833457f6
323cc7fa43d2adfb7e15ff07be0948a6
eaf51f215f34f953a12af6403d18707e','current',0,1);
INSERT INTO "archives" VALUES(3,4,1,'876702bfe3456fa2049f45a990f95630',NULL,'The user said: “Build the project.”
The agent''s last changes: make build',1767517200.0,'a16812ee48c77dcaf3f45275b0b82ac2
5574e1ca693de190f57ac507c89fbdf9
e389844e561824bbe575c75e573f14a8','current',0,1);
INSERT INTO "archives" VALUES(4,5,1,'',NULL,NULL,1.7986893737854290009e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(5,6,1,'4df6004b97d45b8fae8223e6d359db54','success','The agent called accept_parcel.',1768035600.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(6,7,1,'cee64c5594f097090e3b27231a176948','success','The agent called return_parcel.',1768035600.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(7,8,1,'71d9d0b992d10a1efdb752a2d0c2f8f1','success','The agent called accept_parcel.',1768122000.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(8,10,1,'cbdcf7458bb1bba7a3055665733af93c','success','The agent called accept_parcel.',1768208400.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(9,11,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79868937848100423813e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(10,12,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79868937896260786056e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(11,13,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79868937944254922867e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(12,14,1,'588c989fcfaaf0745dd1b4e5919433c5','success','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success',1.79868938010623598093e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(13,15,1,'588c989fcfaaf0745dd1b4e5919433c5','success','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success',1.79868938052541112899e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(14,16,1,'b6f31f0c4bcfaed12d7755aa5b58a037',NULL,NULL,1767690000.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(15,17,1,'41f7dac3476699c07100e78325ed202d',NULL,NULL,1.798689380989256382e+09,NULL,'current',0,1);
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
INSERT INTO "card_sources" VALUES(12,5,0,1.79868937378492498393e+09);
INSERT INTO "card_sources" VALUES(13,8,0,1767517200.0);
INSERT INTO "card_sources" VALUES(21,20,0,1768035600.0);
INSERT INTO "card_sources" VALUES(24,23,0,1768035600.0);
INSERT INTO "card_sources" VALUES(21,26,0,1768122000.0);
INSERT INTO "card_sources" VALUES(31,30,0,1.79868937848100399973e+09);
INSERT INTO "card_sources" VALUES(31,33,0,1.79868937896260809895e+09);
INSERT INTO "card_sources" VALUES(31,35,0,1.79868937944254899024e+09);
INSERT INTO "card_sources" VALUES(38,37,0,1.79868938010623598093e+09);
INSERT INTO "card_sources" VALUES(38,40,0,1.79868938052541089056e+09);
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
INSERT INTO "cards" VALUES(12,'{"name":"run_tests","lessons":[{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","support":1,"as_of":"2026-12-31T03:56:13.784925Z"}],"next_id":2,"learners":["builtin"]}','{"name":"run_tests","lessons":[{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","support":1,"as_of":"2026-12-31T03:56:13.784925Z"}],"next_id":2,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(13,'{"name":"build_project","lessons":[{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":2,"learners":["builtin"]}','{"name":"build_project","lessons":[{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":2,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(14,'{"name":"/14"}',NULL,NULL);
INSERT INTO "cards" VALUES(17,'{"name":".profile","lessons":[{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true}],"next_id":2}','{"name":".profile","lessons":[{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true}],"next_id":2}',NULL);
INSERT INTO "cards" VALUES(21,'{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":8,"learners":["llm"]}','{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":8,"learners":["llm"]}',NULL);
INSERT INTO "cards" VALUES(24,'{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}','{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}',NULL);
INSERT INTO "cards" VALUES(31,'{"name":"refund_order","lessons":[{"id":1,"section":"Situation","text":"A customer wants a refund.","support":3,"as_of":"2026-12-31T03:56:19.442549Z"},{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":3,"as_of":"2026-12-31T03:56:19.442549Z"}],"next_id":3,"learners":["llm"],"audiences":{"0":{"wording":"f89ffa87"},"1":{"wording":"18ae6538","users":[4,6,7]},"2":{"wording":"73c6afe4","users":[4,6,7]}}}','{"name":"refund_order","lessons":[{"id":1,"section":"Situation","text":"A customer wants a refund.","support":3,"as_of":"2026-12-31T03:56:19.442549Z"},{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":3,"as_of":"2026-12-31T03:56:19.442549Z"}],"next_id":3,"learners":["llm"],"audiences":{"0":{"wording":"f89ffa87"},"1":{"wording":"18ae6538","users":[4,6,7]},"2":{"wording":"73c6afe4","users":[4,6,7]}}}',NULL);
INSERT INTO "cards" VALUES(38,'{"name":"cancel_booking","lessons":[{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":2,"as_of":"2026-12-31T03:56:20.525411Z"}],"next_id":2,"learners":["builtin"],"audiences":{"0":{"wording":"7c170977"},"1":{"wording":"eeea192b","users":[4,6]}}}','{"name":"cancel_booking","lessons":[{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":2,"as_of":"2026-12-31T03:56:20.525411Z"}],"next_id":2,"learners":["builtin"],"audiences":{"0":{"wording":"7c170977"},"1":{"wording":"eeea192b","users":[4,6]}}}',NULL);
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
The agent''s last changes: make test','[{"name":"","task":"","outcome":"unknown","tools":[]}]',1.79868937378492498393e+09,5,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(5,2,'trajectory','run_tests-04bf1f46ad6f','---
name: run_tests
kind: trajectory
learner: builtin
outcome: unknown
date: ''2026-12-31T03:56:13+00:00''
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
','[{"name":"run_tests","task":"Run the tests","outcome":"unknown","tools":["make test"]}]',1.79868937378492498393e+09,6,'34136aa84b29c5cbf9e9610a21015d99',0,NULL,0);
INSERT INTO "documents" VALUES(6,2,'trajectory','work_on_files-1083c9cca40f','---
name: work_on_files
kind: trajectory
learner: builtin
outcome: unknown
date: ''2026-12-31T03:56:13+00:00''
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
','[{"name":"work_on_files","task":"Run the tests.","outcome":"unknown","tools":["Bash"]}]',1.79868937378492498393e+09,7,'091f34705f1be93adfeb9de8688c7318',0,NULL,0);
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
','[{"name":"run_tests","task":"Run the tests","outcome":"unknown","tools":["make test"]}]',1.79868937378492498393e+09,14,'07aa6c4d33a506e033472f4f63af5487',0,NULL,0);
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
','[]',1.79868937482319951061e+09,26,'6da2e7c9ba17b5bd563953ad7d34c5af',0,NULL,0);
INSERT INTO "documents" VALUES(16,2,'section','/15/2d43d0a0a803437c507fb6643b463d2b','Releases go out on Tuesdays.','[{"name":"releases","task":"","outcome":"unknown","tools":[]}]',1.79868937482319951061e+09,27,NULL,0,15,0);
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
','[]',1.79868937496740579611e+09,29,'55eacd5c4c018b46d3f005d257f2150e',0,NULL,0);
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
INSERT INTO "documents" VALUES(29,4,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79868937848100399973e+09,46,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(30,4,'trajectory','refund_order-8b445a2a6326','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T03:56:18+00:00''
archive: viking://user/ann/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.79868937848100399973e+09,47,'0542c5e054f5ad12d8bf772d1ad95577',0,NULL,0);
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
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"","task":"refund order\nA customer wants a refund.\nIf the order is over 30 days old, decline it and do not call `refund_order`.","outcome":"unknown","tools":[]}]',1.79868937944254899024e+09,55,'74c60d002c225a7791ce9a5f2fed4799',0,NULL,0);
INSERT INTO "documents" VALUES(32,6,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79868937896260809895e+09,50,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(33,6,'trajectory','refund_order-53eed2c2d59c','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T03:56:18+00:00''
archive: viking://user/bob/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.79868937896260809895e+09,51,'9f30d152022f2d6a0c3474b262b32ea5',0,NULL,0);
INSERT INTO "documents" VALUES(34,7,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79868937944254899024e+09,53,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(35,7,'trajectory','refund_order-bd11e88328c9','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T03:56:19+00:00''
archive: viking://user/cy/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.79868937944254899024e+09,54,'ef6c5aa465cf23f253743ad8c6644425',0,NULL,0);
INSERT INTO "documents" VALUES(36,4,'episode','cancel/1','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79868938010623598093e+09,56,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(37,4,'trajectory','cancel_booking-84e7fe6541ef','---
name: cancel_booking
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T03:56:20+00:00''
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
','[{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","tools":["cancel_booking"]}]',1.79868938010623598093e+09,57,'6f6fc62d0022af3839c14403a4a97f23',0,NULL,0);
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
','[{"name":"cancel_booking","task":"","outcome":"success","tools":["cancel_booking"]},{"name":"cancel_booking","task":"","outcome":"success","tools":["cancel_booking"]},{"name":"","task":"cancel booking\nCall `cancel_booking`.","outcome":"unknown","tools":[]}]',1.79868938052541089056e+09,62,'99cea358e6af988c176d45119ffce21e',0,NULL,0);
INSERT INTO "documents" VALUES(39,6,'episode','cancel/1','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79868938052541089056e+09,60,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(40,6,'trajectory','cancel_booking-0429b033b7d0','---
name: cancel_booking
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T03:56:20+00:00''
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
','[{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","tools":["cancel_booking"]}]',1.79868938052541089056e+09,61,'90a96efba5744b44e4a074a72897cc8e',0,NULL,0);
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
INSERT INTO "imports" VALUES('d58cb540687046ec','default','default','done',1.79868937371865844727e+09,1.79868937315264821059e+09);
INSERT INTO "imports" VALUES('c7d7ff9b955a4efd','default','default','done',1.79868937440841579434e+09,1.79868937382255625724e+09);
INSERT INTO "imports" VALUES('427b26e7c0f4431d','default','default','done',1.79868937491053438185e+09,1.79868937482517671578e+09);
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
INSERT INTO "messages" VALUES(3,1,2,'{"role":"user","parts":[{"text":"Run the tests."}],"created_at":"2026-12-31T03:56:13.784925Z"}');
INSERT INTO "messages" VALUES(3,2,2,'{"role":"assistant","parts":[{"call_id":"t1","name":"Bash","input":{"command":"make test"},"output":"12 passed"}],"created_at":"2026-12-31T03:56:13.784925Z"}');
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
INSERT INTO "meta" VALUES('format','5');
INSERT INTO "meta" VALUES('lease openviking 1 builtin','69f4f76f2fb54ba19c92b11e2551de82');
INSERT INTO "meta" VALUES('lease openviking 2 builtin','64b683c2a30f4eb2bd22351564f9e926');
INSERT INTO "meta" VALUES('lease openviking 3 llm','6747c033b23c4368bb428b5288e1616c');
INSERT INTO "meta" VALUES('lease openviking 5 llm','170dd43f8a30492589603555fa04f5e0');
INSERT INTO "meta" VALUES('lease openviking 5 builtin','de6b4baaadb14007913a5d14e947d6c0');
INSERT INTO "meta" VALUES('keyword index','{"basis": "3e14a0772ff143f896e6a91abe401798 0 0 4", "build": "4e1cbb12878e417e92be4f295647cd00", "cursor": 62, "checksums": {}}');
INSERT INTO "meta" VALUES('ledger_id','627d626f4d494ec8a560637f8deeb36c');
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
INSERT INTO "origins" VALUES(2,'22f4c6be9c0c5161d059598f329d27ac','6da2e7c9ba17b5bd563953ad7d34c5af',15,NULL);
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
INSERT INTO "requests" VALUES(1,2,'forget','{}','done','{"paths": [], "documents": [11, 14, 10], "tasks": [], "written": []}',NULL,NULL,1.79868997480895662305e+09,1.79868937450035190584e+09);
INSERT INTO "requests" VALUES(2,2,'remember','{}','done','{"uri": "viking://user/default/memories/profile.md", "text": "Always sign release tags.", "status": "added", "lesson": 1}',NULL,NULL,1.7986899750088679791e+09,1.79868937493649482732e+09);
INSERT INTO "requests" VALUES(3,3,'edit','{}','done','{"changed": true}',NULL,NULL,1.79868997740313720703e+09,0.0);
INSERT INTO "requests" VALUES(4,3,'pin','{}','done','{}',NULL,NULL,1.79868997776531529429e+09,1.79868937768427205083e+09);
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
INSERT INTO "revisions" VALUES(1,3,2,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","as_of":"2026-01-05T00:00:00Z"},"cited":{"2":[1]}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","as_of":"2026-01-05T00:00:00Z"},"cited":{"2":[2]}}]','{"order":[1,2],"linked":[[0,2,false],[1,2,true],[2,2,true]]}',NULL,NULL,1.79868937359853410724e+09);
INSERT INTO "revisions" VALUES(2,12,6,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","as_of":"2026-12-31T03:56:13.784925Z"},"cited":{"5":[2]}}]','{"order":[1],"linked":[[0,5,false],[1,5,true]]}',NULL,NULL,1.79868937420887660978e+09);
INSERT INTO "revisions" VALUES(3,13,8,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","as_of":"2026-01-04T09:00:00Z"},"cited":{"8":[2]}}]','{"order":[1],"linked":[[0,8,false],[1,8,true]]}',NULL,NULL,1.79868937428162050254e+09);
INSERT INTO "revisions" VALUES(5,14,NULL,NULL,'forget','[]','{"remark":"a session was forgotten; lessons erased: 2"}',NULL,NULL,1.79868937461899662012e+09);
INSERT INTO "revisions" VALUES(6,17,11,NULL,'remember','[{"op":"add","lesson":{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true}}]','{"order":[1]}',NULL,NULL,1.79868937496034765242e+09);
INSERT INTO "revisions" VALUES(7,21,13,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Approach","text":"Offer the customer a receipt.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"as_of":"2026-01-10T09:00:00Z"}}]','{"order":[1,2,3,4,5],"linked":[[0,20,false],[1,20,true],[2,20,true],[3,20,true],[4,20,true],[5,20,true]]}',NULL,NULL,1.79868937671874785421e+09);
INSERT INTO "revisions" VALUES(8,24,15,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A parcel was not collected.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"as_of":"2026-01-10T09:00:00Z"}}]','{"order":[1,2,3,4],"linked":[[0,23,false],[1,23,true],[2,23,true],[3,23,true],[4,23,true]]}',NULL,NULL,1.79868937722045516966e+09);
INSERT INTO "revisions" VALUES(9,21,NULL,NULL,'hand','[{"op":"add","lesson":{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true}}]','{"order":[1,6,2,3,4,5]}',NULL,NULL,1.79868937736219739915e+09);
INSERT INTO "revisions" VALUES(10,21,17,NULL,'llm','[{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":1,"as_of":"2026-01-11T09:00:00Z"}}]','{"linked":[[0,26,false],[2,26,false]]}',NULL,NULL,1.79868937758941864965e+09);
INSERT INTO "revisions" VALUES(11,21,18,NULL,'pin','[{"op":"pin","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"}}]','{"remark":"pins L3"}',NULL,NULL,1.79868937772946763031e+09);
INSERT INTO "revisions" VALUES(12,21,20,NULL,'llm','[{"op":"add","lesson":{"id":7,"section":"Approach","text":"Tell the customer when the van leaves.","as_of":"2026-01-12T09:00:00Z"}}]','{"order":[1,6,2,3,4,7,5]}',NULL,'pending',1.7986893783072192669e+09);
INSERT INTO "revisions" VALUES(13,31,22,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","as_of":"2026-12-31T03:56:18.481004Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","as_of":"2026-12-31T03:56:18.481004Z"}}]','{"order":[1,2],"linked":[[0,30,false],[1,30,true],[2,30,true]]}',NULL,NULL,1.79868937879615736004e+09);
INSERT INTO "revisions" VALUES(14,31,24,NULL,'llm','[{"op":"confirm","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","support":1,"as_of":"2026-12-31T03:56:18.962608Z"}},{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":1,"as_of":"2026-12-31T03:56:18.962608Z"}}]','{"linked":[[0,33,false],[1,33,false],[2,33,false]]}',NULL,NULL,1.7986893792825055122e+09);
INSERT INTO "revisions" VALUES(15,31,26,NULL,'llm','[{"op":"confirm","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","support":2,"as_of":"2026-12-31T03:56:19.442549Z"}},{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":2,"as_of":"2026-12-31T03:56:19.442549Z"}}]','{"linked":[[0,35,false],[1,35,false],[2,35,false]]}',NULL,NULL,1.7986893799425268173e+09);
INSERT INTO "revisions" VALUES(16,38,28,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","as_of":"2026-12-31T03:56:20.106236Z"},"cited":{"37":[2]}}]','{"order":[1],"linked":[[0,37,false],[1,37,true]]}',NULL,NULL,1.79868938036160707478e+09);
INSERT INTO "revisions" VALUES(17,38,30,NULL,'builtin','[{"op":"confirm","lesson":{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":1,"as_of":"2026-12-31T03:56:20.525411Z"},"cited":{"40":[2]}}]','{"linked":[[0,40,false],[1,40,false]]}',NULL,NULL,1.79868938077183532719e+09);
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
INSERT INTO "sessions" VALUES(1,1,'s0','s0',3,0,0,NULL,'24094c4dfdc5cc8c1f7e167eed1844c9',NULL,0,1.79868937317780613902e+09,1.7986893731829659939e+09);
INSERT INTO "sessions" VALUES(2,1,'live','live',1,1,55,NULL,NULL,NULL,0,1.79868937375491619104e+09,1.79868937375961828232e+09);
INSERT INTO "sessions" VALUES(3,2,'claude','claude',2,0,0,NULL,'eaf51f215f34f953a12af6403d18707e',NULL,0,1.7986893738448994159e+09,1.79868937384864091867e+09);
INSERT INTO "sessions" VALUES(4,2,'codex','codex',2,0,0,NULL,'e389844e561824bbe575c75e573f14a8',NULL,0,1.79868937391559457778e+09,1.79868937391939926143e+09);
INSERT INTO "sessions" VALUES(5,2,'','/5',3,0,0,NULL,NULL,NULL,1,1.79868937396128726006e+09,1.79868937396320366858e+09);
INSERT INTO "sessions" VALUES(6,3,'accept_parcel','accept_parcel',6,0,0,NULL,NULL,NULL,0,1.79868937507248139381e+09,1.79868937507660794257e+09);
INSERT INTO "sessions" VALUES(7,3,'return_parcel','return_parcel',6,0,0,NULL,NULL,NULL,0,1.79868937680927348139e+09,1.79868937681244373321e+09);
INSERT INTO "sessions" VALUES(8,3,'again','again',6,0,0,NULL,NULL,NULL,0,1.79868937743531751632e+09,1.79868937743776392932e+09);
INSERT INTO "sessions" VALUES(9,3,'open','open',2,2,137,NULL,NULL,NULL,0,1.79868937766627359385e+09,1.79868937766958975794e+09);
INSERT INTO "sessions" VALUES(10,3,'reviewed','reviewed',6,0,0,NULL,NULL,NULL,0,1.7986893779226748943e+09,1.79868937792680835723e+09);
INSERT INTO "sessions" VALUES(11,4,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.79868937846017026903e+09,1.79868937846604800222e+09);
INSERT INTO "sessions" VALUES(12,6,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.79868937894225072856e+09,1.79868937894857215883e+09);
INSERT INTO "sessions" VALUES(13,7,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.79868937942039084439e+09,1.79868937942702531817e+09);
INSERT INTO "sessions" VALUES(14,4,'cancel','cancel',3,0,0,NULL,NULL,NULL,0,1.79868938008078408244e+09,1.79868938008709907533e+09);
INSERT INTO "sessions" VALUES(15,6,'cancel','cancel',3,0,0,NULL,NULL,NULL,0,1.79868938050198841098e+09,1.79868938050969600674e+09);
INSERT INTO "sessions" VALUES(16,1,'owed','owed',3,0,0,NULL,NULL,NULL,0,1.79868938090916013713e+09,1.79868938091445732113e+09);
INSERT INTO "sessions" VALUES(17,7,'owed','owed',3,0,0,NULL,NULL,NULL,0,1.79868938096869039533e+09,1.79868938097569012642e+09);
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
INSERT INTO "sightings" VALUES(8,'job:build',2,1767517200.0);
INSERT INTO "sightings" VALUES(5,'job:test',2,1.79868937378492498393e+09);
INSERT INTO "sightings" VALUES(6,'worked:d98fd82a4981a90cce7ef5ba6da2a5cc',2,1.79868937378492498393e+09);
INSERT INTO "sightings" VALUES(9,'worked:db7afea944d7f0abd28576eaf83fb758',2,1767517200.0);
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
INSERT INTO "steps" VALUES(1,'trajectory','{"lock_wait_ms": 1.111821999984386, "trajectories_created": 1, "memory_apply_ms": 29.65559500080417, "total_ms": 127.65347957611084, "post_apply_ms": 10.584473609924316}','[]',NULL,NULL,1.79868937340576958653e+09);
INSERT INTO "steps" VALUES(2,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.779763000740786, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 58.95786800010683, "total_ms": 94.31850910186768, "post_apply_ms": 10.584473609924316}','[]',NULL,NULL,1.79868937354085755347e+09);
INSERT INTO "steps" VALUES(3,'trajectory','{"lock_wait_ms": 0.8748079999350011, "trajectories_created": 2, "memory_apply_ms": 20.97202299955825, "total_ms": 52.26707458496094, "post_apply_ms": 2.9511451721191406}','[]',NULL,NULL,1.79868937404686760907e+09);
INSERT INTO "steps" VALUES(4,'trajectory','{"lock_wait_ms": 0.9078490002139006, "trajectories_created": 2, "memory_apply_ms": 14.984800999627623, "total_ms": 33.29634666442871, "post_apply_ms": 2.9511451721191406}','[]',NULL,NULL,1.79868937409913873673e+09);
INSERT INTO "steps" VALUES(5,'trajectory','{"lock_wait_ms": 1.056759000675811, "trajectories_created": 1, "memory_apply_ms": 11.637143000370997, "total_ms": 24.80626106262207, "post_apply_ms": 2.9511451721191406}','[]',NULL,NULL,1.79868937413163232806e+09);
INSERT INTO "steps" VALUES(6,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.351582000097551, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 35.45241099982377, "total_ms": 56.02288246154785, "post_apply_ms": 2.9511451721191406}','[]',NULL,NULL,1.79868937416943645477e+09);
INSERT INTO "steps" VALUES(7,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.8212900004073163, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 6.831583000348473, "total_ms": 21.99268341064453, "post_apply_ms": 2.9511451721191406}','[]','It showed no change that is worth repeating, and no pitfall so far.',NULL,1.79868937422462368009e+09);
INSERT INTO "steps" VALUES(8,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.9681550002133008, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 29.940036999505537, "total_ms": 47.97768592834473, "post_apply_ms": 2.9511451721191406}','[]',NULL,NULL,1.79868937424527788166e+09);
INSERT INTO "steps" VALUES(9,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 3.863093999825651, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 4.842027000449889, "total_ms": 23.66805076599121, "post_apply_ms": 2.9511451721191406}','[]','It showed no change that is worth repeating, and no pitfall so far.',NULL,1.79868937429196381564e+09);
INSERT INTO "steps" VALUES(10,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.4465489994108793, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 19.38489100029983, "total_ms": 31.116962432861328, "post_apply_ms": 2.9511451721191406}','[]',NULL,NULL,1.79868937431420087809e+09);
INSERT INTO "steps" VALUES(11,'other','{}','[]',NULL,NULL,1.79868937495954680444e+09);
INSERT INTO "steps" VALUES(12,'trajectory','{"calls": 1, "input_tokens": 665, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 57.0605049997539, "lock_wait_ms": 1.1750909998227144, "trajectories_created": 1, "memory_apply_ms": 26.725907999207266, "total_ms": 1351.1697053909302, "post_apply_ms": 9.838700294494629}','[]',NULL,NULL,1.79868937526896095283e+09);
INSERT INTO "steps" VALUES(13,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 2.1437460000015562, "calls": 1, "input_tokens": 1028, "output_tokens": 148, "cached_tokens": 0, "llm_ms": 8.724778999749105, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 50.80885799998214, "total_ms": 114.46654796600342, "post_apply_ms": 9.838700294494629}','[]',NULL,NULL,1.79868937663277983669e+09);
INSERT INTO "steps" VALUES(14,'trajectory','{"calls": 1, "input_tokens": 665, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 5.778271000053792, "lock_wait_ms": 1.436911000382679, "trajectories_created": 1, "memory_apply_ms": 14.015867000125581, "total_ms": 42.41502285003662, "post_apply_ms": 9.314179420471191}','[]',NULL,NULL,1.79868937712143206596e+09);
INSERT INTO "steps" VALUES(15,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 2.0052959998793085, "calls": 1, "input_tokens": 1118, "output_tokens": 121, "cached_tokens": 0, "llm_ms": 6.83456800015847, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 38.219721999666945, "total_ms": 68.69208812713623, "post_apply_ms": 9.314179420471191}','[]',NULL,NULL,1.79868937717342352862e+09);
INSERT INTO "steps" VALUES(16,'trajectory','{"calls": 1, "input_tokens": 665, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 6.370919999426405, "lock_wait_ms": 1.2837639997087535, "trajectories_created": 1, "memory_apply_ms": 12.45644699974946, "total_ms": 41.472673416137695, "post_apply_ms": 10.282516479492188}','[]',NULL,NULL,1.79868937751003050802e+09);
INSERT INTO "steps" VALUES(17,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 2.1912730007898062, "calls": 1, "input_tokens": 1211, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 5.758013000559004, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 23.3012749995396, "total_ms": 53.008079528808594, "post_apply_ms": 10.282516479492188}','[]',NULL,NULL,1.79868937755763649939e+09);
INSERT INTO "steps" VALUES(18,'other','{}','[]',NULL,NULL,1.79868937772863817219e+09);
INSERT INTO "steps" VALUES(19,'trajectory','{"calls": 1, "input_tokens": 665, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 8.318447000419837, "lock_wait_ms": 1.2106369995308341, "trajectories_created": 1, "memory_apply_ms": 24.356021000130568, "total_ms": 95.90637683868408, "post_apply_ms": 11.483073234558105}','[]',NULL,NULL,1.79868937812261557576e+09);
INSERT INTO "steps" VALUES(20,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 2.4565390003772336, "calls": 1, "input_tokens": 1214, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 16.664887999468192, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 32.16670800065913, "total_ms": 99.92873668670654, "post_apply_ms": 11.483073234558105}','[]','Its edits wait for approval; `ov review` shows them.',NULL,1.79868937822920703884e+09);
INSERT INTO "steps" VALUES(21,'trajectory','{"calls": 1, "input_tokens": 619, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 11.29215600030875, "lock_wait_ms": 3.084957000282884, "trajectories_created": 1, "memory_apply_ms": 28.703472000415786, "total_ms": 99.19178485870361, "post_apply_ms": 8.853316307067871}','[]',NULL,NULL,1.79868937860758352281e+09);
INSERT INTO "steps" VALUES(22,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.7673199999990175, "calls": 1, "input_tokens": 1084, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 12.624412000150187, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 46.69365100016876, "total_ms": 109.03823375701904, "post_apply_ms": 8.853316307067871}','[]',NULL,NULL,1.79868937871935200695e+09);
INSERT INTO "steps" VALUES(23,'trajectory','{"calls": 1, "input_tokens": 619, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 11.829703000330483, "lock_wait_ms": 2.2323510002024705, "trajectories_created": 1, "memory_apply_ms": 27.405702000578458, "total_ms": 97.56731986999512, "post_apply_ms": 6.9255828857421875}','[]',NULL,NULL,1.79868937910303950313e+09);
INSERT INTO "steps" VALUES(24,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 2.0088419996682205, "calls": 1, "input_tokens": 1122, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 13.960682999822893, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 37.329194000449206, "total_ms": 93.69230270385742, "post_apply_ms": 6.9255828857421875}','[]',NULL,NULL,1.79868937921500754353e+09);
INSERT INTO "steps" VALUES(25,'trajectory','{"calls": 1, "input_tokens": 619, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 11.91640599972743, "lock_wait_ms": 2.2099890002209577, "trajectories_created": 1, "memory_apply_ms": 23.390591999486787, "total_ms": 91.85707569122314, "post_apply_ms": 7.752537727355957}','[]',NULL,NULL,1.79868937958855342864e+09);
INSERT INTO "steps" VALUES(26,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.6348920007658307, "calls": 1, "input_tokens": 1122, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 14.056863999940106, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 33.7025540002287, "total_ms": 273.48029613494873, "post_apply_ms": 7.752537727355957}','[]',NULL,NULL,1.79868937969581890105e+09);
INSERT INTO "steps" VALUES(27,'trajectory','{"lock_wait_ms": 1.0962830001517432, "trajectories_created": 1, "memory_apply_ms": 23.695462999967276, "total_ms": 52.94454097747803, "post_apply_ms": 11.290907859802246}','[]',NULL,NULL,1.79868938026460409166e+09);
INSERT INTO "steps" VALUES(28,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.4111919999777456, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 38.806751999800326, "total_ms": 70.27733325958252, "post_apply_ms": 11.290907859802246}','[]',NULL,NULL,1.79868938032262897495e+09);
INSERT INTO "steps" VALUES(29,'trajectory','{"lock_wait_ms": 0.8241929999712738, "trajectories_created": 1, "memory_apply_ms": 21.67080200069904, "total_ms": 45.111656188964844, "post_apply_ms": 11.600255966186523}','[]',NULL,NULL,1.79868938068907761569e+09);
INSERT INTO "steps" VALUES(30,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.3925770008427207, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 40.885324000555556, "total_ms": 64.77880477905273, "post_apply_ms": 11.600255966186523}','[]',NULL,NULL,1.79868938073845314974e+09);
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
INSERT INTO "task_steps" VALUES('67a33e2c1753438c',1);
INSERT INTO "task_steps" VALUES('67a33e2c1753438c',2);
INSERT INTO "task_steps" VALUES('6ce5f5867c9d44d1',3);
INSERT INTO "task_steps" VALUES('1392c08343314894',4);
INSERT INTO "task_steps" VALUES('e8d4806431ff45ee',5);
INSERT INTO "task_steps" VALUES('6ce5f5867c9d44d1',6);
INSERT INTO "task_steps" VALUES('6ce5f5867c9d44d1',7);
INSERT INTO "task_steps" VALUES('1392c08343314894',8);
INSERT INTO "task_steps" VALUES('1392c08343314894',9);
INSERT INTO "task_steps" VALUES('e8d4806431ff45ee',10);
INSERT INTO "task_steps" VALUES('36fb6919fdfa44f8',12);
INSERT INTO "task_steps" VALUES('36fb6919fdfa44f8',13);
INSERT INTO "task_steps" VALUES('933889594b154a0e',14);
INSERT INTO "task_steps" VALUES('933889594b154a0e',15);
INSERT INTO "task_steps" VALUES('ddeb030e1dd34e79',16);
INSERT INTO "task_steps" VALUES('ddeb030e1dd34e79',17);
INSERT INTO "task_steps" VALUES('e442a170b044476b',19);
INSERT INTO "task_steps" VALUES('e442a170b044476b',20);
INSERT INTO "task_steps" VALUES('bd6cb0eb55534876',21);
INSERT INTO "task_steps" VALUES('bd6cb0eb55534876',22);
INSERT INTO "task_steps" VALUES('22b2326aa18a4daf',23);
INSERT INTO "task_steps" VALUES('22b2326aa18a4daf',24);
INSERT INTO "task_steps" VALUES('a4da5391333a4b65',25);
INSERT INTO "task_steps" VALUES('a4da5391333a4b65',26);
INSERT INTO "task_steps" VALUES('01a0830a87a841d5',27);
INSERT INTO "task_steps" VALUES('01a0830a87a841d5',28);
INSERT INTO "task_steps" VALUES('19cf970852674033',29);
INSERT INTO "task_steps" VALUES('19cf970852674033',30);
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
INSERT INTO "tasks" VALUES('67a33e2c1753438c',1,1,1,1,'d58cb540687046ec',1,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,1,1.79868937320696878432e+09,1.79868937320696878432e+09,1.79868937368122267721e+09);
INSERT INTO "tasks" VALUES('36fb6919fdfa44f8',3,6,5,3,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,6,1.79868937510469579696e+09,1.79868937510469579696e+09,1.79868937677978897094e+09);
INSERT INTO "tasks" VALUES('933889594b154a0e',3,7,6,3,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,7,1.79868937684202122688e+09,1.79868937684202122688e+09,1.79868937727120542522e+09);
INSERT INTO "tasks" VALUES('ddeb030e1dd34e79',3,8,7,3,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,8,1.79868937745209193229e+09,1.79868937745209193229e+09,1.79868937764400768286e+09);
INSERT INTO "tasks" VALUES('6ce5f5867c9d44d1',2,3,2,2,'c7d7ff9b955a4efd',1,'builtin','per_trajectory',5,0,1,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,2,1.79868937386653566365e+09,1.79868937386653566365e+09,1.7986893743923192024e+09);
INSERT INTO "tasks" VALUES('1392c08343314894',2,4,3,2,'c7d7ff9b955a4efd',1,'builtin','per_trajectory',5,0,1,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,3,1.79868937394845509526e+09,1.79868937394845509526e+09,1.79868937439481735231e+09);
INSERT INTO "tasks" VALUES('e8d4806431ff45ee',2,5,4,2,'c7d7ff9b955a4efd',1,'builtin','per_trajectory',5,0,0,0,NULL,'cancelled','done',0,1,NULL,NULL,NULL,NULL,NULL,5,1.79868937399080109596e+09,1.79868937399080109596e+09,1.79868937458905386924e+09);
INSERT INTO "tasks" VALUES('e442a170b044476b',3,10,8,3,NULL,0,'llm','per_trajectory',5,1,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,9,1.79868937795578098292e+09,1.79868937795578098292e+09,1.79868937836273384096e+09);
INSERT INTO "tasks" VALUES('bd6cb0eb55534876',4,11,9,5,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,10,1.79868937848829150202e+09,1.79868937848829150202e+09,1.79868937885563564302e+09);
INSERT INTO "tasks" VALUES('22b2326aa18a4daf',6,12,10,5,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,11,1.79868937896945023532e+09,1.79868937896945023532e+09,1.79868937933483457559e+09);
INSERT INTO "tasks" VALUES('a4da5391333a4b65',7,13,11,5,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,12,1.79868937945034074784e+09,1.79868937945034074784e+09,1.79868937999537706375e+09);
INSERT INTO "tasks" VALUES('01a0830a87a841d5',4,14,12,5,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,13,1.79868938011712074277e+09,1.79868938011712074277e+09,1.79868938042459964752e+09);
INSERT INTO "tasks" VALUES('19cf970852674033',6,15,13,5,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,14,1.79868938053356671336e+09,1.79868938053356671336e+09,1.79868938083587718004e+09);
INSERT INTO "tasks" VALUES('f71140c30f9f4fbc',1,16,14,1,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'pending','extract',0,0,NULL,NULL,NULL,NULL,NULL,NULL,1.79868938093047714237e+09,1.79868938093047714237e+09,1.79868938093047714237e+09);
INSERT INTO "tasks" VALUES('ab78bb2e823d4c13',7,17,15,5,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'pending','extract',0,0,NULL,NULL,NULL,NULL,NULL,NULL,1.79868938099526119236e+09,1.79868938099526119236e+09,1.79868938099526119236e+09);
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
INSERT INTO "trajectories" VALUES(2,'67a33e2c1753438c','{"name":"ship_parcel","task":"Please ship parcel.","outcome":"unknown","steps":["`ship_parcel`"],"tools":["ship_parcel"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:8f15e37d","text":"A user asked: “Please ship parcel.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `ship_parcel`.","messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(5,'6ce5f5867c9d44d1','{"name":"run_tests","task":"Run the tests","outcome":"unknown","steps":["`make test`"],"tools":["make test"],"first_message":2,"last_message":2,"sightings":[{"kind":"job","key":"job:test","card":"run_tests","text":"Run the tests with `make test`.","trigger":{"call":"make test"},"messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(6,'6ce5f5867c9d44d1','{"name":"work_on_files","task":"Run the tests.","outcome":"unknown","steps":["`make test`"],"tools":["Bash"],"first_message":1,"last_message":2,"sightings":[{"kind":"worked","key":"worked:d98fd82a4981a90cce7ef5ba6da2a5cc","card":"run_tests","text":"make"}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(8,'1392c08343314894','{"name":"build_project","task":"Build the project","outcome":"unknown","steps":["`make build`"],"tools":["make build"],"first_message":2,"last_message":2,"sightings":[{"kind":"job","key":"job:build","card":"build_project","text":"Build the project with `make build`.","trigger":{"call":"make build"},"messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(9,'1392c08343314894','{"name":"work_on_files","task":"Build the project.","outcome":"unknown","steps":["`make build`"],"tools":["shell"],"first_message":1,"last_message":2,"sightings":[{"kind":"worked","key":"worked:db7afea944d7f0abd28576eaf83fb758","card":"build_project","text":"make"}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(11,'e8d4806431ff45ee','',1,'done',0);
INSERT INTO "trajectories" VALUES(20,'36fb6919fdfa44f8','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
INSERT INTO "trajectories" VALUES(23,'933889594b154a0e','{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
INSERT INTO "trajectories" VALUES(26,'ddeb030e1dd34e79','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
INSERT INTO "trajectories" VALUES(28,'e442a170b044476b','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
INSERT INTO "trajectories" VALUES(30,'bd6cb0eb55534876','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3}',0,'done',0);
INSERT INTO "trajectories" VALUES(33,'22b2326aa18a4daf','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3}',0,'done',0);
INSERT INTO "trajectories" VALUES(35,'a4da5391333a4b65','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3}',0,'done',0);
INSERT INTO "trajectories" VALUES(37,'01a0830a87a841d5','{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","steps":["`cancel_booking`"],"tools":["cancel_booking"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:ff3b4d89","text":"A user asked: “Please cancel booking.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `cancel_booking`.","messages":[2]}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(40,'19cf970852674033','{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","steps":["`cancel_booking`"],"tools":["cancel_booking"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:ff3b4d89","text":"A user asked: “Please cancel booking.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `cancel_booking`.","messages":[2]}]}',0,'done',0);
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
CREATE INDEX ix_documents_parent_id ON documents (parent_id);
CREATE INDEX ix_documents_dirty ON documents (dirty);
CREATE INDEX ix_documents_harmful ON documents (harmful);
CREATE INDEX ix_vocabulary_scope_id ON vocabulary (scope_id);
CREATE INDEX ix_archives_filed ON archives (filed);
CREATE INDEX archives_by_digest ON archives (session_id, digest, number);
CREATE INDEX archives_by_folding ON archives (session_id, is_folded, number);
CREATE INDEX ix_origins_document_id ON origins (document_id);
CREATE INDEX messages_by_archive ON messages (archive_id, session_id, seq);
CREATE INDEX tasks_by_phase ON tasks (phase, finished, paused, bulk, archive_id);
CREATE INDEX tasks_by_card_scope ON tasks (card_scope_id, status);
CREATE INDEX tasks_by_import ON tasks (import_id, status);
CREATE INDEX ix_tasks_retry_at ON tasks (retry_at);
CREATE INDEX tasks_by_scope ON tasks (scope_id, status);
CREATE INDEX tasks_by_session ON tasks (session_id, phase, bulk, archive_id);
CREATE INDEX ix_tasks_finished ON tasks (finished);
CREATE INDEX ix_revisions_card_id ON revisions (card_id);
CREATE INDEX revisions_by_review ON revisions (review, card_id);
CREATE INDEX ix_revisions_import_id ON revisions (import_id);
CREATE INDEX ix_revisions_step_id ON revisions (step_id);
CREATE INDEX trajectories_by_task ON trajectories (task_id, state);
CREATE INDEX trajectories_by_state ON trajectories (state, bulk, id);
CREATE INDEX sightings_by_key ON sightings (scope_id, "key", occurred_at);
CREATE INDEX card_sources_by_date ON card_sources (card_id, occurred_at, trajectory_id);
CREATE INDEX card_sources_by_trajectory ON card_sources (trajectory_id);
CREATE INDEX lesson_writers ON lesson_sources (card_id, wrote, lesson_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('documents',40);
INSERT INTO "sqlite_sequence" VALUES('requests',4);
INSERT INTO "sqlite_sequence" VALUES('sessions',17);
INSERT INTO "sqlite_sequence" VALUES('archives',15);
INSERT INTO "sqlite_sequence" VALUES('revisions',17);
COMMIT;

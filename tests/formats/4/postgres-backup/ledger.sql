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
INSERT INTO "api_keys" VALUES('3ac4c99a','cd36a2745a31678cc7c0f2c2d2f649e1b0c57cc4f4d56e5889ae4cc864fb7250','default','deploys',NULL,NULL,NULL,1.79868492534295797355e+09);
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
The agent''s last changes: make test',1.7986849248838911057e+09,'f17e50db1e1e39383996dd15833457f6
323cc7fa43d2adfb7e15ff07be0948a6
eaf51f215f34f953a12af6403d18707e','current',0,1);
INSERT INTO "archives" VALUES(3,4,1,'876702bfe3456fa2049f45a990f95630',NULL,'The user said: “Build the project.”
The agent''s last changes: make build',1767517200.0,'a16812ee48c77dcaf3f45275b0b82ac2
5574e1ca693de190f57ac507c89fbdf9
e389844e561824bbe575c75e573f14a8','current',0,1);
INSERT INTO "archives" VALUES(4,5,1,'',NULL,NULL,1.79868492488425111772e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(5,6,1,'4df6004b97d45b8fae8223e6d359db54','success','The agent called accept_parcel.',1768035600.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(6,7,1,'cee64c5594f097090e3b27231a176948','success','The agent called return_parcel.',1768035600.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(7,8,1,'71d9d0b992d10a1efdb752a2d0c2f8f1','success','The agent called accept_parcel.',1768122000.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(8,10,1,'cbdcf7458bb1bba7a3055665733af93c','success','The agent called accept_parcel.',1768208400.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(9,11,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79868492776039719588e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(10,12,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79868492808665633199e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(11,13,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.7986849284175107479e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(12,14,1,'588c989fcfaaf0745dd1b4e5919433c5','success','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success',1.79868492873159337044e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(13,15,1,'588c989fcfaaf0745dd1b4e5919433c5','success','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success',1.79868492918457198144e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(14,16,1,'b6f31f0c4bcfaed12d7755aa5b58a037',NULL,NULL,1767690000.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(15,17,1,'41f7dac3476699c07100e78325ed202d',NULL,NULL,1798684929.49678,NULL,'current',0,1);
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
INSERT INTO "card_sources" VALUES(12,5,0,1.7986849248838911057e+09);
INSERT INTO "card_sources" VALUES(13,8,0,1767517200.0);
INSERT INTO "card_sources" VALUES(21,20,0,1768035600.0);
INSERT INTO "card_sources" VALUES(24,23,0,1768035600.0);
INSERT INTO "card_sources" VALUES(21,26,0,1768122000.0);
INSERT INTO "card_sources" VALUES(31,30,0,1.79868492776039695744e+09);
INSERT INTO "card_sources" VALUES(31,33,0,1.79868492808665609355e+09);
INSERT INTO "card_sources" VALUES(31,35,0,1.79868492841751098634e+09);
INSERT INTO "card_sources" VALUES(38,37,0,1.79868492873159289361e+09);
INSERT INTO "card_sources" VALUES(38,40,0,1.79868492918457198144e+09);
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
INSERT INTO "cards" VALUES(12,'{"name":"run_tests","lessons":[{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","support":1,"as_of":"2026-12-31T02:42:04.883891Z"}],"next_id":2,"learners":["builtin"]}','{"name":"run_tests","lessons":[{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","support":1,"as_of":"2026-12-31T02:42:04.883891Z"}],"next_id":2,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(13,'{"name":"build_project","lessons":[{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":2,"learners":["builtin"]}','{"name":"build_project","lessons":[{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":2,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(14,'{"name":"/14"}',NULL,NULL);
INSERT INTO "cards" VALUES(17,'{"name":".profile","lessons":[{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true}],"next_id":2}','{"name":".profile","lessons":[{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true}],"next_id":2}',NULL);
INSERT INTO "cards" VALUES(21,'{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":8,"learners":["llm"]}','{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":8,"learners":["llm"]}',NULL);
INSERT INTO "cards" VALUES(24,'{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}','{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}',NULL);
INSERT INTO "cards" VALUES(31,'{"name":"refund_order","lessons":[{"id":1,"section":"Situation","text":"A customer wants a refund.","support":3,"as_of":"2026-12-31T02:42:08.417511Z"},{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":3,"as_of":"2026-12-31T02:42:08.417511Z"}],"next_id":3,"learners":["llm"],"audiences":{"0":{"wording":"f89ffa87"},"1":{"wording":"18ae6538","users":[4,6,7]},"2":{"wording":"73c6afe4","users":[4,6,7]}}}','{"name":"refund_order","lessons":[{"id":1,"section":"Situation","text":"A customer wants a refund.","support":3,"as_of":"2026-12-31T02:42:08.417511Z"},{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":3,"as_of":"2026-12-31T02:42:08.417511Z"}],"next_id":3,"learners":["llm"],"audiences":{"0":{"wording":"f89ffa87"},"1":{"wording":"18ae6538","users":[4,6,7]},"2":{"wording":"73c6afe4","users":[4,6,7]}}}',NULL);
INSERT INTO "cards" VALUES(38,'{"name":"cancel_booking","lessons":[{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":2,"as_of":"2026-12-31T02:42:09.184572Z"}],"next_id":2,"learners":["builtin"],"audiences":{"0":{"wording":"7c170977"},"1":{"wording":"eeea192b","users":[4,6]}}}','{"name":"cancel_booking","lessons":[{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":2,"as_of":"2026-12-31T02:42:09.184572Z"}],"next_id":2,"learners":["builtin"],"audiences":{"0":{"wording":"7c170977"},"1":{"wording":"eeea192b","users":[4,6]}}}',NULL);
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
CREATE TABLE counters (
	name TEXT NOT NULL, 
	value INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "counters" VALUES('purges',1);
INSERT INTO "counters" VALUES('forgets',1);
INSERT INTO "counters" VALUES('rechecks',1);
INSERT INTO "counters" VALUES('change',62);
INSERT INTO "counters" VALUES('finished',14);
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
The agent''s last changes: make test','[{"name":"","task":"","outcome":"unknown","tools":[]}]',1.7986849248838911057e+09,5,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(5,2,'trajectory','run_tests-04bf1f46ad6f','---
name: run_tests
kind: trajectory
learner: builtin
outcome: unknown
date: ''2026-12-31T02:42:04+00:00''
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
','[{"name":"run_tests","task":"Run the tests","outcome":"unknown","tools":["make test"]}]',1.7986849248838911057e+09,6,'ca2970e023284d1a804b751f8f7aded2',0,NULL,0);
INSERT INTO "documents" VALUES(6,2,'trajectory','work_on_files-1083c9cca40f','---
name: work_on_files
kind: trajectory
learner: builtin
outcome: unknown
date: ''2026-12-31T02:42:04+00:00''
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
','[{"name":"work_on_files","task":"Run the tests.","outcome":"unknown","tools":["Bash"]}]',1.7986849248838911057e+09,7,'6ce6bec5b88059f2ccdc93afa1c81477',0,NULL,0);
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
','[{"name":"run_tests","task":"Run the tests","outcome":"unknown","tools":["make test"]}]',1.7986849248838911057e+09,14,'07aa6c4d33a506e033472f4f63af5487',0,NULL,0);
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
','[]',1.79868492565676450726e+09,26,'6da2e7c9ba17b5bd563953ad7d34c5af',0,NULL,0);
INSERT INTO "documents" VALUES(16,2,'section','/15/34ecece62d85a8fd970f4c73a393883d','Releases go out on Tuesdays.','[{"name":"releases","task":"","outcome":"unknown","tools":[]}]',1.79868492565676450726e+09,27,NULL,0,15,0);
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
','[]',1.79868492576430463788e+09,29,'55eacd5c4c018b46d3f005d257f2150e',0,NULL,0);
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]},{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768122000.0,43,'3d3051d71a4bccf2f2ca2b9737af6f33',0,NULL,0);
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
','[{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"]}]',1768035600.0,38,'da03c75344a72dde60ccc44262462ea2',0,NULL,0);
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
INSERT INTO "documents" VALUES(29,4,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79868492776039695744e+09,46,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(30,4,'trajectory','refund_order-8b445a2a6326','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T02:42:07+00:00''
archive: viking://user/ann/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.79868492776039695744e+09,47,'ede1a9a18b673b5df9bf623bc3c8e793',0,NULL,0);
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
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"","task":"refund order\nA customer wants a refund.\nIf the order is over 30 days old, decline it and do not call `refund_order`.","outcome":"unknown","tools":[]}]',1.79868492841751098634e+09,55,'74c60d002c225a7791ce9a5f2fed4799',0,NULL,0);
INSERT INTO "documents" VALUES(32,6,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79868492808665609355e+09,50,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(33,6,'trajectory','refund_order-53eed2c2d59c','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T02:42:08+00:00''
archive: viking://user/bob/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.79868492808665609355e+09,51,'2a9ab9924a22874f3f326b7763dc99aa',0,NULL,0);
INSERT INTO "documents" VALUES(34,7,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79868492841751098634e+09,53,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(35,7,'trajectory','refund_order-bd11e88328c9','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T02:42:08+00:00''
archive: viking://user/cy/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.79868492841751098634e+09,54,'600cab6d77d1261a5bf46313f4638cd0',0,NULL,0);
INSERT INTO "documents" VALUES(36,4,'episode','cancel/1','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79868492873159289361e+09,56,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(37,4,'trajectory','cancel_booking-84e7fe6541ef','---
name: cancel_booking
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T02:42:08+00:00''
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
','[{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","tools":["cancel_booking"]}]',1.79868492873159289361e+09,57,'ebcdcd3804defb56732733edb5643434',0,NULL,0);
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
','[{"name":"cancel_booking","task":"","outcome":"success","tools":["cancel_booking"]},{"name":"cancel_booking","task":"","outcome":"success","tools":["cancel_booking"]},{"name":"","task":"cancel booking\nCall `cancel_booking`.","outcome":"unknown","tools":[]}]',1.79868492918457198144e+09,62,'99cea358e6af988c176d45119ffce21e',0,NULL,0);
INSERT INTO "documents" VALUES(39,6,'episode','cancel/1','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79868492918457198144e+09,60,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(40,6,'trajectory','cancel_booking-0429b033b7d0','---
name: cancel_booking
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T02:42:09+00:00''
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
','[{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","tools":["cancel_booking"]}]',1.79868492918457198144e+09,61,'0467cf074b5978cbb6a6461cee3d3ed1',0,NULL,0);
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
INSERT INTO "imports" VALUES('c5d0c462d1814322','default','default','done',1.79868492482295370101e+09,1.79868492443572783475e+09);
INSERT INTO "imports" VALUES('568c40ccca604fb0','default','default','done',1.79868492531953096382e+09,1.79868492490864109994e+09);
INSERT INTO "imports" VALUES('395900161ff04381','default','default','done',1.79868492573007035259e+09,1.79868492565789413455e+09);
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
INSERT INTO "messages" VALUES(3,1,2,'{"role":"user","parts":[{"text":"Run the tests."}],"created_at":"2026-12-31T02:42:04.883891Z"}');
INSERT INTO "messages" VALUES(3,2,2,'{"role":"assistant","parts":[{"call_id":"t1","name":"Bash","input":{"command":"make test"},"output":"12 passed"}],"created_at":"2026-12-31T02:42:04.883891Z"}');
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
INSERT INTO "messages" VALUES(17,2,15,'{"role":"assistant","parts":[{"call_id":"c1","name":"cancel_booking","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(17,3,15,'{"role":"assistant","parts":[{"text":"Done."}]}');
CREATE TABLE meta (
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "meta" VALUES('format','4');
INSERT INTO "meta" VALUES('lease openviking 1 builtin','97f63f37f3774057afa967f13bd4a38d');
INSERT INTO "meta" VALUES('lease openviking 2 builtin','d9e11fbfebd243d9a6994f8afa6fcc24');
INSERT INTO "meta" VALUES('lease openviking 3 llm','cbaf976e153a4e738b9a0129625d5b23');
INSERT INTO "meta" VALUES('lease openviking 5 llm','276a869696bd45eb925662c7f4d64553');
INSERT INTO "meta" VALUES('lease openviking 5 builtin','58e360d16511457e8de3d2c522b69aad');
INSERT INTO "meta" VALUES('keyword index','{"basis": "e1bcfe8a64b74cf1ade88fb25a83e69f 0 0 4", "build": "bea8770af16b419681cfe17396383331", "cursor": 62, "checksums": {}}');
INSERT INTO "meta" VALUES('ledger_id','24d7aa2f3dff42c89b79c5935521ebb8');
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
INSERT INTO "origins" VALUES(2,'a32bd5827c604df1fda1fbb3c67e347f','6da2e7c9ba17b5bd563953ad7d34c5af',15,NULL);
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
INSERT INTO "requests" VALUES(1,2,'forget','{}','done','{"paths": [], "documents": [11, 14, 10], "tasks": [], "written": []}',NULL,NULL,1.79868552562846565246e+09,1.79868492538764882093e+09);
INSERT INTO "requests" VALUES(2,2,'remember','{}','done','{"uri": "viking://user/default/memories/profile.md", "text": "Always sign release tags.", "status": "added", "lesson": 1}',NULL,NULL,1.79868552578469371797e+09,1.79868492574496769906e+09);
INSERT INTO "requests" VALUES(3,3,'edit','{}','done','{"changed": true}',NULL,NULL,1.79868552717825531958e+09,0.0);
INSERT INTO "requests" VALUES(4,3,'pin','{}','done','{}',NULL,NULL,1.7986855273787519931e+09,1.79868492733996152878e+09);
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
	details TEXT, 
	supersedes_id INTEGER, 
	review TEXT, 
	created_at DOUBLE NOT NULL, 
	FOREIGN KEY(card_id) REFERENCES cards (id), 
	FOREIGN KEY(step_id) REFERENCES steps (id), 
	FOREIGN KEY(supersedes_id) REFERENCES cards (id)
);
INSERT INTO "revisions" VALUES(1,3,2,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","as_of":"2026-01-05T00:00:00Z"},"cited":{"2":[1]}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","as_of":"2026-01-05T00:00:00Z"},"cited":{"2":[2]}}]','{"order":[1,2],"linked":[[0,2,false],[1,2,true],[2,2,true]]}',NULL,NULL,1.7986849247599511147e+09);
INSERT INTO "revisions" VALUES(2,12,6,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","as_of":"2026-12-31T02:42:04.883891Z"},"cited":{"5":[2]}}]','{"order":[1],"linked":[[0,5,false],[1,5,true]]}',NULL,NULL,1.79868492517733383172e+09);
INSERT INTO "revisions" VALUES(3,13,8,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","as_of":"2026-01-04T09:00:00Z"},"cited":{"8":[2]}}]','{"order":[1],"linked":[[0,8,false],[1,8,true]]}',NULL,NULL,1.79868492521755146979e+09);
INSERT INTO "revisions" VALUES(5,14,NULL,NULL,'forget','[]','{"remark":"a session was forgotten; lessons erased: 2"}',NULL,NULL,1.79868492548793864251e+09);
INSERT INTO "revisions" VALUES(6,17,11,NULL,'remember','[{"op":"add","lesson":{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true}}]','{"order":[1]}',NULL,NULL,1.79868492575980448719e+09);
INSERT INTO "revisions" VALUES(7,21,13,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Approach","text":"Offer the customer a receipt.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","as_of":"2026-01-10T09:00:00Z"}}]','{"order":[1,2,3,4,5],"linked":[[0,20,false],[1,20,true],[2,20,true],[3,20,true],[4,20,true],[5,20,true]]}',NULL,NULL,1.79868492670427179334e+09);
INSERT INTO "revisions" VALUES(8,24,15,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A parcel was not collected.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","as_of":"2026-01-10T09:00:00Z"}}]','{"order":[1,2,3,4],"linked":[[0,23,false],[1,23,true],[2,23,true],[3,23,true],[4,23,true]]}',NULL,NULL,1.7986849270885486603e+09);
INSERT INTO "revisions" VALUES(9,21,NULL,NULL,'hand','[{"op":"add","lesson":{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true}}]','{"order":[1,6,2,3,4,5]}',NULL,NULL,1.79868492715294671056e+09);
INSERT INTO "revisions" VALUES(10,21,17,NULL,'llm','[{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":1,"as_of":"2026-01-11T09:00:00Z"}}]','{"linked":[[0,26,false],[2,26,false]]}',NULL,NULL,1.79868492728914117816e+09);
INSERT INTO "revisions" VALUES(11,21,18,NULL,'pin','[{"op":"pin","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"}}]','{"remark":"pins L3"}',NULL,NULL,1.79868492735899639135e+09);
INSERT INTO "revisions" VALUES(12,21,20,NULL,'llm','[{"op":"add","lesson":{"id":7,"section":"Approach","text":"Tell the customer when the van leaves.","as_of":"2026-01-12T09:00:00Z"}}]','{"order":[1,6,2,3,4,7,5]}',NULL,'pending',1.79868492767039203639e+09);
INSERT INTO "revisions" VALUES(13,31,22,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","as_of":"2026-12-31T02:42:07.760397Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","as_of":"2026-12-31T02:42:07.760397Z"}}]','{"order":[1,2],"linked":[[0,30,false],[1,30,true],[2,30,true]]}',NULL,NULL,1.79868492796335721012e+09);
INSERT INTO "revisions" VALUES(14,31,24,NULL,'llm','[{"op":"confirm","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","support":1,"as_of":"2026-12-31T02:42:08.086656Z"}},{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":1,"as_of":"2026-12-31T02:42:08.086656Z"}}]','{"linked":[[0,33,false],[1,33,false],[2,33,false]]}',NULL,NULL,1.79868492829782581328e+09);
INSERT INTO "revisions" VALUES(15,31,26,NULL,'llm','[{"op":"confirm","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","support":2,"as_of":"2026-12-31T02:42:08.417511Z"}},{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":2,"as_of":"2026-12-31T02:42:08.417511Z"}}]','{"linked":[[0,35,false],[1,35,false],[2,35,false]]}',NULL,NULL,1.79868492861512684825e+09);
INSERT INTO "revisions" VALUES(16,38,28,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","as_of":"2026-12-31T02:42:08.731593Z"},"cited":{"37":[2]}}]','{"order":[1],"linked":[[0,37,false],[1,37,true]]}',NULL,NULL,1.7986849290682206154e+09);
INSERT INTO "revisions" VALUES(17,38,30,NULL,'builtin','[{"op":"confirm","lesson":{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":1,"as_of":"2026-12-31T02:42:09.184572Z"},"cited":{"40":[2]}}]','{"linked":[[0,40,false],[1,40,false]]}',NULL,NULL,1.79868492934564328192e+09);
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
INSERT INTO "sessions" VALUES(1,1,'s0','s0',3,0,0,NULL,'24094c4dfdc5cc8c1f7e167eed1844c9',NULL,0,1.79868492445490026476e+09,1.79868492445792841913e+09);
INSERT INTO "sessions" VALUES(2,1,'live','live',1,1,55,NULL,NULL,NULL,0,1.79868492485187387469e+09,1.79868492485373544691e+09);
INSERT INTO "sessions" VALUES(3,2,'claude','claude',2,0,0,NULL,'eaf51f215f34f953a12af6403d18707e',NULL,0,1.79868492492174506186e+09,1.79868492492378950113e+09);
INSERT INTO "sessions" VALUES(4,2,'codex','codex',2,0,0,NULL,'e389844e561824bbe575c75e573f14a8',NULL,0,1.79868492497816538809e+09,1.79868492497992181781e+09);
INSERT INTO "sessions" VALUES(5,2,'','/5',3,0,0,NULL,NULL,NULL,1,1.79868492500340962413e+09,1.79868492500531339641e+09);
INSERT INTO "sessions" VALUES(6,3,'accept_parcel','accept_parcel',6,0,0,NULL,NULL,NULL,0,1.79868492582844209668e+09,1.7986849258314344883e+09);
INSERT INTO "sessions" VALUES(7,3,'return_parcel','return_parcel',6,0,0,NULL,NULL,NULL,0,1.79868492676578068736e+09,1798684926.76764);
INSERT INTO "sessions" VALUES(8,3,'again','again',6,0,0,NULL,NULL,NULL,0,1.79868492720606422416e+09,1.79868492720729756355e+09);
INSERT INTO "sessions" VALUES(9,3,'open','open',2,2,137,NULL,NULL,NULL,0,1.79868492733105373379e+09,1.79868492733210825918e+09);
INSERT INTO "sessions" VALUES(10,3,'reviewed','reviewed',6,0,0,NULL,NULL,NULL,0,1.7986849274575080872e+09,1.79868492746027350422e+09);
INSERT INTO "sessions" VALUES(11,4,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.79868492774828028684e+09,1.79868492775069022181e+09);
INSERT INTO "sessions" VALUES(12,6,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.79868492807338166234e+09,1.7986849280763883591e+09);
INSERT INTO "sessions" VALUES(13,7,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.79868492840531897548e+09,1.79868492840814709664e+09);
INSERT INTO "sessions" VALUES(14,4,'cancel','cancel',3,0,0,NULL,NULL,NULL,0,1.79868492871661877626e+09,1.79868492872023987764e+09);
INSERT INTO "sessions" VALUES(15,6,'cancel','cancel',3,0,0,NULL,NULL,NULL,0,1.79868492916931867597e+09,1.79868492917324256899e+09);
INSERT INTO "sessions" VALUES(16,1,'owed','owed',3,0,0,NULL,NULL,NULL,0,1.79868492943831682203e+09,1.79868492944190621371e+09);
INSERT INTO "sessions" VALUES(17,7,'owed','owed',3,0,0,NULL,NULL,NULL,0,1.79868492948527359965e+09,1.79868492948811030387e+09);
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
INSERT INTO "sightings" VALUES(5,'job:test',2,1.7986849248838911057e+09);
INSERT INTO "sightings" VALUES(6,'worked:d98fd82a4981a90cce7ef5ba6da2a5cc',2,1.7986849248838911057e+09);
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
INSERT INTO "steps" VALUES(1,'trajectory','{"lock_wait_ms": 0.9200130000408535, "trajectories_created": 1, "memory_apply_ms": 16.83718999993289, "total_ms": 75.8899450302124, "post_apply_ms": 11.307597160339355}','[]',NULL,NULL,1.7986849246507647037e+09);
INSERT INTO "steps" VALUES(2,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.1190860000169778, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 29.858934999992925, "total_ms": 57.60324001312256, "post_apply_ms": 11.307597160339355}','[]',NULL,NULL,1.7986849247285690307e+09);
INSERT INTO "steps" VALUES(3,'trajectory','{"lock_wait_ms": 0.7302070000605454, "trajectories_created": 2, "memory_apply_ms": 20.7631030000357, "total_ms": 38.80003094673157, "post_apply_ms": 2.7156174182891846}','[]',NULL,NULL,1.79868492507075881958e+09);
INSERT INTO "steps" VALUES(4,'trajectory','{"lock_wait_ms": 0.5534659999284486, "trajectories_created": 2, "memory_apply_ms": 11.182510999788065, "total_ms": 22.498875856399536, "post_apply_ms": 2.7156174182891846}','[]',NULL,NULL,1.79868492510969495775e+09);
INSERT INTO "steps" VALUES(5,'trajectory','{"lock_wait_ms": 0.48852500003704336, "trajectories_created": 1, "memory_apply_ms": 7.546032000163905, "total_ms": 15.795737504959106, "post_apply_ms": 2.7156174182891846}','[]',NULL,NULL,1.79868492513128829003e+09);
INSERT INTO "steps" VALUES(6,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.941302999990512, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 17.460176999975374, "total_ms": 32.73037075996399, "post_apply_ms": 2.7156174182891846}','[]',NULL,NULL,1.79868492515674853319e+09);
INSERT INTO "steps" VALUES(7,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.0916439998709393, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 4.077836999840656, "total_ms": 14.919310808181763, "post_apply_ms": 2.7156174182891846}','[]','It showed no change that is worth repeating, and no pitfall so far.',NULL,1.79868492518823480611e+09);
INSERT INTO "steps" VALUES(8,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.0081969999191642, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 12.672521000013148, "total_ms": 24.116545915603638, "post_apply_ms": 2.7156174182891846}','[]',NULL,NULL,1.79868492520169830323e+09);
INSERT INTO "steps" VALUES(9,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.3717179999730433, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 3.077112000028137, "total_ms": 13.7806236743927, "post_apply_ms": 2.7156174182891846}','[]','It showed no change that is worth repeating, and no pitfall so far.',NULL,1.7986849252249903679e+09);
INSERT INTO "steps" VALUES(10,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.9218570000939508, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 13.970050999887462, "total_ms": 22.18988537788391, "post_apply_ms": 2.7156174182891846}','[]',NULL,NULL,1.79868492523714709283e+09);
INSERT INTO "steps" VALUES(11,'other','{}','[]',NULL,NULL,1.79868492575918412215e+09);
INSERT INTO "steps" VALUES(12,'trajectory','{"calls": 1, "input_tokens": 665, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 31.996849000051952, "lock_wait_ms": 0.7648920000065118, "trajectories_created": 1, "memory_apply_ms": 14.256418000059057, "total_ms": 725.834846496582, "post_apply_ms": 7.681369781494141}','[]',NULL,NULL,1.7986849259357161522e+09);
INSERT INTO "steps" VALUES(13,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.2601389998962986, "calls": 1, "input_tokens": 860, "output_tokens": 148, "cached_tokens": 0, "llm_ms": 3.7877629999911733, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 20.419778999894334, "total_ms": 55.79376220703125, "post_apply_ms": 7.681369781494141}','[]',NULL,NULL,1.79868492666642642023e+09);
INSERT INTO "steps" VALUES(14,'trajectory','{"calls": 1, "input_tokens": 665, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 4.229030000033163, "lock_wait_ms": 0.7219019998956355, "trajectories_created": 1, "memory_apply_ms": 8.671359000118173, "total_ms": 24.498701095581055, "post_apply_ms": 4.923105239868164}','[]',NULL,NULL,1.79868492703987932208e+09);
INSERT INTO "steps" VALUES(15,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.190961000020252, "calls": 1, "input_tokens": 950, "output_tokens": 121, "cached_tokens": 0, "llm_ms": 3.4019209999769373, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 12.726623000162363, "total_ms": 28.980255126953125, "post_apply_ms": 4.923105239868164}','[]',NULL,NULL,1.79868492707021236415e+09);
INSERT INTO "steps" VALUES(16,'trajectory','{"calls": 1, "input_tokens": 665, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 3.040163000150642, "lock_wait_ms": 0.4997260000436654, "trajectories_created": 1, "memory_apply_ms": 7.142585999872608, "total_ms": 21.0874080657959, "post_apply_ms": 5.70988655090332}','[]',NULL,NULL,1.79868492724845695498e+09);
INSERT INTO "steps" VALUES(17,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.109267000174441, "calls": 1, "input_tokens": 1043, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 3.631440999924962, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 12.006813999960286, "total_ms": 28.107881546020508, "post_apply_ms": 5.70988655090332}','[]',NULL,NULL,1.79868492727357840539e+09);
INSERT INTO "steps" VALUES(18,'other','{}','[]',NULL,NULL,1.79868492735853075978e+09);
INSERT INTO "steps" VALUES(19,'trajectory','{"calls": 1, "input_tokens": 665, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 7.017462000021624, "lock_wait_ms": 1.5378699999928358, "trajectories_created": 1, "memory_apply_ms": 12.982731999954922, "total_ms": 68.68064403533936, "post_apply_ms": 5.241513252258301}','[]',NULL,NULL,1.79868492755950808528e+09);
INSERT INTO "steps" VALUES(20,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.3994299999922077, "calls": 1, "input_tokens": 1046, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 3.5127779999584163, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 13.39274000019941, "total_ms": 47.64688014984131, "post_apply_ms": 5.241513252258301}','[]','Its edits wait for approval; `ov review` shows them.',NULL,1.79868492763368082051e+09);
INSERT INTO "steps" VALUES(21,'trajectory','{"calls": 1, "input_tokens": 619, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 5.982102999951167, "lock_wait_ms": 1.584776999834503, "trajectories_created": 1, "memory_apply_ms": 16.33861599998454, "total_ms": 69.15020942687988, "post_apply_ms": 6.670236587524414}','[]',NULL,NULL,1.79868492785404014591e+09);
INSERT INTO "steps" VALUES(22,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.3839730002018769, "calls": 1, "input_tokens": 916, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 3.4359239998593694, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 25.033930000063265, "total_ms": 57.7547550201416, "post_apply_ms": 6.670236587524414}','[]',NULL,NULL,1798684927.92765);
INSERT INTO "steps" VALUES(23,'trajectory','{"calls": 1, "input_tokens": 619, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 7.648001999996268, "lock_wait_ms": 1.4374010002029536, "trajectories_created": 1, "memory_apply_ms": 17.685419000144975, "total_ms": 71.71368598937988, "post_apply_ms": 6.386280059814453}','[]',NULL,NULL,1.79868492818451881408e+09);
INSERT INTO "steps" VALUES(24,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.7837789998793596, "calls": 1, "input_tokens": 954, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 4.499877000171182, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 23.951421999981903, "total_ms": 57.6934814453125, "post_apply_ms": 6.386280059814453}','[]',NULL,NULL,1.79868492826231074336e+09);
INSERT INTO "steps" VALUES(25,'trajectory','{"calls": 1, "input_tokens": 619, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 5.633629999920231, "lock_wait_ms": 0.8738870001252508, "trajectories_created": 1, "memory_apply_ms": 15.92656499997247, "total_ms": 65.87183475494385, "post_apply_ms": 5.996108055114746}','[]',NULL,NULL,1.79868492851380777359e+09);
INSERT INTO "steps" VALUES(26,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.0019670000929182, "calls": 1, "input_tokens": 954, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 3.017950999947061, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 21.870004999982484, "total_ms": 51.14710330963135, "post_apply_ms": 5.996108055114746}','[]',NULL,NULL,1.79868492858381342882e+09);
INSERT INTO "steps" VALUES(27,'trajectory','{"lock_wait_ms": 0.6031199998233205, "trajectories_created": 1, "memory_apply_ms": 19.309199999952398, "total_ms": 35.65669059753418, "post_apply_ms": 7.99107551574707}','[]',NULL,NULL,1.79868492884660077096e+09);
INSERT INTO "steps" VALUES(28,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.344657999879928, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 21.940047000043705, "total_ms": 202.07667350769043, "post_apply_ms": 7.99107551574707}','[]',NULL,NULL,1.79868492888805842403e+09);
INSERT INTO "steps" VALUES(29,'trajectory','{"lock_wait_ms": 0.5902860000333021, "trajectories_created": 1, "memory_apply_ms": 14.186505999987276, "total_ms": 27.919530868530273, "post_apply_ms": 5.834817886352539}','[]',NULL,NULL,1.7986849292963135242e+09);
INSERT INTO "steps" VALUES(30,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.0922849999133177, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 23.11066800007211, "total_ms": 38.26165199279785, "post_apply_ms": 5.834817886352539}','[]',NULL,NULL,1.79868492932955718042e+09);
CREATE TABLE task_steps (
	task_id TEXT NOT NULL, 
	step_id INTEGER NOT NULL, 
	PRIMARY KEY (task_id, step_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id), 
	FOREIGN KEY(step_id) REFERENCES steps (id)
);
INSERT INTO "task_steps" VALUES('4fd92684be5e4b71',1);
INSERT INTO "task_steps" VALUES('4fd92684be5e4b71',2);
INSERT INTO "task_steps" VALUES('86417fcccdfd4faf',3);
INSERT INTO "task_steps" VALUES('717dae3e72854f26',4);
INSERT INTO "task_steps" VALUES('204235e307b8476d',5);
INSERT INTO "task_steps" VALUES('86417fcccdfd4faf',6);
INSERT INTO "task_steps" VALUES('86417fcccdfd4faf',7);
INSERT INTO "task_steps" VALUES('717dae3e72854f26',8);
INSERT INTO "task_steps" VALUES('717dae3e72854f26',9);
INSERT INTO "task_steps" VALUES('204235e307b8476d',10);
INSERT INTO "task_steps" VALUES('1381dced0bb24b31',12);
INSERT INTO "task_steps" VALUES('1381dced0bb24b31',13);
INSERT INTO "task_steps" VALUES('a8a08896ddfe4d1a',14);
INSERT INTO "task_steps" VALUES('a8a08896ddfe4d1a',15);
INSERT INTO "task_steps" VALUES('9fd4c6dd54994809',16);
INSERT INTO "task_steps" VALUES('9fd4c6dd54994809',17);
INSERT INTO "task_steps" VALUES('d75b60a13a0a45b2',19);
INSERT INTO "task_steps" VALUES('d75b60a13a0a45b2',20);
INSERT INTO "task_steps" VALUES('63de480e85204ac1',21);
INSERT INTO "task_steps" VALUES('63de480e85204ac1',22);
INSERT INTO "task_steps" VALUES('ff3044580a7a4329',23);
INSERT INTO "task_steps" VALUES('ff3044580a7a4329',24);
INSERT INTO "task_steps" VALUES('da98bfee7c7a4dc6',25);
INSERT INTO "task_steps" VALUES('da98bfee7c7a4dc6',26);
INSERT INTO "task_steps" VALUES('76fe76794aaf4dce',27);
INSERT INTO "task_steps" VALUES('76fe76794aaf4dce',28);
INSERT INTO "task_steps" VALUES('30e4890151f34280',29);
INSERT INTO "task_steps" VALUES('30e4890151f34280',30);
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
INSERT INTO "tasks" VALUES('4fd92684be5e4b71',1,1,1,1,'c5d0c462d1814322',1,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,1,1.79868492447260355945e+09,1.79868492447260355945e+09,1.79868492481461167333e+09);
INSERT INTO "tasks" VALUES('1381dced0bb24b31',3,6,5,3,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,6,1.79868492584831166265e+09,1.79868492584831166265e+09,1.79868492674518966672e+09);
INSERT INTO "tasks" VALUES('a8a08896ddfe4d1a',3,7,6,3,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,7,1.79868492678490614886e+09,1.79868492678490614886e+09,1.79868492711514806744e+09);
INSERT INTO "tasks" VALUES('9fd4c6dd54994809',3,8,7,3,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,8,1.79868492721530890462e+09,1.79868492721530890462e+09,1.7986849273188509941e+09);
INSERT INTO "tasks" VALUES('86417fcccdfd4faf',2,3,2,2,'568c40ccca604fb0',1,'builtin','per_trajectory',5,0,1,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,2,1.79868492493483519553e+09,1.79868492493483519553e+09,1.79868492529838085169e+09);
INSERT INTO "tasks" VALUES('717dae3e72854f26',2,4,3,2,'568c40ccca604fb0',1,'builtin','per_trajectory',5,0,1,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,3,1.7986849249918549061e+09,1.7986849249918549061e+09,1.79868492530056762698e+09);
INSERT INTO "tasks" VALUES('204235e307b8476d',2,5,4,2,'568c40ccca604fb0',1,'builtin','per_trajectory',5,0,0,0,NULL,'cancelled','done',0,1,NULL,NULL,NULL,NULL,NULL,5,1.79868492501781129834e+09,1.79868492501781129834e+09,1.79868492545784234995e+09);
INSERT INTO "tasks" VALUES('d75b60a13a0a45b2',3,10,8,3,NULL,0,'llm','per_trajectory',5,1,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,9,1.79868492747585415839e+09,1.79868492747585415839e+09,1.79868492769890427592e+09);
INSERT INTO "tasks" VALUES('63de480e85204ac1',4,11,9,5,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,10,1.79868492776493024828e+09,1.79868492776493024828e+09,1.79868492800574326516e+09);
INSERT INTO "tasks" VALUES('ff3044580a7a4329',6,12,10,5,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,11,1.79868492809156179431e+09,1.79868492809156179431e+09,1.79868492834176039694e+09);
INSERT INTO "tasks" VALUES('da98bfee7c7a4dc6',7,13,11,5,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,12,1.79868492842182445528e+09,1.79868492842182445528e+09,1.79868492865481734276e+09);
INSERT INTO "tasks" VALUES('76fe76794aaf4dce',4,14,12,5,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,13,1798684928.73696,1798684928.73696,1.79868492911299157144e+09);
INSERT INTO "tasks" VALUES('30e4890151f34280',6,15,13,5,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,14,1.7986849291898076535e+09,1.7986849291898076535e+09,1.79868492938586378099e+09);
INSERT INTO "tasks" VALUES('1642b8476e87472f',1,16,14,1,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'pending','extract',0,0,NULL,NULL,NULL,NULL,NULL,NULL,1.79868492945383071906e+09,1.79868492945383071906e+09,1.79868492945383071906e+09);
INSERT INTO "tasks" VALUES('62426695bd2c4f51',7,17,15,5,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'pending','extract',0,0,NULL,NULL,NULL,NULL,NULL,NULL,1.79868492950036263462e+09,1.79868492950036263462e+09,1.79868492950036263462e+09);
CREATE TABLE told (
	scope_id INTEGER NOT NULL, 
	session TEXT NOT NULL, 
	agent TEXT NOT NULL, 
	card_id INTEGER NOT NULL, 
	lesson_id INTEGER NOT NULL, 
	shown BOOLEAN NOT NULL, 
	is_current BOOLEAN NOT NULL, 
	PRIMARY KEY (scope_id, session, agent, card_id, lesson_id), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id), 
	FOREIGN KEY(card_id) REFERENCES cards (id)
)
 WITHOUT ROWID

;
INSERT INTO "told" VALUES(3,'7aada0167f2558fc5f824e807c30a6f7','',21,1,1,1);
INSERT INTO "told" VALUES(3,'7aada0167f2558fc5f824e807c30a6f7','',21,2,1,1);
INSERT INTO "told" VALUES(3,'7aada0167f2558fc5f824e807c30a6f7','',21,3,1,1);
INSERT INTO "told" VALUES(3,'7aada0167f2558fc5f824e807c30a6f7','',21,4,1,1);
INSERT INTO "told" VALUES(3,'7aada0167f2558fc5f824e807c30a6f7','',21,5,1,1);
INSERT INTO "told" VALUES(3,'7aada0167f2558fc5f824e807c30a6f7','',21,6,1,1);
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
INSERT INTO "trajectories" VALUES(2,'4fd92684be5e4b71','{"name":"ship_parcel","task":"Please ship parcel.","outcome":"unknown","steps":["`ship_parcel`"],"tools":["ship_parcel"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:8f15e37d","text":"A user asked: “Please ship parcel.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `ship_parcel`.","messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(5,'86417fcccdfd4faf','{"name":"run_tests","task":"Run the tests","outcome":"unknown","steps":["`make test`"],"tools":["make test"],"first_message":2,"last_message":2,"sightings":[{"kind":"job","key":"job:test","card":"run_tests","text":"Run the tests with `make test`.","trigger":{"call":"make test"},"messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(6,'86417fcccdfd4faf','{"name":"work_on_files","task":"Run the tests.","outcome":"unknown","steps":["`make test`"],"tools":["Bash"],"first_message":1,"last_message":2,"sightings":[{"kind":"worked","key":"worked:d98fd82a4981a90cce7ef5ba6da2a5cc","card":"run_tests","text":"make"}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(8,'717dae3e72854f26','{"name":"build_project","task":"Build the project","outcome":"unknown","steps":["`make build`"],"tools":["make build"],"first_message":2,"last_message":2,"sightings":[{"kind":"job","key":"job:build","card":"build_project","text":"Build the project with `make build`.","trigger":{"call":"make build"},"messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(9,'717dae3e72854f26','{"name":"work_on_files","task":"Build the project.","outcome":"unknown","steps":["`make build`"],"tools":["shell"],"first_message":1,"last_message":2,"sightings":[{"kind":"worked","key":"worked:db7afea944d7f0abd28576eaf83fb758","card":"build_project","text":"make"}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(11,'204235e307b8476d','',1,'done',0);
INSERT INTO "trajectories" VALUES(20,'1381dced0bb24b31','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
INSERT INTO "trajectories" VALUES(23,'a8a08896ddfe4d1a','{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
INSERT INTO "trajectories" VALUES(26,'9fd4c6dd54994809','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
INSERT INTO "trajectories" VALUES(28,'d75b60a13a0a45b2','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
INSERT INTO "trajectories" VALUES(30,'63de480e85204ac1','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3}',0,'done',0);
INSERT INTO "trajectories" VALUES(33,'ff3044580a7a4329','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3}',0,'done',0);
INSERT INTO "trajectories" VALUES(35,'da98bfee7c7a4dc6','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3}',0,'done',0);
INSERT INTO "trajectories" VALUES(37,'76fe76794aaf4dce','{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","steps":["`cancel_booking`"],"tools":["cancel_booking"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:ff3b4d89","text":"A user asked: “Please cancel booking.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `cancel_booking`.","messages":[2]}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(40,'30e4890151f34280','{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","steps":["`cancel_booking`"],"tools":["cancel_booking"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:ff3b4d89","text":"A user asked: “Please cancel booking.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `cancel_booking`.","messages":[2]}]}',0,'done',0);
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
CREATE INDEX ix_hand_edits_problem ON hand_edits (problem);
CREATE INDEX scopes_by_project ON scopes (account, project);
CREATE INDEX ix_documents_dirty ON documents (dirty);
CREATE INDEX ix_documents_parent_id ON documents (parent_id);
CREATE INDEX ix_documents_harmful ON documents (harmful);
CREATE INDEX documents_by_change ON documents (scope_id, kind, change);
CREATE INDEX ix_vocabulary_scope_id ON vocabulary (scope_id);
CREATE INDEX ix_staged_created_at ON staged (created_at);
CREATE INDEX ix_origins_document_id ON origins (document_id);
CREATE INDEX archives_by_folding ON archives (session_id, is_folded, number);
CREATE INDEX ix_archives_filed ON archives (filed);
CREATE INDEX archives_by_digest ON archives (session_id, digest, number);
CREATE INDEX ix_revisions_step_id ON revisions (step_id);
CREATE INDEX ix_revisions_import_id ON revisions (import_id);
CREATE INDEX revisions_by_review ON revisions (review, card_id);
CREATE INDEX ix_revisions_card_id ON revisions (card_id);
CREATE INDEX messages_by_archive ON messages (archive_id, session_id, seq);
CREATE INDEX tasks_by_phase ON tasks (phase, finished, paused, bulk, archive_id);
CREATE INDEX tasks_by_import ON tasks (import_id, status);
CREATE INDEX tasks_by_scope ON tasks (scope_id, status);
CREATE INDEX ix_tasks_finished ON tasks (finished);
CREATE INDEX ix_tasks_retry_at ON tasks (retry_at);
CREATE INDEX tasks_by_session ON tasks (session_id, phase, bulk, archive_id);
CREATE INDEX tasks_by_card_scope ON tasks (card_scope_id, status);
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

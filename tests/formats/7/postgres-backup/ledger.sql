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
INSERT INTO "api_keys" VALUES('70a60f54','80d5c9b796e56453de6c4149158aa7fec21692ae58ebf25d5dbf721fdf853357','default','deploys',NULL,NULL,NULL,1.79871262645679950717e+09);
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
The agent''s last changes: make test',1.79871262479301404955e+09,'f17e50db1e1e39383996dd15833457f6
323cc7fa43d2adfb7e15ff07be0948a6
eaf51f215f34f953a12af6403d18707e','current',0,1);
INSERT INTO "archives" VALUES(3,4,1,'876702bfe3456fa2049f45a990f95630',NULL,'The user said: “Build the project.”
The agent''s last changes: make build',1767517200.0,'a16812ee48c77dcaf3f45275b0b82ac2
5574e1ca693de190f57ac507c89fbdf9
e389844e561824bbe575c75e573f14a8','current',0,1);
INSERT INTO "archives" VALUES(4,5,1,'',NULL,NULL,1798712624.79332,NULL,'current',0,1);
INSERT INTO "archives" VALUES(5,6,1,'4df6004b97d45b8fae8223e6d359db54','success','The agent called accept_parcel.',1768035600.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(6,7,1,'cee64c5594f097090e3b27231a176948','success','The agent called return_parcel.',1768035600.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(7,8,1,'71d9d0b992d10a1efdb752a2d0c2f8f1','success','The agent called accept_parcel.',1768122000.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(8,10,1,'cbdcf7458bb1bba7a3055665733af93c','success','The agent called accept_parcel.',1768208400.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(9,11,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79871263419518542291e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(10,12,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79871263507315325732e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(11,13,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79871263592524027827e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(12,14,1,'588c989fcfaaf0745dd1b4e5919433c5','success','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success',1.79871263677332186695e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(13,15,1,'588c989fcfaaf0745dd1b4e5919433c5','success','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success',1.79871263743764305117e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(14,16,1,'b6f31f0c4bcfaed12d7755aa5b58a037',NULL,NULL,1767690000.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(15,17,1,'41f7dac3476699c07100e78325ed202d',NULL,NULL,1.79871263821755218506e+09,NULL,'current',0,1);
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
INSERT INTO "card_sources" VALUES(12,5,0,1.79871262479301404955e+09);
INSERT INTO "card_sources" VALUES(13,8,0,1767517200.0);
INSERT INTO "card_sources" VALUES(22,21,0,1768035600.0);
INSERT INTO "card_sources" VALUES(25,24,0,1768035600.0);
INSERT INTO "card_sources" VALUES(22,27,0,1768122000.0);
INSERT INTO "card_sources" VALUES(32,31,0,1.79871263419518494612e+09);
INSERT INTO "card_sources" VALUES(32,34,0,1.79871263507315301893e+09);
INSERT INTO "card_sources" VALUES(32,36,0,1798712635.92524);
INSERT INTO "card_sources" VALUES(39,38,0,1.79871263677332210535e+09);
INSERT INTO "card_sources" VALUES(39,41,0,1.79871263743764305117e+09);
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
INSERT INTO "cards" VALUES(12,'{"name":"run_tests","lessons":[{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","support":1,"as_of":"2026-12-31T10:23:44.793014Z"}],"next_id":2,"learners":["builtin"]}','{"name":"run_tests","lessons":[{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","support":1,"as_of":"2026-12-31T10:23:44.793014Z"}],"next_id":2,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(13,'{"name":"build_project","lessons":[{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":2,"learners":["builtin"]}','{"name":"build_project","lessons":[{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":2,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(14,'{"name":"/14"}',NULL,NULL);
INSERT INTO "cards" VALUES(17,'{"name":".profile","lessons":[{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true},{"id":2,"section":"Preferences","text":"Never force a push.","guard":{"call":"git push --force"},"by_hand":true}],"next_id":3}','{"name":".profile","lessons":[{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true},{"id":2,"section":"Preferences","text":"Never force a push.","guard":{"call":"git push --force"},"by_hand":true}],"next_id":3}',NULL);
INSERT INTO "cards" VALUES(22,'{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":8,"learners":["llm"]}','{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":8,"learners":["llm"]}',NULL);
INSERT INTO "cards" VALUES(25,'{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}','{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}',NULL);
INSERT INTO "cards" VALUES(32,'{"name":"refund_order","lessons":[{"id":1,"section":"Situation","text":"A customer wants a refund.","support":3,"as_of":"2026-12-31T10:23:55.925240Z"},{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":3,"as_of":"2026-12-31T10:23:55.925240Z"}],"next_id":3,"learners":["llm"],"audiences":{"0":{"wording":"f89ffa87"},"1":{"wording":"18ae6538","users":[4,6,7]},"2":{"wording":"73c6afe4","users":[4,6,7]}}}','{"name":"refund_order","lessons":[{"id":1,"section":"Situation","text":"A customer wants a refund.","support":3,"as_of":"2026-12-31T10:23:55.925240Z"},{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":3,"as_of":"2026-12-31T10:23:55.925240Z"}],"next_id":3,"learners":["llm"],"audiences":{"0":{"wording":"f89ffa87"},"1":{"wording":"18ae6538","users":[4,6,7]},"2":{"wording":"73c6afe4","users":[4,6,7]}}}',NULL);
INSERT INTO "cards" VALUES(39,'{"name":"cancel_booking","lessons":[{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":2,"as_of":"2026-12-31T10:23:57.437643Z"}],"next_id":2,"learners":["builtin"],"audiences":{"0":{"wording":"7c170977"},"1":{"wording":"eeea192b","users":[4,6]}}}','{"name":"cancel_booking","lessons":[{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":2,"as_of":"2026-12-31T10:23:57.437643Z"}],"next_id":2,"learners":["builtin"],"audiences":{"0":{"wording":"7c170977"},"1":{"wording":"eeea192b","users":[4,6]}}}',NULL);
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
The agent''s last changes: make test','[{"name":"","task":"","outcome":"unknown","tools":[]}]',1.79871262479301404955e+09,5,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(5,2,'trajectory','run_tests-04bf1f46ad6f','---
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
','[{"name":"run_tests","task":"Run the tests","outcome":"unknown","tools":["make test"]}]',1.79871262479301404955e+09,6,'e443626c61a930e0bc392308625b9724',0,NULL,0);
INSERT INTO "documents" VALUES(6,2,'trajectory','work_on_files-1083c9cca40f','---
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
','[{"name":"work_on_files","task":"Run the tests.","outcome":"unknown","tools":["Bash"]}]',1.79871262479301404955e+09,7,'4d736cb0f7a9c6d26f01b34c14e6f8da',0,NULL,0);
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
','[{"name":"run_tests","task":"Run the tests","outcome":"unknown","tools":["make test"]}]',1.79871262479301404955e+09,14,'07aa6c4d33a506e033472f4f63af5487',0,NULL,0);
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
','[]',1.79871262755152797703e+09,26,'6da2e7c9ba17b5bd563953ad7d34c5af',0,NULL,0);
INSERT INTO "documents" VALUES(16,2,'section','/15/9e428e72e298aa33adcfdff6a1c61720','Releases go out on Tuesdays.','[{"name":"releases","task":"","outcome":"unknown","tools":[]}]',1.79871262755152797703e+09,27,NULL,0,15,0);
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
','[]',1.79871262823937535287e+09,31,'2003f90c4f3d1ff4958c6d848938c2e4',0,NULL,0);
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
INSERT INTO "documents" VALUES(30,4,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79871263419518494612e+09,48,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(31,4,'trajectory','refund_order-8b445a2a6326','---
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
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.79871263419518494612e+09,49,'38951338e9e17133cd4734a27c11b023',0,NULL,0);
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
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"","task":"refund order\nA customer wants a refund.\nIf the order is over 30 days old, decline it and do not call `refund_order`.","outcome":"unknown","tools":[]}]',1798712635.92524,57,'74c60d002c225a7791ce9a5f2fed4799',0,NULL,0);
INSERT INTO "documents" VALUES(33,6,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79871263507315301893e+09,52,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(34,6,'trajectory','refund_order-53eed2c2d59c','---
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
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.79871263507315301893e+09,53,'abb8611046075cf1412ccd065b1f75d2',0,NULL,0);
INSERT INTO "documents" VALUES(35,7,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1798712635.92524,55,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(36,7,'trajectory','refund_order-bd11e88328c9','---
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
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1798712635.92524,56,'27c0d464fecc8531ce80de221b306d25',0,NULL,0);
INSERT INTO "documents" VALUES(37,4,'episode','cancel/1','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79871263677332210535e+09,58,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(38,4,'trajectory','cancel_booking-84e7fe6541ef','---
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
','[{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","tools":["cancel_booking"]}]',1.79871263677332210535e+09,59,'05b6bb1f23137b3648dc058bd65a5dd4',0,NULL,0);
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
','[{"name":"cancel_booking","task":"","outcome":"success","tools":["cancel_booking"]},{"name":"cancel_booking","task":"","outcome":"success","tools":["cancel_booking"]},{"name":"","task":"cancel booking\nCall `cancel_booking`.","outcome":"unknown","tools":[]}]',1.79871263743764305117e+09,64,'99cea358e6af988c176d45119ffce21e',0,NULL,0);
INSERT INTO "documents" VALUES(40,6,'episode','cancel/1','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79871263743764305117e+09,62,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(41,6,'trajectory','cancel_booking-0429b033b7d0','---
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
','[{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","tools":["cancel_booking"]}]',1.79871263743764305117e+09,63,'dae1b63d0f59c14dc8f3213a09720f32',0,NULL,0);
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
	unread TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "imports" VALUES('4d18dc5c653c40a0','default','default','done',1.79871262467236852646e+09,1.7987126235605278015e+09,NULL);
INSERT INTO "imports" VALUES('387f17af37004514','default','default','done',1.79871262777956986427e+09,1.79871262755648684498e+09,NULL);
INSERT INTO "imports" VALUES('0cc5970f69694d05','default','default','done',1.79871262637934660908e+09,1.79871262486321520802e+09,NULL);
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
INSERT INTO "messages" VALUES(3,1,2,'{"role":"user","parts":[{"text":"Run the tests."}],"created_at":"2026-12-31T10:23:44.793014Z"}');
INSERT INTO "messages" VALUES(3,2,2,'{"role":"assistant","parts":[{"call_id":"t1","name":"Bash","input":{"command":"make test"},"output":"12 passed"}],"created_at":"2026-12-31T10:23:44.793014Z"}');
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
INSERT INTO "meta" VALUES('lease openviking 1 builtin','bb367ad21cfe4f1ebf4bf8ca01a89871');
INSERT INTO "meta" VALUES('lease openviking 2 builtin','27ef711fef674a368353d92eb5407926');
INSERT INTO "meta" VALUES('guard trials 2','{"of":{"17 1":{"wording":"42f8734a","archive":4}}}');
INSERT INTO "meta" VALUES('handbook 2','{"revision":4,"learner":"builtin","has_guard_news":true}');
INSERT INTO "meta" VALUES('lease openviking 3 llm','134808ece1174c6bae40536cab930d1b');
INSERT INTO "meta" VALUES('handbook 3','{"spent":7803}');
INSERT INTO "meta" VALUES('lease openviking 5 llm','d17fc82afa23493c8bb1ddebabb6f9f7');
INSERT INTO "meta" VALUES('handbook 5','{"spent":5560}');
INSERT INTO "meta" VALUES('lease openviking 5 builtin','531c8707bd6b40dea4825eb60aba7f2c');
INSERT INTO "meta" VALUES('keyword index','{"basis": "498f778368944080bf54a0c989c2a896 0 0 4", "build": "eb73ad68f6cd400f9e0973eafeb885d8", "cursor": 64, "checksums": {}}');
INSERT INTO "meta" VALUES('ledger_id','f70c1c00dd734a338b0ab416fc69bb3f');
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
INSERT INTO "origins" VALUES(2,'b6848660ae5edd9fce8e59dddf436468','6da2e7c9ba17b5bd563953ad7d34c5af',15,NULL);
CREATE TABLE publications (
	project TEXT NOT NULL, 
	publisher TEXT NOT NULL, 
	mark TEXT NOT NULL, 
	place TEXT NOT NULL, 
	card_id INTEGER NOT NULL, 
	lesson_id INTEGER NOT NULL, 
	PRIMARY KEY (project, publisher, mark, place)
)
 WITHOUT ROWID

;
INSERT INTO "publications" VALUES('e510ef5a5e63af506eaa6bbb185a19bc','37a8eec1ce19687d132fe29051dca629','0123456789abcd','releases',1,1);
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
INSERT INTO "requests" VALUES(1,2,'forget','{}','done','{"paths": [], "documents": [11, 14, 10], "tasks": [], "written": []}',NULL,NULL,1.79871322749259138109e+09,1.79871262658718657494e+09);
INSERT INTO "requests" VALUES(2,2,'remember','{}','done','{"uri": "viking://user/default/memories/profile.md", "text": "Always sign release tags.", "status": "added", "lesson": 1}',NULL,NULL,1.79871322811944532398e+09,1.79871262783399844167e+09);
INSERT INTO "requests" VALUES(3,2,'move','{}','done','{}',NULL,NULL,1.79871322813113546372e+09,1.79871262795041179658e+09);
INSERT INTO "requests" VALUES(4,2,'remember','{}','done','{"uri": "viking://user/default/memories/profile.md", "text": "Never force a push.", "status": "added", "lesson": 2, "guard": {"call": "git push --force"}}',NULL,NULL,1.79871322835982966423e+09,1.79871262817382264139e+09);
INSERT INTO "requests" VALUES(5,2,'move','{}','done','{}',NULL,NULL,1.79871322837057137492e+09,1.79871262825271248817e+09);
INSERT INTO "requests" VALUES(6,3,'move','{}','done','{}',NULL,NULL,1.79871323145314884186e+09,1.79871263113671684265e+09);
INSERT INTO "requests" VALUES(7,3,'move','{}','done','{}',NULL,NULL,1.79871323222913384433e+09,1.79871263208060550692e+09);
INSERT INTO "requests" VALUES(8,3,'edit','{}','done','{"changed": true}',NULL,NULL,1.79871323238325929645e+09,0.0);
INSERT INTO "requests" VALUES(9,3,'pin','{}','done','{}',NULL,NULL,1.79871323283527493478e+09,1.79871263278092694288e+09);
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
INSERT INTO "revisions" VALUES(1,3,2,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","as_of":"2026-01-05T00:00:00Z"},"cited":{"2":[1]}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","as_of":"2026-01-05T00:00:00Z"},"cited":{"2":[2]}}]','{"order":[1,2],"linked":[[0,2,false],[1,2,true],[2,2,true]]}',NULL,NULL,1.79871262435182547572e+09);
INSERT INTO "revisions" VALUES(2,12,6,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","as_of":"2026-12-31T10:23:44.793014Z"},"cited":{"5":[2]}}]','{"order":[1],"linked":[[0,5,false],[1,5,true]]}',NULL,NULL,1.79871262573879122734e+09);
INSERT INTO "revisions" VALUES(3,13,8,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","as_of":"2026-01-04T09:00:00Z"},"cited":{"8":[2]}}]','{"order":[1],"linked":[[0,8,false],[1,8,true]]}',NULL,NULL,1.7987126258684513569e+09);
INSERT INTO "revisions" VALUES(5,14,NULL,NULL,'forget','[]','{"remark":"a session was forgotten; lessons erased: 2"}',NULL,NULL,1.7987126272338209152e+09);
INSERT INTO "revisions" VALUES(6,17,12,NULL,'remember','[{"op":"add","lesson":{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true}}]','{"order":[1]}',NULL,NULL,1.79871262789361667632e+09);
INSERT INTO "revisions" VALUES(7,17,13,NULL,'remember','[{"op":"add","lesson":{"id":2,"section":"Preferences","text":"Never force a push.","guard":{"call":"git push --force"},"by_hand":true}}]','{"order":[1,2]}',NULL,NULL,1.79871262822095823283e+09);
INSERT INTO "revisions" VALUES(8,22,15,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Approach","text":"Offer the customer a receipt.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"as_of":"2026-01-10T09:00:00Z"}}]','{"order":[1,2,3,4,5],"linked":[[0,21,false],[1,21,true],[2,21,true],[3,21,true],[4,21,true],[5,21,true]]}',NULL,NULL,1.79871263109283971784e+09);
INSERT INTO "revisions" VALUES(9,25,17,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A parcel was not collected.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"as_of":"2026-01-10T09:00:00Z"}}]','{"order":[1,2,3,4],"linked":[[0,24,false],[1,24,true],[2,24,true],[3,24,true],[4,24,true]]}',NULL,NULL,1.79871263206857013704e+09);
INSERT INTO "revisions" VALUES(10,22,NULL,NULL,'hand','[{"op":"add","lesson":{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true}}]','{"order":[1,6,2,3,4,5]}',NULL,NULL,1798712632.31308);
INSERT INTO "revisions" VALUES(11,22,19,NULL,'llm','[{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":1,"as_of":"2026-01-11T09:00:00Z"}}]','{"linked":[[0,27,false],[2,27,false]]}',NULL,NULL,1.79871263264647412299e+09);
INSERT INTO "revisions" VALUES(12,22,20,NULL,'pin','[{"op":"pin","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"}}]','{"remark":"pins L3"}',NULL,NULL,1798712632.80385);
INSERT INTO "revisions" VALUES(13,22,22,NULL,'llm','[{"op":"add","lesson":{"id":7,"section":"Approach","text":"Tell the customer when the van leaves.","as_of":"2026-01-12T09:00:00Z"}}]','{"order":[1,6,2,3,4,7,5]}',NULL,'pending',1.79871263370249128343e+09);
INSERT INTO "revisions" VALUES(14,32,24,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","as_of":"2026-12-31T10:23:54.195185Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","as_of":"2026-12-31T10:23:54.195185Z"}}]','{"order":[1,2],"linked":[[0,31,false],[1,31,true],[2,31,true]]}',NULL,NULL,1.79871263484942603113e+09);
INSERT INTO "revisions" VALUES(15,32,26,NULL,'llm','[{"op":"confirm","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","support":1,"as_of":"2026-12-31T10:23:55.073153Z"}},{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":1,"as_of":"2026-12-31T10:23:55.073153Z"}}]','{"linked":[[0,34,false],[1,34,false],[2,34,false]]}',NULL,NULL,1.79871263569063973434e+09);
INSERT INTO "revisions" VALUES(16,32,28,NULL,'llm','[{"op":"confirm","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","support":2,"as_of":"2026-12-31T10:23:55.925240Z"}},{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":2,"as_of":"2026-12-31T10:23:55.925240Z"}}]','{"linked":[[0,36,false],[1,36,false],[2,36,false]]}',NULL,NULL,1.79871263649822163586e+09);
INSERT INTO "revisions" VALUES(17,39,30,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","as_of":"2026-12-31T10:23:56.773322Z"},"cited":{"38":[2]}}]','{"order":[1],"linked":[[0,38,false],[1,38,true]]}',NULL,NULL,1.79871263716873860363e+09);
INSERT INTO "revisions" VALUES(18,39,32,NULL,'builtin','[{"op":"confirm","lesson":{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":1,"as_of":"2026-12-31T10:23:57.437643Z"},"cited":{"41":[2]}}]','{"linked":[[0,41,false],[1,41,false]]}',NULL,NULL,1.79871263783514451976e+09);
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
INSERT INTO "sessions" VALUES(1,1,'s0','s0',3,0,0,NULL,'24094c4dfdc5cc8c1f7e167eed1844c9',NULL,0,1.79871262363220500951e+09,1.79871262363936162001e+09,NULL);
INSERT INTO "sessions" VALUES(2,1,'live','live',1,1,55,NULL,NULL,NULL,0,1.79871262472474598885e+09,1.79871262473671984674e+09,NULL);
INSERT INTO "sessions" VALUES(3,2,'claude','claude',2,0,0,NULL,'eaf51f215f34f953a12af6403d18707e',NULL,0,1.7987126249215803146e+09,1.79871262494234418873e+09,'owner');
INSERT INTO "sessions" VALUES(4,2,'codex','codex',2,0,0,NULL,'e389844e561824bbe575c75e573f14a8',NULL,0,1.79871262508394479748e+09,1.79871262509940433495e+09,'owner');
INSERT INTO "sessions" VALUES(5,2,'','/5',3,0,0,NULL,NULL,NULL,1,1.7987126251990392208e+09,1.79871262521609210967e+09,NULL);
INSERT INTO "sessions" VALUES(6,3,'accept_parcel','accept_parcel',6,0,0,NULL,NULL,NULL,0,1.79871262867808771133e+09,1.79871262868918967243e+09,NULL);
INSERT INTO "sessions" VALUES(7,3,'return_parcel','return_parcel',6,0,0,NULL,NULL,NULL,0,1.79871263152031111718e+09,1798712631.52829,NULL);
INSERT INTO "sessions" VALUES(8,3,'again','again',6,0,0,NULL,NULL,NULL,0,1.79871263243413591383e+09,1.79871263243649959565e+09,NULL);
INSERT INTO "sessions" VALUES(9,3,'open','open',2,2,137,NULL,NULL,NULL,0,1.7987126327514419556e+09,1.7987126327587852478e+09,NULL);
INSERT INTO "sessions" VALUES(10,3,'reviewed','reviewed',6,0,0,NULL,NULL,NULL,0,1.79871263303317976004e+09,1.79871263304584169391e+09,NULL);
INSERT INTO "sessions" VALUES(11,4,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.7987126341597685814e+09,1.79871263417159605027e+09,NULL);
INSERT INTO "sessions" VALUES(12,6,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.7987126350465419293e+09,1.79871263505567121504e+09,NULL);
INSERT INTO "sessions" VALUES(13,7,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.79871263590122413634e+09,1.79871263591063737866e+09,NULL);
INSERT INTO "sessions" VALUES(14,4,'cancel','cancel',3,0,0,NULL,NULL,NULL,0,1.79871263674724102014e+09,1.79871263675871658326e+09,NULL);
INSERT INTO "sessions" VALUES(15,6,'cancel','cancel',3,0,0,NULL,NULL,NULL,0,1.79871263740982818609e+09,1.79871263741945695878e+09,NULL);
INSERT INTO "sessions" VALUES(16,1,'owed','owed',3,0,0,NULL,NULL,NULL,0,1.7987126380792927742e+09,1.79871263809105467797e+09,NULL);
INSERT INTO "sessions" VALUES(17,7,'owed','owed',3,0,0,NULL,NULL,NULL,0,1.79871263818726396556e+09,1.7987126382034320831e+09,NULL);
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
INSERT INTO "sightings" VALUES(6,'forms:22cc66aa7d26',2,1.79871262479301404955e+09);
INSERT INTO "sightings" VALUES(9,'forms:d1121e35fa7a',2,1767517200.0);
INSERT INTO "sightings" VALUES(8,'job:build',2,1767517200.0);
INSERT INTO "sightings" VALUES(5,'job:test',2,1.79871262479301404955e+09);
INSERT INTO "sightings" VALUES(6,'worked:d98fd82a4981a90cce7ef5ba6da2a5cc',2,1.79871262479301404955e+09);
INSERT INTO "sightings" VALUES(9,'worked:db7afea944d7f0abd28576eaf83fb758',2,1767517200.0);
INSERT INTO "sightings" VALUES(21,'request:4b16b6ea7580158cf288465616856b7e',3,1768035600.0);
INSERT INTO "sightings" VALUES(27,'request:4b16b6ea7580158cf288465616856b7e',3,1768122000.0);
INSERT INTO "sightings" VALUES(29,'request:4b16b6ea7580158cf288465616856b7e',3,1768208400.0);
INSERT INTO "sightings" VALUES(24,'request:ea13b24d6e8edc88e3e113c42342cf5a',3,1768035600.0);
INSERT INTO "sightings" VALUES(31,'request:f89ffa8759553293219ab3ac9027b0c6',5,1.79871263419518494612e+09);
INSERT INTO "sightings" VALUES(34,'request:f89ffa8759553293219ab3ac9027b0c6',5,1.79871263507315301893e+09);
INSERT INTO "sightings" VALUES(36,'request:f89ffa8759553293219ab3ac9027b0c6',5,1798712635.92524);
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
INSERT INTO "steps" VALUES(1,'trajectory','{"lock_wait_ms": 1.5590299990435597, "trajectories_created": 1, "memory_apply_ms": 63.32073800149374, "total_ms": 173.97797107696533, "post_apply_ms": 13.332962989807129}','[]',NULL,NULL,1.79871262398247551916e+09);
INSERT INTO "steps" VALUES(2,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 4.341489999205805, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 183.52393800159916, "total_ms": 251.9289255142212, "post_apply_ms": 13.332962989807129}','[]',NULL,NULL,1.79871262418285751344e+09);
INSERT INTO "steps" VALUES(3,'trajectory','{"lock_wait_ms": 0.9023099992191419, "trajectories_created": 2, "memory_apply_ms": 61.971260998689104, "total_ms": 143.19205284118652, "post_apply_ms": 12.466192245483398}','[]',NULL,NULL,1.79871262538457775109e+09);
INSERT INTO "steps" VALUES(4,'trajectory','{"lock_wait_ms": 3.9283459991565906, "trajectories_created": 2, "memory_apply_ms": 27.9726840017247, "total_ms": 74.29742813110352, "post_apply_ms": 12.466192245483398}','[]',NULL,NULL,1.7987126255228242874e+09);
INSERT INTO "steps" VALUES(5,'trajectory','{"lock_wait_ms": 0.7274230010807514, "trajectories_created": 1, "memory_apply_ms": 18.68426899818587, "total_ms": 48.703670501708984, "post_apply_ms": 12.466192245483398}','[]',NULL,NULL,1.79871262559132528307e+09);
INSERT INTO "steps" VALUES(6,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 3.6427119994186796, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 72.47878800262697, "total_ms": 116.10817909240723, "post_apply_ms": 12.466192245483398}','[]',NULL,NULL,1.79871262565740418432e+09);
INSERT INTO "steps" VALUES(7,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 5.540546000702307, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 17.555645998072578, "total_ms": 59.61036682128906, "post_apply_ms": 12.466192245483398}','[]','It showed no change that is worth repeating, and no pitfall so far.',NULL,1.79871262576343798637e+09);
INSERT INTO "steps" VALUES(8,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 6.020064000040293, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 45.82248000224354, "total_ms": 85.14094352722168, "post_apply_ms": 12.466192245483398}','[]',NULL,NULL,1.79871262581202840799e+09);
INSERT INTO "steps" VALUES(9,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 2.2994460014160722, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 15.02776199777145, "total_ms": 56.44941329956055, "post_apply_ms": 12.466192245483398}','[]','It showed no change that is worth repeating, and no pitfall so far.',NULL,1.79871262588727188116e+09);
INSERT INTO "steps" VALUES(10,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 2.8145719988970086, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 41.55409600207349, "total_ms": 74.30315017700195, "post_apply_ms": 12.466192245483398}','[]',NULL,NULL,1.79871262593477821345e+09);
INSERT INTO "steps" VALUES(11,'other','{"lock_wait_ms": 0.8341020002262667, "memory_apply_ms": 59.79942399790161, "total_ms": 165.79389572143555, "post_apply_ms": 12.466192245483398}','[]',NULL,NULL,1.79871262603669953344e+09);
INSERT INTO "steps" VALUES(12,'other','{}','[]',NULL,NULL,1.79871262789220237726e+09);
INSERT INTO "steps" VALUES(13,'other','{}','[]',NULL,NULL,1.79871262822011041644e+09);
INSERT INTO "steps" VALUES(14,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 99.67104899988044, "lock_wait_ms": 7.442797999829054, "trajectories_created": 1, "memory_apply_ms": 52.51237800257513, "total_ms": 2107.489824295044, "post_apply_ms": 185.5928897857666}','[]',NULL,NULL,1.79871262893773198126e+09);
INSERT INTO "steps" VALUES(15,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 15.99926999915624, "calls": 1, "input_tokens": 1000, "output_tokens": 148, "cached_tokens": 0, "llm_ms": 23.466774997359607, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 129.4098309990659, "total_ms": 346.240758895874, "post_apply_ms": 115.38147926330566}','[]',NULL,NULL,1.79871263091600656512e+09);
INSERT INTO "steps" VALUES(16,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 4.197240003122715, "lock_wait_ms": 2.5160920013149735, "trajectories_created": 1, "memory_apply_ms": 20.183887998427963, "total_ms": 73.94695281982422, "post_apply_ms": 24.694442749023438}','[]',NULL,NULL,1.7987126319312586784e+09);
INSERT INTO "steps" VALUES(17,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 2.3607110015291255, "calls": 1, "input_tokens": 1091, "output_tokens": 121, "cached_tokens": 0, "llm_ms": 9.115419998124707, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 39.100591999158496, "total_ms": 97.17082977294922, "post_apply_ms": 24.694442749023438}','[]',NULL,NULL,1.79871263201413488386e+09);
INSERT INTO "steps" VALUES(18,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 8.42647999888868, "lock_wait_ms": 3.1710479997855145, "trajectories_created": 1, "memory_apply_ms": 9.915889000694733, "total_ms": 45.94552516937256, "post_apply_ms": 13.046860694885254}','[]',NULL,NULL,1.79871263255175614353e+09);
INSERT INTO "steps" VALUES(19,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.529574001324363, "calls": 1, "input_tokens": 1190, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 11.155129999679048, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 20.252064998203423, "total_ms": 57.61516094207764, "post_apply_ms": 13.046860694885254}','[]',NULL,NULL,1.79871263261163163178e+09);
INSERT INTO "steps" VALUES(20,'other','{}','[]',NULL,NULL,1.79871263280223727225e+09);
INSERT INTO "steps" VALUES(21,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 35.76506600074936, "lock_wait_ms": 6.355982000968652, "trajectories_created": 1, "memory_apply_ms": 26.99970100002247, "total_ms": 205.13546466827393, "post_apply_ms": 28.28967571258545}','[]',NULL,NULL,1.79871263331949257854e+09);
INSERT INTO "steps" VALUES(22,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 7.7147160009189975, "calls": 1, "input_tokens": 1193, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 26.73369300100603, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 224.90506099711638, "total_ms": 394.51563358306885, "post_apply_ms": 28.28967571258545}','[]','Its edits wait for approval; `ov review` shows them.',NULL,1.7987126335434391499e+09);
INSERT INTO "steps" VALUES(23,'trajectory','{"calls": 1, "input_tokens": 656, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 19.02106000125059, "lock_wait_ms": 2.914568001870066, "trajectories_created": 1, "memory_apply_ms": 34.92172700134688, "total_ms": 226.22251510620117, "post_apply_ms": 6.596803665161133}','[]',NULL,NULL,1.79871263454399561883e+09);
INSERT INTO "steps" VALUES(24,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.3391780012170784, "calls": 1, "input_tokens": 1057, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 9.741122001287295, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 50.287071000639116, "total_ms": 102.06818580627441, "post_apply_ms": 6.596803665161133}','[]',NULL,NULL,1.7987126347811794281e+09);
INSERT INTO "steps" VALUES(25,'trajectory','{"calls": 1, "input_tokens": 656, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 19.865301001118496, "lock_wait_ms": 1.0514189998502843, "trajectories_created": 1, "memory_apply_ms": 17.993465000472497, "total_ms": 142.80188083648682, "post_apply_ms": 14.410614967346191}','[]',NULL,NULL,1.7987126354339253902e+09);
INSERT INTO "steps" VALUES(26,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 3.1047429984027985, "calls": 1, "input_tokens": 1101, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 7.932384996820474, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 53.237795997119974, "total_ms": 140.56837558746338, "post_apply_ms": 14.410614967346191}','[]',NULL,NULL,1.79871263559957885735e+09);
INSERT INTO "steps" VALUES(27,'trajectory','{"calls": 1, "input_tokens": 656, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 28.36218199809082, "lock_wait_ms": 7.556751002994133, "trajectories_created": 1, "memory_apply_ms": 69.23541500145802, "total_ms": 243.3950901031494, "post_apply_ms": 20.076513290405273}','[]',NULL,NULL,1.79871263614095902444e+09);
INSERT INTO "steps" VALUES(28,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 5.942898995272117, "calls": 1, "input_tokens": 1101, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 6.372062998707406, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 46.76445400036755, "total_ms": 132.19046592712402, "post_apply_ms": 20.076513290405273}','[]',NULL,NULL,1.79871263641421389586e+09);
INSERT INTO "steps" VALUES(29,'trajectory','{"lock_wait_ms": 5.258757999399677, "trajectories_created": 1, "memory_apply_ms": 40.82539199953317, "total_ms": 88.66596221923828, "post_apply_ms": 20.94125747680664}','[]',NULL,NULL,1.79871263702003312111e+09);
INSERT INTO "steps" VALUES(30,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 4.441086002771044, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 70.98855699950946, "total_ms": 108.52169990539551, "post_apply_ms": 20.94125747680664}','[]',NULL,NULL,1.79871263712438273427e+09);
INSERT INTO "steps" VALUES(31,'trajectory','{"lock_wait_ms": 3.0645990009361412, "trajectories_created": 1, "memory_apply_ms": 43.240443999820855, "total_ms": 88.58442306518555, "post_apply_ms": 14.05024528503418}','[]',NULL,NULL,1.79871263766922974587e+09);
INSERT INTO "steps" VALUES(32,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 9.849334001046373, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 55.03323900120449, "total_ms": 107.17463493347168, "post_apply_ms": 14.05024528503418}','[]',NULL,NULL,1.79871263777514743802e+09);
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
INSERT INTO "task_steps" VALUES('34e91560e2654918',1);
INSERT INTO "task_steps" VALUES('34e91560e2654918',2);
INSERT INTO "task_steps" VALUES('f53a185840214a76',3);
INSERT INTO "task_steps" VALUES('d926d1f02870489c',4);
INSERT INTO "task_steps" VALUES('2b439fbeeb584c35',5);
INSERT INTO "task_steps" VALUES('f53a185840214a76',6);
INSERT INTO "task_steps" VALUES('f53a185840214a76',7);
INSERT INTO "task_steps" VALUES('d926d1f02870489c',8);
INSERT INTO "task_steps" VALUES('d926d1f02870489c',9);
INSERT INTO "task_steps" VALUES('2b439fbeeb584c35',10);
INSERT INTO "task_steps" VALUES('2b439fbeeb584c35',11);
INSERT INTO "task_steps" VALUES('28ef556d365949a7',14);
INSERT INTO "task_steps" VALUES('28ef556d365949a7',15);
INSERT INTO "task_steps" VALUES('68d437726da54755',16);
INSERT INTO "task_steps" VALUES('68d437726da54755',17);
INSERT INTO "task_steps" VALUES('1d0f8371f8e040f1',18);
INSERT INTO "task_steps" VALUES('1d0f8371f8e040f1',19);
INSERT INTO "task_steps" VALUES('e9ce7728c7f140f8',21);
INSERT INTO "task_steps" VALUES('e9ce7728c7f140f8',22);
INSERT INTO "task_steps" VALUES('52629312d145462c',23);
INSERT INTO "task_steps" VALUES('52629312d145462c',24);
INSERT INTO "task_steps" VALUES('8e3777b523804f70',25);
INSERT INTO "task_steps" VALUES('8e3777b523804f70',26);
INSERT INTO "task_steps" VALUES('c575d3f29f17429e',27);
INSERT INTO "task_steps" VALUES('c575d3f29f17429e',28);
INSERT INTO "task_steps" VALUES('7c5371245c80442d',29);
INSERT INTO "task_steps" VALUES('7c5371245c80442d',30);
INSERT INTO "task_steps" VALUES('a837c76b72e142a8',31);
INSERT INTO "task_steps" VALUES('a837c76b72e142a8',32);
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
INSERT INTO "tasks" VALUES('34e91560e2654918',1,1,1,1,'4d18dc5c653c40a0',1,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,1,1.79871262367621254918e+09,1.79871262367621254918e+09,1.79871262465398526193e+09);
INSERT INTO "tasks" VALUES('28ef556d365949a7',3,6,5,3,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,6,1.79871262871863222122e+09,1.79871262871863222122e+09,1.79871263144386053086e+09);
INSERT INTO "tasks" VALUES('68d437726da54755',3,7,6,3,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,7,1.79871263156298422805e+09,1.79871263156298422805e+09,1.79871263222373819349e+09);
INSERT INTO "tasks" VALUES('1d0f8371f8e040f1',3,8,7,3,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,8,1.79871263245206141475e+09,1.79871263245206141475e+09,1.79871263270995259287e+09);
INSERT INTO "tasks" VALUES('f53a185840214a76',2,3,2,2,'0cc5970f69694d05',1,'builtin','per_trajectory',5,0,1,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,2,1.79871262497319984435e+09,1.79871262497319984435e+09,1798712626.34731);
INSERT INTO "tasks" VALUES('d926d1f02870489c',2,4,3,2,'0cc5970f69694d05',1,'builtin','per_trajectory',5,0,1,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,3,1.79871262514446806908e+09,1.79871262514446806908e+09,1.79871262635090088839e+09);
INSERT INTO "tasks" VALUES('2b439fbeeb584c35',2,5,4,2,'0cc5970f69694d05',1,'builtin','per_trajectory',5,0,0,0,NULL,'cancelled','done',0,1,NULL,NULL,NULL,NULL,NULL,5,1.79871262524439525605e+09,1.79871262524439525605e+09,1.79871262715973281864e+09);
INSERT INTO "tasks" VALUES('e9ce7728c7f140f8',3,10,8,3,NULL,0,'llm','per_trajectory',5,1,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,9,1.79871263307819175721e+09,1.79871263307819175721e+09,1.79871263401510405538e+09);
INSERT INTO "tasks" VALUES('52629312d145462c',4,11,9,5,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,10,1.79871263421071147917e+09,1.79871263421071147917e+09,1.79871263491418552403e+09);
INSERT INTO "tasks" VALUES('8e3777b523804f70',6,12,10,5,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,11,1.79871263507987928387e+09,1.79871263507987928387e+09,1.79871263579152441025e+09);
INSERT INTO "tasks" VALUES('c575d3f29f17429e',7,13,11,5,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,12,1.79871263593130350112e+09,1.79871263593130350112e+09,1.79871263662107348443e+09);
INSERT INTO "tasks" VALUES('7c5371245c80442d',4,14,12,5,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,13,1.79871263678337788578e+09,1.79871263678337788578e+09,1.79871263729096603394e+09);
INSERT INTO "tasks" VALUES('a837c76b72e142a8',6,15,13,5,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,14,1.79871263744678187368e+09,1.79871263744678187368e+09,1.7987126379425435066e+09);
INSERT INTO "tasks" VALUES('a3b55baf88e94288',1,16,14,1,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'pending','extract',0,0,NULL,NULL,NULL,NULL,NULL,NULL,1.79871263812252068516e+09,1.79871263812252068516e+09,1.79871263812252068516e+09);
INSERT INTO "tasks" VALUES('de63e0f7da074b56',7,17,15,5,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'pending','extract',0,0,NULL,NULL,NULL,NULL,NULL,NULL,1.79871263822308754924e+09,1.79871263822308754924e+09,1.79871263822308754924e+09);
CREATE TABLE tellings (
	id INTEGER NOT NULL, 
	scope_id INTEGER NOT NULL, 
	session TEXT NOT NULL, 
	card_id INTEGER NOT NULL, 
	lesson_id INTEGER NOT NULL, 
	wording TEXT NOT NULL, 
	operation TEXT NOT NULL, 
	text TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id)
);
INSERT INTO "tellings" VALUES(1,2,'e8e91b168035f9d1d52c199306bebad0',17,2,'2d23203a6e58d606','check',NULL);
INSERT INTO "tellings" VALUES(2,2,'ed818c5da9603542f0ad4d1a6c7d273b',17,2,'2d23203a6e58d606','check',NULL);
INSERT INTO "tellings" VALUES(3,3,'7aada0167f2558fc5f824e807c30a6f7',22,1,'673c56147a82cede','recall',NULL);
INSERT INTO "tellings" VALUES(4,3,'7aada0167f2558fc5f824e807c30a6f7',22,3,'ff238e7555828a5d','recall',NULL);
INSERT INTO "tellings" VALUES(5,3,'7aada0167f2558fc5f824e807c30a6f7',22,6,'308f4cbb682f3167','recall',NULL);
INSERT INTO "tellings" VALUES(6,3,'7aada0167f2558fc5f824e807c30a6f7',22,2,'16fd76b52661e099','recall',NULL);
INSERT INTO "tellings" VALUES(7,3,'7aada0167f2558fc5f824e807c30a6f7',22,4,'a656c2cc535e0083','recall',NULL);
INSERT INTO "tellings" VALUES(8,3,'7aada0167f2558fc5f824e807c30a6f7',22,5,'47f6ecfbb8ad1253','recall',NULL);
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
INSERT INTO "trajectories" VALUES(2,'34e91560e2654918','{"name":"ship_parcel","task":"Please ship parcel.","outcome":"unknown","steps":["`ship_parcel`"],"tools":["ship_parcel"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:8f15e37d","text":"A user asked: “Please ship parcel.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `ship_parcel`.","messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(5,'f53a185840214a76','{"name":"run_tests","task":"Run the tests","outcome":"unknown","steps":["`make test`"],"tools":["make test"],"first_message":2,"last_message":2,"sightings":[{"kind":"job","key":"job:test","card":"run_tests","text":"Run the tests with `make test`.","trigger":{"call":"make test"},"messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(6,'f53a185840214a76','{"name":"work_on_files","task":"Run the tests.","outcome":"unknown","steps":["`make test`"],"tools":["Bash"],"first_message":1,"last_message":2,"sightings":[{"kind":"worked","key":"worked:d98fd82a4981a90cce7ef5ba6da2a5cc","card":"run_tests","text":"make"},{"kind":"forms","key":"forms:22cc66aa7d26","card":"run_tests","forms":[{"start":"make"}]}],"asked":[{"text":"Run the tests.","message":1,"led_to":["make test"]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(8,'d926d1f02870489c','{"name":"build_project","task":"Build the project","outcome":"unknown","steps":["`make build`"],"tools":["make build"],"first_message":2,"last_message":2,"sightings":[{"kind":"job","key":"job:build","card":"build_project","text":"Build the project with `make build`.","trigger":{"call":"make build"},"messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(9,'d926d1f02870489c','{"name":"work_on_files","task":"Build the project.","outcome":"unknown","steps":["`make build`"],"tools":["shell"],"first_message":1,"last_message":2,"sightings":[{"kind":"worked","key":"worked:db7afea944d7f0abd28576eaf83fb758","card":"build_project","text":"make"},{"kind":"forms","key":"forms:d1121e35fa7a","card":"build_project","forms":[{"start":"make"}]}],"asked":[{"text":"Build the project.","message":1,"led_to":["make build"]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(11,'2b439fbeeb584c35','',1,'done',0);
INSERT INTO "trajectories" VALUES(21,'28ef556d365949a7','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:4b16b6ea7580158cf288465616856b7e","card":"accept_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(24,'68d437726da54755','{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:ea13b24d6e8edc88e3e113c42342cf5a","card":"return_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(27,'1d0f8371f8e040f1','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:4b16b6ea7580158cf288465616856b7e","card":"accept_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(29,'e9ce7728c7f140f8','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:4b16b6ea7580158cf288465616856b7e","card":"accept_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(31,'52629312d145462c','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3,"sightings":[{"kind":"request","key":"request:f89ffa8759553293219ab3ac9027b0c6","card":"refund_order"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(34,'8e3777b523804f70','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3,"sightings":[{"kind":"request","key":"request:f89ffa8759553293219ab3ac9027b0c6","card":"refund_order"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(36,'c575d3f29f17429e','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3,"sightings":[{"kind":"request","key":"request:f89ffa8759553293219ab3ac9027b0c6","card":"refund_order"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(38,'7c5371245c80442d','{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","steps":["`cancel_booking`"],"tools":["cancel_booking"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:ff3b4d89","text":"A user asked: “Please cancel booking.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `cancel_booking`.","messages":[2]}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(41,'a837c76b72e142a8','{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","steps":["`cancel_booking`"],"tools":["cancel_booking"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:ff3b4d89","text":"A user asked: “Please cancel booking.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `cancel_booking`.","messages":[2]}]}',0,'done',0);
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
CREATE INDEX ix_documents_harmful ON documents (harmful);
CREATE INDEX ix_documents_dirty ON documents (dirty);
CREATE INDEX ix_documents_parent_id ON documents (parent_id);
CREATE INDEX documents_by_change ON documents (scope_id, kind, change);
CREATE INDEX tellings_by_session ON tellings (scope_id, session);
CREATE INDEX ix_vocabulary_scope_id ON vocabulary (scope_id);
CREATE INDEX archives_by_digest ON archives (session_id, digest, number);
CREATE INDEX ix_archives_filed ON archives (filed);
CREATE INDEX archives_by_folding ON archives (session_id, is_folded, number);
CREATE INDEX ix_origins_document_id ON origins (document_id);
CREATE INDEX messages_by_archive ON messages (archive_id, session_id, seq);
CREATE INDEX tasks_by_scope ON tasks (scope_id, status);
CREATE INDEX ix_tasks_finished ON tasks (finished);
CREATE INDEX tasks_by_session ON tasks (session_id, phase, bulk, archive_id);
CREATE INDEX tasks_by_card_scope ON tasks (card_scope_id, status);
CREATE INDEX ix_tasks_retry_at ON tasks (retry_at);
CREATE INDEX tasks_by_phase ON tasks (phase, finished, paused, bulk, archive_id);
CREATE INDEX tasks_by_import ON tasks (import_id, status);
CREATE INDEX ix_revisions_step_id ON revisions (step_id);
CREATE INDEX revisions_by_review ON revisions (review, card_id);
CREATE INDEX ix_revisions_card_id ON revisions (card_id);
CREATE INDEX ix_revisions_import_id ON revisions (import_id);
CREATE INDEX trajectories_by_state ON trajectories (state, bulk, id);
CREATE INDEX trajectories_by_task ON trajectories (task_id, state);
CREATE INDEX sightings_by_key ON sightings (scope_id, "key", occurred_at);
CREATE INDEX card_sources_by_trajectory ON card_sources (trajectory_id);
CREATE INDEX card_sources_by_date ON card_sources (card_id, occurred_at, trajectory_id);
CREATE INDEX lesson_writers ON lesson_sources (card_id, wrote, lesson_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('documents',41);
INSERT INTO "sqlite_sequence" VALUES('requests',9);
INSERT INTO "sqlite_sequence" VALUES('sessions',17);
INSERT INTO "sqlite_sequence" VALUES('archives',15);
INSERT INTO "sqlite_sequence" VALUES('revisions',18);
COMMIT;

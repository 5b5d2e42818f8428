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
INSERT INTO "api_keys" VALUES('cd2e6c92','9256a744c9f748c63d9a564b5eff68573f7a0aba05178d4fce7eba84e01f7011','default','deploys',NULL,NULL,NULL,1.79868936214255499845e+09);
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
INSERT INTO "archives" VALUES(1,1,1,'226bf6bd0f506eac75be5cc18e88da45','success','The user said: “Please renew permit.”
The agent''s last changes: renew_permit {}
The agent''s last reply: “Done.”
Outcome: success',1.79868936086842894552e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(2,2,1,'b6f31f0c4bcfaed12d7755aa5b58a037',NULL,'The user said: “Please ship parcel.”
The agent''s last changes: ship_parcel {}
The agent''s last reply: “Done.”',1767571200.0,'49ffc01d49f87465e66a4345361a9338
f80db5a153d7cfc88cdd0537b55b21fe
d5f8aa6384ffe9672462252542428b3b
24094c4dfdc5cc8c1f7e167eed1844c9','current',0,1);
INSERT INTO "archives" VALUES(3,4,1,'7a8df2a794ea2a2ba747a9ab8e523867',NULL,'The user said: “Run the tests.”
The agent''s last changes: make test',1.79868936171220302581e+09,'f17e50db1e1e39383996dd15833457f6
323cc7fa43d2adfb7e15ff07be0948a6
eaf51f215f34f953a12af6403d18707e','current',0,1);
INSERT INTO "archives" VALUES(4,5,1,'876702bfe3456fa2049f45a990f95630',NULL,'The user said: “Build the project.”
The agent''s last changes: make build',1767517200.0,'a16812ee48c77dcaf3f45275b0b82ac2
5574e1ca693de190f57ac507c89fbdf9
e389844e561824bbe575c75e573f14a8','current',0,1);
INSERT INTO "archives" VALUES(5,6,1,'',NULL,NULL,1.79868936171279692652e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(6,7,1,'4df6004b97d45b8fae8223e6d359db54','success','The agent called accept_parcel.',1768035600.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(7,8,1,'cee64c5594f097090e3b27231a176948','success','The agent called return_parcel.',1768035600.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(8,9,1,'71d9d0b992d10a1efdb752a2d0c2f8f1','success','The agent called accept_parcel.',1768122000.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(9,11,1,'cbdcf7458bb1bba7a3055665733af93c','success','The agent called accept_parcel.',1768208400.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(10,12,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79868936538165259363e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(11,13,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79868936600476384164e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(12,14,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79868936656514501574e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(13,15,1,'588c989fcfaaf0745dd1b4e5919433c5','success','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success',1.79868936714061737058e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(14,16,1,'588c989fcfaaf0745dd1b4e5919433c5','success','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success',1.79868936798346138001e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(15,17,1,'b6f31f0c4bcfaed12d7755aa5b58a037',NULL,NULL,1767690000.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(16,18,1,'41f7dac3476699c07100e78325ed202d',NULL,NULL,1.79868936851634836195e+09,NULL,'current',0,1);
CREATE TABLE card_sources (
	card_id INTEGER NOT NULL, 
	trajectory_id INTEGER NOT NULL, 
	fallback BOOLEAN NOT NULL, 
	occurred_at DOUBLE NOT NULL, 
	PRIMARY KEY (card_id, trajectory_id), 
	FOREIGN KEY(card_id) REFERENCES cards (id), 
	FOREIGN KEY(trajectory_id) REFERENCES trajectories (id)
);
INSERT INTO "card_sources" VALUES(3,2,0,1798689360.0);
INSERT INTO "card_sources" VALUES(6,5,0,1767571200.0);
INSERT INTO "card_sources" VALUES(15,8,0,1.79868936171220302581e+09);
INSERT INTO "card_sources" VALUES(16,11,0,1767517200.0);
INSERT INTO "card_sources" VALUES(24,23,0,1768035600.0);
INSERT INTO "card_sources" VALUES(27,26,0,1768035600.0);
INSERT INTO "card_sources" VALUES(24,29,0,1768122000.0);
INSERT INTO "card_sources" VALUES(34,33,0,1.79868936538165307041e+09);
INSERT INTO "card_sources" VALUES(34,36,0,1.79868936600476408008e+09);
INSERT INTO "card_sources" VALUES(34,38,0,1.79868936656514501574e+09);
INSERT INTO "card_sources" VALUES(41,40,0,1.79868936714061689379e+09);
INSERT INTO "card_sources" VALUES(41,43,0,1.79868936798346090322e+09);
CREATE TABLE cards (
	id INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	written_state TEXT, 
	successor_id INTEGER, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES documents (id), 
	FOREIGN KEY(successor_id) REFERENCES documents (id)
);
INSERT INTO "cards" VALUES(3,'{"name":"renew_permit","lessons":[{"id":1,"section":"Situation","text":"A user asked: “Please renew permit.”","support":1,"as_of":"2026-12-31T03:56:00Z"},{"id":2,"section":"Approach","text":"Call `renew_permit`.","support":1,"as_of":"2026-12-31T03:56:00Z"}],"next_id":3,"learners":["builtin"]}','{"name":"renew_permit","lessons":[{"id":1,"section":"Situation","text":"A user asked: “Please renew permit.”","support":1,"as_of":"2026-12-31T03:56:00Z"},{"id":2,"section":"Approach","text":"Call `renew_permit`.","support":1,"as_of":"2026-12-31T03:56:00Z"}],"next_id":3,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(6,'{"name":"ship_parcel","lessons":[{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","support":1,"as_of":"2026-01-05T00:00:00Z"}],"next_id":3,"learners":["builtin"]}','{"name":"ship_parcel","lessons":[{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","support":1,"as_of":"2026-01-05T00:00:00Z"}],"next_id":3,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(15,'{"name":"run_tests","lessons":[{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","support":1,"as_of":"2026-12-31T03:56:01.712203Z"}],"next_id":2,"learners":["builtin"]}','{"name":"run_tests","lessons":[{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","support":1,"as_of":"2026-12-31T03:56:01.712203Z"}],"next_id":2,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(16,'{"name":"build_project","lessons":[{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":2,"learners":["builtin"]}','{"name":"build_project","lessons":[{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":2,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(17,'{"name":"/17"}',NULL,NULL);
INSERT INTO "cards" VALUES(20,'{"name":".profile","lessons":[{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true}],"next_id":2}','{"name":".profile","lessons":[{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true}],"next_id":2}',NULL);
INSERT INTO "cards" VALUES(24,'{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":8,"learners":["llm"]}','{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":8,"learners":["llm"]}',NULL);
INSERT INTO "cards" VALUES(27,'{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}','{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}',NULL);
INSERT INTO "cards" VALUES(34,'{"name":"refund_order","lessons":[{"id":1,"section":"Situation","text":"A customer wants a refund.","support":3,"as_of":"2026-12-31T03:56:06.565145Z"},{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":3,"as_of":"2026-12-31T03:56:06.565145Z"}],"next_id":3,"learners":["llm"],"audiences":{"0":{"wording":"f89ffa87"},"1":{"wording":"18ae6538","users":[5,7,8]},"2":{"wording":"73c6afe4","users":[5,7,8]}}}','{"name":"refund_order","lessons":[{"id":1,"section":"Situation","text":"A customer wants a refund.","support":3,"as_of":"2026-12-31T03:56:06.565145Z"},{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":3,"as_of":"2026-12-31T03:56:06.565145Z"}],"next_id":3,"learners":["llm"],"audiences":{"0":{"wording":"f89ffa87"},"1":{"wording":"18ae6538","users":[5,7,8]},"2":{"wording":"73c6afe4","users":[5,7,8]}}}',NULL);
INSERT INTO "cards" VALUES(41,'{"name":"cancel_booking","lessons":[{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":2,"as_of":"2026-12-31T03:56:07.983461Z"}],"next_id":2,"learners":["builtin"],"audiences":{"0":{"wording":"7c170977"},"1":{"wording":"eeea192b","users":[5,7]}}}','{"name":"cancel_booking","lessons":[{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":2,"as_of":"2026-12-31T03:56:07.983461Z"}],"next_id":2,"learners":["builtin"],"audiences":{"0":{"wording":"7c170977"},"1":{"wording":"eeea192b","users":[5,7]}}}',NULL);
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
INSERT INTO "documents" VALUES(1,1,'episode','lost/1','The user said: “Please renew permit.”
The agent''s last changes: renew_permit {}
The agent''s last reply: “Done.”
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79868936086842894552e+09,1,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(2,1,'trajectory','renew_permit-ce29df6162f8','---
name: renew_permit
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T03:56:00+00:00''
archive: viking://user/default/sessions/lost/history/archive_001
messages:
  first: 1
  last: 2
tools:
- renew_permit
---

## Task

Please renew permit.

## Steps

1. `renew_permit`
','[{"name":"renew_permit","task":"Please renew permit.","outcome":"success","tools":["renew_permit"]}]',1798689360.0,2,'dd3e6a08bf1e339aafe5ed4eb2b17f2f',0,NULL,0);
INSERT INTO "documents" VALUES(3,1,'experience','renew_permit','---
name: renew_permit
kind: experience
learner: builtin
source_count: 1
source_trajectories:
- viking://user/default/memories/trajectories/renew_permit-ce29df6162f8.md
lesson_writers:
  renew_permit-ce29df6162f8: 61acc609 1a50589e
---

## Situation

- A user asked: “Please renew permit.”

## Approach

- Call `renew_permit`.

## Reflect
','[{"name":"renew_permit","task":"Please renew permit.","outcome":"success","tools":["renew_permit"]}]',1798689360.0,5,'7d188fdaaf2dbbcbc202bdff64c9be85',0,NULL,0);
INSERT INTO "documents" VALUES(4,2,'episode','s0/1','The user said: “Please ship parcel.”
The agent''s last changes: ship_parcel {}
The agent''s last reply: “Done.”','[{"name":"","task":"","outcome":"unknown","tools":[]}]',1767571200.0,6,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(5,2,'trajectory','ship_parcel-f3aecf97d9a8','---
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
','[{"name":"ship_parcel","task":"Please ship parcel.","outcome":"unknown","tools":["ship_parcel"]}]',1767571200.0,7,'ca29a6aee504210922207ae26c973f14',0,NULL,0);
INSERT INTO "documents" VALUES(6,2,'experience','ship_parcel','---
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
','[{"name":"ship_parcel","task":"Please ship parcel.","outcome":"unknown","tools":["ship_parcel"]}]',1767571200.0,9,'aa3362d84e1469d4aae041ad71dcb2e8',0,NULL,0);
INSERT INTO "documents" VALUES(7,3,'episode','claude/1','The user said: “Run the tests.”
The agent''s last changes: make test','[{"name":"","task":"","outcome":"unknown","tools":[]}]',1.79868936171220302581e+09,10,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(8,3,'trajectory','run_tests-04bf1f46ad6f','---
name: run_tests
kind: trajectory
learner: builtin
outcome: unknown
date: ''2026-12-31T03:56:01+00:00''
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
','[{"name":"run_tests","task":"Run the tests","outcome":"unknown","tools":["make test"]}]',1.79868936171220302581e+09,11,'db84352d4a9d194e164e8a55f56b860d',0,NULL,0);
INSERT INTO "documents" VALUES(9,3,'trajectory','work_on_files-1083c9cca40f','---
name: work_on_files
kind: trajectory
learner: builtin
outcome: unknown
date: ''2026-12-31T03:56:01+00:00''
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
','[{"name":"work_on_files","task":"Run the tests.","outcome":"unknown","tools":["Bash"]}]',1.79868936171220302581e+09,12,'188b93863f057c5f323e15f431a7edf9',0,NULL,0);
INSERT INTO "documents" VALUES(10,3,'episode','codex/1','The user said: “Build the project.”
The agent''s last changes: make build','[{"name":"","task":"","outcome":"unknown","tools":[]}]',1767517200.0,13,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(11,3,'trajectory','build_project-0f41388d1587','---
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
','[{"name":"build_project","task":"Build the project","outcome":"unknown","tools":["make build"]}]',1767517200.0,14,'1684a2ed209c8f8b3f58ae005fa5bfc1',0,NULL,0);
INSERT INTO "documents" VALUES(12,3,'trajectory','work_on_files-01cd9a2c38b7','---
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
','[{"name":"work_on_files","task":"Build the project.","outcome":"unknown","tools":["shell"]}]',1767517200.0,15,'4f85096c701d6fbdae74711b1c8750f6',0,NULL,0);
INSERT INTO "documents" VALUES(13,3,'episode','/13',NULL,'[]',0.0,25,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(14,3,'trajectory','/14',NULL,'[]',0.0,26,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(15,3,'experience','run_tests','---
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
','[{"name":"run_tests","task":"Run the tests","outcome":"unknown","tools":["make test"]}]',1.79868936171220302581e+09,19,'07aa6c4d33a506e033472f4f63af5487',0,NULL,0);
INSERT INTO "documents" VALUES(16,3,'experience','build_project','---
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
','[{"name":"build_project","task":"Build the project","outcome":"unknown","tools":["make build"]}]',1767517200.0,21,'243ab7c0725be209cc305961cae6590d',0,NULL,0);
INSERT INTO "documents" VALUES(17,3,'experience','/17',NULL,'[]',0.0,29,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(18,3,'note','Others/releases','Releases go out on Tuesdays.
','[]',1.79868936257386279106e+09,31,'6da2e7c9ba17b5bd563953ad7d34c5af',0,NULL,0);
INSERT INTO "documents" VALUES(19,3,'section','/18/cda1fbf7a37c68bf71e48b851d66e144','Releases go out on Tuesdays.','[{"name":"releases","task":"","outcome":"unknown","tools":[]}]',1.79868936257386279106e+09,32,NULL,0,18,0);
INSERT INTO "documents" VALUES(20,3,'profile','.profile','---
kind: profile
learner: hand
source_count: 0
source_trajectories: []
---

## User

## Preferences

- Always sign release tags.

## Project
','[]',1.79868936269117522244e+09,34,'55eacd5c4c018b46d3f005d257f2150e',0,NULL,0);
INSERT INTO "documents" VALUES(21,3,'fact','/20/df5963e0cdf277623a212c1551a23862','Always sign release tags.','[{"name":"","task":"","outcome":"unknown","tools":[]}]',0.0,35,NULL,0,20,0);
INSERT INTO "documents" VALUES(22,4,'episode','accept_parcel/1','The agent called accept_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768035600.0,36,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(23,4,'trajectory','accept_parcel-123199f90de6','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768035600.0,37,'e3fae859534e78a45059ee56c3a6c5b5',0,NULL,0);
INSERT INTO "documents" VALUES(24,4,'experience','accept_parcel','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]},{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768122000.0,48,'c306c8bb9840d7c75f8c8cbe3dc56a4d',0,NULL,0);
INSERT INTO "documents" VALUES(25,4,'episode','return_parcel/1','The agent called return_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768035600.0,40,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(26,4,'trajectory','return_parcel-8f0b83990420','---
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
','[{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"]}]',1768035600.0,41,'ece460e818bf874c578fab2911d32384',0,NULL,0);
INSERT INTO "documents" VALUES(27,4,'experience','return_parcel','---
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
','[{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"]}]',1768035600.0,43,'5da0ab5d6b5a511a4f9bb611c641a018',0,NULL,0);
INSERT INTO "documents" VALUES(28,4,'episode','again/1','The agent called accept_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768122000.0,44,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(29,4,'trajectory','accept_parcel-ad388efabf8f','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768122000.0,45,'36f703ed8bc8eb4d8a52049b37ca48f6',0,NULL,0);
INSERT INTO "documents" VALUES(30,4,'episode','reviewed/1','The agent called accept_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768208400.0,49,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(31,4,'trajectory','accept_parcel-c4ebd74c603c','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768208400.0,50,'74b9beb7d47c2c9263fa53eae356f9e8',0,NULL,0);
INSERT INTO "documents" VALUES(32,5,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79868936538165307041e+09,51,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(33,5,'trajectory','refund_order-8b445a2a6326','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T03:56:05+00:00''
archive: viking://user/ann/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.79868936538165307041e+09,52,'37a38d66b10757cccfbc275d4d88290f',0,NULL,0);
INSERT INTO "documents" VALUES(34,6,'experience','refund_order','---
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
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"","task":"refund order\nA customer wants a refund.\nIf the order is over 30 days old, decline it and do not call `refund_order`.","outcome":"unknown","tools":[]}]',1.79868936656514501574e+09,60,'74c60d002c225a7791ce9a5f2fed4799',0,NULL,0);
INSERT INTO "documents" VALUES(35,7,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79868936600476408008e+09,55,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(36,7,'trajectory','refund_order-53eed2c2d59c','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T03:56:06+00:00''
archive: viking://user/bob/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.79868936600476408008e+09,56,'522500f3584149d0f4bf1032293d0ecd',0,NULL,0);
INSERT INTO "documents" VALUES(37,8,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79868936656514501574e+09,58,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(38,8,'trajectory','refund_order-bd11e88328c9','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T03:56:06+00:00''
archive: viking://user/cy/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.79868936656514501574e+09,59,'e456de0af164c2b8a8c3a4aeca095b3e',0,NULL,0);
INSERT INTO "documents" VALUES(39,5,'episode','cancel/1','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79868936714061689379e+09,61,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(40,5,'trajectory','cancel_booking-84e7fe6541ef','---
name: cancel_booking
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T03:56:07+00:00''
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
','[{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","tools":["cancel_booking"]}]',1.79868936714061689379e+09,62,'34cfbe87a6040f31bafe0f8dc0491b37',0,NULL,0);
INSERT INTO "documents" VALUES(41,6,'experience','cancel_booking','---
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
','[{"name":"cancel_booking","task":"","outcome":"success","tools":["cancel_booking"]},{"name":"cancel_booking","task":"","outcome":"success","tools":["cancel_booking"]},{"name":"","task":"cancel booking\nCall `cancel_booking`.","outcome":"unknown","tools":[]}]',1.79868936798346090322e+09,67,'99cea358e6af988c176d45119ffce21e',0,NULL,0);
INSERT INTO "documents" VALUES(42,7,'episode','cancel/1','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79868936798346090322e+09,65,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(43,7,'trajectory','cancel_booking-0429b033b7d0','---
name: cancel_booking
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T03:56:07+00:00''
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
','[{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","tools":["cancel_booking"]}]',1.79868936798346090322e+09,66,'3939af6845d58031521a194fa0dc3235',0,NULL,0);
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
INSERT INTO "exposures" VALUES(4,'7aada0167f2558fc5f824e807c30a6f7',24,0,0.0,NULL);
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
INSERT INTO "forgotten" VALUES(3,'6095f5b8a937527ba3261f7dd4714423',6,1);
INSERT INTO "forgotten" VALUES(3,'8658256f3a0a7a8156365796607bdaa9',6,1);
INSERT INTO "forgotten" VALUES(3,'9581a70c13fc66150cf1b43fc25c14e3',6,0);
INSERT INTO "forgotten" VALUES(3,'a722b0d893a5376c2f6aaf8e77f65b24',6,0);
INSERT INTO "forgotten" VALUES(3,'b89049e0d502e814701c6f04e19e14c1',6,0);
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
INSERT INTO "imports" VALUES('3dfc649b1a0c4fef','default','default','done',1.79868936166874361041e+09,1.798689361409381628e+09);
INSERT INTO "imports" VALUES('e229ac4a68464475','default','default','done',1.79868936211273574826e+09,1.79868936172164273264e+09);
INSERT INTO "imports" VALUES('f97c14f456df410a','default','default','done',1.79868936266676521305e+09,1.7986893625793569088e+09);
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
INSERT INTO "lesson_sources" VALUES(6,1,5,1);
INSERT INTO "lesson_sources" VALUES(6,2,5,1);
INSERT INTO "lesson_sources" VALUES(15,1,8,1);
INSERT INTO "lesson_sources" VALUES(16,1,11,1);
INSERT INTO "lesson_sources" VALUES(24,1,23,1);
INSERT INTO "lesson_sources" VALUES(24,2,23,1);
INSERT INTO "lesson_sources" VALUES(24,3,23,1);
INSERT INTO "lesson_sources" VALUES(24,4,23,1);
INSERT INTO "lesson_sources" VALUES(24,5,23,1);
INSERT INTO "lesson_sources" VALUES(27,1,26,1);
INSERT INTO "lesson_sources" VALUES(27,2,26,1);
INSERT INTO "lesson_sources" VALUES(27,3,26,1);
INSERT INTO "lesson_sources" VALUES(27,4,26,1);
INSERT INTO "lesson_sources" VALUES(24,2,29,0);
INSERT INTO "lesson_sources" VALUES(34,1,33,1);
INSERT INTO "lesson_sources" VALUES(34,2,33,1);
INSERT INTO "lesson_sources" VALUES(34,1,36,0);
INSERT INTO "lesson_sources" VALUES(34,2,36,0);
INSERT INTO "lesson_sources" VALUES(34,1,38,0);
INSERT INTO "lesson_sources" VALUES(34,2,38,0);
INSERT INTO "lesson_sources" VALUES(41,1,40,1);
INSERT INTO "lesson_sources" VALUES(41,1,43,0);
CREATE TABLE messages (
	session_id INTEGER NOT NULL, 
	seq INTEGER NOT NULL, 
	archive_id INTEGER, 
	body TEXT NOT NULL, 
	PRIMARY KEY (session_id, seq), 
	FOREIGN KEY(session_id) REFERENCES sessions (id), 
	FOREIGN KEY(archive_id) REFERENCES archives (id)
);
INSERT INTO "messages" VALUES(1,1,1,'{"role":"user","parts":[{"text":"Please renew permit."}]}');
INSERT INTO "messages" VALUES(1,2,1,'{"role":"assistant","parts":[{"call_id":"c1","name":"renew_permit","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(1,3,1,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(2,1,2,'{"role":"user","parts":[{"text":"Please ship parcel."}],"created_at":"2026-01-05T00:00:00Z"}');
INSERT INTO "messages" VALUES(2,2,2,'{"role":"assistant","parts":[{"call_id":"c1","name":"ship_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(2,3,2,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(3,1,NULL,'{"role":"user","parts":[{"text":"Not yet committed."}]}');
INSERT INTO "messages" VALUES(4,1,3,'{"role":"user","parts":[{"text":"Run the tests."}],"created_at":"2026-12-31T03:56:01.712203Z"}');
INSERT INTO "messages" VALUES(4,2,3,'{"role":"assistant","parts":[{"call_id":"t1","name":"Bash","input":{"command":"make test"},"output":"12 passed"}],"created_at":"2026-12-31T03:56:01.712203Z"}');
INSERT INTO "messages" VALUES(5,1,4,'{"role":"user","parts":[{"text":"Build the project."}],"created_at":"2026-01-04T09:00:00Z"}');
INSERT INTO "messages" VALUES(5,2,4,'{"role":"assistant","parts":[{"call_id":"c1","name":"shell","input":{"command":["bash","-lc","make build"]},"output":"Exit code: 0\nOutput:\nbuilt","status":"succeeded"}],"created_at":"2026-01-04T09:00:00Z"}');
INSERT INTO "messages" VALUES(7,1,6,'{"role":"user","parts":[{"text":"Please accept parcel. It is day 10."}],"created_at":"2026-01-10T09:00:00Z"}');
INSERT INTO "messages" VALUES(7,2,6,'{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO "messages" VALUES(7,3,6,'{"role":"assistant","parts":[{"call_id":"c2","name":"accept_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO "messages" VALUES(7,4,6,'{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(7,5,6,'{"role":"assistant","parts":[{"call_id":"c4","name":"accept_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(7,6,6,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(8,1,7,'{"role":"user","parts":[{"text":"Please return parcel. It is day 10."}],"created_at":"2026-01-10T09:00:00Z"}');
INSERT INTO "messages" VALUES(8,2,7,'{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO "messages" VALUES(8,3,7,'{"role":"assistant","parts":[{"call_id":"c2","name":"return_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO "messages" VALUES(8,4,7,'{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(8,5,7,'{"role":"assistant","parts":[{"call_id":"c4","name":"return_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(8,6,7,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(9,1,8,'{"role":"user","parts":[{"text":"Please accept parcel. It is day 11."}],"created_at":"2026-01-11T09:00:00Z"}');
INSERT INTO "messages" VALUES(9,2,8,'{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO "messages" VALUES(9,3,8,'{"role":"assistant","parts":[{"call_id":"c2","name":"accept_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO "messages" VALUES(9,4,8,'{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(9,5,8,'{"role":"assistant","parts":[{"call_id":"c4","name":"accept_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(9,6,8,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(10,1,NULL,'{"role":"user","parts":[{"text":"Please weigh parcel."}]}');
INSERT INTO "messages" VALUES(10,2,NULL,'{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{}}]}');
INSERT INTO "messages" VALUES(11,1,9,'{"role":"user","parts":[{"text":"Please accept parcel. It is day 12."}],"created_at":"2026-01-12T09:00:00Z"}');
INSERT INTO "messages" VALUES(11,2,9,'{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO "messages" VALUES(11,3,9,'{"role":"assistant","parts":[{"call_id":"c2","name":"accept_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO "messages" VALUES(11,4,9,'{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(11,5,9,'{"role":"assistant","parts":[{"call_id":"c4","name":"accept_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(11,6,9,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(12,1,10,'{"role":"user","parts":[{"text":"Please refund order."}]}');
INSERT INTO "messages" VALUES(12,2,10,'{"role":"assistant","parts":[{"call_id":"c1","name":"refund_order","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(12,3,10,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(13,1,11,'{"role":"user","parts":[{"text":"Please refund order."}]}');
INSERT INTO "messages" VALUES(13,2,11,'{"role":"assistant","parts":[{"call_id":"c1","name":"refund_order","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(13,3,11,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(14,1,12,'{"role":"user","parts":[{"text":"Please refund order."}]}');
INSERT INTO "messages" VALUES(14,2,12,'{"role":"assistant","parts":[{"call_id":"c1","name":"refund_order","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(14,3,12,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(15,1,13,'{"role":"user","parts":[{"text":"Please cancel booking."}]}');
INSERT INTO "messages" VALUES(15,2,13,'{"role":"assistant","parts":[{"call_id":"c1","name":"cancel_booking","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(15,3,13,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(16,1,14,'{"role":"user","parts":[{"text":"Please cancel booking."}]}');
INSERT INTO "messages" VALUES(16,2,14,'{"role":"assistant","parts":[{"call_id":"c1","name":"cancel_booking","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(16,3,14,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(17,1,15,'{"role":"user","parts":[{"text":"Please ship parcel."}],"created_at":"2026-01-06T09:00:00Z"}');
INSERT INTO "messages" VALUES(17,2,15,'{"role":"assistant","parts":[{"call_id":"c1","name":"ship_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(17,3,15,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(18,1,16,'{"role":"user","parts":[{"text":"Please cancel booking."}]}');
INSERT INTO "messages" VALUES(18,2,16,'{"role":"assistant","parts":[{"call_id":"c1","name":"cancel_booking","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(18,3,16,'{"role":"assistant","parts":[{"text":"Done."}]}');
CREATE TABLE meta (
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "meta" VALUES('format','5');
INSERT INTO "meta" VALUES('ledger_id','5ad446b11d4a48fab11c90a4ad464cbd');
CREATE TABLE open_calls (
	session_id INTEGER NOT NULL, 
	call TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	PRIMARY KEY (session_id, call, seq), 
	FOREIGN KEY(session_id) REFERENCES sessions (id)
)
 WITHOUT ROWID

;
INSERT INTO "open_calls" VALUES(10,'d0f631ca1ddba8db3bcfcb9e057cdc98',2);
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
INSERT INTO "origins" VALUES(3,'88f5e0660247ca7f8f98995a83d57288','6da2e7c9ba17b5bd563953ad7d34c5af',18,NULL);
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
INSERT INTO "requests" VALUES(1,3,'forget','{}','done','{"paths": [], "documents": [14, 17, 13], "tasks": [], "written": []}',NULL,NULL,1.79868996255578947069e+09,1.79868936220777201652e+09);
INSERT INTO "requests" VALUES(2,3,'remember','{}','done','{"uri": "viking://user/default/memories/profile.md", "text": "Always sign release tags.", "status": "added", "lesson": 1}',NULL,NULL,1.79868996275074696537e+09,1.79868936267822480197e+09);
INSERT INTO "requests" VALUES(3,4,'pin','{}','done','{}',NULL,NULL,1.79868996481866335861e+09,1.79868936475599598885e+09);
CREATE TABLE revision_trajectories (
	revision_id INTEGER NOT NULL, 
	trajectory_id INTEGER NOT NULL, 
	role TEXT NOT NULL, 
	PRIMARY KEY (revision_id, trajectory_id), 
	FOREIGN KEY(revision_id) REFERENCES revisions (id), 
	FOREIGN KEY(trajectory_id) REFERENCES trajectories (id)
);
INSERT INTO "revision_trajectories" VALUES(3,5,'source');
INSERT INTO "revision_trajectories" VALUES(4,8,'source');
INSERT INTO "revision_trajectories" VALUES(5,11,'source');
INSERT INTO "revision_trajectories" VALUES(9,23,'source');
INSERT INTO "revision_trajectories" VALUES(10,26,'source');
INSERT INTO "revision_trajectories" VALUES(12,29,'source');
INSERT INTO "revision_trajectories" VALUES(14,31,'source');
INSERT INTO "revision_trajectories" VALUES(15,33,'source');
INSERT INTO "revision_trajectories" VALUES(16,36,'source');
INSERT INTO "revision_trajectories" VALUES(17,38,'source');
INSERT INTO "revision_trajectories" VALUES(18,40,'source');
INSERT INTO "revision_trajectories" VALUES(19,43,'source');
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
INSERT INTO "revisions" VALUES(1,3,NULL,NULL,'hand','[{"op":"carry","lesson":{"id":1,"section":"Situation","text":"A user asked: “Please renew permit.”"}},{"op":"carry","lesson":{"id":2,"section":"Approach","text":"Call `renew_permit`."}}]','{"order":[1,2],"linked":[[1,2,true],[2,2,true]]}',NULL,NULL,1.79868936137936019899e+09);
INSERT INTO "revisions" VALUES(2,3,NULL,NULL,'hand','[]','{}',NULL,NULL,1.79868936139706468583e+09);
INSERT INTO "revisions" VALUES(3,6,2,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","as_of":"2026-01-05T00:00:00Z"},"cited":{"5":[1]}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","as_of":"2026-01-05T00:00:00Z"},"cited":{"5":[2]}}]','{"order":[1,2],"linked":[[0,5,false],[1,5,true],[2,5,true]]}',NULL,NULL,1.79868936157862448687e+09);
INSERT INTO "revisions" VALUES(4,15,6,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","as_of":"2026-12-31T03:56:01.712203Z"},"cited":{"8":[2]}}]','{"order":[1],"linked":[[0,8,false],[1,8,true]]}',NULL,NULL,1.7986893619330089092e+09);
INSERT INTO "revisions" VALUES(5,16,8,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","as_of":"2026-01-04T09:00:00Z"},"cited":{"11":[2]}}]','{"order":[1],"linked":[[0,11,false],[1,11,true]]}',NULL,NULL,1.79868936196958827968e+09);
INSERT INTO "revisions" VALUES(7,17,NULL,NULL,'forget','[]','{"remark":"a session was forgotten; lessons erased: 2"}',NULL,NULL,1.7986893623134894371e+09);
INSERT INTO "revisions" VALUES(8,20,11,NULL,'remember','[{"op":"add","lesson":{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true}}]','{"order":[1]}',NULL,NULL,1.79868936268768811219e+09);
INSERT INTO "revisions" VALUES(9,24,13,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Approach","text":"Offer the customer a receipt.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"as_of":"2026-01-10T09:00:00Z"}}]','{"order":[1,2,3,4,5],"linked":[[0,23,false],[1,23,true],[2,23,true],[3,23,true],[4,23,true],[5,23,true]]}',NULL,NULL,1.79868936428110074996e+09);
INSERT INTO "revisions" VALUES(10,27,15,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A parcel was not collected.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"as_of":"2026-01-10T09:00:00Z"}}]','{"order":[1,2,3,4],"linked":[[0,26,false],[1,26,true],[2,26,true],[3,26,true],[4,26,true]]}',NULL,NULL,1.79868936450187921522e+09);
INSERT INTO "revisions" VALUES(11,24,NULL,NULL,'hand','[{"op":"add","lesson":{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true}}]','{"order":[1,6,2,3,4,5]}',NULL,NULL,1.79868936463310146334e+09);
INSERT INTO "revisions" VALUES(12,24,17,NULL,'llm','[{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":1,"as_of":"2026-01-11T09:00:00Z"}}]','{"linked":[[0,29,false],[2,29,false]]}',NULL,NULL,1.79868936465769720077e+09);
INSERT INTO "revisions" VALUES(13,24,18,NULL,'pin','[{"op":"pin","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"}}]','{"remark":"pins L3"}',NULL,NULL,1.79868936476620054241e+09);
INSERT INTO "revisions" VALUES(14,24,20,NULL,'llm','[{"op":"add","lesson":{"id":7,"section":"Approach","text":"Tell the customer when the van leaves.","as_of":"2026-01-12T09:00:00Z"}}]','{"order":[1,6,2,3,4,7,5]}',NULL,'pending',1.79868936515159606932e+09);
INSERT INTO "revisions" VALUES(15,34,22,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","as_of":"2026-12-31T03:56:05.381653Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","as_of":"2026-12-31T03:56:05.381653Z"}}]','{"order":[1,2],"linked":[[0,33,false],[1,33,true],[2,33,true]]}',NULL,NULL,1.79868936564668369286e+09);
INSERT INTO "revisions" VALUES(16,34,24,NULL,'llm','[{"op":"confirm","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","support":1,"as_of":"2026-12-31T03:56:06.004764Z"}},{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":1,"as_of":"2026-12-31T03:56:06.004764Z"}}]','{"linked":[[0,36,false],[1,36,false],[2,36,false]]}',NULL,NULL,1.79868936628642940526e+09);
INSERT INTO "revisions" VALUES(17,34,26,NULL,'llm','[{"op":"confirm","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","support":2,"as_of":"2026-12-31T03:56:06.565145Z"}},{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":2,"as_of":"2026-12-31T03:56:06.565145Z"}}]','{"linked":[[0,38,false],[1,38,false],[2,38,false]]}',NULL,NULL,1.79868936691122388842e+09);
INSERT INTO "revisions" VALUES(18,41,28,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","as_of":"2026-12-31T03:56:07.140617Z"},"cited":{"40":[2]}}]','{"order":[1],"linked":[[0,40,false],[1,40,true]]}',NULL,NULL,1.7986893673954350948e+09);
INSERT INTO "revisions" VALUES(19,41,30,NULL,'builtin','[{"op":"confirm","lesson":{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":1,"as_of":"2026-12-31T03:56:07.983461Z"},"cited":{"43":[2]}}]','{"linked":[[0,43,false],[1,43,false]]}',NULL,NULL,1.79868936820212054253e+09);
CREATE TABLE scopes (
	id INTEGER NOT NULL, 
	account TEXT NOT NULL, 
	project TEXT NOT NULL, 
	user TEXT NOT NULL, 
	folded TEXT NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (folded)
);
INSERT INTO "scopes" VALUES(1,'default','restored','default','default/restored/default');
INSERT INTO "scopes" VALUES(2,'default','default','default','default/default/default');
INSERT INTO "scopes" VALUES(3,'default','coding','default','default/coding/default');
INSERT INTO "scopes" VALUES(4,'default','depot','default','default/depot/default');
INSERT INTO "scopes" VALUES(5,'default','support','ann','default/support/ann');
INSERT INTO "scopes" VALUES(6,'default','support','@shared','default/support/@shared');
INSERT INTO "scopes" VALUES(7,'default','support','bob','default/support/bob');
INSERT INTO "scopes" VALUES(8,'default','support','cy','default/support/cy');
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
INSERT INTO "seen" VALUES(2,'24094c4dfdc5cc8c1f7e167eed1844c9',2);
INSERT INTO "seen" VALUES(2,'49ffc01d49f87465e66a4345361a9338',2);
INSERT INTO "seen" VALUES(2,'d5f8aa6384ffe9672462252542428b3b',2);
INSERT INTO "seen" VALUES(2,'f80db5a153d7cfc88cdd0537b55b21fe',2);
INSERT INTO "seen" VALUES(3,'323cc7fa43d2adfb7e15ff07be0948a6',4);
INSERT INTO "seen" VALUES(3,'5574e1ca693de190f57ac507c89fbdf9',5);
INSERT INTO "seen" VALUES(3,'a16812ee48c77dcaf3f45275b0b82ac2',5);
INSERT INTO "seen" VALUES(3,'e389844e561824bbe575c75e573f14a8',5);
INSERT INTO "seen" VALUES(3,'eaf51f215f34f953a12af6403d18707e',4);
INSERT INTO "seen" VALUES(3,'f17e50db1e1e39383996dd15833457f6',4);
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
INSERT INTO "sessions" VALUES(1,1,'lost','lost',3,0,0,NULL,NULL,NULL,0,1.79868936133118247988e+09,1.79868936133388543125e+09);
INSERT INTO "sessions" VALUES(2,2,'s0','s0',3,0,0,NULL,'24094c4dfdc5cc8c1f7e167eed1844c9',NULL,0,1.7986893614218659401e+09,1.79868936142252874377e+09);
INSERT INTO "sessions" VALUES(3,2,'live','live',1,1,55,NULL,NULL,NULL,0,1.79868936169688916205e+09,1.79868936169835758206e+09);
INSERT INTO "sessions" VALUES(4,3,'claude','claude',2,0,0,NULL,'eaf51f215f34f953a12af6403d18707e',NULL,0,1.79868936173641777043e+09,1.79868936173865580558e+09);
INSERT INTO "sessions" VALUES(5,3,'codex','codex',2,0,0,NULL,'e389844e561824bbe575c75e573f14a8',NULL,0,1.79868936177688312533e+09,1.79868936177759695047e+09);
INSERT INTO "sessions" VALUES(6,3,'','/6',3,0,0,NULL,NULL,NULL,1,1.79868936179371523859e+09,1.79868936179451417919e+09);
INSERT INTO "sessions" VALUES(7,4,'accept_parcel','accept_parcel',6,0,0,NULL,NULL,NULL,0,1.79868936278971147538e+09,1.79868936279245662693e+09);
INSERT INTO "sessions" VALUES(8,4,'return_parcel','return_parcel',6,0,0,NULL,NULL,NULL,0,1.7986893643998420238e+09,1.79868936440122032167e+09);
INSERT INTO "sessions" VALUES(9,4,'again','again',6,0,0,NULL,NULL,NULL,0,1.79868936456859064097e+09,1.79868936456962823862e+09);
INSERT INTO "sessions" VALUES(10,4,'open','open',2,2,137,NULL,NULL,NULL,0,1.79868936473753690714e+09,1798689364.74063);
INSERT INTO "sessions" VALUES(11,4,'reviewed','reviewed',6,0,0,NULL,NULL,NULL,0,1.79868936487208247185e+09,1.79868936487518692015e+09);
INSERT INTO "sessions" VALUES(12,5,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.79868936535539579394e+09,1.79868936535862946508e+09);
INSERT INTO "sessions" VALUES(13,7,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.79868936596596837047e+09,1.79868936597435545923e+09);
INSERT INTO "sessions" VALUES(14,8,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.79868936654048418993e+09,1.79868936654768443112e+09);
INSERT INTO "sessions" VALUES(15,5,'cancel','cancel',3,0,0,NULL,NULL,NULL,0,1.79868936712528800967e+09,1.79868936712827873223e+09);
INSERT INTO "sessions" VALUES(16,7,'cancel','cancel',3,0,0,NULL,NULL,NULL,0,1.79868936795161461824e+09,1.79868936795428872106e+09);
INSERT INTO "sessions" VALUES(17,2,'owed','owed',3,0,0,NULL,NULL,NULL,0,1.79868936843996953967e+09,1.79868936844252490995e+09);
INSERT INTO "sessions" VALUES(18,8,'owed','owed',3,0,0,NULL,NULL,NULL,0,1.79868936849706101419e+09,1.79868936850467419624e+09);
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
INSERT INTO "sightings" VALUES(11,'job:build',3,1767517200.0);
INSERT INTO "sightings" VALUES(8,'job:test',3,1.79868936171220302581e+09);
INSERT INTO "sightings" VALUES(9,'worked:d98fd82a4981a90cce7ef5ba6da2a5cc',3,1.79868936171220302581e+09);
INSERT INTO "sightings" VALUES(12,'worked:db7afea944d7f0abd28576eaf83fb758',3,1767517200.0);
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
INSERT INTO "steps" VALUES(1,'trajectory','{"lock_wait_ms": 0.2243310000267229, "trajectories_created": 1, "memory_apply_ms": 9.96575200042571, "total_ms": 53.989410400390625, "post_apply_ms": 33.84518623352051}','[]',NULL,NULL,1.79868936152990651126e+09);
INSERT INTO "steps" VALUES(2,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.44312099998933263, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 9.846679000474978, "total_ms": 57.04808235168457, "post_apply_ms": 33.84518623352051}','[]',NULL,NULL,1.79868936155907654765e+09);
INSERT INTO "steps" VALUES(3,'trajectory','{"lock_wait_ms": 0.3246179994675913, "trajectories_created": 2, "memory_apply_ms": 17.52765399942291, "total_ms": 47.48237133026123, "post_apply_ms": 10.772109031677246}','[]',NULL,NULL,1.79868936183338642116e+09);
INSERT INTO "steps" VALUES(4,'trajectory','{"lock_wait_ms": 1.5518960008193972, "trajectories_created": 2, "memory_apply_ms": 5.188176000046951, "total_ms": 24.76680278778076, "post_apply_ms": 10.772109031677246}','[]',NULL,NULL,1.79868936187297320363e+09);
INSERT INTO "steps" VALUES(5,'trajectory','{"lock_wait_ms": 0.2151830003640498, "trajectories_created": 1, "memory_apply_ms": 2.9168420005589724, "total_ms": 18.207669258117676, "post_apply_ms": 10.772109031677246}','[]',NULL,NULL,1.7986893618888654709e+09);
INSERT INTO "steps" VALUES(6,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.5312749999575317, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 25.52374700007931, "total_ms": 50.05490779876709, "post_apply_ms": 10.772109031677246}','[]',NULL,NULL,1.79868936190501785277e+09);
INSERT INTO "steps" VALUES(7,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.5821500008096336, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 2.9115420002199244, "total_ms": 19.723057746887207, "post_apply_ms": 10.772109031677246}','[]','It showed no change that is worth repeating, and no pitfall so far.',NULL,1.79868936194724464419e+09);
INSERT INTO "steps" VALUES(8,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.4907589991489658, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 10.43407900033344, "total_ms": 26.01182460784912, "post_apply_ms": 10.772109031677246}','[]',NULL,NULL,1.7986893619575719833e+09);
INSERT INTO "steps" VALUES(9,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.6846420001238585, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 1.4948500001992215, "total_ms": 18.109679222106934, "post_apply_ms": 10.772109031677246}','[]','It showed no change that is worth repeating, and no pitfall so far.',NULL,1.79868936197515869143e+09);
INSERT INTO "steps" VALUES(10,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.4413170008774614, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 8.639628999844717, "total_ms": 24.37770366668701, "post_apply_ms": 10.772109031677246}','[]',NULL,NULL,1.79868936198407578463e+09);
INSERT INTO "steps" VALUES(11,'other','{}','[]',NULL,NULL,1.79868936268726587295e+09);
INSERT INTO "steps" VALUES(12,'trajectory','{"calls": 1, "input_tokens": 665, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 50.20291300024837, "lock_wait_ms": 0.32015000033425167, "trajectories_created": 1, "memory_apply_ms": 13.330212999790092, "total_ms": 1364.2698526382446, "post_apply_ms": 30.002236366271973}','[]',NULL,NULL,1.79868936287561607357e+09);
INSERT INTO "steps" VALUES(13,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.5253439994703513, "calls": 1, "input_tokens": 1028, "output_tokens": 148, "cached_tokens": 0, "llm_ms": 6.169342999783112, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 31.199155999274808, "total_ms": 105.46815395355225, "post_apply_ms": 30.002236366271973}','[]',NULL,NULL,1.79868936422156524656e+09);
INSERT INTO "steps" VALUES(14,'trajectory','{"calls": 1, "input_tokens": 665, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 15.43798000056995, "lock_wait_ms": 0.40648100002727006, "trajectories_created": 1, "memory_apply_ms": 7.567932000711153, "total_ms": 50.77505111694336, "post_apply_ms": 20.60103416442871}','[]',NULL,NULL,1.79868936444320964818e+09);
INSERT INTO "steps" VALUES(15,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.39819599987822585, "calls": 1, "input_tokens": 1118, "output_tokens": 121, "cached_tokens": 0, "llm_ms": 7.4892450002153055, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 11.088595000728674, "total_ms": 44.73114013671875, "post_apply_ms": 20.60103416442871}','[]',NULL,NULL,1.79868936448091864587e+09);
INSERT INTO "steps" VALUES(16,'trajectory','{"calls": 1, "input_tokens": 665, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 5.86434199976793, "lock_wait_ms": 0.3523599998516147, "trajectories_created": 1, "memory_apply_ms": 3.8548390002688393, "total_ms": 43.86425018310547, "post_apply_ms": 28.254032135009766}','[]',NULL,NULL,1.79868936460237932202e+09);
INSERT INTO "steps" VALUES(17,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.8869509993019165, "calls": 1, "input_tokens": 1211, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 6.874252999296004, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 7.390280000436178, "total_ms": 64.03684616088867, "post_apply_ms": 28.254032135009766}','[]',NULL,NULL,1.7986893646250767708e+09);
INSERT INTO "steps" VALUES(18,'other','{}','[]',NULL,NULL,1.79868936476583170889e+09);
INSERT INTO "steps" VALUES(19,'trajectory','{"calls": 1, "input_tokens": 665, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 10.961977999613737, "lock_wait_ms": 0.3394349996597157, "trajectories_created": 1, "memory_apply_ms": 12.586670000018785, "total_ms": 167.763352394104, "post_apply_ms": 66.15245342254639}','[]',NULL,NULL,1.798689364961065054e+09);
INSERT INTO "steps" VALUES(20,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.5449200007205945, "calls": 1, "input_tokens": 1214, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 8.894176000467269, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 22.072665000450797, "total_ms": 153.9081335067749, "post_apply_ms": 66.15245342254639}','[]','Its edits wait for approval; `ov review` shows them.',NULL,1.7986893650726943016e+09);
INSERT INTO "steps" VALUES(21,'trajectory','{"calls": 1, "input_tokens": 619, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 26.757988999634108, "lock_wait_ms": 0.25406500026292633, "trajectories_created": 1, "memory_apply_ms": 29.910831999586662, "total_ms": 221.47667407989502, "post_apply_ms": 91.45772457122803}','[]',NULL,NULL,1.79868936546210622792e+09);
INSERT INTO "steps" VALUES(22,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.3690819994517369, "calls": 1, "input_tokens": 1084, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 9.671871999671566, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 34.42282200012414, "total_ms": 163.0610227584839, "post_apply_ms": 91.45772457122803}','[]',NULL,NULL,1.79868936559989595416e+09);
INSERT INTO "steps" VALUES(23,'trajectory','{"calls": 1, "input_tokens": 619, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 14.394967000043835, "lock_wait_ms": 0.27631800003291573, "trajectories_created": 1, "memory_apply_ms": 26.20147600009659, "total_ms": 167.8398847579956, "post_apply_ms": 68.4422254562378}','[]',NULL,NULL,1.79868936609574198723e+09);
INSERT INTO "steps" VALUES(24,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.3644130001703161, "calls": 1, "input_tokens": 1122, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 11.01284400010627, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 39.796986000510515, "total_ms": 168.88177394866943, "post_apply_ms": 68.4422254562378}','[]',NULL,NULL,1.79868936620968604086e+09);
INSERT INTO "steps" VALUES(25,'trajectory','{"calls": 1, "input_tokens": 619, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 19.637823999801185, "lock_wait_ms": 0.3216929999325657, "trajectories_created": 1, "memory_apply_ms": 24.218523000854475, "total_ms": 195.65892219543457, "post_apply_ms": 55.97043037414551}','[]',NULL,NULL,1.79868936667761254309e+09);
INSERT INTO "steps" VALUES(26,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 4.521727999417635, "calls": 1, "input_tokens": 1122, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 10.741674999735551, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 39.563539000482706, "total_ms": 162.69826889038086, "post_apply_ms": 55.97043037414551}','[]',NULL,NULL,1.79868936682839345927e+09);
INSERT INTO "steps" VALUES(27,'trajectory','{"lock_wait_ms": 0.35925199972552946, "trajectories_created": 1, "memory_apply_ms": 32.56877999956487, "total_ms": 124.34828281402588, "post_apply_ms": 66.22064113616943}','[]',NULL,NULL,1.79868936727979111672e+09);
INSERT INTO "steps" VALUES(28,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.37297900053090416, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 370.7256929992582, "total_ms": 453.8160562515259, "post_apply_ms": 66.22064113616943}','[]',NULL,NULL,1.79868936736023354535e+09);
INSERT INTO "steps" VALUES(29,'trajectory','{"lock_wait_ms": 0.2624520002427744, "trajectories_created": 1, "memory_apply_ms": 25.205510999512626, "total_ms": 113.55650424957275, "post_apply_ms": 68.52328777313232}','[]',NULL,NULL,1.798689368109695673e+09);
INSERT INTO "steps" VALUES(30,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.3254690000176197, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 40.22002799956681, "total_ms": 128.39734554290771, "post_apply_ms": 68.52328777313232}','[]',NULL,NULL,1.79868936816644692418e+09);
CREATE TABLE tallies (
	name TEXT NOT NULL, 
	value INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "tallies" VALUES('finished',15);
INSERT INTO "tallies" VALUES('change',67);
INSERT INTO "tallies" VALUES('forgets',1);
INSERT INTO "tallies" VALUES('rechecks',1);
INSERT INTO "tallies" VALUES('purges',1);
CREATE TABLE task_steps (
	task_id TEXT NOT NULL, 
	step_id INTEGER NOT NULL, 
	PRIMARY KEY (task_id, step_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id), 
	FOREIGN KEY(step_id) REFERENCES steps (id)
);
INSERT INTO "task_steps" VALUES('73663a32e2a94f15',1);
INSERT INTO "task_steps" VALUES('73663a32e2a94f15',2);
INSERT INTO "task_steps" VALUES('d755020015204d09',3);
INSERT INTO "task_steps" VALUES('7a41a850e5ea4008',4);
INSERT INTO "task_steps" VALUES('c468126bebeb4569',5);
INSERT INTO "task_steps" VALUES('d755020015204d09',6);
INSERT INTO "task_steps" VALUES('d755020015204d09',7);
INSERT INTO "task_steps" VALUES('7a41a850e5ea4008',8);
INSERT INTO "task_steps" VALUES('7a41a850e5ea4008',9);
INSERT INTO "task_steps" VALUES('c468126bebeb4569',10);
INSERT INTO "task_steps" VALUES('543ab9d08c59440f',12);
INSERT INTO "task_steps" VALUES('543ab9d08c59440f',13);
INSERT INTO "task_steps" VALUES('5303a9d44a4942e4',14);
INSERT INTO "task_steps" VALUES('5303a9d44a4942e4',15);
INSERT INTO "task_steps" VALUES('d6472fa005f742f3',16);
INSERT INTO "task_steps" VALUES('d6472fa005f742f3',17);
INSERT INTO "task_steps" VALUES('f2b688b82f124a9c',19);
INSERT INTO "task_steps" VALUES('f2b688b82f124a9c',20);
INSERT INTO "task_steps" VALUES('39364114f3114c9a',21);
INSERT INTO "task_steps" VALUES('39364114f3114c9a',22);
INSERT INTO "task_steps" VALUES('c3f59043cbf4431a',23);
INSERT INTO "task_steps" VALUES('c3f59043cbf4431a',24);
INSERT INTO "task_steps" VALUES('81bbc67ce9ba49ef',25);
INSERT INTO "task_steps" VALUES('81bbc67ce9ba49ef',26);
INSERT INTO "task_steps" VALUES('a4f15233a1054afd',27);
INSERT INTO "task_steps" VALUES('a4f15233a1054afd',28);
INSERT INTO "task_steps" VALUES('25b98f3dcc984331',29);
INSERT INTO "task_steps" VALUES('25b98f3dcc984331',30);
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
INSERT INTO "tasks" VALUES('0b31cf4eec4648ca',1,1,1,1,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,0,NULL,NULL,NULL,NULL,NULL,1,1.79868936134384250647e+09,1.79868936134384250647e+09,1.79868936134711647034e+09);
INSERT INTO "tasks" VALUES('73663a32e2a94f15',2,2,2,2,'3dfc649b1a0c4fef',1,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,2,1.79868936142778158187e+09,1.79868936142778158187e+09,1.7986893616603679657e+09);
INSERT INTO "tasks" VALUES('d755020015204d09',3,4,3,3,'e229ac4a68464475',1,'builtin','per_trajectory',5,0,1,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,3,1.79868936174739670755e+09,1.79868936174739670755e+09,1.79868936209770059588e+09);
INSERT INTO "tasks" VALUES('7a41a850e5ea4008',3,5,4,3,'e229ac4a68464475',1,'builtin','per_trajectory',5,0,1,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,4,1.79868936178496289252e+09,1.79868936178496289252e+09,1.79868936209953904151e+09);
INSERT INTO "tasks" VALUES('c468126bebeb4569',3,6,5,3,'e229ac4a68464475',1,'builtin','per_trajectory',5,0,0,0,NULL,'cancelled','done',0,1,NULL,NULL,NULL,NULL,NULL,6,1.79868936180070281027e+09,1.79868936180070281027e+09,1.79868936228200578691e+09);
INSERT INTO "tasks" VALUES('543ab9d08c59440f',4,7,6,4,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,7,1798689362.80956,1798689362.80956,1.79868936436903166771e+09);
INSERT INTO "tasks" VALUES('5303a9d44a4942e4',4,8,7,4,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,8,1.79868936441339540479e+09,1.79868936441339540479e+09,1.79868936455359745025e+09);
INSERT INTO "tasks" VALUES('d6472fa005f742f3',4,9,8,4,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,9,1.7986893645786283016e+09,1.7986893645786283016e+09,1.79868936472451925283e+09);
INSERT INTO "tasks" VALUES('f2b688b82f124a9c',4,11,9,4,NULL,0,'llm','per_trajectory',5,1,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,10,1.79868936489186072346e+09,1.79868936489186072346e+09,1.79868936530126571652e+09);
INSERT INTO "tasks" VALUES('39364114f3114c9a',5,12,10,6,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,11,1.79868936539218378066e+09,1.79868936539218378066e+09,1.79868936586938762663e+09);
INSERT INTO "tasks" VALUES('c3f59043cbf4431a',7,13,11,6,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,12,1.79868936601865935321e+09,1.79868936601865935321e+09,1.79868936647123813625e+09);
INSERT INTO "tasks" VALUES('81bbc67ce9ba49ef',8,14,12,6,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,13,1.79868936657324671743e+09,1.79868936657324671743e+09,1.79868936706217288964e+09);
INSERT INTO "tasks" VALUES('a4f15233a1054afd',5,15,13,6,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,14,1.79868936714444732673e+09,1.79868936714444732673e+09,1.79868936789443087582e+09);
INSERT INTO "tasks" VALUES('25b98f3dcc984331',7,16,14,6,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,15,1.79868936799160718913e+09,1.79868936799160718913e+09,1.79868936837656879425e+09);
INSERT INTO "tasks" VALUES('bbb520c613bf4362',2,17,15,2,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'pending','extract',0,0,NULL,NULL,NULL,NULL,NULL,NULL,1798689368.46139,1798689368.46139,1798689368.46139);
INSERT INTO "tasks" VALUES('b999f7e0b4344683',8,18,16,6,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'pending','extract',0,0,NULL,NULL,NULL,NULL,NULL,NULL,1798689368.51869,1798689368.51869,1798689368.51869);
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
INSERT INTO "told" VALUES(4,'7aada0167f2558fc5f824e807c30a6f7','',24,1,1,1,NULL);
INSERT INTO "told" VALUES(4,'7aada0167f2558fc5f824e807c30a6f7','',24,2,1,1,NULL);
INSERT INTO "told" VALUES(4,'7aada0167f2558fc5f824e807c30a6f7','',24,3,1,1,NULL);
INSERT INTO "told" VALUES(4,'7aada0167f2558fc5f824e807c30a6f7','',24,4,1,1,NULL);
INSERT INTO "told" VALUES(4,'7aada0167f2558fc5f824e807c30a6f7','',24,5,1,1,NULL);
INSERT INTO "told" VALUES(4,'7aada0167f2558fc5f824e807c30a6f7','',24,6,1,1,NULL);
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
INSERT INTO "trajectories" VALUES(2,'0b31cf4eec4648ca','{"name":"renew_permit","task":"Please renew permit.","outcome":"success","steps":["`renew_permit`"],"tools":["renew_permit"],"first_message":1,"last_message":2}',0,'done',0);
INSERT INTO "trajectories" VALUES(5,'73663a32e2a94f15','{"name":"ship_parcel","task":"Please ship parcel.","outcome":"unknown","steps":["`ship_parcel`"],"tools":["ship_parcel"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:8f15e37d","text":"A user asked: “Please ship parcel.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `ship_parcel`.","messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(8,'d755020015204d09','{"name":"run_tests","task":"Run the tests","outcome":"unknown","steps":["`make test`"],"tools":["make test"],"first_message":2,"last_message":2,"sightings":[{"kind":"job","key":"job:test","card":"run_tests","text":"Run the tests with `make test`.","trigger":{"call":"make test"},"messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(9,'d755020015204d09','{"name":"work_on_files","task":"Run the tests.","outcome":"unknown","steps":["`make test`"],"tools":["Bash"],"first_message":1,"last_message":2,"sightings":[{"kind":"worked","key":"worked:d98fd82a4981a90cce7ef5ba6da2a5cc","card":"run_tests","text":"make"}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(11,'7a41a850e5ea4008','{"name":"build_project","task":"Build the project","outcome":"unknown","steps":["`make build`"],"tools":["make build"],"first_message":2,"last_message":2,"sightings":[{"kind":"job","key":"job:build","card":"build_project","text":"Build the project with `make build`.","trigger":{"call":"make build"},"messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(12,'7a41a850e5ea4008','{"name":"work_on_files","task":"Build the project.","outcome":"unknown","steps":["`make build`"],"tools":["shell"],"first_message":1,"last_message":2,"sightings":[{"kind":"worked","key":"worked:db7afea944d7f0abd28576eaf83fb758","card":"build_project","text":"make"}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(14,'c468126bebeb4569','',1,'done',0);
INSERT INTO "trajectories" VALUES(23,'543ab9d08c59440f','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
INSERT INTO "trajectories" VALUES(26,'5303a9d44a4942e4','{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
INSERT INTO "trajectories" VALUES(29,'d6472fa005f742f3','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
INSERT INTO "trajectories" VALUES(31,'f2b688b82f124a9c','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
INSERT INTO "trajectories" VALUES(33,'39364114f3114c9a','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3}',0,'done',0);
INSERT INTO "trajectories" VALUES(36,'c3f59043cbf4431a','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3}',0,'done',0);
INSERT INTO "trajectories" VALUES(38,'81bbc67ce9ba49ef','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3}',0,'done',0);
INSERT INTO "trajectories" VALUES(40,'a4f15233a1054afd','{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","steps":["`cancel_booking`"],"tools":["cancel_booking"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:ff3b4d89","text":"A user asked: “Please cancel booking.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `cancel_booking`.","messages":[2]}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(43,'25b98f3dcc984331','{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","steps":["`cancel_booking`"],"tools":["cancel_booking"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:ff3b4d89","text":"A user asked: “Please cancel booking.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `cancel_booking`.","messages":[2]}]}',0,'done',0);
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
INSERT INTO "vocabulary" VALUES(-6584901359629375874,5);
INSERT INTO "vocabulary" VALUES(-2205330822255647965,5);
INSERT INTO "vocabulary" VALUES(607241312289334323,5);
INSERT INTO "vocabulary" VALUES(759173684977761426,5);
INSERT INTO "vocabulary" VALUES(3182018133601044005,5);
INSERT INTO "vocabulary" VALUES(3671957702460447714,5);
INSERT INTO "vocabulary" VALUES(6505301254764231481,5);
INSERT INTO "vocabulary" VALUES(-6584901359629375874,7);
INSERT INTO "vocabulary" VALUES(-2205330822255647965,7);
INSERT INTO "vocabulary" VALUES(607241312289334323,7);
INSERT INTO "vocabulary" VALUES(759173684977761426,7);
INSERT INTO "vocabulary" VALUES(3182018133601044005,7);
INSERT INTO "vocabulary" VALUES(3671957702460447714,7);
INSERT INTO "vocabulary" VALUES(6505301254764231481,7);
INSERT INTO "vocabulary" VALUES(-6584901359629375874,8);
INSERT INTO "vocabulary" VALUES(759173684977761426,8);
INSERT INTO "vocabulary" VALUES(3182018133601044005,8);
INSERT INTO "vocabulary" VALUES(3671957702460447714,8);
CREATE INDEX scopes_by_project ON scopes (account, project);
CREATE INDEX ix_hand_edits_problem ON hand_edits (problem);
CREATE INDEX ix_staged_created_at ON staged (created_at);
CREATE INDEX ix_documents_harmful ON documents (harmful);
CREATE INDEX ix_documents_dirty ON documents (dirty);
CREATE INDEX documents_by_change ON documents (scope_id, kind, change);
CREATE INDEX ix_documents_parent_id ON documents (parent_id);
CREATE INDEX ix_vocabulary_scope_id ON vocabulary (scope_id);
CREATE INDEX archives_by_folding ON archives (session_id, is_folded, number);
CREATE INDEX ix_archives_filed ON archives (filed);
CREATE INDEX archives_by_digest ON archives (session_id, digest, number);
CREATE INDEX ix_origins_document_id ON origins (document_id);
CREATE INDEX messages_by_archive ON messages (archive_id, session_id, seq);
CREATE INDEX tasks_by_scope ON tasks (scope_id, status);
CREATE INDEX tasks_by_session ON tasks (session_id, phase, bulk, archive_id);
CREATE INDEX ix_tasks_finished ON tasks (finished);
CREATE INDEX tasks_by_card_scope ON tasks (card_scope_id, status);
CREATE INDEX tasks_by_phase ON tasks (phase, finished, paused, bulk, archive_id);
CREATE INDEX tasks_by_import ON tasks (import_id, status);
CREATE INDEX ix_tasks_retry_at ON tasks (retry_at);
CREATE INDEX revisions_by_review ON revisions (review, card_id);
CREATE INDEX ix_revisions_card_id ON revisions (card_id);
CREATE INDEX ix_revisions_import_id ON revisions (import_id);
CREATE INDEX ix_revisions_step_id ON revisions (step_id);
CREATE INDEX trajectories_by_task ON trajectories (task_id, state);
CREATE INDEX trajectories_by_state ON trajectories (state, bulk, id);
CREATE INDEX sightings_by_key ON sightings (scope_id, "key", occurred_at);
CREATE INDEX card_sources_by_date ON card_sources (card_id, occurred_at, trajectory_id);
CREATE INDEX card_sources_by_trajectory ON card_sources (trajectory_id);
CREATE INDEX lesson_writers ON lesson_sources (card_id, wrote, lesson_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('documents',43);
INSERT INTO "sqlite_sequence" VALUES('requests',3);
INSERT INTO "sqlite_sequence" VALUES('sessions',18);
INSERT INTO "sqlite_sequence" VALUES('archives',16);
INSERT INTO "sqlite_sequence" VALUES('revisions',19);
COMMIT;

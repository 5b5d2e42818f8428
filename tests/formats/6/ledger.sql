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
INSERT INTO "api_keys" VALUES('bb733346','310323b09e25578958aa12ec52131ebbb374b803487b304279f8f05acda2c39d','default','deploys',NULL,NULL,NULL,1.79870082717590785027e+09);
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
Outcome: success',1.7987008258540840149e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(2,2,1,'b6f31f0c4bcfaed12d7755aa5b58a037',NULL,'The user said: “Please ship parcel.”
The agent''s last changes: ship_parcel {}
The agent''s last reply: “Done.”',1767571200.0,'49ffc01d49f87465e66a4345361a9338
f80db5a153d7cfc88cdd0537b55b21fe
d5f8aa6384ffe9672462252542428b3b
24094c4dfdc5cc8c1f7e167eed1844c9','current',0,1);
INSERT INTO "archives" VALUES(3,4,1,'7a8df2a794ea2a2ba747a9ab8e523867',NULL,'The user said: “Run the tests.”
The agent''s last changes: make test',1.79870082673269200321e+09,'f17e50db1e1e39383996dd15833457f6
323cc7fa43d2adfb7e15ff07be0948a6
eaf51f215f34f953a12af6403d18707e','current',0,1);
INSERT INTO "archives" VALUES(4,5,1,'876702bfe3456fa2049f45a990f95630',NULL,'The user said: “Build the project.”
The agent''s last changes: make build',1767517200.0,'a16812ee48c77dcaf3f45275b0b82ac2
5574e1ca693de190f57ac507c89fbdf9
e389844e561824bbe575c75e573f14a8','current',0,1);
INSERT INTO "archives" VALUES(5,6,1,'',NULL,NULL,1.79870082673312497141e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(6,7,1,'4df6004b97d45b8fae8223e6d359db54','success','The agent called accept_parcel.',1768035600.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(7,8,1,'cee64c5594f097090e3b27231a176948','success','The agent called return_parcel.',1768035600.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(8,9,1,'71d9d0b992d10a1efdb752a2d0c2f8f1','success','The agent called accept_parcel.',1768122000.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(9,11,1,'cbdcf7458bb1bba7a3055665733af93c','success','The agent called accept_parcel.',1768208400.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(10,12,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79870083014122486122e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(11,13,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.7987008304400384426e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(12,14,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79870083077861475946e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(13,15,1,'588c989fcfaaf0745dd1b4e5919433c5','success','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success',1.79870083126009798046e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(14,16,1,'588c989fcfaaf0745dd1b4e5919433c5','success','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success',1798700831.45877,NULL,'current',0,1);
INSERT INTO "archives" VALUES(15,17,1,'b6f31f0c4bcfaed12d7755aa5b58a037',NULL,NULL,1767690000.0,NULL,'current',0,0);
INSERT INTO "archives" VALUES(16,18,1,'41f7dac3476699c07100e78325ed202d',NULL,NULL,1.7987008317239716053e+09,NULL,'current',0,0);
CREATE TABLE card_sources (
	card_id INTEGER NOT NULL, 
	trajectory_id INTEGER NOT NULL, 
	fallback BOOLEAN NOT NULL, 
	occurred_at DOUBLE NOT NULL, 
	PRIMARY KEY (card_id, trajectory_id), 
	FOREIGN KEY(card_id) REFERENCES cards (id), 
	FOREIGN KEY(trajectory_id) REFERENCES trajectories (id)
);
INSERT INTO "card_sources" VALUES(3,2,0,1798700825.0);
INSERT INTO "card_sources" VALUES(6,5,0,1767571200.0);
INSERT INTO "card_sources" VALUES(15,8,0,1.79870082673269200321e+09);
INSERT INTO "card_sources" VALUES(16,11,0,1767517200.0);
INSERT INTO "card_sources" VALUES(24,23,0,1768035600.0);
INSERT INTO "card_sources" VALUES(27,26,0,1768035600.0);
INSERT INTO "card_sources" VALUES(24,29,0,1768122000.0);
INSERT INTO "card_sources" VALUES(34,33,0,1.79870083014122509961e+09);
INSERT INTO "card_sources" VALUES(34,36,0,1.79870083044003796577e+09);
INSERT INTO "card_sources" VALUES(34,38,0,1.79870083077861499785e+09);
INSERT INTO "card_sources" VALUES(41,40,0,1.79870083126009798046e+09);
INSERT INTO "card_sources" VALUES(41,43,0,1798700831.45877);
CREATE TABLE cards (
	id INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	written_state TEXT, 
	successor_id INTEGER, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES documents (id), 
	FOREIGN KEY(successor_id) REFERENCES documents (id)
);
INSERT INTO "cards" VALUES(3,'{"name":"renew_permit","lessons":[{"id":1,"section":"Situation","text":"A user asked: “Please renew permit.”","support":1,"as_of":"2026-12-31T07:07:05Z"},{"id":2,"section":"Approach","text":"Call `renew_permit`.","support":1,"as_of":"2026-12-31T07:07:05Z"}],"next_id":3,"learners":["builtin"]}','{"name":"renew_permit","lessons":[{"id":1,"section":"Situation","text":"A user asked: “Please renew permit.”"},{"id":2,"section":"Approach","text":"Call `renew_permit`."}]}',NULL);
INSERT INTO "cards" VALUES(6,'{"name":"ship_parcel","lessons":[{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","support":1,"as_of":"2026-01-05T00:00:00Z"}],"next_id":3,"learners":["builtin"]}','{"name":"ship_parcel","lessons":[{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","support":1,"as_of":"2026-01-05T00:00:00Z"}],"next_id":3,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(15,'{"name":"run_tests","lessons":[{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","support":1,"as_of":"2026-12-31T07:07:06.732692Z"}],"next_id":2,"learners":["builtin"]}','{"name":"run_tests","lessons":[{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","support":1,"as_of":"2026-12-31T07:07:06.732692Z"}],"next_id":2,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(16,'{"name":"build_project","lessons":[{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":2,"learners":["builtin"]}','{"name":"build_project","lessons":[{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":2,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(17,'{"name":"/17"}',NULL,NULL);
INSERT INTO "cards" VALUES(20,'{"name":".profile","lessons":[{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true}],"next_id":2}','{"name":".profile","lessons":[{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true}],"next_id":2}',NULL);
INSERT INTO "cards" VALUES(24,'{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":8,"learners":["llm"]}','{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":7,"learners":["llm"]}',NULL);
INSERT INTO "cards" VALUES(27,'{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}','{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}',NULL);
INSERT INTO "cards" VALUES(34,'{"name":"refund_order","lessons":[{"id":1,"section":"Situation","text":"A customer wants a refund.","support":3,"as_of":"2026-12-31T07:07:10.778615Z"},{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":3,"as_of":"2026-12-31T07:07:10.778615Z"}],"next_id":3,"learners":["llm"],"audiences":{"0":{"wording":"f89ffa87"},"1":{"wording":"18ae6538","users":[5,7,8]},"2":{"wording":"73c6afe4","users":[5,7,8]}}}','{"name":"refund_order","lessons":[{"id":1,"section":"Situation","text":"A customer wants a refund.","support":3,"as_of":"2026-12-31T07:07:10.778615Z"},{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":3,"as_of":"2026-12-31T07:07:10.778615Z"}],"next_id":3,"learners":["llm"],"audiences":{"0":{"wording":"f89ffa87"},"1":{"wording":"18ae6538","users":[5,7,8]},"2":{"wording":"73c6afe4","users":[5,7,8]}}}',NULL);
INSERT INTO "cards" VALUES(41,'{"name":"cancel_booking","lessons":[{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":2,"as_of":"2026-12-31T07:07:11.458770Z"}],"next_id":2,"learners":["builtin"],"audiences":{"0":{"wording":"7c170977"},"1":{"wording":"eeea192b","users":[5,7]}}}','{"name":"cancel_booking","lessons":[{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":2,"as_of":"2026-12-31T07:07:11.458770Z"}],"next_id":2,"learners":["builtin"],"audiences":{"0":{"wording":"7c170977"},"1":{"wording":"eeea192b","users":[5,7]}}}',NULL);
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
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1.7987008258540840149e+09,1,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(2,1,'trajectory','renew_permit-ce29df6162f8','---
name: renew_permit
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T07:07:05+00:00''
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
','[{"name":"renew_permit","task":"Please renew permit.","outcome":"success","tools":["renew_permit"]}]',1798700825.0,2,'adbf36276101c99c186a6f6fd4246898',0,NULL,0);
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
','[{"name":"renew_permit","task":"Please renew permit.","outcome":"success","tools":["renew_permit"]}]',1798700825.0,5,'7d188fdaaf2dbbcbc202bdff64c9be85',0,NULL,0);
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
The agent''s last changes: make test','[{"name":"","task":"","outcome":"unknown","tools":[]}]',1.79870082673269200321e+09,10,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(8,3,'trajectory','run_tests-04bf1f46ad6f','---
name: run_tests
kind: trajectory
learner: builtin
outcome: unknown
date: ''2026-12-31T07:07:06+00:00''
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
','[{"name":"run_tests","task":"Run the tests","outcome":"unknown","tools":["make test"]}]',1.79870082673269200321e+09,11,'98a9ccd7fcf3d1532cee9901494a20f6',0,NULL,0);
INSERT INTO "documents" VALUES(9,3,'trajectory','work_on_files-1083c9cca40f','---
name: work_on_files
kind: trajectory
learner: builtin
outcome: unknown
date: ''2026-12-31T07:07:06+00:00''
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
','[{"name":"work_on_files","task":"Run the tests.","outcome":"unknown","tools":["Bash"]}]',1.79870082673269200321e+09,12,'5590474afd54d9eb07f4337ab867ad01',0,NULL,0);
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
','[{"name":"run_tests","task":"Run the tests","outcome":"unknown","tools":["make test"]}]',1.79870082673269200321e+09,19,'07aa6c4d33a506e033472f4f63af5487',0,NULL,0);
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
','[]',1.79870082761661767957e+09,31,'6da2e7c9ba17b5bd563953ad7d34c5af',0,NULL,0);
INSERT INTO "documents" VALUES(19,3,'section','/18/61f6c1cabe9cb4f054e7e01fdf78bc35','Releases go out on Tuesdays.','[{"name":"releases","task":"","outcome":"unknown","tools":[]}]',1.79870082761661767957e+09,32,NULL,0,18,0);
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
','[]',1.79870082773118543624e+09,34,'55eacd5c4c018b46d3f005d257f2150e',0,NULL,0);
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
INSERT INTO "documents" VALUES(32,5,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79870083014122509961e+09,51,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(33,5,'trajectory','refund_order-8b445a2a6326','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T07:07:10+00:00''
archive: viking://user/ann/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.79870083014122509961e+09,52,'10bd80d694513b2d666c9a2cf319ddad',0,NULL,0);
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
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"","task":"refund order\nA customer wants a refund.\nIf the order is over 30 days old, decline it and do not call `refund_order`.","outcome":"unknown","tools":[]}]',1.79870083077861499785e+09,60,'74c60d002c225a7791ce9a5f2fed4799',0,NULL,0);
INSERT INTO "documents" VALUES(35,7,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79870083044003796577e+09,55,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(36,7,'trajectory','refund_order-53eed2c2d59c','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T07:07:10+00:00''
archive: viking://user/bob/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.79870083044003796577e+09,56,'50c12ef0df5e77a3ddd26ecaf6a2971c',0,NULL,0);
INSERT INTO "documents" VALUES(37,8,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79870083077861499785e+09,58,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(38,8,'trajectory','refund_order-bd11e88328c9','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T07:07:10+00:00''
archive: viking://user/cy/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.79870083077861499785e+09,59,'0fbe0e89e924f2378af9e6580faa2748',0,NULL,0);
INSERT INTO "documents" VALUES(39,5,'episode','cancel/1','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79870083126009798046e+09,61,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(40,5,'trajectory','cancel_booking-84e7fe6541ef','---
name: cancel_booking
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T07:07:11+00:00''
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
','[{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","tools":["cancel_booking"]}]',1.79870083126009798046e+09,62,'eb3862df8c6473bc3834b1caf497f84a',0,NULL,0);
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
','[{"name":"cancel_booking","task":"","outcome":"success","tools":["cancel_booking"]},{"name":"cancel_booking","task":"","outcome":"success","tools":["cancel_booking"]},{"name":"","task":"cancel booking\nCall `cancel_booking`.","outcome":"unknown","tools":[]}]',1798700831.45877,67,'99cea358e6af988c176d45119ffce21e',0,NULL,0);
INSERT INTO "documents" VALUES(42,7,'episode','cancel/1','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1798700831.45877,65,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(43,7,'trajectory','cancel_booking-0429b033b7d0','---
name: cancel_booking
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T07:07:11+00:00''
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
','[{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","tools":["cancel_booking"]}]',1798700831.45877,66,'4ed17df8540ef74ed1b4c80f70d83218',0,NULL,0);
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
INSERT INTO "imports" VALUES('af5f104628ca434a','default','default','done',1.7987008266942718029e+09,1.79870082651792216298e+09);
INSERT INTO "imports" VALUES('c43247c3c7aa4034','default','default','done',1.79870082714509177206e+09,1.79870082674211573597e+09);
INSERT INTO "imports" VALUES('9e8f1eb3f9a44678','default','default','done',1.79870082770500683789e+09,1.79870082761748743055e+09);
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
INSERT INTO "messages" VALUES(4,1,3,'{"role":"user","parts":[{"text":"Run the tests."}],"created_at":"2026-12-31T07:07:06.732692Z"}');
INSERT INTO "messages" VALUES(4,2,3,'{"role":"assistant","parts":[{"call_id":"t1","name":"Bash","input":{"command":"make test"},"output":"12 passed"}],"created_at":"2026-12-31T07:07:06.732692Z"}');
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
INSERT INTO "meta" VALUES('ledger_id','1e10155820614a2fb596afa026ac0d96');
INSERT INTO "meta" VALUES('format','6');
INSERT INTO "meta" VALUES('handbook 3','{"revision":6,"learner":"builtin"}');
INSERT INTO "meta" VALUES('handbook 4','{"spent":7803}');
INSERT INTO "meta" VALUES('handbook 6','{"spent":5560}');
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
INSERT INTO "origins" VALUES(3,'b455b48ae3a1b61df5042da851ff5ade','6da2e7c9ba17b5bd563953ad7d34c5af',18,NULL);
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
INSERT INTO "requests" VALUES(1,3,'forget','{}','done','{"paths": [], "documents": [14, 17, 13], "tasks": [], "written": []}',NULL,NULL,1.7987014275999042988e+09,1.79870082722880482678e+09);
INSERT INTO "requests" VALUES(2,3,'remember','{}','done','{"uri": "viking://user/default/memories/profile.md", "text": "Always sign release tags.", "status": "added", "lesson": 1}',NULL,NULL,1.79870142777066493035e+09,1.79870082771696615216e+09);
INSERT INTO "requests" VALUES(3,4,'pin','{}','done','{}',NULL,NULL,1.79870142975971245759e+09,1.79870082969769287109e+09);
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
INSERT INTO "revisions" VALUES(1,3,NULL,NULL,'hand','[{"op":"carry","lesson":{"id":1,"section":"Situation","text":"A user asked: “Please renew permit.”"}},{"op":"carry","lesson":{"id":2,"section":"Approach","text":"Call `renew_permit`."}}]','{"order":[1,2],"linked":[[1,2,true],[2,2,true]]}',NULL,NULL,1.79870082649809980394e+09);
INSERT INTO "revisions" VALUES(2,3,NULL,NULL,'hand','[]','{}',NULL,NULL,1.79870082650855040544e+09);
INSERT INTO "revisions" VALUES(3,6,2,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","as_of":"2026-01-05T00:00:00Z"},"cited":{"5":[1]}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","as_of":"2026-01-05T00:00:00Z"},"cited":{"5":[2]}}]','{"order":[1,2],"linked":[[0,5,false],[1,5,true],[2,5,true]]}',NULL,NULL,1.79870082663662171369e+09);
INSERT INTO "revisions" VALUES(4,15,6,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","as_of":"2026-12-31T07:07:06.732692Z"},"cited":{"8":[2]}}]','{"order":[1],"linked":[[0,8,false],[1,8,true]]}',NULL,NULL,1.79870082695513033863e+09);
INSERT INTO "revisions" VALUES(5,16,8,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","as_of":"2026-01-04T09:00:00Z"},"cited":{"11":[2]}}]','{"order":[1],"linked":[[0,11,false],[1,11,true]]}',NULL,NULL,1.79870082698676347736e+09);
INSERT INTO "revisions" VALUES(7,17,NULL,NULL,'forget','[]','{"remark":"a session was forgotten; lessons erased: 2"}',NULL,NULL,1.79870082749458527564e+09);
INSERT INTO "revisions" VALUES(8,20,12,NULL,'remember','[{"op":"add","lesson":{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true}}]','{"order":[1]}',NULL,NULL,1.79870082772769546508e+09);
INSERT INTO "revisions" VALUES(9,24,14,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Approach","text":"Offer the customer a receipt.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"as_of":"2026-01-10T09:00:00Z"}}]','{"order":[1,2,3,4,5],"linked":[[0,23,false],[1,23,true],[2,23,true],[3,23,true],[4,23,true],[5,23,true]]}',NULL,NULL,1.7987008292456719876e+09);
INSERT INTO "revisions" VALUES(10,27,16,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A parcel was not collected.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"as_of":"2026-01-10T09:00:00Z"}}]','{"order":[1,2,3,4],"linked":[[0,26,false],[1,26,true],[2,26,true],[3,26,true],[4,26,true]]}',NULL,NULL,1.79870082943191933631e+09);
INSERT INTO "revisions" VALUES(11,24,NULL,NULL,'hand','[{"op":"add","lesson":{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true}}]','{"order":[1,6,2,3,4,5]}',NULL,NULL,1.79870082958335351938e+09);
INSERT INTO "revisions" VALUES(12,24,18,NULL,'llm','[{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":1,"as_of":"2026-01-11T09:00:00Z"}}]','{"linked":[[0,29,false],[2,29,false]]}',NULL,NULL,1.79870082960960531236e+09);
INSERT INTO "revisions" VALUES(13,24,19,NULL,'pin','[{"op":"pin","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"}}]','{"remark":"pins L3"}',NULL,NULL,1.79870082971111631391e+09);
INSERT INTO "revisions" VALUES(14,24,21,NULL,'llm','[{"op":"add","lesson":{"id":7,"section":"Approach","text":"Tell the customer when the van leaves.","as_of":"2026-01-12T09:00:00Z"}}]','{"order":[1,6,2,3,4,7,5]}',NULL,'pending',1.79870083003058481218e+09);
INSERT INTO "revisions" VALUES(15,34,23,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","as_of":"2026-12-31T07:07:10.141225Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","as_of":"2026-12-31T07:07:10.141225Z"}}]','{"order":[1,2],"linked":[[0,33,false],[1,33,true],[2,33,true]]}',NULL,NULL,1.79870083033258152012e+09);
INSERT INTO "revisions" VALUES(16,34,25,NULL,'llm','[{"op":"confirm","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","support":1,"as_of":"2026-12-31T07:07:10.440038Z"}},{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":1,"as_of":"2026-12-31T07:07:10.440038Z"}}]','{"linked":[[0,36,false],[1,36,false],[2,36,false]]}',NULL,NULL,1.79870083065236520771e+09);
INSERT INTO "revisions" VALUES(17,34,27,NULL,'llm','[{"op":"confirm","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","support":2,"as_of":"2026-12-31T07:07:10.778615Z"}},{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":2,"as_of":"2026-12-31T07:07:10.778615Z"}}]','{"linked":[[0,38,false],[1,38,false],[2,38,false]]}',NULL,NULL,1.798700831157058239e+09);
INSERT INTO "revisions" VALUES(18,41,29,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","as_of":"2026-12-31T07:07:11.260098Z"},"cited":{"40":[2]}}]','{"order":[1],"linked":[[0,40,false],[1,40,true]]}',NULL,NULL,1.79870083134438562394e+09);
INSERT INTO "revisions" VALUES(19,41,31,NULL,'builtin','[{"op":"confirm","lesson":{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":1,"as_of":"2026-12-31T07:07:11.458770Z"},"cited":{"43":[2]}}]','{"linked":[[0,43,false],[1,43,false]]}',NULL,NULL,1.79870083158110594754e+09);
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
INSERT INTO "sessions" VALUES(1,1,'lost','lost',3,0,0,NULL,NULL,NULL,0,1.79870082645255422587e+09,1.7987008264548382759e+09);
INSERT INTO "sessions" VALUES(2,2,'s0','s0',3,0,0,NULL,'24094c4dfdc5cc8c1f7e167eed1844c9',NULL,0,1.79870082652797460553e+09,1.7987008265285887718e+09);
INSERT INTO "sessions" VALUES(3,2,'live','live',1,1,55,NULL,NULL,NULL,0,1.79870082671520256992e+09,1.79870082671689605719e+09);
INSERT INTO "sessions" VALUES(4,3,'claude','claude',2,0,0,NULL,'eaf51f215f34f953a12af6403d18707e',NULL,0,1.79870082675877356525e+09,1.79870082676072955132e+09);
INSERT INTO "sessions" VALUES(5,3,'codex','codex',2,0,0,NULL,'e389844e561824bbe575c75e573f14a8',NULL,0,1.79870082679777407641e+09,1.7987008267983081341e+09);
INSERT INTO "sessions" VALUES(6,3,'','/6',3,0,0,NULL,NULL,NULL,1,1.79870082681135892875e+09,1.79870082681190323831e+09);
INSERT INTO "sessions" VALUES(7,4,'accept_parcel','accept_parcel',6,0,0,NULL,NULL,NULL,0,1.7987008278076498509e+09,1.79870082781015872951e+09);
INSERT INTO "sessions" VALUES(8,4,'return_parcel','return_parcel',6,0,0,NULL,NULL,NULL,0,1.79870082933658361435e+09,1.79870082933789181712e+09);
INSERT INTO "sessions" VALUES(9,4,'again','again',6,0,0,NULL,NULL,NULL,0,1.79870082951073288922e+09,1.79870082951232385633e+09);
INSERT INTO "sessions" VALUES(10,4,'open','open',2,2,137,NULL,NULL,NULL,0,1.79870082968413877487e+09,1.79870082968579268452e+09);
INSERT INTO "sessions" VALUES(11,4,'reviewed','reviewed',6,0,0,NULL,NULL,NULL,0,1.79870082982136821744e+09,1.79870082982350444796e+09);
INSERT INTO "sessions" VALUES(12,5,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.7987008301302132606e+09,1.79870083013365507124e+09);
INSERT INTO "sessions" VALUES(13,7,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.7987008304301631451e+09,1.79870083043253755567e+09);
INSERT INTO "sessions" VALUES(14,8,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.79870083076426196099e+09,1.79870083076769208913e+09);
INSERT INTO "sessions" VALUES(15,5,'cancel','cancel',3,0,0,NULL,NULL,NULL,0,1.79870083125007271763e+09,1.79870083125238704679e+09);
INSERT INTO "sessions" VALUES(16,7,'cancel','cancel',3,0,0,NULL,NULL,NULL,0,1.79870083144392561911e+09,1.79870083144722175605e+09);
INSERT INTO "sessions" VALUES(17,2,'owed','owed',3,0,0,NULL,NULL,NULL,0,1.79870083168105125421e+09,1.7987008316835944653e+09);
INSERT INTO "sessions" VALUES(18,8,'owed','owed',3,0,0,NULL,NULL,NULL,0,1.79870083171309924118e+09,1.79870083171604394915e+09);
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
INSERT INTO "sightings" VALUES(9,'forms:22cc66aa7d26',3,1.79870082673269200321e+09);
INSERT INTO "sightings" VALUES(12,'forms:d1121e35fa7a',3,1767517200.0);
INSERT INTO "sightings" VALUES(11,'job:build',3,1767517200.0);
INSERT INTO "sightings" VALUES(8,'job:test',3,1.79870082673269200321e+09);
INSERT INTO "sightings" VALUES(9,'worked:d98fd82a4981a90cce7ef5ba6da2a5cc',3,1.79870082673269200321e+09);
INSERT INTO "sightings" VALUES(12,'worked:db7afea944d7f0abd28576eaf83fb758',3,1767517200.0);
INSERT INTO "sightings" VALUES(23,'request:4b16b6ea7580158cf288465616856b7e',4,1768035600.0);
INSERT INTO "sightings" VALUES(29,'request:4b16b6ea7580158cf288465616856b7e',4,1768122000.0);
INSERT INTO "sightings" VALUES(31,'request:4b16b6ea7580158cf288465616856b7e',4,1768208400.0);
INSERT INTO "sightings" VALUES(26,'request:ea13b24d6e8edc88e3e113c42342cf5a',4,1768035600.0);
INSERT INTO "sightings" VALUES(33,'request:f89ffa8759553293219ab3ac9027b0c6',6,1.79870083014122509961e+09);
INSERT INTO "sightings" VALUES(36,'request:f89ffa8759553293219ab3ac9027b0c6',6,1.79870083044003796577e+09);
INSERT INTO "sightings" VALUES(38,'request:f89ffa8759553293219ab3ac9027b0c6',6,1.79870083077861499785e+09);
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
INSERT INTO "steps" VALUES(1,'trajectory','{"lock_wait_ms": 0.2029899987974204, "trajectories_created": 1, "memory_apply_ms": 8.53682600063621, "total_ms": 36.23485565185547, "post_apply_ms": 18.151283264160156}','[]',NULL,NULL,1.79870082660036587716e+09);
INSERT INTO "steps" VALUES(2,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.30357799914781936, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 8.956202000263147, "total_ms": 32.25231170654297, "post_apply_ms": 18.151283264160156}','[]',NULL,NULL,1.79870082662627983095e+09);
INSERT INTO "steps" VALUES(3,'trajectory','{"lock_wait_ms": 0.4071729999850504, "trajectories_created": 2, "memory_apply_ms": 18.55725199857261, "total_ms": 53.61991458468967, "post_apply_ms": 7.078700595431858}','[]',NULL,NULL,1.79870082684338283536e+09);
INSERT INTO "steps" VALUES(4,'trajectory','{"lock_wait_ms": 0.3381429996807128, "trajectories_created": 2, "memory_apply_ms": 4.7050499997567385, "total_ms": 20.931773715549046, "post_apply_ms": 7.078700595431858}','[]',NULL,NULL,1.79870082689276218415e+09);
INSERT INTO "steps" VALUES(5,'trajectory','{"lock_wait_ms": 0.23515999782830477, "trajectories_created": 1, "memory_apply_ms": 3.3126640009868424, "total_ms": 15.616708331637913, "post_apply_ms": 7.078700595431858}','[]',NULL,NULL,1.79870082690840673448e+09);
INSERT INTO "steps" VALUES(6,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.4551530037133489, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 25.2880459993321, "total_ms": 43.33644443088107, "post_apply_ms": 7.078700595431858}','[]',NULL,NULL,1.79870082692631530754e+09);
INSERT INTO "steps" VALUES(7,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.4726549996121321, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 4.3978360008622985, "total_ms": 17.601066165500217, "post_apply_ms": 7.078700595431858}','[]','It showed no change that is worth repeating, and no pitfall so far.',NULL,1.79870082696494460101e+09);
INSERT INTO "steps" VALUES(8,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.5010690001654439, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 7.830182999896351, "total_ms": 19.44141917758518, "post_apply_ms": 7.078700595431858}','[]',NULL,NULL,1.79870082697677874565e+09);
INSERT INTO "steps" VALUES(9,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.7170450009871274, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 2.475506000337191, "total_ms": 15.581422381930881, "post_apply_ms": 7.078700595431858}','[]','It showed no change that is worth repeating, and no pitfall so far.',NULL,1.7987008269911959171e+09);
INSERT INTO "steps" VALUES(10,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.5084209951746743, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 8.275157000753097, "total_ms": 19.030385547214085, "post_apply_ms": 7.078700595431858}','[]',NULL,NULL,1.79870082700124430657e+09);
INSERT INTO "steps" VALUES(11,'other','{"lock_wait_ms": 0.16620099995634519, "memory_apply_ms": 1.8793700000969693, "total_ms": 45.1100402408176, "post_apply_ms": 7.078700595431858}','[]',NULL,NULL,1.79870082702035403252e+09);
INSERT INTO "steps" VALUES(12,'other','{}','[]',NULL,NULL,1.7987008277273437976e+09);
INSERT INTO "steps" VALUES(13,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 46.74715199871571, "lock_wait_ms": 0.5088529978820588, "trajectories_created": 1, "memory_apply_ms": 13.967505998152774, "total_ms": 1313.2086992263794, "post_apply_ms": 23.72753620147705}','[]',NULL,NULL,1.79870082788133335118e+09);
INSERT INTO "steps" VALUES(14,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 2.032366999628721, "calls": 1, "input_tokens": 1000, "output_tokens": 148, "cached_tokens": 0, "llm_ms": 6.849847002740717, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 23.560380999697372, "total_ms": 93.21081638336182, "post_apply_ms": 23.72753620147705}','[]',NULL,NULL,1.79870082918504452709e+09);
INSERT INTO "steps" VALUES(15,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 8.07149499814841, "lock_wait_ms": 0.6274350016610697, "trajectories_created": 1, "memory_apply_ms": 3.5416020000411663, "total_ms": 39.487600326538086, "post_apply_ms": 19.275188446044922}','[]',NULL,NULL,1.79870082938392496108e+09);
INSERT INTO "steps" VALUES(16,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.4491809995670337, "calls": 1, "input_tokens": 1091, "output_tokens": 121, "cached_tokens": 0, "llm_ms": 5.435740000393707, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 12.285405999136856, "total_ms": 42.53220558166504, "post_apply_ms": 19.275188446044922}','[]',NULL,NULL,1.79870082941185784335e+09);
INSERT INTO "steps" VALUES(17,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 7.762797002214938, "lock_wait_ms": 0.39736500184517354, "trajectories_created": 1, "memory_apply_ms": 3.780650000408059, "total_ms": 41.71144962310791, "post_apply_ms": 22.94766902923584}','[]',NULL,NULL,1.79870082955038309091e+09);
INSERT INTO "steps" VALUES(18,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.3812340000877157, "calls": 1, "input_tokens": 1190, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 9.373583998240065, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 8.559629000956193, "total_ms": 58.44748020172119, "post_apply_ms": 22.94766902923584}','[]',NULL,NULL,1.79870082957788705825e+09);
INSERT INTO "steps" VALUES(19,'other','{}','[]',NULL,NULL,1.79870082971074676508e+09);
INSERT INTO "steps" VALUES(20,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 11.711040999216493, "lock_wait_ms": 0.36245899900677614, "trajectories_created": 1, "memory_apply_ms": 11.61695500195492, "total_ms": 114.77208137512207, "post_apply_ms": 20.281553268432617}','[]',NULL,NULL,1.79870082988119602204e+09);
INSERT INTO "steps" VALUES(21,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 3.8901959960639942, "calls": 1, "input_tokens": 1193, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 4.933098000037717, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 11.979504000919405, "total_ms": 68.18318367004395, "post_apply_ms": 20.281553268432617}','[]','Its edits wait for approval; `ov review` shows them.',NULL,1.79870082998758959772e+09);
INSERT INTO "steps" VALUES(22,'trajectory','{"calls": 1, "input_tokens": 656, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 10.596703999908641, "lock_wait_ms": 0.4210980005154852, "trajectories_created": 1, "memory_apply_ms": 16.020601000491297, "total_ms": 101.37665271759033, "post_apply_ms": 15.975117683410645}','[]',NULL,NULL,1.79870083019422721858e+09);
INSERT INTO "steps" VALUES(23,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.5308840009092819, "calls": 1, "input_tokens": 1057, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 5.371489001845475, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 24.1857010005333, "total_ms": 72.00276851654053, "post_apply_ms": 15.975117683410645}','[]',NULL,NULL,1.79870083029050612452e+09);
INSERT INTO "steps" VALUES(24,'trajectory','{"calls": 1, "input_tokens": 656, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 10.858192999876337, "lock_wait_ms": 0.419545998738613, "trajectories_created": 1, "memory_apply_ms": 15.077034000569256, "total_ms": 116.50478839874268, "post_apply_ms": 21.458983421325684}','[]',NULL,NULL,1.79870083049431800847e+09);
INSERT INTO "steps" VALUES(25,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.4332920034357812, "calls": 1, "input_tokens": 1101, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 7.4736560018209275, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 19.91140699828975, "total_ms": 83.9916467666626, "post_apply_ms": 21.458983421325684}','[]',NULL,NULL,1.79870083060090327261e+09);
INSERT INTO "steps" VALUES(26,'trajectory','{"calls": 1, "input_tokens": 656, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 198.9047009992646, "lock_wait_ms": 0.3495349992590491, "trajectories_created": 1, "memory_apply_ms": 13.214435999543639, "total_ms": 288.3758544921875, "post_apply_ms": 18.284082412719727}','[]',NULL,NULL,1.79870083083513188364e+09);
INSERT INTO "steps" VALUES(27,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.4346430032455828, "calls": 1, "input_tokens": 1101, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 6.228694001038093, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 14.12427000104799, "total_ms": 67.49749183654785, "post_apply_ms": 18.284082412719727}','[]',NULL,NULL,1.79870083111567735665e+09);
INSERT INTO "steps" VALUES(28,'trajectory','{"lock_wait_ms": 0.16164299813681282, "trajectories_created": 1, "memory_apply_ms": 7.571318998088827, "total_ms": 41.36490821838379, "post_apply_ms": 23.990392684936523}','[]',NULL,NULL,1.79870083130989384645e+09);
INSERT INTO "steps" VALUES(29,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.24680199931026436, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 14.387723000254482, "total_ms": 43.67375373840332, "post_apply_ms": 23.990392684936523}','[]',NULL,NULL,1.79870083133347463612e+09);
INSERT INTO "steps" VALUES(30,'trajectory','{"lock_wait_ms": 0.26535700089880265, "trajectories_created": 1, "memory_apply_ms": 18.377134001639206, "total_ms": 50.38416385650635, "post_apply_ms": 21.67832851409912}','[]',NULL,NULL,1.79870083152452039714e+09);
INSERT INTO "steps" VALUES(31,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.3958810011681635, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 21.11671400052728, "total_ms": 52.977919578552246, "post_apply_ms": 21.67832851409912}','[]',NULL,NULL,1.79870083156222200396e+09);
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
INSERT INTO "task_steps" VALUES('6e820bcc339f406e',1);
INSERT INTO "task_steps" VALUES('6e820bcc339f406e',2);
INSERT INTO "task_steps" VALUES('0ab60c03a05d455f',3);
INSERT INTO "task_steps" VALUES('db8db84f13bc4359',4);
INSERT INTO "task_steps" VALUES('3cac9a23a2cc41bd',5);
INSERT INTO "task_steps" VALUES('0ab60c03a05d455f',6);
INSERT INTO "task_steps" VALUES('0ab60c03a05d455f',7);
INSERT INTO "task_steps" VALUES('db8db84f13bc4359',8);
INSERT INTO "task_steps" VALUES('db8db84f13bc4359',9);
INSERT INTO "task_steps" VALUES('3cac9a23a2cc41bd',10);
INSERT INTO "task_steps" VALUES('3cac9a23a2cc41bd',11);
INSERT INTO "task_steps" VALUES('73cab0491cae4490',13);
INSERT INTO "task_steps" VALUES('73cab0491cae4490',14);
INSERT INTO "task_steps" VALUES('2c5133f28ce64141',15);
INSERT INTO "task_steps" VALUES('2c5133f28ce64141',16);
INSERT INTO "task_steps" VALUES('d8156b261a424208',17);
INSERT INTO "task_steps" VALUES('d8156b261a424208',18);
INSERT INTO "task_steps" VALUES('2fe2ccfedcb348eb',20);
INSERT INTO "task_steps" VALUES('2fe2ccfedcb348eb',21);
INSERT INTO "task_steps" VALUES('6d921f978c1a4eab',22);
INSERT INTO "task_steps" VALUES('6d921f978c1a4eab',23);
INSERT INTO "task_steps" VALUES('c5e640cca1164394',24);
INSERT INTO "task_steps" VALUES('c5e640cca1164394',25);
INSERT INTO "task_steps" VALUES('820c5c6ee19143e8',26);
INSERT INTO "task_steps" VALUES('820c5c6ee19143e8',27);
INSERT INTO "task_steps" VALUES('d917dc5e3ce74799',28);
INSERT INTO "task_steps" VALUES('d917dc5e3ce74799',29);
INSERT INTO "task_steps" VALUES('0a5fc1d0347d454b',30);
INSERT INTO "task_steps" VALUES('0a5fc1d0347d454b',31);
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
INSERT INTO "tasks" VALUES('4ceb229655674332',1,1,1,1,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,0,NULL,NULL,NULL,NULL,NULL,1,1.79870082646327805516e+09,1.79870082646327805516e+09,1.79870082646640539166e+09);
INSERT INTO "tasks" VALUES('6e820bcc339f406e',2,2,2,2,'af5f104628ca434a',1,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,2,1798700826.53221,1798700826.53221,1.79870082668574166303e+09);
INSERT INTO "tasks" VALUES('0ab60c03a05d455f',3,4,3,3,'c43247c3c7aa4034',1,'builtin','per_trajectory',5,0,1,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,3,1.79870082676910448072e+09,1.79870082676910448072e+09,1.79870082713029980654e+09);
INSERT INTO "tasks" VALUES('db8db84f13bc4359',3,5,4,3,'c43247c3c7aa4034',1,'builtin','per_trajectory',5,0,1,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,4,1.79870082679980516438e+09,1.79870082679980516438e+09,1.7987008271316320896e+09);
INSERT INTO "tasks" VALUES('3cac9a23a2cc41bd',3,6,5,3,'c43247c3c7aa4034',1,'builtin','per_trajectory',5,0,0,0,NULL,'cancelled','done',0,1,NULL,NULL,NULL,NULL,NULL,6,1.79870082681365728383e+09,1.79870082681365728383e+09,1.79870082747003555293e+09);
INSERT INTO "tasks" VALUES('73cab0491cae4490',4,7,6,4,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,7,1.7987008278246207237e+09,1.7987008278246207237e+09,1.79870082931388258935e+09);
INSERT INTO "tasks" VALUES('2c5133f28ce64141',4,8,7,4,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,8,1.79870082935097575188e+09,1.79870082935097575188e+09,1.7987008294840385914e+09);
INSERT INTO "tasks" VALUES('d8156b261a424208',4,9,8,4,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,9,1.798700829519459486e+09,1.798700829519459486e+09,1.79870082967005205155e+09);
INSERT INTO "tasks" VALUES('2fe2ccfedcb348eb',4,11,9,4,NULL,0,'llm','per_trajectory',5,1,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,10,1.79870082983610224728e+09,1.79870082983610224728e+09,1.79870083008762097357e+09);
INSERT INTO "tasks" VALUES('6d921f978c1a4eab',5,12,10,6,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,11,1.7987008301444256306e+09,1.7987008301444256306e+09,1.7987008303893110752e+09);
INSERT INTO "tasks" VALUES('c5e640cca1164394',7,13,11,6,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,12,1.79870083044315719599e+09,1.79870083044315719599e+09,1.79870083071940922735e+09);
INSERT INTO "tasks" VALUES('820c5c6ee19143e8',8,14,12,6,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,13,1.79870083078329610825e+09,1.79870083078329610825e+09,1.79870083121092772483e+09);
INSERT INTO "tasks" VALUES('d917dc5e3ce74799',5,15,13,6,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,14,1.79870083126277208324e+09,1.79870083126277208324e+09,1.79870083140977644921e+09);
INSERT INTO "tasks" VALUES('0a5fc1d0347d454b',7,16,14,6,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,15,1.79870083146331477159e+09,1.79870083146331477159e+09,1.79870083164783239361e+09);
INSERT INTO "tasks" VALUES('b6f49881a88844f2',2,17,15,2,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'pending','extract',0,0,NULL,NULL,NULL,NULL,NULL,NULL,1.79870083169538140296e+09,1.79870083169538140296e+09,1.79870083169538140296e+09);
INSERT INTO "tasks" VALUES('232caaef66444198',8,18,16,6,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'pending','extract',0,0,NULL,NULL,NULL,NULL,NULL,NULL,1.79870083172739434244e+09,1.79870083172739434244e+09,1.79870083172739434244e+09);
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
INSERT INTO "trajectories" VALUES(2,'4ceb229655674332','{"name":"renew_permit","task":"Please renew permit.","outcome":"success","steps":["`renew_permit`"],"tools":["renew_permit"],"first_message":1,"last_message":2}',0,'done',0);
INSERT INTO "trajectories" VALUES(5,'6e820bcc339f406e','{"name":"ship_parcel","task":"Please ship parcel.","outcome":"unknown","steps":["`ship_parcel`"],"tools":["ship_parcel"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:8f15e37d","text":"A user asked: “Please ship parcel.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `ship_parcel`.","messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(8,'0ab60c03a05d455f','{"name":"run_tests","task":"Run the tests","outcome":"unknown","steps":["`make test`"],"tools":["make test"],"first_message":2,"last_message":2,"sightings":[{"kind":"job","key":"job:test","card":"run_tests","text":"Run the tests with `make test`.","trigger":{"call":"make test"},"messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(9,'0ab60c03a05d455f','{"name":"work_on_files","task":"Run the tests.","outcome":"unknown","steps":["`make test`"],"tools":["Bash"],"first_message":1,"last_message":2,"sightings":[{"kind":"worked","key":"worked:d98fd82a4981a90cce7ef5ba6da2a5cc","card":"run_tests","text":"make"},{"kind":"forms","key":"forms:22cc66aa7d26","card":"run_tests","forms":[{"start":"make"}]}],"asked":[{"text":"Run the tests.","led_to":["make test"]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(11,'db8db84f13bc4359','{"name":"build_project","task":"Build the project","outcome":"unknown","steps":["`make build`"],"tools":["make build"],"first_message":2,"last_message":2,"sightings":[{"kind":"job","key":"job:build","card":"build_project","text":"Build the project with `make build`.","trigger":{"call":"make build"},"messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(12,'db8db84f13bc4359','{"name":"work_on_files","task":"Build the project.","outcome":"unknown","steps":["`make build`"],"tools":["shell"],"first_message":1,"last_message":2,"sightings":[{"kind":"worked","key":"worked:db7afea944d7f0abd28576eaf83fb758","card":"build_project","text":"make"},{"kind":"forms","key":"forms:d1121e35fa7a","card":"build_project","forms":[{"start":"make"}]}],"asked":[{"text":"Build the project.","led_to":["make build"]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(14,'3cac9a23a2cc41bd','',1,'done',0);
INSERT INTO "trajectories" VALUES(23,'73cab0491cae4490','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:4b16b6ea7580158cf288465616856b7e","card":"accept_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(26,'2c5133f28ce64141','{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:ea13b24d6e8edc88e3e113c42342cf5a","card":"return_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(29,'d8156b261a424208','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:4b16b6ea7580158cf288465616856b7e","card":"accept_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(31,'2fe2ccfedcb348eb','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:4b16b6ea7580158cf288465616856b7e","card":"accept_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(33,'6d921f978c1a4eab','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3,"sightings":[{"kind":"request","key":"request:f89ffa8759553293219ab3ac9027b0c6","card":"refund_order"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(36,'c5e640cca1164394','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3,"sightings":[{"kind":"request","key":"request:f89ffa8759553293219ab3ac9027b0c6","card":"refund_order"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(38,'820c5c6ee19143e8','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3,"sightings":[{"kind":"request","key":"request:f89ffa8759553293219ab3ac9027b0c6","card":"refund_order"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(40,'d917dc5e3ce74799','{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","steps":["`cancel_booking`"],"tools":["cancel_booking"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:ff3b4d89","text":"A user asked: “Please cancel booking.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `cancel_booking`.","messages":[2]}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(43,'0a5fc1d0347d454b','{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","steps":["`cancel_booking`"],"tools":["cancel_booking"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:ff3b4d89","text":"A user asked: “Please cancel booking.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `cancel_booking`.","messages":[2]}]}',0,'done',0);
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
CREATE INDEX ix_documents_dirty ON documents (dirty);
CREATE INDEX documents_by_change ON documents (scope_id, kind, change);
CREATE INDEX ix_documents_parent_id ON documents (parent_id);
CREATE INDEX ix_documents_harmful ON documents (harmful);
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
CREATE INDEX tasks_by_import ON tasks (import_id, status);
CREATE INDEX ix_tasks_retry_at ON tasks (retry_at);
CREATE INDEX ix_revisions_card_id ON revisions (card_id);
CREATE INDEX ix_revisions_import_id ON revisions (import_id);
CREATE INDEX ix_revisions_step_id ON revisions (step_id);
CREATE INDEX revisions_by_review ON revisions (review, card_id);
CREATE INDEX trajectories_by_state ON trajectories (state, bulk, id);
CREATE INDEX trajectories_by_task ON trajectories (task_id, state);
CREATE INDEX sightings_by_key ON sightings (scope_id, "key", occurred_at);
CREATE INDEX card_sources_by_trajectory ON card_sources (trajectory_id);
CREATE INDEX card_sources_by_date ON card_sources (card_id, occurred_at, trajectory_id);
CREATE INDEX lesson_writers ON lesson_sources (card_id, wrote, lesson_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('sessions',18);
INSERT INTO "sqlite_sequence" VALUES('archives',16);
INSERT INTO "sqlite_sequence" VALUES('documents',43);
INSERT INTO "sqlite_sequence" VALUES('hand_edits',3);
INSERT INTO "sqlite_sequence" VALUES('revisions',19);
INSERT INTO "sqlite_sequence" VALUES('requests',3);
COMMIT;

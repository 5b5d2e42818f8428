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
INSERT INTO "api_keys" VALUES('df806731','ffe8e7246925463db27b78be40a8e6f88083c41fc45e0eed934f378d7f4fcb6e','default','deploys',NULL,NULL,NULL,1.79871260365018820768e+09);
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
Outcome: success',1.79871260072972488403e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(2,2,1,'b6f31f0c4bcfaed12d7755aa5b58a037',NULL,'The user said: “Please ship parcel.”
The agent''s last changes: ship_parcel {}
The agent''s last reply: “Done.”',1767571200.0,'49ffc01d49f87465e66a4345361a9338
f80db5a153d7cfc88cdd0537b55b21fe
d5f8aa6384ffe9672462252542428b3b
24094c4dfdc5cc8c1f7e167eed1844c9','current',0,1);
INSERT INTO "archives" VALUES(3,4,1,'7a8df2a794ea2a2ba747a9ab8e523867',NULL,'The user said: “Run the tests.”
The agent''s last changes: make test',1.79871260261610889439e+09,'f17e50db1e1e39383996dd15833457f6
323cc7fa43d2adfb7e15ff07be0948a6
eaf51f215f34f953a12af6403d18707e','current',0,1);
INSERT INTO "archives" VALUES(4,5,1,'876702bfe3456fa2049f45a990f95630',NULL,'The user said: “Build the project.”
The agent''s last changes: make build',1767517200.0,'a16812ee48c77dcaf3f45275b0b82ac2
5574e1ca693de190f57ac507c89fbdf9
e389844e561824bbe575c75e573f14a8','current',0,1);
INSERT INTO "archives" VALUES(5,6,1,'',NULL,NULL,1.79871260261638498301e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(6,7,1,'4df6004b97d45b8fae8223e6d359db54','success','The agent called accept_parcel.',1768035600.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(7,8,1,'cee64c5594f097090e3b27231a176948','success','The agent called return_parcel.',1768035600.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(8,9,1,'71d9d0b992d10a1efdb752a2d0c2f8f1','success','The agent called accept_parcel.',1768122000.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(9,11,1,'cbdcf7458bb1bba7a3055665733af93c','success','The agent called accept_parcel.',1768208400.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(10,12,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.7987126113885247707e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(11,13,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79871261284928464887e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(12,14,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79871261360802507395e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(13,15,1,'588c989fcfaaf0745dd1b4e5919433c5','success','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success',1.79871261445736956591e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(14,16,1,'588c989fcfaaf0745dd1b4e5919433c5','success','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success',1.79871261512797188755e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(15,17,1,'b6f31f0c4bcfaed12d7755aa5b58a037',NULL,NULL,1767690000.0,NULL,'current',0,0);
INSERT INTO "archives" VALUES(16,18,1,'41f7dac3476699c07100e78325ed202d',NULL,NULL,1.79871261584420061114e+09,NULL,'current',0,0);
CREATE TABLE card_sources (
	card_id INTEGER NOT NULL, 
	trajectory_id INTEGER NOT NULL, 
	fallback BOOLEAN NOT NULL, 
	occurred_at DOUBLE NOT NULL, 
	PRIMARY KEY (card_id, trajectory_id), 
	FOREIGN KEY(card_id) REFERENCES cards (id), 
	FOREIGN KEY(trajectory_id) REFERENCES trajectories (id)
);
INSERT INTO "card_sources" VALUES(3,2,0,1798712600.0);
INSERT INTO "card_sources" VALUES(6,5,0,1767571200.0);
INSERT INTO "card_sources" VALUES(13,8,0,1.79871260261610889439e+09);
INSERT INTO "card_sources" VALUES(14,11,0,1767517200.0);
INSERT INTO "card_sources" VALUES(25,24,0,1768035600.0);
INSERT INTO "card_sources" VALUES(28,27,0,1768035600.0);
INSERT INTO "card_sources" VALUES(25,30,0,1768122000.0);
INSERT INTO "card_sources" VALUES(35,34,0,1.7987126113885250091e+09);
INSERT INTO "card_sources" VALUES(35,37,0,1.7987126128492848873e+09);
INSERT INTO "card_sources" VALUES(35,39,0,1.79871261360802507395e+09);
INSERT INTO "card_sources" VALUES(42,41,0,1798712614.45737);
INSERT INTO "card_sources" VALUES(42,44,0,1.79871261512797188755e+09);
CREATE TABLE cards (
	id INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	written_state TEXT, 
	successor_id INTEGER, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES documents (id), 
	FOREIGN KEY(successor_id) REFERENCES documents (id)
);
INSERT INTO "cards" VALUES(3,'{"name":"renew_permit","lessons":[{"id":1,"section":"Situation","text":"A user asked: “Please renew permit.”","support":1,"as_of":"2026-12-31T10:23:20Z"},{"id":2,"section":"Approach","text":"Call `renew_permit`.","support":1,"as_of":"2026-12-31T10:23:20Z"}],"next_id":3,"learners":["builtin"]}','{"name":"renew_permit","lessons":[{"id":1,"section":"Situation","text":"A user asked: “Please renew permit.”"},{"id":2,"section":"Approach","text":"Call `renew_permit`."}]}',NULL);
INSERT INTO "cards" VALUES(6,'{"name":"ship_parcel","lessons":[{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","support":1,"as_of":"2026-01-05T00:00:00Z"}],"next_id":3,"learners":["builtin"]}','{"name":"ship_parcel","lessons":[{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","support":1,"as_of":"2026-01-05T00:00:00Z"}],"next_id":3,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(13,'{"name":"run_tests","lessons":[{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","support":1,"as_of":"2026-12-31T10:23:22.616109Z"}],"next_id":2,"learners":["builtin"]}','{"name":"run_tests","lessons":[{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","support":1,"as_of":"2026-12-31T10:23:22.616109Z"}],"next_id":2,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(14,'{"name":"build_project","lessons":[{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":2,"learners":["builtin"]}','{"name":"build_project","lessons":[{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":2,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(17,'{"name":"/17"}',NULL,NULL);
INSERT INTO "cards" VALUES(20,'{"name":".profile","lessons":[{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true},{"id":2,"section":"Preferences","text":"Never force a push.","guard":{"call":"git push --force"},"by_hand":true}],"next_id":3}','{"name":".profile","lessons":[{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true},{"id":2,"section":"Preferences","text":"Never force a push.","guard":{"call":"git push --force"},"by_hand":true}],"next_id":3}',NULL);
INSERT INTO "cards" VALUES(25,'{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":8,"learners":["llm"]}','{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":7,"learners":["llm"]}',NULL);
INSERT INTO "cards" VALUES(28,'{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}','{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}',NULL);
INSERT INTO "cards" VALUES(35,'{"name":"refund_order","lessons":[{"id":1,"section":"Situation","text":"A customer wants a refund.","support":3,"as_of":"2026-12-31T10:23:33.608025Z"},{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":3,"as_of":"2026-12-31T10:23:33.608025Z"}],"next_id":3,"learners":["llm"],"audiences":{"0":{"wording":"f89ffa87"},"1":{"wording":"18ae6538","users":[5,7,8]},"2":{"wording":"73c6afe4","users":[5,7,8]}}}','{"name":"refund_order","lessons":[{"id":1,"section":"Situation","text":"A customer wants a refund.","support":3,"as_of":"2026-12-31T10:23:33.608025Z"},{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":3,"as_of":"2026-12-31T10:23:33.608025Z"}],"next_id":3,"learners":["llm"],"audiences":{"0":{"wording":"f89ffa87"},"1":{"wording":"18ae6538","users":[5,7,8]},"2":{"wording":"73c6afe4","users":[5,7,8]}}}',NULL);
INSERT INTO "cards" VALUES(42,'{"name":"cancel_booking","lessons":[{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":2,"as_of":"2026-12-31T10:23:35.127972Z"}],"next_id":2,"learners":["builtin"],"audiences":{"0":{"wording":"7c170977"},"1":{"wording":"eeea192b","users":[5,7]}}}','{"name":"cancel_booking","lessons":[{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":2,"as_of":"2026-12-31T10:23:35.127972Z"}],"next_id":2,"learners":["builtin"],"audiences":{"0":{"wording":"7c170977"},"1":{"wording":"eeea192b","users":[5,7]}}}',NULL);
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
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79871260072972488403e+09,1,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(2,1,'trajectory','renew_permit-ce29df6162f8','---
name: renew_permit
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T10:23:20+00:00''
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
','[{"name":"renew_permit","task":"Please renew permit.","outcome":"success","tools":["renew_permit"]}]',1798712600.0,2,'5dc682c55555cd4ae95e4d0c1b924b46',0,NULL,0);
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
','[{"name":"renew_permit","task":"Please renew permit.","outcome":"success","tools":["renew_permit"]}]',1798712600.0,5,'7d188fdaaf2dbbcbc202bdff64c9be85',0,NULL,0);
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
The agent''s last changes: make test','[{"name":"","task":"","outcome":"unknown","tools":[]}]',1.79871260261610889439e+09,10,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(8,3,'trajectory','run_tests-04bf1f46ad6f','---
name: run_tests
kind: trajectory
learner: builtin
outcome: unknown
date: ''2026-12-31T10:23:22+00:00''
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
','[{"name":"run_tests","task":"Run the tests","outcome":"unknown","tools":["make test"]}]',1.79871260261610889439e+09,11,'b71f1b0756a4bef94d2be568da44e65f',0,NULL,0);
INSERT INTO "documents" VALUES(9,3,'trajectory','work_on_files-1083c9cca40f','---
name: work_on_files
kind: trajectory
learner: builtin
outcome: unknown
date: ''2026-12-31T10:23:22+00:00''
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
','[{"name":"work_on_files","task":"Run the tests.","outcome":"unknown","tools":["Bash"]}]',1.79871260261610889439e+09,12,'2b163794fc5ae163fc20a47016a4f5ec',0,NULL,0);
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
INSERT INTO "documents" VALUES(13,3,'experience','run_tests','---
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
','[{"name":"run_tests","task":"Run the tests","outcome":"unknown","tools":["make test"]}]',1.79871260261610889439e+09,17,'07aa6c4d33a506e033472f4f63af5487',0,NULL,0);
INSERT INTO "documents" VALUES(14,3,'experience','build_project','---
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
','[{"name":"build_project","task":"Build the project","outcome":"unknown","tools":["make build"]}]',1767517200.0,19,'243ab7c0725be209cc305961cae6590d',0,NULL,0);
INSERT INTO "documents" VALUES(15,3,'episode','/15',NULL,'[]',0.0,25,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(16,3,'trajectory','/16',NULL,'[]',0.0,26,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(17,3,'experience','/17',NULL,'[]',0.0,29,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(18,3,'note','Others/releases','Releases go out on Tuesdays.
','[]',1.79871260457698655126e+09,31,'6da2e7c9ba17b5bd563953ad7d34c5af',0,NULL,0);
INSERT INTO "documents" VALUES(19,3,'section','/18/d3cc5815ec715e9f05f30f6d55c2d87d','Releases go out on Tuesdays.','[{"name":"releases","task":"","outcome":"unknown","tools":[]}]',1.79871260457698655126e+09,32,NULL,0,18,0);
INSERT INTO "documents" VALUES(20,3,'profile','.profile','---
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
','[]',1.79871260528259205822e+09,36,'2003f90c4f3d1ff4958c6d848938c2e4',0,NULL,0);
INSERT INTO "documents" VALUES(21,3,'fact','/20/df5963e0cdf277623a212c1551a23862','Always sign release tags.','[{"name":"","task":"","outcome":"unknown","tools":[]}]',0.0,35,NULL,0,20,0);
INSERT INTO "documents" VALUES(22,3,'fact','/20/1e263e26df71b7c068fe7e6e8f9df479','Never force a push.','[{"name":"","task":"","outcome":"unknown","tools":[]}]',0.0,37,NULL,0,20,0);
INSERT INTO "documents" VALUES(23,4,'episode','accept_parcel/1','The agent called accept_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768035600.0,38,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(24,4,'trajectory','accept_parcel-123199f90de6','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768035600.0,39,'e3fae859534e78a45059ee56c3a6c5b5',0,NULL,0);
INSERT INTO "documents" VALUES(25,4,'experience','accept_parcel','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]},{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768122000.0,50,'c306c8bb9840d7c75f8c8cbe3dc56a4d',0,NULL,0);
INSERT INTO "documents" VALUES(26,4,'episode','return_parcel/1','The agent called return_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768035600.0,42,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(27,4,'trajectory','return_parcel-8f0b83990420','---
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
','[{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"]}]',1768035600.0,43,'ece460e818bf874c578fab2911d32384',0,NULL,0);
INSERT INTO "documents" VALUES(28,4,'experience','return_parcel','---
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
','[{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"]}]',1768035600.0,45,'5da0ab5d6b5a511a4f9bb611c641a018',0,NULL,0);
INSERT INTO "documents" VALUES(29,4,'episode','again/1','The agent called accept_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768122000.0,46,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(30,4,'trajectory','accept_parcel-ad388efabf8f','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768122000.0,47,'36f703ed8bc8eb4d8a52049b37ca48f6',0,NULL,0);
INSERT INTO "documents" VALUES(31,4,'episode','reviewed/1','The agent called accept_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768208400.0,51,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(32,4,'trajectory','accept_parcel-c4ebd74c603c','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768208400.0,52,'74b9beb7d47c2c9263fa53eae356f9e8',0,NULL,0);
INSERT INTO "documents" VALUES(33,5,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.7987126113885250091e+09,53,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(34,5,'trajectory','refund_order-8b445a2a6326','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T10:23:31+00:00''
archive: viking://user/ann/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.7987126113885250091e+09,54,'6b34b2b855e2355b75d37b86d0a74223',0,NULL,0);
INSERT INTO "documents" VALUES(35,6,'experience','refund_order','---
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
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"","task":"refund order\nA customer wants a refund.\nIf the order is over 30 days old, decline it and do not call `refund_order`.","outcome":"unknown","tools":[]}]',1.79871261360802507395e+09,62,'74c60d002c225a7791ce9a5f2fed4799',0,NULL,0);
INSERT INTO "documents" VALUES(36,7,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.7987126128492848873e+09,57,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(37,7,'trajectory','refund_order-53eed2c2d59c','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T10:23:32+00:00''
archive: viking://user/bob/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.7987126128492848873e+09,58,'e71c9c6c11b5ed96114d82558f67fded',0,NULL,0);
INSERT INTO "documents" VALUES(38,8,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79871261360802507395e+09,60,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(39,8,'trajectory','refund_order-bd11e88328c9','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T10:23:33+00:00''
archive: viking://user/cy/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.79871261360802507395e+09,61,'8e6decc3c2f949bbe77c03e9f19cd5a8',0,NULL,0);
INSERT INTO "documents" VALUES(40,5,'episode','cancel/1','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1798712614.45737,63,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(41,5,'trajectory','cancel_booking-84e7fe6541ef','---
name: cancel_booking
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T10:23:34+00:00''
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
','[{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","tools":["cancel_booking"]}]',1798712614.45737,64,'0a460110774e23e62e7c478ea8cc1142',0,NULL,0);
INSERT INTO "documents" VALUES(42,6,'experience','cancel_booking','---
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
','[{"name":"cancel_booking","task":"","outcome":"success","tools":["cancel_booking"]},{"name":"cancel_booking","task":"","outcome":"success","tools":["cancel_booking"]},{"name":"","task":"cancel booking\nCall `cancel_booking`.","outcome":"unknown","tools":[]}]',1.79871261512797188755e+09,69,'99cea358e6af988c176d45119ffce21e',0,NULL,0);
INSERT INTO "documents" VALUES(43,7,'episode','cancel/1','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79871261512797188755e+09,67,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(44,7,'trajectory','cancel_booking-0429b033b7d0','---
name: cancel_booking
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T10:23:35+00:00''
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
','[{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","tools":["cancel_booking"]}]',1.79871261512797188755e+09,68,'cc7099a23429651091bffa21195ecb6c',0,NULL,0);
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
INSERT INTO "exposures" VALUES(4,'7aada0167f2558fc5f824e807c30a6f7',25,0,0.0,NULL);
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
	unread TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "imports" VALUES('5391794dcdfd4405','default','default','done',1.7987126025237650871e+09,1.7987126019325752258e+09,NULL);
INSERT INTO "imports" VALUES('b74b3344ad61423a','default','default','done',1.79871260357593369489e+09,1.79871260263174700738e+09,NULL);
INSERT INTO "imports" VALUES('58f55bd0b00f4e83','default','default','done',1.79871260491609311106e+09,1.79871260457789945599e+09,NULL);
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
INSERT INTO "lesson_sources" VALUES(13,1,8,1);
INSERT INTO "lesson_sources" VALUES(14,1,11,1);
INSERT INTO "lesson_sources" VALUES(25,1,24,1);
INSERT INTO "lesson_sources" VALUES(25,2,24,1);
INSERT INTO "lesson_sources" VALUES(25,3,24,1);
INSERT INTO "lesson_sources" VALUES(25,4,24,1);
INSERT INTO "lesson_sources" VALUES(25,5,24,1);
INSERT INTO "lesson_sources" VALUES(28,1,27,1);
INSERT INTO "lesson_sources" VALUES(28,2,27,1);
INSERT INTO "lesson_sources" VALUES(28,3,27,1);
INSERT INTO "lesson_sources" VALUES(28,4,27,1);
INSERT INTO "lesson_sources" VALUES(25,2,30,0);
INSERT INTO "lesson_sources" VALUES(35,1,34,1);
INSERT INTO "lesson_sources" VALUES(35,2,34,1);
INSERT INTO "lesson_sources" VALUES(35,1,37,0);
INSERT INTO "lesson_sources" VALUES(35,2,37,0);
INSERT INTO "lesson_sources" VALUES(35,1,39,0);
INSERT INTO "lesson_sources" VALUES(35,2,39,0);
INSERT INTO "lesson_sources" VALUES(42,1,41,1);
INSERT INTO "lesson_sources" VALUES(42,1,44,0);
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
INSERT INTO "messages" VALUES(4,1,3,'{"role":"user","parts":[{"text":"Run the tests."}],"created_at":"2026-12-31T10:23:22.616109Z"}');
INSERT INTO "messages" VALUES(4,2,3,'{"role":"assistant","parts":[{"call_id":"t1","name":"Bash","input":{"command":"make test"},"output":"12 passed"}],"created_at":"2026-12-31T10:23:22.616109Z"}');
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
INSERT INTO "meta" VALUES('ledger_id','169ddd47b51b457aaab322f81347c479');
INSERT INTO "meta" VALUES('format','7');
INSERT INTO "meta" VALUES('guard trials 3','{"of":{"20 1":{"wording":"42f8734a","archive":5}}}');
INSERT INTO "meta" VALUES('handbook 3','{"revision":6,"learner":"builtin","has_guard_news":true}');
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
INSERT INTO "origins" VALUES(3,'e169b56bff36d17ff24295d9f3cdaa44','6da2e7c9ba17b5bd563953ad7d34c5af',18,NULL);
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
INSERT INTO "requests" VALUES(1,3,'forget','{}','done','{"paths": [], "documents": [16, 17, 15], "tasks": [], "written": []}',NULL,NULL,1.79871320454530310636e+09,1.79871260377655601504e+09);
INSERT INTO "requests" VALUES(2,3,'remember','{}','done','{"uri": "viking://user/default/memories/profile.md", "text": "Always sign release tags.", "status": "added", "lesson": 1}',NULL,NULL,1798713205.21718,1.79871260494892692572e+09);
INSERT INTO "requests" VALUES(3,3,'move','{}','done','{}',NULL,NULL,1.79871320522925090784e+09,1.7987126049742088318e+09);
INSERT INTO "requests" VALUES(4,3,'remember','{}','done','{"uri": "viking://user/default/memories/profile.md", "text": "Never force a push.", "status": "added", "lesson": 2, "guard": {"call": "git push --force"}}',NULL,NULL,1.79871320551643300049e+09,1.7987126052578837872e+09);
INSERT INTO "requests" VALUES(5,3,'move','{}','done','{}',NULL,NULL,1.79871320551971101758e+09,1.79871260528909659385e+09);
INSERT INTO "requests" VALUES(6,4,'move','{}','done','{}',NULL,NULL,1.79871320883575153354e+09,1.79871260853362441062e+09);
INSERT INTO "requests" VALUES(7,4,'move','{}','done','{}',NULL,NULL,1.79871320933995580671e+09,1.79871260913114571575e+09);
INSERT INTO "requests" VALUES(8,4,'pin','{}','done','{}',NULL,NULL,1.79871321023292016988e+09,1.7987126099131596088e+09);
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
INSERT INTO "revision_trajectories" VALUES(10,24,'source');
INSERT INTO "revision_trajectories" VALUES(11,27,'source');
INSERT INTO "revision_trajectories" VALUES(13,30,'source');
INSERT INTO "revision_trajectories" VALUES(15,32,'source');
INSERT INTO "revision_trajectories" VALUES(16,34,'source');
INSERT INTO "revision_trajectories" VALUES(17,37,'source');
INSERT INTO "revision_trajectories" VALUES(18,39,'source');
INSERT INTO "revision_trajectories" VALUES(19,41,'source');
INSERT INTO "revision_trajectories" VALUES(20,44,'source');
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
INSERT INTO "revisions" VALUES(1,3,NULL,NULL,'hand','[{"op":"carry","lesson":{"id":1,"section":"Situation","text":"A user asked: “Please renew permit.”"}},{"op":"carry","lesson":{"id":2,"section":"Approach","text":"Call `renew_permit`."}}]','{"order":[1,2],"linked":[[1,2,true],[2,2,true]]}',NULL,NULL,1.79871260188610315321e+09);
INSERT INTO "revisions" VALUES(2,3,NULL,NULL,'hand','[]','{}',NULL,NULL,1.79871260190165472032e+09);
INSERT INTO "revisions" VALUES(3,6,2,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","as_of":"2026-01-05T00:00:00Z"},"cited":{"5":[1]}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","as_of":"2026-01-05T00:00:00Z"},"cited":{"5":[2]}}]','{"order":[1,2],"linked":[[0,5,false],[1,5,true],[2,5,true]]}',NULL,NULL,1.79871260228858232494e+09);
INSERT INTO "revisions" VALUES(4,13,5,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","as_of":"2026-12-31T10:23:22.616109Z"},"cited":{"8":[2]}}]','{"order":[1],"linked":[[0,8,false],[1,8,true]]}',NULL,NULL,1.7987126029967749119e+09);
INSERT INTO "revisions" VALUES(5,14,7,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","as_of":"2026-01-04T09:00:00Z"},"cited":{"11":[2]}}]','{"order":[1],"linked":[[0,11,false],[1,11,true]]}',NULL,NULL,1.79871260306416797642e+09);
INSERT INTO "revisions" VALUES(7,17,NULL,NULL,'forget','[]','{"remark":"a session was forgotten; lessons erased: 2"}',NULL,NULL,1.79871260418638730053e+09);
INSERT INTO "revisions" VALUES(8,20,12,NULL,'remember','[{"op":"add","lesson":{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true}}]','{"order":[1]}',NULL,NULL,1.79871260496450710293e+09);
INSERT INTO "revisions" VALUES(9,20,13,NULL,'remember','[{"op":"add","lesson":{"id":2,"section":"Preferences","text":"Never force a push.","guard":{"call":"git push --force"},"by_hand":true}}]','{"order":[1,2]}',NULL,NULL,1.79871260528051447871e+09);
INSERT INTO "revisions" VALUES(10,25,15,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Approach","text":"Offer the customer a receipt.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"as_of":"2026-01-10T09:00:00Z"}}]','{"order":[1,2,3,4,5],"linked":[[0,24,false],[1,24,true],[2,24,true],[3,24,true],[4,24,true],[5,24,true]]}',NULL,NULL,1.79871260851541233064e+09);
INSERT INTO "revisions" VALUES(11,28,17,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A parcel was not collected.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"as_of":"2026-01-10T09:00:00Z"}}]','{"order":[1,2,3,4],"linked":[[0,27,false],[1,27,true],[2,27,true],[3,27,true],[4,27,true]]}',NULL,NULL,1.79871260912421035765e+09);
INSERT INTO "revisions" VALUES(12,25,NULL,NULL,'hand','[{"op":"add","lesson":{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true}}]','{"order":[1,6,2,3,4,5]}',NULL,NULL,1.7987126095776274204e+09);
INSERT INTO "revisions" VALUES(13,25,19,NULL,'llm','[{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":1,"as_of":"2026-01-11T09:00:00Z"}}]','{"linked":[[0,30,false],[2,30,false]]}',NULL,NULL,1.79871260964441800119e+09);
INSERT INTO "revisions" VALUES(14,25,20,NULL,'pin','[{"op":"pin","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"}}]','{"remark":"pins L3"}',NULL,NULL,1.79871260993872427941e+09);
INSERT INTO "revisions" VALUES(15,25,22,NULL,'llm','[{"op":"add","lesson":{"id":7,"section":"Approach","text":"Tell the customer when the van leaves.","as_of":"2026-01-12T09:00:00Z"}}]','{"order":[1,6,2,3,4,7,5]}',NULL,'pending',1.79871261102486085887e+09);
INSERT INTO "revisions" VALUES(16,35,24,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","as_of":"2026-12-31T10:23:31.388525Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","as_of":"2026-12-31T10:23:31.388525Z"}}]','{"order":[1,2],"linked":[[0,34,false],[1,34,true],[2,34,true]]}',NULL,NULL,1.79871261233115267751e+09);
INSERT INTO "revisions" VALUES(17,35,26,NULL,'llm','[{"op":"confirm","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","support":1,"as_of":"2026-12-31T10:23:32.849285Z"}},{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":1,"as_of":"2026-12-31T10:23:32.849285Z"}}]','{"linked":[[0,37,false],[1,37,false],[2,37,false]]}',NULL,NULL,1.79871261328828692437e+09);
INSERT INTO "revisions" VALUES(18,35,28,NULL,'llm','[{"op":"confirm","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","support":2,"as_of":"2026-12-31T10:23:33.608025Z"}},{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":2,"as_of":"2026-12-31T10:23:33.608025Z"}}]','{"linked":[[0,39,false],[1,39,false],[2,39,false]]}',NULL,NULL,1.7987126141020309925e+09);
INSERT INTO "revisions" VALUES(19,42,30,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","as_of":"2026-12-31T10:23:34.457370Z"},"cited":{"41":[2]}}]','{"order":[1],"linked":[[0,41,false],[1,41,true]]}',NULL,NULL,1.7987126147617201805e+09);
INSERT INTO "revisions" VALUES(20,42,32,NULL,'builtin','[{"op":"confirm","lesson":{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":1,"as_of":"2026-12-31T10:23:35.127972Z"},"cited":{"44":[2]}}]','{"linked":[[0,44,false],[1,44,false]]}',NULL,NULL,1.79871261540767645838e+09);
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
	speaker TEXT, 
	UNIQUE (scope_id, folded), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id)
);
INSERT INTO "sessions" VALUES(1,1,'lost','lost',3,0,0,NULL,NULL,NULL,0,1.79871260182396054271e+09,1.79871260182589745527e+09,NULL);
INSERT INTO "sessions" VALUES(2,2,'s0','s0',3,0,0,NULL,'24094c4dfdc5cc8c1f7e167eed1844c9',NULL,0,1.79871260195047545432e+09,1.79871260195548868178e+09,NULL);
INSERT INTO "sessions" VALUES(3,2,'live','live',1,1,55,NULL,NULL,NULL,0,1.79871260258042049403e+09,1.79871260258183884622e+09,NULL);
INSERT INTO "sessions" VALUES(4,3,'claude','claude',2,0,0,NULL,'eaf51f215f34f953a12af6403d18707e',NULL,0,1.79871260266772294046e+09,1.79871260267556428913e+09,'owner');
INSERT INTO "sessions" VALUES(5,3,'codex','codex',2,0,0,NULL,'e389844e561824bbe575c75e573f14a8',NULL,0,1.79871260275358796115e+09,1.79871260275431084632e+09,'owner');
INSERT INTO "sessions" VALUES(6,3,'','/6',3,0,0,NULL,NULL,NULL,1,1.7987126027821588516e+09,1.79871260278712081907e+09,NULL);
INSERT INTO "sessions" VALUES(7,4,'accept_parcel','accept_parcel',6,0,0,NULL,NULL,NULL,0,1.79871260575637292866e+09,1.79871260575874924655e+09,NULL);
INSERT INTO "sessions" VALUES(8,4,'return_parcel','return_parcel',6,0,0,NULL,NULL,NULL,0,1.79871260888348031038e+09,1.79871260888681721691e+09,NULL);
INSERT INTO "sessions" VALUES(9,4,'again','again',6,0,0,NULL,NULL,NULL,0,1.79871260937945604322e+09,1.79871260938088107107e+09,NULL);
INSERT INTO "sessions" VALUES(10,4,'open','open',2,2,137,NULL,NULL,NULL,0,1.79871260987698054312e+09,1.79871260987858438496e+09,NULL);
INSERT INTO "sessions" VALUES(11,4,'reviewed','reviewed',6,0,0,NULL,NULL,NULL,0,1.7987126104808266163e+09,1.79871261048864889147e+09,NULL);
INSERT INTO "sessions" VALUES(12,5,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.79871261134628725054e+09,1.79871261135411405563e+09,NULL);
INSERT INTO "sessions" VALUES(13,7,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.79871261280681085581e+09,1.79871261282109451296e+09,NULL);
INSERT INTO "sessions" VALUES(14,8,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.79871261358079504964e+09,1.79871261358766818048e+09,NULL);
INSERT INTO "sessions" VALUES(15,5,'cancel','cancel',3,0,0,NULL,NULL,NULL,0,1.79871261442206072803e+09,1.79871261442957377433e+09,NULL);
INSERT INTO "sessions" VALUES(16,7,'cancel','cancel',3,0,0,NULL,NULL,NULL,0,1.7987126150888104438e+09,1798712615.10888,NULL);
INSERT INTO "sessions" VALUES(17,2,'owed','owed',3,0,0,NULL,NULL,NULL,0,1.79871261574515151982e+09,1.79871261575245928758e+09,NULL);
INSERT INTO "sessions" VALUES(18,8,'owed','owed',3,0,0,NULL,NULL,NULL,0,1.79871261581210851671e+09,1.79871261582407259947e+09,NULL);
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
INSERT INTO "sightings" VALUES(9,'forms:22cc66aa7d26',3,1.79871260261610889439e+09);
INSERT INTO "sightings" VALUES(12,'forms:d1121e35fa7a',3,1767517200.0);
INSERT INTO "sightings" VALUES(11,'job:build',3,1767517200.0);
INSERT INTO "sightings" VALUES(8,'job:test',3,1.79871260261610889439e+09);
INSERT INTO "sightings" VALUES(9,'worked:d98fd82a4981a90cce7ef5ba6da2a5cc',3,1.79871260261610889439e+09);
INSERT INTO "sightings" VALUES(12,'worked:db7afea944d7f0abd28576eaf83fb758',3,1767517200.0);
INSERT INTO "sightings" VALUES(24,'request:4b16b6ea7580158cf288465616856b7e',4,1768035600.0);
INSERT INTO "sightings" VALUES(30,'request:4b16b6ea7580158cf288465616856b7e',4,1768122000.0);
INSERT INTO "sightings" VALUES(32,'request:4b16b6ea7580158cf288465616856b7e',4,1768208400.0);
INSERT INTO "sightings" VALUES(27,'request:ea13b24d6e8edc88e3e113c42342cf5a',4,1768035600.0);
INSERT INTO "sightings" VALUES(34,'request:f89ffa8759553293219ab3ac9027b0c6',6,1.7987126113885250091e+09);
INSERT INTO "sightings" VALUES(37,'request:f89ffa8759553293219ab3ac9027b0c6',6,1.7987126128492848873e+09);
INSERT INTO "sightings" VALUES(39,'request:f89ffa8759553293219ab3ac9027b0c6',6,1.79871261360802507395e+09);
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
INSERT INTO "steps" VALUES(1,'trajectory','{"lock_wait_ms": 0.19893200078513473, "trajectories_created": 1, "memory_apply_ms": 26.08043999862275, "total_ms": 129.9304962158203, "post_apply_ms": 81.9704532623291}','[]',NULL,NULL,1.7987126021673886776e+09);
INSERT INTO "steps" VALUES(2,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.3188859991496429, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 43.404692001786316, "total_ms": 144.1349983215332, "post_apply_ms": 81.9704532623291}','[]',NULL,NULL,1.79871260224567389488e+09);
INSERT INTO "steps" VALUES(3,'trajectory','{"lock_wait_ms": 0.3163520013913512, "trajectories_created": 2, "memory_apply_ms": 29.105925998010207, "total_ms": 130.8460533618927, "post_apply_ms": 43.94558072090149}','[]',NULL,NULL,1.79871260282738566404e+09);
INSERT INTO "steps" VALUES(4,'trajectory','{"lock_wait_ms": 0.23276600040844642, "trajectories_created": 2, "memory_apply_ms": 2.830030000041006, "total_ms": 64.8050606250763, "post_apply_ms": 43.94558072090149}','[]',NULL,NULL,1.79871260292133641244e+09);
INSERT INTO "steps" VALUES(5,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.4443809993972536, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 41.04815900063841, "total_ms": 101.27261281013489, "post_apply_ms": 43.94558072090149}','[]',NULL,NULL,1.79871260296317625046e+09);
INSERT INTO "steps" VALUES(6,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.4401539990794845, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 10.164393999730237, "total_ms": 60.058385133743286, "post_apply_ms": 43.94558072090149}','[]','It showed no change that is worth repeating, and no pitfall so far.',NULL,1.79871260302441620827e+09);
INSERT INTO "steps" VALUES(7,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.4498229973251, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 16.051167996920412, "total_ms": 63.49232792854309, "post_apply_ms": 43.94558072090149}','[]',NULL,NULL,1.7987126030472733975e+09);
INSERT INTO "steps" VALUES(8,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.3560980039765127, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 5.883849000383634, "total_ms": 52.907973527908325, "post_apply_ms": 43.94558072090149}','[]','It showed no change that is worth repeating, and no pitfall so far.',NULL,1.79871260307448339464e+09);
INSERT INTO "steps" VALUES(9,'trajectory','{"lock_wait_ms": 0.27429400142864324, "trajectories_created": 1, "memory_apply_ms": 2.8976260000490583, "total_ms": 55.36797642707825, "post_apply_ms": 43.94558072090149}','[]',NULL,NULL,1.79871260308721470835e+09);
INSERT INTO "steps" VALUES(10,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.21343099797377363, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 16.33655299883685, "total_ms": 64.76476788520813, "post_apply_ms": 43.94558072090149}','[]',NULL,NULL,1.79871260311036419874e+09);
INSERT INTO "steps" VALUES(11,'other','{"lock_wait_ms": 0.19712900029844604, "memory_apply_ms": 71.75105499845813, "total_ms": 191.1334991455078, "post_apply_ms": 32.87172317504883}','[]',NULL,NULL,1.79871260318039608008e+09);
INSERT INTO "steps" VALUES(12,'other','{}','[]',NULL,NULL,1.79871260496422195429e+09);
INSERT INTO "steps" VALUES(13,'other','{}','[]',NULL,NULL,1.7987126052801787853e+09);
INSERT INTO "steps" VALUES(14,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 88.38800100056687, "lock_wait_ms": 0.2851940007531084, "trajectories_created": 1, "memory_apply_ms": 45.512740001868224, "total_ms": 2667.219400405884, "post_apply_ms": 271.73686027526855}','[]',NULL,NULL,1.79871260592326927185e+09);
INSERT INTO "steps" VALUES(15,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.32058099895948544, "calls": 1, "input_tokens": 1000, "output_tokens": 148, "cached_tokens": 0, "llm_ms": 30.839762999676168, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 81.32689800186199, "total_ms": 244.76957321166992, "post_apply_ms": 63.362836837768555}','[]',NULL,NULL,1.79871260836520600314e+09);
INSERT INTO "steps" VALUES(16,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 9.00593500045943, "lock_wait_ms": 0.2752660002443008, "trajectories_created": 1, "memory_apply_ms": 15.08369700241019, "total_ms": 110.8468770980835, "post_apply_ms": 69.26023960113525}','[]',NULL,NULL,1.79871260900722908975e+09);
INSERT INTO "steps" VALUES(17,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.3257999997003935, "calls": 1, "input_tokens": 1091, "output_tokens": 121, "cached_tokens": 0, "llm_ms": 13.71258799917996, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 25.253692001570016, "total_ms": 118.45266819000244, "post_apply_ms": 69.26023960113525}','[]',NULL,NULL,1.79871260908339667319e+09);
INSERT INTO "steps" VALUES(18,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 13.570413000707049, "lock_wait_ms": 0.33102999805123545, "trajectories_created": 1, "memory_apply_ms": 3.9414719976775814, "total_ms": 136.85154914855957, "post_apply_ms": 88.4556770324707}','[]',NULL,NULL,1.79871260947122359272e+09);
INSERT INTO "steps" VALUES(19,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.3927349971490912, "calls": 1, "input_tokens": 1190, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 20.56154499950935, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 12.884037001640536, "total_ms": 175.94575881958008, "post_apply_ms": 88.4556770324707}','[]',NULL,NULL,1.79871260955919265748e+09);
INSERT INTO "steps" VALUES(20,'other','{}','[]',NULL,NULL,1.79871260993480229376e+09);
INSERT INTO "steps" VALUES(21,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 23.789609997038497, "lock_wait_ms": 0.18427500253892504, "trajectories_created": 1, "memory_apply_ms": 36.59682299985434, "total_ms": 281.1211347579956, "post_apply_ms": 86.54534816741943}','[]',NULL,NULL,1.79871261066722202301e+09);
INSERT INTO "steps" VALUES(22,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.35963299887953326, "calls": 1, "input_tokens": 1193, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 16.30369199847337, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 18.341156999667874, "total_ms": 206.92694187164307, "post_apply_ms": 86.54534816741943}','[]','Its edits wait for approval; `ov review` shows them.',NULL,1.7987126109083569049e+09);
INSERT INTO "steps" VALUES(23,'trajectory','{"calls": 1, "input_tokens": 656, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 24.25740500257234, "lock_wait_ms": 0.2984789971378632, "trajectories_created": 1, "memory_apply_ms": 47.99049999928684, "total_ms": 353.58595848083496, "post_apply_ms": 150.27856826782227}','[]',NULL,NULL,1.79871261157924699786e+09);
INSERT INTO "steps" VALUES(24,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.3453359968261793, "calls": 1, "input_tokens": 1057, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 18.62853499915218, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 39.96337699936703, "total_ms": 663.5797023773193, "post_apply_ms": 150.27856826782227}','[]',NULL,NULL,1.79871261183586597445e+09);
INSERT INTO "steps" VALUES(25,'trajectory','{"calls": 1, "input_tokens": 656, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 26.6193290008232, "lock_wait_ms": 0.28856000062660314, "trajectories_created": 1, "memory_apply_ms": 34.88166199895204, "total_ms": 228.4935712814331, "post_apply_ms": 72.78001308441162}','[]',NULL,NULL,1.7987126129898951053e+09);
INSERT INTO "steps" VALUES(26,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.2314829980605282, "calls": 1, "input_tokens": 1101, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 19.123551002849126, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 54.34729300031904, "total_ms": 200.86300373077393, "post_apply_ms": 72.78001308441162}','[]',NULL,NULL,1.79871261319649314875e+09);
INSERT INTO "steps" VALUES(27,'trajectory','{"calls": 1, "input_tokens": 656, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 24.366129000554793, "lock_wait_ms": 0.3360189984960016, "trajectories_created": 1, "memory_apply_ms": 43.37171999941347, "total_ms": 287.4246835708618, "post_apply_ms": 86.40515804290771}','[]',NULL,NULL,1.79871261375129961974e+09);
INSERT INTO "steps" VALUES(28,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 8.35911399917677, "calls": 1, "input_tokens": 1101, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 10.544435001065722, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 36.916412002028665, "total_ms": 221.3350534439087, "post_apply_ms": 86.40515804290771}','[]',NULL,NULL,1.79871261399333047864e+09);
INSERT INTO "steps" VALUES(29,'trajectory','{"lock_wait_ms": 1.1637090028671082, "trajectories_created": 1, "memory_apply_ms": 27.689862999977777, "total_ms": 159.84773635864258, "post_apply_ms": 109.75027084350586}','[]',NULL,NULL,1.79871261464329147338e+09);
INSERT INTO "steps" VALUES(30,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.36337100027594715, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 43.50362799959839, "total_ms": 170.55535316467285, "post_apply_ms": 109.75027084350586}','[]',NULL,NULL,1.7987126147243032455e+09);
INSERT INTO "steps" VALUES(31,'trajectory','{"lock_wait_ms": 0.21201699928496964, "trajectories_created": 1, "memory_apply_ms": 41.35643699919456, "total_ms": 161.85009479522705, "post_apply_ms": 102.18536853790283}','[]',NULL,NULL,1.79871261529533743852e+09);
INSERT INTO "steps" VALUES(32,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.32116099828272127, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 36.94674899816164, "total_ms": 154.3353796005249, "post_apply_ms": 102.18536853790283}','[]',NULL,NULL,1.79871261537678360942e+09);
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
INSERT INTO "stops" VALUES(3,'e8e91b168035f9d1d52c199306bebad0',20,2,1,0,0);
INSERT INTO "stops" VALUES(3,'ed818c5da9603542f0ad4d1a6c7d273b',20,2,2,0,0);
CREATE TABLE tallies (
	name TEXT NOT NULL, 
	value INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "tallies" VALUES('finished',15);
INSERT INTO "tallies" VALUES('change',69);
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
INSERT INTO "task_steps" VALUES('2dbecc3d4a784e61',1);
INSERT INTO "task_steps" VALUES('2dbecc3d4a784e61',2);
INSERT INTO "task_steps" VALUES('f37342a14cdf4b66',3);
INSERT INTO "task_steps" VALUES('bea43a325b134bf1',4);
INSERT INTO "task_steps" VALUES('f37342a14cdf4b66',5);
INSERT INTO "task_steps" VALUES('f37342a14cdf4b66',6);
INSERT INTO "task_steps" VALUES('bea43a325b134bf1',7);
INSERT INTO "task_steps" VALUES('bea43a325b134bf1',8);
INSERT INTO "task_steps" VALUES('39810355f633452b',9);
INSERT INTO "task_steps" VALUES('39810355f633452b',10);
INSERT INTO "task_steps" VALUES('39810355f633452b',11);
INSERT INTO "task_steps" VALUES('795dc2f9177343e2',14);
INSERT INTO "task_steps" VALUES('795dc2f9177343e2',15);
INSERT INTO "task_steps" VALUES('3305312465c7484a',16);
INSERT INTO "task_steps" VALUES('3305312465c7484a',17);
INSERT INTO "task_steps" VALUES('fa781df0abda463c',18);
INSERT INTO "task_steps" VALUES('fa781df0abda463c',19);
INSERT INTO "task_steps" VALUES('c6950328e50241bb',21);
INSERT INTO "task_steps" VALUES('c6950328e50241bb',22);
INSERT INTO "task_steps" VALUES('810238d33f294149',23);
INSERT INTO "task_steps" VALUES('810238d33f294149',24);
INSERT INTO "task_steps" VALUES('0f1ed526253c416f',25);
INSERT INTO "task_steps" VALUES('0f1ed526253c416f',26);
INSERT INTO "task_steps" VALUES('6d647e9e986e4100',27);
INSERT INTO "task_steps" VALUES('6d647e9e986e4100',28);
INSERT INTO "task_steps" VALUES('2c1335a34a8c4dbf',29);
INSERT INTO "task_steps" VALUES('2c1335a34a8c4dbf',30);
INSERT INTO "task_steps" VALUES('05566b70498740dc',31);
INSERT INTO "task_steps" VALUES('05566b70498740dc',32);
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
INSERT INTO "tasks" VALUES('f4091511942849ac',1,1,1,1,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,0,NULL,NULL,NULL,NULL,NULL,1,1.79871260184124708179e+09,1.79871260184124708179e+09,1.79871260184930872915e+09);
INSERT INTO "tasks" VALUES('2dbecc3d4a784e61',2,2,2,2,'5391794dcdfd4405',1,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,2,1.79871260195796942712e+09,1.79871260195796942712e+09,1798712602.49868);
INSERT INTO "tasks" VALUES('f37342a14cdf4b66',3,4,3,3,'b74b3344ad61423a',1,'builtin','per_trajectory',5,0,1,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,3,1.79871260268595480917e+09,1.79871260268595480917e+09,1.79871260350356388093e+09);
INSERT INTO "tasks" VALUES('bea43a325b134bf1',3,5,4,3,'b74b3344ad61423a',1,'builtin','per_trajectory',5,0,1,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,4,1.7987126027637045383e+09,1.7987126027637045383e+09,1.79871260350527310367e+09);
INSERT INTO "tasks" VALUES('39810355f633452b',3,6,5,3,'b74b3344ad61423a',1,'builtin','per_trajectory',5,0,0,0,NULL,'cancelled','done',0,1,NULL,NULL,NULL,NULL,NULL,6,1.79871260280019021034e+09,1.79871260280019021034e+09,1.79871260414906024936e+09);
INSERT INTO "tasks" VALUES('795dc2f9177343e2',4,7,6,4,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,7,1.79871260580575418469e+09,1.79871260580575418469e+09,1.79871260882236695287e+09);
INSERT INTO "tasks" VALUES('3305312465c7484a',4,8,7,4,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,8,1.79871260890843796733e+09,1.79871260890843796733e+09,1.79871260933718013766e+09);
INSERT INTO "tasks" VALUES('fa781df0abda463c',4,9,8,4,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,9,1.79871260939018058773e+09,1.79871260939018058773e+09,1.79871260985261106489e+09);
INSERT INTO "tasks" VALUES('c6950328e50241bb',4,11,9,4,NULL,0,'llm','per_trajectory',5,1,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,10,1.79871261052686691288e+09,1.79871261052686691288e+09,1.79871261123617863647e+09);
INSERT INTO "tasks" VALUES('810238d33f294149',5,12,10,6,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,11,1.7987126114017927647e+09,1.7987126114017927647e+09,1.79871261268204522135e+09);
INSERT INTO "tasks" VALUES('0f1ed526253c416f',7,13,11,6,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,12,1.79871261285688471796e+09,1.79871261285688471796e+09,1.79871261348991775511e+09);
INSERT INTO "tasks" VALUES('6d647e9e986e4100',8,14,12,6,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,13,1.7987126136108491421e+09,1.7987126136108491421e+09,1.798712614322211504e+09);
INSERT INTO "tasks" VALUES('2c1335a34a8c4dbf',5,15,13,6,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,14,1798712614.46856,1798712614.46856,1.79871261502495956418e+09);
INSERT INTO "tasks" VALUES('05566b70498740dc',7,16,14,6,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,15,1.79871261513076424604e+09,1.79871261513076424604e+09,1.7987126156686615944e+09);
INSERT INTO "tasks" VALUES('4ec4e5d3c83c4a8d',2,17,15,2,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'pending','extract',0,0,NULL,NULL,NULL,NULL,NULL,NULL,1.79871261577210044858e+09,1.79871261577210044858e+09,1.79871261577210044858e+09);
INSERT INTO "tasks" VALUES('ae9570ea64ff46d5',8,18,16,6,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'pending','extract',0,0,NULL,NULL,NULL,NULL,NULL,NULL,1.79871261584891271598e+09,1.79871261584891271598e+09,1.79871261584891271598e+09);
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
INSERT INTO "tellings" VALUES(1,3,'e8e91b168035f9d1d52c199306bebad0',20,2,'2d23203a6e58d606','check',NULL);
INSERT INTO "tellings" VALUES(2,3,'ed818c5da9603542f0ad4d1a6c7d273b',20,2,'2d23203a6e58d606','check',NULL);
INSERT INTO "tellings" VALUES(3,4,'7aada0167f2558fc5f824e807c30a6f7',25,1,'673c56147a82cede','recall',NULL);
INSERT INTO "tellings" VALUES(4,4,'7aada0167f2558fc5f824e807c30a6f7',25,3,'ff238e7555828a5d','recall',NULL);
INSERT INTO "tellings" VALUES(5,4,'7aada0167f2558fc5f824e807c30a6f7',25,6,'308f4cbb682f3167','recall',NULL);
INSERT INTO "tellings" VALUES(6,4,'7aada0167f2558fc5f824e807c30a6f7',25,2,'16fd76b52661e099','recall',NULL);
INSERT INTO "tellings" VALUES(7,4,'7aada0167f2558fc5f824e807c30a6f7',25,4,'a656c2cc535e0083','recall',NULL);
INSERT INTO "tellings" VALUES(8,4,'7aada0167f2558fc5f824e807c30a6f7',25,5,'47f6ecfbb8ad1253','recall',NULL);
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
INSERT INTO "told" VALUES(3,'e8e91b168035f9d1d52c199306bebad0','',20,2,1,1,NULL);
INSERT INTO "told" VALUES(3,'ed818c5da9603542f0ad4d1a6c7d273b','',20,2,1,1,NULL);
INSERT INTO "told" VALUES(4,'7aada0167f2558fc5f824e807c30a6f7','',25,1,1,1,NULL);
INSERT INTO "told" VALUES(4,'7aada0167f2558fc5f824e807c30a6f7','',25,2,1,1,NULL);
INSERT INTO "told" VALUES(4,'7aada0167f2558fc5f824e807c30a6f7','',25,3,1,1,NULL);
INSERT INTO "told" VALUES(4,'7aada0167f2558fc5f824e807c30a6f7','',25,4,1,1,NULL);
INSERT INTO "told" VALUES(4,'7aada0167f2558fc5f824e807c30a6f7','',25,5,1,1,NULL);
INSERT INTO "told" VALUES(4,'7aada0167f2558fc5f824e807c30a6f7','',25,6,1,1,NULL);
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
INSERT INTO "trajectories" VALUES(2,'f4091511942849ac','{"name":"renew_permit","task":"Please renew permit.","outcome":"success","steps":["`renew_permit`"],"tools":["renew_permit"],"first_message":1,"last_message":2}',0,'done',0);
INSERT INTO "trajectories" VALUES(5,'2dbecc3d4a784e61','{"name":"ship_parcel","task":"Please ship parcel.","outcome":"unknown","steps":["`ship_parcel`"],"tools":["ship_parcel"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:8f15e37d","text":"A user asked: “Please ship parcel.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `ship_parcel`.","messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(8,'f37342a14cdf4b66','{"name":"run_tests","task":"Run the tests","outcome":"unknown","steps":["`make test`"],"tools":["make test"],"first_message":2,"last_message":2,"sightings":[{"kind":"job","key":"job:test","card":"run_tests","text":"Run the tests with `make test`.","trigger":{"call":"make test"},"messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(9,'f37342a14cdf4b66','{"name":"work_on_files","task":"Run the tests.","outcome":"unknown","steps":["`make test`"],"tools":["Bash"],"first_message":1,"last_message":2,"sightings":[{"kind":"worked","key":"worked:d98fd82a4981a90cce7ef5ba6da2a5cc","card":"run_tests","text":"make"},{"kind":"forms","key":"forms:22cc66aa7d26","card":"run_tests","forms":[{"start":"make"}]}],"asked":[{"text":"Run the tests.","message":1,"led_to":["make test"]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(11,'bea43a325b134bf1','{"name":"build_project","task":"Build the project","outcome":"unknown","steps":["`make build`"],"tools":["make build"],"first_message":2,"last_message":2,"sightings":[{"kind":"job","key":"job:build","card":"build_project","text":"Build the project with `make build`.","trigger":{"call":"make build"},"messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(12,'bea43a325b134bf1','{"name":"work_on_files","task":"Build the project.","outcome":"unknown","steps":["`make build`"],"tools":["shell"],"first_message":1,"last_message":2,"sightings":[{"kind":"worked","key":"worked:db7afea944d7f0abd28576eaf83fb758","card":"build_project","text":"make"},{"kind":"forms","key":"forms:d1121e35fa7a","card":"build_project","forms":[{"start":"make"}]}],"asked":[{"text":"Build the project.","message":1,"led_to":["make build"]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(16,'39810355f633452b','',1,'done',0);
INSERT INTO "trajectories" VALUES(24,'795dc2f9177343e2','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:4b16b6ea7580158cf288465616856b7e","card":"accept_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(27,'3305312465c7484a','{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:ea13b24d6e8edc88e3e113c42342cf5a","card":"return_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(30,'fa781df0abda463c','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:4b16b6ea7580158cf288465616856b7e","card":"accept_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(32,'c6950328e50241bb','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:4b16b6ea7580158cf288465616856b7e","card":"accept_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(34,'810238d33f294149','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3,"sightings":[{"kind":"request","key":"request:f89ffa8759553293219ab3ac9027b0c6","card":"refund_order"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(37,'0f1ed526253c416f','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3,"sightings":[{"kind":"request","key":"request:f89ffa8759553293219ab3ac9027b0c6","card":"refund_order"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(39,'6d647e9e986e4100','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3,"sightings":[{"kind":"request","key":"request:f89ffa8759553293219ab3ac9027b0c6","card":"refund_order"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(41,'2c1335a34a8c4dbf','{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","steps":["`cancel_booking`"],"tools":["cancel_booking"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:ff3b4d89","text":"A user asked: “Please cancel booking.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `cancel_booking`.","messages":[2]}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(44,'05566b70498740dc','{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","steps":["`cancel_booking`"],"tools":["cancel_booking"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:ff3b4d89","text":"A user asked: “Please cancel booking.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `cancel_booking`.","messages":[2]}]}',0,'done',0);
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
CREATE INDEX documents_by_change ON documents (scope_id, kind, change);
CREATE INDEX ix_documents_dirty ON documents (dirty);
CREATE INDEX ix_documents_parent_id ON documents (parent_id);
CREATE INDEX ix_documents_harmful ON documents (harmful);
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
CREATE INDEX ix_revisions_card_id ON revisions (card_id);
CREATE INDEX ix_revisions_import_id ON revisions (import_id);
CREATE INDEX ix_revisions_step_id ON revisions (step_id);
CREATE INDEX revisions_by_review ON revisions (review, card_id);
CREATE INDEX trajectories_by_state ON trajectories (state, bulk, id);
CREATE INDEX trajectories_by_task ON trajectories (task_id, state);
CREATE INDEX sightings_by_key ON sightings (scope_id, "key", occurred_at);
CREATE INDEX card_sources_by_date ON card_sources (card_id, occurred_at, trajectory_id);
CREATE INDEX card_sources_by_trajectory ON card_sources (trajectory_id);
CREATE INDEX lesson_writers ON lesson_sources (card_id, wrote, lesson_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('sessions',18);
INSERT INTO "sqlite_sequence" VALUES('archives',16);
INSERT INTO "sqlite_sequence" VALUES('documents',44);
INSERT INTO "sqlite_sequence" VALUES('hand_edits',3);
INSERT INTO "sqlite_sequence" VALUES('revisions',20);
INSERT INTO "sqlite_sequence" VALUES('requests',8);
COMMIT;

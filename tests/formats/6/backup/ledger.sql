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
INSERT INTO "api_keys" VALUES('0a873cc0','bac9dbd98d992be837047a23a8ca575aab51c090cfd8d309b863c37021142b10','default','deploys',NULL,NULL,NULL,1.79870184266512727734e+09);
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
Outcome: success',1.79870183913404202459e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(2,2,1,'b6f31f0c4bcfaed12d7755aa5b58a037',NULL,'The user said: “Please ship parcel.”
The agent''s last changes: ship_parcel {}
The agent''s last reply: “Done.”',1767571200.0,'49ffc01d49f87465e66a4345361a9338
f80db5a153d7cfc88cdd0537b55b21fe
d5f8aa6384ffe9672462252542428b3b
24094c4dfdc5cc8c1f7e167eed1844c9','current',0,1);
INSERT INTO "archives" VALUES(3,4,1,'7a8df2a794ea2a2ba747a9ab8e523867',NULL,'The user said: “Run the tests.”
The agent''s last changes: make test',1.79870184125170397759e+09,'f17e50db1e1e39383996dd15833457f6
323cc7fa43d2adfb7e15ff07be0948a6
eaf51f215f34f953a12af6403d18707e','current',0,1);
INSERT INTO "archives" VALUES(4,5,1,'876702bfe3456fa2049f45a990f95630',NULL,'The user said: “Build the project.”
The agent''s last changes: make build',1767517200.0,'a16812ee48c77dcaf3f45275b0b82ac2
5574e1ca693de190f57ac507c89fbdf9
e389844e561824bbe575c75e573f14a8','current',0,1);
INSERT INTO "archives" VALUES(5,6,1,'',NULL,NULL,1.79870184125206398961e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(6,7,1,'4df6004b97d45b8fae8223e6d359db54','success','The agent called accept_parcel.',1768035600.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(7,8,1,'cee64c5594f097090e3b27231a176948','success','The agent called return_parcel.',1768035600.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(8,9,1,'71d9d0b992d10a1efdb752a2d0c2f8f1','success','The agent called accept_parcel.',1768122000.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(9,11,1,'cbdcf7458bb1bba7a3055665733af93c','success','The agent called accept_parcel.',1768208400.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(10,12,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79870185091510033609e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(11,13,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1.79870185196148300171e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(12,14,1,'947a6c50999f5cd5d4591dd3bba32345','success','The agent called refund_order.',1798701853.50778,NULL,'current',0,1);
INSERT INTO "archives" VALUES(13,15,1,'588c989fcfaaf0745dd1b4e5919433c5','success','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success',1.79870185451618337635e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(14,16,1,'588c989fcfaaf0745dd1b4e5919433c5','success','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success',1.79870185515422391893e+09,NULL,'current',0,1);
INSERT INTO "archives" VALUES(15,17,1,'b6f31f0c4bcfaed12d7755aa5b58a037',NULL,NULL,1767690000.0,NULL,'current',0,1);
INSERT INTO "archives" VALUES(16,18,1,'41f7dac3476699c07100e78325ed202d',NULL,NULL,1.79870185628220820425e+09,NULL,'current',0,1);
CREATE TABLE card_sources (
	card_id INTEGER NOT NULL, 
	trajectory_id INTEGER NOT NULL, 
	fallback BOOLEAN NOT NULL, 
	occurred_at DOUBLE NOT NULL, 
	PRIMARY KEY (card_id, trajectory_id), 
	FOREIGN KEY(card_id) REFERENCES cards (id), 
	FOREIGN KEY(trajectory_id) REFERENCES trajectories (id)
);
INSERT INTO "card_sources" VALUES(3,2,0,1798701839.0);
INSERT INTO "card_sources" VALUES(6,5,0,1767571200.0);
INSERT INTO "card_sources" VALUES(15,8,0,1.79870184125170397759e+09);
INSERT INTO "card_sources" VALUES(16,11,0,1767517200.0);
INSERT INTO "card_sources" VALUES(25,24,0,1768035600.0);
INSERT INTO "card_sources" VALUES(28,27,0,1768035600.0);
INSERT INTO "card_sources" VALUES(25,30,0,1768122000.0);
INSERT INTO "card_sources" VALUES(35,34,0,1798701850.9151);
INSERT INTO "card_sources" VALUES(35,37,0,1.79870185196148300171e+09);
INSERT INTO "card_sources" VALUES(35,39,0,1798701853.50778);
INSERT INTO "card_sources" VALUES(42,41,0,1.79870185451618289952e+09);
INSERT INTO "card_sources" VALUES(42,44,0,1.79870185515422391893e+09);
CREATE TABLE cards (
	id INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	written_state TEXT, 
	successor_id INTEGER, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES documents (id), 
	FOREIGN KEY(successor_id) REFERENCES documents (id)
);
INSERT INTO "cards" VALUES(3,'{"name":"renew_permit","lessons":[{"id":1,"section":"Situation","text":"A user asked: “Please renew permit.”","support":1,"as_of":"2026-12-31T07:23:59Z"},{"id":2,"section":"Approach","text":"Call `renew_permit`.","support":1,"as_of":"2026-12-31T07:23:59Z"}],"next_id":3,"learners":["builtin"]}','{"name":"renew_permit","lessons":[{"id":1,"section":"Situation","text":"A user asked: “Please renew permit.”","support":1,"as_of":"2026-12-31T07:23:59Z"},{"id":2,"section":"Approach","text":"Call `renew_permit`.","support":1,"as_of":"2026-12-31T07:23:59Z"}],"next_id":3,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(6,'{"name":"ship_parcel","lessons":[{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","support":1,"as_of":"2026-01-05T00:00:00Z"}],"next_id":3,"learners":["builtin"]}','{"name":"ship_parcel","lessons":[{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","support":1,"as_of":"2026-01-05T00:00:00Z"}],"next_id":3,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(15,'{"name":"run_tests","lessons":[{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","support":1,"as_of":"2026-12-31T07:24:01.251704Z"}],"next_id":2,"learners":["builtin"]}','{"name":"run_tests","lessons":[{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","support":1,"as_of":"2026-12-31T07:24:01.251704Z"}],"next_id":2,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(16,'{"name":"build_project","lessons":[{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":2,"learners":["builtin"]}','{"name":"build_project","lessons":[{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":2,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(17,'{"name":"/17"}',NULL,NULL);
INSERT INTO "cards" VALUES(20,'{"name":".profile","lessons":[{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true},{"id":2,"section":"Preferences","text":"Never force a push.","guard":{"call":"git push --force"},"by_hand":true}],"next_id":3}','{"name":".profile","lessons":[{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true},{"id":2,"section":"Preferences","text":"Never force a push.","guard":{"call":"git push --force"},"by_hand":true}],"next_id":3}',NULL);
INSERT INTO "cards" VALUES(25,'{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":8,"learners":["llm"]}','{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":8,"learners":["llm"]}',NULL);
INSERT INTO "cards" VALUES(28,'{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}','{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}',NULL);
INSERT INTO "cards" VALUES(35,'{"name":"refund_order","lessons":[{"id":1,"section":"Situation","text":"A customer wants a refund.","support":3,"as_of":"2026-12-31T07:24:13.507780Z"},{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":3,"as_of":"2026-12-31T07:24:13.507780Z"}],"next_id":3,"learners":["llm"],"audiences":{"0":{"wording":"f89ffa87"},"1":{"wording":"18ae6538","users":[5,7,8]},"2":{"wording":"73c6afe4","users":[5,7,8]}}}','{"name":"refund_order","lessons":[{"id":1,"section":"Situation","text":"A customer wants a refund.","support":3,"as_of":"2026-12-31T07:24:13.507780Z"},{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":3,"as_of":"2026-12-31T07:24:13.507780Z"}],"next_id":3,"learners":["llm"],"audiences":{"0":{"wording":"f89ffa87"},"1":{"wording":"18ae6538","users":[5,7,8]},"2":{"wording":"73c6afe4","users":[5,7,8]}}}',NULL);
INSERT INTO "cards" VALUES(42,'{"name":"cancel_booking","lessons":[{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":2,"as_of":"2026-12-31T07:24:15.154224Z"}],"next_id":2,"learners":["builtin"],"audiences":{"0":{"wording":"7c170977"},"1":{"wording":"eeea192b","users":[5,7]}}}','{"name":"cancel_booking","lessons":[{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":2,"as_of":"2026-12-31T07:24:15.154224Z"}],"next_id":2,"learners":["builtin"],"audiences":{"0":{"wording":"7c170977"},"1":{"wording":"eeea192b","users":[5,7]}}}',NULL);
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
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79870183913404202459e+09,1,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(2,1,'trajectory','renew_permit-ce29df6162f8','---
name: renew_permit
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T07:23:59+00:00''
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
','[{"name":"renew_permit","task":"Please renew permit.","outcome":"success","tools":["renew_permit"]}]',1798701839.0,2,'60aa052c145a21ee2a0b4b371db230b0',0,NULL,0);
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
','[{"name":"renew_permit","task":"Please renew permit.","outcome":"success","tools":["renew_permit"]}]',1798701839.0,5,'7d188fdaaf2dbbcbc202bdff64c9be85',0,NULL,0);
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
The agent''s last changes: make test','[{"name":"","task":"","outcome":"unknown","tools":[]}]',1.79870184125170397759e+09,10,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(8,3,'trajectory','run_tests-04bf1f46ad6f','---
name: run_tests
kind: trajectory
learner: builtin
outcome: unknown
date: ''2026-12-31T07:24:01+00:00''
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
','[{"name":"run_tests","task":"Run the tests","outcome":"unknown","tools":["make test"]}]',1.79870184125170397759e+09,11,'8bc39967b6dffff00c977643fc1f8a04',0,NULL,0);
INSERT INTO "documents" VALUES(9,3,'trajectory','work_on_files-1083c9cca40f','---
name: work_on_files
kind: trajectory
learner: builtin
outcome: unknown
date: ''2026-12-31T07:24:01+00:00''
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
','[{"name":"work_on_files","task":"Run the tests.","outcome":"unknown","tools":["Bash"]}]',1.79870184125170397759e+09,12,'b6fcf9805f4754831292a777e66284ad',0,NULL,0);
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
','[{"name":"run_tests","task":"Run the tests","outcome":"unknown","tools":["make test"]}]',1.79870184125170397759e+09,19,'07aa6c4d33a506e033472f4f63af5487',0,NULL,0);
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
','[]',1.79870184369840741154e+09,31,'6da2e7c9ba17b5bd563953ad7d34c5af',0,NULL,0);
INSERT INTO "documents" VALUES(19,3,'section','/18/6a352ffbb9ce89d701fdc34f0ff77b54','Releases go out on Tuesdays.','[{"name":"releases","task":"","outcome":"unknown","tools":[]}]',1.79870184369840741154e+09,32,NULL,0,18,0);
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
','[]',1.79870184422593951218e+09,36,'2003f90c4f3d1ff4958c6d848938c2e4',0,NULL,0);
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
INSERT INTO "documents" VALUES(33,5,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1798701850.9151,53,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(34,5,'trajectory','refund_order-8b445a2a6326','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T07:24:10+00:00''
archive: viking://user/ann/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1798701850.9151,54,'5fd80bc129c72235acb4d843f43b41c0',0,NULL,0);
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
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]},{"name":"","task":"refund order\nA customer wants a refund.\nIf the order is over 30 days old, decline it and do not call `refund_order`.","outcome":"unknown","tools":[]}]',1798701853.50778,62,'74c60d002c225a7791ce9a5f2fed4799',0,NULL,0);
INSERT INTO "documents" VALUES(36,7,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79870185196148300171e+09,57,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(37,7,'trajectory','refund_order-53eed2c2d59c','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T07:24:11+00:00''
archive: viking://user/bob/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1.79870185196148300171e+09,58,'bcb5e5a616b3bf1b46b18bfb0bcc8a37',0,NULL,0);
INSERT INTO "documents" VALUES(38,8,'episode','refund/1','The agent called refund_order.','[{"name":"","task":"","outcome":"success","tools":[]}]',1798701853.50778,60,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(39,8,'trajectory','refund_order-bd11e88328c9','---
name: refund_order
kind: trajectory
learner: llm
outcome: success
date: ''2026-12-31T07:24:13+00:00''
archive: viking://user/cy/sessions/refund/history/archive_001
messages:
  first: 1
  last: 3
tools:
- refund_order
---

## Task

refund order
','[{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"]}]',1798701853.50778,61,'5ea8614b06cff3805e14c46628bfb476',0,NULL,0);
INSERT INTO "documents" VALUES(40,5,'episode','cancel/1','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79870185451618289952e+09,63,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(41,5,'trajectory','cancel_booking-84e7fe6541ef','---
name: cancel_booking
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T07:24:14+00:00''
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
','[{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","tools":["cancel_booking"]}]',1.79870185451618289952e+09,64,'62f1ecb0864ab7e3203529a599b0c7b2',0,NULL,0);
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
','[{"name":"cancel_booking","task":"","outcome":"success","tools":["cancel_booking"]},{"name":"cancel_booking","task":"","outcome":"success","tools":["cancel_booking"]},{"name":"","task":"cancel booking\nCall `cancel_booking`.","outcome":"unknown","tools":[]}]',1.79870185515422391893e+09,69,'99cea358e6af988c176d45119ffce21e',0,NULL,0);
INSERT INTO "documents" VALUES(43,7,'episode','cancel/1','The user said: “Please cancel booking.”
The agent''s last changes: cancel_booking {}
The agent''s last reply: “Done.”
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79870185515422391893e+09,67,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(44,7,'trajectory','cancel_booking-0429b033b7d0','---
name: cancel_booking
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T07:24:15+00:00''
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
','[{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","tools":["cancel_booking"]}]',1.79870185515422391893e+09,68,'bd8f28eb3ca492a30a8c4ab844ff1b0c',0,NULL,0);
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
	PRIMARY KEY (id)
);
INSERT INTO "imports" VALUES('7d8714343d504bbe','default','default','done',1.79870184113802838326e+09,1.79870184050895643235e+09);
INSERT INTO "imports" VALUES('050f27392fe1413c','default','default','done',1.79870184257310175893e+09,1.79870184126540040969e+09);
INSERT INTO "imports" VALUES('8312a34e4a394fc0','default','default','done',1.79870184390562891959e+09,1.79870184370436429974e+09);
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
INSERT INTO "messages" VALUES(4,1,3,'{"role":"user","parts":[{"text":"Run the tests."}],"created_at":"2026-12-31T07:24:01.251704Z"}');
INSERT INTO "messages" VALUES(4,2,3,'{"role":"assistant","parts":[{"call_id":"t1","name":"Bash","input":{"command":"make test"},"output":"12 passed"}],"created_at":"2026-12-31T07:24:01.251704Z"}');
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
INSERT INTO "meta" VALUES('format','6');
INSERT INTO "meta" VALUES('guard trials 3','{"of":{"20 1":{"wording":"42f8734a","archive":5}}}');
INSERT INTO "meta" VALUES('handbook 3','{"revision":6,"learner":"builtin","has_guard_news":true}');
INSERT INTO "meta" VALUES('handbook 4','{"spent":7803}');
INSERT INTO "meta" VALUES('handbook 6','{"spent":5560}');
INSERT INTO "meta" VALUES('ledger_id','3b415f1724ce485cb28d5aaef25a820a');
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
INSERT INTO "origins" VALUES(3,'9498cb8666fffcdf3af2bea82105cab4','6da2e7c9ba17b5bd563953ad7d34c5af',18,NULL);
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
INSERT INTO "requests" VALUES(1,3,'forget','{}','done','{"paths": [], "documents": [14, 17, 13], "tasks": [], "written": []}',NULL,NULL,1.79870244366095852856e+09,1.79870184276429605479e+09);
INSERT INTO "requests" VALUES(2,3,'remember','{}','done','{"uri": "viking://user/default/memories/profile.md", "text": "Always sign release tags.", "status": "added", "lesson": 1}',NULL,NULL,1.79870244416163182262e+09,1.7987018439308485985e+09);
INSERT INTO "requests" VALUES(3,3,'remember','{}','done','{"uri": "viking://user/default/memories/profile.md", "text": "Never force a push.", "status": "added", "lesson": 2, "guard": {"call": "git push --force"}}',NULL,NULL,1.79870244438387727739e+09,1.7987018441945204735e+09);
INSERT INTO "requests" VALUES(4,4,'pin','{}','done','{}',NULL,NULL,1.7987024496415083408e+09,1.79870184922553801544e+09);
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
INSERT INTO "revisions" VALUES(1,3,NULL,NULL,'hand','[{"op":"carry","lesson":{"id":1,"section":"Situation","text":"A user asked: “Please renew permit.”"}},{"op":"carry","lesson":{"id":2,"section":"Approach","text":"Call `renew_permit`."}}]','{"order":[1,2],"linked":[[1,2,true],[2,2,true]]}',NULL,NULL,1.79870184045424151425e+09);
INSERT INTO "revisions" VALUES(2,3,NULL,NULL,'hand','[]','{}',NULL,NULL,1.79870184049142646789e+09);
INSERT INTO "revisions" VALUES(3,6,2,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","as_of":"2026-01-05T00:00:00Z"},"cited":{"5":[1]}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Call `ship_parcel`.","key":"call","as_of":"2026-01-05T00:00:00Z"},"cited":{"5":[2]}}]','{"order":[1,2],"linked":[[0,5,false],[1,5,true],[2,5,true]]}',NULL,NULL,1.7987018409096460342e+09);
INSERT INTO "revisions" VALUES(4,15,6,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Run the tests with `make test`.","key":"job:test:98e7e580","as_of":"2026-12-31T07:24:01.251704Z"},"cited":{"8":[2]}}]','{"order":[1],"linked":[[0,8,false],[1,8,true]]}',NULL,NULL,1.79870184180523467066e+09);
INSERT INTO "revisions" VALUES(5,16,8,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Build the project with `make build`.","key":"job:build:c636ed3d","as_of":"2026-01-04T09:00:00Z"},"cited":{"11":[2]}}]','{"order":[1],"linked":[[0,11,false],[1,11,true]]}',NULL,NULL,1.79870184190833973889e+09);
INSERT INTO "revisions" VALUES(7,17,NULL,NULL,'forget','[]','{"remark":"a session was forgotten; lessons erased: 2"}',NULL,NULL,1.7987018433292584419e+09);
INSERT INTO "revisions" VALUES(8,20,12,NULL,'remember','[{"op":"add","lesson":{"id":1,"section":"Preferences","text":"Always sign release tags.","by_hand":true}}]','{"order":[1]}',NULL,NULL,1.79870184395412063601e+09);
INSERT INTO "revisions" VALUES(9,20,13,NULL,'remember','[{"op":"add","lesson":{"id":2,"section":"Preferences","text":"Never force a push.","guard":{"call":"git push --force"},"by_hand":true}}]','{"order":[1,2]}',NULL,NULL,1.79870184422042369838e+09);
INSERT INTO "revisions" VALUES(10,25,15,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Approach","text":"Offer the customer a receipt.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"accept_parcel","error":"the parcel has no label"},"as_of":"2026-01-10T09:00:00Z"}}]','{"order":[1,2,3,4,5],"linked":[[0,24,false],[1,24,true],[2,24,true],[3,24,true],[4,24,true],[5,24,true]]}',NULL,NULL,1.79870184767041850094e+09);
INSERT INTO "revisions" VALUES(11,28,17,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A parcel was not collected.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","trigger":{"call":"return_parcel","error":"the parcel has no label"},"as_of":"2026-01-10T09:00:00Z"}}]','{"order":[1,2,3,4],"linked":[[0,27,false],[1,27,true],[2,27,true],[3,27,true],[4,27,true]]}',NULL,NULL,1.79870184825802397724e+09);
INSERT INTO "revisions" VALUES(12,25,NULL,NULL,'hand','[{"op":"add","lesson":{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true}}]','{"order":[1,6,2,3,4,5]}',NULL,NULL,1.7987018487530379295e+09);
INSERT INTO "revisions" VALUES(13,25,19,NULL,'llm','[{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":1,"as_of":"2026-01-11T09:00:00Z"}}]','{"linked":[[0,30,false],[2,30,false]]}',NULL,NULL,1.79870184882797050471e+09);
INSERT INTO "revisions" VALUES(14,25,20,NULL,'pin','[{"op":"pin","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"}}]','{"remark":"pins L3"}',NULL,NULL,1.79870184931269502639e+09);
INSERT INTO "revisions" VALUES(15,25,22,NULL,'llm','[{"op":"add","lesson":{"id":7,"section":"Approach","text":"Tell the customer when the van leaves.","as_of":"2026-01-12T09:00:00Z"}}]','{"order":[1,6,2,3,4,7,5]}',NULL,'pending',1.79870185044499254225e+09);
INSERT INTO "revisions" VALUES(16,35,24,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","as_of":"2026-12-31T07:24:10.915100Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","as_of":"2026-12-31T07:24:10.915100Z"}}]','{"order":[1,2],"linked":[[0,34,false],[1,34,true],[2,34,true]]}',NULL,NULL,1.79870185153935027125e+09);
INSERT INTO "revisions" VALUES(17,35,26,NULL,'llm','[{"op":"confirm","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","support":1,"as_of":"2026-12-31T07:24:11.961483Z"}},{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":1,"as_of":"2026-12-31T07:24:11.961483Z"}}]','{"linked":[[0,37,false],[1,37,false],[2,37,false]]}',NULL,NULL,1.79870185300202846531e+09);
INSERT INTO "revisions" VALUES(18,35,28,NULL,'llm','[{"op":"confirm","lesson":{"id":1,"section":"Situation","text":"A customer wants a refund.","support":2,"as_of":"2026-12-31T07:24:13.507780Z"}},{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"If the order is over 30 days old, decline it and do not call `refund_order`.","support":2,"as_of":"2026-12-31T07:24:13.507780Z"}}]','{"linked":[[0,39,false],[1,39,false],[2,39,false]]}',NULL,NULL,1.79870185405678915981e+09);
INSERT INTO "revisions" VALUES(19,42,30,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","as_of":"2026-12-31T07:24:14.516183Z"},"cited":{"41":[2]}}]','{"order":[1],"linked":[[0,41,false],[1,41,true]]}',NULL,NULL,1.798701854769446373e+09);
INSERT INTO "revisions" VALUES(20,42,32,NULL,'builtin','[{"op":"confirm","lesson":{"id":1,"section":"Approach","text":"Call `cancel_booking`.","key":"call:ba2c6ae8","support":1,"as_of":"2026-12-31T07:24:15.154224Z"},"cited":{"44":[2]}}]','{"linked":[[0,44,false],[1,44,false]]}',NULL,NULL,1.79870185545265460014e+09);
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
INSERT INTO "sessions" VALUES(1,1,'lost','lost',3,0,0,NULL,NULL,NULL,0,1.79870184036706781387e+09,1.79870184036926412584e+09);
INSERT INTO "sessions" VALUES(2,2,'s0','s0',3,0,0,NULL,'24094c4dfdc5cc8c1f7e167eed1844c9',NULL,0,1.79870184053409433366e+09,1.79870184053464317319e+09);
INSERT INTO "sessions" VALUES(3,2,'live','live',1,1,55,NULL,NULL,NULL,0,1.79870184121717453006e+09,1.79870184121820020674e+09);
INSERT INTO "sessions" VALUES(4,3,'claude','claude',2,0,0,NULL,'eaf51f215f34f953a12af6403d18707e',NULL,0,1.79870184130031800272e+09,1.79870184130190324776e+09);
INSERT INTO "sessions" VALUES(5,3,'codex','codex',2,0,0,NULL,'e389844e561824bbe575c75e573f14a8',NULL,0,1.7987018414131758213e+09,1.79870184141403269772e+09);
INSERT INTO "sessions" VALUES(6,3,'','/6',3,0,0,NULL,NULL,NULL,1,1.79870184143816876413e+09,1.79870184144302558901e+09);
INSERT INTO "sessions" VALUES(7,4,'accept_parcel','accept_parcel',6,0,0,NULL,NULL,NULL,0,1.79870184456054687496e+09,1.79870184456984305381e+09);
INSERT INTO "sessions" VALUES(8,4,'return_parcel','return_parcel',6,0,0,NULL,NULL,NULL,0,1.7987018480203227997e+09,1.79870184802138614651e+09);
INSERT INTO "sessions" VALUES(9,4,'again','again',6,0,0,NULL,NULL,NULL,0,1.79870184851769113545e+09,1.79870184851839566226e+09);
INSERT INTO "sessions" VALUES(10,4,'open','open',2,2,137,NULL,NULL,NULL,0,1.79870184917799067498e+09,1.79870184918732953075e+09);
INSERT INTO "sessions" VALUES(11,4,'reviewed','reviewed',6,0,0,NULL,NULL,NULL,0,1.79870184985560250287e+09,1.79870184985860872271e+09);
INSERT INTO "sessions" VALUES(12,5,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.7987018508694512844e+09,1.79870185088024520875e+09);
INSERT INTO "sessions" VALUES(13,7,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.79870185190898251533e+09,1.79870185191784477231e+09);
INSERT INTO "sessions" VALUES(14,8,'refund','refund',3,0,0,NULL,NULL,NULL,0,1.79870185346516346927e+09,1.79870185347663378715e+09);
INSERT INTO "sessions" VALUES(15,5,'cancel','cancel',3,0,0,NULL,NULL,NULL,0,1.79870185447780942923e+09,1.7987018544857316017e+09);
INSERT INTO "sessions" VALUES(16,7,'cancel','cancel',3,0,0,NULL,NULL,NULL,0,1.79870185512140440937e+09,1.79870185512865543367e+09);
INSERT INTO "sessions" VALUES(17,2,'owed','owed',3,0,0,NULL,NULL,NULL,0,1.7987018561141378879e+09,1.79870185612199211125e+09);
INSERT INTO "sessions" VALUES(18,8,'owed','owed',3,0,0,NULL,NULL,NULL,0,1.79870185623687911039e+09,1.79870185625331258779e+09);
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
INSERT INTO "sightings" VALUES(9,'forms:22cc66aa7d26',3,1.79870184125170397759e+09);
INSERT INTO "sightings" VALUES(12,'forms:d1121e35fa7a',3,1767517200.0);
INSERT INTO "sightings" VALUES(11,'job:build',3,1767517200.0);
INSERT INTO "sightings" VALUES(8,'job:test',3,1.79870184125170397759e+09);
INSERT INTO "sightings" VALUES(9,'worked:d98fd82a4981a90cce7ef5ba6da2a5cc',3,1.79870184125170397759e+09);
INSERT INTO "sightings" VALUES(12,'worked:db7afea944d7f0abd28576eaf83fb758',3,1767517200.0);
INSERT INTO "sightings" VALUES(24,'request:4b16b6ea7580158cf288465616856b7e',4,1768035600.0);
INSERT INTO "sightings" VALUES(30,'request:4b16b6ea7580158cf288465616856b7e',4,1768122000.0);
INSERT INTO "sightings" VALUES(32,'request:4b16b6ea7580158cf288465616856b7e',4,1768208400.0);
INSERT INTO "sightings" VALUES(27,'request:ea13b24d6e8edc88e3e113c42342cf5a',4,1768035600.0);
INSERT INTO "sightings" VALUES(34,'request:f89ffa8759553293219ab3ac9027b0c6',6,1798701850.9151);
INSERT INTO "sightings" VALUES(37,'request:f89ffa8759553293219ab3ac9027b0c6',6,1.79870185196148300171e+09);
INSERT INTO "sightings" VALUES(39,'request:f89ffa8759553293219ab3ac9027b0c6',6,1798701853.50778);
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
INSERT INTO "steps" VALUES(1,'trajectory','{"lock_wait_ms": 0.2297710016136989, "trajectories_created": 1, "memory_apply_ms": 33.618907000345644, "total_ms": 144.97673511505127, "post_apply_ms": 93.23680400848389}','[]',NULL,NULL,1.79870184082011342046e+09);
INSERT INTO "steps" VALUES(2,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.45439100358635187, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 23.362320000160253, "total_ms": 128.26240062713623, "post_apply_ms": 93.23680400848389}','[]',NULL,NULL,1.79870184088312864306e+09);
INSERT INTO "steps" VALUES(3,'trajectory','{"lock_wait_ms": 0.29757699667243287, "trajectories_created": 2, "memory_apply_ms": 31.980689000192797, "total_ms": 130.42039341396756, "post_apply_ms": 33.71328777737088}','[]',NULL,NULL,1.79870184155105423927e+09);
INSERT INTO "steps" VALUES(4,'trajectory','{"lock_wait_ms": 0.2844120026566088, "trajectories_created": 2, "memory_apply_ms": 7.4714909969770815, "total_ms": 58.59918064541287, "post_apply_ms": 33.71328777737088}','[]',NULL,NULL,1.79870184165519499779e+09);
INSERT INTO "steps" VALUES(5,'trajectory','{"lock_wait_ms": 0.42319199928897433, "trajectories_created": 1, "memory_apply_ms": 9.484841997618787, "total_ms": 57.14363521999783, "post_apply_ms": 33.71328777737088}','[]',NULL,NULL,1.798701841683164835e+09);
INSERT INTO "steps" VALUES(6,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.6037309976818506, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 63.117937999777496, "total_ms": 134.1816849178738, "post_apply_ms": 33.71328777737088}','[]',NULL,NULL,1.79870184173453474046e+09);
INSERT INTO "steps" VALUES(7,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.8225210003729444, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 22.081982999225147, "total_ms": 69.60815853542752, "post_apply_ms": 33.71328777737088}','[]','It showed no change that is worth repeating, and no pitfall so far.',NULL,1.79870184184331202508e+09);
INSERT INTO "steps" VALUES(8,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.7979149995662738, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 27.26945600079489, "total_ms": 70.74803776211209, "post_apply_ms": 33.71328777737088}','[]',NULL,NULL,1.79870184188326597213e+09);
INSERT INTO "steps" VALUES(9,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.7272709990502335, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 3.4268179988430347, "total_ms": 55.30566639370389, "post_apply_ms": 33.71328777737088}','[]','It showed no change that is worth repeating, and no pitfall so far.',NULL,1.79870184192327165601e+09);
INSERT INTO "steps" VALUES(10,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.6913549987075385, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 32.85865299767465, "total_ms": 72.60007328457303, "post_apply_ms": 33.71328777737088}','[]',NULL,NULL,1.79870184195529055591e+09);
INSERT INTO "steps" VALUES(11,'other','{"lock_wait_ms": 0.29586400341941044, "memory_apply_ms": 61.05999500141479, "total_ms": 219.71673435635037, "post_apply_ms": 33.71328777737088}','[]',NULL,NULL,1.79870184201479434964e+09);
INSERT INTO "steps" VALUES(12,'other','{}','[]',NULL,NULL,1.79870184395381069184e+09);
INSERT INTO "steps" VALUES(13,'other','{}','[]',NULL,NULL,1.79870184421991086004e+09);
INSERT INTO "steps" VALUES(14,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 111.39248999825213, "lock_wait_ms": 0.2551079996919725, "trajectories_created": 1, "memory_apply_ms": 28.669617997366004, "total_ms": 2964.81990814209, "post_apply_ms": 237.84470558166504}','[]',NULL,NULL,1.798701844779267788e+09);
INSERT INTO "steps" VALUES(15,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.000333002593834, "calls": 1, "input_tokens": 1000, "output_tokens": 148, "cached_tokens": 0, "llm_ms": 35.22411300218664, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 58.65208500108565, "total_ms": 226.71151161193848, "post_apply_ms": 65.0627613067627}','[]',NULL,NULL,1.7987018475360386371e+09);
INSERT INTO "steps" VALUES(16,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 16.872657000931213, "lock_wait_ms": 0.3082270013692323, "trajectories_created": 1, "memory_apply_ms": 9.6776129976206, "total_ms": 122.18701839447021, "post_apply_ms": 66.90680980682373}','[]',NULL,NULL,1.79870184812995028496e+09);
INSERT INTO "steps" VALUES(17,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.5568929991568439, "calls": 1, "input_tokens": 1091, "output_tokens": 121, "cached_tokens": 0, "llm_ms": 11.889945999428164, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 38.33428700090735, "total_ms": 129.5539140701294, "post_apply_ms": 66.90680980682373}','[]',NULL,NULL,1.79870184820933437346e+09);
INSERT INTO "steps" VALUES(18,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 18.303846998605877, "lock_wait_ms": 0.38982000114629045, "trajectories_created": 1, "memory_apply_ms": 11.484927003039047, "total_ms": 184.95714664459229, "post_apply_ms": 138.91398906707764}','[]',NULL,NULL,1.79870184862730598442e+09);
INSERT INTO "steps" VALUES(19,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.658543998724781, "calls": 1, "input_tokens": 1190, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 26.03114699741127, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 26.76089400119963, "total_ms": 261.6626024246216, "post_apply_ms": 138.91398906707764}','[]',NULL,NULL,1.79870184871771860118e+09);
INSERT INTO "steps" VALUES(20,'other','{}','[]',NULL,NULL,1.79870184930686402317e+09);
INSERT INTO "steps" VALUES(21,'trajectory','{"calls": 1, "input_tokens": 702, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 27.989996000542305, "lock_wait_ms": 0.35044599644606933, "trajectories_created": 1, "memory_apply_ms": 34.39712399995187, "total_ms": 334.4707489013672, "post_apply_ms": 103.38187217712402}','[]',NULL,NULL,1.79870185002344036106e+09);
INSERT INTO "steps" VALUES(22,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.5148950003786013, "calls": 1, "input_tokens": 1193, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 15.29331900019315, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 85.38558799773455, "total_ms": 300.34470558166504, "post_apply_ms": 103.38187217712402}','[]','Its edits wait for approval; `ov review` shows them.',NULL,1.79870185029228568077e+09);
INSERT INTO "steps" VALUES(23,'trajectory','{"calls": 1, "input_tokens": 656, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 29.680951996851945, "lock_wait_ms": 0.33503799932077527, "trajectories_created": 1, "memory_apply_ms": 47.043587001098786, "total_ms": 342.9296016693115, "post_apply_ms": 89.08414840698242}','[]',NULL,NULL,1.7987018511117959023e+09);
INSERT INTO "steps" VALUES(24,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.40340699706575833, "calls": 1, "input_tokens": 1057, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 21.784915999887744, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 21.638651000102982, "total_ms": 240.69762229919434, "post_apply_ms": 89.08414840698242}','[]',NULL,NULL,1.79870185140007758138e+09);
INSERT INTO "steps" VALUES(25,'trajectory','{"calls": 1, "input_tokens": 656, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 22.81788999971468, "lock_wait_ms": 0.28056500013917685, "trajectories_created": 1, "memory_apply_ms": 28.939784002432134, "total_ms": 358.66761207580566, "post_apply_ms": 119.46272850036621}','[]',NULL,NULL,1.79870185216352558134e+09);
INSERT INTO "steps" VALUES(26,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.39009999818517826, "calls": 1, "input_tokens": 1101, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 21.657166002114536, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 61.75789199915016, "total_ms": 732.4080467224121, "post_apply_ms": 119.46272850036621}','[]',NULL,NULL,1.79870185243007683754e+09);
INSERT INTO "steps" VALUES(27,'trajectory','{"calls": 1, "input_tokens": 656, "output_tokens": 42, "cached_tokens": 0, "llm_ms": 19.141405002301326, "lock_wait_ms": 0.3944689997297246, "trajectories_created": 1, "memory_apply_ms": 30.500166001729667, "total_ms": 318.973183631897, "post_apply_ms": 115.15533924102783}','[]',NULL,NULL,1.79870185367849183075e+09);
INSERT INTO "steps" VALUES(28,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.47447800170630217, "calls": 1, "input_tokens": 1101, "output_tokens": 69, "cached_tokens": 0, "llm_ms": 17.35259600172867, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 48.41463399861823, "total_ms": 265.19620418548584, "post_apply_ms": 115.15533924102783}','[]',NULL,NULL,1.79870185393232202529e+09);
INSERT INTO "steps" VALUES(29,'trajectory','{"lock_wait_ms": 0.33182200058945455, "trajectories_created": 1, "memory_apply_ms": 20.469322000280954, "total_ms": 139.83309268951416, "post_apply_ms": 102.12719440460205}','[]',NULL,NULL,1.79870185467531299586e+09);
INSERT INTO "steps" VALUES(30,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.3309899984742515, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 42.36177900020266, "total_ms": 155.21490573883057, "post_apply_ms": 102.12719440460205}','[]',NULL,NULL,1.7987018547392892838e+09);
INSERT INTO "steps" VALUES(31,'trajectory','{"lock_wait_ms": 0.6569599972863216, "trajectories_created": 1, "memory_apply_ms": 32.32635700260289, "total_ms": 158.29622745513916, "post_apply_ms": 108.48915576934814}','[]',NULL,NULL,1.79870185533530616765e+09);
INSERT INTO "steps" VALUES(32,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.647482000204036, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 46.55937000279664, "total_ms": 182.1690797805786, "post_apply_ms": 108.48915576934814}','[]',NULL,NULL,1.79870185540639567376e+09);
CREATE TABLE stops (
	scope_id INTEGER NOT NULL, 
	session TEXT NOT NULL, 
	card_id INTEGER NOT NULL, 
	lesson_id INTEGER NOT NULL, 
	calls INTEGER NOT NULL, 
	is_overridden BOOLEAN NOT NULL, 
	is_cleared BOOLEAN NOT NULL, 
	PRIMARY KEY (scope_id, session, card_id, lesson_id), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id), 
	FOREIGN KEY(card_id) REFERENCES cards (id)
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
INSERT INTO "task_steps" VALUES('c9a89bd5e8d5466a',1);
INSERT INTO "task_steps" VALUES('c9a89bd5e8d5466a',2);
INSERT INTO "task_steps" VALUES('256608e5bb184bcc',3);
INSERT INTO "task_steps" VALUES('0bac83e31b4b4197',4);
INSERT INTO "task_steps" VALUES('79681cf9a5b14593',5);
INSERT INTO "task_steps" VALUES('256608e5bb184bcc',6);
INSERT INTO "task_steps" VALUES('256608e5bb184bcc',7);
INSERT INTO "task_steps" VALUES('0bac83e31b4b4197',8);
INSERT INTO "task_steps" VALUES('0bac83e31b4b4197',9);
INSERT INTO "task_steps" VALUES('79681cf9a5b14593',10);
INSERT INTO "task_steps" VALUES('79681cf9a5b14593',11);
INSERT INTO "task_steps" VALUES('3cc7a0c35b4f4690',14);
INSERT INTO "task_steps" VALUES('3cc7a0c35b4f4690',15);
INSERT INTO "task_steps" VALUES('9acb4bd6cccf40ce',16);
INSERT INTO "task_steps" VALUES('9acb4bd6cccf40ce',17);
INSERT INTO "task_steps" VALUES('4115f551f7f24b80',18);
INSERT INTO "task_steps" VALUES('4115f551f7f24b80',19);
INSERT INTO "task_steps" VALUES('dd2222b1646246ee',21);
INSERT INTO "task_steps" VALUES('dd2222b1646246ee',22);
INSERT INTO "task_steps" VALUES('3b9a8f640db1423e',23);
INSERT INTO "task_steps" VALUES('3b9a8f640db1423e',24);
INSERT INTO "task_steps" VALUES('e90f5275b157490b',25);
INSERT INTO "task_steps" VALUES('e90f5275b157490b',26);
INSERT INTO "task_steps" VALUES('cc147a27c0644e42',27);
INSERT INTO "task_steps" VALUES('cc147a27c0644e42',28);
INSERT INTO "task_steps" VALUES('3a1c721074554ea4',29);
INSERT INTO "task_steps" VALUES('3a1c721074554ea4',30);
INSERT INTO "task_steps" VALUES('57481387cb894790',31);
INSERT INTO "task_steps" VALUES('57481387cb894790',32);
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
INSERT INTO "tasks" VALUES('a5bd81ce2ace403a',1,1,1,1,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,0,NULL,NULL,NULL,NULL,NULL,1,1.79870184038214898109e+09,1.79870184038214898109e+09,1.7987018403894717693e+09);
INSERT INTO "tasks" VALUES('c9a89bd5e8d5466a',2,2,2,2,'7d8714343d504bbe',1,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,2,1.79870184054239225387e+09,1.79870184054239225387e+09,1.79870184112216258045e+09);
INSERT INTO "tasks" VALUES('256608e5bb184bcc',3,4,3,3,'050f27392fe1413c',1,'builtin','per_trajectory',5,0,1,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,3,1.79870184132112407682e+09,1.79870184132112407682e+09,1.7987018425263421535e+09);
INSERT INTO "tasks" VALUES('0bac83e31b4b4197',3,5,4,3,'050f27392fe1413c',1,'builtin','per_trajectory',5,0,1,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,4,1.79870184142099976539e+09,1.79870184142099976539e+09,1.79870184254437947279e+09);
INSERT INTO "tasks" VALUES('79681cf9a5b14593',3,6,5,3,'050f27392fe1413c',1,'builtin','per_trajectory',5,0,0,0,NULL,'cancelled','done',0,1,NULL,NULL,NULL,NULL,NULL,6,1.79870184144610786433e+09,1.79870184144610786433e+09,1.79870184327086973189e+09);
INSERT INTO "tasks" VALUES('3cc7a0c35b4f4690',4,7,6,4,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,7,1.79870184461312437058e+09,1.79870184461312437058e+09,1.79870184794579577444e+09);
INSERT INTO "tasks" VALUES('9acb4bd6cccf40ce',4,8,7,4,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,8,1.79870184804021620746e+09,1.79870184804021620746e+09,1.79870184846215343471e+09);
INSERT INTO "tasks" VALUES('4115f551f7f24b80',4,9,8,4,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,9,1.79870184855522036553e+09,1.79870184855522036553e+09,1.79870184914472436904e+09);
INSERT INTO "tasks" VALUES('dd2222b1646246ee',4,11,9,4,NULL,0,'llm','per_trajectory',5,1,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,10,1.79870184990573382371e+09,1.79870184990573382371e+09,1.79870185073868894582e+09);
INSERT INTO "tasks" VALUES('3b9a8f640db1423e',5,12,10,6,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,11,1.79870185092606711392e+09,1.79870185092606711392e+09,1.7987018517619106769e+09);
INSERT INTO "tasks" VALUES('e90f5275b157490b',7,13,11,6,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,12,1.79870185197802090644e+09,1.79870185197802090644e+09,1.7987018533239467144e+09);
INSERT INTO "tasks" VALUES('cc147a27c0644e42',8,14,12,6,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,13,1.79870185352500367164e+09,1.79870185352500367164e+09,1.79870185433725309374e+09);
INSERT INTO "tasks" VALUES('3a1c721074554ea4',5,15,13,6,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,14,1.7987018545243079662e+09,1.7987018545243079662e+09,1.79870185501035141943e+09);
INSERT INTO "tasks" VALUES('57481387cb894790',7,16,14,6,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,NULL,15,1.79870185517516946796e+09,1.79870185517516946796e+09,1.79870185571408939357e+09);
INSERT INTO "tasks" VALUES('e44e4fe6fa7e475e',2,17,15,2,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'pending','extract',0,0,NULL,NULL,NULL,NULL,NULL,NULL,1.79870185617445945734e+09,1.79870185617445945734e+09,1.79870185617445945734e+09);
INSERT INTO "tasks" VALUES('3e6a8c39c5e34d8b',8,18,16,6,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'pending','extract',0,0,NULL,NULL,NULL,NULL,NULL,NULL,1.79870185629002046585e+09,1.79870185629002046585e+09,1.79870185629002046585e+09);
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
INSERT INTO "trajectories" VALUES(2,'a5bd81ce2ace403a','{"name":"renew_permit","task":"Please renew permit.","outcome":"success","steps":["`renew_permit`"],"tools":["renew_permit"],"first_message":1,"last_message":2}',0,'done',0);
INSERT INTO "trajectories" VALUES(5,'c9a89bd5e8d5466a','{"name":"ship_parcel","task":"Please ship parcel.","outcome":"unknown","steps":["`ship_parcel`"],"tools":["ship_parcel"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:8f15e37d","text":"A user asked: “Please ship parcel.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `ship_parcel`.","messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(8,'256608e5bb184bcc','{"name":"run_tests","task":"Run the tests","outcome":"unknown","steps":["`make test`"],"tools":["make test"],"first_message":2,"last_message":2,"sightings":[{"kind":"job","key":"job:test","card":"run_tests","text":"Run the tests with `make test`.","trigger":{"call":"make test"},"messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(9,'256608e5bb184bcc','{"name":"work_on_files","task":"Run the tests.","outcome":"unknown","steps":["`make test`"],"tools":["Bash"],"first_message":1,"last_message":2,"sightings":[{"kind":"worked","key":"worked:d98fd82a4981a90cce7ef5ba6da2a5cc","card":"run_tests","text":"make"},{"kind":"forms","key":"forms:22cc66aa7d26","card":"run_tests","forms":[{"start":"make"}]}],"asked":[{"text":"Run the tests.","message":1,"led_to":["make test"]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(11,'0bac83e31b4b4197','{"name":"build_project","task":"Build the project","outcome":"unknown","steps":["`make build`"],"tools":["make build"],"first_message":2,"last_message":2,"sightings":[{"kind":"job","key":"job:build","card":"build_project","text":"Build the project with `make build`.","trigger":{"call":"make build"},"messages":[2]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(12,'0bac83e31b4b4197','{"name":"work_on_files","task":"Build the project.","outcome":"unknown","steps":["`make build`"],"tools":["shell"],"first_message":1,"last_message":2,"sightings":[{"kind":"worked","key":"worked:db7afea944d7f0abd28576eaf83fb758","card":"build_project","text":"make"},{"kind":"forms","key":"forms:d1121e35fa7a","card":"build_project","forms":[{"start":"make"}]}],"asked":[{"text":"Build the project.","message":1,"led_to":["make build"]}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(14,'79681cf9a5b14593','',1,'done',0);
INSERT INTO "trajectories" VALUES(24,'3cc7a0c35b4f4690','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:4b16b6ea7580158cf288465616856b7e","card":"accept_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(27,'9acb4bd6cccf40ce','{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:ea13b24d6e8edc88e3e113c42342cf5a","card":"return_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(30,'4115f551f7f24b80','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:4b16b6ea7580158cf288465616856b7e","card":"accept_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(32,'dd2222b1646246ee','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6,"sightings":[{"kind":"request","key":"request:4b16b6ea7580158cf288465616856b7e","card":"accept_parcel"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(34,'3b9a8f640db1423e','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3,"sightings":[{"kind":"request","key":"request:f89ffa8759553293219ab3ac9027b0c6","card":"refund_order"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(37,'e90f5275b157490b','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3,"sightings":[{"kind":"request","key":"request:f89ffa8759553293219ab3ac9027b0c6","card":"refund_order"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(39,'cc147a27c0644e42','{"name":"refund_order","task":"refund order","outcome":"success","tools":["refund_order"],"first_message":1,"last_message":3,"sightings":[{"kind":"request","key":"request:f89ffa8759553293219ab3ac9027b0c6","card":"refund_order"}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(41,'3a1c721074554ea4','{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","steps":["`cancel_booking`"],"tools":["cancel_booking"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:ff3b4d89","text":"A user asked: “Please cancel booking.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `cancel_booking`.","messages":[2]}]}',0,'done',0);
INSERT INTO "trajectories" VALUES(44,'57481387cb894790','{"name":"cancel_booking","task":"Please cancel booking.","outcome":"success","steps":["`cancel_booking`"],"tools":["cancel_booking"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"request:ff3b4d89","text":"A user asked: “Please cancel booking.”","messages":[1]},{"section":"Approach","key":"call","text":"Call `cancel_booking`.","messages":[2]}]}',0,'done',0);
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
CREATE INDEX ix_documents_parent_id ON documents (parent_id);
CREATE INDEX documents_by_change ON documents (scope_id, kind, change);
CREATE INDEX ix_documents_dirty ON documents (dirty);
CREATE INDEX ix_vocabulary_scope_id ON vocabulary (scope_id);
CREATE INDEX archives_by_digest ON archives (session_id, digest, number);
CREATE INDEX archives_by_folding ON archives (session_id, is_folded, number);
CREATE INDEX ix_archives_filed ON archives (filed);
CREATE INDEX ix_origins_document_id ON origins (document_id);
CREATE INDEX messages_by_archive ON messages (archive_id, session_id, seq);
CREATE INDEX tasks_by_session ON tasks (session_id, phase, bulk, archive_id);
CREATE INDEX ix_tasks_retry_at ON tasks (retry_at);
CREATE INDEX tasks_by_card_scope ON tasks (card_scope_id, status);
CREATE INDEX tasks_by_phase ON tasks (phase, finished, paused, bulk, archive_id);
CREATE INDEX tasks_by_import ON tasks (import_id, status);
CREATE INDEX tasks_by_scope ON tasks (scope_id, status);
CREATE INDEX ix_tasks_finished ON tasks (finished);
CREATE INDEX ix_revisions_card_id ON revisions (card_id);
CREATE INDEX ix_revisions_import_id ON revisions (import_id);
CREATE INDEX revisions_by_review ON revisions (review, card_id);
CREATE INDEX ix_revisions_step_id ON revisions (step_id);
CREATE INDEX trajectories_by_task ON trajectories (task_id, state);
CREATE INDEX trajectories_by_state ON trajectories (state, bulk, id);
CREATE INDEX sightings_by_key ON sightings (scope_id, "key", occurred_at);
CREATE INDEX card_sources_by_date ON card_sources (card_id, occurred_at, trajectory_id);
CREATE INDEX card_sources_by_trajectory ON card_sources (trajectory_id);
CREATE INDEX lesson_writers ON lesson_sources (card_id, wrote, lesson_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('documents',44);
INSERT INTO "sqlite_sequence" VALUES('requests',4);
INSERT INTO "sqlite_sequence" VALUES('sessions',18);
INSERT INTO "sqlite_sequence" VALUES('archives',16);
INSERT INTO "sqlite_sequence" VALUES('revisions',20);
COMMIT;

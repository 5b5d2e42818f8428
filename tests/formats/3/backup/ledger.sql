BEGIN TRANSACTION;
CREATE TABLE api_keys (
	id TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	account TEXT NOT NULL, 
	name TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (digest)
);
INSERT INTO "api_keys" VALUES('dae997ea','635a26df562f3de2c500501ba6af6a0a10e846ad0bc8d4276c76063d4ca79a9d','default','deploys',1.79868490319167661671e+09);
CREATE TABLE archives (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	session_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	outcome TEXT, 
	summary TEXT, 
	occurred_at DOUBLE NOT NULL, 
	imported TEXT, 
	filed BOOLEAN NOT NULL, 
	UNIQUE (session_id, number), 
	FOREIGN KEY(session_id) REFERENCES sessions (id)
);
INSERT INTO "archives" VALUES(1,1,1,'226bf6bd0f506eac75be5cc18e88da45','success','The user said: “Please renew permit.”
The agent''s last changes: renew_permit {}
The agent''s last reply: “Done.”
Outcome: success',1.79868490253039908406e+09,NULL,1);
INSERT INTO "archives" VALUES(2,2,1,'b6f31f0c4bcfaed12d7755aa5b58a037',NULL,'The user said: “Please ship parcel.”
The agent''s last changes: ship_parcel {}
The agent''s last reply: “Done.”',1767571200.0,'49ffc01d49f87465e66a4345361a9338
f80db5a153d7cfc88cdd0537b55b21fe
d5f8aa6384ffe9672462252542428b3b
24094c4dfdc5cc8c1f7e167eed1844c9',1);
INSERT INTO "archives" VALUES(3,4,1,'7a8df2a794ea2a2ba747a9ab8e523867',NULL,'The user said: “Run the tests.”
The agent''s last changes: make test',1.79868490291394901277e+09,'f17e50db1e1e39383996dd15833457f6
323cc7fa43d2adfb7e15ff07be0948a6
eaf51f215f34f953a12af6403d18707e',1);
INSERT INTO "archives" VALUES(4,5,1,'876702bfe3456fa2049f45a990f95630',NULL,'The user said: “Build the project.”
The agent''s last changes: make build',1767517200.0,'a16812ee48c77dcaf3f45275b0b82ac2
5574e1ca693de190f57ac507c89fbdf9
e389844e561824bbe575c75e573f14a8',1);
INSERT INTO "archives" VALUES(5,6,1,'',NULL,NULL,1.79868490291434097289e+09,NULL,1);
INSERT INTO "archives" VALUES(6,7,1,'4df6004b97d45b8fae8223e6d359db54','success','The agent called accept_parcel.',1768035600.0,NULL,1);
INSERT INTO "archives" VALUES(7,8,1,'cee64c5594f097090e3b27231a176948','success','The agent called return_parcel.',1768035600.0,NULL,1);
INSERT INTO "archives" VALUES(8,9,1,'71d9d0b992d10a1efdb752a2d0c2f8f1','success','The agent called accept_parcel.',1768122000.0,NULL,1);
INSERT INTO "archives" VALUES(9,11,1,'cbdcf7458bb1bba7a3055665733af93c','success','The agent called accept_parcel.',1768208400.0,NULL,1);
INSERT INTO "archives" VALUES(10,12,1,'b6f31f0c4bcfaed12d7755aa5b58a037',NULL,NULL,1767690000.0,NULL,1);
CREATE TABLE card_sources (
	card_id INTEGER NOT NULL, 
	trajectory_id INTEGER NOT NULL, 
	fallback BOOLEAN NOT NULL, 
	occurred_at DOUBLE NOT NULL, 
	PRIMARY KEY (card_id, trajectory_id), 
	FOREIGN KEY(card_id) REFERENCES cards (id), 
	FOREIGN KEY(trajectory_id) REFERENCES trajectories (id)
);
INSERT INTO "card_sources" VALUES(3,2,0,1798684902.0);
INSERT INTO "card_sources" VALUES(6,5,0,1767571200.0);
INSERT INTO "card_sources" VALUES(13,8,0,1.79868490291394901277e+09);
INSERT INTO "card_sources" VALUES(14,10,0,1767517200.0);
INSERT INTO "card_sources" VALUES(20,19,0,1768035600.0);
INSERT INTO "card_sources" VALUES(23,22,0,1768035600.0);
INSERT INTO "card_sources" VALUES(20,25,0,1768122000.0);
CREATE TABLE cards (
	id INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	written_state TEXT, 
	successor_id INTEGER, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES documents (id), 
	FOREIGN KEY(successor_id) REFERENCES documents (id)
);
INSERT INTO "cards" VALUES(3,'{"name":"renew_permit","lessons":[{"id":1,"section":"Situation","text":"The task calls for `renew_permit`."},{"id":2,"section":"Situation","text":"A user asked: “Please renew permit.”"},{"id":3,"section":"Approach","text":"Call `renew_permit`."}],"next_id":4,"learners":["builtin"]}','{"name":"renew_permit","lessons":[{"id":1,"section":"Situation","text":"The task calls for `renew_permit`."},{"id":2,"section":"Situation","text":"A user asked: “Please renew permit.”"},{"id":3,"section":"Approach","text":"Call `renew_permit`."}],"next_id":4,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(6,'{"name":"ship_parcel","lessons":[{"id":1,"section":"Situation","text":"The task calls for `ship_parcel`.","key":"purpose","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":2,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":3,"section":"Approach","text":"Call `ship_parcel`.","key":"call","support":1,"as_of":"2026-01-05T00:00:00Z"}],"next_id":4,"learners":["builtin"]}','{"name":"ship_parcel","lessons":[{"id":1,"section":"Situation","text":"The task calls for `ship_parcel`.","key":"purpose","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":2,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":3,"section":"Approach","text":"Call `ship_parcel`.","key":"call","support":1,"as_of":"2026-01-05T00:00:00Z"}],"next_id":4,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(13,'{"name":"run_tests","lessons":[{"id":1,"section":"Situation","text":"You need to run the tests.","key":"purpose","support":1,"as_of":"2026-12-31T02:41:42.913949Z"},{"id":2,"section":"Situation","text":"A user asked: “Run the tests.”","key":"request:db3efb3b","support":1,"as_of":"2026-12-31T02:41:42.913949Z"},{"id":3,"section":"Approach","text":"`make test` has worked here.","key":"command:68056a2a","support":1,"as_of":"2026-12-31T02:41:42.913949Z"}],"next_id":4,"learners":["builtin"]}','{"name":"run_tests","lessons":[{"id":1,"section":"Situation","text":"You need to run the tests.","key":"purpose","support":1,"as_of":"2026-12-31T02:41:42.913949Z"},{"id":2,"section":"Situation","text":"A user asked: “Run the tests.”","key":"request:db3efb3b","support":1,"as_of":"2026-12-31T02:41:42.913949Z"},{"id":3,"section":"Approach","text":"`make test` has worked here.","key":"command:68056a2a","support":1,"as_of":"2026-12-31T02:41:42.913949Z"}],"next_id":4,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(14,'{"name":"build_project","lessons":[{"id":1,"section":"Situation","text":"You need to build the project.","key":"purpose","support":1,"as_of":"2026-01-04T09:00:00Z"},{"id":2,"section":"Situation","text":"A user asked: “Build the project.”","key":"request:cbb09b77","support":1,"as_of":"2026-01-04T09:00:00Z"},{"id":3,"section":"Approach","text":"`make build` has worked here.","key":"command:4f843b84","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":4,"learners":["builtin"]}','{"name":"build_project","lessons":[{"id":1,"section":"Situation","text":"You need to build the project.","key":"purpose","support":1,"as_of":"2026-01-04T09:00:00Z"},{"id":2,"section":"Situation","text":"A user asked: “Build the project.”","key":"request:cbb09b77","support":1,"as_of":"2026-01-04T09:00:00Z"},{"id":3,"section":"Approach","text":"`make build` has worked here.","key":"command:4f843b84","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":4,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(15,'{"name":"/15"}',NULL,NULL);
INSERT INTO "cards" VALUES(20,'{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":8,"learners":["llm"]}','{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":8,"learners":["llm"]}',NULL);
INSERT INTO "cards" VALUES(23,'{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}','{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}',NULL);
CREATE TABLE counters (
	name TEXT NOT NULL, 
	value INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "counters" VALUES('finished',10);
INSERT INTO "counters" VALUES('change',45);
INSERT INTO "counters" VALUES('forgets',1);
INSERT INTO "counters" VALUES('rechecks',1);
INSERT INTO "counters" VALUES('purges',1);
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
Outcome: success','[{"name":"","task":"","outcome":"success","tools":[]}]',1.79868490253039908406e+09,1,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(2,1,'trajectory','renew_permit-ce29df6162f8','---
name: renew_permit
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T02:41:42+00:00''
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
','[{"name":"renew_permit","task":"Please renew permit.","outcome":"success","tools":["renew_permit"]}]',1798684902.0,2,'29a24b01f8fc69c19e76b4cbc457166b',0,NULL,0);
INSERT INTO "documents" VALUES(3,1,'experience','renew_permit','---
name: renew_permit
kind: experience
learner: builtin
source_count: 1
source_trajectories:
- viking://user/default/memories/trajectories/renew_permit-ce29df6162f8.md
---

## Situation

- The task calls for `renew_permit`.
- A user asked: “Please renew permit.”

## Approach

- Call `renew_permit`.

## Reflect
','[{"name":"renew_permit","task":"Please renew permit.","outcome":"success","tools":["renew_permit"]}]',1798684902.0,5,'318fa320fb27f137dba04560d601711b',0,NULL,0);
INSERT INTO "documents" VALUES(4,2,'episode','s0/1','The user said: “Please ship parcel.”
The agent''s last changes: ship_parcel {}
The agent''s last reply: “Done.”','[{"name":"","task":"","outcome":"unknown","tools":[]}]',1767571200.0,6,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(5,2,'trajectory','ship_parcel-f3aecf97d9a8','---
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
','[{"name":"ship_parcel","task":"Please ship parcel.","outcome":"success","tools":["ship_parcel"]}]',1767571200.0,7,'2b3c90ff94f7a0557cb349453c6ac5cd',0,NULL,0);
INSERT INTO "documents" VALUES(6,2,'experience','ship_parcel','---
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
','[{"name":"ship_parcel","task":"Please ship parcel.","outcome":"success","tools":["ship_parcel"]}]',1767571200.0,9,'1803eb65d0202efab353a34ab3d7bc62',0,NULL,0);
INSERT INTO "documents" VALUES(7,3,'episode','claude/1','The user said: “Run the tests.”
The agent''s last changes: make test','[{"name":"","task":"","outcome":"unknown","tools":[]}]',1.79868490291394901277e+09,10,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(8,3,'trajectory','run_tests-04bf1f46ad6f','---
name: run_tests
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T02:41:42+00:00''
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
','[{"name":"run_tests","task":"Run the tests.","outcome":"success","tools":["Bash"]}]',1.79868490291394901277e+09,11,'10b2cdce999f3e71db82e46da0c51da0',0,NULL,0);
INSERT INTO "documents" VALUES(9,3,'episode','codex/1','The user said: “Build the project.”
The agent''s last changes: make build','[{"name":"","task":"","outcome":"unknown","tools":[]}]',1767517200.0,12,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(10,3,'trajectory','build_project-0f41388d1587','---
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
','[{"name":"build_project","task":"Build the project.","outcome":"success","tools":["shell"]}]',1767517200.0,13,'4aa03add515c6dc7de45df301537c354',0,NULL,0);
INSERT INTO "documents" VALUES(11,3,'episode','/11',NULL,'[]',0.0,23,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(12,3,'trajectory','/12',NULL,'[]',0.0,24,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(13,3,'experience','run_tests','---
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
','[{"name":"run_tests","task":"Run the tests.","outcome":"success","tools":["Bash"]}]',1.79868490291394901277e+09,17,'1bfb83e1a16476cfa0affd00a8ae4d20',0,NULL,0);
INSERT INTO "documents" VALUES(14,3,'experience','build_project','---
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
','[{"name":"build_project","task":"Build the project.","outcome":"success","tools":["shell"]}]',1767517200.0,19,'91f38ef3778f724ddee343cce278f00d',0,NULL,0);
INSERT INTO "documents" VALUES(15,3,'experience','/15',NULL,'[]',0.0,27,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(16,3,'note','Others/releases','Releases go out on Tuesdays.
','[]',1.79868490332458853724e+09,29,'6da2e7c9ba17b5bd563953ad7d34c5af',0,NULL,0);
INSERT INTO "documents" VALUES(17,3,'section','/16/fbd74bed4cc4459def3ed43f0b1806bd','Releases go out on Tuesdays.','[{"name":"releases","task":"","outcome":"unknown","tools":[]}]',1.79868490332458853724e+09,30,NULL,0,16,0);
INSERT INTO "documents" VALUES(18,4,'episode','accept_parcel/1','The agent called accept_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768035600.0,31,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(19,4,'trajectory','accept_parcel-123199f90de6','---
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
INSERT INTO "documents" VALUES(20,4,'experience','accept_parcel','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]},{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768122000.0,43,'fcf29b7e30ae649213ed54829831f108',0,NULL,0);
INSERT INTO "documents" VALUES(21,4,'episode','return_parcel/1','The agent called return_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768035600.0,35,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(22,4,'trajectory','return_parcel-8f0b83990420','---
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
INSERT INTO "documents" VALUES(23,4,'experience','return_parcel','---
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
','[{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"]}]',1768035600.0,38,'18bd7c3e601a5c8d074313b09df85862',0,NULL,0);
INSERT INTO "documents" VALUES(24,4,'episode','again/1','The agent called accept_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768122000.0,39,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(25,4,'trajectory','accept_parcel-ad388efabf8f','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768122000.0,40,'36f703ed8bc8eb4d8a52049b37ca48f6',0,NULL,0);
INSERT INTO "documents" VALUES(26,4,'episode','reviewed/1','The agent called accept_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768208400.0,44,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(27,4,'trajectory','accept_parcel-c4ebd74c603c','---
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
INSERT INTO "imports" VALUES('b8e1d1f93a9942b0','default','default','done',1.79868490288508439062e+09,1.79868490273520302774e+09);
INSERT INTO "imports" VALUES('8a7650da5bf54320','default','default','done',1.79868490310780382163e+09,1.79868490292067313195e+09);
INSERT INTO "imports" VALUES('8cbd3e568af74f64','default','default','done',1.79868490340426635744e+09,1.79868490332517719267e+09);
CREATE TABLE lesson_sources (
	card_id INTEGER NOT NULL, 
	lesson_id INTEGER NOT NULL, 
	trajectory_id INTEGER NOT NULL, 
	wrote BOOLEAN NOT NULL, 
	PRIMARY KEY (card_id, lesson_id, trajectory_id), 
	FOREIGN KEY(card_id) REFERENCES cards (id), 
	FOREIGN KEY(trajectory_id) REFERENCES trajectories (id)
);
INSERT INTO "lesson_sources" VALUES(6,1,5,1);
INSERT INTO "lesson_sources" VALUES(6,2,5,1);
INSERT INTO "lesson_sources" VALUES(6,3,5,1);
INSERT INTO "lesson_sources" VALUES(13,1,8,1);
INSERT INTO "lesson_sources" VALUES(13,2,8,1);
INSERT INTO "lesson_sources" VALUES(13,3,8,1);
INSERT INTO "lesson_sources" VALUES(14,1,10,1);
INSERT INTO "lesson_sources" VALUES(14,2,10,1);
INSERT INTO "lesson_sources" VALUES(14,3,10,1);
INSERT INTO "lesson_sources" VALUES(20,1,19,1);
INSERT INTO "lesson_sources" VALUES(20,2,19,1);
INSERT INTO "lesson_sources" VALUES(20,3,19,1);
INSERT INTO "lesson_sources" VALUES(20,4,19,1);
INSERT INTO "lesson_sources" VALUES(20,5,19,1);
INSERT INTO "lesson_sources" VALUES(23,1,22,1);
INSERT INTO "lesson_sources" VALUES(23,2,22,1);
INSERT INTO "lesson_sources" VALUES(23,3,22,1);
INSERT INTO "lesson_sources" VALUES(23,4,22,1);
INSERT INTO "lesson_sources" VALUES(20,2,25,0);
CREATE TABLE messages (
	session_id INTEGER NOT NULL, 
	seq INTEGER NOT NULL, 
	archive_id INTEGER, 
	open BOOLEAN NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (session_id, seq), 
	FOREIGN KEY(session_id) REFERENCES sessions (id), 
	FOREIGN KEY(archive_id) REFERENCES archives (id)
);
INSERT INTO "messages" VALUES(1,1,1,0,'{"role":"user","parts":[{"text":"Please renew permit."}]}');
INSERT INTO "messages" VALUES(1,2,1,0,'{"role":"assistant","parts":[{"call_id":"c1","name":"renew_permit","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(1,3,1,0,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(2,1,2,0,'{"role":"user","parts":[{"text":"Please ship parcel."}],"created_at":"2026-01-05T00:00:00Z"}');
INSERT INTO "messages" VALUES(2,2,2,0,'{"role":"assistant","parts":[{"call_id":"c1","name":"ship_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(2,3,2,0,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(3,1,NULL,0,'{"role":"user","parts":[{"text":"Not yet committed."}]}');
INSERT INTO "messages" VALUES(4,1,3,0,'{"role":"user","parts":[{"text":"Run the tests."}],"created_at":"2026-12-31T02:41:42.913949Z"}');
INSERT INTO "messages" VALUES(4,2,3,0,'{"role":"assistant","parts":[{"call_id":"t1","name":"Bash","input":{"command":"make test"},"output":"12 passed"}],"created_at":"2026-12-31T02:41:42.913949Z"}');
INSERT INTO "messages" VALUES(5,1,4,0,'{"role":"user","parts":[{"text":"Build the project."}],"created_at":"2026-01-04T09:00:00Z"}');
INSERT INTO "messages" VALUES(5,2,4,0,'{"role":"assistant","parts":[{"call_id":"c1","name":"shell","input":{"command":["bash","-lc","make build"]},"output":"Exit code: 0\nOutput:\nbuilt","status":"succeeded"}],"created_at":"2026-01-04T09:00:00Z"}');
INSERT INTO "messages" VALUES(7,1,6,0,'{"role":"user","parts":[{"text":"Please accept parcel. It is day 10."}],"created_at":"2026-01-10T09:00:00Z"}');
INSERT INTO "messages" VALUES(7,2,6,0,'{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO "messages" VALUES(7,3,6,0,'{"role":"assistant","parts":[{"call_id":"c2","name":"accept_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO "messages" VALUES(7,4,6,0,'{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(7,5,6,0,'{"role":"assistant","parts":[{"call_id":"c4","name":"accept_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(7,6,6,0,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(8,1,7,0,'{"role":"user","parts":[{"text":"Please return parcel. It is day 10."}],"created_at":"2026-01-10T09:00:00Z"}');
INSERT INTO "messages" VALUES(8,2,7,0,'{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO "messages" VALUES(8,3,7,0,'{"role":"assistant","parts":[{"call_id":"c2","name":"return_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO "messages" VALUES(8,4,7,0,'{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(8,5,7,0,'{"role":"assistant","parts":[{"call_id":"c4","name":"return_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(8,6,7,0,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(9,1,8,0,'{"role":"user","parts":[{"text":"Please accept parcel. It is day 11."}],"created_at":"2026-01-11T09:00:00Z"}');
INSERT INTO "messages" VALUES(9,2,8,0,'{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO "messages" VALUES(9,3,8,0,'{"role":"assistant","parts":[{"call_id":"c2","name":"accept_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO "messages" VALUES(9,4,8,0,'{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(9,5,8,0,'{"role":"assistant","parts":[{"call_id":"c4","name":"accept_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(9,6,8,0,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(10,1,NULL,0,'{"role":"user","parts":[{"text":"Please weigh parcel."}]}');
INSERT INTO "messages" VALUES(10,2,NULL,1,'{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{}}]}');
INSERT INTO "messages" VALUES(11,1,9,0,'{"role":"user","parts":[{"text":"Please accept parcel. It is day 12."}],"created_at":"2026-01-12T09:00:00Z"}');
INSERT INTO "messages" VALUES(11,2,9,0,'{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO "messages" VALUES(11,3,9,0,'{"role":"assistant","parts":[{"call_id":"c2","name":"accept_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO "messages" VALUES(11,4,9,0,'{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(11,5,9,0,'{"role":"assistant","parts":[{"call_id":"c4","name":"accept_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(11,6,9,0,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(12,1,10,0,'{"role":"user","parts":[{"text":"Please ship parcel."}],"created_at":"2026-01-06T09:00:00Z"}');
INSERT INTO "messages" VALUES(12,2,10,0,'{"role":"assistant","parts":[{"call_id":"c1","name":"ship_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(12,3,10,0,'{"role":"assistant","parts":[{"text":"Done."}]}');
CREATE TABLE meta (
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "meta" VALUES('format','3');
INSERT INTO "meta" VALUES('ledger_id','8bf9e0f715744adabfaa7a9405398d8c');
CREATE TABLE origins (
	scope_id INTEGER NOT NULL, 
	origin TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	document_id INTEGER NOT NULL, 
	PRIMARY KEY (scope_id, origin), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id), 
	FOREIGN KEY(document_id) REFERENCES documents (id)
);
INSERT INTO "origins" VALUES(3,'91a49996e4914d422b123596c25de1a4','6da2e7c9ba17b5bd563953ad7d34c5af',16);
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
INSERT INTO "requests" VALUES(1,3,'forget','{}','done','{"paths": [], "documents": [12, 15, 11], "tasks": [], "written": []}',NULL,NULL,1.79868550331124329565e+09,1.79868490321143984791e+09);
INSERT INTO "requests" VALUES(2,4,'pin','{}','done','{}',NULL,NULL,1.79868550463182306294e+09,1.79868490458218359948e+09);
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
INSERT INTO "revision_trajectories" VALUES(5,10,'source');
INSERT INTO "revision_trajectories" VALUES(8,19,'source');
INSERT INTO "revision_trajectories" VALUES(9,22,'source');
INSERT INTO "revision_trajectories" VALUES(11,25,'source');
INSERT INTO "revision_trajectories" VALUES(13,27,'source');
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
INSERT INTO "revisions" VALUES(1,3,NULL,NULL,'hand','[{"op":"carry","lesson":{"id":1,"section":"Situation","text":"The task calls for `renew_permit`."}},{"op":"carry","lesson":{"id":2,"section":"Situation","text":"A user asked: “Please renew permit.”"}},{"op":"carry","lesson":{"id":3,"section":"Approach","text":"Call `renew_permit`."}}]','{"order":[1,2,3]}',NULL,NULL,1.79868490272712302211e+09);
INSERT INTO "revisions" VALUES(2,3,NULL,NULL,'hand','[]','{}',NULL,NULL,1.79868490272991967196e+09);
INSERT INTO "revisions" VALUES(3,6,2,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"The task calls for `ship_parcel`.","key":"purpose","as_of":"2026-01-05T00:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","as_of":"2026-01-05T00:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"Call `ship_parcel`.","key":"call","as_of":"2026-01-05T00:00:00Z"}}]','{"order":[1,2,3],"linked":[[0,5,false],[1,5,true],[2,5,true],[3,5,true]]}',NULL,NULL,1.79868490282924985883e+09);
INSERT INTO "revisions" VALUES(4,13,6,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"You need to run the tests.","key":"purpose","as_of":"2026-12-31T02:41:42.913949Z"}},{"op":"add","lesson":{"id":2,"section":"Situation","text":"A user asked: “Run the tests.”","key":"request:db3efb3b","as_of":"2026-12-31T02:41:42.913949Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"`make test` has worked here.","key":"command:68056a2a","as_of":"2026-12-31T02:41:42.913949Z"}}]','{"order":[1,2,3],"linked":[[0,8,false],[1,8,true],[2,8,true],[3,8,true]]}',NULL,NULL,1.7986849030110301971e+09);
INSERT INTO "revisions" VALUES(5,14,7,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"You need to build the project.","key":"purpose","as_of":"2026-01-04T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Situation","text":"A user asked: “Build the project.”","key":"request:cbb09b77","as_of":"2026-01-04T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"`make build` has worked here.","key":"command:4f843b84","as_of":"2026-01-04T09:00:00Z"}}]','{"order":[1,2,3],"linked":[[0,10,false],[1,10,true],[2,10,true],[3,10,true]]}',NULL,NULL,1.79868490302369832996e+09);
INSERT INTO "revisions" VALUES(7,15,NULL,NULL,'forget','[]','{"remark":"a session was forgotten; lessons erased: 3"}',NULL,NULL,1.79868490324425983435e+09);
INSERT INTO "revisions" VALUES(8,20,10,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Approach","text":"Offer the customer a receipt.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","as_of":"2026-01-10T09:00:00Z"}}]','{"order":[1,2,3,4,5],"linked":[[0,19,false],[1,19,true],[2,19,true],[3,19,true],[4,19,true],[5,19,true]]}',NULL,NULL,1798684904.31085);
INSERT INTO "revisions" VALUES(9,23,12,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A parcel was not collected.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","as_of":"2026-01-10T09:00:00Z"}}]','{"order":[1,2,3,4],"linked":[[0,22,false],[1,22,true],[2,22,true],[3,22,true],[4,22,true]]}',NULL,NULL,1.79868490442945051189e+09);
INSERT INTO "revisions" VALUES(10,20,NULL,NULL,'hand','[{"op":"add","lesson":{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true}}]','{"order":[1,6,2,3,4,5]}',NULL,NULL,1.79868490451645588875e+09);
INSERT INTO "revisions" VALUES(11,20,14,NULL,'llm','[{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":1,"as_of":"2026-01-11T09:00:00Z"}}]','{"linked":[[0,25,false],[2,25,false]]}',NULL,NULL,1.79868490452807593344e+09);
INSERT INTO "revisions" VALUES(12,20,15,NULL,'pin','[{"op":"pin","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"}}]','{"remark":"pins L3"}',NULL,NULL,1.79868490459259653098e+09);
INSERT INTO "revisions" VALUES(13,20,17,NULL,'llm','[{"op":"add","lesson":{"id":7,"section":"Approach","text":"Tell the customer when the van leaves.","as_of":"2026-01-12T09:00:00Z"}}]','{"order":[1,6,2,3,4,7,5]}',NULL,'pending',1.79868490479361486434e+09);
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
	head TEXT, 
	used TEXT, 
	deleted BOOLEAN NOT NULL, 
	created_at DOUBLE NOT NULL, 
	updated_at DOUBLE NOT NULL, 
	UNIQUE (scope_id, folded), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id)
);
INSERT INTO "sessions" VALUES(1,1,'lost','lost',3,NULL,NULL,0,1.79868490270492625239e+09,1.79868490270650100704e+09);
INSERT INTO "sessions" VALUES(2,2,'s0','s0',3,'24094c4dfdc5cc8c1f7e167eed1844c9',NULL,0,1.79868490274206304551e+09,1.7986849027423944473e+09);
INSERT INTO "sessions" VALUES(3,2,'live','live',1,NULL,NULL,0,1.79868490290142869951e+09,1.79868490290295147894e+09);
INSERT INTO "sessions" VALUES(4,3,'claude','claude',2,'eaf51f215f34f953a12af6403d18707e',NULL,0,1.79868490292925763129e+09,1.79868490293054771426e+09);
INSERT INTO "sessions" VALUES(5,3,'codex','codex',2,'e389844e561824bbe575c75e573f14a8',NULL,0,1.79868490294434189794e+09,1.79868490294490861896e+09);
INSERT INTO "sessions" VALUES(6,3,'','/6',3,NULL,NULL,1,1.79868490294902253151e+09,1.79868490294945335391e+09);
INSERT INTO "sessions" VALUES(7,4,'accept_parcel','accept_parcel',6,NULL,NULL,0,1.79868490342776155476e+09,1.79868490342983841897e+09);
INSERT INTO "sessions" VALUES(8,4,'return_parcel','return_parcel',6,NULL,NULL,0,1.7986849043758893013e+09,1.79868490437654447557e+09);
INSERT INTO "sessions" VALUES(9,4,'again','again',6,NULL,NULL,0,1.79868490448078918461e+09,1.7986849044816272258e+09);
INSERT INTO "sessions" VALUES(10,4,'open','open',2,NULL,NULL,0,1.79868490457789921761e+09,1.79868490457845115661e+09);
INSERT INTO "sessions" VALUES(11,4,'reviewed','reviewed',6,NULL,NULL,0,1.79868490467009854317e+09,1.79868490467171502113e+09);
INSERT INTO "sessions" VALUES(12,2,'owed','owed',3,NULL,NULL,0,1.79868490485875868797e+09,1.79868490486045885085e+09);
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
INSERT INTO "steps" VALUES(1,'trajectory','{"lock_wait_ms": 0.15250599994942604, "trajectories_created": 1, "memory_apply_ms": 5.24629400001686, "total_ms": 29.8004150390625, "post_apply_ms": 20.13397216796875}','[]',NULL,NULL,1.79868490280611157414e+09);
INSERT INTO "steps" VALUES(2,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.29225799994492263, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 6.948933000103352, "total_ms": 31.101465225219727, "post_apply_ms": 20.13397216796875}','[]',NULL,NULL,1.79868490282179021837e+09);
INSERT INTO "steps" VALUES(3,'trajectory','{"lock_wait_ms": 0.15933800000311749, "trajectories_created": 1, "memory_apply_ms": 6.723750999981348, "total_ms": 22.62890338897705, "post_apply_ms": 9.6815824508667}','[]',NULL,NULL,1.79868490297294974329e+09);
INSERT INTO "steps" VALUES(4,'trajectory','{"lock_wait_ms": 0.1572240000768943, "trajectories_created": 1, "memory_apply_ms": 1.9151670001065213, "total_ms": 14.667630195617676, "post_apply_ms": 9.6815824508667}','[]',NULL,NULL,1.79868490298805642126e+09);
INSERT INTO "steps" VALUES(5,'trajectory','{"lock_wait_ms": 0.19530600002326537, "trajectories_created": 1, "memory_apply_ms": 1.5444220000517817, "total_ms": 13.508439064025879, "post_apply_ms": 9.6815824508667}','[]',NULL,NULL,1.79868490299420452117e+09);
INSERT INTO "steps" VALUES(6,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.5360830000427086, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 8.380693999924915, "total_ms": 22.44436740875244, "post_apply_ms": 9.6815824508667}','[]',NULL,NULL,1.79868490300271892555e+09);
INSERT INTO "steps" VALUES(7,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.7884560000093188, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 5.235294000158319, "total_ms": 18.055319786071777, "post_apply_ms": 9.6815824508667}','[]',NULL,NULL,1.798684903017670393e+09);
INSERT INTO "steps" VALUES(8,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.36299999987932097, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 5.44161100015117, "total_ms": 17.86649227142334, "post_apply_ms": 9.6815824508667}','[]',NULL,NULL,1.79868490302781152724e+09);
INSERT INTO "steps" VALUES(9,'trajectory','{"calls": 1, "input_tokens": 666, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 38.39593300017441, "lock_wait_ms": 0.368060000027981, "trajectories_created": 1, "memory_apply_ms": 10.327029000109178, "total_ms": 802.9708862304688, "post_apply_ms": 19.011735916137695}','[]',NULL,NULL,1.79868490348093080523e+09);
INSERT INTO "steps" VALUES(10,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.5187809999824822, "calls": 1, "input_tokens": 733, "output_tokens": 148, "cached_tokens": 0, "llm_ms": 5.707306999966022, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 13.44191199996203, "total_ms": 62.56818771362305, "post_apply_ms": 19.011735916137695}','[]',NULL,NULL,1.79868490427412223812e+09);
INSERT INTO "steps" VALUES(11,'trajectory','{"calls": 1, "input_tokens": 666, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 4.895658000123149, "lock_wait_ms": 0.21092499991937075, "trajectories_created": 1, "memory_apply_ms": 2.2756819998903666, "total_ms": 26.421546936035156, "post_apply_ms": 16.350746154785156}','[]',NULL,NULL,1.79868490440605878826e+09);
INSERT INTO "steps" VALUES(12,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.3334150001137459, "calls": 1, "input_tokens": 823, "output_tokens": 121, "cached_tokens": 0, "llm_ms": 3.67323899990879, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 3.5051140000632586, "total_ms": 26.60059928894043, "post_apply_ms": 16.350746154785156}','[]',NULL,NULL,1.79868490442057251928e+09);
INSERT INTO "steps" VALUES(13,'trajectory','{"calls": 1, "input_tokens": 666, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 3.387594000059835, "lock_wait_ms": 0.17180199984068167, "trajectories_created": 1, "memory_apply_ms": 1.9425279999722989, "total_ms": 24.7957706451416, "post_apply_ms": 17.090559005737305}','[]',NULL,NULL,1.79868490450272488587e+09);
INSERT INTO "steps" VALUES(14,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.3208010000435024, "calls": 1, "input_tokens": 916, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 3.424533000043084, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 3.4915080000246235, "total_ms": 32.32264518737793, "post_apply_ms": 17.090559005737305}','[]',NULL,NULL,1.79868490451430749891e+09);
INSERT INTO "steps" VALUES(15,'other','{}','[]',NULL,NULL,1.79868490459215044975e+09);
INSERT INTO "steps" VALUES(16,'trajectory','{"calls": 1, "input_tokens": 666, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 7.881087999976444, "lock_wait_ms": 0.20586499999808439, "trajectories_created": 1, "memory_apply_ms": 7.796208999934606, "total_ms": 64.57078456878662, "post_apply_ms": 14.697670936584473}','[]',NULL,NULL,1.79868490471486353879e+09);
INSERT INTO "steps" VALUES(17,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.3541139999470033, "calls": 1, "input_tokens": 919, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 3.339743999958955, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 6.165176000195061, "total_ms": 40.45450687408447, "post_apply_ms": 14.697670936584473}','[]','Its edits wait for approval; `ov review` shows them.',NULL,1.79868490477056026458e+09);
CREATE TABLE task_steps (
	task_id TEXT NOT NULL, 
	step_id INTEGER NOT NULL, 
	PRIMARY KEY (task_id, step_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id), 
	FOREIGN KEY(step_id) REFERENCES steps (id)
);
INSERT INTO "task_steps" VALUES('6c63f8adccf342e0',1);
INSERT INTO "task_steps" VALUES('6c63f8adccf342e0',2);
INSERT INTO "task_steps" VALUES('fec15d11064f4f15',3);
INSERT INTO "task_steps" VALUES('b25b41b6a65f46f9',4);
INSERT INTO "task_steps" VALUES('1c9ae47971ad4556',5);
INSERT INTO "task_steps" VALUES('fec15d11064f4f15',6);
INSERT INTO "task_steps" VALUES('b25b41b6a65f46f9',7);
INSERT INTO "task_steps" VALUES('1c9ae47971ad4556',8);
INSERT INTO "task_steps" VALUES('fb85878c11e34533',9);
INSERT INTO "task_steps" VALUES('fb85878c11e34533',10);
INSERT INTO "task_steps" VALUES('5be562cfe5ee462c',11);
INSERT INTO "task_steps" VALUES('5be562cfe5ee462c',12);
INSERT INTO "task_steps" VALUES('268dacb4518545d7',13);
INSERT INTO "task_steps" VALUES('268dacb4518545d7',14);
INSERT INTO "task_steps" VALUES('2f0c97b7c3b44932',16);
INSERT INTO "task_steps" VALUES('2f0c97b7c3b44932',17);
CREATE TABLE tasks (
	id TEXT NOT NULL, 
	scope_id INTEGER NOT NULL, 
	session_id INTEGER NOT NULL, 
	archive_id INTEGER NOT NULL, 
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
INSERT INTO "tasks" VALUES('cda36b7dbd2f4d0c',1,1,1,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,0,NULL,NULL,NULL,NULL,1,1.7986849027110693455e+09,1.7986849027110693455e+09,1.79868490271292471886e+09);
INSERT INTO "tasks" VALUES('6c63f8adccf342e0',2,2,2,'b8e1d1f93a9942b0',1,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,2,1.79868490274416565895e+09,1.79868490274416565895e+09,1.79868490288029575343e+09);
INSERT INTO "tasks" VALUES('fec15d11064f4f15',3,4,3,'8a7650da5bf54320',1,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,3,1.79868490293469905855e+09,1.79868490293469905855e+09,1.79868490310214662556e+09);
INSERT INTO "tasks" VALUES('b25b41b6a65f46f9',3,5,4,'8a7650da5bf54320',1,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,4,1.79868490294591450691e+09,1.79868490294591450691e+09,1.7986849031030261517e+09);
INSERT INTO "tasks" VALUES('1c9ae47971ad4556',3,6,5,'8a7650da5bf54320',1,'builtin','per_trajectory',5,0,0,0,NULL,'cancelled','done',0,1,NULL,NULL,NULL,NULL,6,1.79868490295063471794e+09,1.79868490295063471794e+09,1.79868490323080730433e+09);
INSERT INTO "tasks" VALUES('fb85878c11e34533',4,7,6,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,7,1.79868490343655943871e+09,1.79868490343655943871e+09,1.7986849043648078442e+09);
INSERT INTO "tasks" VALUES('5be562cfe5ee462c',4,8,7,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,8,1.79868490438209748267e+09,1.79868490438209748267e+09,1.79868490446902322766e+09);
INSERT INTO "tasks" VALUES('268dacb4518545d7',4,9,8,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,9,1.79868490448618698115e+09,1.79868490448618698115e+09,1.79868490456923961636e+09);
INSERT INTO "tasks" VALUES('2f0c97b7c3b44932',4,11,9,NULL,0,'llm','per_trajectory',5,1,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,10,1.79868490467763471598e+09,1.79868490467763471598e+09,1.79868490483161497118e+09);
INSERT INTO "tasks" VALUES('4a26319edf804bc2',2,12,10,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'pending','extract',0,0,NULL,NULL,NULL,NULL,NULL,1.79868490486664986613e+09,1.79868490486664986613e+09,1.79868490486664986613e+09);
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
INSERT INTO "trajectories" VALUES(2,'cda36b7dbd2f4d0c','{"name":"renew_permit","task":"Please renew permit.","outcome":"success","steps":["`renew_permit`"],"tools":["renew_permit"],"first_message":1,"last_message":2}',0,'done',0);
INSERT INTO "trajectories" VALUES(5,'6c63f8adccf342e0','{"name":"ship_parcel","task":"Please ship parcel.","outcome":"success","steps":["`ship_parcel`"],"tools":["ship_parcel"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"purpose","text":"The task calls for `ship_parcel`."},{"section":"Situation","key":"request:8f15e37d","text":"A user asked: “Please ship parcel.”"},{"section":"Approach","key":"call","text":"Call `ship_parcel`."}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(8,'fec15d11064f4f15','{"name":"run_tests","task":"Run the tests.","outcome":"success","steps":["`make test`"],"tools":["Bash"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"purpose","text":"You need to run the tests."},{"section":"Situation","key":"request:db3efb3b","text":"A user asked: “Run the tests.”"},{"section":"Approach","key":"command:68056a2a","text":"`make test` has worked here."}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(10,'b25b41b6a65f46f9','{"name":"build_project","task":"Build the project.","outcome":"success","steps":["`make build`"],"tools":["shell"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"purpose","text":"You need to build the project."},{"section":"Situation","key":"request:cbb09b77","text":"A user asked: “Build the project.”"},{"section":"Approach","key":"command:4f843b84","text":"`make build` has worked here."}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(12,'1c9ae47971ad4556','',1,'done',0);
INSERT INTO "trajectories" VALUES(19,'fb85878c11e34533','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
INSERT INTO "trajectories" VALUES(22,'5be562cfe5ee462c','{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
INSERT INTO "trajectories" VALUES(25,'268dacb4518545d7','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
INSERT INTO "trajectories" VALUES(27,'2f0c97b7c3b44932','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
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
CREATE INDEX ix_hand_edits_problem ON hand_edits (problem);
CREATE INDEX ix_documents_harmful ON documents (harmful);
CREATE INDEX ix_documents_parent_id ON documents (parent_id);
CREATE INDEX documents_by_change ON documents (scope_id, kind, change);
CREATE INDEX ix_documents_dirty ON documents (dirty);
CREATE INDEX ix_staged_created_at ON staged (created_at);
CREATE INDEX ix_origins_document_id ON origins (document_id);
CREATE INDEX ix_archives_filed ON archives (filed);
CREATE INDEX ix_revisions_card_id ON revisions (card_id);
CREATE INDEX revisions_by_review ON revisions (review, card_id);
CREATE INDEX ix_revisions_step_id ON revisions (step_id);
CREATE INDEX ix_revisions_import_id ON revisions (import_id);
CREATE INDEX messages_by_archive ON messages (archive_id, session_id, seq);
CREATE INDEX ix_tasks_retry_at ON tasks (retry_at);
CREATE INDEX tasks_by_scope ON tasks (scope_id, status);
CREATE INDEX tasks_by_import ON tasks (import_id, status);
CREATE INDEX tasks_by_phase ON tasks (phase, finished, paused, bulk, archive_id);
CREATE INDEX ix_tasks_session_id ON tasks (session_id);
CREATE INDEX ix_tasks_finished ON tasks (finished);
CREATE INDEX trajectories_by_task ON trajectories (task_id, state);
CREATE INDEX trajectories_by_state ON trajectories (state, bulk, id);
CREATE INDEX card_sources_by_date ON card_sources (card_id, occurred_at, trajectory_id);
CREATE INDEX card_sources_by_trajectory ON card_sources (trajectory_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('documents',27);
INSERT INTO "sqlite_sequence" VALUES('requests',2);
INSERT INTO "sqlite_sequence" VALUES('sessions',12);
INSERT INTO "sqlite_sequence" VALUES('archives',10);
INSERT INTO "sqlite_sequence" VALUES('revisions',13);
COMMIT;

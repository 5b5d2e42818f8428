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
INSERT INTO "api_keys" VALUES('b73ed63b','9e72d0e6dcdde887ed0bf1fbb48c6e545d875c10741a14135cb4cf7e28825a14','default','deploys',1.79868489820666575427e+09);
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
Outcome: success',1.79868489773171401019e+09,NULL,1);
INSERT INTO "archives" VALUES(2,2,1,'b6f31f0c4bcfaed12d7755aa5b58a037',NULL,'The user said: “Please ship parcel.”
The agent''s last changes: ship_parcel {}
The agent''s last reply: “Done.”',1767571200.0,'49ffc01d49f87465e66a4345361a9338
f80db5a153d7cfc88cdd0537b55b21fe
d5f8aa6384ffe9672462252542428b3b
24094c4dfdc5cc8c1f7e167eed1844c9',1);
INSERT INTO "archives" VALUES(3,4,1,'7a8df2a794ea2a2ba747a9ab8e523867',NULL,'The user said: “Run the tests.”
The agent''s last changes: make test',1.79868489804408907897e+09,'f17e50db1e1e39383996dd15833457f6
323cc7fa43d2adfb7e15ff07be0948a6
eaf51f215f34f953a12af6403d18707e',1);
INSERT INTO "archives" VALUES(4,5,1,'876702bfe3456fa2049f45a990f95630',NULL,'The user said: “Build the project.”
The agent''s last changes: make build',1767517200.0,'a16812ee48c77dcaf3f45275b0b82ac2
5574e1ca693de190f57ac507c89fbdf9
e389844e561824bbe575c75e573f14a8',1);
INSERT INTO "archives" VALUES(5,6,1,'92b9616950011223feccdd6491ccfa21',NULL,'The user said: “Please open vault.”
The agent''s last changes: open_vault {}
The agent''s last reply: “Done.”',1798684898.0444,'a722b0d893a5376c2f6aaf8e77f65b24
b89049e0d502e814701c6f04e19e14c1
9581a70c13fc66150cf1b43fc25c14e3
6095f5b8a937527ba3261f7dd4714423',1);
INSERT INTO "archives" VALUES(6,7,1,'4df6004b97d45b8fae8223e6d359db54','success','The agent called accept_parcel.',1768035600.0,NULL,1);
INSERT INTO "archives" VALUES(7,8,1,'cee64c5594f097090e3b27231a176948','success','The agent called return_parcel.',1768035600.0,NULL,1);
INSERT INTO "archives" VALUES(8,9,1,'71d9d0b992d10a1efdb752a2d0c2f8f1','success','The agent called accept_parcel.',1768122000.0,NULL,1);
INSERT INTO "archives" VALUES(9,11,1,'b6f31f0c4bcfaed12d7755aa5b58a037',NULL,NULL,1767690000.0,NULL,0);
CREATE TABLE card_sources (
	card_id INTEGER NOT NULL, 
	trajectory_id INTEGER NOT NULL, 
	fallback BOOLEAN NOT NULL, 
	occurred_at DOUBLE NOT NULL, 
	PRIMARY KEY (card_id, trajectory_id), 
	FOREIGN KEY(card_id) REFERENCES cards (id), 
	FOREIGN KEY(trajectory_id) REFERENCES trajectories (id)
);
INSERT INTO "card_sources" VALUES(2,1,0,1798684897.0);
INSERT INTO "card_sources" VALUES(4,3,0,1767571200.0);
INSERT INTO "card_sources" VALUES(8,5,0,1.79868489804408907897e+09);
INSERT INTO "card_sources" VALUES(9,6,0,1767517200.0);
INSERT INTO "card_sources" VALUES(10,7,0,1798684898.0444);
INSERT INTO "card_sources" VALUES(12,11,0,1768035600.0);
INSERT INTO "card_sources" VALUES(14,13,0,1768035600.0);
INSERT INTO "card_sources" VALUES(12,15,0,1768122000.0);
CREATE TABLE cards (
	id INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	written_state TEXT, 
	successor_id INTEGER, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES documents (id), 
	FOREIGN KEY(successor_id) REFERENCES documents (id)
);
INSERT INTO "cards" VALUES(2,'{"name":"renew_permit","lessons":[{"id":1,"section":"Situation","text":"The task calls for `renew_permit`."},{"id":2,"section":"Situation","text":"A user asked: “Please renew permit.”"},{"id":3,"section":"Approach","text":"Call `renew_permit`."}],"next_id":4,"learners":["builtin"]}','{"name":"renew_permit","lessons":[{"id":1,"section":"Situation","text":"The task calls for `renew_permit`."},{"id":2,"section":"Situation","text":"A user asked: “Please renew permit.”"},{"id":3,"section":"Approach","text":"Call `renew_permit`."}]}',NULL);
INSERT INTO "cards" VALUES(4,'{"name":"ship_parcel","lessons":[{"id":1,"section":"Situation","text":"The task calls for `ship_parcel`.","key":"purpose","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":2,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":3,"section":"Approach","text":"Call `ship_parcel`.","key":"call","support":1,"as_of":"2026-01-05T00:00:00Z"}],"next_id":4,"learners":["builtin"]}','{"name":"ship_parcel","lessons":[{"id":1,"section":"Situation","text":"The task calls for `ship_parcel`.","key":"purpose","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":2,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":3,"section":"Approach","text":"Call `ship_parcel`.","key":"call","support":1,"as_of":"2026-01-05T00:00:00Z"}],"next_id":4,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(8,'{"name":"run_tests","lessons":[{"id":1,"section":"Situation","text":"You need to run the tests.","key":"purpose","support":1,"as_of":"2026-12-31T02:41:38.044089Z"},{"id":2,"section":"Situation","text":"A user asked: “Run the tests.”","key":"request:db3efb3b","support":1,"as_of":"2026-12-31T02:41:38.044089Z"},{"id":3,"section":"Approach","text":"`make test` has worked here.","key":"command:68056a2a","support":1,"as_of":"2026-12-31T02:41:38.044089Z"}],"next_id":4,"learners":["builtin"]}','{"name":"run_tests","lessons":[{"id":1,"section":"Situation","text":"You need to run the tests.","key":"purpose","support":1,"as_of":"2026-12-31T02:41:38.044089Z"},{"id":2,"section":"Situation","text":"A user asked: “Run the tests.”","key":"request:db3efb3b","support":1,"as_of":"2026-12-31T02:41:38.044089Z"},{"id":3,"section":"Approach","text":"`make test` has worked here.","key":"command:68056a2a","support":1,"as_of":"2026-12-31T02:41:38.044089Z"}],"next_id":4,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(9,'{"name":"build_project","lessons":[{"id":1,"section":"Situation","text":"You need to build the project.","key":"purpose","support":1,"as_of":"2026-01-04T09:00:00Z"},{"id":2,"section":"Situation","text":"A user asked: “Build the project.”","key":"request:cbb09b77","support":1,"as_of":"2026-01-04T09:00:00Z"},{"id":3,"section":"Approach","text":"`make build` has worked here.","key":"command:4f843b84","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":4,"learners":["builtin"]}','{"name":"build_project","lessons":[{"id":1,"section":"Situation","text":"You need to build the project.","key":"purpose","support":1,"as_of":"2026-01-04T09:00:00Z"},{"id":2,"section":"Situation","text":"A user asked: “Build the project.”","key":"request:cbb09b77","support":1,"as_of":"2026-01-04T09:00:00Z"},{"id":3,"section":"Approach","text":"`make build` has worked here.","key":"command:4f843b84","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":4,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(10,'{"name":"open_vault","lessons":[{"id":1,"section":"Situation","text":"The task calls for `open_vault`.","key":"purpose","support":1,"as_of":"2026-12-31T02:41:38.044400Z"},{"id":2,"section":"Situation","text":"A user asked: “Please open vault.”","key":"request:9fc35bf9","support":1,"as_of":"2026-12-31T02:41:38.044400Z"},{"id":3,"section":"Approach","text":"Call `open_vault`.","key":"call","support":1,"as_of":"2026-12-31T02:41:38.044400Z"}],"next_id":4,"learners":["builtin"]}','{"name":"open_vault","lessons":[{"id":1,"section":"Situation","text":"The task calls for `open_vault`.","key":"purpose","support":1,"as_of":"2026-12-31T02:41:38.044400Z"},{"id":2,"section":"Situation","text":"A user asked: “Please open vault.”","key":"request:9fc35bf9","support":1,"as_of":"2026-12-31T02:41:38.044400Z"},{"id":3,"section":"Approach","text":"Call `open_vault`.","key":"call","support":1,"as_of":"2026-12-31T02:41:38.044400Z"}],"next_id":4,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(12,'{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":7,"learners":["llm"]}','{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":7,"learners":["llm"]}',NULL);
INSERT INTO "cards" VALUES(14,'{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}','{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}',NULL);
CREATE TABLE counters (
	name TEXT NOT NULL, 
	value INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "counters" VALUES('finished',8);
INSERT INTO "counters" VALUES('change',25);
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
	UNIQUE (scope_id, kind, name), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id), 
	UNIQUE (change)
);
INSERT INTO "documents" VALUES(1,1,'trajectory','renew_permit-ce29df6162f8','---
name: renew_permit
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T02:41:37+00:00''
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
','[{"name":"renew_permit","task":"Please renew permit.","outcome":"success","tools":["renew_permit"]}]',1798684897.0,1,'df8439f077d279b4dfcb46f990b0bb87',0);
INSERT INTO "documents" VALUES(2,1,'experience','renew_permit','---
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
','[{"name":"renew_permit","task":"Please renew permit.","outcome":"success","tools":["renew_permit"]}]',1798684897.0,4,'318fa320fb27f137dba04560d601711b',0);
INSERT INTO "documents" VALUES(3,2,'trajectory','ship_parcel-f3aecf97d9a8','---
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
','[{"name":"ship_parcel","task":"Please ship parcel.","outcome":"success","tools":["ship_parcel"]}]',1767571200.0,5,'2b3c90ff94f7a0557cb349453c6ac5cd',0);
INSERT INTO "documents" VALUES(4,2,'experience','ship_parcel','---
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
','[{"name":"ship_parcel","task":"Please ship parcel.","outcome":"success","tools":["ship_parcel"]}]',1767571200.0,7,'1803eb65d0202efab353a34ab3d7bc62',0);
INSERT INTO "documents" VALUES(5,3,'trajectory','run_tests-04bf1f46ad6f','---
name: run_tests
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T02:41:38+00:00''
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
','[{"name":"run_tests","task":"Run the tests.","outcome":"success","tools":["Bash"]}]',1.79868489804408907897e+09,8,'1264b0cba4d02c62df087e4bbb1e949a',0);
INSERT INTO "documents" VALUES(6,3,'trajectory','build_project-0f41388d1587','---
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
','[{"name":"build_project","task":"Build the project.","outcome":"success","tools":["shell"]}]',1767517200.0,9,'4aa03add515c6dc7de45df301537c354',0);
INSERT INTO "documents" VALUES(7,3,'trajectory','open_vault-9cbb0488195e','---
name: open_vault
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T02:41:38+00:00''
archive: viking://user/default/sessions/secret/history/archive_001
messages:
  first: 1
  last: 2
tools:
- open_vault
---

## Task

Please open vault.

## Steps

1. `open_vault`
','[{"name":"open_vault","task":"Please open vault.","outcome":"success","tools":["open_vault"]}]',1798684898.0444,10,'6fc1f6e311c4c8fd33f868eac8af9622',0);
INSERT INTO "documents" VALUES(8,3,'experience','run_tests','---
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
','[{"name":"run_tests","task":"Run the tests.","outcome":"success","tools":["Bash"]}]',1.79868489804408907897e+09,12,'1bfb83e1a16476cfa0affd00a8ae4d20',0);
INSERT INTO "documents" VALUES(9,3,'experience','build_project','---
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
','[{"name":"build_project","task":"Build the project.","outcome":"success","tools":["shell"]}]',1767517200.0,14,'91f38ef3778f724ddee343cce278f00d',0);
INSERT INTO "documents" VALUES(10,3,'experience','open_vault','---
name: open_vault
kind: experience
learner: builtin
source_count: 1
source_trajectories:
- viking://user/default/memories/trajectories/open_vault-9cbb0488195e.md
---

## Situation

- The task calls for `open_vault`.
- A user asked: “Please open vault.”

## Approach

- Call `open_vault`.

## Reflect
','[{"name":"open_vault","task":"Please open vault.","outcome":"success","tools":["open_vault"]}]',1798684898.0444,16,'c7183203e981fefe83ee9ff210a9ef42',0);
INSERT INTO "documents" VALUES(11,4,'trajectory','accept_parcel-123199f90de6','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768035600.0,17,'e3fae859534e78a45059ee56c3a6c5b5',0);
INSERT INTO "documents" VALUES(12,4,'experience','accept_parcel','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]},{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768122000.0,25,'fcf29b7e30ae649213ed54829831f108',0);
INSERT INTO "documents" VALUES(13,4,'trajectory','return_parcel-8f0b83990420','---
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
','[{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"]}]',1768035600.0,20,'ece460e818bf874c578fab2911d32384',0);
INSERT INTO "documents" VALUES(14,4,'experience','return_parcel','---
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
','[{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"]}]',1768035600.0,22,'18bd7c3e601a5c8d074313b09df85862',0);
INSERT INTO "documents" VALUES(15,4,'trajectory','accept_parcel-ad388efabf8f','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768122000.0,23,'36f703ed8bc8eb4d8a52049b37ca48f6',0);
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
INSERT INTO "imports" VALUES('7840a6aabba34376','default','default','done',1.79868489802240872385e+09,1.79868489791024923326e+09);
INSERT INTO "imports" VALUES('17ea4795ed9d4235','default','default','done',1.79868489819577693934e+09,1.79868489804954743383e+09);
CREATE TABLE lesson_sources (
	card_id INTEGER NOT NULL, 
	lesson_id INTEGER NOT NULL, 
	trajectory_id INTEGER NOT NULL, 
	wrote BOOLEAN NOT NULL, 
	PRIMARY KEY (card_id, lesson_id, trajectory_id), 
	FOREIGN KEY(card_id) REFERENCES cards (id), 
	FOREIGN KEY(trajectory_id) REFERENCES trajectories (id)
);
INSERT INTO "lesson_sources" VALUES(4,1,3,1);
INSERT INTO "lesson_sources" VALUES(4,2,3,1);
INSERT INTO "lesson_sources" VALUES(4,3,3,1);
INSERT INTO "lesson_sources" VALUES(8,1,5,1);
INSERT INTO "lesson_sources" VALUES(8,2,5,1);
INSERT INTO "lesson_sources" VALUES(8,3,5,1);
INSERT INTO "lesson_sources" VALUES(9,1,6,1);
INSERT INTO "lesson_sources" VALUES(9,2,6,1);
INSERT INTO "lesson_sources" VALUES(9,3,6,1);
INSERT INTO "lesson_sources" VALUES(10,1,7,1);
INSERT INTO "lesson_sources" VALUES(10,2,7,1);
INSERT INTO "lesson_sources" VALUES(10,3,7,1);
INSERT INTO "lesson_sources" VALUES(12,1,11,1);
INSERT INTO "lesson_sources" VALUES(12,2,11,1);
INSERT INTO "lesson_sources" VALUES(12,3,11,1);
INSERT INTO "lesson_sources" VALUES(12,4,11,1);
INSERT INTO "lesson_sources" VALUES(12,5,11,1);
INSERT INTO "lesson_sources" VALUES(14,1,13,1);
INSERT INTO "lesson_sources" VALUES(14,2,13,1);
INSERT INTO "lesson_sources" VALUES(14,3,13,1);
INSERT INTO "lesson_sources" VALUES(14,4,13,1);
INSERT INTO "lesson_sources" VALUES(12,2,15,0);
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
INSERT INTO "messages" VALUES(4,1,3,0,'{"role":"user","parts":[{"text":"Run the tests."}],"created_at":"2026-12-31T02:41:38.044089Z"}');
INSERT INTO "messages" VALUES(4,2,3,0,'{"role":"assistant","parts":[{"call_id":"t1","name":"Bash","input":{"command":"make test"},"output":"12 passed"}],"created_at":"2026-12-31T02:41:38.044089Z"}');
INSERT INTO "messages" VALUES(5,1,4,0,'{"role":"user","parts":[{"text":"Build the project."}],"created_at":"2026-01-04T09:00:00Z"}');
INSERT INTO "messages" VALUES(5,2,4,0,'{"role":"assistant","parts":[{"call_id":"c1","name":"shell","input":{"command":["bash","-lc","make build"]},"output":"Exit code: 0\nOutput:\nbuilt","status":"succeeded"}],"created_at":"2026-01-04T09:00:00Z"}');
INSERT INTO "messages" VALUES(6,1,5,0,'{"role":"user","parts":[{"text":"Please open vault."}],"created_at":"2026-12-31T02:41:38.044400Z"}');
INSERT INTO "messages" VALUES(6,2,5,0,'{"role":"assistant","parts":[{"call_id":"c1","name":"open_vault","input":{},"output":"ok"}],"created_at":"2026-12-31T02:41:38.044400Z"}');
INSERT INTO "messages" VALUES(6,3,5,0,'{"role":"assistant","parts":[{"text":"Done."}],"created_at":"2026-12-31T02:41:38.044400Z"}');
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
INSERT INTO "messages" VALUES(11,1,9,0,'{"role":"user","parts":[{"text":"Please ship parcel."}],"created_at":"2026-01-06T09:00:00Z"}');
INSERT INTO "messages" VALUES(11,2,9,0,'{"role":"assistant","parts":[{"call_id":"c1","name":"ship_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(11,3,9,0,'{"role":"assistant","parts":[{"text":"Done."}]}');
CREATE TABLE meta (
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "meta" VALUES('ledger_id','674c114d0c454664a561e4114297dff4');
INSERT INTO "meta" VALUES('format','2');
CREATE TABLE revision_trajectories (
	revision_id INTEGER NOT NULL, 
	trajectory_id INTEGER NOT NULL, 
	role TEXT NOT NULL, 
	PRIMARY KEY (revision_id, trajectory_id), 
	FOREIGN KEY(revision_id) REFERENCES revisions (id), 
	FOREIGN KEY(trajectory_id) REFERENCES trajectories (id)
);
INSERT INTO "revision_trajectories" VALUES(3,3,'source');
INSERT INTO "revision_trajectories" VALUES(4,5,'source');
INSERT INTO "revision_trajectories" VALUES(5,6,'source');
INSERT INTO "revision_trajectories" VALUES(6,7,'source');
INSERT INTO "revision_trajectories" VALUES(7,11,'source');
INSERT INTO "revision_trajectories" VALUES(8,13,'source');
INSERT INTO "revision_trajectories" VALUES(10,15,'source');
CREATE TABLE revisions (
	id INTEGER NOT NULL, 
	card_id INTEGER NOT NULL, 
	step_id INTEGER, 
	author TEXT NOT NULL, 
	changes TEXT NOT NULL, 
	supersedes_id INTEGER, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(card_id) REFERENCES cards (id), 
	FOREIGN KEY(step_id) REFERENCES steps (id), 
	FOREIGN KEY(supersedes_id) REFERENCES cards (id)
);
INSERT INTO "revisions" VALUES(1,2,NULL,'hand','[{"op":"carry","lesson":{"id":1,"section":"Situation","text":"The task calls for `renew_permit`."}},{"op":"carry","lesson":{"id":2,"section":"Situation","text":"A user asked: “Please renew permit.”"}},{"op":"carry","lesson":{"id":3,"section":"Approach","text":"Call `renew_permit`."}}]',NULL,1.79868489790370655054e+09);
INSERT INTO "revisions" VALUES(2,2,NULL,'hand','[]',NULL,1.79868489790617918974e+09);
INSERT INTO "revisions" VALUES(3,4,2,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"The task calls for `ship_parcel`.","key":"purpose","as_of":"2026-01-05T00:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","as_of":"2026-01-05T00:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"Call `ship_parcel`.","key":"call","as_of":"2026-01-05T00:00:00Z"}}]',NULL,1.79868489797964715959e+09);
INSERT INTO "revisions" VALUES(4,8,6,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"You need to run the tests.","key":"purpose","as_of":"2026-12-31T02:41:38.044089Z"}},{"op":"add","lesson":{"id":2,"section":"Situation","text":"A user asked: “Run the tests.”","key":"request:db3efb3b","as_of":"2026-12-31T02:41:38.044089Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"`make test` has worked here.","key":"command:68056a2a","as_of":"2026-12-31T02:41:38.044089Z"}}]',NULL,1.79868489812735366821e+09);
INSERT INTO "revisions" VALUES(5,9,7,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"You need to build the project.","key":"purpose","as_of":"2026-01-04T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Situation","text":"A user asked: “Build the project.”","key":"request:cbb09b77","as_of":"2026-01-04T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"`make build` has worked here.","key":"command:4f843b84","as_of":"2026-01-04T09:00:00Z"}}]',NULL,1.79868489813738822937e+09);
INSERT INTO "revisions" VALUES(6,10,8,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"The task calls for `open_vault`.","key":"purpose","as_of":"2026-12-31T02:41:38.044400Z"}},{"op":"add","lesson":{"id":2,"section":"Situation","text":"A user asked: “Please open vault.”","key":"request:9fc35bf9","as_of":"2026-12-31T02:41:38.044400Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"Call `open_vault`.","key":"call","as_of":"2026-12-31T02:41:38.044400Z"}}]',NULL,1.79868489814194965365e+09);
INSERT INTO "revisions" VALUES(7,12,10,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Approach","text":"Offer the customer a receipt.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","as_of":"2026-01-10T09:00:00Z"}}]',NULL,1.79868489898509049422e+09);
INSERT INTO "revisions" VALUES(8,14,12,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A parcel was not collected.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","as_of":"2026-01-10T09:00:00Z"}}]',NULL,1.79868489908161163326e+09);
INSERT INTO "revisions" VALUES(9,12,NULL,'hand','[{"op":"add","lesson":{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true}}]',NULL,1.79868489916462945938e+09);
INSERT INTO "revisions" VALUES(10,12,14,'llm','[{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":1,"as_of":"2026-01-11T09:00:00Z"}}]',NULL,1.79868489917483878135e+09);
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
INSERT INTO "seen" VALUES(3,'6095f5b8a937527ba3261f7dd4714423',6);
INSERT INTO "seen" VALUES(3,'9581a70c13fc66150cf1b43fc25c14e3',6);
INSERT INTO "seen" VALUES(3,'a16812ee48c77dcaf3f45275b0b82ac2',5);
INSERT INTO "seen" VALUES(3,'a722b0d893a5376c2f6aaf8e77f65b24',6);
INSERT INTO "seen" VALUES(3,'b89049e0d502e814701c6f04e19e14c1',6);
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
INSERT INTO "sessions" VALUES(1,1,'lost','lost',3,NULL,NULL,0,1.79868489788506650921e+09,1.79868489788673686976e+09);
INSERT INTO "sessions" VALUES(2,2,'s0','s0',3,'24094c4dfdc5cc8c1f7e167eed1844c9',NULL,0,1.79868489791800236702e+09,1.79868489791830539698e+09);
INSERT INTO "sessions" VALUES(3,2,'live','live',1,NULL,NULL,0,1798684898.03401,1.79868489803563666343e+09);
INSERT INTO "sessions" VALUES(4,3,'claude','claude',2,'eaf51f215f34f953a12af6403d18707e',NULL,0,1.79868489805716204646e+09,1.79868489805839800832e+09);
INSERT INTO "sessions" VALUES(5,3,'codex','codex',2,'e389844e561824bbe575c75e573f14a8',NULL,0,1.79868489807096219065e+09,1.79868489807126641271e+09);
INSERT INTO "sessions" VALUES(6,3,'secret','secret',3,'6095f5b8a937527ba3261f7dd4714423',NULL,0,1.79868489807689857485e+09,1.79868489807715582848e+09);
INSERT INTO "sessions" VALUES(7,4,'accept_parcel','accept_parcel',6,NULL,NULL,0,1.79868489822266149525e+09,1.79868489822492742544e+09);
INSERT INTO "sessions" VALUES(8,4,'return_parcel','return_parcel',6,NULL,NULL,0,1.79868489903784561151e+09,1.79868489903840947149e+09);
INSERT INTO "sessions" VALUES(9,4,'again','again',6,NULL,NULL,0,1.79868489912667417528e+09,1.79868489912716245648e+09);
INSERT INTO "sessions" VALUES(10,4,'open','open',2,NULL,NULL,0,1.79868489922348022457e+09,1.7986848992237873077e+09);
INSERT INTO "sessions" VALUES(11,2,'owed','owed',3,NULL,NULL,0,1.79868489924636387822e+09,1.79868489924857234956e+09);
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
INSERT INTO "steps" VALUES(1,'trajectory','{"lock_wait_ms": 0.12030499988213705, "trajectories_created": 1, "memory_apply_ms": 3.9019170001211023, "total_ms": 22.56488800048828, "post_apply_ms": 14.811038970947266}','[]',NULL,NULL,1.79868489796333885189e+09);
INSERT INTO "steps" VALUES(2,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.20288000018808816, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 5.295808000028046, "total_ms": 21.936893463134766, "post_apply_ms": 14.811038970947266}','[]',NULL,NULL,1.79868489797611641879e+09);
INSERT INTO "steps" VALUES(3,'trajectory','{"lock_wait_ms": 0.17532900005789998, "trajectories_created": 1, "memory_apply_ms": 5.599737000011373, "total_ms": 17.23027229309082, "post_apply_ms": 6.823062896728516}','[]',NULL,NULL,1.79868489809550547602e+09);
INSERT INTO "steps" VALUES(4,'trajectory','{"lock_wait_ms": 0.17691099992589443, "trajectories_created": 1, "memory_apply_ms": 1.2836339999466873, "total_ms": 11.448383331298828, "post_apply_ms": 6.823062896728516}','[]',NULL,NULL,1.79868489810780906677e+09);
INSERT INTO "steps" VALUES(5,'trajectory','{"lock_wait_ms": 0.13810900009048055, "trajectories_created": 1, "memory_apply_ms": 1.3542869999128015, "total_ms": 10.703325271606445, "post_apply_ms": 6.823062896728516}','[]',NULL,NULL,1.79868489811344742777e+09);
INSERT INTO "steps" VALUES(6,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.2541960000144172, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 8.464401000082944, "total_ms": 17.95053482055664, "post_apply_ms": 6.823062896728516}','[]',NULL,NULL,1.79868489812226033204e+09);
INSERT INTO "steps" VALUES(7,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.25302399990323465, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 2.4167149999811954, "total_ms": 10.388374328613281, "post_apply_ms": 6.823062896728516}','[]',NULL,NULL,1.79868489813512825968e+09);
INSERT INTO "steps" VALUES(8,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.22658499983663205, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 3.1234090001817094, "total_ms": 10.918378829956055, "post_apply_ms": 6.823062896728516}','[]',NULL,NULL,1.79868489813990211486e+09);
INSERT INTO "steps" VALUES(9,'trajectory','{"calls": 1, "input_tokens": 666, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 27.155523999908837, "lock_wait_ms": 0.31475900004807045, "trajectories_created": 1, "memory_apply_ms": 6.331556999839449, "total_ms": 712.766170501709, "post_apply_ms": 13.47208023071289}','[]',NULL,NULL,1798684898.25759);
INSERT INTO "steps" VALUES(10,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.3521399999044661, "calls": 1, "input_tokens": 733, "output_tokens": 148, "cached_tokens": 0, "llm_ms": 3.7798390001171356, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 11.310351000020091, "total_ms": 43.115854263305664, "post_apply_ms": 13.47208023071289}','[]',NULL,NULL,1.79868489896387553214e+09);
INSERT INTO "steps" VALUES(11,'trajectory','{"calls": 1, "input_tokens": 666, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 5.016773999841462, "lock_wait_ms": 0.2202929999839398, "trajectories_created": 1, "memory_apply_ms": 1.3194010000461276, "total_ms": 23.233532905578613, "post_apply_ms": 14.488816261291504}','[]',NULL,NULL,1.79868489906022500988e+09);
INSERT INTO "steps" VALUES(12,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.3756930000236025, "calls": 1, "input_tokens": 823, "output_tokens": 121, "cached_tokens": 0, "llm_ms": 4.393236999931105, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 3.5919259998991038, "total_ms": 24.660468101501465, "post_apply_ms": 14.488816261291504}','[]',NULL,NULL,1.79868489907324457166e+09);
INSERT INTO "steps" VALUES(13,'trajectory','{"calls": 1, "input_tokens": 666, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 5.184970000073008, "lock_wait_ms": 0.19552599997041398, "trajectories_created": 1, "memory_apply_ms": 1.5752299998439412, "total_ms": 25.294065475463867, "post_apply_ms": 15.950679779052734}','[]',NULL,NULL,1.7986848991484150886e+09);
INSERT INTO "steps" VALUES(14,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.3629089999321877, "calls": 1, "input_tokens": 916, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 3.491597999982332, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 3.7098469999818917, "total_ms": 30.531644821166992, "post_apply_ms": 15.950679779052734}','[]',NULL,NULL,1.79868489916246318818e+09);
CREATE TABLE task_steps (
	task_id TEXT NOT NULL, 
	step_id INTEGER NOT NULL, 
	PRIMARY KEY (task_id, step_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id), 
	FOREIGN KEY(step_id) REFERENCES steps (id)
);
INSERT INTO "task_steps" VALUES('d75501152677424e',1);
INSERT INTO "task_steps" VALUES('d75501152677424e',2);
INSERT INTO "task_steps" VALUES('27c66a107f484d34',3);
INSERT INTO "task_steps" VALUES('ed53c01d81904822',4);
INSERT INTO "task_steps" VALUES('51784b87626e4956',5);
INSERT INTO "task_steps" VALUES('27c66a107f484d34',6);
INSERT INTO "task_steps" VALUES('ed53c01d81904822',7);
INSERT INTO "task_steps" VALUES('51784b87626e4956',8);
INSERT INTO "task_steps" VALUES('01b6d3259ce14a85',9);
INSERT INTO "task_steps" VALUES('01b6d3259ce14a85',10);
INSERT INTO "task_steps" VALUES('8795afe6ffba47b6',11);
INSERT INTO "task_steps" VALUES('8795afe6ffba47b6',12);
INSERT INTO "task_steps" VALUES('e776c7840a584c7f',13);
INSERT INTO "task_steps" VALUES('e776c7840a584c7f',14);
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
	updated_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id), 
	FOREIGN KEY(session_id) REFERENCES sessions (id), 
	UNIQUE (archive_id), 
	FOREIGN KEY(archive_id) REFERENCES archives (id), 
	FOREIGN KEY(import_id) REFERENCES imports (id)
);
INSERT INTO "tasks" VALUES('0ef351a1e38549f5',1,1,1,NULL,0,'builtin','per_trajectory',5,'completed','done',0,0,NULL,NULL,NULL,NULL,1,1.79868489789062190051e+09,1.79868489789261794091e+09);
INSERT INTO "tasks" VALUES('d75501152677424e',2,2,2,'7840a6aabba34376',1,'builtin','per_trajectory',5,'completed','done',0,1,NULL,NULL,NULL,NULL,2,1.79868489791998624797e+09,1.79868489801892280583e+09);
INSERT INTO "tasks" VALUES('27c66a107f484d34',3,4,3,'17ea4795ed9d4235',1,'builtin','per_trajectory',5,'completed','done',0,1,NULL,NULL,NULL,NULL,3,1.79868489806238675112e+09,1.7986848981913597583e+09);
INSERT INTO "tasks" VALUES('ed53c01d81904822',3,5,4,'17ea4795ed9d4235',1,'builtin','per_trajectory',5,'completed','done',0,1,NULL,NULL,NULL,NULL,4,1.79868489807211756701e+09,1.79868489819195485112e+09);
INSERT INTO "tasks" VALUES('51784b87626e4956',3,6,5,'17ea4795ed9d4235',1,'builtin','per_trajectory',5,'completed','done',0,1,NULL,NULL,NULL,NULL,5,1.79868489807797431951e+09,1.79868489819206476207e+09);
INSERT INTO "tasks" VALUES('01b6d3259ce14a85',4,7,6,NULL,0,'llm','per_trajectory',5,'completed','done',0,1,NULL,NULL,NULL,NULL,6,1.79868489823074364664e+09,1.79868489902636814119e+09);
INSERT INTO "tasks" VALUES('8795afe6ffba47b6',4,8,7,NULL,0,'llm','per_trajectory',5,'completed','done',0,1,NULL,NULL,NULL,NULL,7,1.79868489904439449308e+09,1.79868489911727976794e+09);
INSERT INTO "tasks" VALUES('e776c7840a584c7f',4,9,8,NULL,0,'llm','per_trajectory',5,'completed','done',0,1,NULL,NULL,NULL,NULL,8,1.79868489913231778144e+09,1798684899.21422);
INSERT INTO "tasks" VALUES('64064005691545d7',2,11,9,NULL,0,'builtin','per_trajectory',5,'pending','extract',0,0,NULL,NULL,NULL,NULL,NULL,1.7986848992560539246e+09,1.7986848992560539246e+09);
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
INSERT INTO "trajectories" VALUES(1,'0ef351a1e38549f5','{"name":"renew_permit","task":"Please renew permit.","outcome":"success","steps":["`renew_permit`"],"tools":["renew_permit"],"first_message":1,"last_message":2}',0,'done',0);
INSERT INTO "trajectories" VALUES(3,'d75501152677424e','{"name":"ship_parcel","task":"Please ship parcel.","outcome":"success","steps":["`ship_parcel`"],"tools":["ship_parcel"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"purpose","text":"The task calls for `ship_parcel`."},{"section":"Situation","key":"request:8f15e37d","text":"A user asked: “Please ship parcel.”"},{"section":"Approach","key":"call","text":"Call `ship_parcel`."}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(5,'27c66a107f484d34','{"name":"run_tests","task":"Run the tests.","outcome":"success","steps":["`make test`"],"tools":["Bash"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"purpose","text":"You need to run the tests."},{"section":"Situation","key":"request:db3efb3b","text":"A user asked: “Run the tests.”"},{"section":"Approach","key":"command:68056a2a","text":"`make test` has worked here."}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(6,'ed53c01d81904822','{"name":"build_project","task":"Build the project.","outcome":"success","steps":["`make build`"],"tools":["shell"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"purpose","text":"You need to build the project."},{"section":"Situation","key":"request:cbb09b77","text":"A user asked: “Build the project.”"},{"section":"Approach","key":"command:4f843b84","text":"`make build` has worked here."}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(7,'51784b87626e4956','{"name":"open_vault","task":"Please open vault.","outcome":"success","steps":["`open_vault`"],"tools":["open_vault"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"purpose","text":"The task calls for `open_vault`."},{"section":"Situation","key":"request:9fc35bf9","text":"A user asked: “Please open vault.”"},{"section":"Approach","key":"call","text":"Call `open_vault`."}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(11,'01b6d3259ce14a85','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
INSERT INTO "trajectories" VALUES(13,'8795afe6ffba47b6','{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
INSERT INTO "trajectories" VALUES(15,'e776c7840a584c7f','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
CREATE INDEX ix_hand_edits_problem ON hand_edits (problem);
CREATE INDEX ix_staged_created_at ON staged (created_at);
CREATE INDEX ix_documents_dirty ON documents (dirty);
CREATE INDEX documents_by_change ON documents (scope_id, kind, change);
CREATE INDEX ix_archives_filed ON archives (filed);
CREATE INDEX messages_by_archive ON messages (archive_id, session_id, seq);
CREATE INDEX tasks_by_scope ON tasks (scope_id, status);
CREATE INDEX tasks_by_import ON tasks (import_id, status);
CREATE INDEX tasks_by_phase ON tasks (phase, finished, paused, bulk, archive_id);
CREATE INDEX ix_tasks_retry_at ON tasks (retry_at);
CREATE INDEX ix_tasks_session_id ON tasks (session_id);
CREATE INDEX ix_tasks_finished ON tasks (finished);
CREATE INDEX ix_revisions_card_id ON revisions (card_id);
CREATE INDEX trajectories_by_state ON trajectories (state, bulk, id);
CREATE INDEX trajectories_by_task ON trajectories (task_id, state);
CREATE INDEX card_sources_by_trajectory ON card_sources (trajectory_id);
CREATE INDEX card_sources_by_date ON card_sources (card_id, occurred_at, trajectory_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('sessions',11);
INSERT INTO "sqlite_sequence" VALUES('archives',9);
INSERT INTO "sqlite_sequence" VALUES('hand_edits',2);
INSERT INTO "sqlite_sequence" VALUES('documents',15);
COMMIT;

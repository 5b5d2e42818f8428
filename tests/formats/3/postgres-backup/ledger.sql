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
INSERT INTO "api_keys" VALUES('c1f84045','8960b28dec25892f6f5159e106f22c833d256922281108d8baab35898384404e','default','deploys',1.79868490899392151835e+09);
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
INSERT INTO "archives" VALUES(1,1,1,'b6f31f0c4bcfaed12d7755aa5b58a037',NULL,'The user said: “Please ship parcel.”
The agent''s last changes: ship_parcel {}
The agent''s last reply: “Done.”',1767571200.0,'49ffc01d49f87465e66a4345361a9338
f80db5a153d7cfc88cdd0537b55b21fe
d5f8aa6384ffe9672462252542428b3b
24094c4dfdc5cc8c1f7e167eed1844c9',1);
INSERT INTO "archives" VALUES(2,3,1,'7a8df2a794ea2a2ba747a9ab8e523867',NULL,'The user said: “Run the tests.”
The agent''s last changes: make test',1.79868490850418901449e+09,'f17e50db1e1e39383996dd15833457f6
323cc7fa43d2adfb7e15ff07be0948a6
eaf51f215f34f953a12af6403d18707e',1);
INSERT INTO "archives" VALUES(3,4,1,'876702bfe3456fa2049f45a990f95630',NULL,'The user said: “Build the project.”
The agent''s last changes: make build',1767517200.0,'a16812ee48c77dcaf3f45275b0b82ac2
5574e1ca693de190f57ac507c89fbdf9
e389844e561824bbe575c75e573f14a8',1);
INSERT INTO "archives" VALUES(4,5,1,'',NULL,NULL,1.79868490850767493252e+09,NULL,1);
INSERT INTO "archives" VALUES(5,6,1,'4df6004b97d45b8fae8223e6d359db54','success','The agent called accept_parcel.',1768035600.0,NULL,1);
INSERT INTO "archives" VALUES(6,7,1,'cee64c5594f097090e3b27231a176948','success','The agent called return_parcel.',1768035600.0,NULL,1);
INSERT INTO "archives" VALUES(7,8,1,'71d9d0b992d10a1efdb752a2d0c2f8f1','success','The agent called accept_parcel.',1768122000.0,NULL,1);
INSERT INTO "archives" VALUES(8,10,1,'cbdcf7458bb1bba7a3055665733af93c','success','The agent called accept_parcel.',1768208400.0,NULL,1);
INSERT INTO "archives" VALUES(9,11,1,'b6f31f0c4bcfaed12d7755aa5b58a037',NULL,NULL,1767690000.0,NULL,1);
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
INSERT INTO "card_sources" VALUES(10,5,0,1.79868490850418901449e+09);
INSERT INTO "card_sources" VALUES(11,7,0,1767517200.0);
INSERT INTO "card_sources" VALUES(17,16,0,1768035600.0);
INSERT INTO "card_sources" VALUES(20,19,0,1768035600.0);
INSERT INTO "card_sources" VALUES(17,22,0,1768122000.0);
CREATE TABLE cards (
	id INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	written_state TEXT, 
	successor_id INTEGER, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES documents (id), 
	FOREIGN KEY(successor_id) REFERENCES documents (id)
);
INSERT INTO "cards" VALUES(3,'{"name":"ship_parcel","lessons":[{"id":1,"section":"Situation","text":"The task calls for `ship_parcel`.","key":"purpose","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":2,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":3,"section":"Approach","text":"Call `ship_parcel`.","key":"call","support":1,"as_of":"2026-01-05T00:00:00Z"}],"next_id":4,"learners":["builtin"]}','{"name":"ship_parcel","lessons":[{"id":1,"section":"Situation","text":"The task calls for `ship_parcel`.","key":"purpose","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":2,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":3,"section":"Approach","text":"Call `ship_parcel`.","key":"call","support":1,"as_of":"2026-01-05T00:00:00Z"}],"next_id":4,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(10,'{"name":"run_tests","lessons":[{"id":1,"section":"Situation","text":"You need to run the tests.","key":"purpose","support":1,"as_of":"2026-12-31T02:41:48.504189Z"},{"id":2,"section":"Situation","text":"A user asked: “Run the tests.”","key":"request:db3efb3b","support":1,"as_of":"2026-12-31T02:41:48.504189Z"},{"id":3,"section":"Approach","text":"`make test` has worked here.","key":"command:68056a2a","support":1,"as_of":"2026-12-31T02:41:48.504189Z"}],"next_id":4,"learners":["builtin"]}','{"name":"run_tests","lessons":[{"id":1,"section":"Situation","text":"You need to run the tests.","key":"purpose","support":1,"as_of":"2026-12-31T02:41:48.504189Z"},{"id":2,"section":"Situation","text":"A user asked: “Run the tests.”","key":"request:db3efb3b","support":1,"as_of":"2026-12-31T02:41:48.504189Z"},{"id":3,"section":"Approach","text":"`make test` has worked here.","key":"command:68056a2a","support":1,"as_of":"2026-12-31T02:41:48.504189Z"}],"next_id":4,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(11,'{"name":"build_project","lessons":[{"id":1,"section":"Situation","text":"You need to build the project.","key":"purpose","support":1,"as_of":"2026-01-04T09:00:00Z"},{"id":2,"section":"Situation","text":"A user asked: “Build the project.”","key":"request:cbb09b77","support":1,"as_of":"2026-01-04T09:00:00Z"},{"id":3,"section":"Approach","text":"`make build` has worked here.","key":"command:4f843b84","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":4,"learners":["builtin"]}','{"name":"build_project","lessons":[{"id":1,"section":"Situation","text":"You need to build the project.","key":"purpose","support":1,"as_of":"2026-01-04T09:00:00Z"},{"id":2,"section":"Situation","text":"A user asked: “Build the project.”","key":"request:cbb09b77","support":1,"as_of":"2026-01-04T09:00:00Z"},{"id":3,"section":"Approach","text":"`make build` has worked here.","key":"command:4f843b84","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":4,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(12,'{"name":"/12"}',NULL,NULL);
INSERT INTO "cards" VALUES(17,'{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":8,"learners":["llm"]}','{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":8,"learners":["llm"]}',NULL);
INSERT INTO "cards" VALUES(20,'{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}','{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}',NULL);
CREATE TABLE counters (
	name TEXT NOT NULL, 
	value INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "counters" VALUES('purges',1);
INSERT INTO "counters" VALUES('change',40);
INSERT INTO "counters" VALUES('finished',9);
INSERT INTO "counters" VALUES('forgets',1);
INSERT INTO "counters" VALUES('rechecks',1);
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
','[{"name":"ship_parcel","task":"Please ship parcel.","outcome":"success","tools":["ship_parcel"]}]',1767571200.0,2,'2b3c90ff94f7a0557cb349453c6ac5cd',0,NULL,0);
INSERT INTO "documents" VALUES(3,1,'experience','ship_parcel','---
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
','[{"name":"ship_parcel","task":"Please ship parcel.","outcome":"success","tools":["ship_parcel"]}]',1767571200.0,4,'1803eb65d0202efab353a34ab3d7bc62',0,NULL,0);
INSERT INTO "documents" VALUES(4,2,'episode','claude/1','The user said: “Run the tests.”
The agent''s last changes: make test','[{"name":"","task":"","outcome":"unknown","tools":[]}]',1.79868490850418901449e+09,5,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(5,2,'trajectory','run_tests-04bf1f46ad6f','---
name: run_tests
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T02:41:48+00:00''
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
','[{"name":"run_tests","task":"Run the tests.","outcome":"success","tools":["Bash"]}]',1.79868490850418901449e+09,6,'be8e42a8ed0e2a1972fc033be1a02329',0,NULL,0);
INSERT INTO "documents" VALUES(6,2,'episode','codex/1','The user said: “Build the project.”
The agent''s last changes: make build','[{"name":"","task":"","outcome":"unknown","tools":[]}]',1767517200.0,7,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(7,2,'trajectory','build_project-0f41388d1587','---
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
','[{"name":"build_project","task":"Build the project.","outcome":"success","tools":["shell"]}]',1767517200.0,8,'4aa03add515c6dc7de45df301537c354',0,NULL,0);
INSERT INTO "documents" VALUES(8,2,'episode','/8',NULL,'[]',0.0,18,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(9,2,'trajectory','/9',NULL,'[]',0.0,19,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(10,2,'experience','run_tests','---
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
','[{"name":"run_tests","task":"Run the tests.","outcome":"success","tools":["Bash"]}]',1.79868490850418901449e+09,12,'1bfb83e1a16476cfa0affd00a8ae4d20',0,NULL,0);
INSERT INTO "documents" VALUES(11,2,'experience','build_project','---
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
','[{"name":"build_project","task":"Build the project.","outcome":"success","tools":["shell"]}]',1767517200.0,14,'91f38ef3778f724ddee343cce278f00d',0,NULL,0);
INSERT INTO "documents" VALUES(12,2,'experience','/12',NULL,'[]',0.0,22,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(13,2,'note','Others/releases','Releases go out on Tuesdays.
','[]',1.79868490920825195317e+09,24,'6da2e7c9ba17b5bd563953ad7d34c5af',0,NULL,0);
INSERT INTO "documents" VALUES(14,2,'section','/13/fa23fca22120084a8f235b9a4964fe3f','Releases go out on Tuesdays.','[{"name":"releases","task":"","outcome":"unknown","tools":[]}]',1.79868490920825195317e+09,25,NULL,0,13,0);
INSERT INTO "documents" VALUES(15,3,'episode','accept_parcel/1','The agent called accept_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768035600.0,26,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(16,3,'trajectory','accept_parcel-123199f90de6','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768035600.0,27,'e3fae859534e78a45059ee56c3a6c5b5',0,NULL,0);
INSERT INTO "documents" VALUES(17,3,'experience','accept_parcel','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]},{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768122000.0,38,'fcf29b7e30ae649213ed54829831f108',0,NULL,0);
INSERT INTO "documents" VALUES(18,3,'episode','return_parcel/1','The agent called return_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768035600.0,30,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(19,3,'trajectory','return_parcel-8f0b83990420','---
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
','[{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"]}]',1768035600.0,31,'ece460e818bf874c578fab2911d32384',0,NULL,0);
INSERT INTO "documents" VALUES(20,3,'experience','return_parcel','---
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
','[{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"]}]',1768035600.0,33,'18bd7c3e601a5c8d074313b09df85862',0,NULL,0);
INSERT INTO "documents" VALUES(21,3,'episode','again/1','The agent called accept_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768122000.0,35,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(22,3,'trajectory','accept_parcel-ad388efabf8f','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768122000.0,36,'36f703ed8bc8eb4d8a52049b37ca48f6',0,NULL,0);
INSERT INTO "documents" VALUES(23,3,'episode','reviewed/1','The agent called accept_parcel.','[{"name":"","task":"","outcome":"success","tools":[]}]',1768208400.0,39,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(24,3,'trajectory','accept_parcel-c4ebd74c603c','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',1768208400.0,40,'74b9beb7d47c2c9263fa53eae356f9e8',0,NULL,0);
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
INSERT INTO "imports" VALUES('ef940f82041f4a80','default','default','done',1.79868490843519735333e+09,1.79868490801869368553e+09);
INSERT INTO "imports" VALUES('4a3700026133448a','default','default','done',1.79868490897292041775e+09,1.7986849085385992527e+09);
INSERT INTO "imports" VALUES('3cf72ae146c341a5','default','default','done',1.79868490928927826882e+09,1.79868490920941686631e+09);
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
INSERT INTO "lesson_sources" VALUES(3,3,2,1);
INSERT INTO "lesson_sources" VALUES(10,1,5,1);
INSERT INTO "lesson_sources" VALUES(10,2,5,1);
INSERT INTO "lesson_sources" VALUES(10,3,5,1);
INSERT INTO "lesson_sources" VALUES(11,1,7,1);
INSERT INTO "lesson_sources" VALUES(11,2,7,1);
INSERT INTO "lesson_sources" VALUES(11,3,7,1);
INSERT INTO "lesson_sources" VALUES(17,1,16,1);
INSERT INTO "lesson_sources" VALUES(17,2,16,1);
INSERT INTO "lesson_sources" VALUES(17,3,16,1);
INSERT INTO "lesson_sources" VALUES(17,4,16,1);
INSERT INTO "lesson_sources" VALUES(17,5,16,1);
INSERT INTO "lesson_sources" VALUES(20,1,19,1);
INSERT INTO "lesson_sources" VALUES(20,2,19,1);
INSERT INTO "lesson_sources" VALUES(20,3,19,1);
INSERT INTO "lesson_sources" VALUES(20,4,19,1);
INSERT INTO "lesson_sources" VALUES(17,2,22,0);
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
INSERT INTO "messages" VALUES(1,1,1,0,'{"role":"user","parts":[{"text":"Please ship parcel."}],"created_at":"2026-01-05T00:00:00Z"}');
INSERT INTO "messages" VALUES(1,2,1,0,'{"role":"assistant","parts":[{"call_id":"c1","name":"ship_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(1,3,1,0,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(2,1,NULL,0,'{"role":"user","parts":[{"text":"Not yet committed."}]}');
INSERT INTO "messages" VALUES(3,1,2,0,'{"role":"user","parts":[{"text":"Run the tests."}],"created_at":"2026-12-31T02:41:48.504189Z"}');
INSERT INTO "messages" VALUES(3,2,2,0,'{"role":"assistant","parts":[{"call_id":"t1","name":"Bash","input":{"command":"make test"},"output":"12 passed"}],"created_at":"2026-12-31T02:41:48.504189Z"}');
INSERT INTO "messages" VALUES(6,1,5,0,'{"role":"user","parts":[{"text":"Please accept parcel. It is day 10."}],"created_at":"2026-01-10T09:00:00Z"}');
INSERT INTO "messages" VALUES(4,1,3,0,'{"role":"user","parts":[{"text":"Build the project."}],"created_at":"2026-01-04T09:00:00Z"}');
INSERT INTO "messages" VALUES(4,2,3,0,'{"role":"assistant","parts":[{"call_id":"c1","name":"shell","input":{"command":["bash","-lc","make build"]},"output":"Exit code: 0\nOutput:\nbuilt","status":"succeeded"}],"created_at":"2026-01-04T09:00:00Z"}');
INSERT INTO "messages" VALUES(6,2,5,0,'{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO "messages" VALUES(6,3,5,0,'{"role":"assistant","parts":[{"call_id":"c2","name":"accept_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO "messages" VALUES(6,4,5,0,'{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(6,5,5,0,'{"role":"assistant","parts":[{"call_id":"c4","name":"accept_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(6,6,5,0,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(7,1,6,0,'{"role":"user","parts":[{"text":"Please return parcel. It is day 10."}],"created_at":"2026-01-10T09:00:00Z"}');
INSERT INTO "messages" VALUES(7,2,6,0,'{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO "messages" VALUES(7,3,6,0,'{"role":"assistant","parts":[{"call_id":"c2","name":"return_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO "messages" VALUES(7,4,6,0,'{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(7,5,6,0,'{"role":"assistant","parts":[{"call_id":"c4","name":"return_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(7,6,6,0,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(8,1,7,0,'{"role":"user","parts":[{"text":"Please accept parcel. It is day 11."}],"created_at":"2026-01-11T09:00:00Z"}');
INSERT INTO "messages" VALUES(8,2,7,0,'{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO "messages" VALUES(8,3,7,0,'{"role":"assistant","parts":[{"call_id":"c2","name":"accept_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO "messages" VALUES(8,4,7,0,'{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(8,5,7,0,'{"role":"assistant","parts":[{"call_id":"c4","name":"accept_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(8,6,7,0,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(9,1,NULL,0,'{"role":"user","parts":[{"text":"Please weigh parcel."}]}');
INSERT INTO "messages" VALUES(9,2,NULL,1,'{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{}}]}');
INSERT INTO "messages" VALUES(10,1,8,0,'{"role":"user","parts":[{"text":"Please accept parcel. It is day 12."}],"created_at":"2026-01-12T09:00:00Z"}');
INSERT INTO "messages" VALUES(10,2,8,0,'{"role":"assistant","parts":[{"call_id":"c1","name":"weigh_parcel","input":{},"output":"4 kg"}]}');
INSERT INTO "messages" VALUES(10,3,8,0,'{"role":"assistant","parts":[{"call_id":"c2","name":"accept_parcel","input":{},"output":"Error: the parcel has no label","status":"failed"}]}');
INSERT INTO "messages" VALUES(10,4,8,0,'{"role":"assistant","parts":[{"call_id":"c3","name":"print_label","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(10,5,8,0,'{"role":"assistant","parts":[{"call_id":"c4","name":"accept_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(10,6,8,0,'{"role":"assistant","parts":[{"text":"Done."}]}');
INSERT INTO "messages" VALUES(11,1,9,0,'{"role":"user","parts":[{"text":"Please ship parcel."}],"created_at":"2026-01-06T09:00:00Z"}');
INSERT INTO "messages" VALUES(11,2,9,0,'{"role":"assistant","parts":[{"call_id":"c1","name":"ship_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(11,3,9,0,'{"role":"assistant","parts":[{"text":"Done."}]}');
CREATE TABLE meta (
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "meta" VALUES('format','3');
INSERT INTO "meta" VALUES('lease openviking 1 builtin','1e2d3489ad794c53b0352bd960c9cb3e');
INSERT INTO "meta" VALUES('lease openviking 2 builtin','3a411ece1e944728a422bd0a1d6c1ea5');
INSERT INTO "meta" VALUES('lease openviking 3 llm','f6a4e26edd0d45a8837ed041a5ae8fad');
INSERT INTO "meta" VALUES('keyword index','{"basis": "2178a20c7f8044f6b63f217e7217a74c 0 0 3", "build": "96c8eeb0edeb4ef28c032ff630bb414c", "cursor": 40, "checksums": {}}');
INSERT INTO "meta" VALUES('ledger_id','f381ec8c232a4f29844fd774e53790ae');
CREATE TABLE origins (
	scope_id INTEGER NOT NULL, 
	origin TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	document_id INTEGER NOT NULL, 
	PRIMARY KEY (scope_id, origin), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id), 
	FOREIGN KEY(document_id) REFERENCES documents (id)
);
INSERT INTO "origins" VALUES(2,'caccfe78a260ada88e956ae621d0fe62','6da2e7c9ba17b5bd563953ad7d34c5af',13);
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
INSERT INTO "requests" VALUES(1,2,'forget','{}','done','{"paths": [], "documents": [9, 12, 8], "tasks": [], "written": []}',NULL,NULL,1.79868550919685435299e+09,1.79868490902648162834e+09);
INSERT INTO "requests" VALUES(2,3,'edit','{}','done','{"changed": true}',NULL,NULL,1.79868551127447414391e+09,0.0);
INSERT INTO "requests" VALUES(3,3,'pin','{}','done','{}',NULL,NULL,1.79868551156170368193e+09,1.79868491149901318544e+09);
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
INSERT INTO "revision_trajectories" VALUES(3,7,'source');
INSERT INTO "revision_trajectories" VALUES(6,16,'source');
INSERT INTO "revision_trajectories" VALUES(7,19,'source');
INSERT INTO "revision_trajectories" VALUES(9,22,'source');
INSERT INTO "revision_trajectories" VALUES(11,24,'source');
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
INSERT INTO "revisions" VALUES(1,3,2,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"The task calls for `ship_parcel`.","key":"purpose","as_of":"2026-01-05T00:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","as_of":"2026-01-05T00:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"Call `ship_parcel`.","key":"call","as_of":"2026-01-05T00:00:00Z"}}]','{"order":[1,2,3],"linked":[[0,2,false],[1,2,true],[2,2,true],[3,2,true]]}',NULL,NULL,1.79868490828136515617e+09);
INSERT INTO "revisions" VALUES(2,10,6,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"You need to run the tests.","key":"purpose","as_of":"2026-12-31T02:41:48.504189Z"}},{"op":"add","lesson":{"id":2,"section":"Situation","text":"A user asked: “Run the tests.”","key":"request:db3efb3b","as_of":"2026-12-31T02:41:48.504189Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"`make test` has worked here.","key":"command:68056a2a","as_of":"2026-12-31T02:41:48.504189Z"}}]','{"order":[1,2,3],"linked":[[0,5,false],[1,5,true],[2,5,true],[3,5,true]]}',NULL,NULL,1.79868490883982229235e+09);
INSERT INTO "revisions" VALUES(3,11,7,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"You need to build the project.","key":"purpose","as_of":"2026-01-04T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Situation","text":"A user asked: “Build the project.”","key":"request:cbb09b77","as_of":"2026-01-04T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"`make build` has worked here.","key":"command:4f843b84","as_of":"2026-01-04T09:00:00Z"}}]','{"order":[1,2,3],"linked":[[0,7,false],[1,7,true],[2,7,true],[3,7,true]]}',NULL,NULL,1.79868490887240433696e+09);
INSERT INTO "revisions" VALUES(5,12,NULL,NULL,'forget','[]','{"remark":"a session was forgotten; lessons erased: 3"}',NULL,NULL,1798684909.12478);
INSERT INTO "revisions" VALUES(6,17,10,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Approach","text":"Offer the customer a receipt.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","as_of":"2026-01-10T09:00:00Z"}}]','{"order":[1,2,3,4,5],"linked":[[0,16,false],[1,16,true],[2,16,true],[3,16,true],[4,16,true],[5,16,true]]}',NULL,NULL,1.79868491069921302791e+09);
INSERT INTO "revisions" VALUES(7,20,12,NULL,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A parcel was not collected.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","as_of":"2026-01-10T09:00:00Z"}}]','{"order":[1,2,3,4],"linked":[[0,19,false],[1,19,true],[2,19,true],[3,19,true],[4,19,true]]}',NULL,NULL,1.79868491113706707954e+09);
INSERT INTO "revisions" VALUES(8,17,NULL,NULL,'hand','[{"op":"add","lesson":{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true}}]','{"order":[1,6,2,3,4,5]}',NULL,NULL,1.79868491124068856238e+09);
INSERT INTO "revisions" VALUES(9,17,14,NULL,'llm','[{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":1,"as_of":"2026-01-11T09:00:00Z"}}]','{"linked":[[0,22,false],[2,22,false]]}',NULL,NULL,1.79868491142626976968e+09);
INSERT INTO "revisions" VALUES(10,17,15,NULL,'pin','[{"op":"pin","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","pinned":true,"support":1,"as_of":"2026-01-10T09:00:00Z"}}]','{"remark":"pins L3"}',NULL,NULL,1.79868491152668213842e+09);
INSERT INTO "revisions" VALUES(11,17,17,NULL,'llm','[{"op":"add","lesson":{"id":7,"section":"Approach","text":"Tell the customer when the van leaves.","as_of":"2026-01-12T09:00:00Z"}}]','{"order":[1,6,2,3,4,7,5]}',NULL,'pending',1.79868491197904896731e+09);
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
	head TEXT, 
	used TEXT, 
	deleted BOOLEAN NOT NULL, 
	created_at DOUBLE NOT NULL, 
	updated_at DOUBLE NOT NULL, 
	UNIQUE (scope_id, folded), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id)
);
INSERT INTO "sessions" VALUES(1,1,'s0','s0',3,'24094c4dfdc5cc8c1f7e167eed1844c9',NULL,0,1.7986849080401813984e+09,1.7986849080441124439e+09);
INSERT INTO "sessions" VALUES(2,1,'live','live',1,NULL,NULL,0,1.79868490846416211126e+09,1.7986849084672744274e+09);
INSERT INTO "sessions" VALUES(3,2,'claude','claude',2,'eaf51f215f34f953a12af6403d18707e',NULL,0,1.79868490855535793308e+09,1.79868490855929422382e+09);
INSERT INTO "sessions" VALUES(4,2,'codex','codex',2,'e389844e561824bbe575c75e573f14a8',NULL,0,1.7986849086101973057e+09,1.79868490861863708496e+09);
INSERT INTO "sessions" VALUES(5,2,'','/5',3,NULL,NULL,1,1.79868490864923954008e+09,1.79868490865080356603e+09);
INSERT INTO "sessions" VALUES(6,3,'accept_parcel','accept_parcel',6,NULL,NULL,0,1.79868490934578847883e+09,1.79868490934976506235e+09);
INSERT INTO "sessions" VALUES(7,3,'return_parcel','return_parcel',6,NULL,NULL,0,1.79868491077592372899e+09,1.79868491077770113945e+09);
INSERT INTO "sessions" VALUES(8,3,'again','again',6,NULL,NULL,0,1.79868491130333256716e+09,1.79868491130530619619e+09);
INSERT INTO "sessions" VALUES(9,3,'open','open',2,NULL,NULL,0,1.7986849114872145652e+09,1.79868491149090576177e+09);
INSERT INTO "sessions" VALUES(10,3,'reviewed','reviewed',6,NULL,NULL,0,1.798684911636559248e+09,1.79868491164748239515e+09);
INSERT INTO "sessions" VALUES(11,1,'owed','owed',3,NULL,NULL,0,1.79868491211133241648e+09,1.79868491211659026142e+09);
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
INSERT INTO "steps" VALUES(1,'trajectory','{"lock_wait_ms": 1.214363999906709, "trajectories_created": 1, "memory_apply_ms": 21.02280899998732, "total_ms": 43.8152551651001, "post_apply_ms": 12.700915336608887}','[]',NULL,NULL,1.79868490819944620135e+09);
INSERT INTO "steps" VALUES(2,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.4532410000356322, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 106.95517099998142, "total_ms": 134.89925861358643, "post_apply_ms": 12.700915336608887}','[]',NULL,NULL,1.79868490825222086901e+09);
INSERT INTO "steps" VALUES(3,'trajectory','{"lock_wait_ms": 0.7988160000422795, "trajectories_created": 1, "memory_apply_ms": 16.869000999804484, "total_ms": 32.33786424001058, "post_apply_ms": 4.830320676167806}','[]',NULL,NULL,1.79868490872983574861e+09);
INSERT INTO "steps" VALUES(4,'trajectory','{"lock_wait_ms": 1.3276360000418208, "trajectories_created": 1, "memory_apply_ms": 8.89058899997508, "total_ms": 21.908243497212727, "post_apply_ms": 4.830320676167806}','[]',NULL,NULL,1.79868490876048660277e+09);
INSERT INTO "steps" VALUES(5,'trajectory','{"lock_wait_ms": 0.7193270000698249, "trajectories_created": 1, "memory_apply_ms": 10.292674000083935, "total_ms": 21.608551343282063, "post_apply_ms": 4.830320676167806}','[]',NULL,NULL,1798684908.77944);
INSERT INTO "steps" VALUES(6,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.992760999883103, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 26.102210999852105, "total_ms": 45.28208573659261, "post_apply_ms": 4.830320676167806}','[]',NULL,NULL,1.79868490881237983705e+09);
INSERT INTO "steps" VALUES(7,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.5352039997651445, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 18.87696100016001, "total_ms": 31.043251355489094, "post_apply_ms": 4.830320676167806}','[]',NULL,NULL,1.79868490885495519639e+09);
INSERT INTO "steps" VALUES(8,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.43999600004463, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 16.870882999910464, "total_ms": 29.088457425435383, "post_apply_ms": 4.830320676167806}','[]',NULL,NULL,1.79868490888259887697e+09);
INSERT INTO "steps" VALUES(9,'trajectory','{"calls": 1, "input_tokens": 666, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 65.66311500000666, "lock_wait_ms": 0.9595869998975104, "trajectories_created": 1, "memory_apply_ms": 20.98571900000934, "total_ms": 1119.1716194152832, "post_apply_ms": 8.799314498901367}','[]',NULL,NULL,1.79868490950845718386e+09);
INSERT INTO "steps" VALUES(10,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 2.228201999969315, "calls": 1, "input_tokens": 733, "output_tokens": 148, "cached_tokens": 0, "llm_ms": 6.446431999847846, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 33.53630199990221, "total_ms": 85.18052101135254, "post_apply_ms": 8.799314498901367}','[]',NULL,NULL,1.79868491063860702519e+09);
INSERT INTO "steps" VALUES(11,'trajectory','{"calls": 1, "input_tokens": 666, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 5.659918999981528, "lock_wait_ms": 1.2429680000423105, "trajectories_created": 1, "memory_apply_ms": 12.213731999963784, "total_ms": 35.03131866455078, "post_apply_ms": 7.968425750732422}','[]',NULL,NULL,1.79868491106393694881e+09);
INSERT INTO "steps" VALUES(12,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.8858610001188936, "calls": 1, "input_tokens": 823, "output_tokens": 121, "cached_tokens": 0, "llm_ms": 5.940184000110094, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 19.42017700002907, "total_ms": 43.91741752624512, "post_apply_ms": 7.968425750732422}','[]',NULL,NULL,1.79868491110956406592e+09);
INSERT INTO "steps" VALUES(13,'trajectory','{"calls": 1, "input_tokens": 666, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 4.6162749999894, "lock_wait_ms": 1.1225419998481811, "trajectories_created": 1, "memory_apply_ms": 9.996941000053994, "total_ms": 30.20298480987549, "post_apply_ms": 7.813811302185059}','[]',NULL,NULL,1.79868491136312270159e+09);
INSERT INTO "steps" VALUES(14,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.8697420000535203, "calls": 1, "input_tokens": 916, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 5.785965000086435, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 16.084310999985973, "total_ms": 41.01359844207764, "post_apply_ms": 7.813811302185059}','[]',NULL,NULL,1.79868491140074682234e+09);
INSERT INTO "steps" VALUES(15,'other','{}','[]',NULL,NULL,1.79868491152591395377e+09);
INSERT INTO "steps" VALUES(16,'trajectory','{"calls": 1, "input_tokens": 666, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 9.544253000058234, "lock_wait_ms": 0.9820089999266202, "trajectories_created": 1, "memory_apply_ms": 21.000436999884187, "total_ms": 105.51095008850098, "post_apply_ms": 9.013652801513672}','[]',NULL,NULL,1.79868491180240654952e+09);
INSERT INTO "steps" VALUES(17,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 1.5824039999188244, "calls": 1, "input_tokens": 919, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 14.6231539999917, "experiences_created": 0, "experiences_updated": 0, "memory_apply_ms": 21.14422700014984, "total_ms": 79.67567443847656, "post_apply_ms": 9.013652801513672}','[]','Its edits wait for approval; `ov review` shows them.',NULL,1.79868491191713166235e+09);
CREATE TABLE task_steps (
	task_id TEXT NOT NULL, 
	step_id INTEGER NOT NULL, 
	PRIMARY KEY (task_id, step_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id), 
	FOREIGN KEY(step_id) REFERENCES steps (id)
);
INSERT INTO "task_steps" VALUES('89a23fc5bbe64c89',1);
INSERT INTO "task_steps" VALUES('89a23fc5bbe64c89',2);
INSERT INTO "task_steps" VALUES('b05a3a43e1884a59',3);
INSERT INTO "task_steps" VALUES('80bdc385e89f4190',4);
INSERT INTO "task_steps" VALUES('22642ac19b4d4c51',5);
INSERT INTO "task_steps" VALUES('b05a3a43e1884a59',6);
INSERT INTO "task_steps" VALUES('80bdc385e89f4190',7);
INSERT INTO "task_steps" VALUES('22642ac19b4d4c51',8);
INSERT INTO "task_steps" VALUES('4446c462811b4a4f',9);
INSERT INTO "task_steps" VALUES('4446c462811b4a4f',10);
INSERT INTO "task_steps" VALUES('de44d75a33954483',11);
INSERT INTO "task_steps" VALUES('de44d75a33954483',12);
INSERT INTO "task_steps" VALUES('121821a167fb4408',13);
INSERT INTO "task_steps" VALUES('121821a167fb4408',14);
INSERT INTO "task_steps" VALUES('8cad6d65c92b42e1',16);
INSERT INTO "task_steps" VALUES('8cad6d65c92b42e1',17);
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
INSERT INTO "tasks" VALUES('89a23fc5bbe64c89',1,1,1,'ef940f82041f4a80',1,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,1,1.79868490805602884293e+09,1.79868490805602884293e+09,1.79868490842321610443e+09);
INSERT INTO "tasks" VALUES('4446c462811b4a4f',3,6,5,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,6,1.79868490936414027214e+09,1.79868490936414027214e+09,1.79868491075508308415e+09);
INSERT INTO "tasks" VALUES('de44d75a33954483',3,7,6,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,7,1.7986849107936980724e+09,1.7986849107936980724e+09,1.79868491118137717246e+09);
INSERT INTO "tasks" VALUES('121821a167fb4408',3,8,7,NULL,0,'llm','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,8,1.79868491131435322754e+09,1.79868491131435322754e+09,1.79868491146868848796e+09);
INSERT INTO "tasks" VALUES('b05a3a43e1884a59',2,3,2,'4a3700026133448a',1,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,2,1.79868490857097816466e+09,1.79868490857097816466e+09,1.79868490895781540876e+09);
INSERT INTO "tasks" VALUES('80bdc385e89f4190',2,4,3,'4a3700026133448a',1,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,3,1.79868490863469052314e+09,1.79868490863469052314e+09,1.79868490896061730384e+09);
INSERT INTO "tasks" VALUES('22642ac19b4d4c51',2,5,4,'4a3700026133448a',1,'builtin','per_trajectory',5,0,0,0,NULL,'cancelled','done',0,1,NULL,NULL,NULL,NULL,5,1.79868490865690898892e+09,1.79868490865690898892e+09,1.79868490909062480925e+09);
INSERT INTO "tasks" VALUES('8cad6d65c92b42e1',3,10,8,NULL,0,'llm','per_trajectory',5,1,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,9,1.79868491166603684423e+09,1.79868491166603684423e+09,1.79868491202549576762e+09);
INSERT INTO "tasks" VALUES('7fc7623c70734083',1,11,9,NULL,0,'builtin','per_trajectory',5,0,0,0,NULL,'pending','extract',0,0,NULL,NULL,NULL,NULL,NULL,1.79868491213223266602e+09,1.79868491213223266602e+09,1.79868491213223266602e+09);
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
INSERT INTO "trajectories" VALUES(2,'89a23fc5bbe64c89','{"name":"ship_parcel","task":"Please ship parcel.","outcome":"success","steps":["`ship_parcel`"],"tools":["ship_parcel"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"purpose","text":"The task calls for `ship_parcel`."},{"section":"Situation","key":"request:8f15e37d","text":"A user asked: “Please ship parcel.”"},{"section":"Approach","key":"call","text":"Call `ship_parcel`."}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(5,'b05a3a43e1884a59','{"name":"run_tests","task":"Run the tests.","outcome":"success","steps":["`make test`"],"tools":["Bash"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"purpose","text":"You need to run the tests."},{"section":"Situation","key":"request:db3efb3b","text":"A user asked: “Run the tests.”"},{"section":"Approach","key":"command:68056a2a","text":"`make test` has worked here."}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(7,'80bdc385e89f4190','{"name":"build_project","task":"Build the project.","outcome":"success","steps":["`make build`"],"tools":["shell"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"purpose","text":"You need to build the project."},{"section":"Situation","key":"request:cbb09b77","text":"A user asked: “Build the project.”"},{"section":"Approach","key":"command:4f843b84","text":"`make build` has worked here."}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(9,'22642ac19b4d4c51','',1,'done',0);
INSERT INTO "trajectories" VALUES(16,'4446c462811b4a4f','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
INSERT INTO "trajectories" VALUES(19,'de44d75a33954483','{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
INSERT INTO "trajectories" VALUES(22,'121821a167fb4408','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
INSERT INTO "trajectories" VALUES(24,'8cad6d65c92b42e1','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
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
CREATE INDEX ix_documents_parent_id ON documents (parent_id);
CREATE INDEX ix_documents_harmful ON documents (harmful);
CREATE INDEX ix_documents_dirty ON documents (dirty);
CREATE INDEX documents_by_change ON documents (scope_id, kind, change);
CREATE INDEX ix_staged_created_at ON staged (created_at);
CREATE INDEX ix_origins_document_id ON origins (document_id);
CREATE INDEX ix_archives_filed ON archives (filed);
CREATE INDEX revisions_by_review ON revisions (review, card_id);
CREATE INDEX ix_revisions_card_id ON revisions (card_id);
CREATE INDEX ix_revisions_step_id ON revisions (step_id);
CREATE INDEX ix_revisions_import_id ON revisions (import_id);
CREATE INDEX messages_by_archive ON messages (archive_id, session_id, seq);
CREATE INDEX tasks_by_scope ON tasks (scope_id, status);
CREATE INDEX tasks_by_import ON tasks (import_id, status);
CREATE INDEX tasks_by_phase ON tasks (phase, finished, paused, bulk, archive_id);
CREATE INDEX ix_tasks_session_id ON tasks (session_id);
CREATE INDEX ix_tasks_finished ON tasks (finished);
CREATE INDEX ix_tasks_retry_at ON tasks (retry_at);
CREATE INDEX trajectories_by_state ON trajectories (state, bulk, id);
CREATE INDEX trajectories_by_task ON trajectories (task_id, state);
CREATE INDEX card_sources_by_date ON card_sources (card_id, occurred_at, trajectory_id);
CREATE INDEX card_sources_by_trajectory ON card_sources (trajectory_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('documents',24);
INSERT INTO "sqlite_sequence" VALUES('requests',3);
INSERT INTO "sqlite_sequence" VALUES('sessions',11);
INSERT INTO "sqlite_sequence" VALUES('archives',9);
INSERT INTO "sqlite_sequence" VALUES('revisions',11);
COMMIT;

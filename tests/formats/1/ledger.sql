BEGIN TRANSACTION;
CREATE TABLE archives (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	session_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	outcome TEXT, 
	summary TEXT, 
	occurred_at DOUBLE NOT NULL, 
	filed BOOLEAN NOT NULL, 
	UNIQUE (session_id, number), 
	FOREIGN KEY(session_id) REFERENCES sessions (id)
);
INSERT INTO "archives" VALUES(1,1,1,'b20b6934f35d0cb9faf2b3c671353d10',NULL,'The user said: “Please ship parcel.”
The agent''s last changes: ship_parcel {}
The agent''s last reply: “Done.”',1767571200.0,1);
INSERT INTO "archives" VALUES(2,3,1,'9f4ba8374840e7c166c53dab57c1f10b',NULL,'The user said: “Run the tests.”
The agent''s last changes: make test',1.79868489202841711047e+09,1);
INSERT INTO "archives" VALUES(3,4,1,'844c8b4de88ff4b3e46eb50f08e350eb',NULL,'The user said: “Build the project.”
The agent''s last changes: make build',1767517200.0,1);
INSERT INTO "archives" VALUES(4,5,1,'309fbeeae7643c4d735795874b61d96b',NULL,'The user said: “Please open vault.”
The agent''s last changes: open_vault {}
The agent''s last reply: “Done.”',1.79868489202882695203e+09,1);
INSERT INTO "archives" VALUES(5,6,1,'cb8069a480175e2b44befbd3efff3d4f','success','The agent called accept_parcel.',1768035600.0,1);
INSERT INTO "archives" VALUES(6,7,1,'d1580332b259e4baf6cecde7112531af','success','The agent called return_parcel.',1768035600.0,1);
INSERT INTO "archives" VALUES(7,8,1,'9d11b4a67c5b15476876aca54ab3db01','success','The agent called accept_parcel.',1768122000.0,1);
INSERT INTO "archives" VALUES(8,10,1,'bb1bab07389cea67f9c55a00a5692c1a',NULL,NULL,1767690000.0,0);
CREATE TABLE card_sources (
	card_id INTEGER NOT NULL, 
	trajectory_id INTEGER NOT NULL, 
	fallback BOOLEAN NOT NULL, 
	occurred_at DOUBLE NOT NULL, 
	PRIMARY KEY (card_id, trajectory_id), 
	FOREIGN KEY(card_id) REFERENCES cards (id), 
	FOREIGN KEY(trajectory_id) REFERENCES trajectories (id)
);
INSERT INTO "card_sources" VALUES(2,1,0,1767571200.0);
INSERT INTO "card_sources" VALUES(6,3,0,1.79868489202841711047e+09);
INSERT INTO "card_sources" VALUES(7,4,0,1767517200.0);
INSERT INTO "card_sources" VALUES(8,5,0,1.79868489202882695203e+09);
INSERT INTO "card_sources" VALUES(10,9,0,1768035600.0);
INSERT INTO "card_sources" VALUES(12,11,0,1768035600.0);
INSERT INTO "card_sources" VALUES(10,13,0,1768122000.0);
CREATE TABLE cards (
	id INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	written_state TEXT, 
	successor_id INTEGER, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES documents (id), 
	FOREIGN KEY(successor_id) REFERENCES documents (id)
);
INSERT INTO "cards" VALUES(2,'{"name":"ship_parcel","lessons":[{"id":1,"section":"Situation","text":"The task calls for `ship_parcel`.","key":"purpose","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":2,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":3,"section":"Approach","text":"Call `ship_parcel`.","key":"call","support":1,"as_of":"2026-01-05T00:00:00Z"}],"next_id":4,"learners":["builtin"]}','{"name":"ship_parcel","lessons":[{"id":1,"section":"Situation","text":"The task calls for `ship_parcel`.","key":"purpose","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":2,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","support":1,"as_of":"2026-01-05T00:00:00Z"},{"id":3,"section":"Approach","text":"Call `ship_parcel`.","key":"call","support":1,"as_of":"2026-01-05T00:00:00Z"}],"next_id":4,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(6,'{"name":"run_tests","lessons":[{"id":1,"section":"Situation","text":"You need to run the tests.","key":"purpose","support":1,"as_of":"2026-12-31T02:41:32.028417Z"},{"id":2,"section":"Situation","text":"A user asked: “Run the tests.”","key":"request:db3efb3b","support":1,"as_of":"2026-12-31T02:41:32.028417Z"},{"id":3,"section":"Approach","text":"`make test` has worked here.","key":"command:68056a2a","support":1,"as_of":"2026-12-31T02:41:32.028417Z"}],"next_id":4,"learners":["builtin"]}','{"name":"run_tests","lessons":[{"id":1,"section":"Situation","text":"You need to run the tests.","key":"purpose","support":1,"as_of":"2026-12-31T02:41:32.028417Z"},{"id":2,"section":"Situation","text":"A user asked: “Run the tests.”","key":"request:db3efb3b","support":1,"as_of":"2026-12-31T02:41:32.028417Z"},{"id":3,"section":"Approach","text":"`make test` has worked here.","key":"command:68056a2a","support":1,"as_of":"2026-12-31T02:41:32.028417Z"}],"next_id":4,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(7,'{"name":"build_project","lessons":[{"id":1,"section":"Situation","text":"You need to build the project.","key":"purpose","support":1,"as_of":"2026-01-04T09:00:00Z"},{"id":2,"section":"Situation","text":"A user asked: “Build the project.”","key":"request:cbb09b77","support":1,"as_of":"2026-01-04T09:00:00Z"},{"id":3,"section":"Approach","text":"`make build` has worked here.","key":"command:4f843b84","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":4,"learners":["builtin"]}','{"name":"build_project","lessons":[{"id":1,"section":"Situation","text":"You need to build the project.","key":"purpose","support":1,"as_of":"2026-01-04T09:00:00Z"},{"id":2,"section":"Situation","text":"A user asked: “Build the project.”","key":"request:cbb09b77","support":1,"as_of":"2026-01-04T09:00:00Z"},{"id":3,"section":"Approach","text":"`make build` has worked here.","key":"command:4f843b84","support":1,"as_of":"2026-01-04T09:00:00Z"}],"next_id":4,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(8,'{"name":"open_vault","lessons":[{"id":1,"section":"Situation","text":"The task calls for `open_vault`.","key":"purpose","support":1,"as_of":"2026-12-31T02:41:32.028827Z"},{"id":2,"section":"Situation","text":"A user asked: “Please open vault.”","key":"request:9fc35bf9","support":1,"as_of":"2026-12-31T02:41:32.028827Z"},{"id":3,"section":"Approach","text":"Call `open_vault`.","key":"call","support":1,"as_of":"2026-12-31T02:41:32.028827Z"}],"next_id":4,"learners":["builtin"]}','{"name":"open_vault","lessons":[{"id":1,"section":"Situation","text":"The task calls for `open_vault`.","key":"purpose","support":1,"as_of":"2026-12-31T02:41:32.028827Z"},{"id":2,"section":"Situation","text":"A user asked: “Please open vault.”","key":"request:9fc35bf9","support":1,"as_of":"2026-12-31T02:41:32.028827Z"},{"id":3,"section":"Approach","text":"Call `open_vault`.","key":"call","support":1,"as_of":"2026-12-31T02:41:32.028827Z"}],"next_id":4,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(10,'{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":7,"learners":["llm"]}','{"name":"accept_parcel","lessons":[{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true},{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":2,"as_of":"2026-01-11T09:00:00Z"},{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Approach","text":"Offer the customer a receipt.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":7,"learners":["llm"]}',NULL);
INSERT INTO "cards" VALUES(12,'{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}','{"name":"return_parcel","lessons":[{"id":1,"section":"Situation","text":"A parcel was not collected.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","support":1,"as_of":"2026-01-10T09:00:00Z"},{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","support":1,"as_of":"2026-01-10T09:00:00Z"}],"next_id":5,"learners":["llm"]}',NULL);
CREATE TABLE counters (
	name TEXT NOT NULL, 
	value INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "counters" VALUES('change',21);
INSERT INTO "counters" VALUES('finished',7);
CREATE TABLE documents (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	scope_id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	name TEXT NOT NULL, 
	content TEXT, 
	cues TEXT NOT NULL, 
	change INTEGER NOT NULL, 
	written_digest TEXT, 
	dirty BOOLEAN NOT NULL, 
	UNIQUE (scope_id, kind, name), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id), 
	UNIQUE (change)
);
INSERT INTO "documents" VALUES(1,1,'trajectory','ship_parcel-f3aecf97d9a8','---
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
','[{"name":"ship_parcel","task":"Please ship parcel.","outcome":"success","tools":["ship_parcel"]}]',1,'2b3c90ff94f7a0557cb349453c6ac5cd',0);
INSERT INTO "documents" VALUES(2,1,'experience','ship_parcel','---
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
','[{"name":"ship_parcel","task":"Please ship parcel.","outcome":"success","tools":["ship_parcel"]}]',3,'1803eb65d0202efab353a34ab3d7bc62',0);
INSERT INTO "documents" VALUES(3,2,'trajectory','run_tests-04bf1f46ad6f','---
name: run_tests
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T02:41:32+00:00''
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
','[{"name":"run_tests","task":"Run the tests.","outcome":"success","tools":["Bash"]}]',4,'93dd65470bba32592b06287d2700c9d1',0);
INSERT INTO "documents" VALUES(4,2,'trajectory','build_project-0f41388d1587','---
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
','[{"name":"build_project","task":"Build the project.","outcome":"success","tools":["shell"]}]',5,'4aa03add515c6dc7de45df301537c354',0);
INSERT INTO "documents" VALUES(5,2,'trajectory','open_vault-9cbb0488195e','---
name: open_vault
kind: trajectory
learner: builtin
outcome: success
date: ''2026-12-31T02:41:32+00:00''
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
','[{"name":"open_vault","task":"Please open vault.","outcome":"success","tools":["open_vault"]}]',6,'67ef91dd8de4b1b8ecfed0a83f1fdbcf',0);
INSERT INTO "documents" VALUES(6,2,'experience','run_tests','---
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
','[{"name":"run_tests","task":"Run the tests.","outcome":"success","tools":["Bash"]}]',8,'1bfb83e1a16476cfa0affd00a8ae4d20',0);
INSERT INTO "documents" VALUES(7,2,'experience','build_project','---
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
','[{"name":"build_project","task":"Build the project.","outcome":"success","tools":["shell"]}]',10,'91f38ef3778f724ddee343cce278f00d',0);
INSERT INTO "documents" VALUES(8,2,'experience','open_vault','---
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
','[{"name":"open_vault","task":"Please open vault.","outcome":"success","tools":["open_vault"]}]',12,'c7183203e981fefe83ee9ff210a9ef42',0);
INSERT INTO "documents" VALUES(9,3,'trajectory','accept_parcel-123199f90de6','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',13,'e3fae859534e78a45059ee56c3a6c5b5',0);
INSERT INTO "documents" VALUES(10,3,'experience','accept_parcel','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]},{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',21,'fcf29b7e30ae649213ed54829831f108',0);
INSERT INTO "documents" VALUES(11,3,'trajectory','return_parcel-8f0b83990420','---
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
','[{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"]}]',16,'ece460e818bf874c578fab2911d32384',0);
INSERT INTO "documents" VALUES(12,3,'experience','return_parcel','---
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
','[{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"]}]',18,'18bd7c3e601a5c8d074313b09df85862',0);
INSERT INTO "documents" VALUES(13,3,'trajectory','accept_parcel-ad388efabf8f','---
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
','[{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"]}]',19,'36f703ed8bc8eb4d8a52049b37ca48f6',0);
CREATE TABLE imports (
	id TEXT NOT NULL, 
	account TEXT NOT NULL, 
	user TEXT NOT NULL, 
	state TEXT NOT NULL, 
	heard_at DOUBLE NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "imports" VALUES('cad4fe7fc96c4e64','default','default','done',1.79868489194473600385e+09,1.79868489151957559584e+09);
INSERT INTO "imports" VALUES('f8a5384f78b44129','default','default','done',1.7986848926848750114e+09,1.79868489203798294067e+09);
CREATE TABLE lesson_sources (
	card_id INTEGER NOT NULL, 
	lesson_id INTEGER NOT NULL, 
	trajectory_id INTEGER NOT NULL, 
	wrote BOOLEAN NOT NULL, 
	PRIMARY KEY (card_id, lesson_id, trajectory_id), 
	FOREIGN KEY(card_id) REFERENCES cards (id), 
	FOREIGN KEY(trajectory_id) REFERENCES trajectories (id)
);
INSERT INTO "lesson_sources" VALUES(2,1,1,1);
INSERT INTO "lesson_sources" VALUES(2,2,1,1);
INSERT INTO "lesson_sources" VALUES(2,3,1,1);
INSERT INTO "lesson_sources" VALUES(6,1,3,1);
INSERT INTO "lesson_sources" VALUES(6,2,3,1);
INSERT INTO "lesson_sources" VALUES(6,3,3,1);
INSERT INTO "lesson_sources" VALUES(7,1,4,1);
INSERT INTO "lesson_sources" VALUES(7,2,4,1);
INSERT INTO "lesson_sources" VALUES(7,3,4,1);
INSERT INTO "lesson_sources" VALUES(8,1,5,1);
INSERT INTO "lesson_sources" VALUES(8,2,5,1);
INSERT INTO "lesson_sources" VALUES(8,3,5,1);
INSERT INTO "lesson_sources" VALUES(10,1,9,1);
INSERT INTO "lesson_sources" VALUES(10,2,9,1);
INSERT INTO "lesson_sources" VALUES(10,3,9,1);
INSERT INTO "lesson_sources" VALUES(10,4,9,1);
INSERT INTO "lesson_sources" VALUES(10,5,9,1);
INSERT INTO "lesson_sources" VALUES(12,1,11,1);
INSERT INTO "lesson_sources" VALUES(12,2,11,1);
INSERT INTO "lesson_sources" VALUES(12,3,11,1);
INSERT INTO "lesson_sources" VALUES(12,4,11,1);
INSERT INTO "lesson_sources" VALUES(10,2,13,0);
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
INSERT INTO "messages" VALUES(3,1,2,0,'{"role":"user","parts":[{"text":"Run the tests."}],"created_at":"2026-12-31T02:41:32.028417Z"}');
INSERT INTO "messages" VALUES(3,2,2,0,'{"role":"assistant","parts":[{"call_id":"t1","name":"Bash","input":{"command":"make test"},"output":"12 passed"}],"created_at":"2026-12-31T02:41:32.028417Z"}');
INSERT INTO "messages" VALUES(4,1,3,0,'{"role":"user","parts":[{"text":"Build the project."}],"created_at":"2026-01-04T09:00:00Z"}');
INSERT INTO "messages" VALUES(4,2,3,0,'{"role":"assistant","parts":[{"call_id":"c1","name":"shell","input":{"command":["bash","-lc","make build"]},"output":"Exit code: 0\nOutput:\nbuilt","status":"succeeded"}],"created_at":"2026-01-04T09:00:00Z"}');
INSERT INTO "messages" VALUES(5,1,4,0,'{"role":"user","parts":[{"text":"Please open vault."}],"created_at":"2026-12-31T02:41:32.028827Z"}');
INSERT INTO "messages" VALUES(5,2,4,0,'{"role":"assistant","parts":[{"call_id":"c1","name":"open_vault","input":{},"output":"ok"}],"created_at":"2026-12-31T02:41:32.028827Z"}');
INSERT INTO "messages" VALUES(5,3,4,0,'{"role":"assistant","parts":[{"text":"Done."}],"created_at":"2026-12-31T02:41:32.028827Z"}');
INSERT INTO "messages" VALUES(6,1,5,0,'{"role":"user","parts":[{"text":"Please accept parcel. It is day 10."}],"created_at":"2026-01-10T09:00:00Z"}');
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
INSERT INTO "messages" VALUES(10,1,8,0,'{"role":"user","parts":[{"text":"Please ship parcel."}],"created_at":"2026-01-06T09:00:00Z"}');
INSERT INTO "messages" VALUES(10,2,8,0,'{"role":"assistant","parts":[{"call_id":"c1","name":"ship_parcel","input":{},"output":"ok"}]}');
INSERT INTO "messages" VALUES(10,3,8,0,'{"role":"assistant","parts":[{"text":"Done."}]}');
CREATE TABLE meta (
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "meta" VALUES('ledger_id','92b19b9b778444dd9c6efe6da70d9af2');
CREATE TABLE revision_trajectories (
	revision_id INTEGER NOT NULL, 
	trajectory_id INTEGER NOT NULL, 
	role TEXT NOT NULL, 
	PRIMARY KEY (revision_id, trajectory_id), 
	FOREIGN KEY(revision_id) REFERENCES revisions (id), 
	FOREIGN KEY(trajectory_id) REFERENCES trajectories (id)
);
INSERT INTO "revision_trajectories" VALUES(1,1,'source');
INSERT INTO "revision_trajectories" VALUES(2,3,'source');
INSERT INTO "revision_trajectories" VALUES(3,4,'source');
INSERT INTO "revision_trajectories" VALUES(4,5,'source');
INSERT INTO "revision_trajectories" VALUES(5,9,'source');
INSERT INTO "revision_trajectories" VALUES(6,11,'source');
INSERT INTO "revision_trajectories" VALUES(8,13,'source');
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
INSERT INTO "revisions" VALUES(1,2,2,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"The task calls for `ship_parcel`.","key":"purpose","as_of":"2026-01-05T00:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Situation","text":"A user asked: “Please ship parcel.”","key":"request:8f15e37d","as_of":"2026-01-05T00:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"Call `ship_parcel`.","key":"call","as_of":"2026-01-05T00:00:00Z"}}]',NULL,1.79868489172203779215e+09);
INSERT INTO "revisions" VALUES(2,6,6,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"You need to run the tests.","key":"purpose","as_of":"2026-12-31T02:41:32.028417Z"}},{"op":"add","lesson":{"id":2,"section":"Situation","text":"A user asked: “Run the tests.”","key":"request:db3efb3b","as_of":"2026-12-31T02:41:32.028417Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"`make test` has worked here.","key":"command:68056a2a","as_of":"2026-12-31T02:41:32.028417Z"}}]',NULL,1.79868489240180468554e+09);
INSERT INTO "revisions" VALUES(3,7,7,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"You need to build the project.","key":"purpose","as_of":"2026-01-04T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Situation","text":"A user asked: “Build the project.”","key":"request:cbb09b77","as_of":"2026-01-04T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"`make build` has worked here.","key":"command:4f843b84","as_of":"2026-01-04T09:00:00Z"}}]',NULL,1.79868489243998217579e+09);
INSERT INTO "revisions" VALUES(4,8,8,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"The task calls for `open_vault`.","key":"purpose","as_of":"2026-12-31T02:41:32.028827Z"}},{"op":"add","lesson":{"id":2,"section":"Situation","text":"A user asked: “Please open vault.”","key":"request:9fc35bf9","as_of":"2026-12-31T02:41:32.028827Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"Call `open_vault`.","key":"call","as_of":"2026-12-31T02:41:32.028827Z"}}]',NULL,1.79868489245480322842e+09);
INSERT INTO "revisions" VALUES(5,10,10,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A customer hands in a parcel at the counter.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"If the parcel is over 30 kg, decline it and do not call `accept_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Approach","text":"Offer the customer a receipt.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":5,"section":"Reflect","text":"If `accept_parcel` fails with \"the parcel has no label\", call `print_label` first.","as_of":"2026-01-10T09:00:00Z"}}]',NULL,1.79868489411708927161e+09);
INSERT INTO "revisions" VALUES(6,12,12,'llm','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"A parcel was not collected.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"Look the parcel up with `weigh_parcel`.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"Only call `return_parcel` if the parcel has waited 14 days.","as_of":"2026-01-10T09:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Reflect","text":"If `return_parcel` fails with \"the parcel has no label\", call `print_label` first.","as_of":"2026-01-10T09:00:00Z"}}]',NULL,1.79868489425578236581e+09);
INSERT INTO "revisions" VALUES(7,10,NULL,'hand','[{"op":"add","lesson":{"id":6,"section":"Approach","text":"Ask whether the parcel holds batteries.","by_hand":true}}]',NULL,1.79868489436233758922e+09);
INSERT INTO "revisions" VALUES(8,10,14,'llm','[{"op":"confirm","lesson":{"id":2,"section":"Approach","text":"Weigh the parcel with `weigh_parcel`.","support":1,"as_of":"2026-01-11T09:00:00Z"}}]',NULL,1.79868489437920260425e+09);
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
INSERT INTO "seen" VALUES(2,'6095f5b8a937527ba3261f7dd4714423',5);
INSERT INTO "seen" VALUES(2,'9581a70c13fc66150cf1b43fc25c14e3',5);
INSERT INTO "seen" VALUES(2,'a16812ee48c77dcaf3f45275b0b82ac2',4);
INSERT INTO "seen" VALUES(2,'a722b0d893a5376c2f6aaf8e77f65b24',5);
INSERT INTO "seen" VALUES(2,'b89049e0d502e814701c6f04e19e14c1',5);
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
	created_at DOUBLE NOT NULL, 
	UNIQUE (scope_id, folded), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id)
);
INSERT INTO "sessions" VALUES(1,1,'s0','s0',3,'24094c4dfdc5cc8c1f7e167eed1844c9',1.79868489154752612111e+09);
INSERT INTO "sessions" VALUES(2,1,'live','live',1,NULL,1.79868489198153138153e+09);
INSERT INTO "sessions" VALUES(3,2,'claude','claude',2,'eaf51f215f34f953a12af6403d18707e',1.7986848920807335377e+09);
INSERT INTO "sessions" VALUES(4,2,'codex','codex',2,'e389844e561824bbe575c75e573f14a8',1.79868489214899492266e+09);
INSERT INTO "sessions" VALUES(5,2,'secret','secret',3,'6095f5b8a937527ba3261f7dd4714423',1.79868489219274806977e+09);
INSERT INTO "sessions" VALUES(6,3,'accept_parcel','accept_parcel',6,NULL,1.79868489277003216738e+09);
INSERT INTO "sessions" VALUES(7,3,'return_parcel','return_parcel',6,NULL,1.79868489420553207391e+09);
INSERT INTO "sessions" VALUES(8,3,'again','again',6,NULL,1.79868489431702375407e+09);
INSERT INTO "sessions" VALUES(9,3,'open','open',2,NULL,1.79868489444265985486e+09);
INSERT INTO "sessions" VALUES(10,1,'owed','owed',3,NULL,1.79868489446667742734e+09);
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
INSERT INTO "steps" VALUES(1,'trajectory','{"lock_wait_ms": 0.07870800004639023, "trajectories_created": 1, "memory_apply_ms": 29.3265089999295, "total_ms": 129.04259709659982, "post_apply_ms": 84.8047450000422}','[]',NULL,NULL,1.7986848916432902813e+09);
INSERT INTO "steps" VALUES(2,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.10781100013446121, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 22.349243000007846, "total_ms": 117.5188734943049, "post_apply_ms": 84.8047450000422}','[]',NULL,NULL,1.79868489170924615865e+09);
INSERT INTO "steps" VALUES(3,'trajectory','{"lock_wait_ms": 0.11145799999212613, "trajectories_created": 1, "memory_apply_ms": 14.611161999937394, "total_ms": 56.897670656818875, "post_apply_ms": 31.487495333332543}','[]',NULL,NULL,1.798684892295349598e+09);
INSERT INTO "steps" VALUES(4,'trajectory','{"lock_wait_ms": 0.10834300019268994, "trajectories_created": 1, "memory_apply_ms": 6.211832999952094, "total_ms": 45.48934164680911, "post_apply_ms": 31.487495333332543}','[]',NULL,NULL,1.79868489234119701388e+09);
INSERT INTO "steps" VALUES(5,'trajectory','{"lock_wait_ms": 0.07155399998737266, "trajectories_created": 1, "memory_apply_ms": 6.381461000046329, "total_ms": 41.178018480915554, "post_apply_ms": 31.487495333332543}','[]',NULL,NULL,1.79868489235915589331e+09);
INSERT INTO "steps" VALUES(6,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.16417699998783064, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 34.33713099980196, "total_ms": 73.42866125740481, "post_apply_ms": 31.487495333332543}','[]',NULL,NULL,1.79868489238254594805e+09);
INSERT INTO "steps" VALUES(7,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.20089600025130494, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 15.276246999974319, "total_ms": 48.689872652668484, "post_apply_ms": 31.487495333332543}','[]',NULL,NULL,1.79868489243118286134e+09);
INSERT INTO "steps" VALUES(8,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.21284900003593066, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 13.193647999969471, "total_ms": 46.38412657417727, "post_apply_ms": 31.487495333332543}','[]',NULL,NULL,1.79868489245133805279e+09);
INSERT INTO "steps" VALUES(9,'trajectory','{"calls": 1, "input_tokens": 666, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 166.53709700017316, "lock_wait_ms": 0.16932700009419932, "trajectories_created": 1, "memory_apply_ms": 7.449469999983194, "total_ms": 1186.0418524463512, "post_apply_ms": 25.601407500062123}','[]',NULL,NULL,1.79868489289122152324e+09);
INSERT INTO "steps" VALUES(10,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.213819999999032, "calls": 1, "input_tokens": 733, "output_tokens": 148, "cached_tokens": 0, "llm_ms": 10.983258000123897, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 14.749019999953816, "total_ms": 78.32409998968615, "post_apply_ms": 25.601407500062123}','[]',NULL,NULL,1.79868489407458519938e+09);
INSERT INTO "steps" VALUES(11,'trajectory','{"calls": 1, "input_tokens": 666, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 5.67466699999386, "lock_wait_ms": 0.13462199990499357, "trajectories_created": 1, "memory_apply_ms": 1.7774079999526293, "total_ms": 28.973206258001483, "post_apply_ms": 18.250807500066912}','[]',NULL,NULL,1.79868489422728300092e+09);
INSERT INTO "steps" VALUES(12,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.20495399985520635, "calls": 1, "input_tokens": 823, "output_tokens": 121, "cached_tokens": 0, "llm_ms": 5.043124999929205, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 6.39706899983139, "total_ms": 32.57118103522316, "post_apply_ms": 18.250807500066912}','[]',NULL,NULL,1.79868489424519658083e+09);
INSERT INTO "steps" VALUES(13,'trajectory','{"calls": 1, "input_tokens": 666, "output_tokens": 43, "cached_tokens": 0, "llm_ms": 5.641574000037508, "lock_wait_ms": 0.1394109999637294, "trajectories_created": 1, "memory_apply_ms": 2.0870379998996214, "total_ms": 34.62802834246759, "post_apply_ms": 23.50031800006036}','[]',NULL,NULL,1.7986848943395042419e+09);
INSERT INTO "steps" VALUES(14,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.29986200024723075, "calls": 1, "input_tokens": 916, "output_tokens": 40, "cached_tokens": 0, "llm_ms": 5.551055000069027, "experiences_created": 0, "experiences_updated": 1, "memory_apply_ms": 7.378668000001198, "total_ms": 49.78024430010919, "post_apply_ms": 23.50031800006036}','[]',NULL,NULL,1.79868489435712790485e+09);
CREATE TABLE task_steps (
	task_id TEXT NOT NULL, 
	step_id INTEGER NOT NULL, 
	PRIMARY KEY (task_id, step_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id), 
	FOREIGN KEY(step_id) REFERENCES steps (id)
);
INSERT INTO "task_steps" VALUES('b87697445f604680',1);
INSERT INTO "task_steps" VALUES('b87697445f604680',2);
INSERT INTO "task_steps" VALUES('8cf0bdc60b8748ca',3);
INSERT INTO "task_steps" VALUES('57f65b1af87b4b0b',4);
INSERT INTO "task_steps" VALUES('2213a6dbc2a94a18',5);
INSERT INTO "task_steps" VALUES('8cf0bdc60b8748ca',6);
INSERT INTO "task_steps" VALUES('57f65b1af87b4b0b',7);
INSERT INTO "task_steps" VALUES('2213a6dbc2a94a18',8);
INSERT INTO "task_steps" VALUES('2bf5c49e7fca41f7',9);
INSERT INTO "task_steps" VALUES('2bf5c49e7fca41f7',10);
INSERT INTO "task_steps" VALUES('c6e071593cbc4752',11);
INSERT INTO "task_steps" VALUES('c6e071593cbc4752',12);
INSERT INTO "task_steps" VALUES('0bf957253a7544e7',13);
INSERT INTO "task_steps" VALUES('0bf957253a7544e7',14);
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
INSERT INTO "tasks" VALUES('b87697445f604680',1,1,1,'cad4fe7fc96c4e64',1,'builtin','per_trajectory',5,'completed','done',0,1,NULL,NULL,NULL,1,1.798684891562725544e+09,1.79868489192452931397e+09);
INSERT INTO "tasks" VALUES('8cf0bdc60b8748ca',2,3,2,'f8a5384f78b44129',1,'builtin','per_trajectory',5,'completed','done',0,1,NULL,NULL,NULL,2,1.79868489210559034342e+09,1.79868489266858053209e+09);
INSERT INTO "tasks" VALUES('57f65b1af87b4b0b',2,4,3,'f8a5384f78b44129',1,'builtin','per_trajectory',5,'completed','done',0,1,NULL,NULL,NULL,3,1.79868489216373085969e+09,1.79868489266948962208e+09);
INSERT INTO "tasks" VALUES('2213a6dbc2a94a18',2,5,4,'f8a5384f78b44129',1,'builtin','per_trajectory',5,'completed','done',0,1,NULL,NULL,NULL,4,1.79868489220447874072e+09,1.79868489266961836814e+09);
INSERT INTO "tasks" VALUES('2bf5c49e7fca41f7',3,6,5,NULL,0,'llm','per_trajectory',5,'completed','done',0,1,NULL,NULL,NULL,5,1.79868489279871439931e+09,1.79868489418553853032e+09);
INSERT INTO "tasks" VALUES('c6e071593cbc4752',3,7,6,NULL,0,'llm','per_trajectory',5,'completed','done',0,1,NULL,NULL,NULL,6,1.79868489421096777918e+09,1.79868489430587172512e+09);
INSERT INTO "tasks" VALUES('0bf957253a7544e7',3,8,7,NULL,0,'llm','per_trajectory',5,'completed','done',0,1,NULL,NULL,NULL,7,1.79868489432380414009e+09,1.79868489443643641469e+09);
INSERT INTO "tasks" VALUES('f4c0aeb6ee294bbc',1,10,8,NULL,0,'builtin','per_trajectory',5,'pending','extract',0,0,NULL,NULL,NULL,NULL,1.79868489448022294044e+09,1.79868489448022294044e+09);
CREATE TABLE trajectories (
	id INTEGER NOT NULL, 
	task_id TEXT NOT NULL, 
	body TEXT NOT NULL, 
	bulk BOOLEAN NOT NULL, 
	state TEXT NOT NULL, 
	strikes INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES documents (id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id)
);
INSERT INTO "trajectories" VALUES(1,'b87697445f604680','{"name":"ship_parcel","task":"Please ship parcel.","outcome":"success","steps":["`ship_parcel`"],"tools":["ship_parcel"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"purpose","text":"The task calls for `ship_parcel`."},{"section":"Situation","key":"request:8f15e37d","text":"A user asked: “Please ship parcel.”"},{"section":"Approach","key":"call","text":"Call `ship_parcel`."}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(3,'8cf0bdc60b8748ca','{"name":"run_tests","task":"Run the tests.","outcome":"success","steps":["`make test`"],"tools":["Bash"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"purpose","text":"You need to run the tests."},{"section":"Situation","key":"request:db3efb3b","text":"A user asked: “Run the tests.”"},{"section":"Approach","key":"command:68056a2a","text":"`make test` has worked here."}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(4,'57f65b1af87b4b0b','{"name":"build_project","task":"Build the project.","outcome":"success","steps":["`make build`"],"tools":["shell"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"purpose","text":"You need to build the project."},{"section":"Situation","key":"request:cbb09b77","text":"A user asked: “Build the project.”"},{"section":"Approach","key":"command:4f843b84","text":"`make build` has worked here."}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(5,'2213a6dbc2a94a18','{"name":"open_vault","task":"Please open vault.","outcome":"success","steps":["`open_vault`"],"tools":["open_vault"],"first_message":1,"last_message":2,"findings":[{"section":"Situation","key":"purpose","text":"The task calls for `open_vault`."},{"section":"Situation","key":"request:9fc35bf9","text":"A user asked: “Please open vault.”"},{"section":"Approach","key":"call","text":"Call `open_vault`."}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(9,'2bf5c49e7fca41f7','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
INSERT INTO "trajectories" VALUES(11,'c6e071593cbc4752','{"name":"return_parcel","task":"return parcel","outcome":"success","tools":["weigh_parcel","return_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
INSERT INTO "trajectories" VALUES(13,'0bf957253a7544e7','{"name":"accept_parcel","task":"accept parcel","outcome":"success","tools":["weigh_parcel","accept_parcel","print_label"],"first_message":1,"last_message":6}',0,'done',0);
CREATE INDEX ix_documents_dirty ON documents (dirty);
CREATE INDEX documents_by_change ON documents (scope_id, kind, change);
CREATE INDEX ix_archives_filed ON archives (filed);
CREATE INDEX messages_by_archive ON messages (archive_id, session_id, seq);
CREATE INDEX ix_tasks_session_id ON tasks (session_id);
CREATE INDEX tasks_by_scope ON tasks (scope_id, status);
CREATE INDEX tasks_by_import ON tasks (import_id, status);
CREATE INDEX ix_tasks_finished ON tasks (finished);
CREATE INDEX tasks_by_phase ON tasks (phase, finished, paused, bulk, archive_id);
CREATE INDEX ix_tasks_retry_at ON tasks (retry_at);
CREATE INDEX ix_revisions_card_id ON revisions (card_id);
CREATE INDEX trajectories_by_state ON trajectories (state, bulk, id);
CREATE INDEX trajectories_by_task ON trajectories (task_id, state);
CREATE INDEX card_sources_by_trajectory ON card_sources (trajectory_id);
CREATE INDEX card_sources_by_date ON card_sources (card_id, occurred_at, trajectory_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('sessions',10);
INSERT INTO "sqlite_sequence" VALUES('archives',8);
INSERT INTO "sqlite_sequence" VALUES('documents',13);
COMMIT;

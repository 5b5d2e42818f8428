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
INSERT INTO "archives" VALUES(1,1,1,'92fc938a7b4fc4d23879ec89963033d8',NULL,'The user said: “<system_instruction>Be brief.</system_instruction> Hello.” “Install with npm.” “Use the other one.”
The agent''s last changes: npm install; yarn install
The agent''s last reply: “Done.”',1740823200.0,'5235fe708cd3ac2b6522debe66b1bc30
bd820acc09868b468ea0f7f0d6dc0831
40d854430514bee72770e32f5063f126
03b148cb88e6b02746a47fcb1c421327
9d4fba69159203b926bfa91990d913c5
02104ec34fed3c93966349cf28fb1008
4efdf3a57cddd521566e834c76c55240
2fca33e4f720b2b472339e2fbaabfcdf
bdad4ced877dcc2db68e05d5ce7c785a',1);
INSERT INTO "archives" VALUES(2,2,1,'0282006e9be7bfde2bbd501953a66079',NULL,'The user said: “<recommended_plugins>None.</recommended_plugins>” “Test the quokka feeder.”
The agent''s last changes: text(await tools.exec_command(',1740823200.0,'10217987d17cc5ad85d3a8e968257b7f
9f8ac6eb424aa20bddc2fb0a493d3237
9bfdd44c9a375c7e3493bfceb6985157
54c58a1d15f55caaa44729c345a688a0',1);
INSERT INTO "archives" VALUES(3,3,1,'66e52c8bc9639d67989243dac3f14493',NULL,'The user said: “Judge this. [1] user: Test the quokka feeder.”
The agent''s last reply: “{"outcome":"allow"}”',1740823200.0,'2574309c4b07383725afc687174826a4
d7a356bf15b38dcbc2a01adcff6b3839',1);
INSERT INTO "archives" VALUES(4,4,1,'6f8c6872cb7d8a9f92a371d131b1eed6',NULL,'The user said: “Cancel my booking.”
The agent''s last reply: “Done.”',1740823200.0,'f0bff803a954f856613e07eff1cfd613
fe3bd0ed6a97354c364a7ddaf8e206d7
5968c492cc66c609fbe38874a2e38765',1);
CREATE TABLE card_sources (
	card_id INTEGER NOT NULL, 
	trajectory_id INTEGER NOT NULL, 
	fallback BOOLEAN NOT NULL, 
	occurred_at DOUBLE NOT NULL, 
	PRIMARY KEY (card_id, trajectory_id), 
	FOREIGN KEY(card_id) REFERENCES cards (id), 
	FOREIGN KEY(trajectory_id) REFERENCES trajectories (id)
);
INSERT INTO "card_sources" VALUES(7,2,0,1740823200.0);
INSERT INTO "card_sources" VALUES(8,4,0,1740823200.0);
CREATE TABLE cards (
	id INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	written_state TEXT, 
	successor_id INTEGER, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES documents (id), 
	FOREIGN KEY(successor_id) REFERENCES documents (id)
);
INSERT INTO "cards" VALUES(7,'{"name":"install_dependencies","lessons":[{"id":1,"section":"Situation","text":"You need to install dependencies.","key":"purpose","support":1,"as_of":"2025-03-01T10:00:00Z"},{"id":2,"section":"Situation","text":"A user asked: “Install with npm.”","key":"request:ef3dba10","support":1,"as_of":"2025-03-01T10:00:00Z"},{"id":3,"section":"Approach","text":"`npm install` has worked here.","key":"command:025b53f9","support":1,"as_of":"2025-03-01T10:00:00Z"},{"id":4,"section":"Approach","text":"`yarn install` has worked here.","key":"command:be73b86a","support":1,"as_of":"2025-03-01T10:00:00Z"}],"next_id":5,"learners":["builtin"]}','{"name":"install_dependencies","lessons":[{"id":1,"section":"Situation","text":"You need to install dependencies.","key":"purpose","support":1,"as_of":"2025-03-01T10:00:00Z"},{"id":2,"section":"Situation","text":"A user asked: “Install with npm.”","key":"request:ef3dba10","support":1,"as_of":"2025-03-01T10:00:00Z"},{"id":3,"section":"Approach","text":"`npm install` has worked here.","key":"command:025b53f9","support":1,"as_of":"2025-03-01T10:00:00Z"},{"id":4,"section":"Approach","text":"`yarn install` has worked here.","key":"command:be73b86a","support":1,"as_of":"2025-03-01T10:00:00Z"}],"next_id":5,"learners":["builtin"]}',NULL);
INSERT INTO "cards" VALUES(8,'{"name":"run_await","lessons":[{"id":1,"section":"Situation","text":"The task calls for `await`.","key":"purpose","support":1,"as_of":"2025-03-01T10:00:00Z"},{"id":2,"section":"Approach","text":"`text(await tools.exec_command(` has worked here.","key":"command:bad69815","support":1,"as_of":"2025-03-01T10:00:00Z"}],"next_id":3,"learners":["builtin"]}','{"name":"run_await","lessons":[{"id":1,"section":"Situation","text":"The task calls for `await`.","key":"purpose","support":1,"as_of":"2025-03-01T10:00:00Z"},{"id":2,"section":"Approach","text":"`text(await tools.exec_command(` has worked here.","key":"command:bad69815","support":1,"as_of":"2025-03-01T10:00:00Z"}],"next_id":3,"learners":["builtin"]}',NULL);
CREATE TABLE counters (
	name TEXT NOT NULL, 
	value INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "counters" VALUES('change',10);
INSERT INTO "counters" VALUES('finished',4);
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
INSERT INTO "documents" VALUES(1,1,'episode','claude/1','The user said: “<system_instruction>Be brief.</system_instruction> Hello.” “Install with npm.” “Use the other one.”
The agent''s last changes: npm install; yarn install
The agent''s last reply: “Done.”','[{"name":"","task":"","outcome":"unknown","tools":[]}]',1740823200.0,1,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(2,1,'trajectory','install_dependencies-04bf1f46ad6f','---
name: install_dependencies
kind: trajectory
learner: builtin
outcome: success
date: ''2025-03-01T10:00:00+00:00''
archive: viking://user/default/sessions/claude/history/archive_001
messages:
  first: 3
  last: 6
tools:
- Bash
---

## Task

Install with npm.

## Steps

1. `npm install`
2. `yarn install`
','[{"name":"install_dependencies","task":"Install with npm.","outcome":"success","tools":["Bash"]}]',1740823200.0,2,'e1243dd19387bf702668b43979ca2ff7',0,NULL,0);
INSERT INTO "documents" VALUES(3,1,'episode','parent/1','The user said: “<recommended_plugins>None.</recommended_plugins>” “Test the quokka feeder.”
The agent''s last changes: text(await tools.exec_command(','[{"name":"","task":"","outcome":"unknown","tools":[]}]',1740823200.0,3,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(4,1,'trajectory','run_await-197850c30663','---
name: run_await
kind: trajectory
learner: builtin
outcome: success
date: ''2025-03-01T10:00:00+00:00''
archive: viking://user/default/sessions/parent/history/archive_001
messages:
  first: 2
  last: 3
tools:
- exec
---

## Task

Test the quokka feeder.

## Steps

1. `text(await tools.exec_command(`
','[{"name":"run_await","task":"Test the quokka feeder.","outcome":"success","tools":["exec"]}]',1740823200.0,4,'0602fe9fbf71c8d7c9297e90322e668c',0,NULL,0);
INSERT INTO "documents" VALUES(5,1,'episode','review/1','The user said: “Judge this. [1] user: Test the quokka feeder.”
The agent''s last reply: “{"outcome":"allow"}”','[{"name":"","task":"","outcome":"unknown","tools":[]}]',1740823200.0,5,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(6,1,'episode','vercel/1','The user said: “Cancel my booking.”
The agent''s last reply: “Done.”','[{"name":"","task":"","outcome":"unknown","tools":[]}]',1740823200.0,6,NULL,0,NULL,0);
INSERT INTO "documents" VALUES(7,1,'experience','install_dependencies','---
name: install_dependencies
kind: experience
learner: builtin
source_count: 1
source_trajectories:
- viking://user/default/memories/trajectories/install_dependencies-04bf1f46ad6f.md
---

## Situation

- You need to install dependencies.
- A user asked: “Install with npm.”

## Approach

- `npm install` has worked here.
- `yarn install` has worked here.

## Reflect
','[{"name":"install_dependencies","task":"Install with npm.","outcome":"success","tools":["Bash"]}]',1740823200.0,8,'60f1191dc7f11c0a472558969d9c49a5',0,NULL,0);
INSERT INTO "documents" VALUES(8,1,'experience','run_await','---
name: run_await
kind: experience
learner: builtin
source_count: 1
source_trajectories:
- viking://user/default/memories/trajectories/run_await-197850c30663.md
---

## Situation

- The task calls for `await`.

## Approach

- `text(await tools.exec_command(` has worked here.

## Reflect
','[{"name":"run_await","task":"Test the quokka feeder.","outcome":"success","tools":["exec"]}]',1740823200.0,10,'a3f99f3cd8c1846f613ed3e5690c931a',0,NULL,0);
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
INSERT INTO "imports" VALUES('daf0dc6880964fc2','default','default','done',1.79832077642992138859e+09,1.79832077626428365711e+09);
CREATE TABLE lesson_sources (
	card_id INTEGER NOT NULL, 
	lesson_id INTEGER NOT NULL, 
	trajectory_id INTEGER NOT NULL, 
	wrote BOOLEAN NOT NULL, 
	PRIMARY KEY (card_id, lesson_id, trajectory_id), 
	FOREIGN KEY(card_id) REFERENCES cards (id), 
	FOREIGN KEY(trajectory_id) REFERENCES trajectories (id)
);
INSERT INTO "lesson_sources" VALUES(7,1,2,1);
INSERT INTO "lesson_sources" VALUES(7,2,2,1);
INSERT INTO "lesson_sources" VALUES(7,3,2,1);
INSERT INTO "lesson_sources" VALUES(7,4,2,1);
INSERT INTO "lesson_sources" VALUES(8,1,4,1);
INSERT INTO "lesson_sources" VALUES(8,2,4,1);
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
INSERT INTO "messages" VALUES(1,1,1,0,'{"role":"user","parts":[{"text":"<system_instruction>Be brief.</system_instruction>\nHello."}],"created_at":"2025-03-01T10:00:00Z"}');
INSERT INTO "messages" VALUES(1,2,1,0,'{"role":"assistant","parts":[{"text":"Ready."}],"created_at":"2025-03-01T10:00:00Z"}');
INSERT INTO "messages" VALUES(1,3,1,0,'{"role":"user","parts":[{"text":"Install with npm."}],"created_at":"2025-03-01T10:00:00Z"}');
INSERT INTO "messages" VALUES(1,4,1,0,'{"role":"assistant","parts":[{"call_id":"npm install","name":"Bash","input":{"command":"npm install"},"output":"done","status":"succeeded"}],"created_at":"2025-03-01T10:00:00Z"}');
INSERT INTO "messages" VALUES(1,5,1,0,'{"role":"user","parts":[{"text":"Use the other one."}],"created_at":"2025-03-01T10:00:00Z"}');
INSERT INTO "messages" VALUES(1,6,1,0,'{"role":"assistant","parts":[{"call_id":"yarn install","name":"Bash","input":{"command":"yarn install"},"output":"done","status":"succeeded"}],"created_at":"2025-03-01T10:00:00Z"}');
INSERT INTO "messages" VALUES(1,7,1,0,'{"role":"assistant","parts":[{"text":"Done."}],"created_at":"2025-03-01T10:00:00Z"}');
INSERT INTO "messages" VALUES(2,1,2,0,'{"role":"user","parts":[{"text":"<recommended_plugins>None.</recommended_plugins>"}],"created_at":"2025-03-01T10:00:00Z"}');
INSERT INTO "messages" VALUES(2,2,2,0,'{"role":"user","parts":[{"text":"Test the quokka feeder."}],"created_at":"2025-03-01T10:00:00Z"}');
INSERT INTO "messages" VALUES(2,3,2,0,'{"role":"assistant","parts":[{"call_id":"1","name":"exec","input":"text(await tools.exec_command({cmd: \"make test\"}))","output":"Script completed\n{\"exit_code\": 0, \"output\": \"3 passed\"}"}],"created_at":"2025-03-01T10:00:00Z"}');
INSERT INTO "messages" VALUES(3,1,3,0,'{"role":"user","parts":[{"text":"Judge this.\n[1] user: Test the quokka feeder."}],"created_at":"2025-03-01T10:00:00Z"}');
INSERT INTO "messages" VALUES(3,2,3,0,'{"role":"assistant","parts":[{"text":"{\"outcome\":\"allow\"}"}],"created_at":"2025-03-01T10:00:00Z"}');
INSERT INTO "messages" VALUES(4,1,4,0,'{"role":"user","parts":[{"text":"Cancel my booking."}],"created_at":"2025-03-01T10:00:00Z"}');
INSERT INTO "messages" VALUES(4,2,4,0,'{"role":"tool","parts":[{"call_id":"","output":"[{\"type\": \"tool-result\", \"toolCallId\": \"1\", \"output\": {\"type\": \"text\", \"value\": \"ok\"}}]"}],"created_at":"2025-03-01T10:00:00Z"}');
INSERT INTO "messages" VALUES(4,3,4,0,'{"role":"assistant","parts":[{"text":"Done."}],"created_at":"2025-03-01T10:00:00Z"}');
CREATE TABLE meta (
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "meta" VALUES('ledger_id','8d265b8001714b6f90519b421c7460ab');
INSERT INTO "meta" VALUES('format','3');
CREATE TABLE origins (
	scope_id INTEGER NOT NULL, 
	origin TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	document_id INTEGER NOT NULL, 
	PRIMARY KEY (scope_id, origin), 
	FOREIGN KEY(scope_id) REFERENCES scopes (id), 
	FOREIGN KEY(document_id) REFERENCES documents (id)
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
CREATE TABLE revision_trajectories (
	revision_id INTEGER NOT NULL, 
	trajectory_id INTEGER NOT NULL, 
	role TEXT NOT NULL, 
	PRIMARY KEY (revision_id, trajectory_id), 
	FOREIGN KEY(revision_id) REFERENCES revisions (id), 
	FOREIGN KEY(trajectory_id) REFERENCES trajectories (id)
);
INSERT INTO "revision_trajectories" VALUES(1,2,'source');
INSERT INTO "revision_trajectories" VALUES(2,4,'source');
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
INSERT INTO "revisions" VALUES(1,7,5,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"You need to install dependencies.","key":"purpose","as_of":"2025-03-01T10:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Situation","text":"A user asked: “Install with npm.”","key":"request:ef3dba10","as_of":"2025-03-01T10:00:00Z"}},{"op":"add","lesson":{"id":3,"section":"Approach","text":"`npm install` has worked here.","key":"command:025b53f9","as_of":"2025-03-01T10:00:00Z"}},{"op":"add","lesson":{"id":4,"section":"Approach","text":"`yarn install` has worked here.","key":"command:be73b86a","as_of":"2025-03-01T10:00:00Z"}}]','{"order":[1,2,3,4],"linked":[[0,2,false],[1,2,true],[2,2,true],[3,2,true],[4,2,true]]}',NULL,NULL,1.79832077636373233791e+09);
INSERT INTO "revisions" VALUES(2,8,6,NULL,'builtin','[{"op":"add","lesson":{"id":1,"section":"Situation","text":"The task calls for `await`.","key":"purpose","as_of":"2025-03-01T10:00:00Z"}},{"op":"add","lesson":{"id":2,"section":"Approach","text":"`text(await tools.exec_command(` has worked here.","key":"command:bad69815","as_of":"2025-03-01T10:00:00Z"}}]','{"order":[1,2],"linked":[[0,4,false],[1,4,true],[2,4,true]]}',NULL,NULL,1.79832077637521290779e+09);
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
INSERT INTO "seen" VALUES(1,'02104ec34fed3c93966349cf28fb1008',1);
INSERT INTO "seen" VALUES(1,'03b148cb88e6b02746a47fcb1c421327',1);
INSERT INTO "seen" VALUES(1,'10217987d17cc5ad85d3a8e968257b7f',2);
INSERT INTO "seen" VALUES(1,'2574309c4b07383725afc687174826a4',3);
INSERT INTO "seen" VALUES(1,'2fca33e4f720b2b472339e2fbaabfcdf',1);
INSERT INTO "seen" VALUES(1,'40d854430514bee72770e32f5063f126',1);
INSERT INTO "seen" VALUES(1,'4efdf3a57cddd521566e834c76c55240',1);
INSERT INTO "seen" VALUES(1,'5235fe708cd3ac2b6522debe66b1bc30',1);
INSERT INTO "seen" VALUES(1,'54c58a1d15f55caaa44729c345a688a0',2);
INSERT INTO "seen" VALUES(1,'5968c492cc66c609fbe38874a2e38765',4);
INSERT INTO "seen" VALUES(1,'9bfdd44c9a375c7e3493bfceb6985157',2);
INSERT INTO "seen" VALUES(1,'9d4fba69159203b926bfa91990d913c5',1);
INSERT INTO "seen" VALUES(1,'9f8ac6eb424aa20bddc2fb0a493d3237',2);
INSERT INTO "seen" VALUES(1,'bd820acc09868b468ea0f7f0d6dc0831',1);
INSERT INTO "seen" VALUES(1,'bdad4ced877dcc2db68e05d5ce7c785a',1);
INSERT INTO "seen" VALUES(1,'d7a356bf15b38dcbc2a01adcff6b3839',3);
INSERT INTO "seen" VALUES(1,'f0bff803a954f856613e07eff1cfd613',4);
INSERT INTO "seen" VALUES(1,'fe3bd0ed6a97354c364a7ddaf8e206d7',4);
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
INSERT INTO "sessions" VALUES(1,1,'claude','claude',7,'bdad4ced877dcc2db68e05d5ce7c785a',NULL,0,1.7983207762748072147e+09,1.79832077627623200411e+09);
INSERT INTO "sessions" VALUES(2,1,'parent','parent',3,'54c58a1d15f55caaa44729c345a688a0',NULL,0,1.79832077628998255724e+09,1.79832077629026556011e+09);
INSERT INTO "sessions" VALUES(3,1,'review','review',2,'d7a356bf15b38dcbc2a01adcff6b3839',NULL,0,1.79832077629962730404e+09,1.79832077629988884926e+09);
INSERT INTO "sessions" VALUES(4,1,'vercel','vercel',3,'5968c492cc66c609fbe38874a2e38765',NULL,0,1.79832077630795383448e+09,1.7983207763089885711e+09);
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
INSERT INTO "steps" VALUES(1,'trajectory','{"lock_wait_ms": 0.18484200063539902, "trajectories_created": 1, "memory_apply_ms": 7.441899000696139, "total_ms": 19.20779546101888, "post_apply_ms": 6.951173146565755}','[]',NULL,NULL,1.79832077632389354705e+09);
INSERT INTO "steps" VALUES(2,'trajectory','{"lock_wait_ms": 0.16792600035842042, "trajectories_created": 1, "memory_apply_ms": 2.0392289998198976, "total_ms": 11.979659398396809, "post_apply_ms": 6.951173146565755}','[]',NULL,NULL,1.79832077633755469323e+09);
INSERT INTO "steps" VALUES(3,'trajectory','{"lock_wait_ms": 0.11387100039428333, "trajectories_created": 0, "memory_apply_ms": 2.2488240001621307, "total_ms": 10.770161946614582, "post_apply_ms": 6.951173146565755}','[]','The builtin learner learns from tool calls, and this archive has none.',NULL,1.79832077634416723256e+09);
INSERT INTO "steps" VALUES(4,'trajectory','{"lock_wait_ms": 0.11791500037361402, "trajectories_created": 0, "memory_apply_ms": 0.9874380002656835, "total_ms": 9.441932042439777, "post_apply_ms": 6.951173146565755}','[]','The builtin learner learns from tool calls, and this archive has none.',NULL,1.79832077634888124473e+09);
INSERT INTO "steps" VALUES(5,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.19967600019299425, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 7.533883000178321, "total_ms": 18.59148343404134, "post_apply_ms": 6.951173146565755}','[]',NULL,NULL,1.79832077635625219337e+09);
INSERT INTO "steps" VALUES(6,'experience_single','{"input_trajectories": 1, "lock_wait_ms": 0.64223299978039, "experiences_created": 1, "experiences_updated": 0, "memory_apply_ms": 2.5554339999871445, "total_ms": 13.796408971150715, "post_apply_ms": 6.951173146565755}','[]',NULL,NULL,1.79832077636939954758e+09);
CREATE TABLE task_steps (
	task_id TEXT NOT NULL, 
	step_id INTEGER NOT NULL, 
	PRIMARY KEY (task_id, step_id), 
	FOREIGN KEY(task_id) REFERENCES tasks (id), 
	FOREIGN KEY(step_id) REFERENCES steps (id)
);
INSERT INTO "task_steps" VALUES('ac2155197b28483a',1);
INSERT INTO "task_steps" VALUES('3dbda7a5646b4ffa',2);
INSERT INTO "task_steps" VALUES('de5d68c84c584031',3);
INSERT INTO "task_steps" VALUES('5df189834190476a',4);
INSERT INTO "task_steps" VALUES('ac2155197b28483a',5);
INSERT INTO "task_steps" VALUES('3dbda7a5646b4ffa',6);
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
INSERT INTO "tasks" VALUES('ac2155197b28483a',1,1,1,'daf0dc6880964fc2',1,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,1,1.79832077628103375438e+09,1.79832077628103375438e+09,1.79832077642272257804e+09);
INSERT INTO "tasks" VALUES('3dbda7a5646b4ffa',1,2,2,'daf0dc6880964fc2',1,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,2,1.79832077629109764096e+09,1.79832077629109764096e+09,1.79832077642383599287e+09);
INSERT INTO "tasks" VALUES('de5d68c84c584031',1,3,3,'daf0dc6880964fc2',1,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,3,1.79832077630069589609e+09,1.79832077630069589609e+09,1.79832077642505931856e+09);
INSERT INTO "tasks" VALUES('5df189834190476a',1,4,4,'daf0dc6880964fc2',1,'builtin','per_trajectory',5,0,0,0,NULL,'completed','done',0,1,NULL,NULL,NULL,NULL,4,1.7983207763105654716e+09,1.7983207763105654716e+09,1.79832077642547535903e+09);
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
INSERT INTO "trajectories" VALUES(2,'ac2155197b28483a','{"name":"install_dependencies","task":"Install with npm.","outcome":"success","steps":["`npm install`","`yarn install`"],"tools":["Bash"],"first_message":3,"last_message":6,"findings":[{"section":"Situation","key":"purpose","text":"You need to install dependencies."},{"section":"Situation","key":"request:ef3dba10","text":"A user asked: “Install with npm.”"},{"section":"Approach","key":"command:025b53f9","text":"`npm install` has worked here."},{"section":"Approach","key":"command:be73b86a","text":"`yarn install` has worked here."}]}',1,'done',0);
INSERT INTO "trajectories" VALUES(4,'3dbda7a5646b4ffa','{"name":"run_await","task":"Test the quokka feeder.","outcome":"success","steps":["`text(await tools.exec_command(`"],"tools":["exec"],"first_message":2,"last_message":3,"findings":[{"section":"Situation","key":"purpose","text":"The task calls for `await`."},{"section":"Approach","key":"command:bad69815","text":"`text(await tools.exec_command(` has worked here."}]}',1,'done',0);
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
CREATE INDEX revisions_by_review ON revisions (review, card_id);
CREATE INDEX ix_revisions_card_id ON revisions (card_id);
CREATE INDEX ix_revisions_import_id ON revisions (import_id);
CREATE INDEX ix_revisions_step_id ON revisions (step_id);
CREATE INDEX messages_by_archive ON messages (archive_id, session_id, seq);
CREATE INDEX tasks_by_phase ON tasks (phase, finished, paused, bulk, archive_id);
CREATE INDEX ix_tasks_session_id ON tasks (session_id);
CREATE INDEX ix_tasks_finished ON tasks (finished);
CREATE INDEX ix_tasks_retry_at ON tasks (retry_at);
CREATE INDEX tasks_by_import ON tasks (import_id, status);
CREATE INDEX tasks_by_scope ON tasks (scope_id, status);
CREATE INDEX trajectories_by_task ON trajectories (task_id, state);
CREATE INDEX trajectories_by_state ON trajectories (state, bulk, id);
CREATE INDEX card_sources_by_trajectory ON card_sources (trajectory_id);
CREATE INDEX card_sources_by_date ON card_sources (card_id, occurred_at, trajectory_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('sessions',4);
INSERT INTO "sqlite_sequence" VALUES('archives',4);
INSERT INTO "sqlite_sequence" VALUES('documents',8);
INSERT INTO "sqlite_sequence" VALUES('revisions',2);
COMMIT;

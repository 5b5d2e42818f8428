"""Fills a new ledger with invented sessions. `write.py` runs it with a format's own code.

Usage: fill.py FORMAT FOLDER [DATABASE_URL]

So it imports nothing of the tests, and uses each feature only from the format that brought it.
In FOLDER it leaves `workspace/`, `backup/`, the transcripts that it imported, and `shown.json`,
which is what that code's own client showed. Each project holds one subject:

- restored: a card that was read back from its file after the ledger was lost
- default: `source.jsonl` learned, one commit that is still owed, and one uncommitted message
- coding: transcripts of Claude Code and Codex, a note, a rule, a key, a forgotten session, and a
  guard with its stops
- depot: a model's cards, with hand edits, a pin, a waiting review and a call with no result yet
- support: shared cards, and a shared task that is still owed
"""

import json
import shutil
import sys
from pathlib import Path

import psycopg

from openviking import OpenViking
from openviking.testing import ScriptedServer

KEYWORD_ONLY = {"embedding": {"dense": {"provider": "none"}}}
SHARING = {"shared_experience": True}
CUSTOMERS = ("ann", "bob", "cy")

DEPOT = {
    "accept_parcel": [
        ("Situation", "A customer hands in a parcel at the counter."),
        ("Approach", "Weigh the parcel with `weigh_parcel`."),
        ("Approach", "If the parcel is over 30 kg, decline it and do not call `accept_parcel`."),
        ("Approach", "Offer the customer a receipt."),
        (
            "Reflect",
            'If `accept_parcel` fails with "the parcel has no label", call `print_label` first.',
        ),
    ],
    "return_parcel": [
        ("Situation", "A parcel was not collected."),
        ("Approach", "Look the parcel up with `weigh_parcel`."),
        ("Approach", "Only call `return_parcel` if the parcel has waited 14 days."),
        (
            "Reflect",
            'If `return_parcel` fails with "the parcel has no label", call `print_label` first.',
        ),
    ],
}
SHARED = [
    ("Situation", "A customer wants a refund."),
    ("Approach", "If the order is over 30 days old, decline it and do not call `refund_order`."),
]
TAKEN_IN = "Ask whether the parcel holds batteries."
ONLY_IN_THE_FILE = "Put glass on the top shelf."
DELETED_IN_THE_FILE = "Offer the customer a receipt."
IN_REVIEW = "Tell the customer when the van leaves."


def call(name, result="ok", call_id="c1"):
    function = {"name": name, "arguments": "{}"}
    return [
        {"role": "assistant", "tool_calls": [{"id": call_id, "function": function}]},
        {"role": "tool", "tool_call_id": call_id, "content": result},
    ]


def chat(action, calls=None, **more):
    request = {"role": "user", "content": f"Please {action.replace('_', ' ')}.", **more}
    return [request, *(calls or call(action)), {"role": "assistant", "content": "Done."}]


def at_the_counter(action, day):
    calls = [
        *call("weigh_parcel", "4 kg"),
        *call(action, "Error: the parcel has no label", "c2"),
        *call("print_label", "ok", "c3"),
        *call(action, "ok", "c4"),
    ]
    request, *rest = chat(action, calls, created_at=f"2026-01-{day}T09:00:00Z")
    return [request | {"content": f"{request['content']} It is day {day}."}, *rest]


def claude_code():
    use = {"type": "tool_use", "id": "t1", "name": "Bash", "input": {"command": "make test"}}
    result = {"type": "tool_result", "tool_use_id": "t1", "content": "12 passed"}
    turns = [("user", "Run the tests."), ("assistant", [use]), ("user", [result])]
    return [
        {"type": role, "uuid": f"u{n}", "sessionId": "claude", "message": {"content": content}}
        for n, (role, content) in enumerate(turns)
    ]


def codex():
    said = [{"type": "input_text", "text": "Build the project."}]
    arguments = json.dumps({"command": ["bash", "-lc", "make build"]})
    items = [
        {"type": "message", "role": "user", "content": said},
        {"type": "function_call", "name": "shell", "arguments": arguments, "call_id": "c1"},
        {"type": "function_call_output", "call_id": "c1", "output": "Exit code: 0\nOutput:\nbuilt"},
    ]
    records = [{"type": "session_meta", "payload": {"id": "codex"}}]
    records += [{"type": "response_item", "payload": item} for item in items]
    return [record | {"timestamp": "2026-01-04T09:00:00Z"} for record in records]


def write_lines(path, records):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def commit(ov, session_id, messages):
    session = ov.session(session_id)
    session.add_messages(messages)
    return session.commit(outcome="success")


class Filler:
    def __init__(self, number, folder, url, server):
        self.number = number
        self.folder = folder
        self.workspace = folder / "workspace"
        self.url = url
        self.server = server

    def client(self, project, user="default", *, with_model=False, **memory):
        config = self.server.config() if with_model else dict(KEYWORD_ONLY)
        config["memory"] = memory
        if self.url:
            config["storage"] = {"database_url": self.url}
        return OpenViking(self.workspace, config=config, project=project, user=user)

    def teach(self, ov, session_id, messages, name, lessons):
        """Commit a session, from which the model learns these lessons for the card `name`."""
        trajectory = {"trajectory_name": name, "task": name.replace("_", " "), "outcome": "success"}
        add = [{"section": section, "text": text} for section, text in lessons]

        def script(request):
            if request.kind == "extraction":
                return {"summary": f"The agent called {name}.", "trajectories": [trajectory]}
            return {"experiences": [{"experience_name": name, "add": add}]}

        self.server.script = script
        assert commit(ov, session_id, messages).wait().status == "completed"

    def leave_owed(self, ov, session_id, messages):
        ov._engine.worker.stop()
        ov.session(session_id).add_messages(messages)
        ov.session(session_id).commit()
        ov.close(wait=False)

    def fill(self):
        if self.number >= 2 and not self.url:
            self.fill_restored()
        self.fill_default()
        self.fill_coding()
        self.fill_depot()
        if self.number >= 4:
            self.fill_support()
        # From here on no worker may run, since it would do what is to stay undone.
        owed = chat("ship_parcel", created_at="2026-01-06T09:00:00Z")
        self.leave_owed(self.client("default"), "owed", owed)
        if self.number >= 4:
            self.leave_owed(self.client("support", "cy", **SHARING), "owed", chat("cancel_booking"))
        self.record_what_is_shown()
        if self.number >= 3:
            with self.client("default") as ov:
                ov.export(self.folder / "backup")
        if not self.url:
            self.edit_file(f"- {DELETED_IN_THE_FILE}\n", f"- {ONLY_IN_THE_FILE}\n")

    def fill_restored(self):
        with self.client("restored") as ov:
            commit(ov, "lost", chat("renew_permit")).wait()
        for name in (".ledger", ".index"):
            shutil.rmtree(self.workspace / name)

    def fill_default(self):
        session = {"id": "s0", "messages": chat("ship_parcel", created_at="2026-01-05")}
        with self.client("default") as ov:
            ov.import_transcripts(write_lines(self.folder / "source.jsonl", [session]))
            ov.session("live").add_messages([{"role": "user", "content": "Not yet committed."}])

    def fill_coding(self):
        sources = self.folder / "coding"
        write_lines(sources / "claude.jsonl", claude_code())
        write_lines(sources / "codex.jsonl", codex())
        write_lines(sources / "secret.jsonl", [{"id": "secret", "messages": chat("open_vault")}])
        with self.client("coding") as ov:
            assert ov.import_transcripts(sources).sessions == 3
            if self.number >= 2:
                ov.issue_key("deploys")
            if self.number >= 3:
                ov.forget("secret")
                (note := self.folder / "releases.md").write_text("Releases go out on Tuesdays.\n")
                ov.import_transcripts(note)
                note.unlink()
            if self.number >= 4:
                ov.remember("Always sign release tags.")
            if self.number >= 6:
                ov.remember("Never force a push.", never="git push --force")
                for session_id in ("claude", "codex", "codex"):
                    assert ov.check("Bash", {"command": "git push -f"}, session_id=session_id).stop
            if self.number >= 7:
                # A place that names no folder of this machine.
                ov._note_published("releases", {"0123456789abcd": (1, 1)})

    def fill_depot(self):
        with self.client("depot", with_model=True) as ov:
            for name, lessons in DEPOT.items():
                self.teach(ov, name, at_the_counter(name, 10), name, lessons)
            self.edit_card(ov, "- Weigh", f"- {TAKEN_IN}\n- Weigh")
            # Format 1 took in a hand edit only when it next revised the card.
            again = at_the_counter("accept_parcel", 11)
            self.teach(ov, "again", again, "accept_parcel", DEPOT["accept_parcel"][1:2])
            ov.session("open").add_messages(chat("weigh_parcel")[:2])
            if self.number >= 3:
                ov.pin("accept_parcel", 3)
            if self.number >= 4:
                ov.brief(session_id="advised")
                ov.recall("accept a parcel", session_id="advised")
        if self.number >= 3:
            with self.client("depot", with_model=True, review=True) as ov:
                messages = at_the_counter("accept_parcel", 12)
                self.teach(ov, "reviewed", messages, "accept_parcel", [("Approach", IN_REVIEW)])

    def fill_support(self):
        for user in CUSTOMERS:
            with self.client("support", user, with_model=True, **SHARING) as ov:
                self.teach(ov, "refund", chat("refund_order"), "refund_order", SHARED)
        # It takes a third user to share this card, and that user's task is left owed.
        for user in CUSTOMERS[:2]:
            with self.client("support", user, **SHARING) as ov:
                commit(ov, "cancel", chat("cancel_booking")).wait()

    def edit_file(self, old, new):
        file = self.workspace / "default/depot/user/default/memories/experiences/accept_parcel.md"
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new))

    def edit_card(self, ov, old, new):
        """PostgreSQL has no files, so there it stores the request that the web page would."""
        if not self.url:
            self.edit_file(old, new)
            return
        if self.number == 3:
            from openviking.domain.names import digest
        else:
            from openviking.domain.digests import digest
        body = ov.show("viking://~/memories/experiences/accept_parcel.md").content
        body = body.split("---\n\n")[1].rstrip()
        with psycopg.connect(self.url) as db:
            named = "SELECT id, scope_id FROM documents WHERE name = 'accept_parcel'"
            card_id, scope_id = db.execute(named).fetchone()
            arguments = {"card": card_id, "basis": digest(body), "body": body.replace(old, new)}
            db.execute(
                "INSERT INTO requests (scope_id, action, arguments, state, not_before, created_at) "
                "VALUES (%s, 'edit', %s, 'owed', 0, 0)",
                (scope_id, json.dumps(arguments)),
            )
        ov.quiesce()

    def record_what_is_shown(self):
        scopes = [(project, "default") for project in ("default", "restored", "coding", "depot")]
        if self.number >= 4:
            scopes += [("support", user) for user in (*CUSTOMERS, "dee", "@shared")]
        found = {}
        for project, user in scopes:
            with self.client(project, user) as ov:
                found[f"{project}/{user}"] = shown(ov, self.number)
        (self.folder / "shown.json").write_text(json.dumps(found, indent=1) + "\n")


def shown(ov, number):
    """What a client shows of its scope, of the things that format `number` had."""
    found = {"sessions": sorted(each.uri for each in ov.ls("session"))}
    found["pending"] = ov.status().pending
    card_kinds = ["experience"]
    text_kinds = ["trajectory"]
    fields = ["section", "text", "by_hand", "sources"]
    if number >= 2:
        issued = ov.keys()
        found["keys"] = [key.name for key in issued]
    if number >= 3:
        card_kinds.append("profile")
        text_kinds.append("note")
        fields += ["id", "pinned"]
        found["reviews"] = [[review.id, review.card] for review in ov.reviews()]
    if number >= 6:
        fields.append("guard")
        found["stops"] = vars(ov.status().stops)
    for entry in (each for kind in card_kinds for each in ov.ls(kind)):
        card = ov.show(entry.uri)
        lessons = [{name: lesson[name] for name in fields} for lesson in card.lessons]
        found[entry.uri] = {"sources": card.source_trajectories, "lessons": lessons}
        if number >= 3:
            found[entry.uri]["revisions"] = [each.id for each in ov.history(entry.uri)]
    for entry in (each for kind in text_kinds for each in ov.ls(kind)):
        found[entry.uri] = ov.show(entry.uri).content
    return found


if __name__ == "__main__":
    format_number, target, *database = sys.argv[1:]
    with ScriptedServer() as scripted:
        Filler(int(format_number), Path(target), "".join(database), scripted).fill()

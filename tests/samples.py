"""One small session of our own in every format: one prompt, two calls, one of which fails."""

import json

from tests.helpers import agent, tool, user

ASK, ERROR = "Please run the tests.", "Error: no module named app"
DATE = "2025-03-01T10:00:00Z"


def claude(session="s1", cwd="/work/app", ask=ASK, prefix=None):
    def record(number, kind, content, **more):
        reply = {"id": more.pop("reply", None), "role": kind, "content": content}
        uuid = f"{prefix or session}-{number}"
        return {
            "type": kind,
            "uuid": uuid,
            "parentUuid": f"{prefix or session}-{number - 1}",
            "sessionId": session,
            "cwd": str(cwd),
            "timestamp": DATE,
            "message": reply,
        }

    def use(call_id, command):
        return [{"type": "tool_use", "id": call_id, "name": "Bash", "input": {"command": command}}]

    def result(call_id, text, failed):
        return [
            {"type": "tool_result", "tool_use_id": call_id, "content": text, "is_error": failed}
        ]

    return [
        {"type": "file-history-snapshot"},
        record(1, "user", ask),
        record(2, "assistant", [{"type": "text", "text": "On it."}], reply="m1"),
        record(3, "assistant", use("a", "pytest"), reply="m1"),
        record(4, "user", result("a", ERROR, True)),
        record(5, "assistant", use("b", "uv run pytest"), reply="m2"),
        record(6, "user", result("b", "3 passed", False)),
    ]


def responses_items(ask=ASK):
    def exchange(call_id, command, output):
        arguments = json.dumps({"command": ["bash", "-lc", command]})
        return [
            {"type": "function_call", "call_id": call_id, "name": "shell", "arguments": arguments},
            {"type": "function_call_output", "call_id": call_id, "output": output},
        ]

    return [
        {"type": "message", "role": "user", "content": [{"type": "input_text", "text": ask}]},
        {"type": "reasoning", "summary": []},
        *exchange("a", "pytest", f"Exit code: 1\n{ERROR}"),
        *exchange("b", "uv run pytest", "Exit code: 0\n3 passed"),
    ]


def codex(session="c1", cwd="/work/app", items=None, **header):
    injected = user("<environment_context>INJECTED</environment_context>")
    payloads = [injected, *(responses_items() if items is None else items)]
    return [
        {"type": "session_meta", "payload": {"id": session, "cwd": str(cwd), **header}},
        {"type": "event_msg", "payload": {"type": "user_message", "message": ASK}},
        *({"timestamp": DATE, "type": "response_item", "payload": each} for each in payloads),
    ]


def chat_messages():
    first = tool("bash", {"command": "pytest"}, ERROR)
    return [
        user(ASK),
        *first,
        *tool("bash", {"command": "uv run pytest"}, "3 passed"),
        agent("Done."),
    ]


def tau2_run():
    def exchange(requestor, role, failed):
        call = {"id": "x", "name": "restart", "arguments": {}, "requestor": requestor}
        answer = {
            "id": "x",
            "role": "tool",
            "content": "...",
            "error": failed,
            "requestor": requestor,
        }
        return [{"role": role, "tool_calls": [call]}, {"role": "tool", "tool_messages": [answer]}]

    messages = [
        agent("Hi!"),
        user(ASK),
        *exchange("assistant", "assistant", True),
        *exchange("user", "user", True),
        *exchange("assistant", "assistant", False),
        user("###STOP###"),
    ]
    reward = {"reward": 1.0, "action_checks": "ANSWER"}
    return {
        "id": "run1",
        "task_id": "7",
        "reward_info": reward,
        "timestamp": DATE,
        "messages": messages,
    }


def atif(**more):
    calls = [{"tool_call_id": key, "function_name": "sh", "arguments": {}} for key in "ab"]
    results = [{"content": ERROR}, {"content": "3 passed"}]
    steps = [
        {"source": "user", "message": "INJECTED", "is_copied_context": True},
        {"source": "user", "message": ASK, "timestamp": DATE},
        {
            "source": "agent",
            "message": "",
            "tool_calls": calls,
            "observation": {"results": results},
        },
    ]
    return {"schema_version": "ATIF-v1.6", "session_id": "a1", "steps": steps, **more}


def gemini():
    def called(command, output):
        answer = {"functionResponse": {"response": {"output": f"Output: {output}"}}}
        made = {"id": command, "name": "run_shell_command", "args": {"command": command}}
        return {**made, "result": [answer], "status": "success"}

    reply = {"id": "g", "type": "gemini", "timestamp": DATE, "content": "On it."}
    calls = [called("pytest", f"{ERROR}\nExit Code: 1"), called("uv run pytest", "3 passed")]
    return [
        {"sessionId": "g1", "projectHash": "h"},
        {"id": "gone", "type": "user", "content": "INJECTED"},
        {"$rewindTo": "gone"},
        {"id": "u", "type": "user", "timestamp": DATE, "content": [{"text": ASK}]},
        reply,
        {"$set": {"lastUpdated": DATE}},
        {**reply, "toolCalls": calls},
    ]


def copilot():
    def ran(command, output, code):
        asked = [{"toolCallId": command, "name": "bash", "arguments": {"command": command}}]
        guidance = 'Tool "bash" succeeded. Additional guidance from postToolUse hooks:\nINJECTED'
        said = {"content": f"{output}\n<shellId: 0 completed with exit code {code}>\n\n{guidance}"}
        yield "assistant.message", {"content": "", "toolRequests": asked}
        yield "tool.execution_complete", {"toolCallId": command, "success": True, "result": said}

    events = [
        ("session.start", {"sessionId": "c1", "context": {"cwd": "/work/app"}}),
        ("user.message", {"content": ASK, "transformedContent": "INJECTED"}),
        ("user.message", {"content": "INJECTED", "source": "skill-pdf"}),
        *ran("pytest", ERROR, 1),
        *ran("uv run pytest", "3 passed", 0),
    ]
    return [
        {"id": f"e{number}", "type": kind, "timestamp": DATE, "data": data}
        for number, (kind, data) in enumerate(events)
    ]


def opencode():
    def ran(command, output, code):
        state = {"status": "completed", "input": {"command": command}, "output": output}
        return {
            "type": "tool",
            "tool": "bash",
            "callID": command,
            "state": {**state, "metadata": {"exit": code}},
        }

    said = [{"type": "text", "text": ASK}, {"type": "text", "text": "INJECTED", "synthetic": True}]
    did = [{"type": "step-start"}, ran("pytest", ERROR, 1), ran("uv run pytest", "3 passed", 0)]
    messages = [
        {"info": {"id": "m1", "role": "user", "time": {"created": 1740823200000}}, "parts": said},
        {"info": {"id": "m2", "role": "assistant"}, "parts": did},
    ]
    return [{"info": {"id": "ses_1", "directory": "/work/app"}, "messages": messages}]


def pi():
    def exchange(command, output, failed):
        made = {
            "type": "toolCall",
            "id": command,
            "name": "bash",
            "arguments": {"command": command},
        }
        said = [{"type": "text", "text": output}]
        return [
            {"role": "assistant", "content": [made]},
            {"role": "toolResult", "toolCallId": command, "content": said, "isError": failed},
        ]

    messages = [
        user(ASK),
        *exchange("pytest", ERROR, True),
        *exchange("uv run pytest", "ok", False),
    ]
    rows = [
        {
            "type": "message",
            "id": str(n),
            "parentId": str(n - 1),
            "timestamp": DATE,
            "message": each,
        }
        for n, each in enumerate(messages, 1)
    ]
    rewound = {"type": "message", "id": "x", "parentId": "0", "message": user("INJECTED")}
    header = {"type": "session", "id": "p1", "cwd": "/work/app"}
    return [header, {"type": "model_change", "id": "0", "parentId": None}, rewound, *rows]


# Each is a list of records.
SAMPLES = {
    "claude-code": claude(),
    "codex": codex(),
    "copilot-cli": copilot(),
    "gemini-cli": gemini(),
    "opencode": opencode(),
    "pi": pi(),
    "openai-chat": chat_messages(),
    "openai-responses": [{"object": "list", "data": responses_items()[::-1]}],
    "anthropic": [{"system": "INJECTED", "messages": [r["message"] for r in claude()[1:]]}],
    "tau-bench": [{"task_id": 1, "reward": 1, "info": {"a": "ANSWER"}, "traj": chat_messages()}],
    "tau2": [{"info": {}, "tasks": [{"criteria": "ANSWER"}], "simulations": [tau2_run()]}],
    "atif": [atif()],
}


def write_lines(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path

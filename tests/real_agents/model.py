"""Runs a command beside a scripted model, in a network namespace that has only loopback.

Usage: model.py FOLDER COMMAND... Each request that offers tools takes the next step of
FOLDER/steps.json: a text to say, or a tool's name and arguments. FOLDER/requests.jsonl gets them.
"""

import fcntl
import json
import socket
import struct
import subprocess
import sys
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PORT = 8471
SET_INTERFACE_FLAGS, UP = 0x8914, 1


def anthropic(step, name):
    if isinstance(step, str):
        opening, reason = {"type": "text", "text": ""}, "end_turn"
        rest = {"type": "text_delta", "text": step}
    else:
        opening, reason = {"type": "tool_use", "id": name, "name": step[0], "input": {}}, "tool_use"
        rest = {"type": "input_json_delta", "partial_json": json.dumps(step[1])}
    usage = {"input_tokens": 1, "output_tokens": 1}
    head = {"id": f"m{name}", "type": "message", "role": "assistant", "model": "scripted"}
    return [
        {"type": "message_start", "message": {**head, "content": [], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": opening},
        {"type": "content_block_delta", "index": 0, "delta": rest},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage},
        {"type": "message_stop"},
    ]


def openai(step, name):
    if isinstance(step, str):
        content = [{"type": "output_text", "text": step}]
        item = {"type": "message", "role": "assistant", "content": content}
    else:
        item = {"type": "function_call", "call_id": name, "name": step[0]}
        item["arguments"] = json.dumps(step[1])
    return [
        {"type": "response.created", "response": {"id": name}},
        {"type": "response.output_item.done", "output_index": 0, "item": item},
        {"type": "response.completed", "response": {"id": name}},
    ]


def gemini(step, name):
    is_text = isinstance(step, str)
    part = {"text": step} if is_text else {"functionCall": {"name": step[0], "args": step[1]}}
    return [
        {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}
    ]


APIS = {"/messages": anthropic, "/responses": openai, ":streamGenerateContent": gemini}


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        route = self.path.partition("?")[0]
        if not (api := next((APIS[end] for end in APIS if route.endswith(end)), None)):
            self.send_error(404)
            return
        step = "A title."
        if request.get("tools") or api is openai:
            step = next(self.server.steps, "Done.")
            with (self.server.folder / "requests.jsonl").open("a") as log:
                log.write(json.dumps(request) + "\n")
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in api(step, f"c{uuid.uuid4().hex[:16]}"):
            label = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{label}data: {json.dumps(event)}\n\n".encode())

    def log_message(self, *_):
        pass


def main(folder, command):
    if [name for _, name in socket.if_nameindex() if name.startswith(("eth", "en", "wl"))]:
        sys.exit("This must run in a network namespace of its own.")
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", UP))
    server = ThreadingHTTPServer(("127.0.0.1", PORT), Model)
    server.folder = folder
    server.steps = iter(json.loads((folder / "steps.json").read_text()))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return subprocess.run(command, stdin=subprocess.DEVNULL, timeout=150).returncode


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))

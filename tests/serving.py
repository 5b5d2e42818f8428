"""A real server in a thread, and a client for it."""

import queue
import threading
from contextlib import contextmanager

import httpx

import openviking
from tests.helpers import PATIENCE


class Api(httpx.Client):
    def __init__(self, url):
        super().__init__(base_url=f"{url}/api/v1", timeout=PATIENCE, trust_env=False)
        self.url = url

    def ok(self, method, path, body=None, **options):
        response = self.request(method, path, json=body, **options)
        assert response.status_code == 200, response.text
        return response.json()["result"]

    def refused(self, method, path, body=None, **options):
        response = self.request(method, path, json=body, **options)
        assert response.json()["status"] == "error", response.text
        return response.status_code, response.json()["error"]["code"]

    def commit(self, session, messages, **options):
        self.ok("POST", f"/sessions/{session}/messages/batch", {"messages": messages}, **options)
        return self.ok("POST", f"/sessions/{session}/commit", {"outcome": "success"}, **options)

    def learn(self, session, messages, **options):
        task_id = self.commit(session, messages, **options)["task_id"]
        self.ok("POST", "/system/wait", **options)
        return self.ok("GET", f"/tasks/{task_id}", **options)


@contextmanager
def serving(workspace, config):
    ready, stop = queue.Queue(), threading.Event()
    options = {"config": config, "port": 0, "on_ready": ready.put, "stop": stop}
    thread = threading.Thread(target=openviking.serve, args=[workspace], kwargs=options)
    thread.start()
    try:
        with Api(ready.get(timeout=PATIENCE)) as api:
            yield api
    finally:
        stop.set()
        thread.join()

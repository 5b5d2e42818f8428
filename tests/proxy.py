"""A relay on loopback that can drop a server's answer, after the server has done the work."""

import http.client
import threading
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def losing_answers(url):
    """Set `to_lose` on what it gives, and it loses the answers to so many writes."""

    class Relay(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            with closing(http.client.HTTPConnection(url.removeprefix("http://"))) as server:
                server.request(self.command, self.path, body, dict(self.headers))
                answer = server.getresponse()
                text = answer.read()
            if proxy.to_lose and self.command == "POST":
                proxy.to_lose -= 1
                return
            self.send_response_only(answer.status)
            self.end_headers()
            self.wfile.write(text)

        do_GET = do_POST = relay

    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.url, proxy.to_lose = f"http://127.0.0.1:{proxy.server_port}", 0
        threading.Thread(target=proxy.serve_forever, args=[0.02]).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()

"""A real web server on loopback that takes Apprise's json:// alerts."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

SECRET = "s3cret-token"


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        alert = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.status == 200:
            self.server.alerts.append(f"{alert['title']}\n{alert['message']}")
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *_):
        pass


class Channel(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.alerts, self.status = [], 200
        self.url = f"json://127.0.0.1:{self.server_port}/{SECRET}"

    def taken(self):
        """The alerts since the last call."""
        alerts, self.alerts = self.alerts, []
        return alerts


@contextmanager
def alert_server():
    with Channel() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()

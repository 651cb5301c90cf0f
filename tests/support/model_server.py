"""Serves a model on loopback, with faults to order."""

import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from voice_game.downloads.download import Model
from voice_game.downloads.transfer import Remote


def archive(*names):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as zipped:
        for name in names:
            zipped.writestr(name, "weights" * 900_000)
    return data.getvalue()


GOOD = archive("tiny/am/final.mdl")


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        fault = server.faults.pop(0) if server.faults else None
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if server.ranges else 0
        server.starts.append(start)
        if fault == "hung_up":
            return
        body = b"<p>Sign in" if fault == "sign_in" else server.body[start:]
        status = {"missing": 404, "busy": 503, "limited": 429, "sign_in": 200}.get(
            fault, 206 if start else 200
        )
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        if fault == "limited":
            self.send_header("Retry-After", "120")
        self.end_headers()
        half = len(body) // 2
        if status < 400:
            halves = dict.fromkeys(("cut", "stalled"), body[:half])
            self.wfile.write((halves | {"corrupt": body[::-1]}).get(fault, body))
        if fault == "stalled" and server.released.wait(60):
            self.wfile.write(body[half:])

    def log_message(self, *_):
        pass


class ModelServer(ThreadingHTTPServer):
    def __init__(self, body=GOOD):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.body, self.faults, self.ranges = body, [], True
        self.starts = []
        """The first byte that each request asked for."""
        self.released = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that hangs up is part of the plan."""

    def model(self, *mirrors, name="tiny"):
        urls = tuple(f"http://127.0.0.1:{s.server_port}/{name}.zip" for s in (self, *mirrors))
        return Model(name, (Remote(urls, len(self.body), hashlib.sha256(self.body).hexdigest()),))

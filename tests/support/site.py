"""A plain static host on loopback, which keeps the phone app in a folder and adds no headers."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

FOLDER = "/any/folder/"


class Site:
    def __init__(self, files):
        self.files = files
        self.requests = []
        self.spoil = lambda path, data: data
        """Gives the bytes that are really sent, after the length of the right ones."""
        self.released = threading.Event()
        """For `spoil` to wait on."""
        self._port, self._server = 0, None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def origin(self):
        return f"http://127.0.0.1:{self._port}"

    @property
    def url(self):
        return self.origin + FOLDER

    def start(self):
        site = self

        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                site.requests.append(name := urlsplit(path).path.removeprefix(FOLDER))
                self.directory = str(site.files)
                return super().translate_path(name if path.startswith(FOLDER) else "elsewhere")

            def copyfile(self, source, outputfile):
                outputfile.write(site.spoil(self.path, source.read()))

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", self._port), Handler)
        self._server.handle_error = lambda *_: None  # A page that closes hangs up.
        self._port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self):
        self.released.set()
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

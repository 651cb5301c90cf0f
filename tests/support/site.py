"""A plain static host on loopback, which keeps the phone app in a folder and adds no headers."""

import hashlib
import os
import re
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

FOLDER = "/any/folder/"
PAGE = "index.html.0.bin"


class Site:
    def __init__(self, files):
        self.files = files
        self.requests = []
        self.spoil = lambda path, data: data
        """Gives the bytes that are really sent, after the length of the right ones."""
        self.released = threading.Event()
        """For `spoil` to wait on."""
        self.signing_in = lambda name: False
        """Whether a page is sent in place of this file, as a hotel's Wi-Fi does."""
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
                name = "index.html" if site.signing_in(name) else name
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


def edited(site, copy, changes):
    """Another version of the site, in which each of these files has gone through a function."""
    shutil.copytree(site, copy, copy_function=lambda old, new: Path(new).symlink_to(old))
    listing = (site / "service-worker.js").read_text()
    for pattern, change in changes.items():
        (path,) = copy.glob(pattern)
        old, new = path.read_bytes(), change(path.read_bytes())
        was, now = (hashlib.sha256(data).hexdigest() for data in (old, new))
        # The size is not matched, since the minifier may write it as 3655e3.
        listing, found = re.subn(rf"\w+(\W+sha256\W+){was}", rf"{len(new)}\g<1>{now}", listing)
        assert found
        path.unlink()
        path.write_bytes(new)
    (copy / "service-worker.js").unlink()
    (copy / "service-worker.js").write_text(listing)
    # The host answers "not modified" for a file from the same second as the last.
    later = (site / "service-worker.js").stat().st_mtime + 10 * len(changes)
    os.utime(copy / "service-worker.js", (later, later))
    return copy


def titled(title):
    return lambda page: page.replace(b"<title>Voice game<", b"<title>%s<" % title)

"""Starts the server inside the Home Assistant app, and tells the Supervisor where it is."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request

PORT = int(os.environ.get("VOICE_GAME_PORT", "10700"))
HOST = os.environ.get("VOICE_GAME_HOST", "0.0.0.0")
SUPERVISOR = os.environ.get("SUPERVISOR_URL", "http://supervisor")


def is_listening() -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", PORT)) == 0


def announce() -> None:
    found = {"service": "wyoming", "config": {"uri": f"tcp://{socket.gethostname()}:{PORT}"}}
    headers = {
        "Authorization": f"Bearer {os.environ.get('SUPERVISOR_TOKEN', '')}",
        "Content-Type": "application/json",
    }
    request = urllib.request.Request(f"{SUPERVISOR}/discovery", json.dumps(found).encode(), headers)
    try:
        urllib.request.urlopen(request, timeout=30).close()
    except OSError as error:
        print(
            f"Cannot tell Home Assistant ({error}). Add {found['config']} by hand, under Wyoming."
        )


command = ["-m", "voice_game", "serve", "--uri", f"tcp://{HOST}:{PORT}", *sys.argv[1:]]
with subprocess.Popen([sys.executable, *command]) as server:
    signal.signal(signal.SIGTERM, lambda *_: server.terminate())
    while server.poll() is None and not is_listening():
        time.sleep(0.5)
    if server.poll() is None:
        announce()
sys.exit(server.returncode)

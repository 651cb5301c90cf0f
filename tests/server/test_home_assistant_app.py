"""The Home Assistant app's start script, against a stand-in for the Supervisor."""

import json
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

from tests.support.program import PATIENCE_S, environment
from tests.support.smart_speaker import SmartSpeaker, free_port
from tests.support.speakers import CHECKOUT
from voice_game import __version__


def test_it_is_discovered_plays_gives_way_to_the_house_and_stops_in_silence(home):
    posted, port = [], free_port()

    class Supervisor(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            posted.append((self.path, self.headers["Authorization"], body))
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Supervisor) as supervisor:
        supervisor.timeout = PATIENCE_S
        env = environment(home) | {
            "SUPERVISOR_URL": f"http://127.0.0.1:{supervisor.server_port}",
            "SUPERVISOR_TOKEN": "secret",
            "VOICE_GAME_HOST": "127.0.0.1",
            "VOICE_GAME_PORT": str(port),
        }
        command = [sys.executable, CHECKOUT / "scripts/home_assistant_app.py", "--voice", "system"]
        command += ["--game", "airport", "--players", "2"]
        with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as app:
            try:
                supervisor.handle_request()
                speaker = SmartSpeaker(port)
                assert speaker.handle("let's play").continue_conversation
                assert not speaker.handle("turn off the kitchen lights").continue_conversation
            finally:
                app.terminate()
            assert "Traceback" not in app.communicate(timeout=PATIENCE_S)[1]
    [(path, token, body)] = posted
    assert (path, token, body["service"]) == ("/discovery", "Bearer secret", "wyoming")
    assert body["config"]["uri"].endswith(f":{port}")


def test_the_app_has_the_packages_version():
    assert f"version: {__version__}\n" in (CHECKOUT / "config.yaml").read_text()

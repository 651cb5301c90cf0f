import pytest
from hypothesis import HealthCheck, settings

from tests.support.vosk_model import vosk_model
from voice_game.cli import equipment

_FILES_APART = 7

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The browser's files are dealt out among the rest, so that no worker waits for a build."""
    files = list(dict.fromkeys(item.path for item in items))
    browsing = [path for path in files if path.parent.name == "phone"]
    places = {path: at for at, path in enumerate(path for path in files if path not in browsing)}
    places |= {path: _FILES_APART * at - 0.5 for at, path in enumerate(browsing)}
    items.sort(key=lambda item: places[item.path])


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICE_GAME_HOME", str(tmp_path / "home"))
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture(scope="session")
def vosk():
    return equipment.recogniser(vosk_model())

import pytest
from hypothesis import HealthCheck, settings

from tests.support.vosk_model import vosk_model
from voice_game.cli import equipment

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICE_GAME_HOME", str(tmp_path / "home"))
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture(scope="session")
def vosk():
    return equipment.recogniser(vosk_model())

from tests.conftest import home, vosk

__all__ = ["home", "vosk"]

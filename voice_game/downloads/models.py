"""Which models we use, where they are kept, and whether a copy is sound."""

import subprocess
import sys
from pathlib import Path

import platformdirs

from voice_game.downloads.download import Model
from voice_game.downloads.transfer import Remote, crc, sha256
from voice_game.problem import Problem

_PIPER = "rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413"


def _on_the_hub(repository: str, commit: str, path: str) -> tuple[str, ...]:
    """The commit outlives a new upload, and `main` outlives a history that has been squashed."""
    return tuple(
        f"https://huggingface.co/{repository}/resolve/{at}/{path}" for at in (commit, "main")
    )


def _voice(speaker: str, weights: str, config_size: int, config: str) -> Model:
    name = f"en_US-{speaker}-medium"
    path = f"en/en_US/{speaker}/medium/{name}.onnx"
    return Model(
        name,
        (
            Remote(_on_the_hub(*_PIPER, path), 63_531_379, weights),
            Remote(_on_the_hub(*_PIPER, f"{path}.json"), config_size, config),
        ),
        recipe="voice_game.synthesis.voice_graph",
    )


VOSK = Model(
    "vosk-model-small-en-us-0.15",
    (
        Remote(
            (
                "https://alphacephei.com/vosk/models/vosk-model-small-en-us-0.15.zip",
                "https://huggingface.co/rhasspy/vosk-models/resolve/main/en/vosk-model-small-en-us-0.15.zip",
            ),
            41_205_931,
            "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
        ),
    ),
)
HOST_VOICE = _voice(
    "ljspeech",
    "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
    4972,
    "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
)
CHARACTER_VOICE = _voice(
    "john",
    "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
    4965,
    "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a",
)
VOICES = (HOST_VOICE, CHARACTER_VOICE)

# The files that Vosk reads, in the model that we download. CRC-32 is quick enough for every start.
_VOSK_FILES = {
    "am/final.mdl": 0xA30BFFEF,
    "conf/mfcc.conf": 0x72413790,
    "conf/model.conf": 0xA2E5D8E5,
    "graph/Gr.fst": 0x507EFC9F,
    "graph/HCLr.fst": 0xD63B5CD0,
    "graph/disambig_tid.int": 0xE26C8BA9,
    "graph/phones/word_boundary.int": 0x36AE3841,
    "ivector/final.dubm": 0x3D3F54EB,
    "ivector/final.ie": 0x49870104,
    "ivector/final.mat": 0x7A1A988F,
    "ivector/global_cmvn.stats": 0x3C6ADF52,
    "ivector/online_cmvn.conf": 0x5D4D6640,
    "ivector/splice.conf": 0xC1955A83,
}
_TRIAL = """
import vosk
recogniser = vosk.KaldiRecognizer(vosk.Model("."), 16000, '["yes", "no", "[unk]"]')
recogniser.AcceptWaveform(bytes(16000))
recogniser.FinalResult()
"""
_TRIAL_TIMEOUT_S = 60
_QUICK_TO_READ = 1_000_000
_OR_OURS = "leave out --model and VOICE_GAME_MODEL to use the standard one."


def root() -> Path:
    """`models/` in a checkout, and otherwise the user's data folder."""
    checkout = Path(__file__).resolve().parents[2]
    if (checkout / "pyproject.toml").is_file() and (checkout / "models").is_dir():
        return checkout / "models"
    return platformdirs.user_data_path("voice-game", appauthor=False) / "models"


def verify(model: Model, folder: Path) -> Path:
    """Reads every byte, which is too slow for each start. Returns where the model was found."""
    if model is VOSK:
        return checked_vosk(folder)
    check_files(model, folder, thoroughly=True)
    return folder


def is_ours(folder: Path) -> bool:
    """Whether the Vosk model that this names is the one that `voice-game models` looks after."""
    return folder.resolve() in (root().resolve(), (root() / VOSK.name).resolve())


def checked_vosk(named: Path) -> Path:
    """The model in or just below this folder.

    A damaged model kills the process that loads it, so a doubtful one is tried in another.
    """
    ours = is_ours(named) and (root() / VOSK.name).exists()
    folder = root() / VOSK.name if ours else _find_vosk(named.expanduser().absolute())
    if all(crc(folder / file) == sound for file, sound in _VOSK_FILES.items()):
        return folder
    if ours:
        raise Problem(f"The model in {folder} is damaged. Run `voice-game models` to mend it.")
    if not (folder / "graph/HCLr.fst").is_file():
        raise Problem(
            f"The model in {folder} has no graph/HCLr.fst, so it cannot listen for a list of "
            f"words. Big Vosk models lack it: use a small one, such as {VOSK.name}."
        )
    try:
        # From inside the folder, because Vosk cannot open every path.
        command = [sys.executable, "-P", "-c", _TRIAL]
        subprocess.run(
            command, cwd=folder, capture_output=True, timeout=_TRIAL_TIMEOUT_S, check=True
        )
    except subprocess.SubprocessError as error:
        raise Problem(
            f"The model in {folder} is damaged. Unpack its archive again, or {_OR_OURS}"
        ) from error
    return folder


def _find_vosk(named: Path) -> Path:
    """Unpacking an archive often leaves the model a folder or two further down."""
    if not named.is_dir():
        what = "a file" if named.exists() else "nothing"
        raise Problem(
            f"There is no model folder at {named}, which is {what}. Name an unpacked Vosk model, "
            f"or {_OR_OURS}"
        )
    for depth in ("", "[!.]*/", "[!.]*/[!.]*/"):
        found = sorted(path.parents[1] for path in named.glob(f"{depth}am/final.mdl"))
        small = [folder for folder in found if (folder / "graph/HCLr.fst").is_file()]
        match [folder for folder in small if folder.name == VOSK.name] or small or found[:1]:
            case [only]:
                return only
            case [first, second, *_]:
                raise Problem(
                    f"There are several Vosk models, such as {first} and {second}. Name one."
                )
    raise Problem(
        f"No Vosk model was found: I looked for am/final.mdl in {named}, and two folders down. "
        f"Name an unpacked model, or {_OR_OURS}"
    )


def check_files(model: Model, folder: Path, thoroughly: bool = False) -> None:
    """Small files are always read. The large ones are needed only to derive quicker graphs."""
    for remote in model.files:
        path = folder / remote.name
        read = thoroughly or remote.size < _QUICK_TO_READ
        if _size(path) != remote.size or (read and sha256(path) != remote.sha256):
            raise Problem(f"The model in {folder} is damaged. Run `voice-game models` to mend it.")


def _size(path: Path) -> int | None:
    return path.stat().st_size if path.is_file() else None

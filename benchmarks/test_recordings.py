"""Collecting the public recordings, from stand-ins that are laid out as the real ones are."""

import numpy as np
import soundfile

from benchmarks.common import clips
from benchmarks.recordings import collect
from tests.support.speakers import spoken
from voice_game.audio.samples import LISTENING_RATE
from voice_game.listening.search import Phrases
from voice_game.recognition import ear
from voice_game.registry import senses


def test_each_collection_is_found_and_a_word_is_cut_from_its_sentence(tmp_path):
    downloads, folder = tmp_path / "downloads", tmp_path / "recordings"
    for name, said in {
        "speechocean762/WAVE/SPEAKER0005/000050114.WAV": "we went to the park with my mother",
        "digits/recordings/0_george_0.wav": "zero",
        "commands/backward/a6f2fd71_nohash_3.wav": "backward",
        "ESC-50/audio/2-107351-A-20.wav": "wah",
    }.items():
        (downloads / name).parent.mkdir(parents=True)
        soundfile.write(downloads / name, np.pad(spoken(said, "man"), 4000), LISTENING_RATE)
    (downloads / "speechocean762/text").write_text("000050114\tWE WENT TO THE PARK WITH MY MOTHER")

    missing = collect(downloads, folder)

    (entry, word), (_, sentence) = clips(folder, "children")
    assert len(sentence) > 2 * LISTENING_RATE
    assert entry["said"] in entry["choices"] and len(word) < 0.7 * LISTENING_RATE
    sounds = senses(True).lexicon.sounds
    rivals = Phrases({w: dict.fromkeys(sounds(w), 1.0) for w in ("went", "park", "with", "mother")})
    scores = rivals.scores(np.exp(ear.hear(word)).tolist())
    assert max(scores, key=scores.get) == "park"
    assert [e["said"] for name in ("adults", "words") for e, _ in clips(folder, name)] == [
        "zero",
        "backward",
    ]
    assert (folder / "sounds/crying-1.flac").exists()
    assert "000540001" in missing and "000050114" not in missing

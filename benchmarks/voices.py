"""Everything the host can say, rendered and recognised back, to find words that a voice mangles.

Every template and every name is said at least once. The recogniser knows all of the host's words
but not their order, so a word comes back only if it sounds like itself.
"""

import json
import string
from collections import Counter
from contextlib import closing

import vosk

from benchmarks.common import header, row
from tests.support.scenes import registry
from tests.support.vosk_model import vosk_model
from voice_game.audio import samples
from voice_game.cli import equipment
from voice_game.language.text import number, words
from voice_game.narration.narrator import MARKS, Narrator, parts
from voice_game.synthesis.synthesiser import Sentence

NUMERIC = ("steps", "count", "total", "pictures", "numbers", "remaining", "delivered")


def everything():
    for game in registry().games.values():
        narrator = Narrator(game.catalogue, Counter(), {})
        decks = [(*w.say, *w.brief, *w.teach, *w.extra) for w in game.catalogue.wordings.values()]
        decks += [tale for tales in game.catalogue.tales.values() for tale in tales]
        spoken = (p for deck in decks for card in deck for p in parts(card) if p[0] not in MARKS)
        for template in spoken:
            names = {name for _, name, _, _ in string.Formatter().parse(template) if name}
            fields = {name: 3 if name in NUMERIC else "yellow" for name in (*names, "thing")}
            for line in narrator.render(template, fields):
                yield Sentence(line.text, line.speaker == "character")
        for key, term in game.catalogue.terms.items():
            if key not in game.catalogue.commands:
                yield Sentence(f"I like {term.name}.")
    for start in range(1, 41, 5):
        yield Sentence(", ".join(map(number, range(start, start + 5))) + "!")


def run(recordings, scratch):
    vosk.SetLogLevel(-2)
    model = vosk.Model(str(vosk_model()))
    sentences = [sentence for sentence in dict.fromkeys(everything()) if sentence.text]
    spelt = {w.strip(",.!?") for s in sentences for w in s.text.lower().replace("-", " ").split()}
    header("voice", "sentences", "words back, %", "words that never came back")
    for kind in ("neural", "system"):
        said, back = Counter(), Counter()
        with closing(equipment.voices(kind)) as voices:
            for sentence in sentences:
                # The character's raised pitch is lowered again: the recogniser learnt from adults.
                rate = samples.SPEAKING_RATE / (1.3 if sentence.character else 1)
                audio = samples.resample(voices.render(sentence)[0], rate, samples.LISTENING_RATE)
                listener = vosk.KaldiRecognizer(
                    model, samples.LISTENING_RATE, json.dumps(sorted(spelt))
                )
                listener.AcceptWaveform(bytes(9600) + samples.pcm16(audio) + bytes(9600))
                heard = words(json.loads(listener.FinalResult())["text"])
                said.update(words(sentence.text))
                back.update(word for word in words(sentence.text) if word in heard)
        lost = sorted(said.keys() - back.keys())
        row(kind, len(sentences), 100 * back.total() / said.total(), " ".join(lost))

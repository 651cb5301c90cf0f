"""The baseline for delay: Vosk as it comes, with a beep for each answer that it hears.

python -m benchmarks.plain_vosk MODEL ANSWER...
"""

import json
import sys

import numpy as np
import sounddevice
import vosk

RATE, BLOCK = 16_000, 320
BEEP = (8000 * np.sin(np.arange(5 * BLOCK) * 0.3)).astype(np.int16).reshape(-1, BLOCK)


def main(model, *answers):
    vosk.SetLogLevel(-2)
    recogniser = vosk.KaldiRecognizer(vosk.Model(model), RATE, json.dumps([*answers, "[unk]"]))
    due = []

    def play(out, *_):
        out[:, 0] = due.pop(0) if due else 0

    form = {"samplerate": RATE, "blocksize": BLOCK, "channels": 1, "dtype": "int16"}
    with (
        sounddevice.InputStream(latency=0.06, **form) as microphone,
        sounddevice.OutputStream(latency=0.08, callback=play, **form),
    ):
        print("listening", flush=True)
        while True:
            ended = recogniser.AcceptWaveform(microphone.read(BLOCK)[0].tobytes())
            if ended and json.loads(recogniser.Result())["text"]:
                due.extend(BEEP)


if __name__ == "__main__":
    main(*sys.argv[1:])

"""The real microphone and speaker: two streams at their native rates, open throughout."""

import contextlib
import os
import queue
from collections import deque
from time import monotonic, sleep
from typing import Any

import numpy as np
import soxr

from voice_game.audio import portaudio
from voice_game.audio.channels import BestChannel
from voice_game.audio.device import SoundLost
from voice_game.audio.playlist import Clip, Playlist
from voice_game.audio.samples import (
    BLOCK,
    BLOCK_S,
    LISTENING_RATE,
    SPEAKING_RATE,
    Samples,
    resample,
    silence,
)
from voice_game.problem import Problem

STALL_S = 2.0
RETRY_S = 1.0
_QUEUE_BLOCKS = round(5 / BLOCK_S)
# 44.1 against 48 kHz is 8%.
_RATE_WINDOW_S, _RATE_TOLERANCE = 7.5, 0.06
# Bluetooth swallows the start of what it is given.
_LEAD_IN_S = 0.3
# The echo canceller needs what was played no later than its echo.
_SLACK_WINDOW_BLOCKS, _MAX_SLACK = 50, 2 * BLOCK
_HELD_BACK = BLOCK * 9 // 16


class Resampled:
    """A stream's blocks, converted to the listening rate and handed out in equal pieces."""

    def __init__(self, rate: float) -> None:
        # soxr then holds back little, and the silence makes up for that. Otherwise each piece
        # would wait for the next block, and so would every reply.
        os.environ["SOXR_MIN_DFT_SIZE"] = "8"
        self._stream = soxr.ResampleStream(rate, LISTENING_RATE, 1, quality="LQ")
        self.waiting = silence(_HELD_BACK)

    def add(self, block: Samples) -> None:
        self.waiting = np.concatenate([self.waiting, self._stream.resample_chunk(block)])

    def take(self, count: int) -> Samples:
        if len(self.waiting) < count:
            return silence(count)
        piece, self.waiting = self.waiting[:count], self.waiting[count:]
        return piece


class Pace:
    """Notices a stream that has stopped, or that no longer runs at its stated rate."""

    def __init__(self) -> None:
        self._last = self._since = monotonic()
        self._seconds = 0.0
        self._odd_windows = 0

    def tick(self, seconds: float) -> None:
        self._last = monotonic()
        self._seconds += seconds
        if (elapsed := self._last - self._since) > _RATE_WINDOW_S:
            odd = abs(self._seconds / elapsed - 1) > _RATE_TOLERANCE
            self._odd_windows = self._odd_windows + 1 if odd else 0
            self._since, self._seconds = self._last, 0.0

    @property
    def wrong(self) -> bool:
        return monotonic() - self._last > STALL_S or self._odd_windows >= 2


class SoundCard:
    live = True

    def __init__(self, microphone: str, speaker: str) -> None:
        self._microphone, self._speaker = microphone, speaker
        self._streams: list[Any] = []
        self.playlist = Playlist(SPEAKING_RATE)
        self.underruns = 0
        self._outgoing: deque[Samples] = deque(maxlen=_QUEUE_BLOCKS)
        self._slack: deque[int] = deque(maxlen=_SLACK_WINDOW_BLOCKS)

    def open(self) -> None:
        self._outgoing.clear()
        self._slack.clear()
        try:
            # Microphone first: opening it makes a Bluetooth headset change profile.
            self._open_microphone()
            self._open_speaker()
        except Problem:
            self.close()
            raise

    def close(self) -> None:
        streams, self._streams = self._streams, []
        if streams:
            portaudio.close(streams)

    def read(self) -> tuple[Samples, Samples]:
        while len(self._heard.waiting) < BLOCK:
            if self._listening.wrong or self._speaking.wrong:
                raise SoundLost
            with contextlib.suppress(queue.Empty):
                block, played = self._captured.get(timeout=0.1)
                self._heard.add(self._channel.pick(block))
                for piece in played:
                    self._played.add(piece)
        reference = self._played.take(BLOCK)
        self._slack.append(len(self._played.waiting) - len(self._heard.waiting) + BLOCK)
        if len(self._slack) == self._slack.maxlen and min(self._slack) > _MAX_SLACK:
            self._played.take(min(self._slack))
            self._slack.clear()
        return self._heard.take(BLOCK), reference

    def doze(self, seconds: float) -> None:
        if self._captured.empty():
            sleep(seconds)

    def reconnect(self, apology: Samples | None) -> None:
        while True:
            self.close()
            sleep(RETRY_S)
            with contextlib.suppress(Problem):
                portaudio.rescan()
                try:
                    self.open()
                    return
                except Problem:
                    if apology is not None:
                        self._play_without_microphone(apology)
                        apology = None

    def _play_without_microphone(self, audio: Samples) -> None:
        self._open_speaker()
        audio = resample(audio, SPEAKING_RATE, self.playlist.rate)
        self.playlist.add(Clip(audio, len(audio)))
        sleep(len(audio) / self.playlist.rate + 2 * _LEAD_IN_S)

    def _open_microphone(self) -> None:
        captured: queue.Queue[tuple[Samples, list[Samples]]] = queue.Queue(_QUEUE_BLOCKS)
        outgoing, pace = self._outgoing, Pace()

        def capture(block: Samples, frames: int, _time: Any, _status: Any) -> None:
            pace.tick(frames / rate)
            # Pairing them here keeps the two in step however late they are read.
            played = [outgoing.popleft() for _ in range(len(outgoing))]
            with contextlib.suppress(queue.Full):
                captured.put_nowait((block.copy(), played))

        stream = portaudio.open_stream("input", self._microphone, capture)
        rate = stream.samplerate
        self._captured, self._listening = captured, pace
        self._heard = Resampled(rate)
        self._channel = BestChannel()
        self._start(stream, pace)

    def _open_speaker(self) -> None:
        pace = Pace()
        outgoing = self._outgoing

        def play(out: Samples, frames: int, _time: Any, status: Any) -> None:
            pace.tick(frames / playlist.rate)
            self.underruns += bool(status.output_underflow and playlist.busy)
            block = np.clip(playlist.pull(frames), -1, 1)
            out[:] = block[:, None]
            outgoing.append(block)

        stream = portaudio.open_stream("output", self._speaker, play)
        playlist = Playlist(round(stream.samplerate))
        playlist.add(Clip(silence(0), round(_LEAD_IN_S * playlist.rate)))
        self.playlist, self._speaking, self._played = playlist, pace, Resampled(playlist.rate)
        self._start(stream, pace)

    def _start(self, stream: Any, pace: Pace) -> None:
        self._streams.append(stream)
        portaudio.start(stream)
        pace.tick(0)

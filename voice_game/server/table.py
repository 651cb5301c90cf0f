"""The one game that a server holds, and the listener that hears for it. One thread calls it.

Home Assistant takes a turn in three steps: audio for a transcript, that transcript for a reply,
and the reply for speech. A move is made only at the second, so a client that vanishes costs none.
"""

import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

import numpy as np

from voice_game.audio.samples import BLOCK, BLOCK_S, Samples, silence
from voice_game.dialogue.context import Context
from voice_game.dialogue.conversation import step
from voice_game.dialogue.inputs import Commanded, Input, Started
from voice_game.dialogue.menus import vocabulary_for
from voice_game.dialogue.stakes import typed
from voice_game.dialogue.states import State
from voice_game.dialogue.turn import UNKNOWN, Ask, Heard, Turn
from voice_game.host import Host, Observer, Store
from voice_game.language.intent import Command
from voice_game.listening.decider import LEADING_ON_PAUSE_S
from voice_game.listening.listener import Listener
from voice_game.listening.turn_taking import BlockHeard, Deliver
from voice_game.narration.narrator import Line
from voice_game.recognition.ears import Ears
from voice_game.recognition.vosk_recogniser import VoskRecogniser

# An empty transcript would end the conversation, so this stands for a silence.
NOTHING = "..."
SITTING_S = 3600
_QUIET = silence(BLOCK)


class Table:
    def __init__(
        self,
        opening: Context,
        store: Store,
        observers: Sequence[Observer],
        vosk: VoskRecogniser | None,
        notices: Sequence[str] = (),
    ) -> None:
        self._store, self._observers, self._notices = store, observers, tuple(notices)
        self._ears = Ears(vosk)
        self._listener = Listener(self._ears.senses)
        self.host = Host(opening, observers, datetime.now)
        self._game = opening.sitting.request.game
        self._ask: Ask | None = None
        """None until a sitting has begun."""
        # Whatever follows the wake word begins a sitting, as any shout would.
        games = tuple(opening.registry.games)
        self._waking = Ask("join_in", None, games, vocabulary_for(games, opening.registry))
        self._heard: tuple[str, Heard] | None = None
        self._unfed, self._latest = silence(0), time.time()

    def opening_words(self) -> list[Line]:
        """So that they can be rendered before anybody asks."""
        return [*step(self.host.context, Started(self._notices))[1].lines]

    def listen(self) -> None:
        """A new utterance begins, and any that was under way is dropped."""
        self._heard, self._unfed = None, silence(0)
        self._end_a_stale_sitting()
        list(self._ears.serve(self._listener.broken_into()))
        self._expect()

    def hear(self, audio: Samples) -> str | None:
        """The transcript, once there is something for the host to answer."""
        audio = np.concatenate([self._unfed, audio])
        whole = len(audio) - len(audio) % BLOCK
        self._unfed = audio[whole:]
        for block in audio[:whole].reshape(-1, BLOCK):
            measure = self._ears.measure(block, _QUIET)
            heard = BlockHeard(None, signal=bool(block.any()), echo_trusted=True, echo_tail_s=0)
            for action in self._ears.serve(self._listener.block(measure, heard)):
                if isinstance(action, Deliver) and not self._passes_over(action.heard):
                    return self._transcript(action.heard)
        return None

    def hear_the_rest(self) -> str:
        """The client has stopped sending, perhaps on the last word."""
        pause = silence(round((LEADING_ON_PAUSE_S + 0.2) / BLOCK_S) * BLOCK)
        return self.hear(pause) or self._transcript(Heard())

    def reply(self, text: str) -> Turn:
        """Takes back a transcript of ours, or any text as if it were typed."""
        ours, self._heard = self._heard, None
        self._end_a_stale_sitting()
        if not self._ask:
            return self._begin()
        # A reply that came from Home Assistant's cache was never asked of us.
        if text != NOTHING:
            self.spoken()
        if ours and ours[0] == text:
            heard = ours[1]
        else:
            heard = Heard() if text == NOTHING else typed(self._ask, text)
        if self._ask.resting and not heard.intent.key:
            # Somebody has said the wake word, which is as good as "keep going".
            return self._take(Commanded.of(Command.RESUME))
        return self._take(heard)

    def spoken(self) -> None:
        """The latest reply has been heard to its end."""
        if changed := self.host.speech_ended(cut_short=False):
            self._store.keep_quietly(changed)

    def _end_a_stale_sitting(self) -> None:
        """Last night's timer and bedtime are not today's, though its game goes on."""
        if time.time() - self._latest > SITTING_S:
            self._ask = None

    def _begin(self) -> Turn:
        last = self.host.context
        if last.state is not State.STARTING:
            seed = last.sitting.request.seed + last.arrangement.games_begun
            request = replace(last.sitting.request, start="ask", seed=seed, game=self._game)
            if last.play and last.state is not State.ENDED:
                request = replace(request, start="resume", game=last.play.game)
            opening = Context.opening(last.registry, last.memory, request)
            self.host = Host(opening, self._observers, datetime.now)
        notices, self._notices = self._notices, ()
        return self._take(Started(notices))

    def _take(self, given: Heard | Input) -> Turn:
        turn = self.host.reply(self._store.keep(self.host.consider(given)))
        self._ask, self._latest = turn.ask, time.time()
        self.host.speech_ended(cut_short=True)
        self.host.announce_the_question()
        return turn

    def _expect(self) -> None:
        list(self._ears.serve(self._listener.replied(Turn((), self._ask or self._waking))))

    def _passes_over(self, heard: Heard) -> bool:
        """Chatter gets no reply, so it is taken here, and the client goes on listening."""
        if not self._ask or self._ask.resting or heard.intent.key:
            return False
        turn = step(self.host.context, heard)[1]
        if turn.lines or not turn.ask or turn.ask.resting:
            return False
        self._take(heard)
        self._expect()
        return True

    def _transcript(self, heard: Heard) -> str:
        """Home Assistant keeps transcripts, so only what was meant for the host is in one."""
        text = heard.text.replace(UNKNOWN, "").strip() if heard.intent.key else ""
        self._heard = text or NOTHING, heard
        return self._heard[0]

import { Problem } from "../problem.ts";

/** A browser lists its voices some time after it is first asked. */
const LISTING_MS = 5000;

/** Apple lists its joke voices and its robotic ones first. */
const NOT_SERIOUS =
  /speech\.synthesis\.voice|eloquence|\b(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Good News|Jester|Organ|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;

/** The best English voice that runs on the device. Any other would send names to a server. */
function localVoice(): SpeechSynthesisVoice | undefined {
  const language = (voice: SpeechSynthesisVoice) => voice.lang.replace("_", "-").toLowerCase();
  const merit = (voice: SpeechSynthesisVoice) =>
    4 * Number(voice.default) +
    2 * Number(language(voice) === navigator.language.toLowerCase()) +
    8 * Number(!NOT_SERIOUS.test(`${voice.voiceURI} ${voice.name}`));
  return speechSynthesis
    .getVoices()
    .filter((voice) => voice.localService && /^eng?\b/.test(language(voice)))
    .sort((one, other) => merit(other) - merit(one))[0];
}

/** Call it within a tap: iOS lets a page speak later only if it first spoke within one. */
export function woken(): SpeechSynthesisVoice {
  const voice = localVoice();
  if (!voice) throw new Problem("no-voice");
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(" "), { voice, volume: 0 }));
  return voice;
}

/** Calls `late` if there is none yet, and goes on waiting. */
export function voiceListed(late: () => void): Promise<void> {
  return new Promise((resolve) => {
    const look = () => localVoice() && resolve();
    speechSynthesis.addEventListener("voiceschanged", look);
    setTimeout(() => (localVoice() ? resolve() : late()), LISTING_MS);
    look();
  });
}

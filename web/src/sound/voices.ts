import { Problem } from "../problem.ts";

/** A browser lists its voices some time after it is first asked. */
const LISTING_MS = 5000;

/** The best English voice that runs on the device. Any other would send names to a server. */
export function localVoice(): SpeechSynthesisVoice | undefined {
  const language = (voice: SpeechSynthesisVoice) => voice.lang.replace("_", "-").toLowerCase();
  const merit = (voice: SpeechSynthesisVoice) =>
    4 * Number(voice.default) +
    2 * Number(language(voice) === navigator.language.toLowerCase()) +
    // Apple lists its joke voices and its robotic ones first.
    Number(!/speech\.synthesis\.voice|eloquence/.test(voice.voiceURI));
  return speechSynthesis
    .getVoices()
    .filter((voice) => voice.localService && /^eng?\b/.test(language(voice)))
    .sort((one, other) => merit(other) - merit(one))[0];
}

export function voiceListed(): Promise<void> {
  return new Promise((resolve, reject) => {
    const look = () => localVoice() && resolve();
    speechSynthesis.addEventListener("voiceschanged", look);
    setTimeout(() => (localVoice() ? resolve() : reject(new Problem("no-voice"))), LISTING_MS);
    look();
  });
}

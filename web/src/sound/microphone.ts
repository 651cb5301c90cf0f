import { Problem } from "../problem.ts";
import { builtIn } from "./built-in.ts";
import captureUrl from "./capture.ts?worker&url";
import { RATE, WHICH_MICROPHONE } from "./format.ts";

/**
 * Raw sound. We cancel the echo ourselves, because asking for the phone's canceller
 * can switch Bluetooth to call quality.
 */
const RAW: MediaTrackConstraints = {
  echoCancellation: false,
  noiseSuppression: false,
  autoGainControl: false,
  channelCount: 1,
};

const STARTING_MS = 1000;

/** A stream with a context of its own. After a call, an old one of either may be dead unseen. */
export class Microphone {
  /** Call it within a tap where there is one. `heard` is also given what was played into `out`. */
  static async open(heard: (block: Float32Array) => void): Promise<Microphone> {
    const context = new AudioContext({ sampleRate: RATE });
    try {
      await context.audioWorklet
        .addModule(captureUrl)
        .catch(() => Promise.reject(new Problem("storage-cleared")));
      const opened = new Microphone(context, await stream().catch(explain), heard);
      // During a call this never ends.
      await new Promise((done) => {
        context.resume().then(done, done);
        setTimeout(done, STARTING_MS);
      });
      return opened;
    } catch (error) {
      void context.close();
      throw error;
    }
  }

  readonly out: GainNode;
  readonly #source: MediaStreamAudioSourceNode;

  private constructor(
    readonly context: AudioContext,
    stream: MediaStream,
    heard: (block: Float32Array) => void,
  ) {
    const mono = { channelCount: 1, channelCountMode: "explicit", numberOfInputs: 2 } as const;
    const capture = new AudioWorkletNode(context, "capture", mono);
    capture.port.onmessage = (message) => heard(message.data);
    // It gives out silence. Some browsers run only what leads to the speaker.
    capture.connect(context.destination);
    this.#source = context.createMediaStreamSource(stream);
    this.#source.connect(capture);
    this.out = new GainNode(context);
    this.out.connect(capture, 0, 1);
    this.out.connect(context.destination);
    // Bluetooth sleeps on pure silence, and then swallows the start of the next sentence.
    const hum = new ConstantSourceNode(context, { offset: 1e-4 });
    hum.connect(context.destination);
    hum.start();
  }

  /** A call mutes the microphone for a while. One that has ended must be opened again. */
  get state(): "live" | "muted" | "ended" {
    const track = this.#source.mediaStream.getAudioTracks()[0];
    if (track?.readyState !== "live") return "ended";
    return track.muted ? "muted" : "live";
  }

  get label(): string {
    return this.#source.mediaStream.getAudioTracks()[0]?.label ?? "";
  }

  close(): void {
    stop(this.#source.mediaStream);
    this.context.close().catch(() => {});
  }
}

/** A browser names its microphones only once one is open. */
async function stream(): Promise<MediaStream> {
  const { mediaDevices, maxTouchPoints } = navigator;
  const usual = await mediaDevices.getUserMedia({ audio: RAW });
  const own = maxTouchPoints > 0 && localStorage.getItem(WHICH_MICROPHONE) !== "car";
  const deviceId = own && builtIn(await mediaDevices.enumerateDevices());
  if (!deviceId || deviceId === usual.getAudioTracks()[0]?.getSettings().deviceId) return usual;
  stop(usual);
  return mediaDevices.getUserMedia({ audio: { ...RAW, deviceId: { exact: deviceId } } });
}

function stop(stream: MediaStream): void {
  for (const track of stream.getTracks()) track.stop();
}

function explain(error: Error): never {
  if (error.name === "NotAllowedError") throw new Problem("microphone-refused");
  throw new Problem(error.name === "NotFoundError" ? "microphone-missing" : "microphone-busy");
}

import { Problem } from "../problem.ts";
import captureUrl from "./capture.ts?worker&url";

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

export class Microphone {
  #source: MediaStreamAudioSourceNode | undefined;

  static async on(context: AudioContext, played: AudioNode, heard: (block: Float32Array) => void) {
    await context.audioWorklet.addModule(captureUrl);
    const mono = { channelCount: 1, channelCountMode: "explicit", numberOfInputs: 2 } as const;
    const capture = new AudioWorkletNode(context, "capture", mono);
    played.connect(capture, 0, 1);
    capture.port.onmessage = (message) => heard(message.data);
    // It gives out silence. Some browsers run only what leads to the speaker.
    capture.connect(context.destination);
    return new Microphone(context, capture);
  }

  private constructor(
    private readonly context: AudioContext,
    private readonly capture: AudioWorkletNode,
  ) {}

  /** A call mutes the microphone for a while. One that has ended must be opened again. */
  get state(): "live" | "muted" | "ended" {
    const track = this.#source?.mediaStream.getAudioTracks()[0];
    if (track?.readyState !== "live") return "ended";
    return track.muted ? "muted" : "live";
  }

  async open(): Promise<void> {
    this.close();
    const stream = await navigator.mediaDevices.getUserMedia({ audio: RAW }).catch(explain);
    this.#source = this.context.createMediaStreamSource(stream);
    this.#source.connect(this.capture);
  }

  close(): void {
    for (const track of this.#source?.mediaStream.getTracks() ?? []) track.stop();
    this.#source?.disconnect();
    this.#source = undefined;
  }
}

function explain(error: Error): never {
  if (error.name === "NotAllowedError") throw new Problem("microphone-refused");
  throw new Problem(error.name === "NotFoundError" ? "microphone-missing" : "microphone-busy");
}

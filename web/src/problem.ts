/** Each thing that can go wrong, with its fix. `index.html` holds the words, under the same name. */
export type ProblemName =
  | "unsupported"
  | "second-tab"
  | "download-broken"
  | "download-altered"
  | "storage-full"
  | "storage-cleared"
  | "storage-blocked"
  | "no-voice"
  | "voice-failed"
  | "microphone-refused"
  | "microphone-missing"
  | "microphone-busy"
  | "address"
  | "crashed";

export class Problem extends Error {
  constructor(
    override readonly name: ProblemName,
    readonly detail = "",
  ) {
    super(name);
  }

  /** Anything else is our mistake, or a phone that ran out of memory. */
  static from(error: unknown): Problem {
    if (error instanceof Problem) return error;
    console.error(error);
    return new Problem("crashed");
  }
}

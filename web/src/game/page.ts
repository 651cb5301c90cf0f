/** What passes between the page and the game's worker. `voice_game/browser/page.py` is its twin. */

export interface Line {
  text: string;
  sound: string;
  speaker: "host" | "character";
  role: string;
}

export interface Speech {
  lines: Line[];
  volume: number;
  speed: number;
}

/** What the speaker was doing when a block was heard. */
export interface Sounding {
  /** How many speeches it had been given. */
  speeches: number;
  /** The role of the line that was sounding or due. */
  playing: string | null;
  sounding: boolean;
}

export type CheckState = "listening" | "heard" | "unheard" | "silent";
export type State = "playing" | "paused" | "finished" | CheckState;

export interface Page {
  say(speech: Speech): void;
  cut(): void;
  cue(): void;
  log(line: string): void;
  report(state: State): void;
  /** Why saving is failing, or "" once it works again. */
  saving(trouble: string): void;
}

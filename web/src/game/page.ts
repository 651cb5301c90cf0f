/** What passes between the page and the game's worker. `voice_game/browser/page.py` is its twin. */

import type { Clip } from "../sound/recordings.ts";

export interface Line {
  text: string;
  sound: string;
  speaker: "host" | "character";
  role: string;
  /** Where its recordings are. The worker turns them into `audio`. */
  clips?: Clip[];
  audio?: Float32Array<ArrayBuffer>;
}

export interface Child {
  name: string;
  age: string;
  /** What the host says for her name. */
  called: string;
  byColour: boolean;
  animals: string[];
  /** Those that she has a way of her own to say. */
  words: string[];
}

export type Row = Record<"name" | "age" | "was", string>;

export interface Overview {
  children: Child[];
  /** Of a warm-up that has just been held. */
  report: string;
  saved: Record<"game" | "players", string>[];
  postcards: Record<"to" | "from" | "words", string>[];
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
  /** To be said if the game's worker crashes. */
  standby(speech: Speech): void;
  cut(keepNews: boolean): void;
  cue(): void;
  log(line: string): void;
  report(state: State): void;
  /** To be kept, and given back to `play` after a reload. */
  place(sitting: string): void;
  /** Why saving is failing, or "" once it works again. */
  saving(trouble: string): void;
}

/** The game's own thread: Python, the saves, and the measuring of each block of sound. */

import { expose, type Remote } from "comlink";
import { Ears } from "../hearing/ears.ts";
import { ownName } from "../offline/files.ts";
import { pace } from "../sound/format.ts";
import { Recordings } from "../sound/recordings.ts";
import type { Overview, Page, Row, Sounding, Speech, State } from "./page.ts";
import { startPython } from "./python.ts";
import { Saves } from "./saves.ts";

/** `voice_game.browser.session.Session`. */
interface Session {
  hear(block: string): Promise<void>;
  tap(): Promise<void>;
  restore(): Promise<void>;
  apologise(): void;
  destroy(): void;
}

/** `voice_game.browser.app.App`. */
interface App {
  open(): Promise<string>;
  overview(): string;
  seat(rows: string): Promise<string | undefined>;
  forget(name: string): Promise<void>;
  keep_name(name: string, sound: string): Promise<void>;
  greeting(name: string): string;
  mistake(query: string): string | undefined;
  play(query: string, seed: number, resume: string): Promise<Session>;
  check(): Promise<Session>;
}

const BEHIND_MS = 1000;

let app: App;
/** Each session is given a page of its own. */
let page: Remote<Page>;
let ears: Ears;
let recordings: Recordings | undefined;
let session: Session | undefined;
let speeches = 0;
let queue: Promise<unknown> = Promise.resolve();

/** One call at a time, in the order that they were made. */
function inTurn<Arguments extends unknown[], Result>(job: (...given: Arguments) => Result) {
  return (...given: Arguments): Promise<Awaited<Result>> => {
    const done = queue.then(async (): Promise<Awaited<Result>> => await job(...given));
    queue = done.catch(() => {});
    return done;
  };
}

function voiced(speech: string): Speech {
  const said: Speech = JSON.parse(speech);
  for (const line of said.lines) {
    if (line.clips && recordings) line.audio = recordings.sentence(line.clips, pace(said.speed));
  }
  return said;
}

/** `voice_game.browser.page.Page`. */
function forPython(saves: Saves) {
  return {
    say(speech: string) {
      speeches++;
      void page.say(voiced(speech));
    },
    standby: (speech: string) => void page.standby(voiced(speech)),
    cut: (keepNews: boolean) => void page.cut(keepNews),
    place: (sitting: string) => void page.place(sitting),
    cue: () => void page.cue(),
    log: (line: string) => void page.log(line),
    report: (state: State) => void page.report(state),
    saving: (trouble: string) => void page.saving(trouble),
    load: async () => JSON.stringify(await saves.read()),
    save: async (files: string) => JSON.stringify(await saves.write(JSON.parse(files))),
  };
}

async function begin(own: Page, start: () => Promise<Session>) {
  page = own as Remote<Page>;
  speeches = 0;
  ears.reset();
  session = await start();
}

const game = {
  async open(address: string, first: Page): Promise<Overview> {
    page = first as Remote<Page>;
    const site = new URL(address);
    const saves = new Saves(ownName(site));
    const [python, opened, recorded] = await Promise.all([
      startPython(site),
      Ears.open(site),
      Recordings.open(),
    ]);
    recordings = recorded;
    opened.cancelling = recordings !== undefined;
    ears = opened;
    app = python
      .pyimport("voice_game.browser.app")
      .App(forPython(saves), ears, recordings?.index ?? "");
    return JSON.parse(await app.open());
  },
  overview: inTurn((): Overview => JSON.parse(app.overview())),
  mistake: inTurn((query: object) => app.mistake(JSON.stringify(query))),
  seat: inTurn((rows: Row[]) => app.seat(JSON.stringify(rows))),
  forget: inTurn((name: string) => app.forget(name)),
  keepName: inTurn((name: string, sound: string) => app.keep_name(name, sound)),
  greeting: inTurn((name: string) => voiced(app.greeting(name))),
  play: inTurn((own: Page, query: object, resume: string) =>
    begin(own, () => app.play(JSON.stringify(query), Math.floor(Math.random() * 1e9), resume)),
  ),
  check: inTurn((own: Page) => begin(own, () => app.check())),
  hear: inTurn(async (block: Float32Array, speaker: Sounding, sentAt: number) => {
    ears.behind = Date.now() - sentAt > BEHIND_MS;
    // A block may have been heard before the speaker was given the latest speech.
    const playing = speaker.speeches < speeches ? "news" : speaker.playing;
    await session?.hear(JSON.stringify([...ears.measure(block), playing, speaker.sounding]));
  }),
  tap: inTurn(() => session?.tap()),
  restore: inTurn(() => session?.restore()),
  apologise: inTurn(() => session?.apologise()),
  end: inTurn(() => {
    session?.destroy();
    session = undefined;
  }),
};

export type Game = typeof game;
expose(game);

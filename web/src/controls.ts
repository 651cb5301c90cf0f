/** What Play, the sound check and the names do. It joins the game's worker to the devices. */

import { proxy, type Remote } from "comlink";
import type { Page, Speech, State } from "./game/page.ts";
import type { Game } from "./game/worker.ts";
import { ownName } from "./offline/files.ts";
import { requested } from "./page/choices.ts";
import { keepAwake, nightfall, showNight } from "./page/night.ts";
import * as trip from "./page/trip.ts";
import * as view from "./page/view.ts";
import { Problem } from "./problem.ts";
import { Devices, type Follower } from "./sound/devices.ts";
import { BLOCK } from "./sound/format.ts";

const address = Object.fromEntries(new URLSearchParams(location.search));
/** A voice that fails this often before a question is out is broken, not interrupted. */
const VOICE_TRIES = 2;
const USUAL_VOLUME = 7;

export class Controls {
  #devices: Devices | undefined;
  #session = new AbortController();
  #checking = false;
  #lastWords: Speech | undefined;
  #namesMistake: Promise<string | undefined> = Promise.resolve(undefined);
  /** Failures of the voice, or null once it has got to the end of a question. */
  #voiceFailures: number | null = 0;

  constructor(
    private readonly game: Remote<Game>,
    private readonly site: URL,
    private readonly stuck: (error: unknown) => void,
  ) {}

  async open(): Promise<void> {
    trip.start(address);
    trip.showFamily(await this.game.open(this.site.href, proxy(this.#page())));
    const mistake = await this.game.mistake(requested(address, {}));
    if (mistake) throw new Problem("address", mistake);
    // Each letter is kept, so that a reload loses none. A mistake is shown only at the end.
    trip.names.addEventListener("input", () => {
      this.#namesMistake = this.game.rename(trip.names.value);
    });
    trip.names.addEventListener("change", () => this.#named().catch(this.crashed));
    view.play.addEventListener("click", () => this.#play().catch(this.#failed));
    view.check.addEventListener("click", () => this.#check().catch(this.#failed));
  }

  async #named(): Promise<void> {
    const mistake = await this.#namesMistake;
    view.showMistake("names", mistake);
    if (!mistake) trip.names.value = (await this.game.overview()).names;
  }

  async #play(): Promise<void> {
    const query = requested(address, { ...trip.chosen(), ages: trip.ages.value });
    const opening = this.#begin(false);
    // Safari grants the first wake lock only just after a tap, and the microphone's prompt is slow.
    keepAwake(this.#session.signal);
    const session = await opening;
    const mistakes = { names: await this.#namesMistake, ages: await this.game.mistake(query) };
    for (const field of ["ages", "names"] as const) {
      view.showMistake(field, mistakes[field]);
      if (mistakes[field]) view.element(field, HTMLInputElement).focus();
    }
    if (mistakes.names || mistakes.ages) return this.#session.abort();
    session.throwIfAborted();
    // The mark outlives a reload, after which Play goes straight back to the same question.
    const interrupted = sessionStorage.getItem(ownName(this.site)) ?? "";
    session.addEventListener("abort", () => {
      sessionStorage.removeItem(ownName(this.site));
      this.game.overview().then(trip.showFamily, console.error);
    });
    nightfall(this.#tapped, () => this.#session.abort(), session);
    await this.game.play(query, interrupted);
  }

  async #check(): Promise<void> {
    if (this.#checking && this.#devices) return this.#session.abort();
    const session = await this.#begin(true);
    view.showCheck("speaking");
    session.addEventListener("abort", view.endCheck);
    await this.game.check();
  }

  async #begin(checking: boolean): Promise<AbortSignal> {
    this.#session.abort();
    this.#session = new AbortController();
    const session = this.#session.signal;
    this.#checking = checking;
    this.#voiceFailures = 0;
    view.showProblem(null);
    view.showCheck(null);
    session.addEventListener("abort", () => {
      this.#devices = undefined;
      void this.game.end();
    });
    const devices = await Devices.open(this.#follower(), session).catch((error: unknown) => {
      session.throwIfAborted();
      throw error;
    });
    this.#devices = devices;
    return session;
  }

  #tapped = (): void => {
    (this.#devices?.lost ? this.#devices.reopen() : this.game.tap()).catch(this.crashed);
  };

  #failed = (error: unknown): void => {
    // A second tap has taken over from the first.
    if (error instanceof DOMException && error.name === "AbortError") return;
    this.#session.abort();
    view.showProblem(Problem.from(error));
  };

  readonly crashed = (error: unknown): void => {
    const speaker = this.#devices?.speaker;
    if (this.#lastWords) speaker?.sayAlone(this.#lastWords);
    this.#session.abort();
    this.stuck(error);
  };

  #follower(): Follower {
    return {
      heard: (block, speaker) => {
        if (this.#checking) view.showLevel(block.subarray(0, BLOCK));
        this.game.hear(block, speaker).catch(this.crashed);
      },
      lost: (what) => {
        if (what === "no-voice" && (this.#checking || this.#voiceIsBroken())) {
          return this.#failed(new Problem("voice-failed"));
        }
        if (this.#checking) {
          this.#session.abort();
          return view.showCheck("silent");
        }
        showNight(what);
        if (what === "no-microphone") this.game.apologise().catch(this.crashed);
      },
      restored: () => this.game.restore().catch(this.crashed),
    };
  }

  #voiceIsBroken(): boolean {
    return this.#voiceFailures !== null && ++this.#voiceFailures >= VOICE_TRIES;
  }

  #page(): Page {
    return {
      say: (speech) => {
        view.showSoft(this.#checking && speech.volume < USUAL_VOLUME);
        this.#devices?.say(speech);
      },
      standby: (speech) => {
        this.#lastWords = speech;
      },
      cut: (keepNews) => this.#devices?.speaker.cut(keepNews),
      place: (sitting) => this.#devices && sessionStorage.setItem(ownName(this.site), sitting),
      cue: () => {
        this.#voiceFailures = null;
        this.#devices?.speaker.cue();
      },
      log: (line) => address.log === "console" && console.log(line),
      report: (state) => this.#reported(state),
      saving: view.showSaving,
    };
  }

  #reported(state: State): void {
    if (state === "finished") this.#session.abort();
    else if (state !== "playing" && state !== "paused") view.showCheck(state);
    else if (!this.#devices?.lost) showNight(state);
  }
}

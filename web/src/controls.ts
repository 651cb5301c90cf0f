/** What Play, the sound check and the names do. It joins the game's worker to the devices. */

import { proxy, type Remote } from "comlink";
import type { Page, State } from "./game/page.ts";
import type { Game } from "./game/worker.ts";
import { ownName } from "./offline/files.ts";
import { nightfall, showNight } from "./page/night.ts";
import * as view from "./page/view.ts";
import { Problem } from "./problem.ts";
import { Devices, type Follower } from "./sound/devices.ts";

const query = Object.fromEntries(new URLSearchParams(location.search));
/** A voice that fails this often before a question is out is broken, not interrupted. */
const VOICE_TRIES = 2;

export class Controls {
  #devices: Devices | undefined;
  #session = new AbortController();
  #checking = false;
  #namesMistake: Promise<string | undefined> = Promise.resolve(undefined);
  /** Failures of the voice, or null once it has got to the end of a question. */
  #voiceFailures: number | null = 0;

  constructor(
    private readonly game: Remote<Game>,
    private readonly site: URL,
    private readonly stuck: (error: unknown) => void,
  ) {}

  async open(): Promise<void> {
    view.names.value = await this.game.open(this.site.href, proxy(this.#page()));
    const mistake = await this.game.mistake(query);
    if (mistake) throw new Problem("address", mistake);
    view.names.addEventListener("change", () => {
      this.#namesMistake = this.game.rename(view.names.value);
      this.#namesMistake.then(view.showNamesMistake, this.#crashed);
    });
    view.play.addEventListener("click", () => this.#play().catch(this.#failed));
    view.check.addEventListener("click", () => this.#check().catch(this.#failed));
  }

  async #play(): Promise<void> {
    const session = await this.#begin(false);
    if (await this.#namesMistake) {
      this.#session.abort();
      return view.names.focus();
    }
    session.throwIfAborted();
    // The mark outlives a reload, after which Play goes straight back to the same question.
    const mark = ownName(this.site);
    const resume = sessionStorage.getItem(mark) !== null;
    sessionStorage.setItem(mark, "playing");
    session.addEventListener("abort", () => sessionStorage.removeItem(mark));
    nightfall(this.#tapped, () => this.#session.abort(), session);
    await this.game.play(query, resume);
  }

  async #check(): Promise<void> {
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
    (this.#devices?.lost ? this.#devices.retry() : this.game.tap()).catch(this.#crashed);
  };

  #failed = (error: unknown): void => {
    // A second tap has taken over from the first.
    if (error instanceof DOMException && error.name === "AbortError") return;
    this.#session.abort();
    view.showProblem(Problem.from(error));
  };

  #crashed = (error: unknown): void => {
    this.#session.abort();
    this.stuck(error);
  };

  #follower(): Follower {
    return {
      heard: (block, speaker) => {
        if (this.#checking) view.showLevel(block);
        this.game.hear(block, speaker).catch(this.#crashed);
      },
      lost: (what) => {
        showNight(what === "microphone" ? "no-microphone" : "interrupted");
        if (what === "microphone") this.game.apologise().catch(this.#crashed);
      },
      restored: () => this.game.restore().catch(this.#crashed),
      voiceFailed: () => {
        if (this.#voiceFailures !== null && ++this.#voiceFailures >= VOICE_TRIES) {
          this.#failed(new Problem("voice-failed"));
        }
      },
    };
  }

  #page(): Page {
    return {
      say: (speech) => this.#devices?.say(speech),
      cut: () => this.#devices?.speaker.cut(),
      cue: () => {
        this.#voiceFailures = null;
        this.#devices?.speaker.cue();
      },
      log: (line) => query.log === "console" && console.log(line),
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

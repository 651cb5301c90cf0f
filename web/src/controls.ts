/** What Play, the sound check and the children's rows do. It joins the game's worker to the devices. */

import { proxy, type Remote } from "comlink";
import type { Page, Speech, State } from "./game/page.ts";
import type { Game } from "./game/worker.ts";
import { playName, recordName } from "./naming.ts";
import { ownName } from "./offline/files.ts";
import { float, holdTheButtons, prepareToFloat } from "./page/behind.ts";
import * as children from "./page/children.ts";
import { type Query, requested } from "./page/choices.ts";
import { keepAwake, nightfall, showNight } from "./page/night.ts";
import * as trip from "./page/trip.ts";
import * as view from "./page/view.ts";
import { Problem } from "./problem.ts";
import { Devices, type Follower } from "./sound/devices.ts";
import { BLOCK } from "./sound/format.ts";
import { worksBehind } from "./sound/hidden.ts";
import { Speaker } from "./sound/speaker.ts";

const address = Object.fromEntries(new URLSearchParams(location.search));
/** A voice that fails this often before a question is out is broken, not interrupted. */
const VOICE_TRIES = 2;
const USUAL_VOLUME = 7;

export class Controls {
  #devices: Devices | undefined;
  #session = new AbortController();
  #checking = false;
  #lastWords: Speech | undefined;
  #rowsMistake: Promise<string | undefined> = Promise.resolve(undefined);
  /** Failures of the voice, or null once it has got to the end of a question. */
  #voiceFailures: number | null = 0;

  constructor(
    private readonly game: Remote<Game>,
    private readonly site: URL,
    private readonly stuck: (error: unknown) => void,
  ) {}

  /** The form can be filled in while the game downloads. */
  static prepare(): void {
    children.start();
    trip.start(address);
    prepareToFloat();
  }

  async open(): Promise<void> {
    const family = await this.game.open(this.site.href, this.#page(this.#session.signal));
    const early = children.typed().some((row) => row.name);
    if (early) await this.#seat();
    else trip.showFamily(family);
    children.dropDraft();
    const mistake = await this.game.mistake(requested(address, {}));
    if (mistake) throw new Problem("address", mistake);
    // Each letter is kept, so that a reload loses none. A mistake is shown only at the end.
    children.list.addEventListener("input", () => this.#seat().catch(this.crashed));
    children.list.addEventListener("change", () => this.#rowsMistake.then(view.showMistake));
    // New choices are not overruled by the game that a reload broke off.
    trip.form.addEventListener("input", () => sessionStorage.removeItem(ownName(this.site)));
    children.onButton("forget", (name) => this.#forget(name).catch(this.crashed));
    children.onButton("warm-up", (name) => this.#play({ warm_up: name }).catch(this.#failed));
    children.onButton("hear", (name) => playName(this.game, name).catch(this.#failed));
    children.onButton("say", (name) => this.#sayName(name).catch(this.#failed));
    view.play.addEventListener("click", () => this.#play(trip.chosen()).catch(this.#failed));
    view.float.addEventListener("click", () => {
      this.#play(trip.chosen()).catch(this.#failed);
      float(this.#session.signal);
    });
    view.checkBehind.addEventListener("click", () => this.#checkBehind().catch(this.#failed));
    view.check.addEventListener("click", () => this.#check().catch(this.#failed));
  }

  async #seat(): Promise<void> {
    const seating = this.game.seat(children.typed());
    this.#rowsMistake = seating;
    if (await seating) return;
    const family = await this.game.overview();
    if (seating !== this.#rowsMistake) return;
    view.showMistake(undefined);
    trip.showFamily(family, true);
  }

  async #forget(name: string): Promise<void> {
    if (!confirm(`Forget ${name}, with any age, animals and words? It cannot be undone.`)) return;
    await this.game.forget(name);
    trip.showFamily(await this.game.overview());
  }

  async #sayName(name: string): Promise<void> {
    const kept = await recordName(this.game, name, () => children.showNaming(name, "listening"));
    children.showNaming(name, kept ? null : "unheard");
    trip.showFamily(await this.game.overview());
    if (kept) await playName(this.game, name);
  }

  async #checkBehind(): Promise<void> {
    this.#session.abort();
    this.#session = new AbortController();
    view.showCheck(await worksBehind(() => view.showCheck("leave"), this.#session.signal));
  }

  async #play(chosen: Query): Promise<void> {
    const [opening, rows] = [this.#begin(false), this.#rowsMistake];
    // Safari grants the first wake lock only just after a tap, and the microphone's prompt is slow.
    keepAwake(this.#session.signal);
    holdTheButtons(this.#session.signal);
    const session = await opening;
    const mistake = await rows;
    view.showMistake(mistake);
    if (mistake) {
      children.list.querySelector("input")?.focus();
      return this.#session.abort();
    }
    session.throwIfAborted();
    // The mark outlives a reload, after which Play goes straight back to the same question.
    const interrupted = sessionStorage.getItem(ownName(this.site)) ?? "";
    session.addEventListener("abort", () => {
      sessionStorage.removeItem(ownName(this.site));
      this.game.overview().then((family) => trip.showFamily(family), console.error);
    });
    nightfall(this.#tapped, () => this.#session.abort(), session);
    const resume = chosen.warm_up ? "" : interrupted;
    await this.game.play(this.#page(session), requested(address, chosen), resume);
  }

  async #check(): Promise<void> {
    if (view.checking()) return this.#session.abort();
    const session = await this.#begin(true);
    view.showCheck("speaking");
    view.showMicrophone(this.#devices?.label ?? "");
    session.addEventListener("abort", view.endCheck);
    await this.game.check(this.#page(session));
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
    if (this.#lastWords && speaker) void Speaker.alone(speaker.voice).sayAndClose(this.#lastWords);
    this.#session.abort();
    this.stuck(error);
  };

  #follower(): Follower {
    return {
      heard: (block, speaker) => {
        if (this.#checking) view.showLevel(block.subarray(0, BLOCK));
        this.game.hear(block, speaker, Date.now()).catch(this.crashed);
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

  /** A busy worker may still speak for one session after the next has begun. */
  #page(session: AbortSignal): Page {
    const whileOpen =
      <Given extends unknown[]>(act: (...given: Given) => void) =>
      (...given: Given) => {
        if (!session.aborted) act(...given);
      };
    return proxy<Page>({
      say: whileOpen((speech) => {
        view.showSoft(this.#checking && speech.volume < USUAL_VOLUME);
        this.#devices?.say(speech);
      }),
      cut: whileOpen((keepNews) => this.#devices?.speaker.cut(keepNews)),
      place: whileOpen((sitting) => sessionStorage.setItem(ownName(this.site), sitting)),
      cue: whileOpen(() => {
        this.#voiceFailures = null;
        this.#devices?.speaker.cue();
      }),
      report: whileOpen((state) => this.#reported(state)),
      standby: (speech) => {
        this.#lastWords = speech;
      },
      log: (line) => address.log === "console" && console.log(line),
      saving: view.showSaving,
    });
  }

  #reported(state: State): void {
    if (state === "finished") this.#session.abort();
    else if (state !== "playing" && state !== "paused") view.showCheck(state);
    else if (!this.#devices?.lost) showNight(state);
  }
}

import type { Engine } from "tilesim";
import { type Level, type LoggedGame, Replay, type ReplayDifference, type TowersGame } from "tilesim/towers";
import { byId, create } from "../shared/dom.js";
import type { Programme } from "./opening.js";
import { clockTime, setText } from "./text.js";

const MOST_FINDINGS = 100;
const MOST_MARKS = 1000;
const MARKED = ["build", "upgrade", "sell", "wave-start", "lifelose"];
const PAGE_SECONDS = 5;

const slider = byId("time", HTMLInputElement);
const clock = byId("clock", HTMLOutputElement);

function verdictOf({ matched, checkpoints, differences, sameLevel }: Replay, logged: LoggedGame, resync: boolean): string {
  const score = checkpoints > 0 ? `${matched} of ${checkpoints} checkpoints match` : "The log stops before its first checkpoint";
  if (sameLevel && differences.length === 0 && checkpoints > 0) return `It replays exactly: ${score}.`;
  const found = resync && differences.length > 0 ? `Corrections: ${differences.length}.` : `${score}.`;
  if (sameLevel === false) return `The level has changed since: its hash is not the log's. ${found}`;
  return sameLevel ? found : `${found} If this is not the log's level (${logged.level}), choose or open that one.`;
}

/** One game of a log, with a slider to scrub through it. */
export class Viewing {
  readonly programme: Programme;
  readonly logged: LoggedGame;
  readonly replay: Replay;
  readonly #engine: Engine;
  #seconds = 0;
  #running = false;

  constructor(engine: Engine, level: Level, programme: Programme, logged: LoggedGame, resync: boolean) {
    this.#engine = engine;
    this.programme = programme;
    this.logged = logged;
    this.replay = new Replay(engine, level, logged, { resync });
    // Once to the end, to learn every difference.
    this.replay.seek(Infinity);
    byId("replay-verdict", HTMLElement).textContent = `Played by ${logged.player}. ${verdictOf(this.replay, logged, resync)}`;
    this.#listFindings(this.replay.differences);
    this.#markTimeline();
    this.seek(0);
  }

  get game(): TowersGame {
    return this.replay.game;
  }

  get running(): boolean {
    return this.#running;
  }

  set running(running: boolean) {
    if (running && this.#seconds >= this.replay.duration) this.seek(0);
    this.#running = running;
  }

  /** Whether the game on show has been bent to fit the log. No commands lead to such a game, so no log of it would replay. */
  get isCorrected(): boolean {
    return this.replay.differences.some(({ correction }) => correction !== null);
  }

  /** A game of the caller's own, in which the log's commands have been given by the rules alone, up to the time on show. */
  uncorrectedGame(): TowersGame {
    const replay = new Replay(this.#engine, this.game.level, this.logged);
    replay.seek(this.#seconds);
    const game = replay.game.clone();
    replay.dispose();
    return game;
  }

  seek(seconds: number): void {
    const { duration } = this.replay;
    this.#seconds = Math.max(0, Math.min(duration, seconds));
    this.replay.seek(this.#seconds);
    slider.valueAsNumber = this.#seconds;
    slider.ariaValueText = clockTime(this.#seconds);
    setText(clock, `${clockTime(this.#seconds)} / ${clockTime(duration)}`);
  }

  advance(seconds: number, speed: number): void {
    if (this.#running) this.seek(this.#seconds + seconds * speed);
    if (this.#seconds >= this.replay.duration) this.#running = false;
  }

  /** Whether the key meant anything here. */
  press({ key }: KeyboardEvent): boolean {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return false;
    this.seek(this.#seconds + (key === "ArrowLeft" ? -PAGE_SECONDS : PAGE_SECONDS));
    return true;
  }

  #listFindings(differences: readonly ReplayDifference[]): void {
    const items = differences.slice(0, MOST_FINDINGS).map(({ line, time, message, correction }) => {
      const jump = create("button", { type: "button", title: "Go there", onclick: () => this.seek(time) }, clockTime(time));
      return create(
        "li",
        {},
        jump,
        `Line ${line}: ${message}`,
        create("span", { className: "good" }, correction ? ` Resync ${correction}.` : ""),
      );
    });
    const warnings = this.programme.warnings
      .filter(({ file }) => file === this.logged.file)
      .slice(0, MOST_FINDINGS)
      .map(({ line, message }) => create("li", { className: "muted" }, `Line ${line}: ${message}`));
    const list = byId("findings", HTMLElement);
    list.replaceChildren(...warnings, ...items);
    list.hidden = list.childElementCount === 0;
  }

  #markTimeline(): void {
    const { events, duration } = this.logged;
    const marked = events.filter(({ type }) => MARKED.includes(type)).slice(0, MOST_MARKS);
    const marks = marked.map(({ type, time }) =>
      create("span", { className: type, title: type, style: `left: ${(100 * time) / (duration || 1)}%` }),
    );
    byId("marks", HTMLElement).replaceChildren(...marks);
    // Rounded up to the slider's step, so that its far end is the log's end.
    slider.max = `${Math.ceil(duration)}`;
  }
}

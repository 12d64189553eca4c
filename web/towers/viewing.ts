import type { Engine } from "tilesim";
import { type Level, type Log, type LoggedGame, Replay, type ReplayDifference, type TowersGame } from "tilesim/towers";
import { byId, create } from "../shared/dom.js";
import { clockTime, setText } from "./text.js";

const MOST_FINDINGS = 100;
const MOST_MARKS = 1000;
const MARKED = ["build", "upgrade", "sell", "wave-start", "lifelose"];
const PAGE_SECONDS = 5;

const slider = byId("time", HTMLInputElement);
const clock = byId("clock", HTMLOutputElement);

function verdictOf(replay: Replay, logged: LoggedGame, resync: boolean): string {
  const { matched, checkpoints, differences, sameLevel } = replay;
  const score = `${matched} of ${checkpoints} checkpoints match`;
  if (differences.length === 0) return `Played by ${logged.player}. It replays exactly: ${score}.`;
  const doubt = sameLevel ? "" : ` If this is not the log's level (${logged.level}), choose or open that one.`;
  return `Played by ${logged.player}. ${resync ? `Corrections: ${differences.length}` : score}.${doubt}`;
}

/** One game of a log, with a slider to scrub through it. */
export class Viewing {
  readonly log: Log;
  readonly logged: LoggedGame;
  readonly replay: Replay;
  #seconds = 0;
  #running = false;

  constructor(engine: Engine, level: Level, log: Log, logged: LoggedGame, resync: boolean) {
    this.log = log;
    this.logged = logged;
    this.replay = new Replay(engine, level, logged, { resync });
    // Once to the end, to learn every difference.
    this.replay.seek(Infinity);
    byId("replay-verdict", HTMLElement).textContent = verdictOf(this.replay, logged, resync);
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
  press(key: string): boolean {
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
    const warnings = this.log.warnings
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

import type { Engine } from "../../../index.js";
import { checkChoice, checkNumber, checkOptions, invalidArgument } from "../../../support/checks.js";
import { TowersGame } from "../game.js";
import { type Level, levelHash } from "../level.js";
import { type TowerType, toTicks } from "../settings.js";
import { isCheckpoint } from "./checkpoints.js";
import type { LogEvent, LoggedGame } from "./events.js";
import { Playback, type ReplayDifference, type Script } from "./playback.js";
import { towerTypes } from "./tower-names.js";
import { firstWaveNumber } from "./wave-starts.js";

/** Another game's frames fall between our ticks: this allows for rounding a command and a checkpoint. */
const FOREIGN_TOLERANCE = 0.1;
const MAX_TOLERANCE = 60;

/** What a `Replay` accepts. */
export interface ReplayOptions {
  /** Whether to bring the game back in line wherever it differs from the log. */
  resync?: boolean;
  /** By how many seconds a checkpoint may be early or late. The default is 0 for our logs, and 0.1 for other games'. */
  tolerance?: number;
  /** Our type for each of another game's tower names. Names left out are guessed at. */
  towers?: Readonly<Record<string, TowerType>>;
}

function inPlayingOrder(events: readonly LogEvent[]): LogEvent[] {
  const shift = 1 - firstWaveNumber(events);
  const renumbered = events.map((event) => ("wave" in event && event.wave !== null ? { ...event, wave: event.wave + shift } : event));
  return renumbered.sort((a, b) => a.time - b.time);
}

/** Plays a logged game back on a level, and notes where the two differ. */
export class Replay implements Disposable {
  /** Whether the log was made on exactly this level, or null if it has no hash to tell by. */
  readonly sameLevel: boolean | null;
  /** The log's length in game seconds. */
  readonly duration: number;
  /** The number of checkpoints in the log. */
  readonly checkpoints: number;
  readonly #script: Script;
  readonly #start: TowersGame;
  #playback: Playback;

  /** Stands at second 0, with that second's commands given. */
  constructor(engine: Engine, level: Level, logged: LoggedGame, options: ReplayOptions = {}) {
    if (!Array.isArray(logged?.events)) throw invalidArgument("The log of a Replay", "one of parseLog(text).games", logged);
    checkOptions("Replay's options", options, ["resync", "tolerance", "towers"]);
    const ours = logged.levelHash !== null;
    const { resync = false, tolerance = ours ? 0 : FOREIGN_TOLERANCE, towers = {} } = options;
    this.#script = {
      events: inPlayingOrder(logged.events),
      towers: towerTypes(logged.events, towers),
      ours,
      resync: checkChoice("resync", resync, [true, false]),
      tolerance: toTicks(checkNumber("tolerance", tolerance, 0, MAX_TOLERANCE)),
    };
    this.sameLevel = ours ? logged.levelHash === levelHash(level) : null;
    this.duration = logged.duration;
    this.checkpoints = logged.events.filter(isCheckpoint).length;
    this.#start = new TowersGame(engine, level);
    this.#playback = new Playback(this.#start.clone(), this.#script);
    this.seek(0);
  }

  /** The game as it stands, to look at. It belongs to the replay, and seeking backwards replaces it: clone it to keep it or play on. */
  get game(): TowersGame {
    return this.#playback.game;
  }

  /** Where the replay has differed from the log so far, in the order found. The list is live until the next seek backwards. */
  get differences(): readonly ReplayDifference[] {
    return this.#playback.differences;
  }

  /** How many of the log's checkpoints the game has met so far, with no correction. */
  get matched(): number {
    return this.#playback.matched;
  }

  /** The type that each tower name in the log is played as. A copy. */
  get towers(): Record<string, TowerType> {
    return Object.fromEntries(this.#script.towers);
  }

  /** Moves to a game second, forwards or backwards. Infinity is the end of the log. */
  seek(seconds: number): void {
    checkNumber("seconds", seconds, 0, Infinity);
    const tick = seconds < this.duration ? toTicks(seconds) : Infinity;
    if (tick < this.game.tick) {
      this.game.dispose();
      this.#playback = new Playback(this.#start.clone(), this.#script);
    }
    this.#playback.runTo(tick);
  }

  /** Returns the replay's engine memory, and ends its game. */
  dispose(): void {
    this.game.dispose();
    this.#start.dispose();
  }

  /** The same as `dispose`. */
  [Symbol.dispose](): void {
    this.dispose();
  }
}

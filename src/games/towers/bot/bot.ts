import { checkChoice, checkInteger, checkOptions, invalidArgument } from "../../../support/checks.js";
import { TowersGame } from "../game.js";
import { MAX_WAVES } from "../level.js";
import { TOWER_TYPES, type TowerType } from "../settings.js";
import { type Habits, outlookOf } from "./adviser.js";
import { Planner } from "./planner.js";
import { Rules } from "./rules.js";
import { type Strategy, type Wait, waitForTick } from "./strategy.js";

/** How the bot plays. All of it is plain data. */
export interface TowersBotOptions {
  /** Any of 1 (traces the coming waves), 2 (looks one move ahead), 3 (upgrades), 4 (sells) and 5 (plans). By default 1 to 4. */
  abilities?: readonly number[];
  /** How many coming waves it considers: from 1, or "all" (the default). */
  horizon?: number | "all";
  /** The types it may build. By default all. */
  towers?: readonly TowerType[];
  /** Trial runs that ability 5 spends on each decision: 1 to 100,000, by default 60. */
  trials?: number;
}

export const BOT_OPTIONS = ["abilities", "horizon", "towers", "trials"] as const;
export const ABILITIES = { traces: 1, looksAhead: 2, upgrades: 3, sells: 4, plans: 5 } as const;
const MAX_TRIALS = 100_000;

/** Checks the options and fills in their defaults. */
export function resolveBotOptions(options: TowersBotOptions): Required<TowersBotOptions> {
  const {
    abilities = [1, 2, 3, 4],
    horizon = "all",
    towers = TOWER_TYPES,
    trials = 60,
  } = checkOptions("the bot's options", options, BOT_OPTIONS);
  if (!Array.isArray(abilities)) throw invalidArgument("abilities", "a list of numbers from 1 to 5", abilities);
  if (!Array.isArray(towers) || towers.length === 0) throw invalidArgument("towers", "a list of at least one type of tower", towers);
  for (const ability of abilities) checkInteger("Each of abilities", ability, ABILITIES.traces, ABILITIES.plans);
  for (const type of towers) checkChoice("Each of towers", type, TOWER_TYPES);
  if (horizon !== "all") checkInteger('horizon, unless "all",', horizon, 1, MAX_WAVES);
  checkInteger("trials", trials, 1, MAX_TRIALS);
  return { abilities: [...new Set(abilities)].sort(), horizon, towers: TOWER_TYPES.filter((type) => towers.includes(type)), trials };
}

export function habitsOf({ abilities, horizon, towers }: Required<TowersBotOptions>): Habits {
  return {
    tracesWaves: abilities.includes(ABILITIES.traces),
    looksAhead: abilities.includes(ABILITIES.looksAhead),
    upgrades: abilities.includes(ABILITIES.upgrades),
    sells: abilities.includes(ABILITIES.sells),
    horizon: horizon === "all" ? MAX_WAVES : horizon,
    towers,
  };
}

/** A player that gives a game the same commands as a person would. It can take a game over at any point. */
export class TowersBot {
  readonly #game: TowersGame;
  readonly #habits: Habits;
  readonly #strategy: Strategy;
  #wait: Wait = waitForTick(0);
  #seenRevision = -1;

  constructor(game: TowersGame, options: TowersBotOptions = {}) {
    if (!(game instanceof TowersGame)) throw invalidArgument("game", "a TowersGame", game);
    const resolved = resolveBotOptions(options);
    this.#game = game;
    this.#habits = habitsOf(resolved);
    this.#strategy = resolved.abilities.includes(ABILITIES.plans) ? new Planner(this.#habits, resolved.trials) : new Rules(this.#habits);
  }

  /** Makes every move that it wants to make just now. Call it before each tick; with nothing to do it returns at once. */
  act(): void {
    const { simulation } = this.#game;
    const changed = simulation.revision !== this.#seenRevision;
    if (!changed && simulation.tick < this.#wait.tick && simulation.money < this.#wait.money) return;
    while (simulation.outcome === "playing") {
      const decision = this.#strategy.decide(simulation);
      if ("type" in decision) {
        this.#game.command(decision);
        continue;
      }
      this.#wait = decision;
      this.#seenRevision = simulation.revision;
      return;
    }
  }

  /** Plays to the end, or until wave `untilWave` has started. The same game as `act` before every tick, only faster. */
  play(untilWave = Infinity): void {
    if (untilWave !== Infinity) checkInteger("untilWave", untilWave, 1, MAX_WAVES);
    while (this.#game.outcome === "playing" && this.#game.wave < untilWave) this.playOn();
  }

  /**
   * Acts, then runs the game until it might want to act again.
   * @internal
   */
  playOn(): void {
    this.act();
    this.#game.simulation.run(this.#wait.tick, this.#wait.money, true);
  }

  /** Its weight map, row by row: how much creep health will cross each tile, with later waves counted less. A copy. */
  weights(): Float64Array {
    return outlookOf(this.#game.simulation, this.#habits).weights();
  }
}

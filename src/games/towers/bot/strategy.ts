import type { TowersCommand } from "../commands.js";
import type { Simulation } from "../simulation.js";

/** Ticks between tries at a tile that a creep is on. */
export const RETRY_TICKS = 5;

/** When to think again: at this tick or with this much money, whichever comes first, and whenever the towers or waves change. */
export interface Wait {
  readonly tick: number;
  readonly money: number;
}

export const waitForMoney = (money: number): Wait => ({ tick: Infinity, money });
export const waitForTick = (tick: number): Wait => ({ tick, money: Infinity });

/** A way of playing. It only reads the game, and answers with a command that the rules allow or with how long to wait. */
export interface Strategy {
  decide(simulation: Simulation): TowersCommand | Wait;
}

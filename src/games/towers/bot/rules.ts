import type { TowersCommand } from "../commands.js";
import type { Simulation } from "../simulation.js";
import { type Habits, type Purchase, purchases, towerToSell } from "./adviser.js";
import { RETRY_TICKS, type Strategy, type Wait, waitForMoney, waitForTick } from "./strategy.js";

/** While a creep is on the best tile, a move worth this share of it will do. */
const NEARLY_AS_GOOD = 0.8;

/** Plays by abilities 1 to 4: makes the adviser's best move as soon as it can pay. */
export class Rules implements Strategy {
  readonly #habits: Habits;
  #ranking: Purchase[] = [];
  #rankedAt = -1;
  /** Waves started and ended when it last found nothing to sell. */
  #salesSettledAt = -1;

  constructor(habits: Habits) {
    this.#habits = habits;
  }

  decide(simulation: Simulation): TowersCommand | Wait {
    return this.#sale(simulation) ?? this.#purchase(simulation);
  }

  #sale(simulation: Simulation): TowersCommand | undefined {
    const stage = simulation.waves.reduce((sum, wave) => sum + (wave.remaining === 0 ? 2 : 1), 0);
    if (!this.#habits.sells || stage === this.#salesSettledAt) return undefined;
    const tower = towerToSell(simulation, this.#habits);
    if (!tower) this.#salesSettledAt = stage;
    return tower && { type: "sell", ...simulation.board.terrain.pointOf(tower.tile) };
  }

  #cheapest({ board, towers }: Simulation): number {
    const prices = this.#habits.towers.map((type) => board.weapons[type].price);
    return towers.reduce((least, { weapon }) => Math.min(least, weapon.upgraded?.price ?? Infinity), Math.min(...prices));
  }

  #purchase(simulation: Simulation): TowersCommand | Wait {
    const cheapest = this.#cheapest(simulation);
    if (simulation.money < cheapest) return waitForMoney(cheapest);
    if (this.#rankedAt !== simulation.revision) this.#ranking = purchases(simulation, this.#habits).sort((a, b) => b.worth - a.worth);
    this.#rankedAt = simulation.revision;

    let worthWaitingFor = 0;
    for (const { tile, weapon, worth } of this.#ranking) {
      if (worth < NEARLY_AS_GOOD * worthWaitingFor) break;
      if (weapon.price > simulation.money) {
        if (worthWaitingFor === 0) return waitForMoney(weapon.price);
        continue;
      }
      const { x, y } = simulation.board.terrain.pointOf(tile);
      if (weapon.rank > 1) return { type: "upgrade", x, y };
      const flow = simulation.flowWith(tile);
      if (typeof flow !== "string") return { type: "build", tower: weapon.type, x, y };
      if (flow === "creep-in-the-way") worthWaitingFor ||= worth;
    }
    return worthWaitingFor > 0 ? waitForTick(simulation.tick + RETRY_TICKS) : waitForMoney(Infinity);
  }
}

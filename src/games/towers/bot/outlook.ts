// What the standing towers would deal to some lanes, and how each move would change that.
import type { Weapon } from "../board.js";
import type { Simulation } from "../simulation.js";
import type { Tower } from "../tower.js";
import { type Detour, detoursFor } from "./detours.js";
import { type Lane, Route } from "./lanes.js";

/** Damage counts half once a lane gets this many times its health, so that an unguarded lane comes before a well guarded one. */
const SATURATION = 1;
/** With this many times its health in damage, a lane needs no more. */
const PLENTY = 12;

/** Routes and damage, by lane. */
interface Layout {
  readonly routes: readonly Route[];
  readonly damage: readonly number[];
}

export class Outlook {
  readonly #simulation: Simulation;
  readonly #lanes: readonly Lane[];
  readonly #towers: readonly Tower[];
  readonly #now: Layout;
  /** What a tile of route is worth in itself, as a share of its lane's health: the promise of towers to come. */
  readonly #lengthBonus: number;
  /** 1 where some lane walks. */
  readonly #walked: Uint8Array;
  #detourWith: ((tile: number) => Detour) | undefined;
  readonly value: number;

  constructor(simulation: Simulation, lanes: readonly Lane[], lengthBonus = 0, towers = simulation.towers, flow = simulation.flow) {
    this.#simulation = simulation;
    this.#lanes = lanes;
    this.#towers = towers;
    this.#lengthBonus = lengthBonus;
    const routes = lanes.map((lane) => lane.route(simulation.board, flow));
    this.#now = { routes, damage: lanes.map((lane, i) => this.#damageOn(lane, routes[i])) };
    this.#walked = new Uint8Array(flow.length);
    for (const [i, lane] of lanes.entries()) if (!lane.flying) for (const tile of routes[i].tiles) this.#walked[tile] = 1;
    this.value = this.#valueOf(this.#now, () => 0);
  }

  /** The weighted damage of all towers to all lanes. */
  get damage(): number {
    return this.#now.damage.reduce((sum, damage) => sum + damage, 0);
  }

  get hasPlenty(): boolean {
    return this.#lanes.every((lane, i) => this.#now.damage[i] >= PLENTY * lane.strength);
  }

  /** For each tile, the strength of the lanes that cross it. With a weapon, only of those that it can hit. */
  weights(weapon?: Weapon): Float64Array {
    const weights = new Float64Array(this.#walked.length);
    this.#lanes.forEach((lane, i) => {
      if (lane.flying && weapon?.hitsFlying === false) return;
      for (const tile of this.#now.routes[i].tiles) weights[tile] += lane.strength;
    });
    return weights;
  }

  weightInReach(tile: number, weapon: Weapon): number {
    const { terrain } = this.#simulation.board;
    let weight = 0;
    this.#lanes.forEach((lane, i) => {
      if (lane.flying && !weapon.hitsFlying) return;
      for (const crossed of this.#now.routes[i].tiles) if (terrain.distance(tile, crossed) <= weapon.range) weight += lane.strength;
    });
    return weight;
  }

  /** The gain from building each weapon on a tile, with the routes held still or found anew. Empty if that would seal a spawn. */
  buildGains(tile: number, weapons: readonly Weapon[], reroute: boolean): number[] {
    const layout = reroute && this.#walked[tile] === 1 ? this.#layoutWith(tile) : this.#now;
    if (!layout) return [];
    const { terrain } = this.#simulation.board;
    const [x, y] = [terrain.centreX[tile], terrain.centreY[tile]];
    return weapons.map((weapon) => this.#valueOf(layout, (lane, route) => lane.damage(route, x, y, weapon)) - this.value);
  }

  upgradeGain({ x, y, weapon }: Tower, upgraded: Weapon): number {
    return this.#valueOf(this.#now, (lane, route) => lane.damage(route, x, y, upgraded) - lane.damage(route, x, y, weapon)) - this.value;
  }

  meets({ x, y, weapon }: Tower): boolean {
    return this.#lanes.some((lane, i) => lane.damage(this.#now.routes[i], x, y, weapon) > 0);
  }

  without(tower: Tower, reroute: boolean): Outlook {
    const simulation = this.#simulation;
    const others = this.#towers.filter((other) => other !== tower);
    const flow = reroute ? simulation.board.flow(others.map(({ tile }) => tile)) : simulation.flow;
    return new Outlook(simulation, this.#lanes, this.#lengthBonus, others, flow);
  }

  #damageOn(lane: Lane, route: Route): number {
    let damage = 0;
    for (const { x, y, weapon } of this.#towers) damage += lane.damage(route, x, y, weapon);
    return damage;
  }

  #layoutWith(tile: number): Layout | undefined {
    const { board } = this.#simulation;
    this.#detourWith ??= detoursFor(
      board,
      this.#towers.map((tower) => tower.tile),
    );
    const detour = this.#detourWith(tile);
    if (!detour) return undefined;
    const routes = [...this.#now.routes];
    const damage = [...this.#now.damage];
    this.#lanes.forEach((lane, i) => {
      if (lane.flying || !routes[i].tiles.includes(tile)) return;
      routes[i] = new Route(board.terrain, detour.get(lane.start) as Uint16Array);
      damage[i] = this.#damageOn(lane, routes[i]);
    });
    return { routes, damage };
  }

  #valueOf({ routes, damage }: Layout, added: (lane: Lane, route: Route) => number): number {
    let value = 0;
    for (let i = 0; i < routes.length; i++) {
      const lane = this.#lanes[i];
      const dealt = damage[i] + added(lane, routes[i]) + this.#lengthBonus * lane.strength * routes[i].tiles.length;
      value += dealt / (1 + dealt / (SATURATION * lane.strength));
    }
    return value;
  }
}

// All that stays the same during a game, worked out once and shared by its clones and the bot's trials.
import { type Engine, type FlowField, Grid, type Point } from "../../index.js";
import type { CreepGroup, Level, Wave } from "./level.js";
import { byType, resolveSettings, TICKS_PER_SECOND, TOWER_TYPES, type TowersSettings, type TowerType, toTicks } from "./settings.js";
import { NO_TILE, ROCK, Terrain } from "./terrain.js";

/** A type of tower at one rank, in ticks and tiles. */
export interface Weapon {
  readonly type: TowerType;
  readonly rank: number;
  readonly damage: number;
  readonly range: number;
  readonly reload: number;
  readonly spread: number;
  readonly slowTo: number;
  readonly slowFor: number;
  readonly hitsFlying: boolean;
  /** Of this step: the building, or the upgrade from the rank below. */
  readonly price: number;
  /** All that was paid to get here. */
  readonly invested: number;
  readonly upgraded: Weapon | undefined;
}

/** A group with its creeps' numbers filled in. */
export interface Troop extends CreepGroup {
  /** Its place in `Board.troops`. */
  readonly index: number;
  /** From 0, as everywhere below the public API. */
  readonly wave: number;
  readonly tile: number;
  readonly flying: boolean;
  /** The straight distance from its spawn to the nearest exit. */
  readonly flight: number;
  readonly health: number;
  /** Tiles a tick. */
  readonly pace: number;
  readonly armour: number;
  readonly bounty: number;
}

export interface Timetable {
  readonly delay: number;
  readonly troops: readonly Troop[];
  /** Every creep, by ticks after the wave's start. */
  readonly entries: readonly { readonly after: number; readonly troop: Troop }[];
  /** Ticks from the wave's start to its last entry. */
  readonly duration: number;
  readonly health: number;
}

function makeWeapon(type: TowerType, settings: TowersSettings, rank = 1): Weapon {
  const tower = settings.towers[type];
  const upgrades = rank - 1;
  return {
    type,
    rank,
    damage: tower.damage + upgrades * tower.upgradeDamage,
    // Rounded, so that 2.3 + 0.3 reads as 2.6.
    range: Math.round((tower.range + upgrades * tower.upgradeRange) * 1e6) / 1e6,
    reload: toTicks(tower.reload),
    spread: tower.spread,
    slowTo: tower.slowTo,
    slowFor: toTicks(tower.slowFor),
    hitsFlying: tower.hitsFlying,
    price: upgrades === 0 ? tower.cost : tower.upgradeCost,
    invested: tower.cost + upgrades * tower.upgradeCost,
    upgraded: upgrades < tower.upgrades ? makeWeapon(type, settings, rank + 1) : undefined,
  };
}

const entryTick = (group: CreepGroup, creep: number): number => toTicks(group.delay + creep * group.spacing);

/** Ticks from a wave's start to the entry of its last creep. */
export function waveDuration({ groups }: Wave): number {
  return Math.max(...groups.map((group) => entryTick(group, group.count - 1)));
}

export class Board {
  readonly level: Level;
  readonly settings: TowersSettings;
  readonly terrain: Terrain;
  readonly weapons: Record<TowerType, Weapon>;
  readonly troops: Troop[] = [];
  readonly waves: readonly Timetable[];
  readonly spawnTiles: readonly number[];
  readonly #grid: Grid;
  readonly #goals: Point[];
  readonly #field: FlowField;
  readonly #flights = new Map<number, readonly number[]>();
  #holders = 0;

  constructor(engine: Engine, level: Level) {
    const terrain = new Terrain(level.map, level.hex);
    this.level = level;
    this.terrain = terrain;
    this.settings = resolveSettings(level.settings);
    this.weapons = byType(TOWER_TYPES, (type) => makeWeapon(type, this.settings));
    this.waves = level.waves.map((wave, index) => this.#timetable(wave, index));
    this.spawnTiles = [...terrain.spawns.values()];
    this.#goals = terrain.exits.map((tile) => terrain.pointOf(tile));
    const costs = Uint8Array.from(terrain.symbols, (symbol) => (symbol === ROCK ? 0 : 1));
    this.#grid = new Grid(engine, { width: terrain.width, height: terrain.height, costs, hex: level.hex });
    this.#field = this.#grid.flowField(this.#goals);
  }

  hold(): void {
    this.#holders++;
  }

  /** The last game to let go frees the grid. */
  release(): void {
    if (--this.#holders === 0) this.#grid.dispose();
  }

  /** Steps to the nearest exit from each tile with towers on `blocked`; Infinity when cut off. Good until the next call. */
  flow(blocked: readonly number[]): Float64Array {
    const { costs } = this.#grid.flowField(this.#goals, { blocked, into: this.#field });
    // The field gives a blocked tile the cost of leaving it, which would look like a way down.
    for (const tile of blocked) costs[tile] = Infinity;
    return costs;
  }

  /**
   * The next tile downhill. Ties go by a fixed order and not by the field's own choice, so that a tower off a route
   * never changes that route, and a log replays the same however later releases order their search.
   */
  stepFrom(flow: Float64Array, tile: number): number {
    const { neighbours, sides } = this.terrain;
    for (let at = tile * sides; at < (tile + 1) * sides; at++) {
      if (neighbours[at] !== NO_TILE && flow[neighbours[at]] < flow[tile]) return neighbours[at];
    }
    return NO_TILE;
  }

  walk(flow: Float64Array, start: number): number[] {
    const tiles: number[] = [];
    for (let tile = start; tile !== NO_TILE; tile = this.stepFrom(flow, tile)) tiles.push(tile);
    return tiles;
  }

  nearestExit(start: number): number {
    const { terrain } = this;
    return terrain.exits.reduce((best, exit) => (terrain.distance(start, exit) < terrain.distance(start, best) ? exit : best));
  }

  /** The tile under a flyer after each tile's length of its flight, so that the list measures time as a walker's does. */
  fly(start: number): readonly number[] {
    const known = this.#flights.get(start);
    if (known) return known;
    const { terrain } = this;
    const exit = this.nearestExit(start);
    const steps = Math.round(terrain.distance(start, exit));
    const after = (step: number, centres: Float64Array): number => centres[start] + ((centres[exit] - centres[start]) * step) / steps;
    const tiles = Array.from({ length: steps + 1 }, (_, step) =>
      terrain.tileUnder(after(step, terrain.centreX), after(step, terrain.centreY)),
    );
    this.#flights.set(start, tiles);
    return tiles;
  }

  #timetable(wave: Wave, waveIndex: number): Timetable {
    const troops = wave.groups.map(({ spawn, creep, count, spacing, delay, toughness }) => {
      const { health, speed, armour, bounty } = this.settings.creeps[creep];
      const tile = this.terrain.spawns.get(spawn) as number;
      const troop: Troop = {
        spawn,
        creep,
        count,
        spacing,
        delay,
        toughness,
        index: this.troops.length,
        wave: waveIndex,
        tile,
        flying: creep === "flying",
        flight: this.terrain.distance(tile, this.nearestExit(tile)),
        health: health * toughness,
        pace: speed / TICKS_PER_SECOND,
        armour,
        bounty,
      };
      this.troops.push(troop);
      return troop;
    });
    const entries = troops.flatMap((troop) =>
      Array.from({ length: troop.count }, (_, creep) => ({ after: entryTick(troop, creep), troop })),
    );
    return {
      delay: toTicks(wave.delay),
      troops,
      entries: entries.sort((a, b) => a.after - b.after),
      duration: waveDuration(wave),
      health: troops.reduce((total, troop) => total + troop.count * troop.health, 0),
    };
  }
}

// The bot's picture of what is coming, and its arithmetic of damage. A lane is all groups that share a spawn and walk, or fly.
import type { Board, Troop, Weapon } from "../board.js";
import { TICKS_PER_SECOND } from "../settings.js";
import type { Simulation } from "../simulation.js";
import type { Terrain } from "../terrain.js";

/** Each later wave counts this much of the one before. */
const FADE = 0.5;
/** How much of the column a hit covers besides its target: in spreads for a burst, and in ranges for a line. Fitted to simulated waves. */
const BURST_COVER = 0.8;
const LINE_COVER = 0.13;

interface Share {
  readonly troop: Troop;
  readonly weight: number;
}

/** Tiles between one creep of a group and the next. */
const gapOf = (troop: Troop): number => troop.spacing * TICKS_PER_SECOND * troop.pace;

/** Damage to a group in the time that it takes to move one tile, by a tower that never lacks a target. */
function damagePerTile(weapon: Weapon, troop: Troop): number {
  if (troop.flying && !weapon.hitsFlying) return 0;
  const cover = weapon.spread === 0 ? 0 : weapon.type === "line" ? LINE_COVER * weapon.range : BURST_COVER * weapon.spread;
  const creepsHit = cover === 0 ? 1 : Math.min(troop.count, 1 + cover / gapOf(troop));
  return (creepsHit * Math.max(1, weapon.damage - troop.armour)) / weapon.reload / (troop.pace * (weapon.slowFor > 0 ? weapon.slowTo : 1));
}

export class Lane {
  readonly start: number;
  readonly flying: boolean;
  /** The health of its groups, weighted. */
  readonly strength: number;
  readonly #shares: readonly Share[];
  /** The mean length of its groups in tiles, and their mean count. */
  readonly #column: number;
  readonly #count: number;
  readonly #rates = new Map<Weapon, number>();

  constructor(shares: readonly Share[]) {
    const total = (measure: (troop: Troop) => number): number =>
      shares.reduce((sum, { troop, weight }) => sum + weight * measure(troop), 0);
    this.start = shares[0].troop.tile;
    this.flying = shares[0].troop.flying;
    this.strength = total((troop) => troop.count * troop.health);
    this.#shares = shares;
    this.#column = total((troop) => (troop.count - 1) * gapOf(troop)) / total(() => 1);
    this.#count = total((troop) => troop.count) / total(() => 1);
  }

  route(board: Board, flow: Float64Array): Route {
    return new Route(board.terrain, this.flying ? board.fly(this.start) : board.walk(flow, this.start));
  }

  /** What a tower would deal. It fires from when the head of a column comes into range until the tail leaves, at each pass. */
  damage({ xs, ys }: Route, x: number, y: number, weapon: Weapon): number {
    const reach = weapon.range * weapon.range;
    const outOfRange = (weapon.range | 0) + 1;
    let covered = 0;
    let trailing = this.#column;
    let last = -1;
    for (let i = 0; i < xs.length; i++) {
      const dx = xs[i] - x;
      const dy = ys[i] - y;
      if (dx * dx + dy * dy > reach) {
        // A route moves about one tile a step, so from afar it cannot come into range for a while.
        i += Math.max(0, (Math.max(Math.abs(dx), Math.abs(dy)) | 0) - outOfRange);
        continue;
      }
      if (last >= 0) trailing += Math.min(i - last - 1, this.#column);
      last = i;
      covered++;
    }
    return covered === 0 ? 0 : this.#rate(weapon) * Math.min(covered + trailing, covered * this.#count);
  }

  #rate(weapon: Weapon): number {
    let rate = this.#rates.get(weapon);
    if (rate === undefined) {
      rate = this.#shares.reduce((sum, { troop, weight }) => sum + weight * damagePerTile(weapon, troop), 0);
      this.#rates.set(weapon, rate);
    }
    return rate;
  }
}

export class Route {
  readonly tiles: readonly number[] | Uint16Array;
  readonly xs: number[] = [];
  readonly ys: number[] = [];

  constructor(terrain: Terrain, tiles: readonly number[] | Uint16Array) {
    this.tiles = tiles;
    for (let i = 0; i < tiles.length; i++) {
      this.xs.push(terrain.centreX[tiles[i]]);
      this.ys.push(terrain.centreY[tiles[i]]);
    }
  }
}

function toLanes(shares: readonly Share[]): Lane[] {
  const byLane = new Map<number, Share[]>();
  for (const share of shares) {
    const key = share.troop.flying ? -share.troop.spawn : share.troop.spawn;
    if (!byLane.has(key)) byLane.set(key, []);
    byLane.get(key)?.push(share);
  }
  return [...byLane.values()].map((inLane) => new Lane(inLane));
}

/** What is left of the waves on the map, and the next `horizon` waves, each fainter than the last. */
export function comingLanes({ board, waves }: Simulation, horizon: number): Lane[] {
  const shares: Share[] = [];
  let weight = 1;
  board.waves.slice(0, waves.length + horizon).forEach(({ troops, entries }, index) => {
    const left = index < waves.length ? waves[index].remaining / entries.length : 1;
    if (left > 0) shares.push(...troops.map((troop) => ({ troop, weight: weight * left })));
    if (index >= waves.length) weight *= FADE;
  });
  return toLanes(shares);
}

/** The guess of a player who has not read the waves: an equal share of an average wave, on foot, from every spawn. */
export function guessedLanes({ board }: Simulation): Lane[] {
  const { health, speed, armour } = board.settings.creeps.plain;
  const count = 10;
  const toughness = board.waves.reduce((sum, wave) => sum + wave.health, 0) / board.waves.length / count / health;
  const plain = { count, spacing: 1, flying: false, health: health * toughness, pace: speed / TICKS_PER_SECOND, armour };
  return toLanes([...board.terrain.spawns].map(([spawn, tile]) => ({ troop: { ...board.troops[0], ...plain, spawn, tile }, weight: 1 })));
}

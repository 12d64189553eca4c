// What the check measures as a wave starts, with the towers that stand then.
import type { Troop } from "../board.js";
import { freeTiles } from "../bot/adviser.js";
import { comingLanes, Lane, type Route } from "../bot/lanes.js";
import { Outlook } from "../bot/outlook.js";
import { TICKS_PER_SECOND } from "../settings.js";
import { Simulation } from "../simulation.js";
import { NEVER, Tower } from "../tower.js";

/** A place is good with this share of the weight that the best place of the empty map has in reach. */
const GOOD_SHARE = 0.6;
const UNKILLABLE = 1e6;

/** For each free tile, the weight that a basic tower there would have in reach. */
export function weightsInReach(simulation: Simulation, lanes: readonly Lane[]): Float64Array {
  const outlook = new Outlook(simulation, lanes);
  const weights = new Float64Array(simulation.board.terrain.size);
  for (const tile of freeTiles(simulation)) weights[tile] = outlook.weightInReach(tile, simulation.board.weapons.basic);
  return weights;
}

/** Free tiles where a basic tower would have much weight in reach, seal nothing, and add to the damage of all towers. */
export function goodPlaces(simulation: Simulation, horizon: number): number[] {
  const { board } = simulation;
  const { basic } = board.weapons;
  const lanes = comingLanes(simulation, horizon);
  const best = Math.max(...weightsInReach(new Simulation(board), lanes));
  const outlook = new Outlook(simulation, lanes);
  const isGood = (tile: number): boolean =>
    outlook.weightInReach(tile, basic) >= GOOD_SHARE * best && outlook.buildGains(tile, [basic], true)[0] > 0;
  return freeTiles(simulation).filter(isGood);
}

/** The ticks after the wave's start between which a group is about a tower. */
function busyTicks(troop: Troop, { xs, ys }: Route, { x, y, weapon }: Tower): [number, number] {
  const inRange = xs.map((_, i) => (xs[i] - x) * (xs[i] - x) + (ys[i] - y) * (ys[i] - y) <= weapon.range * weapon.range);
  const start = troop.delay * TICKS_PER_SECOND;
  const column = (troop.count - 1) * troop.spacing * TICKS_PER_SECOND;
  return [start + inRange.indexOf(true) / troop.pace, start + (inRange.lastIndexOf(true) + 1) / troop.pace + column];
}

/** The length of the union of these spans, as a share of their summed lengths. */
function unsharedTime(spans: [number, number][]): number {
  let [union, total, reached] = [0, 0, 0];
  for (const [from, to] of spans.sort((a, b) => a[0] - b[0])) {
    union += Math.max(0, to - Math.max(from, reached));
    total += to - from;
    reached = Math.max(reached, to);
  }
  return total > 0 ? union / total : 0;
}

/**
 * What the towers could deal to a wave (from 0), by the bot's arithmetic.
 * Groups that pass together share a tower's time, though in one lane a shot that spreads serves both about half the time.
 */
export function predictedDamage({ board, flow, towers }: Simulation, wave: number): number {
  const groups = board.waves[wave].troops.map((troop) => {
    const lane = new Lane([{ troop, weight: 1 }]);
    return { troop, lane, route: lane.route(board, flow) };
  });
  let total = 0;
  for (const tower of towers) {
    const damages = groups.map(({ lane, route }) => lane.damage(route, tower.x, tower.y, tower.weapon));
    const met = groups.filter((_, i) => damages[i] > 0);
    const unshared = unsharedTime(met.map(({ troop, route }) => busyTicks(troop, route, tower)));
    const mingled = met.every(({ lane }) => lane.start === met[0].lane.start && lane.flying === met[0].lane.flying);
    const kept = mingled && tower.weapon.spread > 0 ? (1 + unshared) / 2 : unshared;
    total += kept * damages.reduce((sum, damage) => sum + damage, 0);
  }
  return total;
}

/** What the towers do deal when that wave is run alone, with creeps that cannot die. */
export function simulatedDamage({ board, flow, towers }: Simulation, wave: number): number {
  const trial = new Simulation(board, flow);
  trial.endless = true;
  trial.toughness = UNKILLABLE;
  trial.towers = towers.map(({ tile, x, y, weapon }) => new Tower(tile, x, y, weapon));
  trial.waves = board.waves
    .slice(0, wave)
    .map(({ entries }) => ({ startedAt: 0, entered: entries.length, remaining: 0, leaked: 0, damage: 0 }));
  trial.startWave();
  trial.nextWaveAt = NEVER;
  trial.run(Infinity, Infinity, true);
  return trial.waves[wave].damage;
}

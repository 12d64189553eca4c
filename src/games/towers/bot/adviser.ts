// Abilities 1 to 4: which move is best just now, by arithmetic alone.
import type { Weapon } from "../board.js";
import type { TowerType } from "../settings.js";
import type { Simulation } from "../simulation.js";
import { OPEN } from "../terrain.js";
import type { Tower } from "../tower.js";
import { comingLanes, guessedLanes } from "./lanes.js";
import { Outlook } from "./outlook.js";

export interface Habits {
  readonly tracesWaves: boolean;
  readonly looksAhead: boolean;
  readonly upgrades: boolean;
  readonly sells: boolean;
  readonly horizon: number;
  readonly towers: readonly TowerType[];
  /** See Outlook. Only the planner sets it, to draft mazes. */
  readonly lengthBonus?: number;
}

/** A weapon of rank 1 is built on the tile; one of a higher rank is an upgrade of the tower there. */
export interface Purchase {
  readonly tile: number;
  readonly weapon: Weapon;
  /** Damage gained per coin. */
  readonly worth: number;
}

/** A sale returns half, so a move pays when it more than doubles the damage. */
const GAIN_TO_MOVE = 2;

export function outlookOf(simulation: Simulation, { tracesWaves, horizon, lengthBonus }: Habits): Outlook {
  return new Outlook(simulation, tracesWaves ? comingLanes(simulation, horizon) : guessedLanes(simulation), lengthBonus);
}

export function freeTiles({ board, towers }: Simulation): number[] {
  const taken = new Set(towers.map((tower) => tower.tile));
  const tiles: number[] = [];
  for (let tile = 0; tile < board.terrain.size; tile++) if (board.terrain.symbols[tile] === OPEN && !taken.has(tile)) tiles.push(tile);
  return tiles;
}

function buildsByLookingAhead(outlook: Outlook, tiles: readonly number[], weapons: readonly Weapon[]): Purchase[] {
  const purchases: Purchase[] = [];
  for (const tile of tiles) {
    outlook.buildGains(tile, weapons, true).forEach((gain, i) => {
      if (gain > 0) purchases.push({ tile, weapon: weapons[i], worth: gain / weapons[i].invested });
    });
  }
  return purchases;
}

/** Places go by the weight in reach. The damage at the best of them sets the scale, so that types and upgrades can be compared. */
function buildsByWeight(outlook: Outlook, tiles: readonly number[], weapon: Weapon): Purchase[] {
  const weights = tiles.map((tile) => outlook.weightInReach(tile, weapon));
  const most = weights.reduce((a, b) => Math.max(a, b), 0);
  if (most === 0) return [];
  const [gain] = outlook.buildGains(tiles[weights.indexOf(most)], [weapon], false);
  return tiles.map((tile, i) => ({ tile, weapon, worth: (gain / weapon.invested) * (weights[i] / most) })).filter(({ worth }) => worth > 0);
}

function builds(simulation: Simulation, outlook: Outlook, weapons: readonly Weapon[], { looksAhead }: Habits): Purchase[] {
  const tiles = freeTiles(simulation);
  return looksAhead ? buildsByLookingAhead(outlook, tiles, weapons) : weapons.flatMap((weapon) => buildsByWeight(outlook, tiles, weapon));
}

/** Every purchase that gains something, in no order, whether or not it can be paid for. */
export function purchases(simulation: Simulation, habits: Habits): Purchase[] {
  const outlook = outlookOf(simulation, habits);
  if (outlook.hasPlenty) return [];
  const weapons = habits.towers.map((type) => simulation.board.weapons[type]);
  const found = builds(simulation, outlook, weapons, habits);
  for (const tower of habits.upgrades ? simulation.towers : []) {
    const { upgraded } = tower.weapon;
    const gain = upgraded ? outlook.upgradeGain(tower, upgraded) : 0;
    if (upgraded && gain > 0) found.push({ tile: tower.tile, weapon: upgraded, worth: gain / upgraded.price });
  }
  return found;
}

/** A tower that neither the next wave nor those on the map will meet, and that would deal more than twice as much elsewhere. */
export function towerToSell(simulation: Simulation, habits: Habits): Tower | undefined {
  if (simulation.waves.length === simulation.board.waves.length) return undefined;
  const near = new Outlook(simulation, comingLanes(simulation, 1));
  return simulation.towers.find((tower) => {
    if (near.meets(tower)) return false;
    const outlook = outlookOf(simulation, habits);
    const without = outlook.without(tower, habits.looksAhead);
    const worthHere = (outlook.value - without.value) / tower.weapon.invested;
    return builds(simulation, without, [tower.weapon], habits).some(({ worth }) => worth > GAIN_TO_MOVE * worthHere);
  });
}

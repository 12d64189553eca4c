// What a server may send one player after a turn: only what that player has seen, as plain JSON.
import type { Point } from "../../../index.js";
import type { SeaEvent } from "../events.js";
import { isOver, type Player, type Sea, winnerOf } from "../life/state.js";
import { MONSTER, NONE } from "../life/units.js";
import { PORT } from "../map/waters.js";
import { type PlayerOrder, type PlayerStatus, sees, statusOf, unitsInSight } from "./views.js";

/** A unit as a player sees it. The fields are those of `world.units`. */
export interface SeenUnit extends Point {
  /** Its unit id. */
  id: number;
  /** 0 for a trading ship, 1 for a monster, 2 for a player. */
  kind: number;
  /** The direction of its last step: 0 is north, and on clockwise to 7. */
  heading: number;
  /** The damage it can still take: 0 if it sank in this turn. */
  hull: number;
  /** A monster's index in `settings.monsters.species`, and otherwise null. */
  species: number | null;
  /** Whether it is a monster that hunts in the coming turn. */
  hunting: boolean;
}

/** A port as a player sees it. */
export interface SeenPort extends Point {
  /** Its port number. */
  id: number;
  /** Gold for one unit of cargo. */
  price: number;
  /** Null while it is out of sight. */
  terrorised: boolean | null;
}

/** What one player learnt in the last turn. Plain JSON, and the caller's to keep. Tiles are numbered `y * width + x`. */
export interface PlayerUpdate {
  /** Turns finished. */
  turn: number;
  /** Whether the game has ended. */
  over: boolean;
  /** The last player afloat, once it has. */
  winner: number | null;
  /** How many other players are afloat. */
  rivals: number;
  /** The player's own status. */
  ship: Omit<PlayerStatus, "order"> & { order: Exclude<PlayerOrder, { type: "sail" }> | { type: "sail"; tiles: number[] } };
  /** Newly explored tiles, in runs that count on from the tile `first`. */
  explored: { first: number; terrain: number[]; heights: number[] }[];
  /** The tiles in sight now, in runs. */
  inSight: [first: number, length: number][];
  /** The units in sight, the player's own included, by rising id. */
  units: SeenUnit[];
  /** The ports in sight or newly explored, by rising id. */
  ports: SeenPort[];
  /** What happened to the player or in their sight. A unit that took part unseen is −1. */
  events: SeaEvent[];
}

const rising = (numbers: Iterable<number>): number[] => [...numbers].sort((a, b) => a - b);

function runsOf(tiles: Set<number>): [first: number, length: number][] {
  const runs: [number, number][] = [];
  for (const tile of rising(tiles)) {
    const last = runs.at(-1);
    if (last && last[0] + last[1] === tile) last[1]++;
    else runs.push([tile, 1]);
  }
  return runs;
}

interface Witness {
  readonly player: Player;
  seesUnit(id: number): boolean;
  seesPort(port: number): boolean;
}

/** The event as far as the witness knows of it, if at all. */
function witnessed(event: SeaEvent, { player, seesUnit, seesPort }: Witness): SeaEvent | false {
  const ifSeen = (id: number): number => (seesUnit(id) ? id : NONE);
  switch (event.type) {
    case "attack":
      return (event.unit === player.unit || seesUnit(event.target)) && { ...event, unit: ifSeen(event.unit) };
    case "sunk":
      return event.by === player.unit ? event : seesUnit(event.unit) && { ...event, by: ifSeen(event.by), bounty: 0 };
    case "hunt-started":
      return seesUnit(event.unit) && (event.port === null ? seesUnit(event.target as number) : seesPort(event.port)) && event;
    case "ship-arrived":
      return seesUnit(event.unit) && seesPort(event.port) && event;
    case "hunt-ended":
    case "returned":
      return seesUnit(event.unit) && event;
    case "port-terrorised":
    case "port-relieved":
      return seesPort(event.port) && event;
    case "game-over":
      return event;
    default:
      return event.player === player.seat && event;
  }
}

function seenUnit({ units }: Sea, id: number): SeenUnit {
  const { kind, x, y, heading, hull, hunting } = units;
  const species = kind[id] === MONSTER ? units.species[id] : null;
  return { id, kind: kind[id], x: x[id], y: y[id], heading: heading[id], hull: hull[id], species, hunting: hunting[id] === 1 };
}

/** Those afloat, and the wrecks of this turn. A player who has just sunk has one last look. */
function unitsSeen(sea: Sea, player: Player): Set<number> {
  const wrecks = sea.events.flatMap((event) => (event.type === "sunk" ? event.unit : []));
  if (!sea.units.alive[player.unit] && !wrecks.includes(player.unit)) return new Set();
  return new Set([...unitsInSight(sea, player), ...wrecks.filter((id) => sees(sea, player, id))]);
}

export function updateFor(sea: Sea, player: Player, whole: boolean): PlayerUpdate {
  const { waters, ports } = sea;
  const [explored, inSight, portsSeen] = [new Set<number>(), new Set<number>(), new Set<number>()];
  const addTo = (tiles: Set<number>) => (x: number, y: number) => {
    tiles.add(y * waters.width + x);
    if (waters.at(x, y) === PORT) portsSeen.add(sea.portIndex.nearest(x, y));
  };
  player.fog[whole ? "forEachExplored" : "forEachDiscovered"](addTo(explored));
  player.fog.forEachInSight(addTo(inSight));
  const units = unitsSeen(sea, player);
  const seesPort = (port: number): boolean => inSight.has(ports[port].y * waters.width + ports[port].x);
  const witness = { player, seesUnit: (id: number) => units.has(id), seesPort };
  const { order, ...status } = statusOf(sea, player);
  const listed = (bytes: Uint8Array, first: number, length: number): number[] => [...bytes.subarray(first, first + length)];
  return {
    turn: sea.turn,
    over: isOver(sea),
    winner: winnerOf(sea),
    rivals: sea.afloat - sea.units.alive[player.unit],
    ship: { ...status, order: order.type === "sail" ? { type: "sail", tiles: [...order.tiles] } : order },
    explored: runsOf(explored).map((run) => ({
      first: run[0],
      terrain: listed(sea.terrain, ...run),
      heights: listed(sea.heights, ...run),
    })),
    inSight: runsOf(inSight),
    units: rising(units).map((id) => seenUnit(sea, id)),
    ports: rising(portsSeen).map((id) => {
      const { x, y, price, terrorised } = ports[id];
      return { id, x, y, price, terrorised: seesPort(id) ? terrorised : null };
    }),
    events: sea.events.flatMap((event) => witnessed(event, witness) || []).map((event) => ({ ...event })),
  };
}

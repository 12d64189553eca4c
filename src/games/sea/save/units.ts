// Units in a save. One table of fields serves writing and reading, and gives each field the bounds that the rules rely on.
import type { ByteReader, ByteWriter } from "../../../support/bytes.js";
import { takeLane, tileOnRoute } from "../life/ships.js";
import { defenceOf, enrol, type Sea } from "../life/state.js";
import { MONSTER, NONE, SHIP, type Units } from "../life/units.js";
import { DIRECTIONS, EMPTY_PLAN, LONGEST_PLAN, STEP_BITS } from "../map/plan.js";
import { MAX_AP } from "../settings/schema.js";
import type { Span } from "../settings/types.js";

type Column = { [Name in keyof Units]: Units[Name] extends number ? never : Name }[keyof Units];
type Field = readonly [name: Column, bounds: Span];

const upTo = (max: number): Span => ({ min: 0, max });
const exactly = (value: number): Span => ({ min: value, max: value });
/** A player's tile may cost its tears and shallows together. */
const MOST_AP_OWED = 3 * MAX_AP;

/** The fields of each kind, in the order of the save. */
function fieldsByKind({ settings, units, ports, routes, grounds, terrain }: Sea): Field[][] {
  const { width, height, ships, monsters, playerShips } = settings;
  const common: Field[] = [
    ["x", upTo(width - 1)],
    ["y", upTo(height - 1)],
    ["alive", upTo(1)],
    ["heading", upTo(DIRECTIONS.length - 1)],
    ["hull", upTo(2 ** 16 - 1)],
  ];
  const returning: Field[] = [
    ["until", upTo(2 ** 32 - 1)],
    ["target", { min: NONE, max: units.count - 1 }],
    ["port", { min: NONE, max: ports.length - 1 }],
  ];
  const ship: Field[] = [
    ["speed", ships.speed],
    ["route", upTo(routes.length - 1)],
    ["stepsLeft", { min: 1, max: terrain.length }],
  ];
  const monster: Field[] = [
    ["speed", monsters.huntSpeed],
    ["sight", monsters.sight],
    ["strength", monsters.strength],
    ["species", upTo(monsters.species.length - 1)],
    ["reputation", upTo(monsters.maxReputation)],
    ["ground", upTo(grounds.length - 1)],
    ["hunting", upTo(1)],
    ["plan", { min: EMPTY_PLAN, max: 2 ** (STEP_BITS * LONGEST_PLAN + 1) - 1 }],
  ];
  const player: Field[] = [
    ["speed", exactly(playerShips.speed)],
    ["sight", exactly(playerShips.sight)],
  ];
  return [
    [...common, ...returning, ...ship],
    [...common, ...returning, ...monster],
    [...common, ...player],
  ];
}

export function writeUnits(writer: ByteWriter, sea: Sea): void {
  const { units, scheduler } = sea;
  const columns = fieldsByKind(sea).map((fields) => fields.map(([name]) => units[name]));
  for (let id = 0; id < units.count; id++) {
    for (const column of columns[units.kind[id]]) writer.int(column[id]);
    if (units.alive[id]) writer.int(scheduler.ap(id));
  }
}

function isSoundShip(sea: Sea, id: number): boolean {
  const { units, routes, waters, settings } = sea;
  const { from, to } = routes[units.route[id]];
  const isOnRoute = tileOnRoute(sea, id) === units.y[id] * waters.width + units.x[id];
  return (units.port[id] === from || units.port[id] === to) && isOnRoute && (settings.fights || units.target[id] === NONE);
}

function isSoundMonster({ units, waters }: Sea, id: number): boolean {
  const target = units.target[id];
  const preys = Number(target !== NONE) + Number(units.port[id] !== NONE);
  const hasWholeSteps = (31 - Math.clz32(units.plan[id])) % STEP_BITS === 0;
  const hasPrey = preys === units.hunting[id] && preys <= units.alive[id] && (target === NONE || units.kind[target] !== MONSTER);
  return hasPrey && hasWholeSteps && waters.canFollow(units.x[id], units.y[id], units.plan[id]);
}

function isSound(sea: Sea, id: number): boolean {
  const { kind, alive, hull, target, x, y } = sea.units;
  if (hull[id] > defenceOf(sea, id).hull || alive[id] !== Math.sign(hull[id]) || target[id] === id) return false;
  if (kind[id] === SHIP) return isSoundShip(sea, id);
  return sea.waters.isOpen(x[id], y[id]) && (kind[id] !== MONSTER || isSoundMonster(sea, id));
}

/** Returns a function that reads the next unit. */
export function unitReader(reader: ByteReader, sea: Sea): (id: number) => void {
  const { units } = sea;
  const columns = fieldsByKind(sea).map((fields) =>
    fields.map(([name, bounds]) => ({ label: `unit's ${name}`, values: units[name], ...bounds })),
  );
  return (id) => {
    for (const { label, values, min, max } of columns[units.kind[id]]) values[id] = reader.int(label, min, max);
    if (!isSound(sea, id)) throw reader.damaged(`unit ${id} is in a state that the rules cannot reach`);
    if (units.kind[id] === SHIP) takeLane(sea, id);
    if (units.alive[id]) enrol(sea, id, reader.int("unit's AP", -MOST_AP_OWED, 0));
  };
}

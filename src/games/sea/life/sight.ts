// Who sees whom when a turn ends. Each player asks which monsters can see it. The few monsters near a ship or a port ask for the nearest.
// No outcome depends on the order in which an index names them.
import { PORT_CLOSE, PORT_NEAR, SHIP_NEAR } from "../../../engine/generated/kernels.js";
import type { NearestOptions, UnitIndex } from "../../../index.js";
import { isFairGame } from "./combat.js";
import { positionOf, type Sea, seesTile } from "./state.js";
import { MONSTER, NONE, PLAYER, SHIP } from "./units.js";

const MONSTERS_ONLY = { kinds: 1 << MONSTER };
const SHIPS_ONLY = { kinds: 1 << SHIP };
/** Every ship or port in its own index. A query that names kinds reads no ids when it finds nobody. */
const FIRST_KIND = { kinds: 1 };
const NO_ROOM = new Uint32Array(0);

/** A monster keeps the prey in sight that seems nearest. */
function show(sea: Sea, id: number, prey: number, x: number, y: number, appeal: number): void {
  const { units } = sea;
  const { nearness, sighted } = sea.lookout;
  const squared = sea.waters.distanceSquared(x, y, units.x[id], units.y[id]);
  const seems = Math.fround((appeal * appeal) / (squared + 1));
  if (seems <= nearness[id] || !seesTile(sea, id, x, y)) return;
  nearness[id] = seems;
  sighted[id] = prey;
}

function showPlayer(sea: Sea, unit: number): void {
  const { x, y } = sea.units;
  const { sight, playerPreference } = sea.settings.monsters;
  const count = sea.index.withinInto(x[unit], y[unit], sight.max, sea.found, MONSTERS_ONLY);
  for (let i = 0; i < count; i++) show(sea, sea.found[i], unit, x[unit], y[unit], playerPreference);
}

/** The nearest member of an index that land does not hide from a unit. */
function nearestUnhidden(sea: Sea, index: UnitIndex, id: number, options: NearestOptions): number {
  const { sight, units } = sea;
  if (!sight) return index.nearest(units.x[id], units.y[id], options);
  const eye = positionOf(sea, id);
  const nearby = index.nearestK(eye.x, eye.y, index.size, options);
  return nearby.find((other) => sight.canSee(eye, { x: index.x(other), y: index.y(other) })) ?? NONE;
}

/** Most looks find nothing, and counting is the cheapest way to learn that. */
function nearestInSight(sea: Sea, index: UnitIndex, id: number): number {
  const { units } = sea;
  const radius = units.sight[id];
  const count = index.withinInto(units.x[id], units.y[id], radius, NO_ROOM, FIRST_KIND);
  return count > 0 ? nearestUnhidden(sea, index, id, { radius }) : NONE;
}

function seekPrey(sea: Sea, id: number, marks: number): void {
  const { units, ports } = sea;
  const ship = marks & SHIP_NEAR ? nearestInSight(sea, sea.lookout.ships, id) : NONE;
  if (ship !== NONE) show(sea, id, ship, units.x[ship], units.y[ship], 1);
  const port = marks & PORT_NEAR ? nearestInSight(sea, sea.portIndex, id) : NONE;
  if (port !== NONE) show(sea, id, units.count + port, ports[port].x, ports[port].y, 1);
}

function terrorise({ units, portIndex, lookout, settings }: Sea, id: number): void {
  const count = portIndex.withinInto(units.x[id], units.y[id], settings.ports.terrorRadius, lookout.portsFound);
  for (let i = 0; i < count; i++) lookout.terror[lookout.portsFound[i]] = 1;
}

/** Trading ships near a terrorised port take aim at the nearest monster or player. */
function raiseAlarm(sea: Sea, x: number, y: number): void {
  const { units, found, index } = sea;
  const count = index.withinInto(x, y, sea.settings.ports.alarmRadius, found, SHIPS_ONLY);
  const threats = { radius: sea.weapons.ship.range, shape: "square", kinds: (1 << MONSTER) | (1 << PLAYER) } as const;
  for (let i = 0; i < count; i++) {
    const id = found[i];
    if (units.target[id] === NONE) units.target[id] = nearestUnhidden(sea, index, id, threats);
  }
}

function reportTerror(sea: Sea): void {
  const { ports, lookout, settings } = sea;
  for (let number = 0; number < ports.length; number++) {
    const port = ports[number];
    const terrorised = lookout.terror[number] === 1;
    if (terrorised !== port.terrorised) {
      port.terrorised = terrorised;
      sea.events.push({ type: terrorised ? "port-terrorised" : "port-relieved", port: number });
    }
    if (terrorised && settings.fights) raiseAlarm(sea, port.x, port.y);
  }
}

/** Gives each monster the best target that it sees, and each port its terror. */
export function lookAround(sea: Sea): void {
  const { units, lookout, turn } = sea;
  const { attentive, attentiveMarks, nearness } = lookout;
  for (const { unit } of sea.players) if (isFairGame(sea, unit)) showPlayer(sea, unit);
  lookout.refresh();
  for (let i = 0; i < lookout.attentiveCount; i++) {
    const id = attentive[i];
    if (!units.alive[id]) continue;
    const marks = attentiveMarks[i];
    if (marks & PORT_CLOSE) terrorise(sea, id);
    // A hunter looks only to weigh a player against other prey, and a resting monster not at all.
    if (units.hunting[id] ? nearness[id] > 0 : turn >= units.until[id]) seekPrey(sea, id, marks);
  }
  reportTerror(sea);
}

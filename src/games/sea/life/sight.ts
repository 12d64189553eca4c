// Who sees whom when a turn ends. Monsters outnumber their prey ten to one, so each ship and port asks which monsters can see it.
// No outcome depends on the order in which the index names them.
import { isFairGame } from "../game/combat.js";
import type { Sea } from "./state.js";
import { MONSTER, NONE, PLAYER, SHIP } from "./units.js";

const MONSTERS_ONLY = { kinds: 1 << MONSTER };
const SHIPS_ONLY = { kinds: 1 << SHIP };

/** Shows a prey to the monsters that the index has found. Most near a prey are resting, and nothing more is read of those. */
function showToFound(sea: Sea, count: number, prey: number, x: number, y: number, appeal: number): void {
  const { units, waters, found, nearness, turn } = sea;
  for (let i = 0; i < count; i++) {
    const id = found[i];
    if (turn < units.until[id] && !units.hunting[id]) continue;
    const squared = waters.distanceSquared(x, y, units.x[id], units.y[id]);
    const seems = Math.fround((appeal * appeal) / (squared + 1));
    if (squared > units.sight[id] * units.sight[id] || seems <= nearness[id]) continue;
    nearness[id] = seems;
    sea.sighted[id] = prey;
  }
}

function showUnit(sea: Sea, id: number, appeal: number): void {
  const x = sea.units.x[id];
  const y = sea.units.y[id];
  showToFound(sea, sea.index.withinInto(x, y, sea.settings.monsters.sight.max, sea.found, MONSTERS_ONLY), id, x, y, appeal);
}

function hasFoundWithin({ units, waters, found }: Sea, count: number, x: number, y: number, radius: number): boolean {
  for (let i = 0; i < count; i++) if (waters.distanceSquared(x, y, units.x[found[i]], units.y[found[i]]) <= radius * radius) return true;
  return false;
}

/** Trading ships near a terrorised port take aim at the nearest monster or player. */
function raiseAlarm(sea: Sea, x: number, y: number): void {
  const { units, found, index } = sea;
  const count = index.withinInto(x, y, sea.settings.ports.alarmRadius, found, SHIPS_ONLY);
  const threats = { radius: sea.weapons.ship.range, shape: "square", kinds: (1 << MONSTER) | (1 << PLAYER) } as const;
  for (let i = 0; i < count; i++) {
    const id = found[i];
    if (units.target[id] === NONE) units.target[id] = index.nearest(units.x[id], units.y[id], threats);
  }
}

function showPorts(sea: Sea): void {
  const { ports, settings, units } = sea;
  const { terrorRadius } = settings.ports;
  const radius = Math.max(settings.monsters.sight.max, Math.ceil(terrorRadius));
  for (let number = 0; number < ports.length; number++) {
    const port = ports[number];
    const count = sea.index.withinInto(port.x, port.y, radius, sea.found, MONSTERS_ONLY);
    showToFound(sea, count, units.count + number, port.x, port.y, 1);
    const terrorised = hasFoundWithin(sea, count, port.x, port.y, terrorRadius);
    if (terrorised !== port.terrorised) {
      port.terrorised = terrorised;
      sea.events.push({ type: terrorised ? "port-terrorised" : "port-relieved", port: number });
    }
    if (terrorised && settings.fights) raiseAlarm(sea, port.x, port.y);
  }
}

/** Gives each monster the best target that it sees, and each port its terror. */
export function lookAround(sea: Sea): void {
  const { alive, firstMonster } = sea.units;
  for (const { unit } of sea.players) if (isFairGame(sea, unit)) showUnit(sea, unit, sea.settings.monsters.playerPreference);
  for (let id = 0; id < firstMonster; id++) if (alive[id]) showUnit(sea, id, 1);
  showPorts(sea);
}

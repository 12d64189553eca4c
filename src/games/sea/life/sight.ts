// Who sees whom when a turn ends. Monsters outnumber their prey ten to one, so each ship and port asks which monsters can see it.
// No outcome depends on the order in which the index names them.
import { isFairGame } from "../game/combat.js";
import type { Sea } from "./state.js";
import { MONSTER, NONE, PLAYER, SHIP } from "./units.js";

const MONSTERS_ONLY = { kinds: 1 << MONSTER };
const SHIPS_ONLY = { kinds: 1 << SHIP };

/** Shows a prey to the monsters round it, and returns the squared distance to the nearest. */
function show(sea: Sea, prey: number, x: number, y: number, radius: number, appeal: number): number {
  const { units, waters, found, nearness } = sea;
  const count = sea.index.withinInto(x, y, radius, found, MONSTERS_ONLY);
  let nearest = radius * radius + 1;
  for (let i = 0; i < count; i++) {
    const id = found[i];
    const squared = waters.distanceSquared(x, y, units.x[id], units.y[id]);
    nearest = Math.min(nearest, squared);
    const seems = Math.fround((appeal * appeal) / (squared + 1));
    if (squared > units.sight[id] * units.sight[id] || seems <= nearness[id]) continue;
    nearness[id] = seems;
    sea.sighted[id] = prey;
  }
  return nearest;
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
    const terrorised = show(sea, units.count + number, port.x, port.y, radius, 1) <= terrorRadius * terrorRadius;
    if (terrorised !== port.terrorised) sea.events.push({ type: terrorised ? "port-terrorised" : "port-relieved", port: number });
    port.terrorised = terrorised;
    if (terrorised && settings.fights) raiseAlarm(sea, port.x, port.y);
  }
}

/** Gives each monster the best target that it sees, and each port its terror. */
export function lookAround(sea: Sea): void {
  const { x, y, alive, firstMonster } = sea.units;
  const { sight, playerPreference } = sea.settings.monsters;
  for (const { unit } of sea.players) if (isFairGame(sea, unit)) show(sea, unit, x[unit], y[unit], sight.max, playerPreference);
  for (let id = 0; id < firstMonster; id++) if (alive[id]) show(sea, id, x[id], y[id], sight.max, 1);
  showPorts(sea);
}

import type { Point } from "../../../index.js";
import { EMPTY_PLAN, STEP_BITS, STEP_MASK } from "../map/plan.js";
import { attack, isFairGame } from "./combat.js";
import { planChase, planRetreat, planWander } from "./courses.js";
import { apPerTurn, drawFrom, enter, type Sea, TILE_AP, takeStep } from "./state.js";
import { NONE, PLAYER } from "./units.js";

export function breedMonster(sea: Sea, id: number, ground: number, at: Point): void {
  const { units, random } = sea;
  const { species, sight, huntSpeed, strength } = sea.settings.monsters;
  units.species[id] = random.int(species.length);
  const { pace } = species[units.species[id]];
  units.speed[id] = pace === "any" ? drawFrom(random, huntSpeed) : pace === "fast" ? huntSpeed.max : huntSpeed.min;
  units.sight[id] = drawFrom(random, sight);
  units.strength[id] = drawFrom(random, strength);
  units.ground[id] = ground;
  enter(sea, id, at);
}

export function reviveMonster(sea: Sea, id: number): void {
  sea.units.reputation[id] = 0;
  enter(sea, id, sea.grounds[sea.units.ground[id]]);
}

/** Takes a plan's next step, if it has one, keeps the rest, and returns the cost. */
function follow(sea: Sea, id: number, plan: number): number {
  if (plan > EMPTY_PLAN) {
    takeStep(sea, id, plan & STEP_MASK);
    sea.units.plan[id] = plan >> STEP_BITS;
  }
  return TILE_AP;
}

function tryToStrike(sea: Sea, id: number, target: number, distance: number): boolean {
  const weapon = sea.weapons.species[sea.units.species[id]];
  if (distance <= weapon.range) attack(sea, id, target, weapon);
  return distance <= weapon.range;
}

/** A hunter that attacks, or can do nothing, spends a whole turn's AP on it. */
function hunt(sea: Sea, id: number): number {
  const { units } = sea;
  const target = units.target[id];
  const isPort = target === NONE;
  if (!isPort && !isFairGame(sea, target)) return apPerTurn(sea, id);
  const preyX = isPort ? sea.ports[units.port[id]].x : units.x[target];
  const preyY = isPort ? sea.ports[units.port[id]].y : units.y[target];
  const distance = sea.waters.tilesApart(units.x[id], units.y[id], preyX, preyY);
  if (sea.settings.fights && !isPort && tryToStrike(sea, id, target, distance)) return apPerTurn(sea, id);
  // Beside its prey, it waits only as long as a step takes, so that it can follow.
  if (distance <= 1) return TILE_AP;
  const plan = units.plan[id] > EMPTY_PLAN ? units.plan[id] : planChase(sea, id, preyX, preyY);
  return plan > EMPTY_PLAN ? follow(sea, id, plan) : apPerTurn(sea, id);
}

/** Takes one action, and returns its cost. */
export function actMonster(sea: Sea, id: number): number {
  const { units } = sea;
  if (units.hunting[id]) return hunt(sea, id);
  const plan = units.plan[id];
  return follow(sea, id, plan > EMPTY_PLAN ? plan : planWander(sea, id));
}

function setHunting(sea: Sea, id: number, target: number, port: number): void {
  const { units, scheduler } = sea;
  const { chaseTurns, restTurns } = sea.settings.monsters;
  const isHunting = target !== NONE || port !== NONE;
  units.hunting[id] = isHunting ? 1 : 0;
  units.target[id] = target;
  units.port[id] = port;
  units.plan[id] = EMPTY_PLAN;
  units.until[id] = sea.turn + drawFrom(sea.random, isHunting ? chaseTurns : restTurns);
  scheduler.setSpeed(id, apPerTurn(sea, id));
  // A debt left from the hunt would cost a wanderer its step.
  scheduler.setAp(id, 0);
}

/** Ports are sighted under the numbers that follow the units' ids. */
function startHunt(sea: Sea, id: number, sighted: number): void {
  const port = sighted - sea.units.count;
  setHunting(sea, id, port < 0 ? sighted : NONE, port < 0 ? NONE : port);
  sea.events.push({ type: "hunt-started", unit: id, target: port < 0 ? sighted : null, port: port < 0 ? null : port });
}

function endHunt(sea: Sea, id: number): void {
  setHunting(sea, id, NONE, NONE);
  sea.units.plan[id] = planRetreat(sea, id);
  sea.events.push({ type: "hunt-ended", unit: id });
}

const isPlayer = ({ units }: Sea, id: number): boolean => id >= 0 && id < units.count && units.kind[id] === PLAYER;

/** Between turns, a monster gives up its hunt, starts one, or drops a lesser prey for a player. */
export function reconsider(sea: Sea, id: number): void {
  const { units } = sea;
  const sighted = sea.lookout.nearness[id] > 0 ? sea.lookout.sighted[id] : NONE;
  const target = units.target[id];
  sea.lookout.nearness[id] = 0;
  if (!units.hunting[id]) {
    const isThere = sighted >= units.count || (sighted !== NONE && isFairGame(sea, sighted));
    if (isThere && sea.turn >= units.until[id]) startHunt(sea, id, sighted);
  } else if (sea.turn >= units.until[id] || (target !== NONE && !isFairGame(sea, target))) {
    endHunt(sea, id);
  } else if (isPlayer(sea, sighted) && !isPlayer(sea, target)) {
    sea.events.push({ type: "hunt-ended", unit: id });
    startHunt(sea, id, sighted);
  } else if (target !== NONE) {
    // The prey has moved.
    units.plan[id] = EMPTY_PLAN;
  }
}

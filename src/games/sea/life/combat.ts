// An attack hits if its aim beats the target's evasion plus the distance, and then deals its damage plus strength, less armour.
import type { Outcome } from "../../../dice/index.js";
import { defenceOf, isOver, playerOf, type Sea, tilesBetween, WAIT, winnerOf } from "./state.js";
import { MONSTER, NONE, PLAYER, SHIP } from "./units.js";
import type { Weapon } from "./weapons.js";

/** The exact odds of one shot. */
export interface ShotOdds {
  /** The chance that it hits. */
  hit: number;
  /** The chance that it sinks the target. */
  sink: number;
  /** The average damage, misses included. */
  mean: number;
  /** Every amount of damage with its chance, lowest first. A miss counts as 0. */
  damage: Outcome[];
}

const aimToBeat = (sea: Sea, id: number, target: number): number => defenceOf(sea, target).evasion + tilesBetween(sea, id, target);

function damageBonus(sea: Sea, id: number, target: number): number {
  const { strength, reputation } = sea.units;
  return strength[id] + Math.floor(reputation[id] / sea.settings.monsters.reputationPerStrength) - defenceOf(sea, target).armour;
}

export function bountyOn({ units, settings: { monsters } }: Sea, id: number): number {
  return units.kind[id] === MONSTER ? monsters.bounty + monsters.bountyPerReputation * units.reputation[id] : 0;
}

const chanceFrom = (outcomes: Outcome[], lowest: number): number =>
  Math.min(
    1,
    outcomes.reduce((sum, { total, chance }) => (total >= lowest ? sum + chance : sum), 0),
  );

export function oddsOf(sea: Sea, id: number, target: number, weapon: Weapon): ShotOdds {
  const toBeat = aimToBeat(sea, id, target);
  const hit = weapon.aim.min > toBeat ? 1 : chanceFrom(weapon.aim.distribution(), toBeat + 1);
  const bonus = damageBonus(sea, id, target);
  const outcomes: Outcome[] = [{ total: 0, chance: 1 - hit }];
  for (const { total, chance } of weapon.damage.distribution()) {
    if (total + bonus > 0) outcomes.push({ total: total + bonus, chance: hit * chance });
    else outcomes[0].chance += hit * chance;
  }
  const damage = outcomes.filter(({ chance }) => chance > 0);
  const mean = damage.reduce((sum, { total, chance }) => sum + total * chance, 0);
  return { hit, sink: chanceFrom(damage, sea.units.hull[target]), mean, damage };
}

function sinkPlayer(sea: Sea, id: number): void {
  playerOf(sea, id).order = WAIT;
  sea.afloat--;
  if (!isOver(sea)) return;
  for (const player of sea.players) player.order = WAIT;
  sea.events.push({ type: "game-over", winner: winnerOf(sea) });
}

function sink(sea: Sea, id: number, by: number): void {
  const { units, settings } = sea;
  const bounty = units.kind[by] === PLAYER ? bountyOn(sea, id) : 0;
  if (bounty > 0) playerOf(sea, by).gold += bounty;
  if (units.hunting[id]) sea.events.push({ type: "hunt-ended", unit: id });
  units.alive[id] = units.hunting[id] = 0;
  units.target[id] = NONE;
  if (units.kind[id] === MONSTER) units.port[id] = NONE;
  sea.scheduler.remove(id);
  sea.index.remove(id);
  if (units.kind[id] === SHIP) sea.lookout.ships.remove(id);
  sea.events.push({ type: "sunk", unit: id, by, bounty });
  if (units.kind[id] === PLAYER) sinkPlayer(sea, id);
  else units.until[id] = sea.turn + (units.kind[id] === SHIP ? settings.ships : settings.monsters).returnTurns;
}

/** A trading ship shoots back, a monster turns on a player, and a hard hit tears a player's sails. */
function react(sea: Sea, id: number, attacker: number, damage: number): void {
  const { units } = sea;
  if (units.kind[id] === SHIP) units.target[id] = attacker;
  else if (units.kind[id] === PLAYER) {
    const { tearDamage, maxTears } = sea.settings.playerShips;
    const player = playerOf(sea, id);
    if (damage < tearDamage || player.tears >= maxTears) return;
    player.tears++;
    sea.events.push({ type: "sail-torn", player: player.seat });
  } else if (units.kind[attacker] === PLAYER && !units.hunting[id]) {
    units.until[id] = sea.turn;
    sea.lookout.sighted[id] = attacker;
    sea.lookout.nearness[id] = Number.POSITIVE_INFINITY;
  }
}

/** The winner of a game is left in peace. */
export function isFairGame(sea: Sea, id: number): boolean {
  return sea.units.alive[id] === 1 && !(sea.units.kind[id] === PLAYER && isOver(sea));
}

export function attack(sea: Sea, id: number, target: number, weapon: Weapon): void {
  const { units, random } = sea;
  const hit = weapon.aim.roll(random) > aimToBeat(sea, id, target);
  const damage = hit ? Math.max(0, weapon.damage.roll(random) + damageBonus(sea, id, target)) : 0;
  sea.events.push({ type: "attack", unit: id, target, hit, damage });
  units.hull[target] = Math.max(0, units.hull[target] - damage);
  if (units.hull[target] === 0) sink(sea, target, id);
  else react(sea, target, id, damage);
}

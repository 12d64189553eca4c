// Odds between the cards of a set, away from any board.
import { Dice, parseDice } from "../../dice/index.js";
import { checkInteger, checkOptions, describe, invalidArgument } from "../../support/checks.js";
import { TilesimError } from "../../support/errors.js";
import { type Card, EQUIPMENT_TYPES, hasCombatDice, isSoldier, KINDS } from "./card.js";
import { type AttackOdds, type Fighter, fighterOf, oddsOf } from "./combat.js";
import { type CardSet, checkCardSet, lookUp } from "./set/card-set.js";

const MAX_ATTACKERS = 200;
const ROUNDING = 1e-12;
const NO_DICE = new Dice();

/** Every fighting card against every other. */
export interface CardMatrix {
  /** The ids of the cards that have attack or defence dice, in the file's order. */
  cards: string[];
  /** `kill[a][d]`: the chance that card a, attacking alone, destroys card d. */
  kill: number[][];
  /** `loss[a][d]`: the chance that card a is destroyed when it attacks card d. */
  loss: number[][];
  /** Each card that others beat in every respect at no higher cost, with those others. */
  outclassed: { card: string; by: string[] }[];
}

function canFight(card: Card): boolean {
  if (hasCombatDice(card) || isSoldier(card) || EQUIPMENT_TYPES.includes(card.type ?? "")) return true;
  return card.zones.length > 0 ? card.zones.some((zone) => zone !== "STATE") : card.type !== "WORKER";
}

/** The exact odds when these cards, by id, attack one defender together. Zones and range play no part. */
export function attackOdds(set: CardSet, attack: { attackers: readonly string[]; defender: string }): AttackOdds {
  const { attackers, defender } = checkOptions("the attack", attack, ["attackers", "defender"]);
  if (!Array.isArray(attackers)) throw invalidArgument("attackers", "an array of card ids", attackers);
  checkInteger("The number of attackers", attackers.length, 1, MAX_ATTACKERS);
  const unarmed = parseDice(checkCardSet(set).settings.unarmedDefense);
  const fighter = (id: string): Fighter => {
    const card = lookUp("card", set.cards, id);
    if (canFight(card)) return fighterOf(card, undefined, unarmed);
    throw new TilesimError(
      "INVALID_ARGUMENT",
      `${describe(id)} is a ${card.type} card, which does not fight. Choose a soldier or equipment.`,
    );
  };
  return oddsOf(attackers.map(fighter), fighter(defender));
}

/** Whether `a` is at least as likely as `b` to reach every total, and so does at least as well against any dice. */
function rollsAsWell(a = NO_DICE, b = NO_DICE): boolean {
  if (a.min < b.min || a.max < b.max || a.mean < b.mean - ROUNDING) return false;
  let lead = 0;
  for (let total = b.min; total < b.max; total++) {
    lead += b.chanceOf(total) - a.chanceOf(total);
    if (lead < -ROUNDING) return false;
  }
  return true;
}

interface Entry {
  card: Card;
  fighter: Fighter;
  /** The cards that it can be attached to. */
  hosts: ReadonlySet<Card>;
}

function isAsGood(a: Entry, b: Entry): boolean {
  const [mine, theirs] = [a.card, b.card];
  return (
    isSoldier(mine) === isSoldier(theirs) &&
    a.fighter.kind === b.fighter.kind &&
    mine.cost.initiative <= theirs.cost.initiative &&
    mine.cost.production <= theirs.cost.production &&
    mine.income.initiative >= theirs.income.initiative &&
    mine.income.production >= theirs.income.production &&
    mine.range >= theirs.range &&
    (mine.spared || !theirs.spared) &&
    rollsAsWell(a.fighter.defense, b.fighter.defense) &&
    KINDS.every((kind) => rollsAsWell(mine.attack[kind], theirs.attack[kind])) &&
    theirs.zones.every((zone) => mine.zones.includes(zone)) &&
    theirs.attachments.every((type) => mine.attachments.includes(type)) &&
    (mine.type === theirs.type || [...b.hosts].every((host) => a.hosts.has(host)))
  );
}

/** Sets every fighting card against every other, and finds the cards that are never the better choice. */
export function cardMatrix(set: CardSet): CardMatrix {
  const unarmed = parseDice(checkCardSet(set).settings.unarmedDefense);
  const cards = [...set.cards.values()];
  const entries = cards.filter(hasCombatDice).map((card) => ({
    card,
    fighter: fighterOf(card, undefined, unarmed),
    hosts: new Set(cards.filter((host) => host.attachments.includes(card.type ?? ""))),
  }));
  const kill = entries.map(({ fighter: { attack } }) =>
    entries.map(({ fighter }) => attack[fighter.kind]?.chanceToBeat(fighter.defense) ?? 0),
  );
  const bettersOf = (entry: Entry): Entry[] => entries.filter((other) => isAsGood(other, entry) && !isAsGood(entry, other));
  return {
    cards: entries.map(({ card }) => card.id),
    kill,
    // The strike back is the defender's own attack, with the roles swapped.
    loss: entries.map(({ fighter }, a) => entries.map((_, d) => (fighter.spared ? 0 : kill[d][a]))),
    outclassed: entries
      .map((entry) => ({ card: entry.card.id, by: bettersOf(entry).map(({ card }) => card.id) }))
      .filter(({ by }) => by.length > 0),
  };
}

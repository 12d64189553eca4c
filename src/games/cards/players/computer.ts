// The computer opponent. It tries each way to change its board (a card, a soldier with its equipment, a move), and judges the result by
// its pieces' worth, the attacks that it can still pay for, and the attacks that the enemy could answer with, all at exact odds.
// When no change improves on standing pat, it attacks.
import { type Card, LINES, type Resources, type Zone } from "../card.js";
import { canPay } from "../duel/amounts.js";
import { type Board, depthOf, hasRoom, isUnit, newPiece, takesType, withAttached, withReplaced, zonesOpenTo } from "../duel/board.js";
import { attacksPaidBy, moveCost } from "../duel/rules.js";
import type { DuelCommand, DuelView } from "../duel/types.js";
import { Appraisal, type Attack } from "./appraisal.js";

/** How much the enemy's best answer counts: more than in full, because a threat that is left alone comes back every turn. */
const CAUTION = 1.3;
/** What a point of production is worth unspent, while there are turns left to spend it in. */
const SAVINGS_WORTH = 0.5;
/** The share of a unit's worth that each zone nearer the enemy puts at risk, from cards that the enemy has yet to play. */
const EXPOSURE = 0.025;
const SMALLEST_GAIN = 1e-6;
/** No piece has this id, so it can stand for one that is not yet played. */
const PLANNED_ID = 0;

/** A change to the board, and the command that begins it. */
interface Plan {
  command: DuelCommand;
  board: Board;
  cost: Resources;
}

const totalGain = (attacks: readonly Attack[]): number => attacks.reduce((total, { gain }) => total + gain, 0);

function plus(a: Resources, b: Resources, sign = 1): Resources {
  return { initiative: a.initiative + sign * b.initiative, production: a.production + sign * b.production };
}

function* plansWith(card: Card, others: readonly Card[], view: DuelView): Generator<Plan> {
  const { own, settings, unarmedDefense } = view;
  for (const host of own.board) {
    if (!takesType(host.card, card) || !hasRoom(host, card, settings)) continue;
    const board = withReplaced(own.board, withAttached(host, card, unarmedDefense));
    yield { command: { type: "attach", card: card.id, piece: host.id }, board, cost: card.cost };
  }
  const lines = card.zones.filter((zone) => zone !== "STATE");
  if (lines.length > 0) yield* entryPlans(card, lines, others, view);
  if (card.zones.includes("STATE")) yield* entryPlans(card, ["STATE"], others, view);
}

/** Plays a card in each of these zones, bare or with one of the others to follow. */
function* entryPlans(card: Card, zones: readonly Zone[], others: readonly Card[], view: DuelView): Generator<Plan> {
  const { own, settings, unarmedDefense } = view;
  // Made once for all zones, so that the appraisal knows their fighters again.
  const bare = newPiece(PLANNED_ID, card, zones[0], unarmedDefense);
  const entrants = [{ piece: bare, cost: card.cost }];
  for (const other of others) {
    const cost = plus(card.cost, other.cost);
    if (other === card || !takesType(card, other) || !hasRoom(bare, other, settings) || !canPay(own.resources, cost)) continue;
    entrants.push({ piece: withAttached(bare, other, unarmedDefense), cost });
  }
  for (const zone of zones) {
    const command: DuelCommand = { type: "play", card: card.id, zone };
    for (const { piece, cost } of entrants) yield { command, board: [...own.board, { ...piece, zone }], cost };
  }
}

function* cardPlans(view: DuelView): Generator<Plan> {
  const affordable = [...new Set(view.hand)].filter((card) => canPay(view.own.resources, card.cost));
  for (const card of affordable) yield* plansWith(card, affordable, view);
}

function* movePlans({ own, settings }: DuelView): Generator<Plan> {
  for (const unit of own.board.filter(isUnit)) {
    for (const zone of zonesOpenTo(unit)) {
      const cost = moveCost(settings, unit.zone, zone);
      if (unit.moved || !canPay(own.resources, cost)) continue;
      yield { command: { type: "move", piece: unit.id, zone }, board: withReplaced(own.board, { ...unit, zone }), cost };
    }
  }
}

/** The enemy's answer only lowers a score, so it is not worked out for a position that already falls short of `scoreToBeat`. */
function score(view: DuelView, appraisal: Appraisal, board: Board, resources: Resources, scoreToBeat = -Infinity): number {
  const { enemy, settings } = view;
  const playsAgain = view.turn < settings.turnLimit;
  const enemyPlaysAgain = playsAgain || view.side === 0;
  let total = playsAgain && settings.keepProduction ? SAVINGS_WORTH * resources.production : 0;
  for (const piece of board) {
    const risk = enemyPlaysAgain && isUnit(piece) ? EXPOSURE * (LINES.length - depthOf(piece, board)) : 0;
    total += appraisal.worth(piece) * (1 - risk);
  }
  total += totalGain(appraisal.attacks(board, enemy.board, attacksPaidBy(resources, settings)));
  if (!enemyPlaysAgain || total <= scoreToBeat) return total;
  return total - CAUTION * totalGain(appraisal.attacks(enemy.board, board, attacksPaidBy(enemy.income, settings)));
}

function bestOf(plans: Iterable<Plan>, scoreToBeat: number, view: DuelView, appraisal: Appraisal): DuelCommand | undefined {
  let best: DuelCommand | undefined;
  let bestScore = scoreToBeat;
  for (const { command, board, cost } of plans) {
    const planScore = score(view, appraisal, board, plus(view.own.resources, cost, -1), bestScore);
    if (planScore > bestScore) [best, bestScore] = [command, planScore];
  }
  return best;
}

export function computerCommand(view: DuelView): DuelCommand {
  const { own, enemy, settings } = view;
  const appraisal = new Appraisal(view);
  const standingPat = score(view, appraisal, own.board, own.resources) + SMALLEST_GAIN;
  const change = bestOf(cardPlans(view), standingPat, view, appraisal) ?? bestOf(movePlans(view), standingPat, view, appraisal);
  if (change) return change;
  const [attack] = appraisal.attacks(own.board, enemy.board, attacksPaidBy(own.resources, settings));
  return attack ? { type: "attack", attackers: attack.attackers.map(({ id }) => id), defender: attack.defender.id } : { type: "end-turn" };
}

import type { DuelSettings } from "tilesim/cards";
import { create } from "../shared/dom.js";
import { span } from "./widgets.js";
import { amount, describeAmounts } from "./wording.js";

function describeResource(name: string, base: number, isKept: boolean, start?: number, cap?: number): (Node | string)[] {
  const opening = start === undefined ? "" : `You start with ${amount(start)}. `;
  const unspent = isKept ? "What you do not spend is kept." : "What you do not spend is lost when your turn ends.";
  const most = cap === undefined ? "" : ` You can hold ${amount(cap)} at most.`;
  return [span(`coin ${name}`, amount(base)), ` ${name} a turn, and more from cards. ${opening}${unspent}${most}`];
}

/** The prices and limits of a duel under these rules, as list items. */
export function rulesItems(rules: Readonly<DuelSettings>): HTMLElement[] {
  const price = (initiative: number, production: number): string => describeAmounts({ initiative, production }) || "nothing";
  const place = rules.rangePenalty ? "Each zone behind your FRONT costs 1 range." : "Where the attacker stands does not matter.";
  const items = [
    describeResource("initiative", rules.baseInitiative, rules.keepInitiative, rules.startingInitiative, rules.maxInitiative),
    describeResource("production", rules.baseProduction, rules.keepProduction, rules.startingProduction, rules.maxProduction),
    [
      `Moving costs ${price(rules.moveInitiative, rules.moveProduction)} a zone, and attacking ` +
        `${price(rules.attackInitiative, rules.attackProduction)} an attacker. A soldier may do each once a turn.`,
    ],
    [
      "Attackers add their dice, and must roll above the defence. The defender strikes back at each. Range 1 reaches the nearest zone " +
        `with enemies in it, which shields those behind. ${place}`,
    ],
    [
      `You draw ${rules.drawPerTurn} a turn, up to ${rules.handLimit} in hand. A side with no soldiers left loses. ` +
        `After turn ${rules.turnLimit}, the board whose cards cost more wins.`,
    ],
  ];
  return items.map((parts) => create("li", {}, ...parts));
}

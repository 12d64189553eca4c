// Sums of costs and incomes. These may be fractions, which binary floats hold inexactly: 1 - 0.7 is not 0.3.
import type { Resources } from "../card.js";
import type { DuelSettings } from "../settings.js";

export const RESOURCES = ["initiative", "production"] as const;
export type Resource = (typeof RESOURCES)[number];

/** A shortfall below this comes from rounding. */
const SLACK = 1e-7;

/** A sum as it would be in decimals. */
export const settled = (amount: number): number => (Number.isInteger(amount) ? amount : Number(amount.toFixed(9)));

export const formatAmount = (amount: number): string => String(Number(amount.toFixed(6)));

export const covers = (amount: number, price: number): boolean => price <= amount + SLACK;

export const canPay = (resources: Resources, cost: Resources): boolean =>
  covers(resources.initiative, cost.initiative) && covers(resources.production, cost.production);

/** How many times an amount pays a price. Half the slack leaves room for the rounding of the product. */
export const timesPaid = (amount: number, price: number): number =>
  price === 0 ? Number.POSITIVE_INFINITY : Math.floor((amount + SLACK / 2) / price);

export const afterPaying = (resources: Resources, cost: Resources): Resources => ({
  initiative: Math.max(0, settled(resources.initiative - cost.initiative)),
  production: Math.max(0, settled(resources.production - cost.production)),
});

function capped(initiative: number, production: number, settings: DuelSettings): Resources {
  const { maxInitiative = Number.POSITIVE_INFINITY, maxProduction = Number.POSITIVE_INFINITY } = settings;
  return { initiative: Math.min(settled(initiative), maxInitiative), production: Math.min(settled(production), maxProduction) };
}

/** What a side has for its first turn. */
export function startingResources(settings: DuelSettings, goesSecond: boolean): Resources {
  const { startingInitiative = settings.baseInitiative, startingProduction = settings.baseProduction } = settings;
  return capped(startingInitiative, startingProduction + (goesSecond ? settings.secondPlayerProduction : 0), settings);
}

/** What a side has for each later turn. */
export function replenished(unspent: Resources, income: Resources, settings: DuelSettings): Resources {
  const initiative = income.initiative + (settings.keepInitiative ? unspent.initiative : 0);
  const production = income.production + (settings.keepProduction ? unspent.production : 0);
  return capped(initiative, production, settings);
}

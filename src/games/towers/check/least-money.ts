// More money does not always do better: it buys another first tower, and the whole game goes another way.
// So a bisection only finds a place where losing turns to surviving, and the amounts on both sides are then played too.
import { MAX_MONEY } from "../level.js";

/** The least starting money found for some goal, in steps of 10. Every figure in it was played. */
export interface LeastMoney {
  /** The lowest amount that survived, or null if none did. The amounts just below it all failed. */
  least: number | null;
  /** The amount from which every higher one that was tried survived, or null. */
  steady: number | null;
  /** Every amount played, lowest first. */
  tried: { money: number; survived: boolean }[];
}

const MONEY_STEP = 10;
const FIRST_GUESS = 250;
const CEILING = 16_000;

/** Searches from the level's own money. `patience` amounts in a row must fail below `least`, and survive from `steady` up. */
export async function findLeastMoney(survives: (money: number) => Promise<boolean>, own: number, patience: number): Promise<LeastMoney> {
  const results = new Map<number, boolean>();
  const attempt = async (money: number): Promise<boolean> => {
    if (!results.has(money)) results.set(money, await survives(money));
    return results.get(money) as boolean;
  };
  const roundDown = (money: number): number => Math.floor(money / MONEY_STEP) * MONEY_STEP;
  const ceiling = Math.min(MAX_MONEY, Math.max(CEILING, roundDown(8 * own)));

  let [low, high] = [-MONEY_STEP, own];
  while (!(await attempt(high)) && high < ceiling) [low, high] = [high, Math.min(ceiling, Math.max(FIRST_GUESS, roundDown(2 * high)))];
  if (results.get(high)) {
    for (let middle = roundDown((low + high) / 2); middle > low && middle < high; middle = roundDown((low + high) / 2)) {
      if (await attempt(middle)) high = middle;
      else low = middle;
    }
    for (let money = roundDown(high - 1), failed = 0; money >= 0 && failed < patience; money -= MONEY_STEP) {
      failed = (await attempt(money)) ? 0 : failed + 1;
    }
    const highestFailure = Math.max(-MONEY_STEP, ...[...results].filter(([, survived]) => !survived).map(([money]) => money));
    const stop = Math.min(ceiling, highestFailure + 4 * patience * MONEY_STEP);
    for (let money = roundDown(highestFailure) + MONEY_STEP, passed = 0; money <= stop && passed < patience; money += MONEY_STEP) {
      passed = (await attempt(money)) ? passed + 1 : 0;
    }
  }

  const tried = [...results].map(([money, survived]) => ({ money, survived })).sort((a, b) => a.money - b.money);
  const least = tried.find(({ survived }) => survived)?.money ?? null;
  const lastFailure = tried.map(({ survived }) => survived).lastIndexOf(false);
  return { least, steady: tried[lastFailure + 1]?.money ?? null, tried };
}

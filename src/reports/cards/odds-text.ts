import type { Dice } from "../../dice/index.js";
import type { AttackOdds, CardMatrix } from "../../games/cards/index.js";
import { formatPercent } from "../../support/format.js";
import { formatTable } from "../table.js";

const BAR_WIDTH = 24;
const EIGHTHS = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
const MAX_ROWS = 40;
/** Totals this unlikely are left off the ends of a chart that would not fit otherwise. */
const NEGLIGIBLE = 1e-6;

/** Rounding never makes a chance look impossible or certain. */
function formatChance(chance: number): string {
  if (chance === 0 || chance === 1) return `${100 * chance}%`;
  if (chance < 0.0005) return "<0.1%";
  return chance >= 0.9995 ? ">99.9%" : formatPercent(chance);
}

function bar(share: number): string {
  const eighths = Math.round(share * BAR_WIDTH * EIGHTHS.length);
  return "█".repeat(Math.floor(eighths / EIGHTHS.length)) + EIGHTHS[eighths % EIGHTHS.length];
}

function chartedTotals(sums: readonly Dice[]): { low: number; high: number } {
  const [low, high] = [Math.min(...sums.map(({ min }) => min)), Math.max(...sums.map(({ max }) => max))];
  if (high - low < MAX_ROWS) return { low, high };
  const likely = sums.flatMap((dice) => {
    const outcomes = dice.distribution().filter(({ chance }) => chance >= NEGLIGIBLE);
    return [outcomes[0]?.total ?? dice.min, outcomes.at(-1)?.total ?? dice.max];
  });
  return { low: Math.min(...likely), high: Math.max(...likely) };
}

/** Both distributions on one scale of totals. A wide scale puts several totals in a row. */
function formatBars(sums: readonly Dice[]): string {
  const { low, high } = chartedTotals(sums);
  const step = Math.ceil((high - low + 1) / MAX_ROWS);
  const rows = Array.from({ length: Math.floor((high - low) / step) + 1 }, (_, row) => {
    const totals = Array.from({ length: step }, (_, i) => low + row * step + i);
    return {
      label: step === 1 ? String(totals[0]) : `${totals[0]}..${totals.at(-1)}`,
      chances: sums.map((dice) => totals.reduce((chance, total) => chance + dice.chanceOf(total), 0)),
    };
  });
  const tallest = Math.max(...rows.flatMap(({ chances }) => chances));
  const cells = (chance: number): string[] => [chance > 0 ? formatChance(chance) : "", bar(chance / tallest)];
  return formatTable(
    ["Total", "Attack", "", "Defence", ""],
    rows.map(({ label, chances }) => [label, ...chances.flatMap(cells)]),
  );
}

export function formatPreview(attackers: readonly string[], defender: string, { kill, losses, attack, defense }: AttackOdds): string {
  const sum = (dice: Dice): string => (dice.groups.length > 0 ? `${dice} (mean ${dice.mean.toFixed(1)})` : "no dice against this kind");
  const fates = attackers.map((attacker, i) => [attacker, formatChance(losses[i])]);
  return [
    `${attackers.join(" + ")} against ${defender}`,
    `Defender destroyed: ${formatChance(kill)}`,
    formatTable(["Attacker", "Lost"], fates),
    `Attack:  ${sum(attack)}\nDefence: ${sum(defense)}`,
    formatBars([attack, defense]),
  ].join("\n\n");
}

export function formatMatrix({ cards, kill, loss, outclassed }: CardMatrix): string {
  if (cards.length === 0) return "No card in this set has attack or defence dice.";
  // Columns go by number, so that a set of many cards stays narrow.
  const header = ["", "Attacker", ...cards.map((_, i) => String(i + 1))];
  const table = (chances: number[][]): string =>
    formatTable(
      header,
      chances.map((row, i) => [String(i + 1), cards[i], ...row.map((chance) => (chance > 0 ? formatChance(chance).slice(0, -1) : "–"))]),
    );
  const verdicts = outclassed.map(({ card, by }) => `  ${card} is outclassed by ${by.join(", ")}`);
  return [
    `Defender destroyed (%), when a row's card attacks a column's card alone\n${table(kill)}`,
    `Attacker lost (%), in the same attacks\n${table(loss)}`,
    verdicts.length > 0
      ? `Beaten in every respect at no higher cost:\n${verdicts.join("\n")}`
      : "No card is beaten in every respect by another at no higher cost.",
  ].join("\n\n");
}

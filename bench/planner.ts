// The planner (abilities 1 to 5) against the rules alone (1 to 4) over generated levels: `npm run bench:planner [LEVELS]`.
// Both are judged as `towers check` judges: the better of a game with all towers and one with basic towers only.

import { resolveBotOptions } from "../src/games/towers/bot/bot.js";
import { Examiner } from "../src/games/towers/check/check.js";
import { generateLevel, type Level, TowersGame } from "../src/games/towers/index.js";
import { createEngine } from "../src/index.js";
import { formatTable } from "../src/reports/table.js";
import { checkInteger } from "../src/support/checks.js";
import { formatPercent } from "../src/support/format.js";
import { mean, median } from "../src/support/statistics.js";

const TARGET_SAVING = 0.25;
const TARGET_CLEARS = 1.5;

interface Score {
  least: number;
  /** Whether it passes with the level's own money. */
  clears: boolean;
}

const engine = await createEngine();

async function score(level: Level, abilities: number[]): Promise<Score> {
  const blank = new TowersGame(engine, level);
  const examiner = new Examiner(blank, resolveBotOptions({ abilities }));
  const { least, tried } = await examiner.leastMoney(examiner.wholeLevel);
  blank.dispose();
  if (least === null) throw new Error(`No amount of money passes ${level.name}, so the mean has no value.`);
  return { least, clears: tried.some(({ money, survived }) => money === level.money && survived) };
}

const count = checkInteger("The number of levels", Number(process.argv[2] ?? 50), 1, 10_000);
const rules: Score[] = [];
const planner: Score[] = [];
for (let i = 0; i < count; i++) {
  const level = generateLevel({ seed: i + 1 });
  rules.push(await score(level, [1, 2, 3, 4]));
  planner.push(await score(level, [1, 2, 3, 4, 5]));
  console.log(`Level ${i + 1} of ${count}: the rules need ${rules[i].least}, the planner ${planner[i].least}.`);
}
engine.dispose();

const leastOf = (scores: Score[]): number[] => scores.map(({ least }) => least);
const cleared = (scores: Score[]): number => scores.filter(({ clears }) => clears).length;
const row = (name: string, scores: Score[]): string[] => [
  name,
  mean(leastOf(scores)).toFixed(0),
  median(leastOf(scores)).toFixed(0),
  `${cleared(scores)} of ${count}`,
];
const saving = 1 - mean(leastOf(planner)) / mean(leastOf(rules));
const savings = rules.map(({ least }, i) => 1 - planner[i].least / least);
const clears = cleared(planner) / cleared(rules);

console.log();
console.log(formatTable(["Abilities", "Mean least money", "Median", "Cleared"], [row("rules, 1-4", rules), row("planner, 1-5", planner)]));
console.log(`\nThe planner needs ${formatPercent(saving)} less starting money (target ${formatPercent(TARGET_SAVING)}).`);
console.log(`By level: median ${formatPercent(median(savings))} less; more on ${savings.filter((share) => share < 0).length} of ${count}.`);
console.log(`It clears ${clears.toFixed(2)}× as many (target ${TARGET_CLEARS}×). One of the two targets must be met.`);
if (!(saving >= TARGET_SAVING || clears >= TARGET_CLEARS)) process.exitCode = 1;

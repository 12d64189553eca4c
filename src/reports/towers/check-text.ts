// A level check in words and rows, for the terminal and the report alike.
import type { LeastMoney, Level, LevelCheck, WaveCheck } from "../../games/towers/index.js";
import { counted, formatCount } from "../../support/format.js";
import { formatTable } from "../table.js";

export interface CheckedLevel {
  /** The file or shipped name, as typed. */
  readonly source: string;
  readonly level: Level;
  readonly check: LevelCheck;
}

export const yesOrNo = (answer: boolean): string => (answer ? "yes" : "no");
export const countedLives = (lives: number): string => (lives === 1 ? "1 life" : `${formatCount(lives)} lives`);

/** Easiest first: those that pass, by the share of their money that they need; then the failures, likewise. */
export function ranked(levels: readonly CheckedLevel[]): CheckedLevel[] {
  const need = ({ leastMoney, money }: LevelCheck): number => (leastMoney.level.least ?? Number.MAX_SAFE_INTEGER) / Math.max(1, money);
  return [...levels].sort(
    ({ check: a }, { check: b }) => Number(b.passable) - Number(a.passable) || need(a) - need(b) || b.game.lives - a.game.lives,
  );
}

export function leastText({ least, tried }: LeastMoney): string {
  return least === null ? `>${formatCount(tried[tried.length - 1].money)}` : formatCount(least);
}

/** A warning that more than the least money can still lose, or nothing. */
export function unsteadyText({ least, steady }: LeastMoney): string {
  if (least === steady) return "";
  return `some larger amounts fail${steady === null ? "" : `; steady from ${formatCount(steady)}`}`;
}

export function outcomeText({ level, check: { game } }: CheckedLevel): string {
  return game.won ? `${game.lives} of ${countedLives(level.lives)} left` : `lost in wave ${game.lostInWave} of ${level.waves.length}`;
}

export function moneyQuestions({ leastMoney, firstWaves }: LevelCheck): [question: string, answer: LeastMoney][] {
  const first = firstWaves === 1 ? "wave 1" : `waves 1 to ${firstWaves}`;
  return [
    [`to survive ${first}`, leastMoney.firstWaves],
    [`to lose no life in ${first}`, leastMoney.firstWavesUnharmed],
    ["to pass the level", leastMoney.level],
  ];
}

export const NO_CHOICE = "No real choice: fewer than 3 good building places are left by the middle wave.";
export const VERDICTS = [
  "A spike is a wave that gets through, or that strains the towers far more than the level's other waves.",
  "A walkover has under 40% of the health that the towers could take from it. The other waves are fair.",
];

const ABILITIES = ["traces the coming waves", "looks one move ahead", "upgrades", "sells idle towers", "plans by trial runs"];

export function playerText(abilities: readonly number[]): string {
  if (abilities.length === 0) return "Played by the bot with no abilities: it only builds, and expects plain creeps from every spawn.";
  const named = abilities.map((ability) => `${ability} (${ABILITIES[ability - 1]})`);
  return `Played by the bot with ${abilities.length > 1 ? "abilities" : "ability"} ${named.join(", ")}.`;
}

/** A lost game is played on, and gets a column for the creeps that found no life left to take. */
export function waveTable({ waves, passable }: LevelCheck): { header: string[]; rows: string[][]; notes: string[] } {
  const leaks = passable ? [] : ["Got through"];
  const header = ["Wave", "Health", "Predicted damage", "Simulated damage", "Lives lost", ...leaks, "Good places", "Verdict"];
  const rows = waves.map(({ wave, reached, health, predictedDamage, simulatedDamage, livesLost, leaked, goodPlaces, verdict }) => {
    const figures = [health, predictedDamage, simulatedDamage, livesLost, ...(passable ? [] : [leaked]), goodPlaces];
    return [`${wave}${reached ? "" : "*"}`, ...figures.map(formatCount), verdict];
  });
  const notes = [
    !passable && "The bot played on after its last life, so more creeps can get through than there are lives.",
    waves.some((wave) => !wave.reached) && "It had lost before the waves marked * started.",
  ];
  return { header, rows, notes: notes.filter((note) => note !== false) };
}

const MOST_LISTED = 5;

export const RANKING_HEADER = ["Rank", "Level", "Result", "Basic only", "Lives", "Money", "Least: first waves", "Least: level", "Notes"];

export function rankingRow({ source, check }: CheckedLevel, index: number): string[] {
  const listed = (verdict: WaveCheck["verdict"]): string | false => {
    const waves = check.waves.filter((wave) => wave.reached && wave.verdict === verdict).map(({ wave }) => wave);
    const numbers = waves.slice(0, MOST_LISTED).join(", ") + (waves.length > MOST_LISTED ? ", …" : "");
    return waves.length > 0 && `${verdict}${waves.length > 1 ? "s" : ""} at ${numbers}`;
  };
  const notes = [
    !check.passable && `lost in wave ${check.game.lostInWave}`,
    check.noRealChoice && "no real choice",
    listed("spike"),
    listed("walkover"),
  ];
  return [
    String(index + 1),
    source,
    check.passable ? "pass" : "FAIL",
    yesOrNo(check.passableWithBasic),
    formatCount(check.game.lives),
    formatCount(check.money),
    leastText(check.leastMoney.firstWaves),
    leastText(check.leastMoney.level),
    notes.filter(Boolean).join("; "),
  ];
}

function levelText(checked: CheckedLevel): string {
  const { source, level, check } = checked;
  const facts = [
    ["Passable", `${yesOrNo(check.passable)} (${outcomeText(checked)})`],
    ["With basic towers only", yesOrNo(check.passableWithBasic)],
    ...moneyQuestions(check).map(([question, answer]) => {
      const warning = unsteadyText(answer);
      return [`Least money ${question}`, leastText(answer) + (warning && ` (${warning})`)];
    }),
  ];
  const { header, rows, notes } = waveTable(check);
  const width = Math.max(...facts.map(([question]) => question.length));
  const title = source === check.name ? source : `${check.name} (${source})`;
  return [
    `${title}: ${counted(level.waves.length, "wave")}, starts with ${formatCount(level.money)}`,
    ...facts.map(([question, answer]) => `  ${question.padEnd(width)}  ${answer}`),
    ...(check.noRealChoice ? [`  ${NO_CHOICE}`] : []),
    "",
    formatTable(header, rows),
    ...notes,
  ].join("\n");
}

/** Each level in turn and, for several, their ranking last, where it stays on the screen. */
export function checksText(levels: readonly CheckedLevel[], abilities: readonly number[]): string {
  const ranking = levels.length > 1 ? [`Easiest first:\n${formatTable(RANKING_HEADER, levels.map(rankingRow))}`] : [];
  return [...levels.map(levelText), [playerText(abilities), ...VERDICTS].join("\n"), ...ranking].join("\n\n");
}

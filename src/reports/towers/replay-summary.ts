import type { LoggedGame, Replay, ReplayDifference, TowersOutcome, TowerType } from "../../games/towers/index.js";
import { counted } from "../../support/format.js";
import { countedLives } from "./check-text.js";

/** One game of `towers replay --json`. */
export interface ReplaySummary {
  game: number;
  level: string;
  player: string;
  sameLevel: boolean | null;
  towers: Record<string, TowerType>;
  exact: boolean;
  checkpoints: number;
  matched: number;
  differences: readonly ReplayDifference[];
  end: { outcome: TowersOutcome; seconds: number; wave: number; lostInWave?: number; money: number; lives: number };
}

export function summariseReplay(replay: Replay, { level, player }: LoggedGame, game: number): ReplaySummary {
  const { sameLevel, towers, checkpoints, matched, differences } = replay;
  const { outcome, seconds, wave, lostInWave, money, lives } = replay.game;
  const end = { outcome, seconds, wave, lostInWave, money, lives };
  return { game, level, player, sameLevel, towers, exact: differences.length === 0, checkpoints, matched, differences, end };
}

function firstDifferences({ differences, matched, checkpoints }: ReplaySummary): string[] {
  const [first] = differences;
  const checkpoint = differences.find(({ kind }) => kind === "checkpoint");
  const lines = checkpoint ? [`The first checkpoint that differs is at line ${checkpoint.line}:`, `  ${checkpoint.message}`] : [];
  if (first !== checkpoint)
    lines.push(`${checkpoint ? "Before that, the" : "The"} replay differs at line ${first.line}:`, `  ${first.message}`);
  return [...lines, `${matched} of ${counted(checkpoints, "checkpoint")} match. --resync brings the game back in line.`];
}

function agreement({ matched, checkpoints }: ReplaySummary): string {
  if (checkpoints === 0) return "No difference showed, but the log stops before its first checkpoint.";
  return `Replayed exactly: ${matched} of ${counted(checkpoints, "checkpoint")} match.`;
}

function corrections({ differences }: ReplaySummary): string[] {
  const lines = differences.map(
    ({ line, time, correction, message }) => `  line ${line} (${time.toFixed(2)} s): ${correction}\n      ${message}`,
  );
  return [`${counted(differences.length, "correction")}:`, ...lines];
}

export function describeReplay(summary: ReplaySummary, resync: boolean): string {
  const { outcome, seconds, wave, lostInWave = wave, money, lives } = summary.end;
  const renamed = Object.entries(summary.towers).filter(([name, type]) => name !== type);
  const lines = [`Game ${summary.game}: ${summary.player} on ${summary.level}`];
  if (summary.sameLevel === false) lines.push("The log was made on another level, or another version of it: its hash differs.");
  if (renamed.length > 0) lines.push(`Towers: ${renamed.map(([name, type]) => `${name} as ${type}`).join(", ")} (--tower changes that).`);
  const verdict = summary.exact ? [agreement(summary)] : (resync ? corrections : firstDifferences)(summary);
  const ending = outcome === "playing" ? "The log stops" : `The game is ${outcome}`;
  const standing = `${ending} at ${seconds.toFixed(2)} s, in wave ${lostInWave}, with ${money} money and ${countedLives(lives)}.`;
  return [...lines, ...verdict, standing].join("\n");
}

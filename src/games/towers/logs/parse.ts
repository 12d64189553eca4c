import { checkOptions, describe, invalidArgument } from "../../../support/checks.js";
import { fileError } from "../../../support/errors.js";
import { cleanText } from "../../../support/text.js";
import { LOG_VERSION, type Log, type LogEvent, type LoggedGame, type LogWarning } from "./events.js";
import { CUT_SHORT, type Line, type Problem, readLine } from "./line.js";

const MAX_LOG_LENGTH = 64 * 2 ** 20;
const MAX_WARNINGS = 10_000;
/** A start line written straight after a line that a crash cut short. */
const GLUED_START = /\sstart ?; ?\d\d?\/\d\d?\/\d{4} [\d: apm]{3,11};?$/i;
/** Looks much the same, but is whole: "ridge; 0.00; start; DATE;". */
const TIMED_START = /^[^;]*;[^;]*;\s*(game |level )?start ?;/i;

interface SourceLine {
  number: number;
  text: string;
}

type OpenGame = { -readonly [Field in keyof LoggedGame]: LoggedGame[Field] } & { events: LogEvent[] };

/** Splits "ridge; 4.20; buridge start; DATE;" in two. Only the next line tells where the level's name begins. */
function unglue(text: string, nextLine: string): string[] {
  const at = text.search(GLUED_START);
  if (at < 0 || TIMED_START.test(text)) return [text];
  const head = text.slice(0, at);
  const nextLevel = nextLine.split(";", 1)[0].trim();
  const from = nextLevel !== "" && head.endsWith(nextLevel) ? at - nextLevel.length : head.lastIndexOf(";") + 1;
  const stump = head.slice(0, from);
  const isStump = stump.includes(";") || (stump !== "" && nextLevel.startsWith(stump));
  return isStump ? [stump.trim(), text.slice(from).trim()] : [text];
}

function sourceLines(text: string): SourceLine[] {
  // Logs joined into one file bring their byte order marks along, which trim() drops. A crash can leave zero bytes.
  const lines = text.replaceAll("\0", "").split("\n");
  const found: SourceLine[] = [];
  lines.forEach((line, index) => {
    const trimmed = line.trim();
    if (trimmed !== "") for (const part of unglue(trimmed, lines[index + 1] ?? "")) found.push({ number: index + 1, text: part });
  });
  return found;
}

/** Whether losing the end of its last field could not have changed the event. */
function isWholeAnyway({ entry }: Line, text: string): boolean {
  return entry.type === "start"
    ? /:\d\d:\d\d( ?[ap]m)?$/i.test(text)
    : entry.type === "won" || entry.type === "lost" || entry.type === "end";
}

class LogReader {
  readonly games: OpenGame[] = [];
  readonly warnings: LogWarning[] = [];
  readonly #file: string;
  #paused = false;

  constructor(file: string) {
    this.#file = file;
  }

  read(sources: readonly SourceLine[]): void {
    let next: Line | Problem | undefined = sources[0] && readLine(sources[0].text);
    sources.forEach(({ number, text }, index) => {
      const line = next as Line | Problem;
      next = sources[index + 1] && readLine(sources[index + 1].text);
      // "…; 6.2; 25" may have been 250. It is whole only if more of its game follows, or if this writer leaves last semicolons out.
      const endsGame = next === undefined || (typeof next !== "string" && next.entry.type === "start");
      const looksCut = endsGame && !text.endsWith(";") && sources[index - 1]?.text.endsWith(";");
      if (looksCut && (typeof line === "string" || !isWholeAnyway(line, text))) this.#warn(number, `${CUT_SHORT}, so it is left out`);
      else if (typeof line === "string") this.#warn(number, `${line}, so it is left out`);
      else this.#add(line, number);
    });
  }

  #add({ level, time, entry, toggles, warning }: Line, line: number): void {
    if (warning) this.#warn(line, warning);
    if (entry.type === "format" && entry.version > LOG_VERSION) {
      const problem = `this log has version ${entry.version}, and this release reads up to ${LOG_VERSION}. Update tilesim.`;
      throw fileError(this.#file, line, problem, "UNSUPPORTED_VERSION");
    }
    if (entry.type === "format" && entry.levelHash === "") return void this.#warn(line, `${CUT_SHORT}, so it is left out`);
    const game = entry.type === "start" ? this.#open(level, entry.date) : this.#gameOf(level, time, line);
    if (time !== null && time < (game.events.at(-1)?.time ?? 0)) this.#warn(line, `the time goes back to ${time}`);
    if (toggles && this.#paused) entry = { type: "resume" };
    if (entry.type === "pause" || entry.type === "resume") this.#paused = entry.type === "pause";
    if (entry.type === "won" || entry.type === "lost") game.outcome = entry.type;
    if (entry.type === "format") Object.assign(game, { player: entry.player, levelHash: entry.levelHash });
    game.events.push({ line, time: time ?? game.duration, ...entry });
    game.duration = Math.max(game.duration, time ?? 0);
  }

  #gameOf(level: string, time: number | null, line: number): OpenGame {
    const game = this.games.at(-1);
    // In "ridge game over; DATE;" the level's name seems longer than it is.
    const [name, current] = [level.toLowerCase(), game?.level.toLowerCase()];
    if (game && (name === current || (time === null && name.startsWith(`${current} `)))) return game;
    this.#warn(line, `a game of ${describe(level)} begins without a start line`);
    return this.#open(level, null);
  }

  #open(level: string, date: string | null): OpenGame {
    const file = this.#file;
    const player = file.slice(Math.max(file.lastIndexOf("/"), file.lastIndexOf("\\")) + 1).replace(/(?<=.)\.[a-z]\w*$/i, "");
    const game: OpenGame = { file, level, player, date, levelHash: null, outcome: null, duration: 0, events: [] };
    this.games.push(game);
    this.#paused = false;
    return game;
  }

  #warn(line: number, problem: string): void {
    if (this.warnings.push({ file: this.#file, line, message: `${problem}.` }) <= MAX_WARNINGS) return;
    const first = `Line ${this.warnings[0].line}: ${this.warnings[0].message}`;
    throw fileError(this.#file, line, `more than ${MAX_WARNINGS} lines cannot be read. Is this a log? ${first}`, "LIMIT_EXCEEDED");
  }
}

/**
 * Reads a log of ours or of another game. A line that cannot be read becomes a warning, not an error.
 * `file` is for messages, and names the player of a log that does not.
 */
export function parseLog(text: string, options: { file?: string } = {}): Log {
  const { file = "log" } = checkOptions("the options of parseLog", options, ["file"]);
  if (typeof file !== "string") throw invalidArgument("file", "a string", file);
  const reader = new LogReader(file);
  reader.read(sourceLines(cleanText(text, file, MAX_LOG_LENGTH)));
  return { games: reader.games, warnings: reader.warnings };
}

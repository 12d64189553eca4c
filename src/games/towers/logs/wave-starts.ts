// When each wave of a logged game began. Ours say so; for other games it follows from the level, or is estimated from checkpoints.
import { waveDuration } from "../board.js";
import type { Level } from "../level.js";
import { TICKS_PER_SECOND, toTicks } from "../settings.js";
import type { LogEvent, LoggedGame } from "./events.js";

/** When a wave began, and how that is known. */
export interface WaveStart {
  /** Its number in the log. */
  readonly wave: number;
  /** In game seconds. */
  readonly start: number;
  /** A line of the log, the level's timetable, or an estimate: the end of the wave before. */
  readonly source: "log" | "level" | "estimate";
}

type WaveEvent = LogEvent & { readonly wave: number | null };

const isOfWave = (event: LogEvent): event is WaveEvent => "wave" in event;

function loggedStarts(events: readonly WaveEvent[]): WaveStart[] {
  const starts: WaveStart[] = [];
  for (const { type, wave, time } of events) {
    if (type === "wave-start") starts.push({ wave: wave ?? (starts.at(-1)?.wave ?? 0) + 1, start: time, source: "log" });
  }
  return starts;
}

/** Some games count their waves from 0. */
export function firstWaveNumber(events: readonly LogEvent[]): number {
  return events.some((event) => isOfWave(event) && event.wave === 0) ? 0 : 1;
}

/** The level's timetable, moved up by each early call. */
function timetableStarts(events: readonly WaveEvent[], level: Level, duration: number): WaveStart[] {
  const calls = events.filter(({ type }) => type === "call-wave").reverse();
  const first = firstWaveNumber(events);
  const starts: WaveStart[] = [];
  let lastEntry = 0;
  for (const wave of level.waves) {
    const due = (lastEntry + toTicks(wave.delay)) / TICKS_PER_SECOND;
    const call = (calls.at(-1)?.time ?? Infinity) <= due ? calls.pop() : undefined;
    const start = call?.time ?? due;
    if (start > duration) break;
    starts.push({ wave: first + starts.length, start, source: call ? "log" : "level" });
    lastEntry = toTicks(start) + waveDuration(wave);
  }
  return starts;
}

/** A wave is taken to start when the one before was last heard of, which is its `killlast` unless its last creep got through. */
function estimatedStarts(events: readonly WaveEvent[], game: LoggedGame): WaveStart[] {
  const starts: WaveStart[] = [{ wave: firstWaveNumber(events), start: 0, source: "estimate" }];
  /** Whether the newest wave is only expected, with no line to show that it came. */
  let expected = true;
  let lastHeard = 0;
  for (const { type, wave, time } of events) {
    const newest = starts[starts.length - 1];
    const called = type === "call-wave";
    const named = wave ?? newest.wave + (expected ? 0 : 1);
    if (named < newest.wave) continue;
    // A call gives the expected wave its real start. A checkpoint that skips it leaves no way to tell two waves apart.
    if (expected && (called ? named === newest.wave : named > newest.wave)) starts.pop();
    if (called && (expected || named > newest.wave)) starts.push({ wave: named, start: time, source: "log" });
    else if (named > newest.wave) starts.push({ wave: named, start: lastHeard, source: "estimate" });
    lastHeard = time;
    expected = type === "killlast";
    if (expected) starts.push({ wave: named + 1, start: time, source: "estimate" });
  }
  if (expected && (game.outcome === "won" || lastHeard >= game.duration)) starts.pop();
  return starts;
}

/** The game's events must be in order of time. */
export function findWaveStarts(game: LoggedGame, level: Level | undefined): WaveStart[] {
  const events = game.events.filter(isOfWave);
  const logged = loggedStarts(events);
  if (logged.length > 0 || game.levelHash !== null) return logged;
  return level ? timetableStarts(events, level, game.duration) : estimatedStarts(events, game);
}

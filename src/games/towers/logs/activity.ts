// What one game's log says about its player: when waves came, how soon the player answered, and when they did nothing.
import { median } from "../../../support/statistics.js";
import type { Level } from "../level.js";
import { isAction, type LogEvent, type LoggedGame } from "./events.js";
import { findWaveStarts, type WaveStart } from "./wave-starts.js";

/** A span of game seconds. */
export interface Stretch {
  /** When it begins. */
  readonly from: number;
  /** When it ends. */
  readonly to: number;
}

/** One wave of one game. It lasts until the next one starts. */
export interface WaveActivity extends WaveStart {
  /** Seconds from its start to the first build, upgrade or sale, or null if there was none. */
  readonly reaction: number | null;
  /** The number of builds, upgrades and sales. */
  readonly actions: number;
  /** The number of `lifelose` lines that name it. */
  readonly leaks: number;
}

/** One game, without its events. */
export interface GameActivity extends Omit<LoggedGame, "events"> {
  /** The time of every build, upgrade and sale, in order. */
  readonly actions: readonly number[];
  /** The waves that it reached, in order. */
  readonly waves: readonly WaveActivity[];
  /** The median of its waves' reactions, or null if there was none. */
  readonly reaction: number | null;
  /** The long stretches without a build, upgrade or sale. */
  readonly idle: readonly Stretch[];
}

/** Logs count in hundredths, and sums of those gather binary noise. */
export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000;
}

export function medianOrNull(values: readonly (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return known.length > 0 ? rounded(median(known)) : null;
}

/** The gaps of at least `minIdle` seconds between 0, the sorted times and the end. */
export function gapsBetween(times: Iterable<number>, end: number, minIdle: number): Stretch[] {
  const gaps: Stretch[] = [];
  let from = 0;
  for (const to of [...times, end]) {
    if (rounded(to - from) >= minIdle) gaps.push({ from, to });
    from = to;
  }
  return gaps;
}

function leaksByWave(events: readonly LogEvent[]): Map<number, number> {
  const leaks = new Map<number, number>();
  for (const event of events) if (event.type === "lifelose") leaks.set(event.wave, (leaks.get(event.wave) ?? 0) + 1);
  return leaks;
}

export function activityOf(game: LoggedGame, level: Level | undefined, minIdle: number): GameActivity {
  const { events: asLogged, ...facts } = game;
  const events = [...asLogged].sort((a, b) => a.time - b.time);
  const actions = events.filter(isAction).map(({ time }) => time);
  const leaks = leaksByWave(events);
  const starts = findWaveStarts({ ...game, events }, level);
  let passed = 0;
  const countBefore = (time: number): number => {
    while (passed < actions.length && actions[passed] < time) passed++;
    return passed;
  };
  const waves = starts.map((start, index): WaveActivity => {
    const first = countBefore(start.start);
    const count = countBefore(starts[index + 1]?.start ?? Infinity) - first;
    return {
      ...start,
      reaction: count > 0 ? rounded(actions[first] - start.start) : null,
      actions: count,
      leaks: leaks.get(start.wave) ?? 0,
    };
  });
  const reaction = medianOrNull(waves.map((wave) => wave.reaction));
  return { ...facts, actions, waves, reaction, idle: gapsBetween(actions, game.duration, minIdle) };
}

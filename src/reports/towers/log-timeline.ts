// The activity map: game time runs across and games run down, under a strip that sums them up.
// A few games get a row each. Many are merged into bands of similar length, so that the picture keeps its size.
import type { GameActivity, LevelActivity, LoggedGame } from "../../games/towers/index.js";
import { escapeHtml } from "../../support/escape.js";
import { formatCount } from "../../support/format.js";
import { legend } from "../page.js";

export interface TimelineGame extends GameActivity {
  readonly events: LoggedGame["events"];
}

const WIDTH = 1060;
const LEFT = 150;
const RIGHT = 54;
const STRIP = { top: 24, height: 64 };
const ROWS_TOP = STRIP.top + STRIP.height + 12;
const AXIS_HEIGHT = 40;
const ROW_HEIGHT = 20;
const BAND_HEIGHT = 9;
const MOST_ROWS = 40;
const MOST_BINS = 150;
const MOST_LABELS = 20;
const LONGEST_NAME = 18;
const ROUND_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200];
const NAME_ORDER = new Intl.Collator("en", { numeric: true });

const ACTS = "var(--c0)";
const IDLE = "var(--c4)";
const LEAK = "var(--bad)";
const HURRY = "var(--c3)";

const short = (value: number): number => Math.round(value * 100) / 100;
const roundStep = (span: number, most: number): number => ROUND_SECONDS.find((step) => span / step <= most) ?? span;

function text(x: number, y: number, anchor: "start" | "middle" | "end", words: string): string {
  return `<text x="${short(x)}" y="${short(y)}" text-anchor="${anchor}">${escapeHtml(words)}</text>`;
}

class Timeline {
  readonly #span: number;
  readonly binSeconds: number;

  constructor(games: readonly TimelineGame[]) {
    this.#span = games.reduce((longest, { duration }) => Math.max(longest, duration), 1);
    this.binSeconds = roundStep(this.#span, MOST_BINS);
  }

  x(time: number): number {
    return short(LEFT + (Math.min(time, this.#span) / this.#span) * (WIDTH - LEFT - RIGHT));
  }

  bar(from: number, to: number, y: number, height: number, fill: string, opacity = 1): string {
    const size = `width="${short(this.x(to) - this.x(from))}" height="${short(height)}"`;
    return `<rect x="${this.x(from)}" y="${short(y)}" ${size} fill="${fill}" opacity="${short(opacity)}"/>`;
  }

  /** Upright strokes. Those that fall on one pixel are drawn once. */
  strokes(times: readonly number[], y: number, height: number, style: string): string {
    const places = new Set(times.map((time) => Math.round(this.x(time))));
    return places.size > 0 ? `<path d="${[...places].map((x) => `M${x} ${y}v${height}`).join("")}" ${style}/>` : "";
  }

  /** For each bin of time, the share of these games in which the player acts. */
  shares(games: readonly TimelineGame[]): number[] {
    const bins = new Array<number>(Math.floor(this.#span / this.binSeconds) + 1).fill(0);
    for (const { actions } of games) for (const bin of new Set(actions.map((time) => Math.floor(time / this.binSeconds)))) bins[bin]++;
    return bins.map((count) => count / games.length);
  }

  bin(bin: number, y: number, height: number, opacity = 1): string {
    return this.bar(bin * this.binSeconds, (bin + 1) * this.binSeconds, y, height, ACTS, opacity);
  }

  axis(y: number): string[] {
    const step = roundStep(this.#span, MOST_LABELS);
    const times = Array.from({ length: Math.floor(this.#span / step) + 1 }, (_, index) => index * step);
    return [
      ...times.map((time) => text(this.x(time), y + 16, "middle", formatCount(time))),
      text(this.x(this.#span / 2), y + 34, "middle", "game seconds"),
    ];
  }
}

function strip(timeline: Timeline, games: readonly TimelineGame[], { idle, waves }: LevelActivity): string[] {
  const shares = timeline.shares(games);
  const peak = Math.max(...shares) || 1;
  const floor = STRIP.top + STRIP.height;
  const labelled = waves.filter((_, index) => index % Math.ceil(waves.length / MOST_LABELS) === 0);
  const starts = labelled.map(({ start }) => start);
  return [
    text(LEFT - 10, STRIP.top - 8, "end", "Wave"),
    text(LEFT - 10, floor - STRIP.height / 2 + 4, "end", `Games acting in ${timeline.binSeconds} s`),
    text(WIDTH - RIGHT + 8, STRIP.top + 10, "start", formatCount(Math.round(peak * games.length))),
    text(WIDTH - RIGHT + 8, floor, "start", "0"),
    ...idle.map(({ from, to }) => timeline.bar(from, to, STRIP.top, STRIP.height, IDLE, 0.25)),
    ...shares.flatMap((share, bin) =>
      share > 0 ? timeline.bin(bin, floor - (share / peak) * STRIP.height, (share / peak) * STRIP.height) : [],
    ),
    timeline.strokes(starts, STRIP.top - 4, STRIP.height + 4, 'stroke="var(--soft)" stroke-dasharray="2 3"'),
    `<path d="M${LEFT} ${floor}H${WIDTH - RIGHT}" stroke="var(--soft)"/>`,
    ...labelled.map(({ wave, start, estimated }) => text(timeline.x(start), STRIP.top - 8, "middle", `${estimated ? "~" : ""}${wave}`)),
  ];
}

function gameRow(timeline: Timeline, game: TimelineGame, y: number): string {
  const timesOf = (...types: string[]): number[] => game.events.filter(({ type }) => types.includes(type)).map(({ time }) => time);
  const letters = [...game.player];
  const name = letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : game.player;
  const starts = game.waves.map(({ start }) => start);
  const height = ROW_HEIGHT - 4;
  return [
    `<g><title>${escapeHtml([game.player, game.date?.replace("T", " "), game.file].filter(Boolean).join(", "))}</title>`,
    text(LEFT - 10, y + 12, "end", name),
    timeline.bar(0, game.duration, y, height, "var(--rule)", 0.5),
    ...game.idle.map(({ from, to }) => timeline.bar(from, to, y, height, IDLE, 0.25)),
    timeline.strokes(starts, y, height, 'stroke="var(--soft)" stroke-dasharray="2 2"'),
    timeline.strokes(game.actions, y, height, `stroke="${ACTS}" stroke-width="2.5"`),
    timeline.strokes(timesOf("call-wave", "speed"), y + 2, 0, `stroke="${HURRY}" stroke-width="6" stroke-linecap="square"`),
    timeline.strokes(timesOf("lifelose"), y + height - 3, 0, `stroke="${LEAK}" stroke-width="6" stroke-linecap="round"`),
    text(timeline.x(game.duration) + 8, y + 12, "start", game.outcome ?? ""),
    "</g>",
  ].join("");
}

function bands(timeline: Timeline, games: readonly TimelineGame[]): string[] {
  const sorted = [...games].sort((a, b) => b.duration - a.duration);
  const edge = (band: number): number => Math.round((band * games.length) / MOST_ROWS);
  const groups = Array.from({ length: MOST_ROWS }, (_, band) => sorted.slice(edge(band), edge(band + 1)));
  const rows = groups.flatMap((group, band) => {
    const y = ROWS_TOP + band * BAND_HEIGHT;
    const cells = timeline
      .shares(group)
      .flatMap((share, bin) => (share > 0 ? timeline.bin(bin, y, BAND_HEIGHT - 1, 0.1 + 0.9 * share) : []));
    return [timeline.bar(0, group[0].duration, y, BAND_HEIGHT - 1, "var(--rule)", 0.5), ...cells];
  });
  return [
    ...rows,
    text(LEFT - 10, ROWS_TOP + 10, "end", "Longest games"),
    text(LEFT - 10, ROWS_TOP + MOST_ROWS * BAND_HEIGHT, "end", "Shortest games"),
  ];
}

/** The picture with its legend, and a caption for it. */
export function activityMap(games: readonly TimelineGame[], level: LevelActivity): [html: string, caption: string] {
  const timeline = new Timeline(games);
  const merged = games.length > MOST_ROWS;
  const byPlayer = [...games].sort((a, b) => NAME_ORDER.compare(a.player, b.player) || NAME_ORDER.compare(a.date ?? "", b.date ?? ""));
  const rows = merged ? bands(timeline, games) : byPlayer.map((game, row) => gameRow(timeline, game, ROWS_TOP + row * ROW_HEIGHT));
  const bottom = ROWS_TOP + (merged ? MOST_ROWS * BAND_HEIGHT : games.length * ROW_HEIGHT);
  const parts = [...strip(timeline, games, level), ...rows, ...timeline.axis(bottom)].join("\n");
  const frame = `viewBox="0 0 ${WIDTH} ${bottom + AXIS_HEIGHT}" style="min-width:800px;max-height:none"`;
  const svg = `<div style="overflow-x:auto"><svg ${frame} role="img" aria-label="When players act">${parts}</svg></div>`;
  const keys: [string, string][] = [
    ["build, upgrade or sale", ACTS],
    ["idle stretch", `color-mix(in srgb, ${IDLE} 30%, transparent)`],
  ];
  if (!merged) keys.push(["life lost", LEAK], ["early call or change of speed", HURRY]);
  const layout = merged
    ? `${formatCount(games.length)} games in ${MOST_ROWS} bands by length. The stronger the blue, the more of a band's players act.`
    : "A row for each game, by player and date.";
  return [legend(keys) + svg, `${layout} Dashed lines are the starts of waves; the top strip shows their medians.`];
}

// What a study of a map comes to, in sentences.
import { formatRatio } from "../../bench/figures.js";
import { AGAINST } from "../../bench/routes/entrants.js";
import type { Result, Run } from "../../bench/run.js";
import { counted, formatBytes, formatCount, formatDuration } from "../../support/format.js";
import { formatNanoseconds, formatShare } from "./tables.js";

/** A smaller gain is within the noise of a timing, and not worth a change of code. */
const WORTHWHILE = 1.3;
const FRAME_NANOSECONDS = 1e9 / 60;

const timeOf = ({ nanoseconds = Number.NaN }: Result): number => nanoseconds;
const gainOver = (exact: Result, way: Result): number => timeOf(exact) / timeOf(way);

function onExact(exact: Result): string {
  const perFrame = Math.floor(FRAME_NANOSECONDS / timeOf(exact));
  const frame = perFrame > 0 ? `so a frame at 60 Hz holds ${formatCount(perFrame)}` : "which is more than a frame at 60 Hz";
  return `An exact route takes ${formatNanoseconds(timeOf(exact))} with no preparation, ${frame}.`;
}

function onApproximate(way: Result, exact: Result): string {
  const gain = gainOver(exact, way);
  if (gain < WORTHWHILE) return "{ approximate: true } gains little or nothing here.";
  const { mean = 0, worst = 0 } = way.routes?.excess ?? {};
  const price = `routes that cost ${formatShare(mean)} more on average and ${formatShare(worst)} more at worst`;
  return `{ approximate: true } is ${formatRatio(gain)} faster, for ${price}.`;
}

function onPrepared(way: Result, exact: Result): string {
  if (!way.routes?.prepared) return "prepare() keeps nothing on this map, under these rules, so its routes are the exact way's.";
  const gain = gainOver(exact, way);
  if (gain < WORTHWHILE) return "prepare() gains little or nothing here.";
  const milliseconds = way.phases[0].milliseconds;
  const costs = `${formatDuration(milliseconds)} and ${formatBytes(way.figures.memory - exact.figures.memory)}`;
  const payback = counted(Math.ceil((milliseconds * 1e6) / (timeOf(exact) - timeOf(way))), "route");
  const [edited, exactEdited] = [way, exact].map(({ routes }) => routes?.afterEditsNanoseconds);
  const lasting = edited && exactEdited ? ` After the edits the gain is ${formatRatio(exactEdited / edited)}.` : "";
  const speed = `prepare() makes exact routes ${formatRatio(gain)} faster.`;
  return `${speed} It takes ${costs}, and has paid for its time after ${payback}.${lasting}`;
}

function onPathfinder(theirs: Result, exact: Result, { failures }: Run): string {
  const speed = `Your pathfinder takes ${formatRatio(timeOf(theirs) / timeOf(exact))} the time of an exact, unprepared route.`;
  if (failures.some(({ name }) => name === theirs.name)) return `${speed} Its answers disagree with tilesim's.`;
  const { routes = 0, worst = 0 } = theirs.routes?.excess ?? {};
  if (routes === 0) return `${speed} All ${counted(theirs.items, "cost")} agree.`;
  const dearer = `${formatCount(routes)} of its ${counted(theirs.items, "route")}`;
  return `${speed} ${dearer} cost more than the cheapest, by up to ${formatShare(worst)}.`;
}

function recommendation(exact: Result, approximate?: Result, prepared?: Result): string {
  const bestExact = prepared?.routes?.prepared && gainOver(exact, prepared) >= WORTHWHILE ? prepared : exact;
  const forExact = bestExact === exact ? "Call findRoute as it is" : "Call prepare() once the map is loaded";
  const isWorthIt = approximate && gainOver(bestExact, approximate) >= WORTHWHILE;
  return `${forExact}${isWorthIt ? ", or pass { approximate: true } where a route need not be the very cheapest" : ""}.`;
}

/** The advice is about the largest part of the map that was studied. */
export function adviceOn(run: Run): string[] {
  const studied = run.results.filter(({ routes }) => routes);
  const size = Math.max(...studied.map(({ job }) => job.size));
  const [exact, approximate, prepared, theirs] = ["map", "map-approximate", "map-prepared", AGAINST].map((scene) =>
    studied.find(({ job }) => job.scene === scene && job.size === size),
  );
  if (!exact) return [];
  return [
    onExact(exact),
    approximate && onApproximate(approximate, exact),
    prepared && onPrepared(prepared, exact),
    ...run.notes,
    theirs && onPathfinder(theirs, exact, run),
    `Advice: ${recommendation(exact, approximate, prepared)}`,
  ].filter((sentence) => sentence !== undefined);
}

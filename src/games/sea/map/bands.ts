import { Pacer, type WorkOptions } from "../../../support/pacer.js";

/** A few milliseconds of the slowest pass over the map. */
const BAND_TILES = 2 ** 18;
const BAND_ITEMS = 128;

/** Visits 0 to `count` − 1 a run at a time, and lets the event loop run in between. */
export async function inRuns(
  count: number,
  runLength: number,
  work: WorkOptions,
  visit: (first: number, end: number) => void,
): Promise<void> {
  const pacer = new Pacer(work);
  for (let first = 0; first < count; first += runLength) {
    const end = Math.min(count, first + runLength);
    visit(first, end);
    await pacer.report(end / count);
  }
}

/** Visits the map a band of rows at a time, and lets the event loop run in between. */
export function inBands(
  { width, height }: { width: number; height: number },
  work: WorkOptions,
  visit: (firstRow: number, endRow: number) => void,
): Promise<void> {
  return inRuns(height, Math.ceil(BAND_TILES / width), work, visit);
}

/** Visits 0 to `count` − 1, and lets the event loop run now and then. */
export function forEachPaced(count: number, work: WorkOptions, visit: (item: number) => void): Promise<void> {
  return inRuns(count, BAND_ITEMS, work, (first, end) => {
    for (let item = first; item < end; item++) visit(item);
  });
}

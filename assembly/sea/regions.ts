// Islands and bodies of water, as runs: stretches of a row that are all land or all water.
// A map has some thirty tiles to a run, so this needs far less time and memory than a label for every tile.
import { Words } from "../support/words";
import { Axis } from "./waters";

/** As `labelRuns` lists them. */
@unmanaged
class LabelledRun {
  first: i32;
  end: i32;
  label: i32;

  @inline get next(): LabelledRun {
    return changetype<LabelledRun>(changetype<usize>(this) + offsetof<LabelledRun>());
  }
}

/** Runs are numbered in reading order. Regions are the islands and then the waters, each in the order of their first tiles. */
@unmanaged
class SeaRegions {
  width: i32;
  height: i32;
  islands: i32;
  /** By row, and one more: its first run. */
  firstRuns: Words;
  /** By run: the column after its last tile, and its region. */
  ends: Words;
  labels: Words;
  /** The first of each list that is not yet among the runs. */
  onLand: LabelledRun;
  atSea: LabelledRun;
}

export function seaRegionsBytes(height: i32, runs: i32): i32 {
  return offsetof<SeaRegions>() + (height + 1 + 2 * runs) * sizeof<i32>();
}

/** The list `onLand` ends with a run that starts on no tile. */
export function setUpSeaRegions(
  regions: SeaRegions,
  width: i32,
  height: i32,
  runs: i32,
  islands: i32,
  onLand: LabelledRun,
  atSea: LabelledRun,
): void {
  regions.width = width;
  regions.height = height;
  regions.islands = islands;
  regions.firstRuns = changetype<Words>(changetype<usize>(regions) + offsetof<SeaRegions>());
  regions.ends = regions.firstRuns.from(height + 1);
  regions.labels = regions.ends.from(runs);
  regions.onLand = onLand;
  regions.atSea = atSea;
}

/** The two lists cover the map between them, so each run starts where the last one, of either list, ended. */
export function interleaveRuns(regions: SeaRegions, firstRow: i32, endRow: i32): void {
  for (let y = firstRow; y < endRow; y++) {
    const row = y * regions.width;
    let run = regions.firstRuns.get(y);
    for (let tile = row; tile < row + regions.width; run++) {
      const isLand = regions.onLand.first === tile;
      const listed = isLand ? regions.onLand : regions.atSea;
      if (isLand) regions.onLand = listed.next;
      else regions.atSea = listed.next;
      tile = listed.end;
      regions.ends.set(run, tile - row);
      regions.labels.set(run, listed.label - 1 + (isLand ? 0 : regions.islands));
    }
    regions.firstRuns.set(y + 1, run);
  }
}

export function regionAt(regions: SeaRegions, x: i32, y: i32): i32 {
  let run = regions.firstRuns.get(y);
  for (let count = regions.firstRuns.get(y + 1) - run; count > 1; count -= count >> 1) {
    run += select(count >> 1, 0, regions.ends.get(run + (count >> 1) - 1) <= x);
  }
  return regions.labels.get(run);
}

/** Tiles come in rising order, so one that touches an island twice was the last to be added to it. */
function addToShore(regions: SeaRegions, region: i32, tile: i32, places: Words, tiles: Words): void {
  const lastAdded = places.from(regions.islands);
  if (region >= regions.islands || lastAdded.get(region) === tile) return;
  lastAdded.set(region, tile);
  if (changetype<usize>(tiles)) tiles.set(places.get(region), tile);
  places.set(region, places.get(region) + 1);
}

/**
 * Finds the ocean's tiles that share a side with each island. `places` holds, by island, where in `tiles` its next one goes, and then,
 * by island again, the last tile added. If `tiles` is 0, the places only count.
 */
export function listShores(regions: SeaRegions, ocean: i32, firstRow: i32, endRow: i32, places: Words, tiles: Words): void {
  const ends = regions.ends;
  const labels = regions.labels;
  for (let y = firstRow; y < endRow; y++) {
    const row = y * regions.width;
    const first = regions.firstRuns.get(y);
    const last = regions.firstRuns.get(y + 1) - 1;
    let above = regions.firstRuns.get(Axis.wrap(y - 1, regions.height));
    let below = regions.firstRuns.get(Axis.wrap(y + 1, regions.height));
    for (let run = first; run <= last; run++) {
      if (labels.get(run) !== ocean) continue;
      let x = run > first ? ends.get(run - 1) : 0;
      addToShore(regions, labels.get(run > first ? run - 1 : last), row + x, places, tiles);
      // In stretches over which neither the row above nor that below changes.
      for (const runEnd = ends.get(run); x < runEnd; ) {
        while (ends.get(above) <= x) above++;
        while (ends.get(below) <= x) below++;
        const end = min(runEnd, min(ends.get(above), ends.get(below)));
        if (min(labels.get(above), labels.get(below)) >= regions.islands) x = end;
        for (; x < end; x++) {
          addToShore(regions, labels.get(above), row + x, places, tiles);
          addToShore(regions, labels.get(below), row + x, places, tiles);
        }
      }
      addToShore(regions, labels.get(run < last ? run + 1 : first), row + x - 1, places, tiles);
    }
  }
}

// Which tiles connect. Each open tile has a label, and the tiles of one label connect by ordinary steps among themselves.
//
// A tile whose opening or closing may join or part large regions is remembered as a door. An open door has a label of its own, and
// a small union-find joins it with the labels around it. So opening or closing it again touches no other tile. Links join labels
// in the same way, whichever way they lead.
import { Words } from "../../support/words";
import { LINKS, OCCUPIED } from "../rules";
import { Terrain } from "../terrain";
import { Workspace } from "../workspace";

/** An open door's label is this bit and its spot. */
export const DOOR: u32 = 1 << 31;
/** Labelling this many tiles afresh takes about as long as one expansion. */
const TILES_PER_EXPANSION: i32 = 32;
const HASH_FACTOR: u32 = 0x9e3779b1;

/** A stretch of a row that is open: its first tile, and the tile after its last. */
@unmanaged
export class Run {
  first: i32;
  end: i32;
  label: u32;

  @inline plus(count: i32): Run {
    return changetype<Run>(changetype<usize>(this) + count * offsetof<Run>());
  }
}

@unmanaged
export class Regions {
  terrain: Terrain;
  /** A u32 per tile, and the highest in use apart from doors'. */
  labels: usize;
  lastLabel: u32;
  /** While labelling: the list of runs, where those of the top row end, and where those of the last row lie. */
  runs: Run;
  topRowEnd: Run;
  lastRow: Run;
  lastRowEnd: Run;
  /** While the labels are not current, they say nothing and edits are free. */
  current: bool;
  /** Tiles visited in mending labels since they were made, and in making and mending them ever. */
  mendingWork: i32;
  totalWork: f64;
  /** Expansions that searches have spent on goals out of reach, since the labels were last current. */
  wastedWork: i32;
  /** Spots. */
  doors: Words;
  doorCount: i32;
  doorCapacity: i32;
  /** The union-find: an open-addressed table of (label, parent) pairs. A mask of 0 means that nothing is joined. */
  joins: usize;
  joinMask: u32;
  joinsCurrent: bool;

  @inline static of(terrain: Terrain): Regions {
    return changetype<Regions>(terrain.regions);
  }

  @inline label(spot: i32): u32 {
    return load<u32>(this.labels + (this.terrain.tile(spot) << 2));
  }
  @inline setLabel(spot: i32, label: u32): void {
    store<u32>(this.labels + (this.terrain.tile(spot) << 2), label);
  }

  /** As many expansions as labelling the map afresh is worth. */
  @inline get labellingWork(): i32 {
    return (this.terrain.width * this.terrain.height) / TILES_PER_EXPANSION;
  }

  /** The address of a label's pair, or of the empty one where it would go. */
  pairOf(label: u32): usize {
    let slot = (label * HASH_FACTOR) >> 8;
    while (true) {
      const pair = this.joins + ((slot++ & this.joinMask) << 3);
      if (load<u32>(pair) === label || load<u32>(pair) === 0) return pair;
    }
  }

  /** The label that stands for all those joined with this one. Paths are halved on the way; once they are flat, nothing is written. */
  group(label: u32): u32 {
    while (this.joinMask) {
      const pair = this.pairOf(label);
      if (load<u32>(pair) === 0) break;
      label = load<u32>(pair, 4);
      const above = this.pairOf(label);
      if (load<u32>(above) !== 0) store<u32>(pair, load<u32>(above, 4), 4);
    }
    return label;
  }
}

export const REGIONS_BYTES: i32 = offsetof<Regions>();

/** `runs` has room for three rows of runs, or if `labels` is 0, for all of the map's. */
export function openRegions(regions: Regions, terrain: Terrain, labels: usize, runs: Run, doors: Words, doorCapacity: i32): void {
  terrain.regions = changetype<usize>(regions);
  regions.terrain = terrain;
  regions.labels = labels;
  regions.runs = runs;
  regions.doors = doors;
  regions.doorCapacity = doorCapacity;
}

/** False if no route can lead from the start to this tile. With current labels and no rule that they miss, true means that one does. */
export function mayConnect(space: Workspace, start: i32, spot: i32): bool {
  const terrain = space.terrain;
  const regions = Regions.of(terrain);
  if (start === spot) return true;
  if (!terrain.entryCost(spot)) return false;
  if (!regions.current) return true;
  const label = regions.label(spot);
  const own = regions.label(start);
  if (own) return own === label || (regions.joinMask !== 0 && regions.group(own) === regions.group(label));
  // A blocked start can be left.
  for (const steps = space.steps.begin(terrain, start, false); steps.next(); ) {
    if (regions.group(regions.label(steps.other)) === regions.group(label)) return true;
  }
  return false;
}

export const APART: i32 = 0;
export const JOINED: i32 = 1;
const UNSURE: i32 = 2;

/** What current labels say of two tiles, units aside. With links, being sure takes one label and no forbidden step. */
export function connection(space: Workspace, start: i32, goal: i32): i32 {
  const terrain = space.terrain;
  const regions = Regions.of(terrain);
  const rules = terrain.rules;
  terrain.rules = rules & ~OCCUPIED;
  const possible = mayConnect(space, start, goal);
  terrain.rules = rules;
  if (!possible) return APART;
  if (start === goal || !(rules & LINKS)) return JOINED;
  return terrain.links.forbidding === 0 && regions.label(start) === regions.label(goal) ? JOINED : UNSURE;
}

/** How many expansions a search should take before it asks for current labels, which might show at once that it has no route. */
export function patienceWithoutLabels(terrain: Terrain): i32 {
  const regions = Regions.of(terrain);
  return regions.current ? i32.MAX_VALUE : max(0, regions.labellingWork - regions.wastedWork) + 1;
}

/** Many searches that each fail within their patience must also come to pay for labels. */
export function noteWastedWork(terrain: Terrain, work: f64): void {
  const regions = Regions.of(terrain);
  if (!regions.current) regions.wastedWork = <i32>min(<f64>regions.wastedWork + work, <f64>regions.labellingWork);
}

/** The tiles visited in making and mending labels. */
export function labelWork(regions: Regions): f64 {
  return regions.totalWork;
}

// Finds a route's corridor, in three passes over the gates:
//
//   EXPLORE   A* from the start, a district at a step. It finds the cost of the best way through the gates.
//   RETURN    From the ends of that search, a cell at a step. It turns back at a district's gate that lies on no way nearly as cheap.
//   MARK      From the start again. Each gate's cost onward is now known, so it follows just those ways, and marks their cells.
//
// A way through the gates is a little dearer than the route along it, by an amount that varies. So the corridor holds all that are
// within a slack of the best: it is narrow in a valley, and wide or forked where there is little to choose.
import { NO_SPOT, NORTH, Spot, WEST } from "../../geometry";
import { ARRIVED, DECLINED, OUT_OF_ROOM, PAUSED } from "../outcomes";
import { blockNumber, blocksOver } from "../sweeps/flood";
import { BUCKETS, Workspace } from "../workspace";
import { SURVEY_BYTES, Survey } from "./survey";
import { CELL, CELL_SIDE, Chart, cornerOf, DISTRICT, Gate, NO_WAY, partsOver, SLOTS } from "./table";

const EXPLORE: i32 = 0;
const RETURN: i32 = 1;
const MARK: i32 = 2;
const DONE: i32 = 3;

/** A gate has a label for each pass: the bits of its cost as an f32, but for the last two. */
const LABELS_BYTES: i32 = DONE * SLOTS * sizeof<u32>();
const QUEUED: u32 = 1;
/** The search came from the cell that holds the gate, and goes on into the one behind it. */
const GOES_BEHIND: u32 = 2;
const FLAGS: u32 = QUEUED | GOES_BEHIND;

/** A trip of so many steps gets one step of slack, on top of ROUNDING. A shorter one gets more, as a step is a greater share of it. */
const SLACK: f32 = 384;
/** The corridor holds the tiles this near to the start and the goal. */
const MARGIN: i32 = 4;
/** Covers what the districts' distances lose by rounding. */
const ROUNDING: f32 = 1.001;
/** A way through the gates that is this much over `maxCost` may still have a route within it. */
const DETOUR: f32 = 1.25;
/** A corridor is trusted if it has this many other cells for each tangled one. */
const TANGLE_WEIGHT: i32 = 12;
/** Surveying a cell takes about as long as so many expansions. */
const SURVEY_WORK: i32 = 128;

/** A gate of the start's cell or of an end's, with the cost between the two. */
@unmanaged
class Seed {
  next: Seed | null;
  gate: i32;
  within: i32;
  cost: f32;
}

/** Lies at the start of the arena, and is followed by a survey and the corridor: a bit for each block of the sweeps. */
@unmanaged
export class Scout {
  space: Workspace;
  pass: i32;
  /** Whether the sweeps search the corridor, and not the general search. */
  swept: bool;
  starts: Seed | null;
  ends: Seed | null;
  /** The cost of the best way so far, and the most that one of the corridor may cost. */
  best: f32;
  bound: f32;
  trust: i32;
  /** The current bucket's number, before the ring wraps it, and how many make a unit of cost. */
  floor: i32;
  bucketsPerCost: f32;

  @inline get survey(): Survey {
    return changetype<Survey>(changetype<usize>(this) + SCOUT_BYTES);
  }
  @inline get corridor(): usize {
    return changetype<usize>(this) + SCOUT_BYTES + SURVEY_BYTES;
  }
  @inline get done(): bool {
    return this.pass === DONE;
  }

  begin(space: Workspace): void {
    const terrain = space.terrain;
    const survey = this.survey;
    this.space = space;
    this.pass = EXPLORE;
    this.trust = 0;
    this.starts = this.ends = null;
    this.best = <f32>space.maxCost * DETOUR;
    // A bucket spans about three steps, and the ring a district of the dearest tiles.
    this.bucketsPerCost = 8 / <f32>(terrain.cheapest * 24 + terrain.dearest);
    survey.surveyed = 0;
    memory.fill(this.corridor, 0, scoutBytes(space) - SCOUT_BYTES - SURVEY_BYTES);
    const chart = survey.spreadFrom(space.start, space.start);
    for (let i = 0; i < chart.count; i++)
      this.starts = this.seed(this.starts, chart.gate(i), space.start, survey.distanceTo(chart.gate(i)));
    this.sow();
  }

  /** Returns ARRIVED once the corridor is marked, or DECLINED if the gates show no way, or cannot be trusted. */
  advance(): i32 {
    const space = this.space;
    while (!this.done) {
      const surveyed = this.survey.surveyed;
      this.survey.surveyed = 0;
      space.budget -= surveyed * SURVEY_WORK;
      space.totalScanned += surveyed * CELL_SIDE * CELL_SIDE;
      if (space.cramped) return OUT_OF_ROOM;
      if (space.overBudget) return PAUSED;
      const gate = space.pop();
      if (gate !== NO_SPOT) {
        this.expand(gate);
        continue;
      }
      const bucket = space.bucket;
      const more = space.advance();
      this.floor += (space.bucket - bucket) & (BUCKETS - 1);
      if (more && (this.pass !== EXPLORE || <f32>this.floor <= this.best * this.bucketsPerCost)) continue;
      if (!this.ends) return DECLINED;
      if (this.pass++ === EXPLORE) this.setBound();
      if (!this.done) this.sow();
    }
    return this.trust < 0 ? DECLINED : ARRIVED;
  }

  @inline holds(spot: i32): bool {
    const block = blockNumber(this.space.terrain, Spot.x(spot), Spot.y(spot));
    return ((<i32>load<u8>(this.corridor + (block >> 3)) >> (block & 7)) & 1) !== 0;
  }

  /** Marks the blocks under the corners of a square. */
  private mark(x: i32, y: i32, side: i32): void {
    const terrain = this.space.terrain;
    for (let i = 0; i < 4; i++) {
      const block = blockNumber(
        terrain,
        max(0, min(terrain.width - 1, x + (i & 1) * side)),
        max(0, min(terrain.height - 1, y + (i >> 1) * side)),
      );
      store<u8>(this.corridor + (block >> 3), <i32>load<u8>(this.corridor + (block >> 3)) | (1 << (block & 7)));
    }
  }

  private markCell(spot: i32): void {
    this.mark(Spot.x(spot) & -CELL_SIDE, Spot.y(spot) & -CELL_SIDE, CELL_SIDE - 1);
  }

  private markAround(spot: i32): void {
    this.mark(Spot.x(spot) - MARGIN, Spot.y(spot) - MARGIN, 2 * MARGIN);
  }

  private setBound(): void {
    const space = this.space;
    const terrain = space.terrain;
    const steps = <f32>terrain.steps(space.start, space.aimed);
    const costPerStep = min(this.best / steps, <f32>terrain.dearest);
    this.bound = this.best * ROUNDING + (SLACK / steps) * costPerStep;
    this.markAround(space.start);
    this.markAround(space.aimed);
  }

  private seed(next: Seed | null, gate: i32, within: i32, cost: f32): Seed | null {
    if (cost === Infinity) return next;
    const seed = changetype<Seed>(this.space.take(offsetof<Seed>()));
    seed.next = next;
    seed.gate = gate;
    seed.within = within;
    seed.cost = cost;
    return seed;
  }

  /** Begins a pass. */
  private sow(): void {
    const space = this.space;
    while (space.waiting) if (space.pop() === NO_SPOT) space.advance();
    this.floor = this.pass === EXPLORE ? <i32>(this.heuristic(space.start) * this.bucketsPerCost) : 0;
    space.bucket = this.floor & (BUCKETS - 1);
    let seed = this.pass === RETURN ? this.ends : this.starts;
    while (seed && !space.cramped) {
      this.offer(seed.gate, seed.cost, CELL, seed.within);
      seed = seed.next;
    }
  }

  @inline private heuristic(spot: i32): f32 {
    return <f32>this.space.heuristic(spot) / <f32>this.space.terrain.sidePrice;
  }

  /** The address of a gate's label in this pass. That of the pass before lies just below. */
  @inline private label(gate: i32): usize {
    return this.space.nodesOf(Spot.x(Gate.spot(gate)), Spot.y(gate), LABELS_BYTES) + ((Gate.slot(gate) * DONE + this.pass) << 2);
  }

  /** Offers a gate a way across the cell or district that holds the tile `within`. */
  private offer(gate: i32, cost: f32, level: i32, within: i32): void {
    const label = this.label(gate);
    const pass = this.pass;
    if (pass === MARK || (pass === RETURN && Gate.partsDistricts(gate))) {
      // A label that was never set has every bit set. That is NaN, which fails this too.
      if (!(cost + load<f32>(label - sizeof<u32>()) <= this.bound)) return;
    }
    if ((reinterpret<u32>(cost) | FLAGS) >= load<u32>(label)) return;
    store<u32>(label, (reinterpret<u32>(cost) & ~FLAGS) | QUEUED | (cornerOf(level, Gate.spot(gate) ^ within) ? 0 : GOES_BEHIND));
    if (pass === EXPLORE) cost += this.heuristic(Gate.spot(gate));
    // A gate beyond the ring is expanded early, and again if its cost falls.
    this.space.pushInto(gate, max(this.floor, min(this.floor + BUCKETS - 1, <i32>(cost * this.bucketsPerCost))));
  }

  private expand(gate: i32): void {
    const space = this.space;
    const label = load<u32>(this.label(gate));
    if (!(label & QUEUED)) return;
    store<u32>(this.label(gate), label ^ QUEUED);
    space.expanded++;
    const cost = reinterpret<f32>(label & ~FLAGS);
    const behind = space.terrain.beside(Gate.spot(gate), Gate.facesNorth(gate) ? NORTH : WEST);
    const within = label & GOES_BEHIND ? behind : Gate.spot(gate);

    const exploring = this.pass === EXPLORE;
    const mayLeap = exploring && Gate.partsDistricts(gate) && !this.nearsAim(DISTRICT, within);
    let level = mayLeap ? DISTRICT : CELL;
    let chart = this.survey.chartAt(level, within);
    if (chart.crowded) {
      level = CELL;
      chart = this.survey.chartAt(level, within);
    }
    if (this.pass === MARK) {
      this.markCell(Gate.spot(gate));
      this.markCell(behind);
      this.trust += chart.tangled ? -TANGLE_WEIGHT : 1;
    }
    if (exploring && level === CELL && this.nearsAim(CELL, within)) this.seekEnd(gate, cost, within);

    const count = chart.count;
    let own = -1;
    for (let index = 0; index < count; index++) own = select(index, own, chart.gate(index) === gate);
    // A full cell leaves a gate out, and an edit between slices can move one.
    if (own < 0) return;
    const returning = this.pass === RETURN;
    const first = returning ? chart.entry(count, 0, own) : chart.entry(count, own, 0);
    const stride = (returning ? count : 1) * sizeof<u16>();
    // Few offers are taken, and no processor can guess which. So they are sifted without a branch.
    let better = 0;
    for (let index = 0; index < count; index++) {
      const packed = <i32>load<u16>(first + index * stride);
      const offer = reinterpret<u32>(cost + Chart.unpack(packed)) | FLAGS;
      better |= (<i32>(offer < load<u32>(this.label(chart.gate(index)))) & <i32>(packed !== NO_WAY)) << index;
    }
    for (; better; better &= better - 1) {
      this.offer(chart.gate(ctz(better)), cost + Chart.unpack(load<u16>(first + ctz(better) * stride)), level, within);
    }
  }

  /** Whether the cell or district that holds a tile may also hold an end of the route. */
  private nearsAim(level: i32, spot: i32): bool {
    const space = this.space;
    const terrain = space.terrain;
    const half = 1 << (level - 1);
    const corner = cornerOf(level, spot);
    const columns = max(0, terrain.gapX(min(Spot.x(corner) + half, terrain.width), space.aimX) - half);
    const rows = max(0, terrain.gapY(min(Spot.y(corner) + half, terrain.height), space.aimY) - half);
    return terrain.hex ? max(columns, rows) <= space.rangeTiles : columns * columns + rows * rows <= space.rangeSquared;
  }

  /** Notes the cheapest way from a gate to an end within its cell. */
  private seekEnd(gate: i32, cost: f32, within: i32): void {
    const space = this.space;
    const survey = this.survey;
    let least: f32 = Infinity;
    survey.spreadFrom(gate, within);
    for (let y = survey.top; y < survey.top + survey.rows; y++) {
      if (space.terrain.gapY(y, space.aimY) > space.rangeTiles) continue;
      for (let x = survey.left; x < survey.left + survey.columns; x++) {
        if (space.terrain.distanceSquared(Spot.at(x, y), space.aimed) <= space.rangeSquared)
          least = min(least, survey.distanceTo(Spot.at(x, y)));
      }
    }
    this.ends = this.seed(this.ends, gate, within, least);
    this.best = min(this.best, cost + least);
  }
}

const SCOUT_BYTES: i32 = (offsetof<Scout>() + 63) & ~63;

export function scoutBytes(space: Workspace): i32 {
  return SCOUT_BYTES + SURVEY_BYTES + (partsOver(blocksOver(space.terrain.width) * blocksOver(space.terrain.height), 9) << 6);
}

// Plans and fills the landmark table of assembly/routes/landmarks.ts, and keeps it sound when costs fall.
import { MENDING_QUEUE_BYTES, ROW_PADDING } from "../../engine/generated/kernels.js";
import { Random } from "../../random/random.js";
import type { Pacer } from "../../support/pacer.js";
import { spotAt, type Terrain } from "../terrain.js";
import type { Budget } from "./budget.js";
import type { Survey } from "./survey.js";

/** Twice as many would spare a search only a tenth of its work. */
const LANES_ALONE = 16;
/** Beside a hierarchy, landmarks serve only the searches that it leaves to other methods. */
const LANES_IN_RESERVE = 8;
/** On a larger map that is not worth the seconds that it adds. */
const MAX_TILES_FOR_RESERVE = 2 ** 22;
/** The fewest lanes that pay for looking at them. A grid that searches by flooding is hard to beat, above all without a rim. */
const FEWEST_LANES = 3;
const FEWEST_LANES_TO_BEAT_FLOOD = { flat: 6, wrapped: 16 };
const LANE_BYTES = Uint16Array.BYTES_PER_ELEMENT;
const LANES_PER_VECTOR = 8;
const LANE_RANGE = 0xffff;
/** A few milliseconds of spreading. */
const SLICE_TILES = 100_000;
/** A front is about as long as the map's edge, unless it is very ragged. */
const FRONT_PER_EDGE_TILE = 32;
/** Twice each of these, times √2, is just over a whole number, so that rounding a diagonal down loses little. */
const DIAGONAL_SCALES = [14.5, 8.5, 5, 2.5];
/** The tiles that mending may change: a reserve, which every edit tops up by its own share. */
const MENDING_RESERVE = 10_000;
const MENDING_PER_EDIT = 100;
/** Landmarks are kept if they would steer more than one in ten of so many trips. */
const TRIAL_TRIPS = 200;
const DRAWS_PER_TILE = 100;
const LEAST_STEERED = 0.1;
const MENDINGS_PER_TRIAL = 256;
const GOLDEN_FRACTION = 0.618;

/** The finest scale at which a long route still fits a lane. */
function chooseScale({ width, height, wrapX, wrapY, moves, rules }: Terrain, { meanCost }: Survey): number {
  const [columns, rows] = [wrapX ? width / 2 : width, wrapY ? height / 2 : height];
  const span = moves === 8 ? Math.hypot(columns, rows) : columns + rows;
  // On a varied grid a route's steps cost less than the mean, which leaves room for detours.
  const finest = LANE_RANGE / (2 * span * (0.5 + 0.7 * meanCost));
  // Where every step costs a whole number, a finer scale than 1 adds nothing.
  const wholeScale = 1 / 2 ** Math.max(0, 32 - Math.clz32(1 / finest));
  if (moves !== 8 || rules.diagonalCost === 1) return wholeScale;
  // A whole scale takes up to 29% off a diagonal, which loses more than a lane that ends short of the far corner.
  return DIAGONAL_SCALES.find((scale) => scale <= finest) ?? (finest >= 1 ? Math.min(...DIAGONAL_SCALES) : wholeScale);
}

/** 0, 1/2, 1/4, 3/4, 1/8, … */
const halvings = (index: number): number => index && ((index & 1) + halvings(index >> 1)) / 2;

/** Where a lane's ray starts, as shares of the width and height. Landmarks serve best on the rim; a torus has none. */
function anchorOf({ wrapX, wrapY }: Terrain, lane: number, lanes: number): [number, number] {
  if (wrapX) return [lane / lanes, wrapY ? (lane * GOLDEN_FRACTION) % 1 : lane % 2];
  if (wrapY) return [lane % 2, lane / lanes];
  // The corners, then the middles of the edges, then their quarters, and so on.
  const along = halvings(lane >> 2);
  return [[along, 1, 1 - along, 0][lane % 4], [0, along, 1, 1 - along][lane % 4]];
}

export class Landmarks {
  pointer = 0;
  lanes = 0;
  readonly #terrain: Terrain;
  #mendingQueue = 0;
  #mendings = 0;
  #allowance = MENDING_RESERVE;

  constructor(
    readonly budget: Budget,
    terrain: Terrain,
  ) {
    this.#terrain = terrain;
  }

  /** Builds as many of the lanes as fit, each thread a lane at a time. False if too few do. */
  async build(survey: Survey, inReserve: boolean, pacer: Pacer): Promise<boolean> {
    const { budget } = this;
    const { kernels } = budget;
    const terrain = this.#terrain;
    const { width, height } = terrain;
    const frontBytes = kernels.frontBytes(this.#capacity);
    // One row more than the table has, for turning rows round.
    const fitting = Math.min(
      inReserve ? LANES_IN_RESERVE : LANES_ALONE,
      Math.floor((budget.room - frontBytes - height * ROW_PADDING) / (width * (height + 1) * LANE_BYTES)),
    );
    const lanes = fitting > LANES_PER_VECTOR ? fitting - (fitting % LANES_PER_VECTOR) : fitting;
    const toBeatFlood = FEWEST_LANES_TO_BEAT_FLOOD[terrain.wrapX || terrain.wrapY ? "wrapped" : "flat"];
    const steering = lanes >= (!terrain.rules.geometry.hex && kernels.suitsFlood(terrain.pointer) ? toBeatFlood : FEWEST_LANES);
    if (inReserve ? lanes < 1 || width * height > MAX_TILES_FOR_RESERVE : !steering) return false;

    this.lanes = lanes;
    const rowBytes = lanes * width * LANE_BYTES;
    const spareRow = budget.allocate(rowBytes);
    this.pointer = budget.allocate(kernels.landmarksBytes(lanes));
    kernels.openLandmarks(
      this.pointer,
      terrain.pointer,
      // What is left of the padding lets the last tile's lanes be stored as a whole vector.
      budget.allocate(height * (rowBytes + ROW_PADDING)),
      lanes,
      +steering,
      chooseScale(terrain, survey),
    );
    const fronts = budget.array(Uint32Array, Math.max(1, Math.min(budget.threads, lanes, Math.floor(budget.room / frontBytes))));
    for (let index = 0; index < fronts.length; index++) fronts[index] = budget.allocate(frontBytes);

    for (let first = 0; first < lanes; first += fronts.length) {
      const team = fronts.subarray(0, lanes - first);
      for (const [index, front] of team.entries()) this.#aim(front, first + index, lanes);
      for (let visited = 0; team.some((front) => kernels.isMoving(front)); visited += SLICE_TILES) {
        await pacer.report((first + team.length * Math.min(1, visited / survey.openTiles)) / (lanes + 1));
        await budget.run({ kernel: "advanceFront", tasks: team.length, args: [this.pointer, fronts.byteOffset, SLICE_TILES] }, {});
      }
    }
    await budget.run(
      { kernel: "interleaveLanes", tasks: height, threads: 1, args: [this.pointer, spareRow] },
      pacer.part(lanes / (lanes + 1), 1),
    );
    for (const block of [spareRow, ...fronts, fronts.byteOffset]) budget.free(block);
    this.#mendingQueue = budget.allocate(MENDING_QUEUE_BYTES);
    return true;
  }

  /** Call it after a tile has changed. False once they gain nothing any more. */
  noteEdit(spot: number, cheaper: boolean): boolean {
    this.#allowance = Math.min(MENDING_RESERVE, this.#allowance + MENDING_PER_EDIT);
    if (!cheaper) return true;
    // Half is kept back, so that one far-reaching edit leaves enough for the many that reach a few tiles.
    const changed = this.budget.kernels.mendLandmarks(this.pointer, this.#mendingQueue, spot, this.#allowance / 2);
    this.#allowance -= changed;
    this.#terrain.upkeep += changed;
    return ++this.#mendings % MENDINGS_PER_TRIAL !== 0 || this.gains();
  }

  /** Whether they would steer enough searches to be worth keeping. */
  gains(): boolean {
    const { costs, width } = this.#terrain;
    const random = new Random(0);
    const drawOpen = (): number => {
      let tile = random.int(costs.length);
      for (let tries = 0; !costs[tile] && tries < DRAWS_PER_TILE; tries++) tile = random.int(costs.length);
      return spotAt(tile % width, Math.floor(tile / width));
    };
    let steered = 0;
    for (let trip = 0; trip < TRIAL_TRIPS; trip++) steered += this.budget.kernels.landmarksGain(this.pointer, drawOpen(), drawOpen());
    return steered > TRIAL_TRIPS * LEAST_STEERED;
  }

  get #capacity(): number {
    return FRONT_PER_EDGE_TILE * (this.#terrain.width + this.#terrain.height);
  }

  /** A lane's ray runs to the opposite point of the rim, or once round an axis that wraps. */
  #aim(front: number, lane: number, lanes: number): void {
    const { width, height, wrapX, wrapY } = this.#terrain;
    const [x, y] = anchorOf(this.#terrain, lane, lanes);
    const steps = width + height;
    const stepX = ((wrapX ? 1 : 1 - 2 * x) * (width - 1)) / steps;
    const stepY = ((wrapY ? 1 : 1 - 2 * y) * (height - 1)) / steps;
    this.budget.kernels.aimFront(front, this.#capacity, lane, x * (width - 1), y * (height - 1), stepX, stepY, steps);
  }
}

// Checks that two contenders did the same work. A ratio between different answers would mean nothing.
import { TilesimError } from "../src/index.js";

export const DISAGREEMENT = "The answers disagree";

export function demand(holds: boolean, problem: () => string): void {
  if (!holds) throw new TilesimError("INVALID_STATE", `${DISAGREEMENT}: ${problem()}`);
}

export function demandEqual(what: string, ours: ArrayLike<number>, theirs: ArrayLike<number>, tolerance = 0): void {
  demand(ours.length === theirs.length, () => `${what} has ${ours.length} entries against ${theirs.length}.`);
  for (let i = 0; i < ours.length; i++) {
    const isClose = ours[i] === theirs[i] || Math.abs(ours[i] - theirs[i]) <= tolerance;
    if (!isClose) demand(false, () => `entry ${i} of ${what} is ${ours[i]} against ${theirs[i]}.`);
  }
}

/** A seam would jump by the field's whole spread, where neighbouring lines differ by a small part of it. */
const SEAM_ALLOWANCE = 2.5;
/** At one lattice size, simplex noise has finer features than Perlin's. */
const DETAIL_ALLOWANCE = 2.5;

/** Checks a square field's range and seams, and returns its mean step from tile to tile as a share of its spread. */
function detailOf(whose: string, values: Float32Array, wraps: boolean): number {
  const side = Math.sqrt(values.length);
  const steps = { inside: 0, acrossX: 0, acrossY: 0 };
  let squares = 0;
  for (let tile = 0; tile < values.length; tile++) {
    if (!(Math.abs(values[tile]) <= 1)) demand(false, () => `${whose} noise has the value ${values[tile]}.`);
    squares += values[tile] ** 2;
    if (tile % side > 0) steps.inside += Math.abs(values[tile] - values[tile - 1]);
    else steps.acrossX += Math.abs(values[tile] - values[tile + side - 1]);
    if (tile < side) steps.acrossY += Math.abs(values[tile] - values[values.length - side + tile]);
  }
  const step = steps.inside / (values.length - side);
  demand(!wraps || Math.max(steps.acrossX, steps.acrossY) / side <= SEAM_ALLOWANCE * step, () => `${whose} noise has a seam.`);
  return step / Math.sqrt(squares / values.length);
}

/**
 * Perlin and simplex noise are different functions, so this checks that both are in range, seamless if they wrap, and
 * about as detailed.
 */
export function demandLikeNoise(ours: Float32Array, theirs: Float32Array, wraps = true): void {
  const ratio = detailOf("the peer's", theirs, wraps) / detailOf("tilesim's", ours, wraps);
  demand(ratio <= DETAIL_ALLOWANCE && ratio >= 1 / DETAIL_ALLOWANCE, () => `the peer's noise has ${ratio} times the detail.`);
}

const SHARE_SEEN_BY_BOTH = 0.9;

/** The rules differ at the edges of shadows: rot.js sees a tile if it sees any part of it, and is not symmetric. */
export function demandLikeViews(views: readonly (readonly [ours: Uint32Array, theirs: ReadonlySet<number>])[]): void {
  const tiles = { ours: 0, theirs: 0, both: 0 };
  for (const [ours, theirs] of views) {
    tiles.ours += ours.length;
    tiles.theirs += theirs.size;
    for (const tile of ours) if (theirs.has(tile)) tiles.both++;
  }
  const isAlike = tiles.both >= SHARE_SEEN_BY_BOTH * Math.max(tiles.ours, tiles.theirs);
  demand(isAlike, () => `tilesim sees ${tiles.ours} tiles and the peer ${tiles.theirs}, with ${tiles.both} in common.`);
}

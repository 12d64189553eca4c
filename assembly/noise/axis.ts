// One map axis of one octave. The axis is laid in a plane (u, v) of the lattice, as a circle if it wraps and else as a line, so each
// of its tiles lies in one square of that plane. Whatever Perlin noise needs from that square's four corners is worked out here, once
// per tile of the axis and not once per tile of the map.
//
// Layout: a group per four tiles, holding four AxisCorners with a lane per tile. A corner's slot is given by the parity
// of its coordinates, so a corner that two neighbouring squares share stays in its slot.

export const LANES = 4;
export const CORNERS = 4;

@unmanaged
export class AxisCorner {
  /** The faded weight of the corner. */
  weight: v128;
  /** The weight times the tile's offset from the corner. */
  weightedU: v128;
  weightedV: v128;
  /** Odd, so that a product of two loses no bits. */
  hash: v128;
}

export const AXIS_GROUP_BYTES: i32 = CORNERS * offsetof<AxisCorner>();

const SERIES_TERMS = 48;
/** A line runs at 22.5° to the lattice. It then meets squares in every way, as a circle does, and no grid shows. */
const LINE_COSINE = 0.9238795325112867;
const LINE_SINE = 0.3826834323650898;
/** One lattice cell in 32.32 fixed point. */
const CELL: f64 = 4294967296;

export function axisCorner(group: usize, slot: i32): AxisCorner {
  return changetype<AxisCorner>(group + slot * offsetof<AxisCorner>());
}

/** The address of a tile's group, moved along to the tile's lane. */
export function laneOf(axis: usize, tile: u32): usize {
  return axis + (tile / LANES) * AXIS_GROUP_BYTES + (tile % LANES) * sizeof<f32>();
}

/** The Taylor series of the cosine (first power 0) or the sine (1), which gives the same bits everywhere. */
function series(angle: f64, firstPower: i32): f64 {
  let sum: f64 = 0;
  let term: f64 = firstPower ? angle : 1;
  for (let power = firstPower; power < SERIES_TERMS; power += 2) {
    sum += term;
    term *= (-angle * angle) / f64((power + 1) * (power + 2));
  }
  return sum;
}

function fade(t: f64): f64 {
  return t * t * t * (t * (t * 6 - 15) + 10);
}

function hashCorner(u: i32, v: i32, salt: u32): u32 {
  let hash: u32 = salt + u32(u) * 0x9e3779b1 + u32(v) * 0x7feb352d;
  hash = (hash ^ (hash >> 16)) * 0x85ebca6b;
  hash = (hash ^ (hash >> 13)) * 0xc2b2ae35;
  return (hash ^ (hash >> 16)) | 1;
}

function describeTile(lane: usize, squareU: i32, squareV: i32, insideU: f64, insideV: f64, salt: u32, amplitude: f64): void {
  const fadedU = inline.always(fade(insideU));
  const fadedV = inline.always(fade(insideV));
  for (let slot = 0; slot < CORNERS; slot++) {
    const farU = (squareU ^ slot) & 1;
    const farV = (squareV ^ (slot >> 1)) & 1;
    const weight = amplitude * abs(f64(1 - farU) - fadedU) * abs(f64(1 - farV) - fadedV);
    const corner = changetype<usize>(inline.always(axisCorner(lane, slot)));
    store<f32>(corner, f32(weight), offsetof<AxisCorner>("weight"));
    store<f32>(corner, f32(weight * (insideU - f64(farU))), offsetof<AxisCorner>("weightedU"));
    store<f32>(corner, f32(weight * (insideV - f64(farV))), offsetof<AxisCorner>("weightedV"));
    store<u32>(corner, inline.always(hashCorner(squareU + farU, squareV + farV, salt)), offsetof<AxisCorner>("hash"));
  }
}

/** Fills the table of an axis whose circle is `featureSize` tiles to a lattice cell. The table starts `origin` tiles round it. */
export function traceNoiseCircle(
  axis: usize,
  tiles: i32,
  origin: f64,
  featureSize: f64,
  centreU: f64,
  centreV: f64,
  salt: u32,
  amplitude: f64,
): void {
  const angle = (2 * Math.PI) / f64(tiles);
  const cosine = series(angle, 0);
  const sine = series(angle, 1);
  const firstLane = tiles - i32(i64(origin) % tiles);
  let u: f64 = 1 / (angle * featureSize);
  let v: f64 = 0;
  for (let tile = 0; tile < tiles; tile++) {
    const lane = inline.always(laneOf(axis, (firstLane + tile) % tiles));
    const squareU = floor(centreU + u);
    const squareV = floor(centreV + v);
    describeTile(lane, i32(i64(squareU)), i32(i64(squareV)), centreU + u - squareU, centreV + v - squareV, salt, amplitude);
    const turnedU = u * cosine - v * sine;
    v = u * sine + v * cosine;
    u = turnedU;
  }
}

function fixedPoint(cells: f64): i64 {
  return (i64(cells) << 32) + i64((cells - floor(cells)) * CELL);
}

/** The same for a stretch of an endless line. Whole numbers make each tile's place exact, however far out and in whichever window. */
export function traceNoiseLine(
  axis: usize,
  tiles: i32,
  origin: f64,
  featureSize: f64,
  centreU: f64,
  centreV: f64,
  salt: u32,
  amplitude: f64,
): void {
  for (let tile = 0; tile < tiles; tile++) {
    const u = fixedPoint(centreU) + (i64(origin) + tile) * fixedPoint(LINE_COSINE / featureSize);
    const v = fixedPoint(centreV) + (i64(origin) + tile) * fixedPoint(LINE_SINE / featureSize);
    describeTile(inline.always(laneOf(axis, tile)), i32(u >> 32), i32(v >> 32), f64(u32(u)) / CELL, f64(u32(v)) / CELL, salt, amplitude);
  }
}

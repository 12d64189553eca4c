// A flock's walls: a bit per tile, lowest bit first.
import { Geometry } from "../geometry/geometry.js";
import type { Shape } from "../geometry/shape.js";
import { TilesimError } from "../support/errors.js";
import type { Point } from "../support/map.js";

export const bitAt = (bits: Uint8Array, tile: number): number => (bits[tile >> 3] >> (tile & 7)) & 1;

export function setBit(bits: Uint8Array, tile: number, value: boolean): void {
  bits[tile >> 3] = (bits[tile >> 3] & ~(1 << (tile & 7))) | (+value << (tile & 7));
}

export function packBits(bytes: Uint8Array): Uint8Array {
  const bits = new Uint8Array(Math.ceil(bytes.length / 8));
  for (let i = 0; i < bytes.length; i++) if (bytes[i]) bits[i >> 3] |= 1 << (i & 7);
  return bits;
}

/** The open tiles that are the fewest steps from a tile. Empty if all others are walls. */
function nearestOpen(geometry: Geometry, bits: Uint8Array, from: Point): Point[] {
  const met = new Uint8Array(bits.length);
  setBit(met, geometry.tileOf(from), true);
  for (let ring = [from]; ring.length > 0; ) {
    const next: Point[] = [];
    for (const point of ring.flatMap((inner) => geometry.neighbours(inner))) {
      if (!bitAt(met, geometry.tileOf(point))) next.push(point);
      setBit(met, geometry.tileOf(point), true);
    }
    const open = next.filter((point) => !bitAt(bits, geometry.tileOf(point)));
    if (open.length > 0) return open;
    ring = next;
  }
  return [];
}

/** Deals the members on a tile out to the middles of the nearest open ones. */
export function evict(shape: Shape, bits: Uint8Array, from: Point, xs: Float32Array, ys: Float32Array): void {
  let open: Point[] | undefined;
  for (let member = 0, dealt = 0; member < xs.length; member++) {
    if (Math.floor(xs[member]) !== from.x || Math.floor(ys[member]) !== from.y) continue;
    open ??= nearestOpen(new Geometry({ width: shape.width, height: shape.height, wrap: shape.wrap }), bits, from);
    if (open.length === 0) throw new TilesimError("INVALID_STATE", `Member ${member} stands on the last open tile. Remove it first.`);
    const to = open[dealt++ % open.length];
    xs[member] = to.x + 0.5;
    ys[member] = to.y + 0.5;
  }
}

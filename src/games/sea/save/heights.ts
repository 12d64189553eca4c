// Heights are stored as their differences from a guess made from three neighbours. Those are mostly 0 or ±1, which deflate packs well.
// Each band of rows is packed alone, so that loading can pause between bands.
import { deflateSync, inflateSync } from "fflate";
import type { WorkOptions } from "../../../index.js";
import type { ByteReader } from "../../../support/bytes.js";
import { Pacer } from "../../../support/pacer.js";

/** Part of the format. */
const BAND_TILES = 2 ** 18;
/** No deflate stream unpacks to more than this many times its size. */
const BEST_RATIO = 1032;

const bandLength = (width: number): number => Math.ceil(BAND_TILES / width) * width;

function guess(heights: Uint8Array, tile: number, width: number): number {
  if (tile > width) return heights[tile - 1] + heights[tile - width] - heights[tile - width - 1];
  return tile > 0 ? heights[tile - 1] : 0;
}

export function packHeights(heights: Uint8Array, width: number): Uint8Array[] {
  const bands: Uint8Array[] = [];
  for (let first = 0; first < heights.length; first += bandLength(width)) {
    const differences = heights.slice(first, first + bandLength(width));
    for (let i = 0; i < differences.length; i++) differences[i] -= guess(heights, first + i, width);
    bands.push(deflateSync(differences, { level: 1 }));
  }
  return bands;
}

function readBand(reader: ByteReader, length: number): Uint8Array {
  const packed = reader.bytes("map");
  // Twice the length is more than any packer writes, and bounds the time that a hostile band can take.
  if (packed.length <= 2 * length + BEST_RATIO) {
    try {
      const band = inflateSync(packed, { out: new Uint8Array(length + 1) });
      if (band.length === length) return band;
    } catch {
      throw reader.damaged("its map cannot be unpacked");
    }
  }
  throw reader.damaged("its map has the wrong size");
}

export async function readHeights(reader: ByteReader, width: number, height: number, work: WorkOptions): Promise<Uint8Array> {
  if (reader.remaining * BEST_RATIO < width * height) throw reader.damaged("it is too short for its map");
  const pacer = new Pacer(work);
  const heights = new Uint8Array(width * height);
  for (let first = 0; first < heights.length; first += bandLength(width)) {
    const differences = readBand(reader, Math.min(bandLength(width), heights.length - first));
    for (let i = 0; i < differences.length; i++) heights[first + i] = differences[i] + guess(heights, first + i, width);
    await pacer.report((first + differences.length) / heights.length);
  }
  return heights;
}

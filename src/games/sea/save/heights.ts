// Heights are stored as their differences from a guess made from three neighbours. Nearly all fit in half a byte;
// the others leave a mark there and follow as whole bytes. Each band of rows is then deflated alone, so that loading can pause.
import { deflateSync, inflateSync } from "fflate";
import type { WorkOptions } from "../../../index.js";
import type { ByteReader } from "../../../support/bytes.js";
import { Pacer } from "../../../support/pacer.js";

/** Part of the format. */
const BAND_TILES = 2 ** 18;
const NIBBLE_BITS = 4;
/** Differences from −7 to 7 are stored as 0 to 14, and 15 is the mark. */
const BIAS = 7;
const MARK = 15;
/** No deflate stream unpacks to more than this many times its size. */
const BEST_RATIO = 1032;

const bandLength = (width: number): number => Math.ceil(BAND_TILES / width) * width;

function guess(heights: Uint8Array, tile: number, width: number): number {
  if (tile > width) return heights[tile - 1] + heights[tile - width] - heights[tile - width - 1];
  return tile > 0 ? heights[tile - 1] : 0;
}

function packBand(heights: Uint8Array, width: number, first: number, length: number): Uint8Array {
  let end = Math.ceil(length / 2);
  const band = new Uint8Array(end + length);
  for (let i = 0; i < length; i++) {
    const biased = heights[first + i] - guess(heights, first + i, width) + BIAS;
    const fits = biased >= 0 && biased < MARK;
    band[i >> 1] |= (fits ? biased : MARK) << (NIBBLE_BITS * (i & 1));
    if (!fits) band[end++] = heights[first + i];
  }
  // Long matches are rare here, and the least effort gives the smallest result.
  return deflateSync(band.subarray(0, end), { level: 1, mem: 0 });
}

export function packHeights(heights: Uint8Array, width: number): Uint8Array[] {
  const bands: Uint8Array[] = [];
  for (let first = 0; first < heights.length; first += bandLength(width)) {
    bands.push(packBand(heights, width, first, Math.min(bandLength(width), heights.length - first)));
  }
  return bands;
}

function inflateBand(reader: ByteReader, length: number): Uint8Array {
  const packed = reader.bytes("map");
  const room = 2 * length + BEST_RATIO;
  if (packed.length > room) throw reader.damaged("its map has the wrong size");
  try {
    return inflateSync(packed, { out: new Uint8Array(room) });
  } catch {
    throw reader.damaged("its map cannot be unpacked");
  }
}

function readBand(reader: ByteReader, heights: Uint8Array, width: number, first: number, length: number): void {
  const band = inflateBand(reader, length);
  let end = Math.ceil(length / 2);
  for (let i = 0; i < length; i++) {
    const biased = (band[i >> 1] >> (NIBBLE_BITS * (i & 1))) & MARK;
    heights[first + i] = biased === MARK ? band[end++] : guess(heights, first + i, width) + biased - BIAS;
  }
  if (end !== band.length) throw reader.damaged("its map has the wrong size");
}

export async function readHeights(reader: ByteReader, width: number, height: number, work: WorkOptions): Promise<Uint8Array> {
  if (2 * reader.remaining * BEST_RATIO < width * height) throw reader.damaged("it is too short for its map");
  const pacer = new Pacer(work);
  const heights = new Uint8Array(width * height);
  for (let first = 0; first < heights.length; first += bandLength(width)) {
    const length = Math.min(bandLength(width), heights.length - first);
    readBand(reader, heights, width, first, length);
    await pacer.report((first + length) / heights.length);
  }
  return heights;
}

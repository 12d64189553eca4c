// The map's size and seams, with which both saves of this folder start.
import type { ByteReader, ByteWriter } from "../support/bytes.js";
import { MAX_SIDE, WRAPS, type Wrap } from "../support/map.js";

interface MapShape {
  readonly width: number;
  readonly height: number;
  readonly wrap: Wrap;
}

export function writeShape(writer: ByteWriter, { width, height, wrap }: MapShape): void {
  for (const value of [width, height, WRAPS.indexOf(wrap)]) writer.uint(value);
}

export function readShape(reader: ByteReader): MapShape {
  return {
    width: reader.uint("width", 1, MAX_SIDE),
    height: reader.uint("height", 1, MAX_SIDE),
    wrap: WRAPS[reader.uint("wrap", 0, WRAPS.length - 1)],
  };
}

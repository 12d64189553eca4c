// A map's size, seams and kind of tile: checked, numbered for the kernels, and stored at the start of a save.
import type { ByteReader, ByteWriter } from "../support/bytes.js";
import { checkChoice } from "../support/checks.js";
import { TilesimError } from "../support/errors.js";
import { checkMapSize, HEX_LAYOUTS, type HexLayout, MAX_SIDE, WRAPS, type Wrap, wrappedAxes } from "../support/map.js";

export { HEX_LAYOUTS, type HexLayout };

export interface Shape {
  readonly width: number;
  readonly height: number;
  readonly wrap: Wrap;
  readonly hex?: HexLayout;
}

export const shiftsRows = (hex: HexLayout): boolean => hex === "odd-r" || hex === "even-r";

/** The number by which kernels and saves know a layout: 0 for squares. */
export const layoutNumber = (hex: HexLayout | undefined): number => (hex === undefined ? 0 : HEX_LAYOUTS.indexOf(hex) + 1);

/** Shifted and unshifted lines must go on alternating across a seam. */
function brokenSeam({ width, height, wrap, hex }: Shape): string | undefined {
  if (hex === undefined) return undefined;
  const { wrapX, wrapY } = wrappedAxes(wrap);
  const [wraps, axis, side, length, lines] = shiftsRows(hex)
    ? [wrapY, "y", "height", height, "rows"]
    : [wrapX, "x", "width", width, "columns"];
  if (!wraps || length % 2 === 0) return undefined;
  const reason = `every other one of the ${lines} is shifted, so two alike would meet`;
  return `"${hex}" hexes that wrap on ${axis} need an even ${side}, but it is ${length}: ${reason}`;
}

export function checkShape(shape: Shape): { wrapX: boolean; wrapY: boolean } {
  checkMapSize(shape.width, shape.height);
  if (shape.hex !== undefined) checkChoice("hex", shape.hex, HEX_LAYOUTS);
  const problem = brokenSeam(shape);
  if (problem) throw new TilesimError("INVALID_ARGUMENT", `${problem}.`);
  return wrappedAxes(shape.wrap);
}

/** Version 1 of each save has no place for the layout, so `withLayout` is for later ones. */
export function writeShape(writer: ByteWriter, { width, height, wrap, hex }: Shape, withLayout = false): void {
  for (const value of [width, height, WRAPS.indexOf(wrap)]) writer.uint(value);
  if (withLayout) writer.uint(layoutNumber(hex));
}

export function readShape(reader: ByteReader, withLayout = false): Shape {
  const width = reader.uint("width", 1, MAX_SIDE);
  const height = reader.uint("height", 1, MAX_SIDE);
  const wrap = WRAPS[reader.uint("wrap", 0, WRAPS.length - 1)];
  if (!withLayout) return { width, height, wrap };
  const shape = { width, height, wrap, hex: HEX_LAYOUTS[reader.uint("layout", 0, HEX_LAYOUTS.length) - 1] };
  const problem = brokenSeam(shape);
  if (problem) throw reader.damaged(problem);
  return shape;
}

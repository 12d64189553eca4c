// How the tiles of a map join, for squares and hexes: wrapping, neighbours and distances.
import { ALL_DIAGONALS, ALL_SIDES, DIRECTIONS, Direction, EAST_AND_WEST, NORTH_AND_SOUTH, SIDES } from "./directions";
import { Hex, SQUARES } from "./hex";
import { Line } from "./line";
import { NO_SPOT, Spot } from "./spot";

export const HEX_MOVES: i32 = 6;
export const NO_DIRECTION: i32 = -1;

/** The signed way from one coordinate to another, across the seam if that is shorter. */
export function wayBetween(from: i32, to: i32, side: i32, wraps: bool): i32 {
  const way = to - from;
  return wraps && 2 * abs(way) > side ? way + (way > 0 ? -side : side) : way;
}

@unmanaged
export class Geometry {
  width: i32;
  height: i32;
  wrapX: bool;
  wrapY: bool;
  /** SQUARES, or a layout of hexes. */
  hex: i32;
  /** 4, 6 or 8, and a bit for each of those directions. */
  moves: i32;
  directions: i32;

  setShape(width: i32, height: i32, wrapX: bool, wrapY: bool, hex: i32, moves: i32): void {
    this.width = width;
    this.height = height;
    // Wrapping a side of one tile would only join each tile with itself.
    this.wrapX = wrapX && width > 1;
    this.wrapY = wrapY && height > 1;
    this.hex = hex;
    this.moves = hex === SQUARES ? moves : HEX_MOVES;
    if (hex === SQUARES) this.directions = (1 << moves) - 1;
    else this.directions = ALL_DIAGONALS | (Hex.shiftsRows(hex) ? EAST_AND_WEST : NORTH_AND_SOUTH);
  }

  /** The directions in which tiles share a side. */
  @inline get sides(): i32 {
    return this.hex ? this.directions : ALL_SIDES;
  }

  @inline tile(spot: i32): i32 {
    return Spot.y(spot) * this.width + Spot.x(spot);
  }
  @inline spot(tile: i32): i32 {
    return Spot.at(tile % this.width, tile / this.width);
  }

  /** Brings a column that is at most one map off back onto the map, or gives -1. */
  @inline column(x: i32): i32 {
    if (<u32>x < <u32>this.width) return x;
    return this.wrapX ? (x < 0 ? x + this.width : x - this.width) : -1;
  }
  @inline row(y: i32): i32 {
    if (<u32>y < <u32>this.height) return y;
    return this.wrapY ? (y < 0 ? y + this.height : y - this.height) : -1;
  }

  /** The spot at coordinates that may need wrapping, or NO_SPOT off the map. */
  wrapped(x: i32, y: i32): i32 {
    x = this.column(x);
    y = this.row(y);
    return (x | y) < 0 ? NO_SPOT : Spot.at(x, y);
  }

  /** Whether a tile is at least `margin` tiles from every edge. */
  @inline inland(x: i32, y: i32, margin: i32): bool {
    return ((x - margin) | (y - margin) | (this.width - 1 - margin - x) | (this.height - 1 - margin - y)) >= 0;
  }

  /** The neighbour in a direction, or NO_SPOT off the map. */
  beside(spot: i32, direction: i32): i32 {
    let stepX = Direction.x(direction);
    let stepY = Direction.y(direction);
    if (this.hex && direction >= SIDES) {
      // A hex's diagonal goes only half a tile along its line.
      if (Hex.shiftsRows(this.hex)) stepX = (stepX + Hex.shift(this.hex, Spot.y(spot))) >> 1;
      else stepY = (stepY + Hex.shift(this.hex, Spot.x(spot))) >> 1;
    }
    return this.wrapped(Spot.x(spot) + stepX, Spot.y(spot) + stepY);
  }

  /** The first direction that leads from one tile to another, or NO_DIRECTION if they are not neighbours. */
  directionTo(from: i32, to: i32): i32 {
    if (max(this.gapX(Spot.x(from), Spot.x(to)), this.gapY(Spot.y(from), Spot.y(to))) > 1) return NO_DIRECTION;
    for (let left = this.directions; left; left &= left - 1) if (this.beside(from, ctz(left)) === to) return ctz(left);
    return NO_DIRECTION;
  }

  /** Columns between two columns, the short way round. */
  @inline gapX(a: i32, b: i32): i32 {
    const gap = abs(a - b);
    return this.wrapX ? min(gap, this.width - gap) : gap;
  }
  @inline gapY(a: i32, b: i32): i32 {
    const gap = abs(a - b);
    return this.wrapY ? min(gap, this.height - gap) : gap;
  }

  /** The fewest steps between two tiles on open ground. */
  steps(from: i32, to: i32): i32 {
    if (this.hex) return Hex.steps(abs(this.linesAcross(from, to)), abs(this.halvesAlong(from, to)));
    return this.squareSteps(this.gapX(Spot.x(from), Spot.x(to)), this.gapY(Spot.y(from), Spot.y(to)));
  }

  @inline squareSteps(columns: i32, rows: i32): i32 {
    return this.moves === DIRECTIONS ? max(columns, rows) : columns + rows;
  }

  /** The square of the distance by which ranges are measured: a straight line over squares, and steps over hexes. */
  distanceSquared(from: i32, to: i32): i32 {
    const columns = this.hex ? this.steps(from, to) : this.gapX(Spot.x(from), Spot.x(to));
    const rows = this.hex ? 0 : this.gapY(Spot.y(from), Spot.y(to));
    return columns * columns + rows * rows;
  }

  /** The tile after so many steps of a straight line, the short way round. */
  alongLine(from: i32, to: i32, step: i32): i32 {
    if (this.hex) return this.alongHexLine(from, to, step);
    const wayX = wayBetween(Spot.x(from), Spot.x(to), this.width, this.wrapX);
    const wayY = wayBetween(Spot.y(from), Spot.y(to), this.height, this.wrapY);
    const steps = this.squareSteps(abs(wayX), abs(wayY));
    const x = Line.tile(Line.leading(Spot.x(from), wayX) + step * Line.slope(wayX, steps));
    return this.wrapped(x, Line.tile(Line.trailing(Spot.y(from), wayY) + step * Line.slope(wayY, steps)));
  }

  /** The hex after so many steps of a straight line. Such a line mixes two neighbouring directions, as a line of four moves does. */
  alongHexLine(from: i32, to: i32, step: i32): i32 {
    const lines = this.linesAcross(from, to);
    const halves = this.halvesAlong(from, to);
    const steps = Hex.steps(abs(lines), abs(halves));
    const steep = abs(lines) === steps;
    // Of a steep line, count the steps that lean forward along the shifted lines; of a shallow one, those that cross a line.
    const counted = Line.tile(Line.trailing(0, 1) + step * Line.slope(steep ? (steps + halves) >> 1 : abs(lines), steps));
    const crossed = (steep ? step : counted) * (lines < 0 ? -1 : 1);
    const gone = steep ? 2 * counted - step : (2 * step - counted) * (halves < 0 ? -1 : 1);
    const rows = Hex.shiftsRows(this.hex);
    const line = (rows ? Spot.y(from) : Spot.x(from)) + crossed;
    let place = (this.halves(from) + gone) >> 1;
    // A line down the map's ragged edge can lean off it. The hex on its other side is as near.
    if (!(rows ? this.wrapX : this.wrapY)) place = max(0, min(place, (rows ? this.width : this.height) - 1));
    return rows ? this.wrapped(place, line) : this.wrapped(line, place);
  }

  /** A hex's place along its line, in half tiles. */
  @inline halves(spot: i32): i32 {
    const rows = Hex.shiftsRows(this.hex);
    return 2 * (rows ? Spot.x(spot) : Spot.y(spot)) + Hex.shift(this.hex, rows ? Spot.y(spot) : Spot.x(spot));
  }

  @inline private halvesAlong(from: i32, to: i32): i32 {
    const rows = Hex.shiftsRows(this.hex);
    return wayBetween(this.halves(from), this.halves(to), 2 * (rows ? this.width : this.height), rows ? this.wrapX : this.wrapY);
  }

  @inline private linesAcross(from: i32, to: i32): i32 {
    if (Hex.shiftsRows(this.hex)) return wayBetween(Spot.y(from), Spot.y(to), this.height, this.wrapY);
    return wayBetween(Spot.x(from), Spot.x(to), this.width, this.wrapX);
  }
}

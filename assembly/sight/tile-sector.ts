// The general sector, which reads tile by tile and serves hexes and seams. A way from the viewer is so far `along` a line of tiles and
// so many lines `across`: columns and rows over squares, and half tiles and lines over hexes.
//
// Sight goes the shorter way round each wrapped axis, and both ways where they are equal.
import { Direction, HEX_MOVES, Hex, NO_SPOT, SIDES, Spot } from "../geometry";
import { Words } from "../support/words";
import { Sight } from "./sight";

/** A hex's neighbours in turn. */
const HEX_ALONG = memory.data<i8>([2, 1, -1, -2, -1, 1, 2, 1]);
const HEX_ACROSS = memory.data<i8>([0, 1, 1, 0, -1, -1, 0, 1]);
/** Farther than any way, on an axis that does not wrap. */
const NO_LAP: i32 = 1 << 20;
/** A cell is twice its tile number, plus 1 for a wall. One that is never seen is this, plus the same. */
const UNSEEN = -2;

@unmanaged
export class TileSector {
  sight: Sight;
  viewer: i32;
  lastDepth: i32;
  /** Whether the view may meet itself on the far side of a wrapped map. */
  laps: bool;
  /** Whether `along` runs down the map. */
  turned: bool;
  /** The length of the way round each axis. */
  lapAlong: i32;
  lapAcross: i32;
  viewerAlong: i32;
  viewerAcross: i32;
  alongPerDepth: i32;
  acrossPerDepth: i32;
  alongPerColumn: i32;
  acrossPerColumn: i32;

  static at(sight: Sight, viewer: i32): TileSector {
    const sector = changetype<TileSector>(sight.sector);
    const turned = !Hex.shiftsRows(sight.hex);
    const lapX = sight.wrapX ? sight.width : NO_LAP;
    const lapY = sight.wrapY ? sight.height : NO_LAP;
    sector.sight = sight;
    sector.viewer = viewer;
    sector.turned = turned;
    sector.lapAlong = (turned ? lapY : lapX) << i32(sight.hex !== 0);
    sector.lapAcross = turned ? lapX : lapY;
    sector.viewerAlong = sector.along(viewer);
    sector.viewerAcross = sector.across(viewer);
    return sector;
  }

  @inline get count(): i32 {
    return this.sight.hex ? HEX_MOVES : SIDES;
  }
  /** Columns run up to a slope of 1, from this one. */
  @inline get lowestSlope(): i32 {
    return this.sight.hex ? 0 : -1;
  }

  along(spot: i32): i32 {
    return this.sight.hex ? this.sight.halves(spot) : Spot.x(spot);
  }
  @inline across(spot: i32): i32 {
    return this.turned ? Spot.x(spot) : Spot.y(spot);
  }

  aim(index: i32): void {
    const hex = this.sight.hex;
    this.alongPerDepth = hex ? load<i8>(index, HEX_ALONG) : Direction.x(index);
    this.acrossPerDepth = hex ? load<i8>(index, HEX_ACROSS) : Direction.y(index);
    this.alongPerColumn = hex ? load<i8>(index + 2, HEX_ALONG) : -this.acrossPerDepth;
    this.acrossPerColumn = hex ? load<i8>(index + 2, HEX_ACROSS) : this.alongPerDepth;
  }

  /** NO_SPOT off the map, and more than `beyond` past half way round. */
  spotAt(depth: i32, column: i32, beyond: i32): i32 {
    const along = depth * this.alongPerDepth + column * this.alongPerColumn;
    const across = depth * this.acrossPerDepth + column * this.acrossPerColumn;
    if (2 * (abs(along) - beyond) > this.lapAlong || 2 * abs(across) > this.lapAcross) return NO_SPOT;
    const place = (this.viewerAlong + along) >> i32(this.sight.hex !== 0);
    const line = this.viewerAcross + across;
    return this.sight.wrapped(select(line, place, this.turned), select(place, line, this.turned));
  }

  @inline firstColumn(depth: i32): i32 {
    return -this.sight.halfWidths.get(depth);
  }
  @inline lastColumn(depth: i32): i32 {
    return this.sight.halfWidths.get(depth);
  }

  /** A line to a hex half way round can pass over one that is half a tile farther. */
  blocks(depth: i32, column: i32): bool {
    const spot = this.spotAt(depth, column, 1);
    return spot === NO_SPOT || this.sight.isOpaque(this.sight.tile(spot));
  }

  /** Reads a stretch of a row, and gives its cells by column. */
  row(depth: i32, first: i32, last: i32): Words {
    const sight = this.sight;
    const row = sight.cells.from(-first);
    // Away from the edges, tile numbers repeat their steps every two columns.
    const worked = sight.inland(Spot.x(this.viewer), Spot.y(this.viewer), depth) ? min(first + 2, last) : last;
    for (let column = first; column <= worked; column++) {
      const spot = this.spotAt(depth, column, 0);
      const tile = sight.tile(spot);
      row.set(column, spot === NO_SPOT ? UNSEEN + i32(this.blocks(depth, column)) : 2 * tile + i32(sight.isOpaque(tile)));
    }
    const twoColumns = (row.get(first + 2) >> 1) - (row.get(first) >> 1);
    for (let column = worked + 1; column <= last; column++) {
      const tile = (row.get(column - 2) >> 1) + twoColumns;
      row.set(column, 2 * tile + i32(sight.isOpaque(tile)));
    }
    return row;
  }

  @inline isWall(row: Words, column: i32): bool {
    return (row.get(column) & 1) !== 0;
  }

  @inline find(row: Words, column: i32, last: i32, wall: bool): i32 {
    while (column <= last && this.isWall(row, column) !== wall) column++;
    return column;
  }

  name(sight: Sight, row: Words, depth: i32, first: i32, last: i32): void {
    for (let column = first; column <= last; column++) {
      const cell = row.get(column);
      if (cell < 0) continue;
      // Inside a stretch, a clear tile is in no other sector, and all the walls beside it are lit.
      if (cell & 1) nameOnce(sight, cell >> 1);
      else if (column > first && column < last && !this.laps) sight.add(cell >> 1);
      else {
        nameOnce(sight, cell >> 1);
        if (sight.hex) this.nameWallsBeside(sight, sight.spot(cell >> 1), depth);
      }
    }
  }

  /** A wall of hexes is ragged, and its teeth would hide its recesses. So a clear hex shows the walls beside it that are no nearer. */
  private nameWallsBeside(sight: Sight, spot: i32, depth: i32): void {
    if (!mayTouchWall(sight, spot)) return;
    for (let left = sight.directions; left; left &= left - 1) {
      const wall = sight.beside(spot, ctz(left));
      if (wall === NO_SPOT || !sight.isOpaque(sight.tile(wall))) continue;
      const steps = sight.steps(this.viewer, wall);
      if (steps >= depth && steps <= this.lastDepth) nameOnce(sight, sight.tile(wall));
    }
  }
}

function mayTouchWall(sight: Sight, spot: i32): bool {
  if (!sight.inland(Spot.x(spot), Spot.y(spot), 1)) return true;
  const left = sight.tile(spot) - 1;
  return ((sight.byRows.from(left - sight.width) | sight.byRows.from(left) | sight.byRows.from(left + sight.width)) & 0b111) !== 0;
}

export function nameOnce(sight: Sight, tile: i32): void {
  if (sight.named.from(tile) & 1) return;
  sight.named.set(tile, 1);
  sight.add(tile);
}

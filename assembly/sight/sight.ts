// The opacity mask, and the room that a view is worked out in. The arrays follow the record.
import { Geometry, Spot } from "../geometry";
import { Words } from "../support/words";

/** Tile numbers that a view may write past the longest row. */
export const VIEW_SLACK: i32 = 16;
/** Room for the record of a sector, of either kind. */
const SECTOR_BYTES = 96;

/** A bit per tile. */
@unmanaged
export class Bits {
  /** At least 56 bits from this one up. */
  @inline from(index: i32): u64 {
    return load<u64>(changetype<usize>(this) + (index >> 3)) >> (index & 7);
  }

  @inline set(index: i32, value: i32): void {
    const at = changetype<usize>(this) + (index >> 3);
    store<u8>(at, (i32(load<u8>(at)) & ~(1 << (index & 7))) | (value << (index & 7)));
  }
}

/** The light between two slopes, as it leaves a row. */
@unmanaged
export class Beam {
  low: i64;
  high: i64;
  depth: i32;

  @inline plus(count: i32): Beam {
    return changetype<Beam>(changetype<usize>(this) + count * BEAM_BYTES);
  }

  @inline push(depth: i32, low: i64, high: i64): Beam {
    this.depth = depth;
    this.low = low;
    this.high = high;
    return this.plus(1);
  }
}

const BEAM_BYTES = 24;

@unmanaged
export class Sight extends Geometry {
  /** A byte per tile, and the same as bits: row by row, and column by column. */
  opaque: usize;
  byRows: Bits;
  byColumns: Bits;
  /** The tiles in the answer so far, where one could be met twice. It is empty between calls. */
  named: Bits;
  sector: usize;
  /** A stack. Each wall's shadow is wider than a tile at the last depth, so there are fewer beams than tiles in that row. */
  beams: Beam;
  /** By depth: the last column in range, for the squared radius `tabled`. */
  halfWidths: Words;
  tabled: i32;
  /** Room for the longest row of a TileSector. */
  cells: Words;
  /** The answer holds `room` tile numbers and one more row. Past that, they are only counted. */
  answer: Words;
  room: i32;
  count: i32;

  @inline isOpaque(tile: i32): bool {
    return load<u8>(this.opaque + tile) !== 0;
  }

  @inline add(tile: i32): void {
    this.end.set(0, tile);
    this.count++;
  }

  @inline get end(): Words {
    return this.answer.from(min(this.count, this.room));
  }
}

function bitsBytes(tiles: i32): i32 {
  return ((tiles >> 6) + 1) << 3;
}

export function sightBytes(width: i32, height: i32): i32 {
  const depths = width + height + 2;
  return offsetof<Sight>() + SECTOR_BYTES + depths * (2 * BEAM_BYTES + 3 * sizeof<i32>()) + 3 * bitsBytes(width * height);
}

export function setUpSight(sight: Sight, width: i32, height: i32, wrapX: bool, wrapY: bool, hex: i32, opaque: usize): void {
  const depths = width + height + 2;
  const bits = bitsBytes(width * height);
  sight.setShape(width, height, wrapX, wrapY, hex, 4);
  sight.opaque = opaque;
  sight.sector = changetype<usize>(sight) + offsetof<Sight>();
  sight.beams = changetype<Beam>(sight.sector + SECTOR_BYTES);
  sight.halfWidths = changetype<Words>(sight.beams.plus(2 * depths));
  sight.cells = sight.halfWidths.from(depths);
  const planes = changetype<usize>(sight.cells.from(2 * depths));
  sight.byRows = changetype<Bits>(planes);
  sight.byColumns = changetype<Bits>(planes + bits);
  sight.named = changetype<Bits>(planes + 2 * bits);
}

export function setOpaque(sight: Sight, spot: i32, opaque: i32): void {
  store<u8>(sight.opaque + sight.tile(spot), opaque);
  sight.byRows.set(sight.tile(spot), opaque);
  sight.byColumns.set(Spot.x(spot) * sight.height + Spot.y(spot), opaque);
}

/** Takes in the bytes that the façade has copied. */
export function packOpaque(sight: Sight): void {
  for (let y = 0, tile = 0; y < sight.height; y++) {
    for (let x = 0; x < sight.width; x++, tile++) if (sight.isOpaque(tile)) setOpaque(sight, Spot.at(x, y), 1);
  }
}

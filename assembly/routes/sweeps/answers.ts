// From a finished flood to a flow field's answers, row by row. Each tile takes the first of its cheapest steps, and that price is
// turned back into a cost. Tiles with marks, and those at a seam, are answered one at a time.
import { DIRECTIONS, Direction, Hex, NO_DIRECTION, SIDES, Spot } from "../../geometry";
import { Field, NO_TILE } from "../field";
import { BLOCKED, LINKS, OCCUPIED, STOPS } from "../rules";
import { MARK_BLOCKED, Terrain } from "../terrain";
import { Workspace } from "../workspace";
import { Block, Flood, NO_PRICE } from "./flood";
import { DIAGONAL_PRICE, hasRootTwo, SIDE_PRICE } from "./ground";
import { CELL, forget, Lanes, LINE, LINES, ORIGIN, PITCH, UNREACHED, VECTOR } from "./plane";

/** The strips that a row has, with a cell for each tile: its label, its label plus its surcharge, and the corner below its right. */
const LABELS: i32 = 0;
const SLANTS: i32 = 1;
const CORNERS: i32 = 2;
const STRIPS_OF_ROW: i32 = 3;
/** Three rows are kept. After them come a strip that closes no step, and one that closes those of every odd tile. */
const OPEN_STRIP: i32 = 3 * STRIPS_OF_ROW;
const STRIPS: i32 = OPEN_STRIP + 2;

/** A tag holds a step's place in the order of ties, above the difference that it makes to the tile's number. */
const RANK_SHIFT: i32 = 27;
const NO_DIFFERENCE: i32 = 1 << (RANK_SHIFT - 1);

/** A step that the tiles of a row can take. The strips are shifted, so that a tile's own column gives the cells for its step. */
@unmanaged
class Choice {
  offers: usize;
  closed: usize;
  tag: i32;
}

class Decode {
  /** The costs of two prices. DIAGONAL_PRICE² is -1 modulo SIDE_PRICE, which splits a price into its two whole sums again. */
  @inline static costs(prices: v128, rootTwo: bool): v128 {
    if (!rootTwo) return f64x2.mul(prices, f64x2.splat(0.5));
    const perSide = f64x2.splat(1.0 / SIDE_PRICE);
    const turns = f64x2.mul(prices, f64x2.splat(2 * SIDE_PRICE - DIAGONAL_PRICE));
    const whole = f64x2.floor(f64x2.mul(f64x2.add(turns, f64x2.splat(0.5)), perSide));
    const diagonals = f64x2.sub(turns, f64x2.mul(whole, f64x2.splat(SIDE_PRICE)));
    const sides = f64x2.nearest(f64x2.mul(f64x2.sub(prices, f64x2.mul(diagonals, f64x2.splat(DIAGONAL_PRICE))), perSide));
    return f64x2.add(sides, f64x2.mul(diagonals, f64x2.splat(Math.SQRT2)));
  }
}

function stripBytes(terrain: Terrain): i32 {
  return (terrain.width * CELL + 4 * LINE) & -LINE;
}

@unmanaged
export class Answers {
  space: Workspace;
  field: Field;
  flood: Flood;
  rowsDone: i32;
  strips: usize;
  stripBytes: i32;
  choices: usize;
  choicesEnd: usize;

  static bytes(terrain: Terrain): usize {
    return 3 * LINE + STRIPS * stripBytes(terrain);
  }

  static open(space: Workspace, field: Field, flood: Flood): Answers {
    const address = space.take(Answers.bytes(space.terrain));
    const answers = changetype<Answers>(address);
    answers.space = space;
    answers.field = field;
    answers.flood = flood;
    answers.rowsDone = 0;
    answers.choices = address + LINE;
    answers.stripBytes = stripBytes(space.terrain);
    forget(address + 3 * LINE, STRIPS * answers.stripBytes);
    // A strip has a margin before its first tile.
    answers.strips = address + 4 * LINE;
    for (let at = -LINE; at < answers.stripBytes - LINE; at += CELL) {
      store<i32>(answers.strips + OPEN_STRIP * answers.stripBytes + at, 0);
      store<i32>(answers.strips + (OPEN_STRIP + 1) * answers.stripBytes + at, at & CELL ? UNREACHED : 0);
    }
    return answers;
  }

  answerRow(): void {
    const space = this.space;
    const terrain = space.terrain;
    const width = terrain.width;
    const y = this.rowsDone++;
    for (let row = y ? y + 1 : -1; row <= y + 1; row++) this.loadRow(row);
    this.listChoices(y);
    // The last 16 tiles may overlap those before them.
    for (let x = 0; x < width; x += LINES) this.answerSixteen(min(x, width - LINES), y);
    if (terrain.wrapX) {
      this.answerOne(Spot.at(0, y));
      this.answerOne(Spot.at(width - 1, y));
    }
    if (!space.has(BLOCKED | OCCUPIED | STOPS | LINKS) || !terrain.marks) return;
    for (let x = 0; x < width; x += LINES) {
      let marked = i8x16.bitmask(i8x16.ne(v128.load(terrain.marks + y * width + x), i8x16.splat(0)));
      for (; marked && x + ctz(marked) < width; marked &= marked - 1) this.answerOne(Spot.at(x + ctz(marked), y));
    }
  }

  /** Rows count from -1. */
  @inline private strip(row: i32, kind: i32): usize {
    return this.strips + (((row + 1) % 3) * STRIPS_OF_ROW + kind) * this.stripBytes;
  }

  private loadRow(row: i32): void {
    const terrain = this.space.terrain;
    const width = terrain.width;
    const y = terrain.row(row);
    const labels = this.strip(row, LABELS);
    for (let x = 0; x < width; x += PITCH) {
      const block: Block | null = y < 0 ? null : this.flood.find(x, y);
      const to = labels + x * CELL;
      if (!block) {
        forget(to, LINE);
        continue;
      }
      const from = block.labels + (y - block.top) * LINE;
      v128.store(to, v128.load(from));
      v128.store(to, v128.load(from, VECTOR), VECTOR);
      v128.store(to, v128.load(from, 2 * VECTOR), 2 * VECTOR);
      v128.store(to, v128.load(from, 3 * VECTOR), 3 * VECTOR);
    }
    store<i32>(labels + width * CELL, UNREACHED);
    if (terrain.moves !== DIRECTIONS) return;
    // Off the map no tile is reached, so it does not matter which costs are read there.
    const costs = terrain.costs + max(y, 0) * width;
    const below = terrain.costs + max(terrain.row(row + 1), 0) * width;
    const slants = this.strip(row, SLANTS);
    const corners = this.strip(row, CORNERS);
    const surcharge = i32x4.splat(this.flood.ground.surcharge);
    const closed = i32x4.splat(terrain.cornersNeeded ? UNREACHED : 0);
    for (let x = 0; x < width; x += 4) {
      const own = v128.load32_zero(costs + x);
      const falling = i8x16.min_u(own, v128.load32_zero(below + x, 1));
      const rising = i8x16.min_u(v128.load32_zero(below + x), v128.load32_zero(costs + x, 1));
      const walls = i32x4.eq(Lanes.widen(i8x16.min_u(falling, rising)), i32x4.splat(0));
      v128.store(corners + x * CELL, v128.and(walls, closed));
      v128.store(slants + x * CELL, i32x4.add(v128.load(labels + x * CELL), i32x4.mul(Lanes.widen(own), surcharge)));
    }
    store<i32>(slants + width * CELL, UNREACHED);
  }

  private addChoice(y: i32, stepX: i32, stepY: i32, kind: i32, closed: usize): void {
    const terrain = this.space.terrain;
    const choice = changetype<Choice>(this.choicesEnd);
    this.choicesEnd += offsetof<Choice>();
    const rank = <i32>(this.choicesEnd - this.choices) / offsetof<Choice>();
    choice.offers = this.strip(y + stepY, kind) + stepX * CELL;
    choice.closed = closed;
    choice.tag = (rank << RANK_SHIFT) + NO_DIFFERENCE + (max(terrain.row(y + stepY), 0) - y) * terrain.width + stepX;
  }

  private listChoices(y: i32): void {
    const terrain = this.space.terrain;
    const hex = terrain.hex;
    const open = this.strips + OPEN_STRIP * this.stripBytes;
    this.choicesEnd = this.choices;
    for (let left = terrain.directions; left; left &= left - 1) {
      const stepX = Direction.x(ctz(left));
      const stepY = Direction.y(ctz(left));
      if (ctz(left) < SIDES) this.addChoice(y, stepX, stepY, LABELS, open);
      else if (!hex) this.addChoice(y, stepX, stepY, SLANTS, this.strip(y + min(stepY, 0), CORNERS) + min(stepX, 0) * CELL);
      else if (Hex.shiftsRows(hex)) this.addChoice(y, (stepX + Hex.shift(hex, y)) >> 1, stepY, LABELS, open);
      else {
        for (let x = 0; x < 2; x++) this.addChoice(y, stepX, (stepY + Hex.shift(hex, x)) >> 1, LABELS, open + this.stripBytes + x * CELL);
      }
    }
  }

  private answerSixteen(first: i32, y: i32): void {
    const space = this.space;
    const field = this.field;
    const rootTwo = hasRootTwo(space.terrain);
    const labels = this.strip(y, LABELS);
    const unreached = i32x4.splat(UNREACHED);
    const infinity = f64x2.splat(Infinity);
    const lowest = f64x2.splat(field.lowestStart);
    const maxCost = f64x2.splat(space.maxCost);
    const row = y * space.terrain.width;
    for (let x = first; x < first + LINES; x += 4) {
      const at = x * CELL;
      const own = v128.load(labels + at);
      const missed = i32x4.eq(own, unreached);
      const costs = field.costs + ((row + x) << 3);
      const nexts = field.nexts + ((row + x) << 2);
      if (i32x4.all_true(missed)) {
        v128.store(costs, infinity);
        v128.store(costs, infinity, VECTOR);
        v128.store(nexts, missed);
        continue;
      }
      // A step must lead to a lower label, so that not even a field that was edited between slices has a loop.
      let best = v128.andnot(own, missed);
      let tag = i32x4.splat(0);
      for (let address = this.choices; address < this.choicesEnd; address += offsetof<Choice>()) {
        const choice = changetype<Choice>(address);
        const offer = i32x4.max_s(v128.load(choice.offers + at), v128.load(choice.closed + at));
        tag = i32x4.max_s(tag, v128.and(i32x4.gt_s(best, offer), i32x4.splat(choice.tag)));
        best = i32x4.min_s(best, offer);
      }
      const prices = i32x4.sub(best, i32x4.splat(ORIGIN));
      const stuck = i32x4.eq(tag, i32x4.splat(0));
      const low = f64x2.add(lowest, Decode.costs(f64x2.convert_low_i32x4_s(prices), rootTwo));
      const high = f64x2.add(lowest, Decode.costs(f64x2.convert_low_i32x4_s(v128.shuffle<u64>(prices, prices, 1, 1)), rootTwo));
      const none = v128.or(stuck, v128.shuffle<u32>(f64x2.gt(low, maxCost), f64x2.gt(high, maxCost), 0, 2, 4, 6));
      const tiles = i32x4.add(i32x4.splat(row + x - NO_DIFFERENCE), i32x4(0, 1, 2, 3));
      v128.store(costs, v128.bitselect(infinity, low, v128.shuffle<u32>(none, none, 0, 0, 1, 1)));
      v128.store(costs, v128.bitselect(infinity, high, v128.shuffle<u32>(none, none, 2, 2, 3, 3)), VECTOR);
      v128.store(nexts, v128.or(none, i32x4.add(tiles, v128.and(tag, i32x4.splat((1 << RANK_SHIFT) - 1)))));
    }
  }

  /** As in the general search, a portal wins a tie, and of several the one to the highest tile. */
  private answerOne(spot: i32): void {
    const space = this.space;
    const terrain = space.terrain;
    const flood = this.flood;
    const ownPrice = flood.priceAt(spot);
    let best = NO_PRICE;
    let next = NO_TILE;
    let byPortal = false;
    const steps = space.steps.begin(terrain, spot, false);
    while ((terrain.cost(spot) || terrain.mark(spot) & MARK_BLOCKED) && steps.next()) {
      const rest = flood.priceAt(steps.other);
      const price = rest + flood.ground.priceOf(steps.price);
      const tile = terrain.tile(steps.other);
      const isPortal = steps.direction === NO_DIRECTION;
      if (rest >= ownPrice || price > best || (price === best && (!isPortal || (byPortal && tile < next)))) continue;
      best = price;
      next = tile;
      byPortal = isPortal;
    }
    const cost = this.field.lowestStart + f64x2.extract_lane(Decode.costs(f64x2.splat(<f64>best), hasRootTwo(terrain)), 0);
    const within = next !== NO_TILE && cost <= space.maxCost;
    this.field.set(terrain.tile(spot), within ? cost : Infinity, within ? next : NO_TILE);
  }
}

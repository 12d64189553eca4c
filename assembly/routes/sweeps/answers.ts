// From a finished flood to a flow field's answers, row by row. Each tile takes the first of its cheapest steps, and that price is
// turned back into a cost. Tiles with marks, and those at a seam, are answered one at a time.
import { Direction, Hex, NO_DIRECTION, SIDES, Spot } from "../../geometry";
import { Field, NO_TILE } from "../field";
import { REMOVED } from "../links";
import { BLOCKED, LINKS, OCCUPIED, SLICED, STOPS } from "../rules";
import { MARK_BLOCKED } from "../terrain";
import { Flood, NO_PRICE } from "./flood";
import { DIAGONAL_PRICE, SIDE_PRICE } from "./ground";
import { CELL, Lanes, LINE, LINES, ORIGIN, UNREACHED, VECTOR } from "./plane";
import { BESTS, CORNERS, LABELS, NONE_CLOSED, ODD_CLOSED, SLANTS, Strips, TAGS } from "./strips";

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

/** The record, and its list of up to ten choices. */
const RECORD_BYTES: i32 = 2 * LINE;
const CHOICES_BYTES: i32 = 2 * LINE;

@unmanaged
export class Answers extends Strips {
  field: Field;
  rowsDone: i32;
  choices: usize;
  choicesEnd: usize;
  /** A price is so many times `side` and so many times `odd`, which costs `oddCost`. `odd` times `inverse` is 1 modulo `side`. */
  side: f64;
  odd: f64;
  oddCost: f64;
  inverse: f64;

  static open(field: Field, flood: Flood): Answers {
    const address = flood.space.take(RECORD_BYTES + CHOICES_BYTES);
    const answers = changetype<Answers>(address);
    const rootTwo = flood.ground.side === SIDE_PRICE;
    answers.layOut(flood);
    answers.field = field;
    answers.rowsDone = 0;
    answers.choices = address + RECORD_BYTES;
    answers.side = flood.ground.side;
    answers.odd = rootTwo ? DIAGONAL_PRICE : 1;
    answers.oddCost = rootTwo ? Math.SQRT2 : 0.5;
    answers.inverse = rootTwo ? 2 * SIDE_PRICE - DIAGONAL_PRICE : 1;
    return answers;
  }

  answerRow(): void {
    const space = this.flood.space;
    const terrain = space.terrain;
    const width = terrain.width;
    const y = this.rowsDone++;
    for (let row = y ? y + 1 : -1; row <= y + 1; row++) this.loadRow(row);
    if (this.flood.reachesRow(y)) {
      this.listChoices(y);
      this.chooseSteps(y);
      this.writeAnswers(y);
      if (space.has(SLICED)) this.answerStranded(y);
    } else this.field.cutOff(y * width, width);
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

  /** Splits two prices into their whole sums again, so that costs have the same bits as a route's. */
  @inline private costsOf(prices: v128, side: v128, perSide: v128, odd: v128, oddCost: v128, inverse: v128): v128 {
    const product = f64x2.mul(prices, inverse);
    const quotient = f64x2.floor(f64x2.mul(f64x2.add(product, f64x2.splat(0.5)), perSide));
    const odds = f64x2.sub(product, f64x2.mul(quotient, side));
    const sides = f64x2.nearest(f64x2.mul(f64x2.sub(prices, f64x2.mul(odds, odd)), perSide));
    return f64x2.add(sides, f64x2.mul(odds, oddCost));
  }

  private addChoice(y: i32, stepX: i32, stepY: i32, kind: i32, closed: usize): void {
    const terrain = this.flood.space.terrain;
    const choice = changetype<Choice>(this.choicesEnd);
    this.choicesEnd += offsetof<Choice>();
    const rank = <i32>(this.choicesEnd - this.choices) / offsetof<Choice>();
    choice.offers = this.stripOfRow(y + stepY, kind) + stepX * CELL;
    choice.closed = closed;
    choice.tag = (rank << RANK_SHIFT) + NO_DIFFERENCE + (max(terrain.row(y + stepY), 0) - y) * terrain.width + stepX;
  }

  private listChoices(y: i32): void {
    const terrain = this.flood.space.terrain;
    const hex = terrain.hex;
    const open = this.strip(NONE_CLOSED);
    this.choicesEnd = this.choices;
    for (let left = terrain.directions; left; left &= left - 1) {
      const stepX = Direction.x(ctz(left));
      const stepY = Direction.y(ctz(left));
      if (ctz(left) < SIDES) this.addChoice(y, stepX, stepY, LABELS, open);
      else if (!hex) this.addChoice(y, stepX, stepY, SLANTS, this.stripOfRow(y + min(stepY, 0), CORNERS) + min(stepX, 0) * CELL);
      else if (Hex.shiftsRows(hex)) this.addChoice(y, (stepX + Hex.shift(hex, y)) >> 1, stepY, LABELS, open);
      else {
        for (let x = 0; x < 2; x++) this.addChoice(y, stepX, (stepY + Hex.shift(hex, x)) >> 1, LABELS, this.strip(ODD_CLOSED) + x * CELL);
      }
    }
  }

  /** Finds the cheapest step of each of 16 tiles. It must lead to a lower label, so that no edit between slices can make a loop. */
  @inline private choose(at: usize, labels: usize, bests: usize, tags: usize): void {
    let a = v128.load(labels + at);
    let b = v128.load(labels + at, VECTOR);
    let c = v128.load(labels + at, 2 * VECTOR);
    let d = v128.load(labels + at, 3 * VECTOR);
    let tagA = i32x4.splat(0);
    let tagB = tagA;
    let tagC = tagA;
    let tagD = tagA;
    const reached = Lanes.leastOfLine(labels + at) !== UNREACHED;
    for (let address = this.choices, end = reached ? this.choicesEnd : 0; address < end; address += offsetof<Choice>()) {
      const choice = changetype<Choice>(address);
      const offers = choice.offers + at;
      const closed = choice.closed + at;
      const tag = i32x4.splat(choice.tag);
      const leastA = i32x4.min_u(a, v128.or(v128.load(offers), v128.load(closed)));
      const leastB = i32x4.min_u(b, v128.or(v128.load(offers, VECTOR), v128.load(closed, VECTOR)));
      const leastC = i32x4.min_u(c, v128.or(v128.load(offers, 2 * VECTOR), v128.load(closed, 2 * VECTOR)));
      const leastD = i32x4.min_u(d, v128.or(v128.load(offers, 3 * VECTOR), v128.load(closed, 3 * VECTOR)));
      tagA = i32x4.max_s(tagA, v128.and(i32x4.gt_s(a, leastA), tag));
      tagB = i32x4.max_s(tagB, v128.and(i32x4.gt_s(b, leastB), tag));
      tagC = i32x4.max_s(tagC, v128.and(i32x4.gt_s(c, leastC), tag));
      tagD = i32x4.max_s(tagD, v128.and(i32x4.gt_s(d, leastD), tag));
      a = leastA;
      b = leastB;
      c = leastC;
      d = leastD;
    }
    Lanes.storeLine(bests + at, a, b, c, d);
    Lanes.storeLine(tags + at, tagA, tagB, tagC, tagD);
  }

  private chooseSteps(y: i32): void {
    const labels = this.stripOfRow(y, LABELS);
    const bests = this.strip(BESTS);
    const tags = this.strip(TAGS);
    for (let at = 0, end = this.flood.space.terrain.width * CELL; at < end; at += LINE) this.choose(at, labels, bests, tags);
  }

  /** The loop has no branch, or V8 would make its constants afresh at each turn. */
  private writeAnswers(y: i32): void {
    const field = this.field;
    const space = this.flood.space;
    const width = space.terrain.width;
    const labels = this.stripOfRow(y, LABELS);
    const bests = this.strip(BESTS);
    const tags = this.strip(TAGS);
    const side = f64x2.splat(this.side);
    const perSide = f64x2.splat(1 / this.side);
    const odd = f64x2.splat(this.odd);
    const oddCost = f64x2.splat(this.oddCost);
    const inverse = f64x2.splat(this.inverse);
    const lowest = f64x2.splat(field.lowestStart);
    const maxCost = f64x2.splat(space.maxCost);
    const infinity = f64x2.splat(Infinity);
    const costs = field.costs + ((y * width) << 3);
    const nexts = field.nexts + ((y * width) << 2);
    let done = 0;
    do {
      // The last four tiles may overlap those before them.
      const x = min(done, width - 4);
      const at = x * CELL;
      const tag = v128.load(tags + at);
      const prices = i32x4.sub(v128.load(bests + at), i32x4.splat(ORIGIN));
      const highPrices = v128.shuffle<u64>(prices, prices, 1, 1);
      const low = f64x2.add(lowest, this.costsOf(f64x2.convert_low_i32x4_s(prices), side, perSide, odd, oddCost, inverse));
      const high = f64x2.add(lowest, this.costsOf(f64x2.convert_low_i32x4_s(highPrices), side, perSide, odd, oddCost, inverse));
      const stuck = v128.or(i32x4.eq(v128.load(labels + at), i32x4.splat(UNREACHED)), i32x4.eq(tag, i32x4.splat(0)));
      const none = v128.or(stuck, v128.shuffle<u32>(f64x2.gt(low, maxCost), f64x2.gt(high, maxCost), 0, 2, 4, 6));
      const tiles = i32x4.add(i32x4.splat(y * width + x - NO_DIFFERENCE), i32x4(0, 1, 2, 3));
      v128.store(costs + 2 * at, v128.bitselect(infinity, low, v128.shuffle<u32>(none, none, 0, 0, 1, 1)));
      v128.store(costs + 2 * at, v128.bitselect(infinity, high, v128.shuffle<u32>(none, none, 2, 2, 3, 3)), VECTOR);
      v128.store(nexts + at, v128.or(none, i32x4.add(tiles, v128.and(tag, i32x4.splat((1 << RANK_SHIFT) - 1)))));
      done += 4;
    } while (done < width);
  }

  /** A tile that has got dearer since it was swept can lift every offer to a neighbour above that one's label. */
  private answerStranded(y: i32): void {
    const labels = this.stripOfRow(y, LABELS);
    const tags = this.strip(TAGS);
    for (let x = 0, width = this.flood.space.terrain.width; x < width; x++) {
      if (<i32>(load<i32>(tags + x * CELL) === 0) & <i32>(load<i32>(labels + x * CELL) !== UNREACHED)) this.answerOne(Spot.at(x, y));
    }
  }

  private costOf(price: i64): f64 {
    const odds = <f64>((price * <i64>this.inverse) % <i64>this.side);
    return (<f64>price - odds * this.odd) / this.side + odds * this.oddCost;
  }

  /** As in the general search, a portal wins a tie, and of several the one to the highest tile. */
  private answerOne(spot: i32): void {
    const space = this.flood.space;
    const terrain = space.terrain;
    const flood = this.flood;
    const ownLabel = flood.labelAt(spot);
    let best = NO_PRICE;
    let next = NO_TILE;
    let byPortal = false;
    const steps = space.steps.begin(terrain, spot, false);
    while ((terrain.cost(spot) || terrain.mark(spot) & MARK_BLOCKED) && steps.next()) {
      const label = flood.labelAt(steps.other);
      // Only a link can cost less than the entry that a label counts.
      if (label === UNREACHED || (label >= ownLabel && terrain.linkCost(spot, steps.other) === REMOVED)) continue;
      const price = flood.ground.priceOf(steps.price) + label - flood.labelBase(steps.other);
      const tile = terrain.tile(steps.other);
      const isPortal = steps.direction === NO_DIRECTION;
      if (price > best || (price === best && (!isPortal || (byPortal && tile < next)))) continue;
      best = price;
      next = tile;
      byPortal = isPortal;
    }
    const cost = this.field.lowestStart + this.costOf(best);
    const within = next !== NO_TILE && cost <= space.maxCost;
    this.field.set(terrain.tile(spot), within ? cost : Infinity, within ? next : NO_TILE);
  }
}

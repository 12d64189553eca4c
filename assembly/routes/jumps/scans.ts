// The scans that lead from one jump point to the next.
//
// Of all the equally cheap ways over open ground, only one is followed: along a spine first, and then along a ray. Spines are
// diagonal, or with four moves they run north and south. A ray stops where a wall beside it ends, since no spine gets in there.
//
//          ↑ ↗ → → → → #        A spine heads north-east from P, and casts two rays from each of its tiles.
//        ↑ ↗ → → → → → #        Most run into a wall, and leave nothing behind.
//        P → → → J              One finds an opening on its right, and makes the jump point J.
//        # # # # ·
import { Direction, EAST, NO_SPOT, SIDES, SOUTH, Spot } from "../../geometry";
import { SLICED } from "../rules";
import { Terrain } from "../terrain";
import { Bitboards } from "./bitboards";
import { ANY_WAY, Point, Points } from "./points";

/** How many tiles of a ray one look at the boards decides. */
export const WINDOW: i32 = 54;
/** Each step of a spine has two bits in a word: one for its left ray, and one for its right. */
export const LONGEST_SPINE: i32 = 31;
const LEFT_RAYS: u64 = u64.MAX_VALUE / 0b11;
/** Walking this many steps of a spine counts as one expansion, and so does casting a ray. */
const STEPS_PER_EXPANSION: u32 = 4;
const NEVER: i32 = 1 << 20;

@unmanaged
export class Scans extends Points {
  terrain: Terrain;
  boards: Bitboards;
  sidePrice: i64;
  spinePrice: i64;
  /** 1 if a step along a spine also goes one tile along its rays, and 0 with four moves. */
  lean: i32;
  /** 1 if a diagonal may pass some tiles that cannot be entered: units, or corners that the grid lets it cut. */
  slips: i32;
  /** A longer scan ends in a point, so the rest of it is done only if the search gets that far. */
  longestRay: i32;
  longestSpine: i32;
  /** The point being expanded, and how far the scan has gone along which of its spines. */
  from: Point | null;
  spine: i32;
  spineSteps: i32;
  /** The cheapest point within the aim so far. */
  arrival: Point | null;

  /** Queues a tile, unless a way to it is known that is no dearer. Returns how much cheaper that way is. */
  offer(x: i32, y: i32, price: i64, heading: i32, raySteps: i32): i64 {
    const space = this.space;
    x = this.terrain.column(x);
    y = this.terrain.row(y);
    const known = this.find(Spot.at(x, y));
    if (known && known.price <= price) return price - known.price;
    const total = price + space.squareHeuristic(x, y);
    if (total > space.totalLimit) return 0;
    const point = known ? known : this.add(Spot.at(x, y));
    point.price = price;
    point.parent = this.from;
    point.spine = <u8>this.spine;
    point.spineSteps = <u8>this.spineSteps;
    point.heading = <u8>heading;
    point.raySteps = <u8>raySteps;
    point.waiting = true;
    space.push(changetype<i32>(point), total);
    if (total === price && this.terrain.distanceSquared(point.spot, space.aimed) <= space.rangeSquared) {
      this.arrival = point;
      space.totalLimit = price - 1;
    }
    return 0;
  }

  /** The steps toward a side that lead across a seam. */
  @inline toSeam(x: i32, y: i32, side: i32): i32 {
    const terrain = this.terrain;
    if (!(terrain.wrapX | terrain.wrapY)) return NEVER;
    return stepsToSeam(terrain, x, y, side);
  }

  /** How far the line of a ray passes from the aim's centre. */
  @inline missesBy(x: i32, y: i32, side: i32): i32 {
    return select<i32>(this.terrain.gapY(y, this.space.aimY), this.terrain.gapX(x, this.space.aimX), side & 1);
  }

  /** The steps of a ray to the first tile within the aim, which its line does not miss. */
  toAim(x: i32, y: i32, side: i32, miss: i32): i32 {
    const space = this.space;
    const terrain = this.terrain;
    const halfChord = <i32>sqrt(<f64>(space.rangeSquared - miss * miss));
    if (this.missesBy(x, y, side + 1) <= halfChord) return 0;
    const steps = (space.aimX - x) * Direction.x(side) + (space.aimY - y) * Direction.y(side) - halfChord;
    return steps > 0 ? steps : steps + lap(terrain, side);
  }

  /** Returns whether the ray has shown that its first tile can be reached for less. Nothing beyond that tile is then worth a scan. */
  castRay(x: i32, y: i32, price: i64, side: i32): bool {
    const space = this.space;
    const boards = this.boards;
    const board = boards.board(side);
    const place = board.place(x, y);
    const miss = this.missesBy(x, y, side);
    const toAim = miss <= space.rangeTiles ? this.toAim(x, y, side, miss) : NEVER;
    const longest = min(min(this.longestRay, toAim), this.toSeam(x, y, side));
    space.expanded++;
    let steps = 0;
    let open: u64;
    let stop: u64;
    do {
      // Bit 0 is the tile after the last one passed.
      const right = boards.bitsFrom(place + steps + board.toRight);
      const left = boards.bitsFrom(place + steps - board.toRight);
      const openings = ((right >> 1) & ~right) | ((left >> 1) & ~left);
      open = boards.bitsFrom(place + steps + 1);
      stop = ctz(~open | openings | (openings >> this.slips) | ((<u64>1) << WINDOW));
      steps += <i32>stop;
    } while (stop === WINDOW && steps < longest);
    const blocked = steps < longest && !((open >> stop) & 1);
    steps = min(steps + 1, longest);
    if (space.options & SLICED) this.see(x, y, side, steps - <i32>blocked);
    if (blocked) return false;
    const walk = <i64>steps * this.sidePrice;
    return this.offer(x + steps * Direction.x(side), y + steps * Direction.y(side), price + walk, side, steps) > 2 * walk;
  }

  /** Gives pages to the tiles of a ray, so that an edit on it or beside it counts as seen. */
  see(x: i32, y: i32, side: i32, steps: i32): void {
    const terrain = this.terrain;
    for (; steps >= 0 && !this.space.cramped; steps--) {
      this.space.node(terrain.column(x + steps * Direction.x(side)), terrain.row(y + steps * Direction.y(side)));
    }
  }

  /** Those of a spine's left rays that walls alone do not decide, as they may meet the aim or a seam, or must be seen. */
  @inline specialRays(x: i32, y: i32, side: i32, toSeam: i32): u64 {
    const space = this.space;
    if (space.options & SLICED || toSeam <= WINDOW + LONGEST_SPINE) return LEFT_RAYS;
    const first = min(max(0, this.missesBy(x, y, side) - space.rangeTiles - 1), LONGEST_SPINE);
    return select<u64>(LEFT_RAYS, 1, space.rangeTiles | <i32>this.terrain.wrapX | <i32>this.terrain.wrapY) << (2 * first);
  }

  /** The directions of the rays on a spine's left and right. */
  @inline leftOf(spine: i32): i32 {
    return (spine + this.lean - 1) & (SIDES - 1);
  }
  @inline rightOf(spine: i32): i32 {
    return (spine + 1) & (SIDES - 1);
  }

  /**
   * Walks a spine with both of its rays side by side in a vector, and notes which of them find something. Only those are cast.
   *
   *   ahead      0 0 1 1 1 1 0      Each step reads one new line. The lines before it move back, and along by `lean`.
   *   here       1 1 1 1 0 1 1      Adding 1 to `here` clears its first run of open tiles, which is as far as the ray gets.
   *   behind     1 1 1 0 0 0 1
   *   openings   0 1 0 0 0 1 0      The ray finds something if an opening lies beside that run.
   */
  walkSpine(x: i32, y: i32, price: i64, spine: i32): void {
    const boards = this.boards;
    const lean = this.lean;
    const leftSide = this.leftOf(spine);
    const rightSide = this.rightOf(spine);
    const leftAcross = boards.board(leftSide).toRight;
    const rightAcross = -boards.board(rightSide).toRight;
    let leftPlace = boards.board(leftSide).place(x, y);
    let rightPlace = boards.board(rightSide).place(x, y);
    const leftSeam = this.toSeam(x, y, leftSide);
    const rightSeam = this.toSeam(x, y, rightSide);
    const longest = min(this.longestSpine, lean ? min(leftSeam, rightSeam) : this.toSeam(x, y, spine));
    const one = i64x2.splat(1);
    // A route may start on a tile that cannot be entered.
    let here = v128.or(i64x2(boards.bitsFrom(leftPlace), boards.bitsFrom(rightPlace)), one);
    leftPlace += leftAcross;
    rightPlace += rightAcross;
    let ahead = i64x2(boards.bitsFrom(leftPlace), boards.bitsFrom(rightPlace));
    let barren: u64 = 0;
    let steps = 0;
    while (true) {
      const behind = i64x2.shr_u(here, lean);
      here = i64x2.shr_u(ahead, lean);
      if (!(i64x2.extract_lane(v128.and(v128.and(behind, here), ahead), 0) & 1) || ++steps === longest) break;
      leftPlace += leftAcross + lean;
      rightPlace += rightAcross + lean;
      ahead = i64x2(boards.bitsFrom(leftPlace), boards.bitsFrom(rightPlace));
      const openings = v128.or(v128.andnot(i64x2.shr_u(ahead, 1), ahead), v128.andnot(i64x2.shr_u(behind, 1), behind));
      const line = i64x2.shr_u(here, 1 - this.slips);
      const found = v128.and(v128.andnot(line, i64x2.add(line, one)), v128.or(openings, i64x2.shl(one, WINDOW)));
      barren |= (<u64>i64x2.bitmask(i64x2.eq(found, i64x2.splat(0)))) << (2 * steps - 2);
    }

    const stepX = Direction.x(spine);
    const stepY = Direction.y(spine);
    const special = this.specialRays(x, y, leftSide, leftSeam) | (this.specialRays(x, y, rightSide, rightSeam) << 1);
    this.space.expanded += <u32>steps / STEPS_PER_EXPANSION;
    this.spine = spine;
    for (let rays = (~barren | special) & (((<u64>1) << (2 * min(steps, longest - 1))) - 1); rays; rays &= rays - 1) {
      const ray = <i32>ctz(rays);
      const step = (ray >> 1) + 1;
      this.spineSteps = step;
      if (this.castRay(x + step * stepX, y + step * stepY, price + step * this.spinePrice, select(rightSide, leftSide, ray & 1))) return;
    }
    let heading = spine;
    if (steps < longest) {
      if (!this.slips || !slipsPast(this.terrain, x + steps * stepX, y + steps * stepY, spine)) return;
      heading = ANY_WAY;
      steps++;
    }
    this.spineSteps = steps;
    this.offer(x + steps * stepX, y + steps * stepY, price + steps * this.spinePrice, heading, 0);
  }
}

/** The steps toward a side that lead once round the map. */
function lap(terrain: Terrain, side: i32): i32 {
  if (side & 1) return terrain.wrapX ? terrain.width : NEVER;
  return terrain.wrapY ? terrain.height : NEVER;
}

function stepsToSeam(terrain: Terrain, x: i32, y: i32, side: i32): i32 {
  const along = select(x, y, side & 1);
  const steps = lap(terrain, side);
  return steps === NEVER || side === EAST || side === SOUTH ? steps - along : along + 1;
}

function slipsPast(terrain: Terrain, x: i32, y: i32, diagonal: i32): bool {
  const next = terrain.beside(Spot.at(x, y), diagonal);
  return next !== NO_SPOT && terrain.stepPrice(Spot.at(x, y), next) !== 0;
}

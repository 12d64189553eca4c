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
import { ANY_WAY, Points, stride } from "./points";

/** How many tiles of a ray one look at the boards decides. */
export const WINDOW: i32 = 53;
/** A set of a spine's rays has two bits for each of its tiles: one for the left ray, and one for the right. */
export const LONGEST_SPINE: i32 = 31;
export const LEFT_RAYS: u64 = u64.MAX_VALUE / 0b11;
/** Where, after its fields, a Scans keeps a word of stops for each ray of the current spine. */
const STOPS: usize = (offsetof<Scans>() + 15) & ~15;
export const SCANS_BYTES: usize = STOPS + 2 * LONGEST_SPINE * sizeof<u64>();
/** This many steps of a spine count as one expansion, and so does each ray that is followed up. */
const STEPS_PER_EXPANSION: i32 = 4;
/** Of the workspace's pages. */
const PAGE_MASK: i32 = 15;
const NEVER: i32 = 1 << 20;

@unmanaged
export class Scans extends Points {
  terrain: Terrain;
  boards: Bitboards;
  wraps: bool;
  sidePrice: i64;
  spinePrice: i64;
  /** 1 if a step along a spine also goes one tile along its rays, and 0 with four moves. */
  lean: i32;
  /** 1 if a diagonal may pass some tiles that cannot be entered: units, or corners that the grid lets it cut. */
  slips: i32;
  /** The fewest steps from the start to the aim, and the bucket of their price. */
  distance: i32;
  firstBucket: i32;
  /** A longer scan ends in a point, so the rest of it is done only if the search gets that far. */
  longestRay: i32;
  /** The left rays, along rows and along columns, that walls alone do not decide: they may meet the aim. */
  specialInRows: u64;
  specialInColumns: u64;

  /** The directions of the rays on a spine's left and right. */
  @inline leftOf(spine: i32): i32 {
    return (spine + this.lean - 1) & (SIDES - 1);
  }
  @inline rightOf(spine: i32): i32 {
    return (spine + 1) & (SIDES - 1);
  }

  /** Scans a ray of any kind, whose first `steps` hold no stop, and offers its end. Returns the same as `offerAlong`. */
  castRay(spot: i32, price: i64, side: i32, special: bool, steps: i32): bool {
    const boards = this.boards;
    const board = boards.board(side);
    const place = board.place(Spot.x(spot), Spot.y(spot));
    const longest = special ? this.rayLimit(spot, side) : this.longestRay;
    let open: u64;
    let stop: u64;
    do {
      const right = boards.bitsFrom(place + steps + board.toRight);
      const left = boards.bitsFrom(place + steps - board.toRight);
      const openings = ((right >> 1) & ~right) | ((left >> 1) & ~left);
      open = boards.bitsFrom(place + steps + 1);
      stop = ctz(~open | openings | (openings >> this.slips) | ((<u64>1) << WINDOW));
      steps += <i32>stop;
    } while (stop === WINDOW && steps < longest);
    const blocked = steps < longest && !((open >> stop) & 1);
    steps = min(steps + <i32>!blocked, longest);
    if (this.space.options & SLICED) this.see(spot, side, steps, side, 0);
    return !blocked && this.offerAlong(this.ahead(spot, side, steps), price, side, steps);
  }

  /**
   * Walks a spine with both of its rays side by side in a vector, and notes where they stop. `firstRays` are those of its first tile.
   *
   *   ahead      0 0 1 1 1 1 0      Each step reads one new line. The lines before it move back, and along by `lean`.
   *   here       1 1 1 1 0 1 1
   *   behind     1 1 1 0 0 0 1      Adding 1 to a line clears its first run of open tiles, which is as far as the ray gets.
   *   openings     0 1 0 0 0 1      It stops at the first opening beside that run. Where diagonals slip, it also stops a tile sooner.
   */
  walkSpine(spot: i32, price: i64, spine: i32, firstRays: i32, longest: i32): void {
    const boards = this.boards;
    const lean = this.lean;
    const leftSide = this.leftOf(spine);
    const rightSide = this.rightOf(spine);
    let window = WINDOW;
    if (this.wraps) {
      // A spine ends across a seam, and leaves to `castRay` any ray that may get to one.
      const toSeam = min(this.toSeam(spot, leftSide), this.toSeam(spot, rightSide));
      longest = min(longest, lean ? toSeam : this.toSeam(spot, spine));
      window = min(window, toSeam - 1 - lean * (longest - 1));
    }
    const leftAcross = boards.board(leftSide).toRight;
    const rightAcross = -boards.board(rightSide).toRight;
    let left = boards.board(leftSide).place(Spot.x(spot), Spot.y(spot));
    let right = boards.board(rightSide).place(Spot.x(spot), Spot.y(spot));
    const one = i64x2.splat(1);
    const farthest = i64x2.shl(one, window);
    let behind = i64x2(boards.bitsFrom(left - leftAcross), boards.bitsFrom(right - rightAcross));
    // A route may start on a tile that cannot be entered.
    let here = v128.or(i64x2(boards.bitsFrom(left), boards.bitsFrom(right)), one);
    let passedTiles = i64x2.splat(0);
    let barren: u64 = 0;
    let steps = 0;
    let stepOpen: i32;
    do {
      left += leftAcross;
      right += rightAcross;
      const ahead = i64x2(boards.bitsFrom(left), boards.bitsFrom(right));
      const openings = v128.or(v128.andnot(i64x2.shr_u(ahead, 1), ahead), v128.andnot(i64x2.shr_u(behind, 1), behind));
      const wanted = v128.or(v128.or(openings, i64x2.shr_u(openings, this.slips)), farthest);
      const line = i64x2.shr_u(here, 1);
      const run = v128.andnot(line, i64x2.add(line, one));
      const stops = v128.and(run, wanted);
      passedTiles = v128.or(passedTiles, v128.and(run, v128.xor(stops, i64x2.sub(stops, one))));
      v128.store(changetype<usize>(this) + (steps << 4), stops, STOPS);
      barren |= (<u64>i64x2.bitmask(i64x2.eq(stops, i64x2.splat(0)))) << (2 * steps);
      behind = i64x2.shr_u(here, lean);
      here = i64x2.shr_u(ahead, lean);
      left += lean;
      right += lean;
      stepOpen = i32x4.extract_lane(v128.and(v128.and(behind, here), ahead), 0) & 1;
    } while (stepOpen & <i32>(++steps < longest));

    if (this.space.options & SLICED) {
      const leftSteps = lean * steps + <i32>popcnt(i64x2.extract_lane(passedTiles, 0));
      const rightSteps = lean * steps + <i32>popcnt(i64x2.extract_lane(passedTiles, 1));
      this.see(spot, leftSide, leftSteps, lean ? rightSide : spine, lean ? rightSteps : steps);
      if (!lean) this.see(spot, rightSide, rightSteps, spine, steps);
    }

    const special = this.specialIn(leftSide) | (this.specialIn(rightSide) << 1);
    const rays = (~barren | special) & (((<u64>1) << (2 * steps)) - 1) & (<i64>firstRays | ~0b11);
    this.space.expanded += <i32>popcnt(rays) + steps / STEPS_PER_EXPANSION;
    this.spine = spine;
    if (!this.followRays(spot, price, rays, special, window) && stepOpen | this.slips) this.endSpine(spot, price, steps, <bool>stepOpen);
  }

  /** Offers the ends of these rays of the current spine, until one shows that the rest of it is not worth following. */
  private followRays(spot: i32, price: i64, rays: u64, special: u64, window: i32): bool {
    const alongSpine = stride(this.spine);
    const leftSide = this.leftOf(this.spine);
    const rightSide = this.rightOf(this.spine);
    for (; rays; rays &= rays - 1) {
      const ray = <i32>ctz(rays);
      const step = ray >> 1;
      const side = select(rightSide, leftSide, ray & 1);
      const first = spot + step * alongSpine;
      const firstPrice = price + step * this.spinePrice;
      // A special ray may have no stop, and then this is 0.
      const passed = <i32>ctz(load<u64>(changetype<usize>(this) + (ray << 3), STOPS)) & 63;
      const isSpecial = <bool>((special >> ray) & 1);
      this.spineSteps = step;
      if (isSpecial || passed === window) {
        if (this.castRay(first, firstPrice, side, isSpecial || this.wraps, passed)) return true;
      } else if (this.offerAlong(first + (passed + 1) * stride(side), firstPrice, side, passed + 1)) return true;
    }
    return false;
  }

  /** Offers the tile after the last that was walked, if the way to it is open or a diagonal can slip through. */
  private endSpine(spot: i32, price: i64, steps: i32, stepOpen: bool): void {
    const spine = this.spine;
    const last = spot + (steps - 1) * stride(spine);
    const next = this.ahead(last, spine, 1);
    this.spineSteps = steps;
    if (stepOpen || (next !== NO_SPOT && this.terrain.stepPrice(last, next))) {
      this.offer(next, price + steps * this.spinePrice, stepOpen ? spine : ANY_WAY, 0);
    }
  }

  /** Offers a ray's end. Returns whether its first tile can be reached for less from there, so that nothing beyond it is worth a scan. */
  @inline private offerAlong(end: i32, firstPrice: i64, side: i32, steps: i32): bool {
    const walk = <i64>steps * this.sidePrice;
    return this.offer(end, firstPrice + walk, side, steps) > 2 * walk;
  }

  @inline private specialIn(side: i32): u64 {
    return select(this.specialInRows, this.specialInColumns, side & 1);
  }

  private ahead(spot: i32, direction: i32, steps: i32): i32 {
    return this.terrain.wrapped(Spot.x(spot) + steps * Direction.x(direction), Spot.y(spot) + steps * Direction.y(direction));
  }

  /** The steps toward a side that lead once round the map. */
  @inline private lap(side: i32): i32 {
    const terrain = this.terrain;
    return select(select(terrain.width, NEVER, terrain.wrapX), select(terrain.height, NEVER, terrain.wrapY), side & 1);
  }

  private toSeam(spot: i32, side: i32): i32 {
    const along = select(Spot.x(spot), Spot.y(spot), side & 1);
    const lap = this.lap(side);
    return lap === NEVER || side === EAST || side === SOUTH ? lap - along : along + 1;
  }

  /** A ray ends across a seam, and at the first tile within the aim. */
  private rayLimit(spot: i32, side: i32): i32 {
    const space = this.space;
    const columns = this.terrain.gapX(Spot.x(spot), space.aimX);
    const rows = this.terrain.gapY(Spot.y(spot), space.aimY);
    const miss = select(rows, columns, side & 1);
    const limit = min(this.longestRay, this.toSeam(spot, side));
    if (miss > space.rangeTiles) return limit;
    const halfChord = <i32>sqrt(<f64>(space.rangeSquared - miss * miss));
    if (columns + rows - miss <= halfChord) return 0;
    const steps = (space.aimX - Spot.x(spot)) * Direction.x(side) + (space.aimY - Spot.y(spot)) * Direction.y(side) - halfChord;
    return min(limit, steps > 0 ? steps : steps + this.lap(side));
  }

  /** Gives pages to the box round a tile and two rays from it, so that an edit in it or beside it counts as seen. */
  private see(spot: i32, one: i32, oneSteps: i32, other: i32, otherSteps: i32): void {
    const x = Spot.x(spot);
    const y = Spot.y(spot);
    const oneX = x + oneSteps * Direction.x(one);
    const oneY = y + oneSteps * Direction.y(one);
    const otherX = x + otherSteps * Direction.x(other);
    const otherY = y + otherSteps * Direction.y(other);
    const right = min(max(x, max(oneX, otherX)), this.terrain.width - 1);
    const bottom = min(max(y, max(oneY, otherY)), this.terrain.height - 1);
    for (let row = max(0, min(y, min(oneY, otherY))); row <= bottom; row = (row | PAGE_MASK) + 1) {
      for (let column = max(0, min(x, min(oneX, otherX))); column <= right; column = (column | PAGE_MASK) + 1) {
        if (!this.space.cramped) this.space.node(column, row);
      }
    }
  }
}

import { CROWD_BYTES, HEADING_REACH, ROUTE_SHIFT } from "../engine/generated/kernels.js";
import type { Lease } from "../engine/lease.js";
import { directionOf } from "../geometry/directions.js";
import type { Shape } from "../geometry/shape.js";
import type { FlowField } from "../routes/index.js";
import { checkInteger, checkNumber, invalidArgument } from "../support/checks.js";
import { wrappedAxes } from "../support/map.js";
import type { Points } from "./points.js";

const MAX_PER_TILE = 64;

/** Takes a flock along a flow field. The field is read only round the members, so it is never copied and may change between steps. */
export class Crowd {
  readonly #lease: Lease;
  readonly #shape: Shape;
  /** The kernel's record, and after it a count for each tile. */
  #crowd = 0;
  #headings: Int32Array = new Int32Array(0);

  constructor(lease: Lease, shape: Shape) {
    this.#lease = lease;
    this.#shape = shape;
  }

  /** Does all that can fail, before anybody is steered. */
  plan(field: FlowField, perTile: number, steering: number, members: Points, count: number, walls: number): void {
    const lease = this.#lease;
    const { width, height, wrap } = this.#shape;
    const { wrapX, wrapY } = wrappedAxes(wrap);
    const tiles = width * height;
    if (field?.costs?.length !== tiles || field.next?.length !== tiles)
      throw invalidArgument("follow", `a flow field of ${tiles} tiles`, field);
    checkInteger("perTile", perTile, 1, MAX_PER_TILE);
    checkNumber("steering", steering, 0, 1);
    this.#crowd ||= lease.allocate(CROWD_BYTES + tiles);
    lease.kernels.setUpCrowd(this.#crowd, width, height, +wrapX, +wrapY, walls, this.#crowd + CROWD_BYTES, perTile);
    const [xs, ys] = members.fields;
    if (this.#headings.length < count) {
      const larger = lease.array(Int32Array, xs.length);
      lease.free(this.#headings.byteOffset);
      this.#headings = larger;
    }
    for (let member = 0; member < count; member++) this.#headings[member] = headingAt(field, xs[member] | 0, ys[member] | 0, width, height);
  }

  /** Returns how many members had somewhere to go. */
  move(members: Points, count: number, steering: number, maxSpeed: number): number {
    return this.#lease.kernels.moveCrowd(this.#crowd, members.bins, count, this.#headings.byteOffset, steering, maxSpeed);
  }
}

/** As assembly/flocks/crowd.ts describes it. This wraps on every map: the kernel never steps over an edge that does not. */
function headingAt({ costs, next }: FlowField, x: number, y: number, width: number, height: number): number {
  const tile = y * width + x;
  const cost = costs[tile];
  const route = next[tile];
  let nearer = 0;
  let direction = 0;
  for (let stepY = -HEADING_REACH, bit = 1; stepY <= HEADING_REACH; stepY++) {
    const row = onto(y + stepY, height) * width;
    for (let stepX = -HEADING_REACH; stepX <= HEADING_REACH; stepX++, bit <<= 1) {
      const beside = row + onto(x + stepX, width);
      nearer |= bit & -(costs[beside] < cost);
      if (beside === route && stepX * stepX + stepY * stepY <= 2) direction = directionOf(stepX, stepY);
    }
  }
  return (direction << ROUTE_SHIFT) | nearer;
}

const onto = (place: number, side: number): number => (place >= 0 && place < side ? place : (place + 2 * side) % side);

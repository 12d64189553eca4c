import type { Engine } from "../engine/engine.js";
import { VIEW_SLACK } from "../engine/generated/kernels.js";
import { Lease } from "../engine/lease.js";
import { checkPoint, Geometry } from "../geometry/geometry.js";
import { reachOf, squaredLimit } from "../geometry/radius.js";
import { type HexLayout, layoutNumber } from "../geometry/shape.js";
import { checkChoice, checkOptions, invalidArgument } from "../support/checks.js";
import { type Point, type Wrap, wrappedAxes } from "../support/map.js";

/** The map that a Sight looks over. */
export interface SightOptions {
  /** Columns: 1 to 8192. */
  width: number;
  /** Rows: 1 to 8192. */
  height: number;
  /** A value per tile, row by row, copied in. Any but 0 or false blocks the view. All are clear by default. */
  opaque?: ArrayLike<number | boolean>;
  /** The axes whose opposite edges meet. "none" by default. */
  wrap?: Wrap;
  /** Makes the tiles hexes. */
  hex?: HexLayout;
}

/** One side's fog of war: a byte per tile, row by row, that is 255 for yes and 0 for no. */
export interface Fog {
  /** Whether some viewer sees the tile now. */
  visible: Uint8Array;
  /** Whether one ever has. */
  explored: Uint8Array;
}

const SEEN = 255;
/** The answer starts with room for this many tiles. Making a view costs as much as copying a few hundred, so views this short are kept. */
const SHORT_ANSWER = 4096;

/** Field of view and line of sight by symmetric shadowcasting: of two clear tiles, each sees the other or neither does. */
export class Sight {
  /** Columns. */
  readonly width: number;
  /** Rows. */
  readonly height: number;
  /** The axes whose opposite edges meet. */
  readonly wrap: Wrap;
  /** The layout of the hexes, or undefined for squares. */
  readonly hex: HexLayout | undefined;
  readonly #lease: Lease;
  readonly #geometry: Geometry;
  #sight = 0;
  #opaque!: Uint8Array;
  #answer: Uint32Array = new Uint32Array(0);
  #room = 0;
  /** The start of the answer, by length. */
  #views: Uint32Array[] = [];

  constructor(engine: Engine, options: SightOptions) {
    const { opaque, ...shape } = checkOptions("the sight's options", options, ["width", "height", "opaque", "wrap", "hex"]);
    this.#geometry = new Geometry(shape);
    const { width, height, wrap, hex } = this.#geometry;
    const tiles = width * height;
    if (opaque !== undefined && (typeof opaque !== "object" || opaque?.length !== tiles)) {
      throw invalidArgument("opaque", `an array of ${tiles} values, one per tile`, opaque);
    }
    this.width = width;
    this.height = height;
    this.wrap = wrap;
    this.hex = hex;
    const lease = new Lease(engine, "Sight");
    this.#lease = lease;
    lease.setUp(() => {
      const { wrapX, wrapY } = wrappedAxes(wrap);
      this.#sight = lease.allocate(lease.kernels.sightBytes(width, height)) | 0;
      this.#opaque = lease.array(Uint8Array, tiles);
      if (opaque) copyOpaque(opaque, this.#opaque);
      lease.kernels.setUpSight(this.#sight, width, height, +wrapX, +wrapY, layoutNumber(hex), this.#opaque.byteOffset);
      lease.kernels.packOpaque(this.#sight);
      this.#makeRoom(Math.min(tiles, SHORT_ANSWER));
    });
  }

  /** 1 for each tile that blocks the view, row by row: a live view until `dispose`. Only read it, and write through `setOpaque`. */
  get opaque(): Uint8Array {
    this.#lease.check();
    return this.#opaque;
  }

  /** Makes a tile block the view, or stop blocking it. */
  setOpaque(x: number, y: number, opaque: boolean): void {
    this.#lease.kernels.setOpaque(this.#sight, this.#spot("tile", { x, y }), +checkChoice("opaque", opaque, [true, false]));
  }

  /** A new array of the numbers of the tiles seen within `radius`, each once. The viewer's own comes first. */
  fieldOfView(from: Point, radius: number): Uint32Array {
    const count = this.#look(this.#spot("from", from), radius);
    return this.#answer.slice(0, count);
  }

  /** Like `fieldOfView`, but writes as many tiles as fit in `out`, and returns how many there are. */
  fieldOfViewInto(from: Point, radius: number, out: Uint32Array): number {
    const count = this.#look(this.#spot("from", from), radius);
    if (!(out instanceof Uint32Array)) throw invalidArgument("out", "a Uint32Array", out);
    const length = Math.min(count, out.length);
    const view = this.#views[length] ?? this.#answer.subarray(0, length);
    if (length < SHORT_ANSWER) this.#views[length] = view;
    out.set(view);
    return count;
  }

  /** Whether `to` is in the field of view of `from`. It looks only along the line between them. */
  canSee(from: Point, to: Point, radius = Infinity): boolean {
    const limit = squaredLimit(radius, reachOf(radius));
    return this.#lease.kernels.canSee(this.#sight, this.#spot("from", from), this.#spot("to", to), limit) !== 0;
  }

  /** What the viewers see together, with one radius or one each. Given an earlier fog, it updates and returns that one. */
  fogOfWar(viewers: readonly Point[], radius: number | ArrayLike<number>, fog?: Fog): Fog {
    const tiles = this.opaque.length;
    if (!Array.isArray(viewers)) throw invalidArgument("viewers", "an array of points", viewers);
    const spots = Array.from(viewers, (viewer, i) => this.#spot(`viewers[${i}]`, viewer));
    const radii = typeof radius === "number" ? spots.map(() => radius) : radius;
    if (radii?.length !== spots.length) throw invalidArgument("radius", "a number, or an array with one for each viewer", radius);
    for (let i = 0; i < spots.length; i++) reachOf(radii[i]);
    if (fog !== undefined && ![fog?.visible, fog?.explored].every((bytes) => bytes instanceof Uint8Array && bytes.length === tiles)) {
      throw invalidArgument("fog", `{ visible, explored }, two Uint8Arrays of ${tiles} bytes`, fog);
    }
    const { visible, explored } = fog ?? { visible: new Uint8Array(tiles), explored: new Uint8Array(tiles) };
    visible.fill(0);
    for (let i = 0; i < spots.length; i++) {
      const count = this.#look(spots[i], radii[i]);
      const answer = this.#answer;
      for (let at = 0; at < count; at++) {
        const tile = answer[at];
        if (visible[tile] === 0) visible[tile] = explored[tile] = SEEN;
      }
    }
    return fog ?? { visible, explored };
  }

  /** Returns its memory to the engine. Any later use throws. */
  dispose(): void {
    this.#lease.release();
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  #spot(name: string, point: Point): number {
    this.#lease.check();
    const { x, y } = checkPoint(this.#geometry, name, point);
    return (y << 16) | x;
  }

  /** Leaves the tiles seen at the start of the answer, and returns their count. */
  #look(spot: number, radius: number): number {
    const reach = reachOf(radius);
    const limit = squaredLimit(radius, reach);
    const count = this.#lease.kernels.findFieldOfView(this.#sight, spot, reach, limit, this.#answer.byteOffset, this.#room);
    if (count <= this.#room) return count;
    this.#makeRoom(Math.min(2 * count, this.#opaque.length));
    return this.#look(spot, radius);
  }

  #makeRoom(room: number): void {
    const answer = this.#lease.array(Uint32Array, room + Math.max(this.width, this.height) + VIEW_SLACK);
    this.#lease.free(this.#answer.byteOffset);
    this.#answer = answer;
    this.#room = room;
    this.#views = new Array(Math.min(room + 1, SHORT_ANSWER));
  }
}

function copyOpaque(values: ArrayLike<number | boolean>, bytes: Uint8Array): void {
  for (let tile = 0; tile < bytes.length; tile++) {
    const value = values[tile];
    if (typeof value !== "number" && typeof value !== "boolean") throw invalidArgument(`opaque[${tile}]`, "a number or a boolean", value);
    bytes[tile] = +!!value;
  }
}

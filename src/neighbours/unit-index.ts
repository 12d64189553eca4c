import type { Engine } from "../engine/engine.js";
import type { Kernels } from "../engine/generated/kernels.js";
import { MAX_MOVES, MOVE_WORDS, UNITS_BYTES } from "../engine/generated/kernels.js";
import { Lease } from "../engine/lease.js";
import { reachOf } from "../geometry/radius.js";
import { checkShape, type HexLayout, layoutNumber, readShape, writeShape } from "../geometry/shape.js";
import { ByteReader, ByteWriter, type SaveFormat } from "../support/bytes.js";
import { checkInteger, checkOptions, invalidArgument } from "../support/checks.js";
import { TilesimError } from "../support/errors.js";
import { MAX_ID, type Wrap } from "../support/map.js";
import { NeighbourLists, type Neighbours, toArray } from "./answers.js";
import {
  checkNearestOptions,
  checkQueryOptions,
  exceptOf,
  limitOf,
  MAX_KIND,
  maskOf,
  type NearestOptions,
  type QueryOptions,
} from "./query.js";

/** The map that a UnitIndex covers. */
export interface UnitIndexOptions {
  /** In tiles, from 1 to 8192. */
  width: number;
  /** In tiles, from 1 to 8192. */
  height: number;
  /** The axes on which opposite edges meet. "none" by default. */
  wrap?: Wrap;
  /** Makes the tiles hexes, over which distances and radii count steps. */
  hex?: HexLayout;
}

/** Version 2 adds the layout, so only hexes need it. */
const FORMAT: SaveFormat = { name: "UnitIndex save", magic: "TSUI", version: 2 };
/** Growing copies the cells too, so a larger map starts with room for more units. */
const TILES_PER_STARTING_UNIT = 256;

/** Who is where on a map: units by id, each on a tile and of a kind. Answers reflect every change at once. */
export class UnitIndex {
  /** In tiles. */
  readonly width: number;
  /** In tiles. */
  readonly height: number;
  /** The axes on which opposite edges meet. */
  readonly wrap: Wrap;
  /** The layout of the hexes, or undefined for squares. */
  readonly hex: HexLayout | undefined;
  readonly #lease: Lease;
  readonly #kernels: Kernels;
  readonly #lists: NeighbourLists;
  #units = 0;
  #storage = 0;
  #answer: Int32Array = new Int32Array(0);
  #targets: Uint16Array = new Uint16Array(0);
  /** By id: negative for one that is not in use. */
  #spots: Int32Array = new Int32Array(0);
  /** Their number, then the id and the spot of each move that the kernel has yet to carry out. */
  #moves: Int32Array = new Int32Array(0);
  #size = 0;

  constructor(engine: Engine, options: UnitIndexOptions) {
    const { width, height, wrap = "none", hex } = checkOptions("options", options, ["width", "height", "wrap", "hex"]);
    const { wrapX, wrapY } = checkShape({ width, height, wrap, hex });
    this.width = width;
    this.height = height;
    this.wrap = wrap;
    this.hex = hex;
    this.#lease = new Lease(engine, "UnitIndex");
    this.#kernels = this.#lease.kernels;
    this.#lists = new NeighbourLists(this.#lease);
    this.#lease.setUp(() => {
      // The second record is scratch, for measuring storage.
      this.#units = this.#lease.allocate(2 * UNITS_BYTES) | 0;
      this.#kernels.setUpUnits(this.#units, width, height, +wrapX, +wrapY, layoutNumber(hex));
      this.#moves = this.#lease.view(Int32Array, this.#kernels.unitMoveList(this.#units), 1 + MAX_MOVES * MOVE_WORDS);
      const capacity = Math.ceil((width * height) / TILES_PER_STARTING_UNIT);
      this.#grow(capacity, capacity);
    });
  }

  /** Restores what `save` wrote. The new index answers exactly like the saved one, in the same order. */
  static load(engine: Engine, bytes: Uint8Array): UnitIndex {
    const reader = new ByteReader(FORMAT, bytes);
    const index = new UnitIndex(engine, readShape(reader, reader.version > 1));
    return index.#lease.setUp(() => {
      for (let left = reader.uint("number of units", 0, reader.remaining); left > 0; left--) {
        const id = reader.uint("id", 0, MAX_ID);
        if (index.has(id)) throw reader.damaged(`it holds unit ${id} twice`);
        index.add(id, reader.uint("x", 0, index.width - 1), reader.uint("y", 0, index.height - 1), reader.uint("kind", 0, MAX_KIND));
      }
      reader.finish();
      return index;
    });
  }

  /** How many units there are. */
  get size(): number {
    this.#lease.check();
    return this.#size;
  }

  /** Puts a new unit on a tile. Ids go from 0 to 4,194,303 and kinds from 0 to 31. */
  add(id: number, x: number, y: number, kind = 0): void {
    const spot = this.#spotAt(x, y);
    checkInteger("kind", kind, 0, MAX_KIND);
    if (this.has(id)) throw new TilesimError("DUPLICATE_ID", `Unit ${id} is already in this UnitIndex. Move it, or remove it first.`);
    const capacity = this.#answer.length;
    const idCapacity = this.#spots.length;
    if (id >= idCapacity || this.#size === capacity) {
      const ids = id < idCapacity ? idCapacity : Math.max(2 * idCapacity, id + 1);
      this.#grow(Math.min(ids, MAX_ID + 1), this.#size < capacity ? capacity : 2 * capacity);
    }
    this.#kernels.addUnit(this.#units, id, spot, kind);
    this.#size++;
  }

  /** Puts a unit on another tile, however far. */
  move(id: number, x: number, y: number): void {
    const spot = this.#spotAt(x, y);
    if (!(typeof id === "number" && this.#spots[id] >= 0)) this.#checkKnown(id);
    const moves = this.#moves;
    const count = moves[0]++;
    moves[count * MOVE_WORDS + 1] = id;
    moves[count * MOVE_WORDS + 2] = spot;
    if (count + 1 === MAX_MOVES) this.#kernels.carryOutMoves(this.#units);
  }

  /**
   * Moves every unit to `xs[id]`, `ys[id]`. Entries of unused ids are ignored. If any is off the map, nobody moves.
   * Two Float32Arrays, such as a Flock's, may hold fractions, which name the tile that they lie in.
   */
  moveAll(xs: ArrayLike<number>, ys: ArrayLike<number>): void {
    this.#lease.check();
    if (!(xs?.length >= 0)) throw invalidArgument("xs", "an array", xs);
    if (!(ys?.length >= 0)) throw invalidArgument("ys", "an array", ys);
    const idCount = this.#kernels.countUnitIds(this.#units);
    if (xs instanceof Float32Array && ys instanceof Float32Array) this.#aimAtFractions(xs, ys, idCount);
    else this.#aimAtTiles(xs, ys, idCount);
    this.#kernels.moveUnits(this.#units, idCount);
  }

  /** Takes a unit off the map. Its id may be used again. */
  remove(id: number): void {
    this.#checkKnown(id);
    this.#kernels.removeUnit(this.#units, id);
    this.#size--;
  }

  /** Whether a unit has this id. */
  has(id: number): boolean {
    this.#lease.check();
    return this.#spots[checkInteger("id", id, 0, MAX_ID)] >= 0;
  }

  /** A unit's column. */
  x(id: number): number {
    this.#checkKnown(id);
    return this.#kernels.unitSpot(this.#units, id) & 0xffff;
  }

  /** A unit's row. */
  y(id: number): number {
    this.#checkKnown(id);
    return this.#kernels.unitSpot(this.#units, id) >> 16;
  }

  /** A unit's kind. */
  kind(id: number): number {
    this.#checkKnown(id);
    return this.#kernels.unitKind(this.#units, id);
  }

  /** A new array of the ids on a tile. */
  at(x: number, y: number, options?: QueryOptions): number[] {
    return this.within(x, y, 0, options);
  }

  /** Like `at`, but allocates nothing: writes as many ids as fit in `out`, and returns how many there are. */
  atInto(x: number, y: number, out: Uint32Array, options?: QueryOptions): number {
    return this.withinInto(x, y, 0, out, options);
  }

  /** A new array of the ids at a distance of at most `radius`, each once. */
  within(x: number, y: number, radius: number, options?: QueryOptions): number[] {
    return toArray(this.#answer, this.#find(x, y, radius, options));
  }

  /** Like `within`, but allocates nothing: writes as many ids as fit in `out`, and returns how many there are. */
  withinInto(x: number, y: number, radius: number, out: Uint32Array, options?: QueryOptions): number {
    const count = this.#find(x, y, radius, options);
    if (!(out instanceof Uint32Array)) throw invalidArgument("out", "a Uint32Array", out);
    const answer = this.#answer;
    for (let i = 0, end = Math.min(count, out.length); i < end; i++) out[i] = answer[i];
    return count;
  }

  /** What `within` gives round every unit, itself included, all at once. The arrays are live views, good until the next call. */
  withinEach(radius: number, options?: QueryOptions): Neighbours {
    this.#lease.check();
    checkQueryOptions(options);
    const reach = reachOf(radius);
    return this.#lists.find(this.#units, this.#size, reach, limitOf(radius, reach, options?.shape, this.hex), maskOf(options?.kinds));
  }

  /** The id of the nearest unit, or -1 if there is none. Of two equally near, the lower id. Allocates nothing. */
  nearest(x: number, y: number, options?: NearestOptions): number {
    const spot = this.#spotAt(x, y);
    checkNearestOptions(options);
    const radius = options?.radius ?? Infinity;
    const reach = reachOf(radius);
    const limit = limitOf(radius, reach, options?.shape, this.hex);
    return this.#kernels.findNearestUnit(this.#units, spot, reach, limit, maskOf(options?.kinds), exceptOf(options?.except));
  }

  /** A new array of the `k` nearest ids, or fewer: nearest first, and the lower id first among equals. */
  nearestK(x: number, y: number, k: number, options?: NearestOptions): number[] {
    const spot = this.#spotAt(x, y);
    checkNearestOptions(options);
    checkInteger("k", k, 0, MAX_ID + 1);
    const radius = options?.radius ?? Infinity;
    const reach = reachOf(radius);
    const limit = limitOf(radius, reach, options?.shape, this.hex);
    const count = this.#kernels.findNearestUnits(this.#units, spot, reach, limit, maskOf(options?.kinds), exceptOf(options?.except), k);
    return toArray(this.#answer, count);
  }

  /** The whole index as bytes, for `UnitIndex.load`. */
  save(): Uint8Array<ArrayBuffer> {
    const writer = new ByteWriter(this.hex ? FORMAT : { ...FORMAT, version: 1 });
    writeShape(writer, this, this.hex !== undefined);
    writer.uint(this.size);
    this.#kernels.listUnits(this.#units, this.#size);
    for (const id of this.#answer.subarray(0, this.#size)) {
      for (const value of [id, this.x(id), this.y(id), this.kind(id)]) writer.uint(value);
    }
    return writer.finish();
  }

  /** Returns its memory to the engine. Any later use throws. */
  dispose(): void {
    this.#lease.release();
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  #find(x: number, y: number, radius: number, options: QueryOptions | undefined): number {
    const spot = this.#spotAt(x, y);
    checkQueryOptions(options);
    const reach = reachOf(radius);
    const limit = limitOf(radius, reach, options?.shape, this.hex);
    return this.#kernels.findUnitsWithin(this.#units, spot, reach, limit, maskOf(options?.kinds), 0);
  }

  #aimAtTiles(xs: ArrayLike<number>, ys: ArrayLike<number>, idCount: number): void {
    const { width, height } = this;
    const targets = this.#targets;
    for (let id = 0; id < idCount; id++) {
      const x = xs[id];
      const y = ys[id];
      if (isBelow(x, width) && isBelow(y, height)) {
        targets[2 * id] = x;
        targets[2 * id + 1] = y;
      } else if (this.has(id)) {
        checkInteger(`xs[${id}]`, x, 0, width - 1);
        checkInteger(`ys[${id}]`, y, 0, height - 1);
      }
    }
  }

  #aimAtFractions(xs: Float32Array, ys: Float32Array, idCount: number): void {
    const copy = this.#lease.array(Float32Array, 2 * idCount + 1).fill(Number.NaN);
    copy.set(xs.subarray(0, idCount));
    copy.set(ys.subarray(0, idCount), idCount);
    const id = this.#kernels.floorUnitTargets(this.#units, idCount, copy.byteOffset, copy.subarray(idCount).byteOffset);
    this.#lease.free(copy.byteOffset);
    if (id < 0) return;
    if (xs[id] >= 0 && xs[id] < this.width) throw invalidArgument(`ys[${id}]`, `a number from 0 to below ${this.height}`, ys[id]);
    throw invalidArgument(`xs[${id}]`, `a number from 0 to below ${this.width}`, xs[id]);
  }

  #spotAt(x: number, y: number): number {
    this.#lease.check();
    if (isBelow(x, this.width) && isBelow(y, this.height)) return (y << 16) | x;
    return checkInteger("x", x, 0, this.width - 1) | (checkInteger("y", y, 0, this.height - 1) << 16);
  }

  #checkKnown(id: number): void {
    if (!this.has(id)) throw new TilesimError("UNKNOWN_ID", `Unit ${id} is not in this UnitIndex. Add it first.`);
  }

  #grow(ids: number, capacity: number): void {
    const kernels = this.#kernels;
    const storage = this.#lease.allocate(kernels.unitStorageBytes(this.#units, this.#units + UNITS_BYTES, ids, capacity));
    this.#answer = this.#lease.view(Int32Array, kernels.growUnits(this.#units, storage, ids, capacity), capacity);
    this.#targets = this.#lease.view(Uint16Array, kernels.unitTargets(this.#units), 2 * ids);
    this.#spots = this.#lease.view(Int32Array, kernels.unitSpots(this.#units), ids);
    this.#lease.free(this.#storage);
    this.#storage = storage;
  }
}

function isBelow(value: number, end: number): boolean {
  return typeof value === "number" && value >>> 0 === value && value < end;
}

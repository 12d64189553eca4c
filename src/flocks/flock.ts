import type { Engine } from "../engine/engine.js";
import { FLOCK_BYTES } from "../engine/generated/kernels.js";
import { Lease } from "../engine/lease.js";
import { readShape, writeShape } from "../geometry/shape.js";
import type { FlowField } from "../routes/index.js";
import { ByteReader, ByteWriter, type SaveFormat } from "../support/bytes.js";
import { checkChoice, checkInteger, checkOptions, describe, invalidArgument } from "../support/checks.js";
import { TilesimError } from "../support/errors.js";
import { checkMapSize, MAX_ID, type Point, type Wrap, wrappedAxes } from "../support/map.js";
import { Crowd } from "./crowd.js";
import { FIELDS, Points } from "./points.js";
import { type FlockSettings, resolveSettings, SETTING_NAMES } from "./settings.js";
import { evict, packBits, setBit } from "./walls.js";

/** A Flock's map, and any rules that differ from the defaults. */
export interface FlockOptions extends Partial<FlockSettings> {
  /** In tiles, from 1 to 8192. */
  width: number;
  /** In tiles, from 1 to 8192. */
  height: number;
  /** The axes on which opposite edges meet. "none" by default. */
  wrap?: Wrap;
  /** One byte per tile, row by row, copied in. Members never enter a tile whose byte is not 0. */
  walls?: Uint8Array;
}

/** What a Flock meets in one step. */
export interface FlockStepOptions {
  /** Positions to flee from, as points or as two arrays of equal length. They may be fractions. */
  threats?: readonly Point[] | { readonly x: ArrayLike<number>; readonly y: ArrayLike<number> };
  /** A flow field of the same size, which members follow to its goal. They wait where there is no room. */
  follow?: FlowField;
  /** With `follow`: the most members that crowd onto a tile, from 1 to 64. 2 by default. */
  perTile?: number;
  /** With `follow`: the share of the difference from full speed along its route that a member makes up. 0.3 by default. */
  steering?: number;
}

const FORMAT: SaveFormat = { name: "Flock save", magic: "TSFL", version: 1 };
const MAX_POINTS = MAX_ID + 1;

/** Boids: fish, birds, herds or crowds that move by separation, alignment and cohesion. Members are numbered from 0, with no gaps. */
export class Flock {
  /** In tiles. */
  readonly width: number;
  /** In tiles. */
  readonly height: number;
  /** The axes on which opposite edges meet. */
  readonly wrap: Wrap;
  /** The rules in force. */
  readonly settings: Readonly<FlockSettings>;
  readonly #lease: Lease;
  #flock = 0;
  /** A bit per tile, or empty. */
  #walls: Uint8Array = new Uint8Array(0);
  #members!: Points;
  #threats!: Points;
  #views: Float32Array[] | undefined;
  #size = 0;
  #crowd: Crowd | undefined;
  #underway = 0;

  constructor(engine: Engine, options: FlockOptions) {
    const {
      width,
      height,
      wrap = "none",
      walls,
    } = checkOptions("options", options, ["width", "height", "wrap", "walls", ...SETTING_NAMES]);
    checkMapSize(width, height);
    if (walls !== undefined) {
      if (!(walls instanceof Uint8Array)) throw invalidArgument("walls", "a Uint8Array", walls);
      if (walls.length !== width * height) throw invalidArgument("walls.length", `${width * height}, one byte per tile`, walls.length);
    }
    this.width = width;
    this.height = height;
    this.wrap = wrap;
    this.settings = resolveSettings(options);
    this.#lease = new Lease(engine, "Flock");
    this.#lease.setUp(() => {
      this.#flock = this.#lease.allocate(FLOCK_BYTES);
      this.#members = new Points(this.#lease);
      this.#threats = new Points(this.#lease);
      this.#configure(walls && packBits(walls));
    });
  }

  /** Restores what `save` wrote. The new flock goes on with the very same bits. */
  static load(engine: Engine, bytes: Uint8Array): Flock {
    const reader = new ByteReader(FORMAT, bytes);
    const shape = readShape(reader);
    const settings = readSettings(reader);
    const walls = reader.bytes("walls");
    if (walls.length > 0 && walls.length !== Math.ceil((shape.width * shape.height) / 8))
      throw reader.damaged("its map has the wrong size");
    const size = reader.uint("number of members", 0, MAX_POINTS);
    const [x, y, vx, vy] = Array.from({ length: FIELDS }, () => readFloats(reader, "members", Float32Array, size));
    reader.finish();
    const flock = new Flock(engine, { ...shape, ...settings });
    return flock.#lease.setUp(() => {
      if (walls.length > 0) flock.#configure(walls);
      for (let i = 0; i < size; i++) {
        if (!flock.#lease.kernels.isFlockMember(flock.#flock, x[i], y[i], vx[i], vy[i])) throw reader.damaged(`member ${i} is misplaced`);
        flock.add(x[i], y[i], vx[i], vy[i]);
      }
      return flock;
    });
  }

  /** How many members there are. */
  get size(): number {
    this.#lease.check();
    return this.#size;
  }

  /** How many members had somewhere to go in the last step that followed a field. At 0, all have arrived or are cut off. */
  get underway(): number {
    this.#lease.check();
    return this.#underway;
  }

  /** Positions by member, along a row. Like `y`, `vx` and `vy`, a live, writable view, good until the next `add` or `remove`. */
  get x(): Float32Array {
    return this.#live()[0];
  }

  /** Positions by member, down the rows. */
  get y(): Float32Array {
    return this.#live()[1];
  }

  /** Velocities by member along x, in tiles per step. */
  get vx(): Float32Array {
    return this.#live()[2];
  }

  /** Velocities by member along y, in tiles per step. */
  get vy(): Float32Array {
    return this.#live()[3];
  }

  /** Adds a member on an open tile and returns its number. */
  add(x: number, y: number, vx = 0, vy = 0): number {
    const member = this.size;
    const values = [onAxis("x", x, this.width), onAxis("y", y, this.height), vx, vy] as const;
    if (typeof vx !== "number" || typeof vy !== "number" || !this.#lease.kernels.isFlockMember(this.#flock, ...values)) {
      throw misplaced(member, values);
    }
    this.#members.reserve(checkCount("members", member + 1));
    for (let field = 0; field < FIELDS; field++) this.#members.fields[field][member] = values[field];
    this.#views = undefined;
    return this.#size++;
  }

  /** Removes a member. The last one takes over its number. */
  remove(member: number): void {
    if (checkInteger("member", member, 0, MAX_ID) >= this.size) {
      throw new TilesimError("UNKNOWN_ID", `Member ${member} is not in this Flock, whose size is ${this.#size}.`);
    }
    this.#size--;
    for (const values of this.#members.fields) values[member] = values[this.#size];
    this.#views = undefined;
  }

  /** Builds a wall, or takes one down. Members on its tile are moved to the nearest open ones. */
  setWall(x: number, y: number, isWall: boolean): void {
    const [xs, ys] = this.#live();
    const tile = checkInteger("x", x, 0, this.width - 1) + checkInteger("y", y, 0, this.height - 1) * this.width;
    checkChoice("isWall", isWall, [true, false]);
    if (this.#walls.length === 0) this.#configure(new Uint8Array(Math.ceil((this.width * this.height) / 8)));
    if (isWall) evict(this, this.#walls, { x, y }, xs, ys);
    setBit(this.#walls, tile, isWall);
  }

  /** Steers and moves every member once. */
  step(options: FlockStepOptions = {}): void {
    this.#checkMembers();
    const { threats, follow, perTile = 2, steering = 0.3 } = checkOptions("options", options, ["threats", "follow", "perTile", "steering"]);
    const threatCount = this.#copyThreats(threats);
    let crowd: Crowd | undefined;
    if (follow !== undefined) {
      crowd = this.#crowd ??= new Crowd(this.#lease, this);
      crowd.prepare(follow, perTile, steering, this.#live(), this.#walls);
    }
    const fleeing = crowd?.fleeing.byteOffset ?? 0;
    this.#lease.kernels.stepFlock(this.#flock, this.#members.bins, this.#size, this.#threats.bins, threatCount, fleeing);
    if (crowd) this.#underway = crowd.move(this.settings.maxSpeed);
  }

  /** The whole flock as bytes, with its rules and walls, for `Flock.load`. */
  save(): Uint8Array<ArrayBuffer> {
    this.#checkMembers();
    const writer = new ByteWriter(FORMAT);
    writeShape(writer, this);
    writer.bytes(new Uint8Array(Float64Array.from(SETTING_NAMES, (name) => this.settings[name]).buffer));
    writer.bytes(this.#walls);
    writer.uint(this.#size);
    for (const values of this.#live()) writer.bytes(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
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

  #configure(wallBits: Uint8Array | undefined): void {
    const { kernels } = this.#lease;
    const { wrapX, wrapY } = wrappedAxes(this.wrap);
    const rules = this.settings;
    if (wallBits) {
      this.#walls = this.#lease.array(Uint8Array, wallBits.length);
      this.#walls.set(wallBits);
    }
    kernels.setUpFlock(this.#flock, this.width, this.height, +wrapX, +wrapY, this.#walls.byteOffset);
    kernels.setFlockRanges(this.#flock, rules.radius, rules.separationRadius, rules.fleeRadius, rules.lookAhead);
    kernels.setFlockWeights(this.#flock, rules.separation, rules.alignment, rules.cohesion, rules.flee, rules.avoidance);
    kernels.setFlockSpeeds(this.#flock, rules.minSpeed, rules.maxSpeed);
  }

  #live(): Float32Array[] {
    this.#lease.check();
    this.#views ??= this.#members.fields.map((values) => values.subarray(0, this.#size));
    return this.#views;
  }

  /** The caller can write anything to the live views. */
  #checkMembers(): void {
    const member = this.#lease.kernels.findUnsoundMember(this.#flock, this.#members.bins, this.size);
    if (member < 0) return;
    const values = this.#live().map((field) => field[member]);
    throw misplaced(member, values);
  }

  #copyThreats(threats: FlockStepOptions["threats"] = []): number {
    const points: readonly Point[] | undefined = Array.isArray(threats) ? threats : undefined;
    const { x, y } = (threats ?? {}) as { x: ArrayLike<number>; y: ArrayLike<number> };
    const count = (points ?? x)?.length;
    if (!points && !(Number.isInteger(count) && count === y?.length)) {
      throw invalidArgument("threats", "an array of points, or { x, y } with two arrays of equal length", threats);
    }
    this.#threats.reserve(checkCount("threats", count));
    const [xs, ys] = this.#threats.fields;
    for (let i = 0; i < count; i++) {
      xs[i] = onAxis("A threat's x", points ? points[i]?.x : x[i], this.width);
      ys[i] = onAxis("A threat's y", points ? points[i]?.y : y[i], this.height);
    }
    return count;
  }
}

/** Checks a position, and keeps rounding to 32 bits from carrying it into the next tile. */
function onAxis(name: string, value: number, side: number): number {
  if (!(typeof value === "number" && value >= 0 && value < side)) throw invalidArgument(name, `a number from 0 to below ${side}`, value);
  const rounded = Math.fround(value);
  return (rounded | 0) === (value | 0) ? rounded : rounded - rounded / 2 ** 24;
}

function checkCount(what: string, count: number): number {
  if (count <= MAX_POINTS) return count;
  throw new TilesimError("LIMIT_EXCEEDED", `A Flock takes at most ${MAX_POINTS} ${what}.`);
}

function misplaced(member: number, values: readonly number[]): TilesimError {
  const expected = "must be on an open tile, with vx and vy from -1000 to 1000";
  return new TilesimError("INVALID_ARGUMENT", `Member ${member} ${expected}, but its x, y, vx, vy are ${values.map(describe).join(", ")}.`);
}

function readFloats(reader: ByteReader, field: string, type: typeof Float32Array | typeof Float64Array, count: number): ArrayLike<number> {
  const bytes = reader.bytes(field);
  if (bytes.length !== count * type.BYTES_PER_ELEMENT) throw reader.damaged(`its ${field} have the wrong size`);
  return new type(new Uint8Array(bytes).buffer);
}

function readSettings(reader: ByteReader): FlockSettings {
  const values = readFloats(reader, "settings", Float64Array, SETTING_NAMES.length);
  try {
    return resolveSettings(Object.fromEntries(SETTING_NAMES.map((name, i) => [name, values[i]])));
  } catch {
    throw reader.damaged("a setting is out of range");
  }
}

// The rules of Flock in plain JavaScript: typed arrays, a counting sort into cells, and no allocation in a step.
import type { FlockSettings, Point, Wrap } from "../../src/index.js";

export interface PlainFlockOptions {
  width: number;
  height: number;
  wrap: Wrap;
  walls?: Uint8Array;
  settings: FlockSettings;
}

/** Positions and velocities by member. */
export interface Members {
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly vx: Float32Array;
  readonly vy: Float32Array;
}

const CLOSEST_SQUARED = 0.01;
const SIGHT_ROUND_MAP = 0.49;
const SPREAD_X = 0x3ec13e39;
const SPREAD_Y = 0x6e1ef25b;
const CELLS_ACROSS_RANGE = 2;

const ownWay = (member: number, spread: number): number => (Math.imul(member + 1, spread) | 1) / 2 ** 31;
const wrapped = (value: number, side: number, wraps: boolean): number =>
  wraps && (value < 0 || value >= side) ? Math.fround(value - side * Math.floor(value / side)) % side : value;

/** Points in order of cell, and the sums over those near the last position asked about. */
class CellGrid {
  /** x, y, vx and vy of each point, side by side. */
  sorted = new Float32Array(0);
  order = new Int32Array(0);
  readonly sums = { count: 0, stacked: 0, offsetX: 0.5, offsetY: 0.5, vx: 0.5, vy: 0.5, pushX: 0.5, pushY: 0.5 };
  private cells = new Int32Array(0);
  private readonly starts: Int32Array;
  private readonly columns: number;
  private readonly rows: number;
  private readonly columnsPerTile: number;
  private readonly rowsPerTile: number;

  constructor(
    private readonly map: { width: number; height: number; wrapX: boolean; wrapY: boolean },
    private readonly range: number,
    private readonly pushRange: number,
  ) {
    this.columns = Math.max(1, Math.floor((map.width * CELLS_ACROSS_RANGE) / range));
    this.rows = Math.max(1, Math.floor(map.height / range));
    this.columnsPerTile = this.columns / map.width;
    this.rowsPerTile = this.rows / map.height;
    this.starts = new Int32Array(this.columns * this.rows + 1);
  }

  sort({ x, y, vx, vy }: Members): void {
    if (this.order.length !== x.length) {
      this.sorted = new Float32Array(4 * x.length);
      this.order = new Int32Array(x.length);
      this.cells = new Int32Array(x.length);
    }
    const { starts, cells, sorted, order } = this;
    starts.fill(0);
    for (let i = 0; i < x.length; i++) {
      cells[i] = this.rowAt(y[i]) * this.columns + this.columnAt(x[i]);
      starts[cells[i]]++;
    }
    for (let cell = 0, end = 0; cell < starts.length; cell++) {
      end += starts[cell];
      starts[cell] = end;
    }
    for (let i = x.length - 1; i >= 0; i--) {
      const at = --starts[cells[i]];
      order[at] = i;
      sorted[4 * at] = x[i];
      sorted[4 * at + 1] = y[i];
      sorted[4 * at + 2] = vx[i];
      sorted[4 * at + 3] = vy[i];
    }
  }

  /** Fills `sums` for the point at `from` in a `sorted` array. */
  gather(points: Float32Array, from: number): void {
    const { map, range, starts, sorted, sums } = this;
    const x = points[from];
    const y = points[from + 1];
    const rangeSquared = range * range;
    const pushSquared = this.pushRange * this.pushRange;
    const pushAtEdge = 1 / pushSquared;
    let count = 0;
    let stacked = 0;
    let offsetX = 0;
    let offsetY = 0;
    let vx = 0;
    let vy = 0;
    let pushX = 0;
    let pushY = 0;
    for (let copyY = map.wrapY && y + range >= map.height ? -1 : 0; copyY <= (map.wrapY && y < range ? 1 : 0); copyY++) {
      const centreY = y + copyY * map.height;
      const lastRow = this.rowAt(centreY + range);
      for (let copyX = map.wrapX && x + range >= map.width ? -1 : 0; copyX <= (map.wrapX && x < range ? 1 : 0); copyX++) {
        const centreX = x + copyX * map.width;
        const firstColumn = this.columnAt(centreX - range);
        const endColumn = this.columnAt(centreX + range) + 1;
        for (let row = this.rowAt(centreY - range); row <= lastRow; row++) {
          const end = 4 * starts[row * this.columns + endColumn];
          for (let at = 4 * starts[row * this.columns + firstColumn]; at < end; at += 4) {
            const dx = sorted[at] - centreX;
            const dy = sorted[at + 1] - centreY;
            const squared = dx * dx + dy * dy;
            if (squared > rangeSquared) continue;
            count++;
            offsetX += dx;
            offsetY += dy;
            vx += sorted[at + 2];
            vy += sorted[at + 3];
            if (squared >= pushSquared) continue;
            if (squared === 0) stacked++;
            const push = 1 / Math.max(squared, CLOSEST_SQUARED) - pushAtEdge;
            pushX -= push * dx;
            pushY -= push * dy;
          }
        }
      }
    }
    sums.count = count;
    sums.stacked = stacked;
    sums.offsetX = offsetX;
    sums.offsetY = offsetY;
    sums.vx = vx;
    sums.vy = vy;
    sums.pushX = pushX;
    sums.pushY = pushY;
  }

  private columnAt(x: number): number {
    return Math.max(0, Math.min((x * this.columnsPerTile) | 0, this.columns - 1));
  }

  private rowAt(y: number): number {
    return Math.max(0, Math.min((y * this.rowsPerTile) | 0, this.rows - 1));
  }
}

export class PlainFlock implements Members {
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly vx: Float32Array;
  readonly vy: Float32Array;
  private readonly map: { width: number; height: number; wrapX: boolean; wrapY: boolean };
  private readonly walls: Uint8Array | undefined;
  private readonly settings: FlockSettings;
  private readonly mates: CellGrid;
  private readonly danger: CellGrid;
  private threats = stillPoints(0);

  /** Starts from a copy of `members`, which may be a Flock. */
  constructor({ width, height, wrap, walls, settings }: PlainFlockOptions, members: Members) {
    this.x = members.x.slice();
    this.y = members.y.slice();
    this.vx = members.vx.slice();
    this.vy = members.vy.slice();
    this.map = { width, height, wrapX: wrap === "x" || wrap === "both", wrapY: wrap === "y" || wrap === "both" };
    this.walls = walls;
    this.settings = { ...settings };
    const sight = SIGHT_ROUND_MAP * Math.min(this.map.wrapX ? width : Infinity, this.map.wrapY ? height : Infinity);
    const [radius, fleeRadius] = [Math.min(settings.radius, sight), Math.min(settings.fleeRadius, sight)];
    this.mates = new CellGrid(this.map, radius, Math.min(settings.separationRadius, radius));
    this.danger = new CellGrid(this.map, fleeRadius, fleeRadius);
  }

  step({ threats = [] }: { threats?: readonly Point[] } = {}): void {
    if (this.threats.x.length !== threats.length) this.threats = stillPoints(threats.length);
    for (let i = 0; i < threats.length; i++) {
      this.threats.x[i] = threats[i].x;
      this.threats.y[i] = threats[i].y;
    }
    if (threats.length > 0) this.danger.sort(this.threats);
    this.mates.sort(this);
    for (let at = 0; at < this.x.length; at++) this.stepMember(at);
  }

  private stepMember(at: number): void {
    const { map, settings, mates } = this;
    const { sorted, sums } = mates;
    const member = mates.order[at];
    let x = sorted[4 * at];
    let y = sorted[4 * at + 1];
    let vx = sorted[4 * at + 2];
    let vy = sorted[4 * at + 3];
    mates.gather(sorted, 4 * at);
    const share = 1 / Math.max(sums.count - 1, 1);
    vx += (settings.cohesion * sums.offsetX + settings.alignment * (sums.vx - vx * sums.count)) * share + settings.separation * sums.pushX;
    vy += (settings.cohesion * sums.offsetY + settings.alignment * (sums.vy - vy * sums.count)) * share + settings.separation * sums.pushY;
    if (sums.stacked > 1) {
      vx += settings.separation * ownWay(member, SPREAD_X);
      vy += settings.separation * ownWay(member, SPREAD_Y);
    }
    if (this.threats.x.length > 0) {
      this.danger.gather(sorted, 4 * at);
      const { pushX, pushY } = this.danger.sums;
      const scale = pushX || pushY ? settings.flee / Math.sqrt(pushX * pushX + pushY * pushY) : 0;
      vx += pushX * scale;
      vy += pushY * scale;
    }
    const signX = 1 - 2 * +(vx < 0);
    const signY = 1 - 2 * +(vy < 0);
    if (!this.isOpen(wrapped(x + signX * settings.lookAhead, map.width, map.wrapX), y)) vx -= signX * settings.avoidance;
    if (!this.isOpen(x, wrapped(y + signY * settings.lookAhead, map.height, map.wrapY))) vy -= signY * settings.avoidance;

    let speed = Math.sqrt(vx * vx + vy * vy);
    const allowed = Math.min(Math.max(speed, settings.minSpeed), settings.maxSpeed);
    if (speed === 0) {
      vx = ownWay(member, SPREAD_X);
      vy = ownWay(member, SPREAD_Y);
      speed = Math.sqrt(vx * vx + vy * vy);
    }
    vx *= allowed / speed;
    vy *= allowed / speed;

    const hops = Math.floor(settings.maxSpeed) + 1;
    for (let hop = 0; hop < hops; hop++) {
      const nextX = wrapped(Math.fround(x + vx / hops), map.width, map.wrapX);
      if (this.isOpen(nextX, y)) x = nextX;
      else vx = -vx;
      const nextY = wrapped(Math.fround(y + vy / hops), map.height, map.wrapY);
      if (this.isOpen(x, nextY)) y = nextY;
      else vy = -vy;
    }
    this.x[member] = x;
    this.y[member] = y;
    this.vx[member] = vx;
    this.vy[member] = vy;
  }

  private isOpen(x: number, y: number): boolean {
    const { width, height } = this.map;
    return x >= 0 && x < width && y >= 0 && y < height && !this.walls?.[(y | 0) * width + (x | 0)];
  }
}

function stillPoints(count: number): Members {
  return { x: new Float32Array(count), y: new Float32Array(count), vx: new Float32Array(count), vy: new Float32Array(count) };
}

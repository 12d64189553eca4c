// Ports, routes and breeding grounds in a save. A route is its two ports and a heading for each step, two steps to a byte.
import type { Point } from "../../../index.js";
import type { ByteReader, ByteWriter } from "../../../support/bytes.js";
import { MAX_ID } from "../../../support/map.js";
import type { Chart } from "../map/chart.js";
import { STEP_MASK } from "../map/plan.js";
import type { Port } from "../map/ports.js";
import type { TradeRoute } from "../map/routes.js";
import type { Relief } from "../map/terrain.js";
import { LAND, type Waters } from "../map/waters.js";
import type { SeaSettings } from "../settings/types.js";

const NIBBLE = 4;

export function writeList<T>(writer: ByteWriter, items: readonly T[], write: (item: T) => void): void {
  writer.uint(items.length);
  for (const item of items) write(item);
}

export function readList<T>(reader: ByteReader, name: string, read: () => T): T[] {
  const items: T[] = [];
  for (let left = reader.uint(`number of ${name}`, 0, Math.min(MAX_ID, reader.remaining)); left > 0; left--) items.push(read());
  return items;
}

export const readFlag = (reader: ByteReader, field: string): boolean => reader.uint(field, 0, 1) === 1;

export function writePoint(writer: ByteWriter, { x, y }: Point): void {
  writer.uint(x);
  writer.uint(y);
}

export function readOpenPoint(reader: ByteReader, waters: Waters, what: string): Point {
  const x = reader.uint("x", 0, waters.width - 1);
  const y = reader.uint("y", 0, waters.height - 1);
  if (!waters.isOpen(x, y)) throw reader.damaged(`${what} is on land or in a port`);
  return { x, y };
}

export function writeSteps(writer: ByteWriter, waters: Waters, tiles: ArrayLike<number>): void {
  const steps = tiles.length - 1;
  const packed = new Uint8Array(Math.ceil(steps / 2));
  for (let step = 0; step < steps; step++)
    packed[step >> 1] |= waters.headingBetween(tiles[step], tiles[step + 1]) << (NIBBLE * (step & 1));
  writer.uint(steps);
  writer.bytes(packed);
}

/** The tiles from a start, itself included. */
export function readSteps(reader: ByteReader, waters: Waters, start: Point): Uint32Array {
  const steps = reader.uint("number of steps", 1, 2 * reader.remaining);
  const packed = reader.bytes("steps");
  if (packed.length !== Math.ceil(steps / 2)) throw reader.damaged("a route has the wrong length");
  const tiles = new Uint32Array(steps + 1);
  tiles[0] = start.y * waters.width + start.x;
  for (let step = 0; step < steps; step++) {
    tiles[step + 1] = waters.tileBeside(tiles[step], (packed[step >> 1] >> (NIBBLE * (step & 1))) & STEP_MASK);
    if (tiles[step + 1] === tiles[step]) throw reader.damaged("a route stands still");
  }
  return tiles;
}

export function writeChart(writer: ByteWriter, { ports, routes, grounds, waters }: Chart): void {
  writeList(writer, ports, (port) => {
    writePoint(writer, port);
    for (const value of [port.size, port.price, Number(port.terrorised)]) writer.uint(value);
  });
  writeList(writer, routes, ({ from, to, tiles }) => {
    writer.uint(from);
    writer.uint(to);
    writeSteps(writer, waters, tiles);
  });
  writeList(writer, grounds, (ground) => writePoint(writer, ground));
}

function readPort(reader: ByteReader, { waters, terrain }: Relief, { ports }: SeaSettings): Port {
  const { x, y } = readOpenPoint(reader, waters, "a port");
  waters.addPort(x, y);
  const size = reader.uint("port's size", 1, terrain.length);
  return { x, y, size, price: reader.uint("price", ports.price.min, ports.price.max), terrorised: readFlag(reader, "terror") };
}

function readRoute(reader: ByteReader, relief: Relief, ports: Port[]): TradeRoute {
  const from = reader.uint("route's port", 0, ports.length - 1);
  const to = reader.uint("route's port", 0, ports.length - 1);
  const tiles = readSteps(reader, relief.waters, ports[from]);
  if (tiles.some((tile) => relief.terrain[tile] === LAND)) throw reader.damaged("a route crosses land");
  if (from === to || tiles.at(-1) !== ports[to].y * relief.waters.width + ports[to].x) throw reader.damaged("a route misses its port");
  return { from, to, tiles };
}

/** Also marks the ports in the waters. */
export function readChart(reader: ByteReader, relief: Relief, settings: SeaSettings): Pick<Chart, "ports" | "routes" | "grounds"> {
  const ports = readList(reader, "ports", () => readPort(reader, relief, settings));
  const routes = readList(reader, "routes", () => readRoute(reader, relief, ports));
  const grounds = readList(reader, "breeding grounds", () => readOpenPoint(reader, relief.waters, "a breeding ground"));
  return { ports, routes, grounds };
}

import type { ByteReader, ByteWriter } from "../../../support/bytes.js";
import { type Fog, PATCH } from "../game/fog.js";
import { DEALS } from "../game/trade.js";
import { GUNS } from "../game/weapons.js";
import { type Order, type Player, positionOf, type Sea, WAIT } from "../life/state.js";
import { readFlag, readList, readOpenPoint, readSteps, writeList, writePoint, writeSteps } from "./chart.js";

const ORDER_TYPES = ["wait", "sail", "fire", "trade"] as const;

function readChoice<T>(reader: ByteReader, field: string, choices: readonly T[]): T {
  return choices[reader.uint(field, 0, choices.length - 1)];
}

function writeOrder(writer: ByteWriter, { waters, units }: Sea, { unit, order }: Player): void {
  writer.uint(ORDER_TYPES.indexOf(order.type));
  if (order.type === "sail") writeSteps(writer, waters, [units.y[unit] * waters.width + units.x[unit], ...order.tilesLeft.toReversed()]);
  if (order.type === "fire") for (const value of [order.target, GUNS.indexOf(order.gun)]) writer.uint(value);
  if (order.type === "trade") for (const value of [DEALS.indexOf(order.deal), order.amount]) writer.uint(value);
}

function readOrder(reader: ByteReader, sea: Sea, { unit }: Player): Order {
  const type = readChoice(reader, "order", ORDER_TYPES);
  if (type === "wait") return WAIT;
  if (type === "fire") return { type, target: reader.uint("target", 0, sea.units.count - 1), gun: readChoice(reader, "gun", GUNS) };
  if (type === "trade") return { type, deal: readChoice(reader, "deal", DEALS), amount: reader.uint("amount", 1, Number.MAX_SAFE_INTEGER) };
  const tilesLeft = Array.from(readSteps(reader, sea, positionOf(sea, unit)).subarray(1)).reverse();
  if (tilesLeft.some((tile) => sea.grid.costs[tile] === 0)) throw reader.damaged("a player's route enters a port");
  return { type, tilesLeft };
}

function writeFog(writer: ByteWriter, { patches }: Fog): void {
  writeList(writer, [...patches], ([patch, rows]) => {
    writer.uint(patch);
    for (const row of rows) writer.uint(row);
  });
}

function readFog(reader: ByteReader, fog: Fog): void {
  readList(reader, "explored patches", () => {
    const patch = reader.uint("explored patch", 0, fog.patchCount - 1);
    const rows = new Uint32Array(PATCH).map(() => reader.uint("explored row", 0, 2 ** PATCH - 1));
    fog.patches.set(patch, rows);
  });
}

export function writePlayer(writer: ByteWriter, sea: Sea, player: Player): void {
  const { human, gold, cargo, tears, rumour } = player;
  for (const value of [Number(human), gold, cargo, tears, Number(rumour !== null)]) writer.uint(value);
  if (rumour) writePoint(writer, rumour);
  writeOrder(writer, sea, player);
  writeFog(writer, player.fog);
}

export function readPlayer(reader: ByteReader, sea: Sea, player: Player): void {
  const { hold, maxTears } = sea.settings.playerShips;
  player.human = readFlag(reader, "seat");
  player.gold = reader.uint("gold", 0, Number.MAX_SAFE_INTEGER);
  player.cargo = reader.uint("cargo", 0, hold);
  player.tears = reader.uint("tears", 0, maxTears);
  player.rumour = readFlag(reader, "rumour") ? readOpenPoint(reader, sea.waters, "a rumour") : null;
  player.order = readOrder(reader, sea, player);
  readFog(reader, player.fog);
  if (!sea.units.alive[player.unit]) sea.afloat--;
}

import type { ByteReader, ByteWriter } from "../../../support/bytes.js";
import { stepsOf, tileOfShip } from "../game/navigation.js";
import { DEALS } from "../game/trade.js";
import { type Fog, PATCH } from "../life/fog.js";
import { type Order, type Player, positionOf, type Sea, WAIT } from "../life/state.js";
import { NONE } from "../life/units.js";
import { GUNS } from "../life/weapons.js";
import { readFlag, readList, readOpenPoint, readSteps, writeList, writePoint, writeSteps } from "./chart.js";

const ORDER_TYPES = ["wait", "sail", "fire", "trade"] as const;

function readChoice<T>(reader: ByteReader, field: string, choices: readonly T[]): T {
  return choices[reader.uint(field, 0, choices.length - 1)];
}

function writeOrder(writer: ByteWriter, sea: Sea, player: Player, version: number): void {
  const { order } = player;
  writer.uint(ORDER_TYPES.indexOf(order.type));
  if (order.type === "sail") {
    writeSteps(writer, sea.waters, [...order.tilesLeft, tileOfShip(sea, player)].reverse());
    if (sea.settings.secrets) writer.int(order.goal ? order.goal.y * sea.waters.width + order.goal.x : NONE);
  } else if (order.type === "fire") {
    for (const value of [order.target, GUNS.indexOf(order.gun)]) writer.uint(value);
    if (version > 1) writer.uint(order.shots ?? 0);
  } else if (order.type === "trade") for (const value of [DEALS.indexOf(order.deal), order.amount]) writer.uint(value);
}

function readFireOrder(reader: ByteReader, { units }: Sea): Order {
  const target = reader.uint("target", 0, units.count - 1);
  const gun = readChoice(reader, "gun", GUNS);
  const shots = reader.version > 1 ? reader.uint("shots", 0, Number.MAX_SAFE_INTEGER) : 0;
  return { type: "fire", target, gun, ...(shots > 0 && { shots }) };
}

/** With secrets a route may cross land that the player has yet to see, and is checked as it is sailed. */
function readSailOrder(reader: ByteReader, sea: Sea, { unit }: Player): Order {
  const { waters, settings, grid } = sea;
  const tilesLeft = stepsOf(readSteps(reader, waters, positionOf(sea, unit)));
  if (!settings.secrets && tilesLeft.some((tile) => grid.costs[tile] === 0)) throw reader.damaged("a player's route enters land or a port");
  const goal = settings.secrets ? reader.int("goal", NONE, sea.terrain.length - 1) : NONE;
  return { type: "sail", tilesLeft, goal: goal === NONE ? null : waters.pointOf(goal) };
}

function readOrder(reader: ByteReader, sea: Sea, player: Player): Order {
  const type = readChoice(reader, "order", ORDER_TYPES);
  if (type === "wait") return WAIT;
  if (type === "fire") return readFireOrder(reader, sea);
  if (type === "sail") return readSailOrder(reader, sea, player);
  return { type, deal: readChoice(reader, "deal", DEALS), amount: reader.uint("amount", 1, Number.MAX_SAFE_INTEGER) };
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

export function writePlayer(writer: ByteWriter, sea: Sea, player: Player, version: number): void {
  const { human, gold, cargo, tears, rumour } = player;
  for (const value of [Number(human), gold, cargo, tears, Number(rumour !== null)]) writer.uint(value);
  if (rumour) writePoint(writer, rumour);
  writeOrder(writer, sea, player, version);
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

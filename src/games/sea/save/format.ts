// A save, in order: the settings as JSON, the heights, the chart, the clock and the generator, the units, the players, the flocks.
// It holds no other object's save and no memory layout: the grid, the scheduler and the indexes are made again from these.
import { Random, type RandomState, type WorkOptions } from "../../../index.js";
import { ByteReader, ByteWriter, type SaveFormat } from "../../../support/bytes.js";
import { messageOf } from "../../../support/errors.js";
import { MAX_ID } from "../../../support/map.js";
import { Pacer } from "../../../support/pacer.js";
import { updateFog } from "../game/views.js";
import { createFlocks } from "../life/flocks.js";
import { createSea, type Sea } from "../life/state.js";
import { createUnits } from "../life/units.js";
import { forEachPaced } from "../map/bands.js";
import { type Chart, createGrid, createSight, type Holdings, indexPorts } from "../map/chart.js";
import { createLanes } from "../map/lanes.js";
import { reliefOf, routeCosts } from "../map/terrain.js";
import { LATER_SWITCHES, resolveSeaSettings } from "../settings/resolve.js";
import type { SeaSettings } from "../settings/types.js";
import { readChart, writeChart } from "./chart.js";
import { readFlock, writeFlock } from "./flocks.js";
import { hashBytes } from "./hash.js";
import { readHeights } from "./heights.js";
import { readPlayer, writePlayer } from "./players.js";
import { unitReader, writeUnits } from "./units.js";

const FORMAT: SaveFormat = { name: "sea world save", magic: "TSEA", version: 2 };
const MAX_SETTINGS_BYTES = 2 ** 22;
const MAX_TURN = 2 ** 31;
const MAX_WORD = 2 ** 32 - 1;

/** What uses nothing of version 2 is written in version 1, which older releases read. */
function versionOf({ settings, players }: Sea): number {
  const countsShots = players.some(({ order }) => order.type === "fire" && order.shots !== undefined);
  return countsShots || LATER_SWITCHES.some((name) => settings[name]) ? 2 : 1;
}

function write(sea: Sea, settings: SeaSettings, packedHeights: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const version = versionOf(sea);
  const writer = new ByteWriter({ ...FORMAT, version });
  writer.bytes(new TextEncoder().encode(JSON.stringify(settings)));
  for (const band of packedHeights) writer.bytes(band);
  writeChart(writer, sea);
  for (const value of [sea.turn, ...sea.random.state, sea.units.firstPlayer - sea.units.firstMonster]) writer.uint(value);
  writeUnits(writer, sea);
  for (const player of sea.players) writePlayer(writer, sea, player, version);
  if (sea.flocks) for (const flock of [sea.flocks.fish, sea.flocks.birds]) writeFlock(writer, flock);
  return writer.finish();
}

export const writeSea = (sea: Sea, packedHeights: Uint8Array[]): Uint8Array<ArrayBuffer> => write(sea, sea.settings, packedHeights);

/** Covers all that a save holds, but not how the heights are packed, nor whether the seed was given as 7 or as "7". */
export function hashSea(sea: Sea): string {
  return hashBytes([sea.heights, write(sea, { ...sea.settings, seed: String(sea.settings.seed) }, [])]);
}

function readSettings(reader: ByteReader): SeaSettings {
  const bytes = reader.bytes("settings");
  if (bytes.length > MAX_SETTINGS_BYTES) throw reader.damaged("its settings are too long");
  try {
    return resolveSeaSettings(JSON.parse(new TextDecoder().decode(bytes)));
  } catch (error) {
    throw reader.damaged(`its settings are not valid (${messageOf(error)})`);
  }
}

function readRandom(reader: ByteReader): Random {
  const readWord = (): number => reader.uint("generator's state", 0, MAX_WORD);
  const state: RandomState = [readWord(), readWord(), readWord(), readWord()];
  if (!state.some(Boolean)) throw reader.damaged("its generator's state is all 0");
  const random = new Random(0);
  random.state = state;
  return random;
}

async function readMap(reader: ByteReader, holdings: Holdings, settings: SeaSettings, work: WorkOptions): Promise<Chart> {
  const pacer = new Pacer(work);
  const heights = await readHeights(reader, settings.width, settings.height, pacer.part(0, 0.6));
  const relief = await reliefOf(holdings.lease, heights, settings, pacer.part(0.6, 0.8));
  const { ports, routes, grounds } = readChart(reader, relief, settings);
  const lanes = await createLanes(routes, relief.waters, pacer.part(0.8, 0.85));
  const costs = await routeCosts(holdings.lease, relief, settings, pacer.part(0.85, 0.95));
  const sight = await createSight(holdings, relief, settings, pacer.part(0.95, 1));
  for (const { x, y } of ports) costs[y * settings.width + x] = 0;
  const grid = createGrid(holdings, relief.waters, costs);
  const piloted = { searches: 0, expansions: 0 };
  return { ...relief, ports, routes, lanes, grounds, grid, piloted, sight, portIndex: indexPorts(holdings, relief.waters, ports) };
}

export async function readSea(holdings: Holdings, bytes: Uint8Array, work: WorkOptions): Promise<Sea> {
  const pacer = new Pacer(work);
  const reader = new ByteReader(FORMAT, bytes);
  const settings = readSettings(reader);
  const chart = await readMap(reader, holdings, settings, pacer.part(0, 0.7));
  const turn = reader.uint("turn", 0, MAX_TURN);
  const random = readRandom(reader);
  const room = MAX_ID + 1 - chart.routes.length - settings.players;
  const monsters = reader.uint("number of monsters", 0, Math.min(reader.remaining, room));
  const units = createUnits(holdings.lease, chart.routes.length, monsters, settings.players);
  const sea = createSea(holdings, settings, chart, units, random);
  sea.turn = turn;
  await forEachPaced(sea.units.count, pacer.part(0.7, 0.9), unitReader(reader, sea));
  for (const player of sea.players) readPlayer(reader, sea, player);
  if (settings.flocks) {
    sea.flocks = await createFlocks(holdings, sea, pacer.part(0.9, 0.95));
    for (const flock of [sea.flocks.fish, sea.flocks.birds]) readFlock(reader, flock, settings.flocking.maxCount);
  }
  reader.finish();
  updateFog(sea);
  await pacer.report(1);
  return sea;
}

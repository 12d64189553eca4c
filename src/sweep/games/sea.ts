import * as v from "valibot";
import { createSeaWorld, resolveSeaSettings, type SeaEvent, type SeaOptions, type SeaWorld } from "../../games/sea/index.js";
import { TilesimError } from "../../index.js";
import { messageOf } from "../../support/errors.js";
import { checkSchema } from "../../support/schema.js";
import { anyObject } from "../fields.js";
import type { Cells, SweepGame } from "./game.js";

interface SeaTask {
  turns: number;
  settings: SeaOptions;
}

const MAX_TURNS = 1_000_000;
const TRADING_SHIP = 0;

const optionsSchema = v.strictObject({
  turns: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MAX_TURNS)), 100),
  settings: v.optional(anyObject<SeaOptions>(), {}),
});

function playOut(world: SeaWorld, turns: number): Cells {
  const events = new Map<SeaEvent["type"], number>();
  const count = (type: SeaEvent["type"]): number => events.get(type) ?? 0;
  while (world.turn < turns && !world.over) {
    for (const { type } of world.step().events) events.set(type, count(type) + 1);
  }
  const ships = world.units.kind.filter((kind) => kind === TRADING_SHIP).length;
  return {
    ports: world.ports.length,
    routes: world.routes.length,
    ships,
    monsters: world.unitCount - ships,
    turnsPlayed: world.turn,
    arrivals: count("ship-arrived"),
    hunts: count("hunt-started"),
    sinkings: count("sunk"),
    terrorisedPorts: world.ports.filter((port) => port.terrorised).length,
    over: world.over,
    winner: world.winner,
    hash: world.hash(),
  };
}

export const sea: SweepGame<SeaTask> = {
  columns: {
    ports: "number",
    routes: "number",
    ships: "number",
    monsters: "number",
    turnsPlayed: "number",
    arrivals: "number",
    hunts: "number",
    sinkings: "number",
    terrorisedPorts: "number",
    over: "boolean",
    winner: "number-or-null",
    hash: "string",
  },
  measures: [
    { name: "arrivals", title: "Arrivals", kind: "mean" },
    { name: "hunts", title: "Hunts", kind: "mean" },
    { name: "sinkings", title: "Sinkings", kind: "mean" },
    { name: "terrorisedPorts", title: "Terrorised ports", kind: "mean" },
    { name: "over", title: "Game over", kind: "rate" },
  ],

  taskOf: (options) => checkSchema(optionsSchema, options),

  check({ settings }) {
    if ("seed" in settings) throw new TilesimError("INVALID_ARGUMENT", "settings.seed has no place in a sweep. Use seeds.");
    try {
      resolveSeaSettings(settings);
    } catch (error) {
      throw error instanceof TilesimError ? new TilesimError(error.code, `settings.${messageOf(error)}`) : error;
    }
  },

  async play({ turns, settings }, seed, engine) {
    const world = await createSeaWorld(engine, { ...settings, seed });
    try {
      return playOut(world, turns);
    } finally {
      world.dispose();
    }
  },
};

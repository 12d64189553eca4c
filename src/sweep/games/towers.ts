import * as v from "valibot";
import {
  adjustLevel,
  type GenerateLevelOptions,
  generateLevel,
  type Level,
  type LevelChanges,
  playLevel,
  TowersBot,
  type TowersBotOptions,
  TowersGame,
} from "../../games/towers/index.js";
import { type Seed, TilesimError } from "../../index.js";
import { HEX_LAYOUTS } from "../../support/map.js";
import { checkSchema } from "../../support/schema.js";
import { anyObject } from "../fields.js";
import type { SweepGame } from "./game.js";

interface TowersTask {
  /** Without one, each seed generates its own. */
  level?: Level;
  generate?: Omit<GenerateLevelOptions, "seed">;
  changes: LevelChanges;
  bot?: TowersBotOptions;
}

const number = v.optional(v.number());
const hex = v.optional(v.picklist(HEX_LAYOUTS));
const optionsSchema = v.strictObject({
  level: v.optional(v.string()),
  generate: v.optional(v.strictObject({ width: number, height: number, waves: number, difficulty: number, hex })),
  money: number,
  lives: number,
  settings: v.optional(anyObject<LevelChanges["settings"]>()),
  bot: v.optional(anyObject<TowersBotOptions>()),
});

function levelOf({ level, generate, changes }: TowersTask, seed: Seed): Level {
  return adjustLevel(level ?? generateLevel({ ...generate, seed }), changes);
}

export const towers: SweepGame<TowersTask> = {
  columns: {
    won: "boolean",
    wavesSurvived: "number",
    livesLeft: "number",
    moneyLeft: "number",
    towersStanding: "number",
    gameSeconds: "number",
  },
  measures: [
    { name: "won", title: "Won", kind: "rate" },
    { name: "wavesSurvived", title: "Waves survived", kind: "mean" },
    { name: "livesLeft", title: "Lives left", kind: "mean" },
    { name: "moneyLeft", title: "Money left", kind: "mean" },
  ],

  taskOf(options, files) {
    const { level, generate, bot, ...changes } = checkSchema(optionsSchema, options);
    if (level !== undefined && generate) throw new TilesimError("INVALID_ARGUMENT", "generate cannot go with level. Keep one of them.");
    return { level: level === undefined ? undefined : files.level(level), generate, changes, bot };
  },

  check(task, { engine, seeds }) {
    if (task.level && seeds.length > 1) {
      const problem = "level is played the same way every time, so more seeds would only repeat one game.";
      throw new TilesimError("INVALID_ARGUMENT", `${problem} Leave out seeds, or leave out level to generate one from each seed.`);
    }
    const game = new TowersGame(engine, levelOf(task, seeds[0]));
    try {
      new TowersBot(game, task.bot);
    } finally {
      game.dispose();
    }
  },

  play(task, seed, engine) {
    const { won, wavesSurvived, lives, money, towers: towersStanding, seconds } = playLevel(engine, levelOf(task, seed), task.bot);
    return { won, wavesSurvived, livesLeft: lives, moneyLeft: money, towersStanding, gameSeconds: seconds };
  },
};

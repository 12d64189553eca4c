import type { Engine } from "../../../index.js";
import type { TowersEvent } from "../commands.js";
import { TowersGame } from "../game.js";
import type { Level } from "../level.js";
import { TowersBot, type TowersBotOptions } from "./bot.js";

/** How a game ended. */
export interface LevelResult {
  /** Whether the bot passed the level. */
  won: boolean;
  /** Waves that were over, counted from the first, before the last life went. */
  wavesSurvived: number;
  /** The wave whose creep took the last life. Only a lost game has one. */
  lostInWave?: number;
  /** Lives left. */
  lives: number;
  /** Money left. */
  money: number;
  /** Towers standing. */
  towers: number;
  /** The game's length in game seconds. */
  seconds: number;
  /** All that happened. `TowersGame.playBack` takes it. */
  events: readonly TowersEvent[];
}

export function resultOf(game: TowersGame): LevelResult {
  const { lives, money, seconds, events, lostInWave, simulation } = game;
  const won = game.outcome === "won";
  const unfinished = simulation.waves.findIndex((wave, index) => wave.remaining > 0 || index + 1 === lostInWave);
  const wavesSurvived = unfinished < 0 ? game.wave : unfinished;
  return { won, wavesSurvived, ...(lostInWave && { lostInWave }), lives, money, towers: simulation.towers.length, seconds, events };
}

/** Lets the bot play a level from start to end. */
export function playLevel(engine: Engine, level: Level, options: TowersBotOptions = {}): LevelResult {
  const game = new TowersGame(engine, level);
  try {
    new TowersBot(game, options).play();
    return resultOf(game);
  } finally {
    game.dispose();
  }
}

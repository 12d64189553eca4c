import type { Pacer } from "../../../support/pacer.js";
import { median } from "../../../support/statistics.js";
import { habitsOf, TowersBot, type TowersBotOptions } from "../bot/bot.js";
import { comingLanes } from "../bot/lanes.js";
import { Outlook } from "../bot/outlook.js";
import type { GroupRoute, TowersGame, TowerView } from "../game.js";
import { goodPlaces, predictedDamage, simulatedDamage, weightsInReach } from "./measures.js";

/** One wave of the bot's game. All but `livesLost`, `leaked` and `damageDealt` is taken as the wave starts. */
export interface WaveCheck {
  /** Its number, from 1. */
  wave: number;
  /** When it starts, in game seconds. */
  seconds: number;
  /** False when the bot had lost by then. The game is played on without lives, so that every wave has figures. */
  reached: boolean;
  /** The health of all its creeps. */
  health: number;
  /** What the standing towers could deal to it, by the bot's arithmetic. */
  predictedDamage: number;
  /** What they deal when it is run alone, with creeps that cannot die. */
  simulatedDamage: number;
  /** What it took in the bot's game: its health, less what its leaked creeps had left. */
  damageDealt: number;
  /** The lives that its creeps took. Those of all waves come to the level's own at most. */
  livesLost: number;
  /** How many of its creeps got through, those after the last life included. */
  leaked: number;
  /** How many good building places are left. */
  goodPlaces: number;
  /** A spike lets creeps through, or loads the towers far more than the level's other waves. A walkover hardly loads them. */
  verdict: "spike" | "fair" | "walkover";
}

/** The map as a wave starts. */
export interface WaveScene {
  /** The route of each group. */
  routes: GroupRoute[];
  /** The standing towers. */
  towers: TowerView[];
  /** The good building places, as y * width + x. */
  goodPlaces: number[];
}

/** What a report draws. */
export interface CheckScenes {
  /** The bot's weight map before the first tower. */
  weights: Float64Array;
  /** For each open tile, how much of that weight a basic tower there would have in reach. */
  weightsInReach: Float64Array;
  /** One for each wave. */
  waves: WaveScene[];
  /** Money and lives at each of the bot's moves and each wave's start and end, until the game ended. */
  timeline: { seconds: number; money: number; lives: number }[];
}

/** Loads are health over simulated damage: at 1, the towers can just deal what the wave has. */
const WALKOVER_LOAD = 0.4;
const SPIKE_LOAD = 0.6;
const SPIKE_OVER_MEDIAN = 1.5;

const loadOf = ({ health, simulatedDamage }: Pick<WaveCheck, "health" | "simulatedDamage">): number =>
  health / Math.max(1, simulatedDamage);

function verdictOf(load: number, usualLoad: number, leaked: number): WaveCheck["verdict"] {
  if (leaked > 0 || load >= Math.max(SPIKE_LOAD, SPIKE_OVER_MEDIAN * usualLoad)) return "spike";
  return load < WALKOVER_LOAD ? "walkover" : "fair";
}

/** Lets the bot play a new game through every wave, and measures each. */
export async function studyWaves(
  game: TowersGame,
  options: Required<TowersBotOptions>,
  pacer: Pacer,
): Promise<{ waves: WaveCheck[]; scenes: CheckScenes }> {
  const { simulation } = game;
  const { board } = simulation;
  const { horizon } = habitsOf(options);
  const bot = new TowersBot(game, options);
  const lanes = comingLanes(simulation, horizon);
  const weights = new Outlook(simulation, lanes).weights();
  const scenes: CheckScenes = { weights, weightsInReach: weightsInReach(simulation, lanes), waves: [], timeline: [] };
  const note = (): void => {
    if (scenes.timeline.at(-1)?.lives !== 0)
      scenes.timeline.push({ seconds: game.seconds, money: game.money, lives: Math.max(0, game.lives) });
  };
  const starts: Omit<WaveCheck, "damageDealt" | "livesLost" | "leaked" | "verdict">[] = [];
  simulation.endless = true;
  note();
  while (game.wave < board.waves.length || simulation.waves.some((wave) => wave.remaining > 0)) {
    bot.act();
    note();
    bot.playOn();
    note();
    if (starts.length === game.wave) continue;
    const index = starts.length;
    const places = goodPlaces(simulation, horizon);
    scenes.waves.push({ routes: game.routes(game.wave), towers: game.towers, goodPlaces: places });
    starts.push({
      wave: game.wave,
      seconds: game.seconds,
      reached: game.lives > 0,
      health: Math.round(board.waves[index].health),
      predictedDamage: Math.round(predictedDamage(simulation, index)),
      simulatedDamage: Math.round(simulatedDamage(simulation, index)),
      goodPlaces: places.length,
    });
    await pacer.report(game.wave / board.waves.length);
  }

  const losses = game.events.filter((event) => event.type === "life-lost").slice(0, board.level.lives);
  const usualLoad = median(starts.map(loadOf));
  const waves = starts.map((start, index) => {
    const { damage, leaked } = simulation.waves[index];
    const livesLost = losses.filter(({ wave }) => wave === start.wave).length;
    return { ...start, damageDealt: Math.round(damage), livesLost, leaked, verdict: verdictOf(loadOf(start), usualLoad, leaked) };
  });
  return { waves, scenes };
}

import { LEVELS, TowersBot, TowersGame } from "../../games/towers/index.js";
import { TIME_AND_MEMORY } from "../figures.js";
import type { Scene, Workload } from "../scene.js";

export interface TowersWorkload extends Workload {
  /** Whether the last round ended in the same state as the game that the bot played. */
  endedAsPlanned(): boolean;
}

export const towers: Scene<TowersWorkload> = {
  name: "towers",
  about: "a whole 20×12 tower defence level, played from a bot's commands",
  item: "game second",
  options: [],
  measures: TIME_AND_MEMORY,
  setUp({ engine }) {
    let game = new TowersGame(engine, LEVELS.ridge);
    new TowersBot(game).play();
    const planned = { events: [...game.events], hash: game.hash() };
    return {
      before: () => game.dispose(),
      items: game.seconds,
      round() {
        game = new TowersGame(engine, LEVELS.ridge);
        game.playBack(planned.events);
      },
      endedAsPlanned: () => game.hash() === planned.hash,
    };
  },
};

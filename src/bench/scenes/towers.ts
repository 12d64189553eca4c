import { LEVELS, TowersBot, TowersGame } from "../../games/towers/index.js";
import { type Scene, TIME_AND_MEMORY, type Workload } from "../scene.js";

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
  open(engine) {
    let game = new TowersGame(engine, LEVELS.ridge);
    new TowersBot(game).play();
    const planned = { events: [...game.events], hash: game.hash() };
    return {
      before: () => game.dispose(),
      run() {
        game = new TowersGame(engine, LEVELS.ridge);
        game.playBack(planned.events);
        return game.seconds;
      },
      endedAsPlanned: () => game.hash() === planned.hash,
    };
  },
};

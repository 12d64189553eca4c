import type { TurnReport } from "../events.js";
import { steerCaptains } from "../game/captains.js";
import { actPlayer } from "../game/orders.js";
import { spreadRumours, updateFog } from "../game/views.js";
import { stepFlocks } from "./flocks.js";
import { actMonster, reconsider, reviveMonster } from "./monsters.js";
import { actShip, replaceShip } from "./ships.js";
import { lookAround } from "./sight.js";
import { isGame, type Sea } from "./state.js";

function returnTheSunk(sea: Sea): void {
  const { alive, until, firstMonster, firstPlayer } = sea.units;
  for (let id = alive.indexOf(0); id >= 0 && id < firstPlayer; id = alive.indexOf(0, id + 1)) {
    sea.nearness[id] = 0;
    if (sea.turn < until[id]) continue;
    if (id < firstMonster) replaceShip(sea, id);
    else reviveMonster(sea, id);
    sea.events.push({ type: "returned", unit: id });
  }
}

/** Everything that happens between turns, and once before the first. */
export function settle(sea: Sea): void {
  const { hunting, firstMonster, firstPlayer } = sea.units;
  const { nearness } = sea;
  lookAround(sea);
  for (let id = firstMonster; id < firstPlayer; id++) if (hunting[id] || nearness[id] > 0) reconsider(sea, id);
  spreadRumours(sea);
  updateFog(sea);
}

export function runTurn(sea: Sea): TurnReport {
  const { units } = sea;
  const { firstMonster, firstPlayer } = units;
  sea.moves = 0;
  sea.events = [];
  units.previousX.set(units.x);
  units.previousY.set(units.y);
  steerCaptains(sea);
  sea.turn++;
  sea.scheduler.runTurn((id) => (id < firstMonster ? actShip(sea, id) : id < firstPlayer ? actMonster(sea, id) : actPlayer(sea, id)));
  if (isGame(sea)) sea.index.moveAll(units.x, units.y);
  if (sea.settings.fights) returnTheSunk(sea);
  settle(sea);
  stepFlocks(sea);
  return { turn: sea.turn, moves: sea.moves, events: sea.events };
}

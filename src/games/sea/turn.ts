import type { WorkOptions } from "../../index.js";
import type { TurnReport } from "./events.js";
import { steerCaptains } from "./game/captains.js";
import { actPlayer, correctCourse } from "./game/orders.js";
import { spreadRumours, updateFog } from "./game/views.js";
import { stepFlocks } from "./life/flocks.js";
import { actMonster, reconsider, reviveMonster } from "./life/monsters.js";
import { actShip, replaceShip } from "./life/ships.js";
import { lookAround } from "./life/sight.js";
import { isGame, type Sea, TILE_AP } from "./life/state.js";
import { inRuns } from "./map/bands.js";

const MONSTERS_PER_RUN = 2048;

function returnTheSunk(sea: Sea): void {
  const { alive, until, firstMonster, firstPlayer } = sea.units;
  for (let id = alive.indexOf(0); id >= 0 && id < firstPlayer; id = alive.indexOf(0, id + 1)) {
    sea.lookout.nearness[id] = 0;
    if (sea.turn < until[id]) continue;
    if (id < firstMonster) replaceShip(sea, id);
    else reviveMonster(sea, id);
    sea.events.push({ type: "returned", unit: id });
  }
}

/** Everybody who is ready in a step takes an action, in the order of their ids. The kernel takes all the plain steps. */
function actAll(sea: Sea, ids: Uint32Array, costs: Int32Array): void {
  const { alive, firstMonster, firstPlayer } = sea.units;
  costs.fill(TILE_AP);
  for (let place = 0; place < ids.length; place++) {
    const stop = sea.wanderers.coast(ids, place);
    sea.moves += stop - place;
    place = stop;
    if (place === ids.length) break;
    const id = ids[place];
    if (alive[id]) costs[place] = id < firstMonster ? actShip(sea, id) : id < firstPlayer ? actMonster(sea, id) : actPlayer(sea, id);
  }
}

/** `first` and `end` are places in the lookout's list. */
function reconsiderSome(sea: Sea, first: number, end: number): void {
  const { attentive, nearness } = sea.lookout;
  const { hunting } = sea.units;
  for (let place = first; place < end; place++) {
    const id = attentive[place];
    if (hunting[id] || nearness[id] > 0) reconsider(sea, id);
  }
}

function tellPlayers(sea: Sea): void {
  spreadRumours(sea);
  updateFog(sea);
  if (sea.settings.secrets) for (const player of sea.players) correctCourse(sea, player);
}

/** What happens between turns, once before the first. No monster rests yet, so it is long enough to need pauses. */
export async function settle(sea: Sea, work: WorkOptions): Promise<void> {
  lookAround(sea);
  await inRuns(sea.lookout.attentiveCount, MONSTERS_PER_RUN, work, (first, end) => reconsiderSome(sea, first, end));
  tellPlayers(sea);
  sea.events = [];
}

export function runTurn(sea: Sea): TurnReport {
  const { units } = sea;
  sea.moves = 0;
  sea.events = [];
  units.previousX.set(units.x);
  units.previousY.set(units.y);
  for (const { fog } of sea.players) fog.startTurn();
  steerCaptains(sea);
  sea.turn++;
  sea.scheduler.runTurnInBatches((ids, costs) => actAll(sea, ids, costs));
  if (isGame(sea)) sea.index.moveAll(units.x, units.y);
  if (sea.settings.fights) returnTheSunk(sea);
  lookAround(sea);
  reconsiderSome(sea, 0, sea.lookout.attentiveCount);
  tellPlayers(sea);
  stepFlocks(sea);
  // The players' updates read the events later, whatever the caller has done to its own.
  const events = sea.players.length > 0 ? sea.events.map((event) => ({ ...event })) : sea.events;
  return { turn: sea.turn, moves: sea.moves, events };
}

// A flow field by block sweeps: one flood from the goals, and then each tile's answer from the labels around it.
import { NO_SPOT } from "../../geometry";
import { Field, NO_TILE } from "../field";
import { DECLINED, EXHAUSTED, OUT_OF_ROOM, PAUSED } from "../outcomes";
import { Workspace } from "../workspace";
import { Answers } from "./answers";
import { Flood, IDLE } from "./flood";
import { EXACT_LIMIT, Ground } from "./ground";
import { allStripsBytes } from "./strips";
import { visitNext } from "./visit";

/** Answering this many tiles counts as one expansion. */
const ANSWERED_PER_EXPANSION: i32 = 16;

/** Returns EXHAUSTED once every price within the limit is final, or why it stopped. */
function spread(space: Workspace, field: Field, flood: Flood): i32 {
  const ground = flood.ground;
  for (; field.goalsPlaced < space.goalCount; field.goalsPlaced++, space.expanded++) {
    if (space.overBudget) return PAUSED;
    const goal = space.goals.get(field.goalsPlaced);
    const cost = field.startCost(field.goalsPlaced);
    if (cost <= space.maxCost && space.terrain.entryCost(goal)) flood.addSource(goal, <i64>(cost - field.lowestStart) * ground.side);
  }
  const limit = ground.priceOf(space.limit) + 1;
  while (!flood.cramped) {
    const key = flood.leastKey();
    if (key === IDLE || key > min(limit, EXACT_LIMIT)) return limit > EXACT_LIMIT && flood.passedLimit() ? DECLINED : EXHAUSTED;
    if (space.overBudget) return PAUSED;
    visitNext(flood);
  }
  return OUT_OF_ROOM;
}

export function sweepsField(space: Workspace, field: Field): i32 {
  const terrain = space.terrain;
  if (space.fresh) {
    space.reset(0);
    if (!field.takeRoom(space) || !space.fits(allStripsBytes(terrain))) return OUT_OF_ROOM;
    space.state = changetype<usize>(Answers.open(field, Flood.open(space, Ground.open(space), true, NO_SPOT, NO_SPOT)));
  }
  const answers = changetype<Answers>(space.state);
  const outcome = answers.rowsDone ? EXHAUSTED : spread(space, field, answers.flood);
  if (outcome !== EXHAUSTED) return outcome;
  while (answers.rowsDone < terrain.height) {
    if (space.overBudget) return PAUSED;
    answers.answerRow();
    space.budget -= 1 + terrain.width / ANSWERED_PER_EXPANSION;
  }
  for (let index = 0; index < space.goalCount; index++) {
    const tile = terrain.tile(space.goals.get(index));
    const cost = field.startCost(index);
    if (cost <= min(space.maxCost, field.cost(tile))) field.set(tile, cost, NO_TILE);
  }
  return EXHAUSTED;
}

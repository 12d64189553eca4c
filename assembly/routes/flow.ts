// Chooses how to make a flow field, and runs it.
import { NO_SPOT } from "../geometry";
import { Words } from "../support/words";
import { FIELD_BYTES_PER_TILE, Field } from "./field";
import { dialField, dialServes } from "./fields/dial";
import { generalField } from "./general/field";
import { A_STAR, GENERAL, isAllowed, SWEEPS } from "./methods";
import { DECLINED, OUT_OF_ROOM } from "./outcomes";
import { priceLimit } from "./prices";
import { sweepsServeField } from "./sweeps/choice";
import { sweepsField } from "./sweeps/field";
import { Workspace } from "./workspace";

function tileByTile(space: Workspace): i32 {
  return isAllowed(space, A_STAR) && dialServes(space) ? A_STAR : GENERAL;
}

function run(space: Workspace, field: Field): i32 {
  if (space.method === SWEEPS) {
    const outcome = sweepsField(space, field);
    if (outcome !== DECLINED) return outcome;
    space.method = tileByTile(space);
    space.fresh = true;
  }
  return space.method === GENERAL ? generalField(space, field) : dialField(space, field);
}

/** `startCosts` is 0, or holds a cost for each goal, the lowest of which is `lowestStart`. */
export function beginField(
  space: Workspace,
  field: Field,
  goals: Words,
  goalCount: i32,
  startCosts: usize,
  lowestStart: f64,
  maxCost: f64,
  options: i32,
): void {
  space.start = NO_SPOT;
  space.goals = goals;
  space.goalCount = goalCount;
  space.options = options;
  space.maxCost = maxCost;
  space.limit = priceLimit(max(0, maxCost - lowestStart), space.terrain.sidePrice);
  field.startCosts = startCosts;
  field.lowestStart = lowestStart;
  space.method = isAllowed(space, SWEEPS) && sweepsServeField(space, field) ? SWEEPS : tileByTile(space);
  space.fresh = true;
  space.seesAll = false;
}

/** Does about so much work. Returns EXHAUSTED when the field is done, PAUSED or OUT_OF_ROOM. */
export function advanceField(space: Workspace, field: Field, work: i32): i32 {
  space.expanded = 0;
  space.budget = work;
  const outcome = run(space, field);
  space.fresh = false;
  if (outcome !== OUT_OF_ROOM) space.totalExpanded += space.expanded;
  return outcome;
}

/** The room that should do for the field that has begun: its answer, and the nodes, labels or queue of its method. */
export function fieldBytesPerTile(space: Workspace): i32 {
  return FIELD_BYTES_PER_TILE + (space.method === GENERAL ? 10 : space.method === SWEEPS ? 6 : 1);
}

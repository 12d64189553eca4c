// A flow field under any rules: Dijkstra's search backward from the goals, which writes each tile's answer as it settles the tile.
import { NO_SPOT } from "../../geometry";
import { Field, NO_TILE } from "../field";
import { Heap } from "../heap";
import { EXHAUSTED, OUT_OF_ROOM, PAUSED } from "../outcomes";
import { costOfPrice } from "../prices";
import { PORTALS, START_COSTS, STOPS } from "../rules";
import { MARK_STOP } from "../terrain";
import { isTight, parentOf } from "../trace";
import { Node, Workspace } from "../workspace";
import { addSource, beginSearch, settleNext } from "./search";

/** Whether a tile is a goal that starts at this price. */
function startsAt(space: Workspace, field: Field, spot: i32, price: i64): bool {
  for (let goal = 0; goal < space.goalCount; goal++) {
    if (space.goals.get(goal) === spot && field.priceOfStart(field.startCost(goal), space.terrain) === price) return true;
  }
  return false;
}

/** Like `parentOf`. But a portal may lead to a goal on a stop, whose own price only the list of goals knows. */
function nextOf(space: Workspace, field: Field, spot: i32, node: u64): i32 {
  if (!space.has(START_COSTS) || !space.has(STOPS) || !space.has(PORTALS)) return parentOf(space, spot, node);
  const price = Node.price(node);
  const steps = space.steps.begin(space.terrain, spot, false);
  let next = NO_SPOT;
  for (steps.directionsLeft = 0; steps.next(); ) {
    const stops = space.terrain.mark(steps.other) & MARK_STOP;
    if (stops ? startsAt(space, field, steps.other, price - steps.price) : isTight(space, price)) next = max(next, steps.other);
  }
  return next === NO_SPOT ? space.terrain.beside(spot, Node.direction(node)) : next;
}

function writeAnswer(space: Workspace, field: Field, spot: i32): void {
  const terrain = space.terrain;
  const tile = terrain.tile(spot);
  const node = space.peek(spot);
  const ownCost = field.cost(tile);
  if (ownCost < Infinity && field.priceOfStart(ownCost, terrain) <= Node.price(node)) return;
  const parent = nextOf(space, field, spot, node);
  if (parent === NO_SPOT) return;
  const next = terrain.tile(parent);
  // A start cost need not be a whole number of units, so such a field adds up true costs.
  const cost = space.has(START_COSTS)
    ? field.cost(next) + costOfPrice(Node.price(node) - Node.price(space.peek(parent)), terrain.sidePrice)
    : costOfPrice(Node.price(node), terrain.sidePrice);
  field.set(tile, cost, next);
}

export function generalField(space: Workspace, field: Field): i32 {
  const terrain = space.terrain;
  if (space.fresh) {
    space.aimNowhere(true);
    beginSearch(space, space.limit, space.limit);
    if (!field.takeRoom(space)) return OUT_OF_ROOM;
  }
  if (!field.clear(space)) return PAUSED;
  for (; field.goalsPlaced < space.goalCount; field.goalsPlaced++, space.expanded++) {
    if (space.overBudget) return PAUSED;
    const goal = space.goals.get(field.goalsPlaced);
    const cost = field.startCost(field.goalsPlaced);
    if (cost > space.maxCost || cost >= field.cost(terrain.tile(goal))) continue;
    field.set(terrain.tile(goal), cost, NO_TILE);
    if (!addSource(space, goal, field.priceOfStart(cost, terrain))) return OUT_OF_ROOM;
  }
  while (!space.cramped) {
    if (Heap.isEmpty(space)) return EXHAUSTED;
    if (space.overBudget) return PAUSED;
    const spot = settleNext(space);
    if (spot !== NO_SPOT) writeAnswer(space, field, spot);
  }
  return OUT_OF_ROOM;
}

// The route with the fewest turns among the cheapest: a breadth-first search by straight legs, over the steps that lie on a
// cheapest route. Those are known from a backward search that has settled every tie. A portal is a leg of its own.
//
// Each round draws rays from the tiles that the round before reached. A ray passes over tiles of its own round, and ends at one of
// an earlier round, whose own rays go on from there. So no tile is crossed twice in one direction.
import { Direction, NO_DIRECTION, NO_SPOT } from "../../geometry";
import { NO_ROUTE, OUT_OF_ROOM, PAUSED } from "../outcomes";
import { isTight } from "../trace";
import { Node, WAITING, Workspace } from "../workspace";

/** The tiles on cheapest routes are all settled, so their nodes' low bits are free to say in which round a ray reached them. */
const LOW_BITS: u64 = 0xf;
const THIS_ROUND: u64 = WAITING;
const EARLIER_ROUND: u64 = WAITING | 2;

/** They lie one after another in the arena, as the queue. */
@unmanaged
class Leg {
  end: i32;
  direction: i32;
  previous: Leg | null;
}

@unmanaged
class Rounds {
  /** The next leg to go on from, and where its round ends. */
  next: usize;
  end: usize;
  /** The first leg to reach an end of the route. */
  arrival: Leg | null;
}

function stamp(space: Workspace, spot: i32, round: u64): void {
  const address = space.knownNode(spot);
  store<u64>(address, (load<u64>(address) & ~LOW_BITS) | round);
}

function addLeg(space: Workspace, end: i32, direction: i32, previous: Leg | null): void {
  const leg = changetype<Leg>(space.take(offsetof<Leg>()));
  leg.end = end;
  leg.direction = direction;
  leg.previous = previous;
  stamp(space, end, THIS_ROUND);
  const rounds = changetype<Rounds>(space.state);
  if (!rounds.arrival && Node.price(space.peek(end)) === 0) rounds.arrival = leg;
}

/** The neighbour in a direction, if the step there lies on a cheapest route, and else NO_SPOT. */
function stepOn(space: Workspace, spot: i32, direction: i32): i32 {
  const steps = space.steps.begin(space.terrain, spot, false);
  steps.directionsLeft = 1 << direction;
  steps.link = null;
  return steps.next() && isTight(space, Node.price(space.peek(spot))) ? steps.other : NO_SPOT;
}

function drawRays(space: Workspace, leg: Leg): void {
  space.expanded++;
  for (let left = space.terrain.directions; left; left &= left - 1) {
    for (let spot = stepOn(space, leg.end, ctz(left)); spot !== NO_SPOT && !space.cramped; spot = stepOn(space, spot, ctz(left))) {
      const node = space.peek(spot);
      if ((node & LOW_BITS) === EARLIER_ROUND) break;
      if (!(node & WAITING)) addLeg(space, spot, ctz(left), leg);
      space.expanded++;
    }
  }
  const steps = space.steps.begin(space.terrain, leg.end, false);
  for (steps.directionsLeft = 0; steps.next() && !space.cramped; ) {
    if (isTight(space, Node.price(space.peek(leg.end))) && !(space.peek(steps.other) & WAITING))
      addLeg(space, steps.other, NO_DIRECTION, leg);
  }
}

/** Writes each leg from its end back to its beginning. */
function traceLegs(space: Workspace, last: Leg): i32 {
  let at = space.end;
  let leg = last;
  let spot = leg.end;
  while (true) {
    at -= sizeof<i32>();
    if (at < space.top) return OUT_OF_ROOM;
    store<i32>(at, spot);
    const previous = leg.previous;
    if (!previous) return <i32>((space.end - at) >> 2);
    spot = leg.direction === NO_DIRECTION ? previous.end : space.terrain.beside(spot, Direction.opposite(leg.direction));
    if (spot === previous.end) leg = previous;
  }
}

export function fewestTurns(space: Workspace): i32 {
  if (space.fresh) {
    space.ceiling = space.end;
    space.state = space.take(offsetof<Rounds>());
    changetype<Rounds>(space.state).next = space.top;
    changetype<Rounds>(space.state).end = space.top;
    changetype<Rounds>(space.state).arrival = null;
    addLeg(space, space.start, NO_DIRECTION, null);
  }
  for (const rounds = changetype<Rounds>(space.state); rounds.next < space.top; rounds.next += offsetof<Leg>()) {
    const arrival = rounds.arrival;
    if (arrival) return traceLegs(space, arrival);
    if (space.overBudget) return PAUSED;
    if (rounds.next === rounds.end) {
      for (; rounds.end < space.top; rounds.end += offsetof<Leg>()) stamp(space, changetype<Leg>(rounds.end).end, EARLIER_ROUND);
    }
    drawRays(space, changetype<Leg>(rounds.next));
    if (space.cramped) return OUT_OF_ROOM;
  }
  return NO_ROUTE;
}

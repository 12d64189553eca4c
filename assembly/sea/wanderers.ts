// The actions that make up most of a sea's turn: a step along a plan, and a wandering monster's draw of its next plan.
// Whatever needs more, such as a route, a fight or an event, is handed back to the rules in src/games/sea.
import { Direction } from "../geometry";
import { Words } from "../support/words";
import { EMPTY_PLAN, Heading, LONGEST_PLAN, NO_PLAN, STEP_BITS, STEP_MASK, straightPlan } from "./plan";
import { NONE, SeaUnits } from "./units";
import { Axis, canFollow, isSurelyOpen, kindAt, LAND, SHALLOW, Waters } from "./waters";

/** Points that a wanderer draws before it settles for any open tile beside it. */
export const MAX_DRAWS: i32 = 16;
const TABLE_SIDE: i32 = 2 * LONGEST_PLAN + 1;

@unmanaged
class Wanderers {
  /** The chance of accepting a shallow point, times 2³². */
  shallowWords: f64;
  waters: Waters;
  units: SeaUnits;
  /** The state of the world's Random. */
  random: Words;
  /** Where `drawCourse` leaves a point that has something in the way: its x and y, and the draws that are left. */
  snag: Words;
  range: i32;
  maxReputation: i32;
  /** Whether monsters centre their draws on their herd, which only the rules can find. */
  herds: bool;

  /** After the record: the straight plan to each offset within a plan's reach. */
  @inline get lines(): Words {
    return changetype<Words>(changetype<usize>(this) + offsetof<Wanderers>());
  }
}

export const WANDERERS_BYTES: i32 = offsetof<Wanderers>() + TABLE_SIDE * TABLE_SIDE * sizeof<i32>();

export function setUpWanderers(
  wanderers: Wanderers,
  waters: Waters,
  units: SeaUnits,
  random: Words,
  snag: Words,
  range: i32,
  maxReputation: i32,
  shallowChance: f64,
  herds: bool,
): void {
  wanderers.waters = waters;
  wanderers.units = units;
  wanderers.random = random;
  wanderers.snag = snag;
  wanderers.range = range;
  wanderers.maxReputation = maxReputation;
  wanderers.shallowWords = shallowChance * 4294967296.0;
  wanderers.herds = herds;
  for (let entry = 0; entry < TABLE_SIDE * TABLE_SIDE; entry++) {
    wanderers.lines.set(entry, straightPlan((entry % TABLE_SIDE) - LONGEST_PLAN, entry / TABLE_SIDE - LONGEST_PLAN));
  }
}

/** xoshiro128**, as in src/random. */
function nextWord(state: Words): u32 {
  const a = state.get(0);
  const b = state.get(1);
  const c = state.get(2) ^ a;
  const d = state.get(3) ^ b;
  state.set(0, a ^ d);
  state.set(1, b ^ c);
  state.set(2, c ^ (b << 9));
  state.set(3, rotl(d, 11));
  return rotl(b * 5, 7) * 9;
}

/** The first steps of the straight line from a unit to a tile, at most `steps`, or NO_PLAN if something is in their way. */
export function planStraight(wanderers: Wanderers, id: i32, toX: i32, toY: i32, steps: i32): i32 {
  const waters = wanderers.waters;
  const x = wanderers.units.x(id);
  const y = wanderers.units.y(id);
  const dx = Axis.way(x, toX, waters.width);
  const dy = Axis.way(y, toY, waters.height);
  const length = max(abs(dx), abs(dy));
  const line = length > LONGEST_PLAN ? straightPlan(dx, dy) : wanderers.lines.get((dy + LONGEST_PLAN) * TABLE_SIDE + dx + LONGEST_PLAN);
  const end = EMPTY_PLAN << (STEP_BITS * min(length, min(steps, LONGEST_PLAN)));
  const plan = (line & (end - 1)) | end;
  return isSurelyOpen(waters, x, y, dx, dy) || canFollow(waters, x, y, plan) ? plan : NO_PLAN;
}

/**
 * Draws points round a centre until one will do. Land is what gives a monster its name.
 * Gives the plan to the point, NO_PLAN after noting a snag, or EMPTY_PLAN when the draws run out.
 */
export function drawCourse(wanderers: Wanderers, id: i32, centreX: i32, centreY: i32, draws: i32): i32 {
  const waters = wanderers.waters;
  const reputation = wanderers.units.reputations + 2 * id;
  const side: u64 = 2 * wanderers.range + 1;
  while (draws-- > 0) {
    // One draw picks a tile of the square. Scaling it by a side gives the row, and scaling what is left of it the column.
    const row = u64(nextWord(wanderers.random)) * side;
    const column = u64(u32(row)) * side;
    const toX = Axis.wrap(centreX - wanderers.range + i32(column >> 32), waters.width);
    const toY = Axis.wrap(centreY - wanderers.range + i32(row >> 32), waters.height);
    const kind = kindAt(waters, toX, toY);
    if (kind === LAND) store<u16>(reputation, min<i32>(load<u16>(reputation) + 1, wanderers.maxReputation));
    if (kind >= LAND || (kind === SHALLOW && f64(nextWord(wanderers.random)) >= wanderers.shallowWords)) continue;
    const plan = planStraight(wanderers, id, toX, toY, LONGEST_PLAN);
    if (plan === EMPTY_PLAN) continue;
    wanderers.snag.set(0, toX);
    wanderers.snag.set(1, toY);
    wanderers.snag.set(2, draws);
    return plan;
  }
  return EMPTY_PLAN;
}

/** A wanderer's next plan, if it is a straight one. If not, the draws are taken back, for the rules to make again. */
function drawStraight(wanderers: Wanderers, id: i32): i32 {
  const units = wanderers.units;
  const state = v128.load(changetype<usize>(wanderers.random));
  const reputation = load<u16>(units.reputations + 2 * id);
  const plan = drawCourse(wanderers, id, units.x(id), units.y(id), MAX_DRAWS);
  if (plan <= EMPTY_PLAN) {
    v128.store(changetype<usize>(wanderers.random), state);
    store<u16>(units.reputations + 2 * id, reputation);
  }
  return plan;
}

/** Takes one step for each of `ids` from a place on. Stops at the first unit that has more to do than that, and returns its place. */
export function coast(wanderers: Wanderers, ids: Words, place: i32, count: i32): i32 {
  const units = wanderers.units;
  for (; place < count; place++) {
    const id = ids.get(place);
    if (id >= units.firstPlayer || load<u8>(units.alive + id) <= load<u8>(units.hunting + id)) break;
    let plan = units.plans.get(id);
    if (id < units.firstMonster) {
      if (plan <= EMPTY_PLAN || units.targets.get(id) !== NONE || units.stepsLeft.get(id) === 1) break;
      units.stepsLeft.set(id, units.stepsLeft.get(id) - 1);
    } else if (plan <= EMPTY_PLAN) {
      if (!wanderers.herds) plan = drawStraight(wanderers, id);
      if (plan <= EMPTY_PLAN) break;
    }
    const direction = Heading.direction(plan & STEP_MASK);
    store<u16>(units.xs + 2 * id, Axis.wrap(units.x(id) + Direction.x(direction), wanderers.waters.width));
    store<u16>(units.ys + 2 * id, Axis.wrap(units.y(id) + Direction.y(direction), wanderers.waters.height));
    store<u8>(units.headings + id, plan & STEP_MASK);
    units.plans.set(id, plan >> STEP_BITS);
  }
  return place;
}

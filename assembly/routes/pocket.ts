// A quick look for a pocket: a breadth-first flood from the goal, which gives up after so many tiles. With many goals it floods from
// the start. It keeps to the free part of the arena, so a search that has paused there can go on afterwards.
import { NO_SPOT } from "../geometry";
import { Words } from "../support/words";
import { ARRIVED, DECLINED, EXHAUSTED, OUT_OF_ROOM, PAUSED } from "./outcomes";
import { mayConnect } from "./regions/regions";
import { MANY_GOALS } from "./rules";
import { MARK_STOP } from "./terrain";
import { Workspace } from "./workspace";

const HASH_FACTOR: u32 = 0x9e3779b1;

/** Followed by the flood's spots in order, and then by the same in an open hash table. */
@unmanaged
class Puddle {
  most: i32;
  count: i32;
  expanded: i32;
  hashShift: i32;

  @inline get spots(): Words {
    return changetype<Words>(changetype<usize>(this) + offsetof<Puddle>());
  }

  /** False if there is no room. */
  open(space: Workspace, most: i32): bool {
    const hashShift = clz(most) - 1;
    const slotCount = 1 << (32 - hashShift);
    if (!space.fits(offsetof<Puddle>() + ((most + slotCount) << 2))) return false;
    this.most = most;
    this.count = 0;
    this.expanded = 0;
    this.hashShift = hashShift;
    for (let slot = 0; slot < slotCount; slot++) this.spots.set(most + slot, NO_SPOT);
    return true;
  }

  @inline get full(): bool {
    return this.count === this.most;
  }

  add(spot: i32): void {
    const slots = this.spots.from(this.most);
    let slot = (<u32>spot * HASH_FACTOR) >> this.hashShift;
    while (slots.get(slot) !== NO_SPOT && slots.get(slot) !== spot) slot = (slot + 1) & (u32.MAX_VALUE >> this.hashShift);
    if (slots.get(slot) === spot || this.full) return;
    slots.set(slot, spot);
    this.spots.set(this.count++, spot);
  }
}

/** Returns EXHAUSTED if there is a pocket of fewer than `most` tiles, ARRIVED if there is none of any size, and DECLINED if it gives up. */
export function peekForPocket(space: Workspace, most: i32): i32 {
  const terrain = space.terrain;
  const puddle = changetype<Puddle>(space.top);
  const backward = !space.has(MANY_GOALS);
  if (space.fresh) {
    if (backward && space.goalRangeSquared > most) return DECLINED;
    if (!puddle.open(space, most)) return OUT_OF_ROOM;
    if (!backward) puddle.add(space.start);
    for (const ends = space.disc.begin(terrain, space.goal, space.goalRangeSquared, true); backward && ends.next(); ) {
      if (mayConnect(space, space.start, ends.spot)) puddle.add(ends.spot);
    }
  }
  while (!puddle.full) {
    if (puddle.expanded === puddle.count) return EXHAUSTED;
    if (space.overBudget) return PAUSED;
    space.expanded++;
    for (const steps = space.steps.begin(terrain, puddle.spots.get(puddle.expanded++), backward); steps.next(); ) {
      if (backward && steps.other === space.start) return ARRIVED;
      if (terrain.entryCost(steps.other) && !(terrain.mark(steps.other) & MARK_STOP)) puddle.add(steps.other);
    }
  }
  return DECLINED;
}

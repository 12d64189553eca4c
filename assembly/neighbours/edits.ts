// Adding, moving, removing and reading units.
import { NO_SPOT, Spot } from "../geometry";
import { Words } from "../support/words";
import { enterCell, LANES, leaveCell, MAX_MOVES, Units } from "./units";

export function addUnit(units: Units, id: i32, spot: i32, kind: i32): void {
  units.settle();
  units.spots.set(id, spot);
  store<u8>(units.kinds + id, kind);
  units.byKind.flip(id, kind, 1);
  units.idBound = max(units.idBound, id + 1);
  enterCell(units, id, units.cellAt(spot), kind);
}

/** By id. The façade reads from them only whether an id is in use, which no pending move changes. */
export function unitSpots(units: Units): Words {
  return units.spots;
}

export function unitMoveList(units: Units): Words {
  return units.moveList;
}

/** Pairs of 16-bit numbers by id, x then y, for the caller to fill before `moveUnits`. */
export function unitTargets(units: Units): Words {
  return units.targets;
}

/** Fills the targets from two arrays of floats, and returns the first id in use whose position is off the map, or -1. */
export function floorUnitTargets(units: Units, idCount: i32, xs: usize, ys: usize): i32 {
  for (let id = 0; id < idCount; id++) {
    const x = load<f32>(xs + id * sizeof<f32>());
    const y = load<f32>(ys + id * sizeof<f32>());
    if (x >= 0 && x < f32(units.width) && y >= 0 && y < f32(units.height)) units.targets.set(id, Spot.at(i32(x), i32(y)));
    else if (units.spots.get(id) !== NO_SPOT) return id;
  }
  return -1;
}

export function moveUnits(units: Units, idCount: i32): void {
  let count = units.moveList.get(0);
  for (let id = 0; id < idCount; id++) {
    units.move(count).id = id;
    units.move(count).to = units.targets.get(id);
    count += i32(units.spots.get(id) !== NO_SPOT);
    if (count < MAX_MOVES) continue;
    units.moveList.set(0, count);
    units.settle();
    count = 0;
  }
  units.moveList.set(0, count);
}

export function removeUnit(units: Units, id: i32): void {
  units.settle();
  units.byKind.flip(id, leaveCell(units, units.cellAt(units.spots.get(id)), units.slots.get(id)), -1);
  units.spots.set(id, NO_SPOT);
}

export function unitSpot(units: Units, id: i32): i32 {
  units.settle();
  return units.spots.get(id);
}

export function unitKind(units: Units, id: i32): i32 {
  return load<u8>(units.kinds + id);
}

function listBackwards(units: Units, block: i32, end: i32): i32 {
  for (let lane = popcnt(units.lanesOf(block)) - 1; lane >= 0; lane--) units.answer.set(--end, units.ids.get(block * LANES + lane));
  return end;
}

/** Answers with every id, in an order of adding that gives each cell and `occupied` their present order. */
export function listUnits(units: Units, count: i32): void {
  units.settle();
  for (let rank = units.occupiedCount - 1; rank >= 0; rank--) {
    const cell = units.occupied.get(rank);
    for (let block = units.next.get(cell); block; block = units.next.get(block)) count = listBackwards(units, block, count);
    count = listBackwards(units, cell, count);
  }
}

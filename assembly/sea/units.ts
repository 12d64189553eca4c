import { Words } from "../support/words";

export const NONE: i32 = -1;

/** Those columns of the sea's units that its kernels use, by id: trading ships first, then monsters, then players. */
@unmanaged
export class SeaUnits {
  firstMonster: i32;
  firstPlayer: i32;
  /** 16 bits each. */
  xs: usize;
  ys: usize;
  reputations: usize;
  /** 8 bits each. */
  headings: usize;
  alive: usize;
  hunting: usize;
  plans: Words;
  targets: Words;
  stepsLeft: Words;

  @inline x(id: i32): i32 {
    return load<u16>(this.xs + 2 * id);
  }
  @inline y(id: i32): i32 {
    return load<u16>(this.ys + 2 * id);
  }
}

export const SEA_UNITS_BYTES: i32 = offsetof<SeaUnits>();

export function setUpSeaUnits(
  units: SeaUnits,
  firstMonster: i32,
  firstPlayer: i32,
  xs: usize,
  ys: usize,
  reputations: usize,
  headings: usize,
  alive: usize,
  hunting: usize,
  plans: Words,
  targets: Words,
  stepsLeft: Words,
): void {
  units.firstMonster = firstMonster;
  units.firstPlayer = firstPlayer;
  units.xs = xs;
  units.ys = ys;
  units.reputations = reputations;
  units.headings = headings;
  units.alive = alive;
  units.hunting = hunting;
  units.plans = plans;
  units.targets = targets;
  units.stepsLeft = stepsLeft;
}

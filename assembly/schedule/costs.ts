// The costs that a game answers a whole step with. The array has room to be written in whole vectors.
import { Words } from "../support/words";

const LANES = 4;

export function clearCosts(costs: Words, count: i32): void {
  for (let i = 0; i < count; i += LANES) v128.store(changetype<usize>(costs.from(i)), i32x4.splat(0));
}

function allFromOneTo(costs: Words, count: i32, most: i32): bool {
  const one = i32x4.splat(1);
  // Fills the last vector up with a good cost.
  v128.store(changetype<usize>(costs.from(count)), one);
  // Less one and unsigned, 0 and negative costs are the highest of all.
  let highest = i32x4.splat(0);
  for (let i = 0; i < count; i += LANES) highest = i32x4.max_u(highest, i32x4.sub(v128.load(changetype<usize>(costs.from(i))), one));
  return v128.all_true<i32>(i32x4.lt_u(highest, i32x4.splat(most)));
}

class Due {
  @inline static add(at: usize, cost: i32): void {
    store<i16>(at, <i32>load<i16>(at) + cost);
  }
}

/**
 * Charges every actor at least `least`, or nobody if a cost is not from 1 to `most`.
 * The game can write to `ids`, so `idMask` keeps them inside `due`.
 */
export function chargeActors(ids: Words, costs: Words, count: i32, due: usize, idMask: i32, least: i32, most: i32): bool {
  if (!allFromOneTo(costs, count, most)) return false;
  for (let i = 0; least > 1 && i < count; i += LANES) {
    const at = changetype<usize>(costs.from(i));
    v128.store(at, i32x4.max_s(v128.load(at), i32x4.splat(least)));
  }
  // The lanes that fill the last vector pay nothing.
  v128.store(changetype<usize>(costs.from(count)), i32x4.splat(0));
  for (let i = 0; i < count; i += LANES) {
    const id = changetype<usize>(ids.from(i));
    const cost = changetype<usize>(costs.from(i));
    Due.add(due + ((load<i32>(id) & idMask) << 1), load<i32>(cost));
    Due.add(due + ((load<i32>(id, 4) & idMask) << 1), load<i32>(cost, 4));
    Due.add(due + ((load<i32>(id, 8) & idMask) << 1), load<i32>(cost, 8));
    Due.add(due + ((load<i32>(id, 12) & idMask) << 1), load<i32>(cost, 12));
  }
  return true;
}

// Approximate routes, through a corridor of coarse cells.
import { DECLINED } from "../outcomes";
import { Workspace } from "../workspace";

export function corridorsServes(_space: Workspace): bool {
  return false;
}

export function corridorsRoute(_space: Workspace): i32 {
  return DECLINED;
}

// Block sweeps, for weighted maps.
import { DECLINED } from "../outcomes";
import { Workspace } from "../workspace";

export function sweepsServes(_space: Workspace): bool {
  return false;
}

export function sweepsRoute(_space: Workspace): i32 {
  return DECLINED;
}

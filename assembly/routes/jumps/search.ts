// Jump point search, for maps whose open tiles all cost the same.
import { DECLINED } from "../outcomes";
import { Workspace } from "../workspace";

export function jumpsServes(_space: Workspace): bool {
  return false;
}

export function jumpsRoute(_space: Workspace): i32 {
  return DECLINED;
}

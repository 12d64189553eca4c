// Many routes, one to a task. Each thread searches in its own workspace and appends the route to a shared list of tiles.
// When a workspace or that list runs out, the round halts; the façade makes room and runs the unanswered queries again.
import { findRoute } from "./route";
import { OUT_OF_ROOM, Workspace } from "./workspace";

/** A query's length before it is answered. */
export const UNANSWERED: i32 = -2;

/** Arrays by query, but for `spaces` (by thread) and `tiles`. `tally` holds the tiles listed, and whether the round has halted. */
export function findRoutesTask(
  query: i32,
  thread: i32,
  spaces: usize,
  starts: usize,
  goals: usize,
  lengths: usize,
  offsets: usize,
  costs: usize,
  tiles: usize,
  capacity: i32,
  tally: usize,
  haltWhenCramped: bool,
  maxCost: f64,
  range: f64,
  nearest: bool,
): void {
  const halted = tally + sizeof<i32>();
  if (atomic.load<i32>(halted)) return;
  const space = load<Workspace>(spaces + (thread << 2));
  const expandedBefore = space.totalExpanded;
  const length = findRoute(space, load<i32>(starts + (query << 2)), load<i32>(goals + (query << 2)), maxCost, range, nearest);
  if (length === OUT_OF_ROOM) {
    if (haltWhenCramped) atomic.store<i32>(halted, 1);
  } else {
    const offset = atomic.add<i32>(tally, length);
    if (offset + length > capacity) {
      space.totalExpanded = expandedBefore;
      atomic.store<i32>(halted, 1);
      return;
    }
    memory.copy(tiles + (offset << 2), space.end - (length << 2), length << 2);
    store<i32>(offsets + (query << 2), offset);
    store<f64>(costs + (query << 3), space.cost);
  }
  store<i32>(lengths + (query << 2), length);
}

// Many routes, one to a task. Each thread searches in its own workspace and appends the route to a shared list of tiles.
// When a workspace or that list runs out, the round halts; the façade makes room and runs the unanswered queries again.
import { OUT_OF_ROOM, PAUSED, UNANSWERED } from "./outcomes";
import { advanceRoute, beginRoute } from "./route";
import { Workspace } from "./workspace";

/** A millisecond or two, after which the calling thread may yield, and every thread looks whether it was stopped. */
const SLICE: i32 = 10_000;

/**
 * Arrays by query, but for `spaces` (by thread) and `tiles`. `tally` holds the tiles listed, and whether the round has halted.
 * Returns true while the same thread must call again.
 */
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
  options: i32,
): bool {
  const halted = tally + sizeof<i32>();
  const space = load<Workspace>(spaces + (thread << 2));
  if (load<i32>(lengths + (query << 2)) === UNANSWERED) {
    if (atomic.load<i32>(halted)) return false;
    beginRoute(space, load<i32>(starts + (query << 2)), load<i32>(goals + (query << 2)), maxCost, range, options);
  }
  let length = advanceRoute(space, SLICE);
  if (length === OUT_OF_ROOM && haltWhenCramped) atomic.store<i32>(halted, 1);
  const offset = length > 0 ? atomic.add<i32>(tally, length) : 0;
  if (offset + length > capacity) {
    space.totalExpanded -= space.spent;
    atomic.store<i32>(halted, 1);
    length = UNANSWERED;
  } else if (length > 0) {
    memory.copy(tiles + (offset << 2), space.end - (length << 2), length << 2);
    store<i32>(offsets + (query << 2), offset);
    store<f64>(costs + (query << 3), space.cost);
  }
  store<i32>(lengths + (query << 2), length);
  return length === PAUSED;
}

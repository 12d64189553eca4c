// Whether an edit spoils a sliced search.
import { PORTAL } from "./links";
import { PORTALS } from "./rules";
import { hasSeen, Workspace } from "./workspace";

/** A search gives no page to a portal's far end that is blocked or occupied, so the near end stands for it. */
function hasSeenThroughPortal(space: Workspace, spot: i32, inward: bool): bool {
  let link = space.terrain.links.chain(spot, inward);
  while (link) {
    const isOwn = link.kind === PORTAL && link.cost > 0 && (inward ? link.to : link.from) === spot;
    if (isOwn && hasSeen(space, inward ? link.from : link.to)) return true;
    link = inward ? link.nextIn : link.nextOut;
  }
  return false;
}

export function isSpoiltBy(space: Workspace, spot: i32): bool {
  if (hasSeen(space, spot)) return true;
  // A search from the ends of a range gives no page to those that cannot be entered.
  if (space.goalRangeSquared > 0 && space.terrain.distanceSquared(spot, space.goal) <= space.goalRangeSquared) return true;
  // Nor need a flow field's goal have a page, while it cannot be entered.
  for (let index = 0; index < space.goalCount; index++) if (space.goals.get(index) === spot) return true;
  return space.has(PORTALS) && (hasSeenThroughPortal(space, spot, true) || hasSeenThroughPortal(space, spot, false));
}

export function hasLostEnd(space: Workspace): bool {
  return space.lostEnd;
}

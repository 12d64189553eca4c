// What a grid keeps of prepare(), and how the searches that it could serve have fared lately.
import { PORTALS, STEP_LINKS } from "../rules";
import { Terrain } from "../terrain";

/** So many searches are remembered. */
export const RECENT_SEARCHES: i32 = 128;
export const UNAIDED: i32 = 1;
export const STEERED: i32 = 2;
export const ANSWERED: i32 = 3;

@unmanaged
export class Preparation {
  /** Either may be 0. */
  hierarchy: usize;
  landmarks: usize;
  /** Tiles up to this far apart are searched without them. */
  closeBy: i32;
  /** The tiles of straight way that jump points cover in the time of a climb. */
  climbEffort: i32;
  /** A ring of a byte for each recent search, and the count of all. Threads share both. */
  recent: usize;
  searches: i32;

  @inline static of(terrain: Terrain): Preparation {
    return changetype<Preparation>(terrain.preparation);
  }

  note(fate: i32): void {
    const search = atomic.add<i32>(changetype<usize>(this) + offsetof<Preparation>("searches"), 1);
    store<u8>(this.recent + (search & (RECENT_SEARCHES - 1)), fate);
  }
}

/** Whether some link may beat the ground, which is all that a preparation knows. A diagonal one can pass a corner, at any cost. */
export function hasShortLinks(terrain: Terrain): bool {
  if (!(terrain.rules & STEP_LINKS)) return (terrain.rules & PORTALS) !== 0;
  return (terrain.rules & PORTALS) !== 0 || terrain.links.cheapestSide < terrain.dearest || terrain.links.firstDiagonal !== null;
}

export const PREPARATION_BYTES: i32 = offsetof<Preparation>();

export function attachPreparation(
  terrain: Terrain,
  record: Preparation,
  hierarchy: usize,
  landmarks: usize,
  closeBy: i32,
  climbEffort: i32,
  recent: usize,
): void {
  terrain.preparation = changetype<usize>(record);
  record.hierarchy = hierarchy;
  record.landmarks = landmarks;
  record.closeBy = closeBy;
  record.climbEffort = climbEffort;
  record.recent = recent;
}

export function detachPreparation(terrain: Terrain): void {
  terrain.preparation = 0;
}

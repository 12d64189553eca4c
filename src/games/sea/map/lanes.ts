import type { WorkOptions } from "../../../index.js";
import { forEachPaced } from "./bands.js";
import { opposite } from "./plan.js";
import type { TradeRoute } from "./routes.js";
import type { Waters } from "./waters.js";

/** Every route's headings, there and back, in one array, so that a ship reads its next steps from one cache line. */
export interface Lanes {
  readonly headings: Uint8Array;
  /** By route: where its way there ends and its way back begins. */
  readonly turns: Uint32Array;
}

export async function createLanes(routes: TradeRoute[], waters: Waters, work: WorkOptions): Promise<Lanes> {
  const headings = new Uint8Array(routes.reduce((sum, { tiles }) => sum + 2 * (tiles.length - 1), 0));
  const turns = new Uint32Array(routes.length);
  let at = 0;
  await forEachPaced(routes.length, work, (route) => {
    const { tiles } = routes[route];
    for (let step = 1; step < tiles.length; step++) headings[at++] = waters.headingBetween(tiles[step - 1], tiles[step]);
    turns[route] = at;
    for (let step = 1; step < tiles.length; step++) headings[at++] = opposite(headings[turns[route] - step]);
  });
  return { headings, turns };
}

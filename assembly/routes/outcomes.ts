// What a search returns, where it is not a route's number of tiles.

export const NO_ROUTE: i32 = 0;
/** The arena is too small. The façade gives the workspace a larger one, and the search starts again. */
export const OUT_OF_ROOM: i32 = -1;
/** The budget is spent, and another call goes on from here. */
export const PAUSED: i32 = -2;
/** The method gives up, and the next that serves is tried. */
export const DECLINED: i32 = -3;
/** A query's length in a batch, before it is answered. */
export const UNANSWERED: i32 = -4;
/** No route, as a search from both ends has run out of tiles on the goal's side. */
export const SHUT_IN: i32 = -5;

// Of a search that leaves its result in its nodes.
export const EXHAUSTED: i32 = 0;
export const ARRIVED: i32 = 1;

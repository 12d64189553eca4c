// All that sets a search apart from the plainest: squares, √2 diagonals that cut no corner, and one goal tile. Each is a bit.
// A fast method lists the bits that it can serve. So a new rule is served by the general search until a method claims it.

// The grid's.
export const HEXES: i32 = 1 << 0;
/** A diagonal costs 1 or 1.5. */
export const EVEN_DIAGONALS: i32 = 1 << 1;
export const CUT_CORNERS: i32 = 1 << 2;
/** Links that replace a step between neighbours, and links between any other tiles. */
export const STEP_LINKS: i32 = 1 << 3;
export const PORTALS: i32 = 1 << 4;
/** Some tiles hold a unit. They cannot be entered, but do not count as corners. */
export const OCCUPIED: i32 = 1 << 5;

// The query's.
/** Some tiles cost 0 for this search only, which no table built beforehand knows. */
export const BLOCKED: i32 = 1 << 6;
/** Some tiles end a route that enters them. */
export const STOPS: i32 = 1 << 7;
/** Any tile within a distance of the goal will do. */
export const RANGE: i32 = 1 << 8;
export const MANY_GOALS: i32 = 1 << 9;
/** Slices are short, and the grid may be edited between them. A method must mark the pages of all that it has read. */
export const SLICED: i32 = 1 << 10;
/** The goals of a flow field start at costs of their own. */
export const START_COSTS: i32 = 1 << 11;
export const ALL_RULES: i32 = (1 << 12) - 1;

// Wishes, which come with the query's rules but rule out no method.
export const NEAREST: i32 = 1 << 12;
export const APPROXIMATE: i32 = 1 << 13;
export const FEWEST_TURNS: i32 = 1 << 14;

export const LINKS: i32 = STEP_LINKS | PORTALS;

export type { Neighbours } from "./answers.js";
export { Flock, type FlockOptions, type FlockStepOptions } from "./flock.js";
export type { FlockSettings } from "./flock-settings.js";
export type { NearestOptions, QueryOptions } from "./query.js";
export { UnitIndex, type UnitIndexOptions } from "./unit-index.js";

export type { Neighbours } from "./answers.js";
export type { NearestOptions, QueryOptions } from "./query.js";
export { UnitIndex, type UnitIndexOptions } from "./unit-index.js";

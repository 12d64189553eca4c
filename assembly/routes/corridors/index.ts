// The kernels that this folder exports.
export { suitsCorridors } from "./search";
export { corridorsBytes, openCorridors, spoilCorridors } from "./table";

// The kernels that this folder exports.
export { corridorsBytes, openCorridors, spoilCorridors } from "./table";

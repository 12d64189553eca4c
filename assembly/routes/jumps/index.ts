// The kernels that this folder exports.
export { bitboardBytes, drawBitboards, mendBitboards, suitsJumps } from "./bitboards";

// The kernels that this folder exports.
export { bitboardBytes, drawBitboards, mendBitboards, suitsJumps } from "./bitboards";
export { drawBlocked, forgetBlocked, listBlocked, MOST_BLOCKED } from "./blocked";

// The kernels that this folder exports.
export {};

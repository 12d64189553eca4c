// What the other kernels import. The façade calls none of it.
export * from "./directions";
export * from "./geometry";
export * from "./hex";
export * from "./line";
export * from "./spot";

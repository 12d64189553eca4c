export * from "./flocks";
export * from "./neighbours";
export * from "./noise";
export * from "./routes";
export * from "./schedule";
export * from "./sea";
export * from "./sight";

/** Where the constants end and the engine's allocator may start. */
export const HEAP_BASE: usize = __heap_base;

/** For the allocator. In JavaScript, V8 fills shared memory an element at a time. */
export function zeroBytes(start: usize, bytes: usize): void {
  memory.fill(start, 0, bytes);
}

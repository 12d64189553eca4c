import type { Engine } from "../../engine/engine.js";
import { Lease } from "../../engine/lease.js";

/** Covers the rounding of blocks, and the small records that are not counted one by one. */
const SLACK_BYTES = 8192;

/** A lease that knows how many bytes it may still allocate. */
export class Budget extends Lease {
  held = 0;
  readonly #limit: number;
  readonly #sizes = new Map<number, number>();

  constructor(engine: Engine, bytes: number) {
    super(engine, "Grid");
    this.#limit = bytes - SLACK_BYTES;
  }

  get room(): number {
    return this.#limit - this.held;
  }

  override allocate(bytes: number): number {
    const pointer = super.allocate(bytes);
    this.#sizes.set(pointer, bytes);
    this.held += bytes;
    return pointer;
  }

  override free(pointer: number): void {
    this.held -= this.#sizes.get(pointer) ?? 0;
    this.#sizes.delete(pointer);
    super.free(pointer);
  }
}

import type { Engine } from "../../engine/engine.js";
import { Lease } from "../../engine/lease.js";

/** Covers the rounding of blocks, and the small records that are not counted one by one. */
const SLACK_BYTES = 8192;

/** A lease that knows how many bytes it may still allocate. */
export class Budget extends Lease {
  room: number;
  readonly #sizes = new Map<number, number>();

  constructor(engine: Engine, bytes: number) {
    super(engine, "Grid");
    this.room = bytes - SLACK_BYTES;
  }

  override allocate(bytes: number): number {
    const pointer = super.allocate(bytes);
    this.#sizes.set(pointer, bytes);
    this.room -= bytes;
    return pointer;
  }

  override free(pointer: number): void {
    this.room += this.#sizes.get(pointer) ?? 0;
    this.#sizes.delete(pointer);
    super.free(pointer);
  }
}

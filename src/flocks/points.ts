import type { Lease } from "../engine/lease.js";

/** x, y, vx and vy. */
export const FIELDS = 4;
/** The kernel reads whole vectors. */
const SMALLEST_CAPACITY = 4;

/** Moving points in engine memory, with the room that the kernel needs to sort them. */
export class Points {
  /** The kernel's record. */
  bins = 0;
  /** One array per field, as long as there is room for. */
  fields: Float32Array[] = [];
  readonly #lease: Lease;

  constructor(lease: Lease) {
    this.#lease = lease;
    this.reserve(SMALLEST_CAPACITY);
  }

  reserve(count: number): void {
    const lease = this.#lease;
    const old = this.fields;
    if (count <= old[0]?.length) return;
    const capacity = 2 ** (32 - Math.clz32(count - 1));
    const fieldBytes = capacity * Float32Array.BYTES_PER_ELEMENT;
    const block = lease.allocate(FIELDS * fieldBytes + lease.kernels.binsBytes(capacity));
    this.fields = Array.from({ length: FIELDS }, (_, field) => lease.view(Float32Array, block + field * fieldBytes, capacity));
    for (const [field, values] of old.entries()) this.fields[field].set(values);
    lease.free(old[0]?.byteOffset ?? 0);
    this.bins = block + FIELDS * fieldBytes;
    lease.kernels.setUpBins(this.bins, block, capacity);
  }
}

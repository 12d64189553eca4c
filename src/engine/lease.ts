import { TilesimError } from "../support/errors.js";
import type { WorkOptions } from "../support/pacer.js";
import { type Engine, runtimeOf } from "./engine.js";
import type { Kernels } from "./generated/kernels.js";
import type { Runtime } from "./runtime.js";
import type { Job } from "./tasks.js";

interface ArrayType<View> {
  new (buffer: ArrayBufferLike, pointer: number, length: number): View;
  readonly BYTES_PER_ELEMENT: number;
}

/** One object's share of an engine: the blocks it holds, and whether it may be used just now. */
export class Lease<Exports = Kernels> {
  readonly kernels: Exports;
  readonly #runtime: Runtime;
  readonly #owner: string;
  readonly #sizes = new Map<number, number>();
  #usable = true;
  #busyWith: string | undefined;

  /** `owner` is what messages call the object, such as "Grid". `kernels` are the engine's own by default. */
  constructor(engine: Engine, owner: string, kernels?: Exports) {
    this.#runtime = runtimeOf(engine);
    this.#runtime.leases.add(this);
    this.kernels = kernels ?? (this.#runtime.kernels as Exports);
    this.#owner = owner;
  }

  get threads(): number {
    return this.#runtime.threads;
  }

  /** Returns a pointer to zeroed bytes, aligned to 64. Reading up to 64 bytes past them cannot trap. */
  allocate(bytes: number): number {
    const pointer = this.#runtime.allocator.allocate(bytes);
    this.#sizes.set(pointer, bytes);
    return pointer;
  }

  /** Allocates a block and views it. Its pointer is its `byteOffset`, and the view holds until the block is freed. */
  array<View>(type: ArrayType<View>, length: number): View {
    return this.view(type, this.allocate(length * type.BYTES_PER_ELEMENT), length);
  }

  view<View>(type: ArrayType<View>, pointer: number, length: number): View {
    return new type(this.#runtime.memory.buffer, pointer >>> 0, length);
  }

  /** Does nothing for a pointer that this lease does not hold, such as 0. */
  free(pointer: number): void {
    const bytes = this.#sizes.get(pointer >>> 0);
    if (bytes === undefined) return;
    this.#sizes.delete(pointer >>> 0);
    this.#runtime.allocator.free(pointer >>> 0, bytes);
  }

  /** Runs a constructor's body, and releases everything if it throws. */
  setUp<Result>(build: () => Result): Result {
    try {
      return build();
    } catch (error) {
      this.release();
      throw error;
    }
  }

  /** Throws if the object is disposed or busy. Every public method starts with it. */
  check(): void {
    if (!this.#usable) throw this.#unusable();
  }

  /** Throws only if the object is disposed, for what may be read while it is busy. */
  checkAlive(): void {
    if (!this.#busyWith) this.check();
  }

  checkIdle(): void {
    if (this.#busyWith) throw this.#unusable();
  }

  /** Refuses every other use of the object until `work` settles. `method` names it in the refusal. */
  async exclusively<Result>(method: string, work: () => Promise<Result>): Promise<Result> {
    this.check();
    this.#usable = false;
    this.#busyWith = method;
    try {
      return await work();
    } finally {
      this.#usable = true;
      this.#busyWith = undefined;
    }
  }

  /** Spreads a job over the engine's threads. Call it inside `exclusively`. */
  run(job: Job, options: WorkOptions): Promise<void> {
    return this.#runtime.run(job, options);
  }

  /** Frees every block. A second call does nothing. */
  release(): void {
    this.checkIdle();
    this.#usable = false;
    for (const pointer of this.#sizes.keys()) this.free(pointer);
    this.#runtime.leases.delete(this);
  }

  #unusable(): TilesimError {
    return this.#busyWith
      ? new TilesimError("BUSY", `This ${this.#owner} is busy with ${this.#busyWith}(). Await that call first.`)
      : new TilesimError("DISPOSED", `This ${this.#owner} or its engine was disposed. Make a new one.`);
  }
}

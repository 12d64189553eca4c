import { ACTORS_PER_BLOCK, LIVE_BLOCK_BYTES } from "../engine/generated/kernels.js";
import type { Lease } from "../engine/lease.js";

/** The most for a speed, a cost or AP. `due` can be the sum of all three and jitter, which must fit 16 bits. */
export const LIMIT = 10_000;

/** In `nextSpeed`, for an id that is not in use. */
const ABSENT = -1;
/** Blocks scanned at once: their ready ids stay in the cache, and scanning them again after a free action is cheap. */
export const BLOCKS_PER_BATCH = 64;
/** The kernel writes this many ids past the last ready one. */
const SPARE_IDS = 8;

/** The actors, as the arrays by id that the kernel scans. Growing replaces the arrays. */
export class Roster {
  size = 0;
  /** The step of this turn at which an actor's AP reaches 0. */
  due!: Int16Array;
  /** The speed in force. It is 0 for an id that takes no part in this turn. */
  turnSpeed!: Int16Array;
  nextSpeed!: Int16Array;
  /** What `collectReady` found. */
  ready!: Int32Array;
  /** How many blocks still hold an actor with steps to take. */
  liveBlocks = 0;
  #population!: Uint8Array;
  #liveList!: Uint8Array;
  readonly #lease: Lease;
  readonly #blockSize: number;

  constructor(lease: Lease) {
    this.#lease = lease;
    this.#blockSize = ACTORS_PER_BLOCK;
    this.#grow(1);
  }

  has(id: number): boolean {
    return Number.isInteger(id) && this.nextSpeed[id] >= 0;
  }

  add(id: number, speed: number, due: number): void {
    const block = Math.floor(id / this.#blockSize);
    if (id >= this.due.length) this.#grow(2 ** (32 - Math.clz32(block)));
    this.due[id] = due;
    this.turnSpeed[id] = 0;
    this.nextSpeed[id] = speed;
    this.#population[block]++;
    this.size++;
  }

  remove(id: number): void {
    this.turnSpeed[id] = 0;
    this.nextSpeed[id] = ABSENT;
    this.#population[Math.floor(id / this.#blockSize)]--;
    this.size--;
  }

  rollOver(): void {
    const { due, turnSpeed, nextSpeed } = this;
    const population = this.#population;
    this.#lease.kernels.rollOver(due.byteOffset, turnSpeed.byteOffset, nextSpeed.byteOffset, population.byteOffset, population.length);
  }

  listLiveBlocks(): void {
    const population = this.#population;
    const list = this.#liveList.byteOffset;
    this.liveBlocks = this.#lease.kernels.listLiveBlocks(list, this.turnSpeed.byteOffset, population.byteOffset, population.length);
  }

  dropFinishedBlocks(step: number): void {
    this.liveBlocks = this.#lease.kernels.dropFinishedBlocks(this.#liveList.byteOffset, this.liveBlocks, step);
  }

  /** Fills `ready` from one batch of live blocks, and returns the count. */
  collectReady(firstBlock: number, step: number): number {
    const { ready, due, turnSpeed } = this;
    const end = Math.min(firstBlock + BLOCKS_PER_BATCH, this.liveBlocks);
    const list = this.#liveList.byteOffset;
    return this.#lease.kernels.collectReady(ready.byteOffset, list, firstBlock, end, due.byteOffset, turnSpeed.byteOffset, step);
  }

  /** All arrays share one allocation, so running out of memory changes nothing. */
  #grow(blocks: number): void {
    const lease = this.#lease;
    const ids = blocks * this.#blockSize;
    const readyIds = Math.min(blocks, BLOCKS_PER_BATCH) * this.#blockSize + SPARE_IDS;
    const listBytes = blocks * LIVE_BLOCK_BYTES;
    const old = this.due?.byteOffset;
    let pointer = lease.allocate(3 * ids * Int16Array.BYTES_PER_ELEMENT + readyIds * Int32Array.BYTES_PER_ELEMENT + listBytes + blocks);
    const moved = <View extends Int16Array | Int32Array | Uint8Array>(view: View, contents: View | undefined): View => {
      view.set(contents ?? []);
      pointer += view.byteLength;
      return view;
    };
    this.due = moved(lease.view(Int16Array, pointer, ids), this.due);
    this.turnSpeed = moved(lease.view(Int16Array, pointer, ids), this.turnSpeed);
    this.nextSpeed = moved(lease.view(Int16Array, pointer, ids).fill(ABSENT), this.nextSpeed);
    this.ready = moved(lease.view(Int32Array, pointer, readyIds), this.ready);
    this.#liveList = moved(lease.view(Uint8Array, pointer, listBytes), this.#liveList);
    this.#population = moved(lease.view(Uint8Array, pointer, blocks), this.#population);
    lease.free(old);
  }
}

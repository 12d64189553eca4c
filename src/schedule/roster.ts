import { ACTORS_PER_BLOCK, LIVE_BLOCK_BYTES } from "../engine/generated/kernels.js";
import type { Lease } from "../engine/lease.js";

/** The most for a speed, a cost or AP. `due` can be the sum of all three and jitter, which must fit 16 bits. */
export const LIMIT = 10_000;

/** In `nextSpeed`, for an id that is not in use. */
const ABSENT = -1;
/** Blocks scanned at once: their ready ids stay in the cache, and scanning them again after a free action is cheap. */
export const BLOCKS_PER_SCAN = 64;
/** The kernel writes this many ids past the last ready one. */
export const SPARE_IDS = 12;
const WORD_BITS = 32;

/** The actors, as the arrays by id that the kernel scans. Growing replaces the arrays. */
export class Roster {
  size = 0;
  /** The step of this turn at which an actor's AP reaches 0. */
  due!: Int16Array;
  /** The speed in force. It is 0 for an id that takes no part in this turn. */
  turnSpeed!: Int16Array;
  nextSpeed!: Int16Array;
  /** Room for the ready ids of one scan. */
  ready!: Int32Array;
  /** How many blocks still hold an actor with steps to take. */
  liveBlocks = 0;
  /** How many actors each block holds. */
  #population!: Uint8Array;
  /** A bit for each block that holds an actor, and one for each word of those that is not 0. */
  #inUse!: Int32Array;
  #summary!: Int32Array;
  #liveList!: Uint8Array;
  readonly #lease: Lease;

  constructor(lease: Lease) {
    this.#lease = lease;
    this.#grow(1);
  }

  has(id: number): boolean {
    return Number.isInteger(id) && this.nextSpeed[id] >= 0;
  }

  add(id: number, speed: number, due: number): void {
    const block = Math.floor(id / ACTORS_PER_BLOCK);
    if (id >= this.due.length) this.#grow(2 ** (32 - Math.clz32(block)));
    this.due[id] = due;
    this.turnSpeed[id] = 0;
    this.nextSpeed[id] = speed;
    if (this.#population[block]++ === 0) this.#flip(block);
    this.size++;
  }

  remove(id: number): void {
    this.turnSpeed[id] = 0;
    this.nextSpeed[id] = ABSENT;
    const block = Math.floor(id / ACTORS_PER_BLOCK);
    if (--this.#population[block] === 0) this.#flip(block);
    this.size--;
  }

  /** Every id in use, rising. */
  *ids(): Generator<number> {
    for (let block = 0; block < this.#population.length; block++) {
      if (this.#population[block] === 0) continue;
      for (let id = block * ACTORS_PER_BLOCK; id < (block + 1) * ACTORS_PER_BLOCK; id++) if (this.has(id)) yield id;
    }
  }

  /** Starts a turn, with every block live. */
  rollOver(): void {
    const { due, turnSpeed, nextSpeed } = this;
    this.listLiveBlocks(nextSpeed);
    this.#lease.kernels.rollOver(this.#liveList.byteOffset, this.liveBlocks, due.byteOffset, turnSpeed.byteOffset, nextSpeed.byteOffset);
  }

  listLiveBlocks(speeds: Int16Array): void {
    const list = this.#liveList.byteOffset;
    const summary = this.#summary;
    this.liveBlocks = this.#lease.kernels.listLiveBlocks(
      list,
      speeds.byteOffset,
      this.#inUse.byteOffset,
      summary.byteOffset,
      summary.length,
    );
  }

  dropFinishedBlocks(step: number): void {
    this.liveBlocks = this.#lease.kernels.dropFinishedBlocks(this.#liveList.byteOffset, this.liveBlocks, step);
  }

  /** Writes to `out` the ids that act in this step, from up to `blocks` live blocks, and returns their count. */
  collectReady(out: Int32Array | Uint32Array, firstBlock: number, blocks: number, step: number): number {
    const { due, turnSpeed } = this;
    const end = Math.min(firstBlock + blocks, this.liveBlocks);
    const list = this.#liveList.byteOffset;
    return this.#lease.kernels.collectReady(out.byteOffset, list, firstBlock, end, due.byteOffset, turnSpeed.byteOffset, step);
  }

  /** Notes that a block has gained its first actor or lost its last. */
  #flip(block: number): void {
    const word = Math.floor(block / WORD_BITS);
    const before = this.#inUse[word];
    this.#inUse[word] ^= 1 << (block % WORD_BITS);
    if (before === 0 || this.#inUse[word] === 0) this.#summary[Math.floor(word / WORD_BITS)] ^= 1 << (word % WORD_BITS);
  }

  /** All arrays share one allocation, so running out of memory changes nothing. */
  #grow(blocks: number): void {
    const lease = this.#lease;
    const ids = blocks * ACTORS_PER_BLOCK;
    const readyIds = Math.min(blocks, BLOCKS_PER_SCAN) * ACTORS_PER_BLOCK + SPARE_IDS;
    const inUseWords = Math.ceil(blocks / WORD_BITS);
    const summaryWords = Math.ceil(inUseWords / WORD_BITS);
    const words = readyIds + inUseWords + summaryWords;
    const listBytes = blocks * LIVE_BLOCK_BYTES;
    const old = this.due?.byteOffset;
    let pointer = lease.allocate(3 * ids * Int16Array.BYTES_PER_ELEMENT + words * Int32Array.BYTES_PER_ELEMENT + listBytes + blocks);
    const moved = <View extends Int16Array | Int32Array | Uint8Array>(view: View, contents: View | undefined): View => {
      view.set(contents ?? []);
      pointer += view.byteLength;
      return view;
    };
    this.due = moved(lease.view(Int16Array, pointer, ids), this.due);
    this.turnSpeed = moved(lease.view(Int16Array, pointer, ids), this.turnSpeed);
    this.nextSpeed = moved(lease.view(Int16Array, pointer, ids).fill(ABSENT), this.nextSpeed);
    this.ready = moved(lease.view(Int32Array, pointer, readyIds), this.ready);
    this.#inUse = moved(lease.view(Int32Array, pointer, inUseWords), this.#inUse);
    this.#summary = moved(lease.view(Int32Array, pointer, summaryWords), this.#summary);
    this.#liveList = moved(lease.view(Uint8Array, pointer, listBytes), this.#liveList);
    this.#population = moved(lease.view(Uint8Array, pointer, blocks), this.#population);
    lease.free(old);
  }
}

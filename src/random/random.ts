import { checkInteger, checkNumber, invalidArgument } from "../support/checks.js";

/** Any finite number or any string. 7 and "7" are one seed. */
export type Seed = number | string;

/** Four whole numbers from 0 to 2³² − 1, not all 0. Safe to store as JSON. */
export type RandomState = readonly [number, number, number, number];

const RANGE = 2 ** 32;
const GOLDEN_RATIO = 0x9e3779b9;

const rotateLeft = (word: number, bits: number): number => (word << bits) | (word >>> (32 - bits));

/** MurmurHash3's finaliser: every input bit reaches every output bit. */
function scramble(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

/** Moves a generator's state into four words of engine memory, so that a kernel can draw from the same sequence. */
export let keepStateIn: (random: Random, words: Int32Array) => void;

/** A seeded generator (xoshiro128**) that gives the same numbers in every JavaScript engine. */
export class Random {
  #words: Int32Array = new Int32Array(4);

  static {
    keepStateIn = (random, words) => {
      words.set(random.#words);
      random.#words = words;
    };
  }

  constructor(seed: Seed) {
    if (typeof seed !== "string" && !Number.isFinite(seed)) throw invalidArgument("seed", "a finite number or a string", seed);
    const text = String(seed);
    for (let lane = 0; lane < this.#words.length; lane++) {
      let hash = Math.imul(lane + 1, GOLDEN_RATIO);
      for (let i = 0; i < text.length; i++) hash = scramble(hash + text.charCodeAt(i)) ^ GOLDEN_RATIO;
      this.#words[lane] = scramble(hash + text.length);
    }
  }

  /** A copy of the state. Assign one to go on from where it was read. */
  get state(): RandomState {
    const [a, b, c, d] = this.#words;
    return [a >>> 0, b >>> 0, c >>> 0, d >>> 0];
  }

  set state(state: RandomState) {
    if (!Array.isArray(state) || state.length !== this.#words.length || !state.some(Boolean)) {
      throw invalidArgument("state", "four numbers, not all 0, as read from Random.state", state);
    }
    for (const word of state) checkInteger("Each number of state", word, 0, RANGE - 1);
    this.#words.set(state);
  }

  /** A number from 0 up to but not including 1. */
  next(): number {
    return this.#nextWord() / RANGE;
  }

  /** A whole number from 0 to `count` − 1, each exactly as likely. `count` is at most 2³². */
  int(count: number): number {
    checkInteger("count", count, 1, RANGE);
    const share = Math.floor(RANGE / count);
    for (;;) {
      const drawn = Math.floor(this.#nextWord() / share);
      if (drawn < count) return drawn;
    }
  }

  /** A whole number from `min` to `max`, both included. */
  between(min: number, max: number): number {
    checkInteger("min", min, -RANGE, RANGE);
    checkInteger("max", max, min, min + RANGE - 1);
    return min + this.int(max - min + 1);
  }

  /** True with this probability. */
  chance(probability: number): boolean {
    return checkNumber("probability", probability, 0, 1) > this.next();
  }

  /** One of the items. */
  pick<T>(items: ArrayLike<T>): T {
    if (!items?.length) throw invalidArgument("items", "a list with something in it", items);
    return items[this.int(items.length)];
  }

  /** Shuffles the items in place and returns them. */
  shuffle<List extends { length: number; [index: number]: unknown }>(items: List): List {
    if (!Number.isInteger(items?.length)) throw invalidArgument("items", "an array", items);
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.int(last + 1);
      const held = items[last];
      items[last] = items[other];
      items[other] = held;
    }
    return items;
  }

  #nextWord(): number {
    const words = this.#words;
    const a = words[0];
    const b = words[1];
    const c = words[2] ^ a;
    const d = words[3] ^ b;
    words[0] = a ^ d;
    words[1] = b ^ c;
    words[2] = c ^ (b << 9);
    words[3] = rotateLeft(d, 11);
    return Math.imul(rotateLeft(Math.imul(b, 5), 7), 9) >>> 0;
  }
}

import type { Engine } from "../engine/engine.js";
import { Lease } from "../engine/lease.js";
import type { Seed } from "../random/random.js";
import { checkInteger, checkNumber, checkOptions } from "../support/checks.js";
import { checkMapSize, type Point, type Wrap, wrappedAxes } from "../support/map.js";
import { WORK_OPTIONS, type WorkOptions } from "../support/pacer.js";
import { classifyByShare } from "./classify.js";
import { fillNoise } from "./fill.js";

/** The size of a field, in tiles. Each side is 1 to 8192. */
export interface NoiseFieldOptions {
  width: number;
  height: number;
}

/** Which noise to make. */
export interface NoiseOptions extends WorkOptions {
  /** Any number or string. The default is 0. */
  seed?: Seed;
  /** Tiles per lattice cell in the first octave, on both axes: 0.01 to 1,000,000. The default is 32. */
  featureSize?: number;
  /** Layers of ever finer noise: 1 (the default) to 16. */
  octaves?: number;
  /** Each octave's amplitude over that of the one before: 0 to 8. The default is 0.5. */
  gain?: number;
  /** Each octave's frequency over that of the one before: 1 to 8. The default is 2. */
  lacunarity?: number;
  /** Makes the field a window on an endless plane, with its first tile here. Windows agree bit for bit where they overlap. */
  origin?: Point;
  /** The axes on which opposite edges meet: "both" by default, or "none" with an `origin`. */
  wrap?: Wrap;
}

/** A map of Perlin noise that wraps without a seam, or is a window on an endless plane. */
export class NoiseField {
  /** Tiles in a row. */
  readonly width: number;
  /** Tiles in a column. */
  readonly height: number;
  readonly #lease: Lease;
  readonly #values: Float32Array;

  constructor(engine: Engine, options: NoiseFieldOptions) {
    const { width, height } = checkOptions("the field's options", options, ["width", "height"]);
    checkMapSize(width, height);
    this.width = width;
    this.height = height;
    this.#lease = new Lease(engine, "NoiseField");
    this.#values = this.#lease.setUp(() => this.#lease.array(Float32Array, width * height));
  }

  /** The noise, row by row, within [-1, 1]. A live view, which holds until `dispose()`. */
  get values(): Float32Array {
    this.#lease.check();
    return this.#values;
  }

  /** Replaces every value. */
  async fill(options: NoiseOptions = {}): Promise<void> {
    checkOptions("fill's options", options, ["seed", "featureSize", "octaves", "gain", "lacunarity", "origin", "wrap", ...WORK_OPTIONS]);
    const { seed = 0, featureSize = 32, octaves = 1, gain = 0.5, lacunarity = 2 } = options;
    checkNumber("featureSize", featureSize, 0.01, 1e6);
    checkInteger("octaves", octaves, 1, 16);
    checkNumber("gain", gain, 0, 8);
    checkNumber("lacunarity", lacunarity, 1, 8);
    const recipe = { seed, featureSize, octaves, gain, lacunarity };
    const { origin = { x: 0, y: 0 }, wrap = options.origin ? "none" : "both" } = options;
    for (const axis of ["x", "y"] as const)
      checkInteger(`origin.${axis}`, origin?.[axis], -Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
    const window = { width: this.width, height: this.height, origin, ...wrappedAxes(wrap) };
    await this.#lease.exclusively("fill", () => fillNoise(this.#lease, this.#values, window, recipe, options));
  }

  /**
   * Cuts the tiles into classes by share, from low values to high: `[0.7, 0.3]` gives 0 for the lowest 70% and 1 for the rest.
   * Up to 256 shares, which add up to 1. The result is the caller's to keep.
   */
  async classify(shares: readonly number[], options: WorkOptions = {}): Promise<Uint8Array> {
    checkOptions("classify's options", options, WORK_OPTIONS);
    return this.#lease.exclusively("classify", () => classifyByShare(this.#lease, this.#values, shares, options));
  }

  /** Returns the field's memory to the engine. */
  dispose(): void {
    this.#lease.release();
  }

  /** The same as `dispose()`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }
}

import type { Terrain } from "./terrain.js";
import type { Watcher } from "./watcher.js";

/** The bits that assembly/routes/jumps scans: half a byte a tile, drawn once a map is uniform and mended from then on. */
export class Bitboards implements Watcher {
  readonly #terrain: Terrain;
  #pointer = 0;
  #drawn = false;
  /** Whether the map may have become uniform since it was last looked at. */
  #edited = true;

  constructor(terrain: Terrain) {
    this.#terrain = terrain;
    this.ready();
  }

  ready(): void {
    if (this.#edited && !this.#drawn) this.#drawIfUniform();
    this.#edited = false;
  }

  costChanged(spot: number, before: number, after: number): void {
    this.#edited = true;
    if (before === 0 || after === 0) this.occupantChanged(spot);
  }

  occupantChanged(spot: number): void {
    if (this.#drawn) this.#terrain.lease.kernels.mendBitboards(this.#terrain.pointer, spot);
  }

  costsReplaced(): void {
    this.#drawn = false;
    this.#edited = true;
  }

  #drawIfUniform(): void {
    const { lease, pointer } = this.#terrain;
    if (!lease.kernels.suitsJumps(pointer)) return;
    this.#pointer ||= lease.allocate(lease.kernels.bitboardBytes(pointer));
    lease.kernels.drawBitboards(pointer, this.#pointer);
    this.#drawn = true;
  }
}

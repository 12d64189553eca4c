import type { Terrain } from "./terrain.js";
import type { Aid } from "./watcher.js";

/** The bits that assembly/routes/jumps scans: half a byte a tile, drawn when a uniform map is first searched and mended from then on. */
export class Bitboards implements Aid {
  readonly #terrain: Terrain;
  #pointer = 0;
  #drawn = false;

  constructor(terrain: Terrain) {
    this.#terrain = terrain;
  }

  ready(): void {
    if (this.#drawn) return;
    const { lease, pointer } = this.#terrain;
    if (!lease.kernels.suitsJumps(pointer)) return;
    this.#pointer ||= lease.allocate(lease.kernels.bitboardBytes(pointer));
    lease.kernels.drawBitboards(pointer, this.#pointer);
    this.#drawn = true;
  }

  async readyForBatch(): Promise<void> {
    this.ready();
  }

  costChanged(spot: number): void {
    if (this.#drawn) this.#terrain.lease.kernels.mendBitboards(this.#terrain.pointer, spot);
  }

  occupantChanged(spot: number): void {
    this.costChanged(spot);
  }

  costsReplaced(): void {
    this.#drawn = false;
  }
}

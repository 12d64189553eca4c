import { REGIONS_BYTES } from "../engine/generated/kernels.js";
import type { Terrain } from "./terrain.js";
import type { Workspace } from "./workspace.js";

/** A small map is labelled afresh sooner than a list of doors is looked through. */
const TILES_PER_DOOR = 1024;
const MAX_DOORS = 256;
/** A run is its first tile, the tile after its last, and its label. */
export const RUN_WORDS = 3;
/** Labelling keeps the runs of the top row, and of the last two. */
const LISTED_ROWS = 3;

/** A terrain's region labels, which assembly/routes/regions keeps. */
export class Labels {
  readonly pointer: number;
  readonly byTile: Uint32Array;
  readonly #terrain: Terrain;
  #joins: Uint8Array = new Uint8Array();
  #edited = true;
  #linksChanged = false;
  #sure = false;

  constructor(terrain: Terrain) {
    const { lease, costs } = terrain;
    const doors = Math.min(MAX_DOORS, Math.floor(costs.length / TILES_PER_DOOR));
    this.#terrain = terrain;
    const rowRuns = Math.min(LISTED_ROWS, terrain.height) * Math.ceil(terrain.width / 2);
    this.pointer = lease.allocate(REGIONS_BYTES + (doors + RUN_WORDS * rowRuns) * Int32Array.BYTES_PER_ELEMENT);
    this.byTile = lease.array(Uint32Array, costs.length);
    const runs = this.pointer + REGIONS_BYTES + doors * Int32Array.BYTES_PER_ELEMENT;
    lease.kernels.openRegions(this.pointer, terrain.pointer, this.byTile.byteOffset, runs, this.pointer + REGIONS_BYTES, doors);
  }

  /** The tiles visited in making and mending them. */
  get work(): number {
    return this.#terrain.lease.kernels.labelWork(this.pointer);
  }

  noteEdit(link: boolean): void {
    this.#edited = true;
    this.#sure = false;
    this.#linksChanged ||= link;
  }

  /** Call it before a query. Labels that edits have spoilt are made again only if they are `needed`, and else say nothing. */
  refresh(space: Workspace, needed: boolean): void {
    if (!this.#edited && (this.#sure || !needed)) return;
    const { lease } = this.#terrain;
    const bytes = lease.kernels.joinBytes(this.pointer);
    if (bytes > this.#joins.length) {
      const larger = lease.array(Uint8Array, 2 * bytes);
      lease.free(this.#joins.byteOffset);
      this.#joins = larger;
    }
    lease.kernels.refreshRegions(space.pointer, this.#joins.byteOffset, +needed, +this.#linksChanged);
    this.#edited = false;
    this.#linksChanged = false;
    this.#sure = needed;
  }
}

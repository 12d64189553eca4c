import { REMOVED } from "../engine/generated/kernels.js";
import { TilesimError } from "../support/errors.js";
import type { Terrain } from "./terrain.js";

export const MAX_LINK_COST = 65535;
export const MAX_LINKS = 2 ** 22;
const FIRST_CAPACITY = 16;

export interface Link {
  /** Spots. */
  from: number;
  to: number;
  cost: number;
}

/** A terrain's links, in the table of assembly/routes/links.ts. */
export class Links {
  readonly #terrain: Terrain;
  #pointer = 0;
  #capacity = 0;

  constructor(terrain: Terrain) {
    this.#terrain = terrain;
  }

  cost(from: number, to: number): number | undefined {
    const cost = this.#pointer ? this.#terrain.lease.kernels.linkCost(this.#pointer, from, to) : REMOVED;
    return cost === REMOVED ? undefined : cost;
  }

  /** In the order of their first tiles, then of their second. */
  list(): Link[] {
    const { kernels } = this.#terrain.lease;
    const links: Link[] = [];
    for (let index = 0; this.#pointer && index < kernels.linkRecordsUsed(this.#pointer); index++) {
      const [from, to] = [0, 1].map((end) => kernels.linkEnd(this.#pointer, index, end));
      const cost = this.cost(from, to);
      if (cost !== undefined) links.push({ from, to, cost });
    }
    return links.sort((a, b) => a.from - b.from || a.to - b.to);
  }

  /** Undefined removes the link. */
  set(from: number, to: number, cost: number | undefined): void {
    const { lease, pointer } = this.#terrain;
    const full = !this.#pointer || lease.kernels.linkRecordsUsed(this.#pointer) === this.#capacity;
    if (full && this.cost(from, to) === undefined) this.#makeRoom();
    lease.kernels.setLink(pointer, from, to, cost ?? REMOVED);
  }

  /** Moves the links to a table with as many records to spare, and so drops those of removed ones. */
  #makeRoom(): void {
    const { lease, pointer } = this.#terrain;
    const links = this.list();
    if (links.length >= MAX_LINKS) throw new TilesimError("LIMIT_EXCEEDED", `A grid holds at most ${MAX_LINKS} links.`);
    let capacity = FIRST_CAPACITY;
    while (capacity < Math.min(2 * links.length, MAX_LINKS)) capacity *= 2;
    this.#terrain.needMarks();
    const table = lease.allocate(lease.kernels.linksBytes(capacity));
    lease.free(this.#pointer);
    this.#pointer = table;
    this.#capacity = capacity;
    lease.kernels.openLinks(table, capacity);
    lease.kernels.useLinks(pointer, table);
    for (const { from, to, cost } of links) lease.kernels.setLink(pointer, from, to, cost);
  }
}

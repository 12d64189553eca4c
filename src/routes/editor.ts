// Changes a grid's costs, links and units, and tells all that depends on them. The arguments are already checked.
import { MARK_OCCUPIED } from "../engine/generated/kernels.js";
import { type Link, Links } from "./links.js";
import type { Router } from "./router.js";
import { spotAt } from "./terrain.js";
import type { Rectangle } from "./types.js";

/** When more than this share of a map changes at once, its tables are made afresh sooner than they are mended. */
const MENDED_SHARE = 1 / 16;
const ALWAYS_MENDED = 256;

/** A derived grid. */
export interface Follower {
  readonly editor: Editor;
  followCosts(changed: Rectangle): void;
  followLink(from: number, to: number): void;
  followOccupant(spot: number): void;
}

/** What a grid holds besides its rules and costs. */
export interface Furniture {
  links: Link[];
  /** Tile numbers, in rising order. */
  occupied: number[];
}

export class Editor {
  readonly links: Links;
  readonly followers = new Set<Follower>();
  #occupants = 0;
  /** The costs as the tables know them, once the caller has the live ones and so could write to them. */
  #told: Uint8Array | undefined;

  constructor(readonly router: Router) {
    this.links = new Links(router.terrain);
  }

  get furniture(): Furniture {
    const occupied: number[] = [];
    for (let tile = 0; occupied.length < this.#occupants; tile++) if (this.isOccupied(tile)) occupied.push(tile);
    return { links: this.links.list(), occupied };
  }

  furnish({ links, occupied }: Furniture): void {
    for (const { from, to, cost } of links) this.setLink(from, to, cost);
    for (const tile of occupied) this.setOccupied(this.router.terrain.spotOfTile(tile), true);
  }

  exposeCosts(): Uint8Array {
    const { costs } = this.router.terrain;
    this.#told ??= costs.slice();
    return costs;
  }

  /** Throws unless an edit can reach this grid and all that follow it. */
  checkIdle(): void {
    this.router.lease.check();
    for (const follower of this.followers) follower.editor.checkIdle();
  }

  setCost(x: number, y: number, cost: number): void {
    if (!this.#changeCost(x, y, cost)) return;
    for (const follower of this.followers) follower.followCosts({ x, y, width: 1, height: 1 });
  }

  /** `costs` has one for each tile of the rectangle, row by row. */
  setCosts(area: Rectangle, costs: Uint8Array): void {
    const { terrain } = this.router;
    const { x, y, width, height } = area;
    const known = this.#told ?? terrain.costs;
    let changes = 0;
    for (let row = 0; row < height && costs.length > ALWAYS_MENDED; row++) {
      const first = (y + row) * terrain.width + x;
      for (let column = 0; column < width; column++) changes += +(costs[row * width + column] !== known[first + column]);
    }
    if (changes > Math.max(ALWAYS_MENDED, MENDED_SHARE * known.length)) this.#replaceCosts(area, costs);
    else for (let i = 0; i < costs.length; i++) this.#changeCost(x + (i % width), y + Math.floor(i / width), costs[i]);
    for (const follower of this.followers) follower.followCosts(area);
  }

  /** Undefined removes the link. */
  setLink(from: number, to: number, cost: number | undefined): void {
    if (this.links.cost(from, to) === cost) return;
    this.links.set(from, to, cost);
    this.router.labels.noteEdit(true);
    for (const watcher of this.router.watchers) watcher.linkChanged?.(from, to);
    for (const follower of this.followers) follower.followLink(from, to);
  }

  isOccupied(tile: number): boolean {
    return ((this.router.terrain.marks?.[tile] ?? 0) & MARK_OCCUPIED) !== 0;
  }

  setOccupied(spot: number, occupied: boolean): void {
    const { terrain, lease, watchers } = this.router;
    const tile = terrain.tile(spot);
    if (this.isOccupied(tile) === occupied) return;
    terrain.needMarks()[tile] ^= MARK_OCCUPIED;
    this.#occupants += occupied ? 1 : -1;
    lease.kernels.mindOccupied(terrain.pointer, +(this.#occupants > 0));
    for (const watcher of watchers) watcher.occupantChanged?.(spot);
    for (const follower of this.followers) follower.followOccupant(spot);
  }

  #changeCost(x: number, y: number, cost: number): boolean {
    const { terrain, lease, space, labels, watchers } = this.router;
    const tile = y * terrain.width + x;
    const before = (this.#told ?? terrain.costs)[tile];
    if (this.#told) {
      terrain.costs[tile] = before;
      this.#told[tile] = cost;
    }
    if (cost === before) return false;
    const spot = spotAt(x, y);
    lease.kernels.setTileCost(space.pointer, spot, cost);
    labels.noteEdit(false);
    for (const watcher of watchers) watcher.costChanged(spot, before, cost);
    return true;
  }

  #replaceCosts({ x, y, width, height }: Rectangle, costs: Uint8Array): void {
    const { terrain, lease, labels, watchers } = this.router;
    for (let row = 0; row < height; row++) terrain.costs.set(costs.subarray(row * width, (row + 1) * width), (y + row) * terrain.width + x);
    this.#told?.set(terrain.costs);
    lease.kernels.tallyCosts(terrain.pointer);
    lease.kernels.forgetLabels(labels.pointer);
    labels.noteEdit(false);
    for (const watcher of watchers) watcher.costsReplaced();
  }
}

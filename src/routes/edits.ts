// The edits that a Grid is asked for. Each is checked, and then holds for the grid and all that are derived from it, or for none.
import { checkChoice, checkInteger } from "../support/checks.js";
import { TilesimError } from "../support/errors.js";
import type { Point } from "../support/map.js";
import type { Editor } from "./editor.js";
import { MAX_LINK_COST } from "./links.js";
import { copyCosts, MAX_COST, spotAt, type Terrain } from "./terrain.js";
import type { Rectangle } from "./types.js";

/** Any of the derived grids may run out of memory after the others have changed. Going back takes none. */
function setOrRestore<Value>(set: (value: Value) => void, value: Value, before: Value): void {
  try {
    set(value);
  } catch (error) {
    set(before);
    throw error;
  }
}

export class Edits {
  /** A derived grid has no edits of its own. */
  refused = false;
  readonly #editor: Editor;
  readonly #terrain: Terrain;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#terrain = editor.router.terrain;
  }

  setCost(x: number, y: number, cost: number): void {
    this.#checkAllowed();
    this.#terrain.tileAt(x, y);
    this.#editor.setCost(x, y, checkInteger("cost", cost, 0, MAX_COST));
  }

  setCosts(area: Rectangle, costs: number | ArrayLike<number>): void {
    this.#checkAllowed();
    const terrain = this.#terrain;
    terrain.spot("area", area);
    const { x, y } = area;
    const width = checkInteger("area.width", area.width, 0, terrain.width - x);
    const height = checkInteger("area.height", area.height, 0, terrain.height - y);
    const tiles = new Uint8Array(width * height);
    if (typeof costs === "number") tiles.fill(checkInteger("costs", costs, 0, MAX_COST));
    else copyCosts("costs", costs, tiles, `${width}×${height} tiles`);
    this.#editor.setCosts({ x, y, width, height }, tiles);
  }

  setLink(from: Point, to: Point, cost: number): void {
    const [start, end] = this.#ends(from, to);
    if (start === end) throw new TilesimError("INVALID_ARGUMENT", `A link needs two tiles, but both its ends are ${from.x}, ${from.y}.`);
    this.#changeLink(start, end, checkInteger("cost", cost, 0, MAX_LINK_COST));
  }

  removeLink(from: Point, to: Point): void {
    this.#changeLink(...this.#ends(from, to), undefined);
  }

  setOccupied(x: number, y: number, occupied: boolean): void {
    this.#checkAllowed();
    const before = this.#editor.isOccupied(this.#terrain.tileAt(x, y));
    setOrRestore((value) => this.#editor.setOccupied(spotAt(x, y), value), checkChoice("occupied", occupied, [true, false]), before);
  }

  #ends(from: Point, to: Point): [number, number] {
    this.#checkAllowed();
    return [this.#terrain.spot("from", from), this.#terrain.spot("to", to)];
  }

  #changeLink(start: number, end: number, cost: number | undefined): void {
    setOrRestore((value) => this.#editor.setLink(start, end, value), cost, this.#editor.links.cost(start, end));
  }

  #checkAllowed(): void {
    this.#editor.checkIdle();
    if (this.refused) throw new TilesimError("INVALID_STATE", "A derived grid follows its parent. Edit the parent, or a clone().");
  }
}

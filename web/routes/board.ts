// The map on show: its grids, ends and portals, and the edits that can be undone.
import { type Engine, Geometry, Grid, type Point, type Rectangle, Sight } from "tilesim";
import type { Rules, Settings } from "./settings.js";

export const PORTAL_COST = 1;
const MOST_UNDONE = 200;

export interface Ground {
  width: number;
  height: number;
  costs: Uint8Array;
}

export interface Layout {
  /** The start, the goal, and then the two ends of each portal. */
  pins: Point[];
  /** Whether it holds work that a new map would discard. */
  isEdited: boolean;
}

export const isSame = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y;

export class Board {
  grid!: Grid;
  /** The grid as a unit of the chosen size finds it. */
  unit!: Grid;
  layout: Layout = { pins: [], isEdited: false };
  readonly #engine: Engine;
  #sight: Sight | undefined;
  #rules: Rules = {};
  #unitSize = 1;
  #history: { layout: Layout; patches: [Rectangle, Uint8Array][] }[] = [];

  constructor(engine: Engine, ground: Ground, layout: Layout) {
    this.#engine = engine;
    this.load(ground, layout);
  }

  get portals(): [Point, Point][] {
    const { pins } = this.layout;
    return pins.flatMap((pin, index) => (index > 1 && index % 2 === 0 ? [[pin, pins[index + 1]]] : []));
  }

  /** Each portal, in both directions. */
  get links(): Point[][] {
    return this.portals.flatMap((ends) => [ends, [ends[1], ends[0]]]);
  }

  get sight(): Sight {
    const { width, height, hex, costs } = this.grid;
    this.#sight ??= new Sight(this.#engine, { width, height, hex, opaque: costs.map((cost) => +!cost) });
    return this.#sight;
  }

  get canUndo(): boolean {
    return this.#history.length > 0;
  }

  load(ground: Ground, layout: Layout): void {
    this.#build(ground, layout);
    this.#history = [];
  }

  /** A grid's rules are fixed, so other rules take a new one. */
  follow({ rules, unitSize }: Settings): void {
    if (JSON.stringify(rules) === JSON.stringify(this.#rules) && unitSize === this.#unitSize) return;
    [this.#rules, this.#unitSize] = [rules, unitSize];
    this.#build(this.grid, this.layout);
  }

  /** What follows is undone as one. */
  beginEdit(): void {
    this.#history = [...this.#history.slice(-MOST_UNDONE), { layout: this.layout, patches: [] }];
  }

  /** Forgets an edit that changed nothing. */
  endEdit(): void {
    if (this.#history.at(-1)?.layout === this.layout) this.#history.pop();
  }

  undo(): void {
    const edit = this.#history.pop();
    if (!edit) return;
    for (const [area, costs] of edit.patches.reverse()) this.#write(area, costs);
    this.#arrange(edit.layout);
  }

  movePin(index: number, to: Point): void {
    const { pins, isEdited } = this.layout;
    if (isSame(pins[index], to) || (index > 1 && isSame(pins[index ^ 1], to))) return;
    this.#arrange({ pins: pins.map((pin, i) => (i === index ? to : pin)), isEdited: isEdited || index > 1 });
  }

  addPortal(from: Point, to: Point): void {
    this.#arrange({ pins: [...this.layout.pins, from, to], isEdited: true });
  }

  removePortals(isGone: (end: Point) => boolean): void {
    const pins = [...this.layout.pins.slice(0, 2), ...this.portals.filter((ends) => !ends.some(isGone)).flat()];
    if (pins.length < this.layout.pins.length) this.#arrange({ pins, isEdited: true });
  }

  /** The square that a brush covers, cut to the map. */
  #brushAt(centre: Point, side: number): Rectangle {
    const [left, top] = [centre.x - (side >> 1), centre.y - (side >> 1)];
    const [x, y] = [Math.max(0, left), Math.max(0, top)];
    return { x, y, width: Math.min(this.grid.width, left + side) - x, height: Math.min(this.grid.height, top + side) - y };
  }

  /** A cost of 1 erases, portals too. */
  paint(from: Point, to: Point, side: number, cost: number): void {
    const { width, height, hex, costs } = this.grid;
    // A line with no diagonal steps leaves no corners to slip between.
    const line = new Geometry({ width, height, hex }).line(from, to);
    for (const centre of line.filter((_, step) => step % Math.ceil(side / 4) === 0 || step === line.length - 1)) {
      const area = this.#brushAt(centre, side);
      const before = new Uint8Array(area.width * area.height).map(
        (_, i) => costs[(area.y + Math.floor(i / area.width)) * width + area.x + (i % area.width)],
      );
      if (cost === 1) this.removePortals(({ x, y }) => Math.max(Math.abs(x - centre.x), Math.abs(y - centre.y)) <= side >> 1);
      if (before.every((old) => old === cost)) continue;
      this.#history.at(-1)?.patches.push([area, before]);
      this.#write(area, before.slice().fill(cost));
      this.layout = { ...this.layout, isEdited: true };
    }
  }

  #write(area: Rectangle, costs: Uint8Array): void {
    this.grid.setCosts(area, costs);
    for (const [i, cost] of costs.entries()) this.#sight?.setOpaque(area.x + (i % area.width), area.y + Math.floor(i / area.width), !cost);
  }

  #build({ width, height, costs }: Ground, layout: Layout): void {
    const grid = new Grid(this.#engine, { width, height, costs, ...this.#rules });
    for (const old of [this.#sight, this.unit, this.grid]) old?.dispose();
    [this.grid, this.#sight, this.layout] = [grid, undefined, { pins: [], isEdited: false }];
    this.unit = this.#unitSize > 1 ? grid.derive({ size: this.#unitSize }) : grid;
    this.#arrange({ ...layout, pins: layout.pins.map((pin, index) => (index < 2 ? this.#withRoom(pin) : pin)) });
  }

  /** The nearest place close by where the unit fits, if it has grown too large for this one. */
  #withRoom(end: Point): Point {
    const { geometry } = this.unit;
    const reach = 2 * (this.#unitSize - 1);
    const side = 2 * reach + 1;
    const near = Array.from({ length: side ** 2 }, (_, i) => ({ x: end.x - reach + (i % side), y: end.y - reach + Math.floor(i / side) }));
    const roomy = near.filter((place) => geometry.contains(place) && this.unit.cost(place.x, place.y) > 0);
    return roomy.sort((a, b) => geometry.distance(a, end) - geometry.distance(b, end))[0] ?? end;
  }

  #arrange(layout: Layout): void {
    const before = this.links;
    this.layout = layout;
    if (JSON.stringify(before) === JSON.stringify(this.links)) return;
    for (const [from, to] of before) this.grid.removeLink(from, to);
    for (const [from, to] of this.links) this.grid.setLink(from, to, PORTAL_COST);
  }
}

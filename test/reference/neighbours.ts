// Neighbour queries by measuring the distance to every unit.
import { Geometry, type NearestOptions } from "../../src/index.js";

export class ReferenceUnits {
  readonly units = new Map<number, { x: number; y: number; kind: number }>();

  constructor(readonly map: ConstructorParameters<typeof Geometry>[0]) {}

  /** Every id in range, nearest first. */
  ranked(x: number, y: number, { radius = Infinity, kinds = -1, shape = "circle", except }: NearestOptions = {}) {
    const { width, height, wrap } = this.map;
    const apart = (direct: number, side: number, wraps: boolean) => (wraps ? Math.min(direct, side - direct) : direct);
    const hexes = this.map.hex && new Geometry(this.map);
    const found = [];
    for (const [id, unit] of this.units) {
      const dx = apart(Math.abs(unit.x - x), width, wrap === "x" || wrap === "both");
      const dy = apart(Math.abs(unit.y - y), height, wrap === "y" || wrap === "both");
      const distance = hexes ? hexes.distance({ x, y }, unit) : shape === "square" ? Math.max(dx, dy) : Math.sqrt(dx * dx + dy * dy);
      const wanted = typeof kinds === "number" ? (kinds >>> unit.kind) & 1 : kinds.includes(unit.kind);
      if (wanted && distance <= radius && id !== except) found.push({ id, distance });
    }
    return found.sort((a, b) => a.distance - b.distance || a.id - b.id).map(({ id }) => id);
  }
}

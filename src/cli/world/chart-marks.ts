// What sails and lives on the chart. Shapes are given in units of one mark's size, about its centre.
import type { SeaFlock, SeaWorld, TradeRoute } from "../../games/sea/index.js";
import type { Colour, Picture, PixelPoint as Spot } from "../../reports/picture.js";

const INK: Colour = [34, 30, 30];
const SAIL: Colour = [255, 252, 240];
const GOLD: Colour = [255, 204, 84];
const ALARM: Colour = [226, 60, 46];
const ROUTE: Colour = [250, 236, 196];
const MONSTER: Colour = [255, 138, 120];

const [MONSTER_KIND, PLAYER_KIND] = [1, 2];
/** Headings past south point west. */
const SOUTH = 4;

const HULL = shape(-1, 0.35, 1.1, 0.35, 0.6, 0.85, -0.75, 0.85);
const SAILS = [shape(0.05, -1.2, 0.85, 0.12, 0.05, 0.12), shape(-0.18, -0.85, -0.18, 0.12, -0.85, 0.12)];
const SERPENT = shape(-1, 0.35, -0.75, -0.05, -0.5, -0.05, -0.25, 0.4, 0.1, 0.45, 0.35, 0.1, 0.4, -0.45, 0.6, -0.6, 0.95, -0.45);
const WINGS = shape(-0.35, 0.4, 0, 0, -0.35, -0.4);
const FIN = shape(-0.2, 0, 0.2, 0);

function shape(...numbers: number[]): Spot[] {
  return numbers.flatMap((x, index): Spot[] => (index % 2 ? [] : [[x, numbers[index + 1]]]));
}

/** A route's tile centres, unwrapped so that they run on across the seams, and smoothed as a helmsman would. */
function courseOf({ width, height }: SeaWorld, { tiles }: TradeRoute, smoothings: number): Spot[] {
  const nearest = (value: number, to: number, size: number): number => value + size * Math.round((to - value) / size);
  let course: Spot[] = [];
  for (const tile of tiles) {
    const [x, y] = [(tile % width) + 0.5, Math.floor(tile / width) + 0.5];
    const [lastX, lastY] = course.at(-1) ?? [x, y];
    course.push([nearest(x, lastX, width), nearest(y, lastY, height)]);
  }
  for (let pass = 0; pass < smoothings; pass++) {
    course = course.map((spot, i, all): Spot => {
      const [before, after] = [all[i - 1], all[i + 1]];
      return before && after ? [(before[0] + 2 * spot[0] + after[0]) / 4, (before[1] + 2 * spot[1] + after[1]) / 4] : spot;
    });
  }
  return course;
}

export class Marks {
  /** In pixels. Marks shrink more slowly than the map, so that they stay visible on a large one. */
  readonly #size: number;

  constructor(
    readonly picture: Picture,
    readonly world: SeaWorld,
    readonly scale: number,
  ) {
    this.#size = Math.min(0.3 * scale + 6, 3.2 * scale);
  }

  drawAll(): void {
    const { routes, fish, birds, units } = this.world;
    for (const route of routes) this.#route(route);
    this.#flock(fish, FIN, [170, 226, 232]);
    for (let id = 0; id < units.count; id++) if (units.alive[id] && units.kind[id] === MONSTER_KIND) this.#monster(id);
    this.#ports();
    for (let id = 0; id < units.count; id++) if (units.alive[id] && units.kind[id] !== MONSTER_KIND) this.#ship(id);
    this.#flock(birds, WINGS, SAIL);
  }

  #route(route: TradeRoute): void {
    const { picture, scale, world } = this;
    const course = courseOf(world, route, scale > 8 ? 1 : 6);
    const width = Math.max(0.5, Math.min(2.4, this.#size / 4.5));
    // A dash in every tile when tiles are large, and several tiles to a dash when they are small.
    const period = Math.ceil(7 / scale);
    for (let i = 1; i < course.length; i++) {
      if (period > 1 && i % period === 0) continue;
      const [[x, y], [toX, toY]] = [course[i - 1], course[i]];
      const share = period > 1 ? 1 : 0.55;
      const left = (x - world.width * Math.floor(x / world.width)) * scale;
      const top = (y - world.height * Math.floor(y / world.height)) * scale;
      const end: Spot = [left + (toX - x) * scale * share, top + (toY - y) * scale * share];
      picture.line([[left, top], end], width, { colour: ROUTE, opacity: 0.75 });
    }
  }

  #ports(): void {
    const radius = this.#size * 0.8;
    for (const { x, y, terrorised } of this.world.ports) {
      const centre: Spot = [(x + 0.5) * this.scale, (y + 0.5) * this.scale];
      if (terrorised) this.picture.disc(centre, 2.2 * radius, { colour: ALARM, opacity: 0.35 });
      this.picture.disc(centre, radius, { colour: INK });
      this.picture.disc(centre, 0.72 * radius, { colour: terrorised ? ALARM : GOLD });
      this.picture.disc(centre, 0.25 * radius, { colour: INK });
    }
  }

  #monster(id: number): void {
    const hunting = this.world.units.hunting[id] === 1;
    const size = Math.min(this.#size * 0.85, 1 + 1.1 * this.scale) * (hunting ? 1.3 : 1);
    const body = this.#place(id, SERPENT, size);
    if (hunting) this.picture.line(body, size * 0.7, { colour: INK, opacity: 0.7 });
    this.picture.line(body, size * 0.32, hunting ? { colour: ALARM } : { colour: MONSTER, opacity: 0.85 });
  }

  #ship(id: number): void {
    const isPlayer = this.world.units.kind[id] === PLAYER_KIND;
    const size = this.#size * (isPlayer ? 1.5 : 1);
    const parts = [HULL, ...SAILS].map((part) => this.#place(id, part, size));
    for (const part of parts) this.picture.polygon(part, { colour: INK, opacity: 0.85 }, size * 0.14);
    for (const [index, part] of parts.entries())
      this.picture.polygon(part, { colour: index === 0 ? [150, 96, 54] : isPlayer ? GOLD : SAIL });
  }

  #flock({ count, x, y, vx, vy }: SeaFlock, outline: Spot[], colour: Colour): void {
    for (let i = 0; i < count; i++) {
      const stretch = this.#size / (Math.hypot(vx[i], vy[i]) || 1);
      const [aheadX, aheadY] = [vx[i] * stretch, vy[i] * stretch];
      const turned = ([along, across]: Spot): Spot => [
        x[i] * this.scale + along * aheadX - across * aheadY,
        y[i] * this.scale + along * aheadY + across * aheadX,
      ];
      this.picture.line(outline.map(turned), this.#size / 7, { colour, opacity: 0.7 });
    }
  }

  /** A shape at a unit's tile, facing east or west as the unit does. */
  #place(id: number, outline: Spot[], size: number): Spot[] {
    const { x, y, heading } = this.world.units;
    const facing = heading[id] > SOUTH ? -size : size;
    return outline.map(([along, down]) => [(x[id] + 0.5) * this.scale + along * facing, (y[id] + 0.5) * this.scale + down * size]);
  }
}

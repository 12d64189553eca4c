// What sails and lives on the chart. Shapes are given in units of one mark's size, about its centre.
import type { Port, SeaFlock, SeaWorld, TradeRoute } from "../../games/sea/index.js";
import type { Colour, Ink, Picture, PixelPoint } from "../picture.js";
import { Stamp } from "../stamp.js";

const INK: Colour = [34, 30, 30];
const SAIL: Colour = [255, 252, 240];
const GOLD: Colour = [255, 204, 84];
const ALARM: Colour = [226, 60, 46];
const TIMBER: Colour = [150, 96, 54];
const MONSTER: Colour = [255, 138, 120];
const ROUTE: Ink = { colour: [250, 236, 196], opacity: 0.75 };
/** How far any mark reaches from its centre. */
const LARGEST_MARK = 2.1;

const [MONSTER_KIND, PLAYER_KIND] = [1, 2];
/** Headings past south point west. */
const SOUTH = 4;

const HULL = shape(-1, 0.35, 1.1, 0.35, 0.6, 0.85, -0.75, 0.85);
const SAILS = [shape(0.05, -1.2, 0.85, 0.12, 0.05, 0.12), shape(-0.18, -0.85, -0.18, 0.12, -0.85, 0.12)];
const SERPENT = shape(-1, 0.35, -0.75, -0.05, -0.5, -0.05, -0.25, 0.4, 0.1, 0.45, 0.35, 0.1, 0.4, -0.45, 0.6, -0.6, 0.95, -0.45);
const WINGS = shape(-0.35, 0.4, 0, 0, -0.35, -0.4);
const FIN = shape(-0.2, 0, 0.2, 0);

function shape(...numbers: number[]): PixelPoint[] {
  return numbers.flatMap((x, index): PixelPoint[] => (index % 2 ? [] : [[x, numbers[index + 1]]]));
}

/** The centres of a route's tiles along one axis, unwrapped so that they run on across the seam, and smoothed as a helmsman would. */
function courseAlong(places: Uint32Array, side: number, smoothings: number): Float64Array {
  const course = new Float64Array(places).map((place) => place + 0.5);
  for (let i = 1; i < course.length; i++) course[i] += side * Math.round((course[i - 1] - course[i]) / side);
  for (let pass = 0; pass < smoothings; pass++) {
    for (let i = 1, before = course[0]; i < course.length - 1; i++) {
      const here = course[i];
      course[i] = (before + 2 * here + course[i + 1]) / 4;
      before = here;
    }
  }
  return course;
}

const placed = (outline: PixelPoint[], [x, y]: PixelPoint, size: number, facesWest: boolean): PixelPoint[] =>
  outline.map(([along, down]) => [x + along * (facesWest ? -size : size), y + down * size]);

export class Marks {
  /** In pixels. Marks shrink more slowly than the map, so that they stay visible on a large one. */
  readonly #size: number;
  /** By look. Thousands of units have only a few. */
  readonly #stamps = new Map<string, Stamp>();

  constructor(
    readonly picture: Picture,
    readonly world: SeaWorld,
    readonly scale: number,
  ) {
    this.#size = Math.min(0.3 * scale + 6, 3.2 * scale);
  }

  drawAll(): void {
    const { routes, ports, fish, birds, units } = this.world;
    for (const route of routes) this.#route(route);
    this.#flock(fish, FIN, [170, 226, 232]);
    for (let id = 0; id < units.count; id++) if (units.alive[id] && units.kind[id] === MONSTER_KIND) this.#monster(id);
    for (const port of ports) this.#port(port);
    for (let id = 0; id < units.count; id++) if (units.alive[id] && units.kind[id] !== MONSTER_KIND) this.#ship(id);
    this.#flock(birds, WINGS, SAIL);
  }

  #route({ tiles }: TradeRoute): void {
    const { picture, scale, world } = this;
    const smoothings = scale > 8 ? 1 : 6;
    const columns = tiles.map((tile) => tile % world.width);
    const rows = tiles.map((tile) => tile / world.width);
    const [xs, ys] = [courseAlong(columns, world.width, smoothings), courseAlong(rows, world.height, smoothings)];
    const width = Math.max(0.5, Math.min(2.4, this.#size / 4.5));
    // A dash in every tile when tiles are large, and several tiles to a dash when they are small.
    const period = Math.ceil(7 / scale);
    const stride = period > 1 ? scale : 0.55 * scale;
    for (let i = 1; i < tiles.length; i++) {
      if (period > 1 && i % period === 0) continue;
      const left = (xs[i - 1] - world.width * Math.floor(xs[i - 1] / world.width)) * scale;
      const top = (ys[i - 1] - world.height * Math.floor(ys[i - 1] / world.height)) * scale;
      const end: PixelPoint = [left + (xs[i] - xs[i - 1]) * stride, top + (ys[i] - ys[i - 1]) * stride];
      picture.line([[left, top], end], width, ROUTE);
    }
  }

  #port({ x, y, terrorised }: Port): void {
    const radius = this.#size * 0.8;
    this.#stamp(`port ${terrorised}`, x, y, (picture, centre) => {
      if (terrorised) picture.disc(centre, 2.2 * radius, { colour: ALARM, opacity: 0.35 });
      picture.disc(centre, radius, { colour: INK });
      picture.disc(centre, 0.72 * radius, { colour: terrorised ? ALARM : GOLD });
      picture.disc(centre, 0.25 * radius, { colour: INK });
    });
  }

  #monster(id: number): void {
    const { x, y, heading, hunting } = this.world.units;
    const facesWest = heading[id] > SOUTH;
    this.#stamp(`monster ${hunting[id]} ${facesWest}`, x[id], y[id], (picture, centre) => {
      const size = Math.min(this.#size * 0.85, 1 + 1.1 * this.scale) * (hunting[id] ? 1.3 : 1);
      const body = placed(SERPENT, centre, size, facesWest);
      if (hunting[id]) picture.line(body, size * 0.7, { colour: INK, opacity: 0.7 });
      picture.line(body, size * 0.32, hunting[id] ? { colour: ALARM } : { colour: MONSTER, opacity: 0.85 });
    });
  }

  #ship(id: number): void {
    const { x, y, heading, kind } = this.world.units;
    const [isPlayer, facesWest] = [kind[id] === PLAYER_KIND, heading[id] > SOUTH];
    this.#stamp(`ship ${isPlayer} ${facesWest}`, x[id], y[id], (picture, centre) => {
      const size = this.#size * (isPlayer ? 1.5 : 1);
      const [hull, ...sails] = [HULL, ...SAILS].map((part) => placed(part, centre, size, facesWest));
      for (const part of [hull, ...sails]) picture.polygon(part, { colour: INK, opacity: 0.85 }, size * 0.14);
      picture.polygon(hull, { colour: TIMBER });
      for (const sail of sails) picture.polygon(sail, { colour: isPlayer ? GOLD : SAIL });
    });
  }

  #flock({ count, x, y, vx, vy }: SeaFlock, outline: PixelPoint[], colour: Colour): void {
    for (let i = 0; i < count; i++) {
      const stretch = this.#size / (Math.hypot(vx[i], vy[i]) || 1);
      const [aheadX, aheadY] = [vx[i] * stretch, vy[i] * stretch];
      const turned = ([along, across]: PixelPoint): PixelPoint => [
        x[i] * this.scale + along * aheadX - across * aheadY,
        y[i] * this.scale + along * aheadY + across * aheadX,
      ];
      this.picture.line(outline.map(turned), this.#size / 7, { colour, opacity: 0.7 });
    }
  }

  /** Puts a mark on a tile. `draw` is called only the first time that this look comes up. */
  #stamp(look: string, x: number, y: number, draw: (picture: Picture, centre: PixelPoint) => void): void {
    const stamp = this.#stamps.get(look) ?? new Stamp(LARGEST_MARK * this.#size + 2, draw);
    this.#stamps.set(look, stamp);
    stamp.press(this.picture, (x + 0.5) * this.scale, (y + 0.5) * this.scale);
  }
}

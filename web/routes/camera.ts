// Which part of the map is on the canvas.
import type { Geometry, Point } from "tilesim";

const MOST_PIXELS_PER_TILE = 64;

export class Camera {
  geometry!: Geometry;
  /** Pixels from one tile's centre to the next. */
  scale = 1;
  /** Where the map's top left corner is on the canvas. */
  corner: Point = { x: 0, y: 0 };
  /** The map's size at a scale of 1. */
  extent: Point = { x: 1, y: 1 };
  #isWhole = true;

  constructor(readonly canvas: HTMLCanvasElement) {}

  /** Keeps the view, as far as the map and the canvas now allow. */
  show(geometry: Geometry): void {
    this.geometry = geometry;
    const last = geometry.toPixel({ x: geometry.width - 1, y: geometry.height - 1 }, 1);
    const margin = geometry.hex ? 1 : 0.5;
    this.extent = { x: last.x + margin, y: last.y + margin };
    this.zoom(this.#isWhole ? 0 : 1);
  }

  /** A factor of 0 shows the whole map. */
  zoom(factor: number, at?: Point): void {
    const { clientWidth, clientHeight } = this.canvas;
    const { x, y } = at ?? { x: clientWidth / 2, y: clientHeight / 2 };
    const whole = Math.max(1e-3, Math.min(clientWidth / this.extent.x, clientHeight / this.extent.y));
    const scale = Math.max(whole, Math.min(MOST_PIXELS_PER_TILE, this.scale * factor));
    const growth = scale / this.scale - 1;
    [this.scale, this.#isWhole] = [scale, scale === whole];
    this.pan((this.corner.x - x) * growth, (this.corner.y - y) * growth);
  }

  pan(byX: number, byY: number): void {
    const held = (place: number, spare: number): number => (spare > 0 ? spare / 2 : Math.max(spare, Math.min(0, place)));
    this.corner = {
      x: held(this.corner.x + byX, this.canvas.clientWidth - this.extent.x * this.scale),
      y: held(this.corner.y + byY, this.canvas.clientHeight - this.extent.y * this.scale),
    };
  }

  /** The centre of a tile, or of a unit whose top left tile it is. */
  pixelOf(tile: Point | number, unitSize = 1): Point {
    const { x, y } = this.geometry.toPixel(typeof tile === "number" ? this.geometry.pointOf(tile) : tile, this.scale);
    const shift = ((unitSize - 1) / 2) * this.scale;
    return { x: this.corner.x + x + shift, y: this.corner.y + y + shift };
  }

  tileAt({ x, y }: Point): Point | null {
    return this.geometry.fromPixel({ x: x - this.corner.x, y: y - this.corner.y }, this.scale);
  }

  /** Off the map, the tile at its edge. */
  tileNear(pixel: Point): Point {
    const along = (axis: "x" | "y", tiles: number): number =>
      Math.max(0, Math.min(tiles - 1, Math.floor(((pixel[axis] - this.corner[axis]) / this.scale / this.extent[axis]) * tiles)));
    return this.tileAt(pixel) ?? { x: along("x", this.geometry.width), y: along("y", this.geometry.height) };
  }
}

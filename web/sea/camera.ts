import type { Point } from "tilesim";

const CLOSEST = 72;

/** The short way from one coordinate to another, on an axis that wraps. */
export const shortWay = (from: number, to: number, size: number): number => to - from - size * Math.round((to - from) / size);
export const wrap = (value: number, size: number): number => ((value % size) + size) % size;

/** What part of the endless map is on screen. Screen positions are CSS pixels from the canvas's top left. */
export class Camera {
  /** The tile position in the middle of the screen. */
  x = 0;
  y = 0;
  /** Pixels per tile. */
  scale = 1;
  map = { width: 1, height: 1 };

  constructor(readonly canvas: HTMLCanvasElement) {}

  pan(pixelsX: number, pixelsY: number): void {
    this.x = wrap(this.x + pixelsX / this.scale, this.map.width);
    this.y = wrap(this.y + pixelsY / this.scale, this.map.height);
  }

  /** Keeps whatever is under the given screen position where it is. */
  zoom(factor: number, { x, y }: Point = this.#middle): void {
    const { clientWidth, clientHeight } = this.canvas;
    const wholeWorld = Math.min(clientWidth / this.map.width, clientHeight / this.map.height);
    const middle = this.#middle;
    this.pan(x - middle.x, y - middle.y);
    this.scale = Math.max(wholeWorld, Math.min(CLOSEST, this.scale * factor));
    this.pan(middle.x - x, middle.y - y);
  }

  /** Moves this share of the way to having a tile at a screen position. */
  approach({ x, y }: Point, share: number, place: Point = this.#middle): void {
    const under = this.#positionAt(place);
    const pixels = this.scale * share;
    this.pan(shortWay(under.x, x + 0.5, this.map.width) * pixels, shortWay(under.y, y + 0.5, this.map.height) * pixels);
  }

  tileAt(place: Point): Point {
    const { x, y } = this.#positionAt(place);
    return { x: Math.floor(x), y: Math.floor(y) };
  }

  #positionAt({ x, y }: Point): Point {
    const middle = this.#middle;
    return {
      x: wrap(this.x + (x - middle.x) / this.scale, this.map.width),
      y: wrap(this.y + (y - middle.y) / this.scale, this.map.height),
    };
  }

  get #middle(): Point {
    return { x: this.canvas.clientWidth / 2, y: this.canvas.clientHeight / 2 };
  }
}

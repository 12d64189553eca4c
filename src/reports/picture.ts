import { encodePng } from "./png.js";

export type Colour = readonly [red: number, green: number, blue: number];
export type PixelPoint = readonly [x: number, y: number];

export interface Ink {
  colour: Colour;
  /** 1 by default. */
  opacity?: number;
}

export const CHANNELS = 3;

function distanceToSegment(x: number, y: number, from: PixelPoint, to: PixelPoint): number {
  const alongX = to[0] - from[0];
  const alongY = to[1] - from[1];
  const share = ((x - from[0]) * alongX + (y - from[1]) * alongY) / (alongX * alongX + alongY * alongY || 1);
  const clamped = Math.max(0, Math.min(1, share));
  const offX = x - from[0] - clamped * alongX;
  const offY = y - from[1] - clamped * alongY;
  return Math.sqrt(offX * offX + offY * offY);
}

/** An RGB image with a few smooth-edged shapes, so that a report needs no native canvas. */
export class Picture {
  /** Rows as a PNG holds them: a 0 that says "not filtered", then three bytes for each pixel. */
  readonly pixels: Uint8ClampedArray;
  readonly #rowBytes: number;
  readonly #first: number;

  /** With `within`, it is a window on part of another picture. */
  constructor(
    readonly width: number,
    readonly height: number,
    within?: { picture: Picture; left: number; top: number },
  ) {
    this.#rowBytes = within ? within.picture.#rowBytes : 1 + width * CHANNELS;
    this.#first = within ? within.picture.offsetOf(within.left, within.top) : 1;
    this.pixels = within ? within.picture.pixels : new Uint8ClampedArray(height * this.#rowBytes);
  }

  /** Where in `pixels` a pixel starts. */
  offsetOf(x: number, y: number): number {
    return this.#first + y * this.#rowBytes + x * CHANNELS;
  }

  blend(x: number, y: number, colour: Colour, opacity = 1): void {
    const { pixels } = this;
    const at = this.offsetOf(x, y);
    pixels[at] += (colour[0] - pixels[at]) * opacity;
    pixels[at + 1] += (colour[1] - pixels[at + 1]) * opacity;
    pixels[at + 2] += (colour[2] - pixels[at + 2]) * opacity;
  }

  disc(centre: PixelPoint, radius: number, ink: Ink): void {
    this.line([centre, centre], 2 * radius, ink);
  }

  ring([centreX, centreY]: PixelPoint, radius: number, width: number, ink: Ink): void {
    this.#fill([[centreX, centreY]], radius + width, ink, (x, y) => Math.abs(Math.hypot(x - centreX, y - centreY) - radius) - width / 2);
  }

  /** Its whole bounding box is visited, so draw a long line in short pieces. */
  line(points: readonly PixelPoint[], width: number, ink: Ink): void {
    this.#fill(points, width / 2, ink, (x, y) => {
      let nearest = Infinity;
      for (let i = 1; i < points.length; i++) nearest = Math.min(nearest, distanceToSegment(x, y, points[i - 1], points[i]));
      return nearest - width / 2;
    });
  }

  /** `grow` pushes the edges outward, which gives an outline when drawn underneath. */
  polygon(corners: readonly PixelPoint[], ink: Ink, grow = 0): void {
    this.#fill(corners, grow, ink, (x, y) => {
      let nearest = Infinity;
      let inside = false;
      corners.forEach((to, index) => {
        const from = corners.at(index - 1) as PixelPoint;
        nearest = Math.min(nearest, distanceToSegment(x, y, from, to));
        if (from[1] > y !== to[1] > y && x < from[0] + ((y - from[1]) * (to[0] - from[0])) / (to[1] - from[1])) inside = !inside;
      });
      return (inside ? -nearest : nearest) - grow;
    });
  }

  toPng(): Uint8Array {
    return encodePng(this.width, this.height, this.pixels);
  }

  /** Inks the pixels near these points by how far inside the shape they lie. `distance` is negative inside. */
  #fill(points: readonly PixelPoint[], reach: number, { colour, opacity = 1 }: Ink, distance: (x: number, y: number) => number): void {
    let left = Infinity;
    let top = Infinity;
    let right = -Infinity;
    let bottom = -Infinity;
    for (let i = 0; i < points.length; i++) {
      left = Math.min(left, points[i][0] - reach);
      right = Math.max(right, points[i][0] + reach);
      top = Math.min(top, points[i][1] - reach);
      bottom = Math.max(bottom, points[i][1] + reach);
    }
    for (let y = Math.max(0, Math.floor(top)); y < bottom && y < this.height; y++) {
      for (let x = Math.max(0, Math.floor(left)); x < right && x < this.width; x++) {
        const coverage = Math.min(1, 0.5 - distance(x + 0.5, y + 0.5));
        if (coverage > 0) this.blend(x, y, colour, coverage * opacity);
      }
    }
  }
}

// A small drawing, made once and copied wherever it is wanted. Drawing it on black and on white tells its colour from its opacity
// (difference matting): black shows only the ink, and white gains on black by as much as shows through.
import { CHANNELS, Picture, type PixelPoint } from "./picture.js";

export class Stamp {
  readonly #middle: number;
  /** The pixels that it changes. `ink` is what they add, and `through` the share of the picture that they leave. */
  readonly #dots: { x: number; y: number; ink: Uint8ClampedArray; through: number }[] = [];

  /** `draw` must stay within `reach` pixels of the centre that it is given. */
  constructor(reach: number, draw: (picture: Picture, centre: PixelPoint) => void) {
    const middle = Math.ceil(reach);
    const side = 2 * middle;
    const [onBlack, onWhite] = [0, 255].map((ground) => {
      const picture = new Picture(side, side);
      picture.pixels.fill(ground);
      draw(picture, [middle, middle]);
      return picture;
    });
    this.#middle = middle;
    for (let y = 0; y < side; y++) {
      for (let x = 0; x < side; x++) {
        const at = onBlack.offsetOf(x, y);
        const through = (onWhite.pixels[at] - onBlack.pixels[at]) / 255;
        if (through < 1) this.#dots.push({ x, y, ink: onBlack.pixels.subarray(at, at + CHANNELS), through });
      }
    }
  }

  /** Copies it with its centre on the nearest corner of a pixel. */
  press(picture: Picture, centreX: number, centreY: number): void {
    const { width, height, pixels } = picture;
    const left = Math.round(centreX) - this.#middle;
    const top = Math.round(centreY) - this.#middle;
    for (const { x, y, ink, through } of this.#dots) {
      if (left + x < 0 || left + x >= width || top + y < 0 || top + y >= height) continue;
      const at = picture.offsetOf(left + x, top + y);
      for (let channel = 0; channel < CHANNELS; channel++) pixels[at + channel] = ink[channel] + through * pixels[at + channel];
    }
  }
}

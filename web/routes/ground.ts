// Draws the tiles. The work follows the canvas's pixels, whatever the map's size.
import type { Point } from "tilesim";
import { create } from "../shared/dom.js";
import type { Answer, Tint } from "./answer.js";
import type { Board } from "./board.js";
import type { Camera } from "./camera.js";

/** From this scale on, tiles have outlines and hexes their shape. */
const OUTLINED_PIXELS = 7;
const ARROWED_PIXELS = 18;

const style = getComputedStyle(document.documentElement);
export const colour = (name: string): string => style.getPropertyValue(`--${name}`);

const channels = (name: string): number[] => [1, 3, 5].map((at) => Number.parseInt(colour(name).slice(at, at + 2), 16));
const mix = (a: number[], b: number[], share: number): number[] => a.map((value, i) => Math.round(value + (b[i] - value) * share));

/** A pixel for each cost, in the byte order of ImageData. */
function paletteOf(tint: string, strength: number): Uint32Array {
  const [wall, open, rough, dear, dearest, over] = ["wall", "open", "rough", "dear", "dearest", tint].map(channels);
  const shade = (cost: number): number[] => {
    if (cost <= 3) return cost === 0 ? wall : mix(open, rough, (cost - 1) / 2);
    return cost <= 8 ? mix(rough, dear, (cost - 3) / 5) : mix(dear, dearest, 1 - (8 / cost) ** 2);
  };
  const pixels = Array.from({ length: 256 }, (_, cost) => [...mix(shade(cost), over, cost ? strength : 0), 255]);
  return new Uint32Array(Uint8Array.from(pixels.flat()).buffer);
}

const PLAIN = paletteOf("open", 0);
const TINTED: Record<Tint, Uint32Array> = {
  searched: paletteOf("searched", 0.42),
  ring: paletteOf("searched", 0.2),
  narrow: paletteOf("narrow", 0.5),
  dark: paletteOf("dark", 0.6),
};
const bitmap = create("canvas");

/** Clears a canvas, and gives a context that counts in CSS pixels. */
export function freshContext(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

export function traceTile(context: CanvasRenderingContext2D, { geometry: { hex }, scale }: Camera, { x, y }: Point, size = 1): void {
  if (!hex) context.rect(x - (size * scale) / 2, y - (size * scale) / 2, size * scale, size * scale);
  const radius = (size * scale) / Math.sqrt(3);
  for (let corner = 0; hex && corner <= 6; corner++) {
    const angle = ((corner + (hex.endsWith("r") ? 0.5 : 0)) * Math.PI) / 3;
    context[corner ? "lineTo" : "moveTo"](x + radius * Math.cos(angle), y + radius * Math.sin(angle));
  }
}

export function drawGround(canvas: HTMLCanvasElement, camera: Camera, { grid, unit }: Board, { tintOf, field }: Answer): void {
  const context = freshContext(canvas);
  const { scale, corner, extent } = camera;
  const { width, height, costs, hex } = grid;
  const unitCosts = unit.costs;
  const first = camera.tileNear({ x: -scale, y: -scale });
  const last = camera.tileNear({ x: canvas.clientWidth + scale, y: canvas.clientHeight + scale });
  const stride = Math.max(1, Math.floor(1 / scale));
  const [columns, rows] = [last.x - first.x, last.y - first.y].map((span) => Math.floor(span / stride) + 1);
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  const dotted: number[] = [];
  const tileOf = (column: number, row: number): number => (first.y + row * stride) * width + first.x + column * stride;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const tile = tileOf(column, row);
      const tint = unitCosts[tile] ? tintOf(tile) : "narrow";
      // Where there is room for a dot, the ground keeps its own colour.
      const isDotted = tint === "searched" && scale >= OUTLINED_PIXELS;
      if (isDotted) dotted.push(tile);
      pixels[row * columns + column] = (tint && !isDotted ? TINTED[tint] : PLAIN)[costs[tile]];
    }
  }

  if (hex && scale >= OUTLINED_PIXELS) {
    for (let i = 0; i < pixels.length; i++) {
      context.fillStyle = `rgb(${image.data.subarray(4 * i, 4 * i + 3).join()})`;
      context.beginPath();
      traceTile(context, camera, camera.pixelOf(tileOf(i % columns, Math.floor(i / columns))), 1 - 0.3 / scale);
      context.fill();
    }
  } else {
    const [across, down] = [(extent.x * scale) / width, (extent.y * scale) / height];
    const [left, top] = [corner.x + first.x * across, corner.y + first.y * down];
    Object.assign(bitmap, { width: columns, height: rows }).getContext("2d")?.putImageData(image, 0, 0);
    context.imageSmoothingEnabled = scale < 2;
    context.drawImage(bitmap, left, top, columns * stride * across, rows * stride * down);
    context.fillStyle = "#0b18241c";
    for (let x = 1; x < columns && scale >= OUTLINED_PIXELS; x++) context.fillRect(left + x * scale - 0.5, top, 1, rows * scale);
    for (let y = 1; y < rows && scale >= OUTLINED_PIXELS; y++) context.fillRect(left, top + y * scale - 0.5, columns * scale, 1);
  }

  context.beginPath();
  for (const tile of dotted) traceTile(context, camera, camera.pixelOf(tile), 0.25);
  context.fillStyle = colour("searched");
  context.fill();

  if (!field || scale < ARROWED_PIXELS) return;
  context.beginPath();
  for (let i = 0; i < pixels.length; i++) {
    const tile = tileOf(i % columns, Math.floor(i / columns));
    if (field.next[tile] < 0) continue;
    const [from, to] = [camera.pixelOf(tile), camera.pixelOf(field.next[tile])];
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    for (const turn of [-2, 0, 2]) {
      context[turn < 0 ? "moveTo" : "lineTo"](
        from.x + 0.15 * scale * Math.cos(angle + turn),
        from.y + 0.15 * scale * Math.sin(angle + turn),
      );
    }
  }
  context.strokeStyle = "#0b182470";
  context.stroke();
}

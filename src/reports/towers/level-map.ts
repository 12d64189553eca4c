// A level drawn as SVG, for a report page.
import type { Level, TowerType } from "../../games/towers/index.js";
import { escapeHtml } from "../../support/escape.js";
import { seriesColour, svgNumber } from "../page.js";

export const TOWER_COLOURS: Record<TowerType, string> = {
  basic: seriesColour(0),
  splash: seriesColour(4),
  slow: seriesColour(2),
  line: seriesColour(3),
};

export interface MapLayers {
  /** What a screen reader calls the picture. */
  readonly label: string;
  /** A number per tile, drawn in shades up to the largest. */
  readonly heat?: ArrayLike<number>;
  readonly routes?: readonly { readonly tiles: ArrayLike<number>; readonly flying?: boolean }[];
  readonly towers?: readonly { readonly x: number; readonly y: number; readonly type: TowerType; readonly rank?: number }[];
  /** Tiles to mark with a dot. */
  readonly dots?: readonly number[];
}

function tilesPath(map: readonly string[], symbols: RegExp, fill: string): string {
  const runs = map.flatMap((row, y) => [...row.matchAll(symbols)].map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`));
  return `<path d="${runs.join("")}" fill="${fill}"/>`;
}

function letter(x: number, y: number, text: string): string {
  return `<text class="letter" x="${x + 0.5}" y="${y + 0.72}">${text}</text>`;
}

function heatLayer(heat: ArrayLike<number>, width: number): string[] {
  const values = Array.from(heat);
  const most = Math.max(...values);
  return values.flatMap((value, tile) => {
    const place = `x="${tile % width}" y="${Math.floor(tile / width)}" width="1" height="1"`;
    return value > 0
      ? `<rect ${place} fill="var(--heat)" opacity="${svgNumber(0.12 + (0.8 * value) / most)}" shape-rendering="crispEdges"/>`
      : [];
  });
}

export function levelMap({ map }: Level, { label, heat = [], routes = [], towers = [], dots = [] }: MapLayers): string {
  const [width, height] = [map[0].length, map.length];
  const centre = (tile: number): string => `${(tile % width) + 0.5} ${Math.floor(tile / width) + 0.5}`;
  const lines = routes.map(({ tiles, flying }) => {
    const points = (flying ? [tiles[0], tiles[tiles.length - 1]] : Array.from(tiles)).map(centre).join("L");
    return `<path d="M${points}" fill="none" stroke="var(--heat)" stroke-width=".2"${flying ? ' stroke-dasharray=".3 .45"' : ""}/>`;
  });
  const ends = map.flatMap((row, y) =>
    [...row.matchAll(/[1-9X]/g)].map(({ 0: symbol, index: x }) => {
      const fill = symbol === "X" ? "var(--ink)" : "var(--bad)";
      return `<circle cx="${x + 0.5}" cy="${y + 0.5}" r=".48" fill="${fill}"/>${letter(x, y, symbol)}`;
    }),
  );
  const standing = towers.map(({ x, y, type, rank = 1 }) => {
    const square = `<rect x="${x + 0.08}" y="${y + 0.08}" width=".84" height=".84" rx=".16" fill="${TOWER_COLOURS[type]}"/>`;
    return rank > 1 ? square + letter(x, y, String(rank)) : square;
  });
  return [
    `<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${escapeHtml(label)}">`,
    `<rect width="${width}" height="${height}" fill="var(--open)"/>`,
    tilesPath(map, /=+/g, "var(--road)"),
    tilesPath(map, /#+/g, "var(--rock)"),
    ...heatLayer(heat, width),
    `<path d="${dots.map((tile) => `M${centre(tile)}h0`).join("")}" stroke="var(--good)" stroke-width=".26"/>`,
    ...new Set(lines),
    ...standing,
    ...ends,
    "</svg>",
  ].join("");
}

// A level drawn as SVG, for a report page.
import type { Level, TowerType } from "../../games/towers/index.js";
import { Geometry, type HexLayout, type Point } from "../../index.js";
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

/** Hexes reach this far from their centres to a corner. */
const HEX_RADIUS = 1 / Math.sqrt(3);
const HEX_CORNERS = [0, 1, 2, 3, 4, 5].map((corner) => (corner * Math.PI) / 3);

const pair = ({ x, y }: Point): string => `${svgNumber(x)} ${svgNumber(y)}`;

/** A tile's outline as a path that starts at its centre. */
function outlineOf(hex: HexLayout | undefined): string {
  if (!hex) return "m-.5-.5h1v1h-1z";
  const turn = hex.endsWith("r") ? Math.PI / 6 : 0;
  const corners = HEX_CORNERS.map((angle) => ({ x: HEX_RADIUS * Math.cos(angle + turn), y: HEX_RADIUS * Math.sin(angle + turn) }));
  return `m${corners.map(({ x, y }, i) => pair({ x: x - (corners[i - 1]?.x ?? 0), y: y - (corners[i - 1]?.y ?? 0) })).join(" ")}z`;
}

function letter({ x, y }: Point, text: string): string {
  return `<text class="letter" x="${svgNumber(x)}" y="${svgNumber(y + 0.22)}">${text}</text>`;
}

export function levelMap({ map, hex }: Level, { label, heat = [], routes = [], towers = [], dots = [] }: MapLayers): string {
  const geometry = new Geometry({ width: map[0].length, height: map.length, hex });
  const symbols = [...map.join("")];
  const centres = symbols.map((_, tile) => geometry.toPixel(geometry.pointOf(tile), 1));
  const outline = outlineOf(hex);
  const tilesOf = (wanted: RegExp): number[] => symbols.flatMap((symbol, tile) => (wanted.test(symbol) ? tile : []));
  const area = (tiles: readonly number[], style: string): string =>
    `<path d="${tiles.map((tile) => `M${pair(centres[tile])}${outline}`).join("")}" ${style}/>`;
  // The margin past the last centre is that before the first.
  const size = {
    x: Math.max(...centres.map(({ x }) => x)) + Math.min(...centres.map(({ x }) => x)),
    y: Math.max(...centres.map(({ y }) => y)) + Math.min(...centres.map(({ y }) => y)),
  };

  const most = Math.max(...Array.from(heat));
  const shades = Array.from(heat).flatMap((value, tile) =>
    value > 0 ? area([tile], `fill="var(--heat)" opacity="${svgNumber(0.12 + (0.8 * value) / most)}" shape-rendering="crispEdges"`) : [],
  );
  const lines = routes.map(({ tiles, flying }) => {
    const points = (flying ? [tiles[0], tiles[tiles.length - 1]] : Array.from(tiles)).map((tile) => pair(centres[tile])).join("L");
    return `<path d="M${points}" fill="none" stroke="var(--heat)" stroke-width=".2"${flying ? ' stroke-dasharray=".3 .45"' : ""}/>`;
  });
  const ends = tilesOf(/[1-9X]/).map((tile) => {
    const fill = symbols[tile] === "X" ? "var(--ink)" : "var(--bad)";
    return `<path d="M${pair(centres[tile])}h0" stroke="${fill}" stroke-width=".96"/>${letter(centres[tile], symbols[tile])}`;
  });
  const standing = towers.map(({ type, rank = 1, ...point }) => {
    const centre = centres[geometry.tileOf(point)];
    const body = `<path transform="translate(${pair(centre)}) scale(.84)" d="M0 0${outline}" fill="${TOWER_COLOURS[type]}"/>`;
    return rank > 1 ? body + letter(centre, String(rank)) : body;
  });
  return [
    `<svg viewBox="0 0 ${pair(size)}" role="img" aria-label="${escapeHtml(label)}">`,
    `<path d="M0 0H${svgNumber(size.x)}V${svgNumber(size.y)}H0z" fill="var(--open)"/>`,
    area(tilesOf(/=/), 'fill="var(--road)" stroke="var(--road)" stroke-width=".03"'),
    area(tilesOf(/#/), 'fill="var(--rock)" stroke="var(--rock)" stroke-width=".03"'),
    ...shades,
    `<path d="${dots.map((tile) => `M${pair(centres[tile])}h0`).join("")}" stroke="var(--good)" stroke-width=".26"/>`,
    ...new Set(lines),
    ...standing,
    ...ends,
    "</svg>",
  ].join("");
}

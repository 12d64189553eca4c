// Sight by its definition, one target at a time, in exact fractions.
// A fraction is [numerator, denominator], and small enough to cross-multiply.
import { Geometry } from "../../src/index.js";

const below = ([a, b], [c, d]) => a * d < c * b;

/** Steps into and along each sector's rows. Hexes are in axial coordinates. */
const SQUARE_SECTORS = [
  [1, 0, 0, 1],
  [-1, 0, 0, 1],
  [0, 1, 1, 0],
  [0, -1, 1, 0],
];
const HEX_SECTORS = [1, -1].flatMap((s) => [
  [s, 0, -s, s],
  [0, s, -s, 0],
  [-s, s, 0, -s],
]);

export function referenceSight({ width, height, wrap = "none", hex, opaque }) {
  const geometry = new Geometry({ width, height, wrap, hex });
  const wrapX = width > 1 && (wrap === "x" || wrap === "both");
  const wrapY = height > 1 && (wrap === "y" || wrap === "both");
  const rows = !hex?.endsWith("q");
  const lean = (line) => (hex ? (line + (hex.startsWith("odd") ? 0 : 1)) >> 1 : 0);
  const toAxial = ({ x, y }) => (rows ? [x - lean(y), y] : [y - lean(x), x]);
  const fromAxial = (q, r) => (rows ? { x: q + lean(r), y: r } : { x: r, y: q + lean(r) });
  const isWall = ({ x, y }) => {
    const tile = { x: wrapX ? (x + 9 * width) % width : x, y: wrapY ? (y + 9 * height) % height : y };
    return !geometry.contains(tile) || opaque[tile.y * width + tile.x] > 0;
  };

  /** The ways to the copies of a tile that are at most half way round on each axis. */
  function waysTo(from, to) {
    const [lapAlong, lapAcross] = rows ? [wrapX && width, wrapY && height] : [wrapY && height, wrapX && width];
    const copies = (wraps) => (wraps ? [-1, 0, 1] : [0]);
    return copies(wrapX)
      .flatMap((i) => copies(wrapY).map((j) => toAxial({ x: to.x + i * width, y: to.y + j * height })))
      .map(([q, r]) => [q - toAxial(from)[0], r - toAxial(from)[1]])
      .filter(([q, r]) => (!lapAlong || Math.abs(2 * q + (hex ? r : 0)) <= lapAlong) && (!lapAcross || Math.abs(2 * r) <= lapAcross));
  }

  /** Takes every nearer wall's shadow out of the slopes that fall on the target. */
  function lit(from, [q, r], [depthQ, depthR, columnQ, columnR]) {
    const determinant = depthQ * columnR - depthR * columnQ;
    const depth = (q * columnR - r * columnQ) * determinant;
    const column = (r * depthQ - q * depthR) * determinant;
    if (depth < 1 || column > depth || column < (hex ? 0 : -depth)) return false;
    const [q0, r0] = toAxial(from);
    const wallAt = (d, c) => isWall(fromAxial(q0 + d * depthQ + c * columnQ, r0 + d * depthR + c * columnR));
    const span = (d, c) => [-1, 1].map((half) => [2 * c + half, 2 * d]);
    let light = [span(depth, column)];
    for (let d = 1; d < depth; d++) {
      for (let c = Math.floor((d * column) / depth) - 1; c <= (d * column) / depth + 2; c++) {
        if (!wallAt(d, c)) continue;
        const [start, end] = span(d, c);
        const parts = ([low, high]) => [
          [low, below(high, start) ? high : start],
          [below(end, low) ? low : end, high],
        ];
        light = light.flatMap(parts).filter(([low, high]) => below(low, high));
      }
    }
    return light.some(([low, high]) => wallAt(depth, column) || !(below([column, depth], low) || below(high, [column, depth])));
  }

  const isLit = (from, to) =>
    (from.x === to.x && from.y === to.y) ||
    waysTo(from, to).some((way) => (hex ? HEX_SECTORS : SQUARE_SECTORS).some((sector) => lit(from, way, sector)));

  return (from, to, radius) => {
    const distance = geometry.distance(from, to);
    if (distance > radius) return false;
    const shows = (beside) => !isWall(beside) && geometry.distance(from, beside) <= distance && isLit(from, beside);
    return isLit(from, to) || Boolean(hex && isWall(to) && geometry.neighbours(to).some(shows));
  };
}

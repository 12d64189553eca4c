import { planOctaves } from "../../src/noise/octaves.js";

const fade = (t) => t * t * t * (t * (t * 6 - 15) + 10);

function hashPair(u, v, salt) {
  let hash = salt + Math.imul(u, 0x9e3779b1) + Math.imul(v, 0x7feb352d);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) | 1;
}

/** Textbook Perlin noise: the sixteen corners of a 4D cell, each a gradient dotted with an offset, blended. */
function perlin(point, columnSalt, rowSalt) {
  let value = 0;
  for (let corner = 0; corner < 16; corner++) {
    const lattice = point.map((coordinate, axis) => Math.floor(coordinate) + ((corner >> axis) & 1));
    const signs = Math.imul(hashPair(lattice[0], lattice[1], columnSalt), hashPair(lattice[2], lattice[3], rowSalt));
    let dot = 0;
    let weight = 1;
    for (let axis = 0; axis < 4; axis++) {
      const offset = point[axis] - lattice[axis];
      dot += signs << axis < 0 ? -offset : offset;
      weight *= 1 - fade(Math.abs(offset));
    }
    value += weight * dot;
  }
  return value;
}

function onCircle({ centreU, centreV }, tile, tiles, featureSize) {
  const angle = (2 * Math.PI * tile) / tiles;
  const radius = tiles / featureSize / (2 * Math.PI);
  return [centreU + radius * Math.cos(angle), centreV + radius * Math.sin(angle)];
}

/** A line at 22.5°, whose step is cut to 32 bits of fraction. The lattice repeats after 2³² cells. */
function onLine({ centreU, centreV }, tile, featureSize) {
  const fixed = (cells) => BigInt(Math.floor(cells * 2 ** 32));
  const along = (centre, slope) => Number(BigInt.asIntN(64, fixed(centre) + tile * fixed(slope / featureSize))) / 2 ** 32;
  return [along(centreU, 0.9238795325112867), along(centreV, 0.3826834323650898)];
}

/** Returns a function from a tile to its noise. */
export function scalarNoise(width, height, { origin = { x: 0, y: 0 }, wrap = "both", ...recipe }) {
  const octaves = planOctaves({ seed: 0, featureSize: 32, octaves: 1, gain: 0.5, lacunarity: 2, ...recipe });
  const place = (axis, plane, tile, tiles, featureSize) =>
    wrap === axis || wrap === "both"
      ? onCircle(plane, (origin[axis] % tiles) + tile, tiles, featureSize)
      : onLine(plane, BigInt(origin[axis]) + BigInt(tile), featureSize);
  return (x, y) =>
    octaves.reduce((sum, { featureSize, amplitude, columns, rows }) => {
      const point = [...place("x", columns, x, width, featureSize), ...place("y", rows, y, height, featureSize)];
      return sum + amplitude * perlin(point, columns.salt, rows.salt);
    }, 0);
}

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

/** Returns a function from a tile to its noise. */
export function torusNoise(width, height, recipe) {
  const octaves = planOctaves({ seed: 0, featureSize: 32, octaves: 1, gain: 0.5, lacunarity: 2, ...recipe });
  return (x, y) =>
    octaves.reduce((sum, { featureSize, amplitude, columns, rows }) => {
      const point = [...onCircle(columns, x, width, featureSize), ...onCircle(rows, y, height, featureSize)];
      return sum + amplitude * perlin(point, columns.salt, rows.salt);
    }, 0);
}

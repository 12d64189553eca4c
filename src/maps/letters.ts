// A Moving AI map with any letters, as warehouse and weighted sets have.
import { GROUND, readLetters, TERRAINS } from "../movingai/map.js";
import { type MapContents, plainLayer } from "./types.js";

export function readMovingAi(text: string, file: string): MapContents {
  const { width, height, letters } = readLetters(text, file);
  const values = new (/[\u0100-\uffff]/.test(letters) ? Uint16Array : Uint8Array)(letters.length);
  for (let tile = 0; tile < values.length; tile++) values[tile] = letters.charCodeAt(tile);
  const costs = new Map<number, number>();
  for (const terrain of TERRAINS) {
    for (const letter of terrain + terrain.toLowerCase()) costs.set(letter.charCodeAt(0), terrain === GROUND ? 1 : 0);
  }
  return { width, height, layers: [{ ...plainLayer("letters", "letters", values), costs }] };
}

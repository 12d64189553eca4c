// A layer's values, written as a cost table takes them.
import { listOf } from "./choose.js";
import { EMPTY, type MapLayer } from "./types.js";

/** A photograph has millions, and a message shows only a few. */
const MOST_COLLECTED = 2 ** 17;

export const colourName = (colour: number): string => `#${colour.toString(16).padStart(6, "0")}`;

export const isPicture = ({ kind }: MapLayer): boolean => ["grey", "grey16", "colours", "palette"].includes(kind);

/** The key that stands for this value. */
export function keyOf(layer: MapLayer, value: number): string {
  if (value === EMPTY) return isPicture(layer) ? "transparent" : "empty";
  if (layer.kind === "colours") return colourName(value);
  if (layer.kind === "palette") return layer.names.get(value) ?? String(value);
  if (layer.kind !== "letters") return String(value);
  const letter = String.fromCharCode(value);
  return /[*,='\s]/.test(letter) ? `'${letter}'` : letter;
}

/** The different values that pass a test, in rising order. */
export function valuesFound({ values }: MapLayer, test: (value: number) => boolean): number[] {
  const found = new Set<number>();
  for (let tile = 0; tile < values.length && found.size < MOST_COLLECTED; tile++) {
    if (values[tile] !== values[tile - 1] && !found.has(values[tile]) && test(values[tile])) found.add(values[tile]);
  }
  return [...found].sort((a, b) => a - b);
}

/** Rising values as a list, with runs of plain numbers as ranges: `0, 1 (walls), 4-9`. */
export function listValues(layer: MapLayer, values: readonly number[]): string {
  const isPlain = (value: number): boolean => value >= 0 && keyOf(layer, value) === String(value) && !layer.names.has(value);
  const items: string[] = [];
  for (let first = 0, last = 0; first < values.length; first = ++last) {
    while (isPlain(values[last]) && values[last + 1] === values[last] + 1 && isPlain(values[last + 1])) last++;
    const [key, name] = [keyOf(layer, values[first]), layer.names.get(values[first])];
    if (last > first) items.push(`${key}${last === first + 1 ? ", " : "-"}${values[last]}`);
    else items.push(name === undefined || name === key ? key : `${key} (${name})`);
  }
  return listOf(items);
}

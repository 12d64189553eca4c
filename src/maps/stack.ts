// Several layers as one, in which the highest tile that is not empty counts.
import type { Entry } from "./cost-table.js";
import type { MapLayer } from "./types.js";

/** Each LDtk layer has its own meaning for a value. Those that a table calls by name move below zero, to a number of their own. */
function withNamedValuesApart(layers: readonly MapLayer[], entries: readonly Entry[]): MapLayer[] {
  const keys = new Set(entries.map(({ key }) => key.toLowerCase()));
  let spare = -(2 ** 31);
  return layers.map((layer) => {
    const moved = new Map([...layer.names].flatMap(([value, name]) => (keys.has(name.toLowerCase()) ? [[value, spare++]] : [])));
    const move = (value: number): number => moved.get(value) ?? value;
    const names = new Map(Array.from(layer.names, ([value, name]) => [move(value), name]));
    return { ...layer, values: new Int32Array(layer.values).map(move), names };
  });
}

/** Where tile properties alone give the costs, a tile that has none is a decoration and hides nothing. */
export function stack(layers: readonly MapLayer[], entries: readonly Entry[] | undefined): MapLayer {
  const [first] = layers;
  if (layers.length === 1) return first;
  const byProperties = !entries && first.costs.size > 0;
  const parts = entries && layers.some(({ names }) => names !== first.names) ? withNamedValuesApart(layers, entries) : layers;
  const values = new Int32Array(parts[0].values);
  for (const { values: upper, costs } of parts.slice(1)) {
    for (let tile = 0; tile < values.length; tile++) {
      if (upper[tile] !== 0 && (!byProperties || costs.has(upper[tile]))) values[tile] = upper[tile];
    }
  }
  return { ...first, name: layers.map(({ name }) => name).join(" + "), values, names: new Map(parts.flatMap(({ names }) => [...names])) };
}

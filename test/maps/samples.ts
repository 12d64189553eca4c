// Small maps in each format, written here so that a test shows what it reads.
import { gridOptions, readMap } from "../../src/maps/index.js";

export const valuesOf = (map, layer = 0) => [...map.layers[layer].values];
export const costsOf = (contents, costs?, file = "map") => [...gridOptions(readMap(contents, { file }), { costs }).costs];

export const tmx = (inner: string, attributes = 'orientation="orthogonal"') =>
  `<?xml version="1.0"?>\n<map ${attributes} width="3" height="2" tilewidth="16" tileheight="16">\n${inner}\n</map>`;
export const tmxLayer = (name: string, ids: string) =>
  `<layer name="${name}" width="3" height="2"><data encoding="csv">${ids}</data></layer>`;

export const tmj = (layers: object[], fields = {}) =>
  JSON.stringify({ width: 3, height: 2, tilewidth: 16, tileheight: 16, layers, ...fields });
export const tmjLayer = (name: string, data: unknown, fields = {}) => ({ type: "tilelayer", name, width: 3, height: 2, data, ...fields });

export const intGrid = (name: string, intGridCsv: number[], fields = {}) => ({
  __identifier: name,
  __type: "IntGrid",
  __cWid: 2,
  __cHei: 2,
  __gridSize: 16,
  intGridCsv,
  ...fields,
});
export const ldtk = (levels: object[], fields = {}) => JSON.stringify({ jsonVersion: "1.5.3", levels, ...fields });

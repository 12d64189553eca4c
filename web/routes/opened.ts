// The user's own files: which map, level and layer, and what its values cost. All are guessed first, so that something shows at once.
import { findMaps, gridOptions, listLevels, type MapGridOptions, type MapLayer, type MapPoint, readMap } from "tilesim/maps";
import { byId, create } from "../shared/dom.js";
import { readBytes } from "../shared/files.js";

const MAX_MEBIBYTES = 256;
const MOST_LISTED = 8;
const MOST_COUNTED = 2 ** 16;
const STACKED = "All, stacked";

type Opened = MapGridOptions & { points: readonly MapPoint[] };

const [fileList, levelList, layerList] = ["file", "level", "layer"].map((id) => byId(id, HTMLSelectElement));
const table = byId("costs", HTMLInputElement);
const remarks = byId("values", HTMLElement);
export const openedPanel = byId("opened", HTMLElement);

let files = new Map<string, Uint8Array>();
/** The tables that the user has typed for these files, by file and layer. */
let typed = new Map<string, string>();
let tableAsRead = "";
/** The last map read, if it lacked a tileset or a level. */
let lacking: { file: string; putBack: () => void } | undefined;

export const hasUnreadCosts = (): boolean => table.matches(":focus") && table.value !== tableAsRead;

function offer(list: HTMLSelectElement, names: string[]): void {
  list.replaceChildren(...names.map((name) => create("option", { value: name }, name)));
  (list.parentElement as HTMLElement).hidden = names.length < (list === fileList ? 1 : 2);
}

/** Gives a function that puts the files and the panel back as they are now. */
export function rememberPanel(): () => void {
  const before = [files, new Map(typed), table.value, remarks.textContent, openedPanel.hidden] as const;
  const lists = [fileList, levelList, layerList].map((list) => ({
    list,
    names: [...list.options].map(({ value }) => value),
    chosen: list.value,
  }));
  return () => {
    [files, typed, table.value, remarks.textContent, openedPanel.hidden] = before;
    [typed, tableAsRead] = [new Map(typed), table.value];
    for (const { list, names, chosen } of lists) {
      offer(list, names);
      list.value = chosen;
    }
  };
}

/** A tileset or a level joins the map that lacked it. Gives the first control whose choice has changed. */
export async function takeFiles(chosen: File[]): Promise<HTMLElement> {
  const taken = new Map<string, Uint8Array>();
  for (const file of chosen) taken.set(file.name, await readBytes(file, MAX_MEBIBYTES));
  const maps = findMaps(taken);
  const areLevels = lacking?.file.toLowerCase().endsWith(".ldtk") && maps.every((name) => /\.ldtkl$/i.test(name));
  if (lacking && (maps.length === 0 || areLevels)) {
    lacking.putBack();
    files = new Map([...files, ...taken]);
    return levelList;
  }
  if (maps.length === 0) throw new Error(`There is no Tiled, LDtk, PNG or CSV map in ${[...taken.keys()].join(", ")}.`);
  [files, typed] = [taken, new Map()];
  offer(fileList, maps);
  return fileList;
}

/** Values as a cost table takes them, the commonest first. */
function valuesOf(layers: readonly MapLayer[]): { value: number; count: number; key: string; name?: string }[] {
  const counts = new Map<number, number>();
  for (const { values } of layers) {
    const stride = Math.floor(values.length / MOST_COUNTED) | 1;
    for (let tile = 0; tile < values.length; tile += stride) counts.set(values[tile], (counts.get(values[tile]) ?? 0) + 1);
  }
  const [{ kind, names }] = layers;
  const keyOf = (value: number): string => {
    if (value === -1) return kind === "numbers" ? "empty" : "transparent";
    if (kind === "letters") return `'${String.fromCharCode(value)}'`;
    return kind === "colours" ? `#${value.toString(16).padStart(6, "0")}` : String(value);
  };
  return [...counts].sort((a, b) => b[1] - a[1]).map(([value, count]) => ({ value, count, key: keyOf(value), name: names.get(value) }));
}

/** Nothing, where the file's own numbers or properties serve as costs. */
function guessTable({ kind, costs }: MapLayer, found: ReturnType<typeof valuesOf>): string {
  const total = found.reduce((sum, { count }) => sum + count, 0);
  const highest = found.reduce((most, { value }) => Math.max(most, value), 0);
  // A few empty cells are gaps in a table of costs. Many are the floor round a layer of walls.
  const empty = found.find(({ value, count }) => (kind === "ids" ? value === 0 : value === -1 && count > total / 10));
  if (costs.size > 0 || (kind === "grey" && highest < 128) || (kind === "numbers" && highest < 256 && !empty)) return "";
  // Shares suit heights. They would cut the plain ground of a drawing, or of a layer of tiles, into stripes.
  const hasGround = found[0].count > total / 3;
  if (["grey", "grey16", "numbers"].includes(kind) && found.length > 32 && !hasGround && !empty) return "25%=0, 45%=1, 20%=3, 10%=8";
  if (kind === "grey") return "0-127=0, *=1";
  if (empty) return `${kind === "ids" ? "empty" : empty.key}=1, *=0`;
  return hasGround ? `${found[0].key}=1, *=0` : `${found[0].key}=0, *=1`;
}

/** Reads the map as the panel has it. The controls after the one that changed are filled in anew. */
function read(changed: EventTarget | null): Opened {
  const step = ([fileList, levelList, layerList, table] as unknown[]).indexOf(changed);
  const file = fileList.value;
  const contents = files.get(file) ?? "";
  const layerBefore = step === 1 ? layerList.value : "";
  openedPanel.hidden = false;
  remarks.textContent = "";
  if (step < 2) for (const list of step < 1 ? [levelList, layerList] : [layerList]) offer(list, []);
  if (step < 3) table.value = "";
  if (step < 1) offer(levelList, listLevels(contents, { file }));
  const map = readMap(contents, { file, files, level: levelList.value || undefined });
  if (map.layers.length === 0) throw new Error(`${file} has no layer of tiles${levelList.value && " in this level"}.`);
  const names = map.layers.map(({ name }) => name);
  if (layerList.length === 0) {
    offer(layerList, names.length > 1 ? [STACKED, ...names] : names);
    if (map.layers[0].costs.size === 0) layerList.value = names.find((name) => /colli|wall|block|obstacle/i.test(name)) ?? names[0];
    if ([...layerList.options].some(({ value }) => value === layerBefore)) layerList.value = layerBefore;
  }
  const layers = map.layers.filter(({ name }) => [name, STACKED].includes(layerList.value));
  const found = valuesOf(layers);
  const key = `${file}/${layerList.value}`;
  if (step < 3) table.value = typed.get(key) ?? guessTable(layers[0], found);
  else typed.set(key, table.value);
  const listed = found.slice(0, MOST_LISTED).map(({ key, name }) => (name ? `${key} (${name})` : key));
  remarks.textContent = [
    !typed.has(key) && table.value ? "These costs are a guess." : "",
    `Give value=cost, where a cost of 0 is a wall and * is the rest. The commonest values are ${listed.join(", ")}.`,
    // Files come to a page without their folders, so a tileset is rarely at its path.
    ...map.warnings.filter((warning) => !warning.includes("is not at that path")),
  ].join(" ");
  return { ...gridOptions(map, { layer: layers.map(({ name }) => name), costs: table.value.trim() || undefined }), points: map.points };
}

/** `read`, with errors that speak of this page rather than of the command line. */
export function readOpened(changed: EventTarget | null): Opened {
  lacking = undefined;
  try {
    return read(changed);
  } catch (error) {
    const message = (error as Error).message.replace(/as in --costs/, "as in").replace("--costs", "costs");
    if (message.includes("cannot find the")) lacking = { file: fileList.value, putBack: rememberPanel() };
    throw new Error(lacking ? `${message} Open or drop that file too.` : message);
  } finally {
    tableAsRead = table.value;
  }
}

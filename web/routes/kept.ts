// Keeps the map and the settings in local storage. A tab never writes over what another has put there since.
import { type Engine, Grid } from "tilesim";
import { readStored, store } from "../shared/storage.js";
import { Board } from "./board.js";
import { controlValues, setControls } from "./settings.js";

const KEY = "tilesim routes";
const VERSION = 1;

let lastSeen = readStored("localStorage", KEY);

export function restore(engine: Engine): Board | undefined {
  if (lastSeen === undefined) return undefined;
  const { version, grid: text, layout, controls } = JSON.parse(lastSeen);
  if (version !== VERSION) throw new Error(`its version is ${version}`);
  const grid = Grid.load(
    engine,
    Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)),
  );
  for (const index of [0, 1]) grid.geometry.tileOf(layout.pins[index]);
  const board = new Board(engine, grid, layout);
  grid.dispose();
  setControls(controls);
  return board;
}

export const isReplaced = (): boolean => readStored("localStorage", KEY) !== lastSeen;

/** Says whether it did. */
export function keep({ grid, layout }: Board): boolean {
  if (isReplaced()) return false;
  const letters = Array.from(grid.save(), (byte) => String.fromCharCode(byte)).join("");
  const text = JSON.stringify({ version: VERSION, grid: btoa(letters), layout, controls: controlValues() });
  store("localStorage", KEY, text);
  lastSeen = readStored("localStorage", KEY);
  return lastSeen === text;
}

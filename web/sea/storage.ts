// One saved game, in this browser's local storage. Nothing replaces it, and no game is left, without the player's word.
import type { SeaWorld } from "tilesim/sea";
import { ask } from "../shared/dialogs.js";
import type { Game } from "./game.js";
import { log } from "./news.js";

const KEY = "tilesim sea game";

/** For each world that was saved or resumed: what the storage then held, and the turn. */
const saves = new WeakMap<SeaWorld, { text: string; turn: number }>();

export function storedText(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    // Storage can be switched off, and then there is nothing to resume.
    return null;
  }
}

export async function resumeGame(load: (bytes: Uint8Array) => Promise<SeaWorld>): Promise<SeaWorld> {
  const text = storedText();
  if (text === null) throw new Error("There is no saved game in this browser any more.");
  const world = await load(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)));
  saves.set(world, { text, turn: world.turn });
  return world;
}

export const hasUnsavedTurns = (game: Game | undefined): game is Game =>
  game !== undefined && !game.logbook.isFinished && game.world.turn > (saves.get(game.world)?.turn ?? 0);

/** Says whether it did. What is stored may be another game, or this one as another tab went on with it. */
export async function saveGame({ world }: Game): Promise<boolean> {
  const isAnother = ![null, saves.get(world)?.text].includes(storedText());
  if (isAnother && !(await ask("This browser keeps one saved game, and holds another. Replace it?", { yes: "Replace it" }))) return false;
  const text = btoa(Array.from(world.save(), (byte) => String.fromCharCode(byte)).join(""));
  try {
    localStorage.setItem(KEY, text);
  } catch {
    throw new Error("The game was not saved: this browser's storage is full or switched off.");
  }
  saves.set(world, { text, turn: world.turn });
  log(`Saved in this browser at turn ${world.turn}.`);
  return true;
}

export async function mayLeave(game: Game | undefined): Promise<boolean> {
  if (!hasUnsavedTurns(game)) return true;
  const choice = await ask("Your last turns are not saved.", { save: "Save and leave", discard: "Leave without saving" });
  return choice === "save" ? saveGame(game) : choice === "discard";
}

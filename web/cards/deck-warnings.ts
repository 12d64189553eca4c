import { TilesimError } from "tilesim";
import { type CardSet, type DuelWarning, duelWarnings } from "tilesim/cards";
import { byId, create } from "../shared/dom.js";
import type { Trial } from "./trial.js";

const list = byId("deck-warnings", HTMLElement);
let worker: Worker | undefined;

function draw(warnings: readonly Pick<DuelWarning, "message">[]): void {
  list.replaceChildren(...warnings.map(({ message }) => create("p", { className: "warning" }, message)));
}

function endTrial(): void {
  worker?.terminate();
  list.ariaBusy = "false";
}

export function clearDeckWarnings(): void {
  endTrial();
  draw([]);
}

/** Says at once which cards can never be played, and a moment later whether trial duels all reach the turn limit. */
export function showDeckWarnings(set: CardSet, trial: Trial): void {
  endTrial();
  try {
    draw(duelWarnings(set, { decks: trial.decks }));
  } catch (error) {
    if (!(error instanceof TilesimError)) throw error;
    draw([error]);
    return;
  }
  list.ariaBusy = "true";
  worker = new Worker(new URL("./trial.ts", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<DuelWarning[]>) => {
    endTrial();
    draw(data);
  };
  worker.postMessage(trial);
}

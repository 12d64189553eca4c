// A worker that lets the computer play both decks, because a large set can take seconds to tell whether any duel is fought out.
import { type Deck, duelWarnings, parseCardSet, playDuels } from "tilesim/cards";

const DUELS = 20;

export interface Trial {
  lua: string;
  decks: [Deck, Deck];
}

addEventListener("message", async ({ data: { lua, decks } }: MessageEvent<Trial>) => {
  const set = parseCardSet(lua);
  postMessage(duelWarnings(set, { decks, report: await playDuels(set, { decks, duels: DUELS }) }));
});

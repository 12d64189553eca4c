import * as v from "valibot";
import { type CardSet, DUEL_PLAYERS, Duel, type PlayDuelOptions, parseCardSet, playDuel } from "../../games/cards/index.js";
import { checkSchema } from "../../support/schema.js";
import { anyObject } from "../fields.js";
import type { SweepGame } from "./game.js";

interface CardsTask extends Omit<PlayDuelOptions, "seed"> {
  lua: string;
}

const SETS_KEPT = 8;

function pairOf<Item>(item: v.GenericSchema<Item>, name: string): v.GenericSchema<unknown, [Item, Item]> {
  const expected = `a list of two ${name}`;
  return v.pipe(
    v.array(item, expected),
    v.check(({ length }) => length === 2, expected),
    v.transform(([first, second]): [Item, Item] => [first, second]),
  );
}

const optionsSchema = v.strictObject({
  file: v.optional(v.string()),
  decks: v.optional(pairOf(v.union([v.string(), v.array(v.string())], "the name of a deck, or a list of card ids"), "decks")),
  players: v.optional(pairOf(v.picklist(DUEL_PLAYERS), "players")),
  settings: v.optional(anyObject<PlayDuelOptions["settings"]>()),
});

/** A set remembers the odds that it has worked out, so parsing it once makes later duels much quicker. */
const parsedSets = new Map<string, CardSet>();

function setOf(lua: string): CardSet {
  const known = parsedSets.get(lua);
  if (known) return known;
  const set = parseCardSet(lua);
  if (parsedSets.size >= SETS_KEPT) parsedSets.clear();
  parsedSets.set(lua, set);
  return set;
}

export const cards: SweepGame<CardsTask> = {
  columns: { winner: "number-or-null", reason: "string", turnsPlayed: "number", firstBoardValue: "number", secondBoardValue: "number" },
  measures: [
    { name: "firstWon", title: "First won", kind: "rate", of: ({ winner }) => winner === 0 },
    { name: "secondWon", title: "Second won", kind: "rate", of: ({ winner }) => winner === 1 },
    { name: "turnLimitReached", title: "Turn limit reached", kind: "rate", of: ({ reason }) => reason === "turn-limit" },
    { name: "turnsPlayed", title: "Turns", kind: "mean" },
  ],

  taskOf(options, files) {
    const { file, ...match } = checkSchema(optionsSchema, options);
    return { lua: files.cards(file), ...match };
  },

  check({ lua, decks, settings }) {
    new Duel(setOf(lua), { decks, settings });
  },

  play({ lua, ...match }, seed) {
    const { winner, reason, turns, boardValues } = playDuel(setOf(lua), { ...match, seed });
    return { winner, reason, turnsPlayed: turns, firstBoardValue: boardValues[0], secondBoardValue: boardValues[1] };
  },
};

import { expect, test } from "vitest";
import { chooseCommand, Duel, parseCardSet, playDuel, playDuels, STARTER_SET } from "../../../src/games/cards/index.js";
import { failure } from "../../helpers.js";

const set = parseCardSet(STARTER_SET);

// The docs give the figures for 1,000 duels; here the low end of the interval must clear the bar, which takes fewer.
test.each([
  ["random", "armour", 40, 0.9],
  ["random", "airborne", 40, 0.9],
  ["greedy", "armour", 20, 0.6],
  ["greedy", "airborne", 30, 0.6],
] as const)("the computer beats %s play with the %s deck", async (opponent, deck, duels, bar) => {
  const { players } = await playDuels(set, { players: ["computer", opponent], decks: [deck, deck], duels });
  expect(players[0].interval.low).toBeGreaterThan(bar);
});

test("the greedy player is no pushover", async () => {
  const { players } = await playDuels(set, { players: ["greedy", "random"], duels: 30 });
  expect(players[0].rate).toBeGreaterThan(0.9);
});

test("a view is the same whatever the other side holds", () => {
  const against = (card: string) => new Duel(set, { decks: ["armour", ["recruit", ...Array(9).fill(card)]] }).view(0);
  expect(against("tank")).toEqual(against("pistol"));
  expect(() => chooseCommand(new Duel(set).view(1))).toThrow(failure("INVALID_STATE"));
});

test("a duel depends on its plain inputs alone", () => {
  const options = { decks: ["armour", "airborne"], players: ["greedy", "random"], seed: 7, settings: { turnLimit: 12 } } as const;
  const result = playDuel(set, options);
  expect(JSON.parse(JSON.stringify(result))).toEqual(playDuel(STARTER_SET, { ...options, seed: "7" }));
  expect(playDuel(set, { ...options, seed: 8 })).not.toEqual(result);
});

test.each([
  { moveInitiative: 0, attackInitiative: 0 },
  { rangePenalty: true, keepInitiative: true, keepProduction: false },
  { attackProduction: 0.1, moveProduction: 1, startingHand: 0 },
  { baseInitiative: 0 },
])("every player keeps the rules and finishes under %j", (settings) => {
  for (const opponent of ["greedy", "random"] as const) {
    expect(playDuel(set, { players: ["computer", opponent], settings }).turns).toBeLessThanOrEqual(20);
  }
});

test("a report adds up its duels, with seats alternating", async () => {
  const progress: number[] = [];
  const onProgress = (fraction: number) => progress.push(fraction);
  const report = await playDuels(set, { players: ["greedy", "random"], decks: ["armour", "airborne"], duels: 2, seed: 5, onProgress });
  const first = playDuel(set, { players: ["greedy", "random"], decks: ["armour", "airborne"], seed: "5/0" });
  const second = playDuel(set, { players: ["random", "greedy"], decks: ["airborne", "armour"], seed: "5/1" });
  expect([first.winner, second.winner, progress]).toEqual([0, 1, [0.5, 1]]);
  expect(report).toMatchObject({
    players: [{ wins: 2 }, { wins: 0 }],
    firstPlayer: { rate: 0.5 },
    meanTurns: (first.turns + second.turns) / 2,
  });
  const kills = [first, second].map(({ cards }, seat) => cards.find(({ side, card }) => side === seat && card === "rifle")?.kills ?? 0);
  expect(report.cards.find(({ player, card }) => player === 0 && card === "rifle")).toMatchObject({ kills: kills[0] + kills[1], wins: 2 });
});

test("the computer puts its tank behind its recruit before the enemy has shown any threat", () => {
  const settings = { baseInitiative: 50, baseProduction: 50 };
  const duel = new Duel(set, { decks: [["recruit", "veteran", "tank"], "armour"], settings });
  while (duel.active === 0) duel.command(chooseCommand(duel.view()));
  const zoneOf = (armed: boolean) => duel.view(0).own.board.find(({ attached }) => attached.length > 0 === armed)?.zone;
  expect(["FRONT SECOND", "FRONT BACK", "SECOND BACK"]).toContain(`${zoneOf(false)} ${zoneOf(true)}`);
});
